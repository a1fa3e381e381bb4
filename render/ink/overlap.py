"""Ink that two lines share, such as the edge between abutting outlines, kept once."""

from __future__ import annotations

import numpy as np

from render.ink.paths import Floats, Ints, Paths, cross, dot, in_order, marked, run_numbers

_SAME_ANGLE = 1e-6
"""In radians."""
_SAME_LINE = 1e-3
"""Parallel segments that are less than this many millimetres to the side of each other lie on one line."""


def once(ink: Paths) -> Paths:
    """The ink without the stretches that run along another segment of the same tag.

    Segments are grouped into ``parallels`` by their angle, and those into ``straights`` that lie on one line.
    """
    segment = ink.segments
    start, step = ink.points[segment], ink.steps[segment]
    # Opposite headings are made the same. Those that count as backwards begin at an odd angle, which no art favours.
    backwards = step.real < -0.1234 * step.imag
    heading = ink.headings[segment]
    heading[backwards] *= -1
    parallels = _clusters(ink.tags[ink.owner[segment]], np.angle(heading), _SAME_ANGLE)
    # Distances are taken along one heading for a whole cluster, since the page magnifies any difference.
    # That is the heading of its leader, the first of its segments.
    leader = np.full(len(segment), len(segment))
    np.minimum.at(leader, parallels, np.arange(len(segment)))
    heading = heading[leader[parallels]]
    straights = _clusters(parallels, cross(heading, start), _SAME_LINE)

    # Along each straight, a segment loses its beginning up to the furthest that earlier ones reach.
    length = ink.step_lengths[segment]
    begins_at = dot(heading, start) - np.where(backwards, length, 0)
    begins_at = _apart(straights, begins_at, length.max(initial=0) + 1)
    order = in_order(begins_at)
    reached = np.maximum.accumulate((begins_at + length)[order])
    lost = np.zeros(len(segment))
    lost[order[1:]] = np.minimum(reached[:-1] - begins_at[order[1:]], length[order[1:]])
    shared = np.flatnonzero(lost > _SAME_LINE)
    if not len(shared):
        return ink

    # The lost stretches get a point at each end, and are left out. A backwards segment loses its end, not its start.
    lost_from = np.where(backwards, length - lost, 0)[shared]
    along = np.concatenate([lost_from, lost_from + lost[shared]])
    ink, index = ink.with_points(np.tile(segment[shared], 2), along, _SAME_LINE)
    begin, end = index.reshape(2, -1)
    return ink.pieces(~marked(len(ink.points), begin[end > begin]))


def _apart(groups: Ints, values: Floats, room: float) -> Floats:
    """The values with each group shifted to a range of its own, so that one sort orders by group and then by value."""
    moved: Floats = values + groups * (2 * np.abs(values).max(initial=0) + room)
    return moved


def _clusters(groups: Ints, values: Floats, tolerance: float) -> Ints:
    """Give each value a cluster number, which it shares with the near-equal values of its own group."""
    values = _apart(groups, values, 1)
    order = np.argsort(values)
    begins = np.diff(values[order], prepend=-np.inf) > tolerance
    cluster = np.empty(len(order), np.intp)
    cluster[order] = run_numbers(begins)
    return cluster
