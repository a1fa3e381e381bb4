"""What the solver is given, and what it gives back. Cells are numbered row by row from the top left."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field

from etchlink.errors import UnmetError

NORTH, EAST, SOUTH, WEST = SIDES = 0, 1, 2, 3


class TilingError(UnmetError):
    """The tiles are malformed, or cannot fill the grid as asked."""


def opposite(side: int) -> int:
    return side ^ 2


def domain_of(members: Iterable[bool]) -> int:
    """The domain of the states that are marked."""
    return sum(1 << state for state, member in enumerate(members) if member)


def bits(domain: int) -> Iterator[int]:
    """The states in a domain, lowest first."""
    while domain:
        lowest = domain & -domain
        yield lowest.bit_length() - 1
        domain ^= lowest


@dataclass(frozen=True)
class Adjacency:
    weights: tuple[float, ...]
    """One a state. A state of weight 0 appears only where it is pinned, or in a large tile."""
    allowed: tuple[tuple[int, ...], ...]
    """``allowed[side][state]`` is the domain of the neighbour on that side of that state."""


@dataclass(frozen=True)
class Problem:
    adjacency: Adjacency
    width: int
    height: int
    border: Sequence[int] | None = None
    """For each side, the states that may turn it to the outside or to a masked cell. ``None`` leaves borders open."""
    masked: frozenset[int] = frozenset()
    """Cells that are no part of the grid."""
    pins: Mapping[int, int] = field(default_factory=dict)
    """Cells held to a domain of one state or a few."""

    def __post_init__(self) -> None:
        size, states = self.width * self.height, len(self.adjacency.weights)
        if min(self.width, self.height) < 1:
            raise TilingError(f"a grid of {self.width}×{self.height} has no cells")
        for cell, domain in self.pins.items():
            if not 0 <= cell < size or cell in self.masked:
                raise TilingError(f"the pin at {self.cell_name(cell)} is masked or outside the grid")
            if domain >> states:
                raise TilingError(f"the pin at {self.cell_name(cell)} holds a state that no tile has")

    def cell_name(self, cell: int) -> str:
        return f"row {cell // self.width + 1}, column {cell % self.width + 1}"


@dataclass(frozen=True)
class Solution:
    states: tuple[int, ...]
    """One a cell; -1 where it is masked."""
    decided_at: Mapping[int, int]
    """Every unmasked cell in order, with the step that first decided it. The pins and the border decide at step 0."""
    entropies: Sequence[tuple[int, int, float]]
    """Each time that a cell's entropy changed: the step, the cell, and its new entropy."""

    def entropies_after(self, step: int) -> dict[int, float]:
        """The cells that were open after that step, each with the entropy by which the solver ranked it."""
        return {cell: entropy for at, cell, entropy in self.entropies if at <= step < self.decided_at[cell]}
