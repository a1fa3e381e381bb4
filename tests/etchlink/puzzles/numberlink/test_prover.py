from collections import Counter
from dataclasses import replace

import pytest

from etchlink.base.chance import Chance
from etchlink.puzzles.numberlink import formula
from etchlink.puzzles.numberlink.formula import Budget
from etchlink.puzzles.numberlink.grid import SpotGrid
from etchlink.puzzles.numberlink.kind import KIND
from etchlink.puzzles.numberlink.prover import find_rival, prove
from etchlink.puzzles.numberlink.puzzle import Numberlink, Pair
from etchlink.puzzles.numberlink.rivals import Screen, find_swaps
from etchlink.puzzles.numberlink.weave import Weave
from tests.etchlink.puzzles.numberlink.reference import answers, board, is_answer, random_board, touches_itself

VERDICTS = ["none", "unique", "multiple"]

DETACHED_LOOP = """
    1 . . 1
    2 3 4 5
    2 3 4 5
    6 # . .
    6 # . .
"""
ONLY_ANSWER_TOUCHES = """
    . . . . .
    . . 1 2 .
    . . 2 . 3
    . . . . 1
    . . 3 . .
"""
SECOND_ANSWER_TOUCHES = """
    . . . . .
    . 2 . 3 .
    . . . 1 .
    . . . . 3
    1 . . . 2
"""


def woven(side, pairs, seed, blocked=frozenset()):
    grid = SpotGrid(side, side, blocked)
    weave = Weave(grid)
    weave.anneal(grid.spots, pairs, 300 * side * side, Chance(seed))
    routes = weave.routes()
    clues = tuple(Pair(str(n), grid.cell(route[0]), grid.cell(route[-1])) for n, route in enumerate(routes))
    return grid, routes, Numberlink(side, side, clues, blocked, "free")


@pytest.mark.parametrize("rule", ["cover", "free"])
def test_verdicts_agree_with_enumeration(rule):
    seen = Counter()
    for seed in range(600):
        puzzle = random_board(seed, rule)
        outcome, expected = KIND.solve(puzzle), answers(puzzle, 2)
        assert outcome.verdict == VERDICTS[len(expected)], seed
        assert len(set(outcome.answers)) == len(expected)
        assert all(is_answer(puzzle, answer) for answer in outcome.answers)
        seen[outcome.verdict, bool(puzzle.blocked)] += 1
    assert len(seen) == 6


def test_rivals_of_woven_answers_agree_with_enumeration():
    seen = Counter()
    for seed in range(150):
        blocked = frozenset({(seed % 5, seed // 5 % 5)} if seed % 2 else ())
        grid, routes, puzzle = woven(5, 3, seed, blocked)
        if min(map(len, routes)) < 2:
            continue
        rival = find_rival(grid, routes, Budget(10**6))
        assert (rival is not None) == (len(answers(puzzle, 2)) == 2), seed
        assert rival is None or (rival != routes and is_answer(puzzle, grid.answer(puzzle, rival)))
        seen[rival is None] += 1
    assert min(seen[True], seen[False]) >= 5


def test_a_swap_is_always_a_rival_and_most_rivals_are_swaps():
    cases = [woven(8, 5, seed)[:2] for seed in range(30)]
    seen = Counter((bool(find_swaps(*case)), bool(find_rival(*case, Budget(10**7)))) for case in cases)
    assert not seen[True, False]
    assert seen[True, True] > seen[False, True]


def test_the_prunes_hide_no_rival_on_boards_too_large_to_enumerate(monkeypatch):
    cases = [woven(8, 6, seed, frozenset({(1 + seed % 6, 3)} if seed % 2 else ()))[:2] for seed in range(40)]
    pruned = [find_rival(grid, routes, Budget(10**7)) is None for grid, routes in cases]
    for prune in ("_corners", "_arches"):
        monkeypatch.setattr(formula.Formula, prune, lambda *_: ())
    assert [find_rival(grid, routes, Budget(10**7)) is None for grid, routes in cases] == pruned
    assert 5 <= sum(pruned) <= 35


def test_the_screen_objects_only_to_boards_that_have_a_rival():
    objections = 0
    for seed in range(8):
        grid, routes, _ = woven(14, 19, seed)
        if Screen(grid).weak_spots(routes):
            objections += 1
            assert find_rival(grid, routes, Budget(10**7))
    assert 0 < objections < 8


@pytest.mark.parametrize(
    ("picture", "cover", "free"),
    [
        (DETACHED_LOOP, "none", "unique"),
        (ONLY_ANSWER_TOUCHES, "unique", "multiple"),
        (SECOND_ANSWER_TOUCHES, "multiple", "multiple"),
        (". 1\n1 .", "none", "multiple"),
        ("1 2\n2 1", "none", "none"),
        ("1 1", "unique", "unique"),
        ("1 # 1", "none", "none"),
        ("1 1 # .", "none", "unique"),
    ],
)
def test_traps(picture, cover, free):
    assert KIND.solve(board(picture, "cover")).verdict == cover
    assert KIND.solve(board(picture, "free")).verdict == free


def test_an_answer_may_touch_itself():
    puzzle = board(ONLY_ANSWER_TOUCHES)
    [answer] = KIND.solve(puzzle).answers
    assert any(map(touches_itself, answer))
    assert KIND.facts(puzzle) == ()


def test_a_note_points_to_the_free_rule_only_where_it_helps():
    [note] = KIND.solve(board(DETACHED_LOOP)).notes
    assert "--rule free" in note
    assert "exactly one" in note
    assert KIND.solve(board("1 2\n2 1")).notes == ()


@pytest.mark.parametrize("rule", ["cover", "free"])
def test_a_spent_budget_is_undecided(rule):
    grid, _, puzzle = woven(10, 10, 1)
    proof = prove(grid, grid.ends(puzzle), rule, steps=0)
    assert proof.count.verdict == "undecided"
    assert not proof.guaranteed


def test_ends_of_the_wrong_colours_cannot_cover_however_large_the_board():
    outcome = KIND.solve(Numberlink(24, 24, (Pair("a", (0, 0), (23, 23)),)))
    assert outcome.verdict == "none"
    assert "several answers" in outcome.notes[0]


def test_a_search_that_changes_solver_keeps_its_verdict(monkeypatch):
    cases = [woven(7, 5, seed)[:2] for seed in range(12)]
    quick = [find_rival(grid, routes, Budget(10**6)) is None for grid, routes in cases]
    monkeypatch.setattr(formula, "MOST_QUICK_STEPS", 0)
    assert [find_rival(grid, routes, Budget(10**6)) is None for grid, routes in cases] == quick
    assert set(quick) == {True, False}


def test_a_roomy_board_gets_two_covering_answers():
    puzzle = Numberlink(24, 24, (Pair("a", (0, 0), (23, 0)), Pair("b", (5, 5), (5, 8))))
    for rule in ("cover", "free"):
        first, second = KIND.solve(replace(puzzle, rule=rule)).answers
        assert first != second
        assert is_answer(replace(puzzle, rule=rule), first)
        assert is_answer(replace(puzzle, rule=rule), second)
