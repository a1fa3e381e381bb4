"""The wave: every cell's domain, kept consistent with its neighbours' by propagation."""

from __future__ import annotations

from collections import deque
from collections.abc import Iterable, Mapping
from functools import reduce
from operator import or_

from wfc.problem import SIDES, Problem, TilingError, bits, domain_of


class Wave:
    def __init__(self, problem: Problem) -> None:
        self._problem = problem
        self.cells = [cell for cell in range(problem.width * problem.height) if cell not in problem.masked]
        self._neighbours = _neighbours(problem)
        self._supports: dict[int, list[int]] = {}
        self.domains = [0] * len(self._neighbours)
        self.dead_cell = -1
        """The cell that was last left with no state."""

        anything = domain_of(weight > 0 for weight in problem.adjacency.weights)
        for cell in self.cells:
            self.domains[cell] = problem.pins.get(cell, anything) & self._within_border(cell)
            if not self.domains[cell]:
                self.dead_cell = cell
        if self.dead_cell >= 0 or not self._propagate(list(self.cells), {}):
            raise TilingError(f"no tile fits {problem.cell_name(self.dead_cell)}, given the pins and the border")
        self._fullest = list(self.domains)
        """What each cell gets back when it is reopened."""

    def narrow(self, domains: Mapping[int, int]) -> Iterable[int]:
        """Give cells these domains, and propagate. Returns the cells that changed.

        If that leaves some cell with no state, it is all undone, and no cell has changed.
        """
        before = {cell: self.domains[cell] for cell in domains}
        for cell, domain in domains.items():
            self.domains[cell] = domain
        if self._propagate(list(domains), before):
            return before
        for cell, domain in before.items():
            self.domains[cell] = domain
        return ()

    def lay(self, states: Mapping[int, int]) -> Iterable[int]:
        """Lay a large tile over whatever its cells held, if its edges match all round. Returns as ``narrow`` does."""
        domains = {cell: 1 << state for cell, state in states.items()}
        if not all(domain & self._within_border(cell) for cell, domain in domains.items()):
            return ()
        changed = self.narrow(domains)
        if changed:
            for cell, domain in domains.items():
                self._fullest[cell] = domain
        return changed

    def reopen(self, middle: int, reach: int) -> list[int]:
        """Give the cells in a box back all the states that their neighbours leave them. Large tiles stay."""
        width, (row, column) = self._problem.width, divmod(middle, self._problem.width)
        rows = range(max(row - reach, 0), min(row + reach + 1, self._problem.height))
        columns = range(max(column - reach, 0), min(column + reach + 1, width))
        box = (row * width + column for row in rows for column in columns)
        cells = [cell for cell in box if cell not in self._problem.masked]
        for cell in cells:
            self.domains[cell] = self._fullest[cell]
        # What these cells held before is still consistent, so this cannot empty a domain.
        self._propagate([near for cell in cells for near in self._neighbours[cell] if near >= 0], {})
        return cells

    def _within_border(self, cell: int) -> int:
        """The states that may stand in a cell, for all that the border cares."""
        states, border = -1, self._problem.border
        if border is not None and -1 in self._neighbours[cell]:
            for near, facing_out in zip(self._neighbours[cell], border, strict=True):
                if near < 0:
                    states &= facing_out
        return states

    def _propagate(self, changed: list[int], before: dict[int, int]) -> bool:
        """Take from the neighbours of changed cells each state that no longer matches, and so on outwards.

        Returns whether every cell keeps a state. ``before`` gains the old domain of each cell that is narrowed.
        A domain is a set of states as the bits of an integer, so ``&`` keeps the states that two have in common.
        """
        domains, neighbours, supports = self.domains, self._neighbours, self._supports
        # A queue goes breadth first, which narrows a far cell once where depth first would nibble at it many times.
        queue, waiting = deque(changed), set(changed)
        while queue:
            cell = queue.popleft()
            waiting.discard(cell)
            around, may_touch = neighbours[cell], supports.get(domains[cell]) or self._support(domains[cell])
            for side in SIDES:
                near = around[side]
                if near >= 0 and (narrowed := domains[near] & may_touch[side]) != domains[near]:
                    if not narrowed:
                        self.dead_cell = near
                        return False
                    before.setdefault(near, domains[near])
                    domains[near] = narrowed
                    if near not in waiting:
                        waiting.add(near)
                        queue.append(near)
        return True

    def _support(self, domain: int) -> list[int]:
        """For each side, the states that may stand there beside some state of the domain."""
        states = list(bits(domain))
        allowed = self._problem.adjacency.allowed
        self._supports[domain] = [reduce(or_, map(on_side.__getitem__, states)) for on_side in allowed]
        return self._supports[domain]


def _neighbours(problem: Problem) -> list[tuple[int, ...]]:
    """The cell on each side of each cell, or -1 where that is outside or masked."""
    width, masked = problem.width, problem.masked
    edge = [-1] * width
    number = [-1 if cell in masked else cell for cell in range(width * problem.height)]
    east, west = [*number[1:], -1], [-1, *number[:-1]]
    east[width - 1 :: width] = west[::width] = [-1] * problem.height
    return list(zip(edge + number[:-width], east, number[width:] + edge, west, strict=True))
