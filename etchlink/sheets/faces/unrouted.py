"""Numberlink as a part of the board that has not been routed yet: vias and chips, joined by the art's own traces.

Sides are numbered clockwise from the top, as on the board.
"""

from __future__ import annotations

from dataclasses import dataclass, replace

import numpy as np
import shapely

from etchlink.base.chance import Chance
from etchlink.puzzles.model import Cell
from etchlink.puzzles.numberlink.puzzle import Numberlink
from etchlink.sheets.faces.face import ANSWER_PEN, GRID_PEN, PUZZLE_PEN, PlayingField, joined
from etchlink.sheets.faces.game_rules import all_cells
from etchlink.sheets.faces.numberlink import EDGE, PAD, NumberlinkFace, blocks_of, cells_of
from render.board.drawing.chips import quad
from render.board.drawing.copper import usual_traces
from render.board.drawing.sketch import COPPER, Palette, Sketch
from render.board.figures import circle
from render.board.fixed.brief import Island, Lead
from render.board.style import Style
from render.ink.gaps import GAP
from render.ink.model import Box, Line, Shape, Widths

IGNORE_TRACES = "Ignore the traces that are already drawn."
_WAYS = np.array([(0, -1), (1, 0), (0, 1), (-1, 0)])
"""For each side, the x and y of a step out through it."""
_PINS_A_CELL, _PENS_A_PIN = 6, 6.5
_FAN_OUT = 1.7
"""The room around a chip for the vias of its spare pins, in the spacing of its pins."""


