"""The marking, which says how to make a puzzle again, and the two items that can bear it.

The marking stands under a framed puzzle's cells. An unrouted puzzle needs its rim free for traces, so its marking and
its message's blanks go in a legend. In the ``print`` layout the marking is in the title block.
"""

from __future__ import annotations

import math
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from typing import Any, cast

import numpy as np

from etchlink.design.items import Item, Puzzle, Text
from etchlink.design.model import Design
from etchlink.design.settling import kind_of, making_of, size_of
from etchlink.errors import EtchlinkError, InputError, counted
from etchlink.puzzles.kind import Kind
from etchlink.puzzles.model import LEVELS, Options
from etchlink.sheets.faces.message import USUAL_ADVICE, Blanks, least_lettered_cell
from etchlink.sheets.items.setter import Claim, Placed, Setter, Size, Stage
from etchlink.sheets.page import Page
from render.board.drawing.sketch import SILK, WEIGHT
from render.board.figures import rectangle
from render.board.fixed.brief import Island
from render.ink.lettering import SMALLEST_TEXT, Align, letter, text_width, wrap
from render.ink.model import Box, Shape

MARKING_SHARE = 0.008
"""The height of the marking's capitals, as a share of the paper's short side."""
_TRACKING, _LEADING = 0.12, 1.7
"""In heights of the marking's capitals."""
_ANSWERED = Stage(solved=True)
"""An answer sheet has the longest marking, so room is planned for that."""


def marking_of(item: Puzzle, design: Design, stage: Stage) -> list[str]:
    """The fields of a puzzle's marking. Before the puzzle is made, they are about as long as they will be."""
    if stage.done:
        return [f"Step {stage.done} of {len(stage.steps)}", stage.steps[stage.done - 1].rule]
    fields = [_edition(design)] if design.number and not has_title_block(design) else []
    if not design.marking:
        return fields
    entry, known = item.entry, item.entry or item.found
    if stage.solved:
        fields.append("one answer" if entry and entry.outcome.verdict != "unique" else "answer")
    if not entry:
        fields.append(max(LEVELS, key=len))
    elif entry.outcome.grade:
        fields.append(entry.outcome.grade.level)
    fields += ["{}×{}".format(*size_of(item)), *_options_in_words(item)]
    if known and known.index and not (design.number and known.index == design.number - 1):
        fields.append(f"No. {known.index + 1}")
    seed = known.seed if known else design.board_seed
    return [*fields, f"art seed {design.board_seed}" if seed is None else f"seed {seed}"]


def _options_in_words(item: Puzzle) -> list[str]:
    """Each option besides the size and the level that must be given to make this puzzle again."""
    kind, known = kind_of(item), item.entry or item.found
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


def _marking_height(design: Design) -> float:
    return max(MARKING_SHARE * min(design.paper), 6 * design.widths.lettering)


def _lines(fields: Sequence[str], measure: float) -> list[str]:
    """The fields, as many to a line as fit in ``measure`` heights of their capitals."""
    lines: list[str] = []
    for field in map(str.upper, fields):
        if lines and text_width(f"{lines[-1]} · {field}", 1, _TRACKING) <= measure:
            lines[-1] += f" · {field}"
        else:
            lines += wrap(field, 1, max(measure, 1), _TRACKING)
    return lines


def marking_depth(item: Puzzle, design: Design, width: float) -> float:
    """The depth of a strip of that width that holds all of the marking; 0 if it has no words."""
    depth = _least_depth(item, design, width)
    return max(depth + 0.01, 0.019 * min(design.paper)) if depth else 0


def _least_depth(item: Puzzle, design: Design, width: float) -> float:
    least = SMALLEST_TEXT * design.widths.lettering
    return _LEADING * least * len(_lines(marking_of(item, design, _ANSWERED), width / least - 1))


