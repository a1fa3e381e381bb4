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
"""The least radius of a disc's innermost lap. A lap is one pass round a disc or a ring."""


def solid(polygon: BaseGeometry, pen_width: float) -> tuple[Line, ...]:
    """Lines that leave no paper bare inside the polygon: its boundary, and passes to and fro along its longest side."""
    parts = [part for part in shapely.get_parts(polygon) if isinstance(part, shapely.Polygon) and part.area > 0]
    return tuple(line for part in parts for line in _filled(part, pen_width))


def _filled(polygon: shapely.Polygon, pen_width: float) -> list[Line]:
    """The lines that ink one polygon solid. One that is too narrow for passes gets only its boundary."""
    boundary = Paths.of_rings(np.array([shapely.orient_polygons(polygon)], object))
    longest = boundary.steps[boundary.step_lengths.round(6).argmax()]
    along = longest / abs(longest)
    across = (boundary.points / along).imag
    spaces = math.ceil(np.ptp(across) / (PITCH * pen_width) - 1e-6)
    if spaces < 2:
        return boundary.lines()
    # The rows are spread evenly from one side to the other. The boundary stands in for the first and the last.
    pitch = np.ptp(across) / spaces
    ends = scan(boundary, along * pitch, across.min() / pitch).points.reshape(-1, 2)
    rows = np.rint(((ends[:, 0] / along).imag - across.min()) / pitch).astype(int)
    inner = (rows > 0) & (rows < spaces) & (np.abs(ends[:, 1] - ends[:, 0]) > pen_width / 2)
    return _outline(boundary, polygon, pen_width) + _to_and_fro(ends[inner], rows[inner].tolist(), polygon, pen_width)


def _to_and_fro(ends: Points, rows: list[int], polygon: shapely.Polygon, pen_width: float) -> list[Line]:
    """Join passes into zigzags. ``ends`` has the start and the stop of each pass, and ``rows`` its row.

    A pass carries on a zigzag that ended in the row before, if the way there is short and lies inside the polygon.
    """
    inside = polygon.buffer(SAME, quad_segs=1)
    shapely.prepare(inside)
    zigzags: list[list[complex]] = []
    ending_in_row: dict[int, list[list[complex]]] = {}
    for row, (start, stop) in zip(rows, ends.tolist(), strict=True):
        if row % 2:
            start, stop = stop, start
        inwards = (stop - start) / abs(stop - start) * _SHORT_OF_EDGE * pen_width
        for zigzag in ending_in_row.get(row - 1, []):
            turn = [zigzag[-1] + inwards, start + inwards]
            if abs(zigzag[-1] - start) < _LONGEST_TURN * pen_width and inside.covers(shapely.LineString(as_line(turn))):
                ending_in_row[row - 1].remove(zigzag)
                zigzag[-1:] = [*turn, stop]
                break
        else:
            zigzag = [start, stop]
            zigzags.append(zigzag)
        ending_in_row.setdefault(row, []).append(zigzag)
    return [as_line(zigzag) for zigzag in zigzags]


def _outline(boundary: Paths, polygon: shapely.Polygon, pen_width: float) -> list[Line]:
    """The boundary, running on a little past each inner corner, where paper would show beside a pass's turn."""
    after, before = boundary.headings.copy(), np.roll(boundary.headings, 1)
    before[boundary.first] = after[boundary.last] = before[boundary.last]
    corner = np.flatnonzero(np.angle(after * before.conj()) < -2 * TURN)
    past, back = (boundary.points[corner] + way[corner] * _OVERRUN * pen_width for way in (before, -after))
    fits = shapely.intersects_xy(polygon, as_line(past)) & shapely.intersects_xy(polygon, as_line(back))
    corner = corner[fits]
    # The pen comes to the corner, runs on past it, crosses behind it, and comes back through it: three more points.
    detours = np.column_stack([boundary.points[corner], past[fits], back[fits]]).ravel()
    sizes = boundary.sizes + 3 * np.bincount(boundary.owner[corner], minlength=len(boundary))
    return Paths(np.insert(boundary.points, np.repeat(corner, 3), detours), sizes, boundary.tags).straightened().lines()


def laps(rim: Line, count: int, pitch: float) -> Line:
    """One line that goes round ``rim``, a regular polygon about the origin, and then ``count`` more times inside it.

    The laps lie ``pitch`` apart. Each slants in to the next over the same few sides, so that the passes stay side by
    side there too.
    """
    corners = rim[:-1]
    radius, sides = math.hypot(*rim[0]), len(corners)
    slant_sides = min(max(round(1.5 * pitch / math.dist(rim[0], rim[1])), 1), sides // 4)
    # With no laps inside it, the rim needs only the one point that closes it.
    step = np.arange(sides * count + slant_sides + 1 if count else 1)
    # How many pitches each point lies inside the rim: one for each lap done, and a share of one during the slant.
    depth = np.minimum(step // sides + np.minimum(step % sides / slant_sides, 1), count)
    return np.concatenate([corners, corners[step % sides] * (1 - depth * pitch / radius)[:, None]])


def solid_radius(radius: float, pen_width: float) -> float:
    """The nearest radius that whole laps fill, so that they overlap no more than they must."""
    laps_round_core = max(round((radius / pen_width - _CORE) / PITCH), 0)
    return (_CORE + laps_round_core * PITCH) * pen_width


def disc(rim: Line, pen_width: float) -> Line:
    """One line that inks ``rim``, a regular polygon about the origin, solid."""
    radius, pitch = math.hypot(*rim[0]), PITCH * pen_width
    count = math.ceil((radius - _CORE * pen_width) / pitch - 1e-6)
    return laps(rim, count, min(pitch, (radius - _SMALLEST_LAP * pen_width) / max(count, 1)))


def pin(pairs: int, length: float, pen_width: float) -> list[Line]:
    """A round-tipped pin of that many pairs of passes, with its tip at the origin and its root ``length`` below.

    The passes are arches, one inside the next, joined in twos at the root. So each line is a loop that only touches
    the outline on which the pin stands, and a whole part is drawn with no lift and no line drawn twice.
    """
    pitch = PITCH * pen_width
    half_width = (pairs - 0.5) * pitch
    root_depth = min(pitch / 2, length / 3)
    squash = min(1, (length - root_depth) / half_width)
    semicircle = np.concatenate([CAP[:0:-1].conj(), CAP])  # CAP's mirror image, and then CAP

    def arch(radius: float) -> Points:
        """A half circle of that radius, over the tip. All have one centre, and are flattened if the pin is short."""
        return np.asarray(radius * semicircle.imag + 1j * squash * (half_width - radius + radius * semicircle.real))

    def root(x: float) -> Points:
        """A small half circle around that x, at the root, in which one pass turns into the next."""
        return x - pitch / 2 * semicircle.imag + 1j * (length - root_depth * semicircle.real)

    loops = []
    for outer in half_width - pitch * np.arange(0, pairs, 2):
        middle = outer - pitch / 2
        inner = [arch(outer - pitch)[::-1], root(-middle)] if outer > pitch else []
        loops.append(np.concatenate([arch(outer), root(middle), *inner, arch(outer)[:1]]))
    return [as_line(loop) for loop in loops]
