"""Train Tracks as a bus between two edge connectors, with the counts as silkscreen.

Lengths are in cells unless they say otherwise.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import shapely

from etchlink.base.lengths import Point
from etchlink.puzzles.model import Cell, Mark
from etchlink.puzzles.tracks.puzzle import DOWN, LEFT, OFFSET, RIGHT, SIDES_OF, UP, End, Tracks, beside, side_towards
from etchlink.sheets.faces import plain
from etchlink.sheets.faces.face import ANSWER_PEN, GRID_PEN, PUZZLE_PEN, Face, PlayingField, Rim, joined
from etchlink.sheets.faces.game_rules import GameRules, all_cells, links_among, place_of, rows_and_columns
from render.board.figures import circle
from render.ink.lettering import letter, text_width
from render.ink.model import Line, Shape

# A turn is two bends of 45°, each this far from the cell's centre. A loose end stops there too, so that it lies
# along whichever piece it becomes.
BEND = 0.25
LANE_PITCH = 0.2
BUS_STROKES = (0.49, 0.31, 0.09)
"""On the page to play on, three traces are strokes of ink, paper and ink over each other."""
COUNT_HEIGHT = 0.48
TAB_DEPTH, TAB_HALF_WIDTH, TAB_CHAMFER = 0.86, 0.42, 0.14
CONNECTOR_DEPTH = 0.92
# Where a connector shares its place with a count, it keeps within this and the count stands beyond.
SHALLOW_DEPTH = 0.46
# On the plain face, how far a rail and the end of a sleeper lie from the middle of the track.
GAUGE, SLEEPER = 0.14, 0.25


@dataclass(frozen=True)
class _Bus:
    """The parallel traces that stand for the track. Widths are in millimetres."""

    lanes: tuple[float, ...]
    """How far each trace lies from the middle."""
    given_width: float
    answer_width: float

    @staticmethod
    def on(field: PlayingField) -> _Bus:
        """Three traces if the pen can keep them apart, and otherwise one that is plainly bolder than the grid."""
        pen, cell = field.pen_width, field.cell
        pitch = LANE_PITCH * cell
        if pitch >= 3 * pen:
            return _Bus((-LANE_PITCH, 0.0, LANE_PITCH), 0.66 * pitch, max(pen, 0.44 * pitch))
        return _Bus((0.0,), max(1.8 * pen, 0.4 * cell), max(1.5 * pen, 0.25 * cell))


@dataclass(frozen=True)
class _Outside:
    """The place just outside one side of a border cell, where a count or a connector stands."""

    field: PlayingField
    cell: Cell
    side: int

    def points(self, *points: Point) -> Line:
        """Where those points lie on the page. Each is given in cells: outwards from the side's middle, and along it."""
        down, right = OFFSET[self.side]
        steps = np.add(points, (0.5, 0)) @ [(right, down), (-down, right)]
        placed: Line = steps * self.field.cell + self.field.centre(self.cell)
        return placed

    def tab(self, pen: str, depth: float, half_width: float, bevel: float) -> Shape:
        """An outline that stands out from the side, with its two far corners bevelled."""
        half = (0, half_width), (depth - bevel, half_width), (depth, half_width - bevel)
        return Shape(pen, lines=(self.points(*half, *((out, -across) for out, across in half[::-1])),))


