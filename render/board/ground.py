"""Poured ground: whatever is left of the board once everything else has its clearance."""

from __future__ import annotations

from collections.abc import Sequence

import numpy as np
import shapely
from numpy.typing import NDArray
from shapely.geometry.base import BaseGeometry

from render.board.grid import Grid

ROUNDING = 0.42
"""In cells: the radius of ground's corners, and so half the width of its narrowest neck."""
SMALLEST = 8.5
"""In square cells. Smaller islands are left bare."""


def cell_areas(grid: Grid, cells: NDArray[np.bool_], grow: float) -> NDArray[np.object_]:
    """Boxes that together cover the marked cells and ``grow`` cells around them, one to each run in a row."""
    steps = np.diff(np.pad(cells, ((0, 0), (1, 1))).astype(np.int8))
    (rows, lefts), (_, rights) = np.nonzero(steps > 0), np.nonzero(steps < 0)
    boxes = shapely.box(lefts - grow, rows - grow, rights + grow, rows + 1 + grow)
    return np.asarray(shapely.transform(boxes, grid.to_page))


def pour(area: BaseGeometry, keep_outs: Sequence[BaseGeometry], cell: float) -> BaseGeometry:
    """Everywhere in ``area`` that a disc can reach. Its centre stays out of ``keep_outs``."""
    reach = ROUNDING * cell
    cores = shapely.get_parts(shapely.difference(shapely.buffer(area, -reach), shapely.union_all(keep_outs)))
    islands = shapely.buffer(cores[shapely.area(cores) > 0.3 * cell**2], reach, quad_segs=4)
    islands = shapely.get_parts(shapely.union_all(islands))
    islands = shapely.simplify(islands[shapely.area(islands) > SMALLEST * cell**2], 0.004 * cell)
    return shapely.MultiPolygon(list(islands))
