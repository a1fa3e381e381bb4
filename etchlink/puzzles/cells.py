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
    number: int
    cells: Row
    spaced: bool = True
    """False where each character is a cell."""
    wide_gap: int = 0
    """How many cells stand before the first gap of more than one space; 0 if there is none."""

    @property
    def shape(self) -> tuple[bool, int]:
        """The rows of a board all have the same shape."""
        return self.spaced, len(self.cells)

    @property
    def text(self) -> str:
        return (" " if self.spaced else "").join(self.cells).strip()

    @property
    def filled(self) -> list[str]:
        return list(filter(None, self.cells))


def rows_of(lines: list[Line]) -> list[Row]:
    return [line.cells for line in lines]


def plain(text: str) -> str:
    """Without the dashes, quotes, wide letters and invisible marks that word processors put in."""
    return unicodedata.normalize("NFKC", text).translate(_TYPOGRAPHY)


def whole_number(word: str, what: str) -> int:
    if match := WHOLE_NUMBER.fullmatch(word):
        return int(match[1])
    raise InputError(f"{quoted(word)} is not a {what}. Write a whole number, 0 or more.")


def cut(lines: list[str], empties: Signs) -> list[Line]:
    """The lines that hold anything, as cells. ``empties`` are the kind's signs for an empty cell, if it has any."""
    texts = list(map(plain, lines))
    if re.fullmatch(r'(?i)"?sep=.?"?[,;\s]*', texts[0]):
        texts[0] = ""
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
    """A comma or semicolon may also be a label, but then it stands only twice a board."""
    filled = [text for text in texts if text.strip(" ") and not re.match(r"\s*(#|//) ?[A-Za-z]{2}", text)]
    lines_with = Counter(sign for sign in "\t;," for text in filled if sign in text)
    for sign, count in lines_with.most_common(1):
        if count == len(filled) or count >= max(3, len(filled) / 2):
            return sign
    return None


def _fields(number: int, text: str, delimiter: str) -> Line:
    try:
        [fields] = csv.reader([text.strip(" ")], delimiter=delimiter, skipinitialspace=True)
    except csv.Error:
        raise InputError(f"Line {number} cannot be read as CSV. Write one row of the puzzle on each line.") from None
    return Line(number, tuple(map(_token, fields)))


@lru_cache(maxsize=1024)
def _token(text: str) -> str:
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
    # Lone words in different columns are labels among blank cells, so only the fullest column counts.
    columns = Counter(
        line.cells.index(line.filled[0])
        for line in filled
        if line.filled[0].count(" ") > 1 or (len(line.filled) == 1 and len(line.text) > 3)
    )
    return max(columns.values(), default=0) > max(1, 0.6 * len(filled))


def _without_padding(table: list[Line], empties: Signs) -> list[Line]:
    """Drop a spreadsheet's blank rows and outer columns, unless blank is how it writes an empty cell."""
    spans = {}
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
    """In ``1 # red red`` the ``#`` is a blocked cell: the line is as long as another, and its words are in pairs."""
    if not (comment := _END_COMMENT.search(text)):
        return text
    after = [word for word in text[comment.start() :].split() if word != "#"]
    is_row = "." in after or (widths[len(text.split())] > 1 and all(words[word] > 1 for word in after))
    return text if is_row else text[: comment.start()]


def _spaced_line(number: int, text: str) -> Line:
    text = text.strip()
    if text[0] == text[-1] == '"' and " " in text.strip('" '):
        text = text[1:-1]
    words = text.split()
    if len(words) == 1:
        return Line(number, tuple(words[0]), spaced=False)
    before, gap, _ = text.partition("  ")
    return Line(number, tuple(map(_token, words)), wide_gap=len(before.split()) if gap else 0)
