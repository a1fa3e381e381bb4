"""The three kinds of odds: of a loose end, of a cell that nothing has reached, and of ground."""

from __future__ import annotations

import math
from collections import defaultdict
from dataclasses import replace
from functools import partial
from itertools import product
from typing import NamedTuple

import numpy as np

from render.board.floor import Floor, Part, Pin
from render.board.placing import place_near
from render.board.style import WIRE
from render.board.tileset import Wiring, joining, straight
from render.board.weights.kit import Block, Kit
from render.board.weights.shelf import Shelf
from render.board.weights.ways import Bus
from wfc import Odds, Offer, bits, opposite

UNASKED = 1e-7
"""What a tile's weight is multiplied by for each side on which it starts a trace that nothing asks for."""
OFF_THE_WAY = 1e-7
"""About what all the tiles weigh that no way has in a cell. They are drawn only if nothing else fits."""
IN_BUS, ALONE = 0.02, 0.08
"""How much of its weight a small part keeps in a straight trace that has others beside it, and in one that has not."""
BRANCHING = 0.6
"""How much of its weight a joint keeps."""
PARTS_TO_TILES = 9
"""In an untouched cell, how many times more all the parts weigh than all the tiles."""


class Leeway(NamedTuple):
    """What a straight trace has room for in a cell, besides running on."""

    small_parts: float = 0.0
    """The share of their weight that they keep."""
    flanks: tuple[int, ...] = ()
    """The sides to which it could branch."""
    run: int = 0
    """The straight cells that it has for a run of one tile."""


NO_LEEWAY = Leeway()


def ground_odds(kit: Kit) -> Odds:
    """The odds once growth is over. No tile starts a trace of its own accord, and a trace that must go on ends soon."""
    weights = zip(kit.tiles.table.adjacency.weights, kit.tiles.exits, strict=True)
    return Odds([weight * UNASKED ** len(exits) for weight, exits in weights])


def untouched_odds(floor: Floor, kit: Kit, shelf: Shelf) -> Odds:
    """While the board grows, a cell that nothing has reached could be any tile, or any corner of any part."""

    def place(part: Part, rows_down: int, columns_in: int, cell: int) -> Block | None:
        row, column = divmod(cell, floor.columns)
        middle = replace(part, top=row - rows_down, left=column - columns_in).middle
        placed = place_near(floor, part, middle, shelf.roomy, reach=0)
        return kit.part(floor, placed) if placed else None

    parts = [replace(part, turn=turn) for sizes in shelf.sizes.values() for part in sizes for turn in range(4)]
    corners = [(part, *at) for part in parts for at in product((0, part.rows - 1), (0, part.columns - 1))]
    weights = kit.tiles.table.adjacency.weights
    each = PARTS_TO_TILES * math.fsum(weights) / len(corners)
    return Odds(weights, (Offer(each, partial(place, *corner)) for corner in corners))


class LooseEnds:
    """Weighs a cell that a trace is about to enter."""

    def __init__(self, floor: Floor, kit: Kit, most_joints: int) -> None:
        """``most_joints`` is how many branches one bus may have."""
        self._floor, self._tiles, self._most_joints = floor, kit.tiles, most_joints
        self._off_the_way = np.multiply(ground_odds(kit).weights, OFF_THE_WAY)
        self._longest_run = max(tile.run for tile in kit.tiles.styles)
        self._known: dict[tuple[Wiring, int, Leeway], Odds] = {}

    def odds(self, cell: int, heading: int, bus: Bus | None) -> Odds:
        """Each tile and large tile weighs as much as the ways of the bus that have it there."""
        wirings: dict[Wiring, float] = defaultdict(float)
        offers = []
        for way in bus.ways if bus else ():
            if block := way.blocks.get(cell):
                offers.append(Offer(way.weight, block.placed))
            elif cell in way.wirings:
                wirings[way.wirings[cell]] += way.weight
        if bus and len(wirings) == 1 and not offers:
            [wiring] = wirings
            leeway = self._leeway(cell, heading, bus) if wiring == straight(heading) else NO_LEEWAY
            return self._sure_of(wiring, heading, leeway)
        weights = self._off_the_way.copy()
        for wiring, weight in wirings.items():
            weights += np.multiply(self._sure_of(wiring, heading, NO_LEEWAY).weights, weight)
        return Odds(weights.tolist(), offers)

    def _leeway(self, cell: int, heading: int, bus: Bus) -> Leeway:
        """What may stand in the straight trace at a cell. Nothing may right beside a part, or just before a bend."""
        floor = self._floor
        if bus.is_plain or floor.to_built.item(cell) < 2:
            return NO_LEEWAY
        ahead = bus.straight_after(cell, floor.steps[heading], straight(heading), self._longest_run + 1)
        if ahead < 2:
            return NO_LEEWAY
        row, column = divmod(cell, floor.columns)
        flanks = [Pin(row, column, (heading + turn) % 4) for turn in (1, 3) if bus.joints < self._most_joints]
        return Leeway(
            small_parts=IN_BUS if len(bus.pins) > 1 else ALONE,
            flanks=tuple(flank.side for flank in flanks if all(map(floor.is_free, map(flank.ahead, (1, 2, 3))))),
            run=ahead - 1 if len(bus.pins) > 2 else 0,
        )

    def _sure_of(self, wiring: Wiring, heading: int, leeway: Leeway) -> Odds:
        """The odds of a cell whose wiring is certain. The flat tiles that have that wiring share a weight of 1."""
        if known := self._known.get((wiring, heading, leeway)):
            return known
        tiles, usual, offers = self._tiles, self._tiles.table.adjacency.weights, []
        # For each state that may stand here, the share of its usual weight that it keeps.
        shares = dict.fromkeys(bits(tiles.flat(wiring)), 1.0)
        total = math.fsum(usual[state] for state in shares) or 1
        for state in (state for state, own in enumerate(tiles.wirings) if own == wiring and usual[state]):
            is_small_part = tiles.bonds[state] and WIRE not in tiles.table.states[state].edges
            if is_small_part:
                shares[state] = leeway.small_parts
            elif 1 < tiles.styles[state].run <= leeway.run:
                offers.append(Offer(usual[state] / total, partial(self._run_of, state, heading)))
        for flank in leeway.flanks:
            shares |= dict.fromkeys(bits(tiles.flat(joining(flank, heading, opposite(heading)))), BRANCHING)
        weights = self._off_the_way + [shares.get(state, 0) * weight / total for state, weight in enumerate(usual)]
        odds = self._known[wiring, heading, leeway] = Odds(weights.tolist(), offers)
        return odds

    def _run_of(self, state: int, heading: int, first: int) -> Block | None:
        cells = [first + place * self._floor.steps[heading] for place in range(self._tiles.styles[state].run)]
        return Block(dict.fromkeys(cells, state)) if self._floor.whole.flat[cells].all() else None
