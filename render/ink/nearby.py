"""Which segments come near which, by sorting them into the squares of a grid.

An STRtree needs a geometry object for each segment, and takes a long diagonal for its whole bounding box.
"""

from __future__ import annotations

from collections.abc import Iterator
from itertools import pairwise, starmap

import numpy as np

from render.ink.paths import (
    SAME,
    Floats,
    Ints,
    Mask,
    Paths,
    Points,
    changes,
    cross,
    in_order,
    marked,
    places,
    run_numbers,
    spread,
)

Listing = Ints
"""Segments and the squares that they reach, sorted by square. Each entry is one number, so that sorting is quick.

From the high bits to the low, it holds the square's column (16 bits), its row (16 bits) and the segment (31 bits).
"""
Pairs = Iterator[tuple[Ints, Ints]]
"""Pairs of segments, a batch at a time."""
SEGMENT = 0x7FFF_FFFF
"""The bits of an entry that hold its segment."""

_ROW_SHIFT, _COLUMN_SHIFT = 31, 47
_SIDE = 2.0
"""The side of a grid square in millimetres, which is about the distance between neighbouring lines."""
_BATCH = 8_000
"""Squares and pairs are worked out about this many at a time, so that they stay in the processor's cache."""
_MOST_PAIRS = 5_000_000
"""About the most pairs that are tried where a missed one costs only a lift."""
_OFF_GRID = 0.3719
"""Art sits on round numbers, and ink on a grid line would be listed on both sides of it."""


def square_side(ink: Paths) -> float:
    """The side of a grid square that suits this ink.

    It grows for kilometres of long lines, so that memory follows their number and not their length.
    """
    return max(_SIDE, float(ink.lengths.sum()) / max(len(ink.points), 2_000_000))


def squares(segments: Ints, start: Points, step: Points, reach: float, side: float) -> Listing:
    """List every grid square within ``reach`` of each segment, which runs from its ``start`` by its ``step``."""
    x, y, reach = start.real / side + _OFF_GRID, start.imag / side + _OFF_GRID, reach / side
    across, down = step.real / side, step.imag / side
    first_column, columns = _span(x, x + across, reach)
    across[across == 0] = 1e-30  # so that an upright segment can be divided by
    found = []
    for batch in _batches(columns):
        # The stretch that lies in each column gives the rows there.
        entry, place = spread(columns[batch])
        entry += batch.start
        own_column = first_column[entry] + place
        left, top, run, rise = x[entry], y[entry], across[entry], down[entry]
        enter = top + rise * ((own_column - reach - left) / run).clip(0, 1)
        leave = top + rise * ((own_column + 1 + reach - left) / run).clip(0, 1)
        first_row, rows = _span(enter, leave, reach)
        # Negative columns wrap round, and rows count from -0x8000. So many squares span all that can be drawn.
        top_entry = (own_column & 0xFFFF) << _COLUMN_SHIFT | (first_row + 0x8000) << _ROW_SHIFT | segments[entry]
        found.append(np.repeat(top_entry, rows) + (places(rows) << _ROW_SHIFT))
    listed = np.concatenate(found)
    listed.sort()
    return listed


def _span(a: Floats, b: Floats, reach: float) -> tuple[Ints, Ints]:
    """The first row or column within ``reach`` of the span from ``a`` to ``b``, and how many there are."""
    first = np.floor(np.minimum(a, b) - reach).astype(np.intp)
    return first, np.floor(np.maximum(a, b) + reach).astype(np.intp) - first + 1


def segment_squares(paths: Paths, reach: float, side: float) -> Listing:
    """List every grid square within ``reach`` of each segment of the paths."""
    return squares(paths.segments, paths.points[paths.segments], paths.steps[paths.segments], reach, side)


