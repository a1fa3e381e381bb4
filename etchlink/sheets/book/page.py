"""One page of a book: what it holds, and the measures of its frame and its lettering."""

from __future__ import annotations

import math
from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Annotated, Any, Literal

from msgspec import Meta

from etchlink.design.book import MAX_AUTHOR, MAX_GUTTER
from etchlink.design.model import Design
from etchlink.design.values import MAX_TITLE
from etchlink.errors import InputError
from etchlink.puzzles.entry import Entry
from etchlink.puzzles.kind import Kind
from etchlink.sheets.faces import face_of
from etchlink.sheets.faces.face import Face
from etchlink.sheets.items.setter import Placed
from etchlink.sheets.plan import Plan
from render.board.grid import EDGE, Grid
from render.board.style import Style
from render.ink.lettering import SMALLEST_TEXT
from render.ink.model import Box

Part = Literal[
    "cover", "wrap", "title", "copyright", "contents", "how to play", "lessons", "chapter", "puzzles", "hints",
    "answers", "blank",
]  # fmt: skip
MOST_HINTED = 100
"""The most puzzles from the first that has a hint on a page to the last."""

SEVEN_POINTS = 1.8
"""The capitals of 7 pt type, in millimetres, rounded up."""
SMALLEST_FRAME = 22
"""In heights of small text."""
ART_CELL = 2.92
"""The finest art cell beside which a 7 pt silkscreen reference still fits."""
ART_CELLS_ACROSS = 64

Number = Annotated[int, Meta(ge=1, le=1_000_000)]
Index = Annotated[int, Meta(ge=0)]
Sentence = Annotated[str, Meta(max_length=400)]
Sentences = Annotated[tuple[Sentence, ...], Meta(max_length=40)]


@dataclass(frozen=True)
class Folio:
    """What a page shows besides its puzzles. A recipe holds it, and its limits are checked when one is read."""

    part: Part
    number: Number
    """From 1. Odd pages lie on the right."""
    title: Annotated[str, Meta(max_length=MAX_TITLE)]
    """The book's title."""
    gutter: Annotated[float, Meta(ge=0, le=MAX_GUTTER)]
    """Millimetres added to the margin on the bound side."""
    first: Number = 1
    """The number of the page's first puzzle."""
    rules: Sentences = ()
    """The rules on a page of how to play, and the names of the deductions on a page of lessons."""
    facts: Sentences = ()
    """The page's other running text."""
    remark: Sentence = ""
    """The cover's subtitle, or the pages that the foot of a page of puzzles points to."""
    plain: bool = False
    worksheet: bool = False
    unrouted: bool = False
    numbered: bool = False
    """Whether grids have rulers."""
    hints: Annotated[tuple[tuple[Index, Index], ...], Meta(max_length=24)] | None = None
    """For each hint, its puzzle on this page and its step, both from 0."""
    author: Annotated[str, Meta(max_length=MAX_AUTHOR)] = ""
    chapter: Sentence = ""
    """The name of the chapter, or of the round of hints."""
    contents: tuple[tuple[Sentence, Number], ...] = ()
    spine: Annotated[float, Meta(ge=0, le=1000)] = 0.0
    """The width of a wrap's spine, in millimetres."""


@dataclass(frozen=True)
class BookPage:
    design: Design
    folio: Folio
    entries: tuple[Entry, ...] = ()
    """On a cover and on a page that teaches, these are examples, which are not among the book's puzzles."""

    def with_folio(self, entries: Iterable[Entry] = (), **changes: Any) -> BookPage:
        """A page like this one, with other puzzles if any are given."""
        return BookPage(self.design, replace(self.folio, **changes), tuple(entries) or self.entries)

    def with_design(self, **changes: Any) -> BookPage:
        return replace(self, design=replace(self.design, **changes))

    def plan(self, items: Iterable[Placed], grid: Grid | None = None, style: Style | None = None) -> Plan:
        """The plan of this page. Its board, if it has one, is solved around the items that have a mount."""
        seed = f"{self.design.board_seed}/{self.folio.part}/{self.folio.number}"
        board = None if self.folio.plain else grid
        return Plan(tuple(items), board, style or self.design.preset, seed, least_text=self.least)

    def face(self, kind: Kind[Any]) -> Face[Any]:
        """The face with which this page draws puzzles of that kind."""
        face = face_of(kind)
        return face.plain if self.folio.plain or (self.folio.worksheet and face.is_inky) else face

    @property
    def on_right(self) -> bool:
        return self.folio.worksheet or self.folio.number % 2 == 1

    @cached_property
    def pen(self) -> float:
        """The width of the broadest pen, which the page's measures must suit."""
        return max(self.design.widths)

    @cached_property
    def frame(self) -> Box:
        """The page inside its margins and its gutter."""
        left, top, width, height = self.design.frame
        gutter = self.folio.gutter
        return Box(left + gutter if self.on_right else left, top, width - gutter, height)

    @property
    def body(self) -> Box:
        """The frame above the line that holds the page's number."""
        return self.frame._replace(height=self.frame.height - 3.4 * self.small)

    @property
    def least(self) -> float:
        """The height of the smallest capitals that both a press and the pen can letter."""
        return max(SEVEN_POINTS, SMALLEST_TEXT * self.pen)

    @cached_property
    def text(self) -> float:
        """The height of running text: about 9 pt on A4, and 8 pt on A5."""
        return max(2.25 * math.sqrt(min(self.design.paper) / 210), self.least)

    @cached_property
    def small(self) -> float:
        """The height of captions."""
        return max(0.87 * self.text, self.least)

    @property
    def stroke(self) -> float:
        """The most that bold lettering reaches beyond its centre lines."""
        return max(self.pen, 0.12 * self.text)

    @property
    def art_cell(self) -> float:
        """The millimetres of one cell of the page's board."""
        frame = self.frame
        if self.design.grid:
            columns, rows = self.design.grid
            return min(frame.width / (columns + 2 * EDGE), frame.height / (rows + 2 * EDGE))
        return max(ART_CELL, 9 * self.pen, min(frame.size) / ART_CELLS_ACROSS)

    @property
    def paper_name(self) -> str:
        return f"{self.design.paper[0]:g}×{self.design.paper[1]:g} mm paper"

    def check_room(self) -> None:
        if min(self.body.size) < SMALLEST_FRAME * self.small:
            raise InputError(
                f"Margins of {self.design.margin:g} mm and a gutter of {self.folio.gutter:.3g} mm leave too little of "
                f"{self.paper_name} for a book. Choose a larger --paper, or a smaller --margin or --gutter."
            )
