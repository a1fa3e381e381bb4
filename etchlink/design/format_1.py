"""Where release 0.1.0 put the puzzle, the title and the rules. Its recipes, of format 1, do not say.

This arithmetic is part of that format, since an answer lies in register with such a sheet only while it stays as it
is. So it uses nothing of today's layouts, and must never be tuned. Lengths are in millimetres.

window   the box in which the puzzle, the title or the rules are drawn
mount    a window with the rim of pins or pads around it. The puzzle's is the chip, and a text's is a plate.
"""

from __future__ import annotations

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import pairwise, permutations, product
from typing import Any

import numpy as np
import shapely
from numpy.typing import NDArray

from etchlink.base.values import Data
from etchlink.errors import InputError
from render.ink.model import Box, Ink

_EDGE = 0.7
"""Bare board around the outermost art cells, in cells."""
_RIMS = {"chip": (2.0, 1.5), "pads": (1.3, 1.2)}
"""For each mount, the art cells that it took on every side of the puzzle's window, and of a text's."""
_BARE_RIM = 0.6
_SMALLEST_CELL = 7.0


@dataclass(frozen=True)
class _Board:
    frame: Box
    """The page inside its margins."""
    room: Box
    """What could hold items."""
    cell: float
    counts: NDArray[Any]
    """Its columns and rows of art cells."""
    is_inset: bool
    """Whether it was scaled or turned, and so set into a panel."""
    is_upright: bool

    def snapped(self, box: Box, chip: Box) -> Box:
        """``box``, grown to whole art cells. An inset board was centred on the ``chip``, with five cells around."""
        if not self.is_upright:
            return box
        centre, counts = self.frame.centre, self.counts
        if self.is_inset:
            needed = np.ceil(np.array([chip.width, chip.height]) / self.cell + 10)
            centre, counts = chip.centre, needed.clip(counts, 400)
        origin = centre - counts * self.cell / 2
        start = np.floor((box.bounds[:2] - origin) / self.cell + 1e-6)
        end = np.ceil((box.bounds[2:] - origin) / self.cell - 1e-6)
        return Box(*origin + start * self.cell, *(end - start) * self.cell)


@dataclass(frozen=True)
class _Measures:
    """The bare padding around the puzzle, the heights of the three texts, and the widths of the rims."""

    padding: float
    marking: float
    title: float
    rules: float
    chip_rim: float
    plate_rim: float


def placed_items(recipe: Mapping[str, Any], kind: str, size: tuple[int, int]) -> list[Data]:
    """The ``items`` that format 2 would have stored for the poster of a format 1 recipe."""
    board = _board(recipe["options"], recipe["preset"])
    rim = 1 if kind == "tracks" else 0  # in puzzle cells, for the counts
    across, down = size[0] + 2 * rim, size[1] + 2 * rim
    is_wide = board.frame.width > 1.2 * board.frame.height
    for is_tight, is_beside in product((False, True), (is_wide, not is_wide)):
        measures = _measures(board, recipe["preset"]["mount"], recipe["options"]["pen_width"], is_tight)
        if windows := _windows(board, measures, across, down, is_beside):
            break
    else:
        raise InputError("its puzzle does not fit its paper")
    chip, title, rules = windows
    room = chip.inset(measures.padding)
    cell = min(room.width / across, (room.height - measures.marking) / down)
    cells = _centred(room.centre[0], room.centre[1] - measures.marking / 2, size[0] * cell, size[1] * cell)
    return [
        {"type": "puzzle", "box": cells, "window": chip},
        {"type": "text", "role": "title", "box": title, "window": title},
        {"type": "text", "role": "rules", "box": rules, "window": rules},
    ]


