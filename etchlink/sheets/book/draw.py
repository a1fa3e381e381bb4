"""One page as a design of its own, and from that design back to the page's plan."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import replace

import msgspec

from etchlink.design.items import Puzzle
from etchlink.design.model import Design
from etchlink.design.recipe import View, damaged
from etchlink.design.settling import entry_of
from etchlink.errors import UnmetError
from etchlink.sheets.book.cover import draw_cover, draw_wrap
from etchlink.sheets.book.front import draw_chapter, draw_contents, draw_copyright, draw_title
from etchlink.sheets.book.hints import draw_answers, draw_hints
from etchlink.sheets.book.page import MOST_HINTED, BookPage, Folio, Part
from etchlink.sheets.book.puzzles import draw_puzzles
from etchlink.sheets.book.teaching import draw_how_to, draw_lessons
from etchlink.sheets.book.text import bold, shortened, trace
from etchlink.sheets.items.others import figure
from etchlink.sheets.plan import Plan
from render.board.drawing.sketch import SILK
from render.ink.lettering import Align, letter, text_width
from render.ink.model import Shape

PARTS: dict[Part, tuple[Callable[[BookPage], Plan], int]] = {
    "cover": (draw_cover, 3),
    "wrap": (draw_wrap, 3),
    "title": (draw_title, 0),
    "copyright": (draw_copyright, 0),
    "contents": (draw_contents, 0),
    "how to play": (draw_how_to, 1),
    "lessons": (draw_lessons, 1),
    "chapter": (draw_chapter, 0),
    "puzzles": (draw_puzzles, 6),
    "hints": (draw_hints, MOST_HINTED),
    "answers": (draw_answers, 20),
    "blank": (lambda page: page.plan(()), 0),
}
"""How each part is drawn, and the most puzzles that one of its pages may hold."""
FOOTED: tuple[Part, ...] = ("contents", "how to play", "lessons", "puzzles", "hints", "answers")


def page_design(page: BookPage) -> tuple[Design, View]:
    """A design whose puzzles are the page's, so that the page is stored and drawn like any sheet."""
    puzzles = tuple(Puzzle(entry=entry) for entry in page.entries)
    design = replace(page.design, puzzle=puzzles, marking=False, title=None, unrouted=False)
    return design, View("book-page", page=msgspec.to_builtins(page.folio))


def stored_plan(design: Design, stored: object) -> Plan:
    """The plan of the page that a design and its folio describe. Anyone may have edited those, in a recipe."""
    try:
        folio = msgspec.convert(stored, Folio)
    except (msgspec.ValidationError, UnicodeError) as error:
        raise damaged(error) from None
    draw, most = PARTS[folio.part]
    if len(design.puzzle) > most:
        raise damaged(f"this page holds at most {most} puzzles")
    page = BookPage(design, folio, tuple(map(entry_of, design.puzzle)))
    for entry in page.entries:
        if entry.outcome.verdict != "unique":
            raise UnmetError(f"A puzzle on this page {entry.verdict_in_words()}. Use the SVG as Etchlink wrote it.")
        if folio.unrouted and not entry.kind.can_be_unrouted:
            raise damaged(f"{entry.kind.title} cannot be unrouted")
    page.check_room()
    plan = draw(page)
    if folio.part not in FOOTED or (folio.worksheet and folio.part == "puzzles"):
        return plan
    return replace(plan, items=(*plan.items, figure(_foot(page), page.frame)))


def _foot(page: BookPage) -> list[Shape]:
    """The page's number at the outer edge with the remark beside it, the book's title at the inner, and a rule."""
    folio, small, large, frame = page.folio, page.small, 1.25 * page.text, page.frame.inset(page.stroke)
    baseline, number = frame.bottom - 0.3 * small, str(folio.number)
    # `outer` and `inner` are the ends of the room that is still free. They close in as each thing is set.
    outer, inner, inwards = (frame.right, frame.left, -1) if page.on_right else (frame.left, frame.right, 1)
    outer_align: Align = "right" if page.on_right else "left"
    inner_align: Align = "left" if page.on_right else "right"
    shapes = [bold(number, outer, baseline - large / 2, large, outer_align)]
    y, gap = baseline - small / 2, 1.5 * small
    outer += inwards * (text_width(number, large) + 2 * gap)
    if folio.remark and (width := text_width(folio.remark, small)) <= (inner - outer) * inwards:
        shapes.append(letter(folio.remark, outer, y, small, SILK, align=outer_align))
        outer += inwards * (width + gap)
    if title := shortened(folio.title, small, (inner - outer) * inwards - gap):
        shapes.append(letter(title, inner, y, small, SILK, align=inner_align))
        inner -= inwards * (text_width(title, small) + gap)
    left, right = (inner, outer) if page.on_right else (outer, inner)
    return [*shapes, trace(page, left, right, y, small)]
