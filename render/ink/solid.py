"""A polygon inked solid, for pads and dots."""

from __future__ import annotations

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from render.ink.model import Line
from render.ink.wide import PITCH


def solid(polygon: BaseGeometry, pen_width: float) -> tuple[Line, ...]:
    """Concentric loops."""
    lines = []
    while not polygon.is_empty:
        lines += [np.array(ring.coords) for ring in shapely.get_rings(shapely.get_parts(polygon))]
        polygon = polygon.buffer(-PITCH * pen_width * 0.8)
    return tuple(lines)
