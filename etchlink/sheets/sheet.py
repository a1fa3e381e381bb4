"""From a plan to strokes: solve the board around the items, stack the shapes, then hide, hatch and join."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property

import msgspec
import shapely
from shapely.geometry.base import BaseGeometry

from etchlink.base.latest import Latest
from etchlink.base.values import Data
from etchlink.design.model import Design
from etchlink.sheets.items import setter_of
from etchlink.sheets.items.setter import Placed, Stage
from etchlink.sheets.page import Page
from etchlink.sheets.pens import pen_numbers, pens_of
from etchlink.sheets.plan import Plan
from render.board.drawing.sketch import COPPER, SILK
from render.board.drawing.stack import board_shapes
from render.board.drawing.stages import Moment, solver_marks
from render.board.figures import lines_of, rounded
from render.board.fixed.brief import Brief, Fitted, Island
from render.board.fixed.fixtures import Fixture
from render.board.layout import Board, lay_out
from render.board.style import Style
from render.ink.model import Box, Caption, Layer, Line, Shape
from render.ink.paths import Floats, Paths
from render.ink.strokes import LONGEST_STROKE, ink_strokes


@dataclass(frozen=True)
class Strokes:
    """Part of a sheet, ready to plot. Parts that do not overlap are inked apart, so that sheets can share them."""

    by_pen: Mapping[int, tuple[Line, ...]] = field(default_factory=dict)
    captions: tuple[Caption, ...] = ()

    def __add__(self, other: Strokes) -> Strokes:
        pens = sorted({*self.by_pen, *other.by_pen})
        both = {pen: self.by_pen.get(pen, ()) + other.by_pen.get(pen, ()) for pen in pens}
        return Strokes(both, self.captions + other.captions)

    @cached_property
    def bounds(self) -> dict[int, Floats]:
        """For each pen, the lefts, tops, rights and bottoms of its strokes. A mural's sheets share the measuring."""
        return {pen: Paths.of_lines(lines).bounds for pen, lines in self.by_pen.items() if lines}


@dataclass(frozen=True)
class Sheet:
    """All of a sheet but its colours."""

    strokes: Strokes
    title: str
    notes: tuple[str, ...] = ()
    """What the user should know, such as that the grid was made coarser."""


_boards: Latest[Board] = Latest(2)
_arts: Latest[Strokes] = Latest(2)
"""These are kept so that a design which differs from the last only in its colours or its words is drawn at once."""


