"""Where and how drawings are written, and all that can be known to be wrong with that before they are drawn."""

from __future__ import annotations

import os
import re
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from contextlib import contextmanager, nullcontext
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

from etchlink.base.option import by_name, parsed, pop_given
from etchlink.base.values import parse_path
from etchlink.design.file import check_replaceable
from etchlink.design.model import Design
from etchlink.design.output import FORMAT_OPTIONS, WRITING
from etchlink.design.recipe import View
from etchlink.errors import InputError, listed
from etchlink.sheets.contact import contact_paper
from etchlink.sheets.finishing import mark_band
from render.formats.files import check_writable, files_like, folder_made, is_among
from render.formats.table import FORMATS, Format, Job, format_of
from render.machines import Machine

FilePath = str | os.PathLike[str]
ANSWER_VIEWS = {"full": View("answer"), "overlay": View("overlay")}


@dataclass(frozen=True)
class Output:
    """Where the user wants the result, and how."""

    place: Path
    is_folder: bool
    format_name: str
    """Only the name is kept, since an output goes to worker processes and a ``Format`` cannot."""
    options: Mapping[str, Any] = field(default_factory=dict)
    """The options that only this format has."""
    split_pens: bool = False
    answer: str | None = None
    save_design: Path | None = None
    spares_other_sheets: bool = False
    """Whether the names are Etchlink's choice, so that a file with another sheet in it must be left alone."""
    series: str = ""
    """For frames and pages, a pattern for their names. They must keep their numbers, and so cannot be renamed."""

    @staticmethod
    def of(place: FilePath | None, given: Mapping[str, Any], usual: str = "svg") -> Output:
        """The output for ``place``, which is a file, a folder or ``None`` for here, with the ``given`` options.

        A folder gets the ``usual`` format unless one is given. An option that the format would ignore is refused.
        """
        name = _name_of(place, "file")
        if name in ("", "-"):
            raise InputError("A drawing goes to a file, whose extension picks the format. Give -o a name.")
        values = parsed(given, WRITING)
        chosen = values.pop("format", None)
        format = FORMATS[chosen or usual] if is_folder(name) else format_of(Path(name).suffix)
        if chosen not in (None, format.name):
            raise InputError(f"--format {chosen} disagrees with the extension of {name}. Leave it out.")
        options = pop_given(values, by_name(format.options))
        if stray := next((option for option in FORMAT_OPTIONS if option.name in values), None):
            able = _suffixes(lambda other: stray in other.options)
            raise InputError(f"{stray.flag} applies only to a {able} file. Write one, or leave it out.")
        return Output(Path(name), is_folder(name), format.name, options, spares_other_sheets=is_folder(name), **values)

    @staticmethod
    def folder(place: FilePath | None, given: Mapping[str, Any], *, replaces: bool = False, series: str = "") -> Output:
        """The output for several files. A folder that is named like a file is refused as a likely slip."""
        if looks_like_a_file(name := _name_of(place, "folder")):
            suffix = Path(name).suffix.lower().removeprefix(".")
            choice = f", and --format {suffix}" if suffix in FORMATS else f", or end its name with {os.sep}"
            raise InputError(f"This writes several files, so {name} cannot hold them. Give -o a folder{choice}.")
        if name not in ("", "-"):  # These are left as they are, for ``of`` to refuse.
            name += os.sep
        return replace(Output.of(name, given), spares_other_sheets=not replaces, series=series)

    @property
    def format(self) -> Format:
        return FORMATS[self.format_name]

    def inputs(self, design: Design) -> list[Path]:
        """The files that must not be overwritten. An SVG that is redrawn may be, but only by naming it."""
        files = inputs_of(design)
        if is_among(self.place, files):
            return [file for file in files if file != design.files.get("svg")]
        return files

    def path(self, stem: str, design: Design) -> Path:
        """Where a sheet goes: the file that was named, or else ``stem`` in the folder, but never over an input."""
        if not self.is_folder:
            return self.place
        path = self.place / (stem + self.format.suffixes[0])
        return self.path(f"{stem}-new", design) if is_among(path, inputs_of(design)) else path

    def machine(self, design: Design) -> Machine:
        """The design's machine, or else the one that usually reads the format, with the format's options applied."""
        return self.format.machine_for(design.machine, self.options)

    def suited(self, design: Design) -> Design:
        """The design on light paper, if the format is for printers and the user has not chosen."""
        return replace(design, light=True) if design.light is None and self.format.light else design

    def check(self, design: Design) -> list[str]:
        """Refuse a format that cannot take the design. Returns notes for the user."""
        format, suffix = self.format, self.format.suffixes[0]
        if design.seeds and (format.only_plotted or self.split_pens):
            raise InputError("A contact sheet is too fine to plot. Write it as one PNG, PDF or SVG.")
        if format.plays and self.split_pens:
            raise InputError(f"A {suffix} page needs all its pens to be played. Leave out --split-pens.")
        if format.plays and design.sheets != (1, 1):
            raise InputError(f"A {suffix} page shows one sheet, not a mural. Write .pdf, or make one without --sheets.")
        # A refill that was stored in a file cannot be left out, so there it has no effect on such a format.
        if design.refill and not format.refills and design.files.keys().isdisjoint(("svg", "design")):
            able = _suffixes(lambda other: other.refills)
            raise InputError(f"A {suffix} file cannot stop for a refill. Write {able}, or leave it out.")
        page = contact_paper(design) if design.seeds else design.paper
        job = Job(page, design.margin, max(design.pen_numbers.values()), design.machine)
        notes = format.check(job, self.options)
        if self.split_pens:
            band = mark_band(design)
            try:
                format.check(replace(job, margin=design.margin - band), self.options)
            except InputError as error:
                raise InputError(f"{error}\nAdd {band:g} mm to the margin for the registration marks.") from None
        # A contact sheet is only looked at, so it does not matter whether a machine could reach it.
        return [] if design.seeds else notes

    def earlier_files(self) -> set[Path]:
        """The frames or pages that an earlier run left in the folder."""
        if not self.series:
            return set()
        return set(files_like(self.place, self.series + re.escape(self.format.suffixes[0])))

    def check_may_lose(self, earlier: Collection[Path]) -> None:
        """Refuse to replace or remove these files of an earlier run, unless the user has asked for that."""
        if earlier and self.spares_other_sheets:
            raise InputError(
                f"{self.place} holds the files of another run, such as {min(earlier).name}. "
                "Add --replace to remove them, or choose another folder."
            )

    @contextmanager
    def ready(self, paths: Sequence[Path], design: Design) -> Iterator[list[str]]:
        """Refuse what cannot be written, before the long work that the block does. It yields notes for the user."""
        notes = self.check(design)
        with folder_made(self.place) if self.is_folder else nullcontext():
            answers = [beside(path, "answer") for path in paths if self.answer in ANSWER_VIEWS]
            for path in [*paths, *answers, *self.earlier_files()]:
                check_writable(path, self.inputs(design))
            if self.save_design:
                check_writable(self.save_design, self.inputs(design))
                check_replaceable(self.save_design)
            yield notes


