"""The puzzle kinds by name. Each is imported when it is first asked for."""

from __future__ import annotations

from collections.abc import Sequence
from difflib import get_close_matches
from importlib import import_module
from typing import Any, TypeVar

from etchlink.puzzles.errors import InputError
from etchlink.puzzles.kind import Kind

KIND_NAMES = ("numberlink", "tracks", "queens")

Name = TypeVar("Name", bound=str)


def kind_named(name: str) -> Kind[Any]:
    kind: Kind[Any] = import_module(f"etchlink.puzzles.{one_of(KIND_NAMES, name, 'puzzle kind')}").KIND
    return kind


def one_of(names: Sequence[Name], given: str, what: str) -> Name:
    """The name that ``given`` spells in any letter case, or an error that suggests the nearest."""
    wanted = str(given).strip().lower()
    for name in names:
        if name == wanted:
            return name
    nearest = get_close_matches(wanted[:40], names, n=1)
    guess = f" Did you mean {nearest[0]}?" if nearest else ""
    raise InputError(f"{quoted(str(given))} is not a {what}.{guess} Choose from {', '.join(names)}.")


def quoted(text: str) -> str:
    """Users' text for a message, cut to a length that leaves the message readable."""
    return repr(text if len(text) <= 40 else text[:37] + "...")
