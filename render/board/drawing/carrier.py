"""The panel around an inset board: its outline echoed outwards, ever more faintly, between four mounting holes."""

from __future__ import annotations

from itertools import product

import numpy as np
import shapely

from etchlink.base.chance import Chance
from render.board.drawing.components import hole
from render.board.drawing.sketch import COPPER, Sketch
from render.board.figures import lines_of, rounded
from render.board.fixed.fixtures import footprint
from render.board.layout import Board
from render.ink.model import Shape

MOAT = 1.1
"""Bare paper between the board and its first echo, in cells."""
SPREAD = 1.075
"""Each echo lies this much further from the last than that did from its own."""


def draw_carrier(page: Sketch, board: Board) -> None:
    """``page`` is a sketch that is upright on the page, and measures in cells from the page's corner."""
    grid, frame = board.grid, board.grid.carrier
    if frame is None:
        return
    cell, pen = grid.cell, page.palette.pen_width
    panel = shapely.Polygon(rounded(*frame.inset(pen / 2), 1.6 * cell, 11.25))
    taken = [shapely.buffer(grid.outline, MOAT * cell, join_style="mitre")]
    taken += [
        shapely.Polygon(rounded(*footprint(grid, fixture).inset(-0.3 * cell), cell)) for fixture in board.fixed.fixtures
    ]
    taken += [shapely.buffer(island.area, 0.6 * cell) for island in board.brief.islands]
    taken += [part.box.polygon for part in board.brief.parts]
    size = 0.055 * min(frame.size)
    inner = frame.inset(0.95 * size)
    corners = list(product((inner.left, inner.right), (inner.top, inner.bottom)))
    discs = shapely.buffer(shapely.points(corners), 0.66 * size, quad_segs=12)
    if size > 30 * pen and not shapely.intersects(shapely.union_all(taken), discs).any():
        taken += list(discs)
        for x, y in corners:
            spot = page.moved((x - size / 2) / cell, (y - size / 2) / cell)
            hole(spot, size / cell, size / cell, Chance("art", board.seed, "carrier"))
    free = shapely.difference(panel, shapely.union_all(taken))

    first = max(2.6 * pen, 0.25 * cell) / board.style.ground.echoes
    reaches = MOAT * cell + np.cumsum(first * SPREAD ** np.arange(80))
    echoes = shapely.buffer(grid.outline, reaches[reaches < frame.width + frame.height], quad_segs=24)
    seen = shapely.line_merge(shapely.intersection(shapely.get_exterior_ring(echoes), free))
    page.shapes.insert(0, Shape(COPPER, free, lines=(shapely.get_coordinates(panel), *lines_of(seen))))
