"""``--set KEY=VALUE``: single keys of a preset, laid over it. A key is dotted, as in ``tiles.joint.on``."""

from __future__ import annotations

import tomllib
from collections.abc import Mapping
from contextlib import suppress

from etchlink.base.mistakes import Mistake, printable, shown
from etchlink.base.values import Data
from etchlink.errors import InputError, blaming, nearest
from presets.loader import extended_preset, preset_to_data
from presets.model import Preset

_SWITCHES = {"true": True, "on": True, "yes": True, "false": False, "off": False, "no": False}
_DEEPEST_KEY = 8


def parse_settings(given: object) -> Data:
    """Values by their dotted keys, from ``"KEY=VALUE"``, a list of those, or a table that is flat or nested."""
    if isinstance(given, Mapping):
        return dotted(given)
    settings = {}
    for pair in given if isinstance(given, list | tuple) else [given]:
        if not isinstance(pair, str) or "=" not in pair:
            raise InputError(f"A setting is KEY=VALUE, such as tiles.joint.on=false, not {shown(pair)}.")
        key, _, value = pair.partition("=")
        settings[key.strip()] = value.strip()
    return settings


def dotted(table: Mapping[str, object], prefix: str = "") -> Data:
    """A nested table as a flat one: ``{"dark": {"art": ink}}`` gives ``{"dark.art": ink}``."""
    flat: Data = {}
    for name, value in table.items():
        if isinstance(value, Mapping) and prefix.count(".") < _DEEPEST_KEY:
            flat |= dotted(value, f"{prefix}{name}.")
        else:
            flat[f"{prefix}{name}"] = value
    return flat


def with_settings(preset: Preset, settings: Data) -> tuple[Preset, Data]:
    """The changed preset, and the settings with typed text turned into the values that it stands for."""
    known = dotted(preset_to_data(preset))
    del known["name"], known["format"]
    values = dotted({key: _value(given, known.get(key)) for key, given in settings.items()})
    with blaming("--set"):
        if "name" in values:
            raise Mistake(("name",), "a preset keeps its name; did you mean title?")
        try:
            return extended_preset(preset, _nested(values)), values
        except Mistake as mistake:
            raise _with_nearest_key(mistake, values, known) from None


def _value(given: object, old: object) -> object:
    """The value that typed text stands for. ``old`` is the value that it replaces, which shows what sort is wanted.

    Text is read as TOML reads a value, but needs no quotes or brackets.
    """
    if not isinstance(given, str):
        return given
    if isinstance(old, str) and not given.startswith(('"', "'")):
        return given
    if given.lower() in _SWITCHES:
        return _SWITCHES[given.lower()]
    for spelling in (given, f"[{given}]"):
        with suppress(ValueError, RecursionError):
            return tomllib.loads(f"value = {spelling}")["value"]
    with suppress(ValueError):
        return float(given)  # TOML does not read .5
    return given


def _nested(settings: Data) -> Data:
    """The reverse of ``dotted``: ``{"dark.art": ink}`` gives ``{"dark": {"art": ink}}``."""
    nested: Data = {}
    for key, value in settings.items():
        *path, name = key.split(".", _DEEPEST_KEY)
        table = nested
        for step in path:
            if not isinstance(table.get(step), dict):
                table[step] = {}
            table = table[step]
        table[name] = value
    return nested


def _with_nearest_key(mistake: Mistake, settings: Data, known: Data) -> InputError:
    """If the mistake comes from an unknown key, an error that suggests a ``known`` one; or else the mistake itself.

    A file's messages speak of its tables, but the user of ``--set`` needs a whole key that can be typed.
    """
    place = ".".join(map(str, mistake.key))
    for key in settings:
        is_at_fault = f"{key}.".startswith(f"{place}.") and key not in known
        if is_at_fault and (": unknown " in str(mistake) or "must be a table" in str(mistake)):
            # First come the known keys that hold this one, as tiles.joint.on holds joint.on.
            longer = [name for name in known if f".{key}." in f".{name}."]
            if close := " or ".join(longer[:3]) or nearest(key, known):
                return InputError(f"{printable(key[:80])}: unknown key; did you mean {close}?")
    return mistake
