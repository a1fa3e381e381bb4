"""Ways: the tiles that a row of pins could lead to, cell by cell. The search finds where; this says with what.

lane        one trace of a bus. Lanes are counted from the left, as the traces leave their pins.
positions   a set of cells as the bits of an integer, so ``&`` keeps those in both sets. See ``window.py``.
waiting     a pin that has no trace yet
promised    a cell that another bus of this round may still take
owner       a number that all the pins of one part share
"""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import cache, lru_cache
from itertools import groupby, pairwise

import numpy as np

from etchlink.base.chance import Chance
from render.board.floor import BENDING, Cell, Floor, Part, Pin, rows_of
from render.board.placing import Placer, Room
from render.board.tileset import STEPS, Wiring, straight
from render.board.weights.kit import Block, Kit
from render.board.weights.search import Goal, Move, Search, forward
from render.board.window import MIDDLE, OFFSETS, STRIDE, Window, nearest, shifted
from wfc import opposite

Row = list[Pin]
"""Pins side by side or in stairs, from the left as their traces leave."""

MOST_WAYS = 2
SHORTEST_FAN = 5
ROOM_FOR_A_BANK = 7
"""The cells that a straight run needs to hold a bank of resistors."""


@dataclass
class Way:
    weight: float = 1.0
    wirings: dict[int, Wiring] = field(default_factory=dict)
    """What each cell on the way holds, by the cell's number."""
    blocks: dict[int, Block] = field(default_factory=dict)
    """The large tiles on the way, each under the loose ends that may become it."""
    dock: tuple[int, ...] = ()
    """The waiting pins that it ends on."""
    length: int = 0
    """The length of its middle lane, in steps along rows and columns."""
    straight: Pin | None = None
    """Its leftmost lane in the middle of a long straight run, if it has one."""


@dataclass
class Bus:
    """Some pins, and the ways that are still open to them."""

    pins: Row
    ways: list[Way]
    site: Cell | None = None
    """For a part that starts a cluster, with no pins to lead to it: the cell that may become it."""
    is_plain: bool = False
    """Nothing may stand in its traces, as in a power rail."""
    is_pair: bool = False
    """Its two traces are drawn close together."""
    joints: int = 0
    owners: set[int] = field(default_factory=set)
    """The owners of the pins that it may join, as ``Floor.owner`` numbers them."""

    def straight_after(self, cell: int, step: int, wiring: Wiring, most: int) -> int:
        """How many cells after this one, up to ``most``, are that straight trace on every way."""
        for count in range(most):
            cell += step
            for way in self.ways:
                if way.wirings.get(cell) != wiring or cell in way.blocks:
                    return count
        return most


