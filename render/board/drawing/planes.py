"""A solved board's ground: a few planes, the rail that joins them, their vias, and the spokes of the pads they meet."""

from __future__ import annotations

import math
from collections.abc import Callable, Set

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from render.board.drawing.copper import Copper
from render.board.drawing.ground import HALF_NECK, MARGIN, cell_areas, octagons, pour
from render.board.drawing.silkscreen import Label
from render.board.drawing.sketch import COPPER, Sketch
from render.board.figures import arc
from render.board.fixed.edge import FINGER
from render.board.fixed.fixtures import footprint
from render.board.floor import Part, window_of
from render.board.layout import Board
from render.board.masks import Mask
from render.board.packages import PACKAGES
from render.board.tileset import Spot

SMALLEST_PLANE, SMALLEST_INLAND = 36, 150
"""In square cells: by the board's edge, and away from it. Smaller pieces are scraps, and are left bare."""
MOST_PLANES = 6
LEAST_FRONTAGE = 6
"""Cells of the board's edge that a plane runs along, if it counts as by the edge."""
MOAT = 0.3
"""Cells of bare board that the spokes of a hole or a pad cross."""
PAD = 0.34
"""A via's radius."""
STITCH, STITCH_ROOM = 0.24, 0.75
"""A stitching via's radius, and the least from its centre to the plane's edge, in cells."""


def draw_ground(
    sketch: Sketch, board: Board, copper: Copper, labels: list[Label], stamped: list[int], pending: Set[int]
) -> BaseGeometry:
    """Returns as much of the planes as is drawn: all but the cells that are ``pending`` at this stage of the solve."""
    ground, grid = board.style.ground, board.grid
    if not ground.on:
        return shapely.Polygon()
    clearance = max(ground.clearance, 2 * sketch.pen) + HALF_NECK
    earthed = {_middle(part): part.length / 2 - 0.1 for part in board.parts if part.package == "hole"}
    vias = []
    for cell in stamped:
        tile, (row, column) = board.tile_at(cell), divmod(cell, grid.columns)
        if tile.traces and cell not in board.small_parts:
            if tile.thermal:
                earthed[column + 0.5, row + 0.5] = PAD
            else:
                vias.append(grid.centres[row, column])

    keep_outs = copper.keep_outs(clearance) + _keep_outs(board, labels, stamped, clearance)
    poured = pour(grid, [*keep_outs, *octagons(grid, vias, PAD + clearance)], board.brief.visible)
    moats = [octagons(grid, grid.to_page(at), radius + MOAT)[0] for at, radius in earthed.items()]
    planes = shown = _largest(board, shapely.difference(poured, shapely.union_all(moats)))
    if pending:
        open_cells = np.zeros_like(board.floor.whole)
        open_cells.flat[list(pending)] = True
        shown = shapely.difference(planes, shapely.union_all(cell_areas(grid, open_cells, 1.3)))
        pieces = shapely.get_parts(shown)
        shown = shapely.MultiPolygon(list(pieces[shapely.area(pieces) > SMALLEST_PLANE * grid.cell**2]))
    sketch.polygon(shown, COPPER, ground.tone)
    if ground.stitch:
        # An inset board's broad edge leaves no room for a rail.
        if grid.carrier is None and not pending:
            _draw_rail(sketch, board, planes)
        _draw_stitches(sketch, board, planes, shown)
    shapely.prepare(shown)
    for at, radius in earthed.items():
        _draw_spokes(sketch, at, radius, shown)
    return shown


def _middle(part: Part) -> Spot:
    return part.left + part.length / 2, part.top + part.depth / 2


def _largest(board: Board, poured: BaseGeometry) -> BaseGeometry:
    """The largest pieces, until the ground has its share of the open board; and half as much again by the edge.

    There the rail joins them into one, so they do not look like scraps.
    """
    grid, floor = board.grid, board.floor
    share = board.style.ground.share * floor.vacant.sum() * grid.cell**2
    rail = grid.outline.buffer(-(MARGIN + 0.1) * grid.cell).boundary
    planes: list[shapely.Polygon] = []
    for piece in sorted(shapely.get_parts(poured), key=lambda piece: -round(piece.area, 3)):
        by_the_edge = piece.intersection(rail).length > LEAST_FRONTAGE * grid.cell
        least, most = (SMALLEST_PLANE, 1.5 * share) if by_the_edge else (SMALLEST_INLAND, share)
        if piece.area > least * grid.cell**2 and math.fsum(plane.area for plane in planes) <= most:
            planes.append(piece)
    return shapely.MultiPolygon(planes[:MOST_PLANES])


