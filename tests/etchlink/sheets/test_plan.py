"""Plans, judged by plain box geometry. None is drawn, so many can be tried."""

import random
from dataclasses import replace
from functools import cache
from itertools import combinations, pairwise

import pytest
import shapely

from etchlink.base.chance import Chance
from etchlink.design.building import new_design
from etchlink.design.items import Clear, Part, Puzzle, Text
from etchlink.design.settling import size_of
from etchlink.errors import InputError
from etchlink.sheets.items.text import TextSetter
from etchlink.sheets.layouts import ROUND
from etchlink.sheets.layouts.easel import Easel
from etchlink.sheets.page import Page, art_grid
from etchlink.sheets.plan import plan_sheet
from presets import PRESET_NAMES
from render.ink.model import Box

RULES = "Join each pair of matching numbers with a path. Paths run across and down, and never cross. Use every cell."


@cache
def base(preset="cyan", paper="a3", **options):
    return new_design("poster", preset, {"seed": 1, "rules": RULES, **options}, paper, puzzle=True)


def design(preset="cyan", paper="a3", *, seed=1, layout="auto", **options):
    return replace(base(preset, paper, **options), seed=seed, layout=layout)


def lettered(item, box, own):
    return TextSetter(item, Page(own)).lettered(box)


def role(plan, name):
    return next(placed for placed in plan.items if getattr(placed.item, "role", placed.item.type) == name)


def check(own, plan):
    # A title block's window holds the title and the rules.
    taken = [one.box if one.item.type == "block" else one.footprint(plan.grid) for one in plan.items]
    boxes = [box.inset(1e-4).polygon for box in taken]
    parts = [shapely.box(*part.box.inset(1e-4).bounds) for part in plan.furniture]
    assert not any(one.intersects(other) for one, other in combinations(boxes + parts, 2))
    frame, (across, down) = own.frame, own.sheets
    width, height = frame.width / across, frame.height / down
    corners = [(frame.left + x * width, frame.top + y * height) for x in range(across) for y in range(down)]
    sheets = [shapely.box(x, y, x + width, y + height) for x, y in corners]
    assert all(shapely.contains(sheets, box).any() for box in boxes + parts)
    for placed, box in zip(plan.items, boxes, strict=True):
        item = placed.item
        if (own.outline and plan.layout != "print") or (isinstance(item, Puzzle) and not plan.grid.carrier):
            assert plan.grid.outline.buffer(plan.grid.cell / 2).contains(box)
        if isinstance(item, Puzzle):
            assert placed.box.width / size_of(item)[0] >= 7 - 1e-6
        if isinstance(item, Text):
            ink = shapely.MultiLineString([line for shape in lettered(item, placed.box, own) for line in shape.lines])
            assert shapely.box(*placed.box.bounds).contains(ink)


def test_any_mix_keeps_its_items_apart_and_on_the_board_or_says_what_has_no_room():
    chance, planned = random.Random(1), 0
    for _ in range(50):
        options = {
            "puzzle": chance.choice(["numberlink", "queens", "tracks"]),
            "size": chance.choice([5, 7, 10]),
            "landscape": chance.random() < 0.5,
            "pen_width": chance.choice([0.2, 0.3, 0.5, 0.8]),
            **chance.choice([{}, {}, {"outline": "heart"}, {"outline": "circle"}, {"sheets": "3x1"}, {"title": ""}]),
        }
        paper, layout = chance.choice(["a5", "a4", "a4", "a3", "a1", "250x250"]), chance.choice([*ROUND, "auto"])
        own = design(chance.choice(PRESET_NAMES), paper, seed=chance.randrange(99), layout=layout, **options)
        own = replace(
            own,
            text=(Text(text="With love\nfrom us", style=chance.choice([None, "etched"])),) * chance.randrange(2),
            part=(Part(name="crystal"),) * (chance.random() < 0.2),
            puzzle=(*own.puzzle, replace(own.puzzle[0]))[: 1 + (chance.random() < 0.2)],
        )
        try:
            plan = plan_sheet(own)
        except InputError as error:
            assert "--paper" in str(error) or "does not fit" in str(error)
            continue
        check(own, plan)
        planned += 1
    assert planned >= 38


@pytest.mark.parametrize("layout", ROUND)
def test_each_layout_suits_the_least_and_the_largest_paper_and_a_board_with_no_puzzle(layout):
    for own in (
        design("lime", "a6", layout=layout, size=5, margin=8),
        design("violet", "a6", layout=layout, size=5, margin=8, landscape=True),
        design("copper", "a0", layout=layout),
        replace(design("amber", title="A board"), layout=layout, puzzle=()),
    ):
        plan = plan_sheet(own)
        assert plan.layout == layout and role(plan, "rules")
        check(own, plan)


@pytest.mark.parametrize(("preset", "count"), [("cyan", 10), ("violet", 3)])  # A diamond stays near the middle.
def test_twenty_seeds_give_many_places_for_the_puzzle_and_four_layouts(preset, count):
    plans = [plan_sheet(design(preset, seed=seed)) for seed in range(1, 21)]
    places = []
    for plan in plans:
        place = shapely.Point(role(plan, "puzzle").box.centre)
        places += [place] * all(place.distance(other) > 5 for other in places)
    assert len(places) >= count and len({plan.layout for plan in plans}) >= 4


