"""A hidden message: its letters in the cells, the marks at which reading starts, and the blanks to fill in.

Lengths are in the puzzle's cells, so that what is legible in a cell is legible beside the blanks too.
"""

from __future__ import annotations

import textwrap
from dataclasses import dataclass, replace

import numpy as np
import shapely

from etchlink.puzzles.model import Cell
from etchlink.puzzles.numberlink.message import BLANK
from etchlink.puzzles.numberlink.puzzle import Numberlink
from etchlink.sheets.faces.face import ANSWER_PEN, PUZZLE_PEN, PlayingField
from render.ink.lettering import SMALLEST_TEXT, balanced, letter, wrap
from render.ink.model import Shape, Widths
from render.ink.solid import solid

USUAL_ADVICE = "Then read the letters along each path from the end with a solid corner: first 1, then 2 and so on."
"""It stands in for a puzzle's own, so that room can be planned before the puzzle is made."""
_LETTER, _LEAST_LETTER, _WIDEST = 0.28, 0.23, 0.27
"""The height of a letter, the least that a broad pen leaves it, and the most that it may be wide."""
_MIDDLE, _FURTHEST = 0.25, 0.385
"""From two sides of a cell to the middle of its letter, and to where the letter must end to be clear of a path."""
_MARK = (-0.46, -0.46), (-0.13, -0.46), (-0.46, -0.13)
"""A solid corner, about the centre of a clue."""
_TEXT, _LINE = 0.29, 0.47
"""The height of the advice's capitals, and from one of its lines to the next."""
_PITCH, _ROW, _SPELT = 0.7, 1.0, 0.46
"""From blank to blank, from row to row of them, and the height of the answer's capitals on them."""
_AROUND = 0.3
"""The room above the advice, and below the blanks."""


def least_lettered_cell(widths: Widths) -> float:
    """Millimetres at which these pens can letter a message."""
    return SMALLEST_TEXT * max(widths.puzzle / _LEAST_LETTER, widths.art / _SPELT)


def letter_shapes(puzzle: Numberlink, field: PlayingField) -> list[Shape]:
    """Each letter in the top left corner of its cell, and that corner filled in at the clue where a path starts."""
    shapes = [_in_corner(one.character, one.cell, field) for one in puzzle.letters]
    for pair in puzzle.pairs if puzzle.letters else ():
        mark = shapely.Polygon(np.multiply(_MARK, field.cell) + field.centre(pair.start))
        shapes.append(Shape(PUZZLE_PEN, lines=solid(mark.buffer(-field.pen_width / 2), field.pen_width)))
    return shapes


def _in_corner(character: str, place: Cell, field: PlayingField) -> Shape:
    """One letter of a message, in the top left corner of its cell and squeezed if it is wide.

    It is a capital, since a small letter would clog, and a lone capital would give away where a word starts.
    """
    capital = character.upper() if len(character.upper()) == 1 else character
    cell = field.cell
    # A broad pen draws a broad path, from which the letter must keep further away.
    shy = max(2.5 * field.pen_width / cell - (0.5 - _FURTHEST), 0)
    height = max(_LETTER - shy, _LEAST_LETTER) * cell
    shape = letter(capital, 0, 0, height, PUZZLE_PEN, weight=0.14 * height)
    points = np.concatenate(shape.lines)
    size = np.ptp(points, axis=0)
    squeeze = np.array([_WIDEST * cell / max(size[0], _WIDEST * cell), 1])
    size *= squeeze
    corner = np.add(field.centre(place), -0.5 * cell)
    corner += np.minimum(_MIDDLE * cell - size / 2, (_FURTHEST - min(shy, 0.015)) * cell - size)
    lines = tuple((line - points.min(axis=0)) * squeeze + corner for line in shape.lines)
    captions = tuple(one._replace(box=one.box._replace(left=corner[0], top=corner[1])) for one in shape.captions)
    return replace(shape, lines=lines, captions=captions)


@dataclass(frozen=True)
class Blanks:
    """How to read the message, and under that a blank for each of its letters.

    An overlay fills in blanks that were plotted earlier, so where they lie must not change.
    """

    advice: str
    pattern: str
    """The message with a blank for each letter; empty for a puzzle that has none."""
    width: float

    @property
    def depth(self) -> float:
        """The depth of the advice and the blanks, in cells; 0 for a puzzle with no message."""
        return 2 * _AROUND + self._advice_depth + _ROW * len(self._rows) if self.pattern else 0.0

    def empty(self, x: float, top: float, cell: float) -> list[Shape]:
        """The advice, the blanks and any signs between them, centred on ``x`` and hung from ``top``."""
        shapes = [
            letter(line, x, top + (_AROUND + (number + 0.5) * _LINE) * cell, _TEXT * cell, PUZZLE_PEN)
            for number, line in enumerate(balanced(self._sentences, _TEXT, self.width))
        ]
        for sign, middle, foot in self._places(x, top, cell):
            if sign == BLANK:
                half = 0.4 * _PITCH * cell
                shapes.append(Shape(PUZZLE_PEN, lines=(np.array([(middle - half, foot), (middle + half, foot)]),)))
            else:
                shapes.append(_above(sign, middle, foot, cell, PUZZLE_PEN))
        return shapes

    def filled(self, message: str, x: float, top: float, cell: float) -> list[Shape]:
        """The letters alone, to stand on the empty blanks."""
        spelt = zip(message.replace(" ", ""), self._places(x, top, cell), strict=False)
        return [
            _above(character, middle, foot, cell, ANSWER_PEN)
            for character, (sign, middle, foot) in spelt
            if sign == BLANK
        ]

    @property
    def _sentences(self) -> str:
        return f"Join the pairs. {self.advice}" if self.pattern else ""

    @property
    def _advice_depth(self) -> float:
        return _LINE * len(wrap(self._sentences, _TEXT, self.width))

    @property
    def _rows(self) -> list[str]:
        return textwrap.wrap(self.pattern, max(int(self.width / _PITCH), 1), break_on_hyphens=False)

    def _places(self, x: float, top: float, cell: float) -> list[tuple[str, float, float]]:
        """Each blank or sign, with the x of its middle and the y of its foot."""
        first = top + (_AROUND + self._advice_depth + _ROW) * cell
        return [
            (sign, x + (place - (len(row) - 1) / 2) * _PITCH * cell, first + number * _ROW * cell)
            for number, row in enumerate(self._rows)
            for place, sign in enumerate(row)
            if sign != " "
        ]


def _above(character: str, x: float, foot: float, cell: float, pen: str) -> Shape:
    """A character over the blank at ``x`` and ``foot``, high enough for a tail to clear it."""
    height = _SPELT * cell
    return letter(character, x, foot - 0.95 * height, height, pen, weight=0.125 * height)