def mixed(listed: Listing, group: Ints) -> Listing:
    """Only the squares that hold segments of more than one group. ``group`` has a number for each segment."""
    starts_square = changes(listed >> _ROW_SHIFT)
    square = run_numbers(starts_square)
    differs_within = changes(group[listed & SEGMENT]) & ~starts_square
    is_mixed = marked(len(square), square[differs_within])
    return listed.compress(is_mixed[square])


def neighbours(these: Listing, those: Listing, lowest: Ints | int = 0) -> Pairs:
    """Pair each of ``these`` segments with each of ``those`` in the same square.

    Of ``those``, only segments numbered ``lowest`` or more count. A pair comes once for each square that it shares.
    """
    # The entries to find run from this square with the lowest segment, to this square with the highest there can be.
    start = np.searchsorted(those, these & ~SEGMENT | lowest)
    return _pairs(these, those, start, np.searchsorted(those, these | SEGMENT) - start)


def unconnected_neighbours(listed: Listing, group: Ints) -> Pairs:
    """Pairs that share a square but not a group; in a crowded square, only some of them."""
    most, listed = _MOST_PAIRS // (len(listed) + 1) + 1, mixed(listed, group)
    square = listed >> _ROW_SHIFT
    # Sorted by square and then by group, each entry is paired with those of the later groups in its square.
    key = square << 30 | group[listed & SEGMENT]
    order = in_order(key)
    next_group, next_square = (np.searchsorted(keys, keys, side="right") for keys in (key[order], square))
    return _pairs(listed[order], listed[order], next_group, np.minimum(next_square - next_group, most))


def _pairs(these: Listing, those: Listing, start: Ints, counts: Ints) -> Pairs:
    """Pair each of ``these`` with a run of ``those``: as many as its count, from the index ``start`` on."""
    for batch in _batches(counts):
        own = counts[batch]
        yield np.repeat(these[batch] & SEGMENT, own), those[np.repeat(start[batch], own) + places(own)] & SEGMENT


def _batches(counts: Ints) -> Iterator[slice]:
    """Slices in each of which the counts add up to about a batch. There is always at least one."""
    borders = np.flatnonzero(changes(np.cumsum(counts) // _BATCH))[1:]
    return starmap(slice, pairwise([0, *borders.tolist(), len(counts)]))


def coinciding(points: Points) -> tuple[Ints, Ints]:
    """The indices of points that lie at the same spot, as two arrays that pair them off."""
    # A spot is x and y, rounded and packed into one number.
    spot = (np.rint(points.real / SAME).astype(np.intp) << 32) + np.rint(points.imag / SAME).astype(np.intp)
    order = in_order(spot)
    repeats = np.flatnonzero(~changes(spot[order]))
    return order[repeats], order[repeats - 1]


def lying_on(points: Points, chosen: Mask) -> Mask:
    """The points that lie at the same spot as a chosen one, other than themselves."""
    these, those = coinciding(points)
    return marked(len(points), these[chosen[those]], those[chosen[these]])


def crossings(a: Paths, b: Paths, pairs: Pairs) -> tuple[Ints, Floats, Ints, Floats]:
    """The pairs that cross or touch: the segment of ``a`` and how far along it, then the same for ``b``.

    Parallel segments never cross.
    """
    found = []
    for i, j in pairs:
        step_a, step_b, between = a.steps[i], b.steps[j], b.points[j] - a.points[i]
        length_a, length_b = a.step_lengths[i], b.step_lengths[j]
        area = cross(step_a, step_b)
        area[np.abs(area) <= 1e-9 * length_a * length_b] = np.nan  # parallel, so that no test below holds
        along_a, along_b = cross(between, step_b) / area * length_a, cross(between, step_a) / area * length_b
        met = np.flatnonzero(
            (along_a >= -SAME) & (along_a <= length_a + SAME) & (along_b >= -SAME) & (along_b <= length_b + SAME)
        )
        found.append((i[met], along_a[met], j[met], along_b[met]))
    i, along_a, j, along_b = map(np.concatenate, zip(*found, strict=True))
    return i, along_a, j, along_b
