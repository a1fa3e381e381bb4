"""Frames of a board as it is solved, or of a puzzle as it is deduced."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from contextlib import nullcontext
from dataclasses import replace
from functools import cached_property
from pathlib import Path
from typing import Any, overload

from msgspec import structs

from etchlink.api.drawing import Drawing
from etchlink.api.output import FilePath, Output, inputs_of
from etchlink.api.reports import Report, report_of, sentences
from etchlink.api.sheets import draw, drawing_of, redraw
from etchlink.api.writing import ENDINGS, merged, write_sheets
from etchlink.base.option import by_name, flag_of, only_given, parsed, taking
from etchlink.base.progress import Advance, Progress, counting, unwatched
from etchlink.base.release import RELEASE
from etchlink.base.values import Data, parse_path, parse_whole
from etchlink.design.building import BOARD_PAPER, new_design, rows_for
from etchlink.design.model import Design
from etchlink.design.output import ANIMATION_OPTIONS
from etchlink.design.recipe import View
from etchlink.errors import InputError, UnmetError, warn_of
from etchlink.sheets.views import Sheets
from render.formats.files import check_writable, write_files
from render.formats.table import ANIMATIONS

STAGES = (1 / 6, 1 / 3, 1 / 2, 3 / 4, 1.0)
MAX_FRAMES = 2000


class Frames(Sequence[Drawing]):
    """A sequence of drawings. Each is made when it is asked for, and only the latest is kept."""

    def __init__(self, sheets: Sheets, views: Callable[[], Sequence[View]], count: int | None = None) -> None:
        """``views`` is called when the frames are first needed. ``count`` is how many the user asked for."""
        self._sheets, self._find_views, self._count = sheets, views, count

    @cached_property
    def _views(self) -> Sequence[View]:
        return self._find_views()

    def __len__(self) -> int:
        return len(self._views)

    @overload
    def __getitem__(self, place: int) -> Drawing: ...
    @overload
    def __getitem__(self, place: slice) -> Frames: ...
    def __getitem__(self, place: int | slice) -> Drawing | Frames:
        if isinstance(place, slice):
            return Frames(self._sheets, lambda: self._views[place])
        return Drawing(self._sheets, self._views[place])

    def save(
        self,
        folder: FilePath,
        *,
        format: str = "svg",
        replace: bool = False,
        progress: Advance = lambda: None,
        **options: Any,
    ) -> list[Path]:
        """Write ``frame-0001.svg`` and so on into ``folder``, all or none, and call ``progress()`` after each.

        A folder that holds other frames is refused; or with ``replace``, those are removed.
        """
        report = self._save(folder, {**options, "format": format}, replace, _only_advancing(progress))
        of_the_sheet = sentences(self[-1].notes)
        warn_of(note for note in report["notes"] if note not in of_the_sheet)
        return [Path(file) for file in report["files"]]

    def save_gif(
        self, path: FilePath, *, pixels: int = 900, seconds: float | None = None, progress: Advance = lambda: None
    ) -> Path:
        """Write an animation whose longer side is ``pixels``, showing each frame for ``seconds``: MP4 if so named."""
        file = parse_path(path, "file")
        self._animate(file, {"pixels": pixels, "seconds": seconds}, _only_advancing(progress))
        warn_of(self._notes())
        return file

    def write(
        self, output: FilePath, *, replace: bool = False, progress: Progress = unwatched, **options: Any
    ) -> Report:
        """Do what the command does, and return what it prints with ``--json``."""
        given = only_given(options)
        path = parse_path(output, "output")
        is_animated = path.suffix.lower() in ANIMATIONS
        for name in given:
            is_for_animation = name in by_name(ANIMATION_OPTIONS)
            if is_for_animation != is_animated:
                wrong = "an animation" if is_animated else "a folder of frames"
                raise InputError(f"{flag_of(name)} does not apply to {wrong}. Leave it out.")
        if not is_animated:
            return self._save(output, given, replace, progress)
        self._animate(path, given, progress)
        last = self[-1]
        notes = last.notes + self._notes()
        report = report_of(self._sheets, last._view, last.design, last.estimate(), plots=[], notes=notes)
        return {**report, "files": [str(path)]}

    def _notes(self) -> list[str]:
        """What the user should know of a puzzle's frames as a whole."""
        notes = []
        if self._views[-1].name == "step" and not self[-1].puzzles[0]["difficulty"]:
            notes.append("The deductions do not finish this puzzle, so the last frame is not its answer.")
        if self._count and self._count > len(self):
            notes.append(f"The puzzle takes {len(self) - 1} steps, so there are only {len(self)} frames.")
        return notes

    def _save(self, folder: FilePath, given: Data, replace: bool, progress: Progress) -> Report:
        """Write a file for each frame. The report is of the last frame, with the files and the plot times of all."""
        output = Output.folder(folder, given, replaces=replace, series=rf"frame-\d{{4}}{ENDINGS}")
        design = self._sheets.asked
        # Only the first name is tried beforehand, since counting a puzzle's frames takes its proof.
        with output.ready([output.path("frame-0001", design)], design) as notes:
            paths = [output.path(f"frame-{place + 1:04}", design) for place in range(len(self))]
            sheets = [(self._sheets, view) for view in self._views]
            reports = write_sheets(output, design, paths, sheets, progress, label="Frames")
        every = merged(reports)
        return {**merged(reports[-1:], notes + self._notes()), "files": every["files"], "plots": every["plots"]}

    def _animate(self, path: Path, given: Data, progress: Progress) -> None:
        """Write the frames as one file: a GIF, unless the extension names another kind of animation."""
        animation = ANIMATIONS.get(path.suffix.lower(), ANIMATIONS[".gif"])
        options = parsed(given, ANIMATION_OPTIONS)
        animation.check(options)
        check_writable(path, inputs_of(self._sheets.asked))
        options.setdefault("seconds", self._usual_seconds())
        # Each frame of a growing board marks what is new since the frame before.
        progress_before = [0.0, *(view.progress for view in self._views)]
        views = [
            structs.replace(view, since=since) if view.progress else view
            for view, since in zip(self._views, progress_before, strict=False)
        ]
        with progress("Frames", len(self)) as advance:
            inks = map(self._sheets.ink, counting(views, advance))
            write_files([(path, animation.write(inks, options))])

    def _usual_seconds(self) -> float:
        """How long a frame is shown. A step has a sentence to read, and a board should grow in about six seconds."""
        if any(view.name == "step" for view in self._views):
            return 2.0
        quickest, slowest = 0.04, 0.8
        return min(max(6 / max(len(self), 1), quickest), slowest)


