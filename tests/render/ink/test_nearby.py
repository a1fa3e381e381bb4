import warnings

import numpy as np
import pytest
import shapely

from render.ink.nearby import crossings, neighbours, segment_squares
from render.ink.paths import Paths


def test_a_step_of_no_length_crosses_nothing_and_warns_of_nothing():
    ink = Paths(np.array([1 + 1j, 1 + 1j, 0j, 2 + 1j]), np.array([2, 2]), np.zeros(2, np.intp))
    with warnings.catch_warnings(action="error"):
        found, *_ = crossings(ink, ink, iter([(np.array([0, 2]), np.array([2, 0]))]))
    assert not len(found)


@pytest.mark.parametrize("seed", range(3))
def test_all_segments_within_reach_are_neighbours_on_both_sides_of_the_origin(seed):
    ends = np.random.default_rng(seed).uniform(-90, 90, (400, 2, 2))
    listed = segment_squares(Paths.of_lines(list(ends)), 0.3, 2.0)
    found = {pair for a, b in neighbours(listed, listed) for pair in zip(a // 2, b // 2, strict=True)}
    lines = shapely.linestrings(ends)
    assert set(zip(*shapely.STRtree(lines).query(lines, "dwithin", 0.6), strict=True)) <= found
    assert shapely.distance(*lines[np.array(list(found)).T]).max() < 4
