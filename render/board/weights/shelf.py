"""The shelf: the preset's parts in all their sizes, and how much each is still wanted."""

from __future__ import annotations

from bisect import bisect_right
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import accumulate, islice, product
from typing import TypeVar

from etchlink.base.chance import Chance
from render.board.floor import Cell, Floor, Part, sized
from render.board.packages import PACKAGES
from render.board.placing import Placer, Room, place_near
from render.board.style import Style
from render.board.weights.terrain import CRAMPED, Terrain
from render.board.window import Window

T = TypeVar("T")

MOST_CROWDING = 1.8
"""A grid that was made coarser for the pen keeps the preset's look with smaller parts, up to so many times more."""
GIANT_BOARD, GIANT_SCALE = 100, 1.6
"""On a board of so many cells across, chips may be so much larger than the preset says."""
PLENTY = 1.3
"""A part is wanted less as it multiplies, and no more once there are this many times the preset's count."""
TIGHT = Room(gap=2, apron=2)
"""The room for a minor part, and for any part that is squeezed in."""
BANK = "bank"
"""The part that stands only in the line of a bus."""
TRIES = 6
"""The parts that are tried in one place."""


def by_weight(options: Sequence[T], weights: Iterable[float], chance: Chance) -> Iterator[T]:
    """The options that weigh anything, drawn one after another."""
    left = [(option, weight) for option, weight in zip(options, weights, strict=True) if weight > 0]
    while left:
        totals = list(accumulate(weight for _, weight in left))
        yield left.pop(bisect_right(totals, chance.share() * totals[-1], hi=len(left) - 1))[0]


class Shelf:
    def __init__(self, style: Style, floor: Floor, terrain: Terrain, coarseness: float) -> None:
        self._style, self._floor, self._terrain = style, floor, terrain
        crowding = min(coarseness, MOST_CROWDING)
        thousands = int(floor.vacant.sum()) / 1000
        self.sizes = {
            name: self._in_all_sizes(name, crowding)
            for name, stock in sorted(style.parts.items())
            if stock.count and style.allows(name) and sized(name, 1).pins()
        }
        """For each part that is on, an unturned one of each size from the smallest up."""
        self._quotas = {name: style.parts[name].count * crowding * thousands for name in self.sizes}
        self.mounted: Counter[str] = Counter()
        self.majors = [name for name in self.sizes if PACKAGES[name].major]
        self.minors = [
            name for name in self.sizes if not (PACKAGES[name].major or PACKAGES[name].serves or name == BANK)
        ]
        gap = max(TIGHT.gap, min(round(style.spacing / coarseness**0.5), terrain.across // 10))
        self.roomy = Room(gap, apron=min(gap, 4))
        """The room that a major part has where it can."""

    def _in_all_sizes(self, name: str, crowding: float) -> list[Part]:
        """Fewer and smaller sizes on a grid that is crowded for the pen, and larger chips on a giant board."""
        least, most = self._style.parts[name].size
        most = least + int((most - least) / crowding)
        if PACKAGES[name].is_chip and self._terrain.across >= GIANT_BOARD:
            most = int(most * GIANT_SCALE)
        if crowding > 1:
            least = max(min(least - 2, self._terrain.across // 6), 1)
        return list(dict.fromkeys(sized(name, size) for size in range(least, most + 1)))

    @property
    def connectors(self) -> list[str]:
        return [name for name in self.majors if PACKAGES[name].at_edge]

    @property
    def inland(self) -> list[str]:
        """The other major parts."""
        return [name for name in self.majors if not PACKAGES[name].at_edge]

    def bank(self, lanes: int) -> Part | None:
        """A bank of resistors for a bus of that many lanes, if the board could do with one."""
        bank = sized(BANK, lanes)
        return bank if bank.length == lanes and bank in self.sizes.get(BANK, ()) and self.want(BANK) > 0.5 else None

    def want(self, name: str, at_least: int = 0) -> float:
        """How many more of a part the board could do with. ``at_least`` is how many are on their way."""
        return max(PLENTY * self._quotas.get(name, 0) - max(self.mounted[name], at_least), 0)

    def weighed(self, names: Iterable[str], cell: Cell) -> dict[Part, float]:
        """Every size of those parts, with its weight at that cell. Parts are larger near the focus."""
        terrain, weights = self._terrain, {}
        scale = terrain.closeness(cell, terrain.focus)
        for name in names:
            sizes, home, want = self.sizes[name], self._style.parts[name].home, self.want(name)
            if home:  # Six times as likely at home, and very unlikely from half the board away.
                want *= 0.02 + 6 * terrain.closeness(cell, terrain.cell_at(*home)) ** 4
            for rank, part in enumerate(sizes):
                largeness = (rank + 0.5) / len(sizes)
                weights[part] = want * (1.1 - abs(largeness - scale)) / len(sizes)
        return weights

    def starts(self, cell: Cell, room: Room, chance: Chance) -> Iterator[Part]:
        """Major parts that have room on that cell, drawn by weight. A large one fits seldom, so it is tried more."""
        weights, placer = self.weighed(self.majors, cell), Placer(Window(self._floor, cell))
        areas = (weight * part.length * part.depth for part, weight in weights.items())
        for part in islice(by_weight(list(weights), areas, chance), TRIES):
            turns = chance.shuffled(range(4 if part.spec.at_edge else 2))
            placed = (placer.near_middle(replace(part, turn=turn), room, part.depth / 2 + 1) for turn in turns)
            yield from islice(filter(None, placed), 1)

    def subjects(self) -> list[Part]:
        """The preset's subject at its place, in the two largest sizes that leave room around it."""
        subject, across = self._style.subject, self._terrain.across
        if not (subject.on and self._style.allows(subject.part)):
            return []
        # Where large paper has added cells, the subject takes a part of that growth.
        size = min(max(subject.size, int(0.8 * subject.size * across / min(self._style.grid))), across // 3)
        room = self.roomy if across >= CRAMPED else TIGHT
        parts = (sized(subject.part, smaller) for smaller in (size, size - 1, 5 * size // 6, 2 * size // 3))
        placed = (place_near(self._floor, part, self._terrain.focus, room, across / 2) for part in parts)
        return list(islice(filter(None, placed), 2))

    def sites(self, pitch: int, seed: int | str) -> list[Cell]:
        """Cells where a cluster may start: one in each square of ``pitch`` cells, in an order that no item affects."""
        chance = Chance("art", seed, "sites", pitch)
        corners = product(range(0, self._floor.rows, pitch), range(0, self._floor.columns, pitch))
        cells = chance.shuffled((top + chance.below(pitch), left + chance.below(pitch)) for top, left in corners)
        return list(filter(self._floor.is_free, cells))
