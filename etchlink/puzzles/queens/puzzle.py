"""The puzzle itself.

star     what the solver places; sentences call it a queen where each unit holds one
region   a set of cells, connected or not; a board has as many regions as rows
unit     a row, a column or a region: each holds the same number of stars
open     a cell that is neither a star nor ruled out yet
"""

from __future__ import annotations

from collections.abc import Hashable, Iterable
from dataclasses import dataclass, field
from string import ascii_uppercase

from etchlink.puzzles.model import Cell
from etchlink.puzzles.queens.masks import Mask, first, square


@dataclass(frozen=True)
class Queens:
    regions: tuple[tuple[int, ...], ...]
    """Each cell's region, row by row. Regions count from 0 in reading order."""
    stars: int = 1
    stars_assumed: bool = field(default=False, compare=False)
    """Whether neither the text nor the user gave the star count."""

    @classmethod
    def from_labels(cls, rows: Iterable[Iterable[Hashable]], stars: int = 1) -> Queens:
        numbers: dict[Hashable, int] = {}
        return cls(tuple(tuple(numbers.setdefault(label, len(numbers)) for label in row) for row in rows), stars)

    @property
    def size(self) -> int:
        return len(self.regions)

    @property
    def width(self) -> int:
        return self.size

    @property
    def height(self) -> int:
        return self.size

    def masks(self) -> list[Mask]:
        """Each region's cells."""
        masks = [0] * self.size
        for cell, region in enumerate(region for row in self.regions for region in row):
            masks[region] |= 1 << cell
        return masks

    def piece_starts(self) -> list[list[Cell]]:
        """For each region, the first cell of each of its connected pieces."""
        grid = square(self.size)
        return [[divmod(first(piece), self.size) for piece in grid.pieces(region)] for region in self.masks()]

    def label(self, region: int) -> str:
        """A letter, or a number from 1 on a board with more regions than there are letters."""
        return ascii_uppercase[region] if self.size <= len(ascii_uppercase) else str(region + 1)

    def text(self) -> str:
        parting = "" if self.size <= len(ascii_uppercase) else " "
        return "\n".join(parting.join(map(self.label, row)) for row in self.regions)

    def fingerprint(self) -> str:
        images = []
        rows = self.regions
        for _ in range(4):
            rows = tuple(zip(*reversed(rows), strict=True))
            images += [Queens.from_labels(rows).text(), Queens.from_labels(reversed(rows)).text()]
        return f"{self.stars}\n{min(images)}"
