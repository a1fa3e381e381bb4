"""The floor: which of the board's cells are taken so far, and which pins still wait for a trace."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache
from typing import NamedTuple

import numpy as np

from render.board.masks import FAR, Mask, steps_from
from render.board.packages import PACKAGES, Package, Terminals
from render.board.tileset import MIDPOINTS, STEPS, Spot

APRON = 2
"""Cells in front of a pin that a bus may enter only head on."""
UPRIGHT, SIDEWAYS, BENDING = range(3)
"""The ways in which a bus may be running through a cell."""

Cell = tuple[int, int]
"""Row and column. The solver knows a cell by its ``Floor.number``."""
Slices = tuple[slice, slice]
"""Some rows and some columns."""


class Pin(NamedTuple):
    """A cell from which a trace may leave."""

    row: int
    column: int
    side: int
    """Where its trace leaves."""

    @property
    def cell(self) -> Cell:
        return self.row, self.column

    @property
    def mouth(self) -> Spot:
        """The point at which its trace leaves its cell."""
        x, y = MIDPOINTS[self.side]
        return self.column + x, self.row + y

    def ahead(self, cells: int = 1) -> Cell:
        x, y = STEPS[self.side]
        return self.row + cells * y, self.column + cells * x

    def beside(self, cells: int) -> Pin:
        """One that faces the same way, so many cells to its right."""
        x, y = STEPS[(self.side + 1) % 4]
        return Pin(self.row + cells * y, self.column + cells * x, self.side)


def pins_in(cells: Mask, side: int) -> list[Pin]:
    """One in each of those cells, facing that side."""
    return [Pin(row, column, side) for row, column in np.argwhere(cells).tolist()]


def window_of(top: int, left: int, rows: int, columns: int, reach: int = 0) -> Slices:
    """A box of cells, and ``reach`` more all round. What lies above the floor or to its left is cut off."""
    return (
        slice(max(top - reach, 0), max(top + rows + reach, 0)),
        slice(max(left - reach, 0), max(left + columns + reach, 0)),
    )


@dataclass(frozen=True)
class Part:
    package: str
    top: int
    left: int
    length: int
    depth: int
    """``length`` and ``depth`` are its columns and rows before it is turned."""
    turn: int = 0
    """Quarter turns clockwise."""
    word: str = ""
    """A user's word, printed in place of its part number."""

    @property
    def rows(self) -> int:
        return self.length if self.turn % 2 else self.depth

    @property
    def columns(self) -> int:
        return self.depth if self.turn % 2 else self.length

    @property
    def middle(self) -> Cell:
        return self.top + self.rows // 2, self.left + self.columns // 2

    def window(self, reach: int = 0) -> Slices:
        """The rows and columns of its cells, and of ``reach`` more all round."""
        return window_of(self.top, self.left, self.rows, self.columns, reach)

    @property
    def spec(self) -> Package:
        """Its row of the catalogue."""
        return PACKAGES[self.package]

    def pins(self) -> list[Pin]:
        turned = _turned_pins(self.package, self.length, self.depth, self.turn)
        return [Pin(self.top + row, self.left + column, side) for row, column, side in turned]

    def tails(self) -> dict[Pin, str]:
        """The pins that lead to a group, each with the name of its group."""
        return dict(zip(reversed(self.pins()), self.spec.tails, strict=False))

    def signal_pins(self) -> list[Pin]:
        """The pins that lead to no group."""
        pins = self.pins()
        return pins[: len(pins) - len(self.spec.tails)]


def sized(package: str, size: int, turn: int = 0) -> Part:
    """A part that has no place yet."""
    return Part(package, 0, 0, *PACKAGES[package].footprint(size), turn)


def rows_of(pins: Iterable[Pin]) -> list[list[Pin]]:
    """Pins that stand side by side or in stairs. Each row runs from the left as its traces leave."""

    def from_the_left(pin: Pin) -> int:
        x, y = STEPS[(pin.side + 1) % 4]
        return pin.column * x + pin.row * y

    rows: list[list[Pin]] = []
    for pin in sorted(pins, key=from_the_left):
        for row in rows:
            last = row[-1]
            is_next = last.side == pin.side and from_the_left(last) + 1 == from_the_left(pin)
            if is_next and abs(last.row - pin.row) + abs(last.column - pin.column) <= 2:
                row.append(pin)
                break
        else:
            rows.append([pin])
    return rows


