"""Nets as traces and wires. Centre lines are merged into whole runs first, so no seam shows between tiles."""

from __future__ import annotations

from collections.abc import Container, Iterator, Sequence
from itertools import pairwise, takewhile

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from etchlink.base.chance import Chance
from render.board.drawing.chips import ball_fan_out
from render.board.drawing.ground import octagons
from render.board.drawing.sketch import COPPER, SILK
from render.board.figures import lines_of
from render.board.floor import Part, Pin, rows_of
from render.board.layout import Board
from render.board.style import Traces
from render.board.tidying.nets import Run
from render.board.tileset import Spot
from render.ink.model import Line, Shape
from render.ink.paths import Geometries

DOUBLE_GAUGE = 0.125
"""From the centre line to each rail of a double trace, in cells."""
WIRE_WIDTH, RAIL_WIDTH = 0.34, 0.62
PAIR_GAP = 0.17
"""Between the two traces of a coupled pair."""


class Copper:
    """The centre lines of a board's nets on the page, by the way in which they are drawn."""

    def __init__(self, board: Board, shown: Container[int] | None = None) -> None:
        """With ``shown``, only as much of each trace as has grown from one of its ends through those cells."""
        self._board, self._shown = board, shown
        number, traces = board.floor.number, board.style.traces
        self._tails = {number(pin.cell): tail for pin, tail in board.fixed.landings if board.floor.holds(pin.cell)}
        """For a pin of one of the sheet's items or of a ball grid, the line from its mouth to where its trace ends."""
        for legs in board.fixed.fixtures.values():
            self._tails |= {number(leg.pin.cell): (leg.pin.mouth, leg.end) for leg in legs}
        for part in board.parts:
            if part.package == "bga":
                self._tails |= {number(pin.cell): line for pin, line in _fanned_out(part)}
        self.plain: list[Line] = []
        self.heavy: list[Line] = []
        self.rails: list[Line] = []
        self.double: list[Line] = []
        self.wires: list[Line] = []
        self.cells: set[int] = set()
        """The cells that the lines pass through."""

        supplies = (part for part in board.parts if part.spec.is_supply)
        powered = {number(pin.cell) for part in supplies for pin in part.signal_pins()}
        abreast, coupled = {number(pin.cell) for pin in board.abreast}, self._coupled()
        for net in board.nets:
            luck = Chance("art", board.seed, "trace", net.cells[0]).share()
            kind = self.double if luck < traces.double else self.plain
            if luck > 1 - traces.heavy and abreast.isdisjoint(net.ends):
                kind = self.heavy
            if not powered.isdisjoint(net.ends):
                kind = self.rails
            for run in net.runs:
                if run.cells[0] in coupled:
                    self.cells.update(run.cells)
                    self.plain.append(board.grid.to_page(coupled[run.cells[0]]))
                else:
                    (self.wires if run.raised else kind).extend(self._lines(run))

        reached = {cell for net in board.nets for cell in net.ends}
        stubs = [tail for pin, tail in board.fixed.landings if number(pin.cell) not in reached]
        inland = board.grid.outline.buffer(-0.4 * board.grid.cell)
        self.vias = [tail[0] for tail in stubs if shapely.contains_xy(inland, *board.grid.to_page(tail[0]))]
        """In cells: where a lead ends that no net has reached."""
        (self.double if traces.double > 0.5 else self.plain).extend(map(board.grid.to_page, stubs))

    def traces(self) -> list[Shape]:
        cell, style = self._board.grid.cell, self._board.style.traces
        widths = ((self.plain, style.width), (self.heavy, style.heavy_width), (self.rails, _rail_width(style)))
        shapes = [Shape(COPPER, lines=tuple(lines), width=width * cell) for lines, width in widths]
        return [*shapes, _doubled(self.double, style, cell, COPPER)] if self.double else shapes

    def raised_wires(self, pen_width: float) -> list[Shape]:
        """Each is an outlined sleeve. The traces run right up to it, and so are seen to pass beneath."""
        reach = max(WIRE_WIDTH * self._board.grid.cell / 2, 1.2 * pen_width)
        return [Shape(SILK, shapely.union_all(_widened(self.wires, reach)))] if self.wires else []

    def keep_outs(self, clearance: float) -> list[BaseGeometry]:
        """Where no other copper may lie: along the lines, and around their ends."""
        grid, style = self._board.grid, self._board.style.traces
        lines, reach = self.plain + self.heavy + self.double + self.wires, style.width / 2 + clearance
        rails = _widened(self.rails, (_rail_width(style) / 2 + clearance) * grid.cell)
        ends = [line[end] for line in lines + self.rails for end in (0, -1)]
        return [*_widened(lines, reach * grid.cell), *rails, *octagons(grid, ends, reach)]

    def _coupled(self) -> dict[int, Line]:
        """The two lines of each pair that is all there, drawn close together, by the first cell of each run."""
        net_at = {cell: net for net in self._board.nets for cell in net.ends}
        lines: dict[int, Line] = {}
        for pins in self._board.pairs:
            cells = [self._board.floor.number(pin.cell) for pin in pins]
            runs = [run for cell in cells if cell in net_at for run in net_at[cell].runs]
            if len(runs) == 2 and all(self._grown(run.cells) == len(run.cells) for run in runs):
                whole = {run.cells[0]: self._points(run, 0, len(run.cells)) for run in runs}
                left, right = (line if first in cells else line[::-1] for first, line in whole.items())
                pair = _drawn_together(left, right, (PAIR_GAP + self._board.style.traces.width) / 2)
                lines.update(zip(whole, pair, strict=False))
        return lines

    def _grown(self, cells: Sequence[int]) -> int:
        """How many at the head of these cells are shown."""
        shown = self._shown
        return len(cells) if shown is None else len(list(takewhile(shown.__contains__, cells)))

    def _lines(self, run: Run) -> Iterator[Line]:
        """A run's lines. An unfinished trace shows only from its ends, never in dashes. A wire shows only whole."""
        count, head = len(run.cells), self._grown(run.cells)
        stretches = [(0, count)] if head == count else [(0, head), (count - self._grown(run.cells[::-1]), count)]
        for first, last in stretches:
            if last - first == count or (last - first > 1 and not run.raised):
                self.cells.update(run.cells[first:last])
                yield self._board.grid.to_page(self._points(run, first, last))

    def _points(self, run: Run, first: int, last: int) -> list[Spot]:
        """The corners of the line through a stretch of a run's cells."""
        points = run.points(first, last)
        if tail := self._tails.get(run.cells[first]):
            points[:2] = tail[::-1]
        if tail := self._tails.get(run.cells[last - 1]):
            points[-2:] = tail
        return _corners(points)


