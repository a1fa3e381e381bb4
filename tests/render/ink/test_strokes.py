import itertools

import numpy as np
import pytest
import shapely

from render.ink.model import Hatch, Shape, Widths
from render.ink.retrace import LIFT
from render.ink.strokes import cut_strokes, plan_strokes
from render.ink.visible import visible_lines
from tests.render.ink.scenes import PEN, beyond, geometry, inked, length, line, random_stack, retraced

MODES = ["fast", "clean", "raw"]
HAIRLINE = 1e-4
"""A pen so fine that no corner is eased, which leaves the walk alone to be tested."""


def board(seed):
    return visible_lines(random_stack(seed, widths=(0, 0.6, 0.9), pens=("a",)), Widths.all(PEN))["a"]


def lattice_edges(seed, side=5):
    """A random part of a square grid's edges, as pairs of corners."""
    random = np.random.default_rng(seed)
    corners = itertools.product(range(side), repeat=2)
    return [((x, y), (x + dx, y + 1 - dx)) for x, y in corners for dx in (0, 1) if random.random() < 0.55]


@pytest.mark.parametrize("mode", MODES)
@pytest.mark.parametrize("seed", range(5))
def test_the_walk_neither_adds_nor_loses_ink(seed, mode):
    lines = board(seed)
    strokes = plan_strokes(lines, HAIRLINE, mode)
    assert beyond(geometry(strokes), geometry(lines), 0.008) == 0
    assert beyond(geometry(lines), geometry(strokes), 0.008) == 0
    points = np.concatenate(strokes)
    assert (points == points.round(3)).all()


@pytest.mark.parametrize("seed", range(6))
def test_retracing_is_capped_and_buys_fewer_lifts(seed):
    lines = board(seed)
    fast, clean, raw = (plan_strokes(lines, HAIRLINE, mode) for mode in MODES)
    assert len(fast) < len(clean) < len(raw) == len(lines)
    assert retraced(fast) < 0.075
    assert retraced(clean) < 0.004


def test_lines_given_twice_are_drawn_once():
    lines = [line((0, 0), (6, 0), (6, 6)), line((6, 6), (6, 0)), line((2, 0), (9, 0))]
    assert length(plan_strokes(lines, HAIRLINE, "clean")) == pytest.approx(15)


