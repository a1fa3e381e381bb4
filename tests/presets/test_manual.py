"""docs/presets.md against the schema and the loader."""

import re
from pathlib import Path

import pytest

from presets import PRESET_NAMES, load_preset, preset_to_data

MANUAL = (Path(__file__).parents[2] / "docs" / "presets.md").read_text("utf-8")
EXAMPLES = re.findall(r"```toml\n(.*?)```", MANUAL, re.DOTALL)


def names(value):
    if isinstance(value, dict):
        return {*value, *names(list(value.values()))}
    return {name for item in value for name in names(item)} if isinstance(value, list) else set()


@pytest.mark.parametrize("name", PRESET_NAMES)
def test_it_names_every_key_part_and_tile(name):
    preset = load_preset(name)
    assert names(preset_to_data(preset)) - set(re.findall(r"`(\w+)`", MANUAL)) - set(preset.forbid) == {"name"}


@pytest.mark.parametrize("example", EXAMPLES, ids=range(len(EXAMPLES)))
def test_each_example_loads_and_changes_something(load, example):
    assert load(example) != load("".join(re.findall(r"extends.*", example)))
