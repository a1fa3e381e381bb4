"""Layouts as they are drawn, judged by their strokes."""

from dataclasses import replace

import numpy as np
import pytest
import shapely

from etchlink.design.building import new_design
from etchlink.design.items import Clear, Text
from etchlink.sheets.finishing import tile_box
from etchlink.sheets.items.setter import Stage
from etchlink.sheets.layouts import ROUND
from etchlink.sheets.plan import plan_sheet
from etchlink.sheets.sheet import Composer
from presets import PRESET_NAMES


def drawn(design):
    plan = plan_sheet(design)
    strokes = Composer(design, plan).sheet("", Stage()).strokes.by_pen
    return plan, {pen: shapely.MultiLineString(lines) for pen, lines in strokes.items()}


@pytest.mark.parametrize(("layout", "preset"), list(zip(ROUND, PRESET_NAMES * 2, strict=False)))
def test_no_art_lies_in_an_items_box_or_in_the_margin(layout, preset):
    options = {"layout": layout, "seed": 2, "title": "Wires", "strokes": "raw", "pens": "separate", "pen_width": 0.4}
    design = replace(new_design("board", preset, options, "a5"), text=(Text(text="For Jo"),), clear=(Clear(),))
    plan, ink = drawn(design)
    assert ink[1].length > 1000
    for placed in plan.items:
        box = shapely.box(*placed.box.inset(0.01).bounds)
        assert not ink[1].intersects(box)
        assert ink[2].intersects(box) != isinstance(placed.item, Clear)
    assert all(shapely.box(*design.frame.bounds).contains(lines) for lines in ink.values())


def test_a_murals_traces_run_on_across_its_seams_and_nothing_else_is_cut():
    options = {"sheets": "3x1", "seed": 3, "title": "Wires", "strokes": "raw", "pens": "separate"}
    design = new_design("board", "lime", options, "a6")
    _, ink = drawn(design)
    for sheet in (1, 2):
        x = tile_box(design, sheet).right
        before, on, after = (shapely.LineString([(x + by, 0), (x + by, 999)]) for by in (-0.05, 0, 0.05))
        ys = [np.sort(shapely.get_coordinates(ink[1].intersection(line))[:, 1]) for line in (before, after)]
        assert len(ys[0]) > 20
        assert (abs(ys[0][:, None] - ys[1]).min(axis=1) < 0.2).mean() > 0.95
        assert not ink[2].intersects(on)
