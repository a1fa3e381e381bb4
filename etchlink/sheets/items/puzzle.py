"""A puzzle on a board: framed as its main chip, with any blanks and the marking under its cells; or unrouted."""

from __future__ import annotations

import math
from collections.abc import Sequence
from dataclasses import replace
from typing import Any

import shapely

from etchlink.design.items import Puzzle
from etchlink.design.model import Design
from etchlink.design.settling import entry_of, kind_of, size_of
from etchlink.errors import InputError, UnmetError
from etchlink.puzzles.entry import Entry
from etchlink.puzzles.model import Mark, Step
from etchlink.sheets.faces import face_of
from etchlink.sheets.faces.face import Face, PlayingField, Rim, lines_of
from etchlink.sheets.faces.message import least_lettered_cell
from etchlink.sheets.faces.unrouted import IGNORE_TRACES, UnroutedFace
from etchlink.sheets.items.marking import (
    blank_shapes,
    blanks_of,
    has_title_block,
    marking_depth,
    marking_of,
    marking_shapes,
)
from etchlink.sheets.items.setter import Claim, Placed, Setter, Size, Stage, centred
from etchlink.sheets.page import SMALLEST_CELL, Page, art_grid, bounds_of
from render.board.drawing.sketch import SILK
from render.board.fixed.brief import Island
from render.board.fixed.fixtures import Fixture, Mount
from render.ink.model import Box, Shape

PENS_A_CLUE = 13
"""The fewest pen widths to a cell at which two digits stay open inside a pad."""


class PuzzleSetter(Setter[Puzzle]):
    has_answer = True

    def mounts(self, item: Puzzle, page: Page) -> Sequence[Mount | None]:
        return page.design.preset.mount, "plate"

    def usual_size(self, item: Puzzle, page: Page) -> Size:
        return self.window_size(item, least_cell(item, page.design), page)

    def window_size(self, item: Puzzle, cell: float, page: Page) -> Size:
        """The window for cells of that size."""
        across, down = extent_of(item)
        depth = down * cell + _strip_depth(item, page.design, across * cell)
        return across * cell + 2 * _padding(page), depth + 2 * _padding(page)

    def window_around(self, item: Puzzle, box: Box, page: Page) -> Box:
        field, rim = field_in(item, box, page.design), _rim(item)
        left = field.left - rim.left * field.cell - _padding(page)
        top = field.top - rim.top * field.cell - _padding(page)
        return bounds_of(Box(left, top, *self.window_size(item, field.cell, page)).polygon | box.polygon)

    def box_within(self, item: Puzzle, window: Box, page: Page) -> Box:
        """The largest cells that leave room for their rim, and for the marking under that."""
        room, (columns, rows), (across, down) = window.inset(_padding(page)), size_of(item), extent_of(item)
        strip = _strip_depth(item, page.design, room.width + 1e-6)
        cell, rim = min(room.width / across, (room.height - strip) / down), _rim(item)
        whole = centred(*room.centre, across * cell, down * cell + strip)
        return Box(whole.left + rim.left * cell, whole.top + rim.top * cell, columns * cell, rows * cell)

    def check(self, item: Puzzle, box: Box, page: Page) -> None:
        (columns, rows), least = size_of(item), least_cell(item, page.design)
        if field_in(item, box, page.design).cell < least - 1e-6:
            raise InputError(
                f"The {columns}×{rows} puzzle takes a box of {columns * least:g}×{rows * least:g} mm or more, "
                f"since {why_least_cell(item, page.design)}."
            )

    def claims(self, item: Puzzle, placed: Placed, page: Page) -> Sequence[Claim]:
        if not placed.mount:  # It lies off the board or in another item's window, as in a book.
            return []
        field = field_in(item, placed.box, page.design)
        shape = _face(item).shape(entry_of(item).puzzle, field)
        if shape is None:
            return [Fixture(placed.window, placed.mount)]
        # A shape has no frame: the art runs up to it, and round the words under it.
        islands = [Island(shape.buffer(_padding(page) / 2, join_style="mitre"))]
        strip = _strip(item, placed, page.design)
        bottom = strip.bottom if _strip_depth(item, page.design, strip.width) else strip.top
        if bottom > field.box.bottom + 1e-6:
            islands.append(Island(shapely.box(strip.left, field.box.bottom, strip.right, bottom), wired=False))
        return islands

    def shapes(self, item: Puzzle, placed: Placed, design: Design, stage: Stage) -> list[Shape]:
        field, strip = field_in(item, placed.box, design), _strip(item, placed, design)
        if item is not design.puzzle[0]:
            stage = replace(stage, done=0)
        shapes = face_shapes(_face(item), entry_of(item), field, stage)
        if strip.height > -1e-6:  # A book leaves no room for blanks.
            shapes += blank_shapes(item, field.box._replace(top=field.box.bottom), field.cell, stage)
        if not stage.marks_only and not _is_marked_in_block(design):
            shapes += marking_shapes(marking_of(item, design, stage), strip, design)
        return shapes

    def notes(self, item: Puzzle, placed: Placed, design: Design) -> list[str]:
        cell, pen, outcome = field_in(item, placed.box, design).cell, design.widths.puzzle, entry_of(item).outcome
        notes = list(outcome.notes) if outcome.verdict == "unique" else []
        if cell < PENS_A_CLUE * pen:
            notes.insert(0, f"a {pen:g} mm pen may clog the clues in {cell:.1f} mm cells")
        return notes


