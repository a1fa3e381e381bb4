"""What a layout composes with. The layout names places as shares of the page, and each thing takes the best free spot.

A layout is written for upright paper, one way round. The easel mirrors it by the seed, and lays it on its side for
wide paper. Where the page is short of room, the layout is tried again with less *ease*: smaller things, closer
together.
"""

from __future__ import annotations

import math
from collections.abc import Mapping
from dataclasses import replace
from itertools import product

import numpy as np
from shapely.geometry.base import BaseGeometry

from etchlink.base.chance import Chance
from etchlink.design.items import ROLES, Clear, Item, Part, Puzzle, Text
from etchlink.design.settling import size_of
from etchlink.errors import InputError, one_of
from etchlink.sheets.items import setter_of
from etchlink.sheets.items.marking import legend_size
from etchlink.sheets.items.puzzle import PuzzleSetter, UnroutedSetter, extent_of, least_cell, why_least_cell
from etchlink.sheets.items.setter import IN_TWO_ROWS, Placed, Size, centred
from etchlink.sheets.items.text import block_size, title_size, usual_height
from etchlink.sheets.layouts.boards import inset_board, rescaled, rounded_off, with_outline
from etchlink.sheets.page import Page
from etchlink.sheets.placing import SHRINK, Berth, Placer, fits_in
from render.board.figures import chamfered
from render.board.packages import PACKAGES
from render.ink.model import Box

LARGEST_CELL_SHARE = 0.085
"""The most that one cell of a puzzle takes of the page's short side."""
INSET_SHARE, UNROUTED_INSET_SHARE = 0.3, 0.4
"""The most that a puzzle takes of the page's long side, on a board that is set into a panel."""
UNROUTED_GAIN = 1.12
"""An unrouted puzzle is so much larger than a framed one, since it has the frame's room too."""
_SHARE_ACROSS = {"left": 0.0, "centre": 0.5, "right": 1.0}


class NoRoomError(InputError):
    """Its message is the thing that found no room."""


