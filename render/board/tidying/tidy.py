"""Tidying after the solve. Matching edges cannot see a whole net, so the ones that make no sense are left off."""

from __future__ import annotations

from collections.abc import Sequence

from render.board.floor import Floor, Part
from render.board.style import Style
from render.board.tidying.nets import Net, follow_nets, joined, small_parts
from render.board.tileset import TileSet
from wfc import opposite

SHORTEST_SCRAP = 8
"""In cells, for a net that touches no part."""
FEWEST_MAJORS = 2
"""With so many major parts, a cluster is a circuit of its own."""


def tidy(
    floor: Floor, tiles: TileSet, style: Style, states: Sequence[int], placed: int, *, needs_pins: bool
) -> tuple[list[Part], list[Net]]:
    """The parts and nets to draw. The first ``placed`` of the floor's parts were not grown, and always stay."""
    states = _without_bare_pins(floor, tiles, states)
    nets = follow_nets(tiles, states, floor.columns)
    if not style.traces.tidy:
        return floor.parts, nets
    owners = {floor.number(pin.cell): floor.owner.item(pin.cell) for pin in floor.pins}
    nets = [net for net in nets if _is_sound(net, owners, style.traces.most_ends)]
    if not needs_pins:
        return floor.parts, [net for net in nets if len(net.cells) >= SHORTEST_SCRAP or owners.keys() & net.ends]

    circuits = joined([*(net.ends for net in nets), *small_parts(tiles, states, floor.steps).values()])
    # For each net, the parts that it reaches, be it through small parts and further nets.
    reached = [{owners[cell] for cell in circuits[net.ends[0]] if cell in owners} for net in nets]
    # A small cluster of grown parts that meets nothing else goes, and its stubs with it. The first to grow stays.
    grown = {part: floor.owner.item(part.pins()[0].cell) for part in floor.parts[placed + 1 :]}
    may_go, majors = set(grown.values()), {owner for part, owner in grown.items() if part.spec.major}
    # Parts are known here by their owners' numbers. One that no net reaches is a cluster by itself.
    clusters = joined([*reached, *([owner] for owner in may_go)]).values()
    strays = (cluster for cluster in clusters if cluster <= may_go and len(cluster & majors) < FEWEST_MAJORS)
    lonely = set().union(*strays)
    return (
        [part for part in floor.parts if grown.get(part) not in lonely],
        [net for net, own in zip(nets, reached, strict=True) if own - lonely],
    )


def _without_bare_pins(floor: Floor, tiles: TileSet, states: Sequence[int]) -> list[int]:
    """A pin that no trace has reached is like any other cell of its part."""
    states = list(states)
    for pin in floor.pins:
        facing = states[floor.number(pin.ahead())] if floor.holds(pin.ahead()) else -1
        if facing < 0 or opposite(pin.side) not in tiles.exits[facing]:
            states[floor.number(pin.cell)] = tiles.body
    return states


def _is_sound(net: Net, owners: dict[int, int], most_ends: int) -> bool:
    """No ring, no short across many traces, and no pin led back to its own part."""
    parts = [owners[cell] for cell in net.ends if cell in owners]
    return not net.has_ring and len(net.ends) <= most_ends and len(set(parts)) == len(parts)
