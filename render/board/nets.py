"""Following solved tiles: pieces of centre line into nets, and bonded cells into parts."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from render.board.tileset import STEPS, Spot, TileSet


class Link(NamedTuple):
    """A piece of centre line on the board, in cells."""

    cell: int
    points: list[Spot]
    raised: bool


class Run(NamedTuple):
    """Links end to end, as far as a junction or the foot of a wire."""

    points: list[Spot]
    cells: list[int]
    raised: bool


@dataclass(frozen=True)
class Net:
    runs: tuple[Run, ...]
    ends: tuple[int, ...]
    """The cells in which it stops."""
    has_ring: bool

    @property
    def cells(self) -> list[int]:
        return [cell for run in self.runs for cell in run.cells]


def follow_nets(tiles: TileSet, states: Sequence[int], columns: int, cells: Iterable[int]) -> list[Net]:
    """The nets among ``cells``, in the order in which they are first met."""
    links: list[Link] = []
    meeting: dict[Spot, list[int]] = {}
    for cell in cells:
        row, column = divmod(cell, columns)
        for piece in tiles.pieces[states[cell]]:
            points = [(column + x, row + y) for x, y in piece.points]
            meeting.setdefault(points[0], []).append(len(links))
            meeting.setdefault(points[-1], []).append(len(links))
            links.append(Link(cell, points, piece.raised))

    used = [False] * len(links)

    def extend(run: Run) -> None:
        while len(there := meeting[run.points[-1]]) == 2:
            number = there[used[there[0]]]
            cell, points, raised = links[number]
            if used[number] or raised != run.raised:
                return
            used[number] = True
            run.points.extend(points[1:] if points[0] == run.points[-1] else points[-2::-1])
            run.cells.append(cell)

    nets = []
    for first in range(len(links)):
        if used[first]:
            continue
        runs: list[Run] = []
        nodes: dict[Spot, None] = {}
        pending = [first]
        while pending:
            number = pending.pop()
            if used[number]:
                continue
            used[number] = True
            run = Run(list(links[number].points), [links[number].cell], links[number].raised)
            for _ in range(2):
                extend(run)
                nodes[run.points[-1]] = None
                pending += meeting[run.points[-1]]
                run.points.reverse()
                run.cells.reverse()
            runs.append(run)
        ends = tuple(links[meeting[node][0]].cell for node in nodes if len(meeting[node]) == 1)
        nets.append(Net(tuple(runs), ends, len(runs) >= len(nodes)))
    return nets


def grown_parts(tiles: TileSet, states: Sequence[int], columns: int, cells: Iterable[int]) -> list[list[int]]:
    """The cells of each part that the solver grew from several tiles."""
    seen: set[int] = set()
    parts = []
    for first in cells:
        if first in seen or not tiles.bonds[states[first]]:
            continue
        seen.add(first)
        part = [first]
        for cell in part:
            for side in tiles.bonds[states[cell]]:
                near = cell + STEPS[side][0] + STEPS[side][1] * columns
                if near not in seen:
                    seen.add(near)
                    part.append(near)
        parts.append(part)
    return parts


def extent(cells: Iterable[int], columns: int) -> tuple[int, int, int, int]:
    """Left, top, width and height of the box around cells."""
    rows, across = zip(*(divmod(cell, columns) for cell in cells), strict=True)
    return min(across), min(rows), max(across) - min(across) + 1, max(rows) - min(rows) + 1
