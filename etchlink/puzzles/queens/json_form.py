"""Boards in JSON: objects with their regions as a list of rows, and perhaps ``stars`` and ``size``."""

from __future__ import annotations

import json
import re
from collections.abc import Iterator
from functools import partial
from typing import Any

from etchlink.errors import InputError, quoted
from etchlink.puzzles.cells import WHOLE_NUMBER
from etchlink.puzzles.forms import TypedBoard, bad_board, json_values
from etchlink.puzzles.grids import TypedGrid
from etchlink.puzzles.model import MAX_READ_SIDE

JSON_KEY = re.compile(r'"\w{0,20}(?:stars|star_?count|regions)\w{0,20}"\s*:', re.IGNORECASE)

_STARS = re.compile(r"(?i).*stars.*|star(?:_?count)?")
_ROWS = [re.compile(key, re.IGNORECASE) for key in (".*region.*", "grid|board|puzzle|cells|rows|areas")]
_ROW_A_LINE = re.compile(r"\s*\[.+\]")
_SIDE = re.compile(r"(?i)(?:grid_?)?(?:size|width|height)|n|rows|cols|columns")


def find_json_boards(lines: list[str]) -> Iterator[TypedBoard]:
    """Yield a board for each JSON object, however deeply nested, that has a field with a list of rows."""
    values = [value for _, value in json_values("\n".join(lines))]
    if all(isinstance(value, InputError) for value in values) and any(map(_ROW_A_LINE.match, lines)):
        return  # A list in a program's source is no JSON, but can be read as a grid.
    # A stack of the values still to search, each with the fields of the object around it.
    waiting: list[tuple[Any, dict[str, Any]]] = [(value, {}) for value in reversed(values)]
    while waiting:
        value, outer = waiting.pop()
        if isinstance(value, InputError):
            yield bad_board(1, str(value))
        elif isinstance(value, dict):
            # A star count may be given once for all the boards inside.
            fields = {key: item for key, item in outer.items() if _STARS.fullmatch(key) and key not in value} | value
            # The fields whose names could mean a board's rows, the likeliest first.
            named = {key: item for pattern in _ROWS for key, item in value.items() if pattern.fullmatch(key)}
            if keys := [key for key, item in named.items() if _holds_rows(item)]:
                yield TypedBoard(range(1, len(lines) + 1), partial(_grid, fields, keys[0]))
            elif any(isinstance(item, str) and "\n" in item for item in named.values()):
                yield bad_board(1, "This JSON has a grid as one string, which is not a form that Etchlink reads.")
            else:
                waiting += [(item, fields) for item in reversed(value.values())]
        elif isinstance(value, list):
            waiting += [(item, outer) for item in reversed(value)]


def _holds_rows(value: object) -> bool:
    return isinstance(value, list) and bool(value) and all(isinstance(row, list | str) for row in value)


def _grid(fields: dict[str, Any], key: str) -> TypedGrid:
    """Read the rows under ``key`` as a grid, and check them against the size and stars in the other fields."""
    rows = [row.split() if isinstance(row, str) and " " in row.strip() else list(row) for row in fields[key]]
    if any(isinstance(cell, list | dict) for row in rows for cell in row):
        raise InputError(
            f"{quoted(key)} lists each region's cells, which is not a form that Etchlink reads. "
            "Give a list of rows, with a label for each cell."
        )
    if len(rows) > MAX_READ_SIDE or any(len(row) != len(rows) for row in rows):
        raise InputError(f"{quoted(key)} has {len(rows)} rows. Each needs as many cells, {MAX_READ_SIDE} at most.")
    stars = set()
    for name, value in fields.items():
        number = int(match[1]) if (match := WHOLE_NUMBER.fullmatch(str(value))) else None
        if _SIDE.fullmatch(name) and number not in (None, len(rows)):
            raise InputError(f"{quoted(name)} is {number}, but there are {len(rows)} rows. Correct one of them.")
        # A list of stars is an answer.
        if _STARS.fullmatch(name) and not isinstance(value, list):
            stars.add(number)
            if number is None or len(stars) > 1:
                raise InputError(f"{quoted(name)} is {quoted(json.dumps(value))}. Give the stars as one whole number.")
    cells = tuple(tuple("#" if cell is None else str(cell) for cell in row) for row in rows)
    return TypedGrid(cells, lines=[1] * len(rows), count=next(iter(stars), None))
