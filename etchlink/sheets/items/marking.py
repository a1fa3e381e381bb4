"""The marking, which says how to make a puzzle again, and the two items that can bear it.

The marking stands under a framed puzzle's cells. An unrouted puzzle needs its rim free for traces, so its marking and
its message's blanks go in a legend. In the ``print`` layout the marking is in the title block.
"""

from __future__ import annotations

import math
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from typing import Any, cast

import numpy as np

from etchlink.base.lengths import Size
from etchlink.design.items import Item, Puzzle, Text
from etchlink.design.model import Design
from etchlink.design.settling import kind_of, making_of, size_of
from etchlink.errors import EtchlinkError, InputError, counted
from etchlink.puzzles.kind import Kind
from etchlink.puzzles.model import LEVELS, Options
from etchlink.sheets.faces.message import USUAL_ADVICE, Blanks, least_lettered_cell
from etchlink.sheets.items.setter import Claim, Placed, Setter, Stage, clearing
from etchlink.sheets.page import Page
from render.board.drawing.sketch import SILK, WEIGHT
from render.board.figures import rectangle
from render.ink.lettering import SHARE_ACROSS, SMALLEST_TEXT, Align, letter, text_width, wrap
from render.ink.model import Box, Shape

MARKING_SHARE = 0.008
"""The height of the marking's capitals, as a share of the paper's short side."""
_TRACKING, _LEADING = 0.12, 1.7
"""The space between its letters and from line to line, in heights of its capitals."""
_ANSWERED = Stage(solved=True)
"""An answer sheet has the longest marking, so room is planned for that."""


def marking_of(item: Puzzle, design: Design, stage: Stage) -> list[str]:
    """The fields of a puzzle's marking. Before the puzzle is made, they are about as long as they will be."""
    if stage.done:
        return [f"Step {stage.done} of {len(stage.steps)}", stage.steps[stage.done - 1].rule]
    fields = [_edition(design)] if design.number and not has_title_block(design) else []
    if not design.marking:
        return fields
    entry, known = item.entry, item.known
    if stage.solved:
        fields.append("one answer" if entry and entry.outcome.verdict != "unique" else "answer")
    if not entry:  # The longest name of a level stands in.
        fields.append(max(LEVELS, key=len))
    elif entry.outcome.grade:
        fields.append(entry.outcome.grade.level)
    fields += ["{}×{}".format(*size_of(item)), *_options_in_words(item)]
    # The puzzle's place in its pack is left out if it is the first, or if the edition's number says it already.
    if known and known.index and not (design.number and known.index == design.number - 1):
        fields.append(f"No. {known.index + 1}")
    seed = known.seed if known else design.board_seed
    return [*fields, f"art seed {design.board_seed}" if seed is None else f"seed {seed}"]


def _options_in_words(item: Puzzle) -> list[str]:
    """Each option besides the size and the level that must be given to make this puzzle again."""
    kind, known = kind_of(item), item.known
    options = (known.options or {}) if known else kind.settle(making_of(item))
    words = []
    for name, value in options.items():
        if name == "shape" and value:
            words.append(value if isinstance(value, str) else "own shape")
        elif value is True:
            words.append(name)
        elif type(value) is int and value != _by_default(kind, options, name):
            words.append(counted(value, name.removesuffix("s")))
    return words


def _by_default(kind: Kind[Any], options: Options, name: str) -> object:
    """The value that an option would take if only the others were given."""
    with suppress(EtchlinkError):
        return kind.settle({other: value for other, value in options.items() if other != name}).get(name)
    return None


def _edition(design: Design) -> str:
    return f"{design.number}/{design.count}"


def has_title_block(design: Design) -> bool:
    return design.layout == "print"


def _lines(fields: Sequence[str], width: float, page: Page) -> list[str]:
    """The fields, as many to a line as the smallest capitals allow."""
    measure = width / page.least_text - 1
    lines: list[str] = []
    for field in map(str.upper, fields):
        if lines and text_width(f"{lines[-1]} · {field}", 1, _TRACKING) <= measure:
            lines[-1] += f" · {field}"
        else:
            lines += wrap(field, 1, max(measure, 1), _TRACKING)
    return lines


def marking_depth(item: Puzzle, page: Page, width: float) -> float:
    """The depth of a strip of that width that holds all of the marking; 0 if it has no words."""
    depth = _least_depth(item, page, width)
    return max(depth + 0.01, 0.019 * min(page.design.paper)) if depth else 0


def _least_depth(item: Puzzle, page: Page, width: float) -> float:
    """The depth that the whole marking takes at that width, in the smallest capitals."""
    return _LEADING * page.least_text * len(_lines(marking_of(item, page.design, _ANSWERED), width, page))


