"""Drawing a part in its own cells, wherever and however turned it lies on the page."""

from __future__ import annotations

import math
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import cast

import numpy as np
import shapely
from numpy.typing import ArrayLike
from shapely.geometry.base import BaseGeometry

from render.board.figures import arc, circle, rounded
from render.board.style import Figure, Role, ToneName, Tones
from render.board.tileset import STEPS
from render.ink.gaps import gap_beside
from render.ink.lettering import SMALLEST_TEXT, letter, text_width
from render.ink.model import Hatch, Line, Shape, Tone, Widths
from render.ink.solid import disc, laps, solid, solid_radius
from render.ink.wide import PITCH, inked_width

COPPER: Role = "art"
SILK: Role = "lettering"
"""Silkscreen, and the bare metal and outlines of parts."""

_SAME_PART = 40
"""No part has more shapes than this between a hatched face and what stands on it."""
WEIGHT, BOLD = 0.1, 0.14
"""The width of lettering's strokes over its height, where the pen is fine enough to need two passes for that."""


@dataclass(frozen=True)
class Palette:
    tones: Tones
    widths: Widths
    veins: bool = False
    """Whether a line of copper runs down each leg of a chip."""
    smallest_text: float = 0.0
    """Millimetres, where a printer asks for more than the pen does."""
    trace_width: float = 0.22
    """In cells."""

    @property
    def pen_width(self) -> float:
        """The width of the wider of the board's two pens."""
        return max(self.widths.art, self.widths.lettering)

    def tone(self, name: ToneName) -> Tone:
        return tuple(Hatch(*lines) for lines in getattr(self.tones, name))

    def is_solid(self, name: ToneName) -> bool:
        return any(hatch.spacing <= 1 for hatch in self.tone(name))


