"""What follows the board's outline: mounting holes in its corners, and fingers along a straight bottom edge."""

from __future__ import annotations

import math
from itertools import pairwise

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from etchlink.base.lengths import Point
from render.board.figures import rounded
from render.board.floor import Floor, Pin, sized
from render.board.grid import Grid
from render.board.placing import Room, place_near
from wfc import NORTH

FINGER = 3
"""A finger's rows."""
FEWEST_FINGERS, MOST_FINGERS = 9, 62
CORNER_ROOM = 6
"""Columns that fingers leave at each end of a straight edge, for its mounting holes."""
BUS_ROOM = 8
"""Cells that fingers keep from all that is built, so that their buses have room."""
KEY = 2
"""Columns left out for the key slot."""


def place_holes(floor: Floor, grid: Grid) -> None:
    short = min(floor.columns, floor.rows)
    size = 4 if short > 45 else 3
    if short < 5 * size:
        return
    for x, y in _corners(shapely.transform(grid.outline, grid.to_cells), min(0.2 * short, 16)):
        corner = min(max(int(y), 0), floor.rows - 1), min(max(int(x), 0), floor.columns - 1)
        if hole := place_near(floor, sized("hole", size), corner, Room(gap=1, apron=0), size + 2):
            floor.mount(hole)


def _corners(outline: BaseGeometry, radius: float) -> list[Point]:
    """The corners that a disc of that radius cannot roll into. With under three, the furthest diagonal points count."""
    hull = shapely.convex_hull(outline)
    rolled = shapely.buffer(shapely.buffer(hull, -radius), 1.02 * radius)
    points = shapely.get_coordinates(hull)
    corners = []
    for tip in shapely.get_parts(shapely.difference(hull, rolled)):
        if tip.area > 0.025 * radius**2 and not rolled.is_empty:
            corners.append(shapely.get_coordinates(shapely.centroid(tip))[0])
    if len(corners) < 3:
        diagonals = [points[(points @ way).argmax()] for way in ((-1, -1), (1, -1), (1, 1), (-1, 1))]
        corners += [end for end in diagonals if all(math.dist(end, corner) > 2.6 * radius for corner in corners)]
    return [(round(float(x), 3), round(float(y), 3)) for x, y in corners]


def place_fingers(floor: Floor) -> list[Pin]:
    """Put fingers along the longest straight and clear stretch of the bottom edge, if any. A key slot parts them."""
    bottom = int(np.flatnonzero(floor.inside.any(axis=1)).max(initial=0))
    rows = np.s_[max(bottom - FINGER + 1, 0) : bottom + 1]
    clear = np.flatnonzero((floor.inside & floor.on_board & (floor.to_built > BUS_ROOM))[rows].all(axis=0))
    flat = max(np.split(clear, np.flatnonzero(np.diff(clear) > 1) + 1), key=len)
    count = min(floor.columns // 2 + KEY, MOST_FINGERS, len(flat) - 2 * CORNER_ROOM)
    if count < FEWEST_FINGERS + KEY or bottom < FINGER + 2:
        return []
    columns = flat[(len(flat) - count) // 2 :][:count]
    keyed = np.delete(columns, (count - KEY) // 3 + np.arange(KEY)).tolist()
    fingers = [Pin(rows.start, column, NORTH) for column in keyed if floor.whole[rows, column].all()]
    if len(fingers) < FEWEST_FINGERS:
        return []
    cells = np.zeros_like(floor.built)
    cells[rows, columns] = True
    floor.take(cells)
    floor.add_pins(fingers)
    return fingers


def board_edge(grid: Grid, fingers: list[Pin], seams: tuple[float, ...]) -> BaseGeometry:
    """The outline, less the fingers' key slot."""
    gaps = [after for before, after in pairwise(fingers) if after.column - before.column == KEY + 1]
    slots = [grid.to_page(rounded(gap.column - 1.5, gap.row + 0.3, 1, 6, 0.5)) for gap in gaps]
    keys = [slot for slot in slots if all(abs(slot[0, 0] - seam) > 2 * grid.cell for seam in seams)]
    return shapely.difference(grid.outline, shapely.Polygon(keys[0])) if keys else grid.outline
