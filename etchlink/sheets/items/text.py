"""Text of one line or several, on a plaque or as silkscreen: the user's own, the title and the rules."""

from __future__ import annotations

import math
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import lru_cache, partial
from typing import cast

import numpy as np
import shapely

from etchlink.base.lengths import Size
from etchlink.design.items import Text
from etchlink.design.model import Design
from etchlink.design.settling import kind_of
from etchlink.errors import InputError
from etchlink.sheets.items.etching import BUS_REACH, etched, etched_area
from etchlink.sheets.items.marking import has_legend, has_title_block
from etchlink.sheets.items.puzzle import rules_of
from etchlink.sheets.items.setter import IN_TWO_ROWS, Claim, Placed, Setter, Stage, centred, clearing
from etchlink.sheets.page import Page, bounds_of
from render.board.drawing.sketch import SILK
from render.board.fixed.brief import Island
from render.board.fixed.fixtures import Mount
from render.ink.lettering import Align, letter_block, text_width, wrap
from render.ink.model import Box, Caption, Shape


@dataclass(frozen=True)
class _Font:
    usual: float
    """The height of its capitals as a share of the page's short side, where nothing says otherwise."""
    weight: float
    tracking: float
    """The width of its strokes and the extra space between its letters, in heights of its capitals."""
    largest: float = math.inf
    """The most that the height may be, as the same share."""


_FONTS = {
    None: _Font(usual=0.026, weight=0.12, tracking=0.06),
    "title": _Font(usual=0.022, weight=0.14, tracking=0.1),
    "rules": _Font(usual=0.0105, weight=0.1, tracking=0.0, largest=0.0125),
}
"""By the text's role."""
_ETCHED = _Font(usual=0.034, weight=0.2, tracking=0.16)
_PLAQUE_ACROSS, _PLAQUE_DOWN = 0.89, 0.78
"""The shares of a plaque's width and height that its words may take."""
_LEADING = 1.6
_SHORT_LINE, _LONG_TITLE = 40, 10
"""The most characters of a line that is kept whole, and of a kind's title that takes a band of the usual width."""
_LONGEST_WORD = 25
"""A word longer than so many heights of its capitals, such as a web address, may be broken."""
OPEN_TEXT = 7.5
"""Where capitals are so many pen widths tall, small letters stay open too. Text is this large if it has room."""
LEGIBLE = 1.03
"""Room is planned for capitals so many times as tall as the smallest that the pen can draw."""
_SPACING = 0.08
"""What is added between smaller letters, in their heights."""


