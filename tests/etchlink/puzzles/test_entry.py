from dataclasses import replace
from importlib import import_module

import pytest

from etchlink.puzzles.kinds import KIND_NAMES, kind_named, lessons_of
from etchlink.puzzles.model import LEVELS
from etchlink.puzzles.packs import make_entry
from etchlink.puzzles.records import Unproven, clues_of, from_record


def example(name, like=None):
    kind = kind_named(name)
    return make_entry(kind, kind.example_options(like, 5), 1)


@pytest.mark.parametrize("name", KIND_NAMES)
def test_a_sheet_promises_no_guessing_only_below_the_what_ifs(name):
    entry, rules = example(name), import_module(f"etchlink.puzzles.{name}.rules").RULES
    for level in LEVELS:
        graded = replace(entry, outcome=replace(entry.outcome, grade=replace(entry.outcome.grade, level=level)))
        supposes = any("what-if" in rule.name for rule in rules if rule.tier == level)
        assert ("looking ahead" in graded.printed_rules()[-1]) == supposes == ("no guessing" not in graded.promise())
    assert replace(entry, outcome=replace(entry.outcome, grade=None)).promise() == "It has one answer."
    assert replace(entry, outcome=replace(entry.outcome, verdict="multiple")).promise() == ""


@pytest.mark.parametrize("name", KIND_NAMES)
def test_the_clues_give_the_puzzle_back_without_its_answer(name):
    entry = example(name)
    assert "answer" not in clues_of(entry)
    assert from_record(clues_of(entry)).prove() == entry
    assert all(lessons_of(entry.kind)[step.rule] for step in entry.kind.steps(entry.puzzle))


def test_a_sheet_prints_each_fact_that_the_level_rests_on():
    entry = example("numberlink")
    assert "No path runs beside itself." in entry.printed_rules()
    free = Unproven(entry.kind, replace(entry.puzzle, rule="free")).prove()
    assert {"No path runs beside itself.", "The answer leaves no cell empty."} < set(free.printed_rules())
    assert free.kind.variant(free.puzzle) == "gaps allowed"


def test_an_example_keeps_the_variant():
    entry = example("queens", replace(example("queens").puzzle, stars=2))
    assert entry.kind.variant(entry.puzzle) == "2 stars"
    assert entry.verdict_in_words() == "is proven unique with 2 to each row, column and region"
