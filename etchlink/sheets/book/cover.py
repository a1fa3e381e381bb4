"""Covers: the preset's board in full, around the title, a solved example of each kind, and what the book holds."""

from __future__ import annotations

import math
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace

import numpy as np
from msgspec import structs
from shapely import MultiPoint

from etchlink.design.book import Contents
from etchlink.design.items import Clear
from etchlink.design.recipe import damaged
from etchlink.errors import InputError, blaming, listed
from etchlink.puzzles.entry import Entry
from etchlink.puzzles.model import LEVELS
from etchlink.sheets.book.art import bearing, cells_box, grid_in, lattice, mounted, upright
from etchlink.sheets.book.grids import extent_of, marked
from etchlink.sheets.book.page import BookPage
from etchlink.sheets.book.press import BARCODE, BLEED, FEWEST_FOR_SPINE_TEXT, FOLD, SAFE
from etchlink.sheets.book.text import dotted, level_of
from etchlink.sheets.faces.face import PUZZLE_PEN
from etchlink.sheets.items.others import figure
from etchlink.sheets.items.puzzle import answer_marks
from etchlink.sheets.items.setter import IN_TWO_ROWS, Placed, centred
from etchlink.sheets.page import bounds_of
from etchlink.sheets.plan import Plan
from render.board.drawing.sketch import SILK
from render.board.figures import rectangle
from render.board.fixed.fixtures import Mount, surround
from render.board.fixed.seams import OFF_PAGE
from render.board.grid import Grid
from render.ink.lettering import letter, letter_block, text_width
from render.ink.model import Box, Shape

TALL = (0.5, 0.235, 0.8, 0.27), (0.5, 0.595, 0.9, 0.32), (0.5, 0.85, 0.72, 0.1)
WIDE = (0.32, 0.33, 0.5, 0.42), (0.79, 0.47, 0.32, 0.8), (0.32, 0.74, 0.46, 0.17)
"""The zones of the title, the examples and the subtitle: each one's middle and size, as shares of the front."""
BACK = (0.5, 0.255, 0.88, 0.35), (0.5, 0.63, 0.88, 0.27)
"""The zones of the blurb and of the unsolved examples."""
TRACKING, SPINE_WEIGHT = 0.06, 0.14


def subtitle(entries: Sequence[Entry]) -> str:
    """Two lines for the cover: how many puzzles of which kinds, and then their levels and what is promised of them."""
    kinds = list(dict.fromkeys(entry.kind.title_of(entry.puzzle) for entry in entries))
    found = set(map(level_of, entries))
    levels = [level for level in LEVELS if level in found]
    level = " to ".join(dict.fromkeys(levels[:1] + levels[-1:])).capitalize()
    if any(entry.looks_ahead() for entry in entries):
        promise = "One answer each, with some looking ahead"
    else:
        promise = "One answer, no guessing" if found.issubset(LEVELS) else "One answer each"
    noun = "puzzles" if len(entries) > 1 else "puzzle"
    what = f"{noun}: {listed(kinds)}" if len(kinds) > 1 else f"{kinds[0]} {noun}"
    return f"{len(entries):,} {what}\n{dotted(level, promise)}"


def blurb(page: BookPage, contents: Contents) -> tuple[str, ...]:
    """The paragraphs for the back of a book of the page's puzzles: how to play, and what else the book holds."""
    rules = set()
    kinds: dict[str, str] = {}
    for entry in page.entries:
        kind, puzzle = entry.kind, entry.puzzle
        sentences = [*map(page.face(kind).reworded, kind.instructions(puzzle)), *kind.brief_facts(puzzle)]
        rules.add(" ".join(sentences))
        kinds.setdefault(kind.name, f"{kind.title_of(puzzle)}\n{sentences[0]}")
    # Rules that all the puzzles share are given in full. Otherwise each kind gets its first sentence.
    lines = tuple(rules if len(rules) == 1 else kinds.values())
    offers = {
        "worked examples": contents.how_to,
        "hints that teach": contents.hints,
        "every answer": contents.answers == "back",
    }
    held = [offer for offer, is_held in offers.items() if is_held]
    return (*lines, f"With {listed(held)}.") if held else lines