class TracksFace(Face[Tracks]):
    rim = Rim(1.0, 1.0, 1.0, 1.0)
    legend = "A ring is track whose shape is not yet known."
    sketch_legend = "Dotted lines are ways that track could go, or that a what-if tries."

    @property
    def plain(self) -> Face[Tracks]:
        return PLAIN_FACE

    def game_rules(self, puzzle: Tracks) -> GameRules:
        links = links_among(puzzle, all_cells(puzzle))
        ends, pieces = [end.cell for end in puzzle.ends], dict(puzzle.givens)
        # The player can change no link of a printed piece. Those that the piece uses are given.
        barred = {link for cell in pieces for link in links[cell]}
        laid = {place_of(puzzle, cell, beside(cell, side)) for cell in pieces for side in SIDES_OF[pieces[cell]]}
        given = {place_of(puzzle, cell) for cell in (*ends, *pieces)} | (laid & barred)
        everywhere = {place for cell, around in links.items() for place in (place_of(puzzle, cell), *around)}
        totals = zip(rows_and_columns(puzzle), puzzle.row_counts + puzzle.column_counts, strict=True)
        return GameRules(
            "Drag to lay track, and back to lift it. Tap track to lift one piece. "
            "Tap an empty cell to cross it out, and again if it must hold track.",
            places=sorted(everywhere - given - barred),
            counts=[
                (around, [2 - ends.count(cell)] if cell in ends else [0, 2], "Track stops short in the marked cells.")
                for cell, around in links.items()
            ]
            + [(line, [total], "The marked rows or columns do not match their numbers.") for line, total in totals],
            joins=[(place_of(puzzle, ends[0]), place_of(puzzle, ends[1]))],
            given=sorted(given),
            printed=[(place_of(puzzle, cell), 0.5) for cell in pieces],
            exits=[(place_of(puzzle, cell), *OFFSET[side]) for cell, side in puzzle.ends],
            totals=(puzzle.row_counts, puzzle.column_counts),
            strokes=BUS_STROKES,
        )

    def clues(self, puzzle: Tracks, field: PlayingField) -> list[Shape]:
        bus, counts = _Bus.on(field), _count_places(puzzle)
        shapes = [field.grid()]
        for place, count in counts.items():
            shapes += _count(_Outside(field, *place), count, beyond_connector=place in puzzle.ends)
        for end, other in (puzzle.ends, puzzle.ends[::-1]):
            # On one side, two cells differ only in their row or only in their column.
            near_other = end.side == other.side and abs(sum(end.cell) - sum(other.cell)) < 2
            shapes += _connector(_Outside(field, *end), bus, shallow=end in counts, narrow=end in counts or near_other)
        shapes.append(_traces(dict(puzzle.givens), field, bus, PUZZLE_PEN, bus.given_width))
        return shapes

    def marks(self, puzzle: Tracks, field: PlayingField, marks: Sequence[Mark]) -> list[Shape]:
        pieces = _laid_pieces(puzzle, marks)
        # A ring stands in a cell that holds track whose piece is not known yet.
        unknown = sorted(cell for cell, sides in pieces.items() if sides.bit_count() < 2)
        rings = tuple(circle(*field.centre(cell), 0.13 * field.cell) for cell in unknown)
        shapes = self.track(pieces, field), Shape(ANSWER_PEN, lines=rings, width=0.06 * field.cell)
        return [shape for shape in (*shapes, field.crosses(marks)) if shape.lines]

    def track(self, pieces: dict[Cell, int], field: PlayingField) -> Shape:
        """The pieces that the solver has laid, each given as the sides that it joins."""
        bus = _Bus.on(field)
        return _traces(pieces, field, bus, ANSWER_PEN, bus.answer_width)


class PlainTracksFace(TracksFace):
    """Rails on sleepers that run from A to B, with bare counts."""

    def reworded(self, rule: str) -> str:
        return rule.replace("the two connectors", "A and B")

    def clues(self, puzzle: Tracks, field: PlayingField) -> list[Shape]:
        def label(text: str, place: End) -> Shape:
            return plain.figure(text, _Outside(field, *place).points((0.5, 0))[0], field)

        counts = _count_places(puzzle)
        shapes = [field.grid(), plain.borders([field.box.polygon], field)]
        shapes += [label(str(count), place) for place, count in counts.items()]
        for name, end in zip("AB", puzzle.ends, strict=True):
            shapes.append(plain.corner_note(name, end.cell, field) if end in counts else label(name, end))
        return shapes + _rails(dict(puzzle.ends) | dict(puzzle.givens), field)

    def track(self, pieces: dict[Cell, int], field: PlayingField) -> Shape:
        curves = shapely.MultiLineString([_curve(cell, sides, field) for cell, sides in pieces.items() if sides])
        return Shape(ANSWER_PEN, lines=joined(curves), width=0.22 * field.cell)


def _laid_pieces(puzzle: Tracks, marks: Sequence[Mark]) -> dict[Cell, int]:
    """For each cell that the marks put track in, the sides that it is known to join. Given pieces are left out."""
    pieces: dict[Cell, int] = defaultdict(int)
    for cell, to, on in marks:
        if on and to:
            pieces[cell] |= side_towards(cell, to)
            pieces[to] |= side_towards(to, cell)
        elif on:
            pieces.setdefault(cell, 0)
    for cell, side in puzzle.ends:
        if cell in pieces:
            pieces[cell] |= side
    for cell, _ in puzzle.givens:
        pieces.pop(cell, None)
    return pieces


def _count_places(puzzle: Tracks) -> dict[End, int]:
    """Each count by the place where it stands: above and on the right, or opposite if that avoids the connectors."""
    taken = {end.side for end in puzzle.ends}
    row, column_side = (puzzle.height - 1, DOWN) if taken & {UP, DOWN} == {UP} else (0, UP)
    column, row_side = (0, LEFT) if taken & {LEFT, RIGHT} == {RIGHT} else (puzzle.width - 1, RIGHT)
    return {End((row, index), column_side): count for index, count in enumerate(puzzle.column_counts)} | {
        End((index, column), row_side): count for index, count in enumerate(puzzle.row_counts)
    }


def _count(outside: _Outside, count: int, *, beyond_connector: bool) -> list[Shape]:
    """A number, in a tab like a pin's outline if the pen leaves room for one."""
    cell, pen, text = outside.field.cell, outside.field.pen_width, str(count)
    tabbed = cell >= 20 * pen and not beyond_connector
    # `out` is the way from the grid to the number's middle, and `room` the most that the number may be wide.
    if beyond_connector:
        out, height = (SHALLOW_DEPTH + 1) / 2, 0.34
        room = 0.4 if outside.side in (LEFT, RIGHT) else 0.7
    elif tabbed:
        out, height, room = TAB_DEPTH / 2, COUNT_HEIGHT, 0.58
    else:
        out, height, room = 0.5, 0.54, 0.68
    height = min(height, room / text_width(text, 1)) * cell
    x, y = outside.points((out, 0))[0]
    shapes = [letter(text, x, y, height, PUZZLE_PEN, weight=0.135 * height)]
    if tabbed:
        shapes.append(outside.tab(GRID_PEN, TAB_DEPTH, TAB_HALF_WIDTH, TAB_CHAMFER))
    return shapes


