"""The user's own picture: a flat logo in the preset's tones, or a photograph in hatch of its own."""

from __future__ import annotations

import cmath
import math
from collections.abc import Iterator
from dataclasses import replace

import numpy as np
import shapely
from shapely import Polygon

from etchlink.base.artwork import Area, Artwork
from etchlink.base.artwork.regions import polygons_of
from etchlink.base.lengths import Size
from etchlink.design.items import Logo
from etchlink.sheets.items.setter import Placed, Setter, Stage, centred
from etchlink.sheets.pens import grey_of
from render.board.drawing.sketch import Palette
from render.board.style import ToneName
from render.ink.hatch import scan
from render.ink.model import Box, Shape
from render.ink.paths import Paths
from render.ink.solid import solid
from render.ink.wide import PITCH

LOGO_SHARE = 0.2
"""A logo that has no box is as large as a square with this share of the page's short side."""
PHOTOGRAPH_SHARE = 0.3
"""The same for a photograph, which needs more lines to be known by."""
_FLAT_TONES: tuple[tuple[float, ToneName], ...] = ((0.7, "dark"), (0.4, "grey"), (0.15, "light"), (0, "faint"))
"""A fill takes the first tone whose darkness, from 0 to 1, it exceeds."""
_BLACK, _MOST_SOLID = 0.9, 12_000
"""Fills darker than ``_BLACK`` are solid, unless that would take more than ``_MOST_SOLID`` millimetres of ink."""
_ROWS, _PASSES = 8, ((0,), (4,), (1, 5), (3, 7), (2, 6))
"""A photograph is engraved in lines that thicken with its tone. A line has eight rows; each darker tone adds some."""


class LogoSetter(Setter[Logo]):
    @property
    def _artwork(self) -> Artwork:
        assert self.item.file, "checked when the design was built"
        return self.item.file

    def usual_size(self) -> Size:
        stretch, cell = math.sqrt(self._artwork.aspect), self.page.grid.cell
        share = PHOTOGRAPH_SHARE if self.item.is_photograph else LOGO_SHARE
        side = self.page.short * min(share, 0.6 / max(stretch, 1 / stretch))
        return side * stretch + cell, side / stretch + cell

    def box_within(self, window: Box) -> Box:
        width, height = Box.between(*self._artwork.fitted(*window).bounds).size
        return centred(*window.centre, max(width, 1), max(height, 1))

    def shapes(self, placed: Placed, stage: Stage) -> list[Shape]:
        item, pen = self.item, self.design.widths.of(self.item.pen)
        artwork = self._artwork.fitted(*placed.box.inset(min(pen / 2, min(placed.box.size) / 4)))
        if item.invert and not item.is_photograph:
            artwork = _negative(artwork, pen)
        lines = Shape(item.pen, lines=tuple(shapely.get_coordinates(line.simplify(pen / 20)) for line in artwork.lines))
        areas = [
            Area(part, darkness) for whole, darkness in artwork.areas for part in polygons_of(whole.simplify(pen / 20))
        ]
        if item.style == "line":
            return [*(Shape(item.pen, area.polygon) for area in areas), lines]
        if item.is_photograph:
            return [self._engraved(areas, pen), lines]
        return [*self._toned(areas, pen), lines]

    def _toned(self, areas: list[Area], pen: float) -> Iterator[Shape]:
        """A flat logo's areas, each solid or hatched by its darkness. Ink stands for the dark parts, on any paper."""
        palette = Palette(self.design.preset.tones, self.design.widths)
        black = math.fsum(polygon.area for polygon, darkness in areas if darkness > _BLACK)
        for polygon, darkness in areas:
            if darkness > _BLACK and black < _MOST_SOLID * pen:
                yield Shape(self.item.pen, polygon, outline=False, lines=solid(polygon, pen))
            else:
                tone = next(name for least, name in _FLAT_TONES if darkness > least)
                yield Shape(self.item.pen, polygon, palette.tone(tone))

    def _engraved(self, areas: list[Area], pen: float) -> Shape:
        """A photograph's areas as slanting lines that thicken with the tone.

        Ink that is lighter than its paper stands for the light parts, or the picture would be a negative.
        """
        item, inks = self.item, self.design.inks
        inks_the_light = (grey_of(getattr(inks, item.pen)) > grey_of(inks.paper)) != item.invert
        lattice, lines = cmath.rect(_ROWS * PITCH * pen, -math.tau / 8), []
        for tone, rows in enumerate(_PASSES, 1):
            least = tone / (len(_PASSES) + 1)
            inked = [polygon for polygon, darkness in areas if (1 - darkness if inks_the_light else darkness) > least]
            # Cracks close, and flecks go that would cost a lift of the pen for a mere dot.
            region = shapely.MultiPolygon(inked).buffer(pen / 2, quad_segs=1).buffer(-0.7 * pen, quad_segs=1)
            rings = Paths.of_rings(np.array(polygons_of(region), object))
            lines += [line for row in rows for line in scan(rings, lattice, row / _ROWS).lines()]
        return Shape(item.pen, lines=tuple(line for line in lines if math.dist(*line) > pen))


def _negative(artwork: Artwork, pen: float) -> Artwork:
    """The artwork with ink and paper swapped. A drawing with no ground of its own is cut out of a plate."""
    box = Box.between(*artwork.bounds)
    plate = box.polygon
    if shapely.union_all([Polygon(area.polygon.exterior) for area in artwork.areas]).area < 0.99 * plate.area:
        artwork = artwork.fitted(*box.inset(0.1 * min(box.size)))
    gaps = shapely.union_all([line.buffer(pen, quad_segs=2) for line in artwork.lines])
    # The clearing takes away the slivers between neighbouring areas.
    ground = plate - shapely.union_all([area.polygon for area in artwork.areas]).buffer(pen / 4, join_style="mitre")
    turned = [(ground, 1.0), *((polygon, 1 - darkness) for polygon, darkness in artwork.areas if darkness <= _BLACK)]
    areas = (Area(part, darkness) for region, darkness in turned for part in polygons_of(region - gaps))
    return replace(artwork, areas=tuple(areas), lines=())
