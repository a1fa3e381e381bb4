"""The interface that every kind's drawing module fills."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass
from typing import Generic, NamedTuple

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from etchlink.base.lengths import Point
from etchlink.puzzles.kind import P
from etchlink.puzzles.model import Cell, Mark
from etchlink.sheets.faces.game_rules import GameRules
from render.board.figures import lines_of, rectangle
from render.ink.model import Box, Line, Shape

PUZZLE_PEN = "puzzle"
"""Draws clues, and whatever else must be read to solve the puzzle."""
GRID_PEN = "art"
"""Draws what should stand back from the clues: the grid and light hatching."""
ANSWER_PEN = "art"
"""Draws answers, as the copper that they stand for."""
GRID_LINE = 0.014
"""In cells. It takes a second pass on large paper, where one would be a hairline."""
PAIR_PEN = "pair "
"""With a number from 1 or a colour's name after it, a pen in a colour of its own."""


class Rim(NamedTuple):
    """The room that a face needs around its cells for counts and connectors, in cells."""

    left: float = 0.0
    top: float = 0.0
    right: float = 0.0
    bottom: float = 0.0


@dataclass(frozen=True)
class PlayingField:
    """Where a puzzle's cells lie on the page, and the pen that draws them."""

    left: float
    top: float
    cell: float
    columns: int
    rows: int
    pen_width: float
    coloured: bool = False
    """Whether each pair, where a kind has pairs, gets a pen of its own."""

    @property
    def box(self) -> Box:
        return Box(self.left, self.top, self.columns * self.cell, self.rows * self.cell)

    def centre(self, cell: Sequence[float]) -> Point:
        """The x and y on the page of a cell's middle. A row and a column with fractions give a point between cells."""
        return self.left + (cell[1] + 0.5) * self.cell, self.top + (cell[0] + 0.5) * self.cell

    def on_page(self, geometry: BaseGeometry) -> BaseGeometry:
        """From cells across and down from the field's top left corner, to millimetres on the page."""
        return shapely.transform(geometry, lambda points: points * self.cell + (self.left, self.top))

    def area(self, cells: Iterable[Cell]) -> BaseGeometry:
        """What those cells cover of the page."""
        squares = [shapely.box(column, row, column + 1, row + 1) for row, column in sorted(cells)]
        return self.on_page(shapely.union_all(squares).simplify(0))

    def partings(self, cells: Collection[Cell]) -> BaseGeometry:
        """The sides that two of those cells share."""
        upright = [((column, row), (column, row + 1)) for row, column in sorted(cells) if (row, column - 1) in cells]
        level = [((column, row), (column + 1, row)) for row, column in sorted(cells) if (row - 1, column) in cells]
        return self.on_page(shapely.MultiLineString(upright + level))

    def grid(self) -> Shape:
        """The outline of the field and the lines between its cells."""
        upright = [((column, 0), (column, self.rows)) for column in range(1, self.columns)]
        level = [((0, row), (self.columns, row)) for row in range(1, self.rows)]
        inner = lines_of(self.on_page(shapely.MultiLineString(upright + level)))
        return Shape(GRID_PEN, lines=(rectangle(*self.box), *inner), width=GRID_LINE * self.cell)

    def crosses(self, marks: Iterable[Mark], pen: str = ANSWER_PEN) -> Shape:
        """A cross for each mark that is ruled out: over its cell, or over the side that its link would pass through."""
        arms: list[Line] = []
        for cell, to, on in marks:
            if not on:
                x, y = np.add(self.centre(cell), self.centre(to or cell)) / 2
                arms += cross(x, y, max(self.pen_width, (0.08 if to else 0.12) * self.cell))
        return Shape(pen, lines=tuple(arms))


def cross(x: float, y: float, arm: float) -> tuple[Line, Line]:
    return np.array([(x - arm, y - arm), (x + arm, y + arm)]), np.array([(x + arm, y - arm), (x - arm, y + arm)])


def joined(lines: BaseGeometry) -> tuple[Line, ...]:
    """The lines joined end to end, so that the pen lifts as seldom as it can."""
    return lines_of(shapely.line_merge(lines).simplify(1e-6))


class Face(ABC, Generic[P]):
    """A kind's drawing module exports one instance as ``FACE``.

    A face must read in one ink, light on dark or dark on light, from 4 mm cells (a book's answers) to 60 mm.
    """

    rim: Rim = Rim()
    least_trace = 1.7
    """In pen widths. Traces are bolder than a grid however small it is, since in grey nothing else tells them apart."""

    is_inky = False
    """Whether the face alone takes more ink than a worksheet may, so that worksheets use the plain one."""
    legend = ""
    """For a book: what any sign of its own means in a part-solved puzzle."""
    sketch_legend = ""
    """For a book: what the dotted sketch of a step means."""

    @property
    def plain(self) -> Face[P]:
        """The variant that draws the puzzle as newspapers do. It has the same rim."""
        return self

    def reworded(self, rule: str) -> str:
        """A sentence of the kind's rules, in words that suit what this face draws."""
        return rule

    def remarks(self, puzzle: P) -> list[str]:
        """Sentences for the rules, on whatever this face draws that they do not mention."""
        return []

    def pair_pens(self, puzzle: P) -> list[str]:
        """Where a kind has pairs, the job of each one's own pen."""
        return []

    def shape(self, puzzle: P, field: PlayingField) -> BaseGeometry | None:
        """What the puzzle covers of the page, if that is less than its field."""
        return None

    @abstractmethod
    def game_rules(self, puzzle: P) -> GameRules:
        """For the page to play on: where the player may mark, what makes an answer, and how marks look."""

    @abstractmethod
    def clues(self, puzzle: P, field: PlayingField) -> list[Shape]:
        """The puzzle as it is set, back to front, clear wherever the pencil goes."""

    @abstractmethod
    def marks(self, puzzle: P, field: PlayingField, marks: Sequence[Mark]) -> list[Shape]:
        """An answer or part of one, with what is ruled out as small crosses.

        These go in front of the clues, or alone onto a sheet that already bears them, so they keep off all that
        must stay legible.
        """
