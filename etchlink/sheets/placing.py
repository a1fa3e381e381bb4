"""The one way in which items get their places: exactly where they are wished, or else in the best free spot."""

from __future__ import annotations

import math
from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np
import shapely
from numpy.typing import NDArray
from shapely.geometry.base import BaseGeometry

from etchlink.base.lengths import Point, Size
from etchlink.design.items import Item, Part, Puzzle
from etchlink.errors import InputError, blaming
from etchlink.sheets.items import setter_of
from etchlink.sheets.items.setter import Placed, centred
from etchlink.sheets.page import Page
from render.board.fixed.fixtures import Mount, snap, surround
from render.board.masks import Mask
from render.ink.model import Box

SHRINK = 0.9
"""Each size that is tried is this share of the last."""
STEP_COST = 0.045
"""An item would as soon move this share of the page's short side as be one size smaller."""
_HOLE_ROOM = 6
"""The cells in each corner that an item with no place of its own leaves to a mounting hole."""

Choices = Mapping[Size, float]
"""Windows that would do for an item, each with how many steps it is from the best."""


@dataclass(frozen=True)
class Berth:
    """Where an item would like to go, and where it may."""

    target: Point
    gap: int
    """The cells between it and other items."""
    margin: int
    """The cells between it and the board's edge."""
    area: BaseGeometry | None = None
    """A shape that it must lie in."""
    off_board: bool = False
    """Whether the bare paper beside the board will do."""
    anchor: Point | None = None
    """For lettering that is to stand in line: the point of its window that belongs on the target, as shares."""
    is_roomy: bool = False
    """Whether being far from the other items matters more than being near the target."""


