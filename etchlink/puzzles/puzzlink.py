"""What puzz.link's addresses and saved files are like, whatever the kind. Nothing is fetched."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator
from functools import partial
from urllib.parse import unquote

from etchlink.errors import InputError
from etchlink.puzzles.forms import Form, NumberedLines, TypedBoard, checked_size, headed
from etchlink.puzzles.geometry import places_in
from etchlink.puzzles.grids import TypedGrid

SITE = "https://puzz.link/p?"

_BOARD = re.compile(r"([0-9]{1,9})/([0-9]{1,9})/(.*)")
_ADDRESS_END = re.compile(r"[\s&#\"'<>,;)\]]")
_HEADING = re.compile(r"pzprv3(?:\.[0-9])?(?:/|$)")
_PLAYERS_MARKS = re.compile(r"(?:-?[0-2](?: +|$))+|(?:[-.#+](?: +|$))+")
"""A row of the lines, or of the stars and dots, that a player has drawn."""
_BEFORE_SETTINGS = 3
"""The lines of a saved file that give its kind, its height and its width."""


def address_form(names: str, decode: Callable[[int, int, str, int], TypedGrid]) -> Form:
    """Make the form for one kind's addresses. ``names`` is a pattern for what puzz.link calls the kind.

    ``decode`` takes the width, the height, the clues and the line's number, and gives the grid.
    """
    # After the kind may come a variant, as in v:/, and flags, as in e/.
    start = re.compile(rf"(?i)(?:^|[?=&\s\"'<])(?:{names})(?:_edit|_play)?/(?:v:[^/]*/)?(?:[a-z]{{1,9}}/)?")

    def read(address: str, line: int) -> TypedGrid:
        place = f"The address on line {line}"
        if not (board := _BOARD.match(address)):
            raise InputError(f"{place} does not end in KIND/WIDTH/HEIGHT/CLUES. Copy it whole.")
        width, height, clues = board.groups()
        return decode(*checked_size(width, height, place), clues.lower(), line)

    def find(lines: list[str]) -> Iterator[TypedBoard]:
        for number, line in enumerate(lines, 1):
            if not line.lstrip().startswith("#"):
                _, *tails = start.split(unquote(line))
                # A link may spell its address twice, as its text and as its target.
                for address in dict.fromkeys(_ADDRESS_END.split(tail)[0] for tail in tails):
                    yield TypedBoard((number,), partial(read, address, number))

    return Form("a puzz.link address", find, re.compile(names, re.IGNORECASE).search, inline=True)


def saved_form(names: str, settings: int = 0) -> Form:
    """Make the form for one kind's saved files. ``names`` is a pattern for what puzz.link calls the kind.

    Line by line, a file has a heading, the kind, the height, the width, ``settings`` more numbers (the first is the
    stars), the rows, and the player's marks.
    """

    def find(lines: list[str]) -> Iterator[TypedBoard]:
        for (start, heading), *rest in headed(lines, _HEADING):
            # A slash may stand for each line end. What follows the heading starts with the kind.
            _, *body = [(start, part) for part in heading.split("/") if part] + rest
            if body and re.fullmatch(names, body[0][1]):
                yield TypedBoard(
                    range(start, _last_line(body, settings) + 1), partial(_read_saved, start, body, settings)
                )

    return Form("a pzprv3 file", find, re.compile("pzprv3").search)


def _read_saved(start: int, body: NumberedLines, settings: int) -> TypedGrid:
    """Read the grid in the file that starts on line ``start``. Its ``body`` is all that follows its heading."""
    place = f"The pzprv3 file at line {start}"
    first_row = _BEFORE_SETTINGS + settings
    numbers = [int(text) for _, text in body[1:first_row] if re.fullmatch("[0-9]{1,9}", text)]
    if len(numbers) < 2 + settings:
        raise InputError(f"{place} does not go on with its height and width. Save it again.")
    height, width, *stars = numbers
    checked_size(width, height, place)
    lines = body[first_row:][:height]
    rows = [tuple(text.split()) for _, text in lines]
    if list(map(len, rows)) != [width] * height:
        raise InputError(f"{place} does not hold the {height} rows of {width} cells that it states. Save it again.")
    grid = TypedGrid(rows, [number for number, _ in lines], count=stars[0] if stars else None)
    # Here a dash is no empty cell, but a clue whose number is not given.
    if cells := places_in(rows).get("-"):
        raise InputError(f"The clue at {grid.place(cells[0])} has no number. Give it one in puzz.link, and save again.")
    return grid


def _last_line(body: NumberedLines, settings: int) -> int:
    """The number of the line that a saved file ends on. What follows may be another puzzle.

    After its rows, a file goes on for as long as there are player's marks, or notes in braces.
    """
    numbers = [number for number, _ in body]
    if len(body) < 2 or not re.fullmatch("[0-9]{1,3}", height := body[1][1]):
        return max(numbers)
    after_rows = _BEFORE_SETTINGS + settings + int(height)
    last, open_braces = max(numbers[:after_rows]), 0
    for number, text in body[after_rows:]:
        is_marks = number <= last + 1 and _PLAYERS_MARKS.fullmatch(text)
        if not (open_braces or is_marks or re.match(r"\w+: ?\{", text)):
            break
        open_braces += text.count("{") - text.count("}")
        last = number
    return last
