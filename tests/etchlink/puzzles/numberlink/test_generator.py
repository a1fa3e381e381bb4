import os
import re
import subprocess
import sys
from dataclasses import replace
from functools import cache
from statistics import fmean, median

import pytest

from etchlink.base.chance import Chance
from etchlink.errors import InputError, UnmetError
from etchlink.puzzles.kinds import check_making
from etchlink.puzzles.model import LEVELS, Options, Reading
from etchlink.puzzles.numberlink.chips import most_chips, place_chips
from etchlink.puzzles.numberlink.kind import KIND
from etchlink.puzzles.numberlink.puzzle import Pair
from tests.etchlink.puzzles.numberlink.reference import answers, around, board, is_answer, touches_itself


def make(seed, **options):
    return KIND.generate(Options(**options), Chance(seed))


def chips_of(blocked):
    """The blocked cells in groups that meet at a side or a corner."""
    left, groups = set(blocked), []
    while left:
        group = [left.pop()]
        for row, column in group:
            near = left & {(row + down, column + right) for down in (-1, 0, 1) for right in (-1, 0, 1)}
            left -= near
            group += near
        groups.append(group)
    return groups


@pytest.mark.parametrize(
    ("size", "level", "chips"),
    [
        ((5, 5), "easy", 0),
        ((5, 5), "medium", 1),
        ((5, 20), "medium", 4),
        ((40, 5), "easy", 0),
        ((7, 7), "hard", 0),
        ((14, 11), "hard", 1),
        ((20, 20), "medium", None),
    ],
)
def test_a_board_is_what_was_asked_and_reads_back_to_the_same_outcome(size, level, chips):
    puzzle, outcome = make(1, size=size, difficulty=level, chips=chips)
    [answer] = outcome.answers
    assert (puzzle.width, puzzle.height, outcome.grade.level) == (*size, level)
    assert len(chips_of(puzzle.blocked)) == (4 if chips is None else chips)
    assert is_answer(puzzle, answer)
    assert not any(touches_itself(path) or path[-1] in around(path[0]) for path in answer)
    assert [pair.label for pair in puzzle.pairs] == [str(number + 1) for number in range(len(answer))]
    assert KIND.solve(*KIND.read(KIND.text(puzzle), Reading())) == outcome
    assert KIND.solve(replace(puzzle, rule="free")) == outcome


