"""Counting answers up to two. Nothing here knows of the deductions or of how a board was made."""

from __future__ import annotations

from collections.abc import Callable, Container, Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from itertools import chain, product

from etchlink.puzzles.geometry import components, flood
from etchlink.puzzles.model import Verdict, verdict_of
from etchlink.puzzles.numberlink.formula import Budget, Family, Formula, OverBudget, follow
from etchlink.puzzles.numberlink.grid import Ends, Routes, SpotGrid, ends_of, link_between, links_of
from etchlink.puzzles.numberlink.puzzle import CoverRule
from etchlink.puzzles.sat import report

SEARCH_STEPS = 50_000_000
"""For each of the searches that a verdict may need."""
SEARCHES = {"no-touch": 1, "free": 2, "cover": 3}
"""How many of those a rule may need."""
QUIET_STEPS = 2_000_000
"""A proof reports its progress only once it has taken this many."""
FIRST_LOOK_STEPS = 15_000_000
"""For the first look, at tidy answers, which is only a short cut."""
GAP_REACHES, GAP_SHARE = (2, 4, 8), 50
"""How far round its empty cells an answer is opened up, and the fraction of the steps that each try gets."""
ROUTING_LOOKS_A_CELL = 200
ROUND_STEPS_A_CELL = 100
"""What reading one model costs, in the solver's steps."""


@dataclass(frozen=True)
class Count:
    """Up to two answers, and whether the search that found them ran to its end."""

    answers: Sequence[Routes]
    complete: bool = True

    @property
    def verdict(self) -> Verdict:
        return verdict_of(self.answers, self.complete)


@dataclass(frozen=True)
class Proof:
    count: Count
    """Under the puzzle's own rule."""
    free: Count | None = None
    """Where cells may stay empty, if that was counted on the way."""
    guaranteed: bool = False
    """One answer uses every cell, and there is no other even if cells may stay empty."""


@dataclass
class _Allowance:
    """Hands each search of one proof its budget, and reports how far the proof has come.

    A search may take up to ``steps``, and the proof has up to so many ``searches``.
    """

    steps: int
    searches: int
    spent: int = 0

    def budget(self, most: int = SEARCH_STEPS) -> Budget:
        """A budget for one search, of no more than ``most`` steps."""
        return Budget(min(most, self.steps), self._count)

    def _count(self, steps: int) -> None:
        """Add up the steps that a search has just spent, and report the share once the proof has grown long."""
        self.spent += steps
        if self.spent >= QUIET_STEPS:
            report(min(self.spent / (self.steps * self.searches), 1.0))


def prove(grid: SpotGrid, ends: Ends, rule: CoverRule, steps: int = SEARCH_STEPS) -> Proof:
    """Count a puzzle's answers under ``rule``, up to two, with so many ``steps`` for each search that this takes."""
    allowance = _Allowance(steps, SEARCHES[rule])
    if rule == "no-touch":
        return Proof(_count_covering(grid, ends, rule, allowance))
    # Counting with empty cells allowed is far quicker, and mostly settles the count without them too.
    free = _count_free(grid, ends, allowance)
    covering = [answer for answer in free.answers if grid.covered_by(answer)]
    if rule == "free":
        count = free
    elif free.verdict in ("none", "unique") or len(covering) > 1:
        count = Count(covering)
    else:
        count = _count_covering(grid, ends, rule, allowance, known=free.answers)
    return Proof(count, free, guaranteed=free.verdict == "unique" and bool(covering))


def find_rival(grid: SpotGrid, answer: Routes, budget: Budget) -> Routes | None:
    """Another answer, which may leave cells empty, or ``None`` if there is none. May raise ``OverBudget``.

    Any rival leads to a taut answer by rerouting one path at a time. If that ended at ``answer``, the last step
    backwards would be a detour of ``answer``; so where there is no detour, a rival implies a taut rival.
    """
    return _detour(grid, answer) or _find(grid, ends_of(answer), "taut", budget, other_than=answer)


