"""Where the board's cells lie on the page."""

from __future__ import annotations

import math
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np
import shapely
from numpy.typing import ArrayLike
from shapely.geometry.base import BaseGeometry

from etchlink.errors import InputError
from render.board.figures import rounded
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
    centre: tuple[float, float]
    rotation: float
    """Degrees clockwise on the page."""
    outline: BaseGeometry
    carrier: Box | None = None
    """The panel that a scaled or turned board is set into."""
    notes: tuple[str, ...] = ()
    pen_width: float = 0.0
    """The pen that it was planned for."""
    keep_shape: bool = False
    """Whether an inset board stays a square when it is moved and grown."""
    coarseness: float = 1.0
    """How many times larger the pen has made its cells than the style would have them."""

    @cached_property
    def matrix(self) -> Line:
        """Rows are the page vectors of one column and one row."""
        cos, sin = _cos_sin(self.rotation)
        return np.multiply([[cos, sin], [-sin, cos]], self.cell)

    @property
    def upright(self) -> bool:
        return self.rotation == 0

    def to_page(self, points: ArrayLike) -> Line:
        middle = np.array([self.columns, self.rows]) / 2
        return np.asarray((np.asarray(points, float) - middle) @ self.matrix + self.centre)

    def to_cells(self, points: ArrayLike) -> Line:
        middle = np.array([self.columns, self.rows]) / 2
        return np.asarray((np.asarray(points, float) - self.centre) @ self.matrix.T / self.cell**2 + middle)

    @property
    def overhang(self) -> float:
        """Millimetres that a cell reaches from its centre, across or down the page."""
        return float(abs(self.matrix[0]).sum() / 2)

    @cached_property
    def centres(self) -> Line:
        """Each cell's centre on the page, by row and column."""
        rows, columns = np.indices((self.rows, self.columns)) + 0.5
        return self.to_page(np.stack([columns, rows], -1))

    def covered_by(self, area: BaseGeometry) -> np.typing.NDArray[np.bool_]:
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
    inset = style.scale != 1 or style.rotation % 360 != 0
    short = min(frame.width, frame.height)
    width, height = (short * style.scale,) * 2 if inset else (frame.width, frame.height)
    wanted = columns, rows = style.grid if insist else _grown(style, frame)
    exact = exact or inset
    if exact:
        cell = min(width / (columns + 2 * EDGE), height / (rows + 2 * EDGE))
    else:
        cell = short / (min(columns, rows) + 2 * EDGE)

    notes, finest = [], cell
    least = style.fit.pens_a_cell * pen_width
    if min(width, height) < least * (1 + 2 * EDGE):
        raise InputError(f"The page is too small for a {pen_width:g} mm pen. Choose larger paper or a finer pen.")
    if cell < least and insist:
        notes.append(
            f"art cells are {cell:.1f} mm, under {style.fit.pens_a_cell:g} pen widths, so fine detail is left out"
        )
    elif cell < least:
        across = math.floor(min(width, height) / least - 2 * EDGE + 1e-9)
        shrink = across / min(columns, rows)
        columns, rows = max(1, math.floor(columns * shrink + 1e-9)), max(1, math.floor(rows * shrink + 1e-9))
        cell = min(width, height) / (across + 2 * EDGE)
        exact = exact and style.grid[0] == style.grid[1]
        notes.append(
            f"the art grid is {across} cells across, not {min(wanted)}, to suit a {pen_width:g} mm pen on this paper"
        )

    if exact:
        width, height = cell * (columns + 2 * EDGE), cell * (rows + 2 * EDGE)
    else:
        columns, rows = (math.floor(side / cell - 2 * EDGE + 1e-9) for side in (width, height))
    _check_count(columns, rows)
    rotation = style.rotation % 360
    if outline is not None:
        return _filling(
            outline,
            Grid(1, 1, cell, frame.centre, rotation, outline, None, tuple(notes), pen_width, coarseness=cell / finest),
        )
    outline = _outline(
        frame.centre, width, height, rotation, cell, frame.inset(min(2 * cell, short / 8)) if inset else None
    )
    carrier = frame if inset else None
    return Grid(
        columns,
        rows,
        cell,
        frame.centre,
        rotation,
        outline,
        carrier,
        tuple(notes),
        pen_width,
        style.fit.keep_shape,
        cell / finest,
    )


def _grown(style: Style, frame: Box) -> tuple[int, int]:
    """Large paper is spent partly on larger cells, and partly on more of them."""
    short, long = sorted((frame.width, frame.height))
    most = math.sqrt(MOST_GROWN * short / long) / min(style.grid)
    factor = max(min(round((short / GROWS_FROM) ** style.fit.growth, 6), most, MAX_GRID / max(style.grid)), 1)
    return int(style.grid[0] * factor), int(style.grid[1] * factor)


def _check_count(columns: int, rows: int) -> None:
    if columns * rows > MAX_GRID**2:
        raise InputError(
            f"Filling this paper takes {columns}×{rows} art cells; the limit is {MAX_GRID}×{MAX_GRID}. Choose a --grid."
        )


def _filling(outline: BaseGeometry, lattice: Grid) -> Grid:
    """As many of the lattice's cells as the outline has room for."""
    corners = lattice.to_cells(shapely.get_coordinates(outline))
    near, far = corners.min(axis=0), corners.max(axis=0)
    columns, rows = np.maximum(np.floor(far - near - 2 * EDGE + 1e-9), 1).astype(int).tolist()
    _check_count(columns, rows)
    x, y = lattice.to_page((near + far) / 2).tolist()
    return replace(lattice, columns=columns, rows=rows, centre=(x, y))


def _cos_sin(degrees: float) -> tuple[float, float]:
    # Rounded, so that quarter turns are exact and the last bit of a platform's sine cannot show.
    return round(math.cos(math.radians(degrees)), 12), round(math.sin(math.radians(degrees)), 12)


def _outline(
    centre: tuple[float, float], width: float, height: float, rotation: float, cell: float, room: Box | None
) -> shapely.Polygon:
    cos, sin = _cos_sin(rotation)
    corner = min(1.2 * cell, width / 4, height / 4)
    board = shapely.Polygon(
        rounded(-width / 2, -height / 2, width, height, corner, 11.25) @ [[cos, sin], [-sin, cos]] + centre
    )
    if room is None:
        return board
    return shapely.Polygon(shapely.get_coordinates(board.intersection(shapely.box(*room.bounds))))
