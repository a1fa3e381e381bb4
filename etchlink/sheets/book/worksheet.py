"""A loose sheet for a class: a name and date line, the rules and the puzzles, inside a light circuit border."""

from __future__ import annotations

from collections.abc import Sequence

import numpy as np

from etchlink.base.chance import Chance
from etchlink.sheets.book.chips import Placement, place_on_paper
from etchlink.sheets.book.grids import Extent
from etchlink.sheets.book.page import BookPage
from etchlink.sheets.book.text import bold, prose, shortened
from etchlink.sheets.faces.face import PUZZLE_PEN
from render.board.drawing.sketch import COPPER
from render.board.figures import circle, rectangle
from render.ink.lettering import letter, text_width
from render.ink.model import Box, Line, Shape

WAYS = ((True, 1.5, 1.3), (True, 1.2, 1.1), (True, 1.0, 1.0), (False, 1.2, 1.0), (False, 0.0, 1.0))
"""From roomy to tight: whether there is a border, the size of the rules in heights of running text, and how many
times their least size the puzzles' cells must then be."""
LANES = 3
BORDER = 6.8
"""The room that the border takes, in the distance between two of its lanes."""


def lay_out_worksheet(
    page: BookPage, extents: Sequence[Extent], rules: Sequence[str]
) -> tuple[Placement, list[Shape]] | None:
    """The places of the puzzles and the sheet's own ink, in the roomiest way that fits; or ``None`` if none does."""
    pitch = max(page.text, 7 * page.pen)
    for border, scale, ease in WAYS:
        has_border = border and not page.folio.plain and min(page.frame.size) > 40 * pitch
        room = page.frame.inset(BORDER * pitch if has_border else 2 * page.stroke)
        size = max(scale * page.text, page.least)
        words, top = prose(rules, size, room.width), room.top + 8.4 * size
        below = top + words.depth + size
        placement = place_on_paper(page, room._replace(top=below, height=room.bottom - below), extents)
        if placement and all(
            chip.field.cell >= ease * extent.least - 1e-6 for chip, extent in zip(placement.chips, extents, strict=True)
        ):
            shapes = _head(page.folio.title, room, size) + words.shapes(room.left, top)
            return placement, [*shapes, _border(page, pitch)] if has_border else shapes
    return None


def _border(page: BookPage, pitch: float) -> Shape:
    """A bus that turns each corner. No board is solved for it, since even the sparest one takes twice the ink."""
    frame, chance = page.frame.inset(page.pen / 2), Chance("border", page.design.board_seed, page.folio.number)
    # Each side is drawn level, and then turned a quarter further than the last.
    lines, turn = [], np.eye(2)
    for corner, length in zip(rectangle(*frame), frame.size * 2, strict=False):
        lines += [line @ turn * pitch + corner for line in _side(length / pitch, chance)]
        turn = turn @ [[0, 1], [-1, 0]]
    return Shape(COPPER, lines=tuple(lines))


def _side(length: float, chance: Chance) -> list[Line]:
    """One side of the border: a bus runs from one corner through a chip.

    Its middle lane goes all the way, and the others stop at vias. A point gives its place along the side and then
    inwards, in the distance between two lanes.
    """
    chip, spare, via = chance.within(5, 0.14 * length), 0.04 * length, 0.32
    resumes = length - chance.within(5, 0.14 * length)
    lines = [rectangle(chip, 0, 3, LANES + 0.2), circle(chip + 0.55, 0.55, 0.15, step=45)]
    for lane, stagger in enumerate(chance.shuffled(range(LANES))):
        y, cut = 0.6 + lane, 2.6 - 0.586 * lane
        if lane == 1:  # The middle lane runs through a small part.
            middle = length * chance.within(0.45, 0.62)
            lines += [rectangle(middle - half, y - 0.36, 2 * half, 0.72) for half in (1, 0.55)]
            ends, starts = middle - 1, middle + 1
        else:
            ends, starts = chip + 4.5 + stagger * spare, resumes - stagger * spare
            lines += [circle(ends + via, y, via, step=30), circle(starts - via, y, via, step=30)]
        runs = [(y, y + cut), (y + cut, y), (chip, y)], [(chip + 3, y), (ends, y)], [(starts, y), (length - y - cut, y)]
        lines += map(np.array, runs)
    return lines


def _head(title: str, room: Box, size: float) -> list[Shape]:
    """The lines for a name and a date, and the title under them."""
    y, shapes = room.top + 1.5 * size, []
    for word, start, stop in (("Name", 0, 0.6), ("Date", 0.64, 1)):
        left, right = room.left + start * room.width, room.left + stop * room.width
        line = np.array([(left + text_width(word, size) + 0.6 * size, y + size / 2), (right, y + size / 2)])
        shapes += [letter(word, left, y, size, PUZZLE_PEN, align="left"), Shape(PUZZLE_PEN, lines=(line,))]
    title = " ".join(title.split())
    large = min(max(0.98 * room.width / max(text_width(title, 1), 1), size), 2 * size)
    return [*shapes, bold(shortened(title, large, room.width), room.left, room.top + 5.6 * size, large)]