def _board(options: Mapping[str, Any], preset: Mapping[str, Any]) -> _Board:
    """The board of art cells that these options and this preset gave."""
    frame = Box(0, 0, *options["paper"]).inset(options["margin"])
    is_upright = preset["rotation"] % 360 == 0
    is_inset = preset["scale"] != 1 or not is_upright
    sides = np.array([frame.width, frame.height])
    if is_inset:
        sides = np.full(2, min(sides) * preset["scale"])
    counts = np.array(options["grid"] or preset["grid"])
    # A board kept its counts of cells, or else it had as many cells as filled its frame.
    keeps_counts = is_inset or options["grid"] or frame.width == frame.height
    cell = min(sides / (counts + 2 * _EDGE)) if keeps_counts else min(sides) / (min(counts) + 2 * _EDGE)

    finest = 9 * options["pen_width"]
    if cell < finest and not options["grid"]:
        keeps_counts = keeps_counts and counts[0] == counts[1]
        counts = np.full(2, _cells_in(min(sides), finest))
        cell = min(sides) / (counts[0] + 2 * _EDGE)

    room = frame.inset(_EDGE * cell)
    if not keeps_counts:
        counts = _cells_in(sides, cell)
    elif not is_inset:
        room = _centred(*frame.centre, *counts * cell)
    return _Board(frame, room, cell, counts, is_inset, is_upright)


def _cells_in(length: Any, cell: float) -> Any:
    """How many art cells fit in a length, or in each of an array of lengths."""
    return np.floor(length / cell - 2 * _EDGE + 1e-9)


def _measures(board: _Board, mount: str, pen: float, is_tight: bool) -> _Measures:
    """The measures for a board and a pen width. Tight ones were the last resort: bare plates and the least letters."""
    short = min(board.room.width, board.room.height)
    chip_rim, plate_rim = _RIMS[mount]
    return _Measures(
        padding=3 * pen if is_tight else max(0.012 * short, 5 * pen),
        marking=max(0.02 * short, 11 * pen),
        title=max(0.05 * short, 14 * pen) if is_tight else max(0.085 * short, 24 * pen),
        rules=max(0.05 * short, 28 * pen) if is_tight else max(0.062 * short, 38 * pen),
        chip_rim=chip_rim * board.cell,
        plate_rim=(_BARE_RIM if is_tight or board.is_inset else plate_rim) * board.cell,
    )


def _windows(board: _Board, measures: _Measures, across: int, down: int, is_beside: bool) -> list[Box]:
    """The windows of the puzzle, the title and the rules; or an empty list if they do not all fit.

    The puzzle takes ``across`` by ``down`` cells. With ``is_beside`` the texts are beside it, not above and below.
    """
    room, around = board.room, 2 * (measures.chip_rim + measures.padding) + board.cell
    width, height = room.width - around, room.height - around - measures.marking
    if is_beside:
        width -= 0.3 * room.width + 2 * board.cell
    else:
        height -= measures.title + measures.rules + 4 * measures.plate_rim + 2 * board.cell
    largest = min(width / across, height / down)
    if largest < _SMALLEST_CELL:
        return []
    short, long = sorted((room.width, room.height))
    share = 0.42 if board.is_inset else 0.51
    wanted = min(share * short / min(across, down), share * long / max(across, down), 0.075 * short)
    cell = max(min(wanted, 0.9 * largest), _SMALLEST_CELL)

    width, height = across * cell + 2 * measures.padding, down * cell + 2 * measures.padding + measures.marking
    arrange = _side_by_side if is_beside else _stacked
    chip, title, rules = arrange(board, measures, width, height)
    mounts: list[shapely.Polygon] = []
    windows = []
    for box, rim, spare in (
        (chip, measures.chip_rim, (cell - _SMALLEST_CELL) * min(across, down) / 2),
        (title, measures.plate_rim, 0.1 * measures.rules),
        (rules, measures.plate_rim, 0.1 * measures.rules),
    ):
        # Snapping only ever enlarges, so a window that could spare it started half a cell smaller.
        slack = min(spare, board.cell / 2) if board.is_upright else 0.0
        mount = board.snapped(box.inset(slack - rim), chip.inset(-measures.chip_rim))
        taken = mount.inset(1e-6).polygon
        if not board.frame.polygon.contains(taken) or any(map(taken.intersects, mounts)):
            return []
        mounts.append(taken)
        windows.append(mount.inset(rim))
    return windows


