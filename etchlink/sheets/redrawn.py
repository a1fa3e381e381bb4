"""Sheets drawn again from an SVG. A plotted sheet cannot be recalled, so the file's strokes and places are kept.

Nothing here runs a layout to learn where things lay: the recipe says, or for release 0.1.0 ``design/format_1.py``.
"""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace
from functools import cached_property
from typing import Any

import numpy as np
import shapely
from msgspec import structs

from etchlink.base.release import RELEASE
from etchlink.design.format_1 import cells_in_ink
from etchlink.design.items import Clear, Code, Item, Logo, Part, Puzzle, Text
from etchlink.design.model import Design
from etchlink.design.recipe import Recipe, View, damaged
from etchlink.design.rows import STRANGER
from etchlink.design.settling import size_of
from etchlink.design.values import JOBS, parse_box
from etchlink.errors import InputError, UnmetError
from etchlink.sheets.finishing import registration_marks, tile_box
from etchlink.sheets.items.marking import TitleBlock
from etchlink.sheets.items.puzzle import is_frameless
from etchlink.sheets.items.setter import Placed
from etchlink.sheets.items.text import words_of
from etchlink.sheets.pens import pen_numbers
from etchlink.sheets.plan import Plan
from etchlink.sheets.sheet import Sheet, Strokes, without_inks
from etchlink.sheets.views import Sheets
from render.formats.steps import SVG_PER_MM
from render.formats.svg import path_data
from render.formats.svg_reader import read_ink
from render.ink.model import Box, Ink, Line, Pen
from render.ink.strokes import cut_strokes, plan_strokes

_IN_REGISTER = 0.01
"""Millimetres by which two places may differ and still count as one."""


def has_same_geometry(old: Design, new: Design) -> bool:
    """Whether the board of one design serves the other, given that they have the same puzzles."""

    def geometry(design: Design) -> list[object]:
        compared_apart = ("seed", "art_seed", "pen_width", "preset", "set", "puzzle")
        names = [name for name, row in Design.rows().items() if not row.keeps_ink and name not in compared_apart]
        return [
            design.board_seed,
            design.widths,
            without_inks(design.preset),
            *(getattr(design, name) for name in names),
        ]

    return geometry(old) == geometry(new)


class Redrawn(Sheets):
    """Chooses for each view between the file's strokes and a fresh drawing.

    A fresh drawing knows more than strokes do, such as the words that make a PDF searchable. So it is preferred
    wherever it is the same picture, which is tried and never assumed: another processor may solve another board.
    """

    def __init__(self, design: Design, recipe: Recipe, svg: bytes) -> None:
        super().__init__(design, recipe.view)
        self.release, self._recipe, self._svg = recipe.release, recipe, svg
        self._file = design.files["svg"]
        self.keeps_geometry = has_same_geometry(recipe.design, design)
        self._drawn_afresh: set[str] = set()
        """The names of the views that have been handed out from a fresh drawing."""

    def with_design(self, design: Design) -> Sheets:
        sheets = Redrawn(design, self._recipe, self._svg)
        sheets._drawn_afresh = self._drawn_afresh
        return sheets

    @cached_property
    def plan(self) -> Plan:
        return self._stored.plan if self.keeps_geometry else self._fresh.plan

    def serving(self, view: View) -> Sheets:
        """The sheets that are to draw this view: the file's own strokes, or a fresh drawing."""
        if not self.keeps_geometry:
            return self._fresh
        goes_with_new_poster = view.name == "overlay" and "poster" in self._drawn_afresh
        is_held = self._stored.holds(view) and not goes_with_new_poster
        gains_a_title = self.design.title and not self._recipe.design.title
        if is_held and (self.design.minutes or gains_a_title):
            # A fresh drawing would have other art: it would fit the budget anew, or give the user's title more room.
            return self._stored
        if self._is_reproduced:
            return self._fresh
        return self._stored if is_held else self._fresh_in_register

    def notes(self, view: View) -> list[str]:
        return self.serving(view).notes(view)

    def ink(self, view: View, design: Design | None = None) -> Ink:
        """The view's ink. An overlay that would miss the file's sheet is refused, unless a new poster goes with it."""
        sheets = self.serving(view)
        if view.name == "overlay" and "poster" not in self._drawn_afresh and not self._is_in_register(sheets):
            raise InputError(
                f"These changes move the puzzle, so the overlay would miss the sheet in {self._file}.\n"
                "Leave them out, or write the changed poster first, as --answer overlay -o NEW.svg does."
            )
        if sheets is not self._stored:
            self._drawn_afresh.add(view.name)
        return sheets.ink(view, replace(sheets.design, light=(design or self.design).light))

    @cached_property
    def _stored(self) -> _StoredSheets:
        return _StoredSheets(self.design, self._recipe, self._svg)

    @cached_property
    def _is_reproduced(self) -> bool:
        """Whether this program draws the very strokes that the file holds, or the file holds none that can be read."""
        if self.release != RELEASE:
            return False
        if (stored := self._stored.file_ink) is None:
            return self._is_in_register(self._fresh)
        old = self._stored.old
        drawn = (self._fresh if old == self.design else Sheets(old, self.first)).ink(self.first)
        return _paths_of(drawn) == _paths_of(stored)

    @cached_property
    def _fresh(self) -> Sheets:
        """The design drawn anew. A budget that came from the file is dropped if it cannot be met."""
        design, old = self.design, self._recipe.design
        notes = []
        if self.release != RELEASE:
            notes.append(f"Etchlink {self.release} drew {self._file}. The puzzle is the same, but the art is new")
        if self.keeps_geometry and design.minutes:
            design = replace(design, machine=old.machine)
        sheets = Sheets(design, self.first, notes)
        sheets.progress = self.progress
        if design.minutes and design.minutes == old.minutes:
            try:
                _ = sheets.composer  # Making the composer is what fits the budget.
            except UnmetError:
                notes.append(f"The stored budget of {design.minutes:g} minutes cannot be met here, so it is dropped")
                return Sheets(replace(design, minutes=None), self.first, notes)
        return sheets

    @cached_property
    def _fresh_in_register(self) -> Sheets:
        """New art around the puzzles where they lay."""
        note = f"Etchlink {self.release} drew {self._file}, which lacks those strokes. The puzzle is on new art"
        design = self._fresh.design
        if self.first.page is None and not self._is_in_register(self._fresh):
            pinned = tuple(replace(item, box=placed.box) for item, placed in self._stored.plan.puzzles)
            design = replace(design, puzzle=pinned)
        return Sheets(design, self.first, [note])

    def _is_in_register(self, sheets: Sheets) -> bool:
        """Whether those sheets have the file's paper, and their answers lie where the file's do."""
        old, new = self._recipe.design, sheets.design
        before, after = _answer_boxes(self._stored), _answer_boxes(sheets)
        if (old.paper, old.page, len(before)) != (new.paper, new.page, len(after)):
            return False
        return np.allclose(before, after, rtol=0, atol=_IN_REGISTER)


