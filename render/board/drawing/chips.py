"""Drawing chips. Each function draws an unturned package of ``length`` by ``depth`` cells."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import product

import numpy as np
import shapely

from etchlink.base.chance import Chance
from etchlink.base.lengths import Point
from render.board.drawing.sketch import COPPER, SILK, Sketch
from render.board.figures import arc, chamfered, rectangle, rounded
from render.board.style import Role, ToneName
from render.ink.lettering import letter, text_width
from render.ink.model import Line, Shape
from render.ink.solid import pin, solid_radius
from render.ink.wide import PITCH

LEG = 0.95
"""From the edge of a chip's cells to its body."""
WORD_STROKE = 0.17
"""The width of the strokes of a user's label, in cells."""
NUMBER_STROKE = 0.06
"""The width of the strokes of a part number, in cells."""
FAMILIES = ("EL", "LK", "ET", "WF", "NX", "HX", "QB", "PL")


def part_number(chance: Chance, digits: int) -> str:
    """Two letters and that many digits, the first of which is never 0."""
    return chance.pick(FAMILIES) + "".join(str(chance.between(0 if place else 1, 9)) for place in range(digits))


def legs(sketch: Sketch, across: Sequence[float], length: float = LEG, width: float = 0.36) -> None:
    """Solid legs along the top edge, down to a body that starts at ``length``."""
    _pins(sketch, across, min(0.14, length / 4), length, width)


def _pins(sketch: Sketch, across: Sequence[float], tip: float, root: float, width: float) -> None:
    nib = sketch.nib(SILK)
    pairs = max(1, round(width / nib / PITCH / 2))
    with sketch.stamped([(x, 0) for x in across]) as leg:
        loops = tuple(map(leg.moved(0, tip).to_page, pin(pairs, root - tip, nib)))
        leg.shapes.append(Shape(SILK, shapely.LineString(loops[0]).convex_hull, outline=False, lines=loops))


def chip_legs(sketch: Sketch, across: Sequence[float], length: float = LEG, width: float = 0.36) -> None:
    """Legs for a ``shell``. A veined one is a bright arch in the shell's edge, around a core of copper."""
    if not _veined(sketch):
        legs(sketch, across, length, width)
        return
    copper, apart = sketch.nib(COPPER), sketch.apart
    tip, half, root = min(0.14, length / 4), PITCH * copper / 2 + apart, length - apart
    with sketch.stamped([(x, 0) for x in across]) as leg:
        leg.clearing(rectangle(-half, tip, 2 * half, length - tip))
        leg.lines([[(-half, root), *arc(0, tip + half, half, 180, 360, 18), (half, root)]], SILK)
        leg.moved(0, tip + apart).lines(pin(1, length - tip - apart, copper), COPPER)


def shell(sketch: Sketch, outline: Line) -> None:
    """The bright edge of a chip. Veins stand on a line of copper just inside it."""
    if not _veined(sketch):
        sketch.area(outline, SILK)
        return
    sketch.area(outline, COPPER)
    edge = shapely.buffer(shapely.Polygon(outline), sketch.apart, join_style="mitre")
    # At the very back, so that each leg opens it for its vein.
    sketch.shapes.insert(0, Shape(SILK, lines=(sketch.to_page(shapely.get_coordinates(edge)),)))


def _veined(sketch: Sketch) -> bool:
    """Whether legs are drawn with veins. A vein and its arch are five pens wide, which a small cell cannot spare."""
    return sketch.palette.veins and sketch.pen < 1 / 8


def centres(cells: int, corner: int = 0) -> list[float]:
    """The middle of each cell in a row of so many, but for ``corner`` cells at each end."""
    return [cell + 0.5 for cell in range(corner, cells - corner)]


def end_tabs(sketch: Sketch, length: int, depth: int, reach: float, width: float) -> None:
    """A tab at the middle of each short side."""
    for turn in (1, 3):
        legs(sketch.turned(turn, depth, length), [depth / 2], reach, width)


