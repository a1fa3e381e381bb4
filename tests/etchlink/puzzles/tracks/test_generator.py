import os
import subprocess
import sys
from dataclasses import replace

import pytest

from etchlink.base.chance import Chance
from etchlink.errors import InputError, UnmetError
from etchlink.puzzles.deduction import deduce
from etchlink.puzzles.kinds import check_making
from etchlink.puzzles.model import LEVELS, Options, Reading
from etchlink.puzzles.packs import plan_pack
from etchlink.puzzles.tracks import generator
from etchlink.puzzles.tracks.kind import KIND
from etchlink.puzzles.tracks.position import Position
from etchlink.puzzles.tracks.puzzle import End, Tracks
from etchlink.puzzles.tracks.rules import RULES
from tests.etchlink.puzzles.tracks.boards import STEP, all_answers, is_answer


def finishes(puzzle, level):
    return deduce(Position(puzzle), RULES, level).grade() is not None


@pytest.mark.parametrize("level", LEVELS)
@pytest.mark.parametrize("size", [(5, 5), (6, 8), (10, 10), (20, 5), (5, 13)])
def test_puzzles_keep_every_promise(size, level):
    puzzle, outcome = KIND.generate(Options(size=size, difficulty=level), Chance(level, *size))
    ((path,),) = outcome.answers
    assert (puzzle.width, puzzle.height) == size
    assert is_answer(puzzle, path)
    assert outcome.grade.level == level
    assert [finishes(puzzle, other) for other in LEVELS] == [LEVELS.index(o) >= LEVELS.index(level) for o in LEVELS]
    assert KIND.read(KIND.text(puzzle), Reading()) == [puzzle]
    assert KIND.solve(puzzle) == outcome
    assert 0 not in puzzle.row_counts + puzzle.column_counts
    assert 0.48 <= len(path) / (size[0] * size[1]) <= 0.66
    assert len(puzzle.givens) <= 2 + len(path) // 5
    if size == (5, 5):
        assert all_answers(puzzle) == [path]

    steps = KIND.steps(puzzle)
    assert len(steps) == sum(outcome.grade.steps_by_tier.values())
    laid = {mark for step in steps for mark in step.marks if mark.on}
    answer = set(KIND.marks(puzzle, (path,)))
    assert {mark for mark in answer if mark.to} <= laid <= answer


@pytest.mark.parametrize("level", LEVELS[:3])
def test_no_given_is_needless(level):
    puzzle, _ = KIND.generate(Options(size=(13, 13), difficulty=level), Chance(level))
    inner = [given for given in puzzle.givens if given[0] not in (end.cell for end in puzzle.ends)]
    assert inner
    for given in inner:
        assert not finishes(replace(puzzle, givens=tuple(other for other in puzzle.givens if other != given)), level)


def test_a_seed_gives_one_puzzle_whatever_the_hash_seed():
    code = (
        "import sys; from etchlink.puzzles.tracks.kind import KIND; assert not {'pysat', 'numpy'} & set(sys.modules);"
        "from etchlink.puzzles.model import Options; from etchlink.base.chance import Chance;"
        "print(KIND.text(KIND.generate(Options(), Chance(1))[0]))"
    )
    texts = {
        subprocess.check_output([sys.executable, "-c", code], env={**os.environ, "PYTHONHASHSEED": seed}, text=True)
        for seed in ("1", "2")
    }
    assert texts == {KIND.text(KIND.generate(Options(), Chance(1))[0]) + "\n"}


def test_a_puzzle_that_is_not_proven_is_never_returned(monkeypatch):
    monkeypatch.setattr(generator, "DRAFT_BUDGET", 3)
    monkeypatch.setattr(generator, "prove", lambda puzzle: ("undecided", ()))
    with pytest.raises(UnmetError, match="another seed"):
        KIND.generate(Options(size=(6, 6), difficulty="easy"), Chance(1))


def test_defaults():
    settled = KIND.settle(Options())
    assert settled == KIND.settle(settled) == Options(size=(10, 10), difficulty="medium")


@pytest.mark.parametrize(
    ("options", "message"),
    [
        (Options(size=(4, 10)), "from 5 to 20"),
        (Options(size=(10, 21)), "from 5 to 20"),
        (Options(pairs=3), "--pairs is for Numberlink"),
        (Options(chips=0), "--chips is for Numberlink"),
        (Options(stars=1), "--stars is for Queens"),
    ],
)
def test_wrong_options_are_named(options, message):
    with pytest.raises(InputError, match=message):
        KIND.settle(check_making(KIND, options))
    with pytest.raises(InputError, match=message):
        plan_pack(KIND, options, 3, ramp=True)


@pytest.mark.parametrize("count", [1, 2, 3, 4, 10, 50])
@pytest.mark.parametrize(
    "top", [Options(size=(12, 12), difficulty="expert"), Options(size=(20, 5), difficulty="medium")]
)
def test_a_ramp_rises_to_the_given_size_and_level(top, count):
    ramp = KIND.ramp(top, count)
    assert len(ramp) == count
    assert ramp == [KIND.settle(options) for options in ramp]
    assert ramp[-1] == top
    for rising in zip(*((*options["size"], LEVELS.index(options["difficulty"])) for options in ramp), strict=True):
        assert list(rising) == sorted(rising)
    assert count == 1 or (ramp[0]["difficulty"], ramp[0]["size"][0]) == ("easy", 6)


def moved(puzzle, row_counts, column_counts, cell_to, side_to):
    givens = [(cell_to(*cell), sum(side_to[side] for side in STEP if side & piece)) for cell, piece in puzzle.givens]
    ends = tuple(End(cell_to(*cell), side_to[side]) for cell, side in puzzle.ends)
    return Tracks(row_counts, column_counts, ends, tuple(sorted(givens)))


def transposed(puzzle):
    return moved(puzzle, puzzle.column_counts, puzzle.row_counts, lambda r, c: (c, r), {1: 8, 8: 1, 2: 4, 4: 2})


def flipped(puzzle):
    last = puzzle.height - 1
    sides = {1: 1, 4: 4, 2: 8, 8: 2}
    return moved(puzzle, puzzle.row_counts[::-1], puzzle.column_counts, lambda r, c: (last - r, c), sides)


def test_turns_and_mirrors_share_a_fingerprint_and_a_level():
    prints = set()
    for seed in range(4):
        puzzle, _ = KIND.generate(Options(size=(7, 9)), Chance(seed))
        for change in (transposed, flipped) * 4:
            puzzle = change(puzzle)
            (read,) = KIND.read(KIND.text(puzzle), Reading())
            assert KIND.solve(read).grade.level == "medium"
            prints.add((seed, KIND.fingerprint(read)))
    assert len(prints) == len({fingerprint for _, fingerprint in prints}) == 4
