"""Errands: the things that a row of pins may be searched for. Each gives a bus with its ways, or nothing."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from functools import cache
from itertools import islice

from etchlink.base.chance import Chance
from render.board.floor import Floor, Part, Pin
from render.board.packages import DECOUPLING, PACKAGES
from render.board.placing import Room
from render.board.style import Style
from render.board.weights.kit import Block, Kit
from render.board.weights.shelf import TIGHT, TRIES, Shelf, by_weight
from render.board.weights.ways import Bus, Finder, Row, Way, part_rows

MOST_PARTS = 2
"""That one bus is offered."""
TWIN_ODDS, IN_LINE_ODDS = 0.45, 0.6
"""That a chip with two rows of pins is offered its like, as memory has; and that a bus is offered a bank in line."""
PINS_A_CAPACITOR = 36
HOPS_A_WEIGHT = 6
"""The odds that a single trace may bridge others, for each unit that a wire's foot weighs."""
BARE, FEW_PINS = 1.6, 4
"""What a bare pin weighs beside a via, in a preset that likes no fans; and the pins of a part with none to spare."""
SWEEPING = 15
"""The length from which a preset's buses like to bend twice."""
SHORT_DETOUR, LONG_DETOUR = 6, 20
"""The cells by which a wide bus, and a narrow one, may be longer than the shortest line."""


