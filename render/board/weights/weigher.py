"""The weigher: it follows the solver's draws, and knows which cells are the loose ends of which bus."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from typing import NamedTuple

import numpy as np

from render.board.floor import Floor, Part, Pin
from render.board.style import Style
from render.board.tileset import NO_TRACE, joining, straight
from render.board.weights.kit import Block, Kit
from render.board.weights.odds import LooseEnds, ground_odds, untouched_odds
from render.board.weights.scout import Scout
from render.board.weights.shelf import Shelf
from render.board.weights.ways import Bus
from wfc import LargeTile, Odds

TAPPED = {joining(side, (side + 1) % 4, (side + 3) % 4): straight((side + 1) % 4) for side in range(4)}
"""For the wiring of a joint, that of the straight trace which it taps."""


class _End(NamedTuple):
    heading: int
    """The direction of the trace that enters the cell."""
    odds: Odds


class Weigher:
    """The solver's ``Weights``. Cells are known by their numbers, and most methods return those with new odds."""

    def __init__(self, floor: Floor, style: Style, kit: Kit, shelf: Shelf, scout: Scout) -> None:
        self._floor, self._kit, self._shelf, self._scout = floor, kit, shelf, scout
        self._loose_ends = LooseEnds(floor, kit, most_joints=style.traces.most_ends - 2)
        self._ends: dict[int, _End] = {}
        self._elsewhere = untouched_odds(floor, kit, shelf)
        """The odds of every cell that is no loose end."""
        self._is_growing = True
        self._bus_at: dict[int, Bus] = {}
        """The bus of each cell that lies on a way of this round."""
        self._domains: Sequence[int] = ()

    def odds(self, cell: int) -> Odds:
        return self._ends[cell].odds if cell in self._ends else self._elsewhere

    def learn(self, domains: Sequence[int], decided: Sequence[int], laid: LargeTile | None) -> Iterable[int]:
        if not self._is_growing:
            return ()
        self._domains = domains
        for cell in decided:
            self._ends.pop(cell, None)
        changed = [end for cell in decided for end in self._drop_other_ways(cell, laid)]
        if isinstance(laid, Block) and laid.part:
            fed_by = next((self._bus_at[cell] for cell in decided if cell in self._bus_at), None)
            changed += self._mount(laid.part, fed_by)
        for cell in decided:
            changed += self._follow(cell)
        if self._ends:
            return changed
        self._bus_at.clear()
        if buses := self._scout.next_round(domains):
            return [end for bus in buses for end in self._set_out(bus)]
        return self._pour_ground()

    def _drop_other_ways(self, cell: int, laid: LargeTile | None) -> list[int]:
        """Keep a bus to the ways that agree with what a cell has become."""
        bus = self._bus_at.get(cell)
        if not bus or len(bus.ways) == 1:
            return []
        if laid and cell in laid.states:
            agreeing = [way for way in bus.ways if laid in way.blocks.values()]
        else:
            wiring = self._kit.tiles.wirings[self._state(cell)]
            agreeing = [way for way in bus.ways if way.wirings.get(cell, NO_TRACE) == TAPPED.get(wiring, wiring)]
        # If none agrees, a rule of the preset has made this lane stray. The other lanes still need their ways.
        if not agreeing or len(agreeing) == len(bus.ways):
            return []
        bus.ways = agreeing
        return [self._loosen(end, self._ends[end].heading) for end in list(self._ends) if self._bus_at.get(end) is bus]

    def _mount(self, part: Part, fed_by: Bus | None) -> list[int]:
        """Put a new part on the floor. If it stands in the line of a bus, that bus has loose ends on its far side."""
        floor, ends = self._floor, []
        floor.mount(part)
        self._shelf.mounted[part.package] += 1
        self._scout.meet(part, fed_by)
        for pin in part.pins():
            bus, ahead = self._bus_at.get(floor.number(pin.cell)), floor.number(pin.ahead())
            if bus and bus.ways[0].wirings.get(ahead) == straight(pin.side):
                floor.waiting[pin.cell] = -1
                if self._is_open(ahead):
                    ends.append(self._loosen(ahead, pin.side))
        return ends

    def _follow(self, cell: int) -> list[int]:
        """Note a decided cell on the floor, and loosen the open cells that its traces enter."""
        floor, state, bus, ends = self._floor, self._state(cell), self._bus_at.get(cell), []
        row, column = divmod(cell, floor.columns)
        floor.undecided[row, column] = False
        floor.leads[row, column] = -1 if bus and bus.is_plain else self._kit.plain_leads.get(state, -1)
        for side in self._kit.tiles.exits[state]:
            near = cell + floor.steps[side]
            if not self._is_open(near):
                floor.waiting.flat[near] = -1  # If it is a pin, it now has its trace.
            elif near not in self._ends:
                # A trace that leaves every way is the branch of a joint, and needs ways of its own.
                joint = Pin(row, column, side)
                branch = self._scout.from_joint(joint, bus) if bus and near not in self._bus_at else None
                ends += self._set_out(branch) if branch else [self._loosen(near, side)]
        return ends

    def _set_out(self, bus: Bus) -> list[int]:
        """Start a bus: the cell in front of each of its pins becomes a loose end."""
        for way in bus.ways:
            self._bus_at.update(dict.fromkeys([*way.wirings, *way.blocks], bus))
        if bus.site:  # No trace enters it, so any heading will do.
            return [self._loosen(self._floor.number(bus.site), heading=0)]
        return [self._loosen(self._floor.number(pin.ahead()), pin.side) for pin in bus.pins]

    def _pour_ground(self) -> list[int]:
        """No pin has a way left, so no trace will come, and every open cell is nearly sure to be ground."""
        self._is_growing, self._elsewhere = False, ground_odds(self._kit)
        # All are equally sure, and such cells go in the order in which they are named: here, outwards from the middle.
        rows, columns = np.indices(self._floor.whole.shape)
        distances = (2 * rows - self._floor.rows) ** 2 + (2 * columns - self._floor.columns) ** 2
        return list(np.argsort(distances, axis=None, kind="stable").tolist())

    def _loosen(self, cell: int, heading: int) -> int:
        self._ends[cell] = _End(heading, self._loose_ends.odds(cell, heading, self._bus_at.get(cell)))
        return cell

    def _is_open(self, cell: int) -> bool:
        return self._domains[cell].bit_count() > 1

    def _state(self, cell: int) -> int:
        return self._domains[cell].bit_length() - 1
