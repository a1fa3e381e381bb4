"""Seeded chance, with one sequence on every Python."""

from __future__ import annotations

import random
from collections.abc import Iterable, Sequence
from typing import TypeVar

T = TypeVar("T")


class Chance:
    """A stream of random numbers, named by a seed and a purpose. Drawing from one stream does not affect another.

    It uses ``random.random`` alone: Python specifies that sequence, but not those of ``shuffle`` or ``choice``.
    """

    def __init__(self, *name: int | str) -> None:
        self.share = random.Random("/".join(map(str, name))).random
        """Draws a number from 0 to below 1."""

    def below(self, bound: int) -> int:
        """A whole number from 0 to ``bound - 1``."""
        return int(self.share() * bound)

    def between(self, low: int, high: int) -> int:
        """A whole number, either bound included."""
        return low + self.below(high - low + 1)

    def within(self, low: float, high: float) -> float:
        """A number from ``low`` to ``high`` that need not be whole."""
        return low + self.share() * (high - low)

    def pick(self, items: Sequence[T]) -> T:
        return items[self.below(len(items))]

    def shuffled(self, items: Iterable[T]) -> list[T]:
        return sorted(items, key=lambda _: self.share())


def fresh_seed() -> int:
    """A new random seed, short enough to copy from a sheet."""
    return random.SystemRandom().randrange(1_000_000)