def marking_shapes(fields: Sequence[str], strip: Box, page: Page, align: Align = "centre") -> list[Shape]:
    """The fields, on as few lines as can be read. A single line in the middle has a rule on either side."""
    most_lines = max(int(strip.height / (_LEADING * page.least_text) + 1e-6), 0)
    if not (lines := _lines(fields, strip.width, page)[:most_lines]):
        return []
    pen, longest = page.design.widths.lettering, max(text_width(line, 1, _TRACKING) for line in lines)
    usual, room = max(MARKING_SHARE * min(page.design.paper), 6 * pen), strip.inset(pen)
    height = min(usual, room.width / (longest + WEIGHT), strip.height / (_LEADING * len(lines)))
    x, y = room.at(SHARE_ACROSS[align], 0.5)
    first = y - _LEADING * height * (len(lines) - 1) / 2
    font = partial(letter, height=height, pen=SILK, align=align, weight=WEIGHT * height, tracking=_TRACKING)
    shapes = [font(line, x, first + _LEADING * height * row) for row, line in enumerate(lines)]
    # Each rule runs from `near` the middle of the line to `far` from it.
    near, far = (longest / 2 + 1.5) * height, strip.width / 2 - 2 * height
    if align == "centre" and len(lines) == 1 and far > near + 2 * height:
        middle, rule = np.array([x, first]), np.array([(near, 0), (far, 0)])
        shapes.append(Shape(SILK, lines=(middle - rule, middle + rule)))
    return shapes


def blanks_of(item: Puzzle, width: float) -> Blanks:
    """The blanks for the puzzle's message, ``width`` cells wide. Before the puzzle is made, stand-ins of their size."""
    # A message that is plainly too long is refused later, by what hides it, and for the right reason.
    if item.message and not item.entry and len(item.message) < 1.25 * math.prod(size_of(item)):
        return Blanks(USUAL_ADVICE, item.message, width)
    if not (known := item.known):
        return Blanks("", "", width)
    return Blanks(known.kind.how_to_read(known.puzzle), getattr(known.puzzle, "blanks", ""), width)


def has_blanks(item: Puzzle) -> bool:
    return bool(blanks_of(item, 1).pattern)


def blank_shapes(item: Puzzle, place: Box, unit: float, stage: Stage) -> list[Shape]:
    """The blanks, hung from the top of ``place``, and on an answer their letters. ``unit`` is the size of a cell."""
    blanks, x = blanks_of(item, place.width / unit), place.centre[0]
    shapes = [] if stage.marks_only else blanks.empty(x, place.top, unit)
    if stage.solved and item.entry:
        shapes += blanks.filled(item.entry.message(), x, place.top, unit)
    return shapes


class LegendSetter(Setter[Text]):
    """A legend belongs to an unrouted puzzle, which is the only one on its sheet."""

    has_answer = True

    def __init__(self, item: Text, page: Page) -> None:
        super().__init__(item, page)
        self._puzzle, self._is_marked = page.design.puzzle[0], _legend_is_marked(page.design)
        self._least_unit = least_lettered_cell(page.design.widths)
        """Blanks are measured in a unit that stands for one of the puzzle's cells."""

    def sizes(self, scale: float) -> Sequence[Size]:
        return [self.size_in((share * self.page.short, math.inf), scale) for share in (0.45, 0.7, 0.95)]

    def size_in(self, room: Size, scale: float) -> Size:
        """Its window: as wide as the room, with letters of that share of their usual size, if the pens allow."""
        width, unit = room[0], max(0.036 * self.page.short * scale, self._least_unit)
        marking = marking_depth(self._puzzle, self.page, width) if self._is_marked else 0
        blanks = blanks_of(self._puzzle, max(width / unit, 4)).depth * unit
        return width, blanks + (1.5 * marking if blanks else marking) + 0.01

    def check(self, box: Box) -> None:
        _, _, strip = self._parted(box)
        if self._is_marked and strip.height < _least_depth(self._puzzle, self.page, box.width):
            raise InputError("Its box is too small for the marking. Make it larger.")

    def claims(self, placed: Placed) -> Sequence[Claim]:
        return [clearing(placed.window.inset(-self.page.air))]

    def shapes(self, placed: Placed, stage: Stage) -> list[Shape]:
        unit, blanks, strip = self._parted(placed.box)
        shapes = blank_shapes(self._puzzle, blanks, unit, stage)
        if self._is_marked and not stage.marks_only:
            align = "centre" if blanks.height else cast(Align, self.item.align)
            shapes += marking_shapes(marking_of(self._puzzle, self.design, stage), strip, self.page, align)
        return shapes

    def _parted(self, box: Box) -> tuple[float, Box, Box]:
        """Share out the box. Returns the largest unit at which the blanks fit, their place, and the marking's strip.

        An overlay fills in blanks that were plotted from a stored box, so the blanks' place must stay as it is.
        """
        least = self._least_unit
        if not has_blanks(self._puzzle):
            return least, box._replace(height=0), box
        strip = (SMALLEST_TEXT + 2.01) * self.design.widths.lettering if self._is_marked else 0
        # The unit shrinks by 4% at a time, from about ten times the least. At the least, the strip has no air.
        for step in range(60, -1, -1):
            unit = least * 1.04**step
            if box.width < 4 * unit:
                continue
            depth = blanks_of(self._puzzle, box.width / unit).depth * unit
            if depth + (1.5 * strip * unit / least if step else strip) <= box.height + 1e-9:
                if strip:
                    strip = max(min(box.height - depth, 2.78 * box.width / 34), strip)
                blanks = box._replace(top=box.centre[1] - (depth + strip) / 2, height=depth)
                return unit, blanks, box._replace(top=blanks.bottom, height=box.bottom - blanks.bottom)
        raise InputError("Its box is too small for letters that the pen can draw. Make it larger.")


