import math
import re
from itertools import pairwise
from types import SimpleNamespace

import numpy as np
import pytest
import shapely

from etchlink.puzzles.kinds import kind_named, lessons_of
from etchlink.puzzles.packs import make_entry
from etchlink.sheets.book import art
from etchlink.sheets.book.draw import page_design
from etchlink.sheets.book.plan import Contents, plan_book
from etchlink.sheets.views import Sheets
from render.ink.model import Box
from tests.etchlink.sheets.book.shelf import (
    A4,
    A5,
    BARE,
    LETTER,
    TRADE,
    PrintedGrid,
    ink_bounds,
    made,
    mixed,
    mixed_book,
    on,
    page_sheet,
    solves,
    typed,
    words,
)
from tests.render.board.boards import names_from

SEVEN_POINT_CAPITALS = 1.75


def part(name):
    return [(page, sheet) for page, sheet in mixed_book()[1] if page.folio.part == name]


def printed(name):
    grids = (PrintedGrid(sheet, placed) for _, sheet in part(name) for placed in sheet.puzzles)
    return {grid.number: grid for grid in grids}


def test_every_printed_answer_solves_the_puzzle_of_its_number_and_no_other():
    puzzles, answers = printed("puzzles"), printed("answers")
    assert list(puzzles) == list(answers) == [1, 2, 3, 4, 5, 6, 7]
    solved = {(one, other) for one in puzzles for other in answers if solves(puzzles[one], answers[other])}
    assert solved == {(number, number) for number in puzzles}


def test_no_puzzle_is_printed_with_its_answer():
    assert not any(solves(grid, grid) for grid in printed("puzzles").values())


def test_each_puzzle_has_its_level_and_each_page_but_the_cover_its_number():
    for page, sheet in part("puzzles"):
        assert words(sheet).count("EASY") == len(page.entries)
    for number, (_, sheet) in list(enumerate(mixed_book()[1], 1))[1:]:
        lowest = max(caption.box.bottom for caption in sheet.drawing.captions)
        foot = [caption for caption in sheet.drawing.captions if caption.box.bottom > lowest - 1]
        outermost = max(foot, key=lambda caption: caption.box.left * (1 if number % 2 else -1))
        assert outermost.text == str(number)


def test_the_foot_of_a_page_points_to_its_hints_and_answers():
    sheets = [sheet for _, sheet in mixed_book()[1]]
    for _, sheet in part("puzzles"):
        for name in ("Hints", "Answers"):
            first, last = re.search(rf"{name} p\. (\d+)(?:–(\d+))?", words(sheet)).groups()
            there = " ".join(map(words, sheets[int(first) - 1 : int(last or first)]))
            assert name.upper()[:-1] in there
            assert set(re.findall(r"No\. \d+", words(sheet))) <= set(re.findall(r"No\. \d+", there.title()))


def test_ink_keeps_the_margins_and_a_gutter_that_changes_sides():
    setup, pages = mixed_book()
    for number, (_, sheet) in list(enumerate(pages, 1))[1:]:
        left, top, right, bottom = ink_bounds(sheet)
        right, bottom = setup.paper[0] - right, setup.paper[1] - bottom
        inner, outer = (left, right) if number % 2 else (right, left)
        assert (inner, outer) == pytest.approx((15 + 9.525, 15), abs=0.5)
        assert min(inner - 9.525, outer, top, bottom) >= 15


def test_all_lettering_is_seven_points_or_more(monkeypatch):
    assert min(c.box.height for _, sheet in mixed_book()[1] for c in sheet.drawing.captions) >= SEVEN_POINT_CAPITALS
    # A board's own markings have no captions, so they are measured as they are lettered.
    from render.board.drawing import sketch

    heights, letter = [], sketch.letter
    monkeypatch.setattr(sketch, "letter", lambda *given, **more: heights.append(given[3]) or letter(*given, **more))
    setup = on(A4, pen_width=0.26)
    for page in plan_book(setup, Contents(how_to=False, hints=False, answers="none"), mixed()[:1], 1).pages:
        page_sheet(page)
    assert min(heights) >= SEVEN_POINT_CAPITALS


