"""A sheet of a preset's vocabulary: each tile and part, with its edge codes, its weight, and how much it is used."""

from __future__ import annotations

import math
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

import numpy as np

from etchlink.design.model import Design
from etchlink.errors import InputError
from etchlink.sheets.pen_card import bands, card_of
from etchlink.sheets.plan import Plan, plan_sheet
from etchlink.sheets.sheet import Composer
from render.board.drawing.sketch import COPPER, SILK, Palette, Sketch
from render.board.drawing.stack import draw_part
from render.board.figures import rectangle
from render.board.floor import sized
from render.board.packages import PACKAGES
from render.board.style import Stock, Style, TileStyle
from render.board.tileset import RESERVED, STEPS, centre_lines
from render.ink.lettering import SMALLEST_TEXT, letter, letter_block
from render.ink.model import Box, Shape

HEADING, CAPTION = 0.05, 0.38
"""The heading's share of the page's depth, and a caption's share of its panel's."""
LARGEST_CELL = 0.4
"""The most that one cell takes of the depth of a panel's picture."""


@dataclass(frozen=True)
class _Entry:
    name: str
    facts: str
    extent: Box
    """The box of its picture, in cells."""
    draw: Callable[[Sketch], None]


def cells_taken(design: Design) -> dict[str, int]:
    """For each tile and part of the preset, the cells that it takes on the design's board."""
    board = Composer(design, plan_sheet(design)).board
    assert board
    states = board.tiles.table.states
    cells = Counter(states[state].tile.name for state in board.solution.states if state >= 0)
    for part in board.parts:
        cells[part.package] += part.length * part.depth
    names = [*design.preset.tiles, *design.preset.parts, *cells]
    return {name: cells[name] for name in names if name not in RESERVED}


def vocabulary_title(design: Design) -> str:
    return f"{design.preset.title}: tiles and parts"


def vocabulary_plan(design: Design) -> Plan:
    frame, style, cells = design.frame, design.preset, cells_taken(design)
    entries = [_tile(name, tile, style) for name, tile in style.tiles.items() if tile.on and tile.weight]
    for name, package in PACKAGES.items():
        stock = style.parts.get(name, Stock(count=0, size=(package.usual, package.usual)))
        if cells.get(name) or (stock.count and style.allows(name)):
            entries.append(_part(name, stock))
    heading, body = bands(frame, (HEADING, 1 - HEADING))
    columns = math.ceil(math.sqrt(len(entries) * body.width / body.height))
    panels = body.grid(math.ceil(len(entries) / columns), columns, 0.01 * frame.width)
    try:
        shapes = _lettered(vocabulary_title(design), heading.inset(0.25 * heading.height), design)
        for entry, panel in zip(entries, panels, strict=False):
            shapes += _panel(entry, cells[entry.name], panel, design)
    except InputError:
        raise InputError(
            f"{len(entries)} tiles and parts do not fit on this paper. Use a larger --paper or a finer --pen-width."
        ) from None
    return card_of(shapes, design)


def _tile(name: str, tile: TileStyle, style: Style) -> _Entry:
    """A shape may reach beyond its cell, as the first half of a resistor does."""
    rects = np.array([(0, 0, 1, 1), *(shape.rect for shape in tile.shapes if shape.rect)])
    (left, top), (right, bottom) = rects[:, :2].min(axis=0), (rects[:, :2] + rects[:, 2:]).max(axis=0)

    def draw(sketch: Sketch) -> None:
        sketch.lines([rectangle(0, 0, 1, 1)], COPPER)
        sketch.lines(centre_lines(tile), COPPER, style.traces.width / 2)
        for shape in tile.shapes:
            sketch.figure(shape)
        height = max(0.2, sketch.least_text)
        beyond = ((0.5, top), (right, 0.5), (0.5, bottom), (left, 0.5))
        for code, point, step in zip(tile.edges, beyond, STEPS, strict=True):
            x, y = sketch.to_page(np.add(point, np.multiply(step, 0.3)))
            sketch.shapes.append(letter(str(code), x, y, height * sketch.unit, SILK))

    facts = "only in groups" if tile.grouped else f"weight {tile.weight:g}"
    return _Entry(name, facts, Box.between(left, top, right, bottom).inset(-0.5), draw)


def _part(name: str, stock: Stock) -> _Entry:
    part = sized(name, stock.size[0])
    codes = "code 2 at each pin" if part.pins() else "code 0 all round"
    facts = f"{codes}\nweight {stock.count:g}"
    return _Entry(name, facts, Box(0, 0, part.length, part.depth + 0.4), partial(draw_part, part=part, seed=0))


def _panel(entry: _Entry, cells: int, panel: Box, design: Design) -> list[Shape]:
    above, caption = bands(panel, (1 - CAPTION, CAPTION))
    picture = above.inset(0.04 * panel.width)
    cell = min(*np.divide(picture.size, entry.extent.size), LARGEST_CELL * picture.height)
    origin = picture.centre - np.multiply(entry.extent.centre, cell)
    style = design.preset
    sketch = Sketch(Palette(style.tones, design.widths, style.veins), np.eye(2) * cell, origin)
    entry.draw(sketch)
    words = f"{entry.name}\n{entry.facts}\ncells: {cells:,}"
    return sketch.shapes + _lettered(words, caption, design, 0.055 * panel.width)


def _lettered(text: str, box: Box, design: Design, largest: float = math.inf) -> list[Shape]:
    least = SMALLEST_TEXT * design.widths.lettering
    return letter_block(text, box, SILK, largest=max(min(largest, box.height), least), smallest=least)