def _stacked(board: _Board, measures: _Measures, width: float, height: float) -> list[Box]:
    """The boxes of a puzzle of this size in the middle, of the title above it, and of the rules below it."""
    room, rim, middle = board.room, measures.plate_rim, board.room.centre[0]
    spare = room.height - height - 2 * measures.chip_rim - measures.title - measures.rules - 4 * rim
    outer = max(0.0, min((0.05 if board.is_inset else 0.17) * spare, spare / 2 - 4 * board.cell))
    fingers = 6.5 * board.cell if not board.is_inset and spare - outer > 16.5 * board.cell else 0.0
    title_top = room.top + outer * 0.9 + rim
    rules_top = room.bottom - max(outer * 1.1, fingers) - rim - measures.rules
    title_width, rules_width = (min(share * room.width, 3 * room.height) for share in (0.56, 0.62))
    if rules_width < 110:
        rules_width = min(110, room.width - 2 * rim - 2 * board.cell)
    return [
        _centred(middle, (title_top + measures.title + rules_top) / 2, width, height),
        Box(middle - title_width / 2, title_top, title_width, measures.title),
        Box(middle - rules_width / 2, rules_top, rules_width, measures.rules),
    ]


def _side_by_side(board: _Board, measures: _Measures, width: float, height: float) -> list[Box]:
    """The boxes of a puzzle of this size on the right, and of the title over the rules on the left."""
    room, column = board.room, 0.3 * board.room.width
    spare = room.width - column - width - 2 * measures.chip_rim
    outer = max(0.0, min(spare / 3, spare / 2 - 2 * board.cell))
    if board.is_inset:
        left = room.left + 0.25 * outer
        middle = (left + column + room.right) / 2
    else:
        left = room.left + 0.75 * outer
        middle = room.right - 1.25 * outer - measures.chip_rim - width / 2
    plate = column - 2 * measures.plate_rim
    return [
        _centred(middle, room.centre[1], width, height),
        _centred(left + column / 2, room.top + 0.3 * room.height, plate, 1.2 * measures.title),
        _centred(left + column / 2, room.top + 0.68 * room.height, plate, 1.9 * measures.rules),
    ]


def _centred(x: float, y: float, width: float, height: float) -> Box:
    return Box(x - width / 2, y - height / 2, width, height)


def cells_in_ink(ink: Ink, sizes: Sequence[tuple[int, int]]) -> list[Box]:
    """Where puzzles of these sizes lie on a book's page, in reading order.

    Those places followed from the width of the lettering, so they are read off the page: the top and the bottom of
    a puzzle's cells are two level lines of one length, one above the other, as far apart as its proportions ask.
    Queens had no such lines, so a page with one gives only empty boxes.
    """
    found: list[Box] = []
    for upper, lower in permutations(_long_level_lines(ink), 2):
        box = Box(upper.left, upper.top, upper.width, lower.top - upper.top)
        if math.dist((upper.left, upper.right), (lower.left, lower.right)) >= 0.03:
            continue
        is_shaped = any(abs(box.width * rows / columns - box.height) < 0.05 for columns, rows in sizes)
        if is_shaped and not any(box.polygon.intersects(other.polygon) for other in found):
            found.append(box)
    if len(found) < len(sizes):
        return [Box(0, 0, 0, 0)] * len(sizes)
    found = found[: len(sizes)]
    rows_above = {box: sum(other.bottom < box.top for other in found) for box in found}
    return sorted(found, key=lambda box: (rows_above[box], box.left))


def _long_level_lines(ink: Ink) -> list[Box]:
    """The 400 longest level lines of over 15 mm, longest first, each as a box with no height."""
    segments = (pair for layer in ink.layers for stroke in layer.strokes for pair in pairwise(stroke))
    level = shapely.MultiLineString([(start, end) for start, end in segments if start[1] == end[1]])
    joined = shapely.get_parts(shapely.line_merge(shapely.union_all(level)))
    lines = [Box.between(*line.bounds) for line in joined]
    return sorted((line for line in lines if line.width > 15), key=lambda line: -line.width)[:400]
