"""Counts answers with a SAT solver. It shares nothing with the deductions, so each checks the other."""

from __future__ import annotations

from itertools import product

from etchlink.puzzles.model import Cell, Verdict
from etchlink.puzzles.queens.puzzle import Queens

CONFLICT_BUDGET = 100_000
PROPAGATION_BUDGET = 10_000_000
"""For each of the two searches. On large boards, where a conflict costs more, the propagations end first."""


def prove(puzzle: Queens, conflicts: int = CONFLICT_BUDGET) -> tuple[Verdict, tuple[tuple[Cell, ...], ...]]:
    """The verdict, and up to two answers."""
    from pysat.solvers import Solver

    size, stars = puzzle.size, puzzle.stars
    star_at = {(row, column): row * size + column + 1 for row, column in product(range(size), repeat=2)}
    units: list[list[int]] = [[] for _ in range(3 * size)]
    for (row, column), star in star_at.items():
        for unit in (row, size + column, 2 * size + puzzle.regions[row][column]):
            units[unit].append(star)
    # Two rows take one star in any two columns running. The solver would need a very long search to see that.
    too_dense = size > 1 and 2 * stars > (size + 1) // 2
    if too_dense or any(len(unit) < stars for unit in units):
        return "none", ()

    answers: list[tuple[Cell, ...]] = []
    with Solver(name="minicard") as solver:
        for unit_stars in units:
            solver.add_atmost(unit_stars, stars)
            solver.add_atmost([-star for star in unit_stars], len(unit_stars) - stars)
        for row, column in product(range(size - 1), repeat=2):
            # Two cells touch exactly when some 2×2 block holds both.
            solver.add_atmost([star_at[row + down, column + across] for down in (0, 1) for across in (0, 1)], 1)
        while len(answers) < 2:
            solver.conf_budget(conflicts)
            solver.prop_budget(PROPAGATION_BUDGET)
            found = solver.solve_limited()
            if found is None:
                return "undecided", tuple(answers)
            if not found:
                return ("unique" if answers else "none"), tuple(answers)
            chosen = [star for star in solver.get_model() if star > 0]
            answers.append(tuple(divmod(star - 1, size) for star in chosen))
            solver.add_clause([-star for star in chosen])
    return "multiple", tuple(answers)
