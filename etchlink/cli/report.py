"""What a drawing command prints at the end: the files, the seed, the paper and the pens."""

from __future__ import annotations

import json
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from typing import TYPE_CHECKING, Any

from etchlink.base.lengths import paper_name
from etchlink.cli.terminal import say, warn
from etchlink.errors import counted
from etchlink.puzzles.kinds import kind_named
from etchlink.puzzles.model import LEVELS

if TYPE_CHECKING:
    from etchlink import Drawing

_FILES_NAMED, _PLOTS_SHOWN = 12, 8


def show(result: Mapping[str, Any], as_json: bool | None, summary: Iterator[str]) -> None:
    """Print a result's notes to standard error, and then the result itself: as JSON, or as the lines of ``summary``."""
    for note in result["notes"]:
        warn(f"Note: {note}")
    say(json.dumps(result, separators=(",", ":")) if as_json else "\n".join(summary))


def _file_list(files: Sequence[str], most: int = _FILES_NAMED) -> str:
    """The lines that name the files; or, if there are over ``most``, only the first and the last."""
    if len(files) > most:
        return f"Files   {files[0]} to {files[-1]} ({len(files):,} files)"
    return "Files   " + "\n        ".join(files)


def sheet_summary(result: Mapping[str, Any], drawing: Drawing) -> Iterator[str]:
    """The lines that tell a person what a drawing command has written."""
    design = drawing.design
    yield _file_list(result["files"])
    if design.seeds:
        yield "Next    Draw the one you like with --seed in place of --seeds."
        return
    if design.seed is not None:
        art = f" (art seed {result['art_seed']})" if result["art_seed"] != result["seed"] else ""
        layout = f", {result['layout']} layout" if result["items"] else ""
        yield f"Seed    {result['seed']}{art}{layout}"
    for entry in (item.entry for item in design.puzzle if item.entry and not design.count):
        level = f", {entry.outcome.grade.level}" if entry.outcome.grade else ""
        size = f"{entry.puzzle.width}×{entry.puzzle.height}"
        yield f"Puzzle  {entry.kind.title_of(entry.puzzle)} {size}{level}. It {entry.verdict_in_words()}."
    sheets = "{}×{} sheets of ".format(*design.sheets) if design.sheets != (1, 1) else ""
    shade = "light" if result["paper"]["colour"] == design.preset.light.paper else "dark"
    yield f"Paper   {sheets}{paper_name(design.paper)}, {shade}"
    if result["files"][0].lower().endswith(".pdf"):
        return  # it goes to a printer, so a plotter's times are of no use
    plots = result["plots"]
    if len(plots) > _PLOTS_SHOWN:
        plots = [{**result["plot"], "file": "The first sheet"}]
    for plot in plots:
        yield f"\n{plot['file']}, timed for {plot['machine']}:"
        yield from _pen_table(plot)


def book_summary(result: Mapping[str, Any], is_dark: bool) -> Iterator[str]:
    """The lines that tell a person what ``book`` has written."""
    kinds = Counter(puzzle["kind"] for puzzle in result["puzzles"])
    levels = Counter(puzzle["difficulty"] for puzzle in result["puzzles"])
    graded = ", ".join(f"{levels[level]:,} {level or 'ungraded'}" for level in (*LEVELS, None) if levels[level])
    of_each_kind = ", ".join(f"{count:,} {kind_named(name).title}" for name, count in kinds.items())
    size = paper_name((result["paper"]["width_mm"], result["paper"]["height_mm"]))
    yield _file_list(result["files"], most=3)
    if result["pack"]:
        yield f"Pack    {result['pack']}"
    yield f"Seed    {result['seed']}"
    yield f"Puzzles {of_each_kind}: {graded}"
    yield f"Paper   {counted(result['pages'], 'page')} of {size}, {'dark' if is_dark else 'light'}"
    if result["files"][0].endswith(".svg"):
        yield f"\nAll the pages, timed for {result['plot']['machine']}:"
        yield from _pen_table(result["plot"])


def _pen_table(plot: Mapping[str, Any]) -> Iterator[str]:
    """A line for each pen's metres, lifts and minutes, one for their total, and one for each layer between refills."""
    rows = [
        (f"Pen {pen['number']:<2} {pen['colour']} {pen['width_mm']:g} mm  {pen['name']}", pen) for pen in plot["pens"]
    ]
    if len(rows) != 1:
        rows.append(("In all", plot))
    width = max(len(name) for name, _ in rows)
    for name, cost in rows:
        yield f"  {name:<{width}} {cost['metres']:>7.1f} m {cost['lifts']:>7,} lifts {cost['minutes']:>7.1f} min"
    yield from (f"  Layer {label}" for label in plot.get("layers", ()))
