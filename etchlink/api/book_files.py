"""A planned book to its files. Workers draw and pack the pages, and this process only collects them."""

from __future__ import annotations

import os
from collections.abc import Iterator
from contextlib import AbstractContextManager, closing
from dataclasses import dataclass, field
from functools import partial
from itertools import islice
from pathlib import Path

from etchlink.api.output import FilePath, Output, beside, looks_like_a_file
from etchlink.api.reports import PlacedRecord, records_of
from etchlink.api.writing import Target, encoded
from etchlink.base.progress import Progress
from etchlink.base.workers import ordered_map
from etchlink.design.book import Contents
from etchlink.design.model import Design
from etchlink.errors import InputError
from etchlink.sheets.book.binding import Book, in_its_inks
from etchlink.sheets.book.draw import page_design
from etchlink.sheets.book.page import BookPage
from etchlink.sheets.views import Sheets
from render.formats.files import files_like, refuse_mixing, write_files
from render.formats.pdf import PdfPage, prepare_page
from render.ink.plots import Plot, plot_of
from render.machines import AXIDRAW


class BookRecord(PlacedRecord):
    number: int
    page: int


@dataclass(frozen=True)
class Destination:
    path: Path
    is_folder: bool
    replace: bool
    """Whether pages that an earlier, longer book left in the folder are removed."""

    @property
    def pack(self) -> Path:
        return self.path / "book.jsonl" if self.is_folder else self.path.with_suffix(".jsonl")

    def files(self, volume: str, pages: int = 1) -> list[Path]:
        if not self.is_folder:
            return [beside(self.path, volume) if volume else self.path]
        return [self.path / f"{volume or 'page'}-{number:04}.svg" for number in range(1, pages + 1)]

    @property
    def output(self) -> Output:
        return Output(self.path, self.is_folder, "svg" if self.is_folder else "pdf")

    def ready(self, design: Design, contents: Contents) -> AbstractContextManager[None]:
        volumes = {"": True, "answers": contents.answers == "separate", "cover": contents.print_on_demand}
        firsts = [self.files(volume)[0] for volume, is_written in volumes.items() if is_written]
        return self.output.ready([*firsts, *self.earlier_pages()], design)

    def earlier_pages(self) -> list[Path]:
        return files_like(self.path, r"(page|answers)-\d{4}\.svg")


def destination_of(output: FilePath, replace: bool) -> Destination:
    """A name like that of a drawing's file is more likely a slip than a folder's."""
    name = os.fspath(output) if isinstance(output, str | os.PathLike) else ""
    if name in ("", "-"):
        raise InputError("A book goes to a PDF, or to a folder of SVG pages. Give -o a name.")
    path, is_file = Path(name), looks_like_a_file(name)
    if is_file and path.suffix.lower() != ".pdf":
        raise InputError(f"A book cannot be a {path.suffix} file. Give -o a name ending in .pdf, or a folder for SVGs.")
    return Destination(path, not is_file, replace)


@dataclass
class Written:
    files: list[Path]
    plots: list[Plot] = field(default_factory=list)
    puzzles: list[BookRecord] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)


@dataclass(frozen=True)
class _Drawn:
    content: PdfPage | bytes
    plot: Plot
    puzzles: list[BookRecord]


def write_book(book: Book, destination: Destination, jobs: int, progress: Progress) -> Written:
    """Write all the files or none."""
    written = Written([path for name, own in book.volumes.items() for path in destination.files(name, len(own))])
    stale = sorted(set(destination.earlier_pages()).difference(written.files))
    refuse_mixing(() if destination.replace else stale, "pages of an earlier book")
    pages = [in_its_inks(page, book.contents) for own in book.volumes.values() for page in own]
    draw = partial(_draw, destination.is_folder)
    with closing(ordered_map(draw, pages, jobs)) as results, progress("Pages", len(pages)) as advance:

        def contents() -> Iterator[PdfPage | bytes]:
            for drawn in results:
                written.plots.append(drawn.plot)
                written.puzzles += drawn.puzzles
                advance()
                yield drawn.content

        if destination.is_folder:
            data = (svg for svg in contents() if isinstance(svg, bytes))
        else:
            packed = (page for page in contents() if isinstance(page, PdfPage))
            data = (book.bound(name, islice(packed, len(own))) for name, own in book.volumes.items())
        write_files(zip(written.files, data, strict=True))
    for name in () if destination.is_folder else ("answers", "cover"):
        if (apart := destination.files(name)[0]).exists() and apart not in written.files:
            written.notes.append(f"{apart} is from an earlier run, and may not hold this book's {name}.")
    for path in stale:
        path.unlink(missing_ok=True)
    return written


def _draw(as_svg: bool, page: BookPage) -> _Drawn:
    folio, sheets = page.folio, Sheets(*page_design(page))
    placed = records_of(sheets) if folio.part == "puzzles" else []
    records = [BookRecord(**one, number=number, page=folio.number) for number, one in enumerate(placed, folio.first)]
    if as_svg:
        files, report = encoded(Output(Path(), False, "svg"), Target(Path("page.svg"), sheets, sheets.first))
        return _Drawn(files[Path("page.svg")], report["plot"], records)
    ink = sheets.ink(sheets.first)
    return _Drawn(prepare_page(ink), plot_of(ink, page.design.machine or AXIDRAW), records)