def marking_shapes(fields: Sequence[str], strip: Box, design: Design, align: Align = "centre") -> list[Shape]:
    """On as few lines as can be read. A single line in the middle has a rule on either side."""
    least = SMALLEST_TEXT * design.widths.lettering
    lines = _lines(fields, strip.width / least - 1)[: max(int(strip.height / (_LEADING * least) + 1e-6), 0)]
    longest = max((text_width(line, 1, _TRACKING) for line in lines), default=0)
    if not lines:
        return []
    side = design.widths.lettering
    widest = (strip.width - 2 * side) / (longest + WEIGHT)
    height = min(_marking_height(design), widest, strip.height / (_LEADING * len(lines)))
    x = {"left": strip.left + side, "centre": strip.centre[0], "right": strip.right - side}[align]
    rows = strip.centre[1] + _LEADING * height * (np.arange(len(lines)) - (len(lines) - 1) / 2)
    shapes = [
        letter(line, x, y, height, SILK, align=align, weight=WEIGHT * height, tracking=_TRACKING)
        for line, y in zip(lines, rows.tolist(), strict=True)
    ]
    near, far = (longest / 2 + 1.5) * height, strip.width / 2 - 2 * height
    if align == "centre" and len(lines) == 1 and far > near + 2 * height:
        rules = (np.array([(x + way * near, rows[0]), (x + way * far, rows[0])]) for way in (-1, 1))
        shapes.append(Shape(SILK, lines=tuple(rules)))
    return shapes


def blanks_of(item: Puzzle, width: float) -> Blanks:
    """For the puzzle's message, ``width`` units wide. Before the puzzle is made, they take the room that they will."""
    known = item.entry or item.found
    # A message that is plainly too long is refused later, by what hides it, and for the right reason.
    if item.message and not item.entry and len(item.message) < 1.25 * math.prod(size_of(item)):
        return Blanks(USUAL_ADVICE, item.message, width)
    if not known:
        return Blanks("", "", width)
    return Blanks(known.kind.how_to_read(known.puzzle), getattr(known.puzzle, "blanks", ""), width)


def blank_shapes(item: Puzzle, place: Box, unit: float, stage: Stage) -> list[Shape]:
    """The blanks, hung from the top of ``place``, and on an answer the letters that fill them."""
    blanks, x = blanks_of(item, place.width / unit), place.centre[0]
    shapes = [] if stage.marks_only else blanks.empty(x, place.top, unit)
    if stage.solved and item.entry:
        shapes += blanks.filled(item.entry.message(), x, place.top, unit)
    return shapes


class LegendSetter(Setter[Text]):
    has_answer = True

    def usual_size(self, item: Text, page: Page) -> Size:
        return self.sizes(item, page, 1)[0]

    def sizes(self, item: Text, page: Page, scale: float) -> Sequence[Size]:
        return [legend_size(page, scale, share * page.short) for share in (0.45, 0.7, 0.95)]

    def check(self, item: Text, box: Box, page: Page) -> None:
        _, _, strip = _parted(box, page.design)
        if strip.height < _least_depth(page.design.puzzle[0], page.design, box.width) and _legend_is_marked(
            page.design
        ):
            raise InputError("Its box is too small for the marking. Make it larger.")

    def claims(self, item: Text, placed: Placed, page: Page) -> Sequence[Claim]:
        return [Island(placed.window.inset(-page.air).polygon, wired=False)]

    def shapes(self, item: Text, placed: Placed, design: Design, stage: Stage) -> list[Shape]:
        unit, blanks, strip = _parted(placed.box, design)
        shapes = blank_shapes(design.puzzle[0], blanks, unit, stage)
        if not stage.marks_only and _legend_is_marked(design):
            align = "centre" if blanks.height else cast(Align, item.align)
            shapes += marking_shapes(marking_of(design.puzzle[0], design, stage), strip, design, align)
        return shapes


def has_legend(design: Design) -> bool:
    return any(item.unrouted and (_legend_is_marked(design) or blanks_of(item, 1).pattern) for item in design.puzzle)


def _legend_is_marked(design: Design) -> bool:
    return bool(design.marking or design.count) and not has_title_block(design)


def legend_size(page: Page, scale: float, width: float) -> Size:
    """At that share of its usual size, but no smaller than the pens allow."""
    design, item = page.design, page.design.puzzle[0]
    least = least_lettered_cell(design.widths)
    unit = max(0.036 * page.short * scale, least)
    marking = marking_depth(item, design, width) if _legend_is_marked(design) else 0
    blanks = blanks_of(item, max(width / unit, 4)).depth * unit
    return width, blanks + (1.5 * marking if blanks else marking) + 0.01


