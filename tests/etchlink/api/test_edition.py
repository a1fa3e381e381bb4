"""One design as many sheets: an edition, a mural, a contact sheet of posters, and the frames of a poster."""

from pathlib import Path

import numpy as np
import pytest
import shapely
from pypdf import PdfReader

import etchlink
from tests.etchlink.drawn import PAPER, POSTER, ink_of, layers_of, recipe_of, run, run_json, strokes_of


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def test_an_edition_is_numbered_and_no_two_sheets_share_a_puzzle_or_a_board(two_cores):
    result = run_json(f"poster {POSTER} --count 3 --strokes raw -o prints --save-design d.toml")
    posters = [file for file in result["files"] if file.endswith("of3.svg")]
    assert [Path(file).name for file in posters] == [f"numberlink-cyan-1-{number}of3.svg" for number in (1, 2, 3)]
    assert len(result["files"]) == 7
    assert [one["text"] for one in result["puzzles"]] == [
        one["text"] for one in etchlink.generate(size=5, seed=1, count=3, jobs=1)
    ]
    assert len({recipe_of(file)["design"]["seed"] for file in posters}) == 3
    second = etchlink.redraw(posters[1])
    assert "2/3" in PdfReader(second.save("second.pdf")[0]).pages[0].extract_text()
    in_python = etchlink.draw("d.toml")
    assert len(in_python) == 3
    for drawing in (second, in_python[1]):
        assert drawing.save("again.svg")[0].read_bytes() == Path(posters[1]).read_bytes()


def test_an_edition_from_a_pack_takes_its_puzzles_in_order():
    texts = [one["text"] for one in etchlink.generate(size=5, seed=2, count=3, jobs=1, output="p.jsonl")]
    edition = etchlink.poster(source="p.jsonl", count=2, paper="a5")
    assert [sheet.puzzles[0]["text"] for sheet in edition] == texts[:2]
    assert "only 3 of the 4" in run("poster --from p.jsonl --count 4", status=2).stderr
    assert "cannot hold them" in run("poster --count 4 -o p.svg", status=2).stderr


def test_a_mural_is_one_board_whose_traces_meet_across_the_seams():
    result = run_json(f"poster {POSTER} --sheets 2x1 -o m.svg")
    assert result["files"][:2] == ["m-sheet1.svg", "m-sheet2.svg"] and len(result["files"]) == 3
    assert result["paper"]["width_mm"] == 2 * 110 - 2 * 8
    for item in result["items"]:
        left, _, width, _ = item["box_mm"]
        assert not left < 102 < left + width
    ends = []
    for file, edge in zip(result["files"], (102, 8), strict=False):
        points = np.concatenate(strokes_of(file))
        assert (points >= 7.99).all() and (points <= (102.01, 152.01)).all()
        ends.append(np.unique(points[abs(points[:, 0] - edge) < 0.006, 1]))
    assert len(ends[0]) > 8 and abs(ends[0][:, None] - ends[1]).min(axis=1).max() < 0.03
    run("redraw m-sheet2.svg -o again.svg")
    assert Path("again.svg").read_bytes() == Path("m-sheet2.svg").read_bytes()


def test_a_contact_sheet_of_posters_shows_what_each_seed_gives(coarse_art):
    run(f"poster {PAPER} --size 5 --seeds 3-4 -o sheet.svg")
    clues = layers_of("sheet.svg")[3]
    for seed in (3, 4):
        run(f"poster {PAPER} --size 5 --seed {seed} --answer none -o p.svg")
        own = layers_of("p.svg")[3]
        shown, clues = clues[: len(own)], clues[len(own) :]
        shifts = np.array([small[0] - large[0] * 100 / 144 for small, large in zip(shown, own, strict=True)])
        assert np.ptp(shifts, axis=0).max() < 0.05
    assert not clues and not Path("sheet-answer.svg").exists()
    run("redraw sheet.svg -o again.svg")
    assert Path("again.svg").read_bytes() == Path("sheet.svg").read_bytes()


@pytest.mark.parametrize("of", ["p.svg", "d.toml"])
def test_frames_of_a_poster_grow_to_that_poster(of, coarse_art):
    run(f"poster {POSTER} --answer none -o p.svg --save-design d.toml")
    early, last = run_json(f"frames --of {of} --count 2 -o f")["files"]
    assert Path(last).read_bytes() == Path("p.svg").read_bytes()
    assert ink_of(early).length < 0.95 * ink_of(last).length
    assert shapely.equals(*(shapely.MultiLineString(layers_of(file)[3]) for file in (early, last)))
