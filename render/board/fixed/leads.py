"""Leads: single traces that run from the board's parts to given points inside an island."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
import shapely

from render.board.fixed.brief import Lead
from render.board.floor import Cell, Floor, Pin, pins_in
from render.board.grid import Grid
from render.board.masks import beside
from render.board.tileset import STEPS, Spot


class Landing(NamedTuple):
    """Where the board's tiles hand a lead over to its island."""

    pin: Pin
    tail: tuple[Spot, ...]
    """In cells, from the pin's mouth to the lead's end."""


def land_leads(floor: Floor, grid: Grid, leads: Sequence[Lead]) -> list[Landing]:
    """Add a pin for each lead, on the rim of the cells that its island has taken."""
    if not leads:
        return []
    free = floor.on_board & ~floor.built
    rim = [pin for side in range(4) for pin in pins_in(floor.built & floor.on_board & beside(free, side), side)]
    mouths = grid.to_page(np.reshape([pin.mouth for pin in rim], (-1, 2)))
    headings = (STEPS @ grid.matrix / grid.cell)[[pin.side for pin in rim]]
    landings, taken = [], set[Cell]()
    for lead in leads:
        ahead, aside = np.array(STEPS[lead.side]), np.array(STEPS[(lead.side + 1) % 4])
        along, across = ((mouths - lead.end) @ axis / grid.cell for axis in (ahead, aside))
        beyond = along - lead.run / grid.cell
        # On a turned board the lead bends once, and the pin carries on the way that it has bent.
        doubles_back = across * (headings @ aside) < -1e-6
        costs = (abs(across) + 0.3 * beyond + np.where(doubles_back, 2, 0)).round(6)
        in_front = np.flatnonzero((headings @ ahead > 0.5) & (abs(across) < 1) & (beyond > 0) & (beyond < 2.5))
        if usable := [at for at in in_front if taken.isdisjoint((rim[at].cell, rim[at].ahead()))]:
            best = min(usable, key=costs.__getitem__)
            pin = rim[best]
            taken.update((pin.cell, pin.ahead()))
            line = [mouths[best], lead.end + ahead * max(along[best] - abs(across[best]), 0) * grid.cell]
        else:
            # With no board in front of it, a lead ends just outside its island, or on its rim at the board's edge.
            pin, line = Pin(-1, -1, lead.side), [lead.end + ahead * (lead.run + 0.5 * grid.cell)]
            if not shapely.contains_xy(grid.outline.buffer(-0.1 * grid.cell), *line[0]):
                line = [lead.end + ahead * lead.run]
        tail = grid.to_cells([*line, lead.end]).round(6).tolist()
        landings.append(Landing(pin, tuple(dict.fromkeys(map(tuple, tail)))))
    floor.add_pins(landing.pin for landing in landings)
    return landings
