"""What a sheet asks of its board, judged on the page: by the ink, and by the boxes of the parts."""

import json
from pathlib import Path

import numpy as np
import pytest
import shapely
from msgspec.structs import replace

from etchlink.errors import InputError
from presets import PRESET_NAMES, load_preset, preset_from_data
from render.board.drawing import sketch
from render.board.drawing.stack import board_shapes
from render.board.fixed.brief import Brief, Fitted, Island
from render.board.fixed.fitting import fit, part_size
from render.board.fixed.fixtures import snap
from render.board.grid import plan_grid
from render.board.layout import lay_out
from render.board.packages import PACKAGES
from render.board.style import Fit
from render.ink.model import Box, Widths
from render.ink.visible import visible_lines

PENS = Widths(0.3, 0.3, 0.3)
SQUARE, A3, A0 = Box(15, 15, 180, 180), Box(15, 15, 267, 390), Box(15, 15, 811, 1159)
MIDDLE = shapely.Point(105, 105)
OUTLINES = {
    "circle": MIDDLE.buffer(90),
    "diamond": MIDDLE.buffer(90, quad_segs=1),
    "holed": shapely.box(*SQUARE.bounds) - shapely.box(90, 0, 125, 70) - shapely.Point(60, 130).buffer(18),
}


def board_with(brief=None, name="cyan", outline=None, side=44):
    style = replace(load_preset(name), grid=(side, side))
    return lay_out(style, plan_grid(style, SQUARE, 0.3, outline=outline), 1, brief or Brief())


def ink_of(board):
    lines = visible_lines(board_shapes(board, PENS), PENS)
    return shapely.MultiLineString([line for own in lines.values() for line in own])


def box_of(grid, part):
    cells = shapely.box(part.left, part.top, part.left + part.columns, part.top + part.rows)
    return shapely.transform(cells, grid.to_page)


def traces_of(board):
    return [board.grid.to_page(run.points()) for net in board.nets for run in net.runs]


@pytest.fixture
def lettered(monkeypatch):
    """Each text that the board letters, with its height in millimetres."""
    texts, real = {}, sketch.letter

    def letter(text, x, y, height, *args, **options):
        texts[text] = height
        return real(text, x, y, height, *args, **options)

    monkeypatch.setattr(sketch, "letter", letter)
    return texts


@pytest.mark.parametrize("shape", OUTLINES)
def test_all_ink_lies_inside_the_outline_with_its_holes(shape):
    board = board_with(outline=OUTLINES[shape], side=56)
    assert OUTLINES[shape].contains(ink_of(board))
    assert sum(part.package == "hole" for part in board.parts) >= 3
    assert bool(board.fixed.fingers) == (shape == "holed"), "fingers need a straight edge"


@pytest.mark.parametrize("name", ["cyan", "violet"])
def test_no_ink_enters_an_island_and_buses_end_at_a_wired_one(name):
    wired, clear = shapely.Point(105, 120).buffer(16), shapely.box(10, 10, 110, 70)
    board = board_with(Brief(islands=(Island(wired), Island(clear, False)), subject=False), name)
    assert not ink_of(board).intersects((wired | clear).buffer(-0.01))
    assert not shapely.MultiLineString(traces_of(board)).intersects(wired | clear)
    ends = shapely.points([line[end] for line in traces_of(board) for end in (0, -1)])
    assert shapely.dwithin(ends, wired, 2 * board.grid.cell).sum() >= 8


def test_nothing_but_square_traces_lies_on_a_seam():
    board = board_with(Brief(seams=((75.0, 135.0), (105.0,))))
    seams = shapely.MultiLineString([[(75, 0), (75, 210)], [(135, 0), (135, 210)], [(0, 105), (210, 105)]])
    areas = [shape.area for shape in board_shapes(board, PENS) if shape.area is not None]
    assert not shapely.intersects(seams, areas[1:]).any(), "only the ground, which comes first, may be cut"
    steps = np.concatenate([np.stack([line[:-1], line[1:]], axis=1) for line in traces_of(board)])
    crossing = steps[shapely.intersects(seams, shapely.linestrings(steps))]
    assert len(crossing) > 15
    assert (abs(crossing[:, 1] - crossing[:, 0]).min(axis=1) < 1e-6).all()