@cache
def _turned_pins(package: str, length: int, depth: int, turn: int) -> Terminals:
    pins, rows, columns = PACKAGES[package].terminals(length, depth), depth, length
    for _ in range(turn):
        pins = [(column, rows - 1 - row, (side + 1) % 4) for row, column, side in pins]
        rows, columns = columns, rows
    return pins


class Floor:
    """Its arrays are indexed by row and column."""

    def __init__(self, inside: Mask, on_board: Mask, whole: Mask) -> None:
        self.rows, self.columns = map(int, on_board.shape)
        self.steps = [y * self.columns + x for x, y in STEPS]
        """From a cell's number to that of its neighbour on each side."""
        self.inside = inside
        """The cells within the outline."""
        self.inland = steps_from(np.pad(~inside, 1, constant_values=True))[1:-1, 1:-1]
        """Steps to the nearest cell outside it."""
        self.on_board = on_board
        """Within the outline, less whatever lies well off the page."""
        self.whole = whole & on_board
        """Cut by no seam, nor by the edge of the page. Only these cells may hold more than a plain trace."""
        self.built = np.zeros_like(on_board)
        """The cells under a part, a fixture or an island."""
        self.to_built = np.full(on_board.shape, FAR, np.int8)
        """Steps to the nearest built cell."""
        self.undecided = on_board.copy()
        self.promised = np.zeros_like(on_board)
        """In a way that some bus may yet take."""
        self.rest = np.zeros_like(on_board)
        """Kept for a plane of ground."""
        self.barred = np.zeros((3, *on_board.shape), bool)
        """Closed to buses that run upright, sideways, or round a bend."""
        self.leads = np.full(on_board.shape, -1, np.int8)
        """Where a plain trace runs straight, ``UPRIGHT`` or ``SIDEWAYS``. A wire may cross there."""
        self.owner = np.full(on_board.shape, -1, np.int32)
        """For a pin, a number that all the pins of its part share."""
        self.waiting = np.full(on_board.shape, -1, np.int8)
        """For a pin that has no trace yet, the side that it faces."""
        self.parts: list[Part] = []
        self.pins: list[Pin] = []
        self.optional: set[Pin] = set()
        """Pins that show only if a trace reaches them, so that none is missed."""

    @property
    def vacant(self) -> Mask:
        """The whole cells on which nothing is built."""
        return self.whole & ~self.built

    def number(self, cell: Cell) -> int:
        return cell[0] * self.columns + cell[1]

    def holds(self, cell: Cell) -> bool:
        return 0 <= cell[0] < self.rows and 0 <= cell[1] < self.columns and bool(self.on_board.item(cell))

    def is_free(self, cell: Cell) -> bool:
        return self.holds(cell) and self.undecided.item(cell) and not self.promised.item(cell)

    def is_clear_around(self, cell: Cell, reach: int) -> bool:
        """Whether no cell within that reach is decided, or kept for ground."""
        box = window_of(*cell, 1, 1, reach)
        return bool(self.undecided[box].all() and not self.rest[box].any())

    def is_promised_near(self, cell: Cell, reach: int) -> bool:
        return bool(self.promised[window_of(*cell, 1, 1, reach)].any())

    def mount(self, part: Part) -> None:
        self.parts.append(part)
        self.built[part.window()], self.undecided[part.window()] = True, False
        for steps in range(FAR):
            around = self.to_built[part.window(steps)]
            np.minimum(around, steps, out=around)
        self.add_pins(part.pins())

    def take(self, cells: Mask) -> None:
        """Build on cells of any shape."""
        self.built |= cells
        self.undecided &= ~cells
        self.to_built = np.minimum(self.to_built, steps_from(cells))

    def add_pins(self, pins: Iterable[Pin]) -> None:
        """Add the pins of one part. The ``APRON`` cells in front of each are kept for its own trace."""
        owner = len(self.pins)
        for pin in pins:
            if self.holds(pin.cell) and self.owner.item(pin.cell) < 0:
                self.pins.append(pin)
                self.owner[pin.cell], self.waiting[pin.cell] = owner, pin.side
                across = SIDEWAYS if pin.side % 2 == UPRIGHT else UPRIGHT
                for row, column in filter(self.holds, map(pin.ahead, range(1, APRON + 1))):
                    self.barred[across, row, column] = self.barred[BENDING, row, column] = True
