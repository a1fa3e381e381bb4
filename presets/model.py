"""What a preset holds: a board's style, with its title, seed, inks and pens."""

from __future__ import annotations

from pathlib import Path
from typing import Annotated, Literal

from msgspec import Meta

from etchlink.base.schema import Schema
from render.board.style import Style, Table

FORMAT = 2
COLOUR_PATTERN = "^#[0-9a-fA-F]{6}$"

Colour = Annotated[str, Meta(pattern=COLOUR_PATTERN)]
PenNumber = Annotated[int, Meta(ge=1, le=3)]


class Inks(Table, frozen=True):
    paper: Colour
    art: Colour
    lettering: Colour
    puzzle: Colour


class Pens(Table, frozen=True):
    """Which pen does each job. Jobs that share a number share a layer, in the ink of the first."""

    art: PenNumber
    lettering: PenNumber
    puzzle: PenNumber


class Preset(Style, frozen=True, kw_only=True):
    format: Literal[2]
    name: str
    title: Annotated[str, Meta(max_length=200)]
    seed: Annotated[int, Meta(ge=0)]
    dark: Inks
    light: Inks
    pens: Pens


SCHEMA = Schema(
    Preset,
    patterns=((COLOUR_PATTERN, 'a colour such as "#1fc8dc"'), ("^[A-Z]{0,3}$", "up to three capital letters")),
    hidden=("name",),
)


def built_in_text(name: str) -> str:
    return Path(__file__).with_name(f"{name}.toml").read_text("utf-8")
