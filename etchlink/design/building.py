"""From keywords or a table to a design. Every way in passes through here."""

from __future__ import annotations

import math
from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from etchlink.base.artwork import Artwork
from etchlink.base.lengths import paper_name, parse_paper
from etchlink.base.option import check_keywords, flag_of
from etchlink.design.items import Puzzle, check_item, puzzle_rows
from etchlink.design.model import PRESETS, Design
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
    """An option replaces the design's own. Those of a puzzle go to each of its puzzles, or make one."""
    check_keywords(options, rows_for(command), f"keyword of {command}")
    given = {name: value for name, value in options.items() if value is not None}
    for name in ("seed", "art_seed", "count"):
        if name in given and "seeds" in given:
            raise InputError(f"--seeds cannot go with {flag_of(name)}. Leave out one of them.")
    own = {name: value for name in puzzle_rows(command) if (value := given.pop(name, False)) is not False}
    if "puzzle" in own:
        own["kind"] = own.pop("puzzle")
    if own:
        design = replace(design, puzzle=tuple(_overridden(item, own) for item in design.puzzle or [Puzzle()]))
    return _checked(design.changed(given, KEYWORDS))


def design_from(table: Mapping[str, Any], source: Source) -> Design:
    """A design with a puzzle has the defaults of ``poster``, and one without those of ``board``."""
    lists = {name: row.items for name, row in Design.rows().items() if row.items}
    homes = {key: f"in [[{name}]]" for name, kind in reversed(lists.items()) for key in kind.rows()}
    homes |= dict.fromkeys(["format", *Design.rows()], "at the top of the file, above the first [[table]]")
    usual = {"preset": PRESETS[0], "paper": POSTER_PAPER if table.get("puzzle") not in (None, []) else BOARD_PAPER}
    given = {name: value for name, value in table.items() if value is not None}
    return _checked(Design().changed(usual | given, source, homes))


def check_artwork(design: Design) -> None:
    """Every SVG holds its logos and its outline, so they have a joint limit. Stored sheets open whatever they hold."""
    import shapely

    pictures = [art for art in (design.outline, *(logo.file for logo in design.logo)) if isinstance(art, Artwork)]
    shapes = [shape for art in pictures for shape in (*(area.polygon for area in art.areas), *art.lines)]
    if (points := shapely.count_coordinates(shapes)) > MOST_POINTS:
        raise InputError(
            f"The logos and the outline have {points:,} points in all, and a sheet holds at most {MOST_POINTS:,}. "
            "Use fewer of them, or simplify their paths."
        )


def rescaled(design: Design, before: Design) -> Design:
    """The design with its boxes, which were given for the page of ``before``, moved and scaled to its own page."""
    if (old := before.frame) == (new := design.frame):
        return design
    across, down = new.width / old.width, new.height / old.height

    def moved(item: Any) -> Any:
        if not (box := item.box):
            return item
        width, height = box.width * min(across, down), box.height * min(across, down)
        x, y = new.left + (box.centre[0] - old.left) * across, new.top + (box.centre[1] - old.top) * down
        return replace(item, box=parse_box((x - width / 2, y - height / 2, width, height)))

    lists: dict[str, Any] = {
        name: tuple(map(moved, getattr(design, name))) for name, row in Design.rows().items() if row.items
    }
    return replace(design, **lists)


def _overridden(item: Puzzle, given: Mapping[str, Any]) -> Puzzle:
    """Another source or another kind makes another puzzle, of which only the place and the message are kept."""
    if "source" in given or given.get("kind", item.kind) != item.kind:
        item = Puzzle(box=item.box, message=item.message, kind=None if "source" in given else item.kind)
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
