"""An SVG's own curves, which pixels cannot give: the middle of each stroke, and the exact edge of an outline."""

from __future__ import annotations

import io
import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import pairwise
from typing import Any
from xml.etree.ElementTree import Element, tostring

from PIL.Image import Image
from svgelements import SVG, Matrix, Move, Path, Shape

THICK_STROKE = 1 / 40
"""Of the drawing's size. A wider stroke is part of the design, and becomes an area."""
CURVE_ERROR = 1 / 10_000
"""Of the drawing's size."""
FARTHEST = 10_000
"""In sides of the page. A point further off than this is damage."""
MARKER = "#10e071"
"""A colour that no drawing is likely to have."""
UNREADABLE = (ValueError, TypeError, AttributeError, LookupError, ArithmeticError, RecursionError)
"""svgelements meets a damaged value with whatever error its arithmetic happens to raise."""

Points = list[tuple[float, float]]


@dataclass(frozen=True)
class Run:
    """A path from one move to the next."""

    points: Points
    is_filled: bool
    stroke_width: float
    join: str
    is_line: bool
    """Whether its stroke is so thin that the pen follows it once."""
    is_dashed: bool

    @property
    def is_thick(self) -> bool:
        return self.stroke_width > 0 and not self.is_line

    def moved(self, view: Matrix) -> Run:
        """The run as the view shows it. A view only scales, by ``a``, and shifts, by ``e`` and ``f``."""
        points = [(view.a * x + view.e, view.a * y + view.f) for x, y in self.points]
        return replace(self, points=points, stroke_width=view.a * self.stroke_width)


@dataclass(frozen=True)
class Picture:
    """A file as a viewer shows it, before it is traced."""

    image: Image
    """Grey and alpha. The strokes that are lines are left out of it."""
    is_raster: bool
    """Whether the file holds pixels, and so may be a scan or a photograph."""
    notes: Sequence[str] = ()
    runs: Sequence[Run] = ()
    lines_seen: Image | None = None
    """A mask of where the lines show, since clips and later shapes may hide them."""


def runs_of(root: Element, page: float) -> list[Run]:
    """The runs of all the SVG's shapes. ``page`` is the longer side of its page.

    This also changes ``root``: each line gets the colour ``MARKER``, and a width that shows, since a plotter's hairline
    may not. A file that svgelements cannot read has no runs, and all that resvg makes of it is traced.
    """
    # Each element is numbered, so that a shape of svgelements can be traced back to it.
    elements = list(root.iter())
    for number, element in enumerate(elements):
        element.set("number", str(number))
    for element in root.iter("path"):
        element.attrib.setdefault("d", "")  # svgelements fails on a path with none.
    undrawn = {inner for outer in elements if outer.tag in ("mask", "marker", "pattern") for inner in outer.iter()}
    runs = []
    try:
        document = SVG.parse(io.StringIO(tostring(root, "unicode")), reify=False)
        shapes = [shape for shape in document.elements() if isinstance(shape, Shape) and shape.transform.determinant]
        paths = [(shape, _path_of(shape)) for shape in shapes]
        size = min(page, _extent(paths, page))
        # Among fills or colours, a white stroke cuts a gap or is part of a white shape.
        white_is_a_pen = not any(_is_paint(shape.fill) or _is_colour(shape.stroke) for shape in shapes)
        for shape, path in paths:
            element = elements[int(shape.values["number"])]
            if element in undrawn:
                continue
            width = min(shape.implicit_stroke_width, page) if _is_paint(shape.stroke) else 0
            is_line = 0 < width < THICK_STROKE * size and (_is_colour(shape.stroke) or white_is_a_pen)
            join, dashes = shape.values.get("stroke-linejoin", ""), shape.values.get("stroke-dasharray", "none")
            for points in flattened(path, CURVE_ERROR * size):
                runs.append(Run(points, _is_paint(shape.fill), width, join, is_line, is_dashed=dashes != "none"))
            if is_line:
                visible_width = size / 400 / math.sqrt(abs(shape.transform.determinant))
                marking = f"stroke:{MARKER}!important;stroke-width:{visible_width}!important;"
                element.set("style", marking + element.get("style", ""))
    except UNREADABLE:
        return []
    return runs


def _path_of(shape: Shape) -> Path:
    """The shape as a path of lines and Bézier curves, in the coordinates of the page."""
    path = Path(shape.segments(transformed=False))
    # svgelements cannot skew an arc.
    path.approximate_arcs_with_cubics(0.125)
    return abs(path * shape.transform)  # For svgelements, abs applies the transform to the points.


def _extent(paths: list[tuple[Shape, Path]], page: float) -> float:
    """The drawing's longer side. A white background does not count."""

    def points_of(some: list[Path]) -> list[Any]:
        return [point for path in some for segment in path for point in segment if point is not None]

    points = points_of([path for _, path in paths])
    if not all(abs(point) < FARTHEST * page for point in points):
        raise ValueError("A point is out of all proportion, or is no number.")
    coloured = points_of([path for shape, path in paths if _is_colour(shape.fill) or _is_colour(shape.stroke)])
    xs, ys = zip(*(coloured or points), strict=True)
    return float(max(max(xs) - min(xs), max(ys) - min(ys)))


def _is_paint(colour: Any) -> bool:
    """Whether a fill or a stroke is painted at all."""
    return colour is not None and colour.value is not None


def _is_colour(colour: Any) -> bool:
    """Whether a fill or a stroke is painted, and darker than white."""
    return _is_paint(colour) and colour.luma <= 0.95


def flattened(path: Path, error: float) -> list[Points]:
    """Each run of a path, as straight pieces that stray from its curves by no more than ``error``."""
    runs: list[list[complex]] = []
    for segment in path:
        if isinstance(segment, Move) or not runs:
            runs.append([complex(segment.end)])
            continue
        controls = [complex(point) for point in segment]
        # The bend of the control points bounds how far a chord strays (Wang's formula). A straight line has none.
        bend = max(
            (abs(a - 2 * b + c) for a, b, c in zip(controls, controls[1:], controls[2:], strict=False)), default=0
        )
        pieces = min(200, math.ceil(math.sqrt(0.75 * bend / error)))
        runs[-1] += [*(_along(controls, piece / pieces) for piece in range(1, pieces)), controls[-1]]
    for run in runs:
        # Relative moves that return to their start miss it by a rounding error.
        if len(run) > 3 and abs(run[0] - run[-1]) < 10 * error:
            run[-1] = run[0]
    return [[(point.real, point.imag) for point in run] for run in runs if len(run) > 1]


def _along(controls: list[complex], share: float) -> complex:
    """A point of a Bézier curve, by de Casteljau's method."""
    while len(controls) > 1:
        controls = [start + share * (end - start) for start, end in pairwise(controls)]
    return controls[0]
