"""Sets of cells as integers: bit ``row * size + column`` stands for a cell."""

from __future__ import annotations

from collections.abc import Iterator
from functools import lru_cache

from etchlink.puzzles.model import Mark

CellSet = int


class Square:
    """What depends on a board's size alone."""

    def __init__(self, size: int) -> None:
        self.size = size
        self.everything = (1 << size * size) - 1
        self.rows = tuple(((1 << size) - 1) << row * size for row in range(size))
        self.columns = tuple(sum(1 << row * size for row in range(size)) << column for column in range(size))
        self._has_left = self.everything ^ self.columns[0]
        self._has_right = self.everything ^ self.columns[-1]
        self.touching = tuple(self._down(self._across(1 << cell)) ^ (1 << cell) for cell in range(size * size))
        """The eight cells around each cell."""
        self.crosses = [Mark(divmod(cell, size), None, False) for cell in range(size * size)]
        """The mark that rules out each cell."""

    def _across(self, mask: CellSet) -> CellSet:
        """With the cells to its left and right."""
        return mask | (mask & self._has_left) >> 1 | (mask & self._has_right) << 1

    def _down(self, mask: CellSet) -> CellSet:
        """With the cells above and below it."""
        return (mask | mask >> self.size | mask << self.size) & self.everything

    def beside(self, mask: CellSet) -> CellSet:
        """The cells outside ``mask`` that share a side with it."""
        return (self._across(mask) | self._down(mask)) ^ mask

    def pieces(self, mask: CellSet) -> Iterator[CellSet]:
        """Its connected parts."""
        while mask:
            piece = mask & -mask  # Its first cell.
            while more := self.beside(piece) & mask:
                piece |= more
            yield piece
            mask ^= piece

    def thin(self, mask: CellSet) -> CellSet:
        """The cells of ``mask`` that lie in no 2×2 block of it."""
        pairs = mask & mask >> 1 & self._has_right
        corners = pairs & pairs >> self.size
        tops = corners | corners << 1
        return mask & ~(tops | tops << self.size)


square = lru_cache(maxsize=16)(Square)
