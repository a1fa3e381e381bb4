"""What is refused, and in which words."""

import contextlib
import json
import random
import re
from pathlib import Path

import msgspec
import pytest

from etchlink.base.text_files import MAX_BYTES
from etchlink.errors import InputError
from presets import Preset, load_preset, preset_from_data, preset_to_data

CYAN = load_preset("cyan")


def only(*names):
    return "".join(f"tiles.{name}.on = false\n" for name in CYAN.tiles if name not in names)


MISTAKES = [
    ('groups.mine.tiles = ["lead", "eart"]', 'no tile is named "eart"; did you mean earth?'),
    ('groups.mine.tiles = ["resistor", "via"]', "groups.mine.tiles: must make a straight line"),
    ("rotaton = 4", "rotaton: unknown key; did you mean rotation?"),
    ("Grid = 4", "Grid: unknown key; did you mean grid?"),
    ("extend = 'lime'", "extend: unknown key; did you mean extends"),
    ("tiles.via.wieght = 1", "tiles.via.wieght: unknown key; did you mean weight?"),
    ("tiles.resister.weight = 1", "tiles.resister: unknown name; did you mean resistor?"),
    ("tiles.new.egdes = [0, 0, 0, 0]", "tiles.new.egdes: unknown key; did you mean edges?"),
    ("tiles.new.weight = 1", "To add one, give its edges."),
    ("tiles.'a:b'.edges = [0, 0, 0, 0]", 'tiles."a:b": a name is'),
    ("parts.cristal.count = 1", "parts.cristal: unknown name; did you mean crystal?"),
    ("subject.part = 'quod'", 'subject.part: "quod" is unknown; did you mean quad?'),
    ("tones.gray = []", "tones.gray: unknown key; did you mean grey?"),
    ("tiles.via.shapes = [{ circle = [0, 0, 1], tone = 'blak' }]", 'tiles.via.shapes[1].tone: "blak" is unknown; did'),
    ("tiles.via.shapes = [{ tone = 'black' }]", "tiles.via.shapes[1]: a shape needs exactly one of"),
    ("forbid.dead_end.on = false", "forbid.dead_end: unknown name; did you mean dead_ends?"),
    ("forbid.a.these = ['via']", "forbid.a.those: is missing"),
    ("forbid.a = { these = ['via'], those = ['via', 'led'] }", 'those[2]: no tile is named "led"; did you mean lead?'),
    ("forbid.a = { these = ['via:south'], those = [] }", 'forbid.a.these[1]: sides are N, E, S and W, as in "via:S"'),
    ("forbid.a = { these = ['spare_terminal'], those = ['spare_terminal'] }", "forbid: pins stand side by side"),
    ("[dark]\ngrid = 40", "dark.grid: unknown key; grid belongs at the top of the file"),
    ("[tiles]\nscale = 0.5", "tiles.scale: unknown key; scale belongs at the top of the file"),
    ("paper = '#000000'", "paper belongs in [dark] or in [light]"),
    ("weight = 1", "weight belongs in [tiles.NAME]"),
    ("name = 'x'", "name: a preset takes its name from its file"),
    ("scale = nan", "scale: must be a number from 0.2 to 1, not nan"),
    ("rotation = -inf", "rotation: must be a number from -360 to 360, not -inf"),
    ("grid = 0", "from 1 to 400, not 0"),
    ("grid = '401x4'", "grid[1]: must be a whole number from 1 to 400, not 401"),
    ("grid = 'big'", 'grid: must be like 70, "70x50" or [70, 50]'),
    ("tiles.via.weight = -1", "tiles.via.weight: must be a number from 0 to"),
    ("seed = 0x" + "f" * 5000, "seed: must be a whole number from 0 to 9223372036854775807, not a number that large"),
    ("seed = " + "9" * 5000, "thousands of digits"),
    ("seed = true", "not true"),
    ("holes = 1", "holes: must be true or false, not 1"),
    ("tiles.via.turns = true", "tiles.via.turns: must be 1 or 2 or 4, not true"),
    ("tiles.via = false", "tiles.via: must be a table (of edges, weight, on,"),
    ("parts.dip.size = [9, 4]", "parts.dip: size is [smallest, largest]"),
    ("dark.art = 'red'", 'dark.art: must be a colour such as "#1fc8dc", not "red"'),
    ('dark.art = "#112233\\n"', "dark.art: must be a colour"),
    ("title = '電'", "title: The lettering cannot draw U+96FB"),
    (f"title = '{'x' * 201}'", "title: has 201 characters; the limit is 200"),
    ("format = 3\nfuture = 1", "format: 3 is newer than this release reads (2). Upgrade Etchlink"),
    ("format = 0", "format: must be a whole number from 1, not 0"),
    ("extends = 'lim'", 'extends: no preset is named "lim"; did you mean lime?'),
    ("extends = 4", "extends: must be a preset or a file"),
    ('extends = "a\\u0000.toml"', "extends: there is no preset file"),
    ("extends = 'mine.toml'", "extends: goes round in a circle (mine.toml -> mine.toml)"),
    ("tiles.terminal.weight = 1", "tiles.terminal: this name is kept"),
    ("tiles.lead.traces = [['N', 'E']]", "tiles.lead.traces[1]: ends on side E, whose edge code is 0"),
    ("tiles.lead.traces = [['N', 'N']]", "tiles.lead.traces[1]: has the same point twice"),
    ("tiles.via.traces = [[[0.1, 0.1], [0.5, 0.5]]]", "tiles.via.traces[1]: must start or end on a side"),
    ("tiles.via.traces = [['N', [0.5, 1e-300]]]", "tiles.via.traces[1]: has the same point twice"),
    ("tiles.via.traces = [['N', [1e-300, 0.5]]]", "tiles.via.traces[1]: has a point all but on the middle of a side"),
    ("tiles.via.traces = []", "tiles.via.traces: side N has edge code 2, but no trace ends there"),
    ("pairs = [[6, 9]]", "pairs: edge code 6 is paired with both 7 and 9"),
    ("pairs = [[2, 9]]", "pairs: [2, 9]: codes 0, 2 and 5 always match themselves"),
    (only(), "tiles: every tile is switched off"),
    (only("diagonals"), "tiles: no tile can stand along the top border"),
    (only("lead"), "tiles: no tile can stand at the top left corner"),
    (only("via"), "tiles: they cannot fill a board of 8×8"),
    ("".join(f"tiles.t{number}.edges = [0, 0, 0, 0]\n" for number in range(64)), "the limit is 256"),
    ("tiles.new = { edges = [0, 90, 0, 0], turns = 1 }", "tiles.new.edges: code 90 on side E matches nothing"),
    ("pairs = [[90, 91]]\ntiles.new.edges = [2, 0, 90, 0]", "matches nothing; add a tile with 91 on side N"),
    ("tiles.new.edges = [90, 0, 90, 0]", "tiles.new.edges: code 90 on side N can never end"),
    ("seed = 1\ngrid = 70x50", 'line 2, column 10)\nPut text in "quotes": grid = 70x50'),
    ("dark.art = #112233", 'Put text in "quotes"'),
    ("holes = False", "A switch is true or false"),
    ("scale = 0,5", "A decimal takes a point"),
    ("title = “x”", 'Use straight "quotes"'),
    ("[dark]\n[dark]", "may stand only once"),
    ("a = " + "[" * 5000, "nested too deeply"),
    ("a = " + "{a=" * 5000, "nested too deeply"),
    ("a" + ".a" * 100_000 + " = 1", "nested too deeply"),
    (b"seed = 1\ntitle = '\x81'", "is not text in UTF-8"),
]


