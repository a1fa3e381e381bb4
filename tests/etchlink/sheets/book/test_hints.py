import re
from itertools import pairwise

import pytest

from etchlink.puzzles.kinds import KIND_NAMES
from etchlink.puzzles.model import LEVELS
from etchlink.sheets.book.hints import choose_hints
from etchlink.sheets.book.plan import Contents, plan_book
from tests.etchlink.sheets.book.shelf import A4, A5, blank, made, on, page_sheet, typed, words


@pytest.mark.parametrize("kind", KIND_NAMES)
@pytest.mark.parametrize(("side", "level"), [(5, "easy"), (8, "medium")])
def test_hints_skip_the_obvious_and_hold_the_key_step(kind, side, level):
    for seed in range(3):
        entry = made(kind, side, seed, level)
        steps, [hinted] = entry.kind.steps(entry.puzzle), choose_hints(blank(A4), [entry])
        chosen = [steps[index] for index in hinted.panels]
        assert not {step.rule for step in chosen} & {"forced-exit", "given-piece", "two-ways", "last-cells"}
        for step in (step for step in chosen if step.rule == "line-count"):
            assert not re.search(rf"no pieces|s 1–{side} of", step.explain())
        tiers = [LEVELS.index(step.tier) for step in steps]
        keys = [index for index, panel in hinted.panels.items() if panel.note == "key step"]
        assert keys == ([] if level == "easy" else [tiers.index(max(tiers))])


def test_even_the_longest_step_is_told_whole_under_a_sketch_of_its_reason():
    entry = made("numberlink", 8, 6, "expert")
    key = next(step for step in entry.kind.steps(entry.puzzle) if step.tier == "expert")
    pages = plan_book(on(A5), Contents(cover=False, how_to=False, answers="none"), [entry], 1).pages
    assert len(key.explain()) > 500
    assert any(key.explain() in words(page_sheet(page)) for page in pages[1:])
    [hinted] = choose_hints(blank(A5), [entry])
    assert all(panel.picture.sketch for panel in hinted.panels.values())


def test_a_puzzle_of_one_step_has_that_as_its_hint():
    [hinted] = choose_hints(blank(A4), [typed("numberlink", "1 . . . . 1")])
    assert "can only go" in hinted.panels[0].paragraphs[0]


@pytest.mark.parametrize(("side", "level"), [(6, "easy"), (8, "medium")])
def test_a_hint_does_not_repeat_its_neighbours(side, level):
    hinted = list(choose_hints(blank(A4), [made("numberlink", side, seed, level) for seed in range(12)]))
    told = [[panel.paragraphs[0] for panel in one.panels.values()] for one in hinted]
    for start in range(len(told)):
        near = [text for own in told[start : start + 4] for text in own]
        assert len(set(near)) == len(near)
    # The same move in another corner is a repeat too.
    moves = [re.sub(r"\d+|up|down|left|right|top|bottom|rows?|columns?", "", own[0]) for own in told]
    assert level != "easy" or all(one != other for one, other in pairwise(moves))


@pytest.mark.parametrize("kind", KIND_NAMES)
def test_a_what_if_is_sketched_within_the_grid(kind):
    entry = made(kind, 8, 6, "expert")
    sketches = [step.sketch() for step in entry.kind.steps(entry.puzzle) if step.tier == "expert"]
    assert sketches and all(sketches)
    assert all(0 <= row < 8 and 0 <= column < 8 for sketch in sketches for line in sketch for row, column in line)


def test_the_ways_that_a_forced_step_shuts_are_sketched_and_are_not_in_the_answer():
    entry = made("numberlink", 7)
    answer = {frozenset(mark[:2]) for mark in entry.kind.marks(entry.puzzle, entry.outcome.answers[0])}
    steps = [step for step in entry.kind.steps(entry.puzzle) if step.rule in ("different-numbers", "no-touching")]
    assert steps and all(step.sketch() for step in steps)
    assert not answer & {frozenset(line) for step in steps for line in step.sketch()}
