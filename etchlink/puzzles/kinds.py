"""The puzzle kinds by name, and their options. The rest of a kind is imported when it is first asked for."""

from __future__ import annotations

from importlib import import_module

from etchlink.base.option import Option, choice
from etchlink.base.values import parse_size
from etchlink.errors import InputError, one_of
from etchlink.puzzles.kind import AnyKind
from etchlink.puzzles.model import LEVELS, Options

KIND_NAMES = ("numberlink", "tracks", "queens")

_DECLARED = {name: import_module(f"etchlink.puzzles.{name}.options") for name in KIND_NAMES}

MAKING = (
    Option("size", parse_size, "WxH", "The puzzle's width and height in cells, or one side."),
    *(option for own in _DECLARED.values() for option in own.MAKING),
    choice("difficulty", LEVELS, "level", "How hard the puzzle is.  [default: medium]"),
)
"""What may be asked of any generator."""
READING = tuple(option for own in _DECLARED.values() for option in own.READING)
"""What may be said of a puzzle that is read. A kind passes over those of the others, as a mixed pack needs."""


def kind_named(name: str) -> AnyKind:
    """Import the kind of this name, or raise ``InputError`` if there is none."""
    kind: AnyKind = import_module(f"etchlink.puzzles.{one_of(KIND_NAMES, name, 'puzzle kind')}.kind").KIND
    return kind


def lessons_of(kind: AnyKind) -> dict[str, str]:
    """Map the name of each of a kind's deductions to the sentence that teaches it, simplest first."""
    return {rule.name: rule.lesson for rule in kind.rules}


def check_making(kind: AnyKind, options: Options) -> Options:
    """Return ``options`` as they are, or raise ``InputError`` if one of them belongs to another kind."""
    for name, own in _DECLARED.items():
        for option in own.MAKING:
            if option.name in options and option not in _DECLARED[kind.name].MAKING:
                raise InputError(f"{option.flag} is for {kind_named(name).title}, not {kind.title}. Leave it out.")
    return options