class Composer:
    """Draws the sheets of one plan. The board is solved and inked once, and each sheet adds only its items."""

    def __init__(self, design: Design, plan: Plan) -> None:
        # Items are set for the layout that was taken, which may have been picked by `auto`.
        self.design, self.plan = replace(design, layout=plan.layout), plan
        self._page = Page(self.design, plan.grid)

    def sheet(self, title: str, stage: Stage, moment: Moment | None = None) -> Sheet:
        """The whole sheet at that stage of its puzzles. With a ``moment``, the board is not yet finished."""
        items = self.plan.items
        notes = (*self.plan.notes, *(note for one in items for note in setter_of(one.item, self._page).notes(one)))
        if stage.marks_only:
            return Sheet(self.answers(items), title, notes)
        if self.board is None:
            return Sheet(self.items(items, stage), title, notes)
        art = self._board_strokes(self.board, moment) if moment else self._art
        return Sheet(art + self.items(items, stage), title, (*notes, *self.board.notes))

    def items(self, items: Iterable[Placed], stage: Stage, beneath: Strokes | None = None) -> Strokes:
        """The strokes of those items at that stage, kept clear of any strokes ``beneath`` them."""
        shapes = [shape for one in items for shape in setter_of(one.item, self._page).shapes(one, stage)]
        return inked(shapes, self.design, beneath)

    def answers(self, items: Iterable[Placed]) -> Strokes:
        """The answers alone, clear of the other pens' ink on a sheet that bears those items already."""
        items = [one for one in items if setter_of(one.item, self._page).has_answer]
        return self.items(items, Stage(solved=True, marks_only=True), self.items(items, Stage()))

    @cached_property
    def board(self) -> Board | None:
        """The board, solved around what the items and the layout claim of it; ``None`` if the page has no board."""
        plan, page = self.plan, self._page
        if plan.grid is None:
            return None
        claims = [claim for one in plan.items for claim in setter_of(one.item, page).claims(one)]
        claims += (Island(edge.buffer(0.8 * plan.grid.cell), wired=False) for edge in self._deck_edges)
        claims += (part for part in plan.furniture if plan.style.allows(part.name))
        fixtures = tuple(claim for claim in claims if isinstance(claim, Fixture))
        brief = Brief(
            fixtures=fixtures,
            islands=tuple(claim for claim in claims if isinstance(claim, Island)),
            parts=tuple(claim for claim in claims if isinstance(claim, Fitted)),
            labels=self.design.labels,
            parts_first=self.design.routing == "planned",
            seams=(plan.folds, ()) if plan.folds else page.seams,
            least_text=page.least_text,
            subject=plan.layout == "print" or not (plan.furniture or plan.puzzles or fixtures),
            visible=page.visible,
        )
        asked = (without_inks(plan.style), plan.grid, plan.seed, brief)
        return _boards.get(_key(*asked), lambda: lay_out(*asked))

    @cached_property
    def _deck_edges(self) -> list[BaseGeometry]:
        """The edge of each daughterboard. No trace crosses it, so what lies within is a board of its own."""
        grid = self._page.grid
        items = shapely.union_all([one.footprint(grid).inset(-grid.cell / 2).polygon for one in self.plan.items])
        rims = (rounded(*deck.inset(grid.cell), radius=2 * grid.cell, step=11.25) for deck in self.plan.decks)
        return [shapely.line_merge(shapely.LineString(rim) - items) for rim in rims]

    @cached_property
    def _art(self) -> Strokes:
        """The strokes of the finished board. They are reused for a design that differs only beside the art."""
        board, design = self.board, self.design
        assert board
        beside_the_art: Data = dict.fromkeys(("preset", "set", "light", "pair_colours", "title", "rules", "text"))
        key = _key(
            board.style, board.grid, board.seed, board.brief, self.plan.decks, self.plan.least_text, design.pen_numbers
        )
        return _arts.get((key, replace(design, **beside_the_art)), lambda: self._board_strokes(board, Moment()))

    def _board_strokes(self, board: Board, moment: Moment) -> Strokes:
        """The strokes of the board at that moment of its solve, with the daughterboards' edges."""
        if self.plan.folds:  # The art of a book's cover runs off the paper.
            beyond_paper = Box(0, 0, *self.design.paper).inset(-2 * max(self.design.widths))
            board = replace(board, brief=replace(board.brief, visible=beyond_paper))
        shapes = board_shapes(board, self.design.widths, moment.progress, smallest_text=self.plan.least_text)
        shapes += (Shape(SILK, lines=lines_of(edge), width=0.3 * board.grid.cell) for edge in self._deck_edges)
        if visible := board.brief.visible:
            # A blank shape in front hides the part of the board that runs off the page.
            seen = visible.inset(max(self.design.widths)).polygon
            shapes.append(Shape(COPPER, board.grid.outline.envelope.buffer(board.grid.cell) - seen, outline=False))
        return inked(shapes + solver_marks(board, moment), self.design)


def without_inks(preset: Style) -> Style:
    """A preset is a style with inks added. This is the style alone, which is all that bears on the board."""
    return Style(**{name: getattr(preset, name) for name in Style.__struct_fields__})


def _key(style: Style, *more: object) -> tuple[object, ...]:
    """A key for the caches. The order of a style's tiles shapes the picture, and ``==`` would pass over it."""
    return msgspec.json.encode(style), *more


def inked(shapes: Sequence[Shape], design: Design, beneath: Strokes | None = None) -> Strokes:
    """The strokes that draw those shapes, clear of other pens' strokes that are on the paper already."""
    drawn = [Layer(pens_of(design)[pen], lines, pen) for pen, lines in beneath.by_pen.items()] if beneath else []
    longest = design.machine.longest_stroke if design.machine else LONGEST_STROKE
    by_pen = ink_strokes(shapes, pen_numbers(design).__getitem__, design.widths, design.strokes, longest, drawn)
    return Strokes(by_pen, tuple(caption for shape in shapes for caption in shape.captions))
