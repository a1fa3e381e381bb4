"""References such as R12, lettered on bare cells beside their parts, so that none can collide with anything."""

from __future__ import annotations

import math
from collections import Counter
from itertools import product
from typing import NamedTuple

import numpy as np

from etchlink.base.chance import Chance
from render.board.floor import Cell, Slices, window_of
from render.board.layout import Board
from render.ink.lettering import text_width

HEIGHT, TALLEST = 0.46, 0.67
"""The height of a reference's capitals, in cells. If the pen needs them taller than the tallest, there are none."""

Patch = tuple[int, int, int, int]
"""A box of cells: its top row, its left column, and how many rows and columns it has."""


class _Named(NamedTuple):
    """Something that may get a label."""

    top: int
    left: int
    rows: int
    columns: int
    letters: str
    odds: float
    """The odds that it is labelled where there is room."""
    open_corners: bool = False

    def window(self) -> Slices:
        return window_of(self.top, self.left, self.rows, self.columns)

    def corners(self) -> list[Cell]:
        """Its own cells that a label may take."""
        rows, columns = (self.top, self.top + self.rows - 1), (self.left, self.left + self.columns - 1)
        return list(product(rows, columns)) if self.open_corners else []


class Label(NamedTuple):
    text: str
    height: float
    patch: Patch
    owner: Cell
    """A cell of what it names."""


def labels_for(board: Board, stamped: list[int], least: float) -> list[Label]:
    """The board's references. ``stamped`` are the cells whose tiles are drawn; ``least`` is the smallest lettering."""
    height = max(HEIGHT, least)
    if height > TALLEST:
        return []
    named, bare = _named(board, stamped), board.bare.copy()
    # Parts are numbered down the board, with a series for each prefix.
    counts: Counter[str] = Counter()
    texts = {}
    for part in sorted(named, key=lambda part: (part.top, part.left)):
        counts[part.letters] += 1
        texts[part] = f"{part.letters}{counts[part.letters]}"
        for cell in part.corners():
            bare[cell] = True
    owners = np.full(bare.shape, -1)
    for number, part in enumerate(named):
        owners[part.window()] = number

    labels = []
    for number, part in enumerate(named):
        if not part.letters or Chance("art", board.seed, "label", part.left, part.top).share() >= part.odds:
            continue
        length = math.ceil(text_width(texts[part], height) + 0.3)
        for patch in _patches(part, length):
            around = window_of(*patch, reach=1)
            # A label that touched a second part might be taken to name it.
            if bare[window_of(*patch)].sum() == length and np.isin(owners[around], (-1, number)).all():
                # The cells around it go too, or two labels could read as one.
                bare[around] = False
                labels.append(Label(texts[part], height, patch, (part.top, part.left)))
                break
    return labels


def _named(board: Board, stamped: list[int]) -> list[_Named]:
    """The board's parts, and then the tiles and small parts whose style has letters."""
    share, named = board.style.labels, []
    for part in board.parts:
        package = part.spec
        # A sheet may fit a part to the panel around an inset board, where there are no cells to letter on.
        if board.bare[part.window()].size == part.length * part.depth:
            named.append(
                _Named(part.top, part.left, part.rows, part.columns, package.letters, 2 * share, package.open_corners)
            )
    for cell in stamped:
        if letters := board.tile_at(cell).label:
            cells = (divmod(own, board.grid.columns) for own in board.small_parts.get(cell, [cell]))
            rows, columns = map(set, zip(*cells, strict=True))
            named.append(_Named(min(rows), min(columns), len(rows), len(columns), letters, share))
    return named


def _patches(part: _Named, length: int) -> list[Patch]:
    """Strips of cells that touch the part: in its corners, or else along its long sides, and level before upright."""
    top, left, rows, columns, *_ = part
    if part.open_corners:
        level = [(row, column - length + 1 if column == left else column, 1, length) for row, column in part.corners()]
        return level + [(row - length + 1 if row == top else row, column, length, 1) for row, column in part.corners()]

    def starts(first: int, span: int) -> list[int]:
        """Where a strip could start along a side, the most nearly centred first."""
        return sorted(
            range(first - length + 1, first + span), key=lambda start: abs(2 * (start - first) + length - span)
        )

    level = [(row, column, 1, length) for column in starts(left, columns) for row in (top - 1, top + rows)]
    upright = [(row, column, length, 1) for row in starts(top, rows) for column in (left - 1, left + columns)]
    ends = [(row, column, 1, length) for row in range(top, top + rows) for column in (left - length, left + columns)]
    return level + ends + upright if columns >= rows else ends + upright + level
