"""Lines wider than the pen, as passes along their length that make one stroke.

An open line is loops one inside the next, the outermost through both end points. At a bend and at an end the passes
are concentric arcs, which leaves neither pinhole nor blot, and lets the pen keep its speed.
"""

from __future__ import annotations

import math

import numpy as np

from etchlink.errors import InputError
from render.ink.nearby import lying_on
from render.ink.paths import Floats, Ints, Mask, Paths, Points, changes, group_starts, spread, unit

OVERLAP = 0.05
"""The share of the pen's width by which a pass overlaps the next, so that no paper shows between them."""
PITCH = 1 - OVERLAP
"""How far passes lie apart, in pen widths."""
CAP: Points = (1 - np.exp(-1j * np.radians(np.arange(0, 91, 18)))).round(3)
"""Half of a round end of radius 1. The real part is how far in from the tip, and the imaginary part how far aside.

Its points are 18° apart, which a plotter takes at full speed.
"""
_POINT: Points = np.linspace(0, 2.5 + 1j, len(CAP), dtype=np.complex128)
"""The same for a pointed end."""
_SLANT = 2.4
"""How far a closed line runs on, in pitches, while it moves over by one."""
MAX_PASSES = 1000
TURN = math.radians(23)
"""The most that a pass turns at one point of a bend. A plotter hardly slows for this."""
TIGHTEST = 0.5
"""The radius of the innermost pass of a bend, and of an eased corner, in pen widths."""
_CORNER_CUT = 0.45
"""About the most that rounding takes off a corner, in pen widths."""
SHARP = math.radians(100)
"""Sharper corners, such as the apex of a letter, keep their full reach."""


def pass_counts(widths: Floats, pen_width: Floats) -> Ints:
    """How many passes of its pen come nearest to each width."""
    counts = np.maximum(np.floor(widths / pen_width + 0.5 + 1e-9), 1)
    if not (counts <= MAX_PASSES).all():
        raise InputError(
            f"A line {widths.max():g} mm wide needs more than {MAX_PASSES:,} passes "
            f"of a {pen_width[counts.argmax()]:g} mm pen. Use a wider pen, smaller paper or a finer grid."
        )
    return counts.astype(np.intp)


def half_spans(widths: Floats, pen_width: Floats) -> Floats:
    """The distance from each centre line to its outermost pass."""
    return (pass_counts(widths, pen_width) - 1) * PITCH * pen_width / 2


def inked_width(width: float, pen_width: float) -> float:
    """How wide a line comes out, in whole passes."""
    return float(2 * half_spans(np.array([width]), np.array([pen_width]))[0] + pen_width)


def lengthened(centres: Paths, by: Floats) -> Paths:
    """Carry each end of an open line on, unless the end stands on the side of another line.

    ``by`` has the distance for each tag. A negative one shortens the line.
    """
    smooth = np.abs(centres.turns) < TURN
    smooth[centres.first] = smooth[centres.last] = False
    by = np.where(centres.closed[centres.owner] | lying_on(centres.points, smooth), 0, by[centres.tags[centres.owner]])
    points, first, last = centres.points.copy(), centres.first, centres.last
    points[first] -= centres.headings[first] * by[first]
    points[last] += centres.headings[last - 1] * by[last]
    return centres.moved_to(points)