class _StoredSheets(Sheets):
    """The file's strokes, with only those items drawn anew that differ from the file's."""

    def __init__(self, design: Design, recipe: Recipe, svg: bytes) -> None:
        super().__init__(design, recipe.view)
        self.release, self._recipe, self._svg = recipe.release, recipe, svg
        self.old = replace(recipe.design, puzzle=design.puzzle, release=design.release)
        """The design that the file shows."""

    def with_design(self, design: Design) -> Sheets:
        return _StoredSheets(design, self._recipe, self._svg)

    @cached_property
    def file_ink(self) -> Ink | None:
        """The file's picture; or ``None`` if it has no strokes, or another program has changed them."""
        try:
            ink = read_ink(self._svg)
        except InputError:
            return None
        return ink if ink.layers else None

    @cached_property
    def plan(self) -> Plan:
        """The items where the recipe says that they lay. If it lists none, the puzzles are found in the strokes."""
        design = self.design
        if self._recipe.items is None and self.file_ink:
            boxes = cells_in_ink(self.file_ink, [size_of(item) for item in design.puzzle])
            items = [Placed(item, box, box) for item, box in zip(design.puzzle, boxes, strict=True)]
        else:
            try:
                items = list(_restored(self._recipe.items or (), design))
            except (InputError, LookupError, TypeError) as error:
                raise damaged(f"its items are not as they were placed ({error})") from None
        return Plan(tuple(items), None, design.preset, design.board_seed, self._recipe.layout)

    def pens(self, design: Design) -> dict[int, Pen]:
        """The file's own pens, unless the design changes the inks or which pen does which job."""
        pens = super().pens(design)
        if self.file_ink and (design.inks, pen_numbers(design)) == (self.old.inks, pen_numbers(self.old)):
            pens |= {layer.number: layer.pen for layer in self.file_ink.layers}
        return pens

    def holds(self, view: View) -> bool:
        """Whether the file has all that this view needs. An overlay has no board, and one pen's file no other pen."""
        old, design, first = self.old, self.design, self.first
        if view.name == "overlay":
            return bool(self.plan.puzzles)
        if not self.file_ink:
            return False
        if self._is_own_sheet(view) and not self._stale(view):
            return True
        # Strokes do not say which job drew them, so jobs that shared a pen cannot be parted.
        moves = {(old.pen_numbers[job], design.pen_numbers[job]) for job in JOBS}
        splits_a_pen = len(moves) > len(set(old.pen_numbers.values()))
        is_whole = first.name != "overlay" and not first.pen and first.tile == view.tile
        has_title = any(placed.purpose == "title" for placed in self.plan.items)
        can_retitle = design.title == old.title or has_title
        can_recolour = design.pair_colours == old.pair_colours or first.page is None
        # Art enters the window of a puzzle with no frame, and would be cut away with it. Release 0.1.0 framed them all.
        puzzles = [placed.item for placed in self._stale(view) if isinstance(placed.item, Puzzle)]
        can_cut = self.release == "0.1.0" or not any(map(is_frameless, puzzles))
        can_change = can_retitle and can_recolour and can_cut
        return is_whole and can_change and not splits_a_pen and view.progress == first.progress

    def _draw(self, view: View) -> Sheet:
        """The file's strokes, with the stale items drawn anew and any answers added. An overlay may be wholly new."""
        stage, stale, ink = self.stage(view), self._stale(view), self.file_ink
        if not ink or (view.name == "overlay" and (stale or not self._is_own_sheet(view))):
            return super()._draw(view)
        strokes = self._kept(ink, stale) + self.composer.items(stale, stage)
        if stage.solved and not self._is_own_sheet(view):
            strokes += self.composer.answers(one for one in self.plan.items if one not in stale)
        return Sheet(strokes, ink.title if view.name == "contact" else self.title(view))

    def _is_own_sheet(self, view: View) -> bool:
        """Whether the view is the file's sheet, or one pen of that, with pens that are the file's or merge them."""
        same_pens = self.design.pen_numbers == self.old.pen_numbers or (self.design.pens == "one" and not view.pen)
        if not self.first.pen:  # A file with every pen has each single one too.
            view = structs.replace(view, pen=None)
        return same_pens and view == self.first

    def _stale(self, view: View) -> list[Placed]:
        """The items whose ink in the file is not what this view needs."""
        old, design, first = self.old, self.design, self.first
        is_other_sheet = (view.name, view.step) != (first.name, first.step)
        shows_other_marks = is_other_sheet and first.name != "poster"
        is_on_other_paper = design.inks != old.inks and view.name != "overlay"
        stale = {
            "title": design.title != old.title and view.name != "overlay",
            "rules": is_other_sheet and bool(first.step),
            "puzzle": design.pair_colours != old.pair_colours or shows_other_marks,
            "legend": shows_other_marks,
            "block": shows_other_marks,
            "code": is_on_other_paper,
            "logo": is_on_other_paper and any(logo.is_photograph for logo in design.logo),
        }
        return [placed for placed in self.plan.items if stale.get(placed.purpose)]

    def _kept(self, ink: Ink, stale: list[Placed]) -> Strokes:
        """The file's strokes outside the windows of ``stale``, on the design's pens."""
        old, design, first = self.old, self.design, self.first
        renumbered = {old.pen_numbers[job]: design.pen_numbers[job] for job in JOBS}
        # One pen's file starts with registration marks, and one sheet of a mural was moved to its own corner.
        mark_count = len(registration_marks(old)) if first.pen else 0
        tile = tile_box(old, first.tile or 1)
        shift = np.array([tile.left, tile.top]) - old.margin
        # The frame of a window lies on its edge.
        # A title block's window holds the title and the rules too, so only its own row is cut.
        cuts = (placed.box if isinstance(placed.item, TitleBlock) else placed.window for placed in stale)
        windows = shapely.union_all([cut.inset(old.widths.art).polygon for cut in cuts])
        lines: dict[int, list[Line]] = {}
        for layer in ink.layers:
            strokes = [line + shift for line in layer.strokes[mark_count:]]
            kept = cut_strokes(strokes, windows, keep_inside=False) if stale else strokes
            lines.setdefault(renumbered.get(layer.number, layer.number), []).extend(kept)
        if design.strokes == old.strokes:
            return Strokes({pen: tuple(strokes) for pen, strokes in lines.items()})
        pens = super().pens(design)
        return Strokes({pen: plan_strokes(strokes, pens[pen].width, design.strokes) for pen, strokes in lines.items()})


