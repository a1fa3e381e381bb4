"""What the plain faces share: bold borders and bare figures, as in a newspaper."""

from __future__ import annotations

from collections.abc import Iterable, Sequence

import shapely
from shapely.geometry.base import BaseGeometry

from etchlink.puzzles.model import Cell
from etchlink.sheets.faces.face import PUZZLE_PEN, PlayingField, joined
from render.ink.lettering import letter, text_width
from render.ink.model import Shape
from render.ink.solid import solid

BORDER = 0.09
"""In cells."""


def borders(areas: Iterable[BaseGeometry], field: PlayingField) -> Shape:
    """One bold line along the edges of all those areas."""
    width = max(min(BORDER * field.cell, 4.2 * field.pen_width), 2.8 * field.pen_width)
    return Shape(PUZZLE_PEN, lines=joined(shapely.union_all([area.boundary for area in areas])), width=width)


def filled(cells: Iterable[Cell], field: PlayingField) -> Shape:
    return Shape(PUZZLE_PEN, lines=solid(field.area(cells), field.pen_width))


def figure_height(text: str, field: PlayingField) -> float:
    """The height at which to letter a clue. A long one shrinks to stay inside its cell."""
    return field.cell * min(0.46, 0.68 / max(text_width(text, 1), 1))


def figure(text: str, centre: Sequence[float], field: PlayingField) -> Shape:
    """A clue in bold figures, centred on that point of the page."""
    height = figure_height(text, field)
    x, y = centre
    return letter(text, x, y, height, PUZZLE_PEN, weight=0.14 * height)


def corner_note(text: str, cell: Cell, field: PlayingField) -> Shape:
    """Small lettering in the top left corner of a cell."""
    x, y = field.centre(cell)
    return letter(text, x - 0.4 * field.cell, y - 0.29 * field.cell, 0.22 * field.cell, PUZZLE_PEN, align="left")
