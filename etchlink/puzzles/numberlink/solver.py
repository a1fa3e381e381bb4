"""The verdict on a puzzle."""

from __future__ import annotations

from etchlink.puzzles.model import Outcome, Step
from etchlink.puzzles.numberlink.grid import grid_of
from etchlink.puzzles.numberlink.prover import prove
from etchlink.puzzles.numberlink.puzzle import Numberlink


def solve(puzzle: Numberlink) -> Outcome:
    grid = grid_of(puzzle.width, puzzle.height, puzzle.blocked)
    count = prove(grid, grid.ends(puzzle), puzzle.rule).count
    return Outcome(count.verdict, tuple(grid.answer(puzzle, routes) for routes in count.answers))


def steps(puzzle: Numberlink) -> list[Step]:
    return []


def is_guaranteed(puzzle: Numberlink) -> bool:
    grid = grid_of(puzzle.width, puzzle.height, puzzle.blocked)
    return prove(grid, grid.ends(puzzle), puzzle.rule).guaranteed