@pytest.mark.parametrize(
    ("paper", "preset", "per_page", "side"),
    [
        (A4, "cyan", 6, 10),
        (A4, "amber", 4, 10),
        (LETTER, "violet", 2, 12),
        (TRADE, "copper", 1, 10),
        (A4[::-1], "lime", 2, 7),
    ],
)
def test_cells_take_a_pencil_and_no_art_enters_them(paper, preset, per_page, side):
    setup, entry = on(paper, preset), made("numberlink", side)
    [page] = plan_book(setup, Contents(per_page=per_page, **BARE, answers="none"), [entry] * per_page, 1).pages
    sheet = page_sheet(page)
    boxes = [shapely.box(*placed.cells.bounds) for placed in sheet.puzzles]
    assert len(boxes) == per_page
    assert shapely.union_all(boxes).area == pytest.approx(sum(box.area for box in boxes))
    for placed in sheet.puzzles:
        grid = PrintedGrid(sheet, placed)
        assert grid.cell >= 7
        inked = {
            (r, c) for r, c in grid.cells if grid.inked(shapely.box(c + 0.05, r + 0.05, c + 0.95, r + 0.95), (1, 2, 3))
        }
        assert inked == {cell for pair in entry.puzzle.pairs for cell in (pair.start, pair.end)}


def test_each_page_has_a_board_of_its_own_with_less_ink_than_the_preset(monkeypatch):
    def metres(sheet):
        return sum(np.hypot(*np.diff(line, axis=0).T).sum() for line in sheet.drawing.layers[0].strokes) / 1000

    setup = on(TRADE)
    pages = plan_book(setup, Contents(**BARE, answers="none"), [made("numberlink", 5)] * 3, 1).pages
    first, third = (metres(page_sheet(page)) for page in pages[::2])
    assert abs(first - third) > 0.01
    monkeypatch.setattr("etchlink.sheets.book.chips.sparing", lambda style, *_: art.upright(style))
    assert first < 0.7 * metres(page_sheet(pages[0]))


def test_how_to_play_states_the_rules_and_facts_of_each_kind_and_works_an_example():
    pages = {page.entries[0].kind.name: (page.entries[0], words(sheet)) for page, sheet in part("how to play")}
    assert len(pages) == 3
    for entry in mixed():
        example, text = pages[entry.kind.name]
        assert all(said in text for said in (*entry.kind.instructions(entry.puzzle), *entry.kind.facts(entry.puzzle)))
        steps, shown = example.kind.steps(example.puzzle), re.findall(r"Step (\d+) OF", text)
        assert len(shown) == 4
        assert all(steps[int(number) - 1].explain() in text for number in shown)


def test_each_hint_is_told_and_its_deduction_taught():
    text, taught = (" ".join(words(sheet) for _, sheet in part(name)) for name in ("hints", "lessons"))
    for number, entry in enumerate(mixed(), 1):
        steps = entry.kind.steps(entry.puzzle)
        folios = [page.folio for page, _ in part("hints")]
        told = [at for folio in folios for place, at in folio.hints if folio.first + place == number]
        assert told and len(told) == len(re.findall(rf"No\. {number}\b", text))
        assert all(steps[at].explain() in text for at in told)
        assert all(lessons_of(entry.kind)[step.rule] in taught for step in steps)
        assert all(fact in text for fact in entry.kind.facts(entry.puzzle))


def test_the_key_step_shows_the_links_made_up_to_it_and_no_others():
    setup, entry = on(A4), made("numberlink", 7, level="medium")
    pages = plan_book(setup, Contents(cover=False, answers="none", plain=True), [entry], 1).pages
    assert "Corner" in words(page_sheet(pages[1]))
    steps, key = entry.kind.steps(entry.puzzle), pages[-1].folio.hints[-1][1]
    sheet = page_sheet(pages[-1].with_folio(hints=((0, key),), facts=()))
    # The picture is found by the numbers of its rows and columns.
    ones, sevens = (
        [one.box.centre for one in sheet.drawing.captions if one.text == text and one.box.height < 1.9] for text in "17"
    )
    left, top = min(ones, key=lambda at: at[1])[0], min(ones)[1]
    cell = (max(sevens)[0] - left) / 6
    grid = PrintedGrid(sheet, SimpleNamespace(entry=entry, cells=Box(left - cell / 2, top - cell / 2, 7 * cell, 0)))
    drawn = {pair for pair in grid.links() if all(grid.inked(middle(*pair, share), [1]) for share in (0.44, 0.56))}
    before = {tuple(sorted(mark[:2])) for step in steps[: key + 1] for mark in step.marks if mark.on}
    framed = {cell for mark in steps[key].marks for cell in mark[:2]}
    assert key > 3 and before <= drawn
    assert {pair for pair in drawn ^ before if not framed.intersection(pair)} <= crossed(steps[:key])


