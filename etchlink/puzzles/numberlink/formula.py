"""Numberlink as a SAT formula: a variable for each link, and each pair's number in binary at every cell.

clause   a list of variables, each positive or negative, of which at least one must hold
model    values for all the variables that satisfy every clause
prune    a clause that bars some answers, but never the last one, to make the search shorter
"""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import combinations, count, islice, product
from typing import Literal, Self

from etchlink.puzzles.numberlink.grid import Ends, Routes, SpotGrid, link_between, links_of

Clauses = Iterator[Sequence[int]]
Family = Literal["cover", "taut", "tidy", "no-touch"]
"""Which answers a formula admits.

cover     every answer that uses all cells
no-touch  those of them in which no path lies beside itself
taut      answers, empty cells allowed, that cannot be shortened across a 2×2 block or an arch, or pushed upwards
tidy      answers that use all cells and whose corners cannot be pushed in any direction
"""

QUICK_STEPS_A_CELL, MOST_QUICK_STEPS = 8_000, 13_000_000
"""Glucose is the quicker on short searches, but slows as it learns. After this many steps CaDiCaL takes over."""
SPARSE_CELLS, SPARSE_CELLS_A_PAIR = 200, 20
"""On a board so large, with paths so long, ruling out a second answer is never short, so CaDiCaL starts at once."""
GLUCOSE_SLICE, CADICAL_SLICE = 3_000_000, 20_000
"""Propagations, and conflicts, between returns to Python, where Ctrl-C is heard."""


class OverBudget(Exception):
    """The search ran out of steps, so it shows nothing."""


@dataclass
class Budget:
    """Steps left, counted in the solver's propagations, which cost much the same on any size of board."""

    left: int
    on_spending: Callable[[int], None] = lambda steps: None

    def spend(self, steps: int) -> None:
        self.left -= steps
        self.on_spending(steps)


def quick_steps(grid: SpotGrid) -> int:
    """How many steps the quick solver gets on this grid, before the thorough one takes over."""
    return min(QUICK_STEPS_A_CELL * len(grid.spots), MOST_QUICK_STEPS)


