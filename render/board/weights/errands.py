"""Errands: the things that a row of pins may be searched for. Each gives a bus with its ways, or ``None``."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator

from render.board.floor import Floor, Part, Pin
from render.board.packages import DECOUPLING, PACKAGES
from render.board.style import Style
from render.board.tileset import NO_TRACE
from render.board.weights.kit import Kit
from render.board.weights.shelf import TIGHT, Shelf
from render.board.weights.targets import Targets
from render.board.weights.ways import Bus, Row, Way

PINS_A_CAPACITOR = 36
"""A chip has one decoupling capacitor, and another for each so many pins."""
TO_A_CRYSTAL, TO_A_SUPPLY = 2, 12
"""Cells from a chip to its crystal, and to its regulator."""
NEARLY_ONE = 0.6
"""A companion or minor part is sought only while the board is short of at least this many of its kind."""
HOPS_A_WEIGHT = 6
"""The odds that a single trace may bridge others, for each unit that a wire's foot weighs."""
BARE = 1.6
"""What it weighs to leave a spare pin bare, beside a via, in a preset that likes no fans."""
FEW_PINS = 4
"""A part with no more than these has none to spare."""
SHORT_DETOUR, LONG_DETOUR = 6, 20
"""The cells by which a wide bus, and a narrow one, may be longer than the shortest line."""


