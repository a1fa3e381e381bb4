"""Seeded chance with one sequence on every Python."""

from __future__ import annotations

import random
from collections.abc import Iterable, Sequence
from typing import TypeVar

T = TypeVar("T")


class Rng:
    """Draws on ``random.random`` alone: Python specifies that sequence, but not those of ``shuffle`` or ``choice``."""

    def __init__(self, *stream: int | str) -> None:
        self.random = random.Random("/".join(map(str, stream))).random

    def below(self, bound: int) -> int:
        return int(self.random() * bound)

    def choice(self, items: Sequence[T]) -> T:
        return items[int(self.random() * len(items))]

    def shuffled(self, items: Iterable[T]) -> list[T]:
        return sorted(items, key=lambda _: self.random())
