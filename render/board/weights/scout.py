"""The scout: which pins to search from next, and on which errand. It lays nothing.

A row of pins goes down the list of errands until all its pins have a way. Wide buses come early, so that single traces
fall in around them. The scout sends out a round of buses, and the next round once the solver has finished those.
"""

from __future__ import annotations

from collections import deque
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from itertools import groupby, islice

from etchlink.base.chance import Chance
from render.board.fixed.furnishing import Fixed
from render.board.floor import Cell, Floor, Part, Pin, rows_of
from render.board.placing import Room
from render.board.style import Style
from render.board.weights.errands import Errands
from render.board.weights.kit import Kit
from render.board.weights.shelf import TIGHT, Shelf
from render.board.weights.targets import MOST_PARTS, Targets
from render.board.weights.ways import Bus, Row, Way

FIRST_SITES, LATER_SITES = 17, 4
"""Cells between the places where a part may start a cluster: at first, and once the buses have stopped spreading."""
CELLS_A_START = 5000
"""For each so many of a board's cells, one more of the later clusters starts in the same round."""
FAR_APART = 8
"""Cells around a part that starts one of the first clusters."""
SMALL_CHIP, LARGE_CHIP = 10, 16
"""The pins of the least chip that takes a capacitor, and of the least that takes companions."""


@dataclass(eq=False)
class _Queue:
    """The rows that wait for one errand."""

    errand: Callable[[Row], Bus | None]
    elbow_room: int
    """Cells that a row must be from every other way of the round."""
    then: _Queue | None = None
    """Where a row goes if the errand finds it no way."""
    one_by_one: bool = False
    rows: deque[Row] = field(default_factory=deque)

    def add(self, rows: Iterable[Row]) -> None:
        self.rows.extend([[pin] for row in rows for pin in row] if self.one_by_one else rows)


