"""What no single key can show: that traces meet their edges, and that the tiles can fill a board."""

from __future__ import annotations

import tomllib
from collections.abc import Iterable, Sequence
from itertools import chain, pairwise
from math import dist

from msgspec.structs import replace

from etchlink.base.mistakes import Key, Mistake, shown, suggestion
from presets.model import built_in_text
from render.board.style import BLANK, SIDES, TRACE, WIRE, Style, TileStyle
from render.board.tileset import MIDPOINTS, RESERVED, SPARE, centre_lines, compile_style
from wfc import NORTH, Problem, Tile, TileTable, TilingError, opposite, partners, solve, states_of

CENTRE = (0.5, 0.5)
_BORDER_PLACES = {
    "along the top border": "N",
    "along the right border": "E",
    "along the bottom border": "S",
    "along the left border": "W",
    "at the top left corner": "NW",
    "at the top right corner": "NE",
    "at the bottom left corner": "SW",
    "at the bottom right corner": "SE",
}
"""The sides of a tile that face outwards at each place."""
TRIAL_SIDES = (8, 9)
"""Paper changes the grid, so a set must fill even and odd ones alike."""
TRIAL_PATIENCE = 3000
SAME_POINT = 1e-9
"""Turning a tile rounds its points, so those nearer than this may become one."""


def obvious_traces(edges: Sequence[int]) -> list[list[object]]:
    """The traces of a tile that gives none, from its edge codes.

    Two sides with the same code are joined directly. Any other number of them meet in the middle.
    """
    traces: list[list[object]] = []
    for code in (TRACE, WIRE):
        sides: list[object] = [side for side, edge in zip(SIDES, edges, strict=True) if edge == code]
        traces += [sides] if len(sides) == 2 else [[side, list(CENTRE)] for side in sides]
    return traces


def check_tiles(style: Style) -> None:
    """Raise a ``Mistake`` for the first fault in the tiles, their rules or their groups."""
    for name, tile in style.tiles.items():
        _check_traces(tile, ("tiles", name))
    _check_rules(style)
    partner = _checked_pairs(style)
    if not any(tile.on and tile.weight > 0 and not tile.grouped for tile in style.tiles.values()):
        raise Mistake(("tiles",), "every tile is switched off; give at least one a weight above 0 and on = true")
    try:
        table = compile_style(style).table
    except TilingError as error:
        raise Mistake(("tiles",), f"{error}. Switch some off, or give them fewer turns") from None
    _check_codes(style, partner)
    _check_groups(style)
    _check_spare_pins(table)
    _check_border(table)
    _check_by_trial(table)


def _check_traces(tile: TileStyle, key: Key) -> None:
    """Each trace must end on a side whose code takes one, and each such side must have a trace."""
    reached = set()
    for place, points in enumerate(centre_lines(tile)):
        here = (*key, "traces", place)
        if any(dist(first, second) < SAME_POINT for first, second in pairwise([*points, points[0]])):
            raise Mistake(here, "has the same point twice")
        if any(0 < dist(point, middle) < SAME_POINT for point in points for middle in MIDPOINTS):
            raise Mistake(here, 'has a point all but on the middle of a side; write "N", "E", "S" or "W" for it')
        sides = [MIDPOINTS.index(end) for end in (points[0], points[-1]) if end in MIDPOINTS]
        if not sides:
            raise Mistake(here, 'must start or end on a side: "N", "E", "S" or "W". Draw other lines as shapes')
        for side in sides:
            if tile.edges[side] not in (TRACE, WIRE):
                found = f"ends on side {SIDES[side]}, whose edge code is {tile.edges[side]}"
                raise Mistake(here, f"{found}; a trace needs {TRACE} there, and a wire {WIRE}")
        reached.update(sides)
    for side, code in enumerate(tile.edges):
        if code in (TRACE, WIRE) and side not in reached:
            found = f"side {SIDES[side]} has edge code {code}, but no trace ends there"
            raise Mistake((*key, "traces"), f"{found}; add one, or leave traces out to get the obvious ones")


def _check_rules(style: Style) -> None:
    """Each entry of a forbid rule must name a tile, and may add sides after a colon, as in ``via:NE``."""
    names = {*style.tiles, *RESERVED}
    for rule, ban in style.forbid.items():
        for group, entries in (("these", ban.these), ("those", ban.those)):
            for place, entry in enumerate(entries):
                key = ("forbid", rule, group, place)
                name, colon, sides = entry.partition(":")
                if name not in names:
                    raise Mistake(key, f"no tile is named {shown(name)}; {suggestion(name, sorted(names))}")
                if colon and not (sides and set(sides) <= set(SIDES)):
                    # The example is what was typed in capitals ("ne"), or its first letter ("north"), or else NE.
                    meant = sides.upper() if set(sides.upper()) <= set(SIDES) else sides[:1].upper()
                    example = meant[:4] if set(meant) & set(SIDES) else "NE"
                    raise Mistake(key, f'sides are N, E, S and W, as in "{name}:{example}", not {shown(sides)}')


