"""Logos, placed parts, clear areas, and the figures of a book."""

from __future__ import annotations

import math
from dataclasses import dataclass

import shapely

from etchlink.base.artwork import Artwork
from etchlink.design.items import Clear, Item, Logo, Part
from etchlink.design.model import Design
from etchlink.sheets.items.setter import Claim, Placed, Setter, Size, Stage, centred
from etchlink.sheets.page import Page
from render.board.brief import Fitted, Island
from render.board.fitting import fit, part_size
from render.board.fixtures import Fixture
from render.board.sketch import SILK, Palette
from render.board.style import ToneName
from render.ink.model import Box, Shape
from render.ink.solid import solid

LOGO_SHARE = 0.2
"""Of the page's short side: the side of a square as large as a logo that has no box."""
_LOGO_TONES: tuple[tuple[float, ToneName], ...] = ((0.7, "dark"), (0.4, "grey"), (0.15, "light"), (0, "faint"))
"""For fills that are darker than so much."""
_BLACK, _MOST_SOLID = 0.9, 12_000
"""Fills darker than the first are solid, unless that would take more millimetres of ink than the second."""


def _artwork(item: Logo) -> Artwork:
    assert item.file, "checked when the design was built"
    return item.file


class LogoSetter(Setter[Logo]):
    def usual_size(self, item: Logo, page: Page) -> Size:
        stretch = math.sqrt(_artwork(item).aspect)
        side = min(LOGO_SHARE * page.short, 0.6 * page.short / max(stretch, 1 / stretch))
        return side * stretch + page.grid.cell, side / stretch + page.grid.cell

    def box_within(self, item: Logo, window: Box, page: Page) -> Box:
        left, top, right, bottom = _artwork(item).fitted(*window).bounds
        return centred(*window.centre, max(right - left, 1), max(bottom - top, 1))

    def shapes(self, item: Logo, placed: Placed, design: Design, stage: Stage) -> list[Shape]:
        pen, palette = design.widths.lettering, Palette(design.preset.tones, design.widths)
        artwork = _artwork(item).fitted(*placed.box.inset(min(pen / 2, placed.box.width / 4, placed.box.height / 4)))
        black = math.fsum(polygon.area for polygon, darkness in artwork.areas if darkness > _BLACK)
        shapes = []
        for polygon, darkness in artwork.areas:
            area, tone = polygon.simplify(pen / 20), next(name for least, name in _LOGO_TONES if darkness > least)
            if item.style == "line":
                shapes.append(Shape(SILK, area))
            elif darkness > _BLACK and black < _MOST_SOLID * pen:
                shapes.append(Shape(SILK, area, outline=False, lines=solid(area, pen)))
            else:
                shapes.append(Shape(SILK, area, palette.tone(tone)))
        lines = tuple(shapely.get_coordinates(line.simplify(pen / 20)) for line in artwork.lines)
        return [*shapes, Shape(SILK, lines=lines)]

    def notes(self, item: Logo, placed: Placed, design: Design) -> list[str]:
        return list(_artwork(item).left_out)


class PartSetter(Setter[Part]):
    def usual_size(self, item: Part, page: Page) -> Size:
        return part_size(item.name, page.grid)

    def check(self, item: Part, box: Box, page: Page) -> None:
        fit(Fitted(item.name, box), page.grid)

    def claims(self, item: Part, placed: Placed, page: Page) -> list[Claim]:
        return [Fitted(item.name, placed.box)]


class ClearSetter(Setter[Clear]):
    def usual_size(self, item: Clear, page: Page) -> Size:
        return 0.25 * page.short, 0.1 * page.short

    def claims(self, item: Clear, placed: Placed, page: Page) -> list[Claim]:
        return [Island(placed.window.polygon, wired=False)]


@dataclass(frozen=True, kw_only=True)
class Figure(Item):
    """What a page has drawn for itself, such as running text or a worked example."""

    shapes: tuple[Shape, ...] = ()

    type = "figure"


class FigureSetter(Setter[Figure]):
    def usual_size(self, item: Figure, page: Page) -> Size:
        return page.room.width, page.room.height

    def claims(self, item: Figure, placed: Placed, page: Page) -> list[Claim]:
        """Without a mount, it lies off the board or in another item's window."""
        return [Fixture(placed.window, placed.mount)] if placed.mount else []

    def shapes(self, item: Figure, placed: Placed, design: Design, stage: Stage) -> list[Shape]:
        return list(item.shapes)


def figure(shapes: list[Shape], window: Box, fixture: Fixture | None = None) -> Placed:
    return Placed(Figure(shapes=tuple(shapes)), window, window, fixture.mount if fixture else None)
