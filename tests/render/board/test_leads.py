import numpy as np
import pytest
import shapely

from presets import load_preset
from render.board.drawing.copper import Copper
from render.board.fixed.brief import Brief, Island, Lead
from render.board.grid import plan_grid
from render.board.layout import lay_out
from render.ink.model import Box

LEADS = (Lead((84.3, 82), 0, 2), Lead((96, 82), 0, 2), Lead((118, 101.1), 1, 2), Lead((82, 110), 3, 2))
FIELD = shapely.box(80, 80, 120, 120)


@pytest.mark.parametrize(("name", "seed"), [("cyan", 1), ("violet", 2), ("copper", 3)])
def test_each_lead_runs_from_a_part_to_its_point_and_nothing_else_enters(name, seed):
    style = load_preset(name)
    grid = plan_grid(style, Box(0, 0, 200, 200), 0.3)
    board = lay_out(style, grid, seed, Brief(islands=(Island(FIELD, wired=False, leads=LEADS),)))
    copper = Copper(board)
    entering = [
        line for line in copper.plain + copper.heavy + copper.rails if FIELD.intersects(shapely.LineString(line))
    ]
    ends = [end for line in entering for end in (line[0], line[-1]) if FIELD.contains(shapely.Point(end))]
    assert np.allclose(sorted(map(tuple, np.round(ends, 3))), sorted(lead.end for lead in LEADS))

    landed = {board.floor.number(pin.cell) for pin, _ in board.fixed.landings}
    on_parts = {cell for cell, state in enumerate(board.solution.states) if state >= 0 and board.tiles.bonds[state]}
    on_parts |= {board.floor.number(pin.cell) for part in board.parts for pin in part.pins()}
    fed = [net for net in board.nets if landed.intersection(net.ends) and on_parts.intersection(net.ends)]
    assert len(fed) >= len(LEADS) - 1
