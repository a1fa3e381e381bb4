"""From a plan to strokes: solve the board around the items, stack the shapes, then hide, hatch and join."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from functools import cached_property
from typing import Any, NamedTuple

import msgspec
import shapely
from msgspec import Struct
from shapely.geometry.base import BaseGeometry

from etchlink.base.latest import Latest
from etchlink.design.model import Design
from etchlink.sheets.faces.face import lines_of
from etchlink.sheets.items import setter_of
from etchlink.sheets.items.setter import Placed, Stage
from etchlink.sheets.page import Page
from etchlink.sheets.pens import pen_numbers, pens_of
from etchlink.sheets.plan import Plan
from render.board.brief import Brief, Fitted, Island
from render.board.drawing import board_shapes
from render.board.figures import rounded
from render.board.fixtures import Fixture
from render.board.layout import Board, lay_out
from render.board.sketch import COPPER, SILK
from render.board.stages import entropy_rings
from render.board.style import Style
from render.ink.model import Caption, Layer, Line, Shape
from render.ink.strokes import LONGEST_STROKE, ink_strokes
from render.ink.visible import visible_lines


class _Visible(NamedTuple):
    """What can be seen of some shapes, not yet joined into strokes."""

    jobs: Sequence[tuple[str, list[Line]]] = ()
    captions: tuple[Caption, ...] = ()


class Strokes(Struct, frozen=True):
    """Part of a sheet, ready to plot. Parts that do not overlap are inked apart, so that sheets can share them."""

    by_pen: Mapping[int, tuple[Line, ...]] = msgspec.field(default_factory=dict)
    captions: tuple[Caption, ...] = ()

    def __add__(self, other: Strokes) -> Strokes:
        pens = sorted({*self.by_pen, *other.by_pen})
        both = {pen: (*self.by_pen.get(pen, ()), *other.by_pen.get(pen, ())) for pen in pens}
        return Strokes(both, self.captions + other.captions)


class Sheet(Struct, frozen=True):
    """All of a sheet but its colours."""

    strokes: Strokes
    title: str
    notes: tuple[str, ...] = ()
    """What the user should know, such as that the grid was made coarser."""


_NOTHING = _Visible()
_boards: Latest[Board] = Latest(2)
_arts: Latest[Strokes] = Latest(2)
"""So that a design which differs from the last only in its colours or its words is drawn at once."""


class Composer:
    """Draws the sheets of one plan. The board is solved and inked once, and each sheet adds only its items."""

    def __init__(self, design: Design, plan: Plan) -> None:
        # Items are set for the layout that was taken, which may have been picked by `auto`.
        self.design, self.plan = replace(design, layout=plan.layout), plan
        self._shared: Latest[_Visible] = Latest(1)

    def sheet(self, title: str, stage: Stage, progress: float | None = None, entropy: bool = False) -> Sheet:
        """With ``entropy``, each cell that is open at ``progress`` has a ring that shows its entropy."""
        items, notes = self.plan.items, list(self.plan.notes)
        notes += (note for one in items for note in setter_of(one.item).notes(one.item, one, self.design))
        if stage.marks_only:
            return Sheet(self.answers([one for one in items if setter_of(one.item).has_answer]), title, tuple(notes))
        if self.board is None:
            return Sheet(self._all_items(stage), title, tuple(notes))
        art = self._art if progress is None else self._board_strokes(self.board, progress, entropy)
        return Sheet(art + self._all_items(stage), title, (*notes, *self.board.notes))

    def items(self, items: Iterable[Placed], stage: Stage, beneath: Strokes | None = None) -> Strokes:
        return inked(self._shapes(items, stage), self.design, beneath)

    def _shapes(self, items: Iterable[Placed], stage: Stage) -> list[Shape]:
        return [shape for one in items for shape in setter_of(one.item).shapes(one.item, one, self.design, stage)]

    def _all_items(self, stage: Stage) -> Strokes:
        """The lines of those that are the same on a poster and on its answer are found once for both."""
        design, items, unsolved = self.design, self.plan.items, replace(stage, solved=False)
        if any(one.item.type == "figure" for one in items):  # which may lie on another item
            return self.items(items, stage)
        same = (one for one in items if not setter_of(one.item).has_answer)
        shared = self._shared.get(unsolved, lambda: _visible(self._shapes(same, unsolved), design))
        own = (one for one in items if setter_of(one.item).has_answer)
        return inked(self._shapes(own, stage), design, beside=shared)

    def answers(self, puzzles: Sequence[Placed]) -> Strokes:
        """The answers alone, clear of the other pens' ink on a sheet that bears the puzzles already."""
        return self.items(puzzles, Stage(solved=True, marks_only=True), self.items(puzzles, Stage()))

    @cached_property
    def board(self) -> Board | None:
        plan = self.plan
        if plan.grid is None:
            return None
        page = Page(self.design, plan.grid)
        claims = [claim for one in plan.items for claim in setter_of(one.item).claims(one.item, one, page)]
        moats = [Island(edge.buffer(0.8 * plan.grid.cell), wired=False) for edge in self._deck_edges]
        furniture = [part for part in plan.furniture if plan.style.allows(part.name)]
        brief = Brief(
            fixtures=tuple(claim for claim in claims if isinstance(claim, Fixture)),
            islands=(*(claim for claim in claims if isinstance(claim, Island)), *moats),
            parts=(*(claim for claim in claims if isinstance(claim, Fitted)), *furniture),
            labels=self.design.labels,
            parts_first=self.design.routing == "planned",
            seams=page.seams,
            least_text=page.least_text,
            subject=not plan.furniture,
            visible=page.visible,
        )
        # A preset is a style with inks added, and those have no bearing on the board.
        style = Style(**{name: getattr(plan.style, name) for name in Style.__struct_fields__})
        asked = (style, plan.grid, plan.seed, brief)
        return _boards.get(_key(*asked), lambda: lay_out(*asked))

    @cached_property
    def _deck_edges(self) -> list[BaseGeometry]:
        """The edge of each daughterboard. No trace crosses it, so what lies within is a board of its own."""
        grid = self.plan.grid
        assert grid
        items = shapely.union_all([one.footprint(grid).inset(-grid.cell / 2).polygon for one in self.plan.items])
        rims = (rounded(*deck.inset(grid.cell), 2 * grid.cell, 11.25) for deck in self.plan.decks)
        return [shapely.line_merge(shapely.LineString(rim) - items) for rim in rims]

    @cached_property
    def _art(self) -> Strokes:
        board, design = self.board, self.design
        assert board
        beside_the_art: dict[str, Any] = dict.fromkeys(
            ("preset", "set", "light", "pair_colours", "title", "rules", "text")
        )
        key = _key(
            board.style, board.grid, board.seed, board.brief, self.plan.decks, self.plan.least_text, design.pen_numbers
        )
        return _arts.get((key, replace(design, **beside_the_art)), lambda: self._board_strokes(board, 1.0, False))

    def _board_strokes(self, board: Board, progress: float, entropy: bool) -> Strokes:
        shapes = board_shapes(board, self.design.widths, progress, smallest_text=self.plan.least_text)
        shapes += (Shape(SILK, lines=lines_of(edge), width=0.3 * board.grid.cell) for edge in self._deck_edges)
        if visible := board.brief.visible:
            seen = shapely.box(*visible.inset(max(self.design.widths)).bounds)
            shapes.append(Shape(COPPER, board.grid.outline.envelope.buffer(board.grid.cell) - seen, outline=False))
        return inked([entropy_rings(board, progress), *shapes] if entropy else shapes, self.design)


def _key(style: Style, *more: object) -> tuple[object, ...]:
    """The order of a style's tiles shapes the picture, and comparing two styles would pass over it."""
    return msgspec.json.encode(style), *more


def inked(
    shapes: Sequence[Shape], design: Design, beneath: Strokes | None = None, beside: _Visible = _NOTHING
) -> Strokes:
    drawn = [Layer(pens_of(design)[pen], own, pen) for pen, own in beneath.by_pen.items()] if beneath else []
    longest = design.machine.longest_stroke if design.machine else LONGEST_STROKE
    pens = pen_numbers(design).__getitem__
    by_pen = ink_strokes(shapes, pens, design.widths, design.strokes, longest, drawn, beside.jobs)
    return Strokes(by_pen, _captions(shapes) + beside.captions)


def _visible(shapes: Sequence[Shape], design: Design) -> _Visible:
    lines = visible_lines(shapes, design.widths, pen_numbers(design).__getitem__)
    return _Visible(list(lines.items()), _captions(shapes))


def _captions(shapes: Sequence[Shape]) -> tuple[Caption, ...]:
    return tuple(caption for shape in shapes for caption in shape.captions)