def _find(grid: SpotGrid, ends: Ends, family: Family, budget: Budget, other_than: Routes = ()) -> Routes | None:
    """An answer of this family, or ``None`` if there is none. May raise ``OverBudget``."""
    with Formula(grid, ends, family) as formula:
        if other_than:
            formula.forbid(other_than)
        links = formula.search(budget)
        return None if links is None else formula.trace(links)


def _balanced(grid: SpotGrid, ends: Ends) -> bool:
    """Whether the paths can cover a chessboard's colours in the grid's proportion, which a SAT solver is slow to see.

    A path alternates colours, so it has one more black cell than white if both its ends are black, one fewer if both
    are white, and as many otherwise.
    """

    def surplus(spots: Iterable[int]) -> int:
        """How many more of the spots are black than white."""
        return sum(1 if sum(grid.cell(spot)) % 2 else -1 for spot in spots)

    return 2 * surplus(grid.spots) == surplus(chain(*ends))


def _count_free(grid: SpotGrid, ends: Ends, allowance: _Allowance) -> Count:
    """Count up to two answers where cells may stay empty: find one, the quickest way first, and then a rival."""
    first = None
    found = []
    with suppress(OverBudget):
        # Most published boards have a tidy answer, and it is far quicker to find.
        first = _find(grid, ends, "tidy", allowance.budget(FIRST_LOOK_STEPS))
    try:
        if first := first or _route_directly(grid, ends) or _find(grid, ends, "taut", allowance.budget()):
            found.append(first)
            if rival := find_rival(grid, first, allowance.budget()):
                found.append(rival)
    except OverBudget:
        return Count(found, complete=False)
    return Count(found)


def _route_directly(grid: SpotGrid, ends: Ends) -> Routes | None:
    """Give each pair in turn its shortest way. If a pair is walled in, start again with that pair first.

    This answers roomy boards, in whose open space a SAT solver loses its way.
    """
    order, looks = sorted(ends, key=lambda pair: grid.distance(*pair)), 0
    while looks < ROUTING_LOOKS_A_CELL * len(grid.spots):
        taken, routes = set(chain(*ends)), {}
        for start, end in order:
            taken.remove(start)
            towards = flood([end], _steps_avoiding(grid, taken))
            looks += len(towards) + len(ends)
            if start not in towards:
                order.remove((start, end))
                order.insert(0, (start, end))
                break
            routes[start] = _way_back(towards, start)
            taken.update(routes[start])
        else:
            return [routes[start] for start, _ in ends]
    return None


def _detour(grid: SpotGrid, answer: Routes) -> Routes | None:
    """Reroute one path of ``answer`` through its own and empty cells; ``None`` if no path can be."""
    # For each used spot: which route it lies on, and how far along.
    place = {spot: (number, index) for number, route in enumerate(answer) for index, spot in enumerate(route)}
    for bridge in _bridges(grid, place):
        (number, first), (_, last) = place[bridge[0]], place[bridge[-1]]
        route = answer[number]
        rerouted = [*route[:first], *bridge, *route[last + 1 :]]
        if rerouted != list(route):
            return [*answer[:number], rerouted, *answer[number + 1 :]]
    return None


def _bridges(grid: SpotGrid, place: dict[int, tuple[int, int]]) -> Iterator[list[int]]:
    """Yield ways from one cell of a path to a later one: side by side, or across a region of empty cells.

    ``place`` gives each used spot's route, and how far along that it lies.
    """
    for _, spot, other in grid.links:
        if spot in place and other in place and place[spot][0] == place[other][0]:
            yield [spot, other] if place[spot] < place[other] else [other, spot]
    empty = [spot for spot in grid.spots if spot not in place]
    for region in components(empty, _steps_avoiding(grid, place)):
        # For each route, its first cell found beside the region (a shore), and the empty cell there (a landing).
        shores: dict[int, tuple[int, int]] = {}
        for spot in region:
            for shore in grid.neighbours[spot]:
                if shore not in place:
                    continue
                route, _ = place[shore]
                first_shore, landing = shores.setdefault(route, (shore, spot))
                if first_shore != shore:
                    bridge = [shore, *_way_back(flood([landing], _steps_avoiding(grid, place)), spot), first_shore]
                    yield bridge if place[shore] < place[first_shore] else bridge[::-1]


