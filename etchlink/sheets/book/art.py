"""The boards of a book: the preset in full for the cover, and sparing with ink inside."""

from __future__ import annotations

import math
from collections.abc import Iterable

import numpy as np
from msgspec.structs import replace

from etchlink.sheets.book.page import BookPage
from etchlink.sheets.book.text import TRACKING, capitals, capitals_width, trace
from etchlink.sheets.items.others import figure
from etchlink.sheets.items.setter import Placed, centred
from etchlink.sheets.plan import Plan
from render.board.drawing.sketch import SILK
from render.board.fixed.fixtures import Mount, surround
from render.board.grid import EDGE, Grid, plan_grid
from render.board.style import Style
from render.ink.lettering import letter_block
from render.ink.model import Box, Shape


def upright(style: Style) -> Style:
    """The style with its board neither zoomed nor turned."""
    return replace(style, scale=1.0, rotation=0.0)


def sparing(style: Style, holes: bool = False, fingers: bool = False) -> Style:
    """The style with traces of one pen's width, open hatching and no ground.

    It has no references either, since R6 or C1 would be taken for a row or a column.
    """
    tones = style.tones
    # Each dark tone keeps only its first set of hatch lines, further apart.
    opened = {
        name: tuple((angle, 1.4 * spacing) for angle, spacing in getattr(tones, name)[:1]) for name in ("dark", "grey")
    }
    return replace(
        upright(style),
        holes=holes and style.holes,
        fingers=fingers,
        labels=0.0,
        spacing=min(style.spacing, 4),
        tones=replace(tones, **opened),
        traces=replace(style.traces, width=0.0, heavy=0.0, double=0.0),
        ground=replace(style.ground, on=False, share=0.0),
    )


def grid_in(page: BookPage, box: Box) -> Grid:
    """The grid of a board that fills the box. It keeps half a pen inside, so that no ink crosses the margin."""
    across = max(math.floor(min(box.size) / page.art_cell - 2 * EDGE + 1e-6), 1)
    style = replace(upright(page.design.preset), grid=(across, across))
    return plan_grid(style, box.inset(page.pen / 2), page.pen, insist=True)


def lattice(page: BookPage, box: Box, cell: float) -> Grid:
    """An upright grid with as many cells of that size as fit in the box."""
    return Grid(int(box.width / cell), int(box.height / cell), cell, box.centre, 0, box.polygon, pen_width=page.pen)


def cells_box(grid: Grid) -> Box:
    """What the grid's cells cover of the page."""
    return centred(*grid.centre, grid.columns * grid.cell, grid.rows * grid.cell)


def snapped(grid: Grid, box: Box) -> Box:
    """The box on whole cells: about as large, as near as can be, and within the grid."""
    limits = np.array([grid.columns, grid.rows])
    size = np.minimum(np.round(np.divide(box.size, grid.cell)), limits)
    corner = np.clip(np.floor(grid.to_cells(box.centre) - size / 2 + 0.5 + 1e-6), 0, limits - size)
    return Box(*grid.to_page(corner).tolist(), *(size * grid.cell).tolist())


def mounted(grid: Grid, box: Box, mount: Mount) -> Placed:
    """An empty chip that takes the whole cells nearest to the box, pins and all."""
    return figure([], snapped(grid, box).inset(surround(grid, mount)), mount)


def bearing(chip: Placed, shapes: list[Shape]) -> Placed:
    """The chip with those shapes in its window."""
    return figure(shapes, chip.window, chip.mount)


def under_band(page: BookPage) -> Box:
    """The room for text under the page's band, far enough in that bold strokes stay off the margin."""
    top, body = _band_box(page).bottom + 2.4 * page.text, page.body
    return Box.between(body.left, top, body.right, body.bottom - page.small).inset(page.stroke)


def banded(page: BookPage, title: str, items: Iterable[Placed]) -> Plan:
    """The items under a strip of board with the title on its chip; on a plain page, under the title and a rule."""
    box = _band_box(page)
    if page.folio.plain:
        box = box.inset(2 * page.stroke)
        size = min(1.9 * page.text, box.width / capitals_width(title, 1))
        shapes = [
            capitals(title, box.left, box.top + size / 2, size),
            trace(page, box.left, box.right, box.bottom, size=0),
        ]
        return page.plan([figure(shapes, box), *items])
    grid, mount = grid_in(page, box), page.design.preset.mount
    board, rim = cells_box(grid), 2 * surround(grid, mount)
    size = max(0.42 * (board.height - rim), page.least)
    widest = max(board.width - 10 * grid.cell, 0.8 * board.width)
    width = min(capitals_width(title, size) + 2.8 * size + rim, widest)
    chip = mounted(grid, centred(*grid.centre, width, board.height), mount)
    room = centred(*chip.window.centre, chip.window.width - 1.4 * size, 0.72 * chip.window.height)
    words = letter_block(
        title.upper(), room, SILK, largest=size, smallest=page.least, weight_ratio=0.14, tracking=TRACKING
    )
    return page.plan([bearing(chip, words), *items], grid, sparing(page.design.preset))


def _band_box(page: BookPage) -> Box:
    """Where the band lies, at the top of the page's body. On a board it is at least seven cells deep."""
    body = page.body
    if page.folio.plain:
        return body._replace(height=3.6 * page.text)
    rows = max(round(min(0.11 * body.height, 0.17 * body.width) / page.art_cell - 2 * EDGE), 7)
    return body._replace(height=max((rows + 2 * EDGE) * page.art_cell, 10 * page.least))
