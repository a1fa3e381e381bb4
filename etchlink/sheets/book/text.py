"""Running text, headings, and the words that name puzzles."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import lru_cache

import numpy as np

from etchlink.errors import listed
from etchlink.puzzles.entry import Entry
from etchlink.sheets.book.page import BookPage
from etchlink.sheets.faces.face import PUZZLE_PEN
from render.board.drawing.sketch import COPPER, SILK
from render.board.figures import arc
from render.ink.lettering import Align, balanced, letter, text_width, wrap
from render.ink.model import Shape

LEADING, PARAGRAPH_GAP, INDENT = 1.75, 0.45, 1.6
"""In heights of the text. The indent is that of a paragraph with a bullet."""
TRACKING, BOLD = 0.12, 0.15
"""The extra space between capitals, and the width of their strokes, in heights of the text."""
MOST_SPANS = 6

Numbered = Sequence[tuple[int, Entry]]
"""Puzzles, each with its number in the book."""

_BEFORE_A_NUMBER = re.compile(r"\b(rows?|columns?) (?=\d)", re.IGNORECASE)


@dataclass(frozen=True)
class Prose:
    """Paragraphs that have been broken into lines, so that their depth is known before they are drawn."""

    paragraphs: Sequence[Sequence[str]]
    height: float
    has_bullets: bool = False

    @property
    def depth(self) -> float:
        return (LEADING * sum(map(len, self.paragraphs)) + PARAGRAPH_GAP * len(self.paragraphs)) * self.height

    def shapes(self, x: float, top: float, align: Align = "left") -> list[Shape]:
        """The lettering, hung from ``top`` and aligned on ``x``."""
        shapes, y, start = [], top + self.height / 2, x + INDENT * self.height if self.has_bullets else x
        for lines in self.paragraphs:
            if self.has_bullets:
                shapes.append(letter("•", x, y, self.height, COPPER, align="left"))
            for line in lines:
                shapes.append(letter(line, start, y, self.height, PUZZLE_PEN, align=align))
                y += LEADING * self.height
            y += PARAGRAPH_GAP * self.height
        return shapes


def prose(paragraphs: Iterable[str], height: float, width: float, has_bullets: bool = False) -> Prose:
    """The paragraphs broken into lines of that width, for capitals of that height."""
    measure = width - INDENT * height if has_bullets else width
    return Prose([_lines(text, height, measure) for text in paragraphs], height, has_bullets)


def balanced_prose(paragraphs: Iterable[str], height: float, width: float) -> Prose:
    """The paragraphs broken into lines of about equal length, to be centred."""
    return Prose([balanced(text, height, width) for text in paragraphs], height)


@lru_cache(maxsize=256)
def _lines(text: str, height: float, width: float) -> list[str]:
    """The text broken into lines, none of which ends between "row" or "column" and its number."""
    return [line.replace("\xa0", " ") for line in wrap(_BEFORE_A_NUMBER.sub("\\1\xa0", text), height, width)]


def shortened(text: str, height: float, width: float) -> str:
    """As many of the text's words as fit."""
    words = text.split()
    cuts = [" ".join(words), *(" ".join(words[:count]) + "..." for count in range(len(words) - 1, 0, -1))]
    return next((cut for cut in cuts if text_width(cut, height) <= width), "")


def bold(text: str, x: float, y: float, height: float, align: Align = "left") -> Shape:
    return letter(text, x, y, height, PUZZLE_PEN, align=align, weight=0.18 * height)


def capitals(text: str, x: float, y: float, height: float, align: Align = "left") -> Shape:
    return letter(text.upper(), x, y, height, SILK, align=align, tracking=TRACKING, weight=BOLD * height)


def capitals_width(text: str, height: float) -> float:
    return text_width(text.upper(), height, TRACKING)


def trace(page: BookPage, left: float, right: float, y: float, size: float) -> Shape:
    """A level rule that ends in a via, unless the book is plain. A very short one is left out.

    ``size`` is the height of the text beside it, which sets the size of the via.
    """
    radius = 0.36 * size
    end = [(right, y)] if page.folio.plain else arc(right - radius, y, radius, start=180, end=540, step=22.5)
    return Shape(COPPER, lines=(np.vstack([(left, y), end]),) if right - left > 2 * size else ())


def heading(page: BookPage, text: str, left: float, right: float, y: float, height: float) -> list[Shape]:
    """Capitals, and a rule from them to ``right``."""
    after = left + capitals_width(text, height) + height
    return [capitals(text, left, y, height), trace(page, after, right, y, height)]


def dotted(*words: str) -> str:
    """Those of the words that are not empty, with a dot between each two."""
    return " · ".join(filter(None, words))


def level_of(entry: Entry) -> str:
    return entry.outcome.grade.level if entry.outcome.grade else "ungraded"


def span(first: int, last: int) -> str:
    return str(first) if first == last else f"{first}–{last}"


def puzzle_span(page: BookPage) -> str:
    """The numbers of the page's puzzles, as in ``5–8``."""
    return span(page.folio.first, page.folio.first + len(page.entries) - 1)


def statements(numbered: Numbered, of: Callable[[Entry], Iterable[str]]) -> tuple[str, ...]:
    """Every sentence that ``of`` gives for these puzzles. One that does not hold for all says for which it does."""
    holders: dict[str, list[int]] = {}
    for number, entry in numbered:
        for sentence in filter(None, of(entry)):
            holders.setdefault(sentence, []).append(number)
    return tuple(text if len(held) == len(numbered) else f"{_which(held)}: {text}" for text, held in holders.items())


def _which(numbers: Sequence[int]) -> str:
    """Words that name the puzzles with those rising numbers, as in ``In No. 1–3 and 7``."""
    named = set(numbers)
    firsts = [number for number in numbers if number - 1 not in named]
    lasts = [number for number in numbers if number + 1 not in named]
    if len(firsts) > MOST_SPANS:
        return "In some puzzles"
    return f"In No. {listed(list(map(span, firsts, lasts)))}"