class Formula:
    """The clauses for one puzzle's answers of a ``family``, with a SAT solver on them. Use it in a ``with`` block."""

    def __init__(self, grid: SpotGrid, ends: Ends, family: Family) -> None:
        self.grid, self.ends, self.family = grid, ends, family
        self._variable = {link: number for number, (link, _, _) in enumerate(grid.links, 1)}
        self._clues = {spot for pair in ends for spot in pair}
        self._bits = (len(ends) - 1).bit_length()
        numbers = count(len(grid.links) + 1)
        self._number_at = {spot: list(islice(numbers, self._bits)) for spot in grid.spots}
        """The variables for the bits of each spot's number."""
        self._first_spare = next(numbers)
        self._forbidden: list[list[int]] = []
        is_sparse = len(grid.spots) >= max(SPARSE_CELLS, SPARSE_CELLS_A_PAIR * len(ends))
        self._start(is_quick=not (is_sparse and family in ("cover", "taut")))

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._solver.delete()

    def forbid(self, routes: Routes) -> None:
        """Bar every model that has all the links of ``routes``."""
        self._forbidden.append([-self._variable[link] for route in routes for link in links_of(route)])
        self._solver.add_clause(self._forbidden[-1])

    def search(self, budget: Budget, given: Iterable[int] = ()) -> set[int] | None:
        """The links of a model that has the ``given`` links, or ``None`` if there is none. May raise ``OverBudget``."""
        assumptions = [self._variable[link] for link in given]
        while budget.left > 0:
            if self._is_quick and self._spent() >= quick_steps(self.grid):
                self._solver.delete()
                self._start(is_quick=False)
            before = self._spent()
            found = self._slice(budget, assumptions)
            budget.spend(self._spent() - before)
            if found:
                model = self._solver.get_model()
                return {link for link, literal in zip(self._variable, model, strict=False) if literal > 0}
            if found is not None:  # The solver has shown that there is no model.
                return None
        raise OverBudget

    def trace(self, links: set[int]) -> Routes:
        """The route of each pair in a model. Any other link lies on a detached loop."""
        return [follow(self.grid, links, start) for start, _ in self.ends]

    def _spent(self) -> int:
        """How many steps the present solver has taken."""
        return int(self._solver.accum_stats()["propagations"])

    def _slice(self, budget: Budget, assumptions: list[int]) -> object:
        """Search for a while: whether there is a model, or ``None`` if it is too soon to say.

        PySAT takes over Ctrl-C unless it expects an interrupt, or is off the main thread.
        """
        if self._is_quick:
            self._solver.prop_budget(min(budget.left, GLUCOSE_SLICE))
            return self._solver.solve_limited(assumptions, expect_interrupt=True)
        self._solver.conf_budget(CADICAL_SLICE)
        from concurrent.futures import ThreadPoolExecutor

        with ThreadPoolExecutor(1) as thread:
            return thread.submit(self._solver.solve_limited, assumptions).result()

    def _start(self, is_quick: bool) -> None:
        """Give all the clauses to a new solver: Glucose, the quick one, or else CaDiCaL."""
        from pysat.solvers import Cadical195, Glucose4

        self._is_quick = is_quick
        self._solver = (Glucose4 if is_quick else Cadical195)(bootstrap_with=self._clauses())

    def _clauses(self) -> Clauses:
        """Yield every clause of this family, and those that bar what was forbidden so far."""
        stride = self.grid.stride
        yield from self._degrees(may_be_empty=self.family == "taut")
        yield from self._numbers()
        if self.family == "taut":
            yield from self._corners((-stride,))
            yield from self._arches()
        if self.family in ("tidy", "no-touch"):
            # Where every cell is used and no path touches itself, the corner prunes are facts and lose no answer.
            yield from self._corners((-stride, stride))
        if self.family == "no-touch":
            yield from self._no_touching()
        yield from self._forbidden

    def _degrees(self, may_be_empty: bool) -> Clauses:
        """Yield the clauses that give a clue one link, and any other cell two, or none if it ``may_be_empty``."""
        for spot in self.grid.spots:
            present = [self._variable[link] for _, link in self.grid.sides[spot]]
            absent = [-variable for variable in present]
            if spot in self._clues or not may_be_empty:
                yield present  # At least one.
            if spot in self._clues:
                yield from combinations(absent, 2)  # At most one.
                continue
            yield from combinations(absent, 3)  # At most two.
            for lone in present:  # Never just one.
                yield [-variable if variable == lone else variable for variable in present]

    def _numbers(self) -> Clauses:
        """Yield the clauses that give each clue its pair's number, and linked cells the same number."""
        for number, pair in enumerate(self.ends):
            for spot in pair:
                for bit, variable in enumerate(self._number_at[spot]):
                    yield [variable if number >> bit & 1 else -variable]
        for link, spot, other in self.grid.links:
            absent = -self._variable[link]
            for here, there in zip(self._number_at[spot], self._number_at[other], strict=True):
                yield absent, here, -there
                yield absent, -here, there

    def _no_touching(self) -> Clauses:
        """Yield the clauses that give neighbours different numbers unless they are linked.

        Each bit of the two numbers gets a spare variable, which holds only if that bit differs.
        """
        spares = count(self._first_spare)
        for link, spot, other in self.grid.links:
            differs = list(islice(spares, self._bits))
            yield self._variable[link], *differs
            for differ, here, there in zip(differs, self._number_at[spot], self._number_at[other], strict=True):
                yield -differ, here, there
                yield -differ, -here, -there

    def _link(self, spot: int, step: int) -> int:
        """The variable for the link from a spot to its neighbour."""
        return self._variable[link_between(spot, spot + step)]

    def _corners(self, verticals: Sequence[int]) -> Clauses:
        """Yield two prunes for each 2×2 block with no blocked cell. Corners are pushed by the steps ``verticals``.

        Three links in a block make a detour that the fourth would cut short. And take a turn whose inside cell is no
        clue. If that cell is empty, the corner can be pushed into it; if the same path holds it, the path can be
        shortened; so another path holds it, and has only its two far sides left. Shortening and pushing upwards must
        come to an end, so every answer leads to a taut one, by steps that each reroute one path.
        """
        usable, down, link = self.grid.usable, self.grid.stride, self._link
        for spot in self.grid.spots:
            if usable[spot + 1] and usable[spot + down] and usable[spot + down + 1]:
                block = -link(spot, 1), -link(spot, down), -link(spot + 1, down), -link(spot + down, 1)
                yield from combinations(block, 3)
            for vertical, horizontal in product(verticals, (-1, 1)):
                inside = spot + vertical + horizontal
                if spot in self._clues or inside in self._clues:
                    continue
                if usable[spot + vertical] and usable[spot + horizontal] and usable[inside]:
                    no_turn = [-link(spot, vertical), -link(spot, horizontal)]
                    for step in (vertical, horizontal):
                        yield [*no_turn, link(inside, step)] if usable[inside + step] else no_turn

    def _arches(self) -> Clauses:
        """Yield the prunes that bar a path from rising, running along a row over empty cells, and coming down.

        It could be shortened. Each spot has a spare variable, which holds where such a run has come that far from
        the left.
        """
        usable, down, link = self.grid.usable, self.grid.stride, self._link
        for spot in self.grid.spots:
            below = spot + down
            if not (usable[spot - 1] and usable[below - 1] and usable[below]):
                continue
            hollow = self._first_spare + spot
            hollow_before, along = hollow - 1, link(spot, -1)
            yield -hollow_before, -along, -link(spot, down)
            if below not in self._clues and usable[below + 1]:
                # Under a run a cell has no link upwards, so if it is used it has one to the left or right.
                used = link(below, -1), link(below, 1)
                yield -link(spot - 1, down), -along, *used, hollow
                yield -hollow_before, -along, *used, hollow


def follow(grid: SpotGrid, links: set[int], start: int) -> list[int]:
    """Follow ``links`` from ``start`` to the end of its route; on a loop, round to ``start`` again."""
    route, previous = [start], None
    while onward := [other for other, link in grid.sides[route[-1]] if link in links and other != previous]:
        previous = route[-1]
        route.append(onward[0])
        if onward[0] == start:
            break
    return route
