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
    """Around points on the page, with sides that follow the grid ``reach`` cells away."""
    return np.asarray(shapely.polygons(np.reshape(centres, (-1, 1, 2)) + octagon(reach) @ grid.matrix))


def pour(
    grid: Grid, keep_outs: Sequence[BaseGeometry], spots: Sequence[BaseGeometry], visible: Box | None
) -> BaseGeometry:
    """Everywhere on the board that an octagon can reach. Its centre stays out of ``keep_outs`` and ``spots``.

    Those are small and many, and most lie where ``keep_outs`` leave no room anyway.
    """
    cell = grid.cell
    room: BaseGeometry = shapely.buffer(grid.outline, -(MARGIN + HALF_NECK) * cell)
    if visible is not None:
        room = shapely.intersection(room, visible.inset(-cell).polygon)
    rooms, tree = _cores(room, keep_outs, SMALLEST / 2, cell), shapely.STRtree(spots)
    met = tree.geometries[np.unique(tree.query(rooms, "intersects")[1])]
    cores = shapely.simplify(_cores(shapely.MultiPolygon(list(rooms)), list(met), SMALLEST, cell), 0.01 * cell)
    sides = shapely.buffer(cores, HALF_NECK * cell, join_style="bevel")
    corners = octagons(grid, shapely.get_coordinates(cores), HALF_NECK)
    islands = shapely.simplify(shapely.get_parts(shapely.union_all([*sides, *corners])), 0.004 * cell)
    return shapely.MultiPolygon(list(islands))


def _cores(room: BaseGeometry, keep_outs: Sequence[BaseGeometry], least: float, cell: float) -> Geometries:
    """The pieces that are left, from which the octagon would sweep about ``least`` square cells or more."""
    cores = shapely.get_parts(shapely.difference(room, shapely.union_all(keep_outs)))
    swept = shapely.area(cores) + HALF_NECK * cell * shapely.length(cores)
    return cores.compress(swept > least * cell**2)
