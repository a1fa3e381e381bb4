"""Fixtures: the windows that a sheet asks for, each built into the board as a part of its own.

A fixture is upright on the page however the board is turned. Where the two disagree, its pins stand in
stairs, and a short lead runs from each to its leg.
"""

from __future__ import annotations

import math
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

import numpy as np
import shapely

from render.board.floor import Cell, Floor, Pin, pins_in
from render.board.grid import Grid
from render.board.masks import beside
from render.board.tileset import STEPS, Spot
from render.ink.model import Box

Mount = Literal["chip", "module", "pads", "pad_rows", "plate"]
"""Legs all round; legs above and below; solder pads all round, or above and below; or a bare plate with no pins."""

BUS_ROOM = 5.0
"""The cells that a row of pins needs in front of it to reach a connector, or to turn in twos and threes."""
PADDED = ("pads", "pad_rows")
PIN_ROOM: dict[Mount, float] = {"chip": 1.15, "module": 1.0, "pads": 1.0, "pad_rows": 1.0, "plate": 0.35}
RIM: dict[Mount, float] = {"chip": 0.85, "module": 0.5, "pads": 0.3, "pad_rows": 0.2, "plate": 0.25}
"""In cells: from a fixture's outermost cells to its body, and from there to its window."""


@dataclass(frozen=True)
class Fixture:
    window: Box
    """No art enters it."""
    mount: Mount


@dataclass(frozen=True)
class Leg:
    pin: Pin
    side: int
    """The side of the fixture that it is on, as seen on the page."""
    along: float
    """In millimetres, clockwise from that side's start."""
    end: Spot
    """Where a trace from the pin ends, under the leg."""


def surround(grid: Grid, mount: Mount) -> float:
    """Millimetres that a fixture takes on each side of its window."""
    return (PIN_ROOM[mount] + RIM[mount]) * grid.cell


def snap(grid: Grid, window: Box, mount: Mount) -> Fixture:
    """A fixture with at least this window, grown so that its pins fall on the grid."""
    if not grid.upright:
        return Fixture(window, mount)
    near, far = grid.to_cells(np.reshape(window.inset(-surround(grid, mount)).bounds, (2, 2)))
    bounds = grid.to_page([np.floor(near + 1e-6), np.ceil(far - 1e-6)]).ravel().tolist()
    return Fixture(Box.between(*bounds).inset(surround(grid, mount)), mount)


def footprint(grid: Grid, fixture: Fixture) -> Box:
    return fixture.window.inset(-surround(grid, fixture.mount))


def build(floor: Floor, grid: Grid, fixture: Fixture) -> list[Leg]:
    """Take the fixture's cells, and give it a pin for each of its legs."""
    box = footprint(grid, fixture)
    # A turned cell reaches further than half its width, so more of them are taken.
    taken = grid.covered_by(box.inset(1e-6 - grid.overhang).polygon)
    floor.take(taken)
    corners = np.array([(box.left, box.top), (box.right, box.top), (box.right, box.bottom), (box.left, box.bottom)])
    keep_off = (PIN_ROOM[fixture.mount] + (0.0 if fixture.mount in PADDED else 0.8)) * grid.cell
    found: dict[Cell, Leg] = {}
    for side in _sides_with_pins(grid, box, fixture.mount):
        facing = (side - math.floor(grid.rotation / 90 + 0.5)) % 4
        outwards, onwards = np.array(STEPS[side]), np.array(STEPS[(side + 1) % 4])
        for pin in pins_in(taken & floor.on_board & ~beside(taken, facing), facing):
            offset = grid.to_page(pin.mouth) - corners[side]
            along = float(offset @ onwards)
            if offset @ outwards > -1e-6 and keep_off < along < (box.height if side % 2 else box.width) - keep_off:
                x, y = grid.to_cells(corners[side] + along * onwards - 0.4 * grid.cell * outwards).round(9).tolist()
                found.setdefault(pin.cell, Leg(pin, side, along, (x, y)))
    floor.add_pins(leg.pin for leg in found.values())
    return list(found.values())


def _sides_with_pins(grid: Grid, box: Box, mount: Mount) -> Sequence[int]:
    if mount == "plate":  # It has pins only on an inset board, where nothing else would join it to the art.
        return () if grid.carrier is None else range(4)
    if mount in ("module", "pad_rows"):
        return 0, 2
    # Pins close to the board's edge could only end in stubs, so such a side has none, unless most sides are so.
    ahead = box.centre + np.multiply(STEPS, np.divide(box.size, 2) + BUS_ROOM * grid.cell)
    roomy: list[int] = np.flatnonzero(shapely.contains_xy(grid.outline, *ahead.T)).tolist()
    return roomy if len(roomy) >= 2 else range(4)
