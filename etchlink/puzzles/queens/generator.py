"""Makes a board of a given level: draft it, repair it until the rules finish, then stiffen it until they are needed."""

from __future__ import annotations

from functools import partial

from etchlink.base.chance import Chance
from etchlink.errors import UnmetError
from etchlink.puzzles.deduction import Deduction, repair
from etchlink.puzzles.model import Grade, Level, Options, Outcome
from etchlink.puzzles.queens.drafts import Draft, move_cell, new_draft, pick_cell
from etchlink.puzzles.queens.masks import square
from etchlink.puzzles.queens.position import Position, UnitBoard
from etchlink.puzzles.queens.prover import prove
from etchlink.puzzles.queens.puzzle import Queens
from etchlink.puzzles.queens.rules import deduce_board
from etchlink.puzzles.queens.solver import solve

DRAFTS = 10_000
"""The rarest boards, expert at 5×5, come of about one draft in a hundred, so this is as good as never reached."""
REPAIRS_PER_CELL = 6
STIFFENINGS_PER_CELL = 5
DRIFT = 0.25
"""The share of repairs that move any cell at all. Without them a draft soon runs out of moves that help."""
DIG = 0.3
"""The chance that a repair looks one cell further from its target, though it could move a nearer one."""
WIDEN = 0.6
"""The share of stiffening moves made at the edge of a small region. Those regions are what makes a board easy."""


def generate(options: Options, chance: Chance) -> tuple[Queens, Outcome]:
    """Make a board of the size, stars and level in settled options, or raise ``UnmetError``."""
    size, level = options["size"][0], options["difficulty"]
    for _ in range(DRAFTS):
        draft = new_draft(size, options["stars"], chance)
        if draft:
            draft = _repaired(draft, level, chance)
        if draft:
            draft = _stiffened(draft, level, chance)
        if not draft:
            continue
        # The steps depend on the order of the regions, so grade the board as it will be read back.
        puzzle = draft.puzzle()
        outcome = solve(puzzle)
        if (grade := outcome.grade) and grade.level == level and grade.steps_by_tier["expert"] <= 1:
            return puzzle, outcome
    raise UnmetError(f"No {level} {size}×{size} Queens board came of {DRAFTS} drafts. Try another seed or size.")


def _repaired(draft: Draft, level: Level, chance: Chance) -> Draft | None:
    """Move cells between regions until the rules finish the draft; ``None`` if they never do.

    Only the easy and medium rules are used: the slow ones cost most just where they fail.
    """

    def attempt(trial: Draft) -> Deduction[Position]:
        return deduce_board(UnitBoard(trial.regions, trial.stars), "easy" if level == "easy" else "medium")

    draft, deduction = repair(
        draft, attempt, partial(_move_near_stall, chance), REPAIRS_PER_CELL * len(draft.regions) ** 2
    )
    return None if deduction.position.open_count() else draft


def _move_near_stall(chance: Chance, draft: Draft, stalled: Deduction[Position]) -> Draft | None:
    """Propose one change to a draft on which the rules have stalled; ``None`` if none is found.

    Pick a cell that is still open though it is no star, and take it from its region. If it lies deep inside, wear
    the region away towards it.
    """
    grid = square(len(draft.regions))
    wrong = stalled.position.open & ~draft.answer
    if chance.share() < DRIFT:
        return move_cell(draft, grid.everything, chance)
    unsettled = [region for region in draft.regions if region & wrong]
    # Favour regions that are nearly settled: each star placed rules out many cells of the others.
    region = min(chance.pick(unsettled), chance.pick(unsettled), key=lambda cells: (cells & wrong).bit_count())
    near = pick_cell(region & wrong, chance)
    while True:
        if chance.share() > DIG and (moved := move_cell(draft, near, chance)):
            return moved
        further = grid.beside(near) & region
        if not further:
            return None
        near |= further


def _stiffened(draft: Draft, level: Level, chance: Chance) -> Draft | None:
    """Make a draft harder, a cell at a time, until it needs ``level``'s rules; ``None`` if it never does.

    A move is kept if those rules still finish the board, with no less work.
    """
    grid = square(len(draft.regions))
    best_score = 0
    trial: Draft | None = draft
    for _ in range(STIFFENINGS_PER_CELL * grid.size**2):
        if trial and (grade := _grade(trial, level)) and grade.score >= best_score:
            if grade.level == level:
                return trial
            draft, best_score = trial, grade.score
        small = min(chance.pick(draft.regions), chance.pick(draft.regions), key=int.bit_count)
        trial = move_cell(draft, grid.beside(small) if chance.share() < WIDEN else grid.everything, chance)
    return None


def _grade(draft: Draft, level: Level) -> Grade | None:
    """Grade a draft; ``None`` unless ``level``'s rules finish it, with one what-if at most."""
    # Most stalls come of a second answer, which the prover finds long before the slow rules give up.
    if level in ("hard", "expert"):
        verdict, _ = prove(draft.puzzle())
        if verdict != "unique":
            return None
    grade = deduce_board(UnitBoard(draft.regions, draft.stars), level).grade()
    return grade if grade and grade.steps_by_tier["expert"] <= 1 else None
