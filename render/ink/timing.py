"""How long a plot takes."""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np

from render.ink.model import Layer
from render.ink.paths import Floats, Ints, Points, running
from render.machines import AXIDRAW, Machine

_NO_MOVE = 1e-6


@dataclass(frozen=True)
class Estimate:
    minutes: float
    metres_down: float
    lifts: int


def estimate(layer: Layer, machine: Machine = AXIDRAW) -> Estimate:
    """What one pen costs, if each move speeds up, cruises and slows down as hard as the machine allows.

    The hops between strokes count. The way from the machine's home and back does not.
    """
    strokes = [stroke for stroke in layer.strokes if len(stroke)]
    if not strokes:
        return Estimate(minutes=0.0, metres_down=0.0, lifts=0)
    owner = np.repeat(np.arange(len(strokes)), [len(stroke) for stroke in strokes])
    moves = np.diff(np.concatenate(strokes, dtype=np.float64).ravel().view(np.complex128))
    lengths = np.abs(moves)
    inked = owner[1:] == owner[:-1]
    hops = lengths[~inked & (lengths > 0)]
    drawn = inked & (lengths > _NO_MOVE)
    lengths = lengths[drawn]

    squared = _squared_speeds(moves[drawn] / lengths, lengths, owner[1:][drawn], machine)
    down = _seconds(lengths, squared[:-1], squared[1:], machine.speed, machine.acceleration, machine.tick)
    at_rest = np.zeros(len(hops))
    up = _seconds(hops, at_rest, at_rest, machine.travel_speed, machine.travel_acceleration, machine.tick)
    minutes = (down + up + machine.lift_seconds * len(strokes)) / 60
    return Estimate(minutes, float(lengths.sum()) / 1000, len(strokes))


def _squared_speeds(headings: Points, lengths: Floats, owner: Ints, machine: Machine) -> Floats:
    """The square of the speed before each move and after the last. ``owner`` gives each move's stroke."""
    speed, acceleration = machine.speed, machine.acceleration
    # Two unit headings add up to a vector of length 2 cos(turn / 2).
    straightness = np.abs(headings[1:] + headings[:-1]) / 2
    cornering = acceleration * machine.deviation * straightness / np.maximum(1 - straightness, 1e-12)
    # The pen is at rest at both ends of a stroke, and is limited by its corners in between.
    limit = np.zeros(len(lengths) + 1)
    limit[1:-1] = np.where(owner[1:] == owner[:-1], np.minimum(cornering, speed**2), 0)

    # v² changes by at most 2a a millimetre, so each limit also binds the points before and after it.
    gained = 2 * acceleration * running(lengths)
    speeding_up = np.minimum.accumulate(limit - gained) + gained
    slowing_down = np.minimum.accumulate((limit + gained)[::-1])[::-1] - gained
    return np.asarray(np.minimum(speeding_up, slowing_down).clip(0, limit))


def _seconds(lengths: Floats, first: Floats, last: Floats, speed: float, acceleration: float, tick: float) -> float:
    """The time for moves that start and end at the squared speeds ``first`` and ``last``.

    A ramp is a steady change of speed, and ``tick`` is the time between a driver's changes of speed.
    """
    top = np.minimum(np.sqrt((first + last) / 2 + acceleration * lengths), speed)
    # Against a run at top speed all the way, a ramp from or to v loses (top - v)² / (2 a top).
    start, stop = np.sqrt(first), np.sqrt(last)
    lost = ((top - start) ** 2 + (top - stop) ** 2) / (2 * acceleration * top)
    at_top_speed = lengths / top
    # With five ticks or fewer to shape a move, a driver jumps half way to top speed and makes one ramp to the end.
    # With under two ticks for that ramp, it makes none.
    brief = (top < speed) & (at_top_speed + lost < 5 * tick)
    one_ramp = 2 * lengths / ((start + top) / 2 + stop)
    return float(np.where(brief, np.where(one_ramp < 2 * tick, at_top_speed, one_ramp), at_top_speed + lost).sum())
