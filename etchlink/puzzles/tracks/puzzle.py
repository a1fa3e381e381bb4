"""A Train Tracks puzzle.

side    one of a cell's four edges, as a bit
piece   the two sides by which the track enters and leaves a cell, as the sum of their bits
given   a piece that is printed with the puzzle
end     a place where the track crosses the border
line    a row or a column
count   how many pieces a line holds
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from etchlink.errors import InputError, counted
from etchlink.puzzles.model import Cell, cell_name

# The values are those of a game ID.
RIGHT, UP, LEFT, DOWN = SIDES = (1, 2, 4, 8)
OFFSET = {RIGHT: (0, 1), UP: (-1, 0), LEFT: (0, -1), DOWN: (1, 0)}
OPPOSITE = {RIGHT: LEFT, UP: DOWN, LEFT: RIGHT, DOWN: UP}
SIDES_OF = tuple(tuple(side for side in SIDES if side & bits) for bits in range(16))
"""For any sum of sides, the sides in it."""
PIECES = tuple(bits for bits in range(16) if bits.bit_count() == 2)
_SIDE_AT = {offset: side for side, offset in OFFSET.items()}


def beside(cell: Cell, side: int) -> Cell:
    """The cell across one side of ``cell``, which may lie off the board."""
    return cell[0] + OFFSET[side][0], cell[1] + OFFSET[side][1]


def side_towards(cell: Cell, neighbour: Cell) -> int:
    return _SIDE_AT[neighbour[0] - cell[0], neighbour[1] - cell[1]]


class End(NamedTuple):
    cell: Cell
    side: int


@dataclass(frozen=True)
class Tracks:
    row_counts: tuple[int, ...]
    column_counts: tuple[int, ...]
    ends: tuple[End, ...]
    """There are two. An answer runs from the first to the second."""
    givens: tuple[tuple[Cell, int], ...]
    """Cells with their pieces, in reading order."""

    @property
    def width(self) -> int:
        return len(self.column_counts)

    @property
    def height(self) -> int:
        return len(self.row_counts)

    def holds(self, cell: Cell) -> bool:
        """Whether the cell lies on the board."""
        return 0 <= cell[0] < self.height and 0 <= cell[1] < self.width

    def measures(self) -> dict[str, int | float]:
        """The figures that a record gives for the puzzle."""
        return {"pieces": sum(self.row_counts), "givens": len(self.givens)}


def assemble(
    row_counts: Sequence[int], column_counts: Sequence[int], givens: dict[Cell, int], ends: Sequence[End] = ()
) -> Tracks:
    """A puzzle from a user's clues, or an ``InputError`` that names a slip in them.

    Without ``ends``, they are where the givens point off the board.
    """
    puzzle = Tracks(tuple(row_counts), tuple(column_counts), ends=(), givens=tuple(sorted(givens.items())))
    _check_counts(puzzle)
    exits = []
    for cell, piece in puzzle.givens:
        for side in SIDES_OF[piece]:
            neighbour = beside(cell, side)
            if not puzzle.holds(neighbour):
                exits.append(End(cell, side))
            elif neighbour in givens and not givens[neighbour] & OPPOSITE[side]:
                raise InputError(
                    f"The piece at {cell_name(cell)} leads to {cell_name(neighbour)}, "
                    "whose piece does not connect back. Correct one of them."
                )
    if ends:
        _check_marked_ends(ends, exits, givens)
    elif len(exits) != 2:
        places = "; ".join(cell_name(end.cell) for end in exits[:6]) + ("; …" if len(exits) > 6 else "")
        found = f"{len(exits)} ({places})" if exits else "none"
        raise InputError(f"A track has 2 ends, but this has {found}. Give exactly two pieces that point off the board.")
    # Left, top, right, bottom, so that a puzzle is the same whichever form it was read from.
    ordered = sorted(ends or exits, key=lambda end: ((LEFT, UP, RIGHT, DOWN).index(end.side), end.cell))
    return replace(puzzle, ends=tuple(ordered))


def _check_counts(puzzle: Tracks) -> None:
    """Refuse a count that its line cannot have, and rows and columns that add up to different totals."""
    rows, columns = puzzle.row_counts, puzzle.column_counts
    for axis, name, counts, length in ((0, "Row", rows, puzzle.width), (1, "Column", columns, puzzle.height)):
        given = Counter(cell[axis] for cell, _ in puzzle.givens)
        for line, count in enumerate(counts):
            if not given[line] <= count <= length:
                held = f"only {counted(length, 'cell')}" if count > length else counted(given[line], "given piece")
                raise InputError(f"{name} {line + 1} has a count of {count} but {held}. Check the counts.")
    if sum(rows) != sum(columns):
        raise InputError(
            f"The row counts add up to {sum(rows)} and the column counts to {sum(columns)}. "
            "Both count the same pieces, so look for a mistyped count."
        )


def _check_marked_ends(ends: Sequence[End], exits: Sequence[End], givens: dict[Cell, int]) -> None:
    """Refuse marked ``ends`` that are at odds with the ``exits``, where given pieces point off the board."""
    for end in exits:
        if end not in ends:
            raise InputError(f"The piece at {cell_name(end.cell)} points off the board, but no S marks an end there.")
    for end in ends:
        if end.cell in givens and end not in exits:
            raise InputError(f"An S marks an end at {cell_name(end.cell)}, but the piece there does not lead to it.")
