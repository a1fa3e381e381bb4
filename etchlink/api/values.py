"""Sizes, levels, seeds and counts as users type them, or pass them from Python."""

from __future__ import annotations

import operator
import re
from typing import get_args

from etchlink.puzzles.errors import InputError
from etchlink.puzzles.kinds import one_of, quoted
from etchlink.puzzles.model import LEVELS, CoverRule, Level, Options, Reading

MAX_SEED = 2**64 - 1
MAX_NUMBER = 1_000_000
"""Above every count that means anything, so that the code which knows the true limit is the one to name it."""

Size = int | str | tuple[int, int]


def parse_whole(value: int | str, what: str, least: int = 0, most: int = MAX_NUMBER) -> int:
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
    return parse_whole(value, "seed", 0, MAX_SEED)


def parse_size(value: Size) -> tuple[int, int]:
    """Width and height from ``10``, ``"10x12"``, ``"10×12"`` or ``(10, 12)``."""
    sides = list(value) if isinstance(value, tuple | list) else re.split("[xX×*]", str(value))
    try:
        width, height = (parse_whole(side, "side", 1) for side in (sides * 2 if len(sides) == 1 else sides))
    except ValueError:
        raise InputError(f"{quoted(str(value))} is not a size. Give WIDTHxHEIGHT, as in 10x12, or one side.") from None
    return width, height


def parse_level(value: str) -> Level:
    return one_of(LEVELS, str(value), "level")


def parse_rule(value: str) -> CoverRule:
    rules: tuple[CoverRule, ...] = get_args(CoverRule)
    return one_of(rules, str(value), "rule")


def parse_options(
    size: Size | None = None,
    pairs: int | str | None = None,
    chips: int | str | None = None,
    stars: int | str | None = None,
    difficulty: str | None = None,
) -> Options:
    """Well-formed options. Whether they suit a kind is for ``Kind.settle`` to say."""
    return Options(
        None if size is None else parse_size(size),
        None if pairs is None else parse_whole(pairs, "number of pairs"),
        None if chips is None else parse_whole(chips, "number of chips"),
        None if stars is None else parse_whole(stars, "number of stars", 1),
        None if difficulty is None else parse_level(difficulty),
    )


def parse_reading(rule: str | None = None, stars: int | str | None = None) -> Reading:
    return Reading(None if rule is None else parse_rule(rule), parse_options(stars=stars).stars)
