"""Writing sheets to files, all of them or none, and naming those that the user has not named."""

from __future__ import annotations

import re
import zlib
from collections.abc import Iterable, Iterator, Sequence
from contextlib import closing
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any, Literal

from etchlink.api.output import ANSWER_VIEWS, Output, beside
from etchlink.api.reports import Report, report_of, sentences
from etchlink.base.progress import Advance, Progress, counting, unwatched
from etchlink.base.workers import ordered_map
from etchlink.design.file import design_text
from etchlink.design.model import Design
from etchlink.design.recipe import View
from etchlink.design.settling import entry_of, kind_of
from etchlink.errors import listed
from etchlink.sheets.views import Sheets
from render.formats.files import check_writable, files_like, write_files
from render.formats.refills import label_of, refilled
from render.ink.plots import plot_of
from render.machines import AXIDRAW

Endings = tuple[str, ...]
ENDINGS = r"(-answer)?(-sheet\d+)?(-pen\d+)?"
"""A pattern for what the files of one sheet may add to its name."""
_MOST_NAMED = 4


def write_sheets(
    output: Output,
    design: Design,
    paths: Sequence[Path],
    sheets: Iterable[tuple[Sheets, View]],
    progress: Progress = unwatched,
    label: str = "Sheets",
    jobs: int | None = 1,
) -> list[Report]:
    """Draw a view of ``sheets`` for each path, and write all the files or none. Returns a report for each path.

    ``design`` is the one that ``--save-design`` saves, and no file that was read for it is overwritten.
    """
    reports, earlier = [], output.earlier_files()
    output.check_may_lose(earlier.difference(paths))
    drawn = ordered_map(partial(_encoded, output), zip(paths, sheets, strict=True), jobs, ahead=2)

    def contents(advance: Advance) -> Iterator[tuple[Path, bytes]]:
        """Each file to write. Meanwhile it fills ``reports``, and leaves in ``earlier`` only what is to be removed."""
        for files, report in counting(drawn, advance):
            reports.append(report)
            for path, data in files.items():
                check_writable(path, output.inputs(design))
                if path in earlier and _holds_another(path, data):
                    output.check_may_lose([path])
                earlier.discard(path)
                yield path, data
        output.check_may_lose(earlier)
        if output.save_design:
            reports[-1]["files"].append(str(output.save_design))
            yield output.save_design, design_text(design, output.save_design.parent, reports[0]["items"]).encode()

    with closing(drawn), progress(label, len(paths)) as advance:
        write_files(contents(advance))
    for path in earlier:
        path.unlink(missing_ok=True)
    return reports


def _encoded(output: Output, target: tuple[Path, tuple[Sheets, View]]) -> tuple[dict[Path, bytes], Report]:
    """The bytes of each file for one view and any answer beside it, and the report on them.

    A view has one file, or one for each sheet of a mural and for each pen.
    """
    path, (sheets, view) = target
    machine = output.machine(sheets.design)
    if sheets.design.minutes and machine != (sheets.design.machine or AXIDRAW):
        # A budget holds for the machine that reads the format, as its options drive it.
        sheets = sheets.with_design(replace(sheets.design, machine=machine))
    design, notes = output.suited(sheets.design), []
    # Each view and each file is known by the endings that its name adds to the path's.
    views: dict[Endings, View] = {(): view}
    if output.answer in ANSWER_VIEWS and not output.format.plays:
        if all(entry_of(item).outcome.answers for item in design.puzzle):
            views[("answer",)] = ANSWER_VIEWS[output.answer]
        else:
            notes.append("The proof found no answer before its steps ran out, so there is no answer sheet")

    contents, costs, whole_cost = {}, [], None
    for view_endings, whole in views.items():
        for part_endings, part in sheets.parts(whole, output.split_pens):
            ink = sheets.ink(part, design)
            cost = plot_of(ink, machine)
            if part == view:
                whole_cost = cost
            split = refilled(ink, design.refill) if design.refill and output.format.refills else ink
            contents[*view_endings, *part_endings] = output.format.write(split, machine, output.options)
            costs.append(cost if split is ink else {**cost, "layers": [label_of(layer) for layer in split.layers]})
        notes += sheets.notes(whole)
    whole_cost = whole_cost or plot_of(sheets.ink(view, design), machine)

    if output.spares_other_sheets and not output.series:
        path = _free_name(path, contents)
    files = {beside(path, *endings): data for endings, data in contents.items()}
    plots: list[Any] = [{"file": str(file), **cost} for file, cost in zip(files, costs, strict=True)]
    return files, report_of(sheets, view, design, whole_cost, plots=plots, notes=notes)


