"""Writing sheets to files, all of them or none, and naming those that the user has not named."""

from __future__ import annotations

import re
import zlib
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import closing
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

from etchlink.api.output import Output, beside
from etchlink.api.reports import Report, report_of, sentences
from etchlink.base.progress import Advance, counting
from etchlink.base.workers import ordered_map
from etchlink.design.file import design_text
from etchlink.design.model import Design
from etchlink.design.recipe import View
from etchlink.design.settling import entry_of, kind_of
from etchlink.errors import listed
from etchlink.sheets.views import Sheets
from render.formats.files import files_like, refuse_input, write_files
from render.formats.refills import label_of, refilled
from render.ink.plots import plot_of
from render.machines import AXIDRAW

ANSWER_VIEWS = {"full": View("answer"), "overlay": View("overlay")}
ENDINGS = r"(-answer)?(-sheet\d+)?(-pen\d+)?"
"""A pattern for what the files of one sheet may add to its name."""
_MOST_NAMED = 4


class Target(NamedTuple):
    path: Path
    sheets: Sheets
    view: View


def write_targets(
    output: Output, targets: Iterable[Target], design: Design, advance: Advance = lambda: None, jobs: int | None = 1
) -> list[Report]:
    """A report for each target. ``design`` is the one to save, and nothing that was read for it is overwritten."""
    reports, inputs = [], output.inputs(design)

    def contents() -> Iterator[tuple[Path, bytes]]:
        with closing(ordered_map(partial(encoded, output), targets, jobs, ahead=2)) as results:
            for files, report in counting(results, advance):
                reports.append(report)
                for path, data in files.items():
                    refuse_input(path, inputs)
                    yield path, data
        if output.save_design:
            reports[-1]["files"].append(str(output.save_design))
            yield output.save_design, design_text(design, output.save_design.parent, reports[0]["items"]).encode()

    write_files(contents())
    return reports


def encoded(output: Output, target: Target) -> tuple[dict[Path, bytes], Report]:
    """The sheet and any answer beside it; each as one file, or as one for each sheet of a mural and for each pen."""
    path, sheets, view = target
    machine = output.machine(sheets.design)
    if sheets.design.minutes and machine != (sheets.design.machine or AXIDRAW):
        # A budget holds for the machine that reads the format, as its options drive it.
        sheets = sheets.with_design(replace(sheets.design, machine=machine))
    design, notes = output.suited(sheets.design), []
    views: dict[tuple[str, ...], View] = {(): view}
    if output.answer in ANSWER_VIEWS and not output.format.plays:
        if all(entry_of(item).outcome.answers for item in design.puzzle):
            views["answer",] = ANSWER_VIEWS[output.answer]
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

    while output.spares_other_sheets and _would_replace_another(path, contents):
        path = beside(path, _digest(b"".join(contents.values())))
    files = {beside(path, *endings): data for endings, data in contents.items()}
    plots: list[Any] = [{"file": str(file), **cost} for file, cost in zip(files, costs, strict=True)]
    return files, report_of(sheets, view, design, plot or plot_of(sheets.ink(view, design), machine), plots, notes)


def _would_replace_another(path: Path, contents: Mapping[tuple[str, ...], bytes]) -> bool:
    """The same input gives the same bytes, so a file with any other bytes is another sheet, or one that was edited."""
    places = ((beside(path, *endings), data) for endings, data in contents.items())
    return any(place.is_file() and place.read_bytes() != data for place, data in places)


def _digest(data: bytes) -> str:
    return f"{zlib.crc32(data) & 0xFFFFFF:06x}"


def merged(reports: Sequence[Report], notes: Sequence[str]) -> Report:
    """The first, with the files, puzzles and notes of all."""
    lists: Any = {key: [one for report in reports for one in report[key]] for key in ("files", "plots", "puzzles")}
    all_notes = sentences([*notes, *(note for report in reports for note in report["notes"])])
    return {**reports[0], **lists, "notes": all_notes}


def leftover_notes(path: Path, stem: str, reports: Sequence[Report]) -> list[str]:
    """Names the files of an earlier run that stand beside ``path``. ``stem`` is a pattern for their names' start."""
    written = {file for report in reports for file in report["files"]}
    found = files_like(path.parent, stem + ENDINGS + re.escape(path.suffix))
    names = [str(file) for file in found if str(file) not in written]
    if not names:
        return []
    verb = "are" if len(names) > 1 else "is"
    if len(names) > _MOST_NAMED:
        names[_MOST_NAMED:] = [f"{len(names) - _MOST_NAMED} more"]
    return [f"{listed(names)} {verb} from an earlier run, and may not go with the new files"]


def default_stem(design: Design, view: View) -> str:
    """A part is added only where it tells two sheets apart, so the plainest names stay short."""
    preset, first = design.preset.name, design.puzzle[0] if design.puzzle else None
    found = [item.found for item in design.puzzle if item.found]
    clues = _digest(ascii([(one.kind.text(one.puzzle), one.kind.variant(one.puzzle)) for one in found]).encode())
    if "svg" in design.files:
        own_clues = [clues] if found and found[0].seed is None else []
        return "-".join([view.name, preset, str(design.board_seed), *own_clues, *_marks(design, view), "redrawn"])
    if view.name == "pen-card":
        return f"pen-test-{preset}-{'-'.join(f'{width:g}' for width in dict.fromkeys(design.widths))}mm"
    if view.name == "tiles":
        return f"tiles-{preset}-{design.seed}"
    kind = kind_of(first).name if first else "board"
    name = design.files["design"].stem if "design" in design.files else kind
    if view.name == "contact":
        return f"{name}-seeds-{preset}-{design.seeds[0]}-{design.seeds[-1]}".removeprefix("board-")
    stem = f"{name}-{preset}-{design.seed}"
    if design.art_seed not in (None, design.seed) and not design.number:
        stem += f"-art{design.art_seed}"
    return f"{stem}-{clues}" if first and first.found and not design.count else stem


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
