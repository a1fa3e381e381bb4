"""From a SOURCE (a file, a puzzle's address or ID, or ``-``) to the puzzles in it."""

from __future__ import annotations

import os
import re
import sys
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path

from etchlink.base import text_files
from etchlink.base.mistakes import Mistake
from etchlink.base.text_files import read_bounded
from etchlink.errors import InputError, blaming, quoted
from etchlink.puzzles.forms import LEAST_LIKENESS, TypedBoard, bad_board, find_boards, json_values
from etchlink.puzzles.kind import AnyKind
from etchlink.puzzles.kinds import KIND_NAMES, kind_named
from etchlink.puzzles.model import Reading
from etchlink.puzzles.records import Unproven, from_record

Source = str | os.PathLike[str]
Readers = list[Callable[[], Unproven]]
"""One for each puzzle that was found, so that a fault in one does not hide the others."""

MAX_READ_CELLS = 10_000_000
"""In one source. An address spells a large board in a few bytes, so the limit on bytes does not bound the work."""

_EMPTY = "It is empty. Give a puzzle's grid, address or ID, or a pack."
_ZIP = b"PK\x03\x04"
_NOT_TEXT = {
    (b"\xd0\xcf\x11\xe0",): "This is an old or a locked workbook. Save the grid as .xlsx, CSV or plain text.",
    (b"%PDF", b"\x89PNG", b"\xff\xd8\xff", b"GIF89a"): "This is a picture or a PDF. Type the grid as plain text.",
    (b"<?xml", b"<svg"): "This is a drawing. Give the puzzle's text, or use `etchlink redraw` on an Etchlink SVG.",
    (b"{\\rtf",): "This is rich text. Save it as plain text.",
}


def read_source(
    source: Source, kind: AnyKind | None = None, reading: Reading | None = None, index: int | None = None
) -> list[Unproven]:
    """The puzzles in ``source``, at least one; or only the one at ``index``, which counts from 1.

    Without ``kind`` it is told from the text. With it, a mixed source gives only its puzzles of that kind.
    """
    if not isinstance(source, str | os.PathLike):
        raise InputError(f"The source must be text or a path, not {type(source).__name__}.")
    reading = reading or {}
    with blaming(source_name(source)):
        content = _content_of(source)
        if isinstance(content, bytes) and content.startswith(_ZIP):
            return _read_all(_workbook_readers(content, kind, reading), index)
        return read_text(content if isinstance(content, str) else decode(content), kind, reading, index)


def source_name(source: Source) -> str:
    """How messages name a source."""
    if source == "-":
        return "standard input"
    name = os.fspath(source)
    return name if name and name.isprintable() and len(name) <= 200 else quoted(name)


def read_text(text: str, kind: AnyKind | None, reading: Reading, index: int | None = None) -> list[Unproven]:
    """Read the puzzles in a text, as ``read_source`` does for a file."""
    return _read_all(_readers(text, kind, reading), index)


def decode(data: bytes) -> str:
    """A puzzle file's text, or advice for a file of another sort."""
    for starts, advice in _NOT_TEXT.items():
        if data.startswith(starts):
            raise InputError(advice)
    try:
        return text_files.decode(data.removesuffix(b"\x1a"))  # DOS ends a file with that byte.
    except Mistake as mistake:
        raise InputError(f"It {mistake}.") from None


def _read_all(readers: Readers, index: int | None) -> list[Unproven]:
    """Call each reader, or only the one at ``index`` (from 1). An error says which puzzle it is about."""
    count = len(readers)
    if index is not None and not 1 <= index <= count:
        held = f"puzzles 1 to {count}" if count > 1 else "only puzzle 1"
        raise InputError(f"There is no puzzle {index}: --index counts from 1, and this holds {held}.")
    puzzles, cells = [], 0
    for number in [index] if index else range(1, count + 1):
        try:
            found = readers[number - 1]()
        except InputError as error:
            which = f" This is puzzle {number} of {count}; --index reads any other." if count > 1 else ""
            raise InputError(f"{error}{which}") from None
        puzzles.append(found)
        cells += found.puzzle.width * found.puzzle.height
        if cells > MAX_READ_CELLS:
            raise InputError(f"The puzzles have more than {MAX_READ_CELLS:,} cells in all. Split the file.")
    return puzzles


