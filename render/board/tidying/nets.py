"""Following solved tiles: pieces of centre line into nets, and bonded cells into small parts."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property

from render.board.tileset import Spot, TileSet


@dataclass(eq=False)
class _Laid:
    """A tile's piece of centre line, where it lies on the board."""

    cell: int
    points: list[Spot]
    raised: bool
    is_followed: bool = False


@dataclass(frozen=True)
class Run:
    """Pieces end to end, as far as a junction or the foot of a wire."""

    cells: list[int]
    pieces: list[list[Spot]]
    """The points of the piece in each of those cells."""
    raised: bool

    def points(self, first: int = 0, stop: int | None = None) -> list[Spot]:
        """The line through all its cells, or through a stretch of them."""
        return [self.pieces[first][0], *(point for piece in self.pieces[first:stop] for point in piece[1:])]


@dataclass(frozen=True)
class Net:
    runs: list[Run]
    ends: list[int]
    """The cells in which it stops."""
    has_ring: bool

    @cached_property
    def cells(self) -> list[int]:
        return [cell for run in self.runs for cell in run.cells]


Meetings = dict[Spot, list[_Laid]]
"""The pieces that end at each point."""


def follow_nets(tiles: TileSet, states: Sequence[int], columns: int) -> list[Net]:
    """Join the tiles' pieces of trace into nets. A masked cell's state is -1."""
    pieces = [
        _Laid(cell, [(cell % columns + x, cell // columns + y) for x, y in piece.points], piece.raised)
        for cell, state in enumerate(states)
        if state >= 0
        for piece in tiles.pieces[state]
    ]
    meetings: Meetings = defaultdict(list)
    for piece in pieces:
        for end in (0, -1):
            meetings[piece.points[end]].append(piece)
    return [_net_from(piece, meetings) for piece in pieces if not piece.is_followed]


def _net_from(first: _Laid, meetings: Meetings) -> Net:
    runs, ends, nodes, pending = [], [], set(), [first]
    while pending:
        chain = [pending.pop()]
        if chain[0].is_followed:
            continue
        chain[0].is_followed = True
        # The run is carried on backwards, and then forwards.
        for _ in range(2):
            chain.reverse()
            for piece in chain:
                piece.points.reverse()
            _carry_on(chain, meetings)
        runs.append(Run([piece.cell for piece in chain], [piece.points for piece in chain], chain[0].raised))
        for end in (0, -1):
            node = chain[end].points[end]
            nodes.add(node)
            pending += meetings[node]
            if len(meetings[node]) == 1:
                ends.append(chain[end].cell)
    return Net(runs, ends, has_ring=len(runs) >= len(nodes))


def _carry_on(chain: list[_Laid], meetings: Meetings) -> None:
    """Add the pieces that follow the last one without a choice, each turned to start where the one before it stops."""
    while len(meetings[tip := chain[-1].points[-1]]) == 2:
        one, other = meetings[tip]
        piece = other if one is chain[-1] else one
        if piece.is_followed or one.raised != other.raised:
            return
        piece.is_followed = True
        if piece.points[0] != tip:
            piece.points.reverse()
        chain.append(piece)


def small_parts(tiles: TileSet, states: Sequence[int], steps: list[int]) -> dict[int, set[int]]:
    """For each cell of a part that is made of several tiles, such as a resistor, all the cells of that part.

    ``steps`` lead from a cell's number to that of its neighbour on each side.
    """
    return joined(
        (cell, cell + steps[side]) for cell, state in enumerate(states) if state >= 0 for side in tiles.bonds[state]
    )


def joined(links: Iterable[Collection[int]]) -> dict[int, set[int]]:
    """For each cell of some link, all the cells that the links join it to, and itself."""
    groups: dict[int, set[int]] = {}
    for cells in links:
        group = set(cells).union(*(groups.get(cell, ()) for cell in cells))
        groups.update(dict.fromkeys(group, group))
    return groups
