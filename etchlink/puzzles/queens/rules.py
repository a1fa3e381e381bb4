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

Finder = Callable[[Position], Move | None]

MAX_CHAIN = 6
"""The most easy steps between a what-if's supposition and its dead end."""


def what_if(position: Position) -> Move | None:
    """A star on some cell leads by easy steps to a unit without room, so that cell is out.

    All suppositions advance together, a step at a time, so that the shortest chain is the one found.
    """
    board = position.board
    trials: list[tuple[int, Position, list[Move]]] = [(star, position.copy(), []) for star in members(position.open)]
    for length in range(MAX_CHAIN + 1):
        alive = []
        for star, trial, chain in trials:
            if not position.budget:
                return None
            position.budget -= 1
            if not length:
                trial.place(star)
            elif move := next(filter(None, (find(trial) for find in EASY_FINDERS)), None):
                trial.make(move)
                chain.append(move)
            else:
                continue
            if (unit := cramped_unit(trial)) is not None:
                steps = "".join(f"{worded(move.reason)} " for move in chain)
                words = (
                    f"Suppose that {board.name(star)} is a {noun(board.stars)}. {steps}"
                    f"Now {name_units(board, unit)} has no room for {name_need(board, trial.need[unit])}. "
                    f"So undo that, and cross out {board.name(star)}."
                )
                return Move(None, 1 << star, words, about=position.open_in(unit))
            alive.append((star, trial, chain))
        trials = alive
    return None


TABLE: tuple[tuple[str, Level, Finder, str], ...] = (
    ("last-cells", "easy", last_cells, "A row, column or region with no cell to spare must use those it has."),
    (
        "one-in-one",
        "easy",
        one_in_one,
        "If one row, column or region lies inside another, the rest of the other is out.",
    ),
    (
        "needed-cell",
        "easy",
        needed_cell,
        "If the stars of a row, column or region cannot fit without a cell, it is a star.",
    ),
    ("crowding", "easy", crowding, "A cell is out if using it would leave a row, column or region no room."),
    ("two-in-two", "medium", two_in_two, "Two regions inside two rows or columns fill them, and the reverse."),
    (
        "many-in-many",
        "hard",
        many_in_many,
        "Three or more regions inside as many rows or columns fill them, and the reverse.",
    ),
    ("x-wing", "hard", x_wing, "Columns whose open cells lie in as many rows fill them, as rows do columns."),
    (
        "leftover",
        "hard",
        leftover,
        "Count some rows or columns against their regions: a few cells must make up the difference.",
    ),
    ("what-if", "expert", what_if, "Try a cell: it is out if a few easy steps leave a row, column or region no room."),
)
EASY_FINDERS = tuple(find for _, tier, find, _ in TABLE if tier == "easy")


def _apply(find: Finder, position: Position) -> Finding | None:
    if not (move := find(position)):
        return None
    board, out = position.board, position.make(move)
    marks, cleared = [board.square.crosses[cell] for cell in members(out)], []
    if move.star is not None:
        marks.insert(0, Mark(divmod(move.star, board.size), None, True))
        touching = board.square.touching[move.star]
        if out & touching:
            cleared.append("its neighbours")
        filled = [unit for unit in board.units_at[move.star] if not position.need[unit]]
        if units := [FAMILY_NAMES[unit // board.size] for unit in filled if out & board.units[unit] & ~touching]:
            cleared.append(f"the rest of its {listed(units)}")
    return (
        marks,
        lambda: f"{worded(move.reason)} Cross out {', and '.join(cleared)}." if cleared else worded(move.reason),
        lambda: [[cell] for cell in board.cells_in(move.about)],
    )


RULES = tuple(Rule(name, tier, partial(_apply, find), lesson) for name, tier, find, lesson in TABLE)


def deduce_board(board: UnitBoard, level: Level = "expert") -> Deduction[Position]:
    return deduce(Position.start(board), RULES, level)
