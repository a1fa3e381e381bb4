"""Corners eased into small arcs. A plotter all but stops at a sharp corner, which costs time and lets ink pool."""

from __future__ import annotations

import math

import numpy as np

from render.ink.nearby import lying_on
from render.ink.paths import Mask, Paths, cross, marked, spread, unit
from render.ink.wide import OVERLAP, SHARP, TIGHTEST, TURN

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
    crossed = lying_on(strokes.points, straight)
    strokes, crossed = _without_jogs(strokes.only_points(~straight), crossed[~straight], pen_width)

    turns = strokes.turns
    sharp = np.abs(turns) > TURN
    corner = np.flatnonzero(sharp)
    turn, heading = turns[corner], unit(strokes.steps[corner - 1])
    half_turn = np.minimum(np.abs(turn) / 2, math.pi / 2 - 1e-6)
    # Two corners share the segment between them.
    free = strokes.step_lengths * np.where(sharp & np.roll(sharp, -1), 0.49, 0.95)
    room = np.minimum(free[corner - 1], free[corner]) / np.tan(half_turn)
    cut = np.where(crossed[corner], _HIDDEN_CUT, np.where(np.abs(turn) > SHARP, OVERLAP / 2, _CUT))
    shallow = cut * pen_width / (1 / np.cos(half_turn) - 1)
    radius = np.minimum(TIGHTEST * pen_width, np.minimum(room, shallow))

    # The arc is a polygon drawn around a circle that touches both sides of the corner.
    counts = np.ones(len(turns), np.intp)
    counts[corner] = np.clip(2 * half_turn * radius // _SHORTEST, 1, np.ceil(2 * half_turn / TURN))
    inward = heading * 1j * np.sign(turn)
    centre = strokes.points[corner] + radius * (inward - heading * np.tan(half_turn))
    spoke = -inward * radius / np.cos(half_turn / counts[corner])
    arc, place = spread(np.where(counts[corner] > 1, counts[corner], 0))
    points = np.repeat(strokes.points, counts)
    swing = np.exp(1j * (turn / counts[corner])[arc] * (place + 0.5))
    points[(np.cumsum(counts) - counts)[corner[arc]] + place] = centre[arc] + spoke[arc] * swing
    return Paths(points, np.add.reduceat(counts, strokes.first), strokes.tags)


def _without_jogs(strokes: Paths, crossed: Mask, pen_width: float) -> tuple[Paths, Mask]:
    """Make one corner of two that are too close together to ease, where another line keeps the outline whole.

    Cross-hatch has many of these, where its two directions meet an outline at nearly the same spot.
    """
    lengths, headings = strokes.step_lengths, strokes.headings
    jog = np.flatnonzero(crossed & np.roll(crossed, -1) & (lengths > 0) & (lengths < _JOG * pen_width))
    before, after = jog - 1, jog + 1
    # If the lines in and out are nearly square, they meet this far on from the jog. They cross if that is negative.
    sine = cross(headings[before], headings[after])
    onward = cross(strokes.steps[jog], headings[after]) / np.where(np.abs(sine) > 0.9, sine, np.nan)
    meet = (onward < 0) & (np.minimum(lengths[before], lengths[after]) > 2 * pen_width)
    points, kept = strokes.points.copy(), ~marked(len(lengths), after[meet])
    points[jog[meet]] += (headings[before] * onward)[meet]
    return strokes.moved_to(points).only_points(kept), crossed[kept]