@pytest.mark.parametrize("seed", range(6, 24))
@pytest.mark.parametrize(("paper", "landscape"), [("a3", False), ("a5", True)])
def test_an_inset_board_holds_its_whole_puzzle_and_is_never_pushed_into_a_corner(paper, landscape, seed):
    own = design("violet", paper, seed=seed, landscape=landscape)
    plan = plan_sheet(own)
    assert plan.grid.outline.contains(role(plan, "puzzle").footprint(plan.grid).polygon)
    if plan.layout != "bleed":
        off_centre = abs(shapely.get_coordinates(plan.grid.outline.centroid)[0] - own.frame.centre)
        assert off_centre[int(landscape)] < 4


def test_lettering_that_is_small_for_the_pen_leaves_half_a_pen_between_letters():
    (shape,) = lettered(Text(text="number", role="rules", style="silkscreen"), Box(0, 0, 14, 6), design(pen_width=0.5))
    spans = shapely.union_all([shapely.box(line[:, 0].min(), 0, line[:, 0].max() + 0.75, 1) for line in shape.lines])
    assert len(shapely.get_parts(spans)) == len("number")


def test_auto_takes_another_layout_where_a_named_one_says_why_not():
    crowded = {"size": 22, "paper": "a4"}
    with pytest.raises(InputError, match=r"no room in the card layout .* 22×22 puzzle"):
        plan_sheet(design(layout="card", **crowded))
    assert plan_sheet(design(seed=0, **crowded)).layout != plan_sheet(design(seed=0)).layout == "card"


@pytest.mark.parametrize("seed", range(8))
def test_another_title_moves_nothing(seed):
    one, other = (plan_sheet(design(seed=seed, title=title)) for title in ("Anna", "Forty Today, Jo"))
    assert [placed.window for placed in one.items] == [placed.window for placed in other.items]
    assert one.furniture == other.furniture


@pytest.mark.parametrize("seed", [1, 3, 6, 7])
def test_nudging_a_boxed_item_nudges_the_layout(seed):
    nudged = [replace(design(seed=seed), clear=(Clear(box=Box(25 + 4 * step, 25, 40, 40)),)) for step in range(6)]
    for before, after in pairwise(map(plan_sheet, nudged)):
        assert before.layout == after.layout
        for name in ("puzzle", "title", "rules"):
            assert role(after, name).box.centre == pytest.approx(role(before, name).box.centre, abs=22), name


@pytest.mark.parametrize("seed", range(8))
def test_lines_broken_by_hand_stay_whole_and_fill_their_plaque(seed):
    own = replace(design(seed=seed), text=(Text(text="Happy birthday, Maya!\nWith love\nfrom us all"),))
    placed = next(one for one in plan_sheet(own).items if isinstance(one.item, Text) and not one.item.role)
    for box in (placed.box, Box(0, 0, 60, 60)):
        captions = [caption for shape in lettered(placed.item, box, own) for caption in shape.captions]
        assert [caption.text for caption in captions] == placed.item.text.split("\n")
        assert captions[0].box.width > 0.7 * box.width


@pytest.mark.parametrize("layout", ROUND)
@pytest.mark.parametrize("preset", ["cyan", "violet"])
def test_a_grid_of_a_few_cells_is_refused_by_name(preset, layout):
    for cells in (1, 2):
        with pytest.raises(InputError, match="--grid"):
            plan_sheet(design(preset, layout=layout, grid=cells))


@pytest.mark.parametrize("seed", range(15))
def test_a_greeting_on_a_crowded_poster_keeps_over_half_its_size(seed):
    greeting = Text(text="Happy birthday,\nlove from Sam")
    own = replace(design(seed=seed, size=14), text=(greeting,) * 3, clear=(Clear(),))
    texts = [one for one in plan_sheet(own).items if one.item == greeting]
    assert len(texts) == 3 and min(one.box.width for one in texts) > 44


def test_a_layout_that_misspells_a_part_is_told_the_nearest():
    own = design()
    easel = Easel(Page(own), {}, Chance(), 1, False)
    with pytest.raises(InputError, match="Did you mean cpu"):
        easel.part("cpuu", 0.15, easel.at(0.5, 0.5))


def test_boxes_that_only_touch_do_without_their_plaques():
    texts = tuple(Text(text="Hi", box=Box(40 + 50 * place, 30, 50, 20)) for place in range(2))
    own = replace(design(), text=texts)
    check(own, plan_sheet(own))


@pytest.mark.parametrize(
    ("items", "message"),
    [
        (
            {"clear": (Clear(box=Box(40, 40, 50, 50)), Clear(box=Box(80, 80, 50, 50)))},
            r"clear\[2\] overlaps clear\[1\]",
        ),
        ({"text": (Text(text="Hi", box=Box(270, 40, 50, 20)),)}, r"text\[1\] leaves the board"),
        ({"text": (Text(text="Far too many words " * 9, box=Box(40, 40, 20, 8)),)}, r"text\[1\].*does not fit"),
        ({"part": (Part(name="cpu", box=Box(40, 40, 9, 9)),)}, r"part\[1\].*too small"),
        ({"sheets": (2, 1), "text": (Text(text="Hi", box=Box(260, 40, 50, 20)),)}, r"text\[1\] would be cut"),
    ],
)
def test_an_item_that_cannot_be_placed_is_named(items, message):
    with pytest.raises(InputError, match=message):
        plan_sheet(replace(design(), **items))


def test_a_mural_has_something_on_every_sheet():
    own = design(paper="a4", sheets="2x2")
    plan, (x, y) = plan_sheet(own), own.frame.centre
    centres = [thing.box.centre for thing in (*plan.items, *plan.furniture)]
    assert len({(across < x, down < y) for across, down in centres}) == 4


def test_a_bare_inset_board_keeps_its_presets_scale():
    own = replace(design("violet"), puzzle=(), rules=None)
    assert plan_sheet(own).grid == art_grid(own)
