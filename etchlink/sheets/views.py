"""All the sheets of one design, by view: the poster, its answer, a frame, and so on."""

from __future__ import annotations

import math
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from functools import cached_property
from typing import Any

from msgspec import structs

from etchlink.base.latest import Latest
from etchlink.base.lengths import Size
from etchlink.base.progress import Progress, unwatched
from etchlink.base.release import RELEASE
from etchlink.base.values import Data
from etchlink.design.file import register_notes
from etchlink.design.items import Text
from etchlink.design.model import Design
from etchlink.design.recipe import Recipe, View, recipe_text
from etchlink.design.settling import entry_of, settled
from etchlink.errors import InputError
from etchlink.puzzles.entry import Entry
from etchlink.puzzles.model import Step
from etchlink.sheets.budget import within_budget
from etchlink.sheets.contact import contact_paper, contact_sheet, reduction
from etchlink.sheets.finishing import colour_notes, finished, tiles_with
from etchlink.sheets.items.puzzle import field_in
from etchlink.sheets.items.setter import Placed, Stage
from etchlink.sheets.items.text import title_of
from etchlink.sheets.pen_card import card_plan, card_title
from etchlink.sheets.pens import pens_of
from etchlink.sheets.plan import Plan, plan_sheet
from etchlink.sheets.sheet import Composer, Sheet
from etchlink.sheets.vocabulary import vocabulary_plan, vocabulary_title
from render.board.drawing.stages import Moment
from render.ink.model import Box, Ink, Pen

_CARD_PLANS = {"pen-card": card_plan, "tiles": vocabulary_plan}
_CARD_TITLES = {"pen-card": card_title, "tiles": vocabulary_title}
"""Cards are the sheets that show no board."""


