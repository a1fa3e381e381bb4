"""From keywords or a table to a design. Every way in passes through here."""

from __future__ import annotations

import math
from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from etchlink.base.artwork import Artwork
from etchlink.base.lengths import paper_name, parse_paper
from etchlink.base.option import check_keywords, flag_of, only_given, pop_given
from etchlink.base.values import Data
from etchlink.design.items import Item, Puzzle, check_item, puzzle_rows
from etchlink.design.model import ITEM_TYPES, PRESETS, Design
from etchlink.design.rows import KEYWORDS, MAX_ITEMS, Row, Source
from etchlink.design.values import parse_box
from etchlink.errors import InputError, blaming

POSTER_PAPER, BOARD_PAPER = "a3", "297x297"
SMALLEST_FRAME, MOST_SQUARE_METRES = 10.0, 64
MOST_POINTS = 400_000


def rows_for(command: str) -> dict[str, Row]:
    """All the options that a command and its function take from the design and its puzzle."""
    return puzzle_rows(command) | {name: row for name, row in Design.rows().items() if command in row.commands}


def new_design(command: str, preset: object, options: Mapping[str, Any], paper: Any, *, puzzle: bool = False) -> Design:
    """The design that a command's options describe. ``paper`` is its default, and ``puzzle`` gives it one."""
    if preset is None:
        raise InputError("The preset must be a name or a TOML file, not None.")
    blank = Design(paper=parse_paper(paper), puzzle=(Puzzle(),) if puzzle else ()).changed({"preset": preset}, KEYWORDS)
    return with_options(blank, command, options)


def with_options(design: Design, command: str, options: Mapping[str, Any]) -> Design:
    """The design with a command's options in place of its own values.

    The options of a puzzle go to each of its puzzles, or give it one if it has none.
    """
    check_keywords(options, rows_for(command), f"keyword of {command}")
    given = only_given(options)
    for name in ("seed", "art_seed", "count"):
        if name in given and "seeds" in given:
            raise InputError(f"--seeds cannot go with {flag_of(name)}. Leave out one of them.")
    # A puzzle's switch that is off counts as left out.
    for_puzzle = {name: value for name, value in pop_given(given, puzzle_rows(command)).items() if value is not False}
    if "puzzle" in for_puzzle:
        for_puzzle["kind"] = for_puzzle.pop("puzzle")
    if for_puzzle:
        design = replace(design, puzzle=tuple(_overridden(item, for_puzzle) for item in design.puzzle or [Puzzle()]))
    return _checked(design.changed(given, KEYWORDS))


def design_from(table: Mapping[str, Any], source: Source) -> Design:
    """The design in the table of a file. With a puzzle it has the defaults of ``poster``, or else of ``board``."""
    # The order is reversed so that a key which several types have is said to belong in the first of them.
    homes = {key: f"in [[{name}]]" for name in reversed(ITEM_TYPES) for key in ITEM_TYPES[name].rows()}
    homes |= dict.fromkeys(["format", *Design.rows()], "at the top of the file, above the first [[table]]")
    usual = {"preset": PRESETS[0], "paper": BOARD_PAPER if table.get("puzzle") in (None, []) else POSTER_PAPER}
    return _checked(Design().changed(usual | only_given(table), replace(source, homes=homes)))


def check_artwork(design: Design) -> None:
    """Refuse logos and an outline that have too many points in all, since every SVG holds a copy of them.

    This is apart from the other checks so that a stored sheet opens whatever it holds.
    """
    import shapely

    pictures = [art for art in (design.outline, *(logo.file for logo in design.logo)) if isinstance(art, Artwork)]
    polygons = [area.polygon for art in pictures for area in art.areas]
    lines = [line for art in pictures for line in art.lines]
    if (points := shapely.count_coordinates([*polygons, *lines])) > MOST_POINTS:
        raise InputError(
            f"The logos and the outline have {points:,} points in all, and a sheet holds at most {MOST_POINTS:,}. "
            "Use fewer of them, or simplify their paths."
        )


def rescaled(design: Design, before: Design) -> Design:
    """The design with its boxes, which were given for the page of ``before``, moved and scaled to its own page."""
    old, new = before.frame, design.frame
    if old == new:
        return design
    across, down = new.width / old.width, new.height / old.height
    scale = min(across, down)

    def moved(item: Item) -> Item:
        """The item in a box of the same proportions, whose middle keeps its place on the page."""
        if not item.box:
            return item
        width, height = item.box.width * scale, item.box.height * scale
        old_x, old_y = item.box.centre
        x, y = new.left + (old_x - old.left) * across, new.top + (old_y - old.top) * down
        return replace(item, box=parse_box((x - width / 2, y - height / 2, width, height)))

    lists: Data = {name: tuple(map(moved, getattr(design, name))) for name in ITEM_TYPES}
    return replace(design, **lists)


def _overridden(item: Puzzle, given: Mapping[str, Any]) -> Puzzle:
    """The puzzle with the ``given`` options set. With another source or kind it keeps only its box and message."""
    if "source" in given or given.get("kind", item.kind) != item.kind:
        item = Puzzle(box=item.box, message=item.message)
    return item.changed(given, KEYWORDS)


def _checked(design: Design) -> Design:
    """The design with its paper turned as asked, once the rules that span several values have been checked."""
    if design.landscape is not None:
        short, long = sorted(design.paper)
        design = replace(design, paper=(long, short) if design.landscape else (short, long), landscape=None)
    if min(design.paper) - 2 * design.margin < SMALLEST_FRAME:
        raise InputError(
            f"Margins of {design.margin:g} mm leave no room on {paper_name(design.paper)}. "
            "Use a smaller --margin or a larger --paper."
        )
    if math.prod(design.paper) * math.prod(design.sheets) > MOST_SQUARE_METRES * 1e6:
        raise InputError(f"A mural may take {MOST_SQUARE_METRES} m² of paper. Use fewer --sheets or a smaller --paper.")
    if len(design.items) > MAX_ITEMS:
        raise InputError(f"There are {len(design.items):,} items, and a sheet holds at most {MAX_ITEMS}.")
    for name, item in design.items:
        with blaming(name):
            check_item(item)
    if design.count and not design.puzzle:
        raise InputError("An edition is of posters, and this design has no puzzle. Add one, or leave out --count.")
    if design.number and design.number > (design.count or 0):
        raise InputError(f"There is no sheet {design.number} in an edition of {design.count or 0}. Raise the count.")
    if design.seeds and design.sheets != (1, 1):
        raise InputError("A contact sheet shows single sheets, not murals. Leave out --seeds or --sheets.")
    _ = design.widths  # which refuses two widths for one pen
    return design
