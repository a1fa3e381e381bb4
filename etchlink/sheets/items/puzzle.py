"""A puzzle as the main chip: its face, and under it any message's blanks and the marking."""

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
from etchlink.sheets.faces.message import Blanks, least_lettered_cell
from etchlink.sheets.items.setter import Placed, Setter, Size, Stage, centred
from etchlink.sheets.page import SMALLEST_CELL, Page
from render.board.brief import Island
from render.board.fixtures import Fixture, Mount
from render.board.sketch import SILK, SMALLEST_TEXT, WEIGHT
from render.ink.lettering import letter, text_width
from render.ink.model import Box, Shape

USUAL_SHARE = 0.45
"""Of the page's short side."""
PENS_A_CLUE = 13
"""The fewest pen widths to a cell at which two digits stay open inside a pad."""
_TRACKING, _WORD_GAP = 0.15, 2.0
"""Of the marking, in heights of its letters."""


class PuzzleSetter(Setter[Puzzle]):
    has_answer = True

    def mounts(self, item: Puzzle, page: Page) -> Sequence[Mount | None]:
        return page.design.preset.mount, "plate"

    def usual_size(self, item: Puzzle, page: Page) -> Size:
        cell = max(USUAL_SHARE * page.short / max(extent_of(item)), least_cell(item, page.design))
        return window_size(item, cell, page)

    def window_around(self, item: Puzzle, box: Box, page: Page) -> Box:
        field, rim = field_in(item, box, page.design), face_of(kind_of(item)).rim
        left, top = (
            field.left - rim.left * field.cell - _padding(page),
            field.top - rim.top * field.cell - _padding(page),
        )
        width, height = window_size(item, field.cell, page)
        left, top, right, bottom = shapely.total_bounds(
            [shapely.box(left, top, left + width, top + height), shapely.box(*box.bounds)]
        ).tolist()
        return Box(left, top, right - left, bottom - top)

    def box_within(self, item: Puzzle, window: Box, page: Page) -> Box:
        return cells_within(item, window.inset(_padding(page)), _strip_height(page))

    def check(self, item: Puzzle, box: Box, page: Page) -> None:
        (columns, rows), least = size_of(item), least_cell(item, page.design)
        if field_in(item, box, page.design).cell < least - 1e-6:
            who = "A pencil" if least == SMALLEST_CELL else "With this pen a message"
            raise InputError(
                f"{who} needs cells of {least:g} mm, so the {columns}×{rows} puzzle takes a box of "
                f"{columns * least:g}×{rows * least:g} mm or more."
            )

    def claim(self, item: Puzzle, placed: Placed) -> Fixture | None:
        """Without a mount it lies off the board or in another item's window, as in a book."""
        return Fixture(placed.window, placed.mount) if placed.mount else None

    def claims(self, item: Puzzle, placed: Placed, page: Page) -> Sequence[Fixture | Island | None]:
        """A shape has no frame: the art runs up to it, and round the words under it."""
        entry, field = entry_of(item), field_in(item, placed.box, page.design)
        shape = face_of(entry.kind).shape(entry.puzzle, field)
        if shape is None or not placed.mount:
            return (self.claim(item, placed),)
        strip, padding = _strip(item, placed, page.design), _padding(page) / 2
        bottom = strip.bottom if page.design.marking or page.design.count else strip.top
        words = shapely.box(field.left - padding, field.box.bottom, field.box.right + padding, bottom)
        islands = Island(shape.buffer(padding, join_style="mitre")), Island(words, wired=False)
        return [island for island in islands if island.area.area > 1e-6]

    def shapes(self, item: Puzzle, placed: Placed, design: Design, stage: Stage) -> list[Shape]:
        entry, field = entry_of(item), field_in(item, placed.box, design)
        stage = stage if item is design.puzzle[0] else replace(stage, done=0)
        face = face_of(entry.kind).plain if item.plain else face_of(entry.kind)
        shapes, strip = face_shapes(face, entry, field, stage), _strip(item, placed, design)
        # A book leaves no room for blanks.
        if strip.top <= placed.window.bottom + 1e-6:
            blanks = Blanks(entry, field.columns)
            shapes += blank_shapes(blanks, field.box.centre[0], field.box.bottom, field.cell, stage)
        return shapes if stage.marks_only else shapes + marking_shapes(entry, strip, design, stage)

    def notes(self, item: Puzzle, placed: Placed, design: Design) -> list[str]:
        cell, pen, entry = field_in(item, placed.box, design).cell, design.widths.puzzle, entry_of(item)
        clogs = [f"a {pen:g} mm pen may clog the clues in {cell:.1f} mm cells"] * (cell < PENS_A_CLUE * pen)
        return [*clogs, *(entry.outcome.notes if entry.outcome.verdict == "unique" else ())]


def least_cell(item: Puzzle, design: Design) -> float:
    """Millimetres that a pencil needs, or that a message's letters do."""
    known = item.entry or item.found
    has_letters = bool(item.message or (known and known.kind.how_to_read(known.puzzle)))
    return max(SMALLEST_CELL, math.ceil(10 * least_lettered_cell(design.widths)) / 10 if has_letters else 0)


def is_frameless(item: Puzzle) -> bool:
    return item.unrouted or bool(getattr(entry_of(item).puzzle, "outside", ()))


def rules_of(entry: Entry) -> str:
    """How to read a message is said beside its blanks, so that it is there whatever becomes of the rules."""
    return " ".join(rule for rule in entry.printed_rules() if rule != entry.kind.how_to_read(entry.puzzle))


def _rim(item: Puzzle) -> Rim:
    rim = face_of(kind_of(item)).rim
    return rim._replace(bottom=rim.bottom + Blanks(item.entry, size_of(item)[0]).depth) if item.entry else rim