def _free_name(path: Path, contents: dict[Endings, bytes]) -> Path:
    """``path``, lengthened by a digest of ``contents`` until none of their files would replace another sheet."""
    while any(_holds_another(beside(path, *endings), data) for endings, data in contents.items()):
        path = beside(path, _digest(b"".join(contents.values())))
    return path


def _holds_another(path: Path, data: bytes) -> bool:
    """Whether a file exists with other bytes. Since an input always gives the same bytes, that is another sheet."""
    return path.is_file() and path.read_bytes() != data


def _digest(data: bytes) -> str:
    """Six hexadecimal digits that tell these bytes from others."""
    return f"{zlib.crc32(data) & 0xFFFFFF:06x}"


def merged(reports: Sequence[Report], notes: Sequence[str] = (), stem: str = "") -> Report:
    """The first report, with the files, plots, puzzles and notes of all, and with ``notes`` before those.

    Given a ``stem``, it adds the ``leftover_notes`` for that.
    """

    def joined(key: Literal["files", "plots", "puzzles", "notes"]) -> list[Any]:
        return [entry for report in reports for entry in report[key]]

    leftovers = leftover_notes(stem, joined("files")) if stem else []
    return {
        **reports[0],
        "files": joined("files"),
        "plots": joined("plots"),
        "puzzles": joined("puzzles"),
        "notes": sentences([*notes, *leftovers, *joined("notes")]),
    }


def leftover_notes(stem: str, written: Sequence[str]) -> list[str]:
    """A note that names any files of an earlier run beside those ``written``. ``stem`` is a pattern for their start."""
    first = Path(written[0])
    found = files_like(first.parent, stem + ENDINGS + re.escape(first.suffix))
    names = [str(file) for file in found if str(file) not in written]
    if not names:
        return []
    verb = "are" if len(names) > 1 else "is"
    if len(names) > _MOST_NAMED:
        names[_MOST_NAMED:] = [f"{len(names) - _MOST_NAMED} more"]
    return [f"{listed(names)} {verb} from an earlier run, and may not go with the new files"]


def default_stem(design: Design, view: View) -> str:
    """The name, less its extension, for a sheet that the user has not named, such as ``numberlink-cyan-1``.

    A part is added only where it tells two sheets apart, so the plainest names stay short.
    """
    if design.is_redrawn:
        return "-".join(_redrawn_name(design, view))
    preset = design.preset.name
    if view.name == "pen-card":
        widths = "-".join(f"{width:g}" for width in dict.fromkeys(design.widths))
        return f"pen-test-{preset}-{widths}mm"
    if view.name == "tiles":
        return f"tiles-{preset}-{design.seed}"
    name = kind_of(design.puzzle[0]).name if design.puzzle else "board"
    if "design" in design.files:
        name = design.files["design"].stem
    if view.name == "contact":
        return f"{name}-seeds-{preset}-{design.seeds[0]}-{design.seeds[-1]}".removeprefix("board-")
    stem = f"{name}-{preset}-{design.seed}"
    if design.art_seed not in (None, design.seed) and not design.number:
        stem += f"-art{design.art_seed}"
    if design.puzzle and design.puzzle[0].found and not design.count:
        stem += f"-{_clues_digest(design)}"
    return stem


def _redrawn_name(design: Design, view: View) -> Iterator[str]:
    """The parts of a redrawn sheet's name. They tell a page, a frame or a pen's file from the others of its design."""
    yield from (view.name, design.preset.name, str(design.board_seed))
    if design.puzzle and (first := design.puzzle[0].found) and first.seed is None:
        yield _clues_digest(design)
    if view.page:
        yield f"{view.page['part']}-{view.page['number']}".replace(" ", "-")
    if view.progress:
        yield f"{view.progress:.4f}".replace("0.", "at")  # so half way is at5000
    if view.entropy:
        yield "entropy"
    numbers = {"step": view.step, "sheet": view.tile, "pen": view.pen, "to": max(design.seeds, default=0)}
    yield from (f"{name}{number}" for name, number in numbers.items() if number)
    yield "redrawn"


def _clues_digest(design: Design) -> str:
    """A digest of the puzzles that were read, which tells them apart where no seed does."""
    puzzles = [item.found for item in design.puzzle if item.found]
    clues = [(found.kind.text(found.puzzle), found.kind.variant(found.puzzle)) for found in puzzles]
    return _digest(ascii(clues).encode())
