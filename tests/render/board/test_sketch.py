"""Whole boards as a plotter would ink them, measured on the inked area."""

from functools import cache

import numpy as np
import pytest
import shapely
from msgspec.structs import replace

from presets import PRESET_NAMES, load_preset
from render.board.drawing.sketch import Palette, Sketch
from render.board.drawing.stack import board_shapes
from render.board.figures import rectangle
from render.board.grid import plan_grid
from render.board.layout import lay_out
from render.ink.model import Box, Widths
from render.ink.strokes import ink_strokes
from tests.render.ink.scenes import PEN, inked, least_gap, length, retraced

EVEN, UNEVEN = Widths.all(PEN), Widths(0.5, 0.8, 0.5)


@cache
def plotted(name, widths, mode="fast", veins=None):
    """A small board's copper and silkscreen."""
    style = replace(load_preset(name), grid=(26, 26))
    style = style if veins is None else replace(style, veins=veins)
    side = 26 * 13 * max(widths)
    board = lay_out(style, plan_grid(style, Box(10, 10, side, side), max(widths), exact=True), 1)
    strokes = ink_strokes(board_shapes(board, widths), ["art", "lettering"].index, widths, mode)
    return strokes[0], strokes[1]


@pytest.mark.parametrize("widths", [EVEN, UNEVEN])
@pytest.mark.parametrize("name", PRESET_NAMES)
def test_copper_and_silkscreen_never_touch(name, widths):
    assert least_gap(zip(plotted(name, widths), widths, strict=False)) > 0.085


def test_clean_draws_no_line_twice():
    assert max(map(retraced, plotted("cyan", EVEN, "clean"))) < 0.01


def test_veins_add_copper_but_no_lifts():
    veined, plain = (plotted("amber", EVEN, veins=veins) for veins in (True, False))
    assert length(veined[0]) > 1.02 * length(plain[0])
    assert sum(map(len, veined)) < 1.05 * sum(map(len, plain))


def test_hatch_gets_an_edge_of_its_own_around_another_pens_area():
    sketch = Sketch(Palette(load_preset("cyan").tones, EVEN), np.eye(2))
    sketch.area(rectangle(0, 0, 40, 10), "art", "grey")
    sketch.area(rectangle(3, 3, 34, 4), "lettering")
    sketch.lines([[(0, 20), (2000, 20)]], "art")  # more ink, so that the cap on retracing does not bind
    copper = ink_strokes(sketch.shapes, ["art", "lettering"].index, EVEN, "fast")[0]
    assert len(copper) < 8
    assert inked(copper, PEN).covers(shapely.LineString([(4, 2.59), (36, 2.59)]))