def middle(one, other, share):
    row, column = np.add(one, share * np.subtract(other, one)) + 0.5
    return shapely.Point(column, row).buffer(0.04)


def crossed(steps):
    return {tuple(sorted(mark[:2])) for step in steps for mark in step.marks if not mark.on}


def test_grids_number_their_rows_and_columns():
    for grid in printed("puzzles").values():
        labels = grid.numbers(rim=2, small=True)
        for (row, column), text in labels.items():
            assert int(text.lstrip("RC")) == (row if 0 <= row < grid.rows else column) + 1
        assert len(labels) == grid.rows + grid.columns


def test_the_art_beside_a_puzzle_bears_nothing_like_the_name_of_a_row_or_column(monkeypatch):
    from render.board.drawing import sketch

    texts, letter = [], sketch.letter
    monkeypatch.setattr(sketch, "letter", lambda *given, **more: texts.append(given[0]) or letter(*given, **more))
    page_sheet(plan_book(on(A4), Contents(**BARE), [made("tracks", 6)], 1).pages[0])
    assert texts and not any(re.fullmatch(r"[RC]\d+", text) for text in texts)


def test_a_plain_book_has_no_board_and_answers_that_solve_its_puzzles():
    setup, entries = on(A4), [made(kind, 6, seed) for seed in (1, 2) for kind in ("numberlink", "queens")]
    pages = plan_book(setup, Contents(**BARE, plain=True, per_page=4), entries, 1).pages
    sheets = [page_sheet(page) for page in pages]
    puzzles, answers = ([PrintedGrid(sheet, placed) for placed in sheet.puzzles] for sheet in sheets)
    assert [[solves(one, other) for other in answers] for one in puzzles] == np.eye(4, dtype=bool).tolist()
    cells = shapely.union_all([shapely.box(*placed.cells.inset(-0.1).bounds) for placed in sheets[0].puzzles])
    assert shapely.MultiLineString(sheets[0].drawing.layers[0].strokes).difference(cells).length < 300


def test_a_plain_track_runs_from_a_to_b_and_its_rules_say_so():
    setup, entry = on(A4), made("tracks", 6)
    pages = plan_book(setup, Contents(**BARE, plain=True), [entry], 1).pages
    puzzle, answer = (page_sheet(page) for page in pages)
    assert {"A", "B"} <= {caption.text for caption in puzzle.drawing.captions}
    assert "A and B" in words(puzzle) and "connector" not in words(puzzle)
    grid, [path] = PrintedGrid(answer, answer.puzzles[0]), entry.outcome.answers[0]
    laid = {(r, c) for r, c in grid.cells if grid.inked(shapely.Point(c + 0.5, r + 0.5).buffer(0.3))}
    assert laid == set(path)


def test_every_page_of_rules_has_the_facts_and_says_when_it_takes_looking_ahead():
    setup, entry = on(A5), made("numberlink", 7, level="hard")
    for more in ({"plain": True}, {"worksheet": True}):
        for page in plan_book(setup, Contents(cover=False, hints=False, answers="none", **more), [entry], 1).pages:
            text = words(page_sheet(page))
            assert "No path runs beside itself" in text and "looking ahead" in text and "no guessing" not in text


def test_puzzles_with_different_rules_on_one_page_each_have_theirs():
    setup, entries = on(TRADE), [made("numberlink", 5), typed("numberlink", "1 1\n2 2", rule="free")]
    text = words(page_sheet(plan_book(setup, Contents(per_page=2, **BARE), entries, 1).pages[0]))
    assert re.search(r"In No\. 1: .* Use every cell\. .*In No\. 2: .* Cells may stay empty\.", text)


