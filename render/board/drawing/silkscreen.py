"""References such as R12, lettered on bare cells beside their parts, so that none can collide with anything."""

from __future__ import annotations

import math
from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from etchlink.base.chance import Chance
from render.board.layout import Board
from render.board.packages import PACKAGES
from render.board.tidying.nets import small_parts
from render.ink.lettering import text_width

HEIGHT, TALLEST = 0.46, 0.67
"""Of a reference's capitals, in cells. If the pen cannot letter them under the tallest, there are none."""


class Named(NamedTuple):
    """Something that may get a label, and the box of its cells."""

    letters: str
    top: int
    left: int
    rows: int
    columns: int
    odds: float
    """Of its being labelled where there is room."""
    open_corners: bool = False

    def corners(self) -> list[tuple[int, int]]:
        """Its own cells that a label may take."""
        columns, rows = (self.left, self.left + self.columns - 1), (self.top, self.top + self.rows - 1)
        return [(x, y) for y in rows for x in columns] if self.open_corners else []


class Label(NamedTuple):
    text: str
    height: float
    left: int
    top: int
    columns: int
    rows: int
    owner: tuple[int, int]
    """The row and column of a cell of what it names."""

    def cells(self, board_columns: int) -> list[int]:
        return [(self.top + y) * board_columns + self.left + x for y in range(self.rows) for x in range(self.columns)]


def labels_for(board: Board, stamped: list[int], least: float) -> list[Label]:
    """``stamped`` are the cells whose tiles are drawn, and ``least`` is the smallest legible height."""
    tiles, states, share = board.tiles, board.solution.states, board.style.labels
    named = [
        Named(package.letters, part.top, part.left, part.rows, part.columns, 2 * share, package.open_corners)
        for part in board.parts
        for package in [PACKAGES[part.package]]
        # A sheet may fit a part to the panel around an inset board, where there are no cells to letter on.
        if board.floor.whole[part.window()].size == part.length * part.depth
    ]
    part_at = {cell: part for part in small_parts(tiles, states, board.grid.columns) for cell in part}
    for cell in stamped:
        if letters := tiles.styles[states[cell]].label:
            rows, columns = zip(*(divmod(own, board.grid.columns) for own in part_at.get(cell, [cell])), strict=True)
            named.append(Named(letters, min(rows), min(columns), len(set(rows)), len(set(columns)), share))
    bare = board.cells_with([tiles.bare(state) for state in range(len(tiles.styles))])
    return _place_labels(named, bare & board.floor.whole, least, board.seed)


def _place_labels(named: Sequence[Named], bare: NDArray[np.bool_], least: float, seed: int | str) -> list[Label]:
    """Number parts down the board, a series to each prefix."""
    height = max(HEIGHT, least)
    if height > TALLEST:
        return []
    bare = bare.copy()
    counts: Counter[str] = Counter()
    texts = {}
    for part in sorted(named, key=lambda part: (part.top, part.left)):
        counts[part.letters] += 1
        texts[part] = f"{part.letters}{counts[part.letters]}"
        for x, y in part.corners():
            bare[y, x] = True
    # Each cell's part, within a blank ring. A label that touched a second part might be taken to name it.
    owners = np.full((bare.shape[0] + 2, bare.shape[1] + 2), -1)
    for number, part in enumerate(named):
        owners[part.top + 1 : part.top + part.rows + 1, part.left + 1 : part.left + part.columns + 1] = number
    labels = []
    for number, part in enumerate(named):
        if not part.letters or Chance("art", seed, "label", part.left, part.top).share() >= part.odds:
            continue
        length = math.ceil(text_width(texts[part], height) + 0.3)
        for left, top, columns, rows in _spots(part, length):
            room = bare[top : top + rows, left : left + columns]
            around = owners[top : top + rows + 2, left : left + columns + 2]
            if min(left, top) >= 0 and room.size == length and room.all() and np.isin(around, (-1, number)).all():
                # The cells around it go too, or two labels could read as one.
                bare[max(top - 1, 0) : top + rows + 1, max(left - 1, 0) : left + columns + 1] = False
                labels.append(Label(texts[part], height, left, top, columns, rows, (part.top, part.left)))
                break
    return labels


def _spots(part: Named, length: int) -> Iterator[tuple[int, int, int, int]]:
    """Strips of cells that touch the part: in its corners, then along its long sides, and level before upright."""
    left, top, columns, rows = part.left, part.top, part.columns, part.rows
    yield from ((x - length + 1 if x == left else x, y, length, 1) for x, y in part.corners())
    yield from ((x, y - length + 1 if y == top else y, 1, length) for x, y in part.corners())
    if part.open_corners:
        return

    def starts(first: int, span: int) -> list[int]:
        return sorted(
            range(first - length + 1, first + span), key=lambda start: abs(2 * (start - first) + length - span)
        )

    level = [(x, y, length, 1) for x in starts(left, columns) for y in (top - 1, top + rows)]
    upright = [(x, y, 1, length) for y in starts(top, rows) for x in (left - 1, left + columns)]
    ends = [(x, y, length, 1) for y in range(top, top + rows) for x in (left - length, left + columns)]
    yield from level + ends + upright if columns >= rows else ends + upright + level