def _name_of(place: FilePath | None, what: str) -> str:
    """The name as it was typed, since a ``Path`` drops the slash that marks a folder."""
    if place is None:
        return "."
    parse_path(place, what)
    return os.fspath(place)


def _suffixes(is_able: Callable[[Format], bool]) -> str:
    """The extensions of the formats that pass a test, in words such as ``.svg or .gcode``."""
    return listed([row.suffixes[0] for row in FORMATS.values() if is_able(row)], "or")


def is_folder(name: str) -> bool:
    return name.endswith(("/", os.sep)) or os.path.isdir(name)  # noqa: PTH112 (Path.is_dir raises on a long name)


def looks_like_a_file(name: str) -> bool:
    """Whether a name ends in what could be an extension, and is not a folder's."""
    return not is_folder(name) and bool(re.fullmatch(r"\.[A-Za-z][A-Za-z0-9]{1,4}|\.3gp", Path(name).suffix))


def beside(path: Path, *endings: str) -> Path:
    """The path with endings added to its name: ``p.svg`` and ``answer`` give ``p-answer.svg``."""
    return path.with_name("-".join([path.stem, *endings]) + path.suffix)


def inputs_of(design: Design) -> list[Path]:
    """Every file that was read for the design or for one of its items."""
    of_items = [path for _, item in design.items for path in item.files.values()]
    return [*design.files.values(), *of_items]
