"""Placed parts, clear areas, and the figures of a book."""

from __future__ import annotations

from dataclasses import dataclass

from etchlink.design.items import Clear, Item, Part
from etchlink.design.model import Design
from etchlink.sheets.items.setter import Claim, Placed, Setter, Size, Stage
from etchlink.sheets.page import Page
from render.board.fixed.brief import Fitted, Island
from render.board.fixed.fitting import fit, part_size
from render.board.fixed.fixtures import Fixture
from render.ink.model import Box, Shape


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
