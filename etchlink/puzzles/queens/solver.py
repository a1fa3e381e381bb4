"""The verdict on a board, and its grade."""

from __future__ import annotations

from dataclasses import replace

from etchlink.puzzles.model import Outcome
from etchlink.puzzles.queens.position import UnitBoard
from etchlink.puzzles.queens.prover import prove
from etchlink.puzzles.queens.puzzle import Queens
from etchlink.puzzles.queens.rules import deduce_board


def solve(puzzle: Queens) -> Outcome:
    """Count a board's answers up to two, and grade it if it has just one."""
    verdict, answers = prove(puzzle)
    if verdict == "unique":
        return Outcome(verdict, answers, deduce_board(UnitBoard.of(puzzle)).grade())
    # A Star Battle seldom says that it is one, and with one star it has no answer or very many.
    if puzzle.stars_assumed and verdict != "undecided":
        two_star_verdict, two_star_answers = prove(replace(puzzle, stars=2))
        if two_star_verdict == "unique" or (verdict == "none" and two_star_answers):
            found = "exactly one answer" if two_star_verdict == "unique" else "an answer"
            note = f"This was read with one star in each row, column and region. With --stars 2 it has {found}."
            return Outcome(verdict, answers, notes=(note,))
    return Outcome(verdict, answers)
