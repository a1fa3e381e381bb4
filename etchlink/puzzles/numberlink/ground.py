"""The cells that a board is to be made on, before its chips: a rectangle, or a shape that paths can fill."""

from __future__ import annotations

from dataclasses import dataclass
from functools import cached_property, lru_cache

from etchlink.base.chance import Chance
from etchlink.errors import InputError, listed
from etchlink.puzzles.geometry import places_in
from etchlink.puzzles.model import Cell, cell_name
from etchlink.puzzles.numberlink import chips
from etchlink.puzzles.numberlink.grid import SpotGrid, grid_of
from etchlink.puzzles.numberlink.shapes import OUTSIDE, Mask, size_of
from etchlink.puzzles.numberlink.weave import ANY_COUNT, SHORTEST, Weave

FEWEST_CELLS = 12
MENDING_ROUNDS, MENDING_LOOKS = 20, 60
"""Tries at filling a shape, and the annealer's looks at each cell in each."""
MOST_NAMED = 5
CORNERS_A_PAIR, STEPPED_SHARE = 5, 0.9


@dataclass(frozen=True)
class Ground:
    width: int
    height: int
    outside: frozenset[Cell] = frozenset()
    left_out: tuple[Cell, ...] = ()
    """Cells of the shape that now lie outside, since no path could use them."""

    @property
    def cells(self) -> int:
        """How many cells there are, less those outside the shape."""
        return self.width * self.height - len(self.outside)

    @cached_property
    def inland(self) -> int:
        """How many cells have four neighbours."""
        return sum(not self._grid.is_edge(spot) for spot in self._grid.spots)

    @cached_property
    def corners(self) -> int:
        """How many cells have two neighbours or fewer."""
        return sum(len(self._grid.neighbours[spot]) < 3 for spot in self._grid.spots)

    @cached_property
    def breadth(self) -> int:
        """The side of the largest square that fits."""
        side: dict[Cell, int] = {}  # For each cell, that of the largest square whose bottom right corner it is.
        for row, column in sorted(self._open):
            before = (row - 1, column), (row, column - 1), (row - 1, column - 1)
            side[row, column] = 1 + min(side.get(cell, 0) for cell in before)
        return max(side.values())

    @property
    def is_jagged(self) -> bool:
        """Whether nearly all its edge cells are corners, or corners outnumber its inland cells. Each forces turns."""
        return self.corners >= min(STEPPED_SHARE * (self.cells - self.inland), self.inland)

    @property
    def extra_pairs(self) -> int:
        """How many more pairs it needs than a rectangle: a path turns in each corner, and so on until a clue."""
        return max(round((self.corners - 4) / CORNERS_A_PAIR), 0)

    @property
    def most_chips(self) -> int:
        return len(self._chip_sites) if self.outside else chips.most_chips(self.width, self.height)

    def blocked(self, chip_count: int, chance: Chance) -> frozenset[Cell]:
        """Choose the blocked cells for one board: those outside the shape, and those under so many chips."""
        if self.outside:
            return self.outside | chips.place_at_sites(self._open, self._chip_sites, chip_count, chance)
        return chips.place_chips(self.width, self.height, chip_count, chance)

    def notes(self) -> tuple[str, ...]:
        """Tell the user of any cells that were left out of the shape."""
        if not self.left_out:
            return ()
        return (f"The shape was mended: no path could use {_named(self.left_out)}, so the puzzle leaves that out.",)

    @property
    def _grid(self) -> SpotGrid:
        return grid_of(self.width, self.height, self.outside)

    @cached_property
    def _open(self) -> frozenset[Cell]:
        """The cells inside the shape."""
        return frozenset(map(self._grid.cell, self._grid.spots))

    @cached_property
    def _chip_sites(self) -> list[Cell]:
        return chips.sites_in(self._open)


@lru_cache(maxsize=64)
def ground_of(mask: Mask) -> Ground:
    """Make the ground for a shape: the mask's cells, less any that paths cannot take in."""
    width, height = size_of(mask)
    outside = frozenset(places_in(mask).get(OUTSIDE, ()))
    left_out = _unusable(SpotGrid(width, height, outside))
    ground = Ground(width, height, outside.union(left_out), left_out)
    if ground.cells < FEWEST_CELLS:
        lost = f", as no path can use {_named(left_out)}" if left_out else ""
        raise InputError(
            f"At {width}×{height} the shape has only {ground.cells} of the {FEWEST_CELLS} cells that a puzzle needs"
            f"{lost}. Give a larger --size, or a bolder shape."
        )
    return ground


def _unusable(grid: SpotGrid) -> tuple[Cell, ...]:
    """List the cells to leave out so that paths are known to fill the rest; none if they can fill the grid.

    It tries to weave paths over the grid, and gives the fewest cells that any try left in routes too short for a
    pair.
    """
    weave, chance, spots = Weave(grid), Chance("mending"), grid.spots
    tries = []
    for _ in range(MENDING_ROUNDS):
        if weave.anneal(spots, ANY_COUNT, MENDING_LOOKS * len(spots), chance):
            return ()
        tries.append(tuple(grid.cell(spot) for spot in spots if len(weave.route_at[spot]) < SHORTEST))
    return min(tries, key=len)


def _named(cells: tuple[Cell, ...]) -> str:
    """Name the first few cells for a message, and count the rest."""
    names = list(map(cell_name, cells))
    if len(names) > MOST_NAMED:
        names[MOST_NAMED:] = [f"{len(names) - MOST_NAMED} more"]
    return listed(names)
