"""The page's controls, from the tables of options. A row that is added there appears here unasked."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Any

from etchlink.base.option import Option
from etchlink.base.release import RELEASE
from etchlink.design.items import Puzzle, puzzle_rows
from etchlink.design.model import Design
from etchlink.design.output import ANSWER, SPLIT_PENS
from etchlink.puzzles.kinds import KIND_NAMES, MAKING, READING
from presets import PRESET_NAMES, load_preset, preset_to_data
from render.board.packages import PACKAGES
from render.formats.table import FORMATS

Control = dict[str, Any]

_HEADINGS = {
    **dict.fromkeys(("preset", "layout", "unrouted", "title"), "Look"),
    "set": "Tiles and parts",
    "Sheet": "Board",
    "Several": "Editions and murals",
}
"""The section of an option, by its name or else by its group. Other groups are sections of their own name."""
_SECTIONS = ("Look", "Paper", "Pens", "Board", "Tiles and parts", "Editions and murals")
_LABELS = {
    "light": "Background",
    "landscape": "Way up",
    "marking": "Facts under the puzzle",
    "count": "Edition of",
    "qr": "QR code",
    "url": "Address",
    "set": "Other settings",
    "source": "Use your own puzzle",
    "dpi": "Pixels an inch",
}
_NONE_IF_UNSET = ("message", "shape", "outline", "labels", "qr", "seeds", "count", "minutes", "refill", "set")
"""Any other option that is left out is chosen for the user."""

_SAMPLE = {"strokes": "raw", "rules": "", "marking": False, "seed": 1}
_PICTURED: dict[str, dict[str, Any]] = {
    "preset": _SAMPLE | {"paper": [90, 120], "margin": 4, "pen_width": 0.45},
    "layout": _SAMPLE | {"pen_width": 1, "margin": 8, "title": "TITLE", "puzzle": [{"size": 6, "difficulty": "easy"}]},
}
"""The design in which each choice of a row is shown. A broad pen makes a coarse board, which is quick to draw."""


def form() -> dict[str, Any]:
    rows = Design.rows().values()
    sections: dict[str, list[Control]] = {heading: [] for heading in _SECTIONS}
    for row in rows:
        if row.group and not row.items:
            sections[_HEADINGS.get(row.name) or _HEADINGS.get(row.group, row.group)].append(control(row))
    return {
        "release": RELEASE,
        "sections": sections,
        "puzzle": _puzzle_controls(),
        "items": {row.name: _item_controls(row.items) for row in rows if row.items},
        "formats": {name: [control(option) for option in row.options] for name, row in FORMATS.items()},
        "refilling": [name for name, row in FORMATS.items() if row.refills],
        "output": [control(ANSWER), control(SPLIT_PENS)],
        "presets": {name: preset_to_data(load_preset(name)) for name in PRESET_NAMES},
    }


def control(option: Option) -> Control:
    """page/types.d.ts explains the keys."""
    spelt = option.metavar.split("|")
    choices = list(option.choices)
    if option.name == "name":  # A part's row lists none, since that would load the board for every command.
        choices = spelt = list(PACKAGES)
    elif all(map(str.isdecimal, spelt)):
        choices = spelt
    help, _, usual = option.help.removesuffix("]").partition("  [default: ")
    kind = next((name for name in KIND_NAMES if help.lower().startswith(f"{name}: ")), None)
    return {
        "name": option.name,
        "flag": option.flag,
        "label": _LABELS.get(option.name, option.name.replace("_", " ").capitalize()),
        "help": help.partition(": ")[2] if kind else help,
        "kind": kind,
        "hint": option.metavar,
        "usual": usual or option.default,
        "unset": "None" if option.name in _NONE_IF_UNSET else "Auto",
        "choices": choices,
        "is_open": not option.reads_file and spelt != choices,
        "is_file": option.reads_file,
        "has_lines": getattr(option, "lines", False) or option.name in ("text", "set"),
        "sample": _PICTURED.get(option.name),
    }


def _puzzle_controls() -> list[Control]:
    """``use`` says whether a control is for a puzzle that is made, one that is read, or both."""
    making = {"kind", *(option.name for option in MAKING)}
    reading = {"source", "index", "allow_ambiguous", *(option.name for option in READING)}
    uses = dict.fromkeys(making - reading, "made") | dict.fromkeys(reading - making, "read")
    names = dict.fromkeys(["kind", "size", "difficulty", *puzzle_rows("poster")])
    return [control(Puzzle.rows()[name]) | {"use": uses.get(name, "both")} for name in names if name != "puzzle"]


def _item_controls(kind: Any) -> list[Control]:
    """The first is the item's main key. Boxes, and a puzzle's options, have controls of their own."""
    rows: Iterable[Option] = () if kind is Puzzle else kind.rows().values()
    return [control(row) for row in rows if row.name not in ("box", "role")]
