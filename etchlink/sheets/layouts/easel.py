"""What a layout composes with. The layout names places as shares of the page, and each thing takes the best free spot.

A layout is written for upright paper, one way round. The easel mirrors it by the seed, and lays it on its side for
wide paper. Where the page is short of room, the layout is tried again with less *ease*: smaller things, closer
together. ``puzzles.py`` and ``words.py`` put those two on the easel.
"""

from __future__ import annotations

import math
from collections.abc import Mapping

from shapely.geometry.base import BaseGeometry

from etchlink.base.chance import Chance
from etchlink.base.lengths import Point, Size
from etchlink.design.items import Item, Part, Puzzle
from etchlink.errors import InputError, one_of
from etchlink.sheets.items import setter_of
from etchlink.sheets.items.setter import Placed
from etchlink.sheets.layouts.boards import inset_board, rescaled, rounded_off, with_outline
from etchlink.sheets.page import Page
from etchlink.sheets.placing import SHRINK, Berth, Placer
from render.board.figures import chamfered
from render.board.fixed.brief import Fitted
from render.board.packages import PACKAGES
from render.ink.model import Box


class NoRoomError(InputError):
    """Something did not fit. The message names that thing."""


class Easel(Placer):
    def __init__(self, page: Page, items: Mapping[str, Item], chance: Chance, ease: float, upended: bool) -> None:
        self.design, self.items, self.chance, self.ease = page.design, items, chance, ease
        self.mirrored, self.upended = chance.share() < 0.5, upended
        self.on_its_side = page.room.width > 1.15 * page.room.height
        self.has_own_title = bool(page.design.title)
        """Only a title that the user wrote may be large."""
        self.furniture: list[Fitted] = []
        """The layout's own parts, which give way to any item."""
        self.decks: list[Box] = []
        """Daughterboards."""
        self.fill = 1.0
        """How much of the way to its panel's ends an inset board reaches."""
        self.middle = page.room.centre
        """Where an inset board is centred, with its puzzle."""
        self.is_reshaped = False
        self.homes: dict[str, Point] = {}
        """Where the layout wanted texts that the user has styled, and that ``finish`` places for that reason."""
        self._start(page)

    def _start(self, page: Page) -> None:
        super().__init__(page, self.items)
        self.room, self.cell, self.short = page.room, page.grid.cell, page.short
        self.gap = math.ceil(self.ease * min(max(0.075 * self.short / self.cell, 4), 8))
        """The cells between things, and between pins and the board's edge. Buses run there."""

    @property
    def is_inset(self) -> bool:
        """Whether the board is still the preset's own, set into a panel."""
        return self.page.grid.carrier is not None and not self.is_reshaped

    def rescale(self, least: float, most: float, upright: bool = False) -> None:
        """Give the art between ``least`` and ``most`` times the preset's cells across. Call this first."""
        self._start(rescaled(self.page, self.chance.within(least, most), upright))

    def face_up(self) -> None:
        """Take shares of the page as they are, whatever the seed and the paper."""
        self.mirrored = self.upended = self.on_its_side = False

    def at(self, x: float, y: float) -> Point:
        """The point at those shares of the room, across and down."""
        x, y = 1 - x if self.mirrored else x, 1 - y if self.upended else y
        return self.room.at(y, x) if self.on_its_side else self.room.at(x, y)

    def zone(self, left: float, top: float, right: float, bottom: float) -> Box:
        """The box between those shares of the room."""
        (x0, x1), (y0, y1) = map(sorted, zip(self.at(left, top), self.at(right, bottom), strict=True))
        return Box.between(x0, y0, x1, y1)

    def shares(self, width: float, height: float) -> Size:
        """A size on the page as shares of the room, across and down the layout."""
        across, down = width / self.room.width, height / self.room.height
        return (down, across) if self.on_its_side else (across, down)

    def snapped(self, zone: Box) -> Box:
        """The nearest box of whole cells."""
        xs, ys = self.page.lattice
        left, top = float(xs[abs(xs - zone.left).argmin()]), float(ys[abs(ys - zone.top).argmin()])
        width, height = (round(side / self.cell) * self.cell for side in zone.size)
        return Box(min(left, xs[-1] - width), min(top, ys[-1] - height), width, height)

    def reshape(self, outline: BaseGeometry) -> None:
        """Give the board another outline, unless the user has given it one. Call this before placing anything."""
        if self.design.outline is None:
            if not outline.intersects(self.room.polygon):
                raise NoRoomError("a board of so few cells")
            self.is_reshaped = True
            super().__init__(with_outline(self.page, outline), self.items)

    def fill_panel(self, tips: bool = False) -> None:
        """Spread an inset board over its panel: with ``tips``, to a point at each end."""
        if self.is_inset:
            room = self.room.inset(2 * self.ease * self.cell)
            cut = 0.499 * min(room.size) * self.ease if tips else 0
            self.reshape(rounded_off(chamfered(*room, cut), self.cell))

    def carry(self, centre: Point) -> None:
        """Centre an inset board there, and grow it until it lies under the puzzles and the parts."""
        held = [one for one in self.placed.values() if isinstance(one.item, Puzzle | Part)]
        # It grows in strides under a user's box, so that nudging the box seldom changes it.
        stride = 8 if any(one.item.box for one in held) else 1
        footprints = [one.footprint(self.page.grid) for one in held]
        self.page = inset_board(self.page, centre, footprints, stride, self.fill)

    def area_for_pins(self, within: Box | None = None) -> BaseGeometry | None:
        """Where a thing with pins must lie, if not anywhere. A panel would otherwise do as well as its board."""
        if self.page.grid.carrier and self.is_reshaped:
            return self.page.grid.outline.buffer(-self.cell) & (within or self.room).polygon
        return within.polygon if within else None

    def subject(self, share: float, target: Point, within: Box | None = None) -> Box | None:
        """A large part that suits the preset."""
        has_chips = self.design.preset.mount == "chip"
        return self.part(self.chance.pick(("die", "cpu")) if has_chips else "spiral", share, target, within)

    def part(self, name: str, share: float, target: Point, within: Box | None = None) -> Box | None:
        """A part in a square of that share of the short side, or less. Returns its box, if it has room."""
        item = Part(name=one_of(PACKAGES, name, "part"))
        cells = share * self.short / self.cell
        sides = {max(round(cells * SHRINK**step), 1) * self.cell: step for step in range(6, -1, -1)}
        area = self.page.grid.outline.buffer(-2 * self.cell) if self.is_inset else self.area_for_pins(within)
        berth = Berth(target, gap=max(self.gap - 1, 2), margin=max(self.gap - 2, 2), area=area)
        if not self.put_best("the part", item, {(side, side): step for side, step in sides.items()}, berth):
            return None
        return self._furnish(name, self.placed.pop("the part").box)

    def fix(self, name: str, zone: Box, on_board: bool = True) -> None:
        """A part that fills just those cells, if they are free."""
        box = self.snapped(zone)
        is_held = self.page.grid.outline.contains(box.inset(0.3 * self.cell).polygon)
        may_overhang = self.is_reshaped and not on_board
        if (is_held or may_overhang) and setter_of(Part(name=name), self.page).fits(box) and not self.clash(box):
            self._furnish(name, box)

    def keep_off(self, box: Box) -> None:
        """Place nothing more in that box. With no ease left, items are placed as if it were not there."""
        if self.ease:
            self.placed[f"furniture {len(self.placed)}"] = Placed(Part(), box, box)

    def _furnish(self, name: str, box: Box) -> Box:
        self.keep_off(box)
        self.furniture.append(Fitted(name, box))
        return box

    def finish(self) -> None:
        """Place the items that the layout has not, and leave out the layout's parts that are in their way."""
        if self.is_inset and not self.design.puzzle and any(part.box for part in self.design.part):
            self.carry(self.middle)
        for name, item in self.items.items():
            if not self.put_anywhere(name, item):
                self._clear_furniture()
                if not self.put_anywhere(name, item):
                    raise NoRoomError(name)
        self._clear_furniture()
        self.furniture = [part for part in self.furniture if not self.clash(part.box)]

    def _clear_furniture(self) -> None:
        self.placed = {name: one for name, one in self.placed.items() if "furniture" not in name}

    def put_anywhere(self, name: str, item: Item) -> bool:
        """Put an item that has no place yet where there is most room. Returns whether it now has one.

        It shrinks only a little while the layout could still give way.
        """
        if name in self.placed:
            return True
        setter, chance = setter_of(item, self.page), Chance("place", self.design.board_seed, name)
        choices = {
            size: step + min(place, 1)
            for step in reversed(range(5 if self.ease > 0.25 else 14))
            for place, size in enumerate(setter.sizes(SHRINK**step))
        }
        target = self.homes.get(name) or (self.at(chance.share(), chance.share()) if self.ease else self.at(0, 0))
        gap = min(self.gap, 4)
        # Other items may stand on the panel around a board, but a part may not.
        area = self.page.grid.outline if isinstance(item, Part) else None
        berth = Berth(target, gap, gap, area, is_roomy=gap > 0 and name not in self.homes)
        finest, *plainer = setter.mounts()
        mounts = plainer if plainer and gap <= 2 else [finest]
        return any(self.put_best(name, item, choices, berth, mount) for mount in mounts)
