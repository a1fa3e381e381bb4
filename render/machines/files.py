"""Machines by name, from a user's TOML file, or from the data that a design stores."""

from __future__ import annotations

import json
import os
import re
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import msgspec

from etchlink.base.mistakes import Mistake, check_format, printable, shown, suggestion
from etchlink.base.schema import Schema
from etchlink.base.text_files import read_table
from etchlink.base.values import Data
from etchlink.errors import InputError, guess_at, quoted
from render.machines.commands import COMMAND_KEYS, check_commands, lines_of
from render.machines.model import MACHINES, Machine

FORMAT = 1

_SCHEMA = Schema(Machine, taken=("format", "extends"))
_NOT_IN_A_NAME = re.compile("[\x00-\x1f\x7f-\x9f\ud800-\udfff]")
_MEANINGS = {
    "bed": "mm that the pen can travel: across (X), and deep (Y)",
    "turns_page": "always lays the page's long side along the bed's; if false, G-code does so where it must",
    "speed": "mm/s with the pen down; in G-code, the feed is 60 times this",
    "acceleration": "mm/s^2",
    "travel_speed": "mm/s with the pen up",
    "travel_acceleration": "mm/s^2",
    "deviation": "mm; a corner is taken as fast as an arc that misses it by this (GRBL's $11)",
    "lift": "seconds to raise the pen and lower it again, without any dwell",
    "tick": "seconds between changes of speed, if the driver makes them in steps",
    "longest_stroke": "mm; a longer stroke is drawn in parts",
    "svg_unit": "of an SVG's page size: mm, or px for a driver that ignores the unit",
}
_GCODE_MEANINGS = {
    "firmware": "grbl, marlin or other; other is written like grbl, but not checked",
    "origin": "of the page: lower-left, upper-left, lower-right, upper-right or centre",
    "offset": "the X and Y of that origin, in mm; X0 Y0 is a corner of the bed",
    "y_axis": "whether Y grows up the page or down it",
    "pen_up": 'part several commands with |; a servo takes the likes of "M3 S0"',
    "pen_down": "",
    "dwell": "seconds to wait after each of those two",
    "rapid": "travel with G0; if false, with G1 at travel_speed",
    "start": 'before all else; "$H | G10 L20 P1 X0 Y0" homes, and makes that corner X0 Y0',
    "end": "after the return to X0 Y0; if empty, M2 where that cannot drop the pen",
    "pen_change": "between pens, at X0 Y0; with {pen} for its number, also before the first",
    "refill": "at X0 Y0, for --refill",
}
_HINTS = {
    **{key: f"It is in {_MEANINGS[key]}." for key in ("speed", "travel_speed")},
    "feed": "A machine has speed, in mm/s, at the top of its file: the feed over 60.",
    "travel_feed": "A machine has travel_speed, in mm/s, at the top of its file, and rapid = false under [gcode].",
    "turn": "A machine has turns_page, at the top of its file.",
}
"""What to add to a mistake under a key. The last three are options of the G-code format, which users take for keys."""


def find_machine(value: Machine | str | os.PathLike[str] | Mapping[str, Any]) -> Machine:
    """The machine for a built-in name, a file's name, or a table. A table cannot make it read a file."""
    if isinstance(value, Machine):
        return value
    if isinstance(value, Mapping):
        with _blamed_on("machine"):
            return _from_table(dict(value), "own")
    if not isinstance(value, str | os.PathLike):
        raise InputError(f"The machine must be a name, a file or a table, not {type(value).__name__}.")
    if isinstance(value, str) and (machine := MACHINES.get(value.strip().lower())):
        return machine
    path = Path(value)
    if path.suffix.lower() != ".toml" and not os.path.isfile(path):  # noqa: PTH113 (false for any impossible name)
        raise InputError(
            f"There is no machine called {quoted(str(value))}.{guess_at(str(value), MACHINES)} "
            f"Choose from {', '.join(MACHINES)}, or give a .toml file."
        )
    with _blamed_on(printable(str(path))):
        if not (table := read_table(path, "machine")):
            raise Mistake((), 'is empty; start it with the likes of extends = "grbl"')
        return _from_table(table, printable(path.stem)[:80])


@contextmanager
def _blamed_on(culprit: str) -> Iterator[None]:
    """Start the message of a mistake in the block with the culprit, and end it with a hint if its key has one."""
    try:
        yield
    except Mistake as mistake:
        key = str(mistake.key[-1]) if mistake.key else ""
        hint = _HINTS.get(key, "")
        raise InputError(f"{culprit}: {mistake}\n{hint}".rstrip()) from None


def _from_table(table: Data, name: str) -> Machine:
    """The built-in machine that the table extends, with its keys laid over it. ``name`` serves if it gives none."""
    check_format(table.pop("format", FORMAT), FORMAT)
    extends = table.pop("extends", "grbl" if "gcode" in table else "axidraw")
    base = MACHINES.get(extends.strip().lower()) if isinstance(extends, str) else None
    if base is None:
        raise Mistake(("extends",), f"{shown(extends)} is not a built-in machine; {suggestion(str(extends), MACHINES)}")
    inherited = msgspec.to_builtins(base) | {"name": name, "description": ""}
    if isinstance(gcode := table.get("gcode"), dict):
        table["gcode"] = {key: _joined(value) if key in COMMAND_KEYS else value for key, value in gcode.items()}
    machine = msgspec.convert(_SCHEMA.overlaid(table, inherited), Machine)
    if not machine.name.strip() or _NOT_IN_A_NAME.search(machine.name):
        raise Mistake(("name",), f"must be a word or a few, on one line, not {shown(machine.name)}")
    if machine.gcode:
        check_commands(machine.gcode)
    return machine


def _joined(commands: object) -> object:
    """A list of commands as one text, with ``|`` between them. Anything else is left for the schema to judge."""
    if isinstance(commands, list) and all(isinstance(command, str) for command in commands):
        return "|".join(commands)
    return commands


def machine_to_data(machine: Machine) -> str | Data:
    """What ``find_machine`` takes, fit for JSON and TOML: a built-in machine's name, or else every key."""
    if MACHINES.get(machine.name) == machine:
        return machine.name
    table = msgspec.json.decode(msgspec.json.encode(machine))
    return {"format": FORMAT} | {key: value for key, value in table.items() if value is not None}


def machine_text(name_or_file: Machine | str | os.PathLike[str]) -> str:
    """A file to edit, in ASCII, which holds every key with its meaning."""
    machine = find_machine(name_or_file)
    if MACHINES.get(machine.name) == machine:  # a built-in one
        extends, lines = machine.name, [f"# From {machine.name}: {machine.description}."]
    else:
        extends, lines = "grbl" if machine.gcode else "axidraw", []
    lines += ["# Save as FILE.toml for --machine FILE.toml. A key that is left out keeps the built-in value."]
    lines += [f"format = {FORMAT}", f'extends = "{extends}"', "", *_explained(machine, _MEANINGS)]
    if machine.gcode:
        lines += ["", "[gcode]", *_explained(machine.gcode, _GCODE_MEANINGS)]
    return "\n".join([*lines, ""])


def _explained(values: msgspec.Struct, meanings: Mapping[str, str]) -> Iterator[str]:
    """A line of TOML for each key of ``meanings``, with its value, and its meaning as a comment."""
    for key, meaning in meanings.items():
        value = getattr(values, key)
        # JSON spells numbers, switches, lists and plain text as TOML does.
        line = f"{key} = {json.dumps(' | '.join(lines_of(value)) if isinstance(value, str) else value)}"
        yield f"{line:<30} # {meaning}" if meaning else line
