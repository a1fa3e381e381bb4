"""What an engineer looks for, judged by walking the solved tiles."""

from collections import Counter

import numpy as np
import pytest
import shapely

from bench.boards import fates
from presets import PRESET_NAMES, load_preset
from render.board.drawing.copper import Copper
from render.board.drawing.stack import board_shapes
from render.board.packages import PACKAGES
from render.ink.model import Widths
from tests.render.board.boards import board_of, changed, laid_out, names_from, tiles_of, walk

CASES = [(name, seed) for name in PRESET_NAMES for seed in (1, 2)]
LARGE = [("cyan", seed, 70) for seed in (1, 2, 3)]
TO_GROUND = ["capacitor", "part_end", "earth"]


def parts_named(package):
    return [
        (board, part)
        for board in (board_of(*case) for case in LARGE)
        for part in board.parts
        if part.package == package
    ]


def owner_at(board, place):
    return next((part for part in board.parts if place in (pin.cell for pin in part.pins())), None)


@pytest.mark.parametrize("name", PRESET_NAMES)
def test_most_traces_reach_another_part_and_few_pins_are_bare(name):
    counts = Counter()
    for seed in (1, 2):
        board = board_of(name, seed, load_preset(name).grid[0])
        tiles, before = tiles_of(board), counts.total()
        for pin in (*board.fixed.fingers, *(pin for part in board.parts for pin in part.pins())):
            names = {tiles[place].tile.name for place in walk(tiles, pin.cell, pin.side)}
            counts["joined" if names & {"terminal", "part_end"} else "other" if names else "bare"] += 1
        if name != "copper":  # whose rows of bare pads the benchmark counts as vias
            assert fates(board).total() == counts.total() - before
    assert counts["joined"] > 0.65 * (counts["joined"] + counts["other"])
    assert counts["bare"] < 0.15 * counts.total()


@pytest.mark.parametrize(("name", "seed"), CASES)
def test_every_net_hangs_on_a_pin_and_every_part_meets_another(name, seed):
    board = board_of(name, seed)
    tiles, columns = tiles_of(board), board.grid.columns
    pins = [*board.fixed.fingers, *(pin for part in board.parts for pin in part.pins())]
    paths = {pin: walk(tiles, pin.cell, pin.side) for pin in pins}
    reached = {place for path in paths.values() for place in path}
    assert all(reached & {divmod(cell, columns) for cell in net.cells} for net in board.nets)
    for part in (part for part in board.parts if part.pins()):
        ends = [path[-1] for pin in part.pins() if (path := paths[pin])]
        through_joint = any(tiles[place].tile.name == "joint" for path in paths.values() for place in path)
        assert through_joint or any(tiles[end].tile.name == "terminal" for end in ends), part


def test_no_chip_stands_alone_with_only_its_own_minor_parts():
    """Seed 31 grows such a cluster, of a chip and a coil."""
    board = board_of("cyan", 31, 70)
    assert len(board.parts) < len(board.floor.parts)
    tiles = tiles_of(board)
    part_at = {pin.cell: part for part in board.parts for pin in part.pins()}
    for chip in (part for part in board.parts if PACKAGES[part.package].major):
        ends = [path[-1] for pin in chip.pins() if (path := walk(tiles, pin.cell, pin.side))]
        met = {part_at.get(end) for end in ends if tiles[end].tile.name == "terminal"}
        # A pin of no part is a finger, and a bank or a regulator leads on to another part.
        assert any(not part or part.package not in ("coil", "can", "button", "crystal") for part in met), chip


@pytest.mark.parametrize(("name", "seed"), CASES)
def test_every_capacitor_runs_from_a_pin_to_the_ground(name, seed):
    board = board_of(name, seed)
    from_pins = sum(names_from(board, pin) == TO_GROUND for pin in board.floor.pins)
    assert from_pins == sum(state.tile.name == "capacitor" for state in tiles_of(board).values())
    chips = [part for part in board.parts if PACKAGES[part.package].is_chip and len(part.pins()) > 8]
    decoupled = [chip for chip in chips if any(names_from(board, pin) == TO_GROUND for pin in chip.pins())]
    assert len(decoupled) >= 0.8 * len(chips)


