"""Ink that two lines share, such as the edge between abutting outlines, kept once."""

from __future__ import annotations

import numpy as np

from render.ink.paths import Floats, Ints, Paths, cross, dot, in_order, marked

_SAME_ANGLE = 1e-6
_SAME_LINE = 1e-3


def once(ink: Paths) -> Paths:
    """The ink without the stretches that run along another segment of the same tag."""
    segment = ink.segments
    start, step = ink.points[segment], ink.steps[segment]
    # Each heading is turned into one half plane, whose border lies at an angle that no art favours.
    backwards = step.real < -0.1234 * step.imag
    heading = ink.headings[segment]
    heading[backwards] *= -1
    parallels = _clusters(ink.tags[ink.owner[segment]], np.angle(heading), _SAME_ANGLE)
    # Distances are taken along one heading for a whole cluster, since the page magnifies any difference.
    leader = np.full(len(segment), len(segment))
    np.minimum.at(leader, parallels, np.arange(len(segment)))
    heading = heading[leader[parallels]]
    straight = _clusters(parallels, cross(heading, start), _SAME_LINE)

    # Along each straight, a segment loses its beginning up to the furthest that earlier ones reach.
    length = ink.step_lengths[segment]
    low = dot(heading, start) - np.where(backwards, length, 0)
    low = _apart(straight, low, length.max(initial=0) + 1)
    order = in_order(low)
    reached = np.maximum.accumulate((low + length)[order])
    lost = np.zeros(len(segment))
    lost[order[1:]] = np.minimum(reached[:-1] - low[order[1:]], length[order[1:]])
    shared = np.flatnonzero(lost > _SAME_LINE)
    if not len(shared):
        return ink

    lost_from = np.where(backwards, length - lost, 0)[shared]
    along = np.concatenate([lost_from, lost_from + lost[shared]])
    ink, index = ink.with_points(np.tile(segment[shared], 2), along, _SAME_LINE)
    begin, end = index.reshape(2, -1)
    return ink.pieces(~marked(len(ink.points), begin[end > begin]))


def _apart(groups: Ints, values: Floats, room: float) -> Floats:
    """The values with each group moved to a range of its own, so that one sort orders them by both."""
    moved: Floats = values + groups * (2 * np.abs(values).max(initial=0) + room)
    return moved


def _clusters(groups: Ints, values: Floats, tolerance: float) -> Ints:
    """A number for each run of near-equal values within a group."""
    values = _apart(groups, values, 1)
    order = np.argsort(values)
    begins = np.diff(values[order], prepend=-np.inf) > tolerance
    cluster = np.empty(len(order), np.intp)
    cluster[order] = np.cumsum(begins) - 1
    return cluster
