import math
import re
from collections import Counter
from dataclasses import replace
from itertools import pairwise

from etchlink.base.chance import Chance
from etchlink.puzzles.deduction import deduce
from etchlink.puzzles.model import Reading, cell_name
from etchlink.puzzles.tracks.course import random_course
from etchlink.puzzles.tracks.kind import KIND
from etchlink.puzzles.tracks.position import Position
from etchlink.puzzles.tracks.prover import prove
from etchlink.puzzles.tracks.rules import RULES
from etchlink.puzzles.tracks.what_if import MAX_CHAIN
from tests.etchlink.puzzles.tracks.boards import all_answers, small_board


def assert_true_of(steps, path):
    links = {frozenset(link) for link in pairwise(path)}
    for step in steps:
        assert step.marks
        for cell, to, on in step.marks:
            assert on == (frozenset((cell, to)) in links if to else cell in path), step.explain()


def larger_boards(count):
    for seed in range(count):
        rng = Chance("rules", seed)
        if route := random_course(7 + seed % 4, 7 + seed % 3, rng):
            yield replace(route, shown=rng.shuffled(route.path)[: seed % 7]).puzzle(), route.path


def test_no_rule_removes_any_answer_of_a_small_board():
    ambiguous = 0
    for seed in range(2000):
        puzzle = small_board(seed)
        answers, deduction = all_answers(puzzle), deduce(Position(puzzle), RULES)
        for path in answers:
            assert_true_of(deduction.steps, path)
        assert deduction.grade() is None or len(answers) == 1, seed
        assert not (answers and deduction.position.fault)
        assert all(step.explain() for step in deduction.steps)
        ambiguous += len(answers) > 1
    assert ambiguous > 100


def test_rules_are_sound_in_any_order():
    """In their usual order, the simpler rules would hide most mistakes of the harder ones."""
    for seed in range(240):
        puzzle = small_board(seed)
        steps = deduce(Position(puzzle), Chance(seed).shuffled(RULES)).steps
        for path in all_answers(puzzle):
            assert_true_of(steps, path)


def test_every_rule_is_used_and_sound_on_larger_boards():
    used_when_ambiguous = Counter()
    for puzzle, path in larger_boards(150):
        steps = KIND.steps(puzzle)
        verdict, answers = prove(puzzle)
        for answer in (path, *answers):
            assert_true_of(steps, answer)
        if verdict == "multiple":
            used_when_ambiguous.update(step.rule for step in steps)
    assert set(used_when_ambiguous) == {rule.name for rule in RULES}


def test_sentences_name_what_they_mark():
    for puzzle, _ in larger_boards(30):
        for step in KIND.steps(puzzle):
            text = step.explain()
            assert re.fullmatch(r"[A-Z][^{}\n]*\.", text)
            numbers = set(map(int, re.findall(r"\d+", text)))
            numbers.update(*(range(int(low), int(high)) for low, high in re.findall(r"(\d+)–(\d+)", text)))
            for cell, to, _ in step.marks:
                if step.rule == "given-piece":
                    assert any(cell_name(given) in text and math.dist(given, cell) <= 1 for given, _ in puzzle.givens)
                elif to:
                    assert cell_name(cell) in text or cell_name(to) in text
                else:
                    assert {cell[0] + 1, cell[1] + 1} <= numbers, text


def test_the_places_named_for_a_loose_end_hold_the_last_pieces_of_its_line():
    seen = 0
    for puzzle, path in larger_boards(30):
        for step in (step for step in KIND.steps(puzzle) if step.rule == "loose-ends"):
            axis, line = re.match(r"(Row|Column) (\d+)", step.explain()).groups()
            for places in re.findall(r"in (?:row|column) (\d+)(?: or (\d+))?", step.explain()):
                cells = [(int(line) - 1, int(at) - 1)[:: 1 if axis == "Row" else -1] for at in filter(None, places)]
                assert sum(cell in path for cell in cells) == 1
                assert set(cells) <= {way[-1] for way in step.sketch()}
                seen += len(cells) == 2
    assert seen


def test_a_what_if_spells_out_one_short_chain():
    texts = [step.explain() for puzzle, _ in larger_boards(30) for step in KIND.steps(puzzle) if step.rule == "what-if"]
    assert len(texts) > 10
    for text in texts:
        first, *chain, fault, last = text.split(". ")
        assert (first.split()[0], fault.split()[0], last.split()[0]) == ("Suppose", "But", "So")
        assert len(chain) <= 2 * MAX_CHAIN  # A step has a reason and a move.
        assert text.count("Suppose") == 1


def test_what_ifs_stop_at_their_budget():
    puzzle = next(puzzle for puzzle, _ in larger_boards(30) if deduce(Position(puzzle), RULES).level == "expert")
    position = Position(puzzle)
    position.trials_left = 0
    assert deduce(position, RULES).level != "expert"


def test_the_steps_of_a_tiny_board():
    (puzzle,) = KIND.read("3x3:5fAa,1,S3,0,S2,1,1", Reading())
    assert [step.explain() for step in KIND.steps(puzzle)] == [
        "Carry the track on right from the piece at row 1, column 1.",
        "Carry the track on up from the piece at row 3, column 2.",
        "Column 3 takes no pieces. Cross out rows 1–3 of that column.",
        "Column 1 has its 1 piece. Cross out rows 2 and 3 of that column.",
        "The track at row 1, column 2 can only go down.",
    ]


def test_a_board_with_a_fault_is_never_finished():
    (puzzle,) = KIND.read("3x3:5fAa,1,S3,0,S2,1,1", Reading())
    assert deduce(Position(replace(puzzle, row_counts=(1, 2, 1))), RULES).grade() is None
