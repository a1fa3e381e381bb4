"""One row of a table of options. The flag ``--pen-width`` is the keyword ``pen_width`` and the key ``pen_width``."""

from __future__ import annotations

import inspect
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from inspect import Parameter
from typing import Any, TypeVar

from etchlink.base.values import parse_whole
from etchlink.errors import InputError, guess_at, one_of, quoted

Function = TypeVar("Function", bound=Callable[..., Any])


@dataclass(frozen=True)
class Option:
    name: str
    parse: Callable[[Any], Any]
    """Checks the text of a flag, or a value from Python or a file, and returns the value. It accepts its results."""
    metavar: str
    """What the help shows for the value. A switch has none."""
    help: str
    default: Any = None
    flags: str = ""
    """The flags, where they do not follow from the name: ``--from``, or ``--light/--dark`` for a switch with two."""
    choices: Sequence[str] = ()
    """Names that the value may be, for a form to offer."""
    reads_file: bool = False
    """Whether text that is not among ``choices`` names a file, which ``parse`` then opens."""

    @property
    def flag(self) -> str:
        return self.flags or flag_of(self.name)


def flag_of(name: str) -> str:
    return "--" + name.replace("_", "-")


def switch(name: str, help: str, flags: str = "", default: bool | None = None) -> Option:
    return Option(name, bool, "", help, default, flags)


def choice(name: str, choices: Sequence[str], what: str, help: str, default: str | None = None) -> Option:
    return Option(name, lambda value: one_of(choices, value, what), "|".join(choices), help, default, choices=choices)


def whole(name: str, what: str, least: int, help: str, default: int | None = None) -> Option:
    return Option(name, partial(parse_whole, what=what, least=least), "N", help, default)


def parsed(given: Mapping[str, Any], options: Iterable[Option]) -> dict[str, Any]:
    """The checked value of each option that is given, and is not ``None``."""
    table = {option.name: option for option in options}
    check_keywords(given, table, "known option")
    return {name: option.parse(given[name]) for name, option in table.items() if given.get(name) is not None}


def check_keywords(given: Iterable[str], known: Iterable[str], what: str) -> None:
    """Refuse a keyword that is not known. Unlike a value, a keyword must be in the right letter case."""
    known = list(known)
    for name in given:
        if name not in known:
            advice = guess_at(name, known) or f" Choose from {', '.join(known)}."
            raise InputError(f"{quoted(name)} is not a {what}.{advice}")


def taking(options: Mapping[str, Option]) -> Callable[[Function], Function]:
    """Show the options as keywords in place of a function's ``**options``, for ``help`` and for completion."""

    def decorate(function: Function) -> Function:
        signature = inspect.signature(function)
        own = [one for one in signature.parameters.values() if one.kind is not one.VAR_KEYWORD]
        more = [
            Parameter(name, Parameter.KEYWORD_ONLY, default=None)
            for name in options
            if name not in signature.parameters
        ]
        function.__signature__ = signature.replace(parameters=own + more)  # type: ignore[attr-defined]
        return function

    return decorate
