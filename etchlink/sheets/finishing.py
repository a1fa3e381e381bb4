"""From a sheet to the ink of one file: its colours, one sheet of a mural, or one pen alone."""

from __future__ import annotations

import math
from collections.abc import Mapping, Sequence

import numpy as np
import shapely

from etchlink.base.lengths import Size
from etchlink.design.model import Design
from etchlink.design.recipe import View
from etchlink.errors import InputError, listed
from etchlink.sheets.sheet import Sheet, Strokes
from render.ink.model import Box, Caption, Ink, Layer, Line, Pen
from render.ink.strokes import cut_strokes

WIDEST_BAND, NARROWEST_BAND = 6.0, 3.0
"""The millimetres of margin, next to the drawing, that the registration marks take."""
LEAST_CONTRAST = 40
"""The distance in red, green and blue, each from 0 to 255, at which ink shows on paper."""


def finished(sheet: Sheet, pens: Mapping[int, Pen], design: Design, view: View, page: Size) -> Ink:
    """The sheet as ink in those pens, on a page of that size. Only the view's tile or pen is kept, if it names one."""
    strokes = sheet.strokes
    if view.tile:
        strokes = _tile(strokes, design, view.tile)
    if view.pen:
        if not strokes.by_pen.get(view.pen):
            raise InputError(
                f"Pen {view.pen} draws nothing on this sheet. Use the file of another pen, or the same --pens."
            )
        # The marks come first, so that a sheet out of register shows before any ink is on the board.
        strokes = Strokes({view.pen: (*registration_marks(design), *strokes.by_pen[view.pen])})
    layers = tuple(Layer(pens[number], lines, number) for number, lines in sorted(strokes.by_pen.items()) if lines)
    return Ink(*page, design.inks.paper, layers, sheet.title, captions=strokes.captions)


def colour_notes(pens: Sequence[Pen], paper: str) -> list[str]:
    """Notes on colours that are probably a slip: pens that share one, and a pen that has the paper's."""
    by_colour: dict[str, list[str]] = {}
    for pen in pens:
        by_colour.setdefault(pen.colour.lower(), []).append(pen.name)
    shared = [
        f"the pens for {listed(names)} have one colour, {colour}, so a program that splits by colour will merge "
        "them. In the preset, give them one number in [pens] or different colours"
        for colour, names in by_colour.items()
        if len(names) > 1
    ]
    unseen = [
        f"the pen for {pen.name} is {pen.colour} on {paper} paper, so it will hardly show. "
        "Choose another colour for one of them"
        for pen in pens
        if math.dist(bytes.fromhex(pen.colour[1:]), bytes.fromhex(paper[1:])) < LEAST_CONTRAST
    ]
    return shared + unseen


def tile_box(design: Design, tile: int) -> Box:
    """The part of a mural that one sheet has inside its margins."""
    row, column = divmod(tile - 1, design.sheets[0])
    first = Box(0, 0, *design.paper).inset(design.margin)
    return first._replace(left=first.left + column * first.width, top=first.top + row * first.height)


def tiles_with(design: Design, boxes: Sequence[Box]) -> list[int]:
    """The sheets of a mural on which any of the boxes lies."""
    areas = [box.polygon for box in boxes]
    tiles = range(1, math.prod(design.sheets) + 1)
    return [tile for tile in tiles if shapely.intersects(areas, tile_box(design, tile).polygon).any()]


def _tile(strokes: Strokes, design: Design, tile: int) -> Strokes:
    """The strokes and captions that lie on one sheet of a mural, moved to that sheet's own corner."""
    box = tile_box(design, tile)
    area, x, y = box.polygon, box.left - design.margin, box.top - design.margin
    by_pen = {}
    for pen, (left, top, right, bottom) in strokes.bounds.items():
        near = np.flatnonzero((left <= box.right) & (right >= box.left) & (top <= box.bottom) & (bottom >= box.top))
        inside = cut_strokes([strokes.by_pen[pen][place] for place in near], area, keep_inside=True)
        by_pen[pen] = tuple(line - (x, y) for line in inside)
    captions = (caption for caption in strokes.captions if shapely.contains_xy(area, *caption.box.centre))
    return Strokes(by_pen, tuple(Caption(text, at._replace(left=at.left - x, top=at.top - y)) for text, at in captions))


def mark_band(design: Design) -> float:
    """How much of the margin the registration marks take."""
    if design.margin < NARROWEST_BAND:
        raise InputError(
            f"Registration marks need a margin of {NARROWEST_BAND:g} mm or more. Widen --margin, or keep to one file."
        )
    return min(design.margin, WIDEST_BAND)


def registration_marks(design: Design) -> list[Line]:
    """A small cross in each corner of the margin. Every pen draws them, which shows whether the pens line up."""
    band = mark_band(design)
    left, top, right, bottom = Box(0, 0, *design.paper).inset(design.margin - band / 2).bounds
    arms = 0.35 * band * np.array([[(-1, 0), (1, 0)], [(0, -1), (0, 1)]])
    corners = np.array([(right, top), (right, bottom), (left, bottom), (left, top)])
    return [corner + arm for corner in corners for arm in arms]
