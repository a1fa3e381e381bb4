"""A Numberlink puzzle: pairs of numbers on a grid, some of whose cells may be blocked."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from typing import Literal, NamedTuple

from etchlink.puzzles.geometry import around, flood
from etchlink.puzzles.model import Answer, Cell, Path

CoverRule = Literal["cover", "free", "no-touch"]


class Pair(NamedTuple):
    label: str
    start: Cell
    end: Cell

    @property
    def ends(self) -> tuple[Cell, Cell]:
        return self.start, self.end


class Letter(NamedTuple):
    row: int
    column: int
    character: str

    @property
    def cell(self) -> Cell:
        return self.row, self.column


@dataclass(frozen=True)
class Numberlink:
    """An answer has one path a pair, in the order of ``pairs``, each from ``start`` to ``end``."""

    width: int
    height: int
    pairs: tuple[Pair, ...]
    blocked: frozenset[Cell] = frozenset()
    rule: CoverRule = "cover"
    holes: frozenset[Cell] = frozenset()
    """Blocked cells that the puzzle's shape encloses, as a ring does, and that are no chip."""
    letters: tuple[Letter, ...] = ()
    """Of a hidden message, sorted by cell. They spell it along the answer."""
    blanks: str = ""
    """The message with ``_`` for each letter."""

    @cached_property
    def outside(self) -> frozenset[Cell]:
        """The blocked cells that are no part of the puzzle's shape: its holes, and those that reach the border.

        The other blocked cells are chips.
        """
        border = (cell for cell in self.blocked if cell[0] in (0, self.height - 1) or cell[1] in (0, self.width - 1))
        return self.holes.union(flood(border, lambda cell: around(cell) & self.blocked))

    @cached_property
    def label_at(self) -> dict[Cell, str]:
        return {cell: pair.label for pair in self.pairs for cell in pair.ends}

    @property
    def number_at(self) -> dict[Cell, str]:
        """Map each clue's cell to its pair's number from 1, for where the labels cannot be written."""
        return {cell: str(number) for number, pair in enumerate(self.pairs, 1) for cell in pair.ends}

    def in_order(self, paths: Iterable[Path]) -> Answer:
        """Sort and turn the paths into an answer: in the order and direction of the pairs."""
        # Each path under both its ends, running away from that end.
        leaving = {way[0]: way for path in paths for way in (path, path[::-1])}
        return tuple(leaving[pair.start] for pair in self.pairs)