def _marking(
    sketch: Sketch, lines: Sequence[str], x: float, y: float, width: float, depth: float, edge: Role = COPPER
) -> None:
    """A part number and a smaller line under it, in a window cut from the hatching."""
    is_word = len(lines) == 1
    # The depth of the first line's ink in heights of its capitals. Accents and tails need room above and below.
    tall = 2 * float(abs(np.concatenate(letter(lines[0], 0, 0, 1, SILK).lines)[:, 1]).max()) if is_word else 1
    wanted = max(min(1.6, depth / (tall + 1)), sketch.least_text) if is_word else min(0.8, 0.42 * depth)
    height = sketch.text_height(lines[0], wanted, 0.8 * width - 0.2)
    if not height:
        return
    small = sketch.text_height(lines[1], 0.62 * height, 0.8 * width - 0.2) if len(lines) > 1 else 0
    # The smallest letters take the most lifts for their ink, so only a deep chip has a second line of them.
    if height + small + 1.2 > depth or (small < 1.6 * sketch.least_text and depth < 10):
        small = 0
    padding = max(0.32 * height, 2.4 * sketch.pen)
    block = tall * height + (small + padding if small else 0)
    wide = max(text_width(lines[0], height), text_width(lines[1], small) if small else 0) + 2.4 * padding
    sketch.area(rounded(x - wide / 2, y - block / 2 - padding, wide, block + 2 * padding, padding, 45), edge)
    # Strokes have one width whatever their height, so that all of a board's words look alike, and so do its numbers.
    weight = min((WORD_STROKE if is_word else NUMBER_STROKE) / height, 0.2)
    sketch.text(lines[0], x, y + sketch.down * (tall * height - block) / 2, height, weight=weight)
    if small:
        sketch.text(lines[1], x, y + sketch.down * (block - small) / 2, small)


def _pin_one(sketch: Sketch, left: float, top: float, inset: float, radius: float) -> None:
    """A dot near the body's corner, in a ring that is cut from the hatching. Wide pens shrink it to keep it inside."""
    apart = sketch.apart
    radius = solid_radius(radius, sketch.nib(SILK))
    if radius + 2.2 * apart > inset:
        radius = solid_radius(0, sketch.nib(SILK))
    if radius + 2.2 * apart <= inset:
        sketch.disc(left + inset, top + inset, radius + 1.2 * apart, COPPER)
        sketch.disc(left + inset, top + inset, radius, SILK, "black")


def _wording(word: str, chance: Chance, digits: int) -> list[str]:
    """The lines on a chip: the user's word alone, or else a part number over a lot number."""
    if word:
        return [word]
    return [part_number(chance, digits), f"{chance.between(20, 29)}{chance.between(10, 52)}-{chance.pick('ABCEFHK')}"]


def _body(sketch: Sketch, left: float, top: float, width: float, depth: float, cut: float, tone: ToneName) -> None:
    """A bright edge around a hatched top."""
    bevel = max(0.2, 1.6 * sketch.apart)
    shell(sketch, chamfered(left, top, width, depth, cut / 2, cut))
    if min(width, depth) > 2 * bevel + 5 * sketch.nib(COPPER):
        less = 0.586 * bevel
        face = left + bevel, top + bevel, width - 2 * bevel, depth - 2 * bevel
        sketch.area(chamfered(*face, max(cut / 2 - less, 0), max(cut - less, 0)), COPPER, tone)


def quad(sketch: Sketch, length: int, depth: int, chance: Chance, word: str = "") -> None:
    """A flat pack with legs on all four sides."""
    for turn in range(4):
        along, other = (depth, length) if turn % 2 else (length, depth)
        chip_legs(sketch.turned(turn, along, other), centres(along, 1))
    width, height = length - 2 * LEG, depth - 2 * LEG
    _body(sketch, LEG, LEG, width, height, 0.36, "dark")
    small = min(width, height) < 4
    _marking(sketch, _wording(word, chance, 1 if small else 3), length / 2, depth / 2, width - 0.9, height - 2)
    _pin_one(sketch, LEG, LEG, *((0.66, 0.15) if small else (0.85, 0.21)))


