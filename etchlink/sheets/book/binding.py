"""From a planned book to its volumes, and the inks of each page."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace

from msgspec import structs

from etchlink.design.book import Contents
from etchlink.design.model import Design
from etchlink.design.values import JOBS
from etchlink.errors import InputError
from etchlink.sheets.book.page import BookPage
from etchlink.sheets.book.press import THINNEST_LINE
from etchlink.sheets.book.teaching import how_to_title, lessons_title
from etchlink.sheets.book.text import puzzle_span
from render.formats.pdf import Bookmark, PdfPage, bind_pdf


@dataclass(frozen=True)
class Book:
    contents: Contents
    pages: Sequence[BookPage]
    answers: Sequence[BookPage]
    """Those that go in a file of their own, numbered from 1 again."""
    wrap: Sequence[BookPage] = ()
    notes: Sequence[str] = ()

    @property
    def volumes(self) -> dict[str, Sequence[BookPage]]:
        """The pages of each file, by what its name ends in. That is empty for the book itself."""
        every = {"": self.pages, "answers": self.answers, "cover": self.wrap}
        return {ending: pages for ending, pages in every.items() if pages}

    def bound(self, ending: str, packed: Iterable[PdfPage]) -> bytes:
        """The PDF of the volume with that ending, from its drawn pages. A printer's has no bookmarks and no title."""
        if self.contents.print_on_demand:
            return bind_pdf(packed, bare=True)
        title, pages, before = self.pages[0].folio.title, [], ""
        for page, pdf_page in zip(self.volumes[ending], packed, strict=True):
            section = section_of(page)
            bookmarks: tuple[Bookmark, ...] = () if section == before else (Bookmark(section),)
            if page.folio.part in ("puzzles", "hints", "answers"):
                bookmarks += (Bookmark(f"No. {puzzle_span(page)}", 1),)
            pages.append(replace(pdf_page, bookmarks=bookmarks))
            before = section
        return bind_pdf(pages, f"{title}: {ending}" if ending else title, self.contents.author or "")


def for_print(design: Design, contents: Contents, as_pdf: bool, keeps_strokes: bool) -> tuple[Design, list[str]]:
    """The design that all the pages share, and notes for the user."""
    if contents.print_on_demand and not as_pdf:
        raise InputError("--print-on-demand writes PDFs. Give -o a name ending in .pdf.")
    if contents.print_on_demand and (design.light is False or design.pair_colours):
        wrong = "--pair-colours" if design.pair_colours else "--dark (--dark-cover darkens the cover)"
        raise InputError(f"The inside of a --print-on-demand book is black on white. Leave out {wrong}.")
    puzzles = tuple(replace(item, unrouted=design.unrouted) for item in design.puzzle)
    design = replace(design, light=design.light is not False, puzzle=puzzles)
    if not as_pdf:
        return design, []
    # A printer lays the same ink however the strokes are joined, so planning them would be wasted.
    design = replace(design, strokes=design.strokes if keeps_strokes else "raw")
    if (finest := min(design.widths)) >= THINNEST_LINE:
        return design, []
    widths = {job: max(width, THINNEST_LINE) for job, width in design.widths._asdict().items()}
    note = f"Lines are {THINNEST_LINE} mm, not {finest:g}: a press may lose finer ones"
    return replace(design, pen_width=widths), [note]


def in_its_inks(page: BookPage, contents: Contents) -> BookPage:
    """The page with the inks that it is printed in.

    A book in one ink is black. Its cover may be dark all the same, and a printer's cover keeps its colours.
    """
    part, design = page.folio.part, page.design
    if part in ("cover", "wrap") and contents.dark_cover:
        return page.with_design(light=False)
    if part == "wrap" and not contents.plain and design.pens != "one":
        return page
    is_black = contents.worksheet or contents.plain or contents.print_on_demand
    if not is_black and len(set(design.pen_numbers.values())) > 1:
        return page
    if is_black and design.pens is None and len(set(design.widths)) == 1:
        page = page.with_design(pens="one")
    inks = dict.fromkeys(JOBS, "#000000") | ({"paper": "#ffffff"} if is_black else {})
    return page.with_design(preset=structs.replace(design.preset, light=structs.replace(design.preset.light, **inks)))


def section_of(page: BookPage) -> str:
    """The name that the bookmarks and the contents know the page by."""
    if page.folio.part == "how to play":
        return how_to_title(page)
    if page.folio.part == "hints":
        return page.folio.chapter
    return lessons_title(page) if page.folio.part == "lessons" else page.folio.part.capitalize()
