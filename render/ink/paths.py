"""Many polylines in flat arrays, so that each step is a few numpy calls however many there are.

Points are complex numbers, x + yj, so multiplying by a number of length one turns them.

path     one polyline
segment  the straight piece between two points of a path, named by the index of the first
step     the move along a segment; its heading is the same move at length one
tag      a number that a path carries, and hands on to its pieces
"""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise

import numpy as np
import shapely
from numpy.typing import ArrayLike, NDArray

from etchlink.errors import InputError
from render.ink.model import Line

Points = NDArray[np.complex128]
Floats = NDArray[np.float64]
Ints = NDArray[np.intp]
Mask = NDArray[np.bool_]
Geometries = NDArray[np.object_]

SAME = 1e-4
"""Points nearer than this, in millimetres, are one point."""
FURTHEST = 40_000.0
"""No coordinate or size is larger than this."""
DOT = 0.02
"""The length that a dot is given, because plotter software drops a path of none."""


def spread(counts: Ints) -> tuple[Ints, Ints]:
    """For groups of these sizes laid end to end: each member's group, and its place in the group.

    Sizes of [2, 3] give the groups [0, 0, 1, 1, 1] and the places [0, 1, 0, 1, 2].
    """
    return np.arange(len(counts)).repeat(counts), places(counts)


def places(counts: Ints) -> Ints:
    """For groups of these sizes laid end to end: each member's place in its group."""
    first = group_starts(counts).repeat(counts)
    return np.arange(len(first)) - first


def group_starts(counts: Ints) -> Ints:
    """For groups of these sizes laid end to end: the index at which each starts. [2, 3, 1] gives [0, 2, 5]."""
    return np.cumsum(counts) - counts


def run_numbers(begins: Mask) -> Ints:
    """Number each item by its run, where ``begins`` marks the first of each. [T, F, T, F, F] gives [0, 0, 1, 1, 1]."""
    return np.cumsum(begins) - 1


def in_order(keys: Ints | Floats) -> Ints:
    """The indices that sort the keys. Equal keys keep their order."""
    return np.argsort(keys, kind="stable")


def marked(count: int, *indices: Ints | list[int]) -> Mask:
    """A mask of that length, which is true at those indices."""
    mask = np.zeros(count, bool)
    for some in indices:
        mask[some] = True
    return mask


def running(values: Floats) -> Floats:
    """The running totals, from zero: [2, 3] gives [0, 2, 5]."""
    return np.append(0, np.cumsum(values))


def changes(keys: Ints | Floats) -> Mask:
    """True at the first of each run of equal keys."""
    first = np.ones(len(keys), bool)
    first[1:] = keys[1:] != keys[:-1]
    return first


def least_in_runs(values: Floats, keys: Ints) -> Ints:
    """The index of the first least value in each run of equal keys."""
    first = changes(keys)
    run = run_numbers(first)
    least = np.minimum.reduceat(values, np.flatnonzero(first))
    ties = np.flatnonzero(values == least[run])
    return ties[changes(run[ties])]


def cross(a: Points, b: Points) -> Floats:
    """The cross products. For steps of length one, each is the sine of the angle from ``a`` to ``b``."""
    return a.real * b.imag - a.imag * b.real


def dot(a: Points, b: Points) -> Floats:
    """The dot products. Where ``a`` has length one, each is how far ``b`` goes in that direction."""
    return a.real * b.real + a.imag * b.imag


def unit(steps: Points) -> Points:
    """Each step scaled to length one. A step of no length stays zero."""
    return steps * (1 / np.maximum(np.abs(steps), 1e-12))


def as_line(points: ArrayLike) -> Line:
    """Complex points as rows of x and y."""
    return np.ascontiguousarray(points, np.complex128).view(np.float64).reshape(-1, 2)


def box_tree(bounds: Floats, reach: float) -> shapely.STRtree:
    """A search tree of boxes, each grown by ``reach``. ``bounds`` has a row of left, top, right and bottom for each."""
    return shapely.STRtree(shapely.box(*(bounds + np.array([-reach, -reach, reach, reach])).T))


def _as_points(rows: Floats) -> Points:
    """Rows of x and y as complex points. A point that is too far away, or is no number, is refused."""
    if not (np.abs(rows) <= FURTHEST).all():
        raise InputError(
            f"A point of the drawing is not within {FURTHEST / 1000:g} m of the page. Check the sizes in the preset."
        )
    return np.ascontiguousarray(rows, np.float64).view(np.complex128).ravel()


