"""The rules and steps that the page is given, against the provers' answers."""

import json
import re
from base64 import b64decode
from dataclasses import replace
from itertools import product

import pytest

import etchlink
from etchlink.design.model import Design
from etchlink.errors import InputError
from etchlink.sheets.game import game_data
from etchlink.sheets.items.puzzle import IGNORE_TRACES
from tests.render.formats.play.player import NUMBERLINK, made, placed_on_sheet, sheet_of, typed

pytestmark = pytest.mark.usefixtures("coarse_art")


def data_of(entry):
    return sheet_of(entry).game()["puzzles"][0]


@pytest.mark.parametrize(("name", "side"), list(product(("numberlink", "queens", "tracks"), (5, 7))))
def test_the_answer_meets_every_count_and_agrees_with_every_step(name, side):
    data = data_of(made(name, side))
    answer = set(data["answer"])
    assert all(len(answer.intersection(places)) in allowed for places, allowed, _ in data["counts"])
    assert all((place in answer) == on for step in data["steps"] for place, on in step["marks"])
    assert set(data["given"]) <= answer <= {*data["places"], *data["given"]}


@pytest.mark.parametrize("name", ["numberlink", "queens", "tracks"])
def test_hints_reach_the_answer_where_deductions_do_not(name, monkeypatch):
    entry = made(name, 5)
    monkeypatch.setattr(entry.kind, "steps", lambda puzzle: [])
    data = data_of(replace(entry, outcome=replace(entry.outcome, grade=None)))
    marks = entry.kind.marks(entry.puzzle, entry.outcome.answers[0])
    assert len(data["steps"]) == len([mark for mark in marks if mark.to] or marks)
    assert all("trial and error" in step["words"] and step["marks"][0][0] in data["answer"] for step in data["steps"])


def test_blocked_cells_cannot_be_marked_and_belong_to_no_region():
    entry = made("queens", 5)
    column = next(column for column in range(5) if (0, column) not in entry.outcome.answers[0])
    text = entry.kind.text(entry.puzzle)
    data = data_of(typed("queens", f"{text[:column]}#{text[column + 1 :]}"))
    assert len(data["places"]) == 24 and 2 * column not in data["places"]
    assert sum(2 * column in places for places, allowed, _ in data["counts"] if allowed == [1]) == 2


def test_a_puzzle_with_no_answer_is_refused():
    entry = typed("numberlink", "1 2\n2 1")
    with pytest.raises(InputError, match="has no answer"):
        game_data([placed_on_sheet(entry)], Design(), sheet_of(made("queens", 5)))


def test_a_puzzle_has_the_id_under_which_0_2_0_kept_its_progress():
    lettered = NUMBERLINK.with_message(made("numberlink", 6), "Hi you")
    entries = made("numberlink", 6), made("queens", 6), made("tracks", 6), lettered
    ids = ["a8803401c5031aa2", "b7551964d987b82b", "90158995d460401c", "5786a80bcd674c2f"]
    assert [data_of(entry)["id"] for entry in entries] == ids


def data_in_page(poster, folder):
    poster.save(folder / "poster.html")
    encoded = re.search(r'id="game"[^>]*>([^<]+)', (folder / "poster.html").read_text(encoding="utf-8"))[1]
    return json.loads(b64decode(encoded))["puzzles"][0]


@pytest.mark.parametrize("unrouted", [False, True])
def test_the_answer_that_a_page_shows_fills_in_the_blanks_too(tmp_path, unrouted):
    data = data_in_page(etchlink.poster(size=6, seed=1, paper="a4", message="Hi", unrouted=unrouted), tmp_path)
    left, top, width, height = data["box"]
    starts = re.findall(r"M([\d.]+)[ ,]([\d.]+)", "".join(layer["path"] for layer in data["overlay"]))
    assert any(not (left < float(x) < left + width and top < float(y) < top + height + 2) for x, y in starts)


def test_a_page_has_the_rules_that_its_poster_prints(tmp_path):
    data = data_in_page(etchlink.poster(size=6, seed=1, paper="a5", unrouted=True), tmp_path)
    assert IGNORE_TRACES in data["rules"]


def test_clues_that_name_colours_give_their_paths_those_colours(tmp_path):
    (tmp_path / "own.txt").write_text("R . R\nG . G\nB . B\n")
    poster = etchlink.poster(source=tmp_path / "own.txt", pair_colours=True, paper="a6")
    channels = [bytes.fromhex(colour[1:]) for colour in data_in_page(poster, tmp_path)["colours"]]
    assert sorted(colour.index(max(colour)) for colour in channels) == [0, 1, 2]
