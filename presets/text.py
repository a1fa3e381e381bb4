"""Presets for people to read: a line about each, and any one as a commented file to edit."""

from __future__ import annotations

import os
import re
from collections.abc import Iterator
from itertools import takewhile
from typing import Any

import tomlkit

from etchlink.base.values import Data
from presets.loader import preset_to_data, resolve
from presets.model import built_in_text

LINE_LENGTH = 100
_ONE_LINE_EACH = ("parts", "groups")
"""The tables whose members are too short for headers of their own."""
_OPENING = """\
# An Etchlink preset. Save it as mine.toml, edit it, and run: etchlink board mine.toml

# The preset, or file, that supplies every key you leave out.
"""


def description_of(name: str) -> str:
    """A built-in preset is described by the comment that opens its file."""
    opening = takewhile(lambda line: line.startswith("#"), built_in_text(name).splitlines())
    return " ".join(line.lstrip("# ") for line in opening)


def preset_text(name_or_path: str | os.PathLike[str]) -> str:
    """A TOML file with every key of a preset, which loads back to the same picture."""
    preset, root, given = resolve(name_or_path)
    whole = preset_to_data(preset) | {"name": None}  # A preset takes its name from its file.
    text = f'{_OPENING}extends = "{root}"\n' + "".join(_lines(given, whole, _comments(), table=""))
    # The text reaches its file by way of standard output, whose encoding need not be TOML's, so it is kept to ASCII.
    return re.sub("[^\n -~]", lambda letter: f"\\U{ord(letter[0]):08x}", text)


def _comments() -> dict[str, str]:
    """The comment above each key and header of ``base.toml``, by its dotted name."""
    comments, table = {}, ""
    for comment, header, key in re.findall(r"^((?:#.*\n)*)(?:\[(.+)\]|(\w+) =)", built_in_text("base"), re.MULTILINE):
        table = header or table
        comments[f"{table}.{key}".strip(".")] = comment
    return comments


def _lines(given: Data, whole: Data, comments: dict[str, str], table: str) -> Iterator[str]:
    """The TOML for the table with the dotted name ``table``, and then for the tables inside it.

    ``given`` has the keys that the preset's files give, and sets their order. ``whole`` has every key, with defaults.
    """
    inner = []
    for name in given | whole:
        key = f"{table}.{name}".lstrip(".")
        comment = comments.get(key, "")
        if isinstance(whole[name], dict) and table not in _ONE_LINE_EACH:
            inner += [f"\n{comment}[{key}]\n", *_lines(given.get(name, {}), whole[name], comments, key)]
        elif whole[name] is not None:
            # A list stands as it was given, since its shapes inherit nothing and so need no defaults.
            value = _inline(given[name] if isinstance(given.get(name), list) else whole[name])
            if isinstance(whole[name], list):
                value.multiline(len(value.as_string()) > LINE_LENGTH)
            gap = "" if table else "\n"
            yield f"{gap}{comment}{name} = {value.as_string()}\n"
    yield from inner


def _inline(value: object) -> Any:
    """The value as TOML that stands on one line. A member that is ``None`` is left out, which means the same."""
    if isinstance(value, dict):
        table = tomlkit.inline_table()
        table.update({name: _inline(member) for name, member in value.items() if member is not None})
        return table
    if isinstance(value, list):
        array = tomlkit.array()
        array.extend(map(_inline, value))
        return array
    return tomlkit.item(value)
