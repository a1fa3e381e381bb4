"""Following solved tiles: pieces of centre line into nets, and bonded cells into small parts."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from render.board.tileset import MIDPOINTS, STEPS, Spot, TileSet
from wfc import opposite


class Run(NamedTuple):
    """Pieces end to end, as far as a junction or the foot of a wire. Points are in cells."""

    points: list[Spot]
    cells: list[int]
    starts: list[int]
    """For each of ``cells``, the place in ``points`` at which its piece begins."""
    raised: bool


@dataclass(frozen=True)
class Net:
    runs: tuple[Run, ...]
    ends: tuple[int, ...]
    """The cells in which it stops."""
    has_ring: bool

    @cached_property
    def cells(self) -> list[int]:
        return [cell for run in self.runs for cell in run.cells]


End = tuple[int, int, int]
"""A cell, one of its pieces, and 0 for that piece's first point or -1 for its last."""


def follow_nets(tiles: TileSet, states: Sequence[int], columns: int) -> list[Net]:
    """A masked cell's state is -1."""
    cells = (cell for cell, state in enumerate(states) if state >= 0 and tiles.pieces[state])
    return _Follower(tiles, states, columns).nets(cells)


class _Follower:
    def __init__(self, tiles: TileSet, states: Sequence[int], columns: int) -> None:
        self._pieces, self._states, self._columns = tiles.pieces, states, columns
        self._used: set[tuple[int, int]] = set()
        self._ends_at: list[dict[Spot, list[tuple[int, int]]]] = [{} for _ in tiles.pieces]
        for ends, pieces in zip(self._ends_at, tiles.pieces, strict=True):
            for number, piece in enumerate(pieces):
                for end in (0, -1):
                    ends.setdefault(piece.points[end], []).append((number, end))
        self._across = {
            spot: (x + y * columns, MIDPOINTS[opposite(side)])
            for side, (spot, (x, y)) in enumerate(zip(MIDPOINTS, STEPS, strict=True))
        }

    def nets(self, cells: Iterable[int]) -> list[Net]:
        return [
            self._net((cell, number, 0))
            for cell in cells
            for number in range(len(self._pieces[self._states[cell]]))
            if (cell, number) not in self._used
        ]

    def _net(self, first: End) -> Net:
        runs, ends, nodes = [], [], set()
        pending = [first]
        while pending:
            cell, number, _ = pending.pop()
            if (cell, number) in self._used:
                continue
            self._used.add((cell, number))
            behind = [(cell, number, 0)]
            behind += self._onwards(behind[0])
            # Each entry names the end by which the run leaves that piece, so those behind are turned about.
            chain = [(cell, number, -1 - end) for cell, number, end in reversed(behind)]
            chain += self._onwards(chain[-1])
            runs.append(self._run(chain))
            for tip, point in ((behind[-1], runs[-1].points[0]), (chain[-1], runs[-1].points[-1])):
                nodes.add(point)
                others = self._meeting(tip)
                pending += others
                if not others:
                    ends.append(tip[0])
        return Net(tuple(runs), tuple(ends), len(runs) >= len(nodes))

    def _meeting(self, tip: End) -> list[End]:
        """The other ends that lie where this one does."""
        cell, number, end = tip
        state = self._states[cell]
        spot = self._pieces[state][number].points[end]
        here = self._ends_at[state][spot]
        others = [(cell, *other) for other in here if other != (number, end)] if len(here) > 1 else []
        if spot in self._across:
            step, there = self._across[spot]
            for piece, its_end in self._ends_at[self._states[cell + step]].get(there, ()):
                others.append((cell + step, piece, its_end))
        return others

    def _onwards(self, tip: End) -> list[End]:
        """The pieces that carry on from an end without a choice, each by its far end."""
        raised = self._pieces[self._states[tip[0]]][tip[1]].raised
        chain = []
        while len(others := self._meeting(tip)) == 1:
            cell, number, end = others[0]
            if (cell, number) in self._used or self._pieces[self._states[cell]][number].raised != raised:
                break
            self._used.add((cell, number))
            tip = cell, number, -1 - end
            chain.append(tip)
        return chain

    def _run(self, chain: list[End]) -> Run:
        points: list[Spot] = []
        starts = []
        for cell, number, end in chain:
            row, column = divmod(cell, self._columns)
            piece = self._pieces[self._states[cell]][number]
            starts.append(max(len(points) - 1, 0))
            points[-1:] = [(column + x, row + y) for x, y in (piece.points if end else piece.points[::-1])]
        return Run(points, [cell for cell, _, _ in chain], starts, piece.raised)


def small_parts(tiles: TileSet, states: Sequence[int], columns: int) -> list[list[int]]:
    """The cells of each part that is made of several tiles, such as a resistor."""
    left = {cell for cell, state in enumerate(states) if state >= 0 and tiles.bonds[state]}
    parts = []
    for first in sorted(left):
        part = [first] if first in left else []
        left.discard(first)
        for cell in part:
            bonded = left & {cell + x + y * columns for x, y in (STEPS[side] for side in tiles.bonds[states[cell]])}
            part += sorted(bonded)
            left -= bonded
        parts.append(part)
    return [part for part in parts if part]
