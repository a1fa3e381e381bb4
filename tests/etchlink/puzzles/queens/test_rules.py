import re
from collections import Counter
from itertools import combinations, permutations

import pytest

from etchlink.base.chance import Chance
from etchlink.puzzles.deduction import capitalised
from etchlink.puzzles.queens.confinement import many_in_many, two_in_two, x_wing
from etchlink.puzzles.queens.kind import KIND
from etchlink.puzzles.queens.position import Position, UnitBoard
from etchlink.puzzles.queens.rules import MAX_CHAIN, RULES, deduce_board
from tests.etchlink.puzzles.queens.boards import all_answers, board, random_board

SHAPES = [(5, 1), (6, 1), (7, 1), (9, 2)]


def holds(marks, answers):
    return all((mark.cell in answer) == mark.on for mark in marks for answer in answers)


def thinned(puzzle, answer, rng):
    """A position with some of an answer's stars placed and some other cells out, and the answers that it allows."""
    position, size = Position.start(UnitBoard.of(puzzle)), puzzle.size
    placed = rng.shuffled(answer)[: rng.below(size // 2)]
    for row, column in placed:
        position.place(row * size + column)
    share = rng.share() * 0.6
    for cell in range(size * size):
        if divmod(cell, size) not in answer and rng.share() < share:
            position.open &= ~(1 << cell)
    allowed = {divmod(cell, size) for cell in range(size * size) if position.open >> cell & 1} | set(placed)
    return position, [other for other in all_answers(puzzle) if set(placed) <= set(other) <= allowed]


@pytest.mark.parametrize(("size", "stars"), SHAPES)
def test_no_step_removes_a_true_answer(size, stars):
    ambiguous = 0
    for seed in range(40 // stars**2):
        puzzle = random_board(size, stars, seed)
        answers = all_answers(puzzle)
        ambiguous += len(answers) > 1
        steps = KIND.steps(puzzle)
        assert all(step.marks and holds(step.marks, answers) for step in steps)
        cells = [mark.cell for step in steps for mark in step.marks]
        assert len(cells) == len(set(cells))
    assert ambiguous >= 3


@pytest.mark.parametrize(("size", "stars"), [(7, 1), (9, 2)])
def test_each_rule_is_sound_alone_in_any_position(size, stars):
    fired = Counter()
    for seed in range(60):
        puzzle, rng = random_board(size, stars, seed), Chance("thin", seed)
        start, answers = thinned(puzzle, rng.pick(all_answers(puzzle)), rng)
        for rule in RULES:
            position = start.copy()
            finding = rule.apply(position)
            if finding is None:
                assert (position.open, position.need) == (start.open, start.need)
                continue
            fired[rule.name] += 1
            assert holds(finding[0], answers), (seed, rule.name)
            assert start.open_count() - position.open_count() == len(finding[0]) > 0
            assert re.fullmatch(r"[A-Z].*\.", capitalised(finding[1]))
    assert set(fired) == {rule.name for rule in RULES} - ({"needed-cell"} if stars == 1 else set())


def smallest_confinement(position, families):
    """By trying every subset."""
    size, need = position.board.size, position.need
    cells = [unit & position.open for unit in position.board.units]
    sizes = []
    for inner_family, outer_family in families:
        units = [unit for unit in range(inner_family * size, (inner_family + 1) * size) if need[unit]]
        for inner in (subset for count in range(1, size) for subset in combinations(units, count)):
            covered = sum(cells[unit] for unit in inner)
            outer = [unit for unit in range(outer_family * size, (outer_family + 1) * size) if cells[unit] & covered]
            tight = sum(need[unit] for unit in inner) == sum(need[unit] for unit in outer)
            if tight and sum(cells[unit] for unit in outer) != covered:
                sizes.append(max(len(inner), len(outer)))
    return min(sizes, default=None)


@pytest.mark.parametrize(("size", "stars"), [(7, 1), (9, 2)])
def test_confinements_are_found_whenever_some_subset_is_one(size, stars):
    for seed in range(30):
        puzzle, rng = random_board(size, stars, seed), Chance("subsets", seed)
        position, _ = thinned(puzzle, all_answers(puzzle)[0], rng)
        with_regions = smallest_confinement(position, [(2, 0), (0, 2), (2, 1), (1, 2)])
        assert (many_in_many(position) is None) == (with_regions is None)
        assert (two_in_two(position) is None) == (with_regions not in (1, 2))
        assert (x_wing(position) is None) == (smallest_confinement(position, permutations((0, 1))) is None)


def test_the_rules_never_finish_a_board_without_an_answer():
    boards = [random_board(6, 1, seed, planted=False) for seed in range(60)]
    hopeless = [puzzle for puzzle in boards if not all_answers(puzzle)]
    assert hopeless
    for puzzle in hopeless:
        steps = KIND.steps(puzzle)
        assert all(step.explain() for step in steps)
        assert sum(mark.on for step in steps for mark in step.marks) < 6
        assert KIND.solve(puzzle).grade is None


def test_sentences_name_what_is_on_the_sheet():
    steps = KIND.steps(board("AABBB CCBBB CCCDD CCCDD EEEDD"))
    assert steps[0].explain() == (
        "The region at (row 1, column 1) needs one queen, and has room only in row 1. Cross out the rest of that row."
    )
    assert [mark.cell for mark in steps[0].marks] == [(0, 2), (0, 3), (0, 4)]


def test_crowding_says_how_every_cell_that_was_left_falls():
    seen = Counter()
    for seed in range(25):
        puzzle = random_board(7, 1, seed)
        regions = [{divmod(at, 7) for at in range(49) if mask >> at & 1} for mask in puzzle.masks()]
        ways = {
            "touch": lambda one, other: max(abs(one[0] - other[0]), abs(one[1] - other[1])) == 1,
            "row": lambda one, other: one[0] == other[0],
            "column": lambda one, other: one[1] == other[1],
            "region": lambda one, other, regions=regions: any({one, other} <= cells for cells in regions),
        }
        for step in (step for step in KIND.steps(puzzle) if step.rule == "crowding"):
            said = [way for way in ways if way in re.search("the cells that (.*), leaving", step.explain())[1]]
            pairs = [(mark.cell, cell) for mark in step.marks for [cell] in step.sketch()]
            assert all(any(ways[way](*pair) for way in said) for pair in pairs)
            assert all(any(ways[way](*pair) for pair in pairs) for way in said)
            seen.update(said)
    assert len(seen) == 4


def test_a_what_if_spells_out_a_short_chain_and_holds_no_other():
    steps = [step for seed in range(25) for step in KIND.steps(random_board(7, 1, seed)) if step.rule == "what-if"]
    assert len(steps) > 5
    for step in steps:
        ((row, column), _, on), sentences = *step.marks, step.explain().split(". ")
        assert not on
        assert sentences[0].startswith(f"Suppose that row {row + 1}, column {column + 1} is a queen")
        assert "has no room" in sentences[-2]
        assert 2 <= len(sentences) - 3 <= 2 * MAX_CHAIN  # A step has a reason and a move.
        assert step.explain().count("Suppose") == 1


def test_what_ifs_stop_when_their_budget_ends():
    puzzles = (random_board(7, 1, seed) for seed in range(25))
    puzzle = next(puzzle for puzzle in puzzles if deduce_board(UnitBoard.of(puzzle)).level == "expert")
    stalled = deduce_board(UnitBoard.of(puzzle), "hard").position
    stalled.budget = 2
    assert RULES[-1].apply(stalled) is None
