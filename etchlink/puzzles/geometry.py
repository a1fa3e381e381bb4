"""Floods, bit masks and symmetries, which every kind needs.

mask   a set of small numbers, such as numbered cells, as the bits of one integer
"""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from itertools import product
from typing import TypeVar

from etchlink.puzzles.model import Cell

T = TypeVar("T")


def flood(seeds: Iterable[T], neighbours: Callable[[T], Iterable[T]]) -> dict[T, T]:
    """All that can be reached from ``seeds``, nearest first, each with the one before it. A seed has itself."""
    came_from = {seed: seed for seed in seeds}
    queue = list(came_from)
    for here in queue:
        for other in neighbours(here):
            if other not in came_from:
                came_from[other] = here
                queue.append(other)
    return came_from


def components(items: Iterable[T], neighbours: Callable[[T], Iterable[T]]) -> Iterator[dict[T, T]]:
    """The ``flood`` from each of ``items`` that no earlier flood has reached."""
    seen: set[T] = set()
    for item in items:
        if item not in seen:
            component = flood([item], neighbours)
            seen.update(component)
            yield component


def all_cells(width: int, height: int) -> list[Cell]:
    """In reading order."""
    return list(product(range(height), range(width)))


def around(cell: Cell) -> set[Cell]:
    """The four cells that share a side with this one."""
    row, column = cell
    return {(row - 1, column), (row, column - 1), (row, column + 1), (row + 1, column)}


def places_in(rows: Iterable[Iterable[T]]) -> dict[T, list[Cell]]:
    """Where each value of a grid stands, in reading order."""
    places: dict[T, list[Cell]] = {}
    for row, values in enumerate(rows):
        for column, value in enumerate(values):
            places.setdefault(value, []).append((row, column))
    return places


def members(mask: int) -> Iterator[int]:
    """From the lowest up."""
    while mask:
        lowest = mask & -mask
        yield lowest.bit_length() - 1
        mask ^= lowest


def first_member(mask: int) -> int:
    return (mask & -mask).bit_length() - 1


@dataclass(frozen=True)
class Symmetry:
    """One of the eight ways to turn or mirror a grid."""

    width: int
    height: int
    upside_down: bool
    mirrored: bool
    transposed: bool

    def moved(self, cells: Iterable[Cell]) -> list[Cell]:
        """Where the cells land, in reading order."""
        flipped = (
            (self.height - 1 - row if self.upside_down else row, self.width - 1 - column if self.mirrored else column)
            for row, column in cells
        )
        return sorted((column, row) if self.transposed else (row, column) for row, column in flipped)
