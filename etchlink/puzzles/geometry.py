"""Floods, bit masks and symmetries, which every kind needs.

mask   a set of small numbers, such as numbered cells, as the bits of one integer
"""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import reduce
from itertools import pairwise, product
from operator import or_
from typing import TypeVar

from etchlink.puzzles.model import Cell

T = TypeVar("T")


def flood(seeds: Iterable[T], neighbours: Callable[[T], Iterable[T]]) -> dict[T, T]:
    """Find all that can be reached from ``seeds``, nearest first.

    The result maps each item to the one that it was reached from, and each seed to itself.
    """
    came_from = {seed: seed for seed in seeds}
    queue = list(came_from)
    for here in queue:
        for other in neighbours(here):
            if other not in came_from:
                came_from[other] = here
                queue.append(other)
    return came_from


def components(items: Iterable[T], neighbours: Callable[[T], Iterable[T]]) -> Iterator[dict[T, T]]:
    """Yield each connected group of ``items``, as the ``flood`` from its first item."""
    seen: set[T] = set()
    for item in items:
        if item not in seen:
            component = flood([item], neighbours)
            seen.update(component)
            yield component


def all_cells(width: int, height: int) -> list[Cell]:
    """List every cell of a grid, in reading order."""
    return list(product(range(height), range(width)))


def around(cell: Cell) -> set[Cell]:
    """The four cells that share a side with this one."""
    row, column = cell
    return {(row - 1, column), (row, column - 1), (row, column + 1), (row + 1, column)}


def places_in(rows: Iterable[Iterable[T]]) -> dict[T, list[Cell]]:
    """Map each value in a grid to the cells that hold it, in reading order."""
    places: dict[T, list[Cell]] = {}
    for row, values in enumerate(rows):
        for column, value in enumerate(values):
            places.setdefault(value, []).append((row, column))
    return places


def span_around(indices: Sequence[int], reach: int, length: int) -> range:
    """The rows (or columns) that lie between ``indices`` or within ``reach`` of them, on a side of this ``length``."""
    return range(max(min(indices) - reach, 0), min(max(indices) + reach + 1, length))


def equal_parts(items: Sequence[T], count: int) -> list[Sequence[T]]:
    """Cut ``items`` into ``count`` stretches that are as nearly equal in length as can be."""
    cuts = [len(items) * index // count for index in range(count + 1)]
    return [items[start:stop] for start, stop in pairwise(cuts)]


def members(mask: int) -> Iterator[int]:
    """Yield the numbers in a mask, from the lowest up: ``0b1010`` gives 1 and 3."""
    while mask:
        lowest = mask & -mask  # Only its lowest set bit.
        yield lowest.bit_length() - 1
        mask ^= lowest


def first_member(mask: int) -> int:
    """The lowest number in a mask: ``0b1010`` gives 1."""
    return (mask & -mask).bit_length() - 1


def mask_of(numbers: Iterable[int]) -> int:
    """The mask that holds these numbers: 1 and 3 give ``0b1010``."""
    return union(1 << number for number in numbers)


def union(masks: Iterable[int]) -> int:
    """The mask of all that is in any of ``masks``."""
    return reduce(or_, masks, 0)


@dataclass(frozen=True)
class Symmetry:
    """One of the eight ways to turn or mirror a grid."""

    width: int
    height: int
    upside_down: bool
    mirrored: bool
    transposed: bool

    def moved(self, cells: Iterable[Cell]) -> list[Cell]:
        """List where the cells land once the grid is turned or mirrored, in reading order."""
        landed = []
        for row, column in cells:
            if self.upside_down:
                row = self.height - 1 - row
            if self.mirrored:
                column = self.width - 1 - column
            landed.append((column, row) if self.transposed else (row, column))
        return sorted(landed)
