"""Where the picture is cut: at a mural's seams, and where a board runs off the page."""

from __future__ import annotations

import numpy as np
import shapely

from render.board.fixed.brief import Brief
from render.board.fixed.islands import wire_rim
from render.board.floor import BENDING, SIDEWAYS, UPRIGHT, Floor
from render.board.grid import EDGE, Grid
from render.board.masks import Mask
from render.board.tileset import TileSet
from wfc import domain_of

SEAM_CLEARANCE = 0.15
"""Cells that are kept clear on each side of a seam, since sheets never meet exactly."""
OFF_PAGE = 5
"""Cells that are solved beyond the visible box, where the buses that run off the page end unseen."""
SQUARE = 0.42
"""A trace crosses a seam square if it moves along it by less than this share of its length: 25°."""


def floor_within(grid: Grid, brief: Brief) -> Floor:
    """An empty floor, which knows the cuts."""
    inside = grid.covered_by(shapely.buffer(grid.outline, -(EDGE + 0.45) * grid.cell))
    across, down = _on_seams(grid, brief)
    seen = _visible(grid, brief, -grid.overhang)
    floor = Floor(inside, inside & _visible(grid, brief, OFF_PAGE * grid.cell), seen & ~across & ~down)
    for seam, along_it in ((across, (0, 1)), (down, (1, 0))):
        for traffic, slant in ((UPRIGHT, grid.matrix[1]), (SIDEWAYS, grid.matrix[0])):
            floor.barred[traffic] |= seam & (abs(slant @ along_it) > SQUARE * grid.cell)
        floor.barred[BENDING] |= seam & grid.upright
    unseen = inside & ~_visible(grid, brief, 3 * grid.cell)
    if unseen.any():
        wire_rim(floor, unseen, ~_visible(grid, brief, grid.overhang))
    return floor


def states_at_cuts(floor: Floor, grid: Grid, brief: Brief, tiles: TileSet) -> dict[int, int]:
    """The states that each cut cell may take. Only plain traces may be cut, and a seam cuts them square."""
    cut = floor.undecided & ~floor.whole & _visible(grid, brief, grid.overhang)
    if not cut.any():
        return {}
    plain = domain_of(
        not (style.shapes or bonds or any(piece.raised or len(piece.points) > 2 for piece in pieces))
        for style, bonds, pieces in zip(tiles.styles, tiles.bonds, tiles.pieces, strict=True)
    )
    states = dict.fromkeys(np.flatnonzero(cut).tolist(), plain)
    runs = [[np.subtract(one.points[-1], one.points[0]) @ grid.matrix for one in state] for state in tiles.pieces]
    for axis, seam in enumerate(_on_seams(grid, brief)):
        square = domain_of(all(abs(run[1 - axis]) <= SQUARE * np.hypot(*run) for run in own) for own in runs)
        for cell in np.flatnonzero(seam & cut).tolist():
            states[cell] &= square
    return states


def _on_seams(grid: Grid, brief: Brief) -> list[Mask]:
    """The cells on a seam at some x, and those on one at some y."""
    reach = grid.overhang + SEAM_CLEARANCE * grid.cell
    return [
        np.asarray((abs(grid.centres[..., axis, None] - brief.seams[axis]) < reach).any(axis=-1)) for axis in (0, 1)
    ]


def _visible(grid: Grid, brief: Brief, beyond: float) -> Mask:
    """The cells whose centres are in the visible box, or at most so many millimetres beyond it."""
    if brief.visible is None:
        return np.ones((grid.rows, grid.columns), bool)
    return grid.covered_by(brief.visible.inset(-beyond).polygon)
