"""A puzzle's grid at a size that can be read, with its ruler and its nameplate."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
import shapely

from etchlink.base.lengths import Size
from etchlink.design.items import Puzzle
from etchlink.puzzles.entry import Entry
from etchlink.puzzles.model import LEVELS, Mark
from etchlink.sheets.book.page import BookPage
from etchlink.sheets.book.text import bold, capitals, capitals_width, dotted, level_of
from etchlink.sheets.faces import face_of
from etchlink.sheets.faces.face import Face, PlayingField, Rim
from etchlink.sheets.items.puzzle import mark_shapes
from etchlink.sheets.items.setter import Placed, centred
from render.board.drawing.sketch import COPPER, SILK
from render.ink.lettering import letter, text_width
from render.ink.model import Box, Shape
from render.ink.solid import solid

SMALLEST_PICTURE_CELL = 4.0
"""Millimetres, for a puzzle that is only looked at."""
PENS_A_CELL = 12
"""Below this many pen widths a cell, clues run together."""
RULER_GAP = 0.7
"""From a grid to its ruler, in heights of the ruler's numbers."""


@dataclass(frozen=True)
class Extent:
    """What a layout must know of a puzzle."""

    face: Face[Any]
    columns: int
    rows: int
    least: float
    """The smallest that its cells may be, in millimetres."""
    ruler: Rim | None = None
    """If it has a ruler, the millimetres that this takes on each side."""

    def size(self, cell: float) -> Size:
        """Its width and height with cells of that size, counting its face's rim and its ruler."""
        left, top, right, bottom = self._margins(cell)
        return self.columns * cell + left + right, self.rows * cell + top + bottom

    def cell_in(self, width: float, height: float) -> float:
        """The largest cell with which it fits that width and height."""
        # Each side has a fixed part, which is the ruler, and a part that grows with the cell.
        fits = zip((width, height), self.size(0), self.size(1), strict=True)
        return min((room - fixed) / (with_unit_cells - fixed) for room, fixed, with_unit_cells in fits)

    def field_at(self, left: float, top: float, cell: float, page: BookPage) -> PlayingField:
        """Its cells, if its top left corner lies there."""
        margins = self._margins(cell)
        coloured = page.design.pair_colours
        return PlayingField(left + margins.left, top + margins.top, cell, self.columns, self.rows, page.pen, coloured)

    def field_in(self, box: Box, page: BookPage) -> PlayingField:
        """Its cells, as large as fit, in the middle of the box."""
        cell = self.cell_in(*box.size)
        whole = centred(*box.centre, *self.size(cell))
        return self.field_at(whole.left, whole.top, cell, page)

    def _margins(self, cell: float) -> Rim:
        """The millimetres that the face's rim and the ruler take on each side of the cells."""
        return Rim(*(rim * cell + ruler for rim, ruler in zip(self.face.rim, self.ruler or Rim(), strict=True)))


def planned_extent(page: BookPage, face: Face[Any], size: tuple[int, int], least: float) -> Extent:
    """The extent of a puzzle that has not been made yet."""
    return Extent(face, *size, max(least, PENS_A_CELL * page.pen))


def extent_of(page: BookPage, entry: Entry, least: float = SMALLEST_PICTURE_CELL) -> Extent:
    """The puzzle's extent. Its smallest cell is ``least``, or more if that is what it takes to letter clues in 7 pt."""
    face, columns, rows = page.face(entry.kind), entry.puzzle.width, entry.puzzle.height
    cell = planned_extent(page, face, (columns, rows), least).least
    while True:
        field = PlayingField(0, 0, cell, columns, rows, page.pen)
        clues = face.clues(entry.puzzle, field)
        lettered = min((caption.box.height for shape in clues for caption in shape.captions), default=page.least)
        if lettered >= page.least:
            return Extent(face, columns, rows, cell, _ruler_room(page, entry, field) if page.folio.numbered else None)
        cell = max(cell + 0.05, cell * page.least / lettered)


def _ruler_room(page: BookPage, entry: Entry, field: PlayingField) -> Rim:
    """How far the ruler stands out beyond the face's rim, on each side."""
    bounds = shapely.total_bounds([shape.captions[0].box.polygon for shape in ruler(page, entry, field)])
    beyond_cells = (bounds - field.box.bounds) * (-1, -1, 1, 1)
    return Rim(*np.maximum(beyond_cells - np.multiply(page.face(entry.kind).rim, field.cell), 0).round(6).tolist())