def _answer_boxes(sheets: Sheets) -> list[Box]:
    """Where an overlay has ink: on the cells, and on the blanks that a legend has for a message."""
    has_message = any(entry.kind.how_to_read(entry.puzzle) for entry, _ in sheets.cells())
    legends = [one.box for one in sheets.plan.items if has_message and one.purpose == "legend"]
    return [box for _, box in sheets.cells()] + legends


def _paths_of(ink: Ink) -> dict[int, list[str]]:
    """Each pen's strokes as an SVG has them, so that a drawing can be compared with one that was read from a file."""
    return {layer.number: path_data(layer.strokes, SVG_PER_MM) for layer in ink.layers}


def _box(stored: Any) -> Box:
    """A box from a recipe. For format 1 it is a ``Box`` already, which parsing would round."""
    return stored if isinstance(stored, Box) else parse_box(stored)


def _restored(stored: Any, design: Design) -> Iterator[Placed]:
    """The items as the recipe placed them.

    Puzzles, codes and logos are taken from the design, which has them in the same order. The others are built from
    the recipe's keys.
    """
    given: dict[str, list[Item]] = {
        Puzzle.type: [*design.puzzle],
        Code.type: [*design.codes],
        Logo.type: [*design.logo],
    }
    blank = {item.type: item for item in (Text(), Part(), Clear(), TitleBlock())}
    for table in stored:
        keys = dict(table)
        kind, box, window = keys.pop("type"), _box(keys.pop("box")), _box(keys.pop("window"))
        item = given[kind].pop(0) if kind in given else blank[kind].changed(keys, STRANGER)
        if isinstance(item, Text) and item.role:
            item = replace(item, text=words_of(item.role, design))
        yield Placed(item, box, window)
