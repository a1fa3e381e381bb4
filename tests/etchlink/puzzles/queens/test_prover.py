import pytest

from etchlink.puzzles.queens.kind import KIND
from etchlink.puzzles.queens.prover import prove
from etchlink.puzzles.queens.puzzle import Queens
from tests.etchlink.puzzles.queens.boards import all_answers, arrangements, board, random_board


def test_the_enumeration_finds_the_known_counts():
    # Hertzsprung's problem (OEIS A002464), and the two ways to set two stars on 8×8.
    assert [len(arrangements(size, 1)) for size in range(1, 8)] == [1, 0, 0, 2, 14, 90, 646]
    assert len(arrangements(8, 2)) == 2


@pytest.mark.parametrize(("size", "stars"), [(4, 1), (5, 1), (6, 1), (7, 1), (8, 2), (9, 2)])
def test_the_prover_agrees_with_enumeration(size, stars):
    verdicts = set()
    for seed in range(50):
        puzzle = random_board(size, stars, seed, planted=seed % 2)
        expected = all_answers(puzzle)
        verdict, answers = prove(puzzle)
        assert verdict == ("none", "unique", "multiple")[min(len(expected), 2)]
        assert len(set(answers)) == min(len(expected), 2)
        assert set(answers) <= set(expected)
        verdicts.add(verdict)
    assert len(verdicts) >= 2


def test_the_smallest_boards():
    assert KIND.solve(board("A")).answers == (((0, 0),),)
    assert KIND.solve(board("AA BB")).verdict == "none"


def test_a_proof_that_runs_out_is_undecided():
    blocks = Queens.from_labels([[row // 3 * 3 + column // 4 for column in range(12)] for row in range(12)], 3)
    assert prove(blocks, budget=1) == ("undecided", ())


def test_counting_settles_large_boards_without_a_search():
    too_dense = Queens.from_labels([[row] * 60 for row in range(60)], 16)
    eight_regions_in_seven_rows = [[column // 2 + 8 * (row >= 7) for column in range(16)] for row in range(16)]
    crowded = [eight_regions_in_seven_rows, zip(*eight_regions_in_seven_rows, strict=True)]
    for puzzle in (too_dense, *(Queens.from_labels(rows, 2) for rows in crowded)):
        assert prove(puzzle, budget=1) == ("none", ())
