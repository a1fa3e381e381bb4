"""Small books, and a reader of their pages that knows only ink, lettering and where each grid lies."""

from functools import cache
from itertools import product
from types import SimpleNamespace

import numpy as np
import shapely

from etchlink.api.drawing import Drawing
from etchlink.design.building import new_design
from etchlink.puzzles.kinds import KIND_NAMES, kind_named
from etchlink.puzzles.model import Options, Reading
from etchlink.puzzles.packs import make_entry
from etchlink.puzzles.records import Unproven
from etchlink.sheets.book.draw import page_design
from etchlink.sheets.book.page import BookPage, Folio
from etchlink.sheets.book.plan import Contents, plan_book
from etchlink.sheets.views import Sheets
from render.ink.model import Box

A4, A5, LETTER, TRADE = (210, 297), (148, 210), (215.9, 279.4), (152.4, 228.6)
ART, PUZZLE = 1, 3
BARE = {"cover": False, "how_to": False, "hints": False}


def on(paper, preset="cyan", **changes):
    return new_design("book", preset, {"light": True, "strokes": "raw", **changes}, paper)


def blank(paper):
    return BookPage(on(paper), Folio("blank", 1, "", 9.525, numbered=True))


def page_sheet(page):
    drawing = Drawing(sheets := Sheets(*page_design(page)))
    puzzles = zip(page.entries, drawing.puzzles, strict=False)
    placed = [SimpleNamespace(entry=entry, cells=Box(*record["grid_mm"])) for entry, record in puzzles]
    return SimpleNamespace(drawing=sheets.ink(sheets.first), puzzles=placed)


@cache
def made(kind, side, seed=1, level="easy"):
    size = side if isinstance(side, tuple) else (side, side)
    return make_entry(kind_named(kind), Options(size=size, difficulty=level), seed)


def typed(kind, text, **reading):
    named = kind_named(kind)
    return Unproven(named, named.read(text, Reading(**reading))[0]).prove()


def mixed():
    """Two of each kind at one size, so that an answer under the wrong number would still fit its grid."""
    return [*(made(kind, 6, seed) for seed in (1, 2) for kind in KIND_NAMES), made("numberlink", (8, 5))]


@cache
def mixed_book(paper=A5, per_page=2):
    setup = on(paper)
    return setup, [(page, page_sheet(page)) for page in plan_book(setup, Contents(per_page=per_page), mixed(), 1).pages]


def words(sheet):
    return " ".join(caption.text for caption in sheet.drawing.captions)


def ink_bounds(sheet):
    points = np.concatenate([stroke for layer in sheet.drawing.layers for stroke in layer.strokes])
    return (*points.min(axis=0), *points.max(axis=0))


class PrintedGrid:
    """One grid of a page, in cells from its top left corner."""

    def __init__(self, sheet, placed):
        self.kind, self.columns, self.rows = (
            placed.entry.kind.name,
            placed.entry.puzzle.width,
            placed.entry.puzzle.height,
        )
        self.cell, corner = placed.cells.width / self.columns, np.array(placed.cells[:2])
        self.cells = list(product(range(self.rows), range(self.columns)))
        self._ink = {
            layer.number: shapely.STRtree([shapely.LineString((line - corner) / self.cell) for line in layer.strokes])
            for layer in sheet.drawing.layers
        }
        self._words = [(c.text, *((c.box.centre - corner) / self.cell)) for c in sheet.drawing.captions]
        self._rulers = [c.box.height < 1.9 for c in sheet.drawing.captions]

    @property
    def number(self):
        """That of the nearest nameplate above."""
        names = [(np.hypot(x, y), text) for text, x, y in self._words if text.startswith("No. ") and y < 0]
        return int(min(names)[1].removeprefix("No. "))

    def inked(self, area, pens=(ART, PUZZLE)):
        return any(len(self._ink[pen].query(area, predicate="intersects")) for pen in pens)

    def numbers(self, rim=0, small=False):
        """The clues; or with ``small`` the numbers of the rows and columns."""
        return {
            (int(np.floor(y)), int(np.floor(x))): text
            for (text, x, y), is_small in zip(self._words, self._rulers, strict=True)
            if is_small == small
            and text.lstrip("RC").isdecimal()
            and -rim < x < self.columns + rim
            and -rim < y < self.rows + rim
        }

    def _borders(self):
        """Each two neighbours, the middle of their border, and the way across it."""
        for (row, column), (down, right) in product(self.cells, ((0, 1), (1, 0))):
            if row + down < self.rows and column + right < self.columns:
                middle = np.array([column + 0.5 + right / 2, row + 0.5 + down / 2])
                yield ((row, column), (row + down, column + right)), middle, np.array([right, down])

    def links(self):
        """Neighbours with a trace across their border."""
        # A track stops a hair short of a given piece, which another pen draws.
        reach = 0.15 if self.kind == "tracks" else 0.05
        return {
            pair
            for pair, middle, across in self._borders()
            if all(
                self.inked(shapely.LineString(middle + side * across + np.outer((-0.25, 0.25), across[::-1])))
                for side in (-reach, reach)
            )
        }

    def unwalled(self):
        """Neighbours with no border of a region between them."""
        return {
            pair
            for pair, middle, across in self._borders()
            if not self.inked(shapely.LineString(middle + np.outer((-0.15, 0.15), across)), [PUZZLE])
        }

    def lit(self):
        return [cell for cell in self.cells if self.inked(shapely.Point(cell[1] + 0.5, cell[0] + 0.5).buffer(0.15))]


def groups(cells, pairs):
    group = {cell: frozenset([cell]) for cell in cells}
    for one, other in pairs:
        joined = group[one] | group[other]
        group.update(dict.fromkeys(joined, joined))
    return set(group.values())


def solves(puzzle, answer):
    """Whether the marks in one printed grid keep the rules for the clues in another."""
    if (puzzle.kind, puzzle.cells) != (answer.kind, answer.cells):
        return False
    if puzzle.kind == "queens":
        queens = answer.lit()
        lines = [{cell for cell in puzzle.cells if cell[axis] == at} for axis in (0, 1) for at in range(puzzle.rows)]
        units = [*lines, *groups(puzzle.cells, puzzle.unwalled())]
        touch = any(0 < max(abs(a - c), abs(b - d)) < 2 for (a, b), (c, d) in product(queens, queens))
        return not touch and all(len(unit.intersection(queens)) == 1 for unit in units)
    links = answer.links()
    degree = {cell: sum(cell in link for link in links) for cell in puzzle.cells}
    if puzzle.kind == "numberlink":
        clues = puzzle.numbers()
        ends = [[clues[cell] for cell in path if cell in clues] for path in groups(puzzle.cells, links)]
        degrees_hold = all(degree[cell] == (1 if cell in clues else 2) for cell in puzzle.cells)
        return degrees_hold and all(len(pair) == 2 and pair[0] == pair[1] for pair in ends)
    track, counts = [cell for cell in puzzle.cells if degree[cell]], puzzle.numbers(rim=1)
    counts_hold = len(counts) == puzzle.rows + puzzle.columns and all(
        int(count) == sum(cell[0] == row if 0 <= row < puzzle.rows else cell[1] == column for cell in track)
        for (row, column), count in counts.items()
    )
    return counts_hold and max(degree.values()) == 2 and len(groups(track, links)) == 1 and puzzle.links() <= links
