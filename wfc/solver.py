"""The loop: pick the open cell of lowest entropy, collapse it by weight, and propagate."""

from __future__ import annotations

from bisect import bisect_right
from collections.abc import Iterable
from heapq import heappop, heappush
from itertools import accumulate

from etchlink.base.chance import Chance
from wfc.dead_ends import DeadEnds
from wfc.odds import FixedWeights, LargeTile, Offer, Weights
from wfc.problem import Problem, Solution
from wfc.wave import Wave


def solve(problem: Problem, seed: int | str, weights: Weights | None = None, patience: int | None = None) -> Solution:
    """Decide every cell. With no ``weights``, the tiles' own hold everywhere. ``DeadEnds`` explains ``patience``."""
    return _Solver(problem, seed, weights or FixedWeights(problem.adjacency.weights), patience).run()


class _Solver:
    def __init__(self, problem: Problem, seed: int | str, weights: Weights, patience: int | None) -> None:
        self._wave, self._weights, self._chance = Wave(problem), weights, Chance("wfc", seed)
        self._dead_ends = DeadEnds(problem, self._wave, patience)
        # Each cell's first draw is its own, so that a change in one place leaves the draws elsewhere alone.
        self._luck = {cell: self._chance.share() for cell in range(problem.width * problem.height)}
        self._step = 0
        self._open: dict[int, float] = {}
        """The entropy of each open cell."""
        self._heap: list[tuple[float, int, int]] = []
        self._history: list[tuple[int, int, float]] = []
        self._decided_at: dict[int, int] = {}

    def run(self) -> Solution:
        self._take_in(self._chance.shuffled(self._wave.cells), None)
        while self._open:
            self._step += 1
            cell = self._lowest_entropy()
            changed, large_tile = self._collapse(cell)
            self._take_in(changed, large_tile)
        return Solution(
            tuple(domain.bit_length() - 1 for domain in self._wave.domains), self._decided_at, self._history
        )

    def _lowest_entropy(self) -> int:
        """Take the next cell. Among cells of equal entropy, it is the one that has had that entropy for longest."""
        while True:
            entropy, _, cell = heappop(self._heap)
            if self._open.get(cell) == entropy:
                del self._open[cell]
                return cell

    def _collapse(self, cell: int) -> tuple[Iterable[int], LargeTile | None]:
        """Draw options by weight until one propagates. Returns the cells that changed, and any large tile laid."""
        wave = self._wave
        options, weights = self._dead_ends.odds(cell, self._weights.odds(cell)).options(wave.domains[cell])
        while options:
            totals = list(accumulate(weights))
            luck = self._luck.pop(cell, None) or self._chance.share()
            drawn = bisect_right(totals, luck * totals[-1], hi=len(totals) - 1)
            option, _ = options.pop(drawn), weights.pop(drawn)
            if not isinstance(option, Offer):
                if changed := wave.narrow({cell: 1 << option}):
                    return changed, None
            elif (large_tile := option.place(cell)) and (changed := wave.lay(large_tile.states)):
                return changed, large_tile
        return self._dead_ends.clear_around(cell, len(self._decided_at)), None

    def _take_in(self, changed: Iterable[int], large_tile: LargeTile | None) -> None:
        """Tell the weights what is now decided, and rank again each open cell whose domain or odds have changed."""
        domains, decided, still_open = self._wave.domains, [], []
        for cell in changed:
            if domains[cell].bit_count() == 1:
                decided.append(cell)
                self._decided_at.setdefault(cell, self._step)
                self._open.pop(cell, None)
            else:
                still_open.append(cell)
        still_open += (cell for cell in self._weights.learn(domains, decided, large_tile) if cell in self._open)
        for cell in still_open:
            entropy = self._weights.odds(cell).entropy(domains[cell])
            if entropy != self._open.get(cell):
                self._open[cell] = entropy
                heappush(self._heap, (entropy, len(self._history), cell))
                self._history.append((self._step, cell, entropy))
