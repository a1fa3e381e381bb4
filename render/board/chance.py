"""Seeded chance for the art."""

from __future__ import annotations

import random
from collections.abc import Sequence
from typing import TypeVar

import numpy as np
from numpy.typing import NDArray

T = TypeVar("T")


class Chance:
    """One stream a purpose, drawn from ``random.random`` alone, whose sequence Python specifies."""

    def __init__(self, seed: int | str, purpose: str) -> None:
        self.share = random.Random(f"art/{seed}/{purpose}").random

    def between(self, low: int, high: int) -> int:
        """A whole number, either bound included."""
        return low + int(self.share() * (high - low + 1))

    def pick(self, items: Sequence[T]) -> T:
        return items[self.between(0, len(items) - 1)]

    def rounded(self, amount: float) -> int:
        """Up or down, so that the mean is ``amount``."""
        return int(amount + self.share())

    def hills(self, rows: int, columns: int, span: float) -> NDArray[np.float64]:
        """A smooth field from 0 to 1, with hills about ``span`` cells apart."""
        down, across = np.arange(rows) / span, np.arange(columns) / span
        knots = np.array([[self.share() for _ in range(int(across[-1]) + 2)] for _ in range(int(down[-1]) + 2)])
        row, column = down.astype(int), across.astype(int)
        strips = knots[row] + (knots[row + 1] - knots[row]) * (down - row)[:, None]
        return np.asarray(strips[:, column] + (strips[:, column + 1] - strips[:, column]) * (across - column))
