"""What loads, and to what."""

import json
import re
import string
import subprocess
import sys
import tomllib
from pathlib import Path

import pytest
from msgspec.structs import replace

from etchlink.base.text_files import MAX_BYTES
from presets import PRESET_NAMES, load_preset, preset_from_data, preset_to_data
from presets.model import built_in_text
from presets.text import description_of, preset_text
from render.board.tileset import compile_style
from render.ink.font import spell

SAMPLE = Path(__file__).parents[1] / "samples" / "preset-format-1.toml"
CYAN = load_preset("cyan")


def in_order(preset):
    """Equal presets may still differ in the order of their tiles."""
    return repr(replace(preset, name=""))


def keys(table, place=()):
    for name, value in table.items():
        if value is not None:  # which TOML says by leaving the key out
            yield (*place, name)
        if isinstance(value, dict):
            yield from keys(value, (*place, name))


@pytest.mark.parametrize("source", [*PRESET_NAMES, SAMPLE])
def test_a_preset_survives_json_and_its_own_text(source, load):
    preset = load_preset(source)
    data = json.loads(json.dumps(preset_to_data(preset), allow_nan=False))
    assert repr(preset_from_data(data)) == repr(preset)
    text = preset_text(source)
    assert in_order(load(text)) == in_order(preset)
    assert tomllib.loads(text)["format"] == 2
    assert set(keys(tomllib.loads(text))) ^ set(keys(data)) == {("name",), ("extends",)}


def test_the_text_keeps_each_comment_above_its_key():
    commented = re.findall(r"^((?:#.*\n)+)(\w+ =|\[[\w.]+\])", built_in_text("base"), re.MULTILINE)
    text = preset_text("lime")
    assert len(commented) > 20
    assert [key for comment, key in commented if comment + key not in text] == []


def test_a_title_stays_text(load, tmp_path):
    preset = load("""title = 'Zoë "1.0" \\ # [x] <b>'""")
    assert load(preset_text(tmp_path / "mine.toml")) == preset
    assert preset.title == 'Zoë "1.0" \\ # [x] <b>'


def test_the_font_holds_the_ascii_that_titles_are_not_checked_for():
    assert spell(string.digits + string.ascii_letters + string.punctuation + " ")[1] == []


def test_summaries_describe_the_five():
    presets = list(map(load_preset, PRESET_NAMES))
    assert [(s.name, s.grid[0]) for s in presets] == list(zip(PRESET_NAMES, (70, 50, 90, 58, 38), strict=True))
    assert all(description_of(s.name) and s.title.lower().startswith(s.name) for s in presets)


def test_names_ignore_case():
    assert load_preset("LiMe") == load_preset("lime")


def test_loading_imports_nothing_heavy():
    script = f"import presets, sys; presets.load_preset({str(SAMPLE)!r}); print(*sys.modules)"
    run = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, cwd=SAMPLE.parents[2])
    assert {"presets", "numpy", "shapely"} & set(run.stdout.split()) == {"presets"}


def test_the_format_1_sample_still_reads():
    preset = load_preset(SAMPLE)
    assert (preset.name, preset.title, preset.grid) == ("preset-format-1", "Rose Test Bench", (40, 40))
    assert preset.dark == replace(CYAN.dark, paper="#12060b", art="#f06595")
    assert list(preset.tiles) == [*CYAN.tiles, "test_pad"]
    assert preset.tiles["resistor"] == replace(CYAN.tiles["resistor"], weight=0.1)
    table = compile_style(preset).table
    assert (table.named("test_pad").bit_count(), table.named("chip_corner")) == (2, 0)


def test_a_format_1_file_loses_only_what_the_solver_has_no_use_for(load):
    old = """
        buses = { strays = 2, widest = 4 }
        tiles.chip_corner.on = false
        tiles.lid = { edges = [1, 1, 1, 1], chip = true }
        tiles.pad = { edges = [2, 0, 0, 0], chip = false }
        forbid.mine = { these = ["chip_pin:N", "pad"], those = ["lid", "via"] }
    """
    new = 'buses.widest = 4\ntiles.pad.edges = [2, 0, 0, 0]\nforbid.mine = { these = ["pad"], those = ["via"] }'
    assert load(old) == load(f"format = 1\n{old}") == load(f"format = 2\n{new}")


def test_an_empty_file_is_cyan_and_changes_nothing_for_the_next(load):
    load("tiles.lead.edges = [2, 2, 2, 0]\npairs = [[8, 9]]")
    assert in_order(load("")) == in_order(CYAN) == in_order(load_preset("cyan"))


def test_a_file_extends_another_beside_itself(load):
    load('extends = "LIME"\nseed = 7\nscale = 0.5', "parent.toml")
    child = load('extends = "../parent.toml"\nscale = 0.9', "below/child.toml")
    assert child == replace(load_preset("lime"), name="child", seed=7, scale=0.9)


@pytest.mark.parametrize(
    ("given", "grid"),
    [("70", (70, 70)), ('"9"', (9, 9)), ('"70x50"', (70, 50)), ('"7 × 5"', (7, 5)), ("[400, 1]", (400, 1))],
)
def test_ways_to_write_a_grid(load, given, grid):
    assert load(f"grid = {given}").grid == grid


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"])
@pytest.mark.parametrize("newline", ["\r\n", "\r"])
def test_files_as_editors_save_them(load, encoding, newline):
    preset = load(f'# Straße{newline}grid = "7×5"{newline}seed = 4'.encode(encoding))
    assert (preset.grid, preset.seed) == ((7, 5), 4)


def test_a_file_at_the_size_limit_is_read(load):
    assert load(b"seed = 4\ntitle = 'x' #".ljust(MAX_BYTES, b"x")).seed == 4


@pytest.mark.parametrize(
    ("file", "name"), [("Zoë's <b> board.v2.toml", "Zoe-s-b-board-v2"), ("--.toml", "preset"), ("a" * 40, "a" * 40)]
)
def test_the_name_is_the_stem_made_safe(load, file, name):
    assert load("", file).name == name


def test_files_whose_names_lose_letters_keep_names_of_their_own(load):
    names = {load("", file).name for file in ("плата.toml", "схема.toml", "a" * 98, "a" * 99)}
    assert len(names) == 4
    assert all(name.isascii() and len(name) <= 40 for name in names)


@pytest.mark.parametrize(
    ("edges", "traces"),
    [
        ([2, 0, 0, 2], (("N", "W"),)),
        ([0, 5, 0, 0], (("E", (0.5, 0.5)),)),
        ([2, 5, 2, 5], (("N", "S"), ("E", "W"))),
        ([2, 2, 2, 0], (("N", (0.5, 0.5)), ("E", (0.5, 0.5)), ("S", (0.5, 0.5)))),
        ([0, 0, 0, 0], ()),
    ],
)
def test_a_new_or_rewired_tile_gets_the_obvious_traces(load, edges, traces):
    tiles = load(f"tiles.new.edges = {edges}\ntiles.resistor.edges = {edges}").tiles
    assert tiles["new"].traces == tiles["resistor"].traces == traces


def test_a_new_pair_joins_the_inherited_ones(load):
    preset = load("pairs = [[80, 81]]\ntiles.a.edges = [2, 0, 80, 0]\ntiles.b.edges = [2, 0, 81, 0]")
    assert preset.pairs == (*CYAN.pairs, (80, 81))


@pytest.mark.parametrize("name", CYAN.tiles)
def test_any_one_tile_can_be_switched_off(load, name):
    assert compile_style(load(f"tiles.{name}.weight = 0")).table.named(name) == 0
