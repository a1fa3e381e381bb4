"""Sets of the board's cells, as arrays by row and column."""

from __future__ import annotations

from typing import TypeVar

import numpy as np
from numpy.typing import NDArray

from render.board.tileset import STEPS

Mask = NDArray[np.bool_]
Value = TypeVar("Value", bound=np.generic)

FAR = 10
"""Cells beyond which no distance is told from another."""


def beside(values: NDArray[Value], side: int, outside: int = 0, cells: int = 1) -> NDArray[Value]:
    """For every cell, the value that many cells away on that side of it."""
    (rows, columns), (x, y) = values.shape, STEPS[side]
    around = np.full((rows + 2 * cells, columns + 2 * cells), outside, values.dtype)
    around[cells:-cells, cells:-cells] = values
    return around[cells * (1 + y) :, cells * (1 + x) :][:rows, :columns]


def grown(cells: Mask) -> Mask:
    """The cells together with the eight neighbours of each."""
    tall = cells | beside(cells, 0) | beside(cells, 2)
    return tall | beside(tall, 1) | beside(tall, 3)


def steps_from(cells: Mask) -> NDArray[np.int8]:
    """For every cell, the steps to the nearest of ``cells``, up to ``FAR``. A diagonal step counts as one."""
    steps = np.zeros(cells.shape, np.int8)
    for _ in range(FAR):
        steps += ~cells
        cells = grown(cells)
    return steps
