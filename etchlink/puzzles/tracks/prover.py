"""Counts a puzzle's answers up to two with a SAT solver. It shares nothing with the deductions."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator
from itertools import combinations, count

from etchlink.puzzles.geometry import all_cells, components
from etchlink.puzzles.model import Cell, Path, Verdict, verdict_of
from etchlink.puzzles.sat import search
from etchlink.puzzles.tracks.puzzle import DOWN, RIGHT, SIDES, SIDES_OF, Tracks, beside

PROOF_BUDGET = 60_000_000
"""In the solver's propagations."""

# Reading one variable of a model in Python costs about as much as this many propagations.
_MODEL_COST = 4


class _Formula:
    """Says that the pieces meet the counts and form one path between the ends, and perhaps some loops.

    There is a variable for each cell, true if it holds track, and one for each side, true if track crosses it.
    """

    def __init__(self, puzzle: Tracks) -> None:
        self.puzzle = puzzle
        cells = all_cells(puzzle.width, puzzle.height)
        self.track = {cell: number for number, cell in enumerate(cells, 1)}
        # Two cells share the variable for the side between them. A side gets its number when it is first looked up.
        numbers: dict[frozenset[Cell], int] = defaultdict(count(len(cells) + 1).__next__)
        self.crossings = {
            cell: {side: numbers[frozenset((cell, beside(cell, side)))] for side in SIDES} for cell in cells
        }

    def clauses(self) -> Iterator[list[int]]:
        """Yield the clauses that give each cell of track two crossed sides, and fix the ends and the givens."""
        puzzle = self.puzzle
        for cell, crossings in self.crossings.items():
            track = self.track[cell]
            for side, crossing in crossings.items():
                yield [-crossing, track]
                if not puzzle.holds(beside(cell, side)):
                    yield [crossing if (cell, side) in puzzle.ends else -crossing]
            # Exactly two of four: of any three sides, one is crossed and one is not.
            for three in combinations(crossings.values(), 3):
                yield [-track, *three]
                yield [-crossing for crossing in three]
            # Loops of four cells are the commonest by far, so they are barred from the start.
            right, below = beside(cell, RIGHT), beside(cell, DOWN)
            if puzzle.holds(right) and puzzle.holds(below):
                square = crossings[RIGHT], crossings[DOWN], self.crossings[right][DOWN], self.crossings[below][RIGHT]
                yield [-crossing for crossing in square]
        for cell, piece in puzzle.givens:
            for side in SIDES_OF[piece]:
                yield [self.crossings[cell][side]]

    def limits(self) -> Iterator[tuple[list[int], int]]:
        """Yield the counts as lists of literals, each with the most of them that may be true.

        Each line has two limits: one on its cells of track, and one on its empty cells.
        """
        for axis, counts in enumerate((self.puzzle.row_counts, self.puzzle.column_counts)):
            for index, pieces in enumerate(counts):
                line = [track for cell, track in self.track.items() if cell[axis] == index]
                yield line, pieces
                yield [-track for track in line], len(line) - pieces

    def chains(self, model: set[int]) -> list[Path]:
        """Split the track in a model into the path from the first end, and then the cells of each loop."""
        laid = [cell for cell, track in self.track.items() if track in model]

        def linked(cell: Cell) -> Iterator[Cell]:
            onward = (beside(cell, side) for side, crossing in self.crossings[cell].items() if crossing in model)
            return filter(self.puzzle.holds, onward)

        return list(map(tuple, components([self.puzzle.ends[0].cell, *laid], linked)))

    def escape(self, loop: Path) -> list[int]:
        """The clause that bars a loop: the ends lie outside its cells, so track there must cross their outline."""
        inside = set(loop)
        outline = [self.crossings[cell][side] for cell in loop for side in SIDES if beside(cell, side) not in inside]
        return [-self.track[loop[0]], *outline]

    def other_than(self, path: Path, model: set[int]) -> list[int]:
        """The clause that bars an answer. All have equally many pieces, so another lacks a crossing of this one."""
        return sorted({-crossing for cell in path for crossing in self.crossings[cell].values() if crossing in model})


def prove(puzzle: Tracks, budget: int = PROOF_BUDGET) -> tuple[Verdict, tuple[Path, ...]]:
    """Search for up to two answers, and return the verdict with those found. Loops are barred as they turn up."""
    from pysat.solvers import Minicard

    formula = _Formula(puzzle)
    answers: list[Path] = []
    with Minicard(bootstrap_with=formula.clauses()) as solver:
        for literals, most in formula.limits():
            solver.add_atmost(literals, most)
        satisfied = None
        while len(answers) < 2 and (left := budget - solver.accum_stats()["propagations"]) > 0:
            solver.prop_budget(left)
            if not (satisfied := search(solver, puzzle.width * puzzle.height)):
                break
            model = set(solver.get_model())
            budget -= _MODEL_COST * len(model)
            path, *loops = formula.chains(model)
            for loop in loops:
                solver.add_clause(formula.escape(loop))
            if not loops:
                answers.append(path)
                solver.add_clause(formula.other_than(path, model))
    return verdict_of(answers, is_complete=satisfied is False), tuple(sorted(answers))
