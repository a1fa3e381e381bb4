"""A preset's composition on this board: where its focus lies, and which cells are kept for planes of ground."""

from __future__ import annotations

import math

import numpy as np

from etchlink.base.chance import Chance
from render.board.floor import Cell, Floor
from render.board.masks import FAR, Mask, steps_from
from render.board.style import Style

CRAMPED, ROOMY = 36, 56
"""Cells across, below which a board has no room to spare, and from which it has plenty."""
KEPT = 0.5
"""Of the ground's share, what is kept free for it. It is poured over more, wherever no trace comes."""
MOST_KEPT = 1200
"""Cells. On a large board, wider planes would be dead fields of hatch."""
ELBOW_ROOM = FAR - 1
"""Cells around a fixed pin in which buses may run, even in a plane."""


class Terrain:
    """A preset gives places as shares of the board's width and height. Half of all seeds swap left and right."""

    def __init__(self, floor: Floor, style: Style, seed: int | str) -> None:
        self._floor, self._style = floor, style
        self._is_mirrored = Chance("art", seed, "mirror").share() < 0.5
        seen = floor.whole if floor.whole.any() else np.ones_like(floor.whole)  # A tiny board may have no whole cell.
        rows, columns = np.nonzero(seen)
        self._top, self._left = int(rows.min()), int(columns.min())
        self._rows, self._columns = int(np.ptp(rows)), int(np.ptp(columns))
        self.across = min(self._rows, self._columns) + 1
        """The cells that are seen across the board's short side."""
        self.focus = self.cell_at(*style.subject.at)

    def cell_at(self, x: float, y: float) -> Cell:
        x = 1 - x if self._is_mirrored else x
        return self._top + round(y * self._rows), self._left + round(x * self._columns)

    def closeness(self, cell: Cell, other: Cell) -> float:
        """1 at no distance, falling to 0 at the board's mean side."""
        return max(1 - 2 * math.dist(cell, other) / (self._rows + self._columns + 1), 0)

    def verge(self) -> Mask:
        """The outermost cells, which buses leave to the ground's rail if the board can spare them."""
        return self._floor.inland <= (1 if self.across >= ROOMY else 0)

    def planes(self) -> Mask:
        """Each plane's box, grown with its corners cut at 45° until together they have the ground's share."""
        floor, ground = self._floor, self._style.ground
        if self.across < CRAMPED or not (ground.planes and ground.share and floor.vacant.any()):
            return np.zeros_like(floor.whole)
        rows, columns = np.indices(floor.whole.shape)
        distances = []
        for left, top, right, bottom in ground.planes:
            corners = np.array([self.cell_at(left, top), self.cell_at(right, bottom)])
            (first_row, first_column), (last_row, last_column) = corners.min(axis=0), corners.max(axis=0)
            down = np.maximum(np.maximum(first_row - rows, rows - last_row), 0)
            across = np.maximum(np.maximum(first_column - columns, columns - last_column), 0)
            # By this measure, the cells at one distance from a box make an octagon around it.
            distances.append(np.maximum(3 * np.maximum(down, across), 2 * (down + across)))
        distance = np.min(distances, axis=0)
        by_fixed_pins = steps_from(floor.owner >= 0) <= ELBOW_ROOM
        open_distances = distance[floor.vacant]
        furthest = np.quantile(open_distances, min(KEPT * ground.share, MOST_KEPT / len(open_distances)))
        return np.asarray((distance < furthest) & ~by_fixed_pins)
