"""Presets for people to read: the list of them, and any one as a commented file to edit."""

from __future__ import annotations

import json
import os
import re
from collections.abc import Iterator
from itertools import takewhile
from typing import NamedTuple

from msgspec import Struct, structs

from presets.files import built_in_text
from presets.loader import PRESET_NAMES, load_preset, resolve

LINE_LENGTH = 100

Place = tuple[str, ...]


class Summary(NamedTuple):
    name: str
    title: str
    grid: tuple[int, int]
    description: str


class _Entry(NamedTuple):
    """A key or a table header of ``base.toml``."""

    comment: list[str]
    is_header: bool


def preset_summaries() -> tuple[Summary, ...]:
    """The built-in presets. Each is described by the comment that opens its file."""
    summaries = []
    for name in PRESET_NAMES:
        preset = load_preset(name)
        opening = takewhile(lambda line: line.startswith("#"), built_in_text(name).splitlines())
        description = " ".join(line.lstrip("# ") for line in opening)
        summaries.append(Summary(name, preset.title, preset.grid, description))
    return tuple(summaries)


def preset_text(name_or_path: str | os.PathLike[str]) -> str:
    """A TOML file with every key of a preset, which loads back to the same picture."""
    preset, root = resolve(name_or_path)
    entries = _entries(built_in_text("base"))
    values = _members(preset, (), entries)
    del values["name"]
    lines = [
        "# An Etchlink preset. Save it as mine.toml, edit it, and run: etchlink board mine.toml",
        "",
        "# The preset, or file, that supplies every key you leave out.",
        f'extends = "{root}"',
        *_table(values, (), entries),
    ]
    return re.sub(r"\n{3,}", "\n\n", "\n".join(lines)) + "\n"


def _entries(text: str) -> dict[Place, _Entry]:
    """The comment above, or beside, each key and header."""
    entries = {}
    table: Place = ()
    comment: list[str] = []
    for line in text.splitlines():
        beside = re.findall(r'\s(# [^"]*)$', line)
        if line.startswith("#"):
            comment.append(line)
        elif header := re.match(r"\[([\w.]+)\]", line):
            table = tuple(header[1].split("."))
            entries[table], comment = _Entry(comment + beside, True), []
        elif key := re.match(r"([\w.]+) *=", line):
            entries[(*table, *key[1].split("."))], comment = _Entry(comment + beside, False), []
        elif not entries:
            comment = []  # The opening paragraph is about base.toml itself.
    return entries


def _members(table: Struct | dict[str, object], place: Place, entries: dict[Place, _Entry]) -> dict[str, object]:
    """Names keep their order, which shapes the picture. Other keys follow ``base.toml``."""
    if isinstance(table, dict):
        return table
    values = structs.asdict(table)
    return {key[-1]: values[key[-1]] for key in entries if key[:-1] == place and key[-1] in values} | values


def _table(values: dict[str, object], place: Place, entries: dict[Place, _Entry]) -> Iterator[str]:
    def comment(name: str) -> list[str]:
        return entries.get((*place, name), _Entry([], False)).comment

    has_headers = not place or any(key[:-1] == place and entry.is_header for key, entry in entries.items())
    tables = {name: value for name, value in values.items() if has_headers and isinstance(value, Struct | dict)}
    for name, value in values.items():
        if name not in tables and value is not None:
            if comment(name) and not place:
                yield ""
            yield from comment(name)
            yield _assignment(name, value)
    for name, table in tables.items():
        inner = (*place, name)
        yield from ("", *comment(name), f"[{'.'.join(inner)}]")
        yield from _table(_members(table, inner, entries), inner, entries)


def _assignment(name: str, value: object) -> str:
    line = f"{name} = {_inline(value, inherits=True)}"
    if len(line) <= LINE_LENGTH or not isinstance(value, tuple):
        return line
    rows = [""]
    for item in map(_inline, value):
        if rows[-1] and (item.startswith("{") or len(rows[-1] + item) > LINE_LENGTH - 3):
            rows.append("")
        rows[-1] += f" {item},"
    return "\n".join([f"{name} = [", *(f" {row}" for row in rows), "]"])


def _inline(value: object, *, inherits: bool = False) -> str:
    """A table that inherits nothing, being in a list, can leave out what stands at its default."""
    if isinstance(value, tuple):
        return f"[{', '.join(map(_inline, value))}]"
    if isinstance(value, Struct):
        members = [(field, getattr(value, field.name)) for field in structs.fields(value)]
        kept = [(f.name, member) for f, member in members if member is not None and (inherits or member != f.default)]
        return f"{{ {', '.join(f'{name} = {_inline(member, inherits=inherits)}' for name, member in kept)} }}"
    if isinstance(value, float):
        return repr(value).removesuffix(".0")
    # The text reaches its file by way of standard output, whose encoding need not be TOML's, so it is kept to ASCII.
    return re.sub("[^ -~]", _escape, json.dumps(value, ensure_ascii=False))


def _escape(match: re.Match[str]) -> str:
    code = ord(match[0])
    return f"\\u{code:04x}" if code <= 0xFFFF else f"\\U{code:08x}"
