"""The one flow for pages of panels: how to play, lessons, hints and answers.

A page has equal columns, which the panels fill row by row. It takes as many panels as fit with their smallest cells,
and then their pictures grow to fill it. In a wide column the caption stands beside the picture.
"""

from __future__ import annotations

import math
from bisect import bisect_left
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise

from etchlink.errors import InputError
from etchlink.sheets.book.art import banded, under_band
from etchlink.sheets.book.page import BookPage
from etchlink.sheets.book.pictures import Picture
from etchlink.sheets.book.text import Prose, bold, capitals_width, heading, prose
from etchlink.sheets.items.others import figure
from etchlink.sheets.plan import Plan
from render.ink.lettering import text_width
from render.ink.model import Box

MOST_ACROSS, MOST_DOWN = 4, 5
NARROWEST, GAP, HEAD = 17.0, 2.2, 2.8
"""The narrowest panel or caption, the gap between panels, and the depth of a heading, in heights of small text."""
TITLE = 1.3
"""The size of a panel's title, in the same heights."""
LARGEST_CELL = 11.0
"""In heights of running text."""
GROWTHS = [1.05**power for power in range(38, -1, -1)]
"""How many times their least size the cells of a page may be, from the most down to 1."""

Preface = Sequence[tuple[str, Prose]]
"""The text above a page's panels: sections, each with a heading that may be empty."""


@dataclass(frozen=True)
class Panel:
    title: str
    note: str
    """Follows the title, in capitals."""
    paragraphs: tuple[str, ...]
    picture: Picture | None


@dataclass(frozen=True)
class _Setting:
    """A panel at one width. Lengths are millimetres, and places are measured from its top left corner."""

    panel: Panel
    width: float
    cell: float
    caption: Prose
    caption_left: float
    caption_top: float
    depth: float
    """Infinite if the panel needs more width."""


Rows = list[list[_Setting]]


def preface_of(page: BookPage, sentences: Sequence[str]) -> Preface:
    """A preface of small text with no heading."""
    return [("", prose(sentences, page.small, under_band(page).width))] if sentences else []


def fits(page: BookPage, panels: Sequence[Panel], preface: Preface = (), growth: float = 1.0) -> bool:
    """Whether the panels go under the band and the preface, with cells of up to ``growth`` times their least size."""
    room = _under(preface, under_band(page))
    return any(_depth(page, _rows(page, panels, across, growth)) <= room.height for across in _column_counts(page))


def paginate(page: BookPage, panels: Sequence[Panel], preface: Preface = ()) -> list[slice]:
    """The slice of the panels that each page takes. The first page also has the preface, and if need be no more."""
    breaks = [0]
    while breaks[-1] < len(panels):
        breaks.append(breaks[-1] + _most_on_a_page(page, panels[breaks[-1] :], preface))
        preface = ()
    if len(breaks) > 2:
        # A last page that is less than half as full as the one before takes panels from that, until the two are even.
        before, last, end = breaks[-3:]
        if 2 * (end - last) < last - before:
            while last > (before + end + 1) // 2 and fits(page, panels[last - 1 :]):
                last -= 1
            breaks[-2] = last
    return [slice(*ends) for ends in pairwise(breaks)]


def _most_on_a_page(page: BookPage, panels: Sequence[Panel], preface: Preface) -> int:
    """How many of the first panels fit under the preface. A page with no preface takes one even if it does not fit."""
    room, most = _under(preface, under_band(page)), 0 if preface else 1
    for across in _column_counts(page):
        rows = _rows(page, panels[: across * MOST_DOWN], across, growth=1.0)
        while rows and _depth(page, rows) > room.height:
            rows.pop()
        most = max(most, sum(map(len, rows)))
    return most