class Finder:
    """Finds ways for one row of pins. None is more than ``detour`` cells longer than the shortest line to its end."""

    def __init__(self, floor: Floor, kit: Kit, row: Row, chance: Chance, detour: int, *, may_hop: bool) -> None:
        self._floor, self._kit, self._lanes, self._chance, self._detour = floor, kit, len(row), chance, detour
        self.row = row
        self._can_bend = kit.can_bend if len(row) == 1 else kit.can_bend_abreast
        lead_ins = _lead_ins(row)
        cells = [cell for lane in lead_ins for cell in lane]
        self._is_hemmed_in = not all(map(floor.is_free, cells))
        self._lead_ins = dict.fromkeys(map(floor.number, cells), straight(row[0].side))
        self._window = Window(floor, row[0].ahead(len(lead_ins[0]) + 1))
        self._search = Search(self._window, row[0].side, len(row), may_hop and kit.hop_weight > 0)
        self._placer = Placer(self._window)

    def to_pins(self, most_bends: int, shunned: set[int]) -> list[Way]:
        """The shortest ways to rows of waiting pins, with the fewest bends. ``shunned`` are owners that will not do."""
        floor, area = self._floor, self._window.area
        is_open = ~floor.promised[area]
        for owner in shunned:
            is_open &= floor.owner[area] != owner
        sides = np.where(is_open, floor.waiting[area], -1)
        # For each heading, the positions of the pins that face a bus which comes that way.
        facing: dict[int, int] = {}
        for bends in range(most_bends + 1):
            ways = []
            for heading, reached in self._reached(bends).items():
                if heading not in facing:
                    facing[heading] = self._window.positions(sides == opposite(heading))
                for position in nearest(self._docks(reached, facing[heading], heading))[:1]:
                    goal = Goal(bends, heading, position)
                    dock = tuple(floor.number(end.cell) for end in self._ends(goal))
                    # Chance decides where a route bends, so two tries give the solver a choice.
                    routes = [self._way_to(goal) for _ in range(2 if bends else 1)]
                    ways += [replace(way, dock=dock) for way in routes if way]
            if ways:
                return sorted(ways, key=lambda way: way.length)[:MOST_WAYS]
        return []

    def _docks(self, reached: int, pins: int, heading: int) -> int:
        """Of the positions that the bus has ``reached``, those at which every lane meets one of ``pins``."""
        docks, aside = reached, OFFSETS[(heading + 1) % 4]
        for lane in range(self._lanes):
            docks &= shifted(pins, -lane * aside)
        # A bus that met the middle of a row would leave two scraps of it, so it takes an end if it can.
        in_the_middle = shifted(pins, aside) & shifted(pins, -self._lanes * aside)
        at_an_end = docks & ~in_the_middle
        return at_an_end or docks

    def has_room_ahead(self, room: Room) -> bool:
        """A quick test of whether a part three cells deep could stand anywhere that the bus can get to."""
        # A bus's leftmost lane meets the bottom left corner of a part to its north, and so on round.
        upright, sideways = (self._placer.corners(room, *box) for box in ((3, self._lanes), (self._lanes, 3)))
        corners = upright[0], sideways[1], upright[2], sideways[3]
        return any(corners[heading] & ends for bends in (0, 1) for heading, ends in self._reached(bends).items())

    def to_part(self, part: Part, room: Room, length: int, bends: int) -> Way | None:
        """A way to a new part, about ``length`` cells away. ``part`` is unturned, and has no place yet."""
        goals = []
        for heading, reached in self._reached(bends).items():
            if meetings := _meetings(part, heading, self._lanes):
                turned, first = self._chance.pick(meetings)
                to_first = first.row * STRIDE + first.column
                positions = reached & self._placer.spots(turned, room) << to_first
                goals += [(Goal(bends, heading, at), turned, at - to_first) for at in nearest(positions, length)]
        if not goals:
            return None
        goal, turned, spot = self._chance.pick(goals)
        way, block = self._way_to(goal), self._kit.part(self._floor, self._placer.put(turned, spot))
        if not way or not way.wirings.keys().isdisjoint(block.states):
            return None
        way.blocks |= {self._floor.number(end.cell): block for end in self._ends(goal)}
        return way

    def to_vias(self, length: int, bends: int, domains: Sequence[int]) -> list[Way]:
        """Ways to a row of vias about ``length`` cells away: on a slant, in a wedge, or failing those in a zigzag."""
        floor, window, goals = self._floor, self._window, []
        clear = window.free & window.whole & ~window.positions(floor.barred[BENDING][window.area])
        for heading, reached in self._reached(bends).items():
            for offset in forward(self._lanes, heading).wirings:
                reached &= shifted(clear, -offset) & shifted(clear, -offset - OFFSETS[heading])
            goals += [Goal(bends, heading, position) for position in nearest(reached, length)]
        if not goals:
            return []
        goal = min(self._chance.shuffled(goals), key=lambda goal: abs(self._shortest(goal) - length) // 4)
        if not (way := self._way_to(goal)) or way.length < SHORTEST_FAN:
            return []
        slant, ways = list(range(self._lanes)), []
        wedge, zigzag = list(map(min, slant, slant[::-1])), [lane % 2 for lane in slant]
        for weight, extras in ((1, slant), (1, slant[::-1]), (1, wedge), (0.02, zigzag)):
            ends = zip(self._ends(goal), extras, strict=True)
            lines = [[end.ahead(cells) for cells in range(extra + 1)] for end, extra in ends]
            is_staggered = all(one != other for one, other in pairwise(extras))
            if is_staggered and all(floor.is_free(cell) for line in lines for cell in line):
                stubs = (self._kit.stub(map(floor.number, line), goal.heading) for line in lines)
                ending = {cell: wiring for stub in stubs for cell, wiring in stub.items()}
                if ending.keys().isdisjoint(way.wirings) and self._kit.fits(ending, domains):
                    ways.append(replace(way, weight=weight, wirings=way.wirings | ending))
        return ways

    def _reached(self, bends: int) -> dict[int, int]:
        """For each heading, the positions that the bus can reach with that many bends."""
        if self._is_hemmed_in or (bends and not self._can_bend):
            return {}
        while len(self._search.reached) <= bends:
            self._search.bend()
        return self._search.reached[bends]

    def _ends(self, goal: Goal) -> list[Pin]:
        """The cell that each lane enters at a goal, with its heading."""
        return [Pin(*self._window.cell(goal.position), goal.heading).beside(lane) for lane in range(self._lanes)]

    def _way_to(self, goal: Goal) -> Way | None:
        """The tiles of a route to the goal; or ``None`` if it would cross itself, or go too far round."""
        floor, moves = self._floor, self._search.route(goal, self._chance)
        way = Way(wirings=dict(self._lead_ins), length=sum(move.length for move in moves))
        if way.length > self._shortest(goal) + self._detour:
            return None
        position, cells, longest = MIDDLE, len(self._lead_ins), ROOM_FOR_A_BANK - 1
        for move, repeats in groupby(moves):
            here, count = Pin(*self._window.cell(position), move.heading), len(list(repeats))
            start, (step, wirings) = floor.number(here.cell), _on_floor(move, floor.columns)
            way.wirings |= {start + done * step + offset: own for done in range(count) for offset, own in wirings}
            if move.bridged:
                if count > 1 or not (hop := self._kit.hop(floor, here, len(move.bridged))):
                    return None
                way.blocks[start] = hop
            elif move.traffic != BENDING and count > longest:
                way.straight, longest = Pin(*here.ahead(count // 2 - 1), move.heading), count
            position, cells = position + count * move.shift, cells + count * len(wirings)
        crosses_itself = len(way.wirings) < cells
        return None if crosses_itself else way

    def _shortest(self, goal: Goal) -> float:
        """Steps along rows and columns from the middle of the bus at its start to its middle at a goal."""
        start = Pin(*self._window.cell(MIDDLE), self._search.heading)
        ends = self._ends(goal)
        last_start = start.beside(self._lanes - 1)
        down = ends[0].row + ends[-1].row - start.row - last_start.row
        across = ends[0].column + ends[-1].column - start.column - last_start.column
        return (abs(down) + abs(across)) / 2


def _lead_ins(row: Row) -> list[list[Cell]]:
    """The straight cells that bring each lane level with the foremost. On a turned board, pins stand in stairs."""
    x, y = STEPS[row[0].side]
    depths = [pin.column * x + pin.row * y for pin in row]
    return [
        [pin.ahead(step + 1) for step in range(max(depths) - depth)] for pin, depth in zip(row, depths, strict=True)
    ]


@lru_cache(maxsize=2048)
def _on_floor(move: Move, columns: int) -> tuple[int, list[tuple[int, Wiring]]]:
    """A move's shift, and its cells with their wirings, as offsets between the numbers of a floor's cells."""

    def on_floor(offset: int) -> int:
        rows = round(offset / STRIDE)  # No move goes as much as half a stride to either side.
        return offset + rows * (columns - STRIDE)

    wirings = move.wirings | dict.fromkeys(move.bridged, straight(move.heading))
    return on_floor(move.shift), [(on_floor(offset), wiring) for offset, wiring in wirings.items()]


@lru_cache(maxsize=4096)
def _meetings(part: Part, heading: int, lanes: int) -> list[tuple[Part, Pin]]:
    """Each turn of a part in which a bus with that heading could meet it, with the pin for the bus's leftmost lane."""
    # The bus takes one end of a row or the other. It faces the row, so its leftmost lane meets the last of the pins
    # that it takes: the last of the whole row, or the last of the row's first ``lanes``.
    rows = ((turned, row) for turned, row in part_rows(part) if row[0].side == opposite(heading) and len(row) >= lanes)
    return [(turned, row[at]) for turned, row in rows for at in (-1, lanes - 1)]


@cache
def part_rows(part: Part) -> list[tuple[Part, Row]]:
    """Each turn of a part that has no place yet, with each row of its pins that a bus could meet."""
    turns = (replace(part, turn=turn) for turn in range(4))
    return [(turned, row) for turned in turns for row in rows_of(turned.signal_pins())]
