"""A sheet that can be saved, timed, shown in a notebook or handed to vpype; and an edition of such sheets."""

from __future__ import annotations

import re
from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any

from etchlink.api.output import ANSWER_VIEWS, FilePath, Output
from etchlink.api.reports import ItemBox, PlacedRecord, Report, boxes_of, records_of, seed_of, sentences
from etchlink.api.writing import default_stem, merged, write_sheets
from etchlink.base.lengths import Size, paper_name
from etchlink.base.progress import Progress, unwatched
from etchlink.base.values import parse_path
from etchlink.design.building import with_options
from etchlink.design.model import Design
from etchlink.design.recipe import View, damaged
from etchlink.design.settling import edition
from etchlink.errors import InputError, listed, warn_of
from etchlink.sheets.finishing import tiles_with
from etchlink.sheets.views import Sheets, paper_of
from render.formats.refills import refilled
from render.formats.svg import to_svg
from render.ink.plots import Plot, plot_of
from render.machines import AXIDRAW, find_machine

if TYPE_CHECKING:
    import vpype

_POSTER = View("poster")


class Drawing:
    """One sheet, from ``poster``, ``board``, ``draw``, ``frames`` or ``redraw``. It is drawn when first needed."""

    def __init__(self, sheets: Sheets, view: View | None = None) -> None:
        self._sheets, self._view = sheets, view or sheets.first
        self._file_notes: list[str] = []
        """The notes on the file that was last saved."""

    @property
    def design(self) -> Design:
        """All that the sheet is drawn from. Its attributes are the keys of a design file."""
        return self._sheets.design

    @property
    def seed(self) -> int:
        """The first puzzle's seed if it has one, or else the art's."""
        return seed_of(self.design)

    @property
    def size(self) -> Size:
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
        return [*self._sheets.notes(self._view), *self._file_notes]

    @property
    def has_answer(self) -> bool:
        """Whether it has an answer sheet: it is a poster, or an answer or a step of one."""
        return self._view.is_of_a_poster

    def answer(self, *, overlay: bool = False) -> Drawing:
        """A poster's answer sheet; or with ``overlay`` the answer alone, to plot onto the poster."""
        if not self.has_answer:
            raise InputError("This sheet is not a poster, so it has no answer sheet.")
        if tile := self._view.tile:
            with_puzzles = tiles_with(self.design, [box for _, box in self._sheets.cells()])
            if not with_puzzles:
                raise damaged("its puzzle lies on none of the mural's sheets")
            if tile not in with_puzzles:
                names = listed([f"sheet {number}" for number in with_puzzles])
                raise InputError(f"Sheet {tile} of this mural has no puzzle. For the answer, redraw {names}.")
        return Drawing(self._sheets, View("overlay" if overlay else "answer", tile=tile))

    def save(self, path: FilePath, *, machine: Any = None, refill: Any = None, **options: Any) -> list[Path]:
        """Write the file whole or not at all, in the format that its extension names. Returns the files written.

        ``options`` are the format's own, and ``split_pens``. A note on the file, such as that G-code is turned to fit
        its machine, is issued as a warning and added to ``notes``.
        """
        drawing = self
        if machine is not None or refill is not None:
            design = with_options(self._sheets.asked, "draw", {"machine": machine, "refill": refill})
            drawing = self._for_machine(design)
        parse_path(path, "file")  # Unlike ``write``, this needs a name.
        report = drawing.write(path, **options)
        of_the_sheet = sentences(drawing._sheets.notes(self._view))
        self._file_notes = [note for note in report["notes"] if note not in of_the_sheet]
        warn_of(self._file_notes)
        return [Path(file) for file in report["files"]]

    def _for_machine(self, design: Design) -> Drawing:
        """The same sheet, for a design that differs only in its machine or its refills."""
        return Drawing(self._sheets.with_design(replace(design, puzzle=self.design.puzzle)), self._view)

    def write(self, output: FilePath | None = None, *, progress: Progress = unwatched, **options: Any) -> Report:
        """Do what the command does, and return what it prints with ``--json``.

        ``output`` is a file, or a folder in which the file gets its usual name. ``options`` are those of ``save``
        that the format has, ``format``, ``answer`` and ``save_design``.
        """
        sheets, asked, view = self._sheets, self._sheets.asked, self._view
        out = Output.of(output, options, usual="png" if asked.seeds else "svg")
        sheets.progress = progress
        if out.answer and self.has_answer:
            # An answer goes beside the poster itself, whichever of the poster's views this drawing is.
            view = View("poster", tile=view.tile)
        path = out.path(default_stem(asked, view), asked)
        if out.answer in ANSWER_VIEWS:
            answer = self.answer(overlay=out.answer == "overlay")  # which refuses a sheet that has none
            # A redrawn poster's answer goes alone into a file that is named for it.
            if asked.is_redrawn and path.stem.lower().endswith("answer"):
                view, out = answer._view, replace(out, answer=None)
        with out.ready([path], asked) as notes:
            reports = write_sheets(out, self.design, [path], [(sheets, view)])
        return merged(reports, notes, stem=re.escape(path.stem))

    def estimate(self, machine: Any = None) -> Plot:
        """Minutes, metres of ink and pen lifts, in all and for each of ``pens``."""
        chosen = (self._sheets.asked.machine or AXIDRAW) if machine is None else find_machine(machine)
        return plot_of(self._sheets.ink(self._view), chosen)

    def to_vpype(self) -> vpype.Document:
        """A document with the page size, and a layer for each pen with its name, colour and width."""
        from render.formats.document import to_document

        ink = self._sheets.ink(self._view)
        return to_document(refilled(ink, self.design.refill) if self.design.refill else ink)

    def __repr__(self) -> str:
        return f"<etchlink {self._view.name}: {self.design.preset.name}, seed {self.seed}, {paper_name(self.size)}>"

    def _repr_svg_(self) -> str:
        """What a notebook shows."""
        _xml_declaration, svg = to_svg(self._sheets.ink(self._view)).decode().split("\n", 1)
        return svg


