"""The picture of a panel: a puzzle some way solved, with its newest step shaded and the reason for that sketched."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

import shapely
from shapely.geometry.base import BaseGeometry

from etchlink.puzzles.entry import Entry
from etchlink.puzzles.model import Mark, Sketch, Step
from etchlink.sheets.book.grids import Extent, marked, placed_puzzle, ruler
from etchlink.sheets.book.page import BookPage
from etchlink.sheets.faces.face import GRID_PEN, PUZZLE_PEN, PlayingField
from etchlink.sheets.items.others import figure
from etchlink.sheets.items.puzzle import step_area
from etchlink.sheets.items.setter import Placed
from render.board.figures import circle
from render.ink.model import Hatch, Shape
from render.ink.solid import solid

SHADING = (Hatch(135, 3.2),)


@dataclass(frozen=True)
class Picture:
    entry: Entry
    extent: Extent
    marks: Sequence[Mark] | None = None
    """``None`` for the answer to one of the book's puzzles."""
    newest: Step | None = None
    """The step whose cells are shaded."""
    sketch: Sketch = ()

    def placed(self, page: BookPage, left: float, top: float, cell: float) -> Placed:
        """The picture as an item, with its top left corner there and cells of that size."""
        face, field = self.extent.face, self.extent.field_at(left, top, cell, page)
        if self.marks is None:
            return placed_puzzle(self.entry, face, field)
        shapes = marked(self.entry, face, field, self.marks)
        if self.extent.ruler:
            shapes += ruler(page, self.entry, field)
        if self.sketch:
            shapes.append(_dotted(self.sketch, self.marks, shapes, field))
        if self.newest:
            shapes.append(_shading(step_area(self.newest, field), shapes, field))
        return figure(shapes, field.box)


def picture_after(entry: Entry, extent: Extent, steps: Sequence[Step]) -> Picture:
    """The position after these steps, with the last one shaded and sketched."""
    return Picture(entry, extent, [mark for step in steps for mark in step.marks], steps[-1], steps[-1].sketch())


def legend(shown: Iterable[Picture | None]) -> str:
    """What the signs in these pictures mean. It speaks of no sign that they lack."""
    pictures, sentences = list(filter(None, shown)), ["Shading marks the step just made."]
    if any(not mark.on for picture in pictures for mark in picture.marks or ()):
        sentences.append("A cross marks what is ruled out.")
    is_mixed = len({picture.entry.kind.name for picture in pictures}) > 1
    for picture in pictures:
        face = picture.extent.face
        for sentence in filter(None, (face.legend, face.sketch_legend if picture.sketch else "")):
            sentences.append(f"{picture.entry.kind.title}: {sentence}" if is_mixed else sentence)
    return " ".join(dict.fromkeys(sentences))


def _dotted(sketch: Sketch, marks: Sequence[Mark], shapes: Sequence[Shape], field: PlayingField) -> Shape:
    """The sketch as dots, which keep off the links that are drawn and the numbers. A line of one point is a ring."""
    cell, pen, dots = field.cell, field.pen_width, []
    numbers = [one.box.centre for shape in shapes for one in shape.captions if one.box.height > 0.25 * cell]
    links = [(field.centre(mark.cell), field.centre(mark.to)) for mark in marks if mark.on and mark.to]
    taken = shapely.MultiPoint(numbers).buffer(0.4 * cell) | shapely.MultiLineString(links).buffer(0.12 * cell)
    for line in sketch:
        if len(line) == 1:
            centres, radius = (
                circle(*field.centre(line[0]), 0.2 * cell, step=45 if cell > 20 * pen else 60),
                0.025 * cell,
            )
        else:
            points = shapely.LineString(map(field.centre, line))
            centres, radius = shapely.get_coordinates(points.segmentize(0.17 * cell)), 0.04 * cell
        dots.append((shapely.MultiPoint(centres) - taken).buffer(radius, quad_segs=4))
    return Shape(PUZZLE_PEN, lines=solid(shapely.union_all(dots), pen))


def _shading(cells: BaseGeometry, shapes: Sequence[Shape], field: PlayingField) -> Shape:
    """Hatching over those cells, which keeps clear of the ink of ``shapes``."""
    gap = max(1.2 * field.pen_width, 0.05 * field.cell)
    ink = [(shapely.LineString(line), shape.width) for shape in shapes for line in shape.lines if len(line) > 1]

    def filled_if_small(shape: BaseGeometry) -> BaseGeometry:
        """The inside of a pad stays clear, and so do the gaps between the arms of a cross."""
        return shape.convex_hull if shape.envelope.area < 0.6 * field.cell**2 else shape

    near = [filled_if_small(line).buffer(width / 2 + gap, quad_segs=2) for line, width in ink if cells.intersects(line)]
    clear = shapely.union_all([filled_if_small(part) for part in shapely.get_parts(shapely.union_all(near))])
    return Shape(GRID_PEN, cells.buffer(-0.07 * field.cell).difference(clear), SHADING, outline=False)
