"""The weigher: each cell's odds, from what is decided so far."""

from __future__ import annotations

import math
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from functools import partial
from itertools import product
from typing import NamedTuple

import numpy as np

from render.board.floor import Floor, Part, Pin
from render.board.placing import place_near
from render.board.style import WIRE, Style
from render.board.tileset import STEPS, TileSet, Wiring, joining, straight
from render.board.weights.kit import Block, Kit
from render.board.weights.scout import Scout
from render.board.weights.shelf import Shelf
from render.board.weights.ways import Bus
from wfc import LargeTile, Odds, Offer, bits, opposite

UNASKED = 1e-7
"""What a tile's weight is multiplied by for each side on which it starts a trace that nothing asks for."""
OFF_THE_WAY = 1e-7
"""What all the tiles that no way has in a cell weigh together. They are drawn only if nothing else fits."""
IN_BUS, ALONE = 0.02, 0.08
"""How much of its weight a small part keeps in a straight trace that has others beside it, and in one that has not."""
BRANCHING = 0.6
"""How much of its weight a joint keeps."""


class Leeway(NamedTuple):
    """What a straight trace has room for in a cell, besides running on."""

    small_parts: float = 0.0
    """The share of their weight that they keep."""
    flanks: tuple[int, ...] = ()
    """The sides to which it could branch."""
    run: int = 0
    """The straight cells that it has for a run of one tile."""