class Sheets:
    """``asked`` is an opened design, and ``first`` the view that it was made for. Long work is done late, and once."""

    release = RELEASE
    """The release that drew these strokes."""

    def __init__(self, asked: Design, first: View, notes: Sequence[str] = ()) -> None:
        self.asked, self.first, self._notes = asked, first, tuple(notes)
        self.progress: Progress = unwatched
        self._latest: Latest[Sheet] = Latest(2)

    @cached_property
    def design(self) -> Design:
        """The design with its puzzles made and proven."""
        return self.asked if self.asked.seeds else settled(self.asked, self.progress)

    def ink(self, view: View, design: Design | None = None) -> Ink:
        """The strokes of a view, with their recipe. ``design`` may be this one on other paper."""
        design = design or self.design
        has_photograph = any(logo.is_photograph for logo in design.logo)
        if (design.codes or has_photograph) and design.inks != self.design.inks:
            # Only codes and photographs have other strokes on other paper.
            return self.with_design(design).ink(view)
        recipe = Recipe(self.release, view, design, self.plan.layout, self.stored_items())
        return replace(self._finished(view, design), recipe=recipe_text(recipe), game=self.game(view, design))

    def _finished(self, view: View, design: Design) -> Ink:
        return finished(self.draw(view), self.pens(design), design, view, paper_of(design, view))

    def notes(self, view: View) -> list[str]:
        """What the user should be told about this view."""
        sheet, pens = self.draw(view), self.pens(self.design)
        return [
            *self._notes,
            *sheet.notes,
            *colour_notes([pens[pen] for pen, lines in sheet.strokes.by_pen.items() if lines], self.design.inks.paper),
            *(register_notes(self.design) if view.name == "overlay" else ()),
        ]

    def parts(self, view: View, split_pens: bool) -> list[tuple[list[str], View]]:
        """The files that a view is split into: for each, the endings of its name, as in ``sheet2``, and its own view.

        A mural has a file for each sheet, but its answer only for those sheets that a puzzle lies on.
        """
        design, parts = self.design, [(list[str](), view)]
        if (count := math.prod(design.sheets)) > 1 and not view.tile:
            boxes = [box for _, box in self.cells()] if view.name in ("answer", "overlay") else [design.frame]
            parts = [
                ([_ending("sheet", tile, count)], structs.replace(view, tile=tile))
                for tile in tiles_with(design, boxes)
            ]
        if not split_pens:
            return parts
        by_pen = []
        for endings, part in parts:
            pens = [layer.number for layer in self.ink(part).layers]
            by_pen += [([*endings, _ending("pen", pen, max(pens))], structs.replace(part, pen=pen)) for pen in pens]
        return by_pen

    def cells(self) -> list[tuple[Entry, Box]]:
        """Each puzzle, with where its cells lie."""
        return [(entry_of(item), field_in(item, placed.box, self.design).box) for item, placed in self.plan.puzzles]

    @cached_property
    def plan(self) -> Plan:
        if self.first.page is not None:
            from etchlink.sheets.book.draw import stored_plan

            return stored_plan(self.design, self.first.page)
        if self.first.name == "contact":
            return Plan((), None, self.design.preset, 0, self.design.layout)
        if self.first.name in _CARD_PLANS:
            return _CARD_PLANS[self.first.name](self.design)
        return plan_sheet(self.design)

    def with_design(self, design: Design) -> Sheets:
        """The same sheets for a design that differs only in its machine or the colour of its paper."""
        return Sheets(design, self.first, self._notes)

    def serving(self, view: View) -> Sheets:
        """The sheets that can draw this view."""
        return self

    def draw(self, view: View) -> Sheet:
        """The whole sheet, whichever pen or part of a mural the view means. The latest two are kept."""
        return self._latest.get(structs.replace(view, pen=None, tile=None), lambda: self._draw(view))

    def _draw(self, view: View) -> Sheet:
        if view.name == "contact":
            return contact_sheet(self.design, self.progress)
        moment = Moment(view.progress, view.entropy, view.since) if view.progress else None
        return self.composer.sheet(self.title(view), self.stage(view), moment)

    def pens(self, design: Design) -> dict[int, Pen]:
        """The pens by number, in the inks of ``design``, which may be this one on other paper."""
        scale = reduction(design) if self.first.name == "contact" else 1
        return {number: replace(pen, width=pen.width * scale) for number, pen in pens_of(design).items()}

    def game(self, view: View, design: Design) -> Callable[[], Mapping[str, Any]] | None:
        """For a whole poster, a function that gives the data of a page to play on; for any other view, ``None``."""

        def data() -> Mapping[str, Any]:
            from etchlink.sheets.game import game_data

            return game_data(self.plan.puzzles, design, self._finished(structs.replace(view, name="overlay"), design))

        return data if view.name == "poster" and not (view.tile or view.pen) else None

    def title(self, view: View) -> str:
        """The title that the view's file bears."""
        design = self.design
        if view.page is not None:
            return f"{view.page['title']}: page {view.page['number']}"
        if view.name in _CARD_TITLES:
            return _CARD_TITLES[view.name](design)
        title = title_of(design) if design.puzzle or design.title else design.preset.title
        if view.name not in ("answer", "overlay"):
            return title
        is_unique = all(entry_of(item).outcome.verdict == "unique" for item in design.puzzle)
        return f"{title}: {'answer' if is_unique else 'one answer'}"

    def stage(self, view: View) -> Stage:
        """How far along the view shows its puzzles: unsolved, at one step, or solved."""
        if view.name != "step":
            solved = view.name in ("answer", "overlay") or (view.page or {}).get("part") == "answers"
            return Stage(solved, marks_only=view.name == "overlay")
        if view.step > len(self.steps):
            raise InputError(f"The puzzle has {len(self.steps)} steps, fewer than this frame asks for.")
        return Stage(steps=self.steps, done=view.step)

    @cached_property
    def steps(self) -> Sequence[Step]:
        """The deductions that solve the first puzzle."""
        entry = entry_of(self.design.puzzle[0])
        return entry.kind.steps(entry.puzzle)

    @cached_property
    def composer(self) -> Composer:
        return within_budget(self.design, self.plan)

    def stored_items(self) -> list[Data]:
        """What a later release needs to know of each item, to draw in register with these strokes."""
        return [_stored(placed) for placed in self.plan.items if placed.item.type != "figure"]


def paper_of(design: Design, view: View) -> Size:
    """The width and height of the view's file. A mural that is not cut into sheets is one large page."""
    if view.name == "contact":
        return contact_paper(design)
    return design.paper if view.tile else design.page


def _ending(word: str, number: int, highest: int) -> str:
    """The word and the number, padded with zeros so that files sort in order: ``sheet03`` if the highest is 12."""
    return f"{word}{number:0{len(str(highest))}}"


def _stored(placed: Placed) -> Data:
    """An item as the recipe holds it: its type and boxes, and how a text is lettered. The design has the words."""
    table = placed.item.data() if isinstance(placed.item, Text) else {}
    table.pop("text", None)
    boxes = {name: [round(float(side), 4) for side in getattr(placed, name)] for name in ("box", "window")}
    return {"type": placed.item.type, **table, **boxes}