class Errands:
    def __init__(self, floor: Floor, style: Style, kit: Kit, shelf: Shelf, targets: Targets) -> None:
        self._floor, self._style, self._kit, self._shelf, self._to = floor, style, kit, shelf, targets
        self._served: Counter[tuple[Part, str]] = Counter()
        """How many capacitors, companions of each name, and minor parts each part has."""
        self._companions: Counter[str] = Counter()
        """How many of each all the chips have."""

    def tail(self, row: Row) -> Bus | None:
        """The group of tiles that a part asks for at this pin, such as a crystal's load capacitor."""
        [pin] = row
        return _bus(row, self._to.group(pin, self._to.part_of[pin].tails()[pin]))

    def decouple(self, row: Row) -> Bus | None:
        """A capacitor from an end of a chip's row to the ground."""
        chip = self._to.part_of[row[0]]
        if self._served[chip, DECOUPLING] <= len(chip.pins()) // PINS_A_CAPACITOR:
            for pin in (row[0], row[-1]):
                if ways := self._to.group(pin, DECOUPLING):
                    self._served[chip, DECOUPLING] += 1
                    return Bus([pin], ways)
        return None

    def companion(self, row: Row) -> Bus | None:
        """A crystal right beside a large chip, or a regulator a little way off. It takes the last pins of a row."""
        chip = self._to.part_of[row[0]]
        for name, sizes in self._shelf.sizes.items():
            package = PACKAGES[name]
            if not 0 < package.serves < len(row) or self._served[chip, name]:
                continue
            if self._shelf.want(name, at_least=self._companions[name]) <= NEARLY_ONE:
                continue
            pins, length = row[-package.serves :], TO_A_SUPPLY if package.is_supply else TO_A_CRYSTAL
            finder = self._to.finder(pins, SHORT_DETOUR)
            for bends in (0, 1):
                way = finder.to_part(sizes[0], TIGHT, length, bends)
                is_near_enough = way and way.length <= 1.5 * length + 2
                if way and is_near_enough:
                    self._served[chip, name] += 1
                    self._companions[name] += 1
                    return Bus(pins, [way], is_plain=True)
        return None

    def lone(self, row: Row) -> Bus | None:
        """Ways for a pin that must have a trace: to a near pin, a new part, or any pin. A supply seeks a connector."""
        to, shelf, part = self._to, self._shelf, self._to.part_of.get(row[0])
        finder = to.finder(row, 3 * LONG_DETOUR, may_hop=True)
        is_rail = part is not None and part.spec.is_supply
        if is_rail:
            ways = to.connector(finder)
        else:
            near = [way for way in to.pins(finder, most_bends=2) if way.length < 2 * self._style.buses.length]
            ways = near or to.parts(finder, shelf.inland, shelf.roomy) or to.parts(finder, shelf.inland, TIGHT)
        ways = ways or to.pins(finder, most_bends=5) or to.parts(finder, shelf.minors, TIGHT)
        if not (ways or part):
            # Of the groups, those longer than a trace and its via have a small part.
            names = [name for name in self._style.groups if len(self._kit.group(name, row[0].side)) > 2]
            ways = [way for name in names for way in to.group(row[0], name)]
        return _bus(row, ways, is_plain=is_rail)

    def trunk(self, row: Row) -> Bus | None:
        """A wide bus, to another row or to a new major part. It takes the whole row, unless that is far too wide."""
        to, widest = self._to, self._style.buses.widest
        width = len(row) if len(row) <= widest + 1 else to.chance(*row[0]).between(widest * 2 // 3, widest)
        for pins in self._stretches(row, [width, (2 * width + 2) // 3, width // 2], least=3):
            finder = to.finder(pins, SHORT_DETOUR)
            if ways := to.twin(finder) or to.pins(finder, most_bends=2) + to.parts(
                finder, self._shelf.majors, self._shelf.roomy
            ):
                return Bus(pins, ways + to.through_bank(ways[0], len(pins)))
        return None

    def minor(self, row: Row) -> Bus | None:
        """A trace from an end of the row to a new minor part, such as a button. Each part leads to one at most."""
        owner = self._to.part_of.get(row[0])
        names = [name for name in self._shelf.minors if self._shelf.want(name) > NEARLY_ONE]
        if owner and names and not self._served[owner, "minor"]:
            for pins in self._stretches(row, [1], least=1):
                if ways := self._to.parts(self._to.finder(pins, SHORT_DETOUR), names, TIGHT):
                    self._served[owner, "minor"] += 1
                    return Bus(pins, ways)
        return None

    def branch(self, row: Row) -> Bus | None:
        """A narrow bus, to another row or to a part that is squeezed in; or a coupled pair."""
        to, coupled, parts = self._to, self._style.traces.coupled, self._shelf.majors + self._shelf.minors
        # The luckier half of the rows that would couple two traces try for those before any wider bus.
        luck = to.chance(*row[0], "pair").share()
        for pins in self._stretches(row, [2, 5, 3] if luck < coupled / 2 else [5, 3, 2], least=2):
            finder = to.finder(pins, LONG_DETOUR)
            if ways := to.pins(finder, most_bends=3) or to.parts(finder, parts, TIGHT):
                if len(pins) == 2 and luck < coupled:
                    return Bus(pins, ways, is_plain=True, is_pair=True)
                return Bus(pins, ways + to.through_bank(ways[0], len(pins)))
        return None

    def single(self, row: Row) -> Bus | None:
        """One trace from an end of the row, to a pin or a minor part. It may bridge other traces."""
        to = self._to
        for pins in self._stretches(row, [1], least=1):
            may_hop = to.chance(*pins[0], "hop").share() < HOPS_A_WEIGHT * self._kit.hop_weight
            finder = to.finder(pins, LONG_DETOUR, may_hop=may_hop)
            if ways := to.pins(finder, most_bends=4) + to.parts(finder, self._shelf.minors, TIGHT):
                return Bus(pins, ways)
        return None

    def fan(self, row: Row) -> Bus | None:
        """A bus that bends away, and dives to the far side of the board."""
        to, buses = self._to, self._style.buses
        chance = to.chance(*row[0], "fan")
        if row[0] in self._floor.optional or chance.share() >= buses.fans:
            return None
        # Where buses are long, they are the picture, and even one trace is worth leading away.
        for pins in self._stretches(row, [8, 5, 3, 2, 1], least=1 if to.is_sweeping else 2):
            finder, length = to.finder(pins, SHORT_DETOUR), round(buses.length * chance.within(0.7, 1.2))
            for bends in (2, 1) if to.is_sweeping else (1,):
                if ways := finder.to_vias(length, bends, to.domains):
                    return Bus(pins, ways)
        return None

    def ending(self, row: Row) -> Bus | None:
        """End a leftover pin in a group or a via, or leave it bare, since a whole row of stubs would look unreal."""
        [pin] = row
        if pin in self._floor.optional:
            return None
        ways = [way for name, group in self._style.groups.items() for way in self._to.group(pin, name, group.weight)]
        ways += self._to.via(pin, 2 + (pin.row + pin.column) % 2)  # Neighbours' vias stand in a zigzag.
        part, bare = self._to.part_of.get(pin), BARE * (1 - self._style.buses.fans)
        if ways and bare and not (part and len(part.pins()) <= FEW_PINS):
            ways.append(Way(bare, wirings={self._floor.number(pin.ahead()): NO_TRACE}))
        return _bus(row, ways)

    def from_joint(self, joint: Pin, owners: set[int]) -> Bus | None:
        """A joint's branch: to a pin of some part that its bus does not reach yet, or else to a via."""
        ways = self._to.finder([joint], SHORT_DETOUR).to_pins(2, owners) or self._to.via(joint, 3)
        return _bus([joint], ways, is_plain=True)

    def _stretches(self, row: Row, widths: list[int], least: int) -> Iterator[Row]:
        """So many pins from one end of the row and then from the other, for each width in turn.

        A bus may be one wider than the preset says, which saves leaving a single pin of a row behind.
        """
        most = min(len(row), self._style.buses.widest + 1)
        for width in dict.fromkeys(min(width, most) for width in widths):
            if width == len(row) >= least:
                yield row
            elif width >= least:
                yield from self._to.chance(*row[0], width).shuffled([row[:width], row[-width:]])


def _bus(row: Row, ways: list[Way], *, is_plain: bool = False) -> Bus | None:
    return Bus(row, ways, is_plain=is_plain) if ways else None
