"""The measures of a page: its gutter, its frame and its sizes of lettering; and its look."""

from __future__ import annotations

import math
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

from etchlink.design.model import Design
from etchlink.errors import InputError
from etchlink.puzzles.kind import Kind
from etchlink.sheets.faces import face_of
from etchlink.sheets.faces.face import Face
from render.board.grid import EDGE
from render.board.sketch import SMALLEST_TEXT
from render.ink.model import Box

THINNEST_LINE = 0.26
"""Millimetres that a press is sure to print."""
SEVEN_POINTS = 1.8
"""The capitals of 7 pt type, in millimetres, rounded up."""

INCH = 25.4
GUTTERS = ((150, 0.375), (300, 0.5), (500, 0.625), (700, 0.75), (math.inf, 0.875))
"""Up to so many pages, so many inches."""
SMALLEST_FRAME = 22
"""In heights of small text."""

ART_CELL = 2.92
"""The finest art cell beside which a 7 pt silkscreen reference still fits."""
ART_CELLS_ACROSS = 64


def gutter_for(pages: int) -> float:
    return round(next(inches for most, inches in GUTTERS if pages <= most) * INCH, 3)


@dataclass(frozen=True)
class Paper:
    design: Design
    gutter: float
    """Added to the margin on the bound side."""
    number: int = 1
    plain: bool = False
    worksheet: bool = False
    numbered: bool = False

    def face(self, kind: Kind[Any]) -> Face[Any]:
        face = face_of(kind)
        return face.plain if self.plain or (self.worksheet and face.is_inky) else face

    def worded(self, rules: Iterable[str]) -> tuple[str, ...]:
        """The rules in words that suit the faces."""
        for usual, plain in {"the two connectors": "A and B"}.items() if self.plain else ():
            rules = [sentence.replace(usual, plain) for sentence in rules]
        return tuple(rules)

    @property
    def on_right(self) -> bool:
        return self.worksheet or self.number % 2 == 1

    @property
    def pen(self) -> float:
        """The broadest, which the page's measures must suit."""
        return max(self.design.widths)

    @property
    def frame(self) -> Box:
        left, top, width, height = self.design.frame
        return Box(left + self.gutter * self.on_right, top, width - self.gutter, height)

    @property
    def body(self) -> Box:
        """The frame above the line that holds the page's number."""
        return self.frame._replace(height=self.frame.height - 3.4 * self.small)

    @property
    def least(self) -> float:
        """The height of the smallest capitals that both a press and the pen can letter."""
        return max(SEVEN_POINTS, SMALLEST_TEXT * self.pen)

    @property
    def text(self) -> float:
        """The height of running text: about 9 pt on A4, and 8 pt on A5."""
        return max(2.25 * math.sqrt(min(self.design.paper) / 210), self.least)

    @property
    def small(self) -> float:
        return max(0.87 * self.text, self.least)

    @property
    def stroke(self) -> float:
        """The most that bold lettering reaches beyond its centre lines."""
        return max(self.pen, 0.12 * self.text)

    @property
    def art_cell(self) -> float:
        frame = self.frame
        if self.design.grid:
            columns, rows = self.design.grid
            return min(frame.width / (columns + 2 * EDGE), frame.height / (rows + 2 * EDGE))
        return max(ART_CELL, 9 * self.pen, min(frame.width, frame.height) / ART_CELLS_ACROSS)

    def check(self) -> None:
        if min(self.body.width, self.body.height) < SMALLEST_FRAME * self.small:
            raise InputError(
                f"Margins of {self.design.margin:g} mm and a gutter of {self.gutter:.3g} mm leave too little of {self} "
                "for a book. Choose a larger --paper, or a smaller --margin or --gutter."
            )

    def __str__(self) -> str:
        return f"{self.design.paper[0]:g}×{self.design.paper[1]:g} mm paper"
