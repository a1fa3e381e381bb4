"""The text form with ``ROWS:``, ``COLS:`` and ``FIXED:``, whose ends may lie on any side."""

from __future__ import annotations

import re
from collections.abc import Iterator
from functools import partial

from etchlink.errors import InputError, blaming, quoted
from etchlink.puzzles.cells import WHOLE_NUMBER, plain, whole_number
from etchlink.puzzles.forms import Form, TypedBoard, checked_size
from etchlink.puzzles.model import Cell
from etchlink.puzzles.tracks.game_id import has_game_id, uncommented, words_of
from etchlink.puzzles.tracks.puzzle import DOWN, LEFT, RIGHT, UP, Tracks, assemble

Block = dict[str, dict[int, list[str]]]
"""One puzzle: under each heading, the words of each line by its number."""

_SPELLINGS = {
    LEFT | RIGHT: "Horizontal h ew we ─",
    UP | DOWN: "Vertical v ns sn │",
    UP | RIGHT: "CornerNE ne en └",
    UP | LEFT: "CornerNW nw wn ┘",
    DOWN | RIGHT: "CornerSE se es ┌",
    DOWN | LEFT: "CornerSW sw ws ┐",
}
_NAMES = {piece: spellings.split()[0] for piece, spellings in _SPELLINGS.items()}
_PIECE_NAMED = {name: piece for piece, spellings in _SPELLINGS.items() for name in spellings.lower().split()}
_PLACE = re.compile(r"[\s(\[]*\w{1,2} ?, ?\w{1,2}[)\] ]?:")
_HEADING = re.compile(r"(?i)(?P<ROWS>rows?)|(?P<COLS>col(?:umn)?s?)|(?P<FIXED>fixed|givens?|pieces)")


def _heading(line: str) -> str | None:
    """Which heading a line starts with: ``ROWS``, ``COLS``, ``FIXED`` or ``None``.

    A line that starts with two, as ``Row, column, piece`` does, has none: it labels a table.
    """
    if not _HEADING.search(line := plain(line[:80])):
        return None
    first, second, *_ = [*words_of(uncommented(line)), "", ""]  # Padded, as it may have fewer than two words.
    heading = _HEADING.fullmatch(first)
    return heading.lastgroup if heading and not _HEADING.fullmatch(second) else None


def _headings_in(lines: list[str]) -> set[str]:
    return set(filter(None, map(_heading, lines)))


def _find(lines: list[str]) -> Iterator[TypedBoard]:
    """Yield a board for each puzzle in the lines. A second ``ROWS:`` or ``COLS:`` starts the next one.

    Lines with no count or piece are left to other forms.
    """
    blocks: list[Block] = []
    section = ""
    for number, line in enumerate(map(plain, lines), 1):
        words = words_of(uncommented(line))
        if heading := _heading(line):
            if not blocks or (heading in blocks[-1] and heading != "FIXED"):
                blocks.append({})
            section = heading
            is_remark = heading == "FIXED" and not (words[1:] and _is_meant_as_piece(words[1:]))
            blocks[-1].setdefault(section, {})[number] = [] if is_remark else words[1:]
        elif blocks and words and not has_game_id(line):
            if section != "FIXED" and all(map(WHOLE_NUMBER.fullmatch, words)):
                blocks[-1][section][number] = words
            elif _PLACE.match(line) or _is_meant_as_piece(words):
                blocks[-1].setdefault("FIXED", {})[number] = words
    for block in blocks:
        numbers = sorted(number for own in block.values() for number in own)
        yield TypedBoard(tuple(numbers), partial(_read, block, f"The puzzle at line {numbers[0]}"))


def _is_meant_as_piece(words: list[str]) -> bool:
    """Whether a line's words look like a row, a column and a piece, even if one is mistyped or missing."""
    numbers = sum(word[-1].isdigit() for word in words[:3])
    named = any(word.lower().startswith(("corner", "horiz", "vert")) for word in words)
    return named or (numbers > 0 and words[-1].lower() in _PIECE_NAMED) or (numbers > 1 and words[0][-1].isdigit())


def _read(block: Block, place: str) -> Tracks:
    """Read one puzzle's counts and pieces. ``place`` says in an error where the puzzle stands."""
    rows, columns = _counts(block, "ROWS", "row", place), _counts(block, "COLS", "column", place)
    givens: dict[Cell, int] = {}
    for number, words in block.get("FIXED", {}).items():
        if not words:
            continue
        with blaming(f"Line {number}"):
            row, column, piece = _piece(words)
            if row >= len(rows) or column >= len(columns):
                raise InputError(
                    f"{row}, {column} lies off a board with {len(rows)} row counts and {len(columns)} column counts. "
                    "Give the row first, and count from 0."
                )
            if givens.setdefault((row, column), piece) != piece:
                raise InputError(f"{row}, {column} already has another piece. Remove one of them.")
    checked_size(len(columns), len(rows), place)
    with blaming(place):
        return assemble(rows, columns, givens)


def _counts(block: Block, heading: str, noun: str, place: str) -> list[int]:
    """Read all the counts under one ``heading``. ``noun`` is "row" or "column", for the error if there are none."""
    counts = []
    for number, words in block.get(heading, {}).items():
        with blaming(f"Line {number}"):
            counts += [whole_number(word, "count") for word in words]
    if not counts:
        raise InputError(f"{place} has no {noun} counts. Add a line with {heading}: and a count for each {noun}.")
    return counts


def _piece(words: list[str]) -> tuple[int, int, int]:
    """Read a line's words as a row, a column and a piece."""
    if len(words) < 3:
        raise InputError("Write a piece as its row, its column and its name, as in 3, 4: CornerNE.")
    row, column = whole_number(words[0], "row"), whole_number(words[1], "column")
    name = re.sub(r"^corner|[-_.]", "", "".join(words[2:]).lower())
    if name not in _PIECE_NAMED:
        raise InputError(f"{quoted(' '.join(words[2:]))} is no piece. Write one a line: {', '.join(_NAMES.values())}.")
    return row, column, _PIECE_NAMED[name]


def rows_form(puzzle: Tracks) -> str:
    """Write a puzzle in this form."""
    rows, columns = (" ".join(map(str, counts)) for counts in (puzzle.row_counts, puzzle.column_counts))
    pieces = "".join(f"\n{row}, {column}: {_NAMES[piece]}" for (row, column), piece in puzzle.givens)
    return f"ROWS: {rows}\nCOLS: {columns}\nFIXED:{pieces}"


ROWS_FORM = Form(
    "lines with ROWS: and COLS:",
    _find,
    mark=lambda text: len(_headings_in(text.split("\n"))) > 1,
    likeness=lambda lines: 0.6 if _headings_in(lines) else 0,
)
