"""Letters etched as tracks of bare metal, with a pad at each loose end and a bus running round them."""

from __future__ import annotations

from dataclasses import replace

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from etchlink.sheets.page import bounds_of
from render.board.drawing.sketch import COPPER, SILK
from render.board.figures import chamfered, circle
from render.ink.model import Box, Shape, Widths

BUS_REACH = 0.55
"""How far the bus reaches beyond the letters' box, as a share of its short side."""
MOST_LANES = 6
PENS_A_LANE = 7


def etched_area(box: Box, window: Box) -> BaseGeometry:
    """The window with its corners cut off, which is what etched letters and their bus take of the board."""
    return shapely.Polygon(chamfered(*window, 0.5 * (box.left - window.left)))


def etched(letters: list[Shape], box: Box, window: Box, widths: Widths) -> list[Shape]:
    """The letters as metal tracks with drilled ends, and the lanes of a bus that fill the window around them."""
    lines = [shapely.LineString(line) for shape in letters for line in shape.lines if len(line) > 1]
    if not lines:
        return letters
    weight, pen, reach = letters[0].width, max(widths.art, widths.lettering), box.left - window.left
    lanes = min(int(reach / (PENS_A_LANE * pen)), MOST_LANES)
    metal = shapely.union_all(shapely.buffer(shapely.simplify(lines, weight / 8), weight / 2, quad_segs=2))
    bus, inside = [], box.inset(-pen).polygon
    pitch, area = (reach - 2 * pen) / max(lanes, 1), etched_area(box, window).buffer(-pen)
    # Where the words leave much of their box empty, further lanes fill it.
    if lanes:
        spare = max(np.subtract(box.size, bounds_of(metal).size)) / 2
        lanes += min(int(spare / pitch), 3 * lanes)
    for lane in range(1, lanes + 1):
        # Going out too far and back again keeps a lane out of gaps that it could not turn in.
        around = metal.buffer((lane + 0.35) * pitch, quad_segs=2).buffer(-0.35 * pitch, join_style="mitre")
        rings = shapely.multilinestrings(shapely.get_exterior_ring(shapely.get_parts(around.simplify(pen / 3))))
        for run in shapely.get_parts(shapely.line_merge(area.intersection(rings))):
            # The box is the lettering's own, so lanes that enter it are bare metal too.
            role, width = (SILK, 0.0) if run.intersects(inside) else (COPPER, 0.3 * pitch)
            if run.length > 3 * pitch:
                bus.append(Shape(role, lines=(shapely.get_coordinates(run),), width=width))
    return [*bus, *(replace(shape, width=0.8 * weight) for shape in letters), *_drilled(lines, weight, pen)]


def _drilled(lines: list[shapely.LineString], weight: float, pen: float) -> list[Shape]:
    """A hole at each end that meets no other stroke, if the pen can leave one open."""
    if weight < 8 * pen:
        return []
    ends = np.array([line.coords[end] for line in lines if not line.is_closed for end in (0, -1)]).reshape(-1, 2)
    # Around a loose end there is only the stub of its own stroke.
    near = shapely.intersection(shapely.buffer(shapely.points(ends), weight), shapely.MultiLineString(lines))
    shapes = []
    for x, y in ends[shapely.length(near) < 1.3 * weight].tolist():
        pad = shapely.Polygon(circle(x, y, 0.62 * weight, step=22.5))
        shapes.append(
            Shape(SILK, pad, outline=False, lines=(circle(x, y, 0.46 * weight, step=22.5),), width=0.34 * weight)
        )
    return shapes