def _connector(outside: _Outside, bus: _Bus, *, shallow: bool, narrow: bool) -> list[Shape]:
    """A card edge: the traces fan out to fingers on a bevelled tongue, with spare fingers where there is room."""
    cell, pen = outside.field.cell, outside.field.pen_width
    depth = (SHALLOW_DEPTH if shallow else CONNECTOR_DEPTH) - pen / cell / 2
    pitch = 0.26 if len(bus.lanes) > 1 else 0.44
    fed_fingers = [(index - (len(bus.lanes) - 1) / 2) * pitch for index in range(len(bus.lanes))]
    fingers = fed_fingers if narrow else [fed_fingers[0] - pitch, *fed_fingers, fed_fingers[-1] + pitch]
    finger_width = min(0.68 * pitch * cell, pitch * cell - pen)
    start, stop = 0.42 * depth, depth - max(0.11 * depth, 1.5 * pen / cell)
    feeds = tuple(
        outside.points((0, lane), (0.1 * depth, lane), (0.1 * depth + abs(finger - lane), finger), (start, finger))
        for lane, finger in zip(bus.lanes, fed_fingers, strict=True)
    )
    return [
        outside.tab(PUZZLE_PEN, depth, fingers[-1] + 0.72 * pitch, 0.14 * depth),
        Shape(PUZZLE_PEN, lines=feeds, width=bus.given_width),
        Shape(PUZZLE_PEN, lines=tuple(outside.points((start, at), (stop, at)) for at in fingers), width=finger_width),
    ]


def _traces(sides: dict[Cell, int], field: PlayingField, bus: _Bus, pen: str, width: float) -> Shape:
    """The bus through cells, each given with the sides that it joins. A trace is one line while they connect."""
    parts = []
    for (row, column), linked in sorted(sides.items()):
        arms = [
            [(column + 0.5 + reach * right, row + 0.5 + reach * down) for reach in (0.5, BEND)]
            for down, right in (OFFSET[side] for side in SIDES_OF[linked])
        ]
        # An arm runs from a side in to its bend. Two of them join up, and one alone is a loose end.
        parts += [arms[0] + arms[1][::-1]] if len(arms) == 2 else arms
    middles = joined(field.on_page(shapely.MultiLineString(parts)))
    return Shape(
        pen, lines=tuple(_offset(line, lane * field.cell) for line in middles for lane in bus.lanes), width=width
    )


def _offset(line: Line, distance: float) -> Line:
    """The line moved sideways by that distance, with mitred bends."""
    steps = np.diff(line, axis=0)
    normals = steps[:, ::-1] * (1, -1) / np.hypot(*steps.T)[:, None]
    before, after = np.vstack([normals[:1], normals]), np.vstack([normals, normals[-1:]])
    mitres: Line = (before + after) / (1 + (before * after).sum(axis=1))[:, None]
    return line + distance * mitres


def _curve(cell: Cell, sides: int, field: PlayingField) -> Line:
    """The middle line of a plain piece: a stub on one side, a straight or a quarter circle."""
    ways = np.array([OFFSET[side][::-1] for side in SIDES_OF[sides]], float)
    if len(ways) == 1:
        points = ways * [[0.5], [0.2]]
    elif not ways.sum(axis=0).any():  # The two sides are opposite.
        points = ways / 2
    else:
        angles = np.linspace(0, np.pi / 2, 9)[:, None]
        points = (ways[0] * (1 - np.sin(angles)) + ways[1] * (1 - np.cos(angles))) / 2
    # Rounded, so that the curves of two neighbours meet exactly.
    return np.asarray(points * field.cell + field.centre(cell)).round(6)


def _rails(pieces: dict[Cell, int], field: PlayingField) -> list[Shape]:
    """Two rails on sleepers for each of the pieces, which are given as the sides that they join."""
    rails, sleepers = [], []
    for cell, sides in pieces.items():
        middle = _curve(cell, sides, field)
        rails += [_offset(middle, side * GAUGE * field.cell) for side in (-1, 1)]
        count = max(round(4 * shapely.LineString(middle).length / field.cell), 1)
        edges = [shapely.LineString(_offset(middle, side * SLEEPER * field.cell)) for side in (-1, 1)]
        for share in (np.arange(count) + 0.5) / count:
            sleepers.append(shapely.get_coordinates([edge.interpolate(share, normalized=True) for edge in edges]))
    return [Shape(PUZZLE_PEN, lines=tuple(sleepers)), Shape(PUZZLE_PEN, lines=tuple(rails), width=0.05 * field.cell)]


FACE, PLAIN_FACE = TracksFace(), PlainTracksFace()
