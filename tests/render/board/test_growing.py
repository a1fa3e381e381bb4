"""That the solver grows the board, lowest entropy first, from the vocabulary that it is given."""

import math
from collections import Counter
from pathlib import Path

import numpy as np
import pytest
import shapely

from presets import PRESET_NAMES, load_preset
from render.board.drawing.stack import board_shapes
from render.board.drawing.stages import decided_cells
from render.board.packages import PACKAGES
from render.ink.model import Widths
from tests.render.board.boards import board_of, changed, laid_out, tiles_of, walk
from wfc import solver

SAMPLES = Path(__file__).parents[2] / "samples"
PENS = Widths.all(0.3)


def used(board):
    return Counter(state.tile.name for state in tiles_of(board).values()) + Counter(p.package for p in board.parts)


@pytest.mark.parametrize("name", ["cyan", "lime", "copper"])
def test_each_collapse_is_at_the_lowest_entropy_by_a_recount_of_every_open_cell(name, monkeypatch):
    collapse, known, taken = solver._Solver._collapse, {}, []

    def shannon(odds, domain):
        if (odds, domain) not in known:
            weights = [weight for state, weight in enumerate(odds.weights) if domain >> state & 1]
            shares = np.array(weights + [offer.weight for offer in odds.offers])
            shares = shares[shares > 0] / shares.sum()
            known[odds, domain] = -(shares * np.log2(shares)).sum()
        return known[odds, domain]

    def recounted(self, cell):
        domains = enumerate(self._wave.domains)
        entropies = {at: shannon(self._weights.odds(at), domain) for at, domain in domains if domain.bit_count() > 1}
        assert entropies[cell] <= min(entropies.values()) + 2e-6
        taken.append(entropies[cell])
        return collapse(self, cell)

    monkeypatch.setattr(solver._Solver, "_collapse", recounted)
    board = laid_out(load_preset(name), side=30)
    assert len(board.nets) > 15
    assert sum(entropy > 0.5 for entropy in taken) > 15, "the draws are real choices"


@pytest.mark.parametrize("name", PRESET_NAMES)
def test_before_the_solve_there_is_only_hardware_and_open_board_comes_last(name):
    board = board_of(name, 1)
    steps, tiles, columns = board.solution.decided_at, tiles_of(board), board.grid.columns
    assert {part.package for part in board.parts if not steps.get(board.floor.number(part.middle))} <= {"hole"}
    assert {tiles[divmod(cell, columns)].tile.name for cell in decided_cells(board, 0)} <= {"terminal", "clear"}
    last_trace = max(steps[cell] for net in board.nets for cell in net.cells)
    clear = [steps[row * columns + column] for (row, column), state in tiles.items() if state.tile.name == "clear"]
    assert np.mean(np.greater(clear, last_trace)) > 0.8


def test_other_draws_give_another_board_from_the_same_search(monkeypatch):
    """The search has streams of its own, so with the solver's alone changed, only its draws can differ."""
    real = solver.Chance
    monkeypatch.setattr(solver, "Chance", lambda *name: real("other", *name))
    other = laid_out(load_preset("cyan"))
    monkeypatch.undo()
    assert len(set(other.parts) & set(board_of("cyan", 1).parts)) < 0.7 * len(other.parts)


def test_planned_routing_has_its_major_parts_there_first_and_the_same_loop_joins_them():
    board = laid_out(load_preset("cyan"), parts_first=True)
    majors = [part for part in board.parts if PACKAGES[part.package].major]
    assert len(majors) > 4
    assert not any(board.solution.decided_at.get(board.floor.number(part.middle)) for part in majors)
    tiles = tiles_of(board)
    paths = [walk(tiles, pin.cell, pin.side) for part in majors for pin in part.pins()]
    assert np.mean([bool(path) and tiles[path[-1]].tile.name == "terminal" for path in paths]) > 0.45


def test_a_seed_gives_one_board_and_another_seed_another():
    assert laid_out(load_preset("copper")).solution == board_of("copper", 1).solution != board_of("copper", 2).solution


@pytest.mark.parametrize("name", PRESET_NAMES)
def test_parts_are_whole_and_in_the_presets_sizes(name):
    board = board_of(name, 1)
    style, tiles = board.style, tiles_of(board)
    grown = [part for part in board.parts if part.package in style.parts and part.package != style.subject.part]
    assert len(grown) > 5
    for part in grown:
        cells = [(part.top + row, part.left + column) for row in range(part.rows) for column in range(part.columns)]
        assert {tiles[cell].tile.name for cell in cells} <= {"terminal", "spare_terminal"}
        least, most = style.parts[part.package].size
        assert (part.length, part.depth) in map(PACKAGES[part.package].footprint, range(least, most + 1))


