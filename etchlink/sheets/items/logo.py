"""The user's own picture: a flat logo in the preset's tones, or a photograph in hatch of its own."""

from __future__ import annotations

import cmath
import math
from dataclasses import replace

import numpy as np
import shapely
from shapely import Polygon

from etchlink.base.artwork import Area, Artwork
from etchlink.base.artwork.regions import polygons_of
from etchlink.design.items import Logo
from etchlink.design.model import Design
from etchlink.sheets.items.setter import Placed, Setter, Size, Stage, centred
from etchlink.sheets.page import Page, bounds_of
from render.board.drawing.sketch import Palette
from render.board.style import ToneName
from render.ink.hatch import scan
from render.ink.model import Box, Shape
from render.ink.paths import Paths
from render.ink.solid import solid
from render.ink.wide import PITCH

LOGO_SHARE = 0.2
"""Of the page's short side: the side of a square as large as a logo that has no box."""
PHOTOGRAPH_SHARE = 0.3
"""The same for a photograph, which needs more lines to be known by."""
_FLAT_TONES: tuple[tuple[float, ToneName], ...] = ((0.7, "dark"), (0.4, "grey"), (0.15, "light"), (0, "faint"))
"""For fills that are darker than so much."""
_BLACK, _MOST_SOLID = 0.9, 12_000
"""Fills darker than the first are solid, unless that would take more millimetres of ink than the second."""
_ROWS, _PASSES = 8, ((0,), (4,), (1, 5), (3, 7), (2, 6))
"""A photograph is engraved: its lines thicken with its tone. Of so many rows of the pen, each tone adds these."""


def _artwork(item: Logo) -> Artwork:
    assert item.file, "checked when the design was built"
    return item.file


class LogoSetter(Setter[Logo]):
    def usual_size(self, item: Logo, page: Page) -> Size:
        stretch = math.sqrt(_artwork(item).aspect)
        share = PHOTOGRAPH_SHARE if item.is_photograph else LOGO_SHARE
        side = page.short * min(share, 0.6 / max(stretch, 1 / stretch))
        return side * stretch + page.grid.cell, side / stretch + page.grid.cell

    def box_within(self, item: Logo, window: Box, page: Page) -> Box:
        left, top, right, bottom = _artwork(item).fitted(*window).bounds
        return centred(*window.centre, max(right - left, 1), max(bottom - top, 1))

    def shapes(self, item: Logo, placed: Placed, design: Design, stage: Stage) -> list[Shape]:
        pen = design.widths.of(item.pen)
        box = placed.box.inset(min(pen / 2, placed.box.width / 4, placed.box.height / 4))
        artwork = _artwork(item).fitted(*box)
        if item.invert and not item.is_photograph:
            artwork = _negative(artwork, pen)
        lines = Shape(item.pen, lines=tuple(shapely.get_coordinates(line.simplify(pen / 20)) for line in artwork.lines))
        areas = [
            Area(part, darkness) for whole, darkness in artwork.areas for part in polygons_of(whole.simplify(pen / 20))
        ]
        if item.style == "line":
            return [*(Shape(item.pen, area.polygon) for area in areas), lines]
        if item.is_photograph:
            return [*_engraved(areas, item, design), lines]
        return [*_toned(areas, item, design), lines]

    def notes(self, item: Logo, placed: Placed, design: Design) -> list[str]:
        return list(_artwork(item).left_out)


def _toned(areas: list[Area], item: Logo, design: Design) -> list[Shape]:
    """Ink stands for a logo's dark parts, on any paper."""
    pen, palette = design.widths.of(item.pen), Palette(design.preset.tones, design.widths)
    black = math.fsum(polygon.area for polygon, darkness in areas if darkness > _BLACK)
    shapes = []
    for polygon, darkness in areas:
        if darkness > _BLACK and black < _MOST_SOLID * pen:
            shapes.append(Shape(item.pen, polygon, outline=False, lines=solid(polygon, pen)))
        else:
            tone = next(name for least, name in _FLAT_TONES if darkness > least)
            shapes.append(Shape(item.pen, polygon, palette.tone(tone)))
    return shapes


def _engraved(areas: list[Area], item: Logo, design: Design) -> list[Shape]:
    """Ink that is lighter than its paper stands for a photograph's light parts, or it would be a negative."""
    from PIL import ImageColor

    ink, paper = (ImageColor.getcolor(getattr(design.inks, name), "L") for name in (item.pen, "paper"))
    inks_the_light = (ink > paper) != item.invert  # type: ignore[operator]
    pen, lines = design.widths.of(item.pen), []
    lattice = cmath.rect(_ROWS * PITCH * pen, -math.tau / 8)
    for tone, rows in enumerate(_PASSES, 1):
        least = tone / (len(_PASSES) + 1)
        inked = [polygon for polygon, darkness in areas if (1 - darkness if inks_the_light else darkness) > least]
        # Cracks close, and flecks go that would cost a lift of the pen for a mere dot.
        region = shapely.MultiPolygon(inked).buffer(pen / 2, quad_segs=1).buffer(-0.7 * pen, quad_segs=1)
        rings = Paths.of_rings(np.array(polygons_of(region), object))
        lines += [line for row in rows for line in scan(rings, lattice, row / _ROWS).lines() if math.dist(*line) > pen]
    return [Shape(item.pen, lines=tuple(lines))]


def _negative(artwork: Artwork, pen: float) -> Artwork:
    """Ink for paper and paper for ink. A drawing with no ground of its own is cut out of a plate."""
    plate = shapely.box(*artwork.bounds)
    box = bounds_of(plate)
    if shapely.union_all([Polygon(area.polygon.exterior) for area in artwork.areas]).area < 0.99 * plate.area:
        artwork = artwork.fitted(*box.inset(0.1 * min(box.width, box.height)))
    gaps = shapely.union_all([line.buffer(pen, quad_segs=2) for line in artwork.lines])
    # The clearing takes away the slivers between neighbouring areas.
    ground = plate - shapely.union_all([area.polygon for area in artwork.areas]).buffer(pen / 4, join_style="mitre")
    turned = [(ground, 1.0), *((polygon, 1 - darkness) for polygon, darkness in artwork.areas if darkness <= _BLACK)]
    areas = (Area(part, darkness) for region, darkness in turned for part in polygons_of(region - gaps))
    return replace(artwork, areas=tuple(areas), lines=())