def draw_cover(page: BookPage) -> Plan:
    """The plan of the cover. It is seen alone, so it is centred: each side keeps the margin, or the gutter if wider."""
    width, frame = page.design.paper[0], page.frame
    side = min(max(page.design.margin, page.folio.gutter), (width - frame.width) / 2 + frame.width / 8)
    grid = grid_in(page, frame._replace(left=side, width=width - 2 * side))
    return page.plan(_front(page, grid, cells_box(grid)), grid, upright(page.design.preset))


def draw_wrap(page: BookPage) -> Plan:
    """One board round the back, the spine and the front, which runs off the sheet on every side."""
    sheet = Box(0, 0, *page.design.paper)
    back, front = sheet.inset(BLEED).grid(1, 2, page.folio.spine)
    spine, safe = centred(*sheet.centre, page.folio.spine, back.height), back.inset(SAFE)
    if min(safe.size) <= 0:
        raise damaged("the spine leaves no cover")
    page = page.with_design(paper=back.size).with_folio(gutter=0)
    grid = lattice(page, sheet.inset(-(OFF_PAGE + 1) * page.art_cell), page.art_cell)
    barcode = Box(safe.right - BARCODE[0], safe.bottom - BARCODE[1], *BARCODE)
    items = [*_front(page, grid, front.inset(SAFE)), *_back(page, grid, safe, barcode), _bare(barcode.inset(-1))]
    if lettering := spine_lettering(page, spine):
        strip = centred(*spine.centre, spine.width, _ink_box(lettering).height + 4 * grid.cell)
        items += _bare(strip), figure([lettering], strip)
    # A reference could stray beyond the trim, so there are none.
    style = structs.replace(upright(page.design.preset), holes=False, fingers=False, labels=0.0)
    return replace(page.plan(items, grid, style), folds=(spine.left, spine.right))


def _bare(box: Box) -> Placed:
    """An item that keeps the art out of that box."""
    return Placed(Clear(), box, box)


def spine_lettering(page: BookPage, room: Box) -> Shape | None:
    """The title and the author from top to bottom, or the title alone; or ``None`` where that could not be read."""
    title = " ".join(page.folio.title.split())
    if page.folio.number < FEWEST_FOR_SPINE_TEXT:
        return None
    for text in filter(str.strip, (dotted(title, page.folio.author).upper(), title.upper())):
        # Accents and tails count, so the ink is measured, in capitals of 1 mm.
        unit = _ink_box(letter(text, 0, 0, 1, PUZZLE_PEN, angle=-90))
        across, along = room.width - 2 * FOLD, room.height - 4 * SAFE
        size = min(across / (unit.width + SPINE_WEIGHT), (across - page.pen) / max(unit.width, 1), 0.6 * room.width)
        size = min(size, along / max(unit.height, 1), 4 * page.text)
        if size >= page.least:
            x, y = room.centre
            return letter(text, x - unit.centre[0] * size, y, size, PUZZLE_PEN, angle=-90, weight=SPINE_WEIGHT * size)
    return None


def _ink_box(shape: Shape) -> Box:
    return bounds_of(MultiPoint(np.concatenate(shape.lines)))


def _front(page: BookPage, grid: Grid, front: Box) -> list[Placed]:
    """The title with its author, the subtitle and the examples. On a very small page the title stands alone."""
    title, examples, remark = _zones(front, WIDE if front.width > 1.15 * front.height else TALL)
    chips = [_title_chip(page, _chip_on(grid, title, page.design.preset.mount, least=3 * page.least))]
    module = _chip_on(grid, remark, IN_TWO_ROWS[page.design.preset.mount], least=6.2 * page.least)
    # The subtitle keeps its own line breaks, unless that would make it too small.
    widest = max(text_width(line, 1, TRACKING) for line in page.folio.remark.split("\n")) + 1
    largest = min(0.22 * module.window.height, 0.9 * module.window.width / widest)
    with suppress(InputError):
        if _is_clear(grid, module, chips):
            words = _lettered(page, page.folio.remark, module.window, SILK, largest, weight=0.13)
            chips.append(bearing(module, words))
    return chips + _examples(page, grid, examples, chips, solved=True)


