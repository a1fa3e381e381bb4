"""A sheet that can be saved, timed, shown in a notebook or handed to vpype."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Any

from etchlink.api.names import clues_digest, default_stem, holds_another_puzzle, leftover_notes
from etchlink.api.output import FilePath, Output, beside
from etchlink.api.reports import ItemBox, PlacedRecord, Report, boxes_of, records_of, seed_of
from etchlink.api.writing import ANSWER_VIEWS, Target, merged, write_targets
from etchlink.base.lengths import paper_name
from etchlink.base.progress import Progress, unwatched
from etchlink.base.values import parse_path
from etchlink.design.building import with_options
from etchlink.design.model import Design
from etchlink.design.recipe import View
from etchlink.errors import InputError, listed
from etchlink.sheets.finishing import tiles_with
from etchlink.sheets.views import Sheets, paper_of
from render.formats.refills import refilled
from render.formats.svg import to_svg
from render.ink.plots import Plot, plot_of
from render.machines import AXIDRAW, find_machine

if TYPE_CHECKING:
    import vpype


class Drawing:
    """One sheet, from ``poster``, ``board``, ``draw``, ``frames`` or ``redraw``. It is drawn when first needed."""

    def __init__(self, sheets: Sheets, view: View | None = None) -> None:
        self._sheets, self._view = sheets, view or sheets.first

    @property
    def design(self) -> Design:
        """All that the sheet is drawn from. Its attributes are the keys of a design file."""
        return self._sheets.design

    @property
    def seed(self) -> int:
        """The first puzzle's seed if it has one, or else the art's."""
        return seed_of(self.design)

    @property
    def size(self) -> tuple[float, float]:
        """The page's width and height in millimetres."""
        return paper_of(self._sheets.asked, self._view)

    @property
    def puzzles(self) -> list[PlacedRecord]:
        """The record of each puzzle on the sheet, with its answer and its place."""
        return records_of(self._sheets.serving(self._view))

    @property
    def items(self) -> list[ItemBox]:
        """The type and the box of each item, the title and the rules among them."""
        return boxes_of(self._sheets.serving(self._view))

    @property
    def notes(self) -> list[str]:
        """What was changed to suit the paper or the pen, and whatever else the user should know."""
        return self._sheets.notes(self._view)

    @property
    def has_answer(self) -> bool:
        """Whether it is a poster, or another sheet of one."""
        return self._view.is_of_a_poster

    def answer(self, *, overlay: bool = False) -> Drawing:
        """A poster's answer sheet; or with ``overlay`` the answer alone, to plot onto the poster."""
        if not self.has_answer:
            raise InputError("This sheet is not a poster, so it has no answer sheet.")
        if tile := self._view.tile:
            with_puzzles = tiles_with(self.design, [box for _, box in self._sheets.cells()])
            if tile not in with_puzzles:
                names = listed([f"sheet {number}" for number in with_puzzles])
                raise InputError(f"Sheet {tile} of this mural has no puzzle. For the answer, redraw {names}.")
        return Drawing(self._sheets, View("overlay" if overlay else "answer", tile=self._view.tile))

    def save(self, path: FilePath, **options: Any) -> list[Path]:
        """Write the file whole or not at all, in the format that its extension names. Returns the files written.

        ``options`` are the format's own, ``machine``, ``refill`` and ``split_pens``.
        """
        own: dict[str, Any] = {name: options.pop(name, None) for name in ("machine", "refill")}
        sheets = self._sheets.with_design(with_options(self.design, "draw", own)) if any(own.values()) else self._sheets
        output = Output.of(parse_path(path, "file"), options)
        output.check(sheets.asked)
        place = output.path(default_stem(sheets.asked, self._view), sheets.asked)
        with output.ready([place], sheets.asked):
            return list(
                map(Path, write_targets(output, [Target(place, sheets, self._view)], sheets.design)[0]["files"])
            )

    def write(self, output: FilePath | None = None, *, progress: Progress = unwatched, **options: Any) -> Report:
        """Do what the command does, and return what it prints with ``--json``.

        ``output`` is a file, or a folder in which the file gets its usual name. ``options`` are those of ``save``
        that the format has, ``format``, ``answer`` and ``save_design``.
        """
        sheets, asked, view = self._sheets, self._sheets.asked, self._view
        out = Output.of(output, options, "png" if asked.seeds else "svg")
        notes, sheets.progress = out.check(asked), progress
        if out.answer in ANSWER_VIEWS or (out.answer and self.has_answer):
            view = View("poster", tile=self.answer()._view.tile)
        path = out.path(default_stem(asked, view), asked)
        if "svg" in asked.files and out.answer in ANSWER_VIEWS and path.stem.lower().endswith("answer"):
            view, out = self.answer(overlay=out.answer == "overlay")._view, replace(out, answer=None)
        with out.ready([path], asked):
            if out.is_folder and holds_another_puzzle(path, self.design):
                path = beside(path, clues_digest(self.design))
            reports = write_targets(out, [Target(path, sheets, view)], self.design)
        return merged(reports, [*notes, *leftover_notes(path, reports[0]["files"])])

    def estimate(self, machine: Any = None) -> Plot:
        """Minutes, metres of ink and pen lifts, in all and for each of ``pens``."""
        chosen = self._sheets.asked.machine or AXIDRAW if machine is None else find_machine(machine)
        return plot_of(self._sheets.ink(self._view), chosen)

    def to_vpype(self) -> vpype.Document:
        """A document with the page size, and a layer for each pen with its name, colour and width."""
        from render.formats.document import to_document

        ink = self._sheets.ink(self._view)
        return to_document(refilled(ink, self.design.refill) if self.design.refill else ink)

    def __repr__(self) -> str:
        return f"<etchlink {self._view.name}: {self.design.preset.name}, seed {self.seed}, {paper_name(self.size)}>"

    def _repr_svg_(self) -> str:
        return to_svg(self._sheets.ink(self._view)).decode().partition("\n")[2]


def write_together(
    drawings: Mapping[str, Drawing], folder: FilePath | None = None, *, progress: Progress = unwatched, **options: Any
) -> Report:
    """Write each drawing into a folder under its name, all or none. The report is of the first, with all the files."""
    output, first = Output.folder(folder, options), next(iter(drawings.values())).design
    targets = [Target(output.path(name, one.design), one._sheets, one._view) for name, one in drawings.items()]
    notes = [note for target in targets for note in output.check(target.sheets.asked)]
    with output.ready([target.path for target in targets], first), progress("Sheets", len(targets)) as advance:
        return merged(write_targets(output, targets, first, advance), notes)
