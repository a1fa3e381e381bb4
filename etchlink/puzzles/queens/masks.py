"""Sets of cells as integers: bit ``row * size + column`` stands for a cell."""

from __future__ import annotations

from collections.abc import Iterator
from functools import lru_cache

from etchlink.puzzles.geometry import mask_of
from etchlink.puzzles.model import Mark

CellSet = int


class Square:
    """The masks for a board of one size, whatever its regions. ``square`` makes each size only once."""

    def __init__(self, size: int) -> None:
        self.size = size
        cells = range(size * size)
        self.everything = mask_of(cells)
        self.rows = [mask_of(cells[start : start + size]) for start in cells[::size]]
        self.columns = [mask_of(cells[column::size]) for column in range(size)]
        self._has_left = self.everything ^ self.columns[0]
        self._has_right = self.everything ^ self.columns[-1]
        self.touching = [self._down(self._across(1 << cell)) ^ (1 << cell) for cell in cells]
        """The eight cells around each cell."""
        self.crosses = [Mark(divmod(cell, size), to=None, on=False) for cell in cells]
        """The mark that rules out each cell."""

    def _across(self, mask: CellSet) -> CellSet:
        """Widen ``mask`` by the cells to its left and right."""
        return mask | (mask & self._has_left) >> 1 | (mask & self._has_right) << 1

    def _down(self, mask: CellSet) -> CellSet:
        """Widen ``mask`` by the cells above and below it."""
        return (mask | mask >> self.size | mask << self.size) & self.everything

    def beside(self, mask: CellSet) -> CellSet:
        """The cells outside ``mask`` that share a side with it."""
        return (self._across(mask) | self._down(mask)) ^ mask

    def pieces(self, mask: CellSet) -> Iterator[CellSet]:
        """Yield each connected part of ``mask``."""
        while mask:
            piece = mask & -mask  # Its first cell.
            while more := self.beside(piece) & mask:
                piece |= more
            yield piece
            mask ^= piece

    def thin(self, mask: CellSet) -> CellSet:
        """The cells of ``mask`` that lie in no 2×2 block of it."""
        pairs = mask & mask >> 1 & self._has_right  # The left cell of each two side by side.
        corners = pairs & pairs >> self.size  # The top left cell of each block.
        tops = corners | corners << 1  # The top two cells of each block.
        return mask & ~(tops | tops << self.size)


square = lru_cache(maxsize=16)(Square)
