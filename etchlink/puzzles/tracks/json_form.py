"""The JSON form with ``gridWidth``, ``gridHeight`` and ``data``: one object, a list of them, or one after another."""

from __future__ import annotations

import json
import re
from collections.abc import Iterator
from functools import partial

from etchlink.errors import InputError, blaming
from etchlink.puzzles.cells import whole_number
from etchlink.puzzles.forms import Form, TypedBoard, checked_size, json_values
from etchlink.puzzles.model import cell_name
from etchlink.puzzles.tracks.puzzle import DOWN, LEFT, RIGHT, UP, Tracks, assemble

_PIECE_CODED = {3: LEFT | RIGHT, 4: UP | DOWN, 5: UP | RIGHT, 6: DOWN | RIGHT, 7: DOWN | LEFT, 8: UP | LEFT}
_KEY = re.compile(r"(?i)starting_?grid|(?:horizontal|vertical)_?clues")
_COMMENT = re.compile(r"(?m)^[ \t]*+(?://|#).*")


def _find(lines: list[str]) -> Iterator[TypedBoard]:
    """Yield a board for each JSON value in the lines, or for each item of one that is a list."""
    for line, value in json_values(_COMMENT.sub("", "\n".join(lines))):
        for item in value if isinstance(value, list) else [value]:
            yield TypedBoard(range(1, len(lines) + 1), partial(_read, item, line))


def _read(value: object, line: int) -> Tracks:
    """Read one JSON value, which starts on ``line``, as a puzzle. An error in place of the value is raised."""
    if isinstance(value, InputError):
        raise value
    with blaming(f"The JSON at line {line}"):
        fields = _fields(value)
        fields |= _fields(fields.get("data", {}))
        stated = {key: _number(fields[key], "size") for key in ("gridwidth", "gridheight") if key in fields}
        rows = _numbers(fields, "horizontalClues", stated.get("gridheight"), "a count for each row")
        columns = _numbers(fields, "verticalClues", stated.get("gridwidth"), "a count for each column")
        width, height = checked_size(len(columns), len(rows), "It")
        givens = {}
        for index, code in enumerate(_numbers(fields, "startingGrid", width * height, "a code for each cell")):
            cell = divmod(index, width)
            if code in _PIECE_CODED:
                givens[cell] = _PIECE_CODED[code]
            elif code:
                raise InputError(f"startingGrid has {code} at {cell_name(cell)}. Use 0 for none, or a piece's 3 to 8.")
        return assemble(rows, columns, givens)


def _fields(value: object) -> dict[str, object]:
    """The fields of a JSON object, by names in lower case and without underscores."""
    if not isinstance(value, dict):
        raise InputError("Each puzzle must be an object with gridWidth, gridHeight and data, itself an object.")
    return {key.lower().replace("_", ""): item for key, item in value.items()}


def _number(value: object, what: str) -> int:
    """Read a JSON number or string as a whole number. ``what`` names it in the error."""
    if isinstance(value, list | dict):
        value = "[…]"  # For the error to show.
    return whole_number(value.strip() if isinstance(value, str) else json.dumps(value), what)


def _numbers(fields: dict[str, object], key: str, length: int | None, why: str) -> list[int]:
    """Read the list under ``key``, which may come in rows, as ``length`` numbers. ``why`` is for errors."""
    value = fields.get(key.lower())
    if not isinstance(value, list):
        raise InputError(f"There is no list named {key}. Add it, with {why}.")
    items = [item for row in value for item in (row if isinstance(row, list) else [row])]
    if length is not None and len(items) != length:
        raise InputError(f"{key} has {len(items)} numbers but needs {length}: {why}.")
    return [_number(item, f"value for {key}") for item in items]


JSON_FORM = Form("JSON with a startingGrid", _find, lambda text: "{" in text and _KEY.search(text))