def dual(sketch: Sketch, length: int, depth: int, chance: Chance, word: str = "") -> None:
    """A small-outline chip with a row of legs above and below."""
    for turn in (0, 2):
        chip_legs(sketch.turned(turn, length, depth), centres(length))
    height = depth - 2 * LEG
    end = 0.06 + sketch.apart if _veined(sketch) else 0.06
    _body(sketch, end, LEG, length - 2 * end, height, 0.24, "grey")
    lines = _wording(word, chance, min(length // 4, 3))
    _marking(sketch, lines, length / 2 + 0.3, depth / 2, length - 1.7, height - 0.5)
    _pin_one(sketch, end, LEG, 0.6, 0.17)


def tiny(sketch: Sketch, length: int, depth: int, chance: Chance) -> None:
    """A chip two cells deep. Its end cells have no legs."""
    for turn in (0, 2):
        chip_legs(sketch.turned(turn, length, depth), centres(length, 1), 0.52)
    shell(sketch, chamfered(0.6, 0.52, length - 1.2, 0.96, 0.1))
    number = part_number(chance, length - 4)
    if 0 < (height := sketch.text_height(number, 0.45, length - 2.1)) < 0.96 - 3 * sketch.pen:
        sketch.text(number, length / 2 + 0.16, 1, height)
    sketch.disc(0.92, 1.16, max(0.06, 0.6 * sketch.pen), SILK, "black")


def dip(sketch: Sketch, length: int, depth: int, chance: Chance, word: str = "") -> None:
    """A through-hole chip, with a notch at its first pin."""
    for turn in (0, 2):
        side = sketch.turned(turn, length, depth)
        with side.stamped([(x, 0) for x in centres(length)]) as pad:
            pad.ring(0, 0.36, 0.3, 0.12, COPPER)
        # A leg stops short of its pad, which it would otherwise cut through, lap by lap.
        tip = min(0.66 + sketch.apart + sketch.nib(COPPER) / 4, 0.95)
        _pins(side, centres(length), tip, 1.1, 0.24)
    top, height, middle = 1.1, depth - 2.2, depth / 2
    bevel = max(0.16, 2.2 * sketch.pen)
    layers: tuple[tuple[float, ToneName], ...] = ((0, "white"), (bevel, "dark"))
    for inset, tone in layers:
        box = rectangle(0.04 + inset, top + inset, length - 0.08 - 2 * inset, height - 2 * inset)
        notch = arc(0.04 + inset, middle, 0.36 + inset, 90, -90)
        sketch.area(np.concatenate([box[:4], notch]), COPPER if inset else SILK, tone)
    lines = _wording(word, chance, 2 if length < 8 else 3)
    _marking(sketch, lines, length / 2 + 0.25, middle, length - 1.9, height - 0.4)


def bga(sketch: Sketch, length: int, depth: int, chance: Chance) -> None:
    """The bare footprint of a ball grid. Its inner balls dive through vias, each quarter leaning outwards."""
    places, middle = _ball_places(length), length / 2
    pitch, count = places[1] - places[0], len(places)
    depths = [(place, min(ball, count - 1 - ball)) for ball, place in enumerate(places)]
    rings = {(x, y): min(across, down) for (x, across), (y, down) in product(depths, repeat=2)}
    # A large grid has three rings of balls around a gap, and a few in the middle to carry off the heat.
    rings = {at: ring for at, ring in rings.items() if ring < 3 or ring >= count // 2 - 2}
    inner_balls = [(x, y) for (x, y), ring in rings.items() if ring > 1 and max(x - 0.1, y + 0.1) < middle]
    for turn in range(4):
        corner = sketch.turned(turn, length, depth)
        corner.lines([[(0.9, 1.9), (0.9, 0.9), (1.9, 0.9)]], SILK, 2 * sketch.nib(SILK))
        with corner.stamped(inner_balls) as dog_bone:
            dog_bone.trace([(0, 0), (0.16 - pitch / 2, 0.16 - pitch / 2)])
            dog_bone.ring(-pitch / 2, -pitch / 2, 0.24, 0.12, COPPER)
    with sketch.stamped(list(rings)) as ball:
        ball.disc(0, 0, 0.22 * pitch, SILK, "black")


def ball_fan_out(length: int) -> Iterator[list[Point]]:
    """For each pin along the top of a ball grid, the line from its mouth to its ball.

    The outer balls take every other pin, and a trace from the second ring slips out between each two of them.
    """
    first, second, *_ = _ball_places(length)
    for number, x in enumerate(centres(length, 2)):
        escape = second + number * (second - first) / 2
        fan = [(x, 0.0), (x, first - 0.6 - abs(escape - x)), (escape, first - 0.6)]
        half = (second - first) / 2
        yield [*fan, (escape, first + half), (escape - half, second)] if number % 2 else [*fan, (escape, first)]


def _ball_places(length: int) -> list[float]:
    """Where the balls stand along a row of a ball grid. Those at its corners have no trace."""
    return list(np.linspace(2.2, length - 2.2, (length + 1) // 2).tolist())


def die(sketch: Sketch, length: int, depth: int, chance: Chance, word: str = "") -> None:
    """A die on a square substrate, with its bond wires fanned out to the lands."""
    shell(sketch, chamfered(0.55, 0.55, length - 1.1, depth - 1.1, 0.1, 0.6))
    inset = max(2.2, 0.29 * length)
    for turn in range(4):
        side = sketch.turned(turn, length, depth)
        lands = centres(length, 1)
        chip_legs(side, lands, 0.55)
        squeeze = (length - 2 * inset) / (length - 1.6)
        wires = [[(x, 0.95), (length / 2 + (x - length / 2) * squeeze, inset)] for x in lands]
        side.lines(wires, COPPER)
        side.lines([[(lands[0], 0.95), (lands[-1], 0.95)]], COPPER)
    size = length - 2 * inset
    sketch.area(rectangle(inset, inset, size, size), COPPER)
    bevel = max(0.18, 2.2 * sketch.pen)
    sketch.area(rectangle(inset + bevel, inset + bevel, size - 2 * bevel, size - 2 * bevel), SILK, "dark")
    _marking(sketch, _wording(word, chance, 2), length / 2, depth / 2, size - 1.0, size - 1.2, SILK)
    sketch.area([(0.8, 1.25), (1.25, 0.8), (1.45, 1.45)], SILK, "black")
