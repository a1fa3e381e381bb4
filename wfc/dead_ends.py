"""Dead ends. Where no option of a cell fits, a box around it is opened again, and a larger one each time."""

from __future__ import annotations

from collections import Counter

from wfc.odds import Odds
from wfc.problem import Problem, TilingError
from wfc.wave import Wave

DISTRICT = 8
"""Dead ends are counted in squares of this many cells a side. The box that is opened grows with the count."""
STUBBORN = 12
"""After this many dead ends in a square, every other try ignores the weights, lest they repeat one doomed choice."""
PATIENCE, PATIENCE_A_CELL = 120_000, 5


class DeadEnds:
    """``patience`` is how many cells may be reopened without progress. Each newly decided cell earns a few back."""

    def __init__(self, problem: Problem, wave: Wave, patience: int | None) -> None:
        self._problem, self._wave = problem, wave
        self._most_patience = self._patience = patience or min(PATIENCE, 5000 + 20 * len(wave.cells))
        self._decided = 0
        self._counts: Counter[tuple[int, int]] = Counter()
        self._stubborn: set[int] = set()
        self._even = Odds([1.0] * len(problem.adjacency.weights))

    def odds(self, cell: int, usual: Odds) -> Odds:
        """The odds by which to draw the cell: the usual ones, or even ones where dead ends keep coming back."""
        return self._even if cell in self._stubborn else usual

    def clear_around(self, cell: int, decided: int) -> list[int]:
        """Reopen a box around a dead end, and return its cells. ``decided`` counts all cells ever decided."""
        row, column = divmod(cell, self._problem.width)
        district = row // DISTRICT, column // DISTRICT
        self._counts[district] += 1
        count = self._counts[district]
        box = self._wave.reopen(cell, 1 + count)
        self._stubborn = set(box) if count > STUBBORN and count % 2 else set()

        earned = PATIENCE_A_CELL * (decided - self._decided)
        self._patience, self._decided = min(self._patience + earned, self._most_patience) - len(box), decided
        if self._patience <= 0:
            raise TilingError(f"no tiles were found to fit around {self._problem.cell_name(cell)}")
        return box
