"""Hidden-line clipping: cut ink wherever it meets the edge of an area in front, then probe each stretch once."""

from __future__ import annotations

from functools import cache, partial

import numpy as np
import shapely

from render.ink.nearby import SEGMENT, crossings, neighbours, segment_squares, square_side
from render.ink.paths import (
    SAME,
    Geometries,
    Ints,
    Mask,
    Paths,
    Points,
    as_line,
    box_tree,
    least_in_runs,
    marked,
    run_numbers,
    unit,
)

_ASIDE = 1e-6
"""How far to either side of the ink it is probed, which tells ink on a boundary from ink inside it."""
_PROBE_AT = 0.382
"""How far along a segment it is probed. This is off centre, because symmetrical art touches a segment at its middle."""


class Cover:
    """The polygons that hide ink. Ink is tagged with its level in the stack, and only higher levels hide it."""

    def __init__(self, polygons: Geometries, levels: Ints, inked: Mask) -> None:
        """Polygons come back to front. ``inked`` marks those whose boundary is drawn, and replaces ink lying on it."""
        self._polygons, self._levels, self._inked = polygons, levels, inked
        self._tree = box_tree(shapely.bounds(polygons), SAME)
        self._edges = Paths.of_rings(polygons)
        self._edge_levels = levels[self._edges.tags][self._edges.owner]
        # The edges are sorted into the grid once for each side of square that is asked for.
        self._edge_squares = cache(partial(segment_squares, self._edges, 2 * SAME))
        shapely.prepare(polygons)

    def touches(self, spots: Points, levels: Ints) -> Mask:
        """Which of the spots lie on the edge of a polygon in front of them."""
        spot, polygon = self._in_front(spots, levels)
        on_edge = shapely.dwithin(self._polygons[polygon], shapely.points(as_line(spots[spot])), SAME)
        return marked(len(spots), spot[on_edge])

    def split(self, ink: Paths) -> tuple[Paths, Mask]:
        """The ink with a point wherever it may pass out of sight, and which of its segments are hidden."""
        side = max(square_side(ink), square_side(self._edges))
        listed = segment_squares(ink, 2 * SAME, side)
        # Edges are in order of level, so a segment need only meet those from the first in front of it.
        first_in_front = np.searchsorted(self._edge_levels, ink.tags, side="right")[ink.owner[listed & SEGMENT]]
        pairs = neighbours(listed, self._edge_squares(side), first_in_front)
        segment, along, _, _ = crossings(ink, self._edges, pairs)
        ink, cuts = ink.with_points(segment, along)

        # A stretch between two cuts is all hidden or all seen, so only its longest segment is probed.
        begins = marked(len(ink.points), cuts, ink.first)
        begins[ink.last] = False
        stretch = run_numbers(begins)
        longest = least_in_runs(-ink.step_lengths, stretch)
        steps = ink.steps[longest]
        hidden = self._hides(ink.points[longest] + _PROBE_AT * steps, unit(steps), ink.tags[ink.owner[longest]])
        return ink, hidden[stretch]

    def _in_front(self, spots: Points, levels: Ints) -> tuple[Ints, Ints]:
        """Pairs of a spot and a polygon of a higher level whose bounds hold it."""
        spot, polygon = self._tree.query(shapely.points(as_line(spots)))
        in_front = self._levels[polygon] > levels[spot]
        return spot[in_front], polygon[in_front]

    def _hides(self, spots: Points, headings: Points, levels: Ints) -> Mask:
        """Which spots are hidden: those covered on both sides of their heading, or on either by an inked polygon."""
        spot, polygon = self._in_front(spots, levels)
        covered = np.zeros((2, len(spots)), bool)
        for side, turn in enumerate((1j, -1j)):  # a quarter turn each way
            probes = spots[spot] + headings[spot] * (turn * _ASIDE)
            inside = shapely.intersects_xy(self._polygons[polygon], probes.real, probes.imag)
            covered[side, spot[inside]] = True
            covered[:, spot[inside & self._inked[polygon]]] = True
        return np.asarray(covered.all(axis=0))