class Scout:
    def __init__(self, floor: Floor, style: Style, kit: Kit, shelf: Shelf, seed: int | str) -> None:
        self._floor, self._kit, self._shelf, self._seed = floor, kit, shelf, seed
        self._targets = Targets(floor, style.buses, kit, shelf, seed)
        self._errands = errands = Errands(floor, style, kit, shelf, self._targets)
        endings = _Queue(errands.ending, elbow_room=1, one_by_one=True)
        fans = _Queue(errands.fan, elbow_room=4, then=endings)
        singles = _Queue(errands.single, elbow_room=3, then=fans)
        self._branches = _Queue(errands.branch, elbow_room=6, then=singles)
        minors = _Queue(errands.minor, elbow_room=10, then=self._branches)
        self._trunks = _Queue(errands.trunk, elbow_room=12, then=minors)
        fixed_branches = _Queue(errands.branch, elbow_room=6, then=self._branches)
        self._fixed_trunks = _Queue(errands.trunk, elbow_room=8, then=fixed_branches)
        """The long rows of what is fixed go first, or other buses would cut across in front of them."""
        self._lones = _Queue(errands.lone, elbow_room=14, then=endings, one_by_one=True)
        self._companions = _Queue(errands.companion, elbow_room=10)
        self._decouplings = _Queue(errands.decouple, elbow_room=0)
        self._tails = _Queue(errands.tail, elbow_room=0, then=endings, one_by_one=True)
        self._queues = [
            self._tails,
            self._decouplings,
            self._companions,
            self._lones,
            self._fixed_trunks,
            fixed_branches,
            self._trunks,
            minors,
            self._branches,
            singles,
            fans,
            endings,
        ]
        """The queues, in the order in which they are served."""
        sites = shelf.sites(LATER_SITES if shelf.roomy != TIGHT else 2, seed)
        rooms = dict.fromkeys((shelf.roomy, Room(min(shelf.roomy.gap, 3), min(shelf.roomy.apron, 3))))
        self._sites = deque((site, room) for room in rooms for site in sites)
        self._first_round: list[Bus] = []
        self.buses: list[Bus] = []
        """All the buses that have been sent out."""

    def begin(self, fixed: Fixed, has_subject: bool) -> None:
        """Take in what is on the floor already, and find the first round: parts that start clusters here and there."""
        floor, shelf = self._floor, self._shelf
        leads = [landing.pin for landing in fixed.landings if floor.holds(landing.pin.cell)]
        self._lones.add([leads])
        for part in floor.parts:
            self.meet(part)
        self._fixed_trunks.add(self._trunks.rows)
        self._trunks.rows.clear()
        met = {*leads, *self._targets.part_of}
        for _, pins in groupby((pin for pin in floor.pins if pin not in met), lambda pin: floor.owner[pin.cell]):
            self._fixed_trunks.add(rows_of(pins))
        self._first_round = self._start(shelf.subjects()) if has_subject else []
        for site in shelf.sites(FIRST_SITES, self._seed):
            self._first_round += self._start_at(site, Room(FAR_APART, shelf.roomy.apron))

    def meet(self, part: Part, fed_by: Bus | None = None) -> None:
        """Take in a part that is now on the floor, with any bus that it grew on."""
        pins, tails = list(filter(self._is_on_board, part.signal_pins())), part.tails()
        rows = Chance("art", self._seed, "rows", *part.middle).shuffled(rows_of(pins))
        if part.spec.is_chip and len(pins) >= SMALL_CHIP:
            self._decouplings.add(rows)
        if part.spec.is_chip and len(pins) >= LARGE_CHIP:
            self._companions.add(rows)
        self._targets.part_of |= dict.fromkeys(part.pins(), part)
        self._targets.sources[part] = fed_by.owners if fed_by else set()
        self._tails.add([list(filter(self._is_on_board, tails))])
        # Every pin of a small part would be missed.
        (self._lones if len(pins) <= 2 else self._trunks).add(rows)

    def next_round(self, domains: Sequence[int]) -> list[Bus]:
        """The buses of the first queue that finds any. An empty list means that the board has stopped growing."""
        self._targets.domains = domains
        if self._first_round:
            buses, self._first_round = self._first_round, []
            return buses
        self._floor.promised.fill(False)
        for queue in self._queues:
            # Once the wide buses have stopped spreading, new clusters take the room that narrow ones would cut up.
            if queue is self._branches and (buses := self._later_starts()):
                return buses
            if buses := self._send_out(queue):
                return buses
        return []

    def from_joint(self, joint: Pin, tapped: Bus) -> Bus | None:
        if bus := self._errands.from_joint(joint, tapped.owners):
            tapped.joints += 1
            tapped.owners |= self._promise(bus).owners
        return bus

    def _send_out(self, queue: _Queue) -> list[Bus]:
        """Run a queue's errand for its rows. Pins too near a bus of this round, or left over by one, wait a round."""
        floor, buses, later = self._floor, [], []
        while queue.rows:
            pins = [pin for pin in queue.rows.popleft() if floor.waiting.item(pin.cell) >= 0]
            if any(floor.is_promised_near(pin.cell, queue.elbow_room) for pin in pins[:1] + pins[-1:]):
                later.append(pins)
                continue
            held_up = [pin for pin in pins if floor.is_promised_near(pin.cell, 1)]
            later += rows_of(held_up)
            for row in rows_of(pin for pin in pins if pin not in held_up and floor.is_free(pin.ahead())):
                if bus := queue.errand(row):
                    buses.append(self._promise(bus))
                    later += rows_of(pin for pin in row if pin not in bus.pins)
                elif queue.then:
                    queue.then.add([row])
        queue.rows.extend(later)
        return buses

    def _later_starts(self) -> list[Bus]:
        """Start a new cluster where the buses have left room for a part. A large board starts several at a time."""
        floor, buses = self._floor, list[Bus]()
        while self._sites and len(buses) <= floor.rows * floor.columns // CELLS_A_START:
            site, room = self._sites.popleft()
            if floor.is_clear_around(site, 3) and floor.to_built.item(site) > room.gap + 1:
                buses += self._start_at(site, room)
        return buses

    def _start_at(self, site: Cell, room: Room) -> list[Bus]:
        return self._start(self._shelf.starts(site, room, Chance("art", self._seed, "start", *site)))

    def _start(self, parts: Iterable[Part]) -> list[Bus]:
        """Start a cluster: the middle cell of the first part is offered each of the parts that covers it."""
        if not (parts := list(islice(parts, MOST_PARTS))):
            return []
        site, blocks = self._floor.number(parts[0].middle), (self._kit.part(self._floor, part) for part in parts)
        ways = [Way(blocks={site: block}) for block in blocks if site in block.states]
        return [self._promise(Bus([], ways, site=parts[0].middle))]

    def _promise(self, bus: Bus) -> Bus:
        """Keep the round's other buses off all that this one may take."""
        floor = self._floor
        ends = [floor.number(pin.cell) for pin in bus.pins] + [cell for way in bus.ways for cell in way.dock]
        bus.owners.update(floor.owner.flat[ends].tolist())
        floor.promised.flat[ends] = True
        for way in bus.ways:
            floor.promised.flat[list(way.wirings)] = True
            for block in dict.fromkeys(way.blocks.values()):
                if block.part:
                    floor.promised[block.part.window(self._shelf.roomy.gap)] = True
                else:
                    floor.promised.flat[list(block.states)] = True
        self.buses.append(bus)
        return bus

    def _is_on_board(self, pin: Pin) -> bool:
        return self._floor.holds(pin.cell)
