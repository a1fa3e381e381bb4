"""Lengths and papers as users type them, in millimetres."""

from __future__ import annotations

import re
from numbers import Real

from etchlink.base.values import parse_number
from etchlink.errors import InputError, guess_at, quoted

Length = float | str
Paper = Length | tuple[Length, Length]
Size = tuple[float, float]
"""A width and a height."""
Point = tuple[float, float]
"""An x and a y."""

SHORTEST_SIDE, LONGEST_SIDE = 20.0, 3000.0
FINEST_PEN, BROADEST_PEN = 0.1, 1.0

PAPERS = {
    "a6": (105.0, 148.0),
    "a5": (148.0, 210.0),
    "a4": (210.0, 297.0),
    "a3": (297.0, 420.0),
    "a2": (420.0, 594.0),
    "a1": (594.0, 841.0),
    "a0": (841.0, 1189.0),
    "b5": (176.0, 250.0),
    "b4": (250.0, 353.0),
    "b3": (353.0, 500.0),
    "b2": (500.0, 707.0),
    "b1": (707.0, 1000.0),
    "half-letter": (139.7, 215.9),
    "executive": (184.15, 266.7),
    "letter": (215.9, 279.4),
    "legal": (215.9, 355.6),
    "tabloid": (279.4, 431.8),
    "ledger": (431.8, 279.4),
    "ansi-c": (431.8, 558.8),
    "ansi-d": (558.8, 863.6),
    "ansi-e": (863.6, 1117.6),
}

_MM_PER = {
    "mm": 1.0,
    "cm": 10.0,
    "m": 1000.0,
    "in": 25.4,
    "inch": 25.4,
    "ft": 304.8,
    "yd": 914.4,
    "pt": 25.4 / 72,
    "pc": 25.4 / 6,
    "px": 25.4 / 96,
}
_LENGTH = rf"([-+]?(?:\d++\.?\d*+|\.\d++)(?:e[-+]?\d++)?)\s*+({'|'.join(_MM_PER)})?"
"""A pattern with two groups: a number, and its unit if it has one."""


def parse_length(value: Length, what: str, least: float, most: float) -> float:
    """A length in millimetres, from a number or a text such as ``1.5in``. ``what`` names it in a message."""
    if isinstance(value, str) and (match := re.fullmatch(_LENGTH, value.strip().lower())):
        number, unit = match.groups(default="mm")
        length = float(number) * _MM_PER[unit]
    elif isinstance(value, Real) and not isinstance(value, bool):
        length = parse_number(value, what)
    else:
        raise InputError(f"The {what} must be a length such as 0.5, 15mm or 1in, not {quoted(str(value))}.")
    # Files keep four decimals. Rounding here too means that 11in is the same paper as 279.4.
    length = round(length, 4)
    if not least <= length <= most:
        raise InputError(f"The {what} must be from {least:g} to {most:g} mm. A bare number is millimetres.")
    return length + 0.0  # which turns -0.0 into 0.0


def parse_pen_width(value: Length) -> float:
    return parse_length(value, "pen width", FINEST_PEN, BROADEST_PEN)


def parse_paper(value: Paper) -> Size:
    """Width and height from a name, ``"300x400"``, ``"11x17in"``, the side of a square, or a pair of lengths."""
    if isinstance(value, int | float):
        value = (value, value)
    sides = value if isinstance(value, tuple | list) and len(value) == 2 else _sides(str(value))
    width, height = (parse_length(side, "paper's side", SHORTEST_SIDE, LONGEST_SIDE) for side in sides)
    return width, height


def paper_name(paper: Size) -> str:
    """A paper in words, as in ``A4 portrait, 210×297 mm``; or its size alone if it has no name."""
    width, height = paper
    size = f"{width:g}×{height:g} mm"
    for name, sides in PAPERS.items():
        if sorted(sides) == sorted(paper):
            # The A, B and ANSI sizes are written in capitals.
            shown = name.upper().replace("-", " ") if name.startswith(("a", "b")) else name.title()
            return f"{shown} {'landscape' if width > height else 'portrait'}, {size}"
    return size


def _sides(text: str) -> tuple[Length, Length]:
    """The width and height that a paper's name or size gives. In ``11x17in`` one unit serves both sides."""
    plain = text.strip().lower()
    if (name := re.sub("[ _]", "-", plain)) in PAPERS:
        return PAPERS[name]
    if re.fullmatch(_LENGTH, plain):
        return plain, plain
    if match := re.fullmatch(rf"{_LENGTH}\s*+[x×*]\s*+{_LENGTH}", plain):
        width, width_unit, height, height_unit = match.groups(default="")
        return width + (width_unit or height_unit), height + (height_unit or width_unit)
    raise InputError(
        f"{quoted(text)} is not a paper.{guess_at(plain, PAPERS)} Use A6 to A0, B5 to B1, letter, legal, tabloid, "
        "or a size such as 300x400 or 11x17in."
    )