IN_CYAN = [("tiles", name) for name, tile in load_preset("cyan").tiles.items() if tile.on]
IN_CYAN += [("parts", name) for name in ("die", "quad", "dual", "header", "crystal", "regulator", "bank", "tiny")]


@pytest.mark.parametrize(("table", "name"), IN_CYAN)
def test_switching_a_tile_or_a_part_off_removes_every_one_and_leaves_a_board(table, name):
    board = laid_out(changed("cyan", {f"{table}.{name}.on": False}), side=40)
    assert name not in used(board)
    assert len(board.parts) > 5 and len(board.nets) > 10
    assert board_shapes(board, PENS)


def test_every_tile_and_part_that_is_on_is_used():
    cyan, seen = load_preset("cyan"), Counter()
    for seed in range(1, 7):
        seen += used(board_of("cyan", seed, 70))
    wanted = {name for name, tile in cyan.tiles.items() if tile.on} | {n for n, p in cyan.parts.items() if p.count}
    assert wanted - seen.keys() <= {"wire"}, "a wire lies over bare board only between two buses that it bridges"


def test_a_heavier_tile_and_a_higher_count_are_used_more():
    usual, more = (
        sum((used(laid_out(changed("cyan", settings), seed)) for seed in (1, 2)), Counter())
        for settings in ({"parts.dual.count": 0.4}, {"tiles.diode.weight": 6, "parts.dual.count": 6})
    )
    assert more["diode"] > 3 * usual["diode"] and more["dual"] > 2 * usual["dual"]


def test_a_users_tile_stands_in_traces(tmp_path):
    pad = "[tiles.pad]\nedges = [2, 0, 2, 0]\nturns = 2\nweight = 0.55\nshapes = [{ circle = [0.5, 0.5, 0.3] }]"
    (tmp_path / "mine.toml").write_text(pad)
    counts = used(laid_out(load_preset(tmp_path / "mine.toml")))
    assert counts["pad"] / counts["lead"] == pytest.approx(0.55 / 2.2, rel=0.3)


def test_one_setting_switches_off_all_chips():
    board = laid_out(changed("amber", {"chips": False}))
    assert board.nets and not any(PACKAGES[part.package].letters == "U" for part in board.parts)


def test_tiles_alone_fill_their_board():
    board = laid_out(load_preset(Path(__file__).with_name("tiles-only.toml")), side=30)
    assert not board.parts and not board.notes
    assert len({cell for net in board.nets for cell in net.cells}) > 0.9 * 30 * 30


@pytest.mark.parametrize(
    ("settings", "side", "cause"),
    [
        ({f"tiles.{name}.on": False for _, name in IN_CYAN if name in load_preset("cyan").tiles and name != "clear"},
         30, "every tile that has one is switched off"),
        ({}, 5, "no part found room"),
    ],
)  # fmt: skip
def test_a_board_that_comes_out_empty_says_why(settings, side, cause):
    [note] = laid_out(changed("cyan", settings), side=side).notes
    assert cause in note


@pytest.mark.parametrize("file", ["preset-format-1.toml", "0.1.0/preset-amber.toml", "0.1.0/preset-violet.toml"])
def test_an_old_preset_grows_a_board_with_chips(file):
    board = laid_out(load_preset(SAMPLES / file), side=40)
    assert sum(PACKAGES[part.package].is_chip for part in board.parts) >= 2
    assert len(board.nets) > 30


def test_parts_keep_off_seams_and_the_edge_and_carry_words():
    outline, seam = shapely.Point(148, 148).buffer(130), shapely.LineString([(148, 0), (148, 300)])
    board = laid_out(load_preset("cyan"), 1, 60, outline, seams=((148,), ()), labels=("ADA",))
    for part in board.parts:
        cells = shapely.box(part.left, part.top, part.left + part.columns, part.top + part.rows)
        area = shapely.transform(cells, board.grid.to_page)
        assert outline.contains(area) and not seam.intersects(area)
    assert [part.word for part in board.parts if part.word] == ["ADA"]
    assert any(seam.crosses(shapely.LineString(board.grid.to_page(net.runs[0].points()))) for net in board.nets)


def test_the_subject_stands_where_the_preset_says_or_in_its_mirror():
    places = set()
    for seed in range(1, 7):
        [subject] = [part for part in board_of("lime", seed).parts if part.package == "matrix" and part.length > 10]
        assert min(math.dist(subject.middle, (0.7 * 47, x * 47)) for x in (0.3, 0.7)) < 4
        places.add(subject.middle[1] > 24)
    assert places == {True, False}