class TextSetter(Setter[Text]):
    def __init__(self, item: Text, page: Page) -> None:
        super().__init__(item, page)
        self._font = _ETCHED if item.style == "etched" else _FONTS[item.role]
        self._pen, self._least = page.design.widths.lettering, LEGIBLE * page.least_text
        self._on_plaque = item.style in (None, "plaque")
        self._is_broken_by_hand = "\n" in item.text and max(map(len, item.text.split("\n"))) <= _SHORT_LINE
        """Such lines stay whole, as far as the pen allows. Longer ones are paragraphs."""

    def mounts(self) -> Sequence[Mount | None]:
        if not self._on_plaque:
            return (None,)
        plaques: list[Mount] = ["plate"] if self.page.grid.carrier else [IN_TWO_ROWS[self.design.preset.mount], "plate"]
        return plaques if self.item.style else [*plaques, None]

    def sizes(self, scale: float) -> Sequence[Size]:
        """A window for each of a few widths of line, the best first. Lines that were broken by hand stay whole."""
        height, widths = self._usual_height(scale), [share * self.page.short for share in (0.6, 0.4, 0.9, 0.25)]
        if self._is_broken_by_hand and height > self._least:
            widths = [math.inf]
        return list(dict.fromkeys(self._turned(self.block_size(height, width)) for width in widths))

    def size_in(self, room: Size, scale: float) -> Size:
        """Its window in about that room, with letters of that share of their usual size, if the pen allows."""
        if self.item.role == "title":
            return self._turned(self._title_band(*self._turned(room), scale))
        return self.block_size(self._usual_height(scale), room[0])

    def block_size(self, height: float, widest: float = math.inf) -> Size:
        """A level window that holds it in capitals of that height, and is no wider than ``widest`` if words allow."""
        measure = (_PLAQUE_ACROSS * widest if self._on_plaque else widest) / height - 1.5
        block = _block(self.item.text, math.floor(min(measure, 1000)), self._font.tracking)
        width, depth = ((side + self._font.weight) * height for side in block)
        if self._on_plaque:
            return (width + height) / _PLAQUE_ACROSS, max(depth, 1.6 * height) / _PLAQUE_DOWN
        return self.window_around(Box(0, 0, width, depth).inset(-1.005 * self._pen)).size

    def window_around(self, box: Box) -> Box:
        return box.inset(-self._reach_around(box))

    def box_within(self, window: Box) -> Box:
        return window.inset(self._reach_around(window) / (1 + 2 * BUS_REACH))

    def check(self, box: Box) -> None:
        self.lettered(box)

    def claims(self, placed: Placed) -> Sequence[Claim]:
        if placed.mount:
            return super().claims(placed)
        if self.item.style == "etched":
            return [Island(etched_area(placed.box, placed.window))]
        return [clearing(placed.window.inset(-self.page.air))]

    def shapes(self, placed: Placed, stage: Stage) -> list[Shape]:
        if self.item.style == "etched":
            return etched(self.lettered(placed.box), placed.box, placed.window, self.design.widths)
        if self.item.role != "rules" or not stage.done:
            return self.lettered(placed.box)
        # A step's sentence stands in place of the rules: as much of it as can be read.
        words = stage.steps[stage.done - 1].explain().split()
        dropped_at_a_time = 1 + len(words) // 20
        for count in range(len(words), 0, -dropped_at_a_time):
            with suppress(InputError):
                text = " ".join(words if count == len(words) else [*words[:count], "..."])
                return self._saying(text).lettered(placed.box)
        return []

    def lettered(self, box: Box) -> list[Shape]:
        """The words, as large as fit. Raises ``InputError`` if that would be too small for the pen."""
        shapes = self._level_letters(self._room_for_ink(box))
        return [_turned_in(box, shape, self.item.turn) for shape in shapes] if self.item.turn else shapes

    def _level_letters(self, room: Box) -> list[Shape]:
        """The words in level lines, as large as the room and the font allow."""
        item, font, tracking = self.item, self._font, self._font.tracking
        largest, border = font.largest * self.page.sheet_short, 0.0
        longest = max(text_width(line, 1, tracking) for line in item.text.split("\n")) + font.weight
        if self._is_broken_by_hand:
            largest = min(largest, room.width / (longest + 1e-6))
        if self._on_plaque:
            largest, border = min(largest, 0.64 * room.height), 0.07 * room.height
        elif item.role == "title" and len(item.text) > 1 and "\n" not in item.text:
            # A short title spreads out along its window. Capitals bear more of that than small letters.
            most = 0.35 if item.text.isupper() else 0.08
            spare = room.width / room.height * (1 + font.weight) - longest
            tracking += round(min(max(0.9 * spare / (len(item.text) - 1), 0), most), 3)
        block = partial(
            letter_block,
            item.text,
            pen=SILK,
            largest=max(largest, OPEN_TEXT * self._pen),
            smallest=self.page.least_text,
            weight_ratio=font.weight,
            tracking=tracking,
            align=cast(Align, item.align),
            leading=_LEADING,
        )
        with suppress(InputError):
            return block(room, smallest=OPEN_TEXT * self._pen)
        # Letters that are small for the pen would run together. So they stand further apart, and a border gives way.
        with suppress(InputError):
            return block(centred(*room.centre, room.width, room.height + 2 * border), tracking=tracking + _SPACING)
        return block(room)

    def _usual_height(self, scale: float = 1) -> float:
        """The height of its capitals at that share of their usual size, but no smaller than the pen allows."""
        return max(scale * max(self._font.usual * self.page.short, OPEN_TEXT * self._pen), self._least)

    def _title_band(self, widest: float, deepest: float, scale: float) -> Size:
        """A level window for the title: as large as the room if the user wrote it, and otherwise modest.

        The band does not follow the words while they fit, so that another title needs no other board.
        """
        length, is_unasked = len(self.item.text), self.design.title is None
        sample = self._saying("WWW" if length <= 3 else "WWWWWWWW")
        if is_unasked and length > _LONG_TITLE:
            sample = self
        # The sample is measured in very tall capitals, beside which the pen's width does not count.
        width, depth = sample.block_size(1000)
        height = 1000 * min(widest / width, deepest / depth)
        if is_unasked:
            height = min(height, self._usual_height())
        width, depth = sample.block_size(max(scale * height, self._least))
        least_width, least_depth = self.block_size(max(0.3 * scale * height, self._least), widest)
        return max(min(width, widest), least_width), max(depth, least_depth)

    def _saying(self, text: str) -> TextSetter:
        """A setter like this one, for other words."""
        return TextSetter(replace(self.item, text=text), self.page)

    def _turned(self, size: Size) -> Size:
        """From a size along and across its lines to one on the page, or back."""
        return size[::-1] if self.item.turn % 180 else size

    def _room_for_ink(self, box: Box) -> Box:
        """Where the words lie before they are turned."""
        width, height = self._turned(box.size)
        if self._on_plaque:
            return centred(*box.centre, _PLAQUE_ACROSS * width, _PLAQUE_DOWN * height)
        return centred(*box.centre, width, height).inset(self._pen)

    def _reach_around(self, box: Box) -> float:
        """How far the bus of etched letters reaches beyond their box; 0 for any other style."""
        return BUS_REACH * min(box.size) if self.item.style == "etched" else 0.0