class Weigher:
    """The solver's ``Weights``. A cell's odds are those of a loose end, of an untouched cell, or at last of ground."""

    def __init__(
        self, floor: Floor, style: Style, kit: Kit, shelf: Shelf, scout: Scout, first_round: list[Bus]
    ) -> None:
        self._floor, self._kit, self._tiles, self._scout = floor, kit, kit.tiles, scout
        self._shelf, self._most_joints = shelf, style.traces.most_ends - 2
        self._offsets = [y * floor.columns + x for x, y in STEPS]
        self._longest_run = max(tile.run for tile in kit.tiles.styles)
        self._ground = ground_weights(kit.tiles)
        self._untouched = self._anything(shelf)
        self._is_growing = True
        self._first_round = first_round
        self._domains: Sequence[int] = ()
        self._bus_at: dict[int, Bus] = {}
        self._loose_ends: dict[int, tuple[int, Odds]] = {}
        """For each, the heading of the trace that enters it, and its odds."""
        self._sure: dict[tuple[Wiring, int, Leeway], Odds] = {}

    def odds(self, cell: int) -> Odds:
        return self._loose_ends[cell][1] if cell in self._loose_ends else self._untouched

    def learn(self, domains: Sequence[int], decided: Sequence[int], laid: LargeTile | None) -> Iterable[int]:
        if not self._is_growing:
            return ()
        self._domains = domains
        changed = self._drop_ways(decided, laid)
        if isinstance(laid, Block) and laid.part:
            changed += self._mount(laid.part)
        for cell in decided:
            changed += self._follow(cell)
        while not self._loose_ends:
            buses, self._first_round = self._first_round or self._scout.next_round(domains), []
            if not buses:
                return self._pour_ground()
            self._bus_at.clear()
            changed += (cell for bus in buses for cell in self._set_out(bus))
        return changed

    def _mount(self, part: Part) -> Iterator[int]:
        """A part that stands in the line of a bus has loose ends at once, on its far side."""
        floor = self._floor
        floor.mount(part)
        self._shelf.mounted[part.package] += 1
        self._scout.meet(part)
        for pin in part.pins():
            ahead = floor.number(pin.ahead())
            if (bus := self._bus_at.get(floor.number(pin.cell))) and bus.ways[0].wirings.get(ahead) == straight(
                pin.side
            ):
                floor.waiting[pin.cell] = -1
                if self._domains[ahead].bit_count() > 1:
                    yield self._loosen(ahead, pin.side)

    def _anything(self, shelf: Shelf) -> Odds:
        """While the board grows, an untouched cell could be any tile, or any corner of any part in any turn."""

        def place(part: Part, down: int, right: int, cell: int) -> Block | None:
            row, column = divmod(cell, self._floor.columns)
            middle = replace(part, top=row - down * (part.rows - 1), left=column - right * (part.columns - 1)).middle
            placed = place_near(self._floor, part, middle, shelf.roomy, reach=0)
            return self._kit.part(self._floor, placed) if placed else None

        parts = [replace(part, turn=turn) for sizes in shelf.sizes.values() for part in sizes for turn in range(4)]
        weights = self._tiles.table.adjacency.weights
        corners = list(product(parts, (0, 1), (0, 1)))
        return Odds(weights, (Offer(9 * math.fsum(weights) / len(corners), partial(place, *one)) for one in corners))

    def _pour_ground(self) -> list[int]:
        """No pin has a way left, so no trace will come, and every open cell is nearly sure to be ground."""
        self._is_growing, self._untouched = False, Odds(self._ground)
        # All are equally sure, and such cells go in the order in which they are named: here, outwards from the middle.
        rows, columns = np.indices(self._floor.whole.shape)
        distances = (2 * rows - self._floor.rows) ** 2 + (2 * columns - self._floor.columns) ** 2
        return list(np.argsort(distances, axis=None, kind="stable").tolist())

    def _set_out(self, bus: Bus) -> Iterator[int]:
        """The cell in front of each of its pins becomes a loose end."""
        for way in bus.ways:
            self._bus_at.update(dict.fromkeys([*way.wirings, *way.blocks], bus))
        firsts = [(pin.ahead(), pin.side) for pin in bus.pins] + ([(bus.site, 0)] if bus.site else [])
        for cell, heading in firsts:
            yield self._loosen(self._floor.number(cell), heading)

    def _drop_ways(self, decided: Sequence[int], laid: LargeTile | None) -> list[int]:
        """Keep each bus to the ways that agree with the draw. Returns the loose ends that this weighs anew."""
        changed = []
        for cell in decided:
            self._loose_ends.pop(cell, None)
        for cell in decided:
            if (bus := self._bus_at.get(cell)) and len(bus.ways) > 1:
                if laid and cell in laid.states:
                    ways = [way for way in bus.ways if laid in way.blocks.values()]
                else:
                    wiring = self._tiles.wirings[self._state(cell)]
                    ways = [way for way in bus.ways if way.wirings.get(cell, 0) == THROUGH.get(wiring, wiring)]
                if 0 < len(ways) < len(bus.ways):
                    bus.ways = ways
                    own = [
                        (end, heading) for end, (heading, _) in self._loose_ends.items() if self._bus_at.get(end) is bus
                    ]
                    changed += [self._loosen(*end) for end in own]
        return changed

    def _follow(self, cell: int) -> Iterator[int]:
        """Note a decided cell on the floor, and loosen the open cells that its traces enter."""
        floor, tiles, state = self._floor, self._tiles, self._state(cell)
        place, exits, bus = divmod(cell, floor.columns), tiles.exits[state], self._bus_at.get(cell)
        floor.undecided[place] = False
        floor.leads[place] = exits[0] if state in self._kit.plain_leads and not (bus and bus.is_plain) else -1
        for side in exits:
            near = cell + self._offsets[side]
            if self._domains[near].bit_count() == 1:
                floor.waiting.flat[near] = -1
            elif near not in self._loose_ends:
                if (
                    bus
                    and near not in self._bus_at
                    and (branch := self._scout.from_joint(Pin(place[0], place[1], side), bus))
                ):
                    yield from self._set_out(branch)
                else:
                    yield self._loosen(near, side)

    def _loosen(self, cell: int, heading: int) -> int:
        """Weigh a loose end: each tile and large tile by the ways that have it there."""
        bus = self._bus_at.get(cell)
        wirings: dict[Wiring, float] = defaultdict(float)
        offers = []
        for way in bus.ways if bus else ():
            if block := way.blocks.get(cell):
                offers.append(Offer(way.weight, partial(_as_it_is, block)))
            elif cell in way.wirings:
                wirings[way.wirings[cell]] += way.weight
        if bus and len(wirings) == 1 and not offers:
            [wiring] = wirings
            odds = self._odds_of(
                wiring, heading, self._leeway(cell, heading, bus) if wiring == straight(heading) else PLAIN
            )
        else:
            weights = np.multiply(self._ground, OFF_THE_WAY)
            for wiring, weight in wirings.items():
                weights += np.multiply(self._odds_of(wiring, heading, PLAIN).weights, weight)
            odds = Odds(weights.tolist(), offers)
        self._loose_ends[cell] = heading, odds
        return cell

    def _leeway(self, cell: int, heading: int, bus: Bus) -> Leeway:
        floor, step, wiring, run = self._floor, self._offsets[heading], straight(heading), 0
        if bus.is_plain or floor.to_built.item(cell) < 2:
            return PLAIN
        while run < self._longest_run and all(
            way.wirings.get(onward := cell + (run + 2) * step) == wiring and onward not in way.blocks
            for way in bus.ways
        ):
            run += 1
        if not run or any(way.wirings.get(cell + step) != wiring or cell + step in way.blocks for way in bus.ways):
            return PLAIN
        row, column = divmod(cell, floor.columns)
        flanks = [Pin(row, column, (heading + turn) % 4) for turn in (1, 3) if bus.joints < self._most_joints]
        return Leeway(
            IN_BUS if len(bus.pins) > 1 else ALONE,
            tuple(flank.side for flank in flanks if all(floor.is_free(flank.ahead(cells)) for cells in (1, 2, 3))),
            run if len(bus.pins) > 2 else 0,
        )

    def _odds_of(self, wiring: Wiring, heading: int, leeway: Leeway) -> Odds:
        """Of a cell that is sure of its wiring. The flat tiles that have it share a weight of 1."""
        if (wiring, heading, leeway) not in self._sure:
            tiles, offers = self._tiles, []
            usual = tiles.table.adjacency.weights
            shares = dict.fromkeys(bits(tiles.flat(wiring)), 1.0)
            total = math.fsum(usual[state] for state in shares) or 1
            for state in (state for state, own in enumerate(tiles.wirings) if own == wiring and usual[state]):
                if tiles.bonds[state] and WIRE not in tiles.table.states[state].edges:
                    shares[state] = leeway.small_parts
                elif 1 < tiles.styles[state].run <= leeway.run:
                    offers.append(Offer(usual[state] / total, partial(self._run_of, state, self._offsets[heading])))
            for flank in leeway.flanks:
                shares |= dict.fromkeys(bits(tiles.flat(joining(flank, heading, opposite(heading)))), BRANCHING)
            weights = [
                shares.get(state, 0) * own / total + OFF_THE_WAY * self._ground[state]
                for state, own in enumerate(usual)
            ]
            self._sure[wiring, heading, leeway] = Odds(weights, offers)
        return self._sure[wiring, heading, leeway]

    def _run_of(self, state: int, step: int, first: int) -> Block | None:
        cells = [first + place * step for place in range(self._tiles.styles[state].run)]
        return Block(dict.fromkeys(cells, state)) if self._floor.whole.flat[cells].all() else None

    def _state(self, cell: int) -> int:
        return self._domains[cell].bit_length() - 1


PLAIN = Leeway()
THROUGH = {joining(side, (side + 1) % 4, (side + 3) % 4): straight((side + 1) % 4) for side in range(4)}
"""For the wiring of a joint, that of the straight trace which it taps."""


def ground_weights(tiles: TileSet) -> list[float]:
    """By these a tile starts no trace unless a neighbour needs it to, and a trace that must go on ends soon."""
    weights = tiles.table.adjacency.weights
    return [weight * UNASKED ** len(exits) for weight, exits in zip(weights, tiles.exits, strict=True)]


def _as_it_is(block: Block, cell: int) -> Block:
    return block