def _only_advancing(advance: Advance) -> Progress:
    """The ``Progress`` of a caller that wants no label and no total, only a call after each frame."""
    return lambda label, total: nullcontext(advance)


@taking(rows_for("frames"))
def frames(
    preset: FilePath = "cyan",
    *,
    count: int | None = None,
    entropy: bool = False,
    of: FilePath | None = None,
    lazy: bool = False,
    **options: Any,
) -> Frames:
    """A board at five stages of its solve, or at ``count`` evenly spaced ones.

    The board is the preset's, or that of the design file or the SVG which ``of`` names. With ``source`` the frames
    show that puzzle instead, step by step. The keywords are the options of ``etchlink frames``.
    """
    count = None if count is None else parse_whole(count, "number of frames", least=1, most=MAX_FRAMES)
    if options.get("source") is not None:
        for name, given in (("entropy", entropy), ("of", of)):
            if given:
                raise InputError(f"--{name} is for a board's frames, not a puzzle's. Leave it out.")
        return _steps(new_design("frames", preset, options, BOARD_PAPER), count, lazy)
    for name in ("puzzle", "index", "rule", "stars"):
        if options.get(name) is not None:
            raise InputError(f"--{name} applies only to a puzzle's frames. Add --from SOURCE, or leave it out.")
    if of is None:
        whole = drawing_of(new_design("frames", preset, options, BOARD_PAPER))
    else:
        whole = _sheet_in(of, options, lazy)
    stages = STAGES if count is None else [number / count for number in range(1, count + 1)]
    # The finished board has no open cell, and so is the very file that its own command writes.
    views = [
        structs.replace(whole._view, progress=stage, entropy=bool(entropy)) if stage < 1 else whole._view
        for stage in stages
    ]
    return Frames(whole._sheets, lambda: views)


def _sheet_in(path: FilePath, options: Data, lazy: bool) -> Drawing:
    """The poster or board of a design file or an SVG, drawn afresh, since the steps of a solve are never stored."""
    given = only_given(options)
    if parse_path(path, "design").suffix.lower() == ".svg":
        if "layout" in given:
            raise InputError("An SVG keeps its layout. Leave out --layout, or give --of a design file.")
        sheet = redraw(path, lazy=True, art_seed=given.pop("seed", None), **given)
    else:
        sheet = draw(path, lazy=True, **given)
    design = sheet._sheets.asked
    if sheet._view.name in ("contact", "pen-card", "tiles", "book-page") or design.edition_size:
        raise InputError(f"{path} is not one poster or board, so it has no solve to show. Give --of one that is.")
    is_earlier = sheet._sheets.release != RELEASE
    notes = [f"An earlier release drew {path}, so its puzzle grows a new board"] if is_earlier else []
    return drawing_of(design, notes=notes, lazy=lazy)


def _steps(design: Design, count: int | None, lazy: bool) -> Frames:
    """Frames of the design's puzzle before its deductions and after each; or ``count`` of those, evenly spaced."""
    puzzles = tuple(replace(item, allow_ambiguous=True) for item in design.puzzle)
    layout = "classic" if design.layout == "auto" else design.layout
    sheets = drawing_of(replace(design, puzzle=puzzles, layout=layout), lazy=True)._sheets

    def views() -> list[View]:
        if not (last := len(sheets.steps)):
            raise UnmetError("No deduction applies to this puzzle, so it has no steps to draw. Try `etchlink poster`.")
        gaps = min(count or MAX_FRAMES, last + 1) - 1
        if not gaps:
            return [View("step", step=last)]
        return [View("step", step=number * last // gaps) for number in range(gaps + 1)]

    steps = Frames(sheets, views, count)
    if not lazy:
        len(steps)  # which proves the puzzle, and finds its steps
    return steps
