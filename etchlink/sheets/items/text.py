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

from etchlink.design.items import Text
from etchlink.design.model import Design
from etchlink.design.settling import kind_of
from etchlink.errors import InputError
from etchlink.sheets.items.etching import BUS_REACH, etched, etched_area
from etchlink.sheets.items.marking import has_legend, has_title_block
from etchlink.sheets.items.puzzle import rules_of
from etchlink.sheets.items.setter import IN_TWO_ROWS, Claim, Placed, Setter, Size, Stage, centred
from etchlink.sheets.page import Page, bounds_of
from render.board.drawing.sketch import SILK
from render.board.fixed.brief import Island
from render.board.fixed.fixtures import Mount
from render.ink.lettering import SMALLEST_TEXT, Align, letter_block, text_width, wrap
from render.ink.model import Box, Caption, Shape


@dataclass(frozen=True)
class _Font:
    usual: float
    """The height of its capitals as a share of the page's short side, where nothing says otherwise."""
    largest: float
    """The most that this share may be."""
    weight: float
    tracking: float
    """The width of its strokes and the extra space between its letters, in heights of its capitals."""


_FONTS = {
    None: _Font(0.026, math.inf, 0.12, 0.06),
    "title": _Font(0.022, math.inf, 0.14, 0.1),
    "rules": _Font(0.0105, 0.0125, 0.1, 0.0),
}
_ETCHED = _Font(0.034, math.inf, 0.2, 0.16)
_LEADING = 1.6
_SHORT_LINE = 40
"""In characters."""
_LONGEST_WORD = 25
"""In heights. A longer one, such as a web address, may be broken."""
OPEN_TEXT = 7.5
"""In pen widths: capitals beside which the small letters are quite open too. Text is this large if it has room."""
LEGIBLE = 1.03
"""The smallest capitals that are planned, over the smallest that the pen can draw."""
_SPACING = 0.08
"""What is added between smaller letters, in their heights."""


