"""The functions that give a drawing. Each builds a design, and the rest is the same for all."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

from etchlink.api.drawing import Drawing, Edition
from etchlink.api.output import FilePath
from etchlink.base.option import taking
from etchlink.base.text_files import read_whole
from etchlink.base.values import parse_path
from etchlink.design.building import (
    BOARD_PAPER,
    POSTER_PAPER,
    check_artwork,
    new_design,
    rescaled,
    rows_for,
    with_options,
)
from etchlink.design.file import design_of, read_design
from etchlink.design.model import Design
from etchlink.design.recipe import View, parse_recipe
from etchlink.design.rows import Source
from etchlink.design.settling import opened
from etchlink.errors import blaming
from etchlink.puzzles.sources import source_name
from etchlink.sheets.pen_card import card_paper
from etchlink.sheets.plan import sized_to_fit
from etchlink.sheets.redrawn import Redrawn
from etchlink.sheets.views import Sheets
from render.formats.svg_reader import read_recipe

LARGEST_SVG = 256 * 2**20
"""Bytes that ``redraw`` reads."""


@taking(rows_for("poster"))
def poster(preset: FilePath = "cyan", *, lazy: bool = False, **options: Any) -> Drawing:
    """A poster with a proven puzzle as its main chip: a new one, or the one in ``source``.

    The keywords are the options of ``etchlink poster``. Raises ``InputError`` for a bad one, and ``UnmetError`` for a
    puzzle that cannot be made or is not unique; with ``lazy``, only once the puzzle is needed.
    """
    return drawing_of(new_design("poster", preset, options, POSTER_PAPER, puzzle=True), lazy=lazy)


@taking(rows_for("board"))
def board(preset: FilePath = "cyan", **options: Any) -> Drawing:
    """A circuit board without a puzzle. The keywords are the options of ``etchlink board``."""
    return drawing_of(new_design("board", preset, options, BOARD_PAPER))


@taking(rows_for("draw"))
def draw(design: FilePath | Mapping[str, Any], *, lazy: bool = False, **options: Any) -> Drawing:
    """The sheet of a design file, or of a dictionary with the same keys. The keywords override those."""
    if isinstance(design, Mapping):
        own = design_of(design, Source(Path()))
    else:
        own = read_design(parse_path(design, "design"))
    return drawing_of(with_options(own, "draw", options), lazy=lazy)


@taking(rows_for("tiles"))
def tiles(preset: FilePath = "cyan", **options: Any) -> Drawing:
    """A sheet of a preset's tiles and parts, each with the cells that it takes on the board of the same options."""
    return drawing_of(new_design("tiles", preset, options, BOARD_PAPER), View("tiles"))


@taking(rows_for("pen-test"))
def pen_test(preset: FilePath = "cyan", **options: Any) -> Drawing:
    """A card to try pens on: one pen, unless ``pen_width`` names several or ``pens`` is ``"separate"``."""
    design = new_design("pen-test", preset, options, POSTER_PAPER)
    if design.pens is None and not isinstance(design.pen_width, dict):
        design = replace(design, pens="one")
    if options.get("paper") is None:
        design = with_options(design, "pen-test", {"paper": card_paper(design), "landscape": options.get("landscape")})
    return _at_once(Drawing(Sheets(design, View("pen-card"))))


@taking(rows_for("redraw"))
def redraw(path: FilePath, *, lazy: bool = False, **options: Any) -> Drawing:
    """The sheet in an SVG that Etchlink wrote, with any options changed. Unchanged, it saves to the same bytes."""
    file = parse_path(path, "SVG")
    with blaming(source_name(file)):
        svg = read_whole(file, LARGEST_SVG)
        recipe = parse_recipe(read_recipe(svg))
    design = rescaled(with_options(recipe.design, "redraw", options), recipe.design)
    design = replace(design, files=design.files | {"svg": file}, release=recipe.release)
    sheets = Redrawn(design, recipe, svg)
    if not sheets.keeps_geometry:
        _fitted(design, recipe.view)  # which refuses a page with no room
    if not lazy:
        _ = sheets.plan  # which proves the puzzles and places the items
    return Drawing(sheets)


def drawing_of(design: Design, view: View | None = None, notes: Sequence[str] = (), *, lazy: bool = False) -> Drawing:
    """The drawing of a design: a contact sheet, a poster, an edition or a board, unless ``view`` names another.

    All that is quick to refuse is refused before the long work of making or proving a puzzle, which ``lazy`` puts off.
    """
    check_artwork(design)
    design, own_notes = opened(design)
    view = view or _first_view(design)
    design, size_notes = _fitted(design, view)
    notes = [*notes, *own_notes, *size_notes]
    drawing = Edition(design, notes) if design.edition_size else Drawing(Sheets(design, view, notes))
    return drawing if lazy and design.puzzle else _at_once(drawing)


def _first_view(design: Design) -> View:
    if design.seeds:
        return View("contact")
    return View("poster" if design.puzzle else "board")


def _at_once(drawing: Drawing) -> Drawing:
    """Make the puzzles and place the items now, so that any error is raised here, and return the drawing."""
    _ = drawing.items
    return drawing


def _fitted(design: Design, view: View) -> tuple[Design, list[str]]:
    """The design with puzzles of a size that fits, and notes. Raises ``InputError`` if its items have no room."""
    if view.name != "book-page" and (design.puzzle or design.seeds):
        return sized_to_fit(design)
    return design, []
