"""What goes into the renderer, and what comes out.

shape    one item in the stack; later shapes lie in front and hide earlier ones
tone     a shade, as sets of hatch lines
line     visible ink, not yet joined or ordered
stroke   what the pen draws between two lifts
job      what a pen is for: art, lettering or puzzle
level    a shape's place in the stack, from 0 at the back
nib      the width of a pen, in millimetres
pass     one of the lines, side by side, that make up a line wider than the pen
"""

from __future__ import annotations

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any, Literal, NamedTuple

import numpy as np
import shapely
from numpy.typing import NDArray
from shapely.geometry.base import BaseGeometry

from etchlink.base.lengths import Point, Size

Line = NDArray[np.float64]
"""Points as rows of x and y. A closed line repeats its first point."""

StrokeMode = Literal["fast", "clean", "raw"]


class Widths(NamedTuple):
    """The width, in millimetres, of the pen that does each job."""

    art: float
    lettering: float
    puzzle: float

    @staticmethod
    def all(width: float) -> Widths:
        return Widths(width, width, width)

    def of(self, job: str) -> float:
        """The width of a job's pen. Each Numberlink pair is a job too, and its pen is as wide as the puzzle's."""
        return {"art": self.art, "lettering": self.lettering}.get(job, self.puzzle)


class Hatch(NamedTuple):
    angle: float
    """Degrees anticlockwise on the page, from the horizontal."""
    spacing: float
    """In pen widths, so that a tone keeps its shade with any pen. A spacing under 1 is drawn as 1."""


Tone = tuple[Hatch, ...]


class Box(NamedTuple):
    left: float
    top: float
    width: float
    height: float

    @staticmethod
    def between(left: float, top: float, right: float, bottom: float) -> Box:
        return Box(left, top, right - left, bottom - top)

    @property
    def size(self) -> Size:
        return self.width, self.height

    @property
    def right(self) -> float:
        return self.left + self.width

    @property
    def bottom(self) -> float:
        return self.top + self.height

    @property
    def centre(self) -> Point:
        return self.left + self.width / 2, self.top + self.height / 2

    @property
    def bounds(self) -> tuple[float, float, float, float]:
        return self.left, self.top, self.right, self.bottom

    @property
    def polygon(self) -> shapely.Polygon:
        return shapely.box(*self.bounds)

    def at(self, across: float, down: float) -> Point:
        """The point at those shares of its width and its height."""
        return self.left + across * self.width, self.top + down * self.height

    def inset(self, by: float) -> Box:
        return Box(self.left + by, self.top + by, self.width - 2 * by, self.height - 2 * by)

    def grid(self, rows: int, columns: int, gap: float = 0.0) -> list[Box]:
        """Equal boxes that fill this one, ``gap`` apart, row by row."""
        width, height = (self.width + gap) / columns, (self.height + gap) / rows
        return [
            Box(self.left + column * width, self.top + row * height, width - gap, height - gap)
            for row in range(rows)
            for column in range(columns)
        ]


class Caption(NamedTuple):
    """One line of level lettering as text, so that a PDF can be searched and read aloud."""

    text: str
    box: Box
    """From the top of the capitals to the baseline."""


@dataclass(frozen=True, slots=True)
class Shape:
    pen: str
    """The job of the pen that draws it, such as ``art``."""
    area: BaseGeometry | None = None
    """A polygon, or several that do not overlap. It hides all ink behind it, whatever its pen."""
    tone: Tone = ()
    outline: bool = True
    lines: tuple[Line, ...] = ()
    """Further ink, which may lie outside ``area`` and hides nothing."""
    width: float = 0.0
    """How wide ``lines`` look. Those wider than the pen become passes along their length."""
    gap: float = 0.0
    """A clearing around ``area``, in which ink behind it is hidden too."""
    captions: tuple[Caption, ...] = ()
    overshoot: bool = False
    """Whether wide lines reach as far past their ends as to their sides, so that letters stand equally tall."""


@dataclass(frozen=True)
class Pen:
    name: str
    colour: str
    """``#rrggbb``."""
    width: float


@dataclass(frozen=True)
class Layer:
    pen: Pen
    strokes: tuple[Line, ...]
    number: int
    """The pen's number, from 1. It stays the same in a file that has only some of a sheet's pens."""


@dataclass(frozen=True)
class Ink:
    width: float
    height: float
    paper: str
    """``#rrggbb``; shown on screen and in print, never plotted."""
    layers: tuple[Layer, ...]
    title: str = ""
    recipe: str | None = None
    """JSON that remakes the drawing."""
    captions: tuple[Caption, ...] = ()
    game: Callable[[], Mapping[str, Any]] | None = None
    """Gives the puzzles' data for the page to play on. It is a function, so that no other format waits for it."""
