"""Where the puzzles of a page go on its board, and the compositions that make one page unlike the next."""

from __future__ import annotations

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np
import shapely

from etchlink.base.chance import Chance
from etchlink.base.lengths import Point
from etchlink.design.book import PER_PAGE
from etchlink.sheets.book.art import cells_box, grid_in, lattice, snapped, sparing
from etchlink.sheets.book.grids import Extent
from etchlink.sheets.book.page import BookPage
from etchlink.sheets.faces.face import PlayingField
from render.board.fixed.fixtures import Mount, surround
from render.board.grid import Grid
from render.board.style import Style
from render.ink.model import Box

NARROWEST_NAMEPLATE = 17.0
"""In heights of small text: room for a number and a level."""
CUT_CLEARANCE = 6
"""The art cells that must lie between a chip's window and a cut in the board."""


@dataclass(frozen=True)
class Composition:
    x: float
    y: float
    """The share of the spare room that lies left of a chip, and above it. Every second chip is mirrored."""
    largest: float = 8.0
    """The largest cell, in heights of running text. A small puzzle leaves the rest of its page to the board."""
    mount: Mount | None = None
    """``None`` for the preset's own."""
    holes: bool = False
    fingers: bool = False
    cuts: tuple[Sequence[Point], ...] = ()
    """Polygons that are cut from the board where they keep clear of the chips, in shares of its width and height."""
    is_mirrored: bool = False


COMPOSITIONS = (
    Composition(0.5, 0.5, holes=True),
    # An expansion card, with a step beside its contacts.
    Composition(0.5, 0.0, mount="module", fingers=True, cuts=(((-1, 0.9), (0.16, 0.9), (0.16, 2), (-1, 2)),)),
    # A board in the shape of an L.
    Composition(
        1.0, 1.0, largest=6.2, holes=True, cuts=(((-1, -1), (0.42, -1), (0.42, 0.12), (0.36, 0.16), (-1, 0.16)),)
    ),
    Composition(0.0, 0.08, largest=6.2, mount="pads", holes=True, cuts=(((1.1, 0.73), (1.1, 1.1), (0.56, 1.1)),)),
    # A board with bevelled shoulders.
    Composition(
        0.5,
        1.0,
        mount="pads",
        cuts=(((-0.1, -0.1), (0.4, -0.1), (-0.1, 0.24)), ((1.1, -0.1), (0.6, -0.1), (1.1, 0.24))),
    ),
    # A board with a bay in its foot.
    Composition(
        1.0,
        0.0,
        largest=7.0,
        holes=True,
        cuts=(((0.26, 1.1), (0.26, 0.9), (0.32, 0.86), (0.68, 0.86), (0.74, 0.9), (0.74, 1.1)),),
    ),
    Composition(0.0, 0.72, largest=6.2, mount="module", fingers=True),
)
CENTRED, WORKSHEET = Composition(0.5, 0.5), Composition(0.5, 0.5, largest=6.8)
"""For pages with no board. Larger cells would cost a copier ink, and a pencil does not need them."""


@dataclass(frozen=True)
class _Spacing:
    between: int
    edge: int = 0
    """Cells of the grid between two chips, and from a chip to the edge of the board."""
    worth: float = 1.0
    """The spacing is taken if it leaves the puzzles' cells this many times their least size."""
    nameplate: float = 2.5
    padding: float = 0.6
    """The depth of the nameplate, and the margin inside a chip's window, in heights of small text."""
    mount: Mount | None = None
    """A mount that takes less room than the composition's."""


ON_A_BOARD = (
    _Spacing(edge=5, between=7, worth=1.7, nameplate=4.0, padding=1.0),
    _Spacing(edge=4, between=5, worth=1.45, nameplate=3.6, padding=1.0),
    _Spacing(edge=2, between=4, worth=1.3, nameplate=3.2, padding=1.0),
    _Spacing(edge=1, between=3, worth=1.15, nameplate=3.2, padding=1.0),
    _Spacing(between=3, worth=1.05),
    _Spacing(between=1),
    _Spacing(between=1, mount="pads"),
    _Spacing(between=1, mount="pad_rows"),
    _Spacing(between=0, mount="pad_rows"),
    _Spacing(between=0, mount="plate"),
)
"""From roomy to tight: the art gives way before the puzzle does."""
UNROUTED = (
    _Spacing(edge=6, between=8, worth=1.3, nameplate=14.0, mount="plate"),
    _Spacing(edge=5, between=6, worth=1.1, nameplate=14.0, mount="plate"),
    _Spacing(edge=3, between=5, nameplate=13.0, mount="plate"),
    _Spacing(between=1, nameplate=7.0, mount="plate"),
    _Spacing(between=0, nameplate=4.5, mount="plate"),
)
"""Only the nameplate is mounted. The rest of its depth is board, for the traces that lead to the top row.

A trace needs about four free cells ahead to reach even a resistor, so the puzzle's cells shrink before that room does.
"""
ON_PAPER = (_Spacing(between=40, nameplate=4.0, padding=0.0), _Spacing(between=12, padding=0.0))
"""For a page with no board, whose grid has ten cells to the height of small text."""


@dataclass(frozen=True)
class Chip:
    window: Box
    """What is mounted on the board: the puzzle with its nameplate, or the nameplate alone if the puzzle is unrouted."""
    mount: Mount | None
    field: PlayingField
    nameplate: Box


@dataclass(frozen=True)
class Placement:
    chips: list[Chip]
    grid: Grid | None = None
    style: Style | None = None


