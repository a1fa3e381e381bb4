"""One row of a table of options. The flag ``--pen-width`` is the keyword ``pen_width`` and the key ``pen_width``."""

from __future__ import annotations

import inspect
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from inspect import Parameter
from typing import Any, TypeVar

from etchlink.base.values import Data, parse_whole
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
    group: str = ""
    """Its heading in the help and in the studio."""
    lines: bool = False
    """Whether it is text that may have several lines. A flag takes ``\\n`` for a line break."""
    repeats: bool = False
    """Whether its flag may be given several times."""

    @property
    def flag(self) -> str:
        return self.flags or flag_of(self.name)

    @property
    def is_switch(self) -> bool:
        return not self.metavar


def flag_of(name: str) -> str:
    return "--" + name.replace("_", "-")


def switch(name: str, help: str, flags: str = "") -> Option:
    """An option that is on or off, and whose flag takes no value."""
    return Option(name, bool, "", help, flags=flags)


def choice(name: str, choices: Sequence[str], what: str, help: str) -> Option:
    """An option whose value is one of ``choices``. ``what`` names such a value in a message."""
    return Option(name, lambda value: one_of(choices, value, what), "|".join(choices), help, choices=choices)


def whole(name: str, what: str, least: int, help: str, default: int | None = None) -> Option:
    """An option whose value is a whole number from ``least`` up. ``what`` names it in a message."""
    return Option(name, partial(parse_whole, what=what, least=least), "N", help, default)


def by_name(options: Iterable[Option]) -> dict[str, Option]:
    return {option.name: option for option in options}


def only_given(values: Mapping[str, Any]) -> Data:
    """The values that are not ``None``, which stands for an option that was left out."""
    return {name: value for name, value in values.items() if value is not None}


def pop_given(values: Data, names: Iterable[str]) -> Data:
    """Remove these names from ``values``, and return the values of those that were given."""
    return only_given({name: values.pop(name, None) for name in names})


def parsed(given: Mapping[str, Any], options: Iterable[Option]) -> Data:
    """The checked value of each option that is given, and is not ``None``."""
    table = by_name(options)
    check_keywords(given, table, "known option")
    return {name: option.parse(given[name]) for name, option in table.items() if given.get(name) is not None}


def check_keywords(given: Iterable[str], known: Collection[str], what: str) -> None:
    """Refuse a keyword that is not known. Unlike a value, a keyword must be in the right letter case."""
    for name in given:
        if name not in known:
            advice = guess_at(name, known) or f" Choose from {', '.join(known)}."
            raise InputError(f"{quoted(name)} is not a {what}.{advice}")


def taking(names: Iterable[str]) -> Callable[[Function], Function]:
    """A decorator that shows these keywords in place of a function's ``**options``, for ``help`` and completion."""

    def decorate(function: Function) -> Function:
        signature = inspect.signature(function)
        *own, _options = signature.parameters.values()
        keywords = [Parameter(name, Parameter.KEYWORD_ONLY, default=None) for name in names]
        function.__signature__ = signature.replace(parameters=own + keywords)  # type: ignore[attr-defined]
        return function

    return decorate
