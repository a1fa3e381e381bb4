"""The two ways in which a request fails, and the helpers that word them.

A message names the cause, the place and the way out. Every package raises these, so nothing translates errors.
"""

from __future__ import annotations

import warnings
from collections.abc import Collection, Iterable, Iterator, Sequence
from contextlib import contextmanager
from difflib import get_close_matches
from typing import TypeVar

Name = TypeVar("Name", bound=str)


class EtchlinkError(Exception):
    """Any failure that Etchlink explains."""


class InputError(EtchlinkError, ValueError):
    """Bad input. The command line exits with 2."""


class UnmetError(EtchlinkError, RuntimeError):
    """A sound request that could not be met. The command line exits with 1."""


@contextmanager
def blaming(culprit: str) -> Iterator[None]:
    """Start the message of any bad input in the block with the file or the item that it is about."""
    try:
        yield
    except InputError as error:
        raise InputError(f"{culprit}: {error}") from None


def warn_of(notes: Iterable[str]) -> None:
    """Issue notes as warnings, for a public function whose result has no place for them.

    Each warning points at the line that called that function.
    """
    for note in notes:
        warnings.warn(note, stacklevel=3)


def one_of(names: Collection[Name], given: object, what: str) -> Name:
    """The name that ``given`` spells in any letter case, or an error that suggests the nearest."""
    wanted = str(given).strip().lower()
    for name in names:
        if name == wanted:
            return name
    raise InputError(f"{quoted(str(given))} is not a {what}.{guess_at(wanted, names)} Choose from {', '.join(names)}.")


def guess_at(word: str, choices: Iterable[str]) -> str:
    """The sentence " Did you mean X?" to add to a message, or an empty text if no choice is near ``word``."""
    return f" Did you mean {close}?" if (close := nearest(word, choices)) else ""


def nearest(word: str, choices: Iterable[str], likeness: float = 0.6) -> str | None:
    """The choice that is spelt most like ``word``, if any has that ``likeness``, which runs from 0 to 1."""
    by_lower_case = {choice.lower(): choice for choice in choices}
    matches = get_close_matches(word[:80].lower(), by_lower_case, n=1, cutoff=likeness)
    return by_lower_case[matches[0]] if matches else None


def quoted(text: str) -> str:
    """Users' text for a message, cut to a length that leaves the message readable."""
    return repr(text if len(text) <= 40 else text[:37] + "...")


def listed(items: Sequence[str], last: str = "and") -> str:
    """Items as a sentence lists them: ``a, b and c``; with semicolons where they have commas of their own."""
    *others, final = items
    if not others:
        return final
    if len(others) > 1 and any("," in item for item in items):
        return f"{'; '.join(others)}; {last} {final}"
    return f"{', '.join(others)} {last} {final}"


def counted(count: int, noun: str) -> str:
    """A count with its noun, as in ``1 page`` or ``1,200 pages``."""
    return f"{count:,} {noun}{'' if count == 1 else 's'}"
