"""The values that only a design has, as users type them."""

from __future__ import annotations

import os
import re
from collections.abc import Mapping
from contextlib import suppress
from typing import TYPE_CHECKING, Any

from etchlink.base.lengths import LONGEST_SIDE, parse_length, parse_pen_width
from etchlink.base.values import Data, parse_seed, parse_size
from etchlink.errors import InputError, one_of, quoted
from etchlink.puzzles.kinds import KIND_NAMES

if TYPE_CHECKING:
    from etchlink.base.artwork import Artwork
    from presets import Preset
    from render.ink.model import Box

JOBS = ("art", "lettering", "puzzle")
"""What pens do."""
MAX_TITLE, MAX_TEXT, MAX_LABELS, MAX_LABEL = 200, 500, 50, 24
MAX_SEEDS, MAX_SHEETS, MAX_EDITION, MAX_MINUTES = 100, 8, 1000, 100_000


def parse_text(value: object, what: str = "text", most: int = MAX_TEXT) -> str:
    """A text of at most ``most`` characters that can all be lettered. ``what`` names it in a message."""
    from render.ink.lettering import check_text

    if not isinstance(value, str):
        raise InputError(f"The {what} must be text, not {type(value).__name__}.")
    # In an ASCII locale, Python hands over the bytes of other letters undecoded. They are nearly always UTF-8.
    try:
        text = value.encode(errors="surrogateescape").decode()
    except UnicodeError:
        text = value
    text = re.sub("\r\n?", "\n", text)
    if len(text) > most:
        raise InputError(f"There are {len(text)} characters in the {what}; the limit is {most}.")
    check_text(text.replace("\n", " "))
    return text


def parse_address(value: object) -> str:
    """What a QR code leads to: a whole URL, or ``auto``."""
    text = value.strip() if isinstance(value, str) else ""
    if text.lower() == "auto":
        return "auto"
    if not (re.fullmatch(r"[A-Za-z][A-Za-z0-9+-]+:\S+", text) and text.isprintable()):
        raise InputError(f"{quoted(str(value))} is no address. Give auto, or a whole URL such as https://example.org.")
    if len(text.encode()) > MAX_TEXT:
        raise InputError(f"The URL has {len(text.encode())} bytes; the limit is {MAX_TEXT}. Give a shorter one.")
    return text


def parse_labels(value: object) -> tuple[str, ...]:
    """Labels from a list, or from a text with commas between them. Blank ones are left out."""
    words = value if isinstance(value, list | tuple) else str(value).split(",")
    if len(words) > MAX_LABELS:
        raise InputError(f"There are {len(words):,} labels; the limit is {MAX_LABELS}.")
    texts = (parse_text(str(word) if type(word) is int else word, "label", MAX_LABEL) for word in words)
    return tuple(" ".join(text.split()) for text in texts if text.strip())


def parse_pen_widths(value: Any) -> float | dict[str, float]:
    """One width for every pen; or a width for each job, from a table or from text like ``art=0.5,lettering=0.8``."""
    if isinstance(value, str) and "=" in value:
        settings = [part.partition("=") for part in value.split(",") if part.strip()]
        value = {job: width for job, _, width in settings}
    if not isinstance(value, Mapping):
        return parse_pen_width(value)
    named = {one_of(JOBS, job, "pen's job"): parse_pen_width(width) for job, width in value.items()}
    return {job: named[job] for job in JOBS if job in named}


def parse_grid(value: Any) -> tuple[int, int]:
    from render.board.style import MAX_GRID

    columns, rows = parse_size(value)
    if max(columns, rows) > MAX_GRID:
        raise InputError(f"The art grid is {columns}×{rows}, and the limit is {MAX_GRID}×{MAX_GRID}. Lower --grid.")
    return columns, rows


def parse_sheets(value: Any) -> tuple[int, int]:
    """A mural's sheets across and down. A lone number is so many sheets in a row."""
    across, down = parse_size(f"{value}x1" if str(value).strip().isdecimal() else value)
    if max(across, down) > MAX_SHEETS:
        raise InputError(f"A mural of {across}×{down} sheets is past the limit of {MAX_SHEETS}×{MAX_SHEETS}.")
    return across, down


def parse_seeds(value: Any) -> tuple[int, ...]:
    """Seeds from a list, or from text such as ``3,8,10-12``, with none twice."""
    parts = value if isinstance(value, list | tuple | range) else str(value).split(",")
    seeds: list[int] = []
    for part in parts:
        if not (span := re.fullmatch(r"(\d+)(?:\s*(?:[-–]|\.\.)\s*(\d+))?", str(part).strip())):
            raise InputError(f"{quoted(str(value))} is not a list of seeds. Give one such as 1-24 or 3,8,10-12.")
        start, end = span.groups()
        first, last = sorted((parse_seed(start), parse_seed(end or start)))
        if len(seeds) + last - first >= MAX_SEEDS:
            raise InputError(f"A contact sheet holds at most {MAX_SEEDS} seeds. Ask for fewer.")
        seeds += range(first, last + 1)
    return tuple(dict.fromkeys(seeds))


def parse_minutes(value: Any) -> float:
    with suppress(ValueError, TypeError, OverflowError):
        if 0 < float(value) <= MAX_MINUTES:
            return float(value)
    raise InputError(f"The minutes must be a number above 0 and up to {MAX_MINUTES:,}.")


def parse_box(value: object) -> Box:
    """A box from four lengths: left, top, width and height."""
    from render.ink.model import Box

    if not isinstance(value, list | tuple) or len(value) != 4:
        raise InputError("A box is four lengths in [brackets]: left, top, width and height.")
    least, most = Box(left=0, top=0, width=1, height=1), MAX_SHEETS * LONGEST_SIDE
    sides = zip(Box._fields, value, least, strict=True)
    return Box(*(parse_length(side, f"box's {name}", low, most) for name, side, low in sides))


def parse_preset(value: object) -> Preset:
    """A preset from a built-in one's name, from a file, or from the table that a recipe keeps."""
    from presets import Preset, load_preset, preset_from_data

    if isinstance(value, Preset):
        return value
    if isinstance(value, dict):
        return preset_from_data(value)
    if not isinstance(value, str | os.PathLike):
        raise InputError(f"The preset must be a name or a TOML file, not {type(value).__name__}.")
    if isinstance(value, str) and value.lower() in KIND_NAMES:
        raise InputError(f"{value} is a kind of puzzle, not a preset. Use --puzzle {value}.")
    return load_preset(value)


def parse_settings(value: object) -> Data:
    """The changes that ``--set`` makes to a preset. Presets are imported late, to keep ``--help`` quick."""
    from presets import settings

    return settings.parse_settings(value)


def parse_artwork(value: Any, as_outline: bool = False) -> Artwork:
    """A user's picture, or the geometry that a recipe keeps of one."""
    from etchlink.base.artwork import Artwork, read_artwork

    if isinstance(value, Artwork):
        return value
    return Artwork.from_data(value) if isinstance(value, dict) else read_artwork(value, as_outline)
