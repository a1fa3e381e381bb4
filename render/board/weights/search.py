"""The one search: everywhere that several traces abreast can get to, with few bends.

A bus's position is the cell that its leftmost lane enters next.
"""

from __future__ import annotations

from dataclasses import dataclass
from functools import cache, cached_property
from typing import NamedTuple

from etchlink.base.chance import Chance
from render.board.floor import BENDING
from render.board.tileset import Wiring, joining
from render.board.window import MIDDLE, OFFSETS, Window, shifted
from wfc import opposite

LEFT, RIGHT = -1, 1
ANYWHERE = -1
"""The set of all positions."""
LONGEST_HOP = 11
"""The most cells that a wire bridges."""


@dataclass(frozen=True, eq=False)
class Move:
    """A step that all the lanes of a bus take together."""

    heading: int
    """The direction of the bus as it begins the move."""
    wirings: dict[int, Wiring]
    """The wiring of each cell that it takes, by the cell's offset from the bus's position."""
    shift: int
    """How far the position moves."""
    length: int
    """Of the bus's middle, in steps along rows and columns."""
    traffic: int
    """``UPRIGHT``, ``SIDEWAYS`` or ``BENDING``."""
    bridged: tuple[int, ...] = ()
    """For a hop, the offsets of the cells that lie under its wire."""


class Goal(NamedTuple):
    bends: int
    heading: int
    position: int


