"""A part-solved board."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from etchlink.puzzles.geometry import members
from etchlink.puzzles.model import Cell, Words, cell_name
from etchlink.puzzles.queens.masks import CellSet, square
from etchlink.puzzles.queens.puzzle import Queens

ROWS, COLUMNS, REGIONS = range(3)
"""The families of units. Unit ``family * size + n`` is the nth of its family."""

SUPPOSING_BUDGET = 4_000_000
"""What-if steps for a whole solve, times the board's cells. Only boards far larger than 12×12 run out."""


class UnitBoard:
    """The units of one puzzle. It never changes, so a sentence may be worded from it long after its step."""

    def __init__(self, regions: Sequence[CellSet], stars: int) -> None:
        self.size = size = len(regions)
        self.stars = stars
        self.square = square(size)
        self.cells = sum(regions)
        """All but the blocked ones."""
        self.units = (*(line & self.cells for line in (*self.square.rows, *self.square.columns)), *regions)
        self.units_at = [(0, 0, 0)] * size**2
        """Each cell's row, column and region."""
        for region, cells in enumerate(regions, REGIONS * size):
            for cell in members(cells):
                self.units_at[cell] = (cell // size, size + cell % size, region)

    @classmethod
    def of(cls, puzzle: Queens) -> UnitBoard:
        return cls(puzzle.masks(), puzzle.stars)

    def cells_in(self, mask: CellSet) -> list[Cell]:
        return [divmod(cell, self.size) for cell in members(mask)]

    def name(self, cell: int) -> str:
        return cell_name(divmod(cell, self.size))


class Move(NamedTuple):
    """A deduction that is yet to be made: one star to place, or cells to rule out."""

    star: int | None
    out: CellSet
    reason: Words
    """The move, and why it holds."""
    about: CellSet = 0
    """The cells that those words count, to be singled out in a picture."""


@dataclass
class Position:
    board: UnitBoard
    open: CellSet
    need: list[int]
    """The stars that each unit still lacks."""
    spent: list[CellSet]
    """Each unit's open cells when the easy rules last found nothing in them. It saves trying them again."""
    budget: int
    """The what-if steps that are left."""

    @classmethod
    def start(cls, board: UnitBoard) -> Position:
        count = len(board.units)
        return cls(board, board.cells, [board.stars] * count, [0] * count, SUPPOSING_BUDGET // board.size**2)

    def copy(self) -> Position:
        return Position(self.board, self.open, self.need.copy(), self.spent.copy(), self.budget)

    def open_count(self) -> int:
        return self.open.bit_count()

    def open_in(self, unit: int) -> CellSet:
        return self.board.units[unit] & self.open

    def rivals(self, cell: int) -> CellSet:
        """What a star here would rule out: the cells that it touches, and the rest of each unit that it fills."""
        board, need = self.board, self.need
        cells = board.square.touching[cell]
        for unit in board.units_at[cell]:
            if need[unit] == 1:
                cells |= board.units[unit]
        return cells & ~(1 << cell)

    def place(self, star: int) -> CellSet:
        """Put a star on an open cell, and return the open cells that it rules out."""
        out = self.rivals(star) & self.open
        self.open ^= out | (1 << star)
        for unit in self.board.units_at[star]:
            self.need[unit] -= 1
        if self.board.stars > 1:
            # A unit that now lacks one star makes rivals of its cells, which may tell on any other unit.
            self.spent = [0] * len(self.spent)
        return out

    def make(self, move: Move) -> CellSet:
        """Make a move, and return the cells that it rules out."""
        if move.star is not None:
            return self.place(move.star)
        self.open ^= move.out
        return move.out
