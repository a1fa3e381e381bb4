"""Leads: single traces that run from the board's parts to given points inside an island."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
import shapely

from render.board.fixed.brief import Lead
from render.board.floor import Cell, Floor, Pin
from render.board.grid import Grid
from render.board.masks import beside
from render.board.tileset import MIDPOINTS, STEPS, Spot


class Landing(NamedTuple):
    """Where the board's tiles hand a lead over to its island."""

    pin: Pin
    tail: tuple[Spot, ...]
    """In cells, from the pin's mouth to the lead's end."""


def land_leads(floor: Floor, grid: Grid, leads: Sequence[Lead]) -> list[Landing]:
    """Add a pin for each, on the rim of the cells that its island has taken."""
    if not leads:
        return []
    free = floor.on_board & ~floor.built
    rims = [np.argwhere(floor.built & floor.on_board & beside(free, side)).tolist() for side in range(4)]
    rim = [Pin(row, column, side) for side in range(4) for row, column in rims[side]]
    mouths = grid.to_page(np.reshape([np.add((one.column, one.row), MIDPOINTS[one.side]) for one in rim], (-1, 2)))
    ways = np.reshape([STEPS[one.side] for one in rim], (-1, 2)) @ grid.matrix / grid.cell
    landings, taken = [], set[Cell]()
    for lead in leads:
        ahead, aside = np.array(STEPS[lead.side]), np.array(STEPS[(lead.side + 1) % 4])
        along, across = ((mouths - lead.end) @ axis / grid.cell for axis in (ahead, aside))
        beyond = along - lead.run / grid.cell
        # On a turned board the lead bends once, and the pin carries on the way that it has bent.
        doubles_back = across * (ways @ aside) < -1e-6
        costs = (abs(across) + 0.3 * beyond + np.where(doubles_back, 2, 0)).round(6)
        usable = np.flatnonzero((ways @ ahead > 0.5) & (abs(across) < 1) & (beyond > 0) & (beyond < 2.5)).tolist()
        usable = [at for at in usable if taken.isdisjoint((rim[at].cell, rim[at].ahead()))]
        if not usable:
            landings.append(_stub(grid, lead))
            continue
        best = min(usable, key=costs.__getitem__)
        taken.update((rim[best].cell, rim[best].ahead()))
        bend = lead.end + ahead * max(along[best] - abs(across[best]), 0) * grid.cell
        landings.append(Landing(rim[best], _in_cells(grid, [mouths[best], bend, lead.end])))
    floor.add_pins(landing.pin for landing in landings)
    return landings


def _stub(grid: Grid, lead: Lead) -> Landing:
    """With no board in front of it, a lead ends just outside its island, or on its rim at the board's edge."""
    outside = np.add(lead.end, np.multiply(STEPS[lead.side], lead.run + 0.5 * grid.cell))
    if not shapely.contains_xy(grid.outline.buffer(-0.1 * grid.cell), *outside):
        outside = np.add(lead.end, np.multiply(STEPS[lead.side], lead.run))
    return Landing(Pin(-1, -1, lead.side), _in_cells(grid, [outside, lead.end]))


def _in_cells(grid: Grid, points: Sequence[np.typing.ArrayLike]) -> tuple[Spot, ...]:
    return tuple(dict.fromkeys((x, y) for x, y in grid.to_cells(np.array(points)).round(6).tolist()))
