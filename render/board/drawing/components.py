"""Drawing the placed parts other than chips. Each function draws an unturned package of ``length`` by ``depth``."""

from __future__ import annotations

import math

import numpy as np
import shapely

from etchlink.base.chance import Chance
from render.board.drawing.chips import centres, end_tabs, legs
from render.board.drawing.sketch import COPPER, SILK, Sketch
from render.board.figures import arc, bearings, chamfered, rectangle, rounded


def header(sketch: Sketch, length: int, depth: int, chance: Chance) -> None:
    """A right-angle header: each pin rises from a pad and points at the edge through its plastic base."""
    columns = centres(length)
    top, bottom = 1.05, 2.15
    with sketch.stamped([(x, 0) for x in columns[1:]]) as pad:
        pad.ring(0, 0.45, 0.34, 0.13, SILK)
    sketch.area(rectangle(0.14, 0.09, 0.72, 0.72), SILK, "black")
    sketch.lines([[(x, 0.79), (x, top)] for x in columns], SILK, 2 * sketch.nib(SILK))
    legs(sketch.moved(0, bottom).turned(2, length, depth - bottom), columns, depth - bottom, 0.2)
    blocks = [shapely.Polygon(sketch.to_page(chamfered(x - 0.51, top, 1.02, bottom - top, 0.13))) for x in columns]
    sketch.polygon(shapely.union_all(blocks), SILK)
    bevel = 0.13 + 1.5 * sketch.pen
    if bottom - top > 2 * bevel + 3 * sketch.pen:
        sketch.area(rectangle(bevel, top + bevel, length - 2 * bevel, bottom - top - 2 * bevel), COPPER, "grey")


def socket(sketch: Sketch, length: int, depth: int, chance: Chance) -> None:
    """A shielded connector, its mouth at the bottom."""
    legs(sketch, centres(length, 1))
    with sketch.stamped([(x, y) for x in (0.45, length - 0.45) for y in (1.7, depth - 1.2)]) as lug:
        lug.area(rounded(-0.4, -0.55, 0.8, 1.1, 0.4), SILK)
    sketch.area(rounded(0.55, 0.95, length - 1.1, depth - 1.05, 0.2), SILK)
    sketch.area(rectangle(0.85, 1.25, length - 1.7, depth - 2.1), COPPER, "grey")
    sketch.lines([[(0.55, depth - 0.55), (length - 0.55, depth - 0.55)]], SILK)
    for x in (0.33 * length, 0.67 * length):
        spring = [(x - 0.45, 1.7), (x + 0.45, 1.7), (x + 0.28, depth - 1.3), (x - 0.28, depth - 1.3)]
        sketch.area(spring, SILK, gap=0.12)


def crystal(sketch: Sketch, length: int, depth: int, chance: Chance) -> None:
    """A crystal in its can. Traces run from its two pins above, past its ends, to its load capacitors below."""
    for half in (sketch, sketch.mirrored(length)):
        half.trace([(2.5, 0.4), (2.4, 0.5), (0.9, 0.5), (0.5, 0.9), (0.5, 2.6)])
        half.area(rectangle(0.25, 1.55, 0.7, 0.8), SILK, "black")
    sketch.area(rounded(0.85, 1.0, length - 1.7, 1.9, depth, 15), SILK)
    sketch.area(rounded(1.07, 1.22, length - 2.14, 1.46, depth, 15), SILK)
    sketch.fitted_text(chance.pick(("16.0", "8.00", "12.0", "24.0", "25.0")), length / 2, 1.95, 0.55, length - 3)


