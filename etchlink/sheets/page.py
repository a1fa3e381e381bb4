"""The page as layouts and items see it: the design with its art grid, and the measures that follow from those."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise

import numpy as np
import shapely
from msgspec.structs import replace
from numpy.typing import NDArray
from shapely.geometry.base import BaseGeometry

from etchlink.base.artwork import named_outline
from etchlink.design.model import Design
from etchlink.errors import blaming
from render.board.grid import EDGE, Grid, plan_grid
from render.board.masks import Mask
from render.ink.lettering import SMALLEST_TEXT
from render.ink.model import Box

SMALLEST_CELL = 7.0
"""Millimetres that a pencil needs."""
_LETTERING_SHARE = 0.7
"""Parts are outlined by the lettering pen, so the grid suits a pen at least this share of its width."""


@dataclass(frozen=True)
class Page:
    design: Design
    own_grid: Grid | None = None
    """The grid that a layout or a book has chosen in place of the design's."""

    @cached_property
    def grid(self) -> Grid:
        return self.own_grid or art_grid(self.design)

    @property
    def is_one_plain_sheet(self) -> bool:
        """Whether it is no mural, and the user gave the board no outline."""
        return self.design.outline is None and self.design.sheets == (1, 1)

    @cached_property
    def room(self) -> Box:
        """The box that holds the board's cells on the page, or else the panel that the board is set into."""
        seen = bounds_of(shapely.clip_by_rect(self.grid.outline, *self.design.frame.bounds))
        return (self.grid.carrier or seen).inset(EDGE * self.grid.cell)

    @property
    def visible(self) -> Box | None:
        """The box in which a board that runs off the page is seen; ``None`` for any other board."""
        frame = self.design.frame
        return None if frame.inset(-self.grid.cell).polygon.contains(self.grid.outline) else frame

    @property
    def short(self) -> float:
        """The short side of the room, or of one sheet of a mural. Sizes are shares of it."""
        return min(*self.room.size, self.sheet_short)

    @property
    def sheet_short(self) -> float:
        """The short side of one sheet of paper, inside its margins."""
        return min(self.design.paper) - 2 * self.design.margin

    @property
    def least_text(self) -> float:
        """The height of the smallest capitals that stay open."""
        return SMALLEST_TEXT * self.design.widths.lettering

    @property
    def air(self) -> float:
        """The millimetres that the art keeps from silkscreen lettering."""
        return min(0.008 * self.short, 0.6 * self.grid.cell)

    @property
    def seams(self) -> tuple[tuple[float, ...], tuple[float, ...]]:
        """The x and the y at which a mural's sheets meet."""
        frame, (across, down) = self.design.frame, self.design.sheets
        sheets = frame.grid(down, across)
        first_row, first_column = sheets[:across], sheets[::across]
        return tuple(sheet.left for sheet in first_row[1:]), tuple(sheet.top for sheet in first_column[1:])

    @property
    def sheets(self) -> list[Box]:
        """The part of the room that lies on each sheet of a mural, row by row."""
        room, (across, down) = self.room, self.seams
        return [
            Box.between(left, top, right, bottom)
            for top, bottom in pairwise((room.top, *down, room.bottom))
            for left, right in pairwise((room.left, *across, room.right))
        ]

    @cached_property
    def board(self) -> BaseGeometry:
        """The area in which an item may lie: the board, or the whole frame if the board is set into a panel."""
        grid, frame = self.grid, self.design.frame.polygon
        spare = grid.cell / 2 if self.design.outline is None else 0  # So that an item may touch a rounded corner.
        return frame if grid.carrier else frame.intersection(grid.outline.buffer(spare))

    @cached_property
    def lattice(self) -> tuple[NDArray[np.float64], NDArray[np.float64]]:
        """The x of each upright line and the y of each level line of the lattice on which items are placed.

        Its cells are the art's own. On a turned board they only have the same size, and are centred on the page.
        """
        cell, frame = self.grid.cell, self.design.frame.inset(EDGE * self.grid.cell)
        origin = self.grid.to_page((0, 0)) if self.grid.upright else frame.centre
        # Along each axis, the lines are the whole numbers of cells from the origin that fall inside the frame.
        xs, ys = (
            start + cell * np.arange(np.ceil((low - start) / cell - 1e-6), (high - start) / cell + 1e-6)
            for start, low, high in zip(origin, frame.bounds[:2], frame.bounds[2:], strict=True)
        )
        return xs, ys

    @cached_property
    def centres(self) -> Sequence[NDArray[np.float64]]:
        """The x and the y of the middle of each of the lattice's cells, by row and column."""
        return np.meshgrid(*(lines[1:] - self.grid.cell / 2 for lines in self.lattice))

    @cached_property
    def on_board(self) -> Mask:
        """The lattice's cells that lie on the board or its panel."""
        grid = self.grid
        area = self.board if grid.carrier else grid.outline.buffer(-(EDGE + 0.45) * grid.cell)
        return shapely.contains_xy(area, *self.centres)


def bounds_of(shape: BaseGeometry) -> Box:
    return Box.between(*shape.bounds)


def art_grid(design: Design) -> Grid:
    """The grid of the design's board. Square paper takes just the preset's; other paper adds rows or columns."""
    style = design.preset if design.grid is None else replace(design.preset, grid=design.grid)
    exact = design.grid is not None or design.page[0] == design.page[1]
    pen = max(design.widths.art, _LETTERING_SHARE * design.widths.lettering)
    outline = None
    if design.outline is not None:
        with blaming("outline"):
            artwork = named_outline(design.outline) if isinstance(design.outline, str) else design.outline
            outline = artwork.fitted(*design.frame).silhouette()
    return plan_grid(style, design.frame, pen, exact=exact, insist=design.grid is not None, outline=outline)
