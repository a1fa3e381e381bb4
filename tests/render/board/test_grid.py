import pytest
import shapely
from msgspec.structs import replace

from etchlink.errors import InputError
from presets import load_preset
from render.board.grid import plan_grid
from render.board.style import Fit
from render.ink.model import Box

SQUARE, A3, A5 = Box(15, 15, 267, 267), Box(15, 15, 267, 390), Box(15, 15, 118, 180)


@pytest.mark.parametrize(("name", "side"), [("cyan", 70), ("lime", 50), ("amber", 90), ("violet", 58), ("copper", 38)])
def test_a_square_page_takes_exactly_the_presets_grid(name, side):
    grid = plan_grid(load_preset(name), SQUARE, 0.3, exact=True)
    assert (grid.columns, grid.rows, grid.notes) == (side, side, ())
    assert shapely.box(*SQUARE.inset(-1e-6).bounds).contains(grid.outline)


def test_rows_are_added_to_fill_other_paper():
    grid = plan_grid(load_preset("cyan"), A3, 0.3)
    assert (grid.columns, grid.rows) == (70, 102)


@pytest.mark.parametrize("pen", [0.25, 0.3, 0.5, 1.0])
@pytest.mark.parametrize("name", ["cyan", "violet"])
def test_small_paper_gets_a_coarser_grid_and_a_note(name, pen):
    grid = plan_grid(load_preset(name), A5, pen)
    assert 7 * pen <= grid.cell < 10 * pen
    assert 9 * pen <= plan_grid(replace(load_preset(name), fit=Fit()), A5, pen).cell < 11 * pen
    assert "cells across" in grid.notes[0]


def test_a_grid_that_is_insisted_on_is_kept_with_a_note():
    grid = plan_grid(replace(load_preset("cyan"), grid=(90, 120)), A5, 0.3, exact=True, insist=True)
    assert (grid.columns, grid.rows) == (90, 120)
    assert "detail is left out" in grid.notes[0]


def test_a_page_with_no_room_for_a_cell_is_refused():
    with pytest.raises(InputError, match="too small"):
        plan_grid(load_preset("cyan"), Box(15, 15, 5, 5), 0.3)


def test_cells_and_page_convert_both_ways():
    grid = plan_grid(load_preset("violet"), SQUARE, 0.3)
    top = grid.to_page((0, 0))
    assert top[0] == pytest.approx(148.5)
    assert top[1] < 30
    assert grid.to_cells(grid.to_page((3.25, 40))) == pytest.approx((3.25, 40))
