"""Areas inked solid, by passes that lie side by side and never cross: polygons, discs and rings, and pins."""

from __future__ import annotations

import math

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from render.ink.hatch import scan
from render.ink.model import Line
from render.ink.paths import SAME, Paths, Points, as_line
from render.ink.wide import CAP, PITCH, TURN

# All in pen widths.
_SHORT_OF_EDGE = 0.2
"""Passes turn back this far from the boundary. Any further, and paper would show between two turns."""
_LONGEST_TURN = 4.0
"""The furthest that the pen is led from one pass to the next."""
_OVERRUN = 0.4
"""How far the boundary runs on past an inner corner."""
_CORE = 0.47
"""A lap of this radius covers its own middle."""
_SMALLEST_LAP = 0.2


def solid(polygon: BaseGeometry, pen_width: float) -> tuple[Line, ...]:
    """Lines that leave no paper bare inside the polygon: its boundary, and passes to and fro along its longest side."""
    parts = [part for part in shapely.get_parts(polygon) if isinstance(part, shapely.Polygon) and part.area > 0]
    return tuple(line for part in parts for line in _filled(part, pen_width))


def _filled(polygon: shapely.Polygon, pen: float) -> list[Line]:
    boundary = Paths.of_rings(np.array([shapely.orient_polygons(polygon)], object))
    longest = boundary.steps[boundary.step_lengths.round(6).argmax()]
    along = longest / abs(longest)
    across = (boundary.points / along).imag
    spaces = math.ceil(np.ptp(across) / (PITCH * pen) - 1e-6)
    if spaces < 2:
        return boundary.lines()
    # The rows are spread evenly from one side to the other. The boundary stands in for the first and the last.
    pitch = np.ptp(across) / spaces
    ends = scan(boundary, along * pitch, across.min() / pitch).points.reshape(-1, 2)
    rows = np.rint(((ends[:, 0] / along).imag - across.min()) / pitch).astype(int)
    inner = (rows > 0) & (rows < spaces) & (np.abs(ends[:, 1] - ends[:, 0]) > pen / 2)
    return _outline(boundary, polygon, pen) + _to_and_fro(ends[inner], rows[inner].tolist(), polygon, pen)


def _to_and_fro(ends: Points, rows: list[int], polygon: shapely.Polygon, pen: float) -> list[Line]:
    """Passes, each led on to one of the next row wherever the way is short and lies inside the polygon."""
    inside = polygon.buffer(SAME, quad_segs=1)
    shapely.prepare(inside)
    runs: list[list[complex]] = []
    by_row: dict[int, list[list[complex]]] = {}
    for row, (start, stop) in zip(rows, ends.tolist(), strict=True):
        if row % 2:
            start, stop = stop, start
        inwards = (stop - start) / abs(stop - start) * _SHORT_OF_EDGE * pen
        for run in by_row.get(row - 1, []):
            turn = [run[-1] + inwards, start + inwards]
            if abs(run[-1] - start) < _LONGEST_TURN * pen and inside.covers(shapely.LineString(as_line(turn))):
                by_row[row - 1].remove(run)
                run[-1:] = [*turn, stop]
                break
        else:
            runs.append(run := [start, stop])
        by_row.setdefault(row, []).append(run)
    return [as_line(run) for run in runs]


def _outline(boundary: Paths, polygon: shapely.Polygon, pen: float) -> list[Line]:
    """The boundary, running on a little past each inner corner, where paper would show beside a pass's turn."""
    after, before = boundary.headings.copy(), np.roll(boundary.headings, 1)
    before[boundary.first] = after[boundary.last] = before[boundary.last]
    corner = np.flatnonzero(np.angle(after * before.conj()) < -2 * TURN)
    past, back = (boundary.points[corner] + way[corner] * _OVERRUN * pen for way in (before, -after))
    fits = shapely.intersects_xy(polygon, as_line(past)) & shapely.intersects_xy(polygon, as_line(back))
    corner = corner[fits]
    detours = np.column_stack([boundary.points[corner], past[fits], back[fits]]).ravel()
    sizes = boundary.sizes + 3 * np.bincount(boundary.owner[corner], minlength=len(boundary))
    return Paths(np.insert(boundary.points, np.repeat(corner, 3), detours), sizes, boundary.tags).straightened().lines()


def laps(rim: Line, count: int, pitch: float) -> Line:
    """A regular polygon about the origin and that many laps inside it, as one line.

    Each lap slants in to the next over the same few sides, so that the passes stay side by side there too.
    """
    corners = rim[:-1]
    radius, sides = math.hypot(*rim[0]), len(corners)
    slant = min(max(round(1.5 * pitch / math.dist(rim[0], rim[1])), 1), sides // 4)
    step = np.arange(sides * count + slant + 1 if count else 1)
    depth = np.minimum(step // sides + np.minimum(step % sides / slant, 1), count)
    return np.concatenate([corners, corners[step % sides] * (1 - depth * pitch / radius)[:, None]])


def solid_radius(radius: float, pen_width: float) -> float:
    """The nearest radius that whole laps fill, so that they overlap no more than they must."""
    return (_CORE + max(round((radius / pen_width - _CORE) / PITCH), 0) * PITCH) * pen_width


def disc(rim: Line, pen_width: float) -> Line:
    """A regular polygon about the origin, inked solid."""
    radius, pitch = math.hypot(*rim[0]), PITCH * pen_width
    count = math.ceil((radius - _CORE * pen_width) / pitch - 1e-6)
    return laps(rim, count, min(pitch, (radius - _SMALLEST_LAP * pen_width) / max(count, 1)))


def pin(pairs: int, length: float, pen_width: float) -> list[Line]:
    """A round-tipped pin of that many pairs of passes, with its tip at the origin and its root ``length`` below.

    The passes are arches, one inside the next, joined in twos at the root. So each line is a loop that only touches
    the outline on which the pin stands, and a whole part is drawn with no lift and no line drawn twice.
    """
    pitch = PITCH * pen_width
    half = (pairs - 0.5) * pitch
    foot = min(pitch / 2, length / 3)
    squash = min(1, (length - foot) / half)
    half_cap = np.concatenate([CAP[:0:-1].conj(), CAP])

    def arch(reach: float) -> Points:
        return np.asarray(reach * half_cap.imag + 1j * squash * (half - reach + reach * half_cap.real))

    def root(x: float) -> Points:
        return x - pitch / 2 * half_cap.imag + 1j * (length - foot * half_cap.real)

    loops = []
    for outer in half - pitch * np.arange(0, pairs, 2):
        middle = outer - pitch / 2
        inner = [arch(outer - pitch)[::-1], root(-middle)] if outer > pitch else []
        loops.append(np.concatenate([arch(outer), root(middle), *inner, arch(outer)[:1]]))
    return [as_line(loop) for loop in loops]
