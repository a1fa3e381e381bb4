import math

import numpy as np
import pytest
from msgspec.structs import replace

from render.ink.model import Layer, Pen
from render.ink.timing import estimate
from render.machines import MACHINES


def layer(*strokes):
    return Layer(Pen("ink", "#000000", 0.3), tuple(np.array(stroke, float) for stroke in strokes), 1)


def test_long_moves_match_the_closed_form():
    found = estimate(layer([(0, 0), (40, 0), (40, 0), (100, 0)], [(100, 200), (100, 200)]))
    assert found.minutes * 60 == pytest.approx(100 / 50.2 + 50.2 / 762 + 200 / 150.6 + 150.6 / 1143 + 2 * 0.276)
    assert (found.metres_down, found.lifts) == (0.1, 2)
    assert estimate(layer()).minutes == 0


def test_short_moves_depend_on_the_driver():
    for name, acceleration, length, share in (("saxi", 200, 1, 1), ("axidraw", 762, 1, 2), ("axidraw", 762, 0.05, 0.5)):
        seconds = estimate(layer([(0, 0), (length, 0)]), MACHINES[name]).minutes * 60 - MACHINES[name].lift
        assert seconds == pytest.approx(share * 2 * math.sqrt(length / acceleration))


@pytest.mark.parametrize("name", MACHINES)
def test_a_winding_stroke_matches_a_simulation_in_small_steps(name):
    machine = replace(MACHINES[name], tick=0)
    speed, acceleration = machine.speed, machine.acceleration
    rng = np.random.default_rng(1)
    turns, lengths = rng.uniform(-1, 1, 80) ** 3 * 3, rng.uniform(0.2, 1.7, 80) ** 3
    points = np.r_[0, np.cumsum(lengths * np.exp(1j * np.cumsum(turns)))]
    steps = np.repeat(lengths / 100, 100)
    speeds = [speed] * len(steps) + [0]
    for index, turn in enumerate(turns):
        half = math.cos(turn / 2)
        speeds[100 * index] = min(speed, math.sqrt(acceleration * machine.deviation * half / (1 - half + 1e-15)))
    speeds[0] = 0
    for index, step in enumerate(steps):
        speeds[index + 1] = min(speeds[index + 1], math.sqrt(speeds[index] ** 2 + 2 * acceleration * step))
    for index, step in reversed(list(enumerate(steps))):
        speeds[index] = min(speeds[index], math.sqrt(speeds[index + 1] ** 2 + 2 * acceleration * step))
    seconds = (2 * steps / np.add(speeds[1:], speeds[:-1])).sum() + machine.lift_seconds
    assert estimate(layer(np.c_[points.real, points.imag]), machine).minutes * 60 == pytest.approx(seconds, rel=0.001)