def _move(heading: int, traffic: int, exits: list[tuple[int, ...]]) -> Move:
    """``exits`` has, for each lane from the left, the side by which it leaves each cell that it crosses."""
    wirings: dict[int, Wiring] = {}
    for lane, sides in enumerate(exits):
        offset, entry = lane * OFFSETS[(heading + 1) % 4], opposite(heading)
        for side in sides:
            wirings[offset] = wirings.get(offset, 0) | joining(entry, side)
            offset, entry = offset + OFFSETS[side], opposite(side)
    return Move(heading, wirings, sum(OFFSETS[side] for side in exits[0]), sum(map(len, exits)) // len(exits), traffic)


@cache
def forward(lanes: int, heading: int) -> Move:
    return _move(heading, heading % 2, [(heading,)] * lanes)


@cache
def jog(lanes: int, heading: int, hand: int) -> Move:
    """One cell on and one aside, at 45°."""
    return _move(heading, BENDING, [((heading + hand) % 4, heading)] * lanes)


@cache
def turn(lanes: int, heading: int, hand: int) -> Move:
    """A quarter turn as two bends of 45°; the outer lanes spend longer on the diagonal."""
    aside = (heading + hand) % 4
    from_inside = range(lanes) if hand == LEFT else range(lanes - 1, -1, -1)
    one_diagonal_step = (heading, aside)
    return _move(heading, BENDING, [(aside, *one_diagonal_step * steps) for steps in from_inside])


@cache
def hop(span: int, heading: int) -> Move:
    """One trace goes a cell on, rises as a wire, bridges ``span`` cells and comes down."""
    step = OFFSETS[heading]
    flat = dict.fromkeys((0, step, (span + 2) * step), joining(heading, opposite(heading)))
    return Move(
        heading, flat, (span + 3) * step, span + 3, heading % 2, tuple(cell * step for cell in range(2, span + 2))
    )


class Search:
    """Where a bus can go from the middle of a window. It starts with the straight run; ``bend`` takes it further."""

    def __init__(self, window: Window, heading: int, lanes: int, may_hop: bool) -> None:
        self.window, self.heading, self.lanes = window, heading, lanes
        self._spans = range(1, LONGEST_HOP + 1) if may_hop else range(0)
        self._free = [window.free & ~window.positions(barred[window.area]) for barred in window.floor.barred]
        self._fitting: dict[Move, int] = {}
        self._entered = [{heading: 1 << MIDDLE}]
        """Where a straight run may begin, by the number of bends before it and by its heading."""
        self.reached = [{heading: self._sweep(1 << MIDDLE, forward(lanes, heading))}]
        """Where one may end, in the same way. A position counts only with the fewest bends that reach it."""
        self._known = dict.fromkeys(range(4), 0) | self.reached[0]

    def bend(self) -> None:
        """Go on by one jog, quarter turn or hop, and the straight run after it."""
        entered = dict.fromkeys(range(4), 0)
        for heading, positions in self.reached[-1].items():
            for hand in (LEFT, RIGHT):
                # A jog of one cell would look like a slip of the pen, so it takes two, or leads into a turn.
                jogged = self._sweep(positions, jog(self.lanes, heading, hand))
                entered[heading] |= self._step(jogged, jog(self.lanes, heading, hand))
                entered[(heading + hand) % 4] |= self._step(positions | jogged, turn(self.lanes, heading, hand))
            for span in self._spans:
                entered[heading] |= self._step(positions, hop(span, heading))
        self._entered.append(entered)
        self.reached.append({})
        for heading, positions in entered.items():
            if ends := self._sweep(positions, forward(self.lanes, heading)) & ~self._known[heading]:
                self.reached[-1][heading] = ends
                self._known[heading] |= ends

    def route(self, goal: Goal, chance: Chance) -> list[Move]:
        """One of the lists of moves from the start to a goal. It is found backwards."""
        bends, heading, position = goal
        moves: list[Move] = []
        while True:
            move = forward(self.lanes, heading)
            runs = [run for run in self._runs_back(position, move, self._entered[bends][heading]) if run]
            # A run from the middle half of those that are possible keeps bends away from both the pins and each other.
            run = runs[(len(runs) - 1) * chance.between(2, 6) // 8]
            moves += [move] * run
            position -= run * move.shift
            if not bends:
                return moves[::-1]
            bends -= 1
            bend = chance.pick(self._bends_into(position, heading, self.reached[bends]))
            moves += bend
            heading, position = bend[-1].heading, position - sum(move.shift for move in bend)

    def _bends_into(self, position: int, heading: int, reached: dict[int, int]) -> list[list[Move]]:
        """The bends that lead from a straight run to ``position``, each with its last move first."""
        bends = []
        for hand in (LEFT, RIGHT):
            aside = jog(self.lanes, heading, hand)
            bends += [[aside] * run for run in self._runs_back(position, aside, reached.get(heading, 0)) if run > 1]
            before = (heading - hand) % 4
            corner, aside = turn(self.lanes, before, hand), jog(self.lanes, before, hand)
            if self._arrives(corner, position):
                runs = self._runs_back(position - corner.shift, aside, reached.get(before, 0))
                bends += [[corner, *[aside] * run] for run in runs]
        hops = (hop(span, heading) for span in self._spans)
        return bends or [[move] for move in hops if self._arrives(move, position, reached.get(heading, 0))]

    def _arrives(self, move: Move, position: int, origins: int = ANYWHERE) -> bool:
        """Whether one such move leads from one of ``origins`` to ``position``."""
        return position >= move.shift and bool((self._fits(move) & origins) >> position - move.shift & 1)

    def _runs_back(self, position: int, move: Move, origins: int) -> list[int]:
        """Each number of repeats of a move, 0 included, that leads from one of ``origins`` to ``position``."""
        fits, runs, run = self._fits(move), [], 0
        while True:
            if origins >> position & 1:
                runs.append(run)
            position, run = position - move.shift, run + 1
            if position < 0 or not fits >> position & 1:
                return runs

    def _fits(self, move: Move) -> int:
        """The positions from which the move can be made."""
        if move not in self._fitting:
            fits, free = ANYWHERE, self._free[move.traffic]
            if move.bridged:
                free &= self.window.whole
                crossed = self._crossable[1 - move.heading % 2]
                for offset in move.bridged:
                    is_end = offset in (move.bridged[0], move.bridged[-1])
                    fits &= shifted(crossed if is_end else crossed | free, -offset)
            for offset in move.wirings:
                fits &= shifted(free, -offset)
            self._fitting[move] = fits
        return self._fitting[move]

    @cached_property
    def _crossable(self) -> list[int]:
        """The upright and the sideways traces that a wire may cross. Right beside a part it would look like a short."""
        floor, area = self.window.floor, self.window.area
        allowed = floor.whole[area] & (floor.to_built[area] > 1) & ~floor.promised[area]
        return [self.window.positions(allowed & (floor.leads[area] == traffic)) for traffic in range(2)]

    def _step(self, positions: int, move: Move) -> int:
        return shifted(positions & self._fits(move), move.shift) if positions else 0

    def _sweep(self, positions: int, move: Move) -> int:
        """Where one or more repeats of a move lead."""
        fits, swept = self._fits(move) if positions else 0, 0
        while positions := shifted(positions & fits, move.shift) & ~swept:
            swept |= positions
        return swept
