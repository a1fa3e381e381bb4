"""A contact sheet: small, labelled sheets to choose a seed from. It is for looking at, not for plotting."""

from __future__ import annotations

import math
from contextlib import closing
from dataclasses import replace
from functools import partial

from etchlink.base.lengths import Size
from etchlink.base.progress import Progress, counting
from etchlink.base.workers import ordered_map
from etchlink.design.model import Design
from etchlink.design.settling import settled
from etchlink.sheets.budget import within_budget
from etchlink.sheets.items.setter import Stage
from etchlink.sheets.plan import plan_sheet
from etchlink.sheets.sheet import Sheet, Strokes, inked
from render.board.drawing.sketch import SILK
from render.ink.lettering import letter, text_width
from render.ink.model import Box

THUMBNAIL = 100.0
"""The longer side of each sheet, in mm."""
GUTTER, LABEL_STRIP, LABEL_HEIGHT = 4.0, 8.0, 4.0


def contact_paper(design: Design) -> Size:
    """The width and height of paper that just holds all the thumbnails."""
    last = _places(design)[-1]
    return round(last.right, 2), round(last.bottom, 2)


def contact_sheet(design: Design, progress: Progress) -> Sheet:
    """Each sheet is drawn on the design's own paper and then reduced, so it is just what that seed gives."""
    seeds, scale = design.seeds, reduction(design)
    strokes, labels = Strokes(), []
    notes: list[str] = []
    with closing(ordered_map(partial(_drawn, design), seeds)) as sheets, progress("Sheets", len(seeds)) as advance:
        for sheet, place in zip(counting(sheets, advance), _places(design), strict=False):
            paper = place.inset(GUTTER - design.margin * scale)
            strokes += Strokes(
                {
                    pen: tuple(line * scale + (paper.left, paper.top) for line in lines)
                    for pen, lines in sheet.strokes.by_pen.items()
                }
            )
            size = min(LABEL_HEIGHT, 0.9 * place.width / text_width(sheet.title, 1))
            middle = place.bottom - GUTTER - 0.4 * LABEL_STRIP
            labels.append(letter(sheet.title, place.centre[0], middle, size, SILK, weight=size / 8))
            notes += sheet.notes
    strokes += inked(labels, replace(design, pen_width=design.widths.lettering * scale))
    return Sheet(strokes, f"{design.preset.title}: seeds", tuple(dict.fromkeys(notes)))


def _drawn(design: Design, seed: int) -> Sheet:
    """The full-sized sheet that this seed gives, with the seed for its title."""
    design = settled(replace(design, seed=seed, art_seed=None, seeds=(), count=None, pair_colours=False))
    return within_budget(design, plan_sheet(design)).sheet(f"SEED {seed}", Stage())


def reduction(design: Design) -> float:
    """The size of a thumbnail over that of its sheet."""
    return THUMBNAIL / max(design.frame.size)


def _places(design: Design) -> list[Box]:
    """A box for each thumbnail and its label. The whole is about as wide as a screen, with a last row nearly full."""
    count, frame, scale = len(design.seeds), design.frame, reduction(design)
    columns = math.ceil(count / max(1, round(math.sqrt(count / 1.5))))
    rows = math.ceil(count / columns)
    width, height = frame.width * scale + 2 * GUTTER, frame.height * scale + 2 * GUTTER + LABEL_STRIP
    return Box(0, 0, columns * width, rows * height).grid(rows, columns)
