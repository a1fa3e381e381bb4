"""The jobs that draw for the page: the preview with all that is shown about it, and small pictures."""

from __future__ import annotations

import json
import math
import struct
from collections import Counter
from dataclasses import replace
from typing import Any

import msgspec
import numpy as np

from etchlink.api.drawing import Drawing
from etchlink.api.output import Output
from etchlink.api.sheets import drawing_of
from etchlink.base.latest import Latest
from etchlink.design.items import Code, Puzzle, Text
from etchlink.design.model import Design
from etchlink.design.recipe import View
from etchlink.errors import InputError
from etchlink.studio.drafts import Asked, Draft, Reply, page_of, read_draft
from render.board.drawing.stages import decided_cells
from render.board.layout import Board
from render.formats.png import to_png
from render.machines import Machine

PICTURE_PIXELS = 280
"""The longer side of a small picture."""
_BOLDER = 1.6
"""Lines of far less than a pixel come out fainter than the ink looks from afar."""

_puzzles: Latest[tuple[Puzzle, ...]] = Latest(16)
_drawings: Latest[Drawing] = Latest(4)
"""For undo, and for the other views of one design."""


def preview(asked: Asked) -> Reply:
    """The length of a JSON head, the head, and then float32: each stroke's size, the points, and the solve's cells."""
    draft = read_draft(asked.body)
    design, machine, about_output = _for_output(draft)
    drawing = _drawings.get((design, msgspec.json.encode(design.preset)), lambda: _drawing(design))
    sheets, view, step = drawing._sheets, drawing._view, None
    if drawing.has_answer and draft.deduced is not None:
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
        "grown": len(decided_cells(board, 0.9)) - len(decided_cells(board, 0)) if board else 0,
        "cell": board.grid.matrix.tolist() if board else None,
        "plot": shown.estimate(machine),
        "machine": machine,
        "notes": shown.notes,
        "has_answer": drawing.has_answer,
        "step": step,
        "layout": sheets.plan.layout,
        "art_seed": str(drawing.design.board_seed),
        "puzzles": [item.entry and item.entry.options for item in drawing.design.puzzle],
        "items": _items(drawing),
        "page": page_of(design),
        "boxes": {
            name: [item.box for item in getattr(design, name)] for name, row in design.rows().items() if row.items
        },
        **about_output,
    }
    text = json.dumps(head, default=msgspec.to_builtins).encode()
    text += b" " * (-len(text) % 4)
    numbers = np.concatenate([[len(stroke) for stroke in strokes], *(part.ravel() for part in (*strokes, cells))])
    return Reply(struct.pack("<I", len(text)) + text + numbers.astype("<f4").tobytes(), "application/octet-stream")


def picture(asked: Asked) -> Reply:
    """A small PNG, for a preset, a layout or a seed."""
    drawing = _drawing(_for_output(read_draft(asked.body))[0])
    ink, dpi = drawing._sheets.ink(drawing._view), max(25.4 * PICTURE_PIXELS / max(drawing.size), 1)
    layers = (replace(layer, pen=replace(layer.pen, width=_BOLDER * layer.pen.width)) for layer in ink.layers)
    return Reply(to_png(replace(ink, layers=tuple(layers)), dpi), "image/png")


def _for_output(draft: Draft) -> tuple[Design, Machine, dict[str, Any]]:
    """The design as the chosen format draws it, the machine that plots it, and what to tell before the download.

    A format brings its own paper and machine where the design names none, and a budget of minutes is that machine's.
    """
    design = draft.checked_design()
    output = Output.of(None, {"format": draft.output.get("format", "svg")})
    machine = output.machine(design)
    about: dict[str, Any]
    try:
        output = Output.of(None, draft.output)
        machine = output.machine(design)
        about = {"warnings": output.check(design)}
    except InputError as error:
        about = {"warnings": [], "download_refusal": str(error)}
    if design.minutes:
        design = replace(design, machine=machine)
    return output.suited(design), machine, about


def _drawing(design: Design) -> Drawing:
    """An edition is shown by its first sheet. Puzzles are made once, wherever they are moved and whatever the art."""
    sheets = drawing_of(replace(design, number=design.number or (1 if design.count else None)), lazy=True)._sheets
    asked = sheets.asked
    key = ([replace(item, box=None) for item in asked.puzzle], asked.seed, asked.seeds, asked.number)
    made = _puzzles.get(key, lambda: sheets.design.puzzle)
    puzzles = tuple(replace(one, box=item.box) for one, item in zip(made, asked.puzzle, strict=True))
    return Drawing(sheets.with_design(replace(asked, puzzle=puzzles)))


def _items(drawing: Drawing) -> list[dict[str, Any]]:
    """The items that the user may move, each with its ``index`` in the design's list of its type.

    The title, the rules and the code of ``qr`` have no index until they are moved. A text's ``look`` is what the
    layout chose for it, which it is to keep then.
    """
    seen, items = Counter[tuple[str, str | None]](), []
    for placed in drawing._sheets.plan.items:
        kind, role = placed.item.type, getattr(placed.item, "role", None)
        own = getattr(drawing.design, kind, ())
        indexes = [index for index, item in enumerate(own) if getattr(item, "role", None) == role]
        index = next(iter(indexes[seen[kind, role] :]), None)
        seen[kind, role] += 1
        # What is left over is the layout's own.
        if index is not None or role or kind == Code.type:
            look = replace(placed.item, text="", box=None).data() if isinstance(placed.item, Text) else {}
            items.append({"type": kind, "role": role, "index": index, "box": [*map(float, placed.box)], "look": look})
    return items


def _cells_in_order(board: Board) -> Any:
    """The centre of each cell, in the order in which the solver decided them."""
    order = decided_cells(board, 1)[len(decided_cells(board, 0)) :]
    return board.grid.centres.reshape(-1, 2)[order]
