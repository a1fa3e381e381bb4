"""Solved boards, judged by means that share nothing with the weights, the solver or the net follower."""

from collections import Counter
from itertools import combinations

import numpy as np
import pytest
import shapely
from msgspec.structs import replace
from scipy.sparse import coo_array
from scipy.sparse.csgraph import connected_components

from presets import PRESET_NAMES, load_preset
from render.board.drawing.copper import Copper
from render.board.drawing.stack import board_shapes
from render.board.fixed.brief import Brief
from render.board.fixed.fixtures import snap
from render.board.grid import plan_grid
from render.board.layout import lay_out
from render.ink.model import Box, Widths
from render.ink.visible import visible_lines
from tests.render.board.boards import FRAME, board_of, changed, laid_out

CASES = [(name, seed) for name in PRESET_NAMES for seed in (1, 2)]


def edge_codes(board):
    """By row, column and side; 0 where a cell is masked, and at a pin that no net ends on."""
    codes = np.array([state.edges for state in board.tiles.table.states] + [(0, 0, 0, 0)])[list(board.solution.states)]
    ends = {cell for net in board.nets for cell in net.ends}
    codes[[cell for pin in board.floor.pins if (cell := board.floor.number(pin.cell)) not in ends]] = 0
    return codes.reshape(board.grid.rows, board.grid.columns, 4)


@pytest.mark.parametrize("name", PRESET_NAMES)
def test_every_shared_edge_agrees_for_many_seeds(name):
    partner = np.arange(10)
    partner[[6, 7]] = 7, 6
    untidied = changed(name, {"traces.tidy": False})
    for seed in range(25):
        codes = np.pad(edge_codes(laid_out(untidied, seed, 24)), ((1, 1), (1, 1), (0, 0)))
        assert (partner[codes[:, :-1, 1]] == codes[:, 1:, 3]).all(), seed
        assert (partner[codes[:-1, :, 2]] == codes[1:, :, 0]).all(), seed


def graph_of(board):
    """Every drawn segment as an edge between numbered points."""
    points = {}
    edges = [
        (points.setdefault(a, len(points)), points.setdefault(b, len(points)))
        for net in board.nets
        for run in net.runs
        for a, b in zip(run.points(), run.points()[1:], strict=False)
    ]
    rows, columns = np.array(edges).T
    count, labels = connected_components(coo_array((np.ones(len(edges)), (rows, columns)), (len(points),) * 2))
    return list(points), edges, count, labels


@pytest.mark.parametrize(("name", "seed"), CASES)
def test_no_ring_no_short_and_no_pin_led_back_to_its_own_part(name, seed):
    board = board_of(name, seed)
    points, edges, count, labels = graph_of(board)
    assert len(edges) == len(points) - count, "a forest has one edge fewer than points in each tree"
    degrees = Counter(point for edge in edges for point in edge)
    ends = [point for point, degree in degrees.items() if degree == 1]
    assert max(Counter(labels[ends]).values()) <= board.style.traces.most_ends
    for part in board.parts:
        box = shapely.box(part.left, part.top, part.left + part.columns, part.top + part.rows)
        nets = [labels[end] for end in ends if shapely.contains_xy(box, *points[end])]
        assert len(set(nets)) == len(nets), part


@pytest.mark.parametrize(("name", "seed"), CASES)
def test_tidying_leaves_off_few_nets_and_changes_none(name, seed):
    drawn, solved = board_of(name, seed).nets, laid_out(changed(name, {"traces.tidy": False}), seed).nets
    assert all(net in solved for net in drawn)
    assert len(drawn) >= 0.85 * len(solved) > 30


@pytest.mark.parametrize(("name", "seed"), CASES)
def test_every_trace_ends_under_a_pad_a_via_or_a_part(name, seed):
    board = board_of(name, seed)
    copper = Copper(board)
    lines = copper.plain + copper.heavy + copper.double + copper.rails
    ends = shapely.points([line[end] for line in lines for end in (0, -1)])
    shapes = board_shapes(board, Widths.all(0.3))
    traces = next(number for number, shape in enumerate(shapes) if len(shape.lines) > 20 and shape.width)
    in_front = shapely.union_all([shape.area for shape in shapes[traces:] if shape.area is not None])
    within_parts = shapely.MultiLineString(
        [line for shape in shapes[traces + 4 :] if shape.width for line in shape.lines]
    )
    assert shapely.distance(in_front | within_parts, ends).max() < 0.01


@pytest.mark.parametrize(("name", "seed"), CASES)
def test_parts_keep_off_each_other_and_off_the_traces(name, seed):
    board = board_of(name, seed)
    boxes = [shapely.box(p.left, p.top, p.left + p.columns, p.top + p.rows) for p in board.parts]
    assert all(one.intersection(other).area == 0 for one, other in combinations(boxes, 2))
    lines = shapely.multilinestrings([shapely.LineString(run.points()) for net in board.nets for run in net.runs])
    assert not any(box.buffer(-0.61).intersects(lines) for box in boxes)


