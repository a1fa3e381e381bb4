"""Sheets that an earlier release wrote: the picture in the file comes back, and an answer lies in register with it."""

import json
import shutil
from itertools import pairwise
from pathlib import Path

import numpy as np
import pytest
import shapely

import etchlink
from etchlink.base.release import RELEASE
from tests.etchlink.drawn import POSTER, SVG, ink_of, layers_of, root_of, run, run_json

SAMPLES = Path(__file__).parents[2] / "samples" / "0.1.0"
SHEETS = json.loads((SAMPLES / "sheets.json").read_text("utf-8"))

pytestmark = pytest.mark.usefixtures("coarse_art")


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name in SHEETS:
        shutil.copy(SAMPLES / f"{name}.svg", f"{name}.svg")


def picture(path):
    root = root_of(path)
    groups = [(dict(group.items()), [stroke.get("d") for stroke in group]) for group in root.findall(f"{SVG}g")]
    return root.get("viewBox"), root.get("style"), root.find(f"{SVG}title").text, groups


def outside(path, box, by):
    left, top, width, height = box
    return ink_of(path).difference(shapely.box(left, top, left + width, top + height).buffer(by))


@pytest.mark.parametrize("name", SHEETS)
def test_each_redraws_as_the_picture_in_it_and_so_does_the_copy(name):
    result = run_json(f"redraw {name}.svg -o copy.svg")
    assert picture("copy.svg") == picture(f"{name}.svg")
    for key, values in (("text", "texts"), ("answer", "answers")):
        assert [puzzle[key] for puzzle in result["puzzles"]] == SHEETS[name][values]
    # The places on a book's page are read off its strokes, which are stored to a hundredth of a millimetre.
    grids = [pytest.approx(box, abs=0.011 if name == "book-page" else 0) for box in SHEETS[name]["grid_mm"]]
    assert [puzzle["grid_mm"] for puzzle in result["puzzles"]] == grids
    assert not [note for note in result["notes"] if "art" in note]
    run("redraw copy.svg -o again.svg")
    assert Path("again.svg").read_bytes() == Path("copy.svg").read_bytes()


@pytest.mark.parametrize(
    "name", ["poster-numberlink", "poster-tracks", "poster-own", "answer", "overlay", "pen", "step"]
)
def test_an_overlay_lies_on_the_old_cells(name):
    etchlink.redraw(f"{name}.svg").answer(overlay=True).save("o.svg")
    [(left, top, width, height)], [answer] = SHEETS[name]["grid_mm"], SHEETS[name]["answers"]
    overlay, side = ink_of("o.svg"), width / 5
    assert shapely.box(left, top, left + width, top + height).buffer(0.01).contains(overlay)
    given = 8 if name == "poster-tracks" else 0
    middles = [(np.add(*link)[::-1] / 2 + 0.5) * side + (left, top) for path in answer for link in pairwise(path)]
    assert (shapely.distance(overlay, shapely.points(middles)) > 0.08 * side).sum() <= given


def test_an_overlay_for_queens_marks_the_old_cells():
    etchlink.redraw("poster-queens.svg").answer(overlay=True).save("o.svg")
    [(left, top, width, _)], [answer] = SHEETS["poster-queens"]["grid_mm"], SHEETS["poster-queens"]["answers"]
    points = shapely.get_coordinates(ink_of("o.svg"))
    assert {tuple(cell) for cell in ((points - (left, top)) // (width / 6))[:, ::-1]} == set(map(tuple, answer))


def test_a_full_answer_is_the_old_poster_with_the_answer_on_it():
    run("redraw poster-numberlink.svg --answer full -o p.svg")
    assert picture("p.svg") == picture("poster-numberlink.svg")
    old, new = layers_of("p.svg"), layers_of("p-answer.svg")
    assert all(np.array_equal(one, other) for pen in old for one, other in zip(old[pen], new[pen], strict=False))
    [(_, _, width, _)] = SHEETS["overlay"]["grid_mm"]
    added = shapely.MultiLineString(new[1][len(old[1]) :])
    assert shapely.hausdorff_distance(added, ink_of("overlay.svg")) < 0.1 * width / 5


def test_a_lost_poster_comes_back_from_its_old_answer():
    run("redraw answer.svg --answer none -o p.svg")
    [box] = SHEETS["answer"]["grid_mm"]
    assert outside("p.svg", box, 9).length == pytest.approx(outside("poster-numberlink.svg", box, 9).length, rel=0.001)
    paths = ink_of("overlay.svg")
    assert paths.intersection(ink_of("p.svg").buffer(0.1)).length < 0.15 * paths.length


@pytest.mark.parametrize("change", ["--light", "--pens one", "--strokes raw", "--pen-width 0.3 --paper 110x160"])
def test_a_change_that_leaves_the_geometry_keeps_the_ink(change):
    run(f"redraw poster-numberlink.svg {change} -o p.svg")
    assert ink_of("p.svg").length == pytest.approx(ink_of("poster-numberlink.svg").length, rel=0.001)
    assert len(layers_of("p.svg")) == (1 if "one" in change else 3)
    assert ("#ffffff" in root_of("p.svg").get("style")) == ("light" in change)


def test_a_new_title_changes_only_its_plaque():
    [title] = (
        item
        for item in run_json("redraw poster-numberlink.svg --title Sam -o p.svg")["items"]
        if item.get("role") == "title"
    )
    old, new = (outside(path, title["box_mm"], 0).length for path in ("poster-numberlink.svg", "p.svg"))
    assert new == pytest.approx(old, abs=0.5)
    assert ink_of("p.svg").length < ink_of("poster-numberlink.svg").length - 20


def test_pens_are_split_from_the_old_ink():
    run("redraw poster-numberlink.svg --split-pens -o s.svg")
    assert picture("s-pen2.svg") == picture("pen.svg")


@pytest.mark.parametrize(
    ("name", "change"), [("poster-numberlink", {"paper": "a5"}), ("poster-tracks", {"art_seed": 5})]
)
def test_other_geometry_gives_the_same_puzzle_on_new_art_with_a_note(name, change):
    poster = etchlink.redraw(f"{name}.svg", **change)
    assert [puzzle["text"] for puzzle in poster.puzzles] == SHEETS[name]["texts"]
    assert any("0.1.0" in note and "art is new" in note for note in poster.notes)


def test_an_overlay_has_no_board_so_its_poster_gets_new_art_in_register():
    result = run_json("redraw overlay.svg --answer none -o p.svg")
    assert [puzzle["grid_mm"] for puzzle in result["puzzles"]] == SHEETS["overlay"]["grid_mm"]
    assert any("new art" in note for note in result["notes"]) and result["plot"]["metres"] > 5


def test_a_sheet_of_this_release_will_open_in_the_next_by_its_stored_boxes():
    today = run_json(f"poster {POSTER} --text Hello --answer overlay --paper a5 -o p.svg")
    Path("old.svg").write_text(
        Path("p.svg")
        .read_text("utf-8")
        .replace(f'"release":"{RELEASE}"', '"release":"0.1.9"')
        .replace('"seed":1,"text"', '"seed":2,"text"'),
        "utf-8",
    )
    later = run_json("redraw old.svg --answer overlay -o q.svg")
    assert later["art_seed"] == 2, "the recipe now gives another board, as a later release's code would"
    assert picture("q.svg") == picture("p.svg")
    for now, then in zip(later["items"], today["items"], strict=True):
        assert now == then | {"box_mm": pytest.approx(then["box_mm"], abs=0.002)}
    assert shapely.hausdorff_distance(ink_of("q-answer.svg"), ink_of("p-answer.svg")) < 0.03