def test_small_boards_have_one_answer_by_enumeration_even_if_cells_may_stay_empty():
    for seed in range(30):
        puzzle, outcome = make(seed, size=(5, 5 + seed % 2), chips=seed % 3 // 2, difficulty=LEVELS[seed % 4 // 2])
        assert answers(replace(puzzle, rule="free")) == list(outcome.answers)


@cache
def ten_by_tens(level):
    return [make(seed, difficulty=level)[1] for seed in range(10)]


def test_paths_are_as_long_and_winding_as_a_human_setters():
    assert max(len(outcome.answers[0]) for outcome in ten_by_tens("easy")) <= 9
    paths = [path for outcome in ten_by_tens("medium") for path in outcome.answers[0]]
    clues = [cell for path in paths for cell in (path[0], path[-1])]
    detours = [(len(path) - 1) / (abs(path[0][0] - path[-1][0]) + abs(path[0][1] - path[-1][1])) for path in paths]
    assert len(paths) <= 7.5 * 10
    assert fmean(detours) >= 1.8
    assert sum(len(path) <= 4 for path in paths) <= 0.05 * len(paths)
    # The border holds 36 of the 100 cells.
    assert sum(0 in cell or 9 in cell for cell in clues) < 0.36 * len(clues)


def test_levels_stand_apart():
    easy, medium = ([outcome.grade.score for outcome in ten_by_tens(level)] for level in ("easy", "medium"))
    assert min(medium) > median(easy)
    assert min(make(seed, difficulty="hard")[1].grade.score for seed in range(2)) > median(medium)


@pytest.mark.parametrize(("side", "last_medium"), [(7, 10), (10, 15), (20, 43), (40, 177)])
def test_the_default_level_for_a_pair_count_is_that_of_the_first_release(side, last_medium):
    levels = [KIND.settle(Options(size=(side, side), pairs=last_medium + more))["difficulty"] for more in (0, 1)]
    assert levels == ["medium", "easy"]


def test_measures_and_score():
    puzzle, outcome = make(3)
    lengths = [len(path) for path in outcome.answers[0]]
    spread = (sum((length - 100 / len(lengths)) ** 2 for length in lengths) / len(lengths)) ** 0.5
    assert outcome.measures == {"pairs": len(puzzle.pairs), "spread": pytest.approx(spread, abs=0.006)}
    steps = outcome.grade.steps_by_tier
    assert outcome.grade.score == steps["easy"] + 4 * steps["medium"] + len(lengths) + round(spread)


@pytest.mark.parametrize(("side", "pairs"), [(5, 3), (5, 7), (10, 8), (10, 14), (10, 28), (14, 40)])
def test_a_pair_count_is_met_exactly(side, pairs):
    puzzle, outcome = make(1, size=(side, side), pairs=pairs)
    assert len(puzzle.pairs) == pairs
    assert is_answer(puzzle, outcome.answers[0])


def test_a_pair_count_out_of_reach_names_one_that_is_not():
    with pytest.raises(UnmetError, match="with 33 pairs") as refusal:
        make(1, size=(10, 10), pairs=33)
    nearest = int(re.search(r"nearest reached was (\d+)", str(refusal.value))[1])
    assert len(make(1, size=(10, 10), pairs=nearest)[0].pairs) == nearest


@pytest.mark.parametrize(
    ("options", "error", "words"),
    [
        (Options(size=(4, 10)), InputError, "from 5 to 40"),
        (Options(size=(10, 41)), InputError, "from 5 to 40"),
        (Options(pairs=1), InputError, "from 2 to 33"),
        (Options(pairs=0), InputError, "from 2 to 33"),
        (Options(pairs=34), InputError, "from 2 to 33"),
        (Options(pairs=33, chips=1), InputError, "from 2 to 32"),
        (Options(chips=5), InputError, "from 0 to 4"),
        (Options(chips=-1), InputError, "from 0 to 4"),
        (Options(stars=1), InputError, "Queens"),
        (Options(size=(5, 5), difficulty="expert"), UnmetError, "--difficulty medium"),
        (Options(size=(10, 10), chips=4, difficulty="hard"), UnmetError, "--chips 2"),
    ],
)
def test_settling_refuses_at_once(options, error, words):
    with pytest.raises(error, match=words):
        KIND.settle(check_making(KIND, options))


def test_defaults():
    settled = KIND.settle(Options())
    assert settled == Options(size=(10, 10), chips=0, difficulty="medium") == KIND.settle(settled)
    assert KIND.settle(Options(size=(30, 30)))["chips"] > 0
    assert KIND.settle(Options(size=(30, 30), chips=0))["chips"] == 0
    assert KIND.settle(Options(size=(40, 40), difficulty="expert"))["chips"] > 0


@pytest.mark.parametrize("count", [1, 2, 10, 37])
@pytest.mark.parametrize(
    "options",
    [Options(), Options(size=(5, 5)), Options(size=(30, 7), chips=3), Options(pairs=18), Options(difficulty="medium")],
)
def test_a_ramp_only_rises_and_ends_where_it_was_told(options, count):
    ramp = KIND.ramp(options, count)
    assert [KIND.settle(step) for step in ramp] == ramp
    assert len(ramp) == count
    for ranks in ([step["size"] for step in ramp], [LEVELS.index(step["difficulty"]) for step in ramp]):
        assert ranks == sorted(ranks)
    assert all(ramp[-1][name] == value for name, value in options.items())


def test_the_default_ramp_has_every_level():
    assert {step["difficulty"] for step in KIND.ramp(Options(), 10)} == set(LEVELS)


def test_chips_are_rectangles_that_stand_apart_inside_the_grid():
    for seed in range(200):
        rng = Chance(seed)
        width, height = 5 + rng.below(36), 5 + rng.below(36)
        count = most_chips(width, height) if seed % 2 else 1 + rng.below(most_chips(width, height))
        chips = chips_of(place_chips(width, height, count, rng))
        assert len(chips) == count
        for chip in chips:
            (top, left), (bottom, right) = min(chip), max(chip)
            assert len(chip) == (bottom - top + 1) * (right - left + 1)
            assert 0 < top < bottom < height - 1
            assert 0 < left < right < width - 1


def test_a_seed_gives_one_board_under_any_hash_seed():
    script = (
        "import sys; from etchlink.puzzles.numberlink.kind import KIND; from etchlink.puzzles.model import Options;"
        "from etchlink.base.chance import Chance; assert 'pysat' not in sys.modules;"
        "print(KIND.text(KIND.generate(Options(size=(14, 14), chips=2), Chance(5))[0]), end='')"
    )
    expected = KIND.text(make(5, size=(14, 14), chips=2)[0])
    for hash_seed in ("1", "2"):
        environment = {**os.environ, "PYTHONHASHSEED": hash_seed}
        assert subprocess.check_output([sys.executable, "-c", script], env=environment, text=True) == expected
    assert KIND.text(make(6, size=(14, 14), chips=2)[0]) != expected


def test_a_fingerprint_ignores_turns_mirrors_and_labels_and_nothing_else():
    puzzle = board("1 . 2\n# . .\n1 . .\n. . 2")
    same = ["b . a\n. . #\n. . a\nb . .", "x # x .\n. . . .\ny . . y"]
    assert {KIND.fingerprint(board(picture)) for picture in same} == {KIND.fingerprint(puzzle)}
    crossed = (Pair("1", (0, 0), (3, 2)), Pair("2", (0, 2), (2, 0)))
    for other in (replace(puzzle, blocked=frozenset()), replace(puzzle, pairs=crossed), replace(puzzle, width=4)):
        assert KIND.fingerprint(other) != KIND.fingerprint(puzzle)
