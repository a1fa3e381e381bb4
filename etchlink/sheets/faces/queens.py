"""Queens as split copper planes, with a clear pad in each cell for the pencil, and a lit LED for each star."""

from __future__ import annotations

import math
from collections import Counter
from collections.abc import Collection, Iterable, Sequence
from itertools import pairwise, product

import numpy as np
import shapely
from shapely import Polygon
from shapely.geometry.base import BaseGeometry

from etchlink.puzzles.model import Cell, Mark
from etchlink.puzzles.queens.puzzle import Queens
from etchlink.sheets.faces.face import ANSWER_PEN, GRID_PEN, PUZZLE_PEN, Face, Field, cross
from render.board.figures import rounded
from render.ink.lettering import letter
from render.ink.model import Hatch, Line, Shape, Tone
from render.ink.solid import solid

POURED = 20
"""From this many pen widths a cell, planes are hatched around their pads."""
PARTED = 11
"""From this many, planes have a clearance and pads. Below it they share their borders, and a cell is a dot."""

PAD = 0.29
LAND = 0.355
CHAMFER = 0.2
"""In cells: an LED's radius, half the width of the clear land under it, and how far a plane's corners are cut back."""
HATCH_ANGLES = ((45,), (135,), (0,), (90,), (45, 135), (0, 90), (22.5,), (112.5,), (67.5,), (157.5,))
COMMON_HATCHES = 5
"""The hatches that are easiest to tell apart. Only disconnected regions are likely to need the others."""

LED_SIGN = shapely.from_wkt(
    """GEOMETRYCOLLECTION (
        POLYGON ((-0.32 -0.17, 0.2 0.15, -0.32 0.47, -0.32 -0.17)),
        MULTILINESTRING ((-0.64 0.15, 0.64 0.15), (0.28 -0.14, 0.28 0.44)),
        MULTILINESTRING ((-0.14 -0.42, 0.08 -0.66), (0.2 -0.4, 0.42 -0.62))
    )"""
)
"""A diode with two rays, in a lens of radius 1."""


class QueensFace(Face[Queens]):
    def clues(self, puzzle: Queens, field: Field) -> list[Shape]:
        named = _named_cells(puzzle)
        draw = _planes if field.cell >= PARTED * field.pen_width else _map
        shapes = draw(puzzle, field, named)
        for cell, name in named.items():
            x, y = field.centre(cell)
            height = field.cell * (0.25 if len(name) < 3 else 0.2)
            shapes.append(letter(name, x - 0.26 * field.cell, y - 0.15 * field.cell, height, PUZZLE_PEN, align="left"))
        return shapes

    def marks(self, puzzle: Queens, field: Field, marks: Sequence[Mark]) -> list[Shape]:
        named = _named_cells(puzzle)
        shapes = []
        for cell, _, on in marks:
            x, y = field.centre(cell)
            radius = PAD * field.cell
            if cell in named:
                x, y, radius = x + 0.15 * field.cell, y + 0.18 * field.cell, 0.16 * field.cell
            arm = max(0.4 * min(radius, _pad_radius(field)), 0.7 * field.pen_width)
            shapes.append(_led(x, y, radius, field.pen_width) if on else Shape(ANSWER_PEN, lines=cross(x, y, arm)))
        return shapes


def _planes(puzzle: Queens, field: Field, named: Collection[Cell]) -> list[Shape]:
    pen = field.pen_width
    weight = max(1, round(0.055 * field.cell / pen)) * pen
    clearance = max(0.04 * field.cell, pen)
    pours, borders = [], []
    for cells, angles in zip(_cells_by_region(puzzle), _hatches(puzzle), strict=True):
        border = _inset(_chamfered(_united(cells, field), field), (clearance + weight) / 2)
        borders.append(Shape(PUZZLE_PEN, lines=_rings(border), width=weight))
        if field.cell >= POURED * pen:
            # The pour has an outline in its own pen, along which the plotter walks from one hatch line to the next.
            pour = _inset(border, 0.45 * (weight + pen))
            pads = [_name_pad(cell, field) if cell in named else _pad(cell, field) for cell in cells]
            pours.append(Shape(GRID_PEN, pour.difference(shapely.union_all(pads)), _tone(angles, field)))
        else:
            rings = (ring for cell in cells if cell not in named for ring in _rings(_pad(cell, field)))
            pours.append(Shape(GRID_PEN, lines=tuple(rings)))
    return pours + borders


def _map(puzzle: Queens, field: Field, named: Collection[Cell]) -> list[Shape]:
    outlines = shapely.union_all([_united(cells, field).boundary for cells in _cells_by_region(puzzle)])
    borders = tuple(np.array(line.simplify(0).coords) for line in shapely.get_parts(shapely.line_merge(outlines)))
    centres = (field.centre(cell) for cell in product(range(puzzle.size), range(puzzle.size)) if cell not in named)
    nudge = field.pen_width / 20
    dots = tuple(np.array([(x - nudge, y), (x + nudge, y)]) for x, y in centres)
    return [Shape(GRID_PEN, lines=dots), Shape(PUZZLE_PEN, lines=borders)]


def _cells_by_region(puzzle: Queens) -> list[list[Cell]]:
    cells: list[list[Cell]] = [[] for _ in range(puzzle.size)]
    for row, column in product(range(puzzle.size), range(puzzle.size)):
        cells[puzzle.regions[row][column]].append((row, column))
    return cells


