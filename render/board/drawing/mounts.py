"""Drawing a fixture: the body and the legs or pads around a sheet's window."""

from __future__ import annotations

from render.board.drawing.chips import chip_legs, legs, shell
from render.board.drawing.sketch import COPPER, SILK, Sketch
from render.board.figures import chamfered, rounded
from render.board.fixed.fixtures import PADDED, PIN_ROOM, RIM, Fixture, Leg, footprint
from render.board.grid import Grid
from render.ink.model import Line


def draw_fixture(page: Sketch, grid: Grid, fixture: Fixture, own_legs: list[Leg]) -> None:
    """``page`` is a sketch that is upright on the page, and measures in cells from the page's corner."""
    box, cell, mount = footprint(grid, fixture), grid.cell, fixture.mount
    sketch = page.moved(box.left / cell, box.top / cell)
    width, height = box.width / cell, box.height / cell
    room, rim = PIN_ROOM[mount], RIM[mount]
    for side in range(4):
        edge = sketch.turned(side, *((height, width) if side % 2 else (width, height)))
        places = [leg.along / cell for leg in own_legs if leg.side == side]
        if mount in PADDED:
            with edge.stamped([(x, 0) for x in places]) as pad:
                pad.ring(0, 0.45, 0.36, 0.15, SILK)
        elif mount == "plate":
            legs(edge, places, room)
        else:
            chip_legs(edge, places, room, 0.42)

    def around(inset: float, cut: float) -> Line:
        return chamfered(inset, inset, width - 2 * inset, height - 2 * inset, cut)

    if mount in (*PADDED, "plate"):
        body, pen = rounded(room, room, width - 2 * room, height - 2 * room, 0.45), SILK if mount == "plate" else COPPER
        sketch.area(body, pen)
        sketch.lines([body], pen, min(0.16, 2 * sketch.pen))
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
