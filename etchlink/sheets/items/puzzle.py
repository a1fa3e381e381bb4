"""A puzzle on a board: framed as its main chip, with any blanks and the marking under its cells; or unrouted."""

from __future__ import annotations

import math
from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property
from typing import Any

from shapely.geometry.base import BaseGeometry

from etchlink.base.lengths import Size
from etchlink.design.items import Puzzle
from etchlink.design.model import Design
from etchlink.design.settling import entry_of, kind_of, size_of
from etchlink.errors import InputError, UnmetError
from etchlink.puzzles.entry import Entry
from etchlink.puzzles.model import Mark, Step
from etchlink.sheets.faces import face_of
from etchlink.sheets.faces.face import Face, PlayingField, Rim
from etchlink.sheets.faces.message import least_lettered_cell
from etchlink.sheets.faces.unrouted import IGNORE_TRACES, UnroutedFace
from etchlink.sheets.items.marking import (
    blank_shapes,
    blanks_of,
    has_blanks,
    has_title_block,
    marking_depth,
    marking_of,
    marking_shapes,
)
from etchlink.sheets.items.setter import Claim, Placed, Setter, Stage, centred, clearing
from etchlink.sheets.page import SMALLEST_CELL, Page, art_grid, bounds_of
from render.board.drawing.sketch import SILK
from render.board.figures import lines_of
from render.board.fixed.brief import Island
from render.board.fixed.fixtures import Mount
from render.ink.model import Box, Shape

PENS_A_CLUE = 13
"""The fewest pen widths to a cell at which two digits stay open inside a pad."""


class PuzzleSetter(Setter[Puzzle]):
    has_answer = True

    def __init__(self, item: Puzzle, page: Page) -> None:
        super().__init__(item, page)
        self.columns, self.rows = size_of(item)
        self._bears_marking = not (has_title_block(page.design) and len(page.design.puzzle) == 1)

    @cached_property
    def rim(self) -> Rim:
        """The cells that counts, connectors and blanks take around the puzzle's own."""
        rim = _face(self.item).rim
        return rim._replace(bottom=rim.bottom + blanks_of(self.item, self.columns).depth)

    @property
    def extent(self) -> Size:
        """Its size in cells, with its rim."""
        left, top, right, bottom = self.rim
        return self.columns + left + right, self.rows + top + bottom

    @property
    def least_cell(self) -> float:
        """The smallest cell in millimetres: what a pencil needs, or a message's letters, rounded up to a tenth."""
        if not has_blanks(self.item):
            return SMALLEST_CELL
        return max(SMALLEST_CELL, math.ceil(10 * least_lettered_cell(self.design.widths) - 1e-9) / 10)

    def why_least_cell(self) -> str:
        who = "a pencil" if self.least_cell == SMALLEST_CELL else f"with a {max(self.design.widths):g} mm pen a message"
        return f"{who} needs cells of {self.least_cell:g} mm"

    def mounts(self) -> Sequence[Mount | None]:
        return self.design.preset.mount, "plate"

    def usual_size(self) -> Size:
        return self.window_size(self.least_cell)

    def window_size(self, cell: float) -> Size:
        """The window for cells of that size."""
        across, down = self.extent
        inner = Box(0, 0, across * cell, down * cell + self._strip_depth(across * cell))
        return inner.inset(-self._padding).size

    def window_around(self, box: Box) -> Box:
        field = self._field(box)
        left = field.left - self.rim.left * field.cell - self._padding
        top = field.top - self.rim.top * field.cell - self._padding
        return bounds_of(Box(left, top, *self.window_size(field.cell)).polygon | box.polygon)

    def box_within(self, window: Box) -> Box:
        """The largest cells that leave room for their rim, and for the marking under that."""
        room, (across, down) = window.inset(self._padding), self.extent
        strip = self._strip_depth(room.width + 1e-6)
        cell = min(room.width / across, (room.height - strip) / down)
        left, top, _, _ = centred(*room.centre, across * cell, down * cell + strip)
        return Box(left + self.rim.left * cell, top + self.rim.top * cell, self.columns * cell, self.rows * cell)

    def check(self, box: Box) -> None:
        columns, rows, least = self.columns, self.rows, self.least_cell
        if self._field(box).cell < least - 1e-6:
            raise InputError(
                f"The {columns}×{rows} puzzle takes a box of {columns * least:g}×{rows * least:g} mm or more, "
                f"since {self.why_least_cell()}."
            )

    def claims(self, placed: Placed) -> Sequence[Claim]:
        if not placed.mount:  # It lies off the board or in another item's window, as in a book.
            return []
        field = self._field(placed.box)
        shape = _face(self.item).shape(entry_of(self.item).puzzle, field)
        if shape is None:
            return super().claims(placed)
        # A shape has no frame: the art runs up to it, and round the words under it.
        island, strip = Island(shape.buffer(self._padding / 2, join_style="mitre")), self._strip(field, placed.window)
        bottom = strip.bottom if self._strip_depth(strip.width) else strip.top
        words = Box.between(strip.left, field.box.bottom, strip.right, bottom)
        return [island, clearing(words)] if words.height > 1e-6 else [island]

    def shapes(self, placed: Placed, stage: Stage) -> list[Shape]:
        item, field = self.item, self._field(placed.box)
        if item is not self.design.puzzle[0]:  # The steps are those of the first puzzle.
            stage = replace(stage, done=0)
        shapes, strip = _face_shapes(_face(item), entry_of(item), field, stage), self._strip(field, placed.window)
        if strip.height > -1e-6:  # A book leaves no room for blanks.
            shapes += blank_shapes(item, field.box._replace(top=field.box.bottom), field.cell, stage)
        if self._bears_marking and not stage.marks_only:
            shapes += marking_shapes(marking_of(item, self.design, stage), strip, self.page)
        return shapes

    def notes(self, placed: Placed) -> Sequence[str]:
        field, outcome = self._field(placed.box), entry_of(self.item).outcome
        notes = outcome.notes if outcome.verdict == "unique" else ()
        if field.cell < PENS_A_CLUE * field.pen_width:
            return f"a {field.pen_width:g} mm pen may clog the clues in {field.cell:.1f} mm cells", *notes
        return notes

    @property
    def _padding(self) -> float:
        return max(0.012 * self.page.short, 3 * self.design.widths.art)

    def _field(self, box: Box) -> PlayingField:
        return field_in(self.item, box, self.design)

    def _strip(self, field: PlayingField, window: Box) -> Box:
        """The strip under the cells and their rim in which the marking goes."""
        top, room = field.box.bottom + self.rim.bottom * field.cell, window.inset(2 * self.design.widths.art)
        depth = self._strip_depth(room.width) + 0.012 * min(self.design.paper)
        return room._replace(top=top, height=min(window.bottom - top, depth))

    def _strip_depth(self, width: float) -> float:
        return marking_depth(self.item, self.page, width) if self._bears_marking else 0


