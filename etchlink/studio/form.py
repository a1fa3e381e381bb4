"""The page's controls, from the tables of options. A row that is added there appears here unasked."""

from __future__ import annotations

from typing import Any

from etchlink.base.option import Option, by_name
from etchlink.base.release import RELEASE
from etchlink.design.items import Puzzle, puzzle_rows
from etchlink.design.model import ITEM_TYPES, Design
from etchlink.design.output import ANSWER, SPLIT_PENS
from etchlink.design.rows import Table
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
    """All the controls of the page, and the built-in presets. ``Form`` in page/types.d.ts explains the keys."""
    sections: dict[str, list[Control]] = {heading: [] for heading in _SECTIONS}
    for row in Design.rows().values():
        if row.group and not row.items:
            heading = _HEADINGS.get(row.name) or _HEADINGS.get(row.group, row.group)
            sections[heading].append(control(row))
    return {
        "release": RELEASE,
        "sections": sections,
        "puzzle": _puzzle_controls(),
        "items": {name: _item_controls(item_type) for name, item_type in ITEM_TYPES.items()},
        "formats": {name: [control(option) for option in row.options] for name, row in FORMATS.items()},
        "refilling": [name for name, row in FORMATS.items() if row.refills],
        "output": [control(ANSWER), control(SPLIT_PENS)],
        "presets": {name: preset_to_data(load_preset(name)) for name in PRESET_NAMES},
    }


def control(option: Option) -> Control:
    """The page's control for an option. ``Control`` in page/types.d.ts explains the keys."""
    # A value is shown in the help as its choices, as in ``left|centre|right``, or by a word such as ``LENGTH``.
    in_help = option.metavar.split("|")
    choices = list(option.choices)
    if option.name == "name":  # A part's row lists none, since that would load the board for every command.
        choices = in_help = list(PACKAGES)
    elif all(map(str.isdecimal, in_help)):
        choices = in_help
    help, _, usual = option.help.removesuffix("]").partition("  [default: ")
    # The help of an option for one kind of puzzle starts with that kind's name.
    start, _, rest = help.partition(": ")
    kind = start.lower() if start.lower() in KIND_NAMES else None
    return {
        "name": option.name,
        "flag": option.flag,
        "label": _LABELS.get(option.name, option.name.replace("_", " ").capitalize()),
        "help": rest if kind else help,
        "kind": kind,
        "hint": option.metavar,
        "usual": usual or option.default,
        "unset": "None" if option.name in _NONE_IF_UNSET else "Auto",
        "choices": choices,
        "is_open": not option.reads_file and in_help != choices,
        "is_file": option.reads_file,
        "has_lines": option.lines or option.name in ("text", "set"),
        "sample": _PICTURED.get(option.name),
    }


def _puzzle_controls() -> list[Control]:
    """The controls of a puzzle. Their ``use`` says whether each is for one that is made, one that is read, or both."""
    making = {"kind", *by_name(MAKING)}
    reading = {"source", "index", "allow_ambiguous", *by_name(READING)}
    uses = dict.fromkeys(making - reading, "made") | dict.fromkeys(reading - making, "read")
    names = dict.fromkeys(["kind", "size", "difficulty", *puzzle_rows("poster")])
    return [control(Puzzle.rows()[name]) | {"use": uses.get(name, "both")} for name in names if name != "puzzle"]


def _item_controls(item_type: type[Table]) -> list[Control]:
    """The controls of a type of item, its main key first. The page has other ways to set boxes, roles and puzzles."""
    if item_type is Puzzle:
        return []
    return [control(row) for row in item_type.rows().values() if row.name not in ("box", "role")]