def _parted(box: Box, design: Design) -> tuple[float, Box, Box]:
    """A legend's unit for its blanks, which is the largest that fits, their place, and the marking's strip.

    An overlay fills in blanks that were plotted from a stored box, so the blanks' place must stay as it is.
    """
    item, least = design.puzzle[0], least_lettered_cell(design.widths)
    if not blanks_of(item, 1).pattern:
        return least, box._replace(height=0), box
    strip = (SMALLEST_TEXT + 2.01) * design.widths.lettering if _legend_is_marked(design) else 0
    for unit in (least * 1.04**step for step in range(60, -1, -1)):
        if box.width < 4 * unit:
            continue
        depth = blanks_of(item, box.width / unit).depth * unit
        if depth + (strip if unit == least else 1.5 * strip * unit / least) <= box.height + 1e-9:
            if strip:
                strip = max(min(box.height - depth, 2.78 * box.width / 34), strip)
            blanks = Box(box.left, box.centre[1] - (depth + strip) / 2, box.width, depth)
            return unit, blanks, Box(box.left, blanks.bottom, box.width, box.bottom - blanks.bottom)
    raise InputError("Its box is too small for letters that the pen can draw. Make it larger.")


@dataclass(frozen=True, kw_only=True)
class TitleBlock(Item):
    """Its window is the whole block, and its box the bottom row: the marking, the edition's number and room to sign.

    The title and the rules are items of their own, which stand above that row.
    """

    type = "block"


class TitleBlockSetter(Setter[TitleBlock]):
    has_answer = True

    def usual_size(self, item: TitleBlock, page: Page) -> Size:
        """It follows from the paper and the pen alone, so that a series has it in one place."""
        short = min(page.design.paper) - 2 * page.design.margin
        width = min(max(0.46 * short, 260 * page.design.widths.lettering), short)
        return width, max(0.33 * 0.46 * short, 110 * page.design.widths.lettering)

    def claims(self, item: TitleBlock, placed: Placed, page: Page) -> Sequence[Claim]:
        return [Island(placed.window.inset(-page.grid.cell).polygon, wired=False)]

    def shapes(self, item: TitleBlock, placed: Placed, design: Design, stage: Stage) -> list[Shape]:
        if stage.marks_only:
            return []
        row, pen = placed.box, design.widths.lettering
        frame = placed.window.inset(pen / 2)
        small = _heading_height(design)
        edition, signed = row.left + 0.5 * row.width, row.left + 0.68 * row.width
        lines = [[(frame.left, row.top), (frame.right, row.top)]]
        lines += [[(x, row.top), (x, frame.bottom)] for x in (edition, signed)]
        shapes = [Shape(SILK, lines=(rectangle(*frame), *map(np.array, lines)))]
        names = {row.left: "PUZZLE" if len(design.puzzle) == 1 else "BOARD", edition: "EDITION", signed: "SIGNED"}
        for x, name in names.items():
            if text_width(name, small) + 2 * small < signed - edition or x != edition:
                shapes.append(letter(name, x + 1.3 * small, row.top + 1.4 * small, small, SILK, align="left"))
        top, depth = row.top + 2.1 * small, row.height - 2.6 * small
        if design.number:
            shapes += marking_shapes([_edition(design)], Box(edition, top, signed - edition, depth), design)
        fields = [design.preset.name, f"seed {design.board_seed}"]
        if len(design.puzzle) == 1:  # Several puzzles have their markings under them.
            fields = marking_of(design.puzzle[0], design, stage)
        strip = Box(row.left + 1.2 * small, top, 0.5 * row.width - 2.4 * small, depth)
        return shapes + marking_shapes(fields, strip, design, "left")


def least_row_depth(design: Design, width: float) -> float:
    """The depth of a title block's bottom row that holds its headings and all of the marking."""
    small = _heading_height(design)
    depths = (_least_depth(item, design, 0.5 * width - 2.4 * small) for item in design.puzzle)
    return 2.61 * small + max(depths, default=0)


def _heading_height(design: Design) -> float:
    return max(0.0054 * min(design.paper), SMALLEST_TEXT * design.widths.lettering)
