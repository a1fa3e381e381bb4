"""Islands: areas of any shape that the art keeps out of, and that buses may run up to."""

from __future__ import annotations

import numpy as np
import shapely
from numpy.lib.stride_tricks import sliding_window_view

from render.board.fixed.brief import Island
from render.board.floor import Floor, Pin, pins_in
from render.board.grid import Grid
from render.board.masks import Mask, beside
from wfc import opposite

SHORE = 0.12
"""Cells of bare board between an island and the nearest cell with art."""
RUN_UP = 3
"""Free cells that a pad needs in front of it."""


def take_islands(floor: Floor, grid: Grid, islands: tuple[Island, ...]) -> list[Pin]:
    """Take the cells that the islands touch. Returns the pins on their rims."""
    areas = [_touched(grid, island) for island in islands]
    for cells in areas:
        floor.take(cells)
    wired = [cells for cells, island in zip(areas, islands, strict=True) if island.wired]
    return [pin for cells in wired for pin in wire_rim(floor, cells, floor.whole)]


def wire_rim(floor: Floor, cells: Mask, allowed: Mask) -> list[Pin]:
    """Add pins, in those of the cells around an area that are ``allowed``, each facing away from it."""
    free = floor.on_board & ~floor.built & ~cells
    # How much of the area lies around each cell. It falls away fastest in the direction that the rim faces.
    mass = sliding_window_view(np.pad(cells, 3, mode="edge"), (7, 7)).sum(axis=(2, 3))
    falls = [beside(mass, opposite(side)) - beside(mass, side) for side in range(4)]
    # In a tie, the rim faces up or down.
    facing = np.argmax([fall + bonus for fall, bonus in zip(falls, (0.5, 0, 0.5, 0), strict=True)], axis=0)
    rims = [free & allowed & (facing == side) & beside(cells, opposite(side)) for side in range(4)]
    free &= ~np.any(rims, axis=0)
    pins = []
    for side, rim in enumerate(rims):
        for ahead in range(1, RUN_UP + 1):
            rim &= beside(free, side, cells=ahead)
        pins += pins_in(rim, side)
    floor.take(cells | np.any(rims, axis=0))
    floor.add_pins(pins)
    floor.optional.update(pins)
    return pins


def _touched(grid: Grid, island: Island) -> Mask:
    area = shapely.buffer(island.area, SHORE * grid.cell, quad_segs=2)
    shapely.prepare(area)
    cells = grid.covered_by(area)
    # Only a cell whose centre is near the rim can be touched without its centre being covered.
    near = grid.covered_by(shapely.buffer(area, 0.8 * grid.cell, quad_segs=2)) & ~cells
    corners = np.array([(-1, -1), (1, -1), (1, 1), (-1, 1)]) / 2 @ grid.matrix
    cells[near] = shapely.intersects(area, shapely.polygons(grid.centres[near][:, None] + corners))
    return cells
