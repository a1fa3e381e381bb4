"""The cover: the preset's board in full, around the title, a solved example of each kind, and what the book holds."""

from __future__ import annotations

import math
from collections.abc import Sequence
from typing import NamedTuple

from etchlink.puzzles.entry import Entry
from etchlink.puzzles.model import LEVELS
from etchlink.sheets.book.answers import SMALLEST_ANSWER_CELL
from etchlink.sheets.book.art import board, grid_in, mounted, upright
from etchlink.sheets.book.grids import extent_of, solved
from etchlink.sheets.book.page import Content, Page
from etchlink.sheets.book.paper import Paper
from etchlink.sheets.book.text import listed
from etchlink.sheets.faces.face import PUZZLE_PEN
from render.board.fixtures import Fixture, Mount, surround
from render.board.grid import Grid
from render.board.sketch import SILK
from render.ink.lettering import letter_block, text_width
from render.ink.model import Box, Shape

TRACKING = 0.06


class _Place(NamedTuple):
    """The middle and the size of a fixture, as shares of the board."""

    x: float
    y: float
    width: float
    height: float

    def on(self, grid: Grid, mount: Mount) -> Fixture:
        columns, rows = round(self.width * grid.columns), round(self.height * grid.rows)
        left, top = round(self.x * grid.columns - columns / 2), round(self.y * grid.rows - rows / 2)
        return mounted(grid, left, top, columns, rows, mount)


TALL = _Place(0.5, 0.235, 0.8, 0.27), _Place(0.5, 0.595, 0.9, 0.32), _Place(0.5, 0.85, 0.72, 0.1)
WIDE = _Place(0.32, 0.33, 0.5, 0.42), _Place(0.79, 0.47, 0.32, 0.8), _Place(0.32, 0.74, 0.46, 0.17)
"""The title, the room for examples, and the subtitle."""


def subtitle(entries: Sequence[Entry]) -> str:
    kinds = list(dict.fromkeys(entry.kind.title for entry in entries))
    grades = [entry.outcome.grade for entry in entries]
    levels = sorted({grade.level for grade in grades if grade}, key=LEVELS.index)
    level = " to ".join(dict.fromkeys(levels[:1] + levels[-1:])).capitalize()
    promise = "One answer, no guessing" if all(grades) else "One answer each"
    noun = "puzzles" if len(entries) > 1 else "puzzle"
    count = f"{len(entries):,} {noun}: {listed(kinds)}" if len(kinds) > 1 else f"{len(entries):,} {kinds[0]} {noun}"
    return f"{count}\n{' · '.join(filter(None, (level, promise)))}"


def draw_cover(paper: Paper, page: Page) -> Content:
    grid, fixtures, words = lay_out_cover(paper, page.folio.title, page.folio.remark)
    for entry, fixture in _example_chips(paper, grid, page.entries):
        fixtures.append(fixture)
        extent = extent_of(entry, paper, SMALLEST_ANSWER_CELL)
        words += solved(entry, extent.field_in(fixture.window.inset(_padding(paper)), paper))
    return Content(board(paper, upright(paper.setup.preset), grid, page.art_seed, fixtures) + words)


def lay_out_cover(paper: Paper, title: str, remark: str) -> tuple[Grid, list[Fixture], list[Shape]]:
    """The board, and the fixtures and lettering of the title and the subtitle. Raises if they do not fit."""
    # The cover is seen alone, so it is centred: the gutter is kept clear on both sides, or the margin if that is more.
    frame, side = paper.setup.frame, max(paper.setup.margin, paper.gutter)
    frame = frame._replace(left=side, width=max(paper.setup.paper[0] - 2 * side, paper.frame.width / 2))
    grid, mount = grid_in(paper, frame), paper.setup.preset.mount
    title_place, _, remark_place = _places(grid)
    chip, module = title_place.on(grid, mount), remark_place.on(grid, "module" if mount == "chip" else "pad_rows")

    def lettered(text: str, window: Box, pen: str, share: float, weight: float) -> list[Shape]:
        side, top = 0.05 * window.width, 0.13 * window.height
        box = Box(window.left + side, window.top + top, window.width - 2 * side, window.height - 2 * top)
        largest = max(share * window.height, paper.least)
        return letter_block(
            text, box, pen, largest=largest, smallest=paper.least, weight_ratio=weight, tracking=TRACKING, leading=1.5
        )

    # The subtitle keeps its own line breaks unless that would make it too small.
    widest = max(text_width(line, 1, TRACKING) for line in remark.split("\n")) + 1
    unbroken = min(0.22, 0.9 * module.window.width / widest / module.window.height)
    words = lettered(title, chip.window, PUZZLE_PEN, 0.42, 0.17) + lettered(remark, module.window, SILK, unbroken, 0.13)
    return grid, [chip, module], words


def _places(grid: Grid) -> tuple[_Place, _Place, _Place]:
    return WIDE if grid.columns > 1.15 * grid.rows else TALL


def _padding(paper: Paper) -> float:
    return 0.8 * paper.small


def _example_chips(paper: Paper, grid: Grid, entries: Sequence[Entry]) -> list[tuple[Entry, Fixture]]:
    """Square chips in a line, for as many of the examples as can be read."""
    place, mount, gap = _places(grid)[1], paper.setup.preset.mount, 2
    columns, rows = place.width * grid.columns, place.height * grid.rows
    length, rim = max(columns, rows), 2 * (surround(grid, mount) + _padding(paper))
    extents = [extent_of(entry, paper, SMALLEST_ANSWER_CELL) for entry in entries]
    for count in range(len(entries), 0, -1):
        side = math.floor(min(columns, rows, (length + gap) / count - gap))
        room = side * grid.cell - rim
        if any(extent.cell_in(room, room) < extent.least for extent in extents[:count]):
            continue
        pitch = side + min(math.floor((length - count * side) / max(count - 1, 1)), 6)
        chips = []
        for at, entry in enumerate(entries[:count]):
            along = (at - (count - 1) / 2) * pitch
            left = place.x * grid.columns - side / 2 + along * (columns > rows)
            top = place.y * grid.rows - side / 2 + along * (columns <= rows)
            chips.append((entry, mounted(grid, math.floor(left + 0.5), math.floor(top + 0.5), side, side, mount)))
        return chips
    return []