def _check_groups(style: Style) -> None:
    """Each group must name known tiles, which fit together in a straight line.

    A group may name a tile that is off: that is how the group is left out, and no mistake.
    """
    all_on = {name: replace(tile, on=True, weight=1.0) for name, tile in style.tiles.items()}
    built_in = [group["tiles"] for group in tomllib.loads(built_in_text("base"))["groups"].values()]
    for name, group in style.groups.items():
        for place, tile in enumerate(group.tiles):
            if tile not in all_on:
                fault = f"no tile is named {shown(tile)}; {suggestion(tile, sorted(all_on))}"
                raise Mistake(("groups", name, "tiles", place), fault)
        own = compile_style(replace(style, tiles={tile: all_on[tile] for tile in group.tiles}, forbid={}))
        # To give a built-in group's tile other edges is no mistake either.
        if not own.in_line(group.tiles, NORTH) and list(group.tiles) not in built_in:
            fault = "must make a straight line: the first takes a trace, each matches the next, and the last ends it"
            raise Mistake(("groups", name, "tiles"), fault)


def _checked_pairs(style: Style) -> dict[int, int]:
    """The partner of each paired edge code: the code that it must meet."""
    for pair in style.pairs:
        if {BLANK, TRACE, WIRE} & set(pair):
            raise Mistake(("pairs",), f"{list(pair)}: codes {BLANK}, {TRACE} and {WIRE} always match themselves")
    try:
        return partners(style.pairs)
    except TilingError as error:
        raise Mistake(("pairs",), f"{error}; choose an unused code") from None


def _check_codes(style: Style, partner: dict[int, int]) -> None:
    """Each edge code of a tile in use must match some tile, and a row of such tiles must be able to end in bare board.

    Tiles that are switched off count as matches: that is how a family is left out, and no mistake.
    """
    edges_of_states = {
        name: [
            state.edges for state in states_of(Tile(name, tile.edges, turns=tile.turns, mirror=tile.mirror), partner)
        ]
        for name, tile in (style.tiles | RESERVED).items()
    }
    onward = [_onward(chain.from_iterable(edges_of_states.values()), side, partner) for side in range(4)]
    ending = [_ending(codes) for codes in onward]
    # The newest tile is the likeliest culprit.
    for name, tile in reversed(style.tiles.items()):
        # For each way that the tile can be turned, these are the sides from which no row of tiles ends.
        stuck = [[side for side in range(4) if codes[side] not in ending[side]] for codes in edges_of_states[name]]
        if tile.on and tile.weight > 0 and all(stuck):
            side = stuck[0][0]  # of the tile as it is written, unturned
            code = tile.edges[side]
            wanted = f"{partner.get(code, code)} on side {SIDES[opposite(side)]}"
            fault = "can never end" if code in onward[side] else "matches nothing"
            way_out = f"add a tile with {wanted} and {BLANK} or {TRACE} opposite, or change the code"
            raise Mistake(("tiles", name, "edges"), f"code {code} on side {SIDES[side]} {fault}; {way_out}")


def _onward(edges: Iterable[Sequence[int]], side: int, partner: dict[int, int]) -> dict[int, set[int]]:
    """For each code on that side, the codes that the next tile along may show on the same side."""
    onward: dict[int, set[int]] = {}
    for codes in edges:
        facing = codes[opposite(side)]
        onward.setdefault(partner.get(facing, facing), set()).add(codes[side])
    return onward


def _ending(onward: dict[int, set[int]]) -> set[int]:
    """The codes from which some row of tiles leads to bare board."""
    ending = {BLANK}
    while more := {code for code, after in onward.items() if code not in ending and after & ending}:
        ending |= more
    return ending


def _check_spare_pins(table: TileTable) -> None:
    """Refuse rules that keep unused pins from standing side by side, since any part may have a row of them."""
    spare = table.named(SPARE)  # a set of states, with a bit for each
    spare_state = spare.bit_length() - 1
    if not all(allowed[spare_state] & spare for allowed in table.adjacency.allowed):
        raise Mistake(("forbid",), f"pins stand side by side, so no rule may have {SPARE} in both these and those")


def _check_border(table: TileTable) -> None:
    """Some tile in use must be able to stand along each border of the board, and in each corner."""
    # Sets of states are whole numbers, with a bit for each state.
    in_use = sum(1 << state for state, weight in enumerate(table.adjacency.weights) if weight > 0)
    border = [states & in_use for states in table.closed_border(BLANK)]
    for place, sides in _BORDER_PLACES.items():
        if not border[SIDES.index(sides[0])] & border[SIDES.index(sides[-1])]:
            way_out = f"switch on one with edge code {BLANK} on side {' and side '.join(sides)}, such as clear"
            raise Mistake(("tiles",), f"no tile can stand {place}; {way_out}")


def _check_by_trial(table: TileTable) -> None:
    """Solve small boards, since only that shows whether the tiles can fill one."""
    for side in TRIAL_SIDES:
        try:
            solve(Problem(table.adjacency, side, side, table.closed_border(BLANK)), "trial", patience=TRIAL_PATIENCE)
        except TilingError as error:
            way_out = "Switch on more tiles, such as clear and via, or switch off a forbid rule."
            raise Mistake(("tiles",), f"they cannot fill a board of {side}×{side}: {error}\n{way_out}") from None
