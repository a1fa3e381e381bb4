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


def address_form(names: str, decode: Callable[[int, int, str, int], TypedGrid]) -> Form:
    """``names`` is a pattern for the kind. ``decode`` takes the width, the height, the clues and the line."""
    # After the kind may come a variant, as in v:/, and flags, as in e/.
    start = re.compile(rf"(?i)(?:^|[?=&\s\"'<])(?:{names})(?:_edit|_play)?/(?:v:[^/]*/)?(?:[a-z]{{1,9}}/)?")

    def read(address: str, line: int) -> TypedGrid:
        place = f"The address on line {line}"
        if not (board := _BOARD.match(address)):
            raise InputError(f"{place} does not end in KIND/WIDTH/HEIGHT/CLUES. Copy it whole.")
        return decode(*checked_size(board[1], board[2], place), board[3].lower(), line)

    def find(lines: list[str]) -> Iterator[TypedBoard]:
        for number, line in enumerate(lines, 1):
            if not line.lstrip().startswith("#"):
                # A link may spell its address twice, as its text and as its target.
                for address in dict.fromkeys(_ADDRESS_END.split(rest)[0] for rest in start.split(unquote(line))[1:]):
                    yield TypedBoard((number,), partial(read, address, number))

    return Form("a puzz.link address", find, re.compile(names, re.IGNORECASE).search, inline=True)


def saved_form(names: str, settings: int) -> Form:
    """A file has a heading, the kind, the height, the width, ``settings`` more numbers, the rows, and the marks."""

    def find(lines: list[str]) -> Iterator[TypedBoard]:
        for (start, heading), *rest in headed(lines, _HEADING):
            # A slash may stand for each line end.
            block = [(start, part) for part in heading.split("/") if part] + rest
            if len(block) > 1 and re.fullmatch(names, block[1][1]):
                yield TypedBoard(range(start, _last_line(block, settings) + 1), partial(_read_saved, block, settings))

    return Form("a pzprv3 file", find, re.compile("pzprv3").search)


def _read_saved(block: NumberedLines, settings: int) -> TypedGrid:
    place = f"The pzprv3 file at line {block[0][0]}"
    numbers = [int(text) for _, text in block[2 : 4 + settings] if re.fullmatch("[0-9]{1,9}", text)]
    if len(numbers) < 2 + settings:
        raise InputError(f"{place} does not go on with its height and width. Save it again.")
    width, height = checked_size(numbers[1], numbers[0], place)
    lines = block[4 + settings :][:height]
    rows = [tuple(text.split()) for _, text in lines]
    if list(map(len, rows)) != [width] * height:
        raise InputError(f"{place} does not hold the {height} rows of {width} cells that it states. Save it again.")
    grid = TypedGrid(rows, [number for number, _ in lines], count=numbers[2] if settings else None)
    # Here a dash is no empty cell, but a clue whose number is not given.
    if cells := places_in(grid.rows).get("-"):
        raise InputError(f"The clue at {grid.place(cells[0])} has no number. Give it one in puzz.link, and save again.")
    return grid


def _last_line(block: NumberedLines, settings: int) -> int:
    """A file ends with the player's marks, or with notes in braces. What follows may be another puzzle."""
    if len(block) < 3 or not re.fullmatch("[0-9]{1,3}", block[2][1]):
        return block[-1][0]
    end = 4 + settings + int(block[2][1])
    last, depth = block[:end][-1][0], 0
    for number, text in block[end:]:
        is_marks = number <= last + 1 and _PLAYERS_MARKS.fullmatch(text)
        if not (depth or is_marks or re.match(r"\w+: ?\{", text)):
            break
        depth += text.count("{") - text.count("}")
        last = number
    return last
