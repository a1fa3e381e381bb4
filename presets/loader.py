"""Reading presets."""

from __future__ import annotations

import tomllib
from importlib import resources
from typing import Any

import msgspec

from presets.model import Preset

PRESET_NAMES = ("cyan", "lime", "amber", "violet", "copper")


def load_preset(name: str) -> Preset:
    return msgspec.convert(_resolved(name) | {"name": name}, Preset)


def _resolved(name: str) -> dict[str, Any]:
    table = tomllib.loads(resources.files("presets").joinpath(f"{name}.toml").read_text("utf-8"))
    parent = table.pop("extends", None)
    return table if parent is None else _merged(_resolved(parent), table)


def _merged(base: dict[str, Any], over: dict[str, Any]) -> dict[str, Any]:
    return base | {
        key: _merged(base[key], value) if isinstance(value, dict) and isinstance(base.get(key), dict) else value
        for key, value in over.items()
    }
