"""A hair's gap between different pens, because a nib that touches another pen's ink smears it and carries it on."""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np

from render.ink.nearby import SEGMENT, mixed, neighbours, square_side, squares
from render.ink.paths import SAME, Floats, Ints, Mask, Paths, Points, in_order, unit

GAP = 0.1
"""Millimetres of bare paper between the ink of two pens."""


def gap_beside(pen_width: float) -> float:
    """The gap on a sheet whose widest pen is this. Very fine pens draw details that a full gap would swallow."""
    return min(GAP, pen_width / 2)


@dataclass(frozen=True)
class Precedence:
    """For each tag of the ink: the number of its pen, that pen's width, and its rank. Lower ranks give way."""

    pens: Ints
    nibs: Floats
    ranks: Ints

    def cleared(self, ink: Paths, yielding: Mask, spare: Floats) -> Paths:
        """The ``yielding`` paths, less all that comes near ink of another pen and a higher rank.

        ``spare`` is how much bare paper to leave beside each path. Each piece is tagged with the index of its path.
        """
        if not yielding.any():
            return ink.where(yielding)
        # The paths are put in order of rank, so that the search can pass over all that a line need not give way to.
        order = in_order(self.ranks[ink.tags])
        ink, yielding, spare = ink.stretches(ink.first[order], ink.last[order]), yielding[order], spare[order]
        pens, radii, ranks = self.pens[ink.tags], self.nibs[ink.tags] / 2, self.ranks[ink.tags]
        # For each path, this is the first segment of a higher rank.
        first_above = np.append(ink.first, len(ink.points))[np.searchsorted(ranks, ranks, side="right")]
        furthest = float((radii + spare).max() + radii.max())
        # Ink that neither gives way nor is given way to, such as the ground under a trace, need not be listed.
        matters = yielding | (ranks > ranks[yielding].min())
        segments = ink.segments[matters[ink.owner[ink.segments]]]
        side = max(square_side(ink), furthest)
        listed = squares(segments, ink.points[segments], ink.steps[segments], furthest / 2, side)
        listed = mixed(listed, pens[ink.owner])
        path = ink.owner[listed & SEGMENT]

        # Distances run on from path to path, with a break between, so that one sort merges all that is cut.
        steps = np.where(ink.step_lengths > 0, ink.step_lengths, 1.0)
        travelled = np.cumsum(steps) - steps
        cuts = []  # each has a row of the distances at which ink comes too near, and a row of those where it leaves
        for pen in sorted(set(pens[yielding].tolist())):
            theirs = pens[path] != pen
            mine = ~theirs & yielding[path]
            for own, other in neighbours(listed[mine], listed[theirs], first_above[path[mine]]):
                reach = radii[ink.owner[own]] + (radii + spare)[ink.owner[other]]
                near, enter, leave = _within(ink, own, other, reach)
                cuts.append(travelled[near] + (enter, leave))
        pieces = _without(ink.numbered(), travelled, *np.hstack(cuts))
        source = pieces.tags
        # A piece that is shorter than its pen is wide is a speck, unless it is a whole path.
        no_speck = pieces.lengths > np.minimum(2 * radii, ink.lengths - SAME)[source]
        return pieces.retagged(order).where(yielding[source] & no_speck)


def _without(ink: Paths, travelled: Floats, starts: Floats, stops: Floats) -> Paths:
    """The ink with the stretch from each start to its stop cut out.

    Starts and stops are distances along all the ink, and ``travelled`` gives that distance for each of its points.
    """
    if not len(starts):
        return ink
    # Stretches that overlap are merged, which leaves the starts and then the stops of those that lie apart.
    order = in_order(starts)
    starts, stops = starts[order], np.maximum.accumulate(stops[order])
    apart = starts[1:] > stops[:-1] + SAME
    cuts = np.concatenate([starts[np.append(True, apart)], stops[np.append(apart, True)]])
    segment = np.searchsorted(travelled, cuts, side="right") - 1
    segment[ink.step_lengths[segment] == 0] -= 1  # a path's last point starts no segment
    ink, index = ink.with_points(segment, cuts - travelled[segment])
    # A segment is kept if every stretch that was opened before it has been closed.
    opened, closed = (np.bincount(points, minlength=len(ink.points)) for points in index.reshape(2, -1))
    return ink.pieces(np.cumsum(opened - closed) == 0)


def _within(ink: Paths, a: Ints, b: Ints, reach: Floats) -> tuple[Ints, Floats, Floats]:
    """The segments ``a`` that come within reach of their ``b``, and from where to where along them they do."""
    # Points are turned and moved so that ``a`` runs from 0 along the real axis.
    turn, length = ink.headings[a].conj(), ink.step_lengths[a]
    start = (ink.points[b] - ink.points[a]) * turn
    stop = start + ink.steps[b] * turn
    # A quick test of the box around each ``b`` leaves few to work out exactly.
    near = np.flatnonzero(
        (np.minimum(start.imag, stop.imag) < reach)
        & (np.maximum(start.imag, stop.imag) > -reach)
        & (np.minimum(start.real, stop.real) < length + reach)
        & (np.maximum(start.real, stop.real) > -reach)
    )
    start, stop, reach = start[near], stop[near], reach[near]
    # What is within reach is a disc at each end and a band between. It is convex, so the axis passes through once.
    aside = unit(stop - start) * 1j * reach
    borders = [*_across_disc(start, reach), *_across_disc(stop, reach)]
    borders += [_across_segment(start + side, stop + side) for side in (aside, -aside)]
    enter, leave = np.maximum(np.fmin.reduce(borders), 0), np.minimum(np.fmax.reduce(borders), length[near])
    met = leave > enter + SAME
    return a[near[met]], enter[met], leave[met]


def _across_disc(centre: Points, radius: Floats) -> tuple[Floats, Floats]:
    """Where the real axis enters and leaves each disc; not a number where it misses."""
    half_chord = np.sqrt(np.where(np.abs(centre.imag) < radius, radius**2 - centre.imag**2, np.nan))
    return centre.real - half_chord, centre.real + half_chord


def _across_segment(start: Points, stop: Points) -> Floats:
    """Where the real axis crosses each segment; not a number where it misses."""
    rise = np.where((start.imag < 0) != (stop.imag < 0), stop.imag - start.imag, np.nan)
    return start.real - start.imag / rise * (stop.real - start.real)
