"""Plain lines and closed outlines as arrays of points, in any unit."""

from __future__ import annotations

import math
from functools import lru_cache

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from render.ink.model import Line
from render.ink.paths import Geometries


def arc(x: float, y: float, radius: float, start: float, end: float, step: float = 15) -> Line:
    """Points on an arc, ``step`` degrees apart and clockwise on the page. A plotter turns 15° without slowing."""
    return np.add((x, y), radius * _unit_arc(start, end, step))


@lru_cache(maxsize=256)
def _unit_arc(start: float, end: float, step: float) -> Line:
    return bearings(np.radians(np.linspace(start, end, max(1, round(abs(end - start) / step)) + 1)))


def bearings(angles: Line) -> Line:
    """The point of the unit circle at each of those radians. It is rounded, so that every processor gives the same."""
    return np.column_stack([np.cos(angles), np.sin(angles)]).round(12)


def circle(x: float, y: float, radius: float, step: float = 15) -> Line:
    return arc(x, y, radius, 0, 360, step)


def rectangle(left: float, top: float, width: float, height: float) -> Line:
    right, bottom = left + width, top + height
    return np.array([(left, top), (right, top), (right, bottom), (left, bottom), (left, top)], float)


def rounded(left: float, top: float, width: float, height: float, radius: float, step: float = 18) -> Line:
    radius = min(radius, width / 2, height / 2)
    if radius <= 0:
        return rectangle(left, top, width, height)
    near_x, near_y, far_x, far_y = left + radius, top + radius, left + width - radius, top + height - radius
    centres = [(far_x, far_y), (near_x, far_y), (near_x, near_y), (far_x, near_y)]
    corners = [arc(x, y, radius, 90 * turn, 90 * turn + 90, step) for turn, (x, y) in enumerate(centres)]
    return np.concatenate([*corners, corners[0][:1]])


def chamfered(left: float, top: float, width: float, height: float, cut: float, first_cut: float | None = None) -> Line:
    """A rectangle with its corners cut off, the top left one by ``first_cut``."""
    right, bottom = left + width, top + height
    first = cut if first_cut is None else first_cut
    across = [left + first, right - cut, right, right, right - cut, left + cut, left, left, left + first]
    down = [top, top, top + cut, bottom - cut, bottom, bottom, bottom - cut, top + first, top]
    return np.column_stack([across, down]).astype(float)


def octagon(reach: float) -> Line:
    """A regular octagon about the origin, with its sides that far away."""
    return chamfered(-reach, -reach, 2 * reach, 2 * reach, (2 - math.sqrt(2)) * reach)


def lines_of(geometry: BaseGeometry | Geometries) -> tuple[Line, ...]:
    """The points of each of its lines."""
    return tuple(shapely.get_coordinates(line) for line in shapely.get_parts(geometry) if line.length)
