"""The one placer. It says where a part has room, be it fixed before the solve or grown in it."""

from __future__ import annotations

import math
from dataclasses import replace
from functools import lru_cache
from itertools import product
from typing import NamedTuple

from render.board.floor import Cell, Floor, Part
from render.board.window import MIDDLE, OFFSETS, REACH, STRIDE, Window, boxes_in, nearest, shifted

TAIL_ROOM = 4
"""Free cells in front of a pin that leads to a group."""


class Room(NamedTuple):
    """What a part asks for, in cells."""

    gap: int
    """The gap between it and anything else that is built."""
    apron: int
    """The free cells in front of its pins."""


class Placer:
    """Places parts within one window."""

    def __init__(self, window: Window) -> None:
        self._window = window
        self._apart: dict[int, int] = {}

    def spots(self, part: Part, room: Room) -> int:
        """The positions at which the part's top left cell may stand."""
        north, east, south, west = _margins(part, room.apron)
        rows, columns = part.rows, part.columns
        spots = boxes_in(self._far_enough(room.gap), rows, columns)
        if spots:
            spots &= boxes_in(self._window.free, north + rows + south, west + columns + east) << north * STRIDE + west
        return spots & self._at_edge(part) if spots and part.spec.at_edge else spots

    def corners(self, room: Room, rows: int, columns: int) -> list[int]:
        """Where each corner of a box of that size could lie: four sets of positions, clockwise from the bottom left."""
        spots, right, down = boxes_in(self._far_enough(room.gap), rows, columns), columns - 1, (rows - 1) * STRIDE
        return [spots << down, spots, spots << right, spots << down + right]

    def _far_enough(self, gap: int) -> int:
        """The free, whole cells that are more than ``gap`` from all that is built."""
        window = self._window
        if gap not in self._apart:
            self._apart[gap] = window.free & window.whole & window.positions(window.floor.to_built[window.area] > gap)
        return self._apart[gap]

    def near_middle(self, part: Part, room: Room, reach: float) -> Part | None:
        """The part with its middle as near to the window's as it can be, if that is within ``reach``."""
        to_middle = part.rows // 2 * STRIDE + part.columns // 2
        offs = {
            position: math.dist(self._window.cell(position), self._window.cell(MIDDLE))
            for position in nearest(self.spots(part, room) << to_middle)
        }
        best = min(offs, key=offs.__getitem__, default=None)
        return None if best is None or offs[best] > reach else self.put(part, best - to_middle)

    def put(self, part: Part, spot: int) -> Part:
        top, left = self._window.cell(spot)
        return replace(part, top=top, left=left)

    def _at_edge(self, part: Part) -> int:
        """The spots at which both ends of a connector's mouth have the board's edge within two cells in front."""
        window, outward = self._window, (part.turn + 2) % 4
        inside = window.positions(window.floor.inside[window.area])
        # A window's own sides are no edge of the board.
        near_edge = ~shifted(inside, -2 * OFFSETS[outward]) & window.positions(window.floor.inland[window.area] <= 2)
        right, bottom = part.columns - 1, (part.rows - 1) * STRIDE
        corners = (0, right, bottom + right, bottom)
        return near_edge >> corners[outward] & near_edge >> corners[(outward + 1) % 4]


@lru_cache(maxsize=4096)
def _margins(part: Part, apron: int) -> tuple[int, ...]:
    """The free cells that a part needs on each side. Only a connector, or a part with no pins, may touch the edge."""
    needs = {pin.side: apron for pin in part.pins()} | {pin.side: TAIL_ROOM for pin in part.tails()}
    is_inland = needs and not part.spec.at_edge
    return tuple(needs.get(side, 1 if is_inland else 0) for side in range(4))


def place_near(floor: Floor, part: Part, aim: Cell, room: Room, reach: float) -> Part | None:
    """The part as near to ``aim`` as it has room. It is not mounted."""
    return Placer(Window(floor, aim)).near_middle(part, room, reach)


def place_anywhere(floor: Floor, part: Part, aim: Cell, room: Room) -> Part | None:
    """As ``place_near``, but it looks over the whole floor."""
    lattice = product(range(0, floor.rows, REACH // 2), range(0, floor.columns, REACH // 2))
    aims = [aim, *sorted(lattice, key=lambda cell: math.dist(cell, aim))]
    return next(filter(None, (place_near(floor, part, cell, room, math.inf) for cell in aims)), None)
