"""The kit: what a preset's tiles can build, and the large tiles that are made of them."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from render.board.floor import SIDEWAYS, UPRIGHT, Floor, Part, Pin
from render.board.style import BLANK, TRACE, WIRE, Style
from render.board.tileset import NO_TRACE, TileSet, Wiring, joining, straight
from wfc import EAST, NORTH, SOUTH, WEST, LargeTile, bits, opposite


@dataclass(frozen=True, eq=False)
class Block(LargeTile):
    """A large tile of a board: a part, a group, a run of one tile, or a wire with its two feet."""

    part: Part | None = None

    def placed(self, cell: int) -> Block:
        """It has its place already, whichever of its cells becomes it."""
        return self


class _HopStates(NamedTuple):
    """The states that make up a wire in one direction. A state is ``None`` if its tile is off."""

    lead: int | None
    rise: int | None
    bridge: int | None
    wire: int | None
    fall: int | None


class Kit:
    def __init__(self, tiles: TileSet, style: Style) -> None:
        self.tiles = tiles
        self.can_run = all(tiles.flat(wiring) for wiring in (NO_TRACE, straight(NORTH), straight(EAST)))
        self.can_bend = all(tiles.flat(joining(side, (side + 1) % 4)) for side in range(4))
        self.can_bend_abreast = self.can_bend and bool(tiles.flat(joining(NORTH, EAST) | joining(SOUTH, WEST)))
        self.plain_leads = {
            state: traffic
            for traffic, heading in ((UPRIGHT, NORTH), (SIDEWAYS, EAST))
            for state in bits(tiles.flat(straight(heading)))
            if not tiles.styles[state].shapes
        }
        """The straight traces with nothing on them, which a wire may bridge, each with the way that it runs."""
        self._groups = {
            name: [tiles.in_line(group.tiles, heading) for heading in range(4)]
            for name, group in style.groups.items()
            if group.on
        }
        self._hops = [
            _HopStates(
                lead=tiles.heaviest(heading, (TRACE, TRACE)),
                rise=tiles.heaviest(heading, (TRACE, WIRE)),
                bridge=tiles.heaviest(heading, (WIRE, WIRE), across=TRACE),
                wire=tiles.heaviest(heading, (WIRE, WIRE), across=BLANK),
                fall=tiles.heaviest(heading, (WIRE, TRACE)),
            )
            for heading in range(4)
        ]
        foot, bridge = self._hops[NORTH].rise, self._hops[NORTH].bridge
        self.hop_weight = 0.0 if foot is None or bridge is None else tiles.table.adjacency.weights[foot]
        """What the foot of a wire weighs, if a wire can bridge a trace."""

    def part(self, floor: Floor, part: Part) -> Block:
        rows, columns = range(part.top, part.top + part.rows), range(part.left, part.left + part.columns)
        states = dict.fromkeys([row * floor.columns + column for row in rows for column in columns], self.tiles.body)
        return Block(states | {floor.number(pin.cell): self.tiles.pins[pin.side] for pin in part.pins()}, part)

    def group(self, name: str, heading: int) -> list[int]:
        """A group's states, from the pin outwards. It has none if it is switched off, or if one of its tiles is."""
        return self._groups[name][heading] if name in self._groups else []

    def hop(self, floor: Floor, start: Pin, span: int) -> Block | None:
        """A cell of trace, and then a wire that bridges ``span`` cells between two feet. ``None`` if a tile is off."""
        lead, rise, bridge, wire, fall = self._hops[start.side]
        cells = [start.ahead(cells) for cells in range(span + 3)]
        states = [lead, rise, *(wire if floor.undecided[cell] else bridge for cell in cells[2:-1]), fall]
        found = {floor.number(cell): state for cell, state in zip(cells, states, strict=True) if state is not None}
        return Block(found) if len(found) == len(cells) else None

    @staticmethod
    def stub(cells: Iterable[int], heading: int) -> dict[int, Wiring]:
        """A straight trace through these cells, with a via in the last."""
        *run, last = cells
        return dict.fromkeys(run, straight(heading)) | {last: joining(opposite(heading))}

    def fits(self, wirings: Mapping[int, Wiring], domains: Sequence[int]) -> bool:
        """Whether each cell still has a state with its wiring."""
        return all(domains[cell] & self.tiles.flat(wiring) for cell, wiring in wirings.items())
