"""Puzzle books: from a request, by way of a pack and a plan, to files."""

from __future__ import annotations

import os
import re
from collections.abc import Iterator, Sequence
from contextlib import closing, suppress
from itertools import islice
from pathlib import Path
from typing import Any, TypedDict

from etchlink.api.output import FilePath, Output, beside, looks_like_a_file
from etchlink.api.reports import PlacedRecord, Report, report_of, sentences
from etchlink.api.writing import leftover_notes, write_sheets
from etchlink.base.option import pop_given, taking
from etchlink.base.progress import Advance, Progress, counting, unwatched
from etchlink.base.values import first_given, parse_seed
from etchlink.base.workers import job_count, ordered_map
from etchlink.design.book import MAX_PUZZLES, WORKSHEET, Contents
from etchlink.design.building import new_design, rows_for
from etchlink.design.items import Puzzle
from etchlink.design.model import Design
from etchlink.design.recipe import View
from etchlink.design.rows import KEYWORDS
from etchlink.design.settling import kind_of, making_of, picture_notes, read_puzzles, resized
from etchlink.errors import EtchlinkError, InputError, UnmetError
from etchlink.puzzles.entry import Entry
from etchlink.puzzles.packs import Plan, open_pack, plan_pack
from etchlink.puzzles.records import Unproven
from etchlink.puzzles.sources import source_name
from etchlink.sheets.book.binding import Book, for_print, in_its_inks
from etchlink.sheets.book.draw import page_design
from etchlink.sheets.book.page import BookPage
from etchlink.sheets.book.plan import check_book, hardness, plan_book
from etchlink.sheets.views import Sheets
from render.formats.files import write_files
from render.formats.pdf import PdfPage, prepare_page
from render.ink.plots import Plot, plot_of, together
from render.machines import AXIDRAW

BOOK_PAPER = "a4"
USUAL_COUNT, CLASS_SIZE = 10, 30
_MOST_NAMED = 10


class BookRecord(PlacedRecord):
    number: int
    page: int


class BookResult(TypedDict):
    files: list[str]
    pack: str | None
    """Where the puzzles that were made are kept."""
    seed: int
    title: str
    pages: int
    """Not counting answers in a file of their own."""
    paper: dict[str, float | str]
    gutter_mm: float
    spine_mm: float | None
    plot: Plot
    """Of all the pages together."""
    puzzles: list[BookRecord]
    notes: list[str]


@taking(rows_for("book") | Contents.rows())
def book(
    output: FilePath,
    preset: FilePath = "cyan",
    *,
    jobs: int | None = None,
    replace: bool = False,
    progress: Progress = unwatched,
    **options: Any,
) -> BookResult:
    """Write a book to ``output``: a PDF, or a folder of SVG pages. Returns what ``etchlink book --json`` prints.

    The keywords are the options of ``etchlink book``.
    """
    usual = Contents().changed(WORKSHEET if options.get("worksheet") else {}, KEYWORDS)
    must_teach = bool(options.get("how_to"))
    contents = usual.changed(pop_given(options, Contents.rows()), KEYWORDS)
    out, jobs = _output_of(output, replace), job_count(jobs)
    design = new_design("book", preset, options, BOOK_PAPER, puzzle=True)
    design, notes = for_print(design, contents, as_pdf=not out.is_folder, keeps_strokes=bool(options.get("strokes")))
    is_read = design.puzzle[0].source is not None
    pack = out.place / "book.jsonl" if out.is_folder else out.place.with_suffix(".jsonl")
    with out.ready(_first_paths(out, contents), design) as file_notes:
        if is_read:
            planned = _of_read_puzzles(design, contents, must_teach, jobs, progress)
        else:
            plan, fitting = _plan_to_fit(design, contents, must_teach, notes)
            with open_pack(kind_of(design.puzzle[0]), plan, design.seed, pack) as made:
                with progress("Puzzles", len(plan)) as advance:
                    entries = list(counting(made.entries(jobs), advance))
                planned = plan_book(design, fitting, entries, made.seed)
        if planned.contents.how_to != contents.how_to:
            notes.append("How to play has no room on this paper, so it is left out")
        paths = [path for name, own in planned.volumes.items() for path in _paths(out, name, len(own))]
        pages = [in_its_inks(page, planned.contents) for own in planned.volumes.values() for page in own]
        files = list(map(str, paths))
        notes += [*picture_notes(design), *file_notes, *planned.notes]
        if out.is_folder:
            reports = write_sheets(out, design, paths, map(_sheet_of, pages), progress, label="Pages", jobs=jobs)
        else:
            with progress("Pages", len(pages)) as advance:
                reports = _write_pdfs(planned, paths, pages, jobs, advance)
            notes += leftover_notes(f"{re.escape(out.place.stem)}-(answers|cover)", files)
    first = planned.pages[0]
    return {
        "files": files,
        "pack": None if is_read else str(pack),
        "seed": first.design.board_seed,
        "title": first.folio.title,
        "pages": len(planned.pages),
        "paper": {"width_mm": design.paper[0], "height_mm": design.paper[1], "colour": design.inks.paper},
        "gutter_mm": first.folio.gutter,
        "spine_mm": planned.wrap[0].folio.spine if planned.wrap else None,
        "plot": together([report["plot"] for report in reports]),
        "puzzles": [
            BookRecord(**record, number=number, page=page.folio.number)
            for page, report in zip(pages, reports, strict=True)
            if page.folio.part == "puzzles"
            for number, record in enumerate(report["puzzles"], page.folio.first)
        ],
        "notes": sentences(notes),
    }


