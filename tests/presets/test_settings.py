import json

import pytest
from click.testing import CliRunner

import etchlink
from etchlink.cli import main
from etchlink.errors import InputError
from presets import PRESET_NAMES, load_preset, preset_to_data
from presets.settings import dotted, parse_settings, with_settings

SMALL = {"paper": "a6", "seed": 1}
GOLD = {"dark.art": "#d4af37", "tiles.joint.on": False}


def changed(*pairs, preset="cyan"):
    return dotted(preset_to_data(with_settings(load_preset(preset), parse_settings(pairs))[0]))


@pytest.mark.parametrize(
    ("typed", "value"),
    [
        ("dark.art=#d4af37", "#d4af37"),
        ('dark.art = "#d4af37"', "#d4af37"),
        ("tiles.joint.on=False", False),
        ("tiles.joint.on=off", False),
        ("pens.puzzle=1", 1),
        ("traces.width=.3", 0.3),
        ("title=2024", "2024"),
        ("title=No", "No"),
        ("title=a=b, c", "a=b, c"),
        ("grid=40x30", [40, 30]),
        ("grid=40,30", [40, 30]),
        ("grid=40", [40, 40]),
        ("tones.faint=[[30, 4]]", [[30, 4]]),
    ],
)
def test_a_value_is_read_as_people_type_it_and_nothing_else_changes(typed, value):
    assert changed(typed) == changed() | {typed.partition("=")[0].strip(): value}


@pytest.mark.parametrize("name", PRESET_NAMES)
def test_every_plain_key_can_be_set_to_its_own_value(name):
    own = dotted(preset_to_data(load_preset(name)))
    plain = {key: value for key, value in own.items() if isinstance(value, str | int | float) and key != "name"}
    assert changed(*(f"{key}={value}" for key, value in plain.items()), preset=name) == own


@pytest.mark.parametrize(
    ("typed", "words"),
    [
        ("tiles.jiont.on=false", "did you mean tiles.joint.on?"),
        ("drak.art=#000000", "did you mean dark.art?"),
        ("joint.on=false", "did you mean tiles.joint.on?"),
        ("art=#000000", "dark.art or light.art"),
        ("tiles.joint=false", "did you mean tiles.joint."),
        ("dark.art=gold", "dark.art: must be a colour"),
        ("pens.art=4", "pens.art: must be a whole number from 1 to 3"),
        ("name=x", "did you mean title?"),
        ("dark.art", "KEY=VALUE"),
        ("=", "unknown key"),
    ],
)
def test_a_mistake_names_the_way_out(typed, words):
    with pytest.raises(InputError) as refusal:
        changed(typed)
    assert words in str(refusal.value)


def test_settings_draw_what_a_preset_file_draws(tmp_path):
    (tmp_path / "lime.toml").write_text('extends = "lime"\ndark.art = "#d4af37"\ntiles.joint.on = false\n')
    etchlink.board(tmp_path / "lime.toml", **SMALL).save(tmp_path / "file.svg")
    etchlink.board("lime", set=GOLD, **SMALL).save(tmp_path / "set.svg")
    assert (tmp_path / "set.svg").read_text() == (tmp_path / "file.svg").read_text()


def test_settings_outlast_a_saved_design_another_preset_and_redraw(tmp_path):
    design, svg = tmp_path / "own.toml", tmp_path / "own.svg"
    flags = ["--set", "dark.art=#d4af37", "--set", "tiles.joint.on=false", "--paper", "a6", "--json"]
    result = CliRunner().invoke(main, ["board", "lime", *flags, "-o", str(svg), "--save-design", str(design)])
    assert json.loads(result.stdout)["plot"]["pens"][0]["colour"] == "#d4af37"
    assert 'preset = "lime"' in design.read_text()
    for again in (etchlink.draw(design), etchlink.redraw(svg)):
        again.save(tmp_path / "again.svg")
        assert (tmp_path / "again.svg").read_text() == svg.read_text()
    other = etchlink.draw(design, preset="copper", set={"dark": {"paper": "#101010"}}).design.preset
    assert other == with_settings(load_preset("copper"), GOLD | {"dark.paper": "#101010"})[0]
    assert etchlink.redraw(svg, set="dark.paper=#101010").design.preset.dark.art == "#d4af37"


def test_frames_books_and_the_plug_in_take_settings(tmp_path):
    import vpype_cli

    assert etchlink.frames(set=GOLD, **SMALL)[0].design.preset.dark.art == "#d4af37"
    etchlink.book(tmp_path / "book", count=1, size=5, how_to=False, set="light.art=#d4af37")
    assert any("#d4af37" in page.read_text() for page in tmp_path.glob("book/*.svg"))
    drawn = vpype_cli.execute("etchlink-board --paper a6 --set 'dark.art=#d4af37' --set pens.lettering=1")
    assert [str(layer.property("vp_color")) for layer in drawn.layers.values()] == ["#d4af37"]