class UnroutedSetter(PuzzleSetter):
    """The puzzle lies open in the board. Its window is just its cells, since its words are in the legend."""

    rim = Rim()

    def mounts(self) -> Sequence[Mount | None]:
        return (None,)

    def window_size(self, cell: float) -> Size:
        return self.columns * cell, self.rows * cell

    def box_within(self, window: Box) -> Box:
        return window

    def window_around(self, box: Box) -> Box:
        return box

    def claims(self, placed: Placed) -> Sequence[Claim]:
        puzzle: Any = entry_of(self.item).puzzle
        return [self._open_face(placed).island(puzzle, self._field(placed.box))]

    def shapes(self, placed: Placed, stage: Stage) -> list[Shape]:
        face = replace(self._open_face(placed), is_routed=stage.solved)
        return _face_shapes(face, entry_of(self.item), self._field(placed.box), stage)

    def _open_face(self, placed: Placed) -> UnroutedFace:
        design = self.design
        return placed.face or UnroutedFace(design.preset, design.widths, art_grid(design).cell)


def _face(item: Puzzle) -> Face[Any]:
    face = face_of(kind_of(item))
    return face.plain if item.plain else face


def is_frameless(item: Puzzle) -> bool:
    """Whether the art runs right up to the puzzle's cells, as it does if the puzzle is unrouted or has a shape."""
    return item.unrouted or bool(getattr(entry_of(item).puzzle, "outside", ()))


def rules_of(item: Puzzle) -> str:
    """The puzzle's rules as one paragraph, with the face's remarks after the instructions.

    How to read a message is left out: it is said beside the blanks, whatever becomes of the rules.
    """
    entry = entry_of(item)
    rules = [rule for rule in entry.printed_rules() if rule != entry.kind.how_to_read(entry.puzzle)]
    remarks, instruction_count = _face(item).remarks(entry.puzzle), len(entry.kind.instructions(entry.puzzle))
    if item.unrouted:
        remarks.append(IGNORE_TRACES)
    return " ".join([*rules[:instruction_count], *remarks, *rules[instruction_count:]])


def field_in(item: Puzzle, box: Box, design: Design) -> PlayingField:
    """The largest square cells, in the middle of the box."""
    columns, rows = size_of(item)
    cell = min(box.width / columns, box.height / rows)
    left, top, _, _ = centred(*box.centre, columns * cell, rows * cell)
    return PlayingField(left, top, cell, columns, rows, design.widths.puzzle, design.pair_colours)


def answer_marks(entry: Entry) -> Sequence[Mark]:
    """The marks that make up the puzzle's answer, or the first of its answers."""
    if not entry.outcome.answers:
        raise UnmetError("No answer to this puzzle was found, so it has no answer sheet.")
    return entry.kind.marks(entry.puzzle, entry.outcome.answers[0])


def _face_shapes(face: Face[Any], entry: Entry, field: PlayingField, stage: Stage) -> list[Shape]:
    """The puzzle's clues and marks, as far along as ``stage`` says. The latest step is outlined."""
    steps = stage.steps[: stage.done]
    marks = answer_marks(entry) if stage.solved else [mark for step in steps for mark in step.marks]
    made = mark_shapes(entry, field, marks, face)
    if stage.marks_only:
        return made
    shapes = face.clues(entry.puzzle, field) + made
    return [*shapes, step_outline(steps[-1], field)] if steps else shapes


def mark_shapes(entry: Entry, field: PlayingField, marks: Sequence[Mark], face: Face[Any]) -> list[Shape]:
    """The marks as the face draws them, with traces widened to the face's least."""
    shapes, least = face.marks(entry.puzzle, field, marks) if marks else [], face.least_trace * field.pen_width
    return [replace(shape, width=max(shape.width, least)) if shape.width else shape for shape in shapes]


def step_area(step: Step, field: PlayingField) -> BaseGeometry:
    """The cells that a step fills, or failing that those it rules out, as an area of the page."""
    marks = [mark for mark in step.marks if mark.on] or step.marks
    return field.area({cell for mark in marks for cell in (mark.cell, mark.to or mark.cell)})


def step_outline(step: Step, field: PlayingField) -> Shape:
    """A bold line around the cells of a step."""
    return Shape(
        SILK, lines=lines_of(step_area(step, field).boundary), width=max(0.06 * field.cell, 2 * field.pen_width)
    )
