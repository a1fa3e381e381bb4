"""Poured ground: whatever is left of the board once everything else has its clearance."""

from __future__ import annotations

from collections.abc import Sequence

import numpy as np
import shapely
from numpy.typing import NDArray

from render.board.grid import Grid

NARROWEST = 0.9
"""In cells. Ground that would be thinner is left bare, as are islands of less than ``SMALLEST`` square cells."""
SMALLEST = 4.0


def cell_areas(grid: Grid, cells: NDArray[np.bool_], grow: float) -> NDArray[np.object_]:
    """Boxes that together cover the marked cells and ``grow`` cells around them, one to each run in a row."""
    steps = np.diff(np.pad(cells, ((0, 0), (1, 1))).astype(np.int8))
    (rows, lefts), (_, rights) = np.nonzero(steps > 0), np.nonzero(steps < 0)
    boxes = shapely.box(lefts - grow, rows - grow, rights + grow, rows + 1 + grow)
    return np.asarray(shapely.transform(boxes, grid.to_page))


def pour(area: shapely.Geometry, keep_outs: Sequence[shapely.Geometry], cell: float) -> shapely.Geometry:
    """What is left of ``area``, without slivers. ``keep_outs`` must already be ``NARROWEST / 2`` too large."""
    reach = NARROWEST / 2 * cell
    cores = shapely.get_parts(shapely.difference(shapely.buffer(area, -reach), shapely.union_all(keep_outs)))
    cores = cores[shapely.area(cores) > 0.25 * cell**2]
    # Two segments to a quarter turn would overshoot nothing, and one gives the 45° corners of a real board.
    islands = shapely.buffer(shapely.simplify(cores, 0.02 * cell), reach, join_style="bevel")
    islands = shapely.get_parts(shapely.union_all(islands[shapely.area(islands) > SMALLEST * cell**2]))
    return shapely.multipolygons(islands) if len(islands) else shapely.Polygon()
