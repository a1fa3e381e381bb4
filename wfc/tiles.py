"""Tiles and their edge codes, compiled to an adjacency table."""

from __future__ import annotations

import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from wfc.problem import EAST, NORTH, SOUTH, WEST, Adjacency, TilingError, domain_of, opposite

MAX_STATES = 256


@dataclass(frozen=True)
class Tile:
    name: str
    edges: tuple[int, int, int, int]
    """North, east, south, west."""
    weight: float = 1.0
    """Each of the tile's states gets all of it."""
    turns: int = 4
    """How many quarter turns give a state: 1, 2 or 4."""
    mirror: bool = False

    def __post_init__(self) -> None:
        if not 0 <= self.weight < math.inf:
            raise TilingError(f"tile {self.name} needs a weight of 0 or more, not {self.weight}")
        if self.turns not in (1, 2, 4):
            raise TilingError(f"tile {self.name} needs 1, 2 or 4 turns, not {self.turns}")


class State(NamedTuple):
    """A tile, mirrored left to right or not, and then turned clockwise."""

    tile: Tile
    turn: int
    mirrored: bool
    edges: tuple[int, ...]
    sources: tuple[int, ...]
    """For each side, the side of the tile as written that has come to lie there."""


Contacts = set[tuple[str, int]]
"""Some sides of tiles: each is a tile's name, and a side of the tile as it is written."""


@dataclass(frozen=True)
class TileTable:
    states: tuple[State, ...]
    adjacency: Adjacency

    def showing(self, side: int, code: int) -> int:
        """The states with ``code`` on ``side``."""
        return domain_of(state.edges[side] == code for state in self.states)

    def named(self, *names: str) -> int:
        return domain_of(state.tile.name in names for state in self.states)

    def closed_border(self, code: int) -> tuple[int, ...]:
        """A border along which only ``code`` faces outwards."""
        return tuple(self.showing(side, code) for side in range(4))


def compile_tiles(
    tiles: Sequence[Tile], pairs: Iterable[tuple[int, int]] = (), forbidden: Iterable[tuple[Contacts, Contacts]] = ()
) -> TileTable:
    """Equal codes match, but for ``pairs``: each of those matches only its partner, and a mirror swaps the two.

    In each pair that is ``forbidden``, no contact of one set may touch any of the other, though their codes match.
    """
    partner = partners(pairs)
    states = tuple(state for tile in tiles for state in states_of(tile, partner))
    if len(states) > MAX_STATES:
        raise TilingError(f"the tiles have {len(states)} states in all their turns; the limit is {MAX_STATES}")

    def touching(contacts: Contacts, side: int) -> int:
        return domain_of((state.tile.name, state.sources[side]) in contacts for state in states)

    both_ways = [way for these, those in forbidden for way in ((these, those), (those, these))]
    codes = {code for state in states for code in state.edges}
    allowed = []
    for side in range(4):
        facing = opposite(side)
        bans = [(touching(these, side), touching(those, facing)) for these, those in both_ways]
        showing = {code: domain_of(other.edges[facing] == code for other in states) for code in codes}
        row = []
        for number, state in enumerate(states):
            wanted = partner.get(state.edges[side], state.edges[side])
            neighbours = showing.get(wanted, 0)
            for banning, banned in bans:
                if banning >> number & 1:
                    neighbours &= ~banned
            row.append(neighbours)
        allowed.append(tuple(row))
    return TileTable(states, Adjacency(tuple(state.tile.weight for state in states), tuple(allowed)))


def partners(pairs: Iterable[tuple[int, int]]) -> dict[int, int]:
    """Each paired code, with the one code that it matches."""
    partner: dict[int, int] = {}
    for first, second in pairs:
        for code, other in ((first, second), (second, first)):
            if partner.setdefault(code, other) != other:
                raise TilingError(f"edge code {code} is paired with both {partner[code]} and {other}")
    return partner


def states_of(tile: Tile, partner: dict[int, int]) -> Iterable[State]:
    """A tile's states, the one as written first."""
    for mirrored in (False, True) if tile.mirror else (False,):
        upright = (NORTH, WEST, SOUTH, EAST) if mirrored else (NORTH, EAST, SOUTH, WEST)
        codes = [partner.get(code, code) if mirrored else code for code in tile.edges]
        for turn in range(tile.turns):
            sources = tuple(upright[(side - turn) % 4] for side in range(4))
            yield State(tile, turn, mirrored, tuple(codes[source] for source in sources), sources)
