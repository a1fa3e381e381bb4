"""Queens as split copper planes, bare inside for the pencil, with a lit LED for each star."""

from __future__ import annotations

import math
from collections.abc import Collection, Sequence
from dataclasses import replace
from itertools import product

import numpy as np
import shapely
from shapely import Polygon
from shapely.geometry.base import BaseGeometry

from etchlink.puzzles.model import Cell, Mark
from etchlink.puzzles.queens.puzzle import Queens
from etchlink.puzzles.queens.wording import noun
from etchlink.sheets.faces import plain
from etchlink.sheets.faces.face import ANSWER_PEN, GRID_PEN, PUZZLE_PEN, Face, PlayingField, cross, joined
from etchlink.sheets.faces.game_rules import GameRules, place_of, rows_and_columns
from render.board.figures import circle, lines_of, rounded
from render.ink.lettering import letter
from render.ink.model import Hatch, Line, Shape, Tone
from render.ink.solid import solid

FRINGED = 30
"""From this many pen widths a cell, a plane has a hatched fringe inside its border."""
PARTED = 15
"""From this many, each plane has its own border. Below it they share one, and a cell is a dot: a line would confuse."""

LED_RADIUS = 0.27
CHAMFER = 0.17
BORDER = 0.055
CLEARANCE = 0.07
FRINGE = 0.1
"""All in cells."""

LED_SIGN = shapely.from_wkt(
    """GEOMETRYCOLLECTION (
        POLYGON ((-0.32 -0.17, 0.2 0.15, -0.32 0.47, -0.32 -0.17)),
        MULTILINESTRING ((-0.64 0.15, 0.64 0.15), (0.28 -0.14, 0.28 0.44)),
        MULTILINESTRING ((-0.14 -0.42, 0.08 -0.66), (0.2 -0.4, 0.42 -0.62))
    )"""
)
"""A diode with two rays, in a lens of radius 1."""
CROWN = ((-0.24, 0.22), (-0.3, -0.16), (-0.13, 0), (0, -0.26), (0.13, 0), (0.3, -0.16), (0.24, 0.22))
STAR = circle(0, 0, 0.33, 36)[:10, ::-1] * (1, -1) * np.tile([[1], [0.42]], (5, 1))
"""Ten points round a circle from its top, with every second one drawn inwards."""

TOKENS = {
    "queen": "M-.15 .13-.19-.1-.08-.01 0-.17.08-.01.19-.1.15.13Z",
    "star": "M0-.2.05-.069.19-.062.081.026.118.162 0 .085-.118.162-.081.026-.19-.062-.05-.069Z",
}
"""A crown and a star for the page to play on, as SVG paths in cells."""


class QueensFace(Face[Queens]):
    is_inky = True
    sketch_legend = "Dotted rings mark the only cells left to the rows, columns or regions that need room."

    @property
    def plain(self) -> Face[Queens]:
        return PLAIN_FACE

    def game_rules(self, puzzle: Queens) -> GameRules:
        name = noun(puzzle.stars)
        regions = [[place_of(puzzle, cell) for cell in cells] for cells in _cells_by_region(puzzle)]
        squares = [
            [place_of(puzzle, cell) for cell in product((row, row + 1), (column, column + 1))]
            for row, column in product(range(puzzle.size - 1), repeat=2)
        ]
        miscounted = f"The marked cells hold the wrong number of {name}s."
        return GameRules(
            f"Tap a cell to cross it out, again for a {name}, and again to empty it. Drag to cross out many.",
            places=sorted(place for region in regions for place in region),
            counts=[(unit, [puzzle.stars], miscounted) for unit in (*rows_and_columns(puzzle), *regions)]
            + [(square, [0, 1], f"Two {name}s touch.") for square in squares],
            token=TOKENS[name],
        )

    def clues(self, puzzle: Queens, field: PlayingField) -> list[Shape]:
        named = _named_cells(puzzle)
        shapes = _planes(puzzle, field) if field.cell >= PARTED * field.pen_width else _map(puzzle, field, named)
        shapes += [_keep_out(cell, field) for cell in puzzle.blocked]
        for cell, name in named.items():
            x, y = field.centre(cell)
            height = field.cell * (0.22 if len(name) < 3 else 0.16)
            shapes.append(letter(name, x - 0.22 * field.cell, y - 0.1 * field.cell, height, PUZZLE_PEN, align="left"))
        return shapes

    def marks(self, puzzle: Queens, field: PlayingField, marks: Sequence[Mark]) -> list[Shape]:
        named = _named_cells(puzzle)
        shapes = []
        for cell, _, on in marks:
            x, y = field.centre(cell)
            radius = LED_RADIUS * field.cell
            if cell in named:  # The mark makes room for the region's name.
                x, y, radius = x + 0.11 * field.cell, y + 0.15 * field.cell, 0.13 * field.cell
            arm = max(0.4 * radius, 0.7 * field.pen_width)
            shapes.append(_led(x, y, radius, field.pen_width) if on else Shape(ANSWER_PEN, lines=cross(x, y, arm)))
        return shapes


