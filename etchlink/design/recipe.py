"""The recipe in every SVG: JSON from which the sheet can be drawn again. docs/recipes.md gives the format."""

from __future__ import annotations

import json
import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Annotated, Literal

import msgspec
from msgspec import Meta, Struct

from etchlink.base.values import Data
from etchlink.design.building import design_from
from etchlink.design.format_1 import placed_items
from etchlink.design.items import Puzzle
from etchlink.design.migrations import current, migrated
from etchlink.design.model import Design
from etchlink.design.rows import MAX_ITEMS, STRANGER
from etchlink.design.settling import kind_of, opened, size_of
from etchlink.errors import InputError
from etchlink.puzzles.records import clues_of, json_line
from presets import preset_to_data

ViewName = Literal["poster", "answer", "overlay", "step", "board", "contact", "pen-card", "tiles", "book-page"]
Count = Annotated[int, Meta(ge=1)]


class View(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """Which of a design's sheets is meant. It stands in a recipe as it is, so its limits are checked on reading."""

    name: ViewName
    step: Annotated[int, Meta(ge=0)] = 0
    """How many deductions a step shows."""
    progress: Annotated[float, Meta(gt=0, le=1)] | None = None
    """The share of the board's solve that is done, if not all."""
    entropy: bool = False
    since: Annotated[float, Meta(ge=0, le=1)] | None = None
    """In an animation, the progress of the frame before. What is newer is marked."""
    page: Data | None = None
    """What a book's page shows besides its puzzles."""
    tile: Count | None = None
    """Only this sheet of a mural, counted row by row."""
    pen: Count | None = None
    """Only this pen, with registration marks."""

    @property
    def is_of_a_poster(self) -> bool:
        return self.name in ("poster", "answer", "overlay", "step")


class _Page(Struct):
    """The keys of a book's page that its title and its file's name are made of. Drawing it anew checks the others."""

    title: str
    number: int
    part: Annotated[str, Meta(pattern="^[a-z -]{1,40}$")]


class _Stored(Struct, forbid_unknown_fields=True):
    """A recipe's JSON in the current format."""

    release: Annotated[str, Meta(max_length=40)]
    sheet: View
    design: Data
    items: Annotated[list[Data], Meta(max_length=2 * MAX_ITEMS)] | None = None
    layout: Annotated[str, Meta(max_length=40)] = "classic"


@dataclass(frozen=True)
class Recipe:
    release: str
    """The release that drew the strokes."""
    view: View
    design: Design
    layout: str
    items: Sequence[Data] | None
    """Where each item was placed. A book's page of format 1 does not say."""


def with_clues(item: Puzzle) -> Puzzle:
    """A puzzle as its clues alone. They hold neither its answer nor its message, since a poster may be passed on."""
    if item.entry:
        entry = item.entry
    elif item.found:
        entry = item.found.prove()
    else:
        return item
    return Puzzle(clues=clues_of(entry), box=item.box, allow_ambiguous=entry.outcome.verdict != "unique")


def recipe_text(recipe: Recipe) -> str:
    """A recipe as JSON. What does not affect the sheet is left out, so two ways to one sheet give the same bytes."""
    design = recipe.design
    essential = replace(
        design,
        puzzle=tuple(map(with_clues, design.puzzle)),
        seed=None if design.seeds else design.board_seed,
        art_seed=None,
        release=None,
        set=None,  # The whole preset is stored, with the settings in it.
        light=design.light or None,  # Dark is what a missing key means.
    )
    stored = {
        "format": current("recipe"),
        "release": recipe.release,
        "sheet": msgspec.to_builtins(recipe.view),
        "layout": recipe.layout,
        "items": recipe.items,
        "design": essential.data() | {"preset": preset_to_data(design.preset)},
    }
    return json_line(stored)


def parse_recipe(text: str) -> Recipe:
    """The recipe in this JSON. Anyone can edit one, so it is checked like a design file, and may name no file."""
    try:
        data = json.loads(text)
        if not isinstance(data, dict):
            raise InputError("it has no format number")
        stored = msgspec.convert(migrated("recipe", data), _Stored)
        design, _ = opened(design_from(stored.design, STRANGER))
        _check_suits(stored.sheet, design)
        if data["format"] == 1 and stored.sheet.is_of_a_poster:
            stored.items = _placed_in_format_1(data, design.puzzle[0])
    except (json.JSONDecodeError, RecursionError):
        raise damaged("it is not whole JSON") from None
    except (msgspec.ValidationError, ValueError) as error:
        raise damaged(error) from None
    puzzles = tuple(replace(item, allow_ambiguous=True) if item.found else item for item in design.puzzle)
    design = replace(design, puzzle=puzzles, light=design.light or None)
    return Recipe(stored.release, stored.sheet, design, stored.layout, stored.items)


def _placed_in_format_1(data: Data, puzzle: Puzzle) -> list[Data]:
    """The ``items`` of a poster's recipe of format 1, which did not store them."""
    try:
        return placed_items(data, kind_of(puzzle).name, size_of(puzzle))
    except (LookupError, TypeError, ArithmeticError):
        raise InputError("its options or its preset are not those of release 0.1.0") from None


def damaged(cause: object) -> InputError:
    """The error for a recipe that cannot be used. ``cause`` is a text or an exception, and is cut to one short line."""
    words = " ".join(str(cause).replace("`$.", "`").split())[:200].rstrip(".")
    return InputError(f"The recipe is damaged: {words}.\nUse the SVG as Etchlink wrote it.")


def _check_suits(view: View, design: Design) -> None:
    """Refuse a view that the design cannot have, such as the answer of a board without a puzzle."""
    if view.name in ("board", "pen-card", "tiles"):
        if design.puzzle:
            raise InputError(f"a sheet named {view.name} takes no puzzle")
    elif view.name != "contact" and not design.puzzle:
        raise InputError(f"a sheet named {view.name} needs a puzzle")
    seeds_suit = bool(design.seeds) == (view.name == "contact")
    page_suits = (view.page is not None) == (view.name == "book-page")
    if not (seeds_suit and page_suits):
        raise InputError(f"the seeds or the page do not suit a sheet named {view.name}")
    if view.page is not None:
        msgspec.convert(view.page, _Page)
    if (view.tile or 1) > math.prod(design.sheets) or bool(design.count) != bool(design.number):
        raise InputError("its number does not suit its mural or its edition")
