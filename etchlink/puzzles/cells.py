"""Lines of text to lines of cells, however people and spreadsheets part them."""

from __future__ import annotations

import csv
import re
import unicodedata
from collections import Counter
from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache

from etchlink.errors import InputError, quoted

Row = tuple[str, ...]
Rows = Sequence[Row]
Signs = Collection[str]

WHOLE_NUMBER = re.compile(r"0*([0-9]{1,9})(?:[.,]0+)?")
"""As a spreadsheet may write it: ``1``, ``01`` or ``1.0``."""
_SCIENTIFIC = re.compile(r"[0-9](?:\.[0-9]{1,20})?[eE]\+?0?[0-3]")
_TYPOGRAPHY = str.maketrans("–—−‐·•“”", '----..""', "\u200b\u200e\u200f\u2060\ufeff\x1a")
_END_COMMENT = re.compile(r"\s(?:#|//) ?[A-Za-z]{3}")


@dataclass(frozen=True)
class Line:
    """One line of the text, cut into cells. Its ``number`` counts from 1."""

    number: int
    cells: Row
    spaced: bool = True
    """False where each character is a cell."""
    wide_gap: int = 0
    """How many cells stand before the first gap of more than one space; 0 if there is none."""

    @property
    def shape(self) -> tuple[bool, int]:
        """Whether the cells are spaced, and how many there are. The rows of a board all have the same shape."""
        return self.spaced, len(self.cells)

    @property
    def text(self) -> str:
        return (" " if self.spaced else "").join(self.cells).strip()

    @property
    def filled(self) -> list[str]:
        """The cells that are not blank."""
        return list(filter(None, self.cells))


def rows_of(lines: list[Line]) -> list[Row]:
    return [line.cells for line in lines]


def plain(text: str) -> str:
    """Replace the dashes, quotes and wide letters that word processors put in, and drop their invisible marks."""
    return unicodedata.normalize("NFKC", text).translate(_TYPOGRAPHY)


def whole_number(word: str, what: str) -> int:
    """Read a word as a whole number. ``what`` names it in the error, as in "count"."""
    if match := WHOLE_NUMBER.fullmatch(word):
        return int(match[1])
    raise InputError(f"{quoted(word)} is not a {what}. Write a whole number, 0 or more.")


def cut(lines: list[str], empties: Signs) -> list[Line]:
    """Cut each line that holds anything into cells, be it a row of a spreadsheet or typed by hand.

    ``empties`` are the kind's signs for an empty cell, if it has any.
    """
    texts = list(map(plain, lines))
    if re.fullmatch(r'(?i)"?sep=.?"?[,;\s]*', texts[0]):
        texts[0] = ""  # Excel may name its delimiter on the first line.
    if delimiter := _delimiter(texts):
        table = [_fields(number, text, delimiter) for number, text in enumerate(texts, 1)]
        if not _holds_whole_rows(table):
            return _without_padding(table, empties)
        texts = ["  ".join(filter(None, line.cells)) for line in table]
    widths = Counter(len(text.split()) for text in texts)
    words = Counter(" ".join(texts).split())
    texts = [_uncommented(text, widths, words) for text in texts]
    return [_spaced_line(number, text) for number, text in enumerate(texts, 1) if text.strip()]


def _delimiter(texts: list[str]) -> str | None:
    """The tab, semicolon or comma that parts the cells, or ``None`` if too few lines have one.

    A comma or semicolon may also be a label, but then it stands only twice a board.
    """
    # Blank lines and comments have no say.
    filled = [text for text in texts if text.strip(" ") and not re.match(r"\s*(#|//) ?[A-Za-z]{2}", text)]
    lines_with = Counter(sign for sign in "\t;," for text in filled if sign in text)
    for sign, count in lines_with.most_common(1):
        if count == len(filled) or count >= max(3, len(filled) / 2):
            return sign
    return None


def _fields(number: int, text: str, delimiter: str) -> Line:
    """Read one line of CSV as cells."""
    try:
        [fields] = csv.reader([text.strip(" ")], delimiter=delimiter, skipinitialspace=True)
    except csv.Error:
        raise InputError(f"Line {number} cannot be read as CSV. Write one row of the puzzle on each line.") from None
    return Line(number, tuple(map(_token, fields)))


@lru_cache(maxsize=1024)
def _token(text: str) -> str:
    """A cell's text without what a spreadsheet adds to it: ``'01``, ``1.0`` and ``1e0`` all give ``1``."""
    text = text.strip()
    if len(text) > 1:
        # The ways in which spreadsheets keep a value as text.
        text = text.removeprefix("'").removeprefix("=").strip('"')
    if _SCIENTIFIC.fullmatch(text):
        text = str(float(text))
    number = WHOLE_NUMBER.fullmatch(text)
    return number[1] if number else text


def _holds_whole_rows(table: list[Line]) -> bool:
    """Whether each row stands in one field, as when a typed grid is pasted into a spreadsheet."""
    filled = [line for line in table if line.filled]
    rows_in_column: Counter[int] = Counter()
    for line in filled:
        first, *others = line.filled
        looks_like_a_row = first.count(" ") > 1 or (not others and len(first) > 3)
        if looks_like_a_row:
            rows_in_column[line.cells.index(first)] += 1
    # Lone words in different columns are labels among blank cells, so most of the lines must use one column.
    return max(rows_in_column.values(), default=0) > max(1, 0.6 * len(filled))


def _without_padding(table: list[Line], empties: Signs) -> list[Line]:
    """Drop a spreadsheet's blank rows and outer columns, unless blank is how it writes an empty cell."""
    spans = {}  # For each line that holds anything, the slice from its first filled cell to its last.
    for line in table:
        if used := [column for column, token in enumerate(line.cells) if token]:
            spans[line] = used[0], used[-1] + 1
    signs = sum(token in empties for line in table for token in line.filled)
    inner_blanks = sum(line.cells[start:end].count("") for line, (start, end) in spans.items())
    if spans and (signs > inner_blanks or not empties):
        [(indent, _)] = Counter(start for start, _ in spans.values()).most_common(1)
        table = [replace(line, cells=line.cells[min(start, indent) : end]) for line, (start, end) in spans.items()]
    # A size line or a title is seldom written with the table's delimiter.
    return [
        line if len(line.cells) > 1 else _spaced_line(line.number, line.text)
        for line in table
        if len(line.cells) > 1 or line.text
    ]


def _uncommented(text: str, widths: Counter[int], words: Counter[str]) -> str:
    """Cut a comment off the end of a line, unless it looks like more cells.

    In ``1 # red red`` the ``#`` is a blocked cell: the line is as long as another, and its words come again.
    ``widths`` counts the text's lines by their number of words, and ``words`` counts each word in it.
    """
    if not (comment := _END_COMMENT.search(text)):
        return text
    after = [word for word in text[comment.start() :].split() if word != "#"]
    is_row = "." in after or (widths[len(text.split())] > 1 and all(words[word] > 1 for word in after))
    return text if is_row else text[: comment.start()]


def _spaced_line(number: int, text: str) -> Line:
    """Cut a typed line into cells: at its spaces, or into single characters if it has none."""
    text = text.strip()
    if text[0] == text[-1] == '"' and " " in text.strip('" '):
        text = text[1:-1]  # The whole row is in quotes.
    words = text.split()
    if len(words) == 1:
        return Line(number, tuple(words[0]), spaced=False)
    before, gap, _ = text.partition("  ")
    return Line(number, tuple(map(_token, words)), wide_gap=len(before.split()) if gap else 0)
