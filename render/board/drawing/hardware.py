"""Drawing the large parts of motherboards and cards. Each function draws an unturned package."""

from __future__ import annotations

import numpy as np
import shapely

from etchlink.base.chance import Chance
from render.board.drawing.chips import centres, end_tabs, legs
from render.board.drawing.sketch import COPPER, SILK, Sketch
from render.board.figures import arc, bearings, chamfered, circle, rectangle, rounded


def _bold(sketch: Sketch, outline: np.typing.ArrayLike) -> None:
    """Bare metal with a heavy edge, hiding what lies under it."""
    sketch.area(outline, SILK)
    sketch.lines([outline], SILK, max(0.12, 2 * sketch.nib(SILK)))


def slot(sketch: Sketch, length: int, depth: int, chance: Chance) -> None:
    """A memory slot: a keyed groove lined with contacts, and a latch at each end."""
    for turn in (0, 2):
        legs(sketch.turned(turn, length, depth), centres(length, 2), 0.7, 0.3)
    middle, key = depth / 2, round(0.42 * length)
    sketch.area(rectangle(1.5, 0.7, length - 3, depth - 1.4), SILK)
    for left, right in ((2.0, key - 0.3), (key + 0.3, length - 2.0)):
        sketch.area(rectangle(left, middle - 0.7, right - left, 1.4), SILK)
        # One wave for all the contacts, since a stroke for each would cost a lift.
        crests = np.linspace(left + 0.5, right - 0.5, max(round((right - left - 1) / max(0.5, 4 * sketch.pen)), 2))
        sketch.lines([[(x, middle + 0.35 * (-1) ** number) for number, x in enumerate(crests)]], COPPER)
    for turn in (0, 2):
        latch = sketch.turned(turn, length, depth)
        _bold(latch, chamfered(0.15, 0.8, 1.5, depth - 1.6, 0.3))
        latch.area(rectangle(0.55, 1.3, 0.6, depth - 2.6), SILK, "black")


def port(sketch: Sketch, length: int, depth: int, chance: Chance) -> None:
    """A block of input and output ports, their mouths at the bottom: flat, square and round in turn."""
    legs(sketch, centres(length, 1))
    _bold(sketch, chamfered(0.2, 0.95, length - 0.4, depth - 1.1, 0.25))
    sketch.area(rectangle(0.65, 1.4, length - 1.3, depth - 2.0), COPPER, "grey")
    count = max(1, round(length / 6))
    pitch, middle, first = (length - 1.2) / count, (depth + 0.8) / 2, chance.below(3)
    half, tall = pitch / 2 - 0.55, depth - 3.0
    for number in range(count):
        mouth, kind = sketch.moved(0.6 + (number + 0.5) * pitch, middle), (first + number) % 3
        if kind == 0:
            for top in (-tall / 2, 0.15):
                mouth.area(rounded(-half, top, 2 * half, tall / 2 - 0.15, 0.2), SILK, gap=0.12)
                mouth.area(rectangle(0.4 - half, top + 0.35, 2 * half - 0.8, 0.35), SILK, "black")
        elif kind == 1:
            steps = [(half, -0.5), (half, 0.25), (0.45 * half, 0.25), (0.45 * half, 0.5)]
            outline = np.multiply([*steps, *[(-x, y) for x, y in reversed(steps)]], (1, tall))
            mouth.area(outline, SILK, gap=0.12)
            springs = np.linspace(-0.6 * half, 0.6 * half, 4)
            mouth.lines([[(x, -tall / 2), (x, -0.1 * tall)] for x in springs], SILK, 0.18)
        else:
            radius = min(half, tall / 2)
            mouth.disc(0, 0, radius, SILK, gap=0.12)
            mouth.ring(0, 0, 0.62 * radius, 0.4 * radius, SILK)


def cpu(sketch: Sketch, length: int, depth: int, chance: Chance) -> None:
    """A processor's socket: a field of pads in a load plate, with its lever down one side."""
    for turn in range(4):
        legs(sketch.turned(turn, length, depth), centres(length, 1), 0.7, 0.3)
    _bold(sketch, rounded(0.7, 0.7, length - 1.4, depth - 1.4, 0.5))
    rim = max(2.4, 0.17 * length)
    side = length - 2 * rim
    sketch.area(rounded(1.1, 1.1, length - 2.2, depth - 2.2, 0.3), COPPER, "grey")
    _bold(sketch, chamfered(rim, rim, side, side, 0.2, 1.1))
    count = int((side - 1) / max(1.1, 6 * sketch.pen, side / 12))
    places = np.linspace(rim + 0.8, length - rim - 0.8, count)
    well = 0.17 * side
    field = [(x, y) for x in places for y in places if max(abs(x - length / 2), abs(y - depth / 2)) > well + 0.45]
    with sketch.stamped(field[1:]) as pad:
        pad.area(circle(0, 0, max(0.17, 1.2 * sketch.pen), 45), COPPER)
    sketch.area(rectangle(length / 2 - well, depth / 2 - well, 2 * well, 2 * well), SILK, "dark")
    near = (rim + 1.1) / 2
    for x, y in ((near, near), (near, depth - near)):
        sketch.ring(x, y, 0.42, 0.2, SILK, gap=0.14)
    x = length - near
    sketch.area(rounded(x - 0.17, near - 0.17, 0.34, depth - 2 * near, 0.17), SILK, "black", gap=0.16)
    sketch.area(rounded(length / 2, near - 0.17, x + 0.17 - length / 2, 0.34, 0.17), SILK, "black", gap=0.16)
    sketch.area(rounded(x - 0.45, depth - near - 1.5, 0.9, 1.9, 0.4), SILK, "black", gap=0.16)