def can(sketch: Sketch, length: int, depth: int, chance: Chance) -> None:
    """An electrolytic capacitor from above, with the band that marks its negative side."""
    end_tabs(sketch, length, depth, 0.5, 0.5)
    middle, radius = length / 2, length / 2 - 0.72
    near, far, cut = 0.5, length - 0.5, 0.2 * length
    sketch.area(
        [(near, near), (far - cut, near), (far, near + cut), (far, far - cut), (far - cut, far), (near, far)], SILK
    )
    sketch.disc(middle, middle, radius, SILK)
    inner = radius - max(0.16, 2.2 * sketch.pen)
    sketch.area(arc(middle, middle, inner, 115, 245, 10), COPPER, "black")
    if length > 3:
        value = chance.pick(("100", "220", "470", "330"))
        sketch.fitted_text(value, middle + 0.22 * radius, middle - sketch.down * 0.25 * radius, 0.36 * radius, radius)
        sketch.fitted_text("16V", middle + 0.22 * radius, middle + sketch.down * 0.3 * radius, 0.3 * radius, radius)


def coil(sketch: Sketch, length: int, depth: int, chance: Chance) -> None:
    """A toroid, wound in one stroke."""
    end_tabs(sketch, length, depth, 0.5, 0.5)
    middle, outer = length / 2, length / 2 - 0.5
    inner = 0.42 * outer
    sketch.area(sketch.circle(middle, middle, outer), SILK, holes=[sketch.circle(middle, middle, inner)])
    sketch.clearing(sketch.circle(middle, middle, inner - sketch.pen))
    turns = max(6, round(math.tau * inner / (3.4 * sketch.nib(COPPER))))
    steps = np.arange(2 * turns + 1)
    is_inside = steps % 2 == 1
    angles = steps * math.pi / turns + np.where(is_inside, 0.35, 0)
    radii = np.where(is_inside, inner + 2 * sketch.pen, outer - 2 * sketch.pen)
    sketch.lines([middle + radii[:, None] * bearings(angles)], COPPER)


def regulator(sketch: Sketch, length: int, depth: int, chance: Chance) -> None:
    """A power package, with its tab on a heat sink. Its input and output each run aside to a capacitor.

    Its middle leg goes to the ground by a via.
    """
    sketch.trace([(0.4, 0.5), (1.5, 0.5)])
    sketch.trace([(length - 0.4, 0.5), (length - 1.5, 0.5)])
    legs(sketch, [1.5, 3.5], 1.3, 0.55)
    sketch.trace([(2.5, 0.5), (2.5, 1.0)])
    sketch.ring(2.5, 0.25, 0.3, 0.1, COPPER)
    legs(sketch.moved(0, 0.7), [2.5], 0.6, 0.42)
    sketch.area(chamfered(0.15, 2.6, length - 0.3, depth - 2.75, 0.35), COPPER, "dark")
    sketch.area(chamfered(0.95, 3, length - 1.9, depth - 3.6, 0.35), SILK, gap=0.14)
    sketch.disc(length / 2, depth - 1.5, 0.4, SILK)
    sketch.area(rectangle(0.75, 1.3, length - 1.5, 2.3), SILK)
    sketch.fitted_text(chance.pick(("3V3", "5V0", "1V8")), length / 2, 2.45, 0.75, length - 2.2)


def bank(sketch: Sketch, length: int, depth: int, chance: Chance) -> None:
    """A row of like resistors or capacitors, one to a trace."""
    with sketch.stamped([(column, 0) for column in range(length)]) as chip:
        for turn in (0, 2):
            chip.turned(turn, 1, 2).area(rectangle(0.2, 0.22, 0.6, 0.3), SILK, "black")
        chip.area(rectangle(0.2, 0.52, 0.6, 0.96), SILK)


def button(sketch: Sketch, length: int, depth: int, chance: Chance) -> None:
    for turn in (0, 2):
        legs(sketch.turned(turn, length, depth), [0.5, length - 0.5], 0.6, 0.42)
    sketch.area(rounded(0.1, 0.6, length - 0.2, depth - 1.2, 0.15), SILK)
    with sketch.stamped([(x, y) for x in (0.5, length - 0.5) for y in (1.0, depth - 1.0)]) as rivet:
        rivet.disc(0, 0, 0.13, COPPER, "black")
    sketch.disc(length / 2, depth / 2, 0.3 * length, SILK)
    sketch.disc(length / 2, depth / 2, 0.3 * length - max(0.2, 2.2 * sketch.pen), COPPER, "dark")


