"""Shapes to strokes: each pen's visible lines are walked as a graph, cut to length, and ordered."""

from __future__ import annotations

from collections.abc import Callable, Sequence

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from render.ink.corners import eased
from render.ink.cover import Cover
from render.ink.graph import graph_of
from render.ink.model import Layer, Line, Shape, StrokeMode, Widths
from render.ink.overlap import once
from render.ink.paths import Paths, running, spread
from render.ink.retrace import doubled_edges
from render.ink.tour import toured
from render.ink.trails import trails
from render.ink.visible import visible_lines

LONGEST_STROKE = 1990.0
"""In millimetres. Longer strokes are cut, because a driver can pause only between two."""
_RETRACED = {"fast": 0.065, "clean": 0.0}
"""The share of the ink that may be drawn twice."""
_BRIDGE, _LONGEST_BRIDGE = 0.7, 0.21
"""Lines within ``_BRIDGE`` pen widths have run together on paper, so in the fast mode the pen may cross from one to the
other unseen. A bridge of more than ``_LONGEST_BRIDGE`` millimetres could narrow the gap to another pen."""
_LATTICE = 1000
"""Finished strokes lie on a lattice with this many points to a millimetre."""


def ink_strokes(
    shapes: Sequence[Shape],
    pens: Callable[[str], int],
    widths: Widths,
    mode: StrokeMode,
    longest: float = LONGEST_STROKE,
    beneath: Sequence[Layer] = (),
) -> dict[int, tuple[Line, ...]]:
    """A stack of shapes as strokes, by pen number. ``pens`` gives the number of the pen that does a job.

    Different pens keep a gap between them, also from the ink ``beneath``, which is on the sheet already.
    """
    lines: dict[int, list[Line]] = {}
    nibs: dict[int, float] = {}
    for job, visible in visible_lines(shapes, widths, pens, beneath).items():
        nibs[pens(job)] = widths.of(job)
        lines.setdefault(pens(job), []).extend(visible)
    return {number: plan_strokes(own, nibs[number], mode, longest) for number, own in lines.items()}


def cut_strokes(strokes: Sequence[Line], area: BaseGeometry, keep_inside: bool) -> tuple[Line, ...]:
    """The parts of finished strokes that lie inside an area, or outside it, in order. Its edge counts as inside."""
    ink, polygons = Paths.of_lines(strokes), shapely.get_parts(area)
    polygons = polygons[shapely.area(polygons) > 0]
    if not len(ink) or not len(polygons):
        return () if keep_inside else tuple(strokes)
    # The ink is at level 0, so what an area at level 1 hides is what lies inside it.
    cover = Cover(polygons, levels=np.ones(len(polygons), np.intp), inked=np.ones(len(polygons), bool))
    ink, inside = cover.split(ink)
    return tuple(_on_lattice(ink.pieces(inside == keep_inside)).lines())


def plan_strokes(
    lines: Sequence[Line], pen_width: float, mode: StrokeMode, longest: float = LONGEST_STROKE
) -> tuple[Line, ...]:
    """The same ink as strokes in drawing order. The pen keeps to the given lines, but for easing their corners."""
    ink = Paths.of_lines(lines)
    if not len(ink):
        return ()
    if mode == "raw":
        return tuple(_on_lattice(_cut_to_length(ink, longest)).lines())
    graph = graph_of(once(ink), bridge=min(_BRIDGE * pen_width, _LONGEST_BRIDGE) if mode == "fast" else 0)
    every_edge = np.arange(len(graph.node) // 2)
    graph = graph.edges(np.append(every_edge, doubled_edges(graph, _RETRACED[mode])))
    strokes = _cut_to_length(eased(trails(graph), pen_width), longest)
    return tuple(toured(_on_lattice(strokes)).lines())


def _cut_to_length(strokes: Paths, longest: float) -> Paths:
    """Cut each stroke that is too long into the fewest equal parts that are not."""
    parts = np.ceil(strokes.lengths / longest).astype(np.intp)
    stroke, cut = spread(parts - 1)
    if not len(cut):
        return strokes
    travelled = running(strokes.step_lengths)
    distance = travelled[strokes.first[stroke]] + strokes.lengths[stroke] * (cut + 1) / parts[stroke]
    segment = np.searchsorted(travelled, distance, side="right") - 1
    strokes, cuts = strokes.with_points(segment, distance - travelled[segment])
    # Each cut starts one part and ends another.
    return strokes.stretches(np.sort(np.append(strokes.first, cuts)), np.sort(np.append(strokes.last, cuts)))


def _on_lattice(strokes: Paths) -> Paths:
    """The strokes with their points rounded to the lattice."""
    # Adding zero turns -0.0 into 0.0.
    coordinates = np.rint(strokes.points.view(np.float64) * _LATTICE) / _LATTICE + 0.0
    return strokes.moved_to(coordinates.view(np.complex128)).without_repeats()