def draw_panels(page: BookPage, title: str, panels: Sequence[Panel], preface: Preface = ()) -> Plan:
    """The plan of a page of panels, with the largest pictures that fit. It has no band if they need that room too."""
    has_band, small = fits(page, panels, preface), page.small
    whole = under_band(page) if has_band else page.body.inset(page.stroke)
    room, shapes, pictures = _under(preface, whole), [], []
    ways = [rows for across in _column_counts(page) if (rows := _grown(page, panels, across, room)) is not None]
    if not ways:
        raise InputError(f'The page "{title}" holds too much for {page.paper_name}. Choose a larger --paper.')
    rows = max(ways, key=lambda rows: math.fsum(setting.cell for row in rows for setting in row))
    for number, (name, text) in enumerate(preface):
        top = _under(preface[:number], whole).top
        if name:
            shapes += heading(page, name, room.left, room.right, top + text.height / 2, 1.15 * text.height)
        shapes += text.shapes(room.left, top + HEAD * text.height if name else top)
    air = min((room.height - _depth(page, rows)) / max(len(rows), 1), 4 * GAP * small)
    for number, row in enumerate(rows):
        top = room.top + _depth(page, rows[:number]) + GAP * small + number * air
        for column, setting in enumerate(row):
            panel, left = setting.panel, room.left + column * (setting.width + GAP * small)
            after, right = left + text_width(panel.title, TITLE * small) + small, left + setting.width
            note = panel.note if after + capitals_width(panel.note, small) <= right else ""
            shapes.append(bold(panel.title, left, top + TITLE * small / 2, TITLE * small))
            shapes += heading(page, note, after, right, top + (TITLE - 0.5) * small, small)
            shapes += setting.caption.shapes(left + setting.caption_left, top + setting.caption_top)
            if panel.picture:
                picture_width, _ = panel.picture.extent.size(setting.cell)
                # A picture lines up with its caption, or if it has none stands in the middle.
                indent = page.stroke if panel.paragraphs else (setting.width - picture_width) / 2
                pictures.append(panel.picture.placed(page, left + indent, top + HEAD * small, setting.cell))
    items = [figure(shapes, whole), *pictures]
    return banded(page, title, items) if has_band else page.plan(items)


def _under(preface: Preface, room: Box) -> Box:
    """What the preface leaves of the room."""
    depth = math.fsum(text.depth + (HEAD + 0.5 if name else 1) * text.height for name, text in preface)
    return room._replace(top=room.top + depth, height=room.height - depth)


def _column_counts(page: BookPage) -> range:
    """The numbers of columns that the page is wide enough for, from 1 up."""
    most = (under_band(page).width / page.small + GAP) // (NARROWEST + GAP)
    return range(1, min(max(int(most), 1), MOST_ACROSS) + 1)


def _depth(page: BookPage, rows: Rows) -> float:
    """The depth of the rows with the gaps between them."""
    return math.fsum(max(setting.depth for setting in row) for row in rows) + (len(rows) - 1) * GAP * page.small


def _grown(page: BookPage, panels: Sequence[Panel], across: int, room: Box) -> Rows | None:
    """The rows with the largest cells that fit the room, or ``None`` if not even the least do."""
    # The growths run from too large to fitting, so this finds the first one that fits.
    best = bisect_left(GROWTHS, True, key=lambda by: _depth(page, _rows(page, panels, across, by)) <= room.height)
    return _rows(page, panels, across, GROWTHS[best]) if best < len(GROWTHS) else None


def _rows(page: BookPage, panels: Sequence[Panel], across: int, growth: float) -> Rows:
    """The panels in rows of ``across``, with cells of up to ``growth`` times their least size."""
    width = under_band(page).grid(1, across, GAP * page.small)[0].width
    settings = [_set(page, panel, width, growth) for panel in panels]
    return [settings[start : start + across] for start in range(0, len(settings), across)]


def _set(page: BookPage, panel: Panel, width: float, growth: float) -> _Setting:
    """The panel set at that width, with its caption beneath the picture or beside it, whichever takes less depth."""
    small, cell, right, bottom = page.small, 0.0, 0.0, HEAD * page.small
    is_too_wide = text_width(panel.title, TITLE * small) > width
    if panel.picture:
        extent = panel.picture.extent
        largest = min(growth * extent.least, max(LARGEST_CELL * page.text, extent.least))
        cell = min(largest, extent.cell_in(width - 2 * page.stroke, math.inf))
        picture_width, picture_height = extent.size(cell)
        right, bottom = picture_width + GAP * small, bottom + picture_height
        is_too_wide = is_too_wide or cell < extent.least
    places = [(0.0, bottom + small)]
    if width - right >= NARROWEST * small:
        places.append((right, (HEAD + 1) * small))
    ways = []
    for left, top in places:
        caption = prose(panel.paragraphs, small, width - left)
        depth = math.inf if is_too_wide else max(bottom, top + caption.depth - small)
        ways.append(_Setting(panel, width, cell, caption, left, top, depth))
    return min(ways, key=lambda way: way.depth)