@pytest.mark.parametrize(("name", "seed"), CASES)
def test_lettering_touches_no_other_ink(name, seed, monkeypatch):
    from render.board.drawing import sketch

    lettered = []
    real = sketch.letter
    monkeypatch.setattr(sketch, "letter", lambda *args, **kw: lettered.append(real(*args, **kw)) or lettered[-1])
    shapes = board_shapes(board_of(name, seed), Widths.all(0.3))
    own = {id(shape.lines) for shape in lettered}
    others = visible_lines([shape for shape in shapes if id(shape.lines) not in own], Widths.all(0.3))
    ink = shapely.STRtree([shapely.LineString(line) for lines in others.values() for line in lines])
    words = [shapely.MultiLineString(shape.lines) for shape in lettered]
    assert len(words) >= 4
    assert not ink.query(words, predicate="dwithin", distance=0.3).size
    assert not any(
        one.envelope.intersects(other) and one.distance(other) < 0.3 for one, other in combinations(words, 2)
    )


@pytest.mark.parametrize("rotation", [0, 45, 20, 90, 200])
def test_a_fixture_stays_clear_and_traces_run_into_its_pins(rotation):
    style = replace(load_preset("cyan"), grid=(40, 40), scale=0.7 if rotation else 1.0, rotation=rotation)
    grid = plan_grid(style, FRAME, 0.3, exact=True)
    fixture = snap(grid, Box(118, 123, 60, 50), "chip")
    board = lay_out(style, grid, 3, Brief((fixture,)))
    lines = [
        line
        for lines in visible_lines(board_shapes(board, Widths.all(0.3)), Widths.all(0.3)).values()
        for line in lines
    ]
    window = shapely.box(*fixture.window.inset(0.3).bounds)
    assert not shapely.intersects(window, [shapely.LineString(line) for line in lines]).any()
    ends = shapely.points([line[end] for line in Copper(board).plain for end in (0, -1)])
    arriving = (shapely.distance(window, ends) < 2 * grid.cell).sum()
    assert arriving >= 0.6 * len(board.fixed.fixtures[fixture]) > 10


def test_presets_differ_in_structure():
    def tally(name):
        board = board_of(name, 1, load_preset(name).grid[0])
        tiles = Counter(board.tiles.table.states[state].tile.name for state in board.solution.states if state >= 0)
        return Counter(part.package for part in board.parts), tiles, Copper(board)

    packages, _, _ = tally("copper")
    assert packages.keys() <= {"hole", "fingers", "header", "pads", "spiral"}
    _, tiles, copper = tally("lime")
    assert tiles["joint"] >= 4
    assert len(copper.double) > len(copper.plain)
    assert sum(tally("amber")[0].values()) > sum(tally("cyan")[0].values())


@pytest.mark.parametrize("seed", range(1, 9))
def test_a_coil_is_never_left_unwired_and_no_wire_bars_a_row_of_pins(seed):
    board = board_of("copper", seed, 38)
    coils = [part for part in board.parts if part.package == "spiral"]
    boxes = [shapely.box(coil.left, coil.top, coil.left + coil.length, coil.top + coil.depth) for coil in coils]
    traces = shapely.MultiLineString([run.points() for net in board.nets for run in net.runs])
    assert boxes
    assert shapely.intersects(traces, boxes).all()
    board = board_of("amber", seed, 38)
    wires = {cell for net in board.nets for run in net.runs if run.raised for cell in run.cells}
    ahead = {board.floor.number(pin.ahead()) for pin in board.floor.pins}
    assert not wires & ahead


@pytest.mark.parametrize(("name", "seed"), CASES)
def test_ground_keeps_its_clearance_and_follows_the_grid(name, seed):
    board = board_of(name, seed)
    grid, tone = board.grid, tuple(getattr(board.style.tones, board.style.ground.tone))
    ground = next(shape.area for shape in board_shapes(board, Widths.all(0.3)) if shape.tone == tone)
    copper = Copper(board)
    traces = shapely.MultiLineString(copper.plain + copper.heavy + copper.double + copper.rails + copper.wires)
    assert ground.distance(traces) > board.style.ground.clearance * grid.cell
    rings = shapely.get_rings(shapely.get_parts(ground))
    steps = np.concatenate([np.diff(ring.coords, axis=0) for ring in rings]) @ (1, 1j)
    askew = abs((np.angle(steps, deg=True) + 22.5) % 45 - 22.5) > 2
    assert abs(steps[askew]).sum() < 0.02 * abs(steps).sum()


def test_no_small_part_joins_two_pins_of_one_part():
    loops = smalls = 0
    for name, seed in CASES:
        board = board_of(name, seed)
        codes, side = edge_codes(board).reshape(-1, 4), board.grid.columns
        boxes = [shapely.box(p.left, p.top, p.left + p.columns, p.top + p.rows) for p in board.parts]
        reached = {
            cell: {
                box
                for box in boxes
                for end in net.ends
                if shapely.contains_xy(box, end % side + 0.5, end // side + 0.5)
            }
            for net in board.nets
            for cell in net.ends
        }
        for cell, way in np.argwhere(codes == 6):
            smalls += 1
            loops += bool(reached.get(cell, set()) & reached.get(cell + (-side, 1, side, -1)[way], set()))
    assert loops == 0
    assert smalls > 50
