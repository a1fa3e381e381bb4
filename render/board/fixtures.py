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

from render.board.chips import chip_legs, legs, shell
from render.board.figures import chamfered, rounded
from render.board.floor import Cell, Floor, Pin
from render.board.grid import Grid
from render.board.sketch import COPPER, SILK, Sketch
from render.board.tileset import MIDPOINTS, STEPS
from render.ink.model import Box

Mount = Literal["chip", "module", "pads", "pad_rows", "plate"]
"""Legs all round; legs above and below; solder pads all round, or above and below; or a bare plate with no pins."""

BUS_ROOM = 7.5
"""The cells that a row of pins needs in front of it for its bus to turn."""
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
    """Of the fixture, on the page."""
    along: float
    """In millimetres, clockwise from that side's start."""


def surround(grid: Grid, mount: Mount) -> float:
    """Millimetres that a fixture takes on each side of its window."""
    return (PIN_ROOM[mount] + RIM[mount]) * grid.cell


def snap(grid: Grid, window: Box, mount: Mount) -> Fixture:
    """A fixture with at least this window, grown so that its pins fall on the grid."""
    if not grid.upright:
        return Fixture(window, mount)
    left, top, right, bottom = window.inset(-surround(grid, mount)).bounds
    near, far = grid.to_cells([(left, top), (right, bottom)])
    (left, top), (right, bottom) = grid.to_page([np.floor(near + 1e-6), np.ceil(far - 1e-6)]).tolist()
    return Fixture(Box(left, top, right - left, bottom - top).inset(surround(grid, mount)), mount)


def footprint(grid: Grid, fixture: Fixture) -> Box:
    return fixture.window.inset(-surround(grid, fixture.mount))


def build(floor: Floor, grid: Grid, fixture: Fixture) -> tuple[Leg, ...]:
    """Take the fixture's cells, and give it a pin for each of its legs."""
    box = footprint(grid, fixture)
    # A turned cell reaches further than half its width, so more of them are taken.
    taken = grid.covered_by(box.inset(1e-6 - grid.overhang).polygon)
    floor.take(taken)
    beside = np.pad(taken, 1)
    sides = _sides_with_pins(grid, box, fixture.mount)
    corners = np.array([(box.left, box.top), (box.right, box.top), (box.right, box.bottom), (box.left, box.bottom)])
    keep_off = (PIN_ROOM[fixture.mount] + (0.0 if fixture.mount in PADDED else 0.8)) * grid.cell
    found: dict[Cell, Leg] = {}
    for side in sides:
        facing = (side - math.floor(grid.rotation / 90 + 0.5)) % 4
        x, y = STEPS[facing]
        rim = taken & floor.on_board & ~beside[1 + y : 1 + y + grid.rows, 1 + x : 1 + x + grid.columns]
        for row, column in np.argwhere(rim).tolist():
            offset = grid.to_page(np.add((column, row), MIDPOINTS[facing])) - corners[side]
            along, outward = float(offset @ STEPS[(side + 1) % 4]), float(offset @ STEPS[side])
            if outward > -1e-6 and keep_off < along < (box.height if side % 2 else box.width) - keep_off:
                found.setdefault((row, column), Leg(Pin(row, column, facing), side, along))
    floor.add_pins(leg.pin for leg in found.values())
    return tuple(found.values())


def _sides_with_pins(grid: Grid, box: Box, mount: Mount) -> Sequence[int]:
    if mount == "plate":  # It has pins only on an inset board, where nothing else would join it to the art.
        return () if grid.carrier is None else range(4)
    if mount in ("module", "pad_rows"):
        return 0, 2
    # Pins close to the board's edge could only end in stubs, so such a side has none, unless most sides are so.
    ahead = box.centre + np.multiply(STEPS[:4], np.divide(box[2:], 2) + BUS_ROOM * grid.cell)
    roomy: list[int] = np.flatnonzero(shapely.contains_xy(grid.outline, *ahead.T)).tolist()
    return roomy if len(roomy) >= 2 else range(4)


def lead_to(grid: Grid, fixture: Fixture, leg: Leg) -> tuple[float, float]:
    """Where a trace from the leg's pin ends, under the leg, in cells."""
    box = footprint(grid, fixture)
    corner = ((box.left, box.top), (box.right, box.top), (box.right, box.bottom), (box.left, box.bottom))[leg.side]
    on_page = corner + leg.along * np.array(STEPS[(leg.side + 1) % 4]) - 0.4 * grid.cell * np.array(STEPS[leg.side])
    x, y = grid.to_cells(on_page).round(9).tolist()
    return x, y


def draw_fixture(page: Sketch, grid: Grid, fixture: Fixture, own_legs: tuple[Leg, ...]) -> None:
    """``page`` is upright, in cells from the page's corner."""
    box, cell, mount = footprint(grid, fixture), grid.cell, fixture.mount
    sketch = page.moved(box.left / cell, box.top / cell)
    width, height = box.width / cell, box.height / cell
    room, rim = PIN_ROOM[mount], RIM[mount]
    for side in range(4):
        edge = sketch.turned(side, *((height, width) if side % 2 else (width, height)))
        places = [leg.along / cell for leg in own_legs if leg.side == side]
        if mount in PADDED:
            pad = edge.blank()
            pad.ring(0, 0.45, 0.36, 0.15, SILK)
            edge.stamp(pad, [(x, 0) for x in places])
        elif mount == "plate":
            legs(edge, places, room)
        else:
            chip_legs(edge, places, room, 0.42)

    def around(inset: float, cut: float, first_cut: float | None = None) -> np.typing.NDArray[np.float64]:
        return chamfered(inset, inset, width - 2 * inset, height - 2 * inset, cut, first_cut)

    if mount in (*PADDED, "plate"):
        body = rounded(room, room, width - 2 * room, height - 2 * room, 0.45)
        sketch.area(body, SILK if mount == "plate" else COPPER)
        sketch.lines([body], SILK if mount == "plate" else COPPER, min(0.16, 2 * sketch.pen))
        return
    shell(sketch, around(room, 0.5))
    window = around(room + rim, 0.5 - 0.586 * min(rim, 0.8))
    if mount == "module":
        # A deeper cut would clip the window's corners.
        sketch.lines([around(room + 0.6 * rim, 0.18)], COPPER, 0.22)
        return
    bevel = min(max(0.16, 2 * sketch.pen), rim / 2)
    sketch.area(around(room + bevel, 0.5 - 0.586 * bevel), COPPER, "dark", holes=[window])
    sketch.disc(room + 0.62, room + 0.62, 0.2, SILK, "black", gap=0.12)
