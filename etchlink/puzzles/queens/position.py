"""A part-solved board. ``puzzle.py`` says what a unit and an open cell are.

family   all the rows, all the columns or all the regions
need     how many stars a unit still lacks
out      ruled out, so that it holds no star
rivals   the cells that a star on some cell would rule out
"""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from etchlink.puzzles.geometry import members, union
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
        self.cells = union(regions)
        """All cells but the blocked ones."""
        self.units = (*(line & self.cells for line in (*self.square.rows, *self.square.columns)), *regions)
        """The cells of each row, then of each column, then of each region."""
        self.units_at = [(0, 0, 0)] * size**2
        """Each cell's row, column and region."""
        for region, cells in enumerate(regions, REGIONS * size):
            for cell in members(cells):
                self.units_at[cell] = (cell // size, size + cell % size, region)

    @classmethod
    def of(cls, puzzle: Queens) -> UnitBoard:
        return cls(puzzle.masks(), puzzle.stars)

    def cells_in(self, mask: CellSet) -> list[Cell]:
        """List the cells of a mask as (row, column)."""
        return [divmod(cell, self.size) for cell in members(mask)]

    def name(self, cell: int) -> str:
        """Name a numbered cell for people, as in "row 2, column 3"."""
        return cell_name(divmod(cell, self.size))


class Move(NamedTuple):
    """A deduction that is yet to be made: either one ``star`` to place, or cells to rule ``out``."""

    reason: Words
    """Says what the move is, and why it holds."""
    star: int | None = None
    out: CellSet = 0
    highlighted: CellSet = 0
    """The cells that the reason counts, which a picture of the step singles out."""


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
        """The position before any deduction: every cell is open, and every unit lacks all its stars."""
        count = len(board.units)
        budget = SUPPOSING_BUDGET // board.size**2
        return cls(board, open=board.cells, need=[board.stars] * count, spent=[0] * count, budget=budget)

    def copy(self) -> Position:
        return Position(self.board, self.open, self.need.copy(), self.spent.copy(), self.budget)

    def open_count(self) -> int:
        return self.open.bit_count()

    def open_in(self, unit: int) -> CellSet:
        return self.board.units[unit] & self.open

    def open_in_any(self, units: Iterable[int]) -> CellSet:
        return union(map(self.open_in, units))

    def total_need(self, units: Iterable[int]) -> int:
        """How many stars these units lack between them."""
        return sum(self.need[unit] for unit in units)

    def unfilled(self, family: int) -> list[int]:
        """The units of a family that still lack a star."""
        size = self.board.size
        return [unit for unit in range(family * size, (family + 1) * size) if self.need[unit]]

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
