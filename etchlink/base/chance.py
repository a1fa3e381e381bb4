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
        return int(self.share() * bound)

    def between(self, low: int, high: int) -> int:
        """A whole number, either bound included."""
        return low + self.below(high - low + 1)

    def within(self, low: float, high: float) -> float:
        return low + self.share() * (high - low)

    def rounded(self, amount: float) -> int:
        """Up or down, so that the mean is ``amount``."""
        return int(amount + self.share())

    def pick(self, items: Sequence[T]) -> T:
        return items[int(self.share() * len(items))]

    def shuffled(self, items: Iterable[T]) -> list[T]:
        return sorted(items, key=lambda _: self.share())


def fresh_seed() -> int:
    """Short enough to copy from a sheet."""
    return random.SystemRandom().randrange(1_000_000)
