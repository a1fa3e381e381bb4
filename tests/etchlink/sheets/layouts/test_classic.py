"""The classic layout, checked with plain box geometry."""

import re
from itertools import combinations

import pytest
import shapely

from etchlink.design.building import new_design
from etchlink.errors import InputError
from etchlink.sheets.plan import plan_sheet
from presets import PRESET_NAMES

PAPERS = [(148, 210), (210, 297), (297, 420), (841, 1189), (297, 297), (200, 900)]
SIZES = [(5, 5), (10, 10), (5, 20), (20, 20), (40, 40)]


def design(preset, paper, **options):
    return new_design(
        "poster", preset, {"layout": "classic", "seed": 1, "rules": "Join.", **options}, paper, puzzle=True
    )


def cells_of(plan):
    return plan.puzzles[0][1].box


@pytest.mark.parametrize("name", PRESET_NAMES)
@pytest.mark.parametrize("pen", [0.1, 1.0])
def test_it_keeps_its_items_apart_and_on_the_page_or_names_what_fits(name, pen):
    laid = 0
    for paper in [*PAPERS, *(paper[::-1] for paper in PAPERS)]:
        for size in SIZES:
            try:
                plan = plan_sheet(design(name, paper, size=size, pen_width=pen, title="A"))
            except InputError as error:
                if not (fits := re.search(r"--size (\d+)", str(error))):
                    assert "--paper" in str(error)
                    continue
                size = int(fits[1]), int(fits[1])
                plan = plan_sheet(design(name, paper, size=size, pen_width=pen, title="A"))
            laid, case, cells = laid + 1, (paper, size), cells_of(plan)
            assert cells.width / size[0] == pytest.approx(cells.height / size[1])
            assert cells.width / size[0] >= 7 - 1e-9, case
            assert shapely.box(*plan.items[0].window.bounds).contains(shapely.box(*cells.bounds)), case
            boxes = [shapely.box(*item.footprint(plan.grid).inset(1e-6).bounds) for item in plan.items]
            assert all(shapely.box(15, 15, paper[0] - 15, paper[1] - 15).contains(box) for box in boxes), case
            assert not any(one.intersects(other) for one, other in combinations(boxes, 2)), case
            assert plan.grid.outline.buffer(0.5 * plan.grid.cell).contains(boxes[0]), case
    assert laid > 35


@pytest.mark.parametrize("name", PRESET_NAMES)
@pytest.mark.parametrize(("paper", "side"), [((148, 210), 10), ((210, 148), 10), ((210, 297), 20), ((297, 420), 30)])
def test_the_usual_puzzles_fit_the_usual_papers(name, paper, side):
    assert cells_of(plan_sheet(design(name, paper, size=side))).width >= 7 * side - 1e-6


def test_a_broad_pen_still_leaves_room_for_a_puzzle_on_a4():
    assert cells_of(plan_sheet(design("cyan", "a4", pen_width=1.0))).width >= 70 - 1e-6
