"""The order of strokes, their direction, and where closed ones start, for short hops between them."""

from __future__ import annotations

import numpy as np

from render.ink.paths import Ints, Paths, Points, in_order, spread

_BLOCK = 800
"""Strokes are ordered a district at a time, of at most this many, so that time grows in step with their number."""
_ENTRIES = 16
"""How many points of a closed stroke are tried as its start."""


def toured(strokes: Paths) -> Paths:
    """The same strokes in the order to draw them."""
    position, tours = 0j, []
    for district in _districts(strokes.points[strokes.first], np.arange(len(strokes))):
        enter, leave = _nearest_first(strokes, district, position)
        _uncross(strokes.points, enter, leave, position)
        position = strokes.points[leave[-1]]
        tours.append((enter, leave))
    enter, leave = np.hstack(tours)

    # An open stroke is one stretch. A closed one is two: from its entry to its end, and from its start to the entry.
    stroke = strokes.owner[enter]
    closed = strokes.closed[stroke]
    start = np.column_stack([enter, strokes.first[stroke]])
    stop = np.column_stack([np.where(closed, strokes.last[stroke], leave), leave])
    used = np.column_stack([np.ones_like(closed), closed])
    _, column = np.nonzero(used)
    return strokes.stretches(start[used], stop[used]).chained(begins=column == 0)


def _districts(spots: Points, members: Ints) -> list[Ints]:
    """Split ``members``, strokes that start at ``spots``, into small groups, by halving across the longer extent."""
    if len(members) <= _BLOCK:
        return [members]
    x, y = spots[members].real, spots[members].imag
    low, high = np.array_split(members[in_order(x if np.ptp(x) > np.ptp(y) else y)], 2)
    return _districts(spots, low) + _districts(spots, high)


def _nearest_first(strokes: Paths, district: Ints, position: complex) -> tuple[Ints, Ints]:
    """The points at which the pen enters and leaves each stroke, always going on to the nearest."""
    # An open stroke can be entered at either end, and a closed one at points spread evenly round it.
    counts = np.where(strokes.closed[district], _ENTRIES, 2)
    member, place = spread(counts)
    stroke = district[member]
    closed, first, last = strokes.closed[stroke], strokes.first[stroke], strokes.last[stroke]
    enter = first + (last - first) * place // np.where(closed, _ENTRIES, 1)
    leave = np.where(closed, enter, first + last - enter)
    # Once a stroke is drawn, all of its possible entries are struck off together.
    bounds = [0, *np.cumsum(counts).tolist()]

    waiting, onward = strokes.points[enter], strokes.points[leave].tolist()
    chosen = []
    for _ in district:
        nearest = int(np.abs(waiting - position).argmin())
        chosen.append(nearest)
        position = onward[nearest]
        drawn = member[nearest]
        waiting[bounds[drawn] : bounds[drawn + 1]] = np.inf
    return enter[chosen], leave[chosen]


def _uncross(points: Points, enter: Ints, leave: Ints, position: complex) -> None:
    """Draw a run of strokes backwards wherever that shortens the hops around it: one sweep of the method 2-opt.

    ``enter`` and ``leave`` index ``points``, and are changed in place. The pen comes from ``position``.
    """
    starts, stops = points[enter], points[leave]
    hops = np.abs(starts[1:] - stops[:-1])
    for head in range(len(enter) - 1):
        here = stops[head - 1] if head else position
        # For each run that starts at ``head``: its two new hops if it is reversed, less the old hop after it.
        change = np.abs(stops[head:-1] - here) + np.abs(starts[head + 1 :] - starts[head]) - hops[head:]
        best = int(change.argmin())
        if change[best] < abs(starts[head] - here) - 1e-6:
            run = slice(head, head + best + 1)
            enter[run], leave[run] = leave[run][::-1].copy(), enter[run][::-1].copy()
            starts[run], stops[run] = points[enter[run]], points[leave[run]]
            hops = np.abs(starts[1:] - stops[:-1])
