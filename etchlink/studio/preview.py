"""The jobs that draw for the page: the preview with all that is shown about it, and small pictures."""

from __future__ import annotations

import json
import struct
from collections import Counter
from dataclasses import replace
from typing import Any

import msgspec
import numpy as np

from etchlink.api.drawing import Drawing
from etchlink.api.sheets import drawing_of
from etchlink.base.latest import Latest
from etchlink.design.file import design_text
from etchlink.design.items import Code, Puzzle
from etchlink.design.model import Design
from etchlink.design.recipe import View
from etchlink.design.settling import settled
from etchlink.studio.drafts import Asked, Reply, design_in, page_of, read_draft
from render.board.layout import Board
from render.board.stages import decided_cells
from render.formats.png import to_png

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
    design = design_in(draft)
    drawing = _drawings.get((design, msgspec.json.encode(design.preset)), lambda: _drawing(design))
    sheets, view, step = drawing._sheets, drawing._view, None
    if drawing.has_answer and draft.deduced is not None:
        view = View("step", step=round(draft.deduced * len(sheets.steps)))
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
        "accent": design.preset.dark.art,
        "inks": msgspec.to_builtins(design.inks),
        "layers": [vars(layer.pen) | {"strokes": len(layer.strokes)} for layer in ink.layers],
        "cells": len(cells),
        "cell": board.grid.matrix.tolist() if board else None,
        "plot": shown.estimate(),
        "notes": shown.notes,
        "has_answer": drawing.has_answer,
        "is_answer": draft.answer,
        "step": step,
        "layout": sheets.plan.layout,
        "seed": None if design.seed is None else str(design.seed),
        "art_seed": str(design.board_seed),
        "items": _items(drawing),
        "page": page_of(design),
        "boxes": {
            name: [item.box for item in getattr(design, name)] for name, row in design.rows().items() if row.items
        },
        "file": design_text(design, None),
    }
    text = json.dumps(head).encode()
    text += b" " * (-len(text) % 4)
    numbers = np.concatenate([[len(stroke) for stroke in strokes], *(part.ravel() for part in (*strokes, cells))])
    return Reply(struct.pack("<I", len(text)) + text + numbers.astype("<f4").tobytes(), "application/octet-stream")


def picture(asked: Asked) -> Reply:
    drawing = _drawing(design_in(read_draft(asked.body)))
    ink, dpi = drawing._sheets.ink(drawing._view), max(25.4 * PICTURE_PIXELS / max(drawing.size), 1)
    layers = (replace(layer, pen=replace(layer.pen, width=_BOLDER * layer.pen.width)) for layer in ink.layers)
    return Reply(to_png(replace(ink, layers=tuple(layers)), dpi), "image/png")


def _drawing(design: Design) -> Drawing:
    """An edition is shown by its first sheet. Puzzles are made once, wherever they are moved and whatever the art."""
    if design.seeds:
        return drawing_of(design)
    design = replace(design, number=design.number or (1 if design.count else None))
    key = ([replace(item, box=None) for item in design.puzzle], design.seed, design.number)
    made = _puzzles.get(key, lambda: drawing_of(design, lazy=True).design.puzzle)
    puzzles = tuple(replace(one, box=item.box) for one, item in zip(made, design.puzzle, strict=True))
    return drawing_of(settled(replace(design, puzzle=puzzles)))


def _items(drawing: Drawing) -> list[dict[str, Any]]:
    """Each with its ``index`` in the design's list. What a key brings, such as the title, may have none.

    A text's ``look`` is what the layout chose for it, which it is to keep when it is moved.
    """
    design, seen, items = drawing.design, Counter[str](), []
    for placed in drawing._sheets.plan.items:
        kind, role = placed.item.type, getattr(placed.item, "role", None)
        own = getattr(design, kind, ())
        places = [place for place, item in enumerate(own) if getattr(item, "role", None) == role]
        rank = 0 if role else seen[kind]
        seen[kind] += not role
        # What is left over is the layout's own, and not the user's to move.
        if role or rank < len(places) or kind == Code.type:
            look = (
                {key: value for key, value in placed.item.data().items() if key not in ("text", "box")} if role else {}
            )
            index, box = places[rank] if places else None, [float(side) for side in placed.box]
            items.append({"type": kind, "role": role, "index": index, "box": box, "look": look})
    return items


def _cells_in_order(board: Board) -> Any:
    """The centre of each cell, in the order in which the solver decided them."""
    order = decided_cells(board, 1)[len(decided_cells(board, 0)) :]
    return board.grid.centres.reshape(-1, 2)[order]