def thicken(centres: Paths, widths: Floats, nibs: Floats, joined: Mask, pointed: bool = False) -> Paths:
    """One stroke for each centre line. ``widths`` and ``nibs`` give the line's width and the pen's, for each tag.

    ``joined`` has a row for the lines' starts and one for their stops, and marks the ends that stand on a pad. Those
    are flatter, or the line would seem to narrow there; or ``pointed``, to keep clear of an edge met at a slant.
    """
    widths, pen_width = widths[centres.tags], nibs[centres.tags]
    counts, pitch, half = pass_counts(widths, pen_width), PITCH * pen_width, half_spans(widths, pen_width)
    centres = _seams_on_straights(centres)

    # Each pass has its ``line``, and its ``number`` among the passes of that line, in drawing order.
    # An open line takes its passes in pairs from the outside in; a closed one takes them from side to side.
    line, number = spread(counts)
    is_lap = centres.closed[line]
    runs_back = ~is_lap & (number % 2 == 1)
    from_side = np.select([is_lap, runs_back], [number, counts[line] - 1 - number // 2], default=number // 2)
    offset = from_side * pitch[line] - half[line]
    deepest = np.where(joined & (not pointed), pitch, np.inf)
    caps = np.where((joined & pointed)[..., np.newaxis], _POINT, CAP)
    passes = _passes(centres, half, pen_width, line, offset, caps, deepest)

    # A closed line slants from each lap to the next, and only the first and the last need be whole.
    seam = centres.first[line]
    slant = centres.headings[seam] * np.minimum(_SLANT * pitch[line], 0.5 * centres.step_lengths[seam])
    later, last = is_lap & (number > 0), is_lap & (number == counts[line] - 1)
    points = passes.points.copy()
    points[passes.first[later]] += slant[later]
    points[passes.last[last]] += slant[last]
    passes = passes.moved_to(points)

    # Every other pass of an open line runs back, so that all join up.
    passes = passes.stretches(
        np.where(runs_back, passes.last, passes.first), np.where(runs_back, passes.first, passes.last)
    )
    return passes.chained(changes(line))


def _seams_on_straights(centres: Paths) -> Paths:
    """Start each closed line halfway along its first segment, so that no path starts at a bend."""
    first, last = centres.first[centres.closed], centres.last[centres.closed]
    middles = centres.points[first] + centres.steps[first] / 2
    points = centres.points.copy()
    points[first] = middles
    sizes = np.where(centres.closed, centres.sizes + 1, centres.sizes)
    return Paths(np.insert(points, last + 1, middles), sizes, centres.tags)


def _bends(centres: Paths, half: Floats, pen_width: Floats) -> tuple[Points, Floats, Floats]:
    """At each point: the heading into it, the signed turn, and the radius to which the centre line is rounded.

    ``half`` is the distance from each centre line to its outermost pass.
    """
    pen_width = pen_width[centres.owner]
    after, before = centres.steps.copy(), np.roll(centres.steps, 1)
    before[centres.first], after[centres.last] = after[centres.first], before[centres.last]
    turn = np.angle(after * before.conj())
    half_turn = np.maximum(np.abs(turn) / 2, 1e-6)
    radius_that_fits = 0.45 * np.minimum(np.abs(before), np.abs(after)) / np.tan(half_turn)
    radius_for_cut = _CORNER_CUT * pen_width / (1 / np.cos(half_turn) - 1)
    # With the ample radius, even the innermost pass bends no tighter than TIGHTEST.
    ample, pitch = half[centres.owner] + TIGHTEST * pen_width, PITCH * pen_width
    # Where there is no room for every pass to bend, one still gets the tightest radius exactly. With a smaller one
    # its corner would be eased later, away from its neighbour.
    passes_too_tight = np.maximum(
        np.rint((ample - radius_for_cut) / pitch), np.ceil((ample - radius_that_fits) / pitch)
    )
    stepped = np.maximum(ample - np.maximum(passes_too_tight, 0) * pitch, 0)
    radius = np.where(np.abs(turn) > 2 * TURN, stepped, np.minimum(ample, np.minimum(radius_that_fits, radius_for_cut)))
    return unit(before), turn, np.where(np.abs(turn) > SHARP, 0.0, radius)


def arc_points(
    corner: Points, heading: Points, turn: Floats, radius: Floats, own_radius: Floats, counts: Ints
) -> Points:
    """The points that round off corners, ``counts`` for each, laid end to end.

    A line comes to a ``corner`` along ``heading``, and turns by the angle ``turn``. The circle of ``radius`` that
    touches both its legs gives a centre. The points are those of a polygon around the arc of ``own_radius`` about that.
    """
    half_turn = np.abs(turn) / 2
    inward = heading * np.where(turn < 0, -1j, 1j)
    centre = corner + radius * (inward - heading * np.tan(np.where(radius > 0, half_turn, 0)))
    spoke = -inward * own_radius / np.cos(half_turn / counts)
    arc, place = spread(counts)
    return centre[arc] + spoke[arc] * np.exp(1j * (turn / counts)[arc] * (place + 0.5))


def _points_in_bends(turn: Floats, radius: Floats, pen_width: Floats) -> Ints:
    """How many points a pass needs to make each turn at that radius. One will do where a mitre looks the same.

    The inside of a tight bend has a negative radius: there the pass doubles back on itself, which fills the corner
    where a mitre would spike.
    """
    half_turn = np.abs(turn) / 2
    mitre_error = np.abs(radius) * (1 / np.maximum(np.cos(half_turn), 1e-9) - 1)
    mitred = np.where(radius < 0, mitre_error < OVERLAP * pen_width, radius * half_turn < 0.1 * pen_width)
    counts = np.where(mitred & (np.abs(turn) <= SHARP), 1, np.ceil(np.abs(turn) / TURN - 1e-9))
    return np.maximum(counts.astype(np.intp), 1)


def _passes(
    centres: Paths, half: Floats, pen_width: Floats, line: Ints, offset: Floats, caps: Points, deepest: Floats
) -> Paths:
    """A path for each pass: its centre ``line``, moved sideways by its ``offset``.

    ``caps`` and ``deepest`` have a row for the lines' starts and one for their stops. They give the shape in which the
    passes close at that end, and how far into the line that shape may reach.
    """
    heading, turns, radius = _bends(centres, half, pen_width)
    # From here on there is an entry for each vertex of the centre line, for each of its passes.
    one_pass, place = spread(centres.sizes[line])
    owner, aside = line[one_pass], offset[one_pass]
    vertex = centres.first[owner] + place
    is_start, is_stop = place == 0, vertex == centres.last[owner]
    heading, turn, radius = heading[vertex], turns[vertex], radius[vertex]
    capped: Mask = (is_start | is_stop) & (np.abs(aside) > 1e-9) & ~centres.closed[owner]

    own_radius = radius - np.where(turn < 0, -aside, aside)
    counts = np.where(capped, len(CAP), _points_in_bends(turn, own_radius, pen_width[owner]))
    points = arc_points(centres.points[vertex], heading, turn, radius, own_radius, counts)

    # Each pair of passes closes in a cap inside the last one's. A short end segment squashes them all alike.
    for row, (ends, segment, inwards) in enumerate(((is_start, vertex, 1), (is_stop, vertex - 1, -1))):
        end = np.flatnonzero(capped & ends)
        own, first_point = owner[end], group_starts(counts)[end]
        cap, next_point = caps[row, own].T, vertex[end] + inwards
        # A cap may take most of its segment, or under half if a bend or the other cap needs the rest.
        gentle = (np.abs(turns[next_point]) < TURN) & (centres.sizes[own] > 2)
        room = np.minimum(np.where(gentle, 0.8, 0.45) * centres.step_lengths[segment[end]], deepest[row, own])
        cap_depth = cap[-1].real
        squash = np.minimum(room / (half[own] * cap_depth), 1)
        inset = (half[own] - np.abs(aside[end])) * cap_depth
        for step, spot in enumerate(cap[::inwards]):
            shift = inwards * squash * (inset + np.abs(aside[end]) * spot.real) + 1j * aside[end] * spot.imag
            points[first_point + step] = centres.points[vertex[end]] + heading[end] * shift
    return Paths(points, np.add.reduceat(counts, np.flatnonzero(is_start)), centres.tags[line])
