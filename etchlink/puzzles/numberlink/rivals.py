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
"""Two neighbouring cells of two paths: the place along the first path (here), and that along the second (there)."""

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
        """Look for a rival in each window, and list for each one found the spots at which it differs from ``answer``.

        Windows that hold any of those spots are passed over, so that the rivals lie apart.
        """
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
        """Yield the rows, columns and step budget of each window, in the sizes that are small beside the grid."""
        for side, steps in STEPS.items():
            if self.grid.width * self.grid.height > 3 * side * side:
                for rows, columns in product(_spans(self.grid.height, side), _spans(self.grid.width, side)):
                    yield rows, columns, steps

    def _search(self, rows: range, columns: range, pieces: Routes, steps: int) -> list[int]:
        """List the spots at which a rival in one window differs; none if no rival is found in so many ``steps``.

        The ``pieces`` of path in the window are the answer of a small puzzle, and a rival of that is a rival of the
        whole.
        """
        spots = map(self.grid.spot, product(rows, columns))
        # Each spot's cell, counted from the window's corner.
        within = dict(zip(spots, all_cells(len(columns), len(rows)), strict=True))
        paths = [[within[spot] for spot in piece] for piece in pieces]
        window = SpotGrid(len(columns), len(rows), frozenset(within.values()).difference(*paths))
        answer = [list(map(window.spot, path)) for path in paths]
        try:
            rival = find_rival(window, answer, Budget(steps))
        except OverBudget:
            return []
        return differences(answer, rival, numbered_as=pieces) if rival else []


def differences(answer: Routes, rival: Routes, numbered_as: Routes) -> list[int]:
    """List the spots of ``answer`` whose onward link ``rival`` lacks.

    ``numbered_as`` holds the same routes as ``answer``, with the spots numbered for the grid that the result is for.
    """
    kept = {link for route in rival for link in links_of(route)}
    return [
        spot
        for spots, route in zip(numbered_as, answer, strict=True)
        for spot, link in zip(spots, links_of(route), strict=False)
        if link not in kept
    ]


def _spans(length: int, side: int) -> list[range]:
    """Cover ``length`` rows or columns with ranges of ``side``, each overlapping the next by half or more."""
    starts = [*range(0, length - side, side // 2), max(length - side, 0)]
    return [range(start, min(start + side, length)) for start in starts]


def find_swaps(grid: SpotGrid, routes: Routes) -> list[list[int]]:
    """For each two paths that can trade a stretch, the spots where they would cross over."""
    owner, place = [0] * grid.size, [0] * grid.size  # For each spot: which route it lies on, and how far along.
    for number, route in enumerate(routes):
        for index, spot in enumerate(route):
            owner[spot], place[spot] = number, index
    swaps = []
    for number, route in enumerate(routes):
        ladders: dict[int, list[Rung]] = defaultdict(list)  # For each later route, the rungs from this one to it.
        for index, spot in enumerate(route):
            for beside in grid.neighbours[spot]:
                if owner[beside] > number:
                    ladders[owner[beside]].append((index, place[beside]))
        for other, rungs in ladders.items():
            if crossings := _crossings(rungs):
                swaps.append([spot for here, there in crossings for spot in (route[here], routes[other][there])])
    return swaps


def _crossings(rungs: Sequence[Rung]) -> Sequence[Rung]:
    """Find four rungs by which two paths can trade a stretch; none if they cannot. ``rungs`` run along the first path.

    The first path crosses to the second at ``leave``, and returns at ``back``. The second must cross over before the
    stretch that the first borrows, at ``lowest``, and return after it, at ``highest``. Both those rungs must land
    among the cells that the first path skips.
    """
    for start, leave in enumerate(rungs[:-3]):
        leave_here, _ = leave
        lowest = highest = leave
        passed = start
        for back in rungs[start + 3 :]:
            back_here, back_there = back
            while rungs[passed][0] < back_here:
                here, there = rung = rungs[passed]
                passed += 1
                if here > leave_here and there < lowest[1]:
                    lowest = rung
                elif here > leave_here and there > highest[1]:
                    highest = rung
            if leave not in (lowest, highest) and lowest[1] < back_there < highest[1]:
                return leave, back, lowest, highest
    return ()
