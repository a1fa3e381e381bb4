"""Dataclasses whose fields are rows of a table of options: reading them from plain data, and writing them back."""

from __future__ import annotations

import os
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import nullcontext
from dataclasses import dataclass, field, fields, replace
from functools import cache
from pathlib import Path
from typing import Any, ClassVar, Self

from etchlink.base.mistakes import shown, spelt, suggestion
from etchlink.base.option import Option, by_name, pop_given
from etchlink.base.values import Data
from etchlink.errors import InputError, blaming, one_of

MAX_ITEMS = 200


def unchanged(value: Any) -> Any:
    return value


@dataclass(frozen=True)
class Row(Option):
    """An option that is a field of a ``Table``."""

    commands: Sequence[str] = ()
    """The commands that take it as a flag, and whose functions take it as a keyword."""
    dump: Callable[[Any], Any] = unchanged
    """Turns the checked value into data that ``parse`` accepts without opening a file."""
    keeps_ink: bool = False
    """Whether the board's strokes stay as they are when it changes."""
    items: type[Table] | None = None
    """For a list of items, their type."""


def row(parse: Callable[[Any], Any], metavar: str, help: str, default: Any = None, **more: Any) -> Any:
    """A dataclass field that is an option of the field's name. ``more`` sets other attributes of its ``Row``."""
    return field(default=default, metadata={"row": Row("", parse, metavar, help, default, **more)})


def choice_row(choices: Sequence[str], what: str, help: str, default: str | None = None, **more: Any) -> Any:
    """A ``row`` whose value is one of ``choices``. ``what`` names such a value in a message."""
    return row(lambda value: one_of(choices, value, what), "|".join(choices), help, default, choices=choices, **more)


@dataclass(frozen=True)
class Source:
    """Where values come from."""

    folder: Path | None
    """What paths are relative to. ``None`` for data from a stranger, which may name no file."""
    is_table: bool = True
    """False for keywords, whose mistakes need no key and whose switches may be anything true or false."""
    homes: Mapping[str, str] = field(default_factory=dict)
    """Where each key belongs, in words, for the message about one that stands in the wrong table."""


KEYWORDS = Source(Path(), is_table=False)
"""Flags, or the keywords of a function."""
STRANGER = Source(folder=None)
"""Data that anyone may have written: a recipe, or a request to the studio."""


@dataclass(frozen=True, kw_only=True)
class Table:
    """The base of the design, of its items and of the contents of a book."""

    options: Data = field(default_factory=dict)
    """The values of ``borrowed``."""
    files: dict[str, Path] = field(default_factory=dict, compare=False)
    """For each key whose value was read from a file, that file."""

    borrowed: ClassVar[Sequence[Option]] = ()
    """Options that are declared elsewhere, and so have no field."""
    first_key: ClassVar[str] = ""
    """The key that a bare value stands for, as with ``--text Hello``."""

    @classmethod
    @cache
    def rows(cls) -> dict[str, Row]:
        """Its options by name: those of its fields, and then the borrowed ones."""
        own = {one.name: replace(one.metadata["row"], name=one.name) for one in fields(cls) if "row" in one.metadata}
        return own | {option.name: Row(**vars(option)) for option in cls.borrowed}

    def changed(self, given: Mapping[str, Any], source: Source) -> Self:
        """A copy with each of ``given`` checked and set. A value of ``None`` changes nothing."""
        rows, values, files = self.rows(), {}, dict(self.files)
        for name, value in given.items():
            if name not in rows:
                advice = f"it belongs {source.homes[name]}" if name in source.homes else suggestion(str(name), rows)
                raise InputError(f"{spelt((str(name),))}: unknown key; {advice}")
            if value is None:
                continue
            option = rows[name]
            if option.items:
                values[name] = tuple(_parse_items(option.items, name, value, source))
                continue
            files.pop(name, None)
            with blaming(name) if source.is_table else nullcontext():
                if source.is_table and isinstance(value, bool) != option.is_switch:
                    raise InputError(f"must be {option.metavar or 'true or false'}, not {shown(value)}")
                if path := _file_named(option, value, source.folder):
                    value = files[name] = path
                values[name] = option.parse(value)
        borrowed = pop_given(values, by_name(self.borrowed))
        return replace(self, **values, options=self.options | borrowed, files=files)

    def data(self, folder: Path | None = None) -> Data:
        """The values that differ from their defaults, as plain data that ``changed`` can read.

        With ``folder``, a value that was read from a file is given as that file's path from there.
        """
        values = vars(self) | self.options
        table: Data = {}
        for name, option in self.rows().items():
            value = values.get(name, option.default)
            if folder and name in self.files:
                table[name] = Path(os.path.relpath(self.files[name], folder)).as_posix()
            elif value != option.default:
                table[name] = [item.data(folder) for item in value] if option.items else option.dump(value)
        return table


def _file_named(option: Row, value: object, folder: Path | None) -> Path | None:
    """The file that a value names, if there is one. Any other text is left for the option to accept or refuse."""
    is_choice = isinstance(value, str) and value.strip().lower() in option.choices
    if is_choice or not option.reads_file or not isinstance(value, str | os.PathLike):
        return None
    if folder is None:
        raise InputError(f"no file may be named here; {suggestion(str(value), option.choices)}")
    return folder / value if os.path.exists(folder / value) else None  # noqa: PTH110 (Path's raises on a long name)


def _parse_items(item_type: type[Table], name: str, given: object, source: Source) -> Iterator[Table]:
    """The items given under the key ``name``: one or a list, each as a table or as a bare value for its first key."""
    items = given if isinstance(given, list | tuple) else [given]
    if len(items) > MAX_ITEMS:
        raise InputError(f"{name}: there are {len(items):,}, and a sheet holds at most {MAX_ITEMS} items.")
    for place, item in enumerate(items):
        with blaming(spelt((name, place))):
            if isinstance(item, Mapping):
                yield item_type().changed(item, replace(source, is_table=True))
            else:
                yield item_type().changed({item_type.first_key: item}, source)
