"""Targets: the ways from some pins to each kind of end, with their weights."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import cache
from itertools import islice

from etchlink.base.chance import Chance
from render.board.floor import Floor, Part, Pin
from render.board.placing import Room
from render.board.style import Buses
from render.board.weights.kit import Block, Kit
from render.board.weights.shelf import TIGHT, TRIES, Shelf, by_weight
from render.board.weights.ways import Finder, Row, Way, part_rows

MOST_PARTS = 2
"""The most new parts that one bus is offered."""
SWEEPING = 15
"""The length from which a preset's buses like to bend twice."""
TWIN_ODDS = 0.45
"""The odds that a chip with two rows of pins is offered another just like it, as in a bank of memory."""
BANK_SHARE = 0.6
"""What a way weighs with a bank of resistors in it, beside the same way without."""


class Targets:
    def __init__(self, floor: Floor, buses: Buses, kit: Kit, shelf: Shelf, seed: int | str) -> None:
        self._floor, self._usual_length, self._kit, self._shelf, self._seed = floor, buses.length, kit, shelf, seed
        self.is_sweeping = buses.length >= SWEEPING
        self.part_of: dict[Pin, Part] = {}
        self.sources: dict[Part, set[int]] = {}
        """For each part, the owners of the pins that it grew from."""
        self.domains: Sequence[int] = ()
        """The solver's domains, so that no way asks for a via where none can stand."""

    def chance(self, *place: int | str) -> Chance:
        """Each place has streams of its own, so that a change elsewhere leaves its choices alone."""
        return Chance("art", self._seed, *place)

    def finder(self, pins: Row, detour: int, *, may_hop: bool = False) -> Finder:
        return Finder(self._floor, self._kit, pins, self.chance(*pins[0], len(pins)), detour, may_hop=may_hop)

    def via(self, pin: Pin, cells: int) -> list[Way]:
        """A way straight ahead to a via: that many cells off if there is room, and otherwise one more or one less."""
        floor, kit = self._floor, self._kit
        for length in (cells, cells + 1, cells - 1):
            line = [pin.ahead(place + 1) for place in range(length)]
            if length > 1 and all(map(floor.is_free, line)):
                way = Way(wirings=kit.stub(map(floor.number, line), pin.side))
                if kit.fits(way.wirings, self.domains):
                    return [way]
        return []

    def group(self, pin: Pin, name: str, weight: float = 1.0) -> list[Way]:
        """The group of that name, if it is on and has room straight ahead."""
        floor, states = self._floor, self._kit.group(name, pin.side)
        cells = [pin.ahead(place + 1) for place in range(len(states))]
        if not (weight and cells and all(floor.is_free(cell) and floor.whole.item(cell) for cell in cells)):
            return []
        block = Block(dict(zip(map(floor.number, cells), states, strict=True)))
        return [Way(weight, blocks={floor.number(cells[0]): block})]

    def pins(self, finder: Finder, most_bends: int) -> list[Way]:
        """Ways to waiting pins of another part. None leads from a minor part back to the one that it grew from."""
        first = finder.row[0]
        shunned, part = {self._floor.owner.item(first.cell)}, self.part_of.get(first)
        if part and not part.spec.major:
            shunned |= self.sources[part]
        ways = finder.to_pins(most_bends, shunned)
        # A new part weighs 1. A row of pins weighs up to twice that if it is near, and soon less if it is far.
        return [replace(way, weight=1 / (0.5 + (way.length / self._usual_length / 1.5) ** 3)) for way in ways]

    def connector(self, finder: Finder) -> list[Way]:
        """Ways to a waiting pin of a connector, or else to a new connector."""
        floor = self._floor
        at_edge = (pin for pin, part in self.part_of.items() if part.spec.at_edge)
        wanted = {floor.owner.item(pin.cell) for pin in at_edge if floor.holds(pin.cell)}
        shunned = set(floor.owner[floor.waiting >= 0].tolist()) - wanted
        return finder.to_pins(3, shunned) or self.parts(finder, self._shelf.connectors, TIGHT)

    def parts(self, finder: Finder, names: Iterable[str], room: Room) -> list[Way]:
        """Ways to new parts of those names. A part is likelier if the bus fills most of one of its rows."""
        if not finder.has_room_ahead(room):
            return []
        first, lanes, ways = finder.row[0], len(finder.row), list[Way]()
        chance, usual = self.chance(*first, "parts"), self._usual_length
        weights = self._shelf.weighed(names, first.ahead(usual))
        # A large part fits seldom, so it is tried more.
        odds = (weight * _fill(part, lanes) * part.length * part.depth for part, weight in weights.items())
        for part in islice(by_weight(list(weights), odds, chance), TRIES):
            length = round(usual * chance.within(0.6, 1.3) / (2 if room == TIGHT else 1))
            # A bus that runs dead straight is dull, so three times in four one bend is tried first.
            bendings = (2, 1, 0) if self.is_sweeping else chance.pick([(1, 0), (1, 0), (1, 0), (0, 1)])
            tries = (finder.to_part(part, room, length, bends) for bends in bendings)
            if way := next(filter(None, tries), None):
                ways.append(way)
            if len(ways) == MOST_PARTS:
                break
        return ways

    def twin(self, finder: Finder) -> list[Way]:
        """A way from a whole row of a two-row chip to another such chip, close by and straight ahead."""
        chip = self.part_of.get(finder.row[0])
        if not (chip and chip.spec.in_rows and len(finder.row) >= chip.length - 1):
            return []
        if not self._shelf.want(chip.package) or self.chance(*finder.row[0], "twin").share() >= TWIN_ODDS:
            return []
        way = finder.to_part(Part(chip.package, 0, 0, chip.length, chip.depth), Room(gap=3, apron=3), length=3, bends=0)
        return [way] if way and way.length < 6 else []

    def through_bank(self, way: Way, lanes: int) -> list[Way]:
        """The same way, with a resistor in each lane of its longest straight run."""
        bank = self._shelf.bank(lanes)
        if not (bank and way.straight):
            return []
        floor, entries = self._floor, [way.straight.beside(lane) for lane in range(lanes)]
        cells = [cell for entry in entries for cell in (entry.cell, entry.ahead())]
        if not all(floor.whole.item(cell) for cell in cells):
            return []
        top, left = min(cells)
        block = self._kit.part(floor, replace(bank, top=top, left=left, turn=way.straight.side % 2))
        blocks = way.blocks | {floor.number(entry.cell): block for entry in entries}
        return [replace(way, weight=way.weight * BANK_SHARE, blocks=blocks)]


@cache
def _fill(part: Part, lanes: int) -> float:
    """How well a bus suits a part: 1 if it fills the longest row, and 0 if that is too short for it."""
    longest = max(len(row) for _, row in part_rows(part))
    return (lanes / longest) ** 2 if lanes <= longest else 0.0
