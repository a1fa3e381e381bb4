"""The verdict on a puzzle, its grade and its steps."""

from __future__ import annotations

from functools import lru_cache
from math import sqrt

from etchlink.puzzles.deduction import Deduction
from etchlink.puzzles.model import Outcome, Step
from etchlink.puzzles.numberlink.grid import Grid, grid_of
from etchlink.puzzles.numberlink.position import Position
from etchlink.puzzles.numberlink.prover import Proof, Routes, prove
from etchlink.puzzles.numberlink.puzzle import Numberlink
from etchlink.puzzles.numberlink.rules import deduce_soundly


def solve(puzzle: Numberlink) -> Outcome:
    proof = _proof(puzzle)
    if proof.count.verdict == "unique":
        return graded(puzzle, proof.count.answers[0], _deduction(puzzle))
    answers = tuple(_grid(puzzle).answer(puzzle, routes) for routes in proof.count.answers)
    return Outcome(proof.count.verdict, answers, notes=_notes(proof), measures={"pairs": len(puzzle.pairs)})


def steps(puzzle: Numberlink) -> list[Step]:
    return _deduction(puzzle).steps


def is_guaranteed(puzzle: Numberlink) -> bool:
    return _proof(puzzle).guaranteed


def graded(puzzle: Numberlink, answer: Routes, deduction: Deduction[Position]) -> Outcome:
    """The outcome of a unique puzzle. More pairs, and paths of more varied length, add to its score."""
    lengths = [len(route) for route in answer]
    pairs = len(lengths)
    spread = round(sqrt(pairs * sum(length * length for length in lengths) - sum(lengths) ** 2) / pairs, 2)
    return Outcome(
        "unique",
        (_grid(puzzle).answer(puzzle, answer),),
        deduction.grade(bonus=pairs + round(spread)),
        measures={"pairs": pairs, "spread": spread},
    )


def _grid(puzzle: Numberlink) -> Grid:
    return grid_of(puzzle.width, puzzle.height, puzzle.blocked)


# The verdict, the steps and the facts of one puzzle are asked for in turn, and all rest on its proof.
@lru_cache(maxsize=128)
def _proof(puzzle: Numberlink) -> Proof:
    grid = _grid(puzzle)
    return prove(grid, grid.ends(puzzle), puzzle.rule)


def _deduction(puzzle: Numberlink) -> Deduction[Position]:
    grid, guaranteed = _grid(puzzle), is_guaranteed(puzzle)
    ends = grid.ends(puzzle)
    label_at = {grid.spot(cell): pair.label for pair in puzzle.pairs for cell in (pair.start, pair.end)}
    labels = [label_at[start] for start, _ in ends]
    covers = guaranteed or puzzle.rule == "cover"
    return deduce_soundly(Position(grid, ends, labels, covers=covers, no_touching=guaranteed))


def _notes(proof: Proof) -> tuple[str, ...]:
    if proof.count.verdict == "none" and proof.free.answers:
        how_many = {"unique": "exactly one answer", "multiple": "several answers"}.get(proof.free.verdict, "an answer")
        return (f"No answer uses every cell, but with --rule free, where cells may stay empty, it has {how_many}.",)
    if proof.count.verdict == "undecided" and proof.count.answers:
        return ("An answer was found, but the search for a second ran out of steps.",)
    if proof.count.verdict == "undecided":
        return ("The search ran out of steps before it found an answer or showed that there is none.",)
    return ()
