"""An overlay lies on the plotted grid, a redrawn sheet has its file's strokes, and Python callers get every note."""

import json
import math
import re
import shutil
import warnings
from pathlib import Path

import pytest
import shapely

import etchlink
from etchlink.base.release import RELEASE
from etchlink.design import building
from tests.etchlink.drawn import BOARD, POSTER, RECIPE, UNIQUE, files_here, ink_of, recipe_of, run, run_json

SAMPLES = Path(__file__).parents[2] / "samples"

pytestmark = pytest.mark.usefixtures("coarse_art")


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("unique.txt").write_text(UNIQUE)


@pytest.mark.parametrize(
    "change", ["--margin 3", "--pen-width 0.5", "--title ''", "--art-seed 5", "--paper b5", "--light", "--pens one"]
)
def test_an_overlay_alone_lies_on_the_stored_grid_or_is_refused(change):
    run("poster --from unique.txt --layout card --paper a5 --margin 8 --answer overlay -o p.svg")
    before, kept_still = files_here(), change in ("--light", "--pens one")
    for source in ("p.svg", "p-answer.svg"):
        try:
            etchlink.redraw(source, **keywords(change)).write("new-answer.svg", answer="overlay")
        except etchlink.InputError as error:
            assert "would miss the sheet" in str(error) and files_here() == before and not kept_still
        else:
            assert shapely.hausdorff_distance(ink_of("new-answer.svg"), ink_of("p-answer.svg")) < 0.5
            Path("new-answer.svg").unlink()


def keywords(change):
    flag, _, value = change.partition(" ")
    return {flag[2:].replace("-", "_"): value.strip("'") if value else True}


def test_an_overlay_may_move_with_a_new_poster():
    run(f"poster {POSTER} --answer none -o p.svg")
    assert "would miss" in run("redraw p.svg --paper a5 --answer overlay -o q-answer.svg", status=2).stderr
    [puzzle] = run_json("redraw p.svg --paper a5 --answer overlay -o q.svg")["puzzles"]
    left, top, width, height = puzzle["grid_mm"]
    assert shapely.box(left, top, left + width, top + height).contains(ink_of("q-answer.svg"))
    moved = etchlink.redraw("p.svg", paper="a5")
    with pytest.raises(etchlink.InputError, match="would miss"):
        moved.answer(overlay=True).save("o.svg")
    moved.save("r.svg")
    assert moved.answer(overlay=True).save("o.svg")[0].read_bytes() == Path("q-answer.svg").read_bytes()


@pytest.mark.parametrize("answer", ["overlay", "full"])
def test_a_mural_sheet_with_no_puzzle_names_the_one_that_has_it(answer):
    files = run_json("poster --size 5 --seed 1 --sheets 1x2 --paper 110x110 --margin 6 -o m.svg")["files"]
    number = int(files[-1].removeprefix("m-answer-sheet").removesuffix(".svg"))
    assert f"redraw sheet {number}" in run(f"redraw m-sheet{3 - number}.svg --answer {answer}", status=2).stderr
    assert len(run_json(f"redraw m-sheet{number}.svg --answer {answer}")["files"]) == 2


def metres_of_gcode(path):
    """Of the moves that are drawn, which are those made by G1."""
    total, here = 0.0, (0.0, 0.0)
    for code, x, y in re.findall(r"^G([01]) X([-\d.]+) ?Y([-\d.]+)", Path(path).read_text(), re.MULTILINE):
        total += math.dist(here, (float(x), float(y))) if code == "1" else 0
        here = float(x), float(y)
    return total / 1000


def test_every_format_gets_the_strokes_of_a_sheet_with_a_budget():
    minutes = round(0.9 * run_json(f"poster {POSTER} --answer none -o t.svg")["plot"]["minutes"], 1)
    run(f"poster {POSTER} --minutes {minutes} --answer none -o t.svg")
    metres = ink_of("t.svg").length / 1000
    for change in ("-o t.gcode", "--feed 300 -o t.gcode", "--machine grbl --pens one -o t.gcode"):
        run(f"redraw t.svg {change}")
        assert metres_of_gcode("t.gcode") == pytest.approx(metres, rel=0.001)
    for suffix in ("hpgl", "pdf", "png"):
        assert run_json(f"redraw t.svg -o t.{suffix}")["plot"]["metres"] == pytest.approx(metres, abs=0.02)
    run("redraw t.svg -o again.svg")
    assert Path("again.svg").read_bytes() == Path("t.svg").read_bytes()


def test_a_stored_budget_that_cannot_be_met_is_dropped_but_a_given_one_is_not():
    minutes = math.ceil(run_json("board --paper 30 --margin 2 -o b.svg")["plot"]["minutes"] * 10) / 10
    run(f"board --paper 30 --margin 2 --minutes {minutes} -o b.svg")
    assert "is dropped" in run("redraw b.svg --paper 160 -o large.svg").stderr
    assert "minutes" not in recipe_of("large.svg")["design"]
    assert "the least is" in run(f"redraw b.svg --paper 160 --minutes {minutes / 2} -o large.svg", status=1).stderr


def test_redraw_takes_a_budget():
    budget = 0.85 * run_json(f"board {BOARD} -o b.svg")["plot"]["minutes"]
    assert run_json(f"redraw b.svg --minutes {budget} -o quick.svg")["plot"]["minutes"] <= budget


