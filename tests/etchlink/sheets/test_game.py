"""The rules and steps that the page is given, against the provers' answers."""

from dataclasses import replace
from itertools import product

import pytest

from etchlink.errors import InputError
from etchlink.sheets.game import game_data
from tests.render.formats.play.player import box_of, made, sheet_of, typed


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
        game_data([(entry, box_of(entry))], sheet_of(made("queens", 5)))