def has_legend(design: Design) -> bool:
    """Whether the sheet needs a legend: an unrouted puzzle has no frame to bear its marking or its blanks."""
    return any(item.unrouted and (_legend_is_marked(design) or has_blanks(item)) for item in design.puzzle)


def _legend_is_marked(design: Design) -> bool:
    """Whether there is a marking or an edition's number, and no title block to bear it."""
    return bool(design.marking or design.count) and not has_title_block(design)


@dataclass(frozen=True, kw_only=True)
class TitleBlock(Item):
    """Its window is the whole block, and its box the bottom row: the marking, the edition's number and room to sign.

    The title and the rules are items of their own, which stand above that row.
    """

    type = "block"


class TitleBlockSetter(Setter[TitleBlock]):
    has_answer = True

    def usual_size(self) -> Size:
        """The block's size follows from the paper and the pen alone, so that a series has it in one place."""
        short, pen = self.page.sheet_short, self.design.widths.lettering
        return min(max(0.46 * short, 260 * pen), short), max(0.33 * 0.46 * short, 110 * pen)

    def least_row_depth(self, width: float) -> float:
        """The depth of a bottom row that holds its headings and all of the marking."""
        small = self._heading_height
        depths = (_least_depth(item, self.page, 0.5 * width - 2.4 * small) for item in self.design.puzzle)
        return 2.61 * small + max(depths, default=0)

    def claims(self, placed: Placed) -> Sequence[Claim]:
        return [clearing(placed.window.inset(-self.page.grid.cell))]

    def shapes(self, placed: Placed, stage: Stage) -> list[Shape]:
        """The block's frame and its bottom row, which has three fields: the marking, the edition and the signature."""
        if stage.marks_only:
            return []
        design, row, small = self.design, placed.box, self._heading_height
        frame = placed.window.inset(design.widths.lettering / 2)
        edition, signed = row.left + 0.5 * row.width, row.left + 0.68 * row.width
        lines = [[(frame.left, row.top), (frame.right, row.top)]]
        lines += [[(x, row.top), (x, frame.bottom)] for x in (edition, signed)]
        shapes = [Shape(SILK, lines=(rectangle(*frame), *np.array(lines)))]
        if len(design.puzzle) == 1:
            heading, fields = "PUZZLE", marking_of(design.puzzle[0], design, stage)
        else:  # Several puzzles have their markings under them.
            heading, fields = "BOARD", [design.preset.name, f"seed {design.board_seed}"]
        for x, name in ((row.left, heading), (edition, "EDITION"), (signed, "SIGNED")):
            # The edition's field is narrow, and does without its heading if that has no room.
            if x != edition or text_width(name, small) + 2 * small < signed - edition:
                shapes.append(letter(name, x + 1.3 * small, row.top + 1.4 * small, small, SILK, align="left"))
        top, bottom = row.top + 2.1 * small, row.bottom - 0.5 * small
        if design.number:
            shapes += marking_shapes([_edition(design)], Box.between(edition, top, signed, bottom), self.page)
        strip = Box.between(row.left + 1.2 * small, top, edition - 1.2 * small, bottom)
        return shapes + marking_shapes(fields, strip, self.page, "left")

    @property
    def _heading_height(self) -> float:
        return max(0.0054 * min(self.design.paper), self.page.least_text)