class Easel:
    def __init__(self, page: Page, items: Mapping[str, Item], chance: Chance, ease: float, upended: bool) -> None:
        self.items, self.chance, self.ease = items, chance, ease
        self.mirrored, self.upended = chance.share() < 0.5, upended
        self.on_its_side = page.room.width > 1.15 * page.room.height
        self.has_own_title = bool(page.design.title)
        """Only a title that the user wrote may be large."""
        self.furniture: list[Placed] = []
        """The layout's own parts, which give way to any item."""
        self.decks: list[Box] = []
        """Daughterboards."""
        self.fill = 1.0
        """How much of the way to its panel's ends an inset board reaches."""
        self.middle = page.room.centre
        """Where an inset board is centred, with its puzzle."""
        self._is_reshaped = False
        self._homes: dict[str, Size] = {}
        """Where the layout wanted texts that the user has styled, and that ``finish`` places for that reason."""
        self._start(page)

    def _start(self, page: Page) -> None:
        self.placer = Placer(page, self.items)
        self.room, self.cell, self.short = page.room, page.grid.cell, page.short
        self.gap = math.ceil(self.ease * min(max(0.075 * self.short / self.cell, 4), 8))
        """The cells between things, and between pins and the board's edge. Buses run there."""

    @property
    def page(self) -> Page:
        return self.placer.page

    @property
    def is_inset(self) -> bool:
        """Whether the board is still the preset's own, set into a panel."""
        return self.page.grid.carrier is not None and not self._is_reshaped

    def rescale(self, least: float, most: float, upright: bool = False) -> None:
        """Give the art between ``least`` and ``most`` times the preset's cells across. Call this first."""
        self._start(rescaled(self.page, self.chance.within(least, most), upright))

    def face_up(self) -> None:
        """Take shares of the page as they are, whatever the seed and the paper."""
        self.mirrored = self.upended = self.on_its_side = False

    def at(self, x: float, y: float) -> Size:
        """The point at those shares of the room, across and down."""
        x, y = 1 - x if self.mirrored else x, 1 - y if self.upended else y
        x, y = (y, x) if self.on_its_side else (x, y)
        return self.room.left + x * self.room.width, self.room.top + y * self.room.height

    def zone(self, left: float, top: float, right: float, bottom: float) -> Box:
        """The box between those shares of the room."""
        (x0, x1), (y0, y1) = map(sorted, zip(self.at(left, top), self.at(right, bottom), strict=True))
        return Box(x0, y0, x1 - x0, y1 - y0)

    def shares(self, width: float, height: float) -> Size:
        """A size on the page as shares of the room, across and down the layout."""
        across, down = width / self.room.width, height / self.room.height
        return (down, across) if self.on_its_side else (across, down)

    def snapped(self, zone: Box) -> Box:
        """The nearest box of whole cells."""
        xs, ys = self.page.lattice
        left, top = float(xs[abs(xs - zone.left).argmin()]), float(ys[abs(ys - zone.top).argmin()])
        width, height = (round(side / self.cell) * self.cell for side in zone[2:])
        return Box(min(left, xs[-1] - width), min(top, ys[-1] - height), width, height)

    def reshape(self, outline: BaseGeometry) -> None:
        """Give the board another outline, unless the user has given it one. Call this before placing anything."""
        if self.page.design.outline is None:
            if not outline.intersects(self.room.polygon):
                raise NoRoomError("a board of so few cells")
            self._is_reshaped = True
            self.placer = Placer(with_outline(self.page, outline), self.items)

    def fill_panel(self, tips: bool = False) -> None:
        """Spread an inset board over its panel: with ``tips``, to a point at each end."""
        if self.is_inset:
            room = self.room.inset(2 * self.ease * self.cell)
            cut = 0.499 * min(room.width, room.height) * self.ease if tips else 0
            self.reshape(rounded_off(chamfered(*room, cut), self.cell))

    def puzzle(self, share: float, target: Size, within: Box | None = None, two_rows: bool = False) -> Box:
        """Place the puzzle, with cells that take that share of the short side. Returns its footprint.

        Several puzzles share ``within`` or the page. A board with none gets a large part there. With ``two_rows``
        its frame has pins only above and below.
        """
        puzzles = {name: item for name, item in self.items.items() if isinstance(item, Puzzle)}
        if len(puzzles) > 1:
            return self._several({name: item for name, item in puzzles.items() if not item.box}, within or self.room)
        if not any(item.unrouted for item in puzzles.values()):  # Around an unrouted one the art gives way first.
            share *= 0.75 + 0.25 * self.ease
        if not self.ease:
            share *= 0.65
        if not puzzles:
            side = 0.7 * share * self.short
            return self.subject(side, target, within) or centred(*target, side, side)
        ((name, item),) = puzzles.items()
        if self.is_inset:
            most = UNROUTED_INSET_SHARE if item.unrouted else INSET_SHARE
            share, target = min(share, most * max(self.room[2:]) / self.short), self.middle
        elif item.unrouted:
            share *= UNROUTED_GAIN
        if not self.ease and self.page.design.outline is None and self.page.design.sheets == (1, 1):
            # At one end, or with the user's items in a corner, it leaves all the other room in one piece.
            target, within = self.at(1 if len(self.page.design.items) > 1 else 0.5, 1), None
        if not item.box:
            cell = share * self.short / math.sqrt(math.prod(extent_of(item)))
            # Traces from so long a row of pins need room to gather and turn, or they could only end in vias.
            margin = self.gap if item.unrouted or self.ease < 1 else round(1.5 * self.gap)
            self._put_puzzle(name, item, cell, replace(self._berth(target, within), margin=margin), two_rows)
        footprint = self.placer.placed[name].footprint(self.page.grid)
        if self.is_inset:
            self.carry(self.middle if item.box else footprint.centre)
        if not self.ease:  # Words can flow into what is left, but a logo or a code cannot.
            for name, other in self.page.design.items:
                if not isinstance(other, Text) and name not in self.placer.placed:
                    self._put_anywhere(name, other)
        return footprint

    def _several(self, puzzles: Mapping[str, Puzzle], area: Box) -> Box:
        """In even rows, the last of them centred; or on a mural one to a sheet, if there are sheets enough."""
        sheets, count = self.page.sheets, max(len(puzzles), 1)
        if len(sheets) >= max(count, 2):
            places = [sheets[(2 * number + 1) * len(sheets) // (2 * count)] for number in range(count)]
        else:
            columns = max(range(1, count + 1), key=lambda n: min(area.width / n, area.height / math.ceil(count / n)))
            places = area.grid(math.ceil(count / columns), columns)
            shift = (len(places) - count) * places[0].width / 2
            places[-columns:] = [place._replace(left=place.left + shift) for place in places[-columns:]]
        for (name, item), place in zip(puzzles.items(), places, strict=False):
            room, (across, down) = place.inset((self.gap / 2 + 3) * self.cell), extent_of(item)
            cell = min(room.width / across, room.height / (down + 0.5))
            self._put_puzzle(name, item, cell, replace(self._berth(place.centre, None), margin=min(self.gap, 3)))
        return area

    def _put_puzzle(self, name: str, item: Puzzle, cell: float, berth: Berth, two_rows: bool = False) -> None:
        best, least = min(cell, LARGEST_CELL_SHARE * self.short), least_cell(item, self.page.design) + 1e-6
        steps = {max(best * 0.94**step, least): 1.5 * step for step in reversed(range(5 if self.ease else 30))}
        lines_up = item.unrouted and self.page.grid.upright
        if lines_up:
            # Traces run straight into clues that are a whole number of art cells apart, so such sizes are preferred.
            whole = self.cell * np.arange(math.ceil(min(steps) / self.cell), 1.1 * max(steps) / self.cell)
            steps |= {size: 24 * abs(math.log(size / max(steps))) - 3 for size in whole.tolist()}
        setter = UnroutedSetter() if item.unrouted else PuzzleSetter()
        choices = {setter.window_size(item, size, self.page): step for size, step in steps.items()}
        mount = setter.mounts(item, self.page)[0 if self.ease else -1]
        if two_rows and mount:
            mount = IN_TWO_ROWS.get(mount, mount)
        if not self.placer.put_best(name, item, [mount], choices, berth):
            columns, rows = size_of(item)
            blanks = " and its message's blanks" if item.message and not item.unrouted else ""
            raise NoRoomError(f"the {columns}×{rows} puzzle{blanks}, since {why_least_cell(item, self.page.design)}")
        if lines_up:
            self._line_up(name, item)

    def _line_up(self, name: str, item: Puzzle) -> None:
        """Move the puzzle by under a cell, if there is room, so that its first cell is centred on one of the art's."""
        placed, grid = self.placer.placed.pop(name), self.page.grid
        corner = np.array(placed.box[:2])
        first = corner + placed.box.width / size_of(item)[0] / 2
        left, top = (corner + grid.to_page(np.floor(grid.to_cells(first) + 1e-6) + 0.5) - first).tolist()
        if not self.placer.put(name, item, placed.box._replace(left=left, top=top)):
            self.placer.placed[name] = placed

    def carry(self, centre: Size) -> None:
        """Centre an inset board there, and grow it until it lies under the puzzles and the parts."""
        held = [one for one in self.placer.placed.values() if isinstance(one.item, Puzzle | Part)]
        # It grows in strides under a user's box, so that nudging the box seldom changes it.
        stride = 8 if any(one.item.box for one in held) else 1
        footprints = [one.footprint(self.page.grid) for one in held]
        self.placer.page = inset_board(self.page, centre, footprints, 2, stride, self.fill)

    def _berth(self, target: Size, within: Box | None) -> Berth:
        """For a thing with pins, which needs room all round for its buses."""
        area: BaseGeometry | None = within.polygon if within else None
        if self.page.grid.carrier and self._is_reshaped:  # The panel would otherwise do as well as the board.
            area = self.page.grid.outline.buffer(-self.cell) & (area or self.room.polygon)
        return Berth(target, self.gap, self.gap, area)

    def title(self, zone: Box, style: str = "silkscreen", align: str = "centre") -> None:
        """Place the title by itself. It runs up a tall zone, and ``align`` is the end of the zone that it keeps to."""
        if not (item := self._unplaced("the title")):
            return
        turn = 0 if zone.height < 2.2 * zone.width else 90 if zone.centre[0] < self.room.centre[0] else 270
        item = replace(item, style=item.style or (style if self.ease else "silkscreen"), turn=item.turn or turn)
        item = replace(item, align=align if item.align == "centre" else item.align)
        room = (zone.height, zone.width) if item.turn % 180 else (zone.width, zone.height)
        choices = {}
        for step in (12, 8, 5, 3, 2, 1, 0):
            width, depth = title_size(replace(item, turn=0), room, self.page, SHRINK**step)
            choices[(depth, width) if item.turn % 180 else (width, depth)] = step
        along = 1 - _SHARE_ACROSS[item.align] if item.turn in (90, 180) else _SHARE_ACROSS[item.align]
        anchor = (0.5, along) if item.turn % 180 else (along, 0.5)
        mounts = setter_of(item).mounts(item, self.page)
        # A row of pins needs room for its traces. Short of that, a plaque does without.
        mount = mounts[0] if self.gap > 3 else mounts[-1]
        berths = self._text_berths(zone, anchor, self.gap if mount not in (None, "plate") else min(self.gap, 2))
        if not any(self.placer.put_best("the title", item, [mount], choices, berth) for berth in berths):
            raise NoRoomError("the title, in letters that the pen can draw")

    def words(self, zone: Box, align: str = "left", off_board: bool = False) -> None:
        """Place the title, the rules and the legend, or those that have no place yet, one over another in a column.

        The column is about as wide as the zone. With ``off_board`` it stands on the paper beside a reshaped board.
        """
        texts = {}
        for name in (f"the {role}" for role in ROLES):
            if (item := self._unplaced(name)) and (item.turn or item.style not in (None, "silkscreen")):
                self._homes[name] = zone.centre
            elif item:
                texts[name] = replace(item, style="silkscreen", align=align if item.align == "centre" else item.align)
        if not texts:
            return
        choices, depths, spacing = {}, {}, (0.5 + 1.4 * self.ease) * self.page.air
        widths = [min(times * zone.width, self.room.width - 2 * self.cell) for times in (1, 0.75, 1.35, 2, 0.5, 4)]
        for step, (place, width) in product((0, 2, 5, 12)[: 2 if self.ease > 0.5 else None], enumerate(widths)):
            sizes = [self._text_size(item, width, zone.height, SHRINK**step) for item in texts.values()]
            size = max(width for width, _ in sizes), math.fsum(depth + spacing for _, depth in sizes) - spacing
            if size not in choices:
                choices[size], depths[size] = 3 * step + 2 * place, [depth for _, depth in sizes]
        berths = self._text_berths(zone, (_SHARE_ACROSS[align], 0.5), min(self.gap, 2))
        if off_board and self._is_reshaped:
            margin = berths[-1].margin if self.page.grid.carrier else 0  # A panel has an edge, but bare paper none.
            paper = self.page.design.frame.polygon - self.page.grid.outline.buffer(self.cell)
            berths = [replace(berths[-1], gap=min(self.gap, 1), margin=margin, area=paper, off_board=True), *berths]
        for berth in berths[: 1 if self.ease and not self.is_inset else None]:
            for size, window in self.placer.spots(choices, None, berth):
                if self._put_column(texts, window, depths[size], spacing):
                    return
        raise NoRoomError(f"{next(iter(texts))}, in letters that the pen can draw")

    def _text_size(self, item: Text, width: float, depth: float, scale: float) -> Size:
        """One text's part of a column that is to be about so wide and deep."""
        if item.role == "legend":
            return legend_size(self.page, scale, width)
        if item.role == "title":
            return title_size(item, (width, 0.45 * depth if self.has_own_title else depth), self.page, scale)
        return block_size(item, usual_height(item, self.page, scale), width, self.page)

    def _put_column(self, texts: Mapping[str, Text], window: Box, depths: list[float], spacing: float) -> bool:
        before, top = dict(self.placer.placed), window.top
        for (name, item), depth in zip(texts.items(), depths, strict=True):
            if not self.placer.put(name, item, window._replace(top=top, height=depth)):
                self.placer.placed = before
                return False
            top += depth + spacing
        return True

    def _text_berths(self, zone: Box, anchor: Size, margin: int) -> list[Berth]:
        """Words keep off an inset board's edge if they can. They lie on the board or on its panel, as the zone does."""
        berth = Berth((zone.left + anchor[0] * zone.width, zone.top + anchor[1] * zone.height), self.gap, margin)
        berth = replace(berth, anchor=anchor)
        if not self.is_inset:
            return [berth]
        panel = self.page.board - self.page.grid.outline.buffer(2 * self.cell)
        board = self.page.grid.outline.buffer(-2 * self.cell)
        return [replace(berth, area=board | panel, gap=min(self.gap, 4)), berth]

    def _unplaced(self, name: str) -> Text | None:
        item = self.items.get(name)
        return item if isinstance(item, Text) and name not in self.placer.placed else None

    def subject(self, side: float, target: Size, within: Box | None = None) -> Box | None:
        """A large part that suits the preset."""
        has_chips = self.page.design.preset.mount == "chip"
        return self.part(self.chance.pick(("die", "cpu")) if has_chips else "spiral", side, target, within)

    def part(self, name: str, side: float, target: Size, within: Box | None = None) -> Box | None:
        """A part in a square of so many millimetres or less. Returns its box, or ``None`` if it has no room."""
        item, key = Part(name=one_of(list(PACKAGES), name, "part")), f"furniture {len(self.furniture)}"
        sides = {max(round(side * SHRINK**step / self.cell), 1) * self.cell: step for step in range(6, -1, -1)}
        berth = replace(self._berth(target, within), gap=max(self.gap - 1, 2), margin=max(self.gap - 2, 2))
        if self.is_inset:
            berth = replace(berth, area=self.page.grid.outline.buffer(-2 * self.cell))
        if not self.placer.put_best(key, item, [None], {(side, side): step for side, step in sides.items()}, berth):
            return None
        return self._furnish(self.placer.placed.pop(key))

    def fix(self, name: str, zone: Box, on_board: bool = True) -> None:
        """A part that fills just those cells, if they are free."""
        box, item = self.snapped(zone), Part(name=name)
        is_held = self.page.grid.outline.contains(box.inset(0.3 * self.cell).polygon)
        may_overhang = self._is_reshaped and not on_board
        if (is_held or may_overhang) and fits_in(item, box, self.page) and not self.placer.clash(box):
            self._furnish(Placed(item, box, box))

    def keep_off(self, box: Box) -> None:
        """Place nothing more in that box, if there is ease enough to spare it."""
        if self.ease:
            self.placer.placed["furniture area"] = Placed(Clear(), box, box)

    def _furnish(self, part: Placed) -> Box:
        """With no ease left, items are placed as if the layout's parts were not there."""
        if self.ease:
            self.placer.placed[f"furniture {len(self.furniture)}"] = part
        self.furniture.append(part)
        return part.box

    def finish(self) -> None:
        """Place the items that the layout has not, and leave out the layout's parts that are in their way."""
        if self.is_inset and not self.page.design.puzzle and any(part.box for part in self.page.design.part):
            self.carry(self.middle)
        for name, item in self.items.items():
            if name not in self.placer.placed and not self._put_anywhere(name, item):
                self._clear_furniture()
                if not self._put_anywhere(name, item):
                    raise NoRoomError(name)
        self._clear_furniture()
        self.furniture = [part for part in self.furniture if not self.placer.clash(part.box)]

    def _clear_furniture(self) -> None:
        self.placer.placed = {name: one for name, one in self.placer.placed.items() if "furniture" not in name}

    def _put_anywhere(self, name: str, item: Item) -> bool:
        """Where there is most room. It shrinks only a little while the layout could still give way."""
        setter, chance = setter_of(item), Chance("place", self.page.design.board_seed, name)
        choices = {
            size: step + min(place, 1)
            for step in reversed(range(5 if self.ease > 0.25 else 14))
            for place, size in enumerate(setter.sizes(item, self.page, SHRINK**step))
        }
        target = self._homes.get(name) or (self.at(chance.share(), chance.share()) if self.ease else self.at(0, 0))
        gap = min(self.gap, 4)
        # Other items may stand on the panel around a board, but a part may not.
        area = self.page.grid.outline if isinstance(item, Part) else None
        berth = Berth(target, gap, gap, area, is_roomy=gap > 0 and name not in self._homes)
        mounts = setter.mounts(item, self.page)
        return self.placer.put_best(name, item, mounts[:1] if gap > 2 else mounts[1:] or mounts, choices, berth)
