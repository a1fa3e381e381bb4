"""Puzzle books: from a request, by way of a pack and a plan, to files."""

from __future__ import annotations

from contextlib import closing
from typing import Any, TypedDict

from etchlink.api.book_files import BookRecord, Destination, destination_of, write_book
from etchlink.api.output import FilePath
from etchlink.api.reports import sentences
from etchlink.base.option import taking
from etchlink.base.progress import Progress, counting, unwatched
from etchlink.base.values import parse_seed
from etchlink.base.workers import job_count, ordered_map
from etchlink.design.book import MAX_PUZZLES, WORKSHEET, Contents
from etchlink.design.building import new_design, rows_for
from etchlink.design.model import Design
from etchlink.design.rows import KEYWORDS
from etchlink.design.settling import kind_of, making_of, read_puzzles
from etchlink.errors import InputError, UnmetError
from etchlink.puzzles.entry import Entry
from etchlink.puzzles.packs import open_pack, plan_pack
from etchlink.puzzles.records import Unproven
from etchlink.puzzles.sources import source_name
from etchlink.sheets.book.binding import Book, for_print
from etchlink.sheets.book.plan import check_book, hardness, plan_book
from render.ink.plots import Plot, together

BOOK_PAPER = "a4"
USUAL_COUNT, CLASS_SIZE = 10, 30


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
    contents = usual.changed({name: options.pop(name, None) for name in Contents.rows()}, KEYWORDS)
    destination, jobs = destination_of(output, replace), job_count(jobs)
    design = new_design("book", preset, options, BOOK_PAPER, puzzle=True)
    design, notes = for_print(design, contents, not destination.is_folder, bool(options.get("strokes")))
    is_read = design.puzzle[0].source is not None
    notes += destination.output.check(design)
    with destination.ready(design, contents):
        if is_read:
            planned = _of_read_puzzles(design, contents, jobs, progress)
        else:
            planned = _of_new_puzzles(design, contents, destination, jobs, progress)
        written = write_book(planned, destination, jobs, progress)
    first = planned.pages[0]
    return {
        "files": [str(path) for path in written.files],
        "pack": None if is_read else str(destination.pack),
        "seed": first.design.board_seed,
        "title": first.folio.title,
        "pages": len(planned.pages),
        "paper": {"width_mm": design.paper[0], "height_mm": design.paper[1], "colour": design.inks.paper},
        "gutter_mm": first.folio.gutter,
        "spine_mm": planned.wrap[0].folio.spine if planned.wrap else None,
        "plot": together(written.plots),
        "puzzles": written.puzzles,
        "notes": sentences([*notes, *planned.notes, *written.notes]),
    }


def _of_new_puzzles(
    design: Design, contents: Contents, destination: Destination, jobs: int, progress: Progress
) -> Book:
    kind, count = kind_of(design.puzzle[0]), contents.count or (CLASS_SIZE if contents.worksheet else USUAL_COUNT)
    plan = plan_pack(kind, making_of(design.puzzle[0]), count, contents.ramp)
    check_book(design, contents, [(kind, options["size"]) for options in plan])
    with open_pack(kind, plan, design.seed, destination.pack) as pack, progress("Puzzles", len(plan)) as advance:
        return plan_book(design, contents, list(counting(pack.entries(jobs), advance)), pack.seed)


def _of_read_puzzles(design: Design, contents: Contents, jobs: int, progress: Progress) -> Book:
    """Nothing here is left to chance, so no fresh seed is drawn."""
    item = design.puzzle[0]
    found, name = read_puzzles(item), source_name(item.source or "")
    if contents.count and contents.count > len(found):
        raise InputError(f"{name} gives only {len(found):,} of the {contents.count:,} puzzles. Lower --count.")
    found = found[: contents.count]
    if len(found) > MAX_PUZZLES:
        raise InputError(f"{name} holds {len(found):,} puzzles, and a book at most {MAX_PUZZLES:,}. Add --count.")
    check_book(design, contents, [(one.kind, (one.puzzle.width, one.puzzle.height)) for one in found])
    seed = parse_seed(next(given for given in (design.seed, found[0].seed, design.preset.seed) if given is not None))
    with closing(ordered_map(Unproven.prove, found, jobs)) as proofs, progress("Proofs", len(found)) as advance:
        entries = list(counting(proofs, advance))
    _check_unique(entries, name, item.index or 1)
    return plan_book(design, contents, sorted(entries, key=hardness) if contents.ramp else entries, seed)


def _check_unique(entries: list[Entry], name: str, first: int) -> None:
    """``name`` is that of their source, and ``first`` the index there of the first."""
    faulty = {number: entry for number, entry in enumerate(entries, first) if entry.outcome.verdict != "unique"}
    if not faulty:
        return
    number, *others = faulty
    more = " and more" if len(others) > 10 else ""
    also = f" Not unique either: {', '.join(map(str, others[:10]))}{more}." if others else ""
    raise UnmetError(
        f"{name}: Puzzle {number} {faulty[number].verdict_in_words()}.{also}\n"
        f"A book prints one answer to each. See it with `etchlink solve --index {number}`, then correct or remove it."
    )