@pytest.mark.parametrize("seed", range(30))
def test_clean_takes_as_few_strokes_as_eulers_theorem_allows(seed):
    edges = lattice_edges(seed)
    nets = []
    for edge in edges:
        touching = [net for net in nets if set(net) & set(edge)]
        nets = [net for net in nets if net not in touching] + [[*edge, *itertools.chain(*touching)]]
    fewest = sum(max(sum(net.count(corner) % 2 for corner in set(net)) // 2, 1) for net in nets)
    strokes = plan_strokes([line(*edge) for edge in edges], HAIRLINE, "clean")
    assert len(strokes) == fewest
    assert length(strokes) == pytest.approx(len(edges))


@pytest.mark.parametrize("seed", range(30))
def test_fast_doubles_the_best_edges_of_a_comb(seed):
    random = np.random.default_rng(seed)
    spine, teeth = np.cumsum(random.integers(1, 25, 6)), random.integers(1, 25, 4)
    edges = [((a, 0), (b, 0)) for a, b in itertools.pairwise(spine)]
    edges += [((x, 0), (x, tooth)) for x, tooth in zip(spine[1:-1], teeth, strict=True)]

    def cost(times):
        ends = [end for edge, n in zip(edges, times, strict=True) for end in edge * n]
        odd = sum(ends.count(end) % 2 for end in set(ends))
        return length([edge for edge, n in zip(edges, times, strict=True) for _ in range(n)]) + LIFT * max(odd // 2, 1)

    padding = line((0, -9), (1900, -9))  # more ink, so that the cap on retracing does not bind
    strokes = plan_strokes([*(line(*edge) for edge in edges), padding], HAIRLINE, "fast")
    best = min(map(cost, itertools.product((1, 2), repeat=len(edges))))
    assert length(strokes) - 1900 + LIFT * (len(strokes) - 1) == pytest.approx(best)


def test_a_hatched_area_and_its_outline_are_one_stroke():
    lines = visible_lines([Shape("a", shapely.box(0, 0, 20, 20), (Hatch(45, 3),))], Widths.all(PEN))["a"]
    padding = line((0, 30), (900, 30))  # more ink, so that the cap on retracing does not bind
    assert len(plan_strokes([*lines, padding], HAIRLINE, "fast")) == 2


@pytest.mark.parametrize(("gap", "strokes"), [(0, 1), (0.004, 1), (0.02, 2)])
def test_an_end_joins_a_line_only_if_it_lies_on_it(gap, strokes):
    square = line((0, 0), (4, 0), (4, 4), (0, 4), (0, 0))
    assert len(plan_strokes([square, line((4 + gap, 2), (9, 2))], HAIRLINE, "fast")) == strokes


def test_crossing_lines_go_straight_on_and_lose_their_middle_points():
    arms = [line((0, 0), end) for end in [(50, 0), (0, 50), (-50, 0), (0, -50)]]
    assert [(len(stroke), length([stroke])) for stroke in plan_strokes(arms, HAIRLINE, "fast")] == [(2, 100), (2, 100)]


def test_a_gentle_curve_keeps_its_shape():
    angles = np.linspace(0, 1, 4000)
    curve = 100 * np.c_[np.cos(angles), np.sin(angles)]
    assert shapely.hausdorff_distance(geometry(plan_strokes([curve], HAIRLINE, "fast")), geometry([curve])) < 0.002


@pytest.mark.parametrize("mode", MODES)
def test_no_stroke_is_over_two_metres(mode):
    frame = line((0, 0), (2900, 0), (2900, 2900), (0, 2900), (0, 0))
    strokes = plan_strokes([frame], HAIRLINE, mode)
    assert max(length([stroke]) for stroke in strokes) <= 2000
    assert length(strokes) == pytest.approx(11_600, abs=0.01)


@pytest.mark.parametrize("mode", MODES)
@pytest.mark.parametrize("size", [0, 0.0004, 0.002, 0.004])
def test_dots_survive(mode, size):
    assert plan_strokes([], HAIRLINE, mode) == ()
    strokes = plan_strokes([line((1, 1), (1 + size, 1)), line((5, 5))], HAIRLINE, mode)
    assert [stroke[0].round(1).tolist() for stroke in strokes] == [[1, 1], [5, 5]]
    assert all(length([stroke]) > 0 for stroke in strokes)


def test_batches_of_any_size_give_the_same_strokes(monkeypatch):
    whole = plan_strokes(board(1), HAIRLINE, "fast")
    monkeypatch.setattr("render.ink.nearby._BATCH", 50)
    assert np.array_equal(np.concatenate(plan_strokes(board(1), HAIRLINE, "fast")), np.concatenate(whole))


def test_raw_keeps_order_and_direction():
    lines = [line((9, 9), (5, 5)), line((5, 5), (0, 1), (0, 0))]
    assert [stroke.tolist() for stroke in plan_strokes(lines, HAIRLINE, "raw")] == [points.tolist() for points in lines]


def test_hops_are_short_across_many_districts():
    spots = np.random.default_rng(1).permutation(list(itertools.product(range(0, 250, 5), repeat=2)))
    strokes = plan_strokes([line(spot, spot + 1) for spot in spots], HAIRLINE, "fast")
    assert sorted(stroke.min(axis=0).tolist() for stroke in strokes) == sorted(spots.tolist())
    assert length([(a[-1], b[0]) for a, b in itertools.pairwise(strokes)]) < 5.5 * len(spots)


def test_a_closed_stroke_starts_near_its_neighbours():
    angles = np.radians(np.arange(0, 361, 10))
    ring = 50 + 20 * np.c_[np.cos(angles), np.sin(angles)]
    _, second = plan_strokes([ring, line((0, 0), (30, 30))], HAIRLINE, "fast")
    assert np.hypot(*(second[0] - (30, 30))) < 8.6


def test_a_corner_among_close_points_is_kept():
    turned = np.array([np.cos(0.2), np.sin(0.2)])
    bent = line((-50, 0), (-0.003, 0), (0, 0), 0.003 * turned, 50 * turned)
    assert shapely.hausdorff_distance(geometry(plan_strokes([bent], HAIRLINE, "fast")), geometry([bent])) < 0.002


@pytest.mark.parametrize("seed", range(3))
def test_cut_strokes_share_out_the_ink_and_keep_its_order(seed):
    strokes, area = plan_strokes(board(seed), PEN, "clean"), shapely.Point(10, 10).buffer(7)
    inside, outside = (cut_strokes(strokes, area, keep_inside) for keep_inside in (True, False))
    assert length(inside) + length(outside) == pytest.approx(length(strokes), rel=1e-3)
    assert beyond(geometry(inside), area, 0.002) == 0
    assert geometry(outside).intersection(area.buffer(-0.002)).is_empty
    one_by_one = [piece for stroke in strokes for piece in cut_strokes([stroke], area, True)]
    assert np.array_equal(np.concatenate(inside), np.concatenate(one_by_one))


def test_a_machine_may_ask_for_shorter_strokes():
    strokes = plan_strokes([line((0, 0), (250, 0))], PEN, "fast", longest=100)
    assert [length([stroke]) for stroke in strokes] == pytest.approx([250 / 3] * 3, abs=0.002)


@pytest.mark.parametrize(("mode", "apart", "count"), [("fast", 0.6, 1), ("fast", 1.0, 2), ("clean", 0.6, 2)])
def test_the_pen_crosses_to_another_line_only_where_their_ink_has_run_together(mode, apart, count):
    lines = [line((0, 0), (90, 0)), line((89, apart * PEN), (89, 60))]
    strokes = plan_strokes(lines, PEN, mode)
    assert len(strokes) == count
    assert inked(strokes, PEN).difference(inked(lines, PEN)).area < 0.2 * PEN**2
