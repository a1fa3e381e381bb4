"""Counts answers with a SAT solver. It shares nothing with the deductions, so each checks the other."""

from __future__ import annotations

from collections.abc import Sequence

from etchlink.puzzles.geometry import all_cells
from etchlink.puzzles.model import Answer, Verdict, verdict_of
from etchlink.puzzles.queens.puzzle import BLOCKED, Queens
from etchlink.puzzles.sat import search

CONFLICT_BUDGET = 8_000_000
"""For each of the two searches. It is divided by the board's size, since a conflict costs more on a larger board."""
PROPAGATION_BUDGET = 50_000_000


def prove(puzzle: Queens, budget: int = CONFLICT_BUDGET) -> tuple[Verdict, tuple[Answer, ...]]:
    """Search for up to two answers, and return the verdict with those found. Each cell has a variable: is it a star?"""
    from pysat.solvers import Solver

    size, stars = puzzle.size, puzzle.stars
    star_at = {cell: number for number, cell in enumerate(all_cells(size, size), 1)}
    units: list[list[int]] = [[] for _ in range(3 * size)]  # The variables of each row, column and region.
    for (row, column), star in star_at.items():
        if (region := puzzle.regions[row][column]) != BLOCKED:
            for unit in (row, size + column, 2 * size + region):
                units[unit].append(star)
    if _fails_by_counting(puzzle) or any(len(unit) < stars for unit in units):
        return "none", ()

    answers: list[Answer] = []
    with Solver(name="minicard") as solver:
        for cell in puzzle.blocked:
            solver.add_clause([-star_at[cell]])
        for unit_stars in units:
            # At most so many stars, and at most so many cells without one.
            solver.add_atmost(unit_stars, stars)
            solver.add_atmost([-star for star in unit_stars], len(unit_stars) - stars)
        for row, column in all_cells(size - 1, size - 1):
            # Two cells touch exactly when some 2×2 block holds both.
            solver.add_atmost([star_at[row + down, column + across] for down in (0, 1) for across in (0, 1)], 1)
        while len(answers) < 2:
            solver.conf_budget(max(budget // size, 1))
            solver.prop_budget(PROPAGATION_BUDGET)
            found = search(solver, size * size)
            if not found:
                break
            chosen = [star for star in solver.get_model() if star > 0]
            answers.append(tuple(divmod(star - 1, size) for star in chosen))
            solver.add_clause([-star for star in chosen])  # The next answer must differ.
    return verdict_of(answers, is_complete=found is not None), tuple(answers)


def _fails_by_counting(puzzle: Queens) -> bool:
    """Whether a simple count shows that there is no answer, which a SAT solver would be slow to see."""
    # Two neighbouring rows take at most one star in any two columns running.
    if puzzle.size > 1 and 2 * puzzle.stars > (puzzle.size + 1) // 2:
        return True
    # All units hold equally many stars, so any m rows must meet m regions or more, and by Hall's theorem each row
    # can then be given a region of its own. Likewise the columns.
    return not (_each_has_a_region(puzzle.regions) and _each_has_a_region(tuple(zip(*puzzle.regions, strict=True))))


def _each_has_a_region(lines: Sequence[Sequence[int]]) -> bool:
    """Whether each row (or column) can be given a different one of the regions that its cells lie in."""
    holders: dict[int, int] = {}

    def claim(line: int, tried: set[int]) -> bool:
        """Give ``line`` a region that is free, or whose holder can claim another."""
        for region in lines[line]:
            if region not in tried:
                tried.add(region)
                if region not in holders or claim(holders[region], tried):
                    holders[region] = line
                    return True
        return False

    return all(claim(line, {BLOCKED}) for line in range(len(lines)))
