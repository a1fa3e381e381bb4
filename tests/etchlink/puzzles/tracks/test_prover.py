from collections import Counter

from etchlink.puzzles.model import Reading
from etchlink.puzzles.tracks.kind import KIND
from etchlink.puzzles.tracks.prover import prove
from etchlink.puzzles.tracks.puzzle import End, Tracks
from tests.etchlink.puzzles.tracks.boards import all_answers, is_answer, small_board


def test_verdicts_agree_with_enumeration():
    seen = Counter()
    for seed in range(1200):
        puzzle = small_board(seed)
        truth = all_answers(puzzle)
        verdict, answers = prove(puzzle)
        assert verdict == ("none", "unique", "multiple")[min(2, len(truth))], seed
        assert len(set(answers)) == min(2, len(truth))
        assert set(answers) <= set(truth)
        seen[verdict] += 1
    assert min(seen[verdict] for verdict in ("none", "unique", "multiple")) > 50


def test_counts_that_only_a_detached_loop_meets_have_no_answer():
    text = "ROWS: 4 0 3 3\nCOLS: 3 3 3 1\nFIXED:\n0, 0: Horizontal\n0, 3: Horizontal"
    outcome = KIND.solve(KIND.read(text, Reading())[0])
    assert (outcome.verdict, outcome.answers, outcome.grade) == ("none", (), None)


def test_a_spent_budget_is_undecided_and_never_a_wrong_verdict():
    for seed in range(0, 160, 8):
        puzzle = small_board(seed)
        verdicts = {prove(puzzle, budget)[0] for budget in (0, 100, 300, 1000, 10**7)}
        assert verdicts == {"undecided", prove(puzzle)[0]}


def test_a_big_open_board_stops_at_its_budget():
    puzzle = Tracks((20,) * 40, (20,) * 40, (End((0, 0), 4), End((39, 39), 8)), ())
    assert prove(puzzle, 200_000)[0] == "undecided"


def test_the_largest_board_is_solved_when_its_clues_allow():
    puzzle = Tracks((100,) + (1,) * 99, (1,) * 99 + (100,), (End((0, 0), 4), End((99, 99), 8)), ())
    outcome = KIND.solve(puzzle)
    assert (outcome.verdict, outcome.grade.level) == ("unique", "easy")
    assert is_answer(puzzle, outcome.answers[0][0])
