"""The ranked deductions. Each holds in every answer, so all are sound for a board with several."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial

from etchlink.errors import listed
from etchlink.puzzles.deduction import Deduction, Finding, Rule, deduce, worded
from etchlink.puzzles.geometry import members
from etchlink.puzzles.model import Level, Mark
from etchlink.puzzles.queens.confinement import many_in_many, one_in_one, two_in_two, x_wing
from etchlink.puzzles.queens.leftovers import leftover
from etchlink.puzzles.queens.placements import cramped_unit, crowding, last_cells, needed_cell
from etchlink.puzzles.queens.position import Move, Position, UnitBoard
from etchlink.puzzles.queens.wording import FAMILY_NAMES, name_need, name_units, noun

MAX_CHAIN = 6
"""The most easy steps between a what-if's supposition and its dead end."""


def what_if(position: Position) -> Move | None:
    """A star on some cell leads by easy steps to a unit without room, so that cell is out.

    All suppositions advance together, a step at a time, so that the shortest chain is the one found.
    """
    board = position.board
    # Each trial is a supposed star, the position that it has led to, and the moves on the way.
    trials: list[tuple[int, Position, list[Move]]] = [(star, position.copy(), []) for star in members(position.open)]
    for length in range(MAX_CHAIN + 1):
        alive = []
        for star, trial, chain in trials:
            if not position.budget:
                return None
            position.budget -= 1
            if length == 0:
                trial.place(star)
            elif move := last_cells(trial) or one_in_one(trial) or needed_cell(trial) or crowding(trial):
                trial.make(move)
                chain.append(move)
            else:
                continue  # The easy rules stall, so this trial is given up.
            if (unit := cramped_unit(trial)) is not None:
                steps = "".join(f"{worded(move.reason)} " for move in chain)
                words = (
                    f"Suppose that {board.name(star)} is a {noun(board.stars)}. {steps}"
                    f"Now {name_units(board, unit)} has no room for {name_need(board, trial.need[unit])}. "
                    f"So undo that, and cross out {board.name(star)}."
                )
                return Move(words, out=1 << star, highlighted=position.open_in(unit))
            alive.append((star, trial, chain))
        trials = alive
    return None


def _apply(find: Callable[[Position], Move | None], position: Position) -> Finding | None:
    """Make the move that ``find`` proposes, if any, and give its marks, its words and its sketch."""
    if not (move := find(position)):
        return None
    board, out = position.board, position.make(move)
    marks = [board.square.crosses[cell] for cell in members(out)]
    cleared = []  # Phrases for what a new star rules out.
    if move.star is not None:
        marks.insert(0, Mark(divmod(move.star, board.size), to=None, on=True))
        touching = board.square.touching[move.star]
        if out & touching:
            cleared.append("its neighbours")
        # A cell that the star does not touch is out only if it lies in a unit that is now filled.
        filled = [unit for unit in board.units_at[move.star] if not position.need[unit]]
        if families := [FAMILY_NAMES[unit // board.size] for unit in filled if out & board.units[unit] & ~touching]:
            cleared.append(f"the rest of its {listed(families)}")

    def words() -> str:
        return f"{worded(move.reason)} Cross out {', and '.join(cleared)}." if cleared else worded(move.reason)

    return marks, words, lambda: [[cell] for cell in board.cells_in(move.highlighted)]


RULES = (
    Rule(
        "last-cells",
        "easy",
        partial(_apply, last_cells),
        "A row, column or region with no cell to spare must use those it has.",
    ),
    Rule(
        "one-in-one",
        "easy",
        partial(_apply, one_in_one),
        "If one row, column or region lies inside another, the rest of the other is out.",
    ),
    Rule(
        "needed-cell",
        "easy",
        partial(_apply, needed_cell),
        "If the stars of a row, column or region cannot fit without a cell, it is a star.",
    ),
    Rule(
        "crowding",
        "easy",
        partial(_apply, crowding),
        "A cell is out if using it would leave a row, column or region no room.",
    ),
    Rule(
        "two-in-two",
        "medium",
        partial(_apply, two_in_two),
        "Two regions inside two rows or columns fill them, and the reverse.",
    ),
    Rule(
        "many-in-many",
        "hard",
        partial(_apply, many_in_many),
        "Three or more regions inside as many rows or columns fill them, and the reverse.",
    ),
    Rule(
        "x-wing",
        "hard",
        partial(_apply, x_wing),
        "Columns whose open cells lie in as many rows fill them, as rows do columns.",
    ),
    Rule(
        "leftover",
        "hard",
        partial(_apply, leftover),
        "Count some rows or columns against their regions: a few cells must make up the difference.",
    ),
    Rule(
        "what-if",
        "expert",
        partial(_apply, what_if),
        "Try a cell: it is out if a few easy steps leave a row, column or region no room.",
    ),
)


def deduce_board(board: UnitBoard, level: Level = "expert") -> Deduction[Position]:
    """Solve a board from the start, as far as the rules up to ``level`` get."""
    return deduce(Position.start(board), RULES, level)