class UnroutedSetter(PuzzleSetter):
    """The puzzle lies open in the board. Its window is just its cells, since its words are in the legend."""

    def mounts(self, item: Puzzle, page: Page) -> Sequence[Mount | None]:
        return (None,)

    def window_size(self, item: Puzzle, cell: float, page: Page) -> Size:
        columns, rows = size_of(item)
        return columns * cell, rows * cell

    def box_within(self, item: Puzzle, window: Box, page: Page) -> Box:
        return window

    def window_around(self, item: Puzzle, box: Box, page: Page) -> Box:
        return box

    def claims(self, item: Puzzle, placed: Placed, page: Page) -> Sequence[Claim]:
        puzzle: Any = entry_of(item).puzzle
        return [_unrouted_face(placed, page.design).island(puzzle, field_in(item, placed.box, page.design))]

    def shapes(self, item: Puzzle, placed: Placed, design: Design, stage: Stage) -> list[Shape]:
        face = replace(_unrouted_face(placed, design), is_routed=stage.solved)
        return face_shapes(face, entry_of(item), field_in(item, placed.box, design), stage)


def _unrouted_face(placed: Placed, design: Design) -> UnroutedFace:
    return placed.face or UnroutedFace(design.preset, design.widths, art_grid(design).cell)


def _face(item: Puzzle) -> Face[Any]:
    face = face_of(kind_of(item))
    return face.plain if item.plain else face


def least_cell(item: Puzzle, design: Design) -> float:
    """The millimetres that a pencil needs, or that a message's letters do."""
    if not blanks_of(item, 1).pattern:
        return SMALLEST_CELL
    return max(SMALLEST_CELL, math.ceil(10 * least_lettered_cell(design.widths) - 1e-9) / 10)


def why_least_cell(item: Puzzle, design: Design) -> str:
    least = least_cell(item, design)
    who = "a pencil" if least == SMALLEST_CELL else f"with a {max(design.widths):g} mm pen a message"
    return f"{who} needs cells of {least:g} mm"


def is_frameless(item: Puzzle) -> bool:
    return item.unrouted or bool(getattr(entry_of(item).puzzle, "outside", ()))


def rules_of(item: Puzzle) -> str:
    """How to read a message is left out: it is said beside the blanks, whatever becomes of the rules."""
    entry = entry_of(item)
    rules = [rule for rule in entry.printed_rules() if rule != entry.kind.how_to_read(entry.puzzle)]
    remarks = [*_face(item).remarks(entry.puzzle), *([IGNORE_TRACES] if item.unrouted else [])]
    count = len(entry.kind.instructions(entry.puzzle))
    return " ".join([*rules[:count], *remarks, *rules[count:]])


def _rim(item: Puzzle) -> Rim:
    rim = _face(item).rim
    return rim._replace(bottom=rim.bottom + blanks_of(item, size_of(item)[0]).depth)


def extent_of(item: Puzzle) -> Size:
    """Its size in cells, with the counts, connectors and blanks around them."""
    (columns, rows), rim = size_of(item), Rim() if item.unrouted else _rim(item)
    return columns + rim.left + rim.right, rows + rim.top + rim.bottom


def field_in(item: Puzzle, box: Box, design: Design) -> PlayingField:
    """The largest square cells, in the middle of the box."""
    columns, rows = size_of(item)
    cell = min(box.width / columns, box.height / rows)
    left, top, _, _ = centred(*box.centre, columns * cell, rows * cell)
    return PlayingField(left, top, cell, columns, rows, design.widths.puzzle, design.pair_colours)


def face_shapes(face: Face[Any], entry: Entry, field: PlayingField, stage: Stage) -> list[Shape]:
    """The cells, as far along as ``stage`` says."""
    steps = stage.steps[: stage.done]
    marks: Sequence[Mark] = [mark for step in steps for mark in step.marks]
    if stage.solved:
        if not entry.outcome.answers:
            raise UnmetError("No answer to this puzzle was found, so it has no answer sheet.")
        marks = entry.kind.marks(entry.puzzle, entry.outcome.answers[0])
    made = mark_shapes(entry, field, marks, face)
    if stage.marks_only:
        return made
    return [*face.clues(entry.puzzle, field), *made, *(step_outline(step, field) for step in steps[-1:])]


def mark_shapes(entry: Entry, field: PlayingField, marks: Sequence[Mark], face: Face[Any]) -> list[Shape]:
    shapes, least = face.marks(entry.puzzle, field, marks) if marks else [], face.least_trace * field.pen_width
    return [replace(shape, width=max(shape.width, least)) if shape.width else shape for shape in shapes]


def step_outline(step: Step, field: PlayingField) -> Shape:
    """A bold line around the cells that a step marks: those it fills, or failing that those it rules out."""
    marks = [mark for mark in step.marks if mark.on] or step.marks
    lines = lines_of(field.area({cell for mark in marks for cell in (mark.cell, mark.to or mark.cell)}).boundary)
    return Shape(SILK, lines=lines, width=max(0.06 * field.cell, 2 * field.pen_width))


def _padding(page: Page) -> float:
    return max(0.012 * page.short, 3 * page.design.widths.art)


def _is_marked_in_block(design: Design) -> bool:
    return has_title_block(design) and len(design.puzzle) == 1


def _strip_depth(item: Puzzle, design: Design, width: float) -> float:
    return 0 if _is_marked_in_block(design) else marking_depth(item, design, width)


def _strip(item: Puzzle, placed: Placed, design: Design) -> Box:
    """Where the marking goes."""
    field = field_in(item, placed.box, design)
    top, room = field.box.bottom + _rim(item).bottom * field.cell, placed.window.inset(2 * design.widths.art)
    depth = _strip_depth(item, design, room.width) + 0.012 * min(design.paper)
    return Box(room.left, top, room.width, min(placed.window.bottom - top, depth))
