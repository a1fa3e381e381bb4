"""Makes a puzzle from its answer: bend the track until the rules get far, give pieces, take the needless ones back."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace

from etchlink.base.chance import Chance
from etchlink.errors import UnmetError
from etchlink.puzzles.deduction import Deduction, deduce, repair
from etchlink.puzzles.model import Cell, Level, Options, Outcome
from etchlink.puzzles.tracks.course import Course, random_course
from etchlink.puzzles.tracks.position import Position
from etchlink.puzzles.tracks.prover import prove
from etchlink.puzzles.tracks.puzzle import Tracks
from etchlink.puzzles.tracks.rules import RULES

# The rarest puzzles, hard and expert at 5×5, take a few hundred drafts.
DRAFT_BUDGET = 5_000
# How many detours are tried before each piece is given.
REPAIR_TRIES = 50
# Boards up to this area need hardly any givens, and repair would only make them too easy.
SMALL_AREA = 50
# Each given is the most telling of this many.
SAMPLES = 8
# A level's rules must be needed once for this many cells, so that a big board does not earn it by one step.
CELLS_PER_STEP = {"easy": 4, "medium": 33, "hard": 50, "expert": 100}


def generate(options: Options, chance: Chance) -> tuple[Tracks, Outcome]:
    """Make a puzzle of the size and level in settled options, or raise ``UnmetError``."""
    (width, height), level = options["size"], options["difficulty"]
    # Drafts are compared without what-ifs, which cost more than all the other rules together.
    draft_level: Level = "hard" if level == "expert" else level
    least_steps = max(1, width * height // CELLS_PER_STEP[level])
    for _ in range(DRAFT_BUDGET):
        course = random_course(width, height, chance)
        if course is None:
            continue
        course = _stripped(_solvable(course, draft_level, chance), draft_level)
        if level == "expert":
            course = _with_what_ifs(course, most=2 + width * height // 30)
        grade = _deduced(course, level).grade()
        puzzle, answer = course.puzzle(), (course.path,)
        if grade and grade.steps_by_tier[level] >= least_steps and prove(puzzle) == ("unique", answer):
            return puzzle, Outcome("unique", (answer,), grade, measures=puzzle.measures())
    raise UnmetError(f"No {level} {width}×{height} puzzle came of {DRAFT_BUDGET:,} drafts. Try another seed.")


def _deduced(course: Course, level: Level) -> Deduction[Position]:
    """Solve the course's puzzle from the start, as far as the rules up to ``level`` get."""
    return deduce(Position(course.puzzle()), RULES, level)


def _open_cells(cells: Sequence[Cell], position: Position) -> list[Cell]:
    """Keep those of ``cells`` whose piece is not yet known in ``position``."""
    return [cell for cell in cells if position.open_sides(position.grid.spot(cell))]


def _given(position: Position, course: Course, cells: Sequence[Cell], level: Level) -> Position:
    """Give the course's pieces at ``cells`` in a copy of ``position``, and deduce as far as ``level``'s rules get."""
    position = position.copy()
    for cell in cells:
        position.give(position.grid.spot(cell), course.piece_at(cell))
    return deduce(position, RULES, level).position


def _solvable(course: Course, level: Level, chance: Chance) -> Course:
    """Change a course until ``level``'s rules finish its puzzle.

    At each stall, first try detours near it, and then give whichever of a few pieces gets the rules farthest.
    """

    def change(draft: Course, stalled: Deduction[Position]) -> Course | None:
        """Propose a detour at an unsolved cell; ``None`` if it changes nothing, loses a given or is dull."""
        bent = draft.detoured(chance.pick(_open_cells(draft.path, stalled.position)), chance)
        return None if bent == draft or not set(bent.shown).issubset(bent.path) or bent.dullness() else bent

    tries = min(REPAIR_TRIES, max(0, course.width * course.height - SMALL_AREA))
    while True:
        course, stalled = repair(course, lambda draft: _deduced(draft, level), change, tries)
        if not stalled.position.open_count():
            return course
        cells = chance.shuffled(_open_cells(course.path, stalled.position))[:SAMPLES]
        best = min(cells, key=lambda cell: _given(stalled.position, course, [cell], level).open_count())
        course = replace(course, shown=(*course.shown, best))


def _stripped(course: Course, level: Level) -> Course:
    """Take back each given that ``level``'s rules can do without, newest first."""
    position = _deduced(replace(course, shown=()), level).position
    # Each given, with where the older ones lead, so that testing it does not start from the empty board.
    stalls = []
    for cell in course.shown:
        if _open_cells([cell], position):
            stalls.append((position, cell))
            position = _given(position, course, [cell], level)
    needed: list[Cell] = []
    for before, cell in reversed(stalls):
        if _given(before, course, needed, level).open_count():
            needed.append(cell)
    return replace(course, shown=tuple(reversed(needed)))


def _with_what_ifs(course: Course, most: int) -> Course:
    """Take back givens that what-ifs can stand in for, so that solving takes nearly ``most`` of those, but no more."""
    for cell in course.shown:
        fewer = replace(course, shown=tuple(other for other in course.shown if other != cell))
        grade = _deduced(fewer, "expert").grade()
        if grade and (what_ifs := grade.steps_by_tier["expert"]) <= most:
            course = fewer
            if what_ifs >= 2 * most / 3:
                break
    return course
