"""Numberlink on the main chip: numbered pads in a light grid, joined by traces."""

from __future__ import annotations

import math
from collections.abc import Sequence
from dataclasses import replace
from itertools import cycle, pairwise

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from etchlink.base.chance import Chance
from etchlink.errors import blaming
from etchlink.puzzles.model import Cell, Mark, cell_name
from etchlink.puzzles.numberlink.puzzle import Numberlink
from etchlink.sheets.faces import plain
from etchlink.sheets.faces.colours import colour_names
from etchlink.sheets.faces.face import ANSWER_PEN, GRID_PEN, PAIR_PEN, PUZZLE_PEN, Face, PlayingField
from etchlink.sheets.faces.game_rules import GameRules, all_cells, links_among, place_of
from etchlink.sheets.faces.message import letter_shapes
from etchlink.sheets.page import bounds_of
from render.board.drawing.chips import quad
from render.board.drawing.sketch import SILK, Palette, Sketch
from render.board.figures import lines_of, octagon
from render.board.style import Tones
from render.ink.lettering import check_text, letter, text_width
from render.ink.model import Box, Hatch, Line, Shape, Widths
from render.ink.wide import inked_width

PAD = 0.4
"""A pad's outer radius. All these lengths are in cells."""
RING = 0.075
TRACE = 0.13
EDGE = 0.05
CHAMFER, LETTERED_CHAMFER = 0.27, 0.1
"""What is cut from a path's corners: less where a letter stands inside one."""
CHIP_TONES = Tones(black=((45, 1),), dark=((45, 3.5), (135, 3.5)), grey=(), light=(), faint=(), white=())
MARKINGS = ("ROM", "RAM", "CPU", "DSP", "ADC", "PLL", "ALU", "DAC")
"""Letters only, so that none is taken for a clue."""


class NumberlinkFace(Face[Numberlink]):
    chamfer = CHAMFER
    sketch_legend = "Dotted lines are tried, and fail."

    @property
    def plain(self) -> Face[Numberlink]:
        return PLAIN_FACE

    def remarks(self, puzzle: Numberlink) -> list[str]:
        return ["Chips block the cells under them."] if puzzle.blocked - puzzle.outside else []

    def pair_pens(self, puzzle: Numberlink) -> list[str]:
        names = colour_names([pair.label for pair in puzzle.pairs])
        return [f"{PAIR_PEN}{name or number}" for number, name in enumerate(names, 1)]

    def shape(self, puzzle: Numberlink, field: PlayingField) -> BaseGeometry | None:
        return field.area(cells_of(puzzle)) if puzzle.outside else None

    def game_rules(self, puzzle: Numberlink) -> GameRules:
        links = links_among(puzzle, all_cells(puzzle) - puzzle.blocked)
        through = [0, 2] if puzzle.rule == "free" else [2]
        return GameRules(
            "Drag from a clue to draw its path, or from a path to carry it on. Drag back to shorten it. "
            "Tap a clue to clear its path, and tap between two cells to cross out that way.",
            places=sorted({link for around in links.values() for link in around}),
            counts=[
                (around, [1] if cell in puzzle.label_at else through, "No path runs through the marked cells.")
                for cell, around in links.items()
            ],
            joins=[(place_of(puzzle, pair.start), place_of(puzzle, pair.end)) for pair in puzzle.pairs],
            apart=puzzle.rule == "no-touch",
            printed=[(place_of(puzzle, cell), PAD) for cell in puzzle.label_at],
            strokes=(TRACE,),
        )

    def clues(self, puzzle: Numberlink, field: PlayingField) -> list[Shape]:
        shapes = [*self.ground(puzzle, field), *letter_shapes(puzzle, field)]
        ring = inked_width(min(RING * field.cell, 6 * field.pen_width), field.pen_width)
        for pair, own_pen in zip(puzzle.pairs, self.pair_pens(puzzle), strict=True):
            with blaming(f"The clue at {cell_name(pair.start)}"):
                check_text(pair.label)
            height = self.label_height(pair.label, field, ring)
            pen = own_pen if field.coloured else PUZZLE_PEN
            for cell in pair.ends:
                shapes.append(self.pad(field, cell, ring, pen))
                shapes.append(letter(pair.label, *field.centre(cell), height, pen, weight=0.125 * height))
        return shapes

    def marks(self, puzzle: Numberlink, field: PlayingField, marks: Sequence[Mark]) -> list[Shape]:
        pens = zip(puzzle.pairs, self.pair_pens(puzzle), strict=True)
        owners = {cell: pen for pair, pen in pens for cell in pair.ends}
        shapes = []
        for path in _paths(marks):
            owner = owners.get(path[0]) or owners.get(path[-1])
            line = self._middle_line(puzzle, path, field)
            shapes.append(self.trace(puzzle, line, field, owner if field.coloured and owner else ANSWER_PEN))
        return [*shapes, field.crosses(marks, PUZZLE_PEN)]

    def ground(self, puzzle: Numberlink, field: PlayingField) -> list[Shape]:
        """What lies behind the clues: the grid and the chips, and a shape's edge."""
        shapes = [_grid_within(cells_of(puzzle), field) if puzzle.outside else field.grid()]
        shapes += [Shape(GRID_PEN, block) for block in blocks_of(puzzle, field)] + self.chips(puzzle, field)
        if shape := self.shape(puzzle, field):
            width = max(EDGE * field.cell, 2 * field.pen_width)
            shapes.append(Shape(PUZZLE_PEN, lines=lines_of(shape.boundary), width=width))
        return shapes

    def chips(self, puzzle: Numberlink, field: PlayingField) -> list[Shape]:
        """A chip on each block that is a rectangle, and hatching on any other."""
        shapes = []
        for block, marking in zip(blocks_of(puzzle, field), cycle(MARKINGS)):
            if block.area > 0.999999 * block.envelope.area:
                shapes += self.chip(puzzle, field, bounds_of(block), marking)
            else:
                shapes.append(Shape(PUZZLE_PEN, block.buffer(-0.12 * field.cell, join_style="mitre"), (Hatch(45, 4),)))
        return shapes

    def chip(self, puzzle: Numberlink, field: PlayingField, room: Box, marking: str) -> list[Shape]:
        """One of the board's own chips. Its outline takes the puzzle's pen, since a solver must see what it blocks."""
        pitch = min(field.cell / 3, min(room.size) / 5)
        palette = Palette(CHIP_TONES, Widths.all(field.pen_width), smallest_text=6 * field.pen_width)
        sketch = Sketch(palette, np.eye(2) * pitch, np.array(room[:2]))
        quad(sketch, round(room.width / pitch), round(room.height / pitch), Chance(), marking)
        return [replace(shape, pen=PUZZLE_PEN) if shape.pen == SILK else shape for shape in sketch.shapes]

    def label_height(self, label: str, field: PlayingField, ring: float) -> float:
        """The height of a clue's label, at which its corners stay inside a pad whose ring is that wide."""
        diagonal = math.hypot(text_width(label, 1), 1)
        return min(0.36 * field.cell, 1.62 * (PAD * field.cell - ring) / diagonal)

    def pad(self, field: PlayingField, cell: Cell, ring: float, pen: str) -> Shape:
        return Shape(pen, lines=(octagon(PAD * field.cell - ring / 2) + field.centre(cell),), width=ring)

    def reach(self, field: PlayingField) -> float:
        """From a pad's centre to where a path ends."""
        return PAD * field.cell + field.pen_width / 2

    def trace(self, puzzle: Numberlink, line: Line, field: PlayingField, pen: str) -> Shape:
        """A path along that line. However small the cells, it is plainly bolder than the grid, and clear of letters."""
        bold = min((3 if puzzle.letters else 4) * field.pen_width, 0.25 * field.cell)
        return Shape(pen, lines=(line,), width=max(TRACE * field.cell, bold))

    def _middle_line(self, puzzle: Numberlink, path: list[Cell], field: PlayingField) -> Line:
        """The path as a line with its corners cut at 45°, which stops short at a pad."""
        steps, lettered = np.diff(path, axis=0), {one.cell for one in puzzle.letters}
        # At each cell, 1 and -1 are the two ways to turn, and 0 is straight on.
        turns = [0, *(into[0] * out[1] - into[1] * out[0] for into, out in pairwise(steps)), 0]
        # How far short of its cell's centre each end stops, in cells.
        first, last = (self.reach(field) / field.cell if end in puzzle.label_at else 0 for end in (path[0], path[-1]))
        points = [path[0] + first * steps[0]]
        for at, (into, out) in enumerate(pairwise(steps), 1):
            # A letter stands in the top left of its cell, inside a turn that joins the top side to the left.
            rounds_a_letter = path[at] in lettered and tuple(out - into) == (-1, -1)
            cut = LETTERED_CHAMFER if rounds_a_letter else self.chamfer
            # Cut deeply, two turns the same way would meet in a point.
            if turns[at] in (turns[at - 1], turns[at + 1]):
                cut = min(cut, CHAMFER)
            if turns[at]:
                points += path[at] - cut * into, path[at] + cut * out
        points.append(path[-1] - last * steps[-1])
        return shapely.get_coordinates(shapely.LineString(map(field.centre, points)).simplify(1e-6))


