"""The ranked deductions. Each holds in every answer, so all are sound for a board with several."""

from __future__ import annotations

from collections.abc import Callable
from functools import lru_cache, partial
from typing import NamedTuple

from etchlink.errors import listed
from etchlink.puzzles.deduction import Deduction, Finding, Rule, deduce
from etchlink.puzzles.model import Level, Mark, Sketched
from etchlink.puzzles.queens.confinement import many_in_many, one_in_one, two_in_two, x_wing
from etchlink.puzzles.queens.leftovers import leftover
from etchlink.puzzles.queens.masks import Mask, members
from etchlink.puzzles.queens.placements import cramped_unit, crowding, last_cells, needed_cell
from etchlink.puzzles.queens.position import Board, Move, Position
from etchlink.puzzles.queens.wording import FAMILY_NAMES, name_cell, name_need, name_units, noun, singled_out

Finder = Callable[[Position], Move | None]

MAX_CHAIN = 6
"""The most easy steps between a what-if's supposition and its dead end."""


class Trial(NamedTuple):
    star: int
    position: Position
    chain: list[Move]


def what_if(position: Position) -> Move | None:
    """A star on some cell leads by easy steps to a unit without room, so that cell is out.

    All suppositions advance together, a step at a time, so that the shortest chain is the one found.
    """
    trials = []
    for star in members(position.open):
        trials.append(Trial(star, position.copy(), []))
        trials[-1].position.place(star)
    for length in range(MAX_CHAIN + 1):
        alive = []
        for trial in trials:
            if not position.budget:
                return None
            position.budget -= 1
            if length:
                move = next(filter(None, (find(trial.position) for find in EASY_FINDERS)), None)
                if move is None:
                    continue
                trial.position.make(move)
                trial.chain.append(move)
            if (unit := cramped_unit(trial.position)) is not None:
                sketch = partial(singled_out, position.board, position.board.units[unit] & position.open)
                return Move(None, 1 << trial.star, Sketched(partial(_word_what_if, trial, unit), sketch))
            alive.append(trial)
        trials = alive
    return None


def _word_what_if(trial: Trial, unit: int) -> str:
    board = trial.position.board
    cell = name_cell(board, trial.star)
    return " ".join(
        [
            f"Suppose that {cell} is a {noun(board.stars)}.",
            *(move.reason() for move in trial.chain),
            f"Now {name_units(board, unit)} has no room for {name_need(board, trial.position.need[unit])}.",
            f"So undo that, and cross out {cell}.",
        ]
    )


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


@lru_cache(maxsize=16)
def _crosses(size: int) -> tuple[Mark, ...]:
    return tuple(Mark(divmod(cell, size), None, False) for cell in range(size * size))


def _apply(find: Finder, position: Position) -> Finding | None:
    move = find(position)
    if move is None:
        return None
    board = position.board
    out = position.make(move)
    crosses = _crosses(board.size)
    marks = tuple(crosses[cell] for cell in members(out))
    if move.star is None:
        return marks, move.reason
    filled = [unit for unit in board.units_at[move.star] if not position.need[unit]]
    star = Mark(divmod(move.star, board.size), None, True)
    words = partial(_word_star, board, move.reason, board.square.touching[move.star], filled, out)
    return (star, *marks), Sketched(words, move.reason.sketch) if isinstance(move.reason, Sketched) else words


def _word_star(board: Board, reason: Callable[[], str], touching: Mask, filled: list[int], out: Mask) -> str:
    """A star's reason, and where it rules out cells that were still open."""
    cleared = ["its neighbours"] if out & touching else []
    if units := [FAMILY_NAMES[unit // board.size] for unit in filled if out & board.units[unit] & ~touching]:
        cleared.append(f"the rest of its {listed(units)}")
    return f"{reason()} Cross out {', and '.join(cleared)}." if cleared else reason()


RULES = tuple(Rule(name, tier, partial(_apply, find), lesson) for name, tier, find, lesson in TABLE)


def deduce_board(board: Board, level: Level = "expert") -> Deduction[Position]:
    return deduce(Position.start(board), RULES, level)
