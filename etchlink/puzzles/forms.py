"""Finding the boards in a text, by a table of the forms that it may be in.

form      a way to write puzzles down. Each kind lists its own.
board     one puzzle's lines, found but not yet read, so that a fault in one does not hide the others
mark      what only one form has, such as its heading. A grid has none, and is told by its likeness.
likeness  how much some lines look like a form, from 0 (not at all) to 1 (nothing else)
"""

from __future__ import annotations

import json
import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, NoReturn

from etchlink.errors import InputError, listed
from etchlink.puzzles.model import MAX_READ_SIDE

if TYPE_CHECKING:
    from etchlink.puzzles.kind import AnyKind

NumberedLines = list[tuple[int, str]]

MAX_LINES = 200_000
LEAST_LIKENESS = 0.2
"""Below this, a text is not meant as a puzzle of that form."""
_SOME_LIKENESS = 0.55
"""Above this, what stands beside other puzzles is a puzzle too, and no title."""
_CLOSE_LIKENESS = 0.75
"""The likeness of a board with a slip in it."""
_CLEAR_LEAD = 0.05
"""The likeliest kind must be this much likelier than any other."""
_SAMPLE = 100_000
"""Characters enough to hold the largest board, and so to tell its form by."""

_OTHER_GAME = re.compile(r"[ \t\"]*(?:pzprv3|SAVEFILE:)|(?!\s*#).*(?:/p|p\.html)\?\w+/[0-9]+/[0-9]+/")
"""A saved game or an address that none of our forms has taken."""
_COORDINATES = re.compile(
    r"[(\[][0-9]+, ?[0-9]+[)\]]|[0-9],[0-9]+ +[0-9]+,[0-9]|^\w+(?:[,;\t ]+\w+){2}$|^\w+(?:[,;\t ]+[0-9]+){3,4}$"
)
"""A line that lists cells by row and column, as many programs' own forms do."""
_BETWEEN_VALUES = re.compile(r"(?:[\s,]+|(?:#|//|```)[^\n]*)*+")
_MOST_BROKEN = 100
"""Placing a fault in JSON takes a pass over all that comes before it."""


@dataclass(frozen=True)
class TypedBoard:
    lines: tuple[int, ...] | range
    """The numbers of the lines that it takes, counted from 1."""
    read: Callable[[], Any]
    """Gives what the kind's ``puzzle_from`` takes, or raises ``InputError`` with the line or cell at fault."""

    def is_readable(self, kind: AnyKind) -> bool:
        try:
            kind.puzzle_from(self.read(), {})
        except InputError:
            return False
        return True


@dataclass(frozen=True)
class Form:
    name: str
    """As it stands in a list of what can be read."""
    find: Callable[[list[str]], Iterable[TypedBoard]]
    mark: Callable[[str], object] = lambda text: False
    """Whether a text has the form's mark."""
    likeness: Callable[[list[str]], float] | None = None
    """How much lines with no mark look like this form, mistakes and all, from 0 to under 1."""
    inline: bool = False
    """Whether a board is only a part of its line, which may then hold another."""

    def marked_boards(self, lines: list[str]) -> list[TypedBoard]:
        """The boards of this form in ``lines``, or none if they lack its mark."""
        return list(self.find(lines)) if self.mark("\n".join(lines)) else []


Found = list[tuple["AnyKind", TypedBoard]]


def find_boards(text: str, kinds: Sequence[AnyKind], wanted: Sequence[AnyKind]) -> Found:
    """Find the boards of the ``wanted`` kinds, in the order of the text, or raise ``InputError`` if it has none.

    Each form of ``kinds`` that has left its mark takes its lines, and the likeliest wanted form takes the rest.
    """
    lines = text.split("\n", MAX_LINES)
    if len(lines) > MAX_LINES:
        raise InputError(f"There are more than {MAX_LINES:,} lines. Split the file.")
    marked: Found = []
    rest = lines.copy()
    # Inline forms come last, and hide no lines from one another, since their boards may share a line.
    forms = [(kind, form) for kind in kinds for form in kind.forms]
    for kind, form in sorted(forms, key=lambda pair: pair[1].inline):
        boards = form.marked_boards(lines)
        marked += [(kind, board) for board in boards]
        for taken in {board.lines for board in boards}:
            for number in taken:
                rest[number - 1] = ""
        if not form.inline:
            lines = rest.copy()
    found = [(kind, board) for kind, board in marked if kind in wanted]
    # The grid in another game's file could well pass for one of ours.
    fault = "holds a puzzle of another game, which is not a form that Etchlink reads."
    foreign = [number for number, line in enumerate(rest, 1) if _OTHER_GAME.match(line)]
    found += [(wanted[0], bad_board(number, f"Line {number} {fault}")) for number in foreign]
    if not foreign:
        found += _grids_beside(rest, wanted) if marked else _unmarked_boards(rest, wanted)
    if not found:
        raise InputError(f"It holds no {wanted[0].name} puzzle, but one of {marked[0][0].name}. Leave out --puzzle.")
    return sorted(found, key=lambda pair: pair[1].lines[0])


