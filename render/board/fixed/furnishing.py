"""What is on the floor before the solve: the sheet's items, its layout's own parts, and the board's hardware."""

from __future__ import annotations

from dataclasses import dataclass

from render.board.fixed.brief import Brief
from render.board.fixed.edge import place_fingers, place_holes
from render.board.fixed.fitting import fit
from render.board.fixed.fixtures import Fixture, Leg, build
from render.board.fixed.islands import take_islands
from render.board.fixed.leads import Landing, land_leads
from render.board.fixed.words import place_word_chips
from render.board.floor import Floor, Pin
from render.board.grid import Grid
from render.board.style import Style
from render.ink.lettering import SMALLEST_TEXT


@dataclass(frozen=True)
class Fixed:
    """What was fixed before the solve, but for the parts, which are on the floor."""

    fixtures: dict[Fixture, list[Leg]]
    pads: list[Pin]
    """On the rims of islands. Only those that a net reaches are drawn."""
    landings: list[Landing]
    """One for each lead of the islands."""
    fingers: list[Pin]
    least_text: float
    """The height of the smallest capitals that can be lettered, in cells."""


def fix(floor: Floor, style: Style, grid: Grid, brief: Brief, seed: int | str) -> Fixed:
    fixtures = {fixture: build(floor, grid, fixture) for fixture in brief.fixtures}
    for fitted in brief.parts:
        floor.mount(fit(fitted, grid, floor))
    pads = take_islands(floor, grid, brief.islands)
    landings = land_leads(floor, grid, [lead for island in brief.islands for lead in island.leads])
    has_fingers = any(part.package == "fingers" for part in floor.parts)
    fingers = place_fingers(floor) if style.fingers and style.allows("fingers") and not has_fingers else []
    if style.holes and style.allows("hole"):
        place_holes(floor, grid)
    least_text = max(SMALLEST_TEXT * grid.pen_width, brief.least_text) / grid.cell
    place_word_chips(floor, style, brief.labels, least_text, seed)
    return Fixed(fixtures, pads, landings, fingers, least_text)
