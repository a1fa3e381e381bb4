"""Where the board's cells lie on the page."""

from __future__ import annotations

import math
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np
import shapely
from numpy.typing import ArrayLike
from shapely.geometry.base import BaseGeometry

from etchlink.base.lengths import Point
from etchlink.errors import InputError
from render.board.figures import rounded
from render.board.masks import Mask
from render.board.style import MAX_GRID, Style
from render.ink.model import Box, Line

GROWS_FROM = 300
"""Millimetres across the short side, beyond which a grid may gain cells. All of A3 is within it."""
MOST_GROWN = 60_000
"""The cells that a grid may grow to. More would take minutes."""
EDGE = 0.7
"""Bare board between the outermost cells and the outline, in cells."""


@dataclass(frozen=True)
class Grid:
    columns: int
    rows: int
    cell: float
    centre: Point
    rotation: float
    """Degrees clockwise on the page."""
    outline: BaseGeometry
    notes: tuple[str, ...] = ()
    pen_width: float = 0.0
    """The pen that it was planned for."""
    coarseness: float = 1.0
    """How many times larger the pen has made its cells than the style would have them."""
    carrier: Box | None = None
    """The panel that a scaled or turned board is set into."""
    keep_shape: bool = False
    """Whether an inset board stays a square when it is moved and grown."""

    @cached_property
    def matrix(self) -> Line:
        """Rows are the page vectors of one column and one row."""
        return _turning(self.rotation) * self.cell

    @property
    def upright(self) -> bool:
        return self.rotation == 0

    @cached_property
    def middle(self) -> Line:
        """Its centre, in cells from its top left corner."""
        return np.array([self.columns / 2, self.rows / 2])

    def to_page(self, points: ArrayLike) -> Line:
        return np.asarray(np.subtract(points, self.middle) @ self.matrix + self.centre)

    def to_cells(self, points: ArrayLike) -> Line:
        return np.subtract(points, self.centre) @ self.matrix.T / self.cell**2 + self.middle

    @property
    def overhang(self) -> float:
        """Millimetres that a cell reaches from its centre, across or down the page."""
        return float(abs(self.matrix[0]).sum() / 2)

    @cached_property
    def centres(self) -> Line:
        """Each cell's centre on the page, by row and column."""
        rows, columns = np.indices((self.rows, self.columns)) + 0.5
        return self.to_page(np.stack([columns, rows], -1))

    def covered_by(self, area: BaseGeometry) -> Mask:
        """For each row and column, whether the cell's centre is in ``area``."""
        return shapely.contains_xy(area, self.centres[..., 0], self.centres[..., 1])


def plan_grid(
    style: Style,
    frame: Box,
    pen_width: float,
    *,
    exact: bool = False,
    insist: bool = False,
    outline: BaseGeometry | None = None,
) -> Grid:
    """The style's grid within ``frame``.

    With ``exact`` it is that many columns and rows; otherwise the count holds across the short side and the long
    side is filled. Cells too small for the pen make the grid coarser, or with ``insist`` only earn a note.
    An ``outline`` on the page takes the place of the rounded rectangle, and is filled with cells of the same size.
    """
    is_inset = style.scale != 1 or style.rotation % 360 != 0
    short = min(frame.size)
    width, height = (short * style.scale,) * 2 if is_inset else frame.size
    least = style.fit.pens_a_cell * pen_width
    if not (across := _cells_along(min(width, height), least)):
        raise InputError(f"The page is too small for a {pen_width:g} mm pen. Choose larger paper or a finer pen.")

    columns, rows = style.grid if insist else _grown(style, frame)
    exact, wanted = exact or is_inset, min(columns, rows)
    finest = min(width / (columns + 2 * EDGE), height / (rows + 2 * EDGE)) if exact else short / (wanted + 2 * EDGE)
    cell, notes = finest, []
    if cell < least and insist:
        notes.append(
            f"art cells are {cell:.1f} mm, under {style.fit.pens_a_cell:g} pen widths, so fine detail is left out"
        )
    elif cell < least:
        cell, columns, rows = min(width, height) / (across + 2 * EDGE), across, across
        exact = exact and style.grid[0] == style.grid[1]
        notes.append(
            f"the art grid is {across} cells across, not {wanted}, to suit a {pen_width:g} mm pen on this paper"
        )
    if exact:
        width, height = cell * (columns + 2 * EDGE), cell * (rows + 2 * EDGE)
    else:
        columns, rows = _cells_along(width, cell), _cells_along(height, cell)
    _check_count(columns, rows)

    rotation = style.rotation % 360
    rim = rounded(-width / 2, -height / 2, width, height, min(1.2 * cell, width / 4, height / 4), 11.25)
    board = shapely.Polygon(rim @ _turning(rotation) + frame.centre)
    grid = Grid(columns, rows, cell, frame.centre, rotation, board, tuple(notes), pen_width, cell / finest)
    if outline is not None:
        return _filling(outline, replace(grid, columns=1, rows=1))
    if not is_inset:
        return grid
    room = frame.inset(min(2 * cell, short / 8))
    return replace(grid, outline=board & room.polygon, carrier=frame, keep_shape=style.fit.keep_shape)


def _cells_along(side: float, cell: float) -> int:
    """How many cells fit along a side of the board."""
    return max(math.floor(side / cell - 2 * EDGE + 1e-9), 0)


def _grown(style: Style, frame: Box) -> tuple[int, int]:
    """The columns and rows for this frame. Large paper is spent partly on larger cells, and partly on more of them."""
    short, long = sorted(frame.size)
    most = math.sqrt(MOST_GROWN * short / long) / min(style.grid)
    factor = max(min(round((short / GROWS_FROM) ** style.fit.growth, 6), most, MAX_GRID / max(style.grid)), 1)
    return int(style.grid[0] * factor), int(style.grid[1] * factor)


def _check_count(columns: int, rows: int) -> None:
    if columns * rows > MAX_GRID**2:
        raise InputError(
            f"Filling this paper takes {columns}×{rows} art cells; the limit is {MAX_GRID}×{MAX_GRID}. Choose a --grid."
        )


def _filling(outline: BaseGeometry, lattice: Grid) -> Grid:
    """A grid with as many of the lattice's cells as the outline has room for."""
    corners = lattice.to_cells(shapely.get_coordinates(outline))
    near, far = corners.min(axis=0), corners.max(axis=0)
    columns, rows = (_cells_along(side, 1) or 1 for side in far - near)
    _check_count(columns, rows)
    x, y = lattice.to_page((near + far) / 2).tolist()
    return replace(lattice, columns=columns, rows=rows, centre=(x, y), outline=outline)


def _turning(degrees: float) -> Line:
    """The matrix of a turn. It is rounded, so that quarter turns are exact and the last bit of a sine cannot show."""
    cos, sin = round(math.cos(math.radians(degrees)), 12), round(math.sin(math.radians(degrees)), 12)
    return np.array([[cos, sin], [-sin, cos]])
