"""The stages of a solve: which cells are decided by then, which of those are new, and how uncertain the rest are."""

from __future__ import annotations

import math
from bisect import bisect_left
from dataclasses import dataclass
from itertools import accumulate

import numpy as np

from render.board.drawing.sketch import COPPER, SILK
from render.board.figures import circle
from render.board.layout import Board
from render.ink.model import Shape

PART_CELL, GROUND = 0.15, 0.1
"""Progress is measured by what shows. A cell of a part counts as this much of a trace's, and all the bare board
together as this much of all else."""


@dataclass(frozen=True)
class Moment:
    """A stage of the solve, and what to show of the solver there."""

    progress: float = 1.0
    entropy: bool = False
    since: float | None = None
    """An earlier stage. The cells that were decided after it are marked."""


def solver_marks(board: Board, moment: Moment) -> list[Shape]:
    rings = [_entropy_rings(board, moment.progress)] if moment.entropy else []
    return rings if moment.since is None else [*rings, _newest_marks(board, moment.since, moment.progress)]


def step_at(board: Board, progress: float) -> int:
    """The solver's step by which that share of the picture is there."""
    tiles, solution = board.tiles, board.solution
    cells = [cell for cell, step in solution.decided_at.items() if step]
    if progress <= 0 or not cells:
        return 0
    showing = dict.fromkeys(tiles.bare, 0.0) | {tiles.body: PART_CELL}
    shares = [showing.get(solution.states[cell], 1.0) for cell in cells]
    bare = GROUND * (math.fsum(shares) or 1) / max(shares.count(0), 1)
    totals = list(accumulate(share or bare for share in shares))
    return solution.decided_at[cells[bisect_left(totals, progress * totals[-1])]]


def decided_cells(board: Board, progress: float) -> list[int]:
    """In the order in which the solver decided them."""
    if progress >= 1:
        return list(board.solution.decided_at)
    last = step_at(board, progress)
    return [cell for cell, step in board.solution.decided_at.items() if step <= last]


def _entropy_rings(board: Board, progress: float) -> Shape:
    """A ring in each open cell. Its area shows the entropy by which the solver ranked the cell at that stage."""
    grid, entropies = board.grid, board.solution.entropies_after(step_at(board, progress))
    most = max((entropy for *_, entropy in board.solution.entropies), default=0) or 1
    radii = (0.02 + 0.22 * np.sqrt(np.divide(list(entropies.values()), most))) * grid.cell
    centres = grid.centres.reshape(-1, 2)[list(entropies)]
    return Shape(COPPER, lines=tuple(circle(x, y, radius, 45) for (x, y), radius in zip(centres, radii, strict=True)))


def _newest_marks(board: Board, since: float, progress: float) -> Shape:
    """A bright dot on each cell of a trace that was decided between two stages."""
    grid, states = board.grid, board.solution.states
    newest = decided_cells(board, progress)[len(decided_cells(board, since)) :]
    centres = grid.centres.reshape(-1, 2)[[cell for cell in newest if board.tiles.exits[states[cell]]]]
    return Shape(SILK, lines=tuple(circle(x, y, 0.08 * grid.cell, 45) for x, y in centres), width=0.2 * grid.cell)
