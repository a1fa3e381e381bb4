"""Flat cables, from the plaques on an inset board's panel to pads just inside the board's edge."""

from __future__ import annotations

from typing import NamedTuple

import numpy as np
import shapely

from render.board.fixed.fixtures import PIN_ROOM, Fixture, footprint
from render.board.floor import Floor, Pin, pins_in
from render.board.grid import Grid
from render.board.masks import beside
from render.board.tileset import STEPS
from render.ink.model import Line
from wfc import opposite

MOST_CORES = 14
SLANTS = (4.5, 2.5, 0.5, 7.0, 10.0, 15.0, 22.0, 32.0)
"""The lengths, in cells, that are tried for the stretch after a cable's bend."""
CONTACT = 0.8
"""The length of the contact at a core's plaque, in cells."""


class Core(NamedTuple):
    """One wire of a cable."""

    pin: Pin
    line: Line
    """On the page, from the plaque to the pin."""


def lay_cable(floor: Floor, grid: Grid, fixture: Fixture, obstacles: list[shapely.Geometry]) -> list[Core]:
    """Lay a cable from the side of the plaque that has most of the board's edge in view. Buses go on from its pads."""
    landings = _landings(floor)
    cores = max(
        (_cores(grid, fixture, side, slant, landings, obstacles) for slant in SLANTS for side in (0, 2, 1, 3)), key=len
    )
    cells = np.zeros_like(floor.built)
    for core in cores:
        cells[core.pin.cell] = True
    floor.take(cells)
    floor.add_pins(core.pin for core in cores)
    return cores


def _landings(floor: Floor) -> list[Pin]:
    """Cells along the edge, facing inwards, and far enough from a corner for their buses not to meet at once."""
    free = floor.vacant
    landings = []
    for side in range(4):
        rim = free & ~beside(floor.inside, opposite(side)) & beside(free, side)
        rim &= beside(floor.inside, (side + 1) % 4, cells=3) & beside(floor.inside, (side + 3) % 4, cells=3)
        landings += pins_in(rim, side)
    return landings


def _cores(
    grid: Grid, fixture: Fixture, side: int, slant: float, landings: list[Pin], obstacles: list[shapely.Geometry]
) -> list[Core]:
    """Cores that run straight out of one side of the plaque, and for their last ``slant`` cells square to the edge."""
    plate = footprint(grid, fixture).inset(PIN_ROOM[fixture.mount] * grid.cell)
    ahead, aside = np.array(STEPS[side]), np.array(STEPS[(side + 1) % 4])
    depth, span = plate.size if side % 2 else plate.size[::-1]
    rows, columns, sides = np.array(landings, int).reshape(-1, 3).T
    pads, inwards = grid.centres[rows, columns], (STEPS @ grid.matrix)[sides]
    bends = pads - slant * inwards
    lengths, offsets = (bends - plate.centre) @ ahead - depth / 2, (bends - plate.centre) @ aside
    lines = np.stack([bends - lengths[:, None] * ahead, bends, pads], axis=1)
    carries_on = inwards @ ahead > 0.5 * grid.cell
    in_view = np.flatnonzero(carries_on & (lengths > CONTACT * grid.cell) & (abs(offsets) < span / 2 - 0.8 * grid.cell))
    clear = [
        at for at in in_view if not shapely.dwithin(shapely.LineString(lines[at]), obstacles, 0.4 * grid.cell).any()
    ]
    clear.sort(key=lambda at: lengths[at].round(6))
    return [Core(landings[at], lines[at]) for at in clear[:MOST_CORES]]
