"""Standing rectangular chips of blocked cells inside a grid.

slot   in a rectangle, the part of the grid that one chip may stand in
site   in a shape, the top left cell of a place where the smallest chip has room
"""

from __future__ import annotations

from collections.abc import Sequence
from itertools import product
from math import prod

from etchlink.base.chance import Chance
from etchlink.puzzles.geometry import equal_parts
from etchlink.puzzles.model import Cell

# Each has an even side, so it hides as many black squares of a chessboard as white. A path covers at most one more
# of either, so chips that upset the balance would call for more pairs.
SIZES = ((2, 2), (2, 3), (3, 2), (2, 4), (4, 2), (3, 4), (4, 3), (4, 4), (2, 5), (5, 2))
SMALLEST_CHIP = 4
"""In cells."""
SLOT = 4
"""The side of the smallest chip with a free cell all round it."""
MOST_BLOCKED = 0.16
"""The share of the grid that chips may take before they shrink to the smallest size."""


def most_chips(width: int, height: int) -> int:
    return _most_slots(width) * _most_slots(height)


def place_chips(width: int, height: int, count: int, chance: Chance) -> frozenset[Cell]:
    """The blocked cells for ``count`` chips in a rectangle.

    The grid is cut into slots, as large and as square as can be, and each chip gets its own. So they spread out, and
    placing them cannot fail.
    """
    if not count:
        return frozenset()
    lattices = product(range(1, _most_slots(width) + 1), range(1, _most_slots(height) + 1))
    across, down = max(
        (slots for slots in lattices if prod(slots) >= count),
        key=lambda slots: (min(width / slots[0], height / slots[1]), prod(slots)),
    )
    sizes = _sizes(width * height, count)
    blocked: set[Cell] = set()
    for rows, columns in chance.shuffled(product(_bands(height, down), _bands(width, across)))[:count]:
        tall, wide = chance.pick([(tall, wide) for tall, wide in sizes if tall <= len(rows) and wide <= len(columns)])
        top, left = chance.pick(rows[: len(rows) - tall + 1]), chance.pick(columns[: len(columns) - wide + 1])
        blocked |= _block((top, left), tall, wide)
    return frozenset(blocked)


def sites_in(cells: frozenset[Cell]) -> list[Cell]:
    """List the sites in a shape's ``cells``: those of the evenly spaced lattice that has room for the most chips."""
    roomy = [cell for cell in sorted(cells) if _block(cell, margin=1) <= cells]
    lattices = (
        [(row, column) for row, column in roomy if (row % SLOT, column % SLOT) == offset]
        for offset in product(range(SLOT), repeat=2)
    )
    # Of lattices with as many sites, the one whose chips leave the fewest narrow ways along the shape's edge.
    return max(lattices, key=lambda sites: (len(sites), sum(len(_block(site, margin=2) & cells) for site in sites)))


def place_at_sites(cells: frozenset[Cell], sites: Sequence[Cell], count: int, chance: Chance) -> frozenset[Cell]:
    """The blocked cells for ``count`` chips in a shape.

    Sites are chosen far apart, and away from the edge if enough are. Each chip then takes any size and place near
    its site that keeps two free cells all round it, or else stays the smallest.
    """
    if not count:
        return frozenset()
    inner = [site for site in sites if _block(site, margin=2) <= cells]
    sites = chance.shuffled(inner if len(inner) >= count else sites)
    chosen = sites[:1]

    def clearance(site: Cell) -> int:
        """The square of the distance to the nearest site chosen so far."""
        return min((site[0] - row) ** 2 + (site[1] - column) ** 2 for row, column in chosen)

    while len(chosen) < count:
        chosen.append(max(sites, key=clearance))
    chips = {site: _block(site) for site in chosen}
    for site in chosen:
        free = cells.difference(*(chip for other, chip in chips.items() if other != site))
        placings = [
            ((site[0] - up, site[1] - left), tall, wide)
            for tall, wide in _sizes(len(cells), count)
            for up, left in product(range(-1, tall), range(-1, wide))
        ]
        if roomy := [placing for placing in placings if _block(*placing, margin=2) <= free]:
            chips[site] = _block(*chance.pick(roomy))
    return frozenset().union(*chips.values())


def _sizes(cells: int, count: int) -> list[tuple[int, int]]:
    """The heights and widths that each of ``count`` chips may have, among so many cells."""
    return [size for size in SIZES if prod(size) <= max(SMALLEST_CHIP, MOST_BLOCKED * cells / count)]


def _block(corner: Cell, tall: int = 2, wide: int = 2, margin: int = 0) -> set[Cell]:
    """The cells of a chip with this top left corner, by default the smallest chip, and ``margin`` more all round."""
    top, left = corner
    return set(product(range(top - margin, top + tall + margin), range(left - margin, left + wide + margin)))


def _most_slots(side: int) -> int:
    """How many slots fit along a side of so many cells."""
    return max(1, (side - 2) // SLOT)


def _bands(side: int, count: int) -> list[Sequence[int]]:
    """Cut a side into ``count`` slots, and list the rows or columns that each slot's chip may take.

    A chip keeps two cells from the next one, and from the edge of a grid that is large enough.
    """
    rim = 1 if side >= 2 * SLOT else 0
    return [slot[1:-1] for slot in equal_parts(range(rim, side - rim), count)]
