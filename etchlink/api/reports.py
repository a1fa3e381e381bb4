"""What a command reports, as the plain dictionaries that it prints as JSON."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NotRequired, TypedDict

from etchlink.base.values import Data
from etchlink.design.items import role_of
from etchlink.design.model import Design
from etchlink.design.recipe import View
from etchlink.puzzles.records import Record, to_record
from etchlink.sheets.views import Sheets, paper_of
from etchlink.sheets.vocabulary import cells_taken
from render.ink.plots import Plot


class FilePlot(Plot):
    file: str
    layers: NotRequired[list[str]]
    """Where refills split the pens' work, the name of each part."""


class PlacedRecord(Record):
    grid_mm: list[float]
    """Left, top, width and height of the puzzle's cells on the page."""


class ItemBox(TypedDict):
    type: str
    box_mm: list[float]
    role: NotRequired[str]


class Report(TypedDict):
    files: list[str]
    seed: int
    art_seed: int
    preset: str
    layout: str
    paper: Data
    plot: Plot
    plots: list[FilePlot]
    puzzles: list[PlacedRecord]
    items: list[ItemBox]
    notes: list[str]
    tiles: NotRequired[dict[str, int]]
    """For a sheet of tiles, the cells that each takes on the board."""


def report_of(
    sheets: Sheets, view: View, design: Design, plot: Plot, *, plots: list[FilePlot], notes: Sequence[str]
) -> Report:
    """The report on one view. ``plot`` is the cost of plotting the whole sheet, and ``plots`` that of each file."""
    width, height = paper_of(design, view)
    sheets = sheets.serving(view)
    report: Report = {
        "files": [plot["file"] for plot in plots],
        "seed": seed_of(design),
        "art_seed": design.board_seed,
        "preset": design.preset.name,
        "layout": sheets.plan.layout,
        "paper": {"width_mm": width, "height_mm": height, "colour": design.inks.paper},
        "plot": plot,
        "plots": plots,
        "puzzles": records_of(sheets),
        "items": boxes_of(sheets),
        "notes": sentences(notes),
    }
    if view.name == "tiles":
        report["tiles"] = cells_taken(design)
    return report


def seed_of(design: Design) -> int:
    """The first puzzle's seed if it has one, or else the art's."""
    entry = design.puzzle[0].entry if design.puzzle else None
    return entry.seed if entry and entry.seed is not None else design.board_seed


def records_of(sheets: Sheets) -> list[PlacedRecord]:
    """The record of each puzzle on the sheet, with the box of its cells."""
    return [{**to_record(entry), "grid_mm": _millimetres(box)} for entry, box in sheets.cells()]


def boxes_of(sheets: Sheets) -> list[ItemBox]:
    """The type and the box of each item on the sheet, but for the figures that a page draws for itself."""
    items: list[ItemBox] = []
    for placed in sheets.plan.items:
        if placed.item.type == "figure":
            continue
        items.append({"type": placed.item.type, "box_mm": _millimetres(placed.box)})
        if role := role_of(placed.item):
            items[-1]["role"] = role
    return items


def sentences(notes: Sequence[str]) -> list[str]:
    """The notes, each once and with one full stop."""
    return list(dict.fromkeys(f"{note.rstrip('.')}." for note in notes))


def _millimetres(lengths: Sequence[float]) -> list[float]:
    return [round(float(length), 3) for length in lengths]
