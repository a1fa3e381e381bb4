"""Poured ground: whatever is left of the board once everything else has its clearance."""

from __future__ import annotations

from collections.abc import Sequence

import numpy as np
import shapely
from numpy.typing import ArrayLike
from shapely.geometry.base import BaseGeometry

from render.board.figures import octagon
from render.board.grid import Grid
from render.board.masks import Mask
from render.ink.model import Box
from render.ink.paths import Geometries

HALF_NECK = 0.9
"""In cells: half the width of the octagon that pours the ground, and so of its narrowest neck."""
MARGIN = 0.55
"""From the ground to the board's edge."""
SMALLEST = 10
"""In square cells. Smaller islands are left bare."""


def cell_areas(grid: Grid, cells: Mask, grow: float) -> Geometries:
    """Boxes that together cover the marked cells and ``grow`` cells around them, one to each run in a row."""
    steps = np.diff(np.pad(cells, ((0, 0), (1, 1))).astype(np.int8))
    (rows, lefts), (_, rights) = np.nonzero(steps > 0), np.nonzero(steps < 0)
    boxes = shapely.box(lefts - grow, rows - grow, rights + grow, rows + 1 + grow)
    return np.asarray(shapely.transform(boxes, grid.to_page))


def octagons(grid: Grid, centres: ArrayLike, reach: float) -> Geometries:
    """An octagon around each point on the page, with sides that follow the grid ``reach`` cells away."""
    return np.asarray(shapely.polygons(np.reshape(centres, (-1, 1, 2)) + octagon(reach) @ grid.matrix))


def pour(grid: Grid, keep_outs: Sequence[BaseGeometry], visible: Box | None) -> BaseGeometry:
    """Everywhere on the board that an octagon can sweep, while its centre stays out of ``keep_outs``.

    The octagon may overhang the ground's own edge and is cut off there, so that a plane meets that edge squarely.
    """
    cell = grid.cell
    within: BaseGeometry = shapely.buffer(grid.outline, -MARGIN * cell)
    if visible is not None:
        within = shapely.intersection(within, visible.inset(-2 * cell).polygon)
    room = shapely.difference(shapely.buffer(within, -HALF_NECK / 2 * cell), shapely.union_all(keep_outs))
    cores = shapely.get_parts(room)
    swept_areas = shapely.area(cores) + HALF_NECK * cell * shapely.length(cores)
    cores = shapely.simplify(cores[swept_areas > SMALLEST * cell**2], 0.01 * cell)
    sides = shapely.buffer(cores, HALF_NECK * cell, join_style="bevel")
    corners = octagons(grid, shapely.get_coordinates(cores), HALF_NECK)
    return shapely.simplify(shapely.intersection(shapely.union_all([*sides, *corners]), within), 0.004 * cell)
