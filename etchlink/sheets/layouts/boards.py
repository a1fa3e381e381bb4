"""Boards of other scales and outlines than the preset's own, for layouts."""

from __future__ import annotations

import math
from dataclasses import replace

import numpy as np
import shapely
from msgspec import structs
from shapely.geometry.base import BaseGeometry

from etchlink.base.lengths import Point
from etchlink.sheets.page import Page, art_grid
from render.board.grid import EDGE
from render.board.style import MAX_GRID
from render.ink.model import Box

FINEST, COARSEST = 90, 44
"""No layout gives a preset's grid more cells across than the first, or fewer than the second."""
_CORNERS = np.array([(-1, -1), (1, -1), (1, 1), (-1, 1)])


def rescaled(page: Page, fineness: float, upright: bool) -> Page:
    """The page with ``fineness`` times as many art cells across, as far as the pen allows.

    With ``upright``, a board that is turned or set into a panel fills the page instead.
    """
    design, preset, grid = page.design, page.design.preset, page.grid
    across = min(preset.grid) / preset.scale
    least, most = min(COARSEST / across, 1), max(FINEST / across, 1)
    fineness = min(max(fineness, least), most)
    # An unrouted puzzle's answer is drawn with traces for the preset's own cells.
    if design.grid or grid.coarseness > 1 or any(puzzle.unrouted for puzzle in design.puzzle):
        fineness = 1
    if upright and (grid.carrier is not None or not grid.upright):
        # Filling the page with cells as small as an inset board's would double the plot.
        preset, fineness = structs.replace(preset, scale=1, rotation=0), fineness / math.sqrt(preset.scale)
    elif fineness == 1:
        return page
    columns, rows = (min(max(round(side * fineness), 1), MAX_GRID) for side in preset.grid)
    own = art_grid(replace(design, preset=structs.replace(preset, grid=(columns, rows))))
    return Page(design, replace(own, notes=grid.notes, coarseness=grid.coarseness))


def with_outline(page: Page, outline: BaseGeometry) -> Page:
    """The page with a board of that outline. Its cells keep their places, and a panel crops it."""
    grid = page.grid
    if grid.carrier:
        outline = shapely.clip_by_rect(outline, *grid.carrier.bounds)
    corners = grid.to_cells(shapely.get_coordinates(outline))
    near, far = np.floor(corners.min(axis=0) + EDGE + 1e-6), np.ceil(corners.max(axis=0) - EDGE - 1e-6)
    is_insisted_on = page.design.grid and grid.upright
    if not is_insisted_on and max(far - near) <= MAX_GRID:
        columns, rows = np.maximum(far - near, 1).astype(int).tolist()
        grid = replace(grid, columns=columns, rows=rows, centre=tuple(grid.to_page((near + far) / 2).tolist()))
    return Page(page.design, replace(grid, outline=outline))


def inset_board(page: Page, centre: Point, held: list[Box], stride: int, fill: float) -> Page:
    """The page with its inset board centred there, and grown until four cells surround each box of ``held``.

    A board that keeps its shape reaches the panel's ends. If the panel's sides are nearer, the board's corners are
    cut off just inside them. With a ``fill`` under 1 it goes only that share of the way. It grows ``stride`` cells at
    a time.
    """
    grid = page.grid
    reach = max(np.divide(page.room.size, 2) - abs(np.subtract(centre, page.room.centre)))
    half = fill * reach / (2 * grid.overhang) - 1.5 if grid.keep_shape else min(grid.columns, grid.rows) / 2
    corners = shapely.get_coordinates([box.polygon for box in held])
    needed = abs(grid.to_cells(corners) - grid.to_cells(centre)).max(initial=0) + 4
    half += stride * math.ceil(max(needed - half, 0) / stride)
    margin = min(1.5 * grid.cell, page.short / 8)
    panel = shapely.union_all([page.room.inset(margin).polygon, *(box.polygon for box in held)]).envelope
    outline = shapely.Polygon(half * _CORNERS @ grid.matrix + centre) & panel
    return with_outline(page, rounded_off(shapely.get_coordinates(outline), 0.8 * margin))


def rounded_off(corners: np.typing.ArrayLike, radius: float) -> BaseGeometry:
    return shapely.Polygon(np.asarray(corners)).buffer(-radius, join_style="mitre").buffer(radius, quad_segs=6)
