"""A solved board as stacked shapes: ground, traces, tiles, parts, fixtures and silkscreen."""

from __future__ import annotations

from collections.abc import Container

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from etchlink.base.chance import Chance
from render.board.drawing import chips, components, hardware
from render.board.drawing.carrier import draw_carrier
from render.board.drawing.copper import Copper
from render.board.drawing.mounts import draw_fixture
from render.board.drawing.planes import draw_ground
from render.board.drawing.silkscreen import labels_for
from render.board.drawing.sketch import COPPER, SILK, Palette, Sketch
from render.board.drawing.stages import decided_cells
from render.board.figures import circle, lines_of, rectangle
from render.board.fixed.edge import FINGER, board_edge
from render.board.floor import Part
from render.board.layout import Board
from render.ink.model import Shape, Widths

DRAWINGS = vars(chips) | vars(components) | vars(hardware)
"""A package is drawn by the function of its name."""


def board_shapes(board: Board, widths: Widths, progress: float = 1.0, *, smallest_text: float = 0) -> list[Shape]:
    """The board at that stage of its solve. A later stage takes back nothing that an earlier one shows."""
    grid, style = board.grid, board.style
    shown = frozenset(decided_cells(board, progress))
    pending = board.solution.decided_at.keys() - shown
    palette = Palette(style.tones, widths, style.veins, smallest_text, style.traces.width)
    sketch = Sketch(palette, grid.matrix, grid.to_page((0, 0)))
    page = Sketch(palette, np.eye(2) * grid.cell, shapes=sketch.shapes)
    whole = Copper(board)
    copper = Copper(board, shown) if pending else whole
    stamped = _stamped_cells(board)
    labels = labels_for(board, stamped, sketch.least_text)

    draw_carrier(page, board)
    _draw_outline(sketch, board)
    ground = draw_ground(sketch, board, whole, labels, stamped, pending)
    sketch.shapes += copper.traces() + copper.raised_wires(widths.lettering)
    waiting = whole.cells - copper.cells
    _draw_tiles(sketch, board, [cell for cell in stamped if cell in shown and cell not in waiting], ground)
    _draw_landings(sketch, board, copper.cells)
    for x, y in copper.vias:
        sketch.ring(x, y, 0.34, 0.19, COPPER)
    # An island may lie over the board's edge, or under a user's tile that reaches beyond its cell.
    sketch.shapes += [Shape(SILK, island.area, outline=False) for island in board.brief.islands]
    for part in board.parts:
        if board.floor.number(part.middle) not in pending:
            draw_part(sketch, part, board.seed)
    for fixture, legs in board.fixed.fixtures.items():
        draw_fixture(page, grid, fixture, legs)
    for label in labels:
        if board.floor.number(label.owner) not in pending:
            top, left, rows, columns = label.patch
            middle = sketch.moved(left + columns / 2, top + rows / 2)
            along = middle.turned(1, 0, 0) if rows > 1 else middle
            along.text(label.text, 0, 0, label.height)
    return sketch.shapes


def draw_part(sketch: Sketch, part: Part, seed: int | str) -> None:
    own = sketch.moved(part.left, part.top).turned(part.turn, part.length, part.depth)
    chance = Chance("art", seed, "part", part.top, part.left)
    DRAWINGS[part.package](own, part.length, part.depth, chance, *([part.word] if part.word else []))


def _stamped_cells(board: Board) -> list[int]:
    """Cells whose tile has shapes, less the vias and small parts that only a net that was left off would reach."""
    wired = {own for net in board.nets for cell in net.cells for own in board.small_parts.get(cell, [cell])}
    tiles = ((cell, board.tile_at(cell)) for cell in sorted(board.solution.decided_at))
    return [cell for cell, tile in tiles if tile.shapes and (cell in wired or not tile.traces)]


def _draw_outline(sketch: Sketch, board: Board) -> None:
    """An inset board's edge is broad and bright, and stops where the board runs off its panel."""
    grid = board.grid
    pen, passes = (COPPER, 2) if grid.carrier is None else (SILK, 4)
    width = passes * sketch.palette.widths.of(pen)
    edge = board_edge(grid, board.fixed.fingers, board.brief.seams[0])
    line: BaseGeometry = shapely.boundary(shapely.buffer(edge, -width / 2, join_style="mitre"))
    if grid.carrier is not None:
        line = shapely.line_merge(shapely.intersection(line, grid.carrier.inset(0.7 * width).polygon))
    sketch.shapes.append(Shape(pen, lines=lines_of(line), width=width))


def _draw_landings(sketch: Sketch, board: Board, wired: Container[int]) -> None:
    """Where traces leave the board: its fingers, and the pads around its islands."""
    with sketch.stamped([(pin.column, pin.row) for pin in board.fixed.fingers]) as finger:
        components.fingers(finger, 1, FINGER, Chance("art", board.seed, "fingers"))
    pads = [pad for pad in board.fixed.pads if board.floor.number(pad.cell) in wired]
    for side in sorted({pad.side for pad in pads}):
        # A row of rings would pass for vias that lead nowhere. Lands say that the island is a part.
        with sketch.stamped([(pad.column, pad.row) for pad in pads if pad.side == side]) as land:
            land.turned(side).area(rectangle(0.3, 0.3, 0.4, 0.75), SILK, "black")


def _draw_tiles(sketch: Sketch, board: Board, cells: list[int], ground: BaseGeometry) -> None:
    """Each state is drawn once and stamped. A tile that is meant for the ground is left out where there is none."""
    places: dict[int, list[tuple[int, int]]] = {}
    for cell in cells:
        row, column = divmod(cell, board.grid.columns)
        if board.tile_at(cell).ground:
            pad = shapely.Polygon(sketch.to_page(circle(column + 0.5, row + 0.5, 0.4, 45)))
            if not ground.contains(pad):
                continue
        places.setdefault(board.solution.states[cell], []).append((column, row))
    for number, spots in sorted(places.items()):
        state = board.tiles.table.states[number]
        with sketch.stamped(spots) as motif:
            tile = motif.turned(state.turn).mirrored() if state.mirrored else motif.turned(state.turn)
            for figure in board.tiles.styles[number].shapes:
                tile.figure(figure)
