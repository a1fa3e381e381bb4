"""A part-solved Numberlink.

piece   cells that drawn links join; an empty cell is one, and the two growing ends of a pair count as one
tip     a cell at which a piece must still grow
head    a tip of a piece that holds a number
mate    the other tip of the same piece; an empty cell is its own mate
open    said of a link that is neither drawn nor closed
clash   a rule that joining two pieces would break

What anyone can see from the lines on the sheet, such as that a cell is full, closes a link at once and takes no
step. The reason is kept, and the step that comes to rely on it gives it.
"""

from __future__ import annotations

from collections.abc import Sequence
from functools import partial
from itertools import chain
from typing import NamedTuple, TypeVar

from etchlink.puzzles.geometry import mask_of, members
from etchlink.puzzles.model import Mark
from etchlink.puzzles.numberlink.grid import Ends, SpotGrid, link_between

T = TypeVar("T")

PLAIN, NUMBERS, LOOP, TOUCH = range(4)
"""The kinds of reason, from the most obvious to the least."""
NO_PAIR = -1


class Reason(NamedTuple):
    """Why a link is no longer open."""

    kind: int
    first: int = 0
    second: int = 0
    """The two pairs that would be joined, or the two spots that would touch."""


# The plain reasons: the link is drawn, one of its cells is full, or a step ruled it out. The numbers tell them apart.
DRAWN, FULL, RULED_OUT = Reason(PLAIN, 1), Reason(PLAIN, 2), Reason(PLAIN, 3)
CLOSES_LOOP = Reason(LOOP)

Shut = list[tuple[int, Reason]]
"""A cell's closed sides, each as a step and a reason. Walls and full cells need no word, and are left out."""


def least_obvious(shut: Shut) -> int:
    """The kind of the least obvious reason among a cell's closed sides."""
    return max([reason.kind for _, reason in shut]) if shut else PLAIN


def copied(original: T) -> T:
    """Copy a position or a weave, to try something on. The copy gets its own lists, and shares all else."""
    twin = object.__new__(type(original))
    for name, value in vars(original).items():
        setattr(twin, name, value[:] if type(value) is list else value)
    return twin


class Forced(NamedTuple):
    """A forced cell's links, each followed for as long as the way on is plain to see."""

    spot: int
    pair: int
    was_empty: bool
    exits: list[int]
    shut: Shut
    runs: list[list[int]]
    """For each exit taken, the spots that the path then passes. A clash at the cell leaves the last exit untaken."""
    marks: list[Mark]


