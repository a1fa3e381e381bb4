"""The verdict on a puzzle, its grade and its steps."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace
from functools import lru_cache
from math import sqrt

from etchlink.puzzles.deduction import Deduction
from etchlink.puzzles.model import Outcome, Step
from etchlink.puzzles.numberlink.grid import Routes, SpotGrid, grid_of
from etchlink.puzzles.numberlink.position import Position
from etchlink.puzzles.numberlink.prover import FIRST_LOOK_STEPS, Proof, prove
from etchlink.puzzles.numberlink.puzzle import Numberlink
from etchlink.puzzles.numberlink.rules import deduce_soundly
from etchlink.puzzles.sat import reporting_to


def solve(puzzle: Numberlink) -> Outcome:
    """Count a puzzle's answers up to two. Grade it if it has just one, or else note what another rule would give."""
    proof = proof_of(puzzle)
    count = proof.count
    if count.verdict == "unique":
        return graded(puzzle, count.answers[0], _deduction(puzzle))
    answers = tuple(_grid(puzzle).answer(puzzle, routes) for routes in count.answers)
    return Outcome(count.verdict, answers, notes=tuple(_notes(puzzle, proof)), measures={"pairs": len(puzzle.pairs)})


def steps(puzzle: Numberlink) -> list[Step]:
    return _deduction(puzzle).steps


def graded(puzzle: Numberlink, answer: Routes, deduction: Deduction[Position]) -> Outcome:
    """The outcome of a unique puzzle. More pairs, and paths of more varied length, add to its score."""
    lengths = [len(route) for route in answer]
    pairs = len(lengths)
    # The standard deviation of the lengths, in whole numbers as far as can be, so that it is the same everywhere.
    spread = round(sqrt(pairs * sum(length * length for length in lengths) - sum(lengths) ** 2) / pairs, 2)
    return Outcome(
        "unique",
        (_grid(puzzle).answer(puzzle, answer),),
        deduction.grade(bonus=pairs + round(spread)),
        measures={"pairs": pairs, "spread": spread},
    )


def _grid(puzzle: Numberlink) -> SpotGrid:
    return grid_of(puzzle.width, puzzle.height, puzzle.blocked)


def proof_of(puzzle: Numberlink) -> Proof:
    """Prove a puzzle, or recall its proof. A hidden message and the order of the pairs make no difference to that."""
    return _proof_of_clues(replace(puzzle, pairs=tuple(sorted(puzzle.pairs)), letters=(), blanks=""))


@lru_cache(maxsize=128)
def _proof_of_clues(puzzle: Numberlink) -> Proof:
    """Prove a puzzle only once, though its verdict, its steps and its facts are asked for in turn."""
    return prove(_grid(puzzle), _grid(puzzle).ends(puzzle), puzzle.rule)


def _deduction(puzzle: Numberlink) -> Deduction[Position]:
    """Solve a puzzle step by step, taking for granted only what its rule says or its proof has shown."""
    grid, no_touching = _grid(puzzle), puzzle.rule == "no-touch" or proof_of(puzzle).guaranteed
    ends = grid.ends(puzzle)
    labels = [puzzle.label_at[grid.cell(start)] for start, _ in ends]
    covers = no_touching or puzzle.rule == "cover"
    return deduce_soundly(Position(grid, ends, labels, covers=covers, no_touching=no_touching))


def _notes(puzzle: Numberlink, proof: Proof) -> Iterator[str]:
    """Yield advice on a puzzle that is not unique: how far the search got, or what another rule would give."""
    verdict = proof.count.verdict
    if verdict == "none" and proof.free and proof.free.answers:
        how_many = {"unique": "exactly one answer", "multiple": "several answers"}.get(proof.free.verdict, "an answer")
        yield f"No answer uses every cell, but with --rule free, where cells may stay empty, it has {how_many}."
    if verdict == "undecided":
        if proof.count.answers:
            yield "An answer was found, but the search for a second ran out of steps."
        else:
            yield "The search ran out of steps before it found an answer or showed that there is none."
    # Many published puzzles take it for granted that no path touches itself.
    if puzzle.rule == "cover" and verdict != "none":
        with reporting_to(None):
            untouching = prove(_grid(puzzle), _grid(puzzle).ends(puzzle), "no-touch", FIRST_LOOK_STEPS)
        if untouching.count.verdict == "unique":
            yield "With --rule no-touch, where no path may run alongside itself, it has exactly one answer."
