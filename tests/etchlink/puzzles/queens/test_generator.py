import os
import subprocess
import sys
from itertools import product

import pytest

from etchlink.base.chance import Chance
from etchlink.errors import InputError, UnmetError
from etchlink.puzzles.kinds import check_making
from etchlink.puzzles.model import LEVELS, Options, Reading
from etchlink.puzzles.queens import generator
from etchlink.puzzles.queens.kind import KIND
from etchlink.puzzles.queens.position import UnitBoard
from etchlink.puzzles.queens.rules import deduce_board
from tests.etchlink.puzzles.queens.boards import all_answers, pieces, region_cells


def thin_cells(region):
    blocks = ({(row + down, column + across) for down, across in product((0, 1), repeat=2)} for row, column in region)
    return region.difference(*(block for block in blocks if block <= region))


@pytest.mark.parametrize(
    ("size", "stars", "level"),
    [*((size, 1, level) for size in (5, 7) for level in LEVELS), (8, 1, "medium"), (9, 2, "easy"), (9, 2, "hard")],
)
def test_a_board_keeps_every_promise(size, stars, level):
    puzzle, outcome = KIND.generate(Options(size=(size, size), stars=stars, difficulty=level), Chance(1))
    assert (puzzle.width, puzzle.height, puzzle.stars) == (size, size, stars)
    assert list(outcome.answers) == all_answers(puzzle)
    assert outcome.verdict == "unique"

    assert outcome.grade.level == level
    assert outcome.grade.steps_by_tier["expert"] <= 1
    finished = [not deduce_board(UnitBoard.of(puzzle), tier).position.open_count() for tier in LEVELS]
    assert finished.index(True) == LEVELS.index(level)
    assert {mark for step in KIND.steps(puzzle) for mark in step.marks if mark.on} == set(
        KIND.marks(puzzle, outcome.answers[0])
    )
    [read_back] = KIND.read(KIND.text(puzzle), Reading(stars=stars))
    assert KIND.solve(read_back) == outcome

    for region in region_cells(puzzle):
        assert len(region) >= 3
        assert len(pieces(region)) == 1
        assert all(len(piece) <= 5 for piece in pieces(thin_cells(region)))


def test_a_seed_gives_one_board_under_any_hash_seed_and_importing_is_light():
    script = (
        "import sys; from etchlink.puzzles.queens.kind import KIND; assert not {'pysat', 'numpy'} & set(sys.modules);"
        "from etchlink.puzzles.model import Options; from etchlink.base.chance import Chance;"
        "print(KIND.text(KIND.generate(Options(size=(6, 6)), Chance(4))[0]))"
    )
    run = subprocess.run(
        [sys.executable, "-c", script], env={**os.environ, "PYTHONHASHSEED": "7"}, capture_output=True, text=True
    )
    assert run.stdout.strip() == KIND.text(KIND.generate(Options(size=(6, 6)), Chance(4))[0]), run.stderr


def test_the_budget_ends_with_a_way_out(monkeypatch):
    monkeypatch.setattr(generator, "DRAFTS", 0)
    with pytest.raises(UnmetError, match="another seed"):
        KIND.generate(Options(), Chance(1))


def test_defaults_settle_once():
    settled = KIND.settle(Options())
    assert settled == Options(size=(10, 10), stars=1, difficulty="medium") == KIND.settle(settled)


@pytest.mark.parametrize(
    ("options", "words"),
    [
        (Options(size=(4, 4)), "5×5 to 12×12"),
        (Options(size=(13, 13)), "5×5 to 12×12"),
        (Options(size=(8, 9)), "square"),
        (Options(size=(8, 8), stars=2), "9×9 to 12×12"),
        (Options(stars=0), "1 or 2"),
        (Options(stars=3), "1 or 2"),
        (Options(pairs=4), "--pairs"),
        (Options(chips=0), "--chips"),
    ],
)
def test_options_out_of_range_are_refused(options, words):
    with pytest.raises(InputError, match=words):
        KIND.settle(check_making(KIND, options))


@pytest.mark.parametrize("count", [1, 2, 3, 10, 100])
@pytest.mark.parametrize(
    "options", [Options(), Options(size=(5, 5)), Options(size=(12, 12), stars=2, difficulty="hard")]
)
def test_a_ramp_climbs_to_the_given_size_and_level(options, count):
    ramp = KIND.ramp(options, count)
    assert len(ramp) == count
    assert all(KIND.settle(rung) == rung for rung in ramp)
    for ranks in ([rung["size"] for rung in ramp], [LEVELS.index(rung["difficulty"]) for rung in ramp]):
        assert ranks == sorted(ranks)
    assert (ramp[-1]["size"], ramp[-1]["difficulty"]) == (
        options.get("size") or (10, 10),
        options.get("difficulty") or "hard",
    )
    assert count == 1 or ramp[0]["difficulty"] == "easy"