def _composition_of(page: BookPage) -> Composition:
    """Pages go round the compositions in an order that the seed sets, and mirror them on every second round."""
    rounds, turn = divmod(page.folio.number, len(COMPOSITIONS))
    composition = Chance("compositions", page.design.board_seed).shuffled(COMPOSITIONS)[turn]
    return replace(composition, is_mirrored=rounds % 2 == 1)


def place_on_board(page: BookPage, box: Box, extents: Sequence[Extent]) -> Placement | None:
    """A board that fills ``box`` and a chip for each puzzle, or ``None`` if their cells would be too small."""
    if min(box.size) < NARROWEST_NAMEPLATE * page.small:
        return None
    grid, composition = grid_in(page, box), _composition_of(page)
    usual = composition.mount or page.design.preset.mount
    spacings = UNROUTED if page.folio.unrouted else [replace(one, mount=one.mount or usual) for one in ON_A_BOARD]
    if not (chips := _roomiest(page, grid, extents, composition, spacings)):
        return None
    style = sparing(page.design.preset, composition.holes, composition.fingers)
    return Placement(chips, _with_cuts(grid, box, composition, chips), style)


def place_on_paper(page: BookPage, box: Box, extents: Sequence[Extent]) -> Placement | None:
    """Each puzzle under its nameplate in an even share of ``box``, or ``None`` if their cells would be too small."""
    composition = WORKSHEET if page.folio.worksheet else CENTRED
    chips = _roomiest(page, lattice(page, box, page.small / 10), extents, composition, ON_PAPER)
    return Placement(chips) if chips else None


def _roomiest(
    page: BookPage, grid: Grid, extents: Sequence[Extent], composition: Composition, spacings: Sequence[_Spacing]
) -> list[Chip]:
    """The chips at the first spacing that leaves their cells large enough; empty if none does.

    They stand in the rows and columns with the most ease, which is the smallest ratio of a cell to its least size.
    """
    count = next(number for number in PER_PAGE if number >= len(extents))
    for spacing in spacings:
        board, rim = cells_box(grid).inset(spacing.edge * grid.cell), _rim(page, grid, spacing)
        best_ease, best = 0.0, []
        for across in (across for across in range(1, count + 1) if count % across == 0):
            slots = board.grid(count // across, across, spacing.between * grid.cell)
            width, height = (math.floor(side / grid.cell + 1e-6) * grid.cell - 2 * rim for side in slots[0].size)
            cells = [extent.cell_in(width, height - spacing.nameplate * page.small) for extent in extents]
            ease = min(cell / extent.least for cell, extent in zip(cells, extents, strict=True))
            if ease > best_ease and width >= NARROWEST_NAMEPLATE * page.small:
                best_ease, best = ease, list(zip(slots, extents, cells, strict=False))
        if best_ease >= spacing.worth:
            return [
                _chip(page, grid, spacing, composition, place, slot, extent, cell)
                for place, (slot, extent, cell) in enumerate(best)
            ]
    return []


def _rim(page: BookPage, grid: Grid, spacing: _Spacing) -> float:
    """The millimetres that a chip takes on each side of its puzzle."""
    return (surround(grid, spacing.mount) if spacing.mount else 0) + spacing.padding * page.small


def _chip(
    page: BookPage,
    grid: Grid,
    spacing: _Spacing,
    composition: Composition,
    place: int,
    slot: Box,
    extent: Extent,
    cell: float,
) -> Chip:
    """The chip at ``place`` on its page, within its slot, with cells of up to ``cell``."""
    rim, plate, padding = _rim(page, grid, spacing), spacing.nameplate * page.small, spacing.padding * page.small
    wide, deep = extent.size(min(cell, max(composition.largest * page.text, extent.least)))
    wide = max(wide, NARROWEST_NAMEPLATE * page.small)
    width, height = (math.ceil((side + 2 * rim) / grid.cell - 1e-6) * grid.cell for side in (wide, deep + plate))
    is_second = place % 2 == 1
    x = composition.x if composition.is_mirrored == is_second else 1 - composition.x
    left, top = slot.left + x * (slot.width - width), slot.top + composition.y * (slot.height - height)
    inside = snapped(grid, Box(left, top, width, height)).inset(rim)
    field = extent.field_in(Box(inside.left, inside.top + plate, inside.width, inside.height - plate), page)
    nameplate = Box(inside.left, inside.top - padding / 4, inside.width, min(0.85 * plate, 3.4 * page.small))
    if page.folio.unrouted:
        nameplate = nameplate._replace(width=min(inside.width, 40 * page.small), height=2.6 * page.small)
    return Chip((nameplate if page.folio.unrouted else inside).inset(-padding), spacing.mount, field, nameplate)


def _with_cuts(grid: Grid, box: Box, composition: Composition, chips: Sequence[Chip]) -> Grid:
    """The grid with the composition's cuts taken out of its outline, but for any that would come near a chip."""
    outline, taken = grid.outline, shapely.union_all([chip.window.polygon | chip.field.box.polygon for chip in chips])
    for corners in composition.cuts:
        shares = np.array(corners, float)
        if composition.is_mirrored:
            shares[:, 0] = 1 - shares[:, 0]
        cut = shapely.Polygon(shares * box.size + (box.left, box.top))
        if cut.distance(taken) > CUT_CLEARANCE * grid.cell:
            outline = outline.difference(cut)
    # Shrinking the board and growing it again rounds its new corners.
    return replace(grid, outline=outline.buffer(-grid.cell).buffer(grid.cell, quad_segs=4))
