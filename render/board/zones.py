"""Weights that differ from place to place: along lanes, on quiet ground, and at terminals."""

from __future__ import annotations

import numpy as np

from render.board.chance import Chance
from render.board.floor import Floor
from render.board.style import BLANK, TRACE, WIRE, Style
from render.board.tileset import RESERVED, SPARE, TERMINAL, TileSet
from wfc import EAST, NORTH, SOUTH, WEST

Weights = tuple[float, ...]
Traces = frozenset[frozenset[int]]
"""The sides that each trace in a cell joins."""

OFF_PLAN = 1e-5
"""The odds that a lane's trace dives through a via early, unless something forces it to."""
SPARE_PINS = 0.12
QUIET_SPAN = 11
QUIET_BARE, QUIET_END = 60.0, 12.0
"""How much likelier bare board and the end of a trace are on quiet ground."""


def can_plan_buses(tiles: TileSet) -> bool:
    """Lanes need straight leads, single and double diagonals, and vias."""
    kinds = {_traces(tiles, state) for state in range(len(tiles.styles)) if not _is_part(tiles, state)}
    needed = ([(NORTH, SOUTH)], [(EAST, WEST)], [(NORTH, EAST)], [(NORTH, EAST), (SOUTH, WEST)], [(NORTH,)], [])
    return all(frozenset(map(frozenset, traces)) in kinds for traces in needed)


def terminal_pins(floor: Floor, tiles: TileSet) -> dict[int, int]:
    """A terminal sends out a trace or is spare, as the solver finds best."""
    table = tiles.table
    domains = [table.named(TERMINAL) & table.showing(side, TRACE) | table.named(SPARE) for side in range(4)]
    return {row * floor.columns + column: domains[side] for column, row, side in floor.terminals}


def cell_weights(floor: Floor, style: Style, tiles: TileSet, chance: Chance) -> dict[int, Weights]:
    field = chance.hills(floor.rows, floor.columns, QUIET_SPAN)
    quiet = field > np.quantile(field, 1 - style.ground.share)
    quiet[[0, -1], :] = quiet[:, [0, -1]] = style.ground.share > 0
    weights = dict.fromkeys(np.flatnonzero(quiet).tolist(), _quiet_weights(tiles))

    lanes: dict[Traces, Weights] = {}
    for (column, row), planned in floor.lanes.items():
        traces = frozenset(planned)
        if traces not in lanes:
            lanes[traces] = _lane_weights(tiles, traces)
        weights[row * floor.columns + column] = lanes[traces]

    names = [state.tile.name for state in tiles.table.states]
    on_bus, alone = (
        tuple({TERMINAL: 1.0, SPARE: odds}.get(name, 0.0) for name in names) for odds in (OFF_PLAN, SPARE_PINS)
    )
    for column, row, _ in floor.terminals:
        weights[row * floor.columns + column] = on_bus if floor.waiting[row, column] < 0 else alone
    return weights


def _traces(tiles: TileSet, state: int) -> Traces:
    return frozenset(piece.sides for piece in tiles.pieces[state] if not piece.raised)


def _is_part(tiles: TileSet, state: int) -> bool:
    """Whether it is anything but traces and vias lying flat on the board."""
    tile = tiles.table.states[state].tile
    return tile.name in RESERVED or any(code not in (BLANK, TRACE) for code in tile.edges)


def _quiet_weights(tiles: TileSet) -> Weights:
    factors = {0: QUIET_BARE, 1: QUIET_END}
    return tuple(
        state.tile.weight * factors.get(sum(code != BLANK for code in state.edges), 1.0) for state in tiles.table.states
    )


def _lane_weights(tiles: TileSet, planned: Traces) -> Weights:
    """The planned traces, perhaps under a wire; failing that some of them, or a via. Nothing else may cross."""
    sides = frozenset().union(*planned)
    weights = []
    for number, state in enumerate(tiles.table.states):
        traces = _traces(tiles, number)
        used = {side for side, code in enumerate(state.edges) if code == TRACE}
        if traces == planned and used == sides and state.edges.count(WIRE) == 2:
            weights.append(state.tile.weight * OFF_PLAN)
        elif _is_part(tiles, number) or not used <= sides:
            weights.append(0.0)
        elif traces == planned:
            weights.append(state.tile.weight)
        else:
            weights.append(OFF_PLAN**2 if traces <= planned or len(used) == 1 else 0.0)
    return tuple(weights)
