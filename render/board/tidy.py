"""Tidying after the solve. Matching edges cannot see a whole net or chip, so bad ones are found and solved again."""

from __future__ import annotations

import math
from collections.abc import Mapping, Sequence
from itertools import pairwise

from render.board.nets import Net, Run, extent, follow_nets, grown_parts
from render.board.tileset import TileSet
from wfc import Solution, Solver, TilingError

ROUNDS = 10
LONGEST_WIRE = 9
SHORTEST_FREE_NET = 5
"""In cells, for a net that touches no part."""
MOST_CURL = 140
"""Degrees between the two most different headings of a run."""


class Inspector:
    def __init__(
        self, tiles: TileSet, columns: int, owners: Mapping[int, int], lanes: frozenset[int], most_ends: int
    ) -> None:
        self._tiles, self._columns, self._owners = tiles, columns, owners
        self._lanes, self._most_ends = lanes, most_ends

    def sort_nets(self, solution: Solution) -> tuple[list[Net], list[Net]]:
        """The sound nets, and the faulty."""
        cells = sorted(solution.order)
        owners = dict(self._owners)
        for part in grown_parts(self._tiles, solution.states, self._columns, cells):
            owners.update(dict.fromkeys(part, -1 - part[0]))
        sound: list[Net] = []
        faulty: list[Net] = []
        for net in follow_nets(self._tiles, solution.states, self._columns, cells):
            (faulty if self._is_faulty(net, owners, solution.states) else sound).append(net)
        return sound, faulty

    def odd_chips(self, solution: Solution) -> list[list[int]]:
        parts = grown_parts(self._tiles, solution.states, self._columns, sorted(solution.order))
        chips = [part for part in parts if self._tiles.styles[solution.states[part[0]]].chip]
        return [chip for chip in chips if not _believable(*sorted(extent(chip, self._columns)[2:]))]

    def _is_faulty(self, net: Net, owners: Mapping[int, int], states: Sequence[int]) -> bool:
        parts = [owners[cell] for cell in net.ends if cell in owners]
        if net.has_ring or len(net.ends) > self._most_ends or len(set(parts)) < len(parts):
            return True
        cells = net.cells
        if not parts and len(cells) < SHORTEST_FREE_NET:
            return True
        if cells[len(cells) // 2] in self._lanes:
            return False
        return any(self._idle_wire(run, states) if run.raised else _curl(run) > MOST_CURL for run in net.runs)

    def _idle_wire(self, run: Run, states: Sequence[int]) -> bool:
        bridges = any(len(self._tiles.pieces[states[cell]]) > 1 for cell in run.cells[1:-1])
        return not bridges or len(run.cells) > LONGEST_WIRE


def tidy(solver: Solver, inspector: Inspector, chip_states: int) -> Solution:
    """Solve, then solve again around each fault. Later rounds reach further, and stop odd chips from regrowing."""
    solution = solver.run()
    for number in range(ROUNDS):
        chips = [cell for chip in inspector.odd_chips(solution) for cell in chip]
        faults = chips + [cell for net in inspector.sort_nets(solution)[1] for cell in net.cells]
        if not faults:
            break
        reopened = solver.around(faults, number % 2)
        solver.reopen(reopened)
        if number >= ROUNDS // 2:
            for cell in reopened:
                solver.ban(cell, chip_states)
        try:
            solution = solver.run()
        except TilingError:
            break
    return solution


def _believable(short: int, long: int) -> bool:
    """Two rows of two to six pins, or a near square of three to five a side. Both count their corner cells."""
    return 4 <= long <= 8 if short == 2 else 5 <= short <= long <= min(short + 1, 7)


def _curl(run: Run) -> float:
    headings = [math.degrees(math.atan2(y1 - y0, x1 - x0)) for (x0, y0), (x1, y1) in pairwise(run.points)]
    turned = least = most = 0.0
    for before, after in pairwise(headings):
        turned += (after - before + 180) % 360 - 180
        least, most = min(least, turned), max(most, turned)
    return most - least