def test_a_crystal_stands_beside_its_chip_with_two_capacitors():
    crystals = parts_named("crystal")
    assert len(crystals) >= 3
    for board, crystal in crystals:
        paths = [walk(tiles_of(board), pin.cell, pin.side) for pin in crystal.signal_pins()]
        [chip] = {owner_at(board, path[-1]) for path in paths}
        assert PACKAGES[chip.package].is_chip and max(map(len, paths)) < 9
        assert [names_from(board, pin) for pin in crystal.tails()] == [TO_GROUND] * 2


def test_a_regulator_stands_between_capacitors_and_feeds_a_wide_rail():
    regulators = parts_named("regulator")
    assert len(regulators) >= 2
    for board, regulator in regulators:
        assert [names_from(board, pin) for pin in regulator.tails()] == [TO_GROUND] * 2
        widest = max(Copper(board).traces(), key=lambda shape: shape.width)
        assert widest.width > 2.5 * board.style.traces.width * board.grid.cell
        mouths = board.grid.centres[tuple(np.transpose([pin.ahead() for pin in regulator.signal_pins()]))]
        assert shapely.dwithin(shapely.MultiLineString(widest.lines), shapely.points(mouths), 1e-3).any()


def test_a_meander_lengthens_one_trace_of_a_bus():
    board = board_of(*LARGE[1])
    meandering = [
        net
        for net in board.nets
        if "meander" in {board.tiles.table.states[board.solution.states[cell]].tile.name for cell in net.cells}
    ]
    assert meandering
    for net in meandering:
        assert sum(shapely.LineString(run.points()).length for run in net.runs) > len(net.cells) * 0.7 + 4
    runs = [state.tile.name for state in tiles_of(board).values()].count("meander")
    assert runs % load_preset("cyan").tiles["meander"].run == 0


def test_the_traces_of_a_pair_run_closer_than_any_others_and_never_touch():
    def gaps(coupled):
        boards = [laid_out(changed("amber", {"traces.coupled": coupled, "tiles.meander.on": False}), s) for s in (5, 6)]
        for board in boards:
            lines = [shapely.LineString(line / board.grid.cell) for line in Copper(board).plain]
            yield from (d for i, one in enumerate(lines) for d in shapely.distance(one, lines[:i]) if d > 1e-6)

    assert min(gaps(0)) > 0.55
    assert min(gaps(1)) == pytest.approx(0.27 + 0.17, abs=0.02)


def test_each_trace_of_a_ball_grid_ends_on_a_ball_of_its_own():
    board = board_of("amber", 1, 70)
    [bga] = [part for part in board.parts if part.package == "bga"]
    box = shapely.transform(
        shapely.box(bga.left, bga.top, bga.left + bga.length, bga.top + bga.depth), board.grid.to_page
    )
    copper = Copper(board)
    ends = [shapely.Point(line[end]) for line in copper.plain + copper.rails for end in (0, -1)]
    ends = [end for end in ends if box.contains(end)]
    shapes = (shape for shape in board_shapes(board, Widths.all(0.3)) if shape.area and box.contains(shape.area))
    balls = max((shapely.get_parts(shape.area) for shape in shapes), key=len)
    _, on = shapely.STRtree(balls).query(ends, "within")
    assert len(set(on)) == len(on) == len(ends) > 50


def test_the_ground_is_a_few_planes_and_spokes_join_the_pads_that_it_surrounds():
    spoked = 0
    for board in (board_of(*case) for case in LARGE):
        shapes, cell, tiles = board_shapes(board, Widths.all(0.3)), board.grid.cell, tiles_of(board)
        ground = next(shape.area for shape in shapes if shape.tone == board.style.tones.faint)
        assert 1 <= len(ground.geoms) <= 6 and min(plane.area for plane in ground.geoms) > 25 * cell**2
        short = [shapely.LineString(line) for shape in shapes if shape.width for line in shape.lines if len(line) == 2]
        spokes = [line for line in short if line.length < 0.5 * cell and line.distance(ground) < 0.2 * cell]
        for place in (divmod(end, board.grid.columns) for net in board.nets for end in net.ends):
            pad, state = shapely.Point(board.grid.centres[place]), tiles[place]
            if state.tile.name == "earth" and pad.buffer(0.9 * cell).intersection(ground).area > 0.4 * cell**2:
                assert shapely.dwithin(pad, spokes, 0.3 * cell).any()
                spoked += 1
    assert spoked >= 3
