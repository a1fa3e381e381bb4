"""The pages that a printer's book adds: its title, its copyright, its contents and the opening of each chapter."""

from __future__ import annotations

import numpy as np

from etchlink.sheets.book.art import banded, bearing, grid_in, mounted, sparing, under_band
from etchlink.sheets.book.page import BookPage
from etchlink.sheets.book.text import balanced_prose, prose
from etchlink.sheets.faces.face import GRID_PEN, PUZZLE_PEN
from etchlink.sheets.items.others import figure
from etchlink.sheets.items.setter import centred
from etchlink.sheets.plan import Plan
from render.ink.lettering import letter, letter_block, text_width
from render.ink.model import Box, Shape


def draw_title(page: BookPage) -> Plan:
    return _display(page, page.folio.title, page.folio.author, page.folio.remark)


def draw_chapter(page: BookPage) -> Plan:
    """The page that opens a chapter. The first of its facts says which chapter it is, and the others what it holds."""
    return _display(page, page.folio.chapter, "".join(page.folio.facts[:1]), "\n".join(page.folio.facts[1:]))


def draw_copyright(page: BookPage) -> Plan:
    folio, room = page.folio, page.frame.inset(page.stroke)
    holder = [f"Copyright © {folio.author}", "All rights reserved."] if folio.author else []
    lines = [" ".join(folio.title.split()), *holder, "", "Every puzzle has been proven to have exactly one answer."]
    words = prose(lines, page.text, room.width)
    return page.plan([figure(words.shapes(room.left, room.bottom - words.depth), room)])


def draw_contents(page: BookPage) -> Plan:
    """The table of contents: each section's name, a line, and the number of its first page."""
    room, listing, shapes = under_band(page), page.folio.contents, []
    pitch = min(6 * page.text, room.height / max(len(listing), 1))
    widest = max((text_width(name, 1) for name, _ in listing), default=0)
    size = max(min(1.5 * page.text, pitch / 1.8, room.width / (widest + 5)), page.least)
    for row, (name, number) in enumerate(listing):
        y = room.top + (row + 0.5) * pitch
        shapes.append(letter(name, room.left, y, size, PUZZLE_PEN, align="left"))
        shapes.append(letter(str(number), room.right, y, size, PUZZLE_PEN, align="right"))
        left, right = room.left + text_width(name, size) + size, room.right - text_width(str(number), size) - size
        if left < right:
            shapes.append(Shape(GRID_PEN, lines=(np.array([(left, y + size / 2), (right, y + size / 2)]),)))
    return banded(page, "Contents", [figure(shapes, room)])


def _display(page: BookPage, title: str, byline: str, remark: str) -> Plan:
    """A title on the chip of a board that takes half the page, and the other words beneath."""
    frame, preset, least = page.frame, page.design.preset, page.least
    board = Box(frame.left, frame.top + 0.08 * frame.height, frame.width, 0.52 * frame.height)
    grid = grid_in(page, board)
    chip = mounted(grid, centred(*board.centre, 0.74 * board.width, 0.54 * board.height), preset.mount)
    box = chip.window.inset(0.06 * chip.window.width)
    shapes = letter_block(title, box, PUZZLE_PEN, largest=max(box.height / 3, least), smallest=least, weight_ratio=0.16)
    top, beneath = frame.top + 0.67 * frame.height, []
    for text, size in ((byline, 1.8 * page.text), (remark, 1.15 * page.text)):
        words = balanced_prose(text.splitlines(), size, 0.95 * frame.width)
        beneath += words.shapes(frame.centre[0], top, "centre")
        top += words.depth + size / 2
    return page.plan([bearing(chip, shapes), figure(beneath, frame)], grid, sparing(preset, holes=True))
