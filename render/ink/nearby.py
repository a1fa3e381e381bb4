"""Which segments come near which, by sorting them into the squares of a grid.

An STRtree needs a geometry object for each segment, and takes a long diagonal for its whole bounding box.
"""

from __future__ import annotations

import numpy as np

from render.ink.paths import SAME, Floats, Ints, Mask, Paths, Points, changes, cross, spread

Listing = tuple[Ints, Ints]
"""Segments and the squares that they reach, sorted by square."""

_SIDE = 1.5
"""Of a grid square, in millimetres: about the distance between neighbouring lines."""
_OFF_GRID = 0.3719 + 0.2137j
"""Art sits on round numbers, and ink on a grid line would be listed on both sides of it."""


def square_side(ink: Paths) -> float:
    """Larger squares for kilometres of long lines, so that memory follows their number and not their length."""
    return max(_SIDE, float(ink.lengths.sum()) / max(len(ink.points), 500_000))


def squares(start: Points, step: Points, reach: float, side: float) -> Listing:
    """Every grid square within ``reach`` of each segment."""
    start, step, reach = start / side + _OFF_GRID, step / side, reach / side
    left, right = start.real + np.minimum(step.real, 0), start.real + np.maximum(step.real, 0)
    first_column = np.floor(left - reach).astype(np.intp)
    segment, place = spread(np.floor(right + reach).astype(np.intp) - first_column + 1)
    column = first_column[segment] + place

    # The stretch of the segment that lies in each column gives the rows there.
    x, y, across, down = start.real[segment], start.imag[segment], step.real[segment], step.imag[segment]
    across[across == 0] = 1e-30
    enter = y + down * np.clip((column - reach - x) / across, 0, 1)
    leave = y + down * np.clip((column + 1 + reach - x) / across, 0, 1)
    first_row = np.floor(np.minimum(enter, leave) - reach).astype(np.intp)
    entry, place = spread(np.floor(np.maximum(enter, leave) + reach).astype(np.intp) - first_row + 1)

    # Squares are numbered modulo 2^16 a side, which at worst offers a few far pairs as well.
    square = ((column & 0xFFFF) << 16)[entry] | ((first_row[entry] + place) & 0xFFFF)
    packed = np.sort(square.astype(np.uint64) << np.uint64(32) | segment[entry].astype(np.uint64))
    return (packed & np.uint64(0xFFFFFFFF)).astype(np.intp), (packed >> np.uint64(32)).astype(np.intp)


def segment_squares(paths: Paths, reach: float, side: float) -> Listing:
    entry, square = squares(paths.points[paths.segments], paths.steps[paths.segments], reach, side)
    return paths.segments[entry], square


def sharing_a_square(these: Listing, those: Listing) -> tuple[Ints, Ints]:
    """Pairs of one of these and one of those, once for each square that they share."""
    start = np.searchsorted(those[1], these[1])
    entry, place = spread(np.searchsorted(those[1], these[1], side="right") - start)
    return these[0][entry], those[0][start[entry] + place]


def strangers_in_a_square(listed: Listing, group: Ints) -> tuple[Ints, Ints]:
    """Pairs that share a square but not a group."""
    segment, square = listed
    key = square << 30 | group[segment]
    order = np.argsort(key, kind="stable")
    segment, key = segment[order], key[order]
    group_stop, square_stop = _run_stops(changes(key)), _run_stops(changes(square))
    entry, place = spread(square_stop - group_stop)
    return segment[entry], segment[group_stop[entry] + place]


def _run_stops(first: Mask) -> Ints:
    return np.append(np.flatnonzero(first)[1:], len(first))[np.cumsum(first) - 1]


def coinciding(points: Points) -> tuple[Ints, Ints]:
    """Pairs of points at the same spot."""
    spot = (np.rint(points.real / SAME).astype(np.intp) << 32) + np.rint(points.imag / SAME).astype(np.intp)
    order = np.argsort(spot, kind="stable")
    repeats = np.flatnonzero(~changes(spot[order]))
    return order[repeats], order[repeats - 1]


def crossings(a: Paths, i: Ints, b: Paths, j: Ints, reach: float) -> tuple[Ints, Floats, Floats]:
    """Of the pairs of segments ``i`` of ``a`` and ``j`` of ``b``, those that cross or touch, and how far along each.

    Each segment counts as ``reach`` longer at both ends. Parallel segments never cross.
    """
    step_a, step_b, between = a.steps[i], b.steps[j], b.points[j] - a.points[i]
    length_a, length_b = np.abs(a.steps)[i], np.abs(b.steps)[j]
    area = cross(step_a, step_b)
    area[np.abs(area) < 1e-9 * length_a * length_b] = np.nan
    along_a, along_b = cross(between, step_b) / area * length_a, cross(between, step_a) / area * length_b
    met = np.flatnonzero(
        (along_a >= -reach) & (along_a <= length_a + reach) & (along_b >= -reach) & (along_b <= length_b + reach)
    )
    return met, along_a[met], along_b[met]
