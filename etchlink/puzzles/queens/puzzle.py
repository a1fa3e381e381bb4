"""The puzzle itself.

star     what the solver places; sentences call it a queen where each unit holds one
region   a set of cells, connected or not; a board has as many regions as rows
blocked  a cell in no region, which cannot hold a star
unit     a row, a column or a region: each holds the same number of stars
open     a cell that is neither a star nor ruled out yet
"""

from __future__ import annotations

from collections.abc import Container, Hashable, Iterable
from dataclasses import dataclass, field
from functools import cached_property
from string import ascii_uppercase

from etchlink.puzzles.geometry import first_member, mask_of, places_in
from etchlink.puzzles.model import Cell
from etchlink.puzzles.queens.masks import CellSet, square

BLOCKED = -1


@dataclass(frozen=True)
class Queens:
    regions: tuple[tuple[int, ...], ...]
    """Each cell's region or ``BLOCKED``, row by row. Regions count from 0 in reading order."""
    stars: int = 1
    stars_assumed: bool = field(default=False, compare=False)
    """Whether neither the text nor the user gave the star count."""

    @classmethod
    def from_labels(
        cls, rows: Iterable[Iterable[Hashable]], stars: int = 1, blocked: Container[Hashable] = ()
    ) -> Queens:
        """Make a board from rows of any labels, numbering its regions as they first appear."""
        numbers: dict[Hashable, int] = {}
        regions = (
            tuple(BLOCKED if label in blocked else numbers.setdefault(label, len(numbers)) for label in row)
            for row in rows
        )
        return cls(tuple(regions), stars)

    @property
    def size(self) -> int:
        return len(self.regions)

    width = height = size

    @cached_property
    def places(self) -> dict[int, list[Cell]]:
        """The cells of each region, and of ``BLOCKED``, in reading order."""
        return places_in(self.regions)

    @property
    def blocked(self) -> list[Cell]:
        return self.places.get(BLOCKED, [])

    def region_at(self, cell: Cell) -> int:
        return self.regions[cell[0]][cell[1]]

    def masks(self) -> list[CellSet]:
        """List the cells of each region, as masks."""
        size = self.size
        return [mask_of(row * size + column for row, column in self.places.get(region, ())) for region in range(size)]

    def piece_starts(self) -> list[list[Cell]]:
        """For each region, the first cell of each of its connected pieces."""
        grid = square(self.size)
        return [[divmod(first_member(piece), self.size) for piece in grid.pieces(region)] for region in self.masks()]

    @property
    def has_split_region(self) -> bool:
        return any(len(starts) > 1 for starts in self.piece_starts())

    def label(self, region: int) -> str:
        """A region's name in the text form: a letter, or a number from 1 if there are more regions than letters."""
        if region == BLOCKED:
            return "#"
        return ascii_uppercase[region] if self.size <= len(ascii_uppercase) else str(region + 1)

    def text(self) -> str:
        """Write the board as rows of labels, with spaces between them only where they are numbers."""
        parting = "" if self.size <= len(ascii_uppercase) else " "
        return "\n".join(parting.join(map(self.label, row)) for row in self.regions)