@pytest.mark.parametrize(("content", "complaint"), MISTAKES, ids=[complaint[:50] for _, complaint in MISTAKES])
def test_a_mistake_is_named(load, tmp_path, content, complaint):
    with pytest.raises(InputError, match=re.escape(complaint)) as caught:
        load(content)
    assert str(caught.value).startswith(f"{tmp_path / 'mine.toml'}: ")
    assert len(str(caught.value).splitlines()) <= 2


def test_a_file_over_the_size_limit_is_refused(load):
    with pytest.raises(InputError, match="over 16 MB"):
        load(bytes(MAX_BYTES + 1))


@pytest.mark.parametrize(
    ("name", "complaint"),
    [
        ("Coper", "did you mean copper"),
        ("base", "use cyan, lime, amber, violet, copper or a TOML file"),
        ("", "no preset is named"),
        ("amber.toml", "there is no preset file amber.toml; did you mean amber"),
        ("mine", "did you mean mine.toml"),
        ("x" * 9999, "no preset is named"),
    ],
    ids=range(6),
)
def test_an_unknown_preset(tmp_path, monkeypatch, name, complaint):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "mine.toml").touch()
    with pytest.raises(InputError, match=complaint):
        load_preset(name)


@pytest.mark.parametrize("mistake", ["scale = 9", "tiles.via.traces = []", "extends = 'mine.toml'"])
def test_the_blame_falls_on_the_file_that_holds_the_mistake(load, tmp_path, mistake):
    (tmp_path / "parent.toml").write_text(mistake)
    with pytest.raises(InputError, match=r"parent\.toml: (scale|tiles|.*mine.toml -> parent.toml -> mine.toml)"):
        load("extends = 'parent.toml'\ntiles.lead.weight = 1")


@pytest.mark.parametrize(
    ("change", "complaint"),
    [({"name": "../x"}, "name: must be"), ({"extends": "a.toml"}, "extends: unknown"), ({"format": 3}, "newer")],
)
def test_data_is_not_trusted(change, complaint):
    with pytest.raises(InputError, match=complaint):
        preset_from_data(preset_to_data(CYAN) | change)


ODD_VALUES = json.loads(
    '[NaN, Infinity, -1, 0, 1, 2, 5, 0.5, 1e308, 1e-320, 100000000000000000000000, true, null, "", "N", "via", '
    '"\\ud800", "a\\nb", [], [[]], [0, 0], [2, 2, 2, 2], {}, {"a": {}}]'
)


def places(value):
    for step in value if isinstance(value, dict) else range(len(value)) if isinstance(value, list) else ():
        yield value, step
        yield from places(value[step])


def test_damaged_data_gives_a_clear_error_or_what_msgspec_would():
    loaded = 0
    for seed in range(240):
        chance, data = random.Random(seed), preset_to_data(CYAN)
        holder, step = chance.choice(list(places(data)))
        if seed % 8:
            holder[step] = chance.choice(ODD_VALUES)
        else:
            del holder[step]
        try:
            preset = preset_from_data(data)
        except InputError as error:
            assert all(line.isprintable() for line in str(error).split("\n", 1))
        else:
            loaded += 1
            assert preset == msgspec.convert(data, Preset)
    assert 10 < loaded < 120


def test_a_damaged_file_loads_or_gives_a_preset_error(load):
    sample = (Path(__file__).parents[1] / "samples" / "preset-format-1.toml").read_bytes()
    loaded = []
    for seed in range(150):
        chance = random.Random(seed)
        place = chance.randrange(len(sample))
        scrap = bytes(chance.choices(b'[]{}"=.,#\n\0\xff\\-e09', k=chance.randrange(3)))
        with contextlib.suppress(InputError):
            loaded.append(load(sample[:place] + scrap + sample[place + chance.randrange(3) :]))
    assert 10 < len(loaded) < 100