def _steps_avoiding(grid: SpotGrid, taken: Container[int]) -> Callable[[int], list[int]]:
    """Make the function that ``flood`` needs: it lists a spot's neighbours that are not ``taken``."""
    return lambda spot: [other for other in grid.neighbours[spot] if other not in taken]


def _way_back(towards: dict[int, int], spot: int) -> list[int]:
    """Follow the result of a ``flood`` from ``spot`` back to the seed, and list the spots on the way."""
    way = [spot]
    while towards[way[-1]] != way[-1]:
        way.append(towards[way[-1]])
    return way


def _count_covering(
    grid: SpotGrid, ends: Ends, family: Family, allowance: _Allowance, known: Sequence[Routes] = ()
) -> Count:
    """Count the answers that use every cell. It first tries to fill the gaps in ``known`` answers that leave some."""
    if not _balanced(grid, ends):
        return Count([])
    found = list(filter(grid.covered_by, known))
    gappy = [answer for answer in known if answer not in found]
    with Formula(grid, ends, family) as formula:
        for answer in found:
            formula.forbid(answer)
        for answer, reach in product(gappy, GAP_REACHES):
            with suppress(OverBudget):
                budget = allowance.budget(allowance.steps // GAP_SHARE)
                _collect(formula, found, budget, _away_from_gaps(grid, answer, reach))
        try:
            _collect(formula, found, allowance.budget())
        except OverBudget:
            return Count(found, complete=False)
    return Count(found)


def _away_from_gaps(grid: SpotGrid, answer: Routes, reach: int) -> list[int]:
    """The links of ``answer`` that lie more than ``reach`` cells from every empty cell."""
    near = set(grid.spots).difference(*answer)
    for _ in range(reach):
        near.update([other for spot in near for other in grid.neighbours[spot]])
    return [link for route in answer for link in links_of(route) if link // 2 not in near]  # By its first spot.


def _collect(formula: Formula, found: list[Routes], budget: Budget, given: Sequence[int] = ()) -> None:
    """Add covering answers to ``found`` until it has two or there are no more, forbidding each detached loop met."""
    grid = formula.grid
    while len(found) < 2 and (links := formula.search(budget, given)) is not None:
        budget.spend(ROUND_STEPS_A_CELL * len(grid.spots))
        routes = formula.trace(links)
        loops = _loops(grid, links, routes)
        for loop in loops:
            formula.forbid([loop])
        # A path that takes in a loop would touch itself.
        answer = routes if formula.family == "no-touch" else formula.trace(_spliced(grid, links, routes, loops))
        if grid.covered_by(answer) and answer not in found:
            found.append(answer)
            formula.forbid(answer)


def _loops(grid: SpotGrid, links: set[int], routes: Routes) -> Routes:
    """List the closed loops in a model that uses every cell. They hold all the spots that ``routes`` leave out."""
    seen = set(chain(*routes))
    loops = []
    for spot in grid.spots:
        if spot not in seen:
            loops.append(follow(grid, links, spot))
            seen.update(loops[-1])
    return loops


def _spliced(grid: SpotGrid, links: set[int], routes: Routes, loops: Routes) -> set[int]:
    """Take each loop that runs beside a path into that path, and return the new links.

    Where a link of a path faces a link of a loop, both give way to the two rungs between them. Roomy boards have too
    many loops to forbid them one by one.
    """
    links = set(links)
    loop_at = {spot: loop for loop in loops for spot in loop}
    queue = [link for route in routes for link in links_of(route)]
    for link in queue:
        spot, runs_down = divmod(link, 2)
        along, across = (grid.stride, 1) if runs_down else (1, grid.stride)
        for step in (across, -across):
            facing = link + 2 * step  # The parallel link, one step to the side.
            if link in links and facing in links and spot + step in loop_at:
                loop = loop_at[spot + step]
                rungs = link_between(spot, spot + step), link_between(spot + along, spot + along + step)
                links ^= {link, facing, *rungs}
                queue += [*rungs, *links_of(loop)]
                for taken in loop[1:]:
                    del loop_at[taken]
    return links