def ruler(page: BookPage, entry: Entry, field: PlayingField) -> list[Shape]:
    """Small numbers for the rows and columns, on the sides where they meet the fewest clues.

    Among counts they are lettered R1 and C1, so that none is taken for a clue. One that would meet a clue stands
    beyond it.
    """
    size, box, cell, face = page.least, field.box, field.cell, page.face(entry.kind)
    clues = face.clues(entry.puzzle, field) if any(face.rim) else []
    ink = shapely.MultiLineString([line for shape in clues for line in shape.lines])

    def label(initial: str, index: int, side: int, beyond: float) -> Shape:
        """The number of a row (``initial`` R) or a column (C), ``beyond`` millimetres further out than is usual.

        ``side`` is -1 for the left or the top, and 1 for the right or the bottom.
        """
        has_room = initial == "R" or text_width("C88", size) + RULER_GAP * size < cell
        has_initial = any(face.rim) and has_room
        text, out = f"{initial if has_initial else ''}{index + 1}", RULER_GAP * size + beyond
        x, y = field.centre((index, index))
        if initial == "R":
            x = box.centre[0] + side * ((box.width + text_width(text, size)) / 2 + out)
        else:
            y = box.centre[1] + side * ((box.height + size) / 2 + out)
        return letter(text, x, y, size, SILK)

    def meets_a_clue(shape: Shape) -> bool:
        return bool(ink.intersects(shape.captions[0].box.inset(-0.3 * size).polygon))

    labels = []
    for initial, count in (("R", field.rows), ("C", field.columns)):
        near = {side: [label(initial, index, side, beyond=0) for index in range(count)] for side in (-1, 1)}
        side = min(near, key=lambda side: sum(map(meets_a_clue, near[side])))
        for index, shape in enumerate(near[side]):
            labels.append(label(initial, index, side, max(face.rim) * cell) if meets_a_clue(shape) else shape)
    return labels


def marked(entry: Entry, face: Face[Any], field: PlayingField, marks: Sequence[Mark]) -> list[Shape]:
    """The puzzle's clues with those marks made."""
    return face.clues(entry.puzzle, field) + mark_shapes(entry, field, marks, face)


def placed_puzzle(entry: Entry, face: Face[Any], field: PlayingField) -> Placed:
    """One of the book's own puzzles. It is an item of the sheet, so that ``redraw`` can draw its answer."""
    return Placed(Puzzle(entry=entry, plain=face is not face_of(entry.kind)), field.box, field.box)


def nameplate(page: BookPage, entry: Entry, number: int, strip: Box) -> list[Shape]:
    """The puzzle's number on the left, and on the right its level and as much more about it as fits."""
    small, right, grade = page.small, strip.right - page.pen, entry.outcome.grade
    name, level = f"No. {number}", dotted(entry.kind.variant(entry.puzzle), level_of(entry))
    fitting = (strip.width - capitals_width(level, small) - 1.5 * small) / text_width(name, 1)
    height = max(min(0.56 * strip.height, fitting), small)
    room, y = strip.width - text_width(name, height) - 1.5 * small, strip.centre[1] + (height - small) / 2
    kind, size = entry.kind.title_of(entry.puzzle), f"{entry.puzzle.width}×{entry.puzzle.height}"
    choices = dotted(kind, size, level), dotted(kind, level), level
    text = next((one for one in choices if capitals_width(one, small) <= room), level_of(entry))
    shapes = [bold(name, strip.left + page.stroke, strip.centre[1], height)]
    if grade and capitals_width(text, small) + 5 * small <= room:
        right -= 5 * small
        # A bar of lamps, lit up to the level.
        lamps = Box(right + small, y - small / 2, 4 * small, small).grid(1, len(LEVELS), 0.4 * small)
        for index, lamp in enumerate(lamps):
            is_lit = index <= LEVELS.index(grade.level)
            shapes.append(Shape(COPPER, lines=solid(lamp.polygon, page.pen)) if is_lit else Shape(COPPER, lamp.polygon))
    return [*shapes, capitals(text, right, y, small, "right")]
