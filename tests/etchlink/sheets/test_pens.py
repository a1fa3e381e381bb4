"""Each pen's colour and width, read back from the SVG."""

import colorsys
from pathlib import Path

import numpy as np
import pytest
import shapely

import etchlink
from tests.etchlink.drawn import BOARD, POSTER, SVG, layers_of, root_of, run, run_json

pytestmark = pytest.mark.usefixtures("coarse_art")


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def rows(*labels):
    return "".join(f"{label} . . . {label}\n" for label in labels)


def hue_of_each_row(text, **options):
    poster = etchlink.poster(source=text, puzzle="numberlink", paper="a5", pair_colours=True, grid=24, **options)
    [path] = poster.answer(overlay=True).save("p.svg")
    colours = {int(group.get("id")[5:]): group.get("stroke") for group in root_of(path).findall(f"{SVG}g")}
    by_height = sorted(layers_of(path).items(), key=lambda layer: layer[1][0][0, 1])
    return [360 * colorsys.rgb_to_hsv(*bytes.fromhex(colours[pen][1:]))[0] for pen, _ in by_height]


@pytest.mark.parametrize("light", [False, True])
@pytest.mark.parametrize("labels", [("Y", "B", "R", "G"), ("yellow", "Blue", "RED", "green")])
def test_clues_that_are_named_for_colours_get_those(labels, light):
    assert hue_of_each_row(rows(*labels), light=light) == pytest.approx([55, 225, 0, 125], abs=8)


def test_letters_that_only_count_the_pairs_are_no_colours():
    assert hue_of_each_row(rows("A", "B", "C", "D")) == hue_of_each_row(rows(1, 2, 3, 4))


def test_two_pens_of_one_colour_earn_a_note():
    Path("same.toml").write_text('[dark]\nart = "#FFFFFF"\nlettering = "#ffffff"\n')
    assert any("art and lettering have one colour" in note for note in run_json(f"board same.toml {BOARD}")["notes"])
    assert not any("one colour" in note for note in run_json(f"board same.toml {BOARD} --pens one")["notes"])


@pytest.mark.parametrize(("ink", "is_noted"), [("#fafafa", True), ("#c0c0c0", False)])
def test_a_pen_of_the_paper_s_colour_earns_a_note(ink, is_noted):
    notes = run_json(f"board {BOARD} --light --set 'light.art={ink}'")["notes"]
    assert any("art is" in note and "hardly show" in note for note in notes) == is_noted


def test_each_job_has_its_own_width():
    result = run_json(f"poster {POSTER} --paper a4 --pen-width art=0.5,lettering=0.8mm --answer none -o p.svg")
    assert [pen["width_mm"] for pen in result["plot"]["pens"]] == [0.5, 0.8, 0.3]
    assert [group.get("stroke-width") for group in root_of("p.svg").findall(f"{SVG}g")] == ["0.5", "0.8", "0.3"]


def test_the_card_shows_each_pen_and_ticks_that_two_pens_share():
    run("pen-test --pen-width art=0.5,lettering=0.8,puzzle=0.4 -o card.svg")
    layers = layers_of("card.svg")
    assert [shapely.MultiLineString(layers[pen]).length > 500 for pen in (1, 2, 3)] == [True] * 3

    def ticks(pen):
        short = (line for line in layers[pen] if len(line) == 2 and 4 < np.ptp(line, axis=0).max() < 4.6)
        return {(int(np.ptp(line, axis=0).argmin()), line[0, np.ptp(line, axis=0).argmin()].round(2)) for line in short}

    assert len(ticks(1) & ticks(2)) >= 6 and len(ticks(2) & ticks(3)) >= 6


def test_refills_part_each_pen_and_are_kept_by_the_recipe():
    [plot] = run_json(f"board {BOARD} --refill 1m -o b.svg")["plots"]
    assert len(plot["layers"]) == len(layers_of("b.svg")) > len(plot["pens"])
    run("redraw b.svg -o again.svg")
    assert Path("again.svg").read_bytes() == Path("b.svg").read_bytes()
    assert "cannot stop for a refill" in run(f"board {BOARD} --refill 1m -o b.hpgl", status=2).stderr


@pytest.mark.parametrize("suffix", ["hpgl", "png", "pdf"])
def test_a_stored_refill_has_no_effect_on_a_format_that_cannot_stop(suffix):
    run(f"board {BOARD} --refill 1m --save-design b.toml -o b.svg")
    run(f"board {BOARD} -o plain.{suffix}")
    for command in ("redraw b.svg", "draw b.toml"):
        run(f"{command} -o again.{suffix}")
        assert Path(f"again.{suffix}").read_bytes() == Path(f"plain.{suffix}").read_bytes()


def test_a_recipe_remembers_the_named_machine():
    run(f"poster {POSTER} --machine saxi --answer none -o p.svg")
    run("redraw p.svg --answer overlay -o p-answer.svg")
    assert root_of("p.svg").get("width").endswith("px")
    assert root_of("p-answer.svg").get("width") == root_of("p.svg").get("width")
    run("board --paper a2 --grid 12 --machine grbl -o large.svg")
    run("redraw large.svg -o large.gcode", status=2)