@dataclass(frozen=True)
class Paths:
    points: Points
    sizes: Ints
    """The number of points of each path: at least two."""
    tags: Ints
    """A number that the pieces of each path inherit, such as its shape's place in the stack."""

    @staticmethod
    def of_lines(lines: Sequence[Line], tags: Ints | int = 0) -> Paths:
        """The lines that have any points, as paths. ``tags`` has a tag for each line, or is one tag for all."""
        sizes = np.fromiter(map(len, lines), np.intp, len(lines))
        points = _as_points(np.concatenate([np.empty((0, 2)), *filter(len, lines)]))
        return Paths(points, sizes[sizes > 0], np.full(len(lines), tags)[sizes > 0]).without_repeats()

    @staticmethod
    def of_rings(polygons: Geometries) -> Paths:
        """The boundaries of the polygons, each tagged with its polygon's index."""
        rings, polygon = shapely.get_rings(polygons, return_index=True)
        points = _as_points(shapely.get_coordinates(rings))
        paths = Paths(points, shapely.get_num_coordinates(rings).astype(np.intp), polygon).without_repeats()
        # The closing point may have gone as a repeat, and a ring that is open by a hair can miss a row of hatch.
        paths.points[paths.last] = paths.points[paths.first]
        return paths

    @staticmethod
    def joined(batches: Sequence[Paths]) -> Paths:
        """All the paths of the batches, in order. There may be no batches."""
        return Paths(
            np.concatenate([np.empty(0, np.complex128), *(batch.points for batch in batches)]),
            np.concatenate([np.empty(0, np.intp), *(batch.sizes for batch in batches)]),
            np.concatenate([np.empty(0, np.intp), *(batch.tags for batch in batches)]),
        )

    def __len__(self) -> int:
        return len(self.sizes)

    @cached_property
    def first(self) -> Ints:
        """For each path, the index of its first point."""
        return group_starts(self.sizes)

    @cached_property
    def last(self) -> Ints:
        """For each path, the index of its last point."""
        return np.cumsum(self.sizes) - 1

    @cached_property
    def owner(self) -> Ints:
        """For each point, the index of its path."""
        return np.repeat(np.arange(len(self)), self.sizes)

    @cached_property
    def segments(self) -> Ints:
        """The index of every point that starts a segment: all but the last of each path."""
        return np.flatnonzero(self.owner[1:] == self.owner[:-1])

    @cached_property
    def steps(self) -> Points:
        """The move from each point to the next of its path. It is zero at the last point."""
        steps = np.empty_like(self.points)
        np.subtract(self.points[1:], self.points[:-1], out=steps[:-1])
        steps[self.last] = 0
        return steps

    @cached_property
    def step_lengths(self) -> Floats:
        return np.abs(self.steps)

    @cached_property
    def headings(self) -> Points:
        """The direction of each step, as a number of length one."""
        return unit(self.steps)

    @cached_property
    def turns(self) -> Floats:
        """The signed angle by which a path turns at each point; zero at its ends."""
        turns = np.angle(self.steps * np.roll(self.steps, 1).conj())
        turns[self.first] = turns[self.last] = 0
        return turns

    @cached_property
    def lengths(self) -> Floats:
        return np.add.reduceat(self.step_lengths, self.first)

    @cached_property
    def closed(self) -> Mask:
        """Which paths end where they start."""
        return (np.abs(self.points[self.first] - self.points[self.last]) < SAME) & (self.sizes > 2)

    @cached_property
    def bounds(self) -> Floats:
        """Four rows: the paths' lefts, tops, rights and bottoms."""
        axes = self.points.real, self.points.imag
        return np.stack([extreme.reduceat(axis, self.first) for extreme in (np.minimum, np.maximum) for axis in axes])

    def lines(self) -> list[Line]:
        rows = as_line(self.points)
        return [rows[start:stop] for start, stop in pairwise([*self.first.tolist(), len(rows)])]

    def numbered(self) -> Paths:
        """The same paths with each one's index as its tag, so that its pieces can be traced back to it."""
        return Paths(self.points, self.sizes, np.arange(len(self)))

    def retagged(self, table: Ints) -> Paths:
        """The same paths with each tag replaced by ``table[tag]``."""
        return Paths(self.points, self.sizes, table[self.tags])

    def moved_to(self, points: Points) -> Paths:
        """The same paths, with other points in place of theirs."""
        return Paths(points, self.sizes, self.tags)

    def where(self, chosen: Mask) -> Paths:
        """Only the chosen paths."""
        return Paths(self.points[np.repeat(chosen, self.sizes)], self.sizes[chosen], self.tags[chosen])

    def stretches(self, start: Ints, stop: Ints) -> Paths:
        """The paths from each ``start`` point to its ``stop`` point, forwards or backwards."""
        sizes = np.abs(stop - start) + 1
        # The index moves by 1 or -1 within a stretch, and jumps from the stop of one to the start of the next.
        moves = np.repeat(np.sign(stop - start), sizes)
        moves[group_starts(sizes)] = start - np.append(0, stop[:-1])
        return Paths(self.points[np.cumsum(moves)], sizes, self.tags[self.owner[start]])

    def chained(self, begins: Mask) -> Paths:
        """Join each path to the end of the one before it, unless ``begins`` marks it as the start of a chain."""
        heads = np.flatnonzero(begins)
        return Paths(self.points, np.add.reduceat(self.sizes, heads), self.tags[heads]).without_repeats()

    def only_points(self, kept: Mask) -> Paths:
        """The same paths, less the points that are not ``kept``."""
        owners_of_dropped = np.searchsorted(self.last, np.flatnonzero(~kept))
        return Paths(self.points[kept], self.sizes - np.bincount(owners_of_dropped, minlength=len(self)), self.tags)

    def without_repeats(self) -> Paths:
        """Drop each point that repeats the one before. A path that is left with one point becomes a ``DOT``."""
        kept = np.append(True, self.step_lengths >= SAME / 2)[:-1]
        kept[self.first] = True
        paths = self.only_points(kept)
        dots = paths.first[paths.sizes == 1]
        return Paths(np.insert(paths.points, dots + 1, paths.points[dots] + DOT), np.maximum(paths.sizes, 2), self.tags)

    def goes_straight(self) -> Mask:
        """The points at which a path goes straight on."""
        before = np.roll(self.steps, 1)
        span = np.abs(before) + self.step_lengths
        return (dot(before, self.steps) > 0) & (np.abs(cross(before, self.steps)) <= 1e-9 * span)

    def straightened(self) -> Paths:
        """The same paths, less the points at which they go straight on."""
        return self.only_points(~self.goes_straight())

    def with_points(self, segment: Ints, along: Floats, tolerance: float = SAME) -> tuple[Paths, Ints]:
        """The same paths with a point ``along`` millimetres into each segment, and the indices of those points.

        A point within ``tolerance`` of another is not added twice.
        """
        # A point at either end of its segment is one that the path has already: it lies 0 into a segment.
        length = self.step_lengths[segment]
        at_end = (along > length - tolerance) & (along > length / 2)
        along = np.where(at_end | (along < tolerance), 0.0, along)
        segment = np.where(at_end, segment + 1, segment)
        order = np.lexsort((along, segment))
        segment, along = segment[order], along[order]
        # Of the rest, a point is new unless it all but repeats the one before it on the same segment.
        new = (along > 0) & (changes(segment) | (np.diff(along, prepend=0.0) > tolerance / 2))
        host = segment[new]
        points = np.insert(self.points, host + 1, self.points[host] + unit(self.steps[host]) * along[new])
        # Each insertion moves all later points up by one.
        index = np.empty_like(segment)
        index[order] = segment + np.cumsum(new)
        return Paths(points, self.sizes + np.bincount(self.owner[host], minlength=len(self)), self.tags), index

    def pieces(self, kept: Mask) -> Paths:
        """Each run of kept segments as a path. A closed path that is cut stays whole across its own start."""
        kept = kept.copy()
        kept[self.last] = False
        follows_kept = np.roll(kept, 1)
        start, stop = np.flatnonzero(kept & ~follows_kept), np.flatnonzero(~kept & follows_kept)
        path = self.owner[start]
        # Where a closed path is kept on both sides of its start, its first run moves behind its last and carries it on.
        wraps = (self.closed & kept[self.first] & kept[self.last - 1])[path]
        carries_on = wraps & (start == self.first[path]) & (stop != self.last[path])
        order = in_order(np.where(carries_on, self.last[path], start))
        start[carries_on] += 1  # the last run ends on that point already
        runs, begins = self.stretches(start[order], stop[order]), np.flatnonzero(~carries_on[order])
        return Paths(runs.points, np.add.reduceat(runs.sizes, begins), runs.tags[begins])