def test_a_board_that_runs_off_the_page_keeps_its_parts_whole_and_its_traces_running():
    board = board_with(Brief(visible=SQUARE), outline=shapely.box(30, -100, 400, 180))
    page = shapely.box(*SQUARE.bounds)
    assert all(page.contains(box_of(board.grid, part)) for part in board.parts)
    assert sum(shapely.LineString(line).crosses(page) for line in traces_of(board)) > 15


@pytest.mark.parametrize("name", PACKAGES)
def test_each_package_is_drawn_inside_a_box_of_its_usual_size(name):
    style = load_preset("cyan")
    style = replace(style, tiles={"clear": style.tiles["clear"]}, forbid={}, parts={}, holes=False, fingers=False)
    style = replace(style, grid=(46, 46), labels=0.0, ground=replace(style.ground, on=False))
    grid = plan_grid(style, SQUARE, 0.3)
    box = Box(22, 61, *part_size(name, grid))
    board = lay_out(style, grid, 1, Brief(parts=(Fitted(name, box),), subject=False))
    [part] = board.parts
    assert sorted((part.rows, part.columns)) >= sorted(PACKAGES[name].footprint(PACKAGES[name].usual))
    assert shapely.box(*box.inset(-1e-6).bounds).contains(box_of(grid, part))
    _edge, *shapes = board_shapes(board, PENS)
    areas = [shape.area for shape in shapes if shape.area is not None]
    assert areas
    assert shapely.contains(box_of(grid, part).buffer(0.4 * grid.cell), areas).all()


def test_a_box_that_is_too_small_is_refused_with_a_size_that_works():
    grid = plan_grid(load_preset("cyan"), A3, 0.3)
    with pytest.raises(InputError, match=r"too small for the part crystal\. Give it 27×15 mm"):
        fit(Fitted("crystal", Box(50, 50, 10, 10)), grid)
    assert all(fit(Fitted("crystal", Box(50 + shift, 50 + shift, 27, 15)), grid) for shift in range(4))


@pytest.mark.parametrize("name", ["cyan", "copper"])
def test_words_are_lettered_legibly_or_noted(name, lettered):
    board = board_with(Brief(labels=("LISBON", "2019", "Happy birthday", "W" * 120)), name)
    board_shapes(board, PENS)
    assert min(lettered[word] for word in ("LISBON", "2019", "Happy birthday")) >= 4.6 * 0.3
    [note] = board.notes
    assert "WWW" in note


def test_parts_appear_as_the_solve_reaches_them(lettered):
    board, counts = board_with(side=56), []
    for progress in (0, 0.5, 1):
        before = set(lettered)
        lettered.clear()
        board_shapes(board, PENS, progress)
        assert before <= set(lettered)
        counts.append(len(lettered))
    assert counts[0] == 0 < counts[1] < counts[2]


def test_every_plane_of_ground_is_stitched_or_on_the_rail():
    board = board_with(side=56)
    planes, rail, stitches = board_shapes(board, PENS)[1:4]
    assert len(planes.area.geoms) > 1
    earth = shapely.MultiLineString(rail.lines).buffer(0.1 * board.grid.cell) | stitches.area
    assert all(plane.intersects(earth) for plane in planes.area.geoms)


def test_a_broad_pen_on_small_paper_leaves_chips_around_a_puzzle():
    style = load_preset("amber")
    grid = plan_grid(style, Box(15, 15, 180, 267), 0.5)
    board = lay_out(style, grid, 1, Brief((snap(grid, Box(57, 100, 96, 100), "chip"),)))
    assert sum(PACKAGES[part.package].is_chip for part in board.parts) >= 8


@pytest.mark.parametrize("name", PRESET_NAMES)
def test_large_paper_gains_cells_but_a_stored_preset_keeps_its_grid(name):
    style = load_preset(name)
    stored = json.loads((Path(__file__).parents[2] / "samples/0.1.0/presets.json").read_text("utf-8"))[name]
    plain = plan_grid(preset_from_data(stored), A0, 0.3)
    assert plain == plan_grid(replace(style, fit=Fit()), A0, 0.3)
    assert plain.columns == min(style.grid) == plan_grid(style, A3, 0.3).columns
    assert plan_grid(style, A0, 0.3).columns > 1.8 * plain.columns