def _turned_in(box: Box, shape: Shape, degrees: int) -> Shape:
    """The shape turned anticlockwise about the middle of the box, by a multiple of 90 degrees."""
    turn = np.linalg.matrix_power([[0, -1], [1, 0]], degrees // 90)
    lines = tuple((line - box.centre) @ turn + box.centre for line in shape.lines)
    inked = bounds_of(shapely.MultiLineString(lines))
    return replace(shape, lines=lines, captions=tuple(Caption(caption.text, inked) for caption in shape.captions))


@lru_cache(maxsize=1024)
def _block(text: str, measure: int, tracking: float) -> Size:
    """The width and depth of the text's ink, wrapped to lines ``measure`` wide. All are in heights of its capitals."""
    longest_word = max(text_width(word, 1, tracking) for word in text.split())
    lines = wrap(text, 1, max(measure, min(longest_word + 1e-6, _LONGEST_WORD)), tracking)
    has_tails = not (text.isascii() and text.isupper()) or "Q" in text
    return max(text_width(line, 1, tracking) for line in lines), (len(lines) - 1) * _LEADING + (1.4 if has_tails else 1)


def title_of(design: Design) -> str:
    """The user's title, or else the kinds of puzzle. A board has one unasked only in a title block."""
    if design.title is not None:
        return design.title
    if not design.puzzle:
        return design.preset.title if has_title_block(design) else ""
    titles = (
        kind_of(item).title_of(item.known.puzzle) if item.known else kind_of(item).title for item in design.puzzle
    )
    return " · ".join(dict.fromkeys(titles))


def words_of(role: str, design: Design) -> str:
    """What the text with that role says; empty if there is none, as for the rules until the puzzles are made."""
    if role == "title":
        return title_of(design).upper() if design.title is None else design.title
    if role == "legend":  # It draws no words of its own, so any will do to show that it is there.
        return role if has_legend(design) else ""
    if design.rules is not None:
        return design.rules
    rules = {rules_of(item): item.entry for item in design.puzzle if item.entry}
    if len(rules) == 1:
        return next(iter(rules))
    return "\n".join(f"{entry.kind.title_of(entry.puzzle)}: {text}" for text, entry in rules.items())