def test_strokes_that_this_processor_would_not_draw_are_kept():
    """As if another processor had solved another board for the same recipe."""
    run(f"poster {POSTER} --answer overlay -o p.svg")
    run(f"poster lime {POSTER} --answer none -o other.svg")
    stray = re.search(r"<path [^>]*>\n", Path("other.svg").read_text("utf-8"))[0]
    Path("p.svg").write_text(re.sub(r"<path [^>]*>\n", stray, Path("p.svg").read_text("utf-8"), count=1), "utf-8")
    run("redraw p.svg --answer overlay -o q.svg")
    assert Path("q.svg").read_bytes() == Path("p.svg").read_bytes()
    assert shapely.hausdorff_distance(ink_of("q-answer.svg"), ink_of("p-answer.svg")) < 0.03


def test_other_inks_keep_the_strokes_of_an_earlier_release():
    shutil.copy(SAMPLES / "0.2.0" / "outline.svg", "old.svg")
    assert run_json("redraw old.svg --set dark.art=#d4af37 -o new.svg")["plot"]["pens"][0]["colour"] == "#d4af37"
    assert ink_of("new.svg").equals_exact(ink_of("old.svg"), 1e-6)


def test_a_saved_design_names_its_release_and_an_overlay_from_any_other_has_a_note():
    run(f"poster {POSTER} --answer none --save-design own.toml -o p.svg")
    text = Path("own.toml").read_text("utf-8")
    assert f'release = "{RELEASE}"' in text and "release" not in recipe_of("p.svg")["design"]
    assert "redraw" not in run("draw own.toml --answer overlay -o q.svg").stderr
    for old, words in ((text.replace(RELEASE, "0.2.9"), "0.2.9"), (re.sub("release =.*", "", text), "unknown")):
        Path("old.toml").write_text(old, "utf-8")
        [note] = (note for note in etchlink.draw("old.toml").answer(overlay=True).notes if "redraw" in note)
        assert words in note and not [note for note in etchlink.draw("old.toml").notes if "redraw" in note]


def test_an_overlay_fills_the_blanks_of_the_poster_that_it_goes_with():
    """The sample's legend lies elsewhere on new art, and an overlay holds no board."""
    shutil.copy(SAMPLES / "0.2.0" / "unrouted-overlay.svg", "old.svg")
    items = run_json("redraw old.svg --answer overlay -o new.svg")["items"]
    boxes = [item["box_mm"] for item in items if item["type"] == "puzzle" or item.get("role") == "legend"]
    places = shapely.union_all([shapely.box(x, y, x + width, y + height) for x, y, width, height in boxes])
    assert places.contains(ink_of("new-answer.svg"))
    run("redraw old.svg --answer overlay -o alone-answer.svg")
    assert ink_of("alone-answer.svg").equals_exact(ink_of("old.svg"), 1e-6)


def test_a_page_to_play_on_is_never_of_one_pen_or_a_mural():
    assert "--sheets" in run(f"poster {POSTER} --sheets 2x1 -o p.html", status=2).stderr
    assert "--split-pens" in run(f"poster {POSTER} --split-pens -o p.html", status=2).stderr
    pen_file = run_json(f"poster {POSTER} --split-pens --answer none -o p.svg")["files"][0]
    run(f"redraw {pen_file} -o p.html", status=2)
    assert not Path("p.html").exists()


def test_notes_on_a_file_reach_a_caller_of_save():
    board = etchlink.board(paper="a2", grid=8)
    with pytest.warns(UserWarning, match="beyond the reach") as caught:
        board.save("b.svg")
    assert caught[0].filename == __file__ and any("beyond the reach" in note for note in board.notes)
    with warnings.catch_warnings(action="error"):
        board.save("b.pdf")
    assert not any("beyond the reach" in note for note in board.notes)
    with pytest.warns(UserWarning, match="beyond the reach"):
        etchlink.frames(paper="a2", grid=8, count=1).save("f")
    with pytest.warns(UserWarning, match="so there are only"):
        etchlink.frames(source="1 . 1\n2 . 2\n", paper=(110, 160), count=90).save_gif("f.gif", pixels=60)


def test_notes_on_a_puzzle_reach_a_caller_of_generate():
    Path("mask.txt").write_text("#......#\n" * 7 + "########\n###.####\n")
    note = run("generate --shape mask.txt --seed 1").stderr.removeprefix("Note: ").strip()
    with pytest.warns(UserWarning, match=re.escape(note)):
        etchlink.generate(shape="mask.txt", seed=1)


def test_logos_have_a_joint_limit_that_stored_sheets_are_not_held_to(monkeypatch):
    shutil.copy(SAMPLES / "0.2.0" / "crest.svg", "crest.svg")
    command = "board --paper 120 --margin 4 --grid 20 --logo crest.svg"
    run(f"{command} --logo crest.svg -o b.svg")
    logo = recipe_of("b.svg")["design"]["logo"][0]["file"]
    points = sum(len(ring) // 2 for area in logo["areas"] for ring in area["rings"])
    monkeypatch.setattr(building, "MOST_POINTS", int(1.5 * points))
    run(f"{command} -o one.svg")
    assert "points in all" in run(f"{command} --logo crest.svg -o two.svg", status=2).stderr
    run("redraw b.svg -o again.svg")


def test_a_recipe_of_any_size_that_was_written_is_read():
    run(f"board {BOARD} -o b.svg")
    padded = json.dumps(recipe_of("b.svg")).replace("{", "{" + " " * 17 * 2**20, 1)
    Path("large.svg").write_text(RECIPE.sub(lambda _: padded, Path("b.svg").read_text("utf-8")), "utf-8")
    run("redraw large.svg -o again.svg")
    assert Path("again.svg").read_bytes() == Path("b.svg").read_bytes()