class Position:
    def __init__(self, grid: SpotGrid, ends: Ends, labels: Sequence[str], *, covers: bool, no_touching: bool) -> None:
        self.grid, self.labels = grid, labels
        self.covers, self.no_touching = covers, no_touching
        """What the deductions may take for granted of the answer."""
        self.state: list[Reason | None] = [None] * (2 * grid.size)
        """By link: ``None`` while open, ``DRAWN``, or why it was closed."""
        self.need = [2 if usable else 0 for usable in grid.usable]
        self.room = list(map(len, grid.neighbours))
        """By spot: the links that it still lacks, and its open ones."""
        self.mate, self.pair = list(range(grid.size)), [NO_PAIR] * grid.size
        self.body, self.halo = grid.bits[:], grid.halos[:]
        """By tip or empty cell: its piece's other tip, pair and cells, and the neighbours of those cells."""
        self.passable = [grid.mask & grid.mask >> 1, grid.mask & grid.mask >> grid.stride]
        self.drawn = [0, 0]
        """Each has two masks, for links to the right and downwards: the spots where that is not closed, or is drawn."""
        self.clues = self.tips = self.claimed = mask_of(chain(*ends))
        """The masks of the printed numbers, of the tips, and of the cells whose number is known."""
        self.open_links, self.unjoined = len(grid.links), len(ends)
        self.stuck = 0
        """A spot with fewer open links than it lacks, which shows that no answer is left."""
        self.changed = 0
        """Spots whose links or pieces have changed since the what-ifs last looked."""
        self.forced: list[list[int]] = [[], [], [], []]
        """Spots with no link to spare. They start in the first list, and move on by their least obvious reason."""
        self.dead_ends: list[int] = []
        self.fruitless: dict[tuple[int, bool], tuple[int, int]] = {}
        """By link and guess: the spots that a what-if looked at in vain, and the steps that it was allowed."""
        self.what_ifs = 0
        for number, (start, end) in enumerate(ends):
            self.need[start] = self.need[end] = 1
            self._unite(start, end, number)
        for spot in reversed(grid.spots):
            if self.room[spot] <= 2:
                self._review(spot)
        for start, end in reversed(ends):
            self._close_clashes(start)
            self._close_clashes(end)

    def open_count(self) -> int:
        """Count the open links; 0 once every pair is joined, or once no answer is left."""
        return self.open_links if self.unjoined and not self.stuck else 0

    def trial(self) -> Position:
        """Make a copy to follow a guess on, with nothing yet forced or changed."""
        twin = copied(self)
        twin.forced, twin.dead_ends, twin.changed = [[]], [], 0
        return twin

    def exits(self, spot: int) -> list[int]:
        """The neighbours that open links lead to."""
        return [other for other, link in self.grid.sides[spot] if self.state[link] is None]

    def reason(self, spot: int, other: int) -> Reason:
        """The most obvious reason, as things stand, why a link between two unfinished cells is closed."""
        reason = self.state[link_between(spot, other)]
        assert reason
        pair, other_pair = self.pair[spot], self.pair[other]
        if NO_PAIR not in (pair, other_pair) and pair != other_pair:
            return Reason(NUMBERS, pair, other_pair)
        return reason

    def shut(self, spot: int) -> Shut:
        """List a cell's closed sides that face an unfinished cell, each as a step and the reason that it is closed."""
        return [
            (other - spot, self.reason(spot, other))
            for other, link in self.grid.sides[spot]
            if self.need[other] and self.state[link] and self.state[link] is not DRAWN
        ]

    def ways(self, links: list[int]) -> dict[int, int]:
        """Map each of the four steps to the mask of the spots that have one of ``links`` in that direction.

        ``links`` is ``passable`` or ``drawn``.
        """
        (rightward, downward), stride = links, self.grid.stride
        return {-stride: downward << stride, -1: rightward << 1, 1: rightward, stride: downward}

    def settle(self, spot: int, other: int, on: bool) -> Mark:
        """Draw an open link if ``on``, or else close it."""
        return self.draw(spot, other) if on else self.rule_out(spot, other)

    def draw(self, spot: int, other: int) -> Mark:
        """Draw an open link, which joins two pieces, and close the links that this plainly rules out."""
        link, bits, state, need = link_between(spot, other), self.grid.bits, self.state, self.need
        state[link] = DRAWN
        self.drawn[link % 2] |= bits[link // 2]
        self.open_links -= 1
        both = bits[spot] | bits[other]
        self.tips ^= both  # A tip is one no longer, and an empty cell becomes one.
        tip, other_tip = tips = [self.mate[spot], self.mate[other]]
        self.changed |= both | bits[tip] | bits[other_tip]
        if tip == other:  # The two ends of a pair have met.
            self.unjoined -= 1
            tips = []
        else:
            self._unite(spot, other, max(self.pair[spot], self.pair[other]))  # Any pair is more than ``NO_PAIR``.
        for end in (spot, other):
            need[end] -= 1
            self.room[end] -= 1
            if need[end]:
                self._review(end)
                continue
            for beside, side in self.grid.sides[end]:
                if state[side] is None:
                    self._close(end, beside, side, FULL)
        for tip in tips:
            self._close_clashes(tip)
        if any(self.forced[PLAIN + 1 :]):
            # A forced cell that waits its turn may have a plainer reason, now that a neighbour is full or numbered.
            for changed in (spot, other, *tips):
                for near in (changed, *self.grid.neighbours[changed]):
                    if need[near] and self.room[near] == need[near]:
                        self._review(near)
        return self.grid.marks[link, True]

    def rule_out(self, spot: int, other: int) -> Mark:
        """Close an open link."""
        link = link_between(spot, other)
        self._close(spot, other, link, RULED_OUT)
        return self.grid.marks[link, False]

    def clash(self, spot: int, other: int) -> Reason | None:
        """Why the pieces at two tips or empty cells cannot be joined there, if they cannot."""
        mate, pair, other_pair = self.mate[spot], self.pair[spot], self.pair[other]
        if mate == other:
            return CLOSES_LOOP if pair == NO_PAIR else None
        if pair != NO_PAIR and other_pair != NO_PAIR:
            return Reason(NUMBERS, pair, other_pair)
        if not self.no_touching:
            return None
        neighbours, body = self.grid.neighbours, self.body[spot]
        if pair != NO_PAIR and mate in neighbours[spot]:
            return Reason(TOUCH, spot, mate)  # The pair's two heads lie side by side, so they must join each other.
        contacts = self.halo[other] & body
        if contacts == self.grid.bits[spot] and self.mate[other] == other:
            return None  # The usual case: an empty cell that touches the piece only at this tip.
        # Cells side by side in one path are linked. Only the far tips still can be, and only to finish a pair.
        far_tips = (mate, self.mate[other]) if pair != other_pair else None
        # Of several touches, a hint should name the nearest.
        for own in sorted(members(contacts), key=partial(self.grid.distance, spot)):
            for theirs in neighbours[own]:
                if self.body[other] >> theirs & 1 and (own, theirs) not in ((spot, other), far_tips):
                    return Reason(TOUCH, own, theirs)
        return None

    def _unite(self, spot: int, other: int, pair: int) -> None:
        """Make one piece, which belongs to ``pair``, of those at ``spot`` and ``other``. Their mates are its tips."""
        tip, other_tip = self.mate[spot], self.mate[other]
        body = self.body[tip] = self.body[other_tip] = self.body[spot] | self.body[other]
        self.halo[tip] = self.halo[other_tip] = self.halo[spot] | self.halo[other]
        self.mate[tip], self.mate[other_tip] = other_tip, tip
        self.pair[tip] = self.pair[other_tip] = pair
        if pair != NO_PAIR:
            self.claimed |= body

    def _close_clashes(self, tip: int) -> None:
        """Close each open link at ``tip`` that would break a rule."""
        for other, link in self.grid.sides[tip]:
            if self.state[link] is None and (reason := self.clash(tip, other)):
                self._close(tip, other, link, reason)

    def _close(self, spot: int, other: int, link: int, reason: Reason) -> None:
        """Close the link between two spots for this ``reason``, and note if that leaves either short of open links."""
        bits, room, need = self.grid.bits, self.room, self.need
        self.state[link] = reason
        self.passable[link % 2] ^= bits[link // 2]
        self.open_links -= 1
        self.changed |= bits[spot] | bits[other]
        for end in (other, spot):
            room[end] -= 1
            if need[end] and room[end] <= need[end]:
                self._review(end)

    def _review(self, spot: int) -> None:
        """Note a spot that has become a dead end, forced or stuck."""
        need, room = self.need[spot], self.room[spot]
        if need == 2 and not self.covers:
            if room == 1:
                self.dead_ends.append(spot)
        elif room == need:
            self.forced[PLAIN].append(spot)
        elif room < need and not self.stuck:
            self.stuck = spot