def test_long_labels_get_larger_cells_rather_than_smaller_letters():
    entry = typed("numberlink", "1000 . 1000\n2000 . 2000")
    setup = on(A4)
    sheet = page_sheet(plan_book(setup, Contents(**BARE), [entry] * 20, 1).pages[20])
    assert min(c.box.height for c in sheet.drawing.captions if c.text == "1000") >= SEVEN_POINT_CAPITALS


@pytest.mark.parametrize("count", [1, 21])
def test_no_page_of_panels_is_nearly_empty(count):
    entries = [made("numberlink", 6, seed % 7) for seed in range(count)]
    pages = plan_book(on(A4), Contents(cover=False, plain=True), entries, 1).pages
    lasts = {(page.folio.part, page.folio.chapter): page for page in pages if page.folio.part != "puzzles"}
    for name, page in lasts.items():
        points = np.concatenate([line for layer in page_sheet(page).drawing.layers for line in layer.strokes])
        # The page between its heading and its foot, in squares of about 4 cm.
        inked, _, _ = np.histogram2d(*points.T, bins=(4, 6), range=((20, 190), (30, 270)))
        assert (inked > 0).mean() > 0.45, name


def test_pages_vary_their_composition():
    pages = plan_book(on(A4), Contents(**BARE, answers="none", gutter=0), [made("numberlink", 10)] * 14, 1).pages
    plans = [Sheets(*page_design(page)).plan for page in pages]
    places = [plan.puzzles[0][1].box.centre for plan in plans]
    assert sum(math.dist(one, other) > 10 for one, other in pairwise(places)) >= 9
    assert len({round(plan.grid.outline.area) for plan in plans}) >= 4
    assert len({item.mount for plan in plans for item in plan.items if item.mount}) >= 3


def test_a_small_cover_keeps_a_long_subtitle():
    entries = [made("numberlink", 7, level="hard"), *mixed()]
    assert "looking ahead" in words(page_sheet(plan_book(on(TRADE), Contents(hints=False), entries, 1).pages[0]))


@pytest.mark.parametrize("per_page", [1, 4])
def test_an_unrouted_puzzle_lies_open_in_the_board_whose_traces_run_to_its_rim(per_page):
    kind = kind_named("numberlink")
    entries = [make_entry(kind, kind.unrouted({"size": (8, 8)}, False), seed) for seed in range(per_page)]
    puzzles, answers = plan_book(on(A4, unrouted=True), Contents(**BARE, per_page=per_page), entries, 1).pages
    sheet, key = page_sheet(puzzles), page_sheet(answers)
    assert "Ignore the traces" in words(sheet)
    for number, (placed, answer) in enumerate(zip(sheet.puzzles, key.puzzles, strict=True), 1):
        grid = PrintedGrid(sheet, placed)
        assert grid.cell >= 7 and grid.number == number
        clues = {cell: pair.label for pair in placed.entry.puzzle.pairs for cell in (pair.start, pair.end)}
        assert grid.numbers() == PrintedGrid(key, answer).numbers() == clues
        on_rim = [(row, column) for row, column in clues if {row, column} & {0, 7}]
        edge = shapely.box(0, 0, 8, 8).exterior
        gates = [edge.intersection(shapely.Point(column + 0.5, row + 0.5).buffer(0.55)) for row, column in on_rim]
        assert sum(grid.inked(gate, [1]) for gate in gates) >= 0.75 * len(gates) > 0


@pytest.mark.parametrize(("paper", "side"), [(A5, 10), (A5, 8), (A4, 14)])
def test_nine_in_ten_leads_of_an_unrouted_book_reach_a_part(paper, side):
    kind, reached = kind_named("numberlink"), []
    entries = [make_entry(kind, kind.unrouted({"size": (side, side)}, False), 1, index) for index in range(14)]
    for page in plan_book(on(paper, unrouted=True), Contents(**BARE, answers="none"), entries, 1).pages:
        sheets = Sheets(*page_design(page))
        ((_, cells),), board = sheets.cells(), sheets.composer.board
        assert cells.width / side >= 7.7
        reached += [{"terminal", "part_end"} & set(names_from(board, pin)) for pin, _ in board.fixed.landings]
    assert len(reached) > 50 and sum(map(bool, reached)) >= 0.9 * len(reached)