def _readers(text: str, kind: AnyKind | None, reading: Reading) -> Readers:
    """Find the puzzles in a text, and give a function to read each. Raises ``InputError`` if there are none."""
    text = re.sub("\r{1,2}\n|[\r\f\x85\u2028\u2029]", "\n", text).replace("\ufeff", "").rstrip("\x1a")
    if not text.strip():
        raise InputError(_EMPTY)
    if _holds_records(text):
        if records := list(_record_readers(text, kind, reading)):
            return records
        raise InputError(f"It holds no {kind.name} puzzle. Leave out --puzzle." if kind else "It holds no puzzle.")

    def read(owner: AnyKind, board: TypedBoard) -> Unproven:
        return Unproven(owner, owner.puzzle_from(board.read(), reading))

    kinds = list(map(kind_named, KIND_NAMES))
    return [partial(read, *found) for found in find_boards(text, kinds, [kind] if kind else kinds)]


def _holds_records(text: str) -> bool:
    """Whether ``text`` is meant as records, rather than as some other JSON."""
    has_text = re.search(r'"text"\s*:', text) and re.search(r'"(?:format|kind)"\s*:', text)
    return bool(has_text or re.match(r'\s*\{\s*"format"', text))


def _record_readers(text: str, kind: AnyKind | None, reading: Reading) -> Iterator[Callable[[], Unproven]]:
    """Yield a function to read each record, passing over those of another ``kind``.

    Records may stand one a line or spread over several, in a list, or under ``puzzles`` as drawing commands print
    them.
    """
    others = [name for name in KIND_NAMES if kind and name != kind.name]
    for line, value in json_values(text):
        if isinstance(value, InputError):
            is_last = text.rstrip().count("\n") < line
            way_out = "If a run was cut short, run it again to finish the pack" if is_last else "Correct or remove it"
            yield bad_board(line, f"Line {line} is not a whole JSON record. {way_out}.").read
            continue
        if isinstance(value, dict) and isinstance(value.get("puzzles"), list):
            value = value["puzzles"]
        for number, record in enumerate(value if isinstance(value, list) else [value], 1):
            is_another_kind = isinstance(record, dict) and str(record.get("kind")).strip().lower() in others
            if not is_another_kind:
                place = f"Line {line}, record {number}" if isinstance(value, list) else f"Line {line}"
                yield partial(_blamed_on, place, partial(from_record, record, reading))


def _workbook_readers(data: bytes, kind: AnyKind | None, reading: Reading) -> Readers:
    """Find the puzzles on each sheet of an Excel workbook, and give a function to read each."""
    from etchlink.puzzles.workbook import sheet_texts

    texts = {f"Sheet {quoted(name)}": text for name, text in sheet_texts(data).items()}
    # A sheet of notes is no puzzle.
    sheets = [sheet for sheet, text in texts.items() if _likeness(text) >= LEAST_LIKENESS]
    readers: Readers = []
    for sheet in sheets or texts:
        with blaming(sheet):
            readers += [partial(_blamed_on, sheet, read) for read in _readers(texts[sheet], kind, reading)]
    if not readers:
        raise InputError(_EMPTY)
    return readers


def _blamed_on(place: str, read: Callable[[], Unproven]) -> Unproven:
    """Call ``read``, and start the message of any bad input with ``place``."""
    with blaming(place):
        return read()


def _likeness(text: str) -> float:
    """How much a text looks like a puzzle of any kind, from 0 to 1."""
    return max(kind_named(name).likeness(text) for name in KIND_NAMES)


def _content_of(source: Source) -> bytes | str:
    """A file's bytes, or the source itself where it spells a puzzle."""
    try:
        if source == "-":
            return read_bounded(sys.stdin.buffer) if sys.stdin else b""
        with Path(source).open("rb") as file:
            return read_bounded(file)
    except Mistake as mistake:
        raise InputError(f"It {mistake}. Split it into smaller files.") from None
    except (OSError, ValueError) as error:
        if isinstance(source, str) and _spells_puzzle(source):
            return source
        if isinstance(source, str) and "://" in source:
            raise InputError(
                "This address is not a form that Etchlink reads, and nothing is fetched. Save the puzzle as a file."
            ) from None
        cause = error.strerror if isinstance(error, OSError) else "Not a file name"
        raise InputError(f"{cause}. Give a file, a puzzle's address or ID, or - for standard input.") from None


def _spells_puzzle(source: str) -> bool:
    """Whether a source that is no file is the puzzle itself, rather than a mistyped file name."""
    return "\n" in source or (bool(re.search("[:/#;]", source)) and _likeness(source) == 1)
