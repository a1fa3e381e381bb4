"""Counting answers up to two. Nothing here knows of the deductions or of how a board was made."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass

from etchlink.puzzles.model import CoverRule, Verdict
from etchlink.puzzles.numberlink.formula import Budget, Formula, OverBudget, follow
from etchlink.puzzles.numberlink.grid import Ends, Grid, Route, link_between, links_of

Routes = Sequence[Route]

SEARCH_STEPS = 60_000_000
"""For each of the searches that a verdict may need."""
GUESS_STEPS = 15_000_000
"""For the first look, which is only a short cut."""
ROUND_STEPS_A_CELL = 100
"""What reading one model costs, in the solver's steps."""


@dataclass(frozen=True)
class Count:
    """Up to two answers, and whether the search that found them ran to its end."""

    answers: Sequence[Routes]
    complete: bool = True

    @property
    def verdict(self) -> Verdict:
        if len(self.answers) > 1:
            return "multiple"
        if not self.complete:
            return "undecided"
        return "unique" if self.answers else "none"


@dataclass(frozen=True)
class Proof:
    count: Count
    """Under the puzzle's own rule."""
    free: Count
    guaranteed: bool
    """One answer uses every cell, and there is no other even if cells may stay empty."""


def prove(grid: Grid, ends: Ends, rule: CoverRule, steps: int = SEARCH_STEPS) -> Proof:
    free = _count_free(grid, ends, steps)
    covering = [answer for answer in free.answers if grid.covered_by(answer)]
    if rule == "free":
        count = free
    elif free.verdict in ("none", "unique") or len(covering) > 1:
        count = Count(covering)
    else:
        count = _count_cover(grid, ends, covering, Budget(steps))
    return Proof(count, free, guaranteed=free.verdict == "unique" and bool(covering))


def find_rival(grid: Grid, answer: Routes, budget: Budget) -> Routes | None:
    """Another answer, which may leave cells empty, or ``None`` if there is none. May raise ``OverBudget``.

    Any rival leads to a taut answer by rerouting one path at a time. If that ended at ``answer``, the last step
    backwards would be a detour of ``answer``; so where there is no detour, a rival implies a taut rival.
    """
    if detoured := _detour(grid, answer):
        return detoured
    with Formula(grid, [(route[0], route[-1]) for route in answer], "taut") as formula:
        formula.forbid(answer)
        links = formula.search(budget)
        return None if links is None else formula.trace(links)


def _count_free(grid: Grid, ends: Ends, steps: int) -> Count:
    found: list[Routes] = []
    with suppress(OverBudget), Formula(grid, ends, "tidy") as formula:
        # Most published boards have a tidy answer, and it is far quicker to find.
        if links := formula.search(Budget(min(steps, GUESS_STEPS))):
            found.append(formula.trace(links))
    try:
        if not found:
            with Formula(grid, ends, "taut") as formula:
                links = formula.search(Budget(steps))
                if links is None:
                    return Count([])
                found.append(formula.trace(links))
        if rival := find_rival(grid, found[0], Budget(steps)):
            found.append(rival)
    except OverBudget:
        return Count(found, complete=False)
    return Count(found)


def _detour(grid: Grid, answer: Routes) -> Routes | None:
    """``answer`` with one path rerouted through its own and empty cells, if any can be."""
    place = {spot: (number, index) for number, route in enumerate(answer) for index, spot in enumerate(route)}
    for bridge in _bridges(grid, place):
        (number, first), (_, last) = place[bridge[0]], place[bridge[-1]]
        route = answer[number]
        rerouted = [*route[:first], *bridge, *route[last + 1 :]]
        if rerouted != list(route):
            return [*answer[:number], rerouted, *answer[number + 1 :]]
    return None


def _bridges(grid: Grid, place: dict[int, tuple[int, int]]) -> Iterator[list[int]]:
    """Ways from one cell of a path to a later one: side by side, or across a region of empty cells."""
    for _, spot, other in grid.links:
        if spot in place and other in place and place[spot][0] == place[other][0]:
            yield [spot, other] if place[spot] < place[other] else [other, spot]
    seen = set(place)
    for seed in grid.spots:
        if seed in seen:
            continue
        region, shores = _spread(grid, seed, place), dict[int, tuple[int, int]]()
        seen.update(region)
        for spot in region:
            for shore in grid.neighbours[spot]:
                if shore not in place:
                    continue
                first_shore, landing = shores.setdefault(place[shore][0], (shore, spot))
                if first_shore != shore:
                    towards, bridge = _spread(grid, landing, place), [shore, spot]
                    while bridge[-1] != landing:
                        bridge.append(towards[bridge[-1]])
                    bridge.append(first_shore)
                    yield bridge if place[shore] < place[first_shore] else bridge[::-1]


def _spread(grid: Grid, seed: int, taken: dict[int, tuple[int, int]]) -> dict[int, int]:
    """The empty region round ``seed``: for each of its spots, the next on the way back."""
    towards, queue = {seed: seed}, [seed]
    for spot in queue:
        for other in grid.neighbours[spot]:
            if other not in taken and other not in towards:
                towards[other] = spot
                queue.append(other)
    return towards


def _count_cover(grid: Grid, ends: Ends, known: Sequence[Routes], budget: Budget) -> Count:
    """The plain count: no prunes, and each detached loop forbidden as it appears."""
    found = list(known)
    with Formula(grid, ends, "cover") as formula:
        for answer in found:
            formula.forbid(answer)
        while len(found) < 2:
            try:
                links = formula.search(budget)
            except OverBudget:
                return Count(found, complete=False)
            if links is None:
                break
            budget.left -= ROUND_STEPS_A_CELL * len(grid.spots)
            routes = formula.trace(links)
            loops = _loops(grid, links, routes)
            for loop in loops:
                formula.forbid([loop])
            answer = formula.trace(_spliced(grid, links, routes, loops))
            if grid.covered_by(answer) and answer not in found:
                found.append(answer)
                formula.forbid(answer)
    return Count(found)


def _loops(grid: Grid, links: set[int], routes: Routes) -> list[Route]:
    seen = {spot for route in routes for spot in route}
    loops: list[Route] = []
    for spot in grid.spots:
        if spot not in seen:
            loops.append(follow(grid, links, spot))
            seen.update(loops[-1])
    return loops


def _spliced(grid: Grid, links: set[int], routes: Routes, loops: Routes) -> set[int]:
    """``links`` with each loop that runs beside a path taken into it. Roomy boards have too many loops to forbid."""
    links = set(links)
    loop_at = {spot: loop for loop in loops for spot in loop}
    queue = [link for route in routes for link in links_of(route)]
    for link in queue:
        along, across = (grid.stride, 1) if link & 1 else (1, grid.stride)
        spot = link // 2
        for step in (across, -across):
            facing = link + 2 * step
            if link in links and facing in links and spot + step in loop_at:
                loop = loop_at[spot + step]
                rungs = link_between(spot, spot + step), link_between(spot + along, spot + along + step)
                links ^= {link, facing, *rungs}
                queue += [*rungs, *links_of(loop)]
                for taken in loop[1:]:
                    del loop_at[taken]
    return links
