"""The page's controls, from the tables of options. A row that is added there appears here unasked."""

from __future__ import annotations

import re
from collections.abc import Iterable
from typing import Any

from etchlink.base.option import Option
from etchlink.base.release import RELEASE
from etchlink.design.items import Puzzle, puzzle_rows
from etchlink.design.model import Design
from etchlink.design.output import ANSWER, SPLIT_PENS
from etchlink.puzzles.kinds import KIND_NAMES, MAKING, READING
from render.board.packages import PACKAGES
from render.formats.table import FORMATS

Control = dict[str, Any]

_FIRST = {"Look": ("preset", "layout", "title"), "Puzzle": ("kind", "size", "difficulty")}
"""The common options, which lead their sections."""
_HEADINGS = {"Sheet": "Board", "Several": "Editions and murals"}
_LABELS = {
    "light": "Background",
    "landscape": "Way up",
    "marking": "Facts under the puzzle",
    "count": "Edition of",
    "qr": "QR code",
    "url": "Address",
}
_ABSENT = ("message", "shape", "outline", "labels", "qr", "seeds", "count", "minutes", "refill")
"""Left out, these mean that there is none. Others are then chosen for the user."""
_CHOICES = {"name": tuple(PACKAGES)}
"""For rows that cannot afford to load theirs."""

_SAMPLE = {"strokes": "raw", "rules": "", "marking": False, "seed": 1}
_PICTURED: dict[str, dict[str, Any]] = {
    "preset": _SAMPLE | {"paper": [90, 120], "margin": 4, "pen_width": 0.45},
    "layout": _SAMPLE | {"pen_width": 1, "margin": 8, "title": "TITLE", "puzzle": [{"size": 6, "difficulty": "easy"}]},
}
"""The design in which each choice of a row is shown. A broad pen makes a coarse board, which is quick to draw."""


def form() -> dict[str, Any]:
    rows = Design.rows().values()
    sections: dict[str, list[Control]] = {"Look": [control(Design.rows()[name]) for name in _FIRST["Look"]]}
    sections |= {"Paper": [], "Pens": []}
    for row in rows:
        if row.group and not row.repeats and row.name not in _FIRST["Look"]:
            sections.setdefault(_HEADINGS.get(row.group, row.group), []).append(control(row))
    return {
        "release": RELEASE,
        "sections": sections,
        "puzzle": _puzzle_controls(),
        "items": {row.name: _item_controls(row.items) for row in rows if row.items},
        "formats": {name: [control(option) for option in row.options] for name, row in FORMATS.items()},
        "output": [control(ANSWER), control(SPLIT_PENS)],
    }


def control(option: Option) -> Control:
    """``choices`` are all that the value may be, unless it ``is_open``."""
    spelt = option.metavar.split("|")
    choices = list(option.choices or _CHOICES.get(option.name, ()) or spelt * all(map(str.isdecimal, spelt)))
    help, _, usual = option.help.removesuffix("]").partition("  [default: ")
    owner, _, rest = help.partition(": ")
    is_owned = owner.lower() in KIND_NAMES
    return {
        "name": option.name,
        "label": _LABELS.get(option.name, option.name.replace("_", " ").capitalize()),
        "help": rest[:1].upper() + rest[1:] if is_owned else help,
        "kind": owner.lower() if is_owned else None,
        "hint": option.metavar,
        "usual": usual or option.default,
        "unset": "None" if option.name in _ABSENT else "Auto",
        "choices": choices,
        "is_open": not option.reads_file and spelt != choices and option.name not in _CHOICES,
        "is_file": option.reads_file,
        "has_lines": getattr(option, "lines", False) or option.name == "text",
        "sides": re.findall(r"--([\w-]+)", option.flags) if not option.metavar and option.default is None else [],
        "sample": _PICTURED.get(option.name),
    }


def _puzzle_controls() -> list[Control]:
    """``use`` says whether a control is for a puzzle that is made, one that is read, or both."""
    making, reading = ({option.name for option in options} for options in (MAKING, READING))
    making, reading = making | {"kind"}, reading | {"source", "index", "allow_ambiguous"}
    names = ("kind" if name == "puzzle" else name for name in puzzle_rows("poster"))
    controls = []
    for name in dict.fromkeys([*_FIRST["Puzzle"], *names]):
        use = "both" if (name in making) == (name in reading) else "made" if name in making else "read"
        controls.append(control(Puzzle.rows()[name]) | {"use": use})
    return controls


def _item_controls(kind: Any) -> list[Control]:
    """The first is the item's main key. Boxes, and a puzzle's options, have controls of their own."""
    rows: Iterable[Option] = () if kind is Puzzle else kind.rows().values()
    return [control(row) for row in rows if row.name not in ("box", "role")]
