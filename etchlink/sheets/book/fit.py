"""Whether a book's puzzles fit its pages, and what would."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace

from etchlink.design.book import PER_PAGE
from etchlink.design.settling import resized, size_of
from etchlink.errors import EtchlinkError, InputError
from etchlink.sheets.book.grids import Extent
from etchlink.sheets.book.page import BookPage
from etchlink.sheets.book.puzzles import lay_out, rules_for


def check_fit(page: BookPage, extents: Sequence[Extent], per_page: int) -> None:
    """Refuse puzzles that are too big to go ``per_page`` to a page. Each way out that is named has been tried.

    ``page`` holds all the puzzles, or for each that is not made yet an example of its kind, for the sake of its rules.
    """
    if (start := _first_misfit(page, extents, per_page)) is None:
        return
    on_page = extents[start : start + per_page]
    worst = max(on_page, key=lambda extent: max(extent.size(extent.least)))
    place = start + on_page.index(worst)
    # The ways out are fewer puzzles to a page, smaller puzzles, a smaller margin and shorter rules.
    ways = []
    for count in reversed(PER_PAGE):
        if count < per_page and _first_misfit(page, extents, count) is None:
            ways.append(f"--per-page {count}")
            break
    for side in range(max(worst.columns, worst.rows), page.entries[place].kind.smallest_side - 1, -1):
        if _first_misfit(page, [replace(worst, columns=side, rows=side)] * len(on_page), per_page) is None:
            if _can_make(page, side):
                ways.append(f"puzzles of up to {side}×{side}")
            break
    for margin in (10, 5):
        if margin < page.design.margin and _first_misfit(page.with_design(margin=margin), extents, per_page) is None:
            ways.append(f"--margin {margin}")
            break
    if page.design.rules and _first_misfit(page.with_design(rules=""), extents, per_page) is None:
        ways.append("shorter --rules")
    advice = f"What would fit: {', or '.join(ways)}. Or choose" if ways else "Choose"
    company = " with the rules" if page.folio.worksheet or page.design.rules else ""
    raise InputError(
        f"Puzzle {page.folio.first + place} is {worst.columns}×{worst.rows} and needs cells of {worst.least:.2g} mm, "
        f"which is too big to go {per_page} to a page{company} on {page.paper_name}.\n{advice} a larger --paper."
    )


def _first_misfit(page: BookPage, extents: Sequence[Extent], per_page: int) -> int | None:
    """The index of the first puzzle on the first page that does not fit, or ``None`` if all pages do."""
    must_print = page.folio.worksheet or page.design.rules is not None
    tried = set()
    for start in range(0, len(extents), per_page):
        on_page = slice(start, start + per_page)
        content = tuple(extents[on_page]), rules_for(page, page.entries[on_page], start + 1) if must_print else ()
        if content not in tried and not lay_out(page, *content):
            return start
        tried.add(content)
    return None


def _can_make(page: BookPage, side: int) -> bool:
    """Whether the book's puzzles can be made with that side. A shape, a level or stars may need a larger one."""
    try:
        for item in page.design.puzzle:
            if item.source is None:
                size_of(resized(item, side))
    except EtchlinkError:
        return False
    return True