def bracket(sketch: Sketch, length: int, depth: int, chance: Chance) -> None:
    """An expansion card's bracket, along the bottom: screwed on by two lugs, with vents, and a tongue at one end."""
    top, bottom = 2.0, depth - 0.1
    for x in (0.2 * length, 0.8 * length):
        _bold(sketch, np.concatenate([[(x - 1, top)], arc(x, 1.15, 1, 180, 360), [(x + 1, top), (x - 1, top)]]))
        sketch.ring(x, 1.15, 0.52, 0.26, SILK)
    tongue = [(length - 3, top), (length - 2.3, top + 0.7), (length - 0.15, top + 0.7)]
    mirrored = [(x, top + bottom - y) for x, y in reversed(tongue)]
    outline = [(0.15, top), *tongue, *mirrored, (0.15, bottom), (0.15, top)]
    _bold(sketch, outline)
    # The hatch has an edge of its own, along which the pen runs from each line to the next.
    plate = shapely.Polygon(outline).buffer(-0.3, join_style="mitre") - shapely.box(0, 0, 0.95, depth)
    vents = [[(x, top + 1.1), (x, bottom - 1.1)] for x in np.arange(2.4, length - 3.6, 2.2)]
    plate -= shapely.MultiLineString(vents).buffer(0.35, quad_segs=4)
    sketch.polygon(shapely.transform(plate, sketch.to_page), SILK, "grey")
    sketch.area(rectangle(0.15, 0.4, 0.55, bottom - 0.4), SILK, "black")


def heatsink(sketch: Sketch, length: int, depth: int, chance: Chance) -> None:
    """Fins from above, cut across into blocks, and held down by a pin in two corners."""
    for turn in (0, 2):
        legs(sketch.turned(turn, length, depth), centres(length, 1), 0.6, 0.3)
    _bold(sketch, chamfered(0.15, 0.6, length - 0.3, depth - 1.2, 0.4))
    blocks = max(1, round(depth / 6))
    pitch = (depth - 1.8) / blocks
    with sketch.stamped([(x, 0.9 + block * pitch) for x in range(1, length) for block in range(blocks)]) as fin:
        fin.area(rounded(-0.2, 0.2, 0.4, pitch - 0.4, 0.2, 45), COPPER, "black")
    for x, y in ((1.5, 1.95), (length - 1.5, depth - 1.95)):
        sketch.disc(x, y, 0.85, SILK, gap=0.2)
        sketch.ring(x, y, 0.5, 0.22, SILK)


def fan(sketch: Sketch, length: int, depth: int, chance: Chance) -> None:
    """Swept blades on a hub, in a round shroud."""
    middle, radius = length / 2, length / 2 - 0.6
    end_tabs(sketch, length, depth, 0.8, 0.6)
    _bold(sketch, circle(middle, middle, radius, 5))
    sketch.area(circle(middle, middle, 0.93 * radius, 5), COPPER)
    count, out = 7 + 2 * chance.below(2), np.linspace(0, 1, 9)
    reach, sweep = (0.26 + 0.61 * out) * radius, 42 * out**1.6
    for blade in range(count):
        edges = [blade * 360 / count + sweep + side * (0.3 + 0.1 * out) * 360 / count for side in (-1, 1)]
        leading, trailing = (bearings(edge) * reach[:, None] for edge in np.radians(edges))
        tip = arc(0, 0, reach[-1], edges[0][-1], edges[1][-1], 6)[1:-1]
        sketch.area(np.concatenate([leading, tip, trailing[::-1], leading[:1]]) + middle, SILK, "grey")
    _bold(sketch, circle(middle, middle, 0.3 * radius, 10))
    sketch.disc(middle, middle, 0.2 * radius, COPPER, "dark")


def battery(sketch: Sketch, length: int, depth: int, chance: Chance) -> None:
    """A coin cell in its holder, under a clip."""
    middle, radius = length / 2, length / 2 - 0.6
    end_tabs(sketch, length, depth, 0.8, 0.6)
    sketch.disc(middle, middle, radius, COPPER, "dark")
    _bold(sketch, sketch.circle(middle, middle, 0.8 * radius))
    clip = [(-radius, -0.2 * radius), (-0.58 * radius, -0.13 * radius), (-0.58 * radius, 0.13 * radius)]
    sketch.area(np.add([*clip, (-radius, 0.2 * radius)], middle), SILK, "black", gap=0.12)
    y, arm = middle, 0.15 * radius
    height = sketch.text_height("CR2032", 0.2 * radius, 1.05 * radius)
    if height:
        y -= sketch.down * 0.3 * radius
    sketch.lines([[(middle - arm, y), (middle + arm, y)], [(middle, y - arm), (middle, y + arm)]], SILK, 0.05 * radius)
    if height:
        sketch.text("CR2032", middle, 2 * middle - y, height)


def standoff(sketch: Sketch, length: int, depth: int, chance: Chance) -> None:
    """A hexagonal pillar on its pad, with a cross-headed screw."""
    middle, radius = length / 2, length / 2 - 0.1
    sketch.disc(middle, middle, radius, COPPER, "dark")
    _bold(sketch, circle(middle, middle, 0.82 * radius, 60))
    sketch.disc(middle, middle, 0.5 * radius, SILK)
    arms = arc(middle, middle, 0.3 * radius, 45, 315, 90)
    sketch.lines([arms[::2], arms[1::2]], SILK, 0.11 * radius)
