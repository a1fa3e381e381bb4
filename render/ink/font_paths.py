"""The path notation of ``font.toml``, turned into points."""

from __future__ import annotations

import cmath
import math
from collections.abc import Callable
from itertools import pairwise

Path = list[complex]
"""Points in font units, with y up."""

_TOUCH = 0.4
"""An end this near to another stroke was meant to meet it."""
_SAME = 1e-6


def trace(notation: str, tolerance: float, glyph: Callable[[str, float], list[Path]]) -> list[Path]:
    """The strokes that ``notation`` describes, with curves true to ``tolerance``. ``glyph`` resolves an ``@``."""
    paths: list[Path] = []
    for part in notation.split("; "):
        if part.startswith("@"):
            name, *placing = part[1:].split()
            paths += placed(glyph(name, tolerance), *map(float, placing))
        else:
            corners = [[float(number) for number in word.split(",")] for word in part.split()]
            paths.append(_rounded(corners, tolerance))
    return paths


def placed(paths: list[Path], dx: float = 0, dy: float = 0, sx: float = 1, sy: float = 1) -> list[Path]:
    """The paths scaled by ``sx`` and ``sy``, and then moved by ``dx`` and ``dy``."""
    return [[complex(point.real * sx + dx, point.imag * sy + dy) for point in path] for path in paths]


def welded(paths: list[Path]) -> list[Path]:
    """Give each end that meets a stroke a vertex in common with it, so that the two can be drawn without a lift."""
    paths = [list(path) for path in paths]
    for path in paths:
        if abs(path[0] - path[-1]) > _SAME:
            _weld_end(path, 0, paths)
            _weld_end(path, -1, paths)
    return paths


def _weld_end(path: Path, end: int, paths: list[Path]) -> None:
    """Move one end of ``path``, 0 or -1, onto the nearest stroke that it all but touches, if there is one.

    The foot is the point of that stroke nearest to the end. It becomes a vertex, unless there is one close by.
    """
    tip = path[end]
    own_segment = 0 if end == 0 else len(path) - 2
    near = []
    for other in paths:
        for index, (start, stop) in enumerate(pairwise(other)):
            is_own_end = other is path and abs(index - own_segment) < 2
            if not is_own_end and abs(tip - start) <= abs(stop - start) + _TOUCH:
                foot = start + (stop - start) * min(1.0, max(0.0, ((tip - start) / (stop - start)).real))
                if abs(foot - tip) < _TOUCH:
                    near.append((foot, other, index))
    if not near:
        return
    foot, other, index = min(near, key=lambda meeting: abs(meeting[0] - tip))
    vertex = min(other[index : index + 2], key=lambda point: abs(point - foot))
    if abs(vertex - foot) < _TOUCH / 2:
        path[end] = vertex
    else:
        path[end] = foot
        other.insert(index + 1, foot)


def _rounded(corners: list[list[float]], tolerance: float) -> Path:
    """One stroke through the corners, each of which is x, y, and up to two distances.

    The distances say how far before and after the corner its rounding reaches. One alone stands for both.
    """
    points = [complex(x, y) for x, y, *_ in corners]
    distances = [corner[2:] or [0.0] for corner in corners]
    before, after = [given[0] for given in distances], [given[-1] for given in distances]
    # Two roundings that would overlap on the side between them both shrink.
    for index, (start, stop) in enumerate(pairwise(points)):
        wanted, room = after[index] + before[index + 1], abs(stop - start)
        if wanted > room:
            after[index] *= room / wanted
            before[index + 1] *= room / wanted

    path = [points[0]]
    for index in range(1, len(points)):
        corner = points[index]
        if before[index]:
            enter = corner + _unit(points[index - 1] - corner) * before[index]
            leave = corner + _unit(points[index + 1] - corner) * after[index]
            onward = _arc(enter, corner, leave, tolerance)
        else:
            onward = [corner]
        # An arc that starts about where the path has got to does without its first point.
        path += onward[1:] if abs(onward[0] - path[-1]) < 0.1 and len(onward) > 1 else onward
        if abs(path[-1] - path[-2]) < _SAME:
            del path[-2]
    return path


def _arc(enter: complex, corner: complex, leave: complex, tolerance: float) -> Path:
    """The conic tangent to both legs of a corner: a circle's arc if they are equal, and else an ellipse's."""
    turn = abs(cmath.phase((leave - corner) / (corner - enter)))
    radius = (abs(corner - enter) + abs(leave - corner)) / 2 / math.tan(turn / 2)
    # A chord that spans the angle a lies radius * a² / 8 inside its arc.
    chords = max(2, math.ceil(turn / math.sqrt(8 * tolerance / radius)))
    weight = math.cos(turn / 2)
    arc = []
    for step in range(chords + 1):
        # This spacing gives a circle equal chords.
        t = (1 + math.tan((step / chords - 0.5) * turn / 2) / math.tan(turn / 4)) / 2
        # These are the weights of a rational quadratic Bézier curve.
        near, middle, far = (1 - t) ** 2, 2 * weight * t * (1 - t), t**2
        arc.append((near * enter + middle * corner + far * leave) / (near + middle + far))
    return arc


def _unit(vector: complex) -> complex:
    return vector / abs(vector)
