"""The built-in outlines of boards and puzzles."""

from __future__ import annotations

import math
from collections.abc import Callable
from functools import cache
from typing import TYPE_CHECKING, Any

from etchlink.base.artwork.model import Area, Artwork
from etchlink.errors import one_of

if TYPE_CHECKING:
    from shapely.geometry.base import BaseGeometry

RING_HOLE = 0.4
"""Of the diameter."""


def _regular(corners: int, radius: float = 1, first_angle: float = 0) -> BaseGeometry:
    """A regular polygon about the origin. Its first corner lies at ``first_angle``, in radians."""
    from shapely import Polygon

    angles = [first_angle + math.tau * corner / corners for corner in range(corners)]
    return Polygon([(radius * math.cos(angle), radius * math.sin(angle)) for angle in angles])


def _heart() -> BaseGeometry:
    """A heart with full cheeks and a shallow cleft, which leave room for a large square inside."""
    from shapely import Polygon
    from svgelements import Path

    from etchlink.base.artwork.paths import flattened

    path = Path(
        "M0 -29 C5 -39 13 -45 24 -45 C39 -45 50 -33 50 -16 C50 12 24 32 0 48"
        "C-24 32 -50 12 -50 -16 C-50 -33 -39 -45 -24 -45 C-13 -45 -5 -39 0 -29 Z"
    )
    (outline,) = flattened(path, error=0.01)
    return Polygon(outline)


SHAPES: dict[str, Callable[[], Any]] = {
    "circle": lambda: _regular(240),
    "heart": _heart,
    "hexagon": lambda: _regular(6, first_angle=math.tau / 4),
    "diamond": lambda: _regular(4),
    "ring": lambda: _regular(240).difference(_regular(120, RING_HOLE)),
}
OUTLINES = tuple(SHAPES)


@cache
def named_outline(name: str) -> Artwork:
    polygon = SHAPES[one_of(OUTLINES, name, "built-in outline")]()
    return Artwork((Area(polygon, 1.0),)).on_grid()
