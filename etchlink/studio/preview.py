"""The jobs that draw for the page: the preview with all that is shown about it, and small pictures."""

from __future__ import annotations

import json
import math
import struct
from collections import defaultdict
from dataclasses import replace
from typing import Any

import msgspec
import numpy as np

from etchlink.api.drawing import Drawing
from etchlink.api.output import Output
from etchlink.api.sheets import drawing_of
from etchlink.base.latest import Latest
from etchlink.base.values import Data
from etchlink.design.items import Code, Puzzle, Text, role_of
from etchlink.design.model import ITEM_TYPES, Design
from etchlink.design.recipe import View
from etchlink.errors import InputError
from etchlink.studio.drafts import Asked, Draft, Reply, page_of, read_draft
from render.board.drawing.stages import decided_cells
from render.board.layout import Board
from render.formats.png import to_png
from render.machines import Machine

PICTURE_PIXELS = 280
"""The longer side of a small picture."""
_MM_PER_INCH = 25.4
_GROWN = 0.9
"""The progress of a solve by which the board counts as grown. What is left is mostly open board."""
_BOLDER = 1.6
"""Lines of far less than a pixel come out fainter than the ink looks from afar."""

_puzzles: Latest[tuple[Puzzle, ...]] = Latest(16)
_drawings: Latest[Drawing] = Latest(4)
"""For undo, and for the other views of one design."""


def preview(asked: Asked) -> Reply:
    """Draw a draft for the page, whose ``Picture`` in page/types.d.ts explains the keys.

    The reply is the length of a JSON head, the head, and then numbers as float32: the count of points in each stroke,
    all those points, and the centres of the board's cells in the order of its solve.
    """
    draft = read_draft(asked.body)
    design, machine, about_output = _for_output(draft)
    # Presets that differ only in the order of their tables are equal, but their JSON is not.
    drawing = _drawings.get((design, msgspec.json.encode(design.preset)), lambda: _drawing(design))
    sheets, view, step = drawing._sheets, drawing._view, None
    if drawing.has_answer and draft.deduced is not None:
        # Rounding first keeps a product that is a hair above a whole number from counting as the next.
        view = View("step", step=math.ceil(round(draft.deduced * len(sheets.steps), 6)))
        words = sheets.steps[view.step - 1].explain() if view.step else ""
        step = {"done": view.step, "count": len(sheets.steps), "words": words}
    elif drawing.has_answer and draft.answer:
        view = View("answer")
    shown, ink, board = Drawing(sheets, view), sheets.ink(view), sheets.composer.board
    strokes = [stroke for layer in ink.layers for stroke in layer.strokes]
    cells = _cells_in_order(board) if board else np.empty((0, 2))
    head = {
        "size": drawing.size,
        "paper": ink.paper,
        "art": design.inks.art,
        "is_light": bool(design.light),
        "layers": [vars(layer.pen) | {"strokes": len(layer.strokes)} for layer in ink.layers],
        "cells": len(cells),
        "grown": len(decided_cells(board, _GROWN)) - len(decided_cells(board, 0)) if board else 0,
        "cell": board.grid.matrix.tolist() if board else None,
        "plot": shown.estimate(machine),
        "machine": machine,
        "notes": shown.notes,
        "has_answer": drawing.has_answer,
        "step": step,
        "layout": sheets.plan.layout,
        "art_seed": str(drawing.design.board_seed),
        "puzzles": [item.entry.options if item.entry else None for item in drawing.design.puzzle],
        "items": _items(drawing),
        "page": page_of(design),
        "boxes": {name: [item.box for item in getattr(design, name)] for name in ITEM_TYPES},
        **about_output,
    }
    text = json.dumps(head, default=msgspec.to_builtins).encode()
    text += b" " * (-len(text) % 4)  # The numbers must start at a multiple of four bytes.
    point_counts = [len(stroke) for stroke in strokes]
    numbers = np.concatenate([point_counts, *strokes, cells], axis=None)
    return Reply(struct.pack("<I", len(text)) + text + numbers.astype("<f4").tobytes(), "application/octet-stream")


def picture(asked: Asked) -> Reply:
    """A small PNG, for a preset, a layout or a seed."""
    design, _, _ = _for_output(read_draft(asked.body))
    drawing = _drawing(design)
    ink = drawing._sheets.ink(drawing._view)
    dpi = max(_MM_PER_INCH * PICTURE_PIXELS / max(drawing.size), 1)
    layers = (replace(layer, pen=replace(layer.pen, width=_BOLDER * layer.pen.width)) for layer in ink.layers)
    return Reply(to_png(replace(ink, layers=tuple(layers)), dpi), "image/png")


def _for_output(draft: Draft) -> tuple[Design, Machine, Data]:
    """The design as the chosen format draws it, the machine that plots it, and what to tell before the download.

    A format brings its own paper and machine where the design names none, and a budget of minutes is that machine's.
    """
    design = draft.checked_design()
    # The format alone stands in if its options are refused, since that must not stop the preview.
    output = Output.of(".", {"format": draft.output.get("format", "svg")})
    machine = output.machine(design)
    about: Data
    try:
        output = Output.of(".", draft.output)
        machine = output.machine(design)
        about = {"warnings": output.check(design)}
    except InputError as error:
        about = {"warnings": [], "download_refusal": str(error)}
    if design.minutes:
        design = replace(design, machine=machine)
    return output.suited(design), machine, about


def _drawing(design: Design) -> Drawing:
    """The drawing of a design, or of an edition's first sheet. Its puzzles are reused, whatever their boxes or art."""
    if design.edition_size:
        design = replace(design, number=1)
    sheets = drawing_of(design, lazy=True)._sheets
    asked = sheets.asked
    key = ([replace(item, box=None) for item in asked.puzzle], asked.seed, asked.seeds, asked.number)
    made = _puzzles.get(key, lambda: sheets.design.puzzle)
    puzzles = tuple(replace(one, box=item.box) for one, item in zip(made, asked.puzzle, strict=True))
    return Drawing(sheets.with_design(replace(asked, puzzle=puzzles)))


def _items(drawing: Drawing) -> list[Data]:
    """The items that the user may move, each with its ``index`` in the design's list of its type.

    The title, the rules and the code of ``qr`` have no index until they are moved. A text's ``look`` is what the
    layout chose for it, which it is to keep then.
    """
    # The plan has the items of each type and role in the design's order, so each takes the next of their indexes.
    indexes: dict[tuple[str, str | None], list[int]] = defaultdict(list)
    for kind in ITEM_TYPES:
        for number, item in enumerate(getattr(drawing.design, kind)):
            indexes[kind, role_of(item)].append(number)
    items = []
    for placed in drawing._sheets.plan.items:
        kind, role = placed.item.type, role_of(placed.item)
        index = indexes[kind, role].pop(0) if indexes[kind, role] else None
        # What is left over is the layout's own.
        if index is not None or role or kind == Code.type:
            look = replace(placed.item, text="", box=None).data() if isinstance(placed.item, Text) else {}
            items.append({"type": kind, "role": role, "index": index, "box": [*map(float, placed.box)], "look": look})
    return items


def _cells_in_order(board: Board) -> Any:
    """The centre of each cell, in the order in which the solver decided them."""
    fixed_beforehand = len(decided_cells(board, 0))
    order = decided_cells(board, 1)[fixed_beforehand:]
    return board.grid.centres.reshape(-1, 2)[order]