def _back(page: BookPage, grid: Grid, back: Box, barcode: Box) -> list[Placed]:
    """What the book holds, and the front's examples unsolved. A very small back does without."""
    words, examples = _zones(back, BACK)
    module, chips = _chip_on(grid, words, "module", least=4 * page.least), []
    with suppress(InputError):
        text, size = "\n\n".join(page.folio.facts), 2 * page.text
        shapes = letter_block(text, module.window.inset(size), PUZZLE_PEN, largest=size, smallest=page.least)
        chips.append(bearing(module, shapes))
    return chips + _examples(page, grid, examples, [_bare(barcode.inset(-grid.cell / 2)), *chips], solved=False)


def _zones(box: Box, shares: Sequence[tuple[float, float, float, float]]) -> list[Box]:
    """A box for each zone, whose middle and size are given as shares of ``box``."""
    return [centred(*box.at(x, y), width * box.width, height * box.height) for x, y, width, height in shares]


def _chip_on(grid: Grid, zone: Box, mount: Mount, least: float) -> Placed:
    """An empty chip on the zone, with a window of at least ``least`` millimetres each way."""
    smallest = math.ceil((least + 2 * surround(grid, mount)) / grid.cell) * grid.cell
    return mounted(grid, centred(*zone.centre, max(zone.width, smallest), max(zone.height, smallest)), mount)


def _is_clear(grid: Grid, chip: Placed, taken: Sequence[Placed]) -> bool:
    """Whether the chip keeps half a cell from all the items that are placed already."""
    return all(chip.footprint(grid).polygon.distance(one.footprint(grid).polygon) > grid.cell / 2 for one in taken)


def _title_chip(page: BookPage, chip: Placed) -> Placed:
    """The title on that chip, with any author under it."""
    window, shapes = chip.window, []
    if page.folio.plain:
        # With no board, a bold frame sets off the title.
        shapes.append(Shape(PUZZLE_PEN, lines=(rectangle(*window),), width=3 * page.pen))
    if page.folio.author:
        window = window._replace(height=0.78 * window.height)
        strip = chip.window._replace(top=window.bottom - 0.06 * window.height, height=0.3 * window.height)
        with blaming("--author"):
            shapes += _lettered(page, page.folio.author, strip, PUZZLE_PEN, largest=0.34 * strip.height, weight=0.12)
    title = _lettered(page, page.folio.title, window, PUZZLE_PEN, largest=0.42 * window.height, weight=0.17)
    return bearing(chip, title + shapes)


def _lettered(page: BookPage, text: str, window: Box, pen: str, largest: float, weight: float) -> list[Shape]:
    """The text in the middle of a chip's window, in capitals of up to ``largest``."""
    box, largest = centred(*window.centre, 0.9 * window.width, 0.74 * window.height), max(largest, page.least)
    return letter_block(
        text, box, pen, largest=largest, smallest=page.least, weight_ratio=weight, tracking=TRACKING, leading=1.5
    )


def _examples(page: BookPage, grid: Grid, zone: Box, taken: Sequence[Placed], *, solved: bool) -> list[Placed]:
    """Square chips in a line along the zone, for as many of the page's examples as can be read."""
    without_rulers, gap = page.with_folio(numbered=False), 2 * grid.cell
    for count in range(len(page.entries), 0, -1):
        slots = zone.grid(1, count, gap) if zone.width > zone.height else zone.grid(count, 1, gap)
        for cells in range(int(min(slots[0].size) / grid.cell), 0, -1):
            chips = []
            for entry, slot in zip(page.entries, slots, strict=False):
                square = centred(*slot.centre, cells * grid.cell, cells * grid.cell)
                chip, extent = mounted(grid, square, page.design.preset.mount), extent_of(without_rulers, entry)
                field = extent.field_in(chip.window.inset(0.8 * page.small), page)
                if field.cell >= extent.least and _is_clear(grid, chip, taken):
                    shapes = marked(entry, extent.face, field, answer_marks(entry) if solved else ())
                    chips.append(bearing(chip, shapes))
            if len(chips) == count:
                return chips
    return []
