import numpy as np
import pytest
import shapely

from render.ink.model import Hatch, Layer, Pen, Shape, Widths
from render.ink.strokes import ink_strokes, plan_strokes
from render.ink.timing import estimate
from tests.render.ink.scenes import PEN, geometry, inked, line


def bend(degrees):
    return line((-5, 0), (0, 0), (5 * np.cos(np.radians(degrees)), 5 * np.sin(np.radians(degrees))))


@pytest.mark.parametrize("pen", [0.1, 0.3, 1.0])
@pytest.mark.parametrize("degrees", [10, 45, -60, 90, -90, 135, 179, 180])
def test_a_corner_moves_by_under_a_quarter_of_the_pen(degrees, pen):
    strokes = plan_strokes([bend(degrees)], pen, "clean")
    assert shapely.hausdorff_distance(geometry(strokes), geometry([bend(degrees)]), 0.01) < 0.25 * pen


def test_eased_corners_save_most_of_their_time():
    stairs = np.cumsum(np.tile([(3.0, 0), (0, 3.0)], (50, 1)), axis=0)
    eased, sharp, straight = (
        estimate(Layer(Pen("art", "#000000", PEN), strokes, 1)).minutes
        for strokes in (plan_strokes([stairs], PEN, "fast"), (stairs,), (line((0, 0), (297, 0)),))
    )
    assert eased - straight < 0.2 * (sharp - straight)


@pytest.mark.parametrize("mode", ["fast", "clean"])
def test_an_outline_stays_whole_where_hatch_turns_into_it(mode):
    box = shapely.box(0, 0, 9, 7)
    strokes = ink_strokes([Shape("art", box, (Hatch(45, 4),))], lambda job: 1, Widths.all(PEN), mode)[1]
    assert inked(strokes, PEN).covers(box.boundary.buffer(0.25 * PEN))


def test_cross_hatch_that_just_misses_itself_at_an_outline_costs_no_stops():
    zigzag = [line((x - 0.03, 0), (x + 2.03, 2.06)) for x in range(0, 80, 4)]
    zigzag += [line((x + 1.97, 2.06), (x + 4.03, 0)) for x in range(0, 80, 4)]
    lines = [*zigzag, line((-1, 0), (81, 0), (81, 2.06), (-1, 2.06), (-1, 0))]
    strokes = plan_strokes(lines, PEN, "fast")
    steps = [np.diff(stroke @ (1, 1j)) for stroke in strokes]
    assert sum((abs(np.angle(step[1:] / step[:-1], deg=True)) > 100).sum() for step in steps) < 5
    assert inked(strokes, PEN).covers(geometry(lines))
