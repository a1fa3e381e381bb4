"""Makes a puzzle from its answer: bend the track until the rules get far, give pieces, take the needless ones back."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass

from etchlink.base.chance import Chance
from etchlink.errors import UnmetError
from etchlink.puzzles.deduction import Deduction, deduce, repair
from etchlink.puzzles.model import Cell, Level, Outcome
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


@dataclass(frozen=True)
class _Draft:
    course: Course
    shown: tuple[Cell, ...] = ()
    """The cells whose pieces are given, besides the two ends, oldest first."""

    def deduced(self, level: Level) -> Deduction[Position]:
        return deduce(Position(self.course.puzzle(self.shown)), RULES, level)


def generate(width: int, height: int, level: Level, chance: Chance) -> tuple[Tracks, Outcome]:
    # Drafts are compared without what-ifs, which cost more than all the other rules together.
    plain_level = "hard" if level == "expert" else level
    least_steps = max(1, width * height // CELLS_PER_STEP[level])
    for _ in range(DRAFT_BUDGET):
        course = random_course(width, height, chance)
        if course is None:
            continue
        draft = _stripped(_solvable(course, plain_level, chance), plain_level)
        if level == "expert":
            draft = _with_what_ifs(draft, most=2 + width * height // 30)
        grade = draft.deduced(level).grade()
        if grade is None or grade.steps_by_tier[level] < least_steps:
            continue
        puzzle, answer = draft.course.puzzle(draft.shown), (draft.course.path,)
        if prove(puzzle) == ("unique", answer):
            return puzzle, Outcome("unique", (answer,), grade, measures=puzzle.measures())
    raise UnmetError(f"No {level} {width}×{height} puzzle came of {DRAFT_BUDGET:,} drafts. Try another seed.")


def _open_indices(course: Course, position: Position) -> list[int]:
    """Where along the course the piece is not yet known."""
    spot = position.grid.spot
    return [index for index, cell in enumerate(course.path) if position.open_sides(spot(cell))]


def _given(position: Position, pieces: dict[Cell, int], cells: Sequence[Cell], level: Level) -> Position:
    """Where ``level``'s rules get from a position with some more pieces given."""
    position = position.copy()
    for cell in cells:
        position.give(position.grid.spot(cell), pieces[cell])
    return deduce(position, RULES, level).position


def _solvable(course: Course, level: Level, chance: Chance) -> _Draft:
    """At each stall, first try detours near it, and then give the most telling of a few pieces."""

    def change(draft: _Draft, stalled: Deduction[Position]) -> _Draft | None:
        course = draft.course.detoured(chance.pick(_open_indices(draft.course, stalled.position)), chance)
        if course == draft.course or not set(draft.shown).issubset(course.path) or course.dullness():
            return None
        return _Draft(course, draft.shown)

    draft = _Draft(course)
    tries = min(REPAIR_TRIES, max(0, course.width * course.height - SMALL_AREA))
    while True:
        draft, stalled = repair(draft, lambda proposal: proposal.deduced(level), change, tries)
        if not stalled.position.open_count():
            return draft
        course, pieces = draft.course, draft.course.pieces()
        cells = [course.path[index] for index in chance.shuffled(_open_indices(course, stalled.position))[:SAMPLES]]
        best = min(cells, key=lambda cell: _given(stalled.position, pieces, [cell], level).open_count())
        draft = _Draft(course, (*draft.shown, best))


def _stripped(draft: _Draft, level: Level) -> _Draft:
    """Take back each given that ``level``'s rules can do without, newest first."""
    pieces = draft.course.pieces()
    position = _Draft(draft.course).deduced(level).position
    # Each given, with where the older ones lead, so that testing it does not start from the empty board.
    stalls = []
    for cell in draft.shown:
        if position.open_sides(position.grid.spot(cell)):
            stalls.append((position, cell))
            position = _given(position, pieces, [cell], level)
    needed: list[Cell] = []
    for before, cell in reversed(stalls):
        if _given(before, pieces, needed, level).open_count():
            needed.append(cell)
    return _Draft(draft.course, tuple(reversed(needed)))


def _with_what_ifs(draft: _Draft, most: int) -> _Draft:
    """Take back givens that what-ifs can stand in for, until nearly ``most`` are needed. More would be a chore."""
    for cell in draft.shown:
        fewer = _Draft(draft.course, tuple(other for other in draft.shown if other != cell))
        grade = fewer.deduced("expert").grade()
        if grade and grade.steps_by_tier["expert"] <= most:
            draft = fewer
            if 3 * grade.steps_by_tier["expert"] >= 2 * most:
                break
    return draft
