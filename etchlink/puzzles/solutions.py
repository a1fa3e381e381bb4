"""What is known of a puzzle that was read, as the plain dictionary that `solve` prints as JSON."""

from __future__ import annotations

from typing import Any, NotRequired, TypedDict, cast

from etchlink.puzzles.entry import Entry
from etchlink.puzzles.model import Cell, Level, Verdict
from etchlink.puzzles.records import Facts, as_json, facts_of


class Hint(TypedDict):
    rule: str
    tier: Level
    text: str


class Solution(Facts):
    verdict: Verdict
    answers: list[list[Any]]
    differences: list[list[int]]
    """The cells at which two answers differ."""
    notes: list[str]
    facts: NotRequired[list[str]]
    """What the steps rely on beyond the puzzle's rules."""
    steps: NotRequired[list[Hint]]


def solution_of(entry: Entry, explain: bool) -> Solution:
    """The verdict, facts and answers of a puzzle as JSON data; with ``explain``, its steps too."""
    solution = {
        "verdict": entry.outcome.verdict,
        **facts_of(entry),
        "answers": entry.outcome.answers,
        "differences": _differences(entry),
        "notes": entry.outcome.notes,
    }
    if explain:
        solution["facts"] = entry.kind.facts(entry.puzzle)
        solution["steps"] = [
            {"rule": step.rule, "tier": step.tier, "text": step.explain()} for step in entry.kind.steps(entry.puzzle)
        ]
    return cast(Solution, as_json(solution))


def _differences(entry: Entry) -> list[Cell]:
    """The cells at which the puzzle's two answers differ; none if it has fewer than two."""
    if len(entry.outcome.answers) < 2:
        return []
    return sorted({cell for shape in answer_shapes(entry, 0) ^ answer_shapes(entry, 1) for cell in shape})


def answer_shapes(entry: Entry, number: int) -> set[frozenset[Cell]]:
    """The marks of answer ``number`` (from 0), each as a set: one cell, or the two cells of a link."""
    marks = entry.kind.marks(entry.puzzle, entry.outcome.answers[number])
    return {frozenset((mark.cell, mark.to or mark.cell)) for mark in marks if mark.on}
