"""Corners eased into small arcs. A plotter all but stops at a sharp corner, which costs time and lets ink pool."""

from __future__ import annotations

import math

import numpy as np

from render.ink.nearby import lying_on
from render.ink.paths import Mask, Paths, cross, marked, unit
from render.ink.wide import OVERLAP, SHARP, TIGHTEST, TURN, arc_points

_CUT = 0.21
"""The most that an arc takes off a corner, in pen widths: what the tightest takes off a right angle."""
_HIDDEN_CUT = 0.5
"""The same where another line runs straight through the corner, and so keeps the outline whole."""
_JOG = 0.6
"""The longest step between two corners that is left out, in pen widths."""
_SHORTEST = 0.03
"""The shortest side of an arc, in millimetres: a few steps of a plotter's motors."""


def eased(strokes: Paths, pen_width: float) -> Paths:
    """Put an arc in place of each sharp corner, and drop the points at which a stroke goes straight on."""
    straight = strokes.goes_straight()
    crossed = lying_on(strokes.points, straight)  # another line runs straight through these points
    strokes, crossed = _without_jogs(strokes.only_points(~straight), crossed[~straight], pen_width)

    sharp = np.abs(strokes.turns) > TURN
    corner = np.flatnonzero(sharp)
    turn = np.abs(strokes.turns[corner])
    half_turn = np.minimum(turn / 2, math.pi / 2 - 1e-6)
    # An arc may take up nearly all of a segment, or nearly half if there is a corner at its other end too.
    free = strokes.step_lengths * np.where(sharp & np.roll(sharp, -1), 0.49, 0.95)
    radius_that_fits = np.minimum(free[corner - 1], free[corner]) / np.tan(half_turn)
    cut = np.select([crossed[corner], turn > SHARP], [_HIDDEN_CUT, OVERLAP / 2], default=_CUT)
    radius_for_cut = cut * pen_width / (1 / np.cos(half_turn) - 1)
    radius = np.minimum(TIGHTEST * pen_width, np.minimum(radius_that_fits, radius_for_cut))

    # Each point becomes this many. A corner whose arc would be too short for two stays as it is.
    counts = np.ones(len(strokes.points), np.intp)
    counts[corner] = np.clip(2 * half_turn * radius // _SHORTEST, 1, np.ceil(2 * half_turn / TURN))
    radius, corner = radius[counts[corner] > 1], np.flatnonzero(counts > 1)
    points = np.repeat(strokes.points, counts)
    points[np.repeat(counts > 1, counts)] = arc_points(
        strokes.points[corner], unit(strokes.steps[corner - 1]), strokes.turns[corner], radius, radius, counts[corner]
    )
    return Paths(points, np.add.reduceat(counts, strokes.first), strokes.tags)


def _without_jogs(strokes: Paths, crossed: Mask, pen_width: float) -> tuple[Paths, Mask]:
    """Make one corner of two that are too close together to ease, where another line keeps the outline whole.

    The short segment between the two is a jog. Cross-hatch has many, where its two directions meet an outline at nearly
    the same spot. ``crossed`` marks the points on another line, and is returned for the points that are left.
    """
    lengths, headings = strokes.step_lengths, strokes.headings
    jog = np.flatnonzero(crossed & np.roll(crossed, -1) & (lengths > 0) & (lengths < _JOG * pen_width))
    before, after = jog - 1, jog + 1
    # If the lines in and out are nearly at right angles, they meet ``onward`` millimetres past the start of the jog.
    # Where that is negative they cross each other, and the crossing becomes the one corner.
    sine = cross(headings[before], headings[after])
    onward = cross(strokes.steps[jog], headings[after]) / np.where(np.abs(sine) > 0.9, sine, np.nan)
    meet = (onward < 0) & (np.minimum(lengths[before], lengths[after]) > 2 * pen_width)
    points, kept = strokes.points.copy(), ~marked(len(lengths), after[meet])
    points[jog[meet]] += (headings[before] * onward)[meet]
    return strokes.moved_to(points).only_points(kept), crossed[kept]