def extent_of(item: Puzzle) -> Size:
    """In cells, with the counts, connectors and blanks around them."""
    (columns, rows), rim = size_of(item), _rim(item)
    return columns + rim.left + rim.right, rows + rim.top + rim.bottom


def window_size(item: Puzzle, cell: float, page: Page) -> Size:
    """For cells of that size."""
    across, down = extent_of(item)
    return across * cell + 2 * _padding(page), down * cell + 2 * _padding(page) + _strip_height(page)


def cells_within(item: Puzzle, room: Box, strip: float) -> Box:
    """The largest cells that leave ``room`` for their rim, and for a strip of marking under that."""
    (columns, rows), (across, down), rim = size_of(item), extent_of(item), face_of(kind_of(item)).rim
    cell = min(room.width / across, (room.height - strip) / down)
    whole = centred(*room.centre, across * cell, down * cell + strip)
    return Box(whole.left + rim.left * cell, whole.top + rim.top * cell, columns * cell, rows * cell)


def field_in(item: Puzzle, box: Box, design: Design) -> PlayingField:
    """The largest square cells, in the middle of the box."""
    columns, rows = size_of(item)
    cell = min(box.width / columns, box.height / rows)
    left, top, _, _ = centred(*box.centre, columns * cell, rows * cell)
    return PlayingField(left, top, cell, columns, rows, design.widths.puzzle, design.pair_colours)


def face_shapes(face: Face[Any], entry: Entry, field: PlayingField, stage: Stage) -> list[Shape]:
    """The cells as far along as ``stage`` says."""
    if stage.solved and not entry.outcome.answers:
        raise UnmetError("No answer to this puzzle was found, so it has no answer sheet.")
    steps = stage.steps[: stage.done]
    made = [mark for step in steps for mark in step.marks]
    marks = mark_shapes(
        entry, field, entry.kind.marks(entry.puzzle, entry.outcome.answers[0]) if stage.solved else made, face
    )
    if stage.marks_only:
        return marks
    return [*face.clues(entry.puzzle, field), *marks, *(step_outline(step, field) for step in steps[-1:])]


def blank_shapes(blanks: Blanks, x: float, top: float, cell: float, stage: Stage) -> list[Shape]:
    empty = [] if stage.marks_only else blanks.empty(x, top, cell)
    return empty + blanks.filled(x, top, cell) if stage.solved else empty


def mark_shapes(entry: Entry, field: PlayingField, marks: Sequence[Mark], face: Face[Any] | None = None) -> list[Shape]:
    face = face or face_of(entry.kind)
    shapes, least = face.marks(entry.puzzle, field, marks) if marks else [], face.least_trace * field.pen_width
    return [replace(shape, width=max(shape.width, least)) if shape.width else shape for shape in shapes]


def step_outline(step: Step, field: PlayingField) -> Shape:
    """A bold line around the cells that a step marks: those it fills, or failing that those it rules out."""
    marks = [mark for mark in step.marks if mark.on] or step.marks
    lines = lines_of(field.area({cell for mark in marks for cell in (mark.cell, mark.to or mark.cell)}).boundary)
    return Shape(SILK, lines=lines, width=max(0.06 * field.cell, 2 * field.pen_width))


def _padding(page: Page) -> float:
    return max(0.012 * page.short, 4 * page.design.widths.art)


def _strip_height(page: Page) -> float:
    has_words = page.design.marking or page.design.count
    return max(0.02 * page.short, 1.9 * page.least_text) if has_words else 0.0


def _strip(item: Puzzle, placed: Placed, design: Design) -> Box:
    """Where the marking goes."""
    field = field_in(item, placed.box, design)
    top = field.box.bottom + _rim(item).bottom * field.cell
    return Box(field.left, top, field.box.width, min(placed.window.bottom - top, 0.04 * min(design.paper) + 4))


def _marking(entry: Entry, design: Design, stage: Stage) -> list[str]:
    """What a chip has printed on it, with what matters most first."""
    if stage.done:
        return [f"Step {stage.done} of {len(stage.steps)}", stage.steps[stage.done - 1].rule]
    edition = f"{design.number}/{design.count}" if design.number else ""
    if not design.marking:
        return [edition]
    answer = ("answer" if entry.outcome.verdict == "unique" else "one answer") * stage.solved
    level = entry.outcome.grade.level if entry.outcome.grade else ""
    seed = f"seed {entry.seed}" if entry.seed is not None else f"art seed {design.board_seed}"
    number = "" if edition else f"No. {(entry.index or 0) + 1}"
    return [edition, answer, level, f"{entry.puzzle.width}×{entry.puzzle.height}", number, seed]


def marking_shapes(entry: Entry, strip: Box, design: Design, stage: Stage) -> list[Shape]:
    """Words spread evenly along the strip: as many of the first as can be read."""
    least, pen = SMALLEST_TEXT * design.widths.lettering, design.widths.lettering
    words = [word.upper() for word in _marking(entry, design, stage) if word] if strip.height >= least + 2 * pen else []
    while words:
        widths = [text_width(word, 1, _TRACKING) for word in words]
        ink = math.fsum(widths)
        height = min(max(0.36 * strip.height, least), strip.width / (ink + _WORD_GAP * (len(words) - 1)))
        if height >= least:
            break
        words = words[:-1]
    else:
        return []
    space = (strip.width - height * ink) / max(len(words) - 1, 1)
    shapes, left = [], strip.left + (space / 2 if len(words) == 1 else 0)
    for word, width in zip(words, widths, strict=True):
        y, weight = strip.centre[1], WEIGHT * height
        shapes.append(letter(word, left, y, height, SILK, align="left", weight=weight, tracking=_TRACKING))
        left += width * height + space
    return shapes