def _named_cells(puzzle: Queens) -> dict[Cell, str]:
    """The first cell of each piece of a disconnected region. It bears the region's label, as a net bears its name."""
    regions = enumerate(puzzle.piece_starts())
    return {cell: puzzle.label(region) for region, starts in regions if len(starts) > 1 for cell in starts}


def _hatches(puzzle: Queens) -> list[tuple[float, ...]]:
    """For each region, a hatch that its neighbours lack, and that is as little used as can be."""
    neighbours: list[set[int]] = [set() for _ in range(puzzle.size)]
    for line in (*puzzle.regions, *zip(*puzzle.regions, strict=True)):
        for one, other in pairwise(line):
            if one != other:
                neighbours[one].add(other)
                neighbours[other].add(one)
    # Taken in the reverse of this order, a region of a connected map has at most five neighbours that are hatched.
    order: list[int] = []
    left = set(range(puzzle.size))
    while left:
        order.append(min(left, key=lambda region: (len(neighbours[region] & left), region)))
        left.remove(order[-1])
    chosen: dict[int, int] = {}
    for region in reversed(order):
        beside = Counter(chosen[other] for other in neighbours[region] if other in chosen)
        used = Counter(chosen.values())
        ranks = [(beside[hatch], max(hatch + 1, COMMON_HATCHES), used[hatch]) for hatch in range(len(HATCH_ANGLES))]
        chosen[region] = ranks.index(min(ranks))
    return [HATCH_ANGLES[chosen[region]] for region in range(puzzle.size)]


def _tone(angles: tuple[float, ...], field: Field) -> Tone:
    """A whole number of lines to a cell, so that every cell of a plane looks the same."""
    period = field.cell * (math.sqrt(0.5) if angles[0] % 90 else 1)
    wanted = max(field.cell / 9, 4.4 * field.pen_width)
    # Crossed hatches are opened up, to stay as light as the single ones.
    spacing = period / max(round(period / (wanted * len(angles) ** 0.7)), 1)
    return tuple(Hatch(angle, spacing / field.pen_width) for angle in angles)


def _united(cells: Iterable[Cell], field: Field) -> BaseGeometry:
    squares = shapely.union_all([shapely.box(column, row, column + 1, row + 1) for row, column in cells])
    return shapely.transform(squares, lambda points: points * field.cell + (field.left, field.top))


def _chamfered(area: BaseGeometry, field: Field) -> BaseGeometry:
    """With inner and outer corners cut alike, so that the clearance keeps its width around a bend."""

    def cut(ring: shapely.LinearRing) -> Line:
        corners = np.array(ring.coords)[:-1]
        steps = [np.sign(np.round(np.roll(corners, way, axis=0) - corners, 6)) for way in (1, -1)]
        turns = (steps[0] + steps[1]).any(axis=1)
        return np.stack([corners + CHAMFER * field.cell * step for step in steps], axis=1)[turns].reshape(-1, 2)

    pieces = shapely.get_parts(area)
    return shapely.MultiPolygon([Polygon(cut(piece.exterior), list(map(cut, piece.interiors))) for piece in pieces])


def _inset(area: BaseGeometry, by: float) -> BaseGeometry:
    return area.buffer(-by, join_style="mitre")


def _rings(area: BaseGeometry) -> tuple[Line, ...]:
    return tuple(np.array(ring.coords) for ring in shapely.get_rings(shapely.get_parts(area)))


def _disc(x: float, y: float, radius: float) -> Polygon:
    return shapely.Point(x, y).buffer(radius, quad_segs=10)


def _pad_radius(field: Field) -> float:
    """Without a hatch to set them off, pads are smaller, lest they be taken for borders."""
    return field.cell * (PAD if field.cell >= POURED * field.pen_width else 0.72 * PAD)


def _pad(cell: Cell, field: Field) -> Polygon:
    """Nearly square where the planes are hatched, so that rows and columns show and a pencil has room."""
    x, y = field.centre(cell)
    if field.cell < POURED * field.pen_width:
        return _disc(x, y, _pad_radius(field))
    half = max(min(LAND * field.cell, 0.45 * field.cell - 4 * field.pen_width), PAD * field.cell)
    return Polygon(rounded(x - half, y - half, 2 * half, 2 * half, 0.4 * half))


def _name_pad(cell: Cell, field: Field) -> Polygon:
    """Square, like a first pin's, and large enough to hold a name and a mark."""
    x, y = field.centre(cell)
    # With a broad pen, a strip of hatch between this pad and the border would be mud.
    half = field.cell * (0.36 if field.cell >= 2 * POURED * field.pen_width else 0.44)
    return shapely.box(x - half, y - half, x + half, y + half)


def _led(x: float, y: float, radius: float, pen: float) -> Shape:
    """A lit lens that fills its pad. Where the pen allows, the sign for an LED is left bare in it."""
    lens: BaseGeometry = _disc(x, y, max(radius - pen / 2, pen / 2))
    if radius >= 11 * pen:
        sign = shapely.transform(LED_SIGN, lambda points: points * radius + (x, y))
        lens = lens.difference(sign.buffer(pen / 2 + 0.045 * radius, join_style="mitre", mitre_limit=2))
    return Shape(ANSWER_PEN, lines=solid(lens, pen))


FACE = QueensFace()