def usual_traces(lines: Sequence[Line], style: Traces, cell: float, pen: str) -> Shape:
    """Centre lines drawn as most of a board's are, where its cells are that many millimetres."""
    if lines and style.double > 0.5:
        return _doubled(lines, style, cell, pen)
    return Shape(pen, lines=tuple(lines), width=style.width * cell)


def _fanned_out(part: Part) -> Iterator[tuple[Pin, tuple[Spot, ...]]]:
    """Each pin of a ball grid, with the line from its mouth to its ball."""
    lines = list(ball_fan_out(part.length))
    for row in sorted(rows_of(part.pins()), key=lambda row: row[0].side):
        for pin, line in zip(row, lines, strict=True):
            yield pin, tuple(dict.fromkeys((round(part.left + x, 6), round(part.top + y, 6)) for x, y in line))
        lines = [[(part.length - y, x) for x, y in line] for line in lines]


def _rail_width(style: Traces) -> float:
    return min(RAIL_WIDTH, 3 * style.width)


def _doubled(lines: Sequence[Line], style: Traces, cell: float, pen: str) -> Shape:
    rails = shapely.union_all(_widened(lines, DOUBLE_GAUGE * cell)).boundary
    return Shape(pen, lines=lines_of(rails), width=min(style.width, DOUBLE_GAUGE * 0.85) * cell)


def _drawn_together(left: list[Spot], right: list[Spot], reach: float) -> list[Line]:
    """Two lines that run side by side, each brought to ``reach`` from their middle but for its two ends."""
    if len(left) != len(right):
        return []
    middle = np.add(left, right) / 2
    steps = np.diff(middle, axis=0)
    lengths = np.hypot(*steps.T)
    if min(lengths[0], lengths[-1]) < 1.7 or lengths.sum() < 6:
        return []
    ways = steps / lengths[:, None]
    # At a bend the offset runs along the mitre: the sum of the two normals, stretched to keep its distance from both.
    before, after = np.vstack([ways[:1], ways]), np.vstack([ways, ways[-1:]])
    to_right = (before + after)[:, ::-1] * (-1, 1) / (1 + (before * after).sum(axis=1, keepdims=True))
    lines = []
    for line, hand in ((left, -1), (right, 1)):
        close, taper = middle + hand * reach * to_right, 0.5 - reach
        start = [line[0], line[0] + ways[0], close[0] + (1 + taper) * ways[0]]
        end = [close[-1] - (1 + taper) * ways[-1], line[-1] - ways[-1], line[-1]]
        lines.append(np.vstack([start, close[1:-1], end]).round(9))
    return lines


def _corners(points: list[Spot]) -> list[Spot]:
    """The ends of a line and the points at which it bends."""
    kept = [points[0]]
    for (x, y), (next_x, next_y) in pairwise(points[1:]):
        if abs((x - kept[-1][0]) * (next_y - y) - (y - kept[-1][1]) * (next_x - x)) > 1e-7:
            kept.append((x, y))
    return [*kept, points[-1]]


def _widened(lines: Sequence[Line], reach: float) -> Geometries:
    return shapely.buffer(list(map(shapely.LineString, lines)), reach, cap_style="flat", join_style="mitre")