@dataclass(frozen=True)
class UnroutedFace(NumberlinkFace):
    style: Style
    widths: Widths
    art_cell: float
    """In millimetres. The board's traces take their width from it."""
    is_routed: bool = False
    """Whether the board is finished. Then it has no cell lines, and only a shape keeps its edge."""

    chamfer = 0.5
    least_trace = 0

    def ground(self, puzzle: Numberlink, field: PlayingField) -> list[Shape]:
        cells, shapes = cells_of(puzzle), []
        if not self.is_routed:
            shapes.append(Shape(GRID_PEN, lines=joined(field.partings(cells))))
            shapes += (Shape(GRID_PEN, block) for block in blocks_of(puzzle, field))
        if puzzle.outside or not self.is_routed:
            edge, width = field.area(cells).boundary - self._gates(puzzle, field), EDGE if puzzle.outside else EDGE / 2
            shapes.append(Shape(PUZZLE_PEN, lines=joined(edge), width=width * field.cell))
        return shapes + self.chips(puzzle, field)

    def pad(self, field: PlayingField, cell: Cell, ring: float, pen: str) -> Shape:
        """A via, in copper unless its pair has a pen."""
        rim = circle(*field.centre(cell), PAD * field.cell - ring / 2, 11.25)
        return Shape(pen if field.coloured else ANSWER_PEN, lines=(rim,), width=ring)

    def trace(self, puzzle: Numberlink, line: Line, field: PlayingField, pen: str) -> Shape:
        # A path must stay clear of a message's letters.
        gauge = min(self.art_cell, field.cell / 3) if puzzle.letters else self.art_cell
        return usual_traces([line], self.style.traces, gauge, pen)

    def reach(self, field: PlayingField) -> float:
        return PAD * field.cell - self.widths.art / 2

    def island(self, puzzle: Numberlink, field: PlayingField) -> Island:
        """What the puzzle asks of the board: its cells left bare, and a trace to each clue on its rim."""
        area = field.area(cells_of(puzzle)) - self._gates(puzzle, field)
        return Island(area, wired=False, leads=self._leads(puzzle, field))

    def _trace_end(self, field: PlayingField) -> float:
        """How far from a clue's centre the board's trace ends: in a ring of its own ink, and short of another's."""
        return PAD * field.cell + max(self.widths) / 2 + GAP if field.coloured else self.reach(field)

    def _leads(self, puzzle: Numberlink, field: PlayingField) -> tuple[Lead, ...]:
        """A lead for each clue on the rim, by the side that has the most room in front of it."""
        inside, leads, end = cells_of(puzzle), [], self._trace_end(field)
        for cell in sorted(puzzle.label_at):
            runs = {side: _clear_run(puzzle, cell, side) for side in (0, 2, 1, 3) if _next(cell, side) not in inside}
            if runs:
                side = max(runs, key=runs.__getitem__)
                x, y = (field.centre(cell) + end * _WAYS[side]).tolist()
                leads.append(Lead((x, y), side, field.cell / 2 - end))
        return tuple(leads)

    def _gates(self, puzzle: Numberlink, field: PlayingField) -> shapely.Geometry:
        """The openings in the edge by which the leads come in."""
        ways = [
            lead.end + np.outer((-self.widths.art, lead.run + self.art_cell), _WAYS[lead.side])
            for lead in self._leads(puzzle, field)
        ]
        half = min(0.25 * self.art_cell + 2 * max(self.widths), 0.35 * field.cell)
        return shapely.MultiLineString(ways).buffer(half, cap_style="flat")

    def chip(self, puzzle: Numberlink, field: PlayingField, room: Box, marking: str) -> list[Shape]:
        """A pin is led to each clue beside the chip, and the other pins to vias, which stay inside the chip's cells."""
        narrow = min(room.size)
        pitch = min(max(field.cell / _PINS_A_CELL, _PENS_A_PIN * max(self.widths)), narrow / 3)
        border = min(_FAN_OUT * pitch, 0.18 * narrow) if narrow > 5.5 * pitch else 0
        columns, rows = (int((side - 2 * border) / pitch + 1e-6) for side in room.size)
        corner = np.subtract(room.centre, (columns * pitch / 2, rows * pitch / 2))
        chip = Sketch(Palette(self.style.tones, self.widths), np.eye(2) * pitch, corner)
        traces = []
        for side in range(4):
            # This sketch has the chip's side along its top, with one unit from pin to pin.
            length, depth = (rows, columns) if side % 2 else (columns, rows)
            edge, spare = chip.turned(side, length, depth), [pin + 0.5 for pin in range(1, length - 1)]
            room_above = ((room.width if side % 2 else room.height) / pitch - depth) / 2
            for cell in sorted(puzzle.label_at):
                if not shapely.contains_xy(room.polygon, *field.centre(_next(cell, (side + 2) % 4))):
                    continue
                x, y = (field.centre(cell) - edge.origin) @ edge.matrix.T / pitch**2
                pin = min(spare or [length / 2], key=lambda pin: abs(pin - x))
                spare = [other for other in spare if abs(other - pin) > 0.9 and abs(other - x) > 0.7]
                bend = min(abs(x - pin), room_above)
                traces.append(edge.to_page([(pin, 0.3), (pin, 0), (x, -bend), (x, y + self._trace_end(field) / pitch)]))
            for place, pin in enumerate(spare if room_above > 1 else ()):
                y = -min(1.15 if place % 2 else 0.55, room_above - 0.55)
                edge.lines([[(pin, 0.3), (pin, y + 0.25)]], COPPER, 0.2)
                edge.ring(pin, y, 0.3, 0.17, COPPER)
        quad(chip, columns, rows, Chance(), marking)
        wires = usual_traces(traces, self.style.traces, min(self.art_cell, 1.5 * pitch), ANSWER_PEN)
        return [wires, *(replace(shape, captions=()) for shape in chip.shapes)]


def _next(cell: Cell, side: int) -> Cell:
    x, y = _WAYS[side].tolist()
    return cell[0] + y, cell[1] + x


def _clear_run(puzzle: Numberlink, cell: Cell, side: int) -> float:
    """The cells outside the shape that lie that way before the shape begins again. Open board counts as more."""
    run = 0
    while (cell := _next(cell, side)) in puzzle.outside:
        run += 1
    return run if cell in all_cells(puzzle) else puzzle.width + puzzle.height - run