def hole(sketch: Sketch, length: float, depth: float, chance: Chance) -> None:
    """A plated mounting hole, its pad stitched with small vias."""
    middle, outer = length / 2, length / 2 - 0.1
    bore = 0.48 * outer
    sketch.area(sketch.circle(middle, middle, outer), COPPER, "dark", holes=[sketch.circle(middle, middle, bore)])
    if 0.16 * outer > 1.8 * sketch.nib(COPPER):
        with sketch.stamped(arc(middle, middle, (outer + bore) / 2, 0, 315, 45)) as via:
            via.disc(0, 0, 0.15 * outer, COPPER)
    sketch.ring(middle, middle, bore, bore - 0.12, SILK)


def fingers(sketch: Sketch, length: int, depth: int, chance: Chance) -> None:
    """Edge contacts, which run on past the last row of cells almost to the board's edge."""
    with sketch.stamped([(column, 0) for column in range(length)]) as finger:
        outline = [(0.5, 0.1), (0.82, 0.42), (0.82, depth + 0.35), (0.18, depth + 0.35), (0.18, 0.42)]
        finger.area(outline, SILK, "black")


def pads(sketch: Sketch, length: int, depth: int, chance: Chance) -> None:
    """A field of plated holes."""
    with sketch.stamped([(column, row) for column in range(length) for row in range(depth)]) as pad:
        pad.ring(0.5, 0.5, 0.33, 0.16, SILK)


def spiral(sketch: Sketch, length: int, depth: int, chance: Chance) -> None:
    """A coil etched in the copper itself: an octagonal spiral from the left terminal to a via in its middle."""
    middle, pitch = length / 2, max(0.42, 5 * sketch.nib(COPPER))
    outer, inner = middle - 0.45, 0.2 * length
    sides = 8 * max(1, int((outer - inner) / pitch)) + 4
    # Each side lies a little nearer the middle than the last; the corners are where successive sides meet.
    normals = bearings(np.radians(180 + 45 * np.arange(sides + 1)))
    reach = outer - pitch * np.arange(sides + 1) / 8
    meeting = np.stack([normals[:-1], normals[1:]], axis=1)
    corners = np.linalg.solve(meeting, np.column_stack([reach[:-1], reach[1:]])[..., None])[..., 0].round(9)
    lead_in = [(-middle, 0), (-outer - 0.2, 0), (-outer, -0.2)]
    lead_out = [(reach[-1], -0.3), (reach[-1] - 0.3, 0), (0, 0)]
    sketch.clearing(rectangle(0, middle - 0.3, 0.8, 0.6))
    sketch.lines([np.concatenate([lead_in, corners, lead_out]) + middle], COPPER, 0.48 * pitch)
    sketch.ring(middle, middle, min(0.55, 0.5 * inner), 0.22, SILK)


def matrix(sketch: Sketch, length: int, depth: int, chance: Chance) -> None:
    """A patch field: rows of copper and columns of tinned track, each soldered to one of the other."""
    rows, columns = centres(depth, 1), centres(length, 1)
    sketch.lines([[(0.5, y), (length - 0.5, y)] for y in rows], COPPER, 0.16)
    sketch.lines([[(x, 0.5), (x, depth - 0.5)] for x in columns], SILK, 0.1)
    with sketch.stamped(list(zip(columns, chance.shuffled(rows), strict=True))) as junction:
        junction.disc(0, 0, 0.25, SILK, "black")
    for pen, places in (
        (COPPER, [(x, y) for x in (0.45, length - 0.45) for y in rows]),
        (SILK, [(x, y) for y in (0.45, depth - 0.45) for x in columns]),
    ):
        with sketch.stamped(places) as pad:
            pad.ring(0, 0, 0.3, 0.14, pen)