class _FirstSheets(Sheets):
    """The first sheet of an edition, which keeps the designs of them all."""

    @cached_property
    def designs(self) -> list[Design]:
        return list(edition(self.asked, self.progress))

    @cached_property
    def design(self) -> Design:
        return self.designs[0]


class Edition(Drawing):
    """Numbered posters of one design, each with its own puzzle and board.

    Index it or loop over it for each sheet. Where it is used as a ``Drawing`` itself, it is its first sheet.
    """

    _sheets: _FirstSheets

    def __init__(self, design: Design, notes: Sequence[str] = ()) -> None:
        super().__init__(_FirstSheets(design, _POSTER, notes))

    def __len__(self) -> int:
        return self._sheets.asked.count or 1

    def __getitem__(self, place: int) -> Drawing:
        return Drawing(Sheets(self._sheets.designs[place], _POSTER))

    def _for_machine(self, design: Design) -> Drawing:
        return Edition(design)

    def write(self, output: FilePath | None = None, *, progress: Progress = unwatched, **options: Any) -> Report:
        """Write every sheet into a folder, on all cores."""
        out, asked, count = Output.folder(output, options), self._sheets.asked, len(self)
        stem = default_stem(asked, _POSTER)
        self._sheets.progress = progress
        digits = len(str(count))
        paths = [out.path(f"{stem}-{number:0{digits}}of{count}", asked) for number in range(1, count + 1)]
        with out.ready(paths, asked) as notes:
            sheets = ((Sheets(design, _POSTER), _POSTER) for design in self._sheets.designs)
            reports = write_sheets(out, asked, paths, sheets, progress, jobs=None)
        return merged(reports, notes, stem=rf"{re.escape(stem)}-\d+of\d+")


def write_together(
    drawings: Mapping[str, Drawing],
    folder: FilePath | None = None,
    *,
    replace: bool = True,
    progress: Progress = unwatched,
    **options: Any,
) -> Report:
    """Write each drawing into a folder under its name, all or none. The report is of the first, with all the files.

    Without ``replace``, a name that holds another sheet is left alone, and the drawing gets a longer one.
    """
    output = Output.folder(folder, options, replaces=replace)
    first = next(iter(drawings.values())).design
    paths = [output.path(name, one.design) for name, one in drawings.items()]
    notes = [note for one in drawings.values() for note in output.check(one._sheets.asked)]
    sheets = [(one._sheets, one._view) for one in drawings.values()]
    with output.ready(paths, first):
        return merged(write_sheets(output, first, paths, sheets, progress), notes)