class TextSetter(Setter[Text]):
    def mounts(self, item: Text, page: Page) -> Sequence[Mount | None]:
        if item.style in ("silkscreen", "etched"):
            return (None,)
        pins = IN_TWO_ROWS[page.design.preset.mount]
        plaques: list[Mount | None] = ["plate"] if page.grid.carrier else [pins, "plate"]
        return plaques if item.style else [*plaques, None]

    def usual_size(self, item: Text, page: Page) -> Size:
        return self.sizes(item, page, 1)[0]

    def sizes(self, item: Text, page: Page, scale: float) -> Sequence[Size]:
        widths = [share * page.short for share in (0.6, 0.4, 0.9, 0.25)]
        if _is_broken_by_hand(item) and usual_height(item, page, scale) > LEGIBLE * page.least_text:
            widths = [math.inf]
        return list(dict.fromkeys(block_size(item, usual_height(item, page, scale), wide, page) for wide in widths))

    def window_around(self, item: Text, box: Box, page: Page) -> Box:
        return box.inset(-_reach_around(item, box.width, box.height))

    def box_within(self, item: Text, window: Box, page: Page) -> Box:
        return window.inset(_reach_around(item, window.width, window.height) / (1 + 2 * BUS_REACH))

    def check(self, item: Text, box: Box, page: Page) -> None:
        # Most boxes are plainly ample, which is far quicker to see than how the lines break best.
        room, least = _room_for_ink(item, box, page.design), page.least_text
        width, depth = _block(item.text, math.floor(room.width / least) - 1, _font(item).tracking)
        if (width + 1) * least > room.width or (depth + 1) * least > room.height:
            lettered(item, box, page.design)

    def claims(self, item: Text, placed: Placed, page: Page) -> Sequence[Claim]:
        if placed.mount:
            return super().claims(item, placed, page)
        if item.style == "etched":
            return [Island(etched_area(placed.box, placed.window))]
        return [Island(placed.window.inset(-page.air).polygon, wired=False)]

    def shapes(self, item: Text, placed: Placed, design: Design, stage: Stage) -> list[Shape]:
        if item.style == "etched":
            return etched(lettered(item, placed.box, design), placed.box, placed.window, design.widths)
        if item.role != "rules" or not stage.done:
            return lettered(item, placed.box, design)
        # A step's sentence stands in place of the rules: as much of it as can be read.
        words = stage.steps[stage.done - 1].explain().split()
        for count in range(len(words), 0, -1 - len(words) // 20):
            try:
                text = " ".join(words if count == len(words) else [*words[:count], "..."])
                return lettered(replace(item, text=text), placed.box, design)
            except InputError:
                continue
        return []


def usual_height(item: Text, page: Page, scale: float = 1) -> float:
    """The height of its capitals at that share of their usual size, but no smaller than the pen allows."""
    usual = max(_font(item).usual * page.short, OPEN_TEXT * page.design.widths.lettering)
    return max(scale * usual, LEGIBLE * page.least_text)


def title_size(item: Text, room: Size, page: Page, scale: float = 1) -> Size:
    """A band for a level title: as large as ``room`` holds if the user wrote it, and otherwise modest.

    The band does not follow the words while they fit, so that another title needs no other board.
    """
    sample = replace(item, text="W" * (3 if len(item.text) <= 3 else 8))
    if page.design.title is None and len(item.text) > len("NUMBERLINK"):
        sample = item
    width, depth = block_size(sample, 1000, math.inf, page)
    height = 1000 * min(room[0] / width, room[1] / depth)
    if page.design.title is None:
        height = min(height, usual_height(item, page))
    least = LEGIBLE * page.least_text
    width, depth = block_size(sample, max(scale * height, least), math.inf, page)
    words = block_size(item, max(0.3 * scale * height, least), room[0], page)
    return max(min(width, room[0]), words[0]), max(depth, words[1])


def lettered(item: Text, box: Box, design: Design) -> list[Shape]:
    """As large as fits. Raises ``InputError`` if that would be too small for the pen."""
    font, pen = _font(item), design.widths.lettering
    room = _room_for_ink(item, box, design)
    largest = font.largest * (min(design.paper) - 2 * design.margin)
    if item.style in (None, "plaque"):
        largest = min(largest, 0.64 * room.height)
    tracking = font.tracking
    if _is_broken_by_hand(item):
        longest = max(text_width(line, 1, tracking) for line in item.text.split("\n"))
        largest = min(largest, room.width / (longest + font.weight + 1e-6))
    if item.role == "title" and item.style in ("silkscreen", "etched") and len(item.text) > 1 and "\n" not in item.text:
        # A short title spreads out along its window. Capitals bear more of that than small letters.
        most = 0.35 if item.text.isupper() else 0.08
        spare = room.width / room.height * (1 + font.weight) - text_width(item.text, 1, tracking) - font.weight
        tracking += round(min(max(0.9 * spare / (len(item.text) - 1), 0), most), 3)
    block = partial(
        letter_block, item.text, pen=SILK, largest=max(largest, OPEN_TEXT * pen), weight_ratio=font.weight,
        align=cast(Align, item.align), leading=_LEADING,
    )  # fmt: skip
    # Letters that are small for the pen would run together. They stand further apart, and a plaque's border gives way.
    border = 0.07 * room.height if item.style in (None, "plaque") else 0
    roomier = centred(*room.centre, room.width, room.height + 2 * border)
    for within, least, more in ((room, OPEN_TEXT, 0), (roomier, SMALLEST_TEXT, _SPACING)):
        with suppress(InputError):
            shapes = block(within, smallest=least * pen, tracking=tracking + more)
            break
    else:
        shapes = block(room, smallest=SMALLEST_TEXT * pen, tracking=tracking)
    return [_turned(shape, box, item.turn) for shape in shapes] if item.turn else shapes


def _is_broken_by_hand(item: Text) -> bool:
    """Such lines stay whole, as far as the pen allows. Longer ones are paragraphs."""
    return "\n" in item.text and max(map(len, item.text.split("\n"))) <= _SHORT_LINE


def _font(item: Text) -> _Font:
    return _ETCHED if item.style == "etched" else _FONTS[item.role]


def _room_for_ink(item: Text, box: Box, design: Design) -> Box:
    """Before it is turned."""
    width, height = (box.height, box.width) if item.turn % 180 else (box.width, box.height)
    on_plaque = item.style in (None, "plaque")
    side, top = (0.055 * width, 0.11 * height) if on_plaque else (design.widths.lettering,) * 2
    return centred(*box.centre, width - 2 * side, height - 2 * top)


def _turned(shape: Shape, box: Box, degrees: int) -> Shape:
    turn = np.linalg.matrix_power([[0, -1], [1, 0]], degrees // 90)
    lines = tuple((line - box.centre) @ turn + box.centre for line in shape.lines)
    captions = tuple(Caption(caption.text, bounds_of(shapely.MultiLineString(lines))) for caption in shape.captions)
    return replace(shape, lines=lines, captions=captions)


def block_size(item: Text, height: float, widest: float, page: Page) -> Size:
    """The window that holds it in capitals of that height, and is no wider than ``widest`` if its words allow."""
    font, on_plaque = _font(item), item.style in (None, "plaque")
    measure = (0.89 if on_plaque else 1) * widest / height - 1.5
    wide, deep = _block(item.text, math.floor(min(measure, 1000)), font.tracking)
    width, depth = (wide + font.weight) * height, (deep + font.weight) * height
    if on_plaque:
        width, depth = (width + height) / 0.89, max(depth, 1.6 * height) / 0.78
    else:
        spare = 2.01 * page.design.widths.lettering
        spare += 2 * _reach_around(item, width + spare, depth + spare)
        width, depth = width + spare, depth + spare
    return (depth, width) if item.turn % 180 else (width, depth)


@lru_cache(maxsize=1024)
def _block(text: str, measure: int, tracking: float) -> Size:
    """The width and depth of its ink in lines of that measure, all in heights of its capitals. Words stay whole."""
    longest_word = max(text_width(word, 1, tracking) for word in text.split())
    lines = wrap(text, 1, max(measure, min(longest_word + 1e-6, _LONGEST_WORD)), tracking)
    has_tails = not (text.isascii() and text.isupper()) or "Q" in text
    return max(text_width(line, 1, tracking) for line in lines), (len(lines) - 1) * _LEADING + (1.4 if has_tails else 1)


def _reach_around(item: Text, width: float, height: float) -> float:
    return BUS_REACH * min(width, height) if item.style == "etched" else 0.0


def title_of(design: Design) -> str:
    """The user's title, or else the kinds of puzzle. A board has one unasked only in a title block."""
    if design.title is not None:
        return design.title
    if not design.puzzle:
        return design.preset.title if has_title_block(design) else ""
    known = ((kind_of(item), item.entry or item.found) for item in design.puzzle)
    return " · ".join(dict.fromkeys(kind.title_of(one.puzzle) if one else kind.title for kind, one in known))


def words_of(role: str, design: Design) -> str:
    """What the text with that role says; empty if there is none, as for the rules until the puzzles are made."""
    if role == "title":
        return title_of(design).upper() if design.title is None else design.title
    if role == "legend":
        return role if has_legend(design) else ""
    if design.rules is not None:
        return design.rules
    rules = {rules_of(item): item.entry for item in design.puzzle if item.entry}
    if len(rules) == 1:
        return next(iter(rules))
    return "\n".join(f"{entry.kind.title_of(entry.puzzle)}: {text}" for text, entry in rules.items())
