"""Naming a mistake: its key, its value, and what may have been meant."""

from __future__ import annotations

import json
import re
from collections.abc import Iterable

from etchlink.errors import InputError, nearest

Key = tuple[str | int, ...]
"""The way to a value: names in tables, and places in lists."""

BARE_NAME = re.compile(r"[A-Za-z0-9_-]{1,40}")
"""What TOML, a forbid entry and a file name all take without quoting."""


class Mistake(InputError):
    """Bad input at one key of a file. The code that catches it adds the file's name."""

    def __init__(self, key: Key, complaint: str) -> None:
        super().__init__(f"{spelt(key)}: {complaint}" if key else complaint)
        self.key = key


def spelt(key: Key) -> str:
    """A key as a message gives it, such as ``tiles.via.shapes[1].tone``. Messages count from 1."""
    text = ""
    for step in key:
        if isinstance(step, int):
            text += f"[{step + 1}]"
        else:
            text += f".{step if BARE_NAME.fullmatch(step) else shown(step)}"
    return text.removeprefix(".")


def shown(value: object) -> str:
    """A value from a file, short and on one line."""
    match value:
        case str():
            return printable(json.dumps(value[:40] + "..." if len(value) > 40 else value, ensure_ascii=False))
        case bool():
            return str(value).lower()
        case int() if abs(value) >= 10**20:
            return "a number that large"
        case int() | float():
            return str(value)
        case list() | tuple():
            return f"a list of {len(value)}"
        case dict():
            return "a table"
    return "nothing" if value is None else f"a {type(value).__name__}"


def printable(text: str) -> str:
    """The text with its control characters spelt out as Python escapes them."""
    return "".join(letter if letter.isprintable() else ascii(letter).strip("'") for letter in text)


def check_format(number: object, latest: int) -> int:
    """Return the ``format`` number of a stored file, or refuse one that is above the ``latest`` known here."""
    if type(number) is not int or number < 1:
        raise Mistake(("format",), f"must be a whole number from 1, not {shown(number)}")
    if number > latest:
        raise Mistake(("format",), f"{shown(number)} is newer than this release reads ({latest}). Upgrade Etchlink")
    return number


def suggestion(word: str, choices: Iterable[str]) -> str:
    """Advice on an unknown word: the nearest choice or, where none is near, a list of them."""
    choices = list(choices)
    if close := nearest(word, choices):
        return f"did you mean {close}?"
    return f"choose from {', '.join(choices[:30])}{', ...' if len(choices) > 30 else ''}"