@dataclass
class Sketch:
    """Collects shapes, back to front."""

    palette: Palette
    matrix: Line
    """Rows are the page vectors of one cell across and one cell down."""
    origin: Line = field(default_factory=lambda: np.zeros(2))
    shapes: list[Shape] = field(default_factory=list)

    @cached_property
    def unit(self) -> float:
        """Millimetres a cell."""
        return math.hypot(*self.matrix[0])

    @property
    def pen(self) -> float:
        """The wider pen's width in cells, for room that must do for either."""
        return self.palette.pen_width / self.unit

    def nib(self, pen: Role) -> float:
        """That pen's width in cells."""
        return self.palette.widths.of(pen) / self.unit

    @property
    def apart(self) -> float:
        """How far a line of silkscreen keeps from a line of copper, in cells, with a little to spare."""
        gap = gap_beside(max(self.palette.widths)) / self.unit
        return (self.nib(SILK) + self.nib(COPPER)) / 2 + 1.1 * gap

    @property
    def least_text(self) -> float:
        """The height of the smallest capitals that are lettered, in cells."""
        return max(SMALLEST_TEXT * self.palette.widths.lettering, self.palette.smallest_text) / self.unit

    def to_page(self, points: ArrayLike) -> Line:
        return np.asarray(np.matmul(points, self.matrix) + self.origin)

    def moved(self, x: float, y: float) -> Sketch:
        """A sketch onto the same shapes, with its origin at that point."""
        return replace(self, origin=self.to_page((x, y)))

    def turned(self, turn: int, columns: float = 1, rows: float = 1) -> Sketch:
        """A sketch where a box of that size is turned ``turn`` quarters clockwise, yet still starts at the origin."""
        corner = ((0, 0), (rows, 0), (columns, rows), (0, columns))[turn]
        axes = STEPS[(turn + 1) % 4], STEPS[(turn + 2) % 4]
        return replace(self, matrix=axes @ self.matrix, origin=self.to_page(corner))

    def mirrored(self, columns: float = 1) -> Sketch:
        """A sketch in which a box of that width has its left and right swapped."""
        return replace(self, matrix=self.matrix * [[-1], [1]], origin=self.to_page((columns, 0)))

    @contextmanager
    def stamped(self, places: ArrayLike) -> Iterator[Sketch]:
        """Gives a sketch for a motif, which is then repeated with its origin at each place.

        Each of the motif's shapes becomes one shape with many parts.
        """
        motif = Sketch(self.palette, self.matrix)
        yield motif
        offsets = self.to_page(np.reshape(places, (-1, 1, 2)))
        if not len(offsets):
            return
        for shape in motif.shapes:
            area = shape.area
            if area is not None:
                parts = shapely.get_parts(area)
                copies = np.tile(parts, len(offsets))
                points = (shapely.get_coordinates(parts) + offsets).reshape(-1, 2)
                area = cast(BaseGeometry, shapely.multipolygons(shapely.set_coordinates(copies, points)))
            lines = tuple(copy for line in shape.lines for copy in line + offsets)
            self.shapes.append(replace(shape, area=area, lines=lines))

    def area(
        self, outline: ArrayLike, pen: Role, tone: ToneName = "white", *, gap: float = 0, holes: Sequence[Line] = ()
    ) -> None:
        polygon = shapely.Polygon(self.to_page(outline), [self.to_page(hole) for hole in holes])
        self.polygon(polygon if polygon.is_valid else polygon.buffer(0), pen, tone, gap=gap)

    def polygon(self, polygon: BaseGeometry, pen: Role, tone: ToneName = "white", *, gap: float = 0) -> None:
        """An area that is already in page millimetres."""
        gap *= self.unit
        if polygon.is_empty:
            return
        self._make_room(polygon, pen, gap)
        if self.palette.is_solid(tone):
            # The page's hatch would cross a pad at any angle; passes along its length ink it sooner, and evenly.
            lines = solid(polygon, self.palette.widths.of(pen))
            self.shapes.append(Shape(pen, polygon, outline=False, lines=lines, gap=gap))
        else:
            self.shapes.append(Shape(pen, polygon, self.palette.tone(tone), gap=gap))

    def _make_room(self, figure: BaseGeometry, pen: Role, gap: float) -> None:
        """Cut a figure out of the other pen's hatch under it. The hatch gains an edge to run along, saving lifts."""
        for place in range(max(len(self.shapes) - _SAME_PART, 0), len(self.shapes)):
            under = self.shapes[place]
            if under.tone and under.outline and under.pen != pen and under.area:
                reach = max(gap, self.apart * self.unit)
                if under.area.dwithin(figure, 0.95 * reach):
                    self.shapes[place] = replace(under, area=under.area - figure.buffer(reach, quad_segs=4))

    def clearing(self, outline: ArrayLike) -> None:
        self.shapes.append(Shape(SILK, shapely.Polygon(self.to_page(outline)), outline=False))

    def lines(self, lines: Sequence[ArrayLike], pen: Role, width: float = 0) -> None:
        on_page = tuple(self.to_page(line) for line in lines)
        if width:
            reach = (inked_width(width, self.nib(pen)) - self.nib(pen)) / 2 + 1.1 * self.apart
            self._make_room(shapely.MultiLineString(on_page), pen, reach * self.unit)
        self.shapes.append(Shape(pen, lines=on_page, width=width * self.unit))

    def trace(self, line: ArrayLike) -> None:
        """A trace within a part, as wide as those of the board."""
        self.lines([line], COPPER, self.palette.trace_width)

    def disc(self, x: float, y: float, radius: float, pen: Role, tone: ToneName = "white", gap: float = 0) -> None:
        if self.palette.is_solid(tone):
            rim = self.circle(0, 0, solid_radius(radius, self.nib(pen)))
            self._solid_round(x, y, rim, disc(rim, self.nib(pen)), pen, gap)
        else:
            self.area(self.circle(x, y, radius), pen, tone, gap=gap)

    def circle(self, x: float, y: float, radius: float) -> Line:
        """The points of a circle, with as many sides as its size on paper needs."""
        return circle(x, y, radius, _step_for(radius * self.unit))

    def ring(self, x: float, y: float, radius: float, hole: float, pen: Role, gap: float = 0) -> None:
        """A solid pad with a drilled hole. Both edges move a little, to where whole laps end."""
        pitch, least_hole = PITCH * self.nib(pen), 1.1 * self.nib(pen)
        hole = min(max(hole, least_hole), radius)
        count = round((radius - hole) / pitch)
        if count and (radius + hole - count * pitch) / 2 < least_hole:
            count -= 1
        radius = (radius + hole + count * pitch) / 2
        # The laps start at the top, where a tile's trace arrives, so the pen runs on from one into the other.
        rim = arc(0, 0, radius, -90, 270, _step_for(radius * self.unit))
        self._solid_round(x, y, rim, laps(rim, count, pitch), pen, gap)

    def _solid_round(self, x: float, y: float, rim: Line, ink: Line, pen: Role, gap: float) -> None:
        area, lines = shapely.Polygon(self.to_page(np.add(rim, (x, y)))), (self.to_page(np.add(ink, (x, y))),)
        self.shapes.append(Shape(pen, area, outline=False, lines=lines, gap=gap * self.unit))

    def text_height(self, text: str, height: float, room: float) -> float:
        """The height at which text fits in ``room``, or 0 if the pen cannot letter it that small."""
        fitting = min(height, room / text_width(text, 1))
        least = self.least_text
        if fitting < least <= min(1.35 * height, room / text_width(text, 1)):
            return least
        return fitting if fitting >= least else 0

    def text(self, text: str, x: float, y: float, height: float, weight: float = WEIGHT) -> None:
        """Centred lettering along the sketch's rows, never upside down."""
        angle = round(-math.degrees(math.atan2(self.matrix[0][1], self.matrix[0][0])), 6)
        angle = 90 - (90 - angle) % 180
        page_x, page_y = self.to_page((x, y))
        shape = letter(text, page_x, page_y, height * self.unit, SILK, angle=angle, weight=weight * height * self.unit)
        self.shapes.append(replace(shape, captions=()))

    def fitted_text(self, text: str, x: float, y: float, height: float, room: float) -> None:
        """As ``text``, but no wider than ``room``. It is left out if the pen cannot letter it that small."""
        if fitting := self.text_height(text, height, room):
            self.text(text, x, y, fitting)

    @property
    def down(self) -> int:
        """The way along y in which lines of ``text`` follow each other: -1 where it reads against the rows."""
        across, down = self.matrix[0]
        return -1 if across < -1e-9 or (abs(across) <= 1e-9 and down > 0) else 1

    def figure(self, figure: Figure) -> None:
        """A shape of a tile."""
        if figure.line is not None:
            self.lines([figure.line], figure.pen, figure.width)
        elif figure.circle is not None and figure.hole and self.palette.is_solid(figure.tone):
            self.ring(*figure.circle, figure.hole, figure.pen, figure.gap)
        elif figure.circle is not None:
            self.disc(*figure.circle, figure.pen, figure.tone, figure.gap)
            if figure.hole:
                self.disc(*figure.circle[:2], figure.hole, figure.pen)
        elif figure.rect is not None:
            self.area(rounded(*figure.rect, figure.round, 45), figure.pen, figure.tone, gap=figure.gap)
        elif figure.polygon is not None:
            self.area(figure.polygon, figure.pen, figure.tone, gap=figure.gap)


def _step_for(radius: float) -> float:
    """Degrees to a side for a circle of that many millimetres."""
    return 18 if radius < 2 else 15 if radius < 5 else 7.5 if radius < 20 else 3.75