class PlainQueensFace(QueensFace):
    """Bold borders on a light grid, with a crown or a star for each mark."""

    def clues(self, puzzle: Queens, field: PlayingField) -> list[Shape]:
        borders = plain.borders(map(field.area, _cells_by_region(puzzle)), field)
        names = [plain.corner_note(name, cell, field) for cell, name in _named_cells(puzzle).items()]
        return [field.grid(), borders, plain.filled(puzzle.blocked, field), *names]

    def marks(self, puzzle: Queens, field: PlayingField, marks: Sequence[Mark]) -> list[Shape]:
        sign = np.array(CROWN if puzzle.stars == 1 else STAR) * (field.cell - field.pen_width)
        signs = shapely.MultiPolygon([Polygon(sign + field.centre(mark.cell)) for mark in marks if mark.on])
        return [Shape(ANSWER_PEN, lines=solid(signs, field.pen_width)), field.crosses(marks)]


def _planes(puzzle: Queens, field: PlayingField) -> list[Shape]:
    """Each region as a copper plane: a bold border, a hatched fringe if there is room, and thin lines between cells.

    All the weight of ink lies along the borders, so the eye finds the regions first and the cells second.
    """
    pen = field.pen_width
    weight = max(2, round(BORDER * field.cell / pen)) * pen
    clearance = max(CLEARANCE * field.cell, 1.2 * pen)
    fringed = field.cell >= FRINGED * pen
    insides, borders = [], []
    for cells in _cells_by_region(puzzle):
        border = _inset(_chamfered(field.area(cells), field), (clearance + weight) / 2)
        borders.append(Shape(PUZZLE_PEN, lines=lines_of(border.boundary), width=weight))
        bare = _inset(border, weight / 2 + (FRINGE * field.cell if fringed else 0))
        if fringed:
            # The fringe has an outline in its own pen, along which the plotter walks from one hatch line to the next.
            insides.append(Shape(GRID_PEN, _inset(border, 0.45 * (weight + pen)).difference(bare), _tone(field)))
        insides.append(Shape(GRID_PEN, lines=joined(field.partings(cells).intersection(bare))))
    return insides + borders


def _map(puzzle: Queens, field: PlayingField, named: Collection[Cell]) -> list[Shape]:
    """For cells too small for planes: one line between regions, and a dot in each cell."""
    regions = _cells_by_region(puzzle)
    centres = (field.centre(cell) for cells in regions for cell in cells if cell not in named)
    nudge = field.pen_width / 20
    dots = tuple(np.array([(x - nudge, y), (x + nudge, y)]) for x, y in centres)
    return [Shape(GRID_PEN, lines=dots), replace(plain.borders(map(field.area, regions), field), width=0)]


def _keep_out(cell: Cell, field: PlayingField) -> Shape:
    """A blocked cell, as a solid pad that leaves no room for a star."""
    x, y = field.centre(cell)
    half = 0.33 * field.cell - field.pen_width / 2
    pad = Polygon(rounded(x - half, y - half, 2 * half, 2 * half, 0.25 * half))
    return Shape(PUZZLE_PEN, lines=solid(pad, field.pen_width))


def _cells_by_region(puzzle: Queens) -> list[list[Cell]]:
    return [puzzle.places[region] for region in range(puzzle.size)]


def _named_cells(puzzle: Queens) -> dict[Cell, str]:
    """The first cell of each piece of a disconnected region. It bears the region's label, as a net bears its name."""
    regions = enumerate(puzzle.piece_starts())
    return {cell: puzzle.label(region) for region, starts in regions if len(starts) > 1 for cell in starts}


def _tone(field: PlayingField) -> Tone:
    """The hatching of a fringe. A cell has a whole number of diagonals, so that all its sides look the same."""
    count = min(round(field.cell / (5 * field.pen_width)), 12)
    return (Hatch(45, field.cell * math.sqrt(0.5) / count / field.pen_width),)


def _chamfered(area: BaseGeometry, field: PlayingField) -> BaseGeometry:
    """The area with its inner and outer corners cut alike, so that the clearance keeps its width around a bend."""

    def cut(ring: shapely.LinearRing) -> Line:
        corners = np.array(ring.coords)[:-1]
        # From each point, a unit step towards the point before and the one after. They cancel out on a straight.
        steps = [np.sign(np.round(np.roll(corners, way, axis=0) - corners, 6)) for way in (1, -1)]
        turns = (steps[0] + steps[1]).any(axis=1)
        return np.stack([corners + CHAMFER * field.cell * step for step in steps], axis=1)[turns].reshape(-1, 2)

    pieces = shapely.get_parts(area)
    return shapely.MultiPolygon([Polygon(cut(piece.exterior), list(map(cut, piece.interiors))) for piece in pieces])


def _inset(area: BaseGeometry, by: float) -> BaseGeometry:
    return area.buffer(-by, join_style="mitre")


def _led(x: float, y: float, radius: float, pen: float) -> Shape:
    """A lit lens. Where the pen allows, the sign for an LED is left bare in it."""
    lens: BaseGeometry = shapely.Point(x, y).buffer(max(radius - pen / 2, pen / 2), quad_segs=10)
    if radius >= 11 * pen:
        sign = shapely.transform(LED_SIGN, lambda points: points * radius + (x, y))
        lens = lens.difference(sign.buffer(pen / 2 + 0.045 * radius, join_style="mitre", mitre_limit=2))
    return Shape(ANSWER_PEN, lines=solid(lens, pen))


FACE, PLAIN_FACE = QueensFace(), PlainQueensFace()