def ranked_forms(lines: list[str], kinds: Sequence[AnyKind]) -> list[tuple[float, AnyKind, Form]]:
    """List (likeness, kind, form) for each form that is told by its likeness, the likeliest first."""
    sample = _sample(lines)
    ranked = [(form.likeness(sample), kind, form) for kind in kinds for form in kind.forms if form.likeness]
    return sorted(ranked, key=lambda entry: -entry[0])


def _sample(lines: list[str]) -> list[str]:
    """The first of the lines, which are enough to tell their form by."""
    return "\n".join(lines).strip("\n")[:_SAMPLE].split("\n")


def _grids_beside(rest: list[str], kinds: Sequence[AnyKind]) -> Found:
    """Find grids among the lines that marked boards have left, which are mostly just their titles.

    So a grid counts only if it has several rows, and either its first two are on adjacent lines or it can be read.
    """
    likeness, kind, form = ranked_forms(rest, kinds)[0]
    boards = [board for board in form.find(rest) if len(board.lines) > 1] if likeness > _SOME_LIKENESS else []
    return [(kind, board) for board in boards if board.lines[0] + 1 in board.lines or board.is_readable(kind)]


def _unmarked_boards(lines: list[str], kinds: Sequence[AnyKind]) -> Found:
    """Find the boards in a text with no marks, by the likeliest form.

    A text that is like no form, or as like one kind as another, is refused whole: blaming a row of it would mislead.
    """
    names = listed(list(dict.fromkeys(form.name for kind in kinds for form in kind.forms)), "or")
    if re.match(r'[\s\[]*\{\s*"', "\n".join(lines)):
        raise InputError(f"This is JSON, but not a form that Etchlink reads. Give {names}.")
    (likeness, kind, form), *others = ranked_forms(lines, kinds)
    boards = list(form.find(lines))
    is_unlike = likeness < LEAST_LIKENESS or (likeness < _CLOSE_LIKENESS and _lists_cells(lines))
    is_trusted = len(kinds) == 1 or likeness >= LEAST_LIKENESS
    # An unlikely text is still taken if its kind is not in doubt, and some board of it can be read.
    if not boards or (is_unlike and not (is_trusted and any(board.is_readable(kind) for board in boards))):
        advice = " If it is a grid, name its kind with --puzzle." if len(kinds) > 1 else ""
        raise InputError(f"This is not a form that Etchlink reads. Give {names}.{advice}")
    for rival_likeness, rival, _ in others:
        if rival is not kind and likeness - rival_likeness < _CLEAR_LEAD:
            raise InputError(f"This could be {kind.name} or {rival.name}. Say which with --puzzle.")
    return [(kind, board) for board in boards]


def _lists_cells(lines: list[str]) -> bool:
    """Whether most lines give cells by row and column, as other programs write them, and so are no grid."""
    filled = list(filter(None, map(str.strip, _sample(lines))))
    listing = list(filter(_COORDINATES.search, filled))
    if 2 * len(listing) <= len(filled):
        return False
    # Rows of three to five bare numbers are a small board, unless there are too many of them.
    return len(listing) > len(re.findall(r"\w+", listing[-1])) + 1 or not re.fullmatch(r"[\w,;\t ]+", listing[-1])


def bad_board(line: int, complaint: str) -> TypedBoard:
    """A board that raises ``complaint`` when it is read, so that the boards beside it can still be read."""

    def refuse() -> NoReturn:
        raise InputError(complaint)

    return TypedBoard((line,), refuse)


def checked_size(width: int | str, height: int | str, place: str) -> tuple[int, int]:
    """The width and height as numbers, if they are in range. ``place`` says in an error where they stand."""
    sides = int(width), int(height)
    if min(sides) < 1 or max(sides) > MAX_READ_SIDE:
        raise InputError(f"{place} gives the size {width}×{height}. Each side must be from 1 to {MAX_READ_SIDE}.")
    return sides


def headed(lines: list[str], heading: re.Pattern[str]) -> list[NumberedLines]:
    """Split the text into blocks that each start at a ``heading``, and list each block's lines that hold anything."""
    blocks: list[NumberedLines] = []
    for number, line in enumerate(map(str.strip, lines), 1):
        if heading.match(line):
            blocks.append([])
        if blocks and line:
            blocks[-1].append((number, line))
    return blocks


def json_values(text: str) -> Iterator[tuple[int, object]]:
    """Yield each JSON value in a text with the line that it starts on; for a broken one, an ``InputError``."""
    line, start, end, broken = 1, 0, 0, 0
    while (gap := _BETWEEN_VALUES.match(text, end)) and gap.end() < len(text) and broken < _MOST_BROKEN:
        line += text.count("\n", start, gap.end())
        start = gap.end()
        try:
            value, end = json.JSONDecoder().raw_decode(text, start)
        except json.JSONDecodeError as error:
            value = InputError(f"Line {error.lineno}, column {error.colno} is not valid JSON: {error.msg}.")
        except (RecursionError, ValueError):
            value = InputError("This JSON is nested too deeply, or has a number that is too long.")
        if isinstance(value, InputError):
            # Go on at the next line that starts an object.
            following = text.find("\n{", start)
            end = len(text) if following < 0 else following
            broken += 1
        yield line, value