class Placer:
    """The items that have been placed on one page so far. It starts with those that the user gave a box."""

    def __init__(self, page: Page, items: Mapping[str, Item]) -> None:
        self.page = page
        self.placed: dict[str, Placed] = {}
        """By the name that messages know each by."""
        # A user's box is never moved. Each item gets its place first, and then the finest mount that has room.
        boxed = [(name, item, item.box) for name, item in items.items() if item.box]
        for name, item, box in boxed:
            with blaming(name):
                setter_of(item, page).check(box)
            barest = self._mounted(item, box)[-1]
            if trouble := self._trouble(barest):
                frame = "" if barest.footprint(page.grid) == box else ", with its frame,"
                raise InputError(f"{name}{frame} {trouble}. Move it, or make its box smaller.")
            self.placed[name] = barest
        for name, item, box in boxed:
            del self.placed[name]
            self.placed[name] = next(placed for placed in self._mounted(item, box) if not self._trouble(placed))

    def put(self, name: str, item: Item, window: Box, mount: Mount | None = None) -> bool:
        """Put the item in just that window, if it fits there."""
        setter = setter_of(item, self.page)
        placed = Placed(item, setter.box_within(window), window, mount)
        if self._trouble(placed) or not setter.fits(placed.box):
            return False
        self.placed[name] = placed
        return True

    def put_best(self, name: str, item: Item, choices: Choices, berth: Berth, mount: Mount | None = None) -> bool:
        """Put the item in the best spot, if it has any."""
        return any(self.put(name, item, window, mount) for _, window in self.spots(choices, berth, mount))

    def spots(self, choices: Choices, berth: Berth, mount: Mount | None = None) -> list[tuple[Size, Box]]:
        """Each size that has a free spot, with its window there. Those that stray least in size and place are first."""
        blocked, found = _running_totals(self._blocked(berth)), []
        for size, steps in choices.items():
            if spot := self._spot(blocked, size, berth, mount):
                distance, window = spot
                found.append((round(distance / self.page.short + STEP_COST * steps, 6), size, window))
        return [(size, window) for _, size, window in sorted(found)]

    def clash(self, box: Box) -> str | None:
        """Which item or seam the box meets, in words."""
        inner = box.inset(1e-6)
        for name, other in self.placed.items():
            if inner.polygon.intersects(other.footprint(self.page.grid).polygon):
                return f"overlaps {name}"
        spans = (inner.left, inner.right, "across"), (inner.top, inner.bottom, "down")
        for seams, (start, end, way) in zip(self.page.seams, spans, strict=True):
            for seam in seams:
                if start < seam < end:
                    return f"would be cut by the seam {seam:.0f} mm {way}"
        return None

    def _mounted(self, item: Item, box: Box) -> list[Placed]:
        """The item in that box, on each of its mounts. A mount grows until its pins fall on the grid."""
        setter, grid = setter_of(item, self.page), self.page.grid
        window = setter.window_around(box)
        return [
            Placed(item, box, snap(grid, window, mount).window if mount else window, mount) for mount in setter.mounts()
        ]

    def _trouble(self, placed: Placed) -> str | None:
        """Why the item cannot lie there, in words that follow its name; or ``None`` if it can."""
        footprint, design = placed.footprint(self.page.grid), self.page.design
        needs_board = placed.mount or isinstance(placed.item, Puzzle | Part) or design.outline is not None
        area = self.page.board if needs_board else design.frame.polygon
        if area.contains(footprint.inset(1e-6).polygon):
            return self.clash(footprint)
        if design.outline is not None:
            return "leaves the board's outline"
        left, top, right, bottom = area.bounds
        return f"leaves the board ({left:.0f} to {right:.0f} mm across, {top:.0f} to {bottom:.0f} mm down)"

    def _blocked(self, berth: Berth) -> Mask:
        """The lattice's cells that a footprint may not cover."""
        page, cell, (x, y) = self.page, self.page.grid.cell, self.page.centres
        off_board = np.zeros_like(page.on_board) if berth.off_board else ~page.on_board
        # A cell is too near the edge if any cell in the square around it is off the board.
        span = 2 * berth.margin + 1
        blocked = _under(_running_totals(np.pad(off_board, berth.margin, constant_values=True)), span, span) > 0
        for other in self.placed.values():
            left, top, right, bottom = self._keep_out(other, berth.gap).inset(-0.499 * cell).bounds
            blocked |= (top < y) & (y < bottom) & (left < x) & (x < right)
        for along, seams in zip((x, y), page.seams, strict=True):
            for seam in seams:
                blocked |= abs(along - seam) < (1 + min(berth.margin, 4)) * cell
        if berth.is_roomy and berth.gap > 2:  # The corners are left to the mounting holes.
            left, top, right, bottom = page.room.inset(_HOLE_ROOM * cell).bounds
            blocked |= ((y < top) | (bottom < y)) & ((x < left) | (right < x))
        if berth.area is not None:
            blocked |= ~shapely.contains_xy(berth.area.buffer(-0.49 * cell), x, y)
        return blocked

    def _keep_out(self, other: Placed, gap: int) -> Box:
        """The footprint of an item that is placed already, with ``gap`` cells around it.

        Where the user gave the box, its corner is rounded to half the gap, so that most nudges move nothing else.
        """
        footprint, step = other.footprint(self.page.grid), gap * self.page.grid.cell
        if other.item.box and gap:
            left, top = (round(2 * side / step) * step / 2 for side in (footprint.left, footprint.top))
            footprint = Box(left, top, *footprint.size)
        return footprint.inset(-step)

    def _spot(
        self, blocked: NDArray[np.int_], size: Size, berth: Berth, mount: Mount | None
    ) -> tuple[float, Box] | None:
        """The cost and the window of the best free spot of that size, or ``None`` if there is none.

        The cost is mainly the millimetres from the target. ``blocked`` has the running totals of the blocked cells.
        """
        cell, (xs, ys) = self.page.grid.cell, self.page.lattice
        rim = surround(self.page.grid, mount) if mount else 0.0
        columns, rows = (max(math.ceil((side + 2 * rim) / cell - 1e-6), 1) for side in size)
        row, column = np.nonzero(_under(blocked, columns, rows) == 0)
        if not len(row):
            return None
        centres = np.column_stack([xs[column], ys[row]]) + np.multiply((columns, rows), cell / 2)
        wished = berth.target + np.subtract(0.5, berth.anchor or (0.5, 0.5)) * size
        cost = np.hypot(*(centres - wished).T)
        if berth.is_roomy:
            cost = 0.05 * cost - np.minimum(self._elbow_room(centres, size), 0.08 * self.page.short)
        best = int(cost.round(6).argmin())
        centre = centres[best]
        if berth.anchor and berth.gap and not mount:
            # Lettering need not stand on whole cells, and it would show if they put it a little out of line.
            centre = np.where(abs(centre - wished) < cell, wished, centre)
        x, y = centre.tolist()
        window = centred(x, y, columns * cell, rows * cell).inset(rim) if mount else centred(x, y, *size)
        return float(cost[best]), window

    def _elbow_room(self, centres: NDArray[np.float64], size: Size) -> NDArray[np.float64]:
        """For a window at each centre, the distance to the nearest item, or twice that to the edge if this is less."""
        room, half = self.page.room, np.divide(size, 2)
        spare = 2 * (np.divide(room.size, 2) - abs(centres - room.centre) - half).min(axis=1)
        for other in (placed.footprint(self.page.grid) for placed in self.placed.values()):
            apart = abs(centres - other.centre) - np.divide(other.size, 2) - half
            spare = np.minimum(spare, np.hypot(*apart.clip(0).T))
        return np.asarray(spare)


def _running_totals(cells: Mask) -> NDArray[np.int_]:
    """For each corner of the lattice, how many of those cells lie above it and to its left."""
    return np.pad(cells.cumsum(0).cumsum(1), (1, 0))


def _under(totals: NDArray[np.int_], columns: int, rows: int) -> NDArray[np.int_]:
    """From running totals, how many of their cells a footprint of that size covers, wherever its top left corner is."""
    return totals[rows:, columns:] - totals[:-rows, columns:] - totals[rows:, :-columns] + totals[:-rows, :-columns]
