"""A page of puzzles: the chips of one solved board, or a plain page, with their rules beneath; or a worksheet."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace

from etchlink.design.items import Puzzle
from etchlink.errors import InputError
from etchlink.puzzles.entry import Entry
from etchlink.sheets.book.chips import Placement, place_on_board, place_on_paper
from etchlink.sheets.book.grids import Extent, extent_of, nameplate, placed_puzzle, ruler
from etchlink.sheets.book.page import BookPage
from etchlink.sheets.book.text import balanced_prose, statements
from etchlink.sheets.book.worksheet import lay_out_worksheet
from etchlink.sheets.faces.unrouted import IGNORE_TRACES, UnroutedFace
from etchlink.sheets.items.others import figure
from etchlink.sheets.page import SMALLEST_CELL
from etchlink.sheets.plan import Plan
from render.ink.model import Shape

MOST_RULES = 0.11
"""The share of a page's depth that the usual rules may take."""


def draw_puzzles(page: BookPage) -> Plan:
    """The plan of a page of puzzles. It drops the rulers if the puzzles would not fit with them.

    An unrouted puzzle never has rulers, since the art runs up to its cells.
    """
    rules = rules_for(page, page.entries, page.folio.first)
    for numbered in (page.folio.numbered and not page.folio.unrouted, False):
        extents = [extent_of(page.with_folio(numbered=numbered), entry, SMALLEST_CELL) for entry in page.entries]
        if laid_out := lay_out(page, extents, rules):
            break
    else:
        raise InputError(
            f"The puzzles of page {page.folio.number} are too big for {page.paper_name}. Choose a larger --paper."
        )
    placement, shapes = laid_out
    items = [figure(shapes, page.frame)]
    for number, (entry, chip) in enumerate(zip(page.entries, placement.chips, strict=True), page.folio.first):
        labels = nameplate(page, entry, number, chip.nameplate)
        if numbered:
            labels += ruler(page, entry, chip.field)
        puzzle = placed_puzzle(entry, page.face(entry.kind), chip.field)
        if page.folio.unrouted and placement.grid and placement.style:
            face = UnroutedFace(placement.style, page.design.widths, placement.grid.cell)
            puzzle = replace(puzzle, item=Puzzle(entry=entry, unrouted=True), face=face)
        # The mount belongs to the labels, so that a shaped puzzle too lies on a chip, under its number.
        items += puzzle, figure(labels, chip.window, chip.mount)
    return page.plan(items, placement.grid, placement.style)


def rules_for(page: BookPage, entries: Sequence[Entry], first: int) -> tuple[str, ...]:
    """The paragraphs that a page of these puzzles prints. A worksheet gives each sentence a line, if it can."""
    if page.design.rules is not None:
        return tuple(page.design.rules.splitlines())

    def sentences(entry: Entry) -> tuple[str, ...]:
        face = page.face(entry.kind)
        rules = *map(face.reworded, entry.printed_rules()), *face.remarks(entry.puzzle)
        return (*rules, IGNORE_TRACES) if page.folio.unrouted else rules

    paragraphs = statements(list(enumerate(entries, first)), lambda entry: [" ".join(sentences(entry))])
    return sentences(entries[0]) if page.folio.worksheet and len(paragraphs) == 1 else paragraphs


def lay_out(page: BookPage, extents: Sequence[Extent], rules: Sequence[str]) -> tuple[Placement, list[Shape]] | None:
    """The places of the puzzles and the page's own ink, or ``None`` if they do not fit.

    The usual rules are left off a page of a book that has no room for them. The user's own never are.
    """
    if page.folio.worksheet:
        return lay_out_worksheet(page, extents, rules)
    body = page.body.inset(2 * page.stroke) if page.folio.plain else page.body
    place = place_on_paper if page.folio.plain else place_on_board
    words, are_users = balanced_prose(rules, page.small, body.width), page.design.rules is not None
    above = body._replace(height=body.height - words.depth - page.small)
    if (are_users or words.depth <= MOST_RULES * body.height) and (placement := place(page, above, extents)):
        return placement, words.shapes(body.centre[0], above.bottom + 1.4 * page.small, "centre")
    if not (are_users and rules) and (placement := place(page, body, extents)):
        return placement, []
    return None