def _output_of(place: FilePath, replace: bool) -> Output:
    """The output for a PDF or a folder. A name with another extension is refused as a likely slip."""
    name = os.fspath(place) if isinstance(place, str | os.PathLike) else ""
    if name in ("", "-"):
        raise InputError("A book goes to a PDF, or to a folder of SVG pages. Give -o a name.")
    if not looks_like_a_file(name):
        return Output.folder(name, given={}, replaces=replace, series=r"(page|answers)-\d{4}")
    if (suffix := Path(name).suffix).lower() != ".pdf":
        raise InputError(f"A book cannot be a {suffix} file. Give -o a name ending in .pdf, or a folder for SVGs.")
    return Output.of(name, given={})


def _paths(output: Output, volume: str, pages: int) -> list[Path]:
    """The files for a volume of so many pages. ``volume`` is "answers", "cover", or empty for the book itself."""
    if output.is_folder:
        return [output.place / f"{volume or 'page'}-{place + 1:04}.svg" for place in range(pages)]
    return [beside(output.place, volume) if volume else output.place]


def _first_paths(output: Output, contents: Contents) -> list[Path]:
    """The first file of each volume, which is known before the pages are."""
    volumes = {"": True, "answers": contents.answers == "separate", "cover": contents.print_on_demand}
    return [path for volume, is_made in volumes.items() if is_made for path in _paths(output, volume, pages=1)]


def _sheet_of(page: BookPage) -> tuple[Sheets, View]:
    design, view = page_design(page)
    return Sheets(design, view), view


def _write_pdfs(
    planned: Book, paths: list[Path], pages: Sequence[BookPage], jobs: int, advance: Advance
) -> list[Report]:
    """Write a PDF for each volume, and return a report on each page. Workers draw the pages, and this binds them."""
    reports, drawn = [], ordered_map(_pdf_page, pages, jobs)

    def next_pages(count: int) -> Iterator[PdfPage]:
        for page, report in counting(islice(drawn, count), advance):
            reports.append(report)
            yield page

    with closing(drawn):
        pdfs = (planned.bound(name, next_pages(len(own))) for name, own in planned.volumes.items())
        write_files(zip(paths, pdfs, strict=True))
    return reports


def _pdf_page(page: BookPage) -> tuple[PdfPage, Report]:
    """One page, drawn and ready to be bound, and the report on it."""
    sheets, view = _sheet_of(page)
    ink = sheets.ink(view)
    plot = plot_of(ink, page.design.machine or AXIDRAW)
    return prepare_page(ink), report_of(sheets, view, sheets.design, plot, plots=[], notes=[])


def _plan_to_fit(design: Design, contents: Contents, must_teach: bool, notes: list[str]) -> tuple[Plan, Contents]:
    """The options of each puzzle, and the contents that have room. Adds to ``notes``.

    If no size was given and the usual one is too big, the largest that fits is taken.
    """
    item = design.puzzle[0]
    kind = kind_of(item)
    count = contents.count or (CLASS_SIZE if contents.worksheet else USUAL_COUNT)

    def checked(puzzle: Puzzle) -> tuple[Plan, Contents]:
        plan = plan_pack(kind, making_of(puzzle), count, contents.ramp)
        return plan, check_book(design, contents, [(kind, options["size"]) for options in plan], must_teach)

    try:
        return checked(item)
    except InputError:
        if not item.options.get("size"):
            usual = plan_pack(kind, making_of(item), count, contents.ramp)
            for side in reversed(range(kind.smallest_side, max(usual[-1]["size"]))):
                with suppress(EtchlinkError):
                    fitting = checked(resized(item, side))
                    notes.append(f"The puzzles are at most {side}×{side}, since the usual size has no room here")
                    return fitting
        raise


def _of_read_puzzles(design: Design, contents: Contents, must_teach: bool, jobs: int, progress: Progress) -> Book:
    """Read and prove the user's puzzles, and plan their book. Its seed is never a fresh one."""
    item = design.puzzle[0]
    found, name = read_puzzles(item), source_name(item.source or "")
    if contents.count and contents.count > len(found):
        raise InputError(f"{name} gives only {len(found):,} of the {contents.count:,} puzzles. Lower --count.")
    found = found[: contents.count]
    if len(found) > MAX_PUZZLES:
        raise InputError(f"{name} holds {len(found):,} puzzles, and a book at most {MAX_PUZZLES:,}. Add --count.")
    sizes = [(one.kind, (one.puzzle.width, one.puzzle.height)) for one in found]
    contents = check_book(design, contents, sizes, must_teach)
    seed = parse_seed(first_given(design.seed, found[0].seed, design.preset.seed))
    with closing(ordered_map(Unproven.prove, found, jobs)) as proofs, progress("Proofs", len(found)) as advance:
        entries = list(counting(proofs, advance))
    _check_unique(entries, name, item.index or 1)
    return plan_book(design, contents, sorted(entries, key=hardness) if contents.ramp else entries, seed)


def _check_unique(entries: list[Entry], name: str, first: int) -> None:
    """Refuse puzzles without exactly one answer. They are from the source ``name``, starting at index ``first``."""
    faulty = {number: entry for number, entry in enumerate(entries, first) if entry.outcome.verdict != "unique"}
    if not faulty:
        return
    number, *others = faulty
    more = " and more" if len(others) > _MOST_NAMED else ""
    also = f" Not unique either: {', '.join(map(str, others[:_MOST_NAMED]))}{more}." if others else ""
    raise UnmetError(
        f"{name}: Puzzle {number} {faulty[number].verdict_in_words()}.{also}\n"
        f"A book prints one answer to each. See it with `etchlink solve --index {number}`, then correct or remove it."
    )
