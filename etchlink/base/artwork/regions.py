"""From fills and lines to the one region that they cover or enclose."""

from __future__ import annotations

import math
from collections.abc import Sequence
from itertools import accumulate

import numpy as np
import shapely
from shapely import LineString, MultiPolygon, Polygon, STRtree
from shapely.geometry.base import BaseGeometry

from etchlink.errors import InputError

ROUNDING = 0.001
"""Of a shape's size: how far its stroke may stray from the edge of its fill."""
MOST_CORNERS = 2_000
"""Of a silhouette. Following an edge at a distance takes time and memory by the square of its corners."""


def polygons_of(geometry: BaseGeometry) -> list[Polygon]:
    """The polygons in any geometry. It is taken apart twice, since a collection may hold a MultiPolygon."""
    parts = shapely.get_parts(shapely.get_parts(geometry))
    return [part for part in parts if isinstance(part, Polygon) and not part.is_empty]


def lines_of(geometry: BaseGeometry) -> list[LineString]:
    """The lines in any geometry that have some length."""
    parts = shapely.get_parts(shapely.get_parts(geometry))
    return [part for part in parts if isinstance(part, LineString) and part.length > 0]


def is_tangled(lines: Sequence[BaseGeometry]) -> bool:
    """Whether the lines come near each other too often to be cut at their crossings.

    A few thousand lines that all cross each other make millions of pieces, so a limit on points is not enough.
    """
    points, owners = shapely.get_coordinates(lines, return_index=True)
    point_pairs = np.stack([points[:-1], points[1:]], axis=1)
    pieces = np.asarray(shapely.linestrings(point_pairs[owners[:-1] == owners[1:]]))
    tree = STRtree(pieces)
    # Pieces whose boxes overlap are counted a batch at a time, to bound the memory.
    neighbours = (tree.query(pieces[start : start + 64]).shape[1] for start in range(0, len(pieces), 64))
    return any(total > 200_000 + 5 * len(pieces) for total in accumulate(neighbours))


def silhouette(
    fills: Sequence[Polygon], lines: Sequence[LineString], spines: Sequence[LineString]
) -> Polygon | MultiPolygon:
    """The region that the fills cover, and that the closed lines and the spines enclose."""
    # An outline may be drawn as several strokes that meet end to end.
    joined = lines_of(shapely.line_merge(shapely.MultiLineString([line for line in lines if not line.is_closed])))
    loops = [line for line in (*lines, *joined) if line.is_closed]
    rings = shapely.get_rings(np.array(fills, object))
    if len(loops) + len(spines) > MOST_CORNERS or is_tangled([*rings, *loops, *spines]):
        raise InputError("It is too intricate for an outline. Give a simpler shape.")
    # Within a filled shape it is the fill that says where the holes are.
    shells = shapely.union_all([Polygon(fill.exterior) for fill in fills])
    if loops:
        shells = shells.buffer(ROUNDING * math.sqrt(shells.area), quad_segs=1)
    loops = [loop for loop in loops if not shells.covers(loop)]
    insides = [shapely.make_valid(Polygon(loop.coords), method="structure") for loop in (*loops, *spines)]
    parts = polygons_of(shapely.union_all([*fills, *_nested(insides)]))
    if not parts:
        raise InputError("The outline is open, so it encloses nothing. Close its path, or give it a fill.")
    parts = _with_few_corners(parts)
    return parts[0] if len(parts) == 1 else MultiPolygon(parts)


def _with_few_corners(parts: list[Polygon]) -> list[Polygon]:
    """The polygons, simplified to at most ``MOST_CORNERS``. The finest detail goes first, with specks and pinholes."""
    left, top, right, bottom = shapely.total_bounds(parts).tolist()
    error = max(right - left, bottom - top) * ROUNDING / 20
    while shapely.get_num_coordinates(parts).sum() > MOST_CORNERS:
        parts = polygons_of(MultiPolygon(parts).simplify(error, preserve_topology=False))
        error *= 1.5
    if not parts:
        raise InputError("The outline is only specks. Give a solid shape.")
    return parts


def _nested(insides: list[BaseGeometry]) -> list[BaseGeometry]:
    """The regions that loops enclose, where a loop inside an odd number of others is a hole in those around it."""
    regions = np.array(insides, dtype=object)
    outer, inner = STRtree(regions).query(regions, "contains_properly")
    is_hole = np.bincount(inner, minlength=len(regions)) % 2 == 1
    return [
        regions[place].difference(shapely.union_all(regions[inner[(outer == place) & is_hole[inner]]]))
        for place in np.flatnonzero(~is_hole)
    ]