class PlainNumberlinkFace(NumberlinkFace):
    """Bare numbers inside a bold border, joined by lines with square corners."""

    chamfer = 0

    def remarks(self, puzzle: Numberlink) -> list[str]:
        return []

    def ground(self, puzzle: Numberlink, field: PlayingField) -> list[Shape]:
        cells = cells_of(puzzle)
        blocks = plain.filled(puzzle.blocked - puzzle.outside, field)
        return [_grid_within(cells, field), plain.borders([field.area(cells)], field), blocks]

    def label_height(self, label: str, field: PlayingField, ring: float) -> float:
        return plain.figure_height(label, field)

    def pad(self, field: PlayingField, cell: Cell, ring: float, pen: str) -> Shape:
        return Shape(pen)


def cells_of(puzzle: Numberlink) -> set[Cell]:
    """The cells of the puzzle's shape, those under chips among them."""
    return all_cells(puzzle) - puzzle.outside


def blocks_of(puzzle: Numberlink, field: PlayingField) -> list[BaseGeometry]:
    """What each block of blocked cells within the shape covers of the page."""
    return list(shapely.get_parts(field.area(puzzle.blocked - puzzle.outside)))


def _grid_within(cells: set[Cell], field: PlayingField) -> Shape:
    return Shape(GRID_PEN, lines=lines_of(field.partings(cells)))


def _paths(marks: Sequence[Mark]) -> list[list[Cell]]:
    """The marks' links joined end to end, as lists of cells. They are sorted, so the marks' order does not matter."""
    links = shapely.MultiLineString([*{(min(cell, to), max(cell, to)) for cell, to, on in marks if on and to}])
    paths = ([(int(row), int(column)) for row, column in line] for line in lines_of(shapely.line_merge(links)))
    return sorted(min(path, path[::-1]) for path in paths)


FACE, PLAIN_FACE = NumberlinkFace(), PlainNumberlinkFace()
