"""The grid as flat numbers, which the prover, the deductions and the generator share.

spot   a cell's number; a margin of unused spots surrounds the grid, so a step off its edge needs no test
step   what to add to a spot to reach a neighbour: 1 to the right, and the grid's ``stride`` downwards
link   the number of the join between two neighbouring spots: ``link // 2`` is the upper or left one, and ``link % 2``
       is 0 if the link runs to the right from there, and 1 if it runs down
ends   each pair's two clues, as spots
route  a path as spots
mask   a set of spots as the bits of one integer
"""

from __future__ import annotations

from collections.abc import Sequence
from functools import cached_property, lru_cache
from itertools import pairwise, product

from etchlink.puzzles.geometry import all_cells, mask_of, span_around
from etchlink.puzzles.model import Answer, Cell, Mark, cell_name
from etchlink.puzzles.numberlink.puzzle import Numberlink

Route = Sequence[int]
Routes = Sequence[Route]
Ends = Sequence[tuple[int, int]]


class SpotGrid:
    def __init__(self, width: int, height: int, blocked: frozenset[Cell]) -> None:
        self.width, self.height, self.blocked = width, height, blocked
        self.stride = width + 1
        self.size = (height + 2) * self.stride + 1
        self._cells = {self.spot(cell): cell for cell in all_cells(width, height) if cell not in blocked}
        self.spots = list(self._cells)
        self.usable = [spot in self._cells for spot in range(self.size)]
        self.neighbours: list[list[int]] = [[]] * self.size
        for spot in self.spots:
            around = (spot - self.stride, spot - 1, spot + 1, spot + self.stride)
            self.neighbours[spot] = [other for other in around if self.usable[other]]
        self.sides = [
            [(other, link_between(spot, other)) for other in near] for spot, near in enumerate(self.neighbours)
        ]
        """For each spot, its neighbours, each with the link to it."""
        self.links = [(link, spot, other) for spot in self.spots for other, link in self.sides[spot] if spot < other]
        """Each link once, with its two spots."""

    @cached_property
    def bits(self) -> list[int]:
        """For each spot, the mask of it alone."""
        return [1 << spot for spot in range(self.size)]

    @cached_property
    def halos(self) -> list[int]:
        """For each spot, the mask of its neighbours."""
        return list(map(mask_of, self.neighbours))

    @cached_property
    def mask(self) -> int:
        """The mask of all usable spots."""
        return mask_of(self.spots)

    @cached_property
    def marks(self) -> dict[tuple[int, bool], Mark]:
        """The mark for each link, by (link, on). Generators need very many, so each is made only once."""
        return {
            (link, on): Mark(self.cell(spot), self.cell(other), on)
            for link, spot, other in self.links
            for on in (False, True)
        }

    def beside(self, mask: int) -> int:
        """Every spot next to one of ``mask``, usable or not."""
        return mask << 1 | mask >> 1 | mask << self.stride | mask >> self.stride

    def is_edge(self, spot: int) -> bool:
        """Whether the spot lies on the rim or beside a blocked cell."""
        return len(self.neighbours[spot]) < 4

    def spot(self, cell: Cell) -> int:
        return (cell[0] + 1) * self.stride + cell[1] + 1

    def cell(self, spot: int) -> Cell:
        return self._cells[spot]

    def name(self, spot: int) -> str:
        return cell_name(self.cell(spot))

    def distance(self, spot: int, other: int) -> int:
        """How many steps across and down lie between two spots."""
        (row, column), (other_row, other_column) = self._cells[spot], self._cells[other]
        return abs(row - other_row) + abs(column - other_column)

    def ends(self, puzzle: Numberlink) -> list[tuple[int, int]]:
        """Each pair's two spots, in reading order, so that no result depends on labels or on how pairs were listed."""
        return sorted((self.spot(min(pair.ends)), self.spot(max(pair.ends))) for pair in puzzle.pairs)

    def window(self, centre: int, reach: int) -> list[int]:
        """The spots at most ``reach`` rows and columns from ``centre``."""
        row, column = self.cell(centre)
        cells = product(span_around([row], reach, self.height), span_around([column], reach, self.width))
        return [spot for spot in map(self.spot, cells) if self.usable[spot]]

    def covered_by(self, routes: Routes) -> bool:
        """Whether the routes use every cell."""
        return sum(map(len, routes)) == len(self.spots)

    def answer(self, puzzle: Numberlink, routes: Routes) -> Answer:
        """Routes as paths of cells, in the order and direction of the puzzle's pairs."""
        return puzzle.in_order(tuple(map(self.cell, route)) for route in routes)


grid_of = lru_cache(maxsize=4)(SpotGrid)
"""Makes a ``SpotGrid``, or gives a recent one again."""


def link_between(spot: int, other: int) -> int:
    """Number the link between two neighbours: twice the upper or left spot, plus one if it runs down from there."""
    return 2 * min(spot, other) + (0 if abs(spot - other) == 1 else 1)


def ends_of(routes: Routes) -> Ends:
    return [(route[0], route[-1]) for route in routes]


def links_of(route: Route) -> list[int]:
    return [link_between(spot, other) for spot, other in pairwise(route)]
