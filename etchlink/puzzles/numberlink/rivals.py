"""Two quick searches for rivals, which spare the generator most proofs. Finding none proves nothing.

rival   another answer to the puzzle that was made from some routes
swap    the commonest rival: two paths can trade a stretch
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import groupby, product

from etchlink.puzzles.geometry import all_cells
from etchlink.puzzles.numberlink.formula import Budget, OverBudget
from etchlink.puzzles.numberlink.grid import Routes, SpotGrid, links_of
from etchlink.puzzles.numberlink.prover import find_rival

Rung = tuple[int, int]
"""Two neighbouring cells of two paths, as the place of each along its path."""

STEPS = {8: 60_000, 12: 60_000, 18: 600_000}
"""By the side of a window."""


class Screen:
    """Looks for rivals in one window of a large board at a time.

    It remembers the windows that it has cleared, so that after a local change it looks only there.
    """

    def __init__(self, grid: SpotGrid) -> None:
        self.grid = grid
        self._cleared: set[tuple[tuple[int, ...], ...]] = set()

    def weak_spots(self, answer: Routes) -> list[list[int]]:
        """For each of several rivals that lie apart, the spots that it treats differently."""
        found: list[list[int]] = []
        for rows, columns, steps in self._windows():
            inside = set(map(self.grid.spot, product(rows, columns)))
            if any(not inside.isdisjoint(spots) for spots in found):
                continue
            stretches = (
                tuple(stretch) for route in answer for within, stretch in groupby(route, inside.__contains__) if within
            )
            pieces = tuple(stretch for stretch in stretches if len(stretch) > 1)
            if not pieces or pieces in self._cleared:
                continue
            if spots := self._search(rows, columns, pieces, steps):
                found.append(spots)
            else:
                self._cleared.add(pieces)
        return found

    def _windows(self) -> Iterator[tuple[range, range, int]]:
        for side, steps in STEPS.items():
            if self.grid.width * self.grid.height > 3 * side * side:
                for rows, columns in product(_spans(self.grid.height, side), _spans(self.grid.width, side)):
                    yield rows, columns, steps

    def _search(self, rows: range, columns: range, pieces: Routes, steps: int) -> list[int]:
        """The stretches of path in a window are the answer of a small puzzle, and its rival is one of the whole."""
        spots = map(self.grid.spot, product(rows, columns))
        within = dict(zip(spots, all_cells(len(columns), len(rows)), strict=True))
        paths = [[within[spot] for spot in piece] for piece in pieces]
        window = SpotGrid(len(columns), len(rows), frozenset(within.values()).difference(*paths))
        answer = [list(map(window.spot, path)) for path in paths]
        try:
            rival = find_rival(window, answer, Budget(steps))
        except OverBudget:
            return []
        return differences(pieces, answer, rival) if rival else []


def differences(named: Routes, answer: Routes, rival: Routes) -> list[int]:
    """The spots of ``answer`` whose onward link ``rival`` lacks, under the numbers that they have in ``named``."""
    kept = {link for route in rival for link in links_of(route)}
    return [
        spot
        for spots, route in zip(named, answer, strict=True)
        for spot, link in zip(spots, links_of(route), strict=False)
        if link not in kept
    ]


def _spans(length: int, side: int) -> list[range]:
    """Stretches of ``side`` that cover ``length``, each overlapping the next by half or more."""
    starts = [*range(0, length - side, side // 2), max(length - side, 0)]
    return [range(start, min(start + side, length)) for start in starts]


def find_swaps(grid: SpotGrid, routes: Routes) -> list[list[int]]:
    """For each two paths that can trade a stretch, the spots where they would cross over."""
    owner, place = [0] * grid.size, [0] * grid.size
    for number, route in enumerate(routes):
        for index, spot in enumerate(route):
            owner[spot], place[spot] = number, index
    swaps = []
    for number, route in enumerate(routes):
        ladders: dict[int, list[Rung]] = defaultdict(list)
        for index, spot in enumerate(route):
            for beside in grid.neighbours[spot]:
                if owner[beside] > number:
                    ladders[owner[beside]].append((index, place[beside]))
        for other, rungs in ladders.items():
            if crossings := _crossings(rungs):
                swaps.append([spot for here, there in crossings for spot in (route[here], routes[other][there])])
    return swaps


def _crossings(rungs: Sequence[Rung]) -> Sequence[Rung]:
    """Four rungs, if there are such: one path crosses by two of them, and the other by two that it has left free.

    The first path skips its cells between its two rungs. The second's rungs must land among those, and must leave
    their own path before and after the stretch that the first borrows.
    """
    for start, leave in enumerate(rungs[:-3]):
        lowest = highest = leave
        passed = start
        for back in rungs[start + 3 :]:
            while rungs[passed][0] < back[0]:
                rung, passed = rungs[passed], passed + 1
                if rung[0] > leave[0] and rung[1] < lowest[1]:
                    lowest = rung
                elif rung[0] > leave[0] and rung[1] > highest[1]:
                    highest = rung
            if lowest is not leave and highest is not leave and lowest[1] < back[1] < highest[1]:
                return leave, back, lowest, highest
    return ()
