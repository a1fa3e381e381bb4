"""A square of the floor as the bits of one integer, so that one shift moves a whole set of cells at once.

A *position* is a cell's bit. Both the placer and the search for a bus's way work on sets of positions.
"""

from __future__ import annotations

from functools import cache, cached_property

import numpy as np

from render.board.floor import Cell, Floor
from render.board.masks import Mask
from wfc import bits

REACH = 36
"""Cells from a window's middle to each of its sides."""
STRIDE = 2 * REACH + 2
"""A window's row, with one empty column so that no step wraps into the next row."""
MIDDLE = REACH * STRIDE + REACH
OFFSETS = (-STRIDE, 1, STRIDE, -1)
"""From a position to its neighbour on each side."""


class Window:
    def __init__(self, floor: Floor, middle: Cell) -> None:
        row, column = middle
        self.floor, self._top, self._left = floor, row - REACH, column - REACH
        top, left = max(self._top, 0), max(self._left, 0)
        self.area = np.s_[top : max(row + REACH + 1, 0), left : max(column + REACH + 1, 0)]
        """Its rows and columns on the floor."""
        self._first = (top - self._top) * STRIDE + left - self._left

    def cell(self, position: int) -> Cell:
        row, column = divmod(position, STRIDE)
        return self._top + row, self._left + column

    def positions(self, cells: Mask) -> int:
        """The set of positions for a mask of the window's ``area``."""
        return _packed(cells) << self._first

    @cached_property
    def free(self) -> int:
        """Where a bus or a part may go."""
        floor, area = self.floor, self.area
        return self.positions(floor.undecided[area] & ~(floor.promised[area] | floor.rest[area]))

    @cached_property
    def whole(self) -> int:
        return self.positions(self.floor.whole[self.area])


def shifted(positions: int, by: int) -> int:
    return positions << by if by >= 0 else positions >> -by


def boxes_in(positions: int, rows: int, columns: int) -> int:
    """The top left position of every box of that size which lies wholly in ``positions``."""
    for span, step in ((rows, STRIDE), (columns, 1)):
        covered = 1
        while covered < span:
            # A run stands wherever two shorter runs do, one after the other. So each pass can double the length.
            more = min(covered, span - covered)
            positions &= positions >> more * step
            covered += more
    return positions


def nearest(positions: int, distance: int = 0) -> list[int]:
    """The positions whose distance from the window's middle is nearest to the one given."""
    rings = _rings()
    for off in range(len(rings) if positions else 0):
        for radius in (distance + off, distance - off):
            if 0 <= radius < len(rings) and (found := positions & rings[radius]):
                return list(bits(found))
    return []


@cache
def _rings() -> list[int]:
    """The positions at each distance from the middle, in whole cells."""
    rows, columns = np.indices((2 * REACH + 1,) * 2) - REACH
    distances = np.sqrt(rows**2 + columns**2).round()
    return [_packed(distances == radius) for radius in range(int(distances.max()) + 1)]


def _packed(cells: Mask) -> int:
    padded = np.zeros((len(cells), STRIDE), bool)
    padded[:, : cells.shape[1]] = cells
    return int.from_bytes(np.packbits(padded, bitorder="little").tobytes(), "little")