class Errands:
    def __init__(self, floor: Floor, style: Style, kit: Kit, shelf: Shelf, seed: int | str) -> None:
        self._floor, self._style, self._kit, self._shelf, self._seed = floor, style, kit, shelf, seed
        self._is_sweeping = style.buses.length >= SWEEPING
        self.part_of: dict[Pin, Part] = {}
        self.sources: dict[Part, set[int]] = {}
        """The owners of the pins that each part grew from."""
        self.tails: dict[Pin, str] = {}
        """The group that each of some pins asks for."""
        self.domains: Sequence[int] = ()
        """The solver's, so that no way asks for a via where none can stand."""
        self._served: Counter[tuple[Part, str]] = Counter()
        """How many capacitors and companions each chip has."""
        self._companions: Counter[str] = Counter()

    def tail(self, row: Row) -> Bus | None:
        """The group that a pin asks for."""
        return _bus(row, self._to_groups(row[0], {self.tails[row[0]]: 1.0}))

    def decouple(self, row: Row) -> Bus | None:
        """A capacitor from an end of a chip's row to the ground. A large chip has several."""
        chip = self.part_of[row[0]]
        if self._served[chip, DECOUPLING] <= len(chip.pins()) // PINS_A_CAPACITOR:
            for pin in (row[0], row[-1]):
                if ways := self._to_groups(pin, {DECOUPLING: 1.0}):
                    self._served[chip, DECOUPLING] += 1
                    return Bus([pin], ways)
        return None

    def companion(self, row: Row) -> Bus | None:
        """A crystal right beside a large chip, or a regulator a little way off. It takes the last pins of a row."""
        chip = self.part_of[row[0]]
        for name, sizes in self._shelf.sizes.items():
            lanes = PACKAGES[name].serves
            if (
                0 < lanes < len(row)
                and self._shelf.want(name, self._companions[name]) > 0.6
                and not self._served[chip, name]
            ):
                finder, length = self._finder(row[-lanes:], SHORT_DETOUR), 12 if PACKAGES[name].is_supply else 2
                ways = (finder.to_part(sizes[0], TIGHT, length, bends) for bends in (0, 1))
                for way in ways:
                    if way and way.length <= 1.5 * length + 2:
                        self._served[chip, name] += 1
                        self._companions[name] += 1
                        return Bus(row[-lanes:], [way], is_plain=True)
        return None

    def lone(self, row: Row) -> Bus | None:
        """For a pin that must not go without: a near pin, a new part, or any pin. A supply looks for a connector."""
        finder, shelf, part = self._finder(row, 3 * LONG_DETOUR, may_hop=True), self._shelf, self.part_of.get(row[0])
        if is_rail := bool(part and PACKAGES[part.package].is_supply):
            others = set(self._floor.owner[self._floor.waiting >= 0].tolist()) - self._connectors()
            ways = finder.to_pins(3, others) or self._to_parts(finder, row, shelf.connectors, TIGHT)
        else:
            ways = [way for way in self._to_pins(finder, row, 2) if way.length < 2 * self._style.buses.length]
            for room in (shelf.roomy, TIGHT):
                ways = ways or self._to_parts(finder, row, shelf.inland, room)
        ways = ways or self._to_pins(finder, row, 5) or self._to_parts(finder, row, shelf.minors, TIGHT)
        return _bus(row, ways, is_plain=is_rail)

    def _connectors(self) -> set[int]:
        """The owners of the pins that stand at the board's edge."""
        pins = [part.pins()[0] for part in self.sources if PACKAGES[part.package].at_edge and part.pins()]
        return {self._floor.owner.item(pin.cell) for pin in pins if self._floor.holds(pin.cell)}

    def trunk(self, row: Row) -> Bus | None:
        """A wide bus, to another row or to a new major part."""
        widest = self._style.buses.widest
        widest = len(row) if len(row) <= widest + 1 else self._chance(*row[0]).between(widest * 2 // 3, widest)
        for pins in self._stretches(row, [widest, (2 * widest + 2) // 3, widest // 2], 3):
            finder = self._finder(pins, SHORT_DETOUR)
            ways = self._to_twin(finder, pins) or [
                *self._to_pins(finder, pins, 2),
                *self._to_parts(finder, pins, self._shelf.majors, self._shelf.roomy),
            ]
            if ways:
                return Bus(pins, ways + self._through_bank(pins, ways[0]))
        return None

    def branch(self, row: Row) -> Bus | None:
        """A narrow bus, to another row or to a part that is squeezed in; or a coupled pair."""
        luck, coupled = self._chance(*row[0], "pair").share(), self._style.traces.coupled
        for pins in self._stretches(row, [2, 5, 3] if luck < coupled / 3 else [5, 3, 2], 2):
            finder = self._finder(pins, LONG_DETOUR)
            ways = self._to_pins(finder, pins, 3)
            if ways and len(pins) == 2 and luck < coupled:
                return Bus(pins, ways, is_plain=True, is_pair=True)
            if ways := ways or self._to_parts(finder, pins, self._shelf.majors + self._shelf.minors, TIGHT):
                return Bus(pins, ways + self._through_bank(pins, ways[0]))
        return None

    def single(self, row: Row) -> Bus | None:
        """One trace from an end of the row, to a pin or a minor part. It may bridge other traces."""
        for pins in self._stretches(row, [1], 1):
            may_hop = self._chance(*pins[0], "hop").share() < HOPS_A_WEIGHT * self._kit.hop_weight
            finder = self._finder(pins, LONG_DETOUR, may_hop=may_hop)
            if ways := self._to_pins(finder, pins, 3) + self._to_parts(finder, pins, self._shelf.minors, TIGHT):
                return Bus(pins, ways)
        return None

    def fan(self, row: Row) -> Bus | None:
        """A bus that bends away, and dives to the far side of the board."""
        chance, buses = self._chance(*row[0], "fan"), self._style.buses
        if row[0] in self._floor.optional or chance.share() >= buses.fans:
            return None
        # Where buses are long, they are the picture, and even one trace is worth leading away.
        for pins in self._stretches(row, [8, 5, 3, 2, 1], 1 if self._is_sweeping else 2):
            finder, length = self._finder(pins, SHORT_DETOUR), round(buses.length * chance.within(0.7, 1.2))
            for bends in (2, 1) if self._is_sweeping else (1,):
                if ways := finder.to_vias(length, bends, self.domains):
                    return Bus(pins, ways)
        return None

    def ending(self, row: Row) -> Bus | None:
        """A group, a via close by, or nothing: a whole row of stubs would look no more real than a row of bare pins."""
        [pin] = row
        if pin in self._floor.optional:
            return None
        weights = {name: group.weight for name, group in self._style.groups.items()}
        ways = self._to_groups(pin, weights) + self._to_via(pin, 2 + (pin.row + pin.column) % 2)
        part = self.part_of.get(pin)
        bare = BARE * (1 - self._style.buses.fans)
        if ways and bare and not (part and len(part.pins()) <= FEW_PINS):
            ways.append(Way(bare, wirings={self._floor.number(pin.ahead()): 0}))
        return _bus(row, ways)

    def from_joint(self, joint: Pin, owners: set[int]) -> Bus | None:
        """To a pin of some part that the joint's bus does not reach yet, or else to a via."""
        ways = self._finder([joint], SHORT_DETOUR).to_pins(2, owners) or self._to_via(joint, 3)
        return _bus([joint], ways, is_plain=True)

    def _to_via(self, pin: Pin, cells: int) -> list[Way]:
        """Straight ahead: so many cells off if it can be, and otherwise one more or less."""
        floor, kit = self._floor, self._kit
        for length in (cells, cells + 1, cells - 1):
            line = [pin.ahead(place + 1) for place in range(length)]
            if length > 1 and all(map(floor.is_free, line)):
                way = Way(wirings=kit.stub(map(floor.number, line), pin.side))
                if kit.fits(way.wirings, self.domains):
                    return [way]
        return []

    def _to_groups(self, pin: Pin, weights: dict[str, float]) -> list[Way]:
        floor, ways = self._floor, []
        for name, weight in weights.items():
            states = self._kit.group(name, pin.side)
            cells = [pin.ahead(place + 1) for place in range(len(states))]
            if weight and cells and all(floor.is_free(cell) and floor.whole.item(cell) for cell in cells):
                block = Block(dict(zip(map(floor.number, cells), states, strict=True)))
                ways.append(Way(weight, blocks={floor.number(cells[0]): block}))
        return ways

    def _to_pins(self, finder: Finder, pins: Row, most_bends: int) -> list[Way]:
        """A far row is less likely than a near one. No trace leads from a minor part back to the one it grew from."""
        shunned, part = {self._floor.owner.item(pins[0].cell)}, self.part_of.get(pins[0])
        if part and not PACKAGES[part.package].major:
            shunned |= self.sources[part]
        ways = finder.to_pins(most_bends, shunned)
        return [replace(way, weight=1 / (0.5 + (way.length / self._style.buses.length / 1.5) ** 3)) for way in ways]

    def _to_parts(self, finder: Finder, pins: Row, names: Iterable[str], room: Room) -> list[Way]:
        """A part is likelier if the bus fills most of one of its rows. A large one fits seldom, so it is tried more."""
        if not finder.has_room_ahead(room):
            return []
        chance, usual, ways = self._chance(*pins[0], "parts"), self._style.buses.length, list[Way]()
        weights = self._shelf.weighed(names, pins[0].ahead(usual))
        odds = (weight * _fill(part, len(pins)) * part.length * part.depth for part, weight in weights.items())
        for part in islice(by_weight(list(weights), odds, chance), TRIES):
            length = round(usual * chance.within(0.6, 1.3) / (2 if room == TIGHT else 1))
            bendings = (2, 1, 0) if self._is_sweeping else chance.pick([(1, 0), (1, 0), (1, 0), (0, 1)])
            tries = (finder.to_part(part, room, length, bends) for bends in bendings)
            ways += islice(filter(None, tries), 1)
            if len(ways) == MOST_PARTS:
                break
        return ways

    def _to_twin(self, finder: Finder, pins: Row) -> list[Way]:
        chip = self.part_of.get(pins[0])
        is_whole_row = chip and PACKAGES[chip.package].in_rows and len(pins) >= chip.length - 1
        if (
            chip
            and is_whole_row
            and self._shelf.want(chip.package)
            and self._chance(*pins[0], "twin").share() < TWIN_ODDS
        ):
            twin = Part(chip.package, 0, 0, chip.length, chip.depth)
            if (way := finder.to_part(twin, Room(gap=3, apron=3), 3, 0)) and way.length < 6:
                return [way]
        return []

    def _through_bank(self, pins: Row, way: Way) -> list[Way]:
        """The same way, with a resistor in each lane of its longest straight run."""
        bank = self._shelf.bank(len(pins))
        if not (bank and way.straight):
            return []
        floor, lanes = self._floor, [way.straight.beside(lane) for lane in range(len(pins))]
        cells = [cell for lane in lanes for cell in (lane.cell, lane.ahead())]
        if not all(floor.whole.item(cell) for cell in cells):
            return []
        (top, left), turn = min(cells), way.straight.side % 2
        block = self._kit.part(floor, replace(bank, top=top, left=left, turn=turn))
        blocks = way.blocks | {floor.number(lane.cell): block for lane in lanes}
        return [replace(way, weight=way.weight * IN_LINE_ODDS, blocks=blocks)]

    def _stretches(self, row: Row, widths: list[int], least: int) -> Iterator[Row]:
        """So many pins from one end of the row and then from the other, for each width in turn."""
        most = min(len(row), self._style.buses.widest + 1)
        for width in dict.fromkeys(min(width, most) for width in widths):
            if width == len(row) >= least:
                yield row
            elif width >= least:
                yield from self._chance(*row[0], width).shuffled([row[:width], row[-width:]])

    def _finder(self, pins: Row, detour: int, *, may_hop: bool = False) -> Finder:
        return Finder(self._floor, self._kit, pins, self._chance(*pins[0], len(pins)), detour, may_hop=may_hop)

    def _chance(self, *place: int | str) -> Chance:
        """Each place has streams of its own, so that a change elsewhere leaves its choices alone."""
        return Chance("art", self._seed, *place)


def _bus(row: Row, ways: list[Way], *, is_plain: bool = False) -> Bus | None:
    return Bus(row, ways, is_plain=is_plain) if ways else None


@cache
def _fill(part: Part, lanes: int) -> float:
    """How well a bus suits a part: 1 if it fills the longest row, and 0 if that is too short for it."""
    longest = max(len(row) for _, row in part_rows(part))
    return (lanes / longest) ** 2 if lanes <= longest else 0.0
