"""Placed parts, clear areas, and the figures of a book."""

from __future__ import annotations

from dataclasses import dataclass

from etchlink.base.lengths import Size
from etchlink.design.items import Clear, Item, Part
from etchlink.sheets.items.setter import Claim, Placed, Setter, Stage, clearing
from render.board.fixed.brief import Fitted
from render.board.fixed.fitting import fit, part_size
from render.board.fixed.fixtures import Fixture, Mount
from render.ink.model import Box, Shape


class PartSetter(Setter[Part]):
    def usual_size(self) -> Size:
        return part_size(self.item.name, self.page.grid)

    def check(self, box: Box) -> None:
        fit(Fitted(self.item.name, box), self.page.grid)

    def claims(self, placed: Placed) -> list[Claim]:
        return [Fitted(self.item.name, placed.box)]


class ClearSetter(Setter[Clear]):
    def claims(self, placed: Placed) -> list[Claim]:
        return [clearing(placed.window)]


@dataclass(frozen=True, kw_only=True)
class Figure(Item):
    """What a page has drawn for itself, such as running text or a worked example."""

    shapes: tuple[Shape, ...] = ()

    type = "figure"


class FigureSetter(Setter[Figure]):
    def claims(self, placed: Placed) -> list[Claim]:
        """A figure with no mount claims nothing, since it lies off the board or in another item's window."""
        return [Fixture(placed.window, placed.mount)] if placed.mount else []

    def shapes(self, placed: Placed, stage: Stage) -> list[Shape]:
        return list(self.item.shapes)


def figure(shapes: list[Shape], window: Box, mount: Mount | None = None) -> Placed:
    """Those shapes as an item in that window. With a mount, the board builds a part around them."""
    return Placed(Figure(shapes=tuple(shapes)), window, window, mount)
