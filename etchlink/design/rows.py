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
from etchlink.base.option import Option
from etchlink.errors import InputError, blaming, one_of

MAX_ITEMS = 200


def _plain(value: Any) -> Any:
    return list(value) if isinstance(value, tuple) else value


@dataclass(frozen=True)
class Row(Option):
    commands: Sequence[str] = ()
    """The commands that take it as a flag, and whose functions take it as a keyword."""
    group: str = ""
    """Its heading in the help and in the studio."""
    dump: Callable[[Any], Any] = _plain
    """Turns the checked value into data that ``parse`` accepts without opening a file."""
    keeps_ink: bool = False
    """Whether the board's strokes stay as they are when it changes."""
    lines: bool = False
    """Whether it is text that may have several lines. A flag takes ``\\n`` for a line break."""
    repeats: bool = False
    """Whether its flag may be given several times."""
    items: type[Table] | None = None
    """For a list of items, their type."""


def row(parse: Callable[[Any], Any], metavar: str, help: str, default: Any = None, **more: Any) -> Any:
    """A field that is an option. ``more`` sets further attributes of its ``Row``."""
    return field(default=default, metadata={"row": Row("", parse, metavar, help, default, **more)})


def choice_row(choices: Sequence[str], what: str, help: str, default: str | None = None, **more: Any) -> Any:
    return row(lambda value: one_of(choices, value, what), "|".join(choices), help, default, choices=choices, **more)


@dataclass(frozen=True)
class Source:
    """Where values come from."""

    folder: Path | None
    """What paths are relative to. ``None`` for data from a stranger, which may name no file."""
    is_table: bool = True
    """False for keywords, whose mistakes need no key and whose switches may be anything true or false."""


KEYWORDS, STRANGER = Source(Path(), is_table=False), Source(None)


@dataclass(frozen=True, kw_only=True)
class Table:
    options: dict[str, Any] = field(default_factory=dict)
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
        own = {one.name: replace(one.metadata["row"], name=one.name) for one in fields(cls) if "row" in one.metadata}
        return own | {option.name: Row(**vars(option)) for option in cls.borrowed}

    def changed(self, given: Mapping[str, Any], source: Source, homes: Mapping[str, str] = {}) -> Self:
        """A copy with each of ``given`` checked and set. ``homes`` says where keys of other tables belong."""
        rows, values, files = self.rows(), {}, dict(self.files)
        for name, value in given.items():
            if name not in rows:
                advice = f"it belongs {homes[name]}" if name in homes else suggestion(str(name), rows)
                raise InputError(f"{spelt((str(name),))}: unknown key; {advice}")
            if value is None:
                continue
            if items := rows[name].items:
                values[name] = tuple(_items(items, name, value, source, homes))
                continue
            files.pop(name, None)
            with blaming(name) if source.is_table else nullcontext():
                is_switch = not rows[name].metavar
                if source.is_table and isinstance(value, bool) != is_switch:
                    raise InputError(f"must be {rows[name].metavar or 'true or false'}, not {shown(value)}")
                if path := _file_named(rows[name], value, source.folder):
                    value = files[name] = path
                values[name] = rows[name].parse(value)
        borrowed = {option.name: values.pop(option.name) for option in self.borrowed if option.name in values}
        return replace(self, **values, options=self.options | borrowed, files=files)

    def data(self, folder: Path | None = None) -> dict[str, Any]:
        """All that differs from the defaults. With ``folder``, what was read from a file is its path from there."""
        table: dict[str, Any] = {}
        for name, one in self.rows().items():
            value = getattr(self, name) if hasattr(self, name) else self.options.get(name, one.default)
            if folder and name in self.files:
                table[name] = Path(os.path.relpath(self.files[name], folder)).as_posix()
            elif value != one.default:
                table[name] = [item.data(folder) for item in value] if one.items else one.dump(value)
        return table


def _file_named(one: Row, value: object, folder: Path | None) -> Path | None:
    """The file that a value names. Text that is no file is left for the row to explain, or to take for what it is."""
    is_choice = isinstance(value, str) and value.strip().lower() in one.choices
    if is_choice or not one.reads_file or not isinstance(value, str | os.PathLike):
        return None
    if folder is None:
        raise InputError(f"no file may be named here; {suggestion(str(value), one.choices)}")
    return folder / value if os.path.exists(folder / value) else None  # noqa: PTH110 (Path's raises on a long name)


def _items(kind: type[Table], name: str, given: object, source: Source, homes: Mapping[str, str]) -> Iterator[Table]:
    each = given if isinstance(given, list | tuple) else [given]
    if len(each) > MAX_ITEMS:
        raise InputError(f"{name}: there are {len(each):,}, and a sheet holds at most {MAX_ITEMS} items.")
    for place, one in enumerate(each):
        with blaming(spelt((name, place))):
            if isinstance(one, Mapping):
                yield kind().changed(one, replace(source, is_table=True), homes)
            else:
                yield kind().changed({kind.first_key: one}, source)
