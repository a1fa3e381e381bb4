"""Sizes, levels, seeds and counts as users type them, or pass them from Python."""

from __future__ import annotations

import math
import operator
import os
import re
from numbers import Real
from pathlib import Path
from typing import Any, TypeVar

from etchlink.errors import InputError, quoted

MAX_SEED = 2**64 - 1
MAX_NUMBER = 1_000_000
"""Larger than any real limit, so that a count is refused by the code that knows its limit and can name it."""

T = TypeVar("T")
Data = dict[str, Any]
"""A table of plain values, as JSON and TOML hold them."""
GivenSize = int | str | tuple[int, int]


def first_given(*values: T | None) -> T:
    """The first value that is not ``None``. Unlike ``or``, this does not pass over a zero."""
    return next(value for value in values if value is not None)


def parse_whole(value: int | str, what: str, least: int = 0, most: int = MAX_NUMBER) -> int:
    """A whole number from ``least`` to ``most``, given as such or as text. ``what`` names it in a message."""
    try:
        number = int(value) if isinstance(value, str) else operator.index(value)
    except (TypeError, ValueError):
        raise InputError(f"The {what} must be a whole number, not {quoted(str(value))}.") from None
    if number < least:
        raise InputError(f"The {what} must be at least {least}.")
    if number > most:
        raise InputError(f"The {what} must be at most {most:,}.")
    return number


def parse_seed(value: int | str) -> int:
    return parse_whole(value, "seed", most=MAX_SEED)


def parse_number(value: object, what: str) -> float:
    """Any real number, numpy's included. Its range is for the code that uses it to check."""
    if isinstance(value, bool) or not isinstance(value, Real):
        raise InputError(f"{what} must be a number, not {type(value).__name__}.")
    try:
        return float(value)
    except OverflowError:
        return -math.inf if value < 0 else math.inf


def parse_path(value: str | os.PathLike[str], what: str) -> Path:
    try:
        return Path(value)
    except TypeError:
        raise InputError(f"The {what} must be text or a path, not {type(value).__name__}.") from None


def parse_size(value: GivenSize) -> tuple[int, int]:
    """Width and height from ``10``, ``"10x12"``, ``"10×12"`` or ``(10, 12)``."""
    if isinstance(value, int):
        side = parse_whole(value, "side", least=1)
        return side, side
    sides = list(value) if isinstance(value, tuple | list) else re.split("[xX×*]", str(value))
    if len(sides) == 1:
        sides *= 2
    try:
        width, height = (parse_whole(side, "side", least=1) for side in sides)
    except ValueError:
        raise InputError(f"{quoted(str(value))} is not a size. Give WIDTHxHEIGHT, as in 10x12, or one side.") from None
    return width, height