def _draw_spokes(sketch: Sketch, at: Spot, radius: float, planes: BaseGeometry) -> None:
    """Spokes cross the moat wherever there is ground on its far side: up to four from a pad, and eight from a hole."""
    starts, ends, beyond = (arc(*at, radius + out, 0, 315, 45) for out in (-0.1, MOAT, MOAT + 0.2))
    meets = np.asarray(shapely.contains_xy(planes, *sketch.to_page(beyond).T))
    if radius == PAD:
        # A pad's spokes are square to the grid, and slant only if none of those would meet the ground.
        meets[1::2] &= not meets[::2].any()
    if meets.any():
        sketch.lines(list(np.stack([starts, ends], axis=1)[meets]), COPPER, sketch.palette.trace_width)


def _under(board: Board, chosen: Callable[[str], bool]) -> Mask:
    """The cells of the parts whose package is chosen, and of the board's own fingers."""
    cells, fingers = np.zeros_like(board.floor.whole), board.fixed.fingers
    if fingers:
        cells[fingers[0].row : fingers[0].row + FINGER, fingers[0].column : fingers[-1].column + 1] = True
    for part in board.parts:
        if chosen(part.package):
            cells[part.window()] = True
    return cells


def _is_boxy(package: str) -> bool:
    return not PACKAGES[package].is_round


def _keep_outs(board: Board, labels: list[Label], stamped: list[int], clearance: float) -> list[BaseGeometry]:
    grid, taken = board.grid, _under(board, _is_boxy)
    in_nets = {*stamped, *(cell for net in board.nets for cell in net.ends)}
    taken.flat[list(in_nets.intersection(board.small_parts))] = True
    for label in labels:
        taken[window_of(*label.patch)] = True
    keep_outs = list(cell_areas(grid, taken, clearance - 0.2))
    keep_outs += [footprint(grid, one).inset(-(clearance - 0.1) * grid.cell).polygon for one in board.fixed.fixtures]
    keep_outs += [island.area.buffer((clearance + 0.3) * grid.cell, quad_segs=3) for island in board.brief.islands]
    for part in board.parts:
        # A mounting hole is earthed, so the ground is poured right round it.
        if part.spec.is_round and part.package != "hole":
            keep_outs += [*octagons(grid, grid.to_page(_middle(part)), part.length / 2 + clearance)]
    return keep_outs


def _draw_rail(sketch: Sketch, board: Board, planes: BaseGeometry) -> None:
    """The rail joins the planes along the board's edge, and breaks for whatever stands there."""
    grid, fingers = board.grid, _under(board, lambda package: package == "fingers")
    rail = shapely.boundary(shapely.buffer(grid.outline, -MARGIN * grid.cell))
    breaks = [shapely.buffer(planes, 0.02 * grid.cell, quad_segs=1), *cell_areas(grid, _under(board, _is_boxy), 0.1)]
    breaks += [*cell_areas(grid, fingers, 1.4), *(footprint(grid, one).polygon for one in board.fixed.fixtures)]
    stretches = shapely.get_parts(shapely.line_merge(shapely.difference(rail, shapely.union_all(breaks))))
    sketch.lines(
        [grid.to_cells(shapely.get_coordinates(line)) for line in stretches if line.length > grid.cell], COPPER
    )


def _draw_stitches(sketch: Sketch, board: Board, planes: BaseGeometry, shown: BaseGeometry) -> None:
    """Vias that join the planes to the ground on the far side: on a staggered lattice, and one at least in each."""
    grid, pitch = board.grid, board.style.ground.stitch
    rows, columns = np.indices((grid.rows, grid.columns))
    lattice = (rows % pitch == 0) & ((columns + rows // pitch * pitch) % (2 * pitch) == 0)
    places = np.zeros_like(lattice)
    for room in shapely.buffer(shapely.get_parts(planes), -STITCH_ROOM * grid.cell, quad_segs=2):
        own = board.bare & grid.covered_by(room)
        if (own & lattice).any():
            places |= own & lattice
        elif own.any():
            cells = np.flatnonzero(own)
            places.flat[cells[len(cells) // 2]] = True
    with sketch.stamped(np.argwhere(places & grid.covered_by(shown))[:, ::-1]) as via:
        via.disc(0.5, 0.5, max(STITCH, 1.6 * sketch.pen), COPPER)
