"""Writing sheets to files, all of them or none, and naming those that the user has not named."""

from __future__ import annotations

import re
import zlib
from collections.abc import Iterable, Iterator, Sequence
from contextlib import closing
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any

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

    ``design`` is the one to save, and nothing that was read for it is overwritten.
    """
    reports, earlier = [], output.earlier_files()
    output.check_may_lose(earlier.difference(paths))
    drawn = ordered_map(partial(_encoded, output), zip(paths, sheets, strict=True), jobs, ahead=2)

    def contents(advance: Advance) -> Iterator[tuple[Path, bytes]]:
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
    """The sheet and any answer beside it; each as one file, or as one for each sheet of a mural and for each pen."""
    path, (sheets, view) = target
    machine = output.machine(sheets.design)
    if sheets.design.minutes and machine != (sheets.design.machine or AXIDRAW):
        # A budget holds for the machine that reads the format, as its options drive it.
        sheets = sheets.with_design(replace(sheets.design, machine=machine))
    design, notes = output.suited(sheets.design), []
    # Each view and each file is known by the endings that its name adds to the path's.
    views: dict[tuple[str, ...], View] = {(): view}
    if output.answer in ANSWER_VIEWS and not output.format.plays:
        if all(entry_of(item).outcome.answers for item in design.puzzle):
            views[("answer",)] = ANSWER_VIEWS[output.answer]
        else:
            notes.append("The proof found no answer before its steps ran out, so there is no answer sheet")

    contents, costs, plot = {}, [], None
    for first_endings, whole in views.items():
        for endings, part in sheets.parts(whole, output.split_pens):
            ink = sheets.ink(part, design)
            split = refilled(ink, design.refill) if design.refill else ink
            contents[*first_endings, *endings] = output.format.write(split, machine, output.options)
            cost = plot_of(ink, machine)
            costs.append(cost if split is ink else {**cost, "layers": [label_of(layer) for layer in split.layers]})
            plot = cost if part == view else plot
        notes += sheets.notes(whole)

    may_rename = output.spares_other_sheets and not output.series
    while may_rename and any(_holds_another(beside(path, *endings), data) for endings, data in contents.items()):
        path = beside(path, _digest(b"".join(contents.values())))
    files = {beside(path, *endings): data for endings, data in contents.items()}
    plots: list[Any] = [{"file": str(file), **cost} for file, cost in zip(files, costs, strict=True)]
    return files, report_of(sheets, view, design, plot or plot_of(sheets.ink(view, design), machine), plots, notes)


def _holds_another(path: Path, data: bytes) -> bool:
    """The same input gives the same bytes, so a file with any other bytes is another sheet, or one that was edited."""
    return path.is_file() and path.read_bytes() != data


def _digest(data: bytes) -> str:
    return f"{zlib.crc32(data) & 0xFFFFFF:06x}"


def merged(reports: Sequence[Report], notes: Sequence[str], stem: str = "") -> Report:
    """The first report, with the files, puzzles and notes of all. ``stem`` is as for ``leftover_notes``."""
    lists: Any = {key: [one for report in reports for one in report[key]] for key in ("files", "plots", "puzzles")}
    leftovers = leftover_notes(stem, lists["files"]) if stem else []
    all_notes = sentences([*notes, *leftovers, *(note for report in reports for note in report["notes"])])
    return {**reports[0], **lists, "notes": all_notes}


def leftover_notes(stem: str, written: Sequence[str]) -> list[str]:
    """Names the files of an earlier run that stand beside those written. ``stem`` is a pattern for their start."""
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
    """A part is added only where it tells two sheets apart, so the plainest names stay short."""
    preset = design.preset.name
    found = [item.found for item in design.puzzle if item.found]
    clues = _digest(ascii([(one.kind.text(one.puzzle), one.kind.variant(one.puzzle)) for one in found]).encode())
    if design.is_redrawn:
        own_clues = [clues] if found and found[0].seed is None else []
        return "-".join([view.name, preset, str(design.board_seed), *own_clues, *_marks(design, view), "redrawn"])
    if view.name == "pen-card":
        return f"pen-test-{preset}-{'-'.join(f'{width:g}' for width in dict.fromkeys(design.widths))}mm"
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
    return f"{stem}-{clues}" if found and design.puzzle[0].found and not design.count else stem


def _marks(design: Design, view: View) -> Iterator[str]:
    """What tells a page, a frame or a pen's file from the others of its design."""
    if view.page:
        yield f"{view.page['part']}-{view.page['number']}".replace(" ", "-")
    if view.progress:
        yield f"{view.progress:.4f}".replace("0.", "at")
    if view.entropy:
        yield "entropy"
    numbers = {"step": view.step, "sheet": view.tile, "pen": view.pen, "to": max(design.seeds, default=0)}
    yield from (f"{name}{number}" for name, number in numbers.items() if number)
