from functools import cache
from itertools import product
from pathlib import Path

import numpy as np
import pytest
import shapely
from pypdf import PdfReader

import etchlink
from etchlink.sheets.layouts import ROUND
from tests.etchlink.drawn import UNIQUE, ink_of, run
from tests.etchlink.sheets.reader import ART, WAYS, Reader, answer_of, beside, links_of, middle, square

SMALL = {"layout": "unrouted", "paper": "130x180", "margin": 6, "strokes": "raw", "seed": 3}
DESIGNS = {
    "chips": {"puzzle": [{"size": 8, "message": "Well done"}]},
    "turned": {"preset": "violet", "puzzle": [{"size": 6, "message": "Hello"}]},
    "shape": {"preset": "lime", "puzzle": [{"size": 10, "shape": "heart", "message": "With love"}]},
    "box": {"preset": "copper", "puzzle": [{"size": 6, "message": "Boxed", "box": [31, 47, 53, 53]}]},
}


@pytest.fixture(autouse=True)
def in_a_folder_of_its_own(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@cache
def drawn(name):
    return etchlink.draw(DESIGNS[name], **SMALL)


def read(drawing, name="sheet.svg"):
    return Reader(drawing.save(name)[0], drawing.puzzles[0])


@pytest.mark.parametrize("name", DESIGNS)
def test_the_ink_holds_the_proven_puzzle_its_message_and_its_leads(name):
    sheet, record = read(drawn(name)), drawn(name).puzzles[0]
    paths, message = sheet.solved()
    assert paths == answer_of(record)
    assert message == DESIGNS[name]["puzzle"][0]["message"].replace(" ", "").upper()
    assert sheet.cell >= 7 - 1e-3

    shape, chips, clues = sheet.shape(), sheet.chips(), {path[end] for path in paths for end in (0, -1)}
    rim = [(cell, way) for cell, way in product(shape, WAYS) if beside(cell, way) not in shape]
    leads = [cell for cell, way in rim if sheet.crosses(cell, way)]
    assert sorted(leads) == sorted(clues & {cell for cell, _ in rim})
    sides = [(cell, way) for cell, way in product(shape - chips, WAYS) if beside(cell, way) in chips]
    pins = [(cell, way) for cell, way in sides if sheet.crosses(cell, way, to=0.47)]
    assert pins == [(cell, way) for cell, way in sides if cell in clues]
    assert bool(pins) == (name == "chips")
    assert len({*leads, *(cell for cell, _ in pins)}) >= 0.55 * len(clues)
    assert not any(sheet.inked(square(cell, 0.1), ART) for cell in shape - chips - clues)


@pytest.mark.parametrize("name", ["chips", "shape"])
def test_the_answer_and_the_overlay_route_the_board(name):
    poster = read(drawn(name))
    cells, proven = poster.shape() - poster.chips(), links_of(answer_of(drawn(name).puzzles[0]))
    answer, overlay = read(drawn(name).answer(), "full.svg"), read(drawn(name).answer(overlay=True), "overlay.svg")
    assert answer.links(cells) == overlay.links(cells) == proven
    assert not poster.links(cells)
    assert answer.shape() == (poster.shape() if name == "shape" else set())
    corners = shapely.MultiPoint([cell[::-1] for cell in cells if beside(cell, (-1, -1)) in cells]).buffer(0.06)
    assert poster.inked(corners, ART)
    assert not answer.inked(corners & shapely.union_all([square(cell) for cell in cells]).buffer(-0.1), ART)


def test_the_answer_is_as_wide_as_the_leads():
    record, answer = drawn("chips").puzzles[0], read(drawn("chips").answer())
    ink = shapely.multilinestrings(answer.strokes[ART])

    def width(cell, way):
        centre = np.add(cell[::-1], 0.5) + 0.5 * np.array(way[::-1])
        crossings = ink & shapely.LineString(centre + np.outer((-0.3, 0.3), way))
        return np.ptp(shapely.get_coordinates(crossings), axis=0).max()

    paths = answer_of(record)
    ends = product((path[end] for path in paths for end in (0, -1)), WAYS)
    lead = next(one for one in ends if beside(*one) not in answer.all_cells and answer.crosses(*one))
    trios = (trio for path in paths for trio in zip(path, path[1:], path[2:], path[3:], strict=False))
    _, one, other, _ = next(run for run in trios if len({y for y, _ in run}) == 1 or len({x for _, x in run}) == 1)
    assert width(*lead) == pytest.approx(width(one, tuple(np.subtract(other, one))), rel=0.1)
    assert width(*lead) > 0


def test_a_redrawn_poster_and_its_answer_have_the_same_bytes():
    poster, answer = drawn("chips").save("poster.svg")[0], drawn("chips").answer().save("answer.svg")[0]
    run("redraw poster.svg -o again.svg --answer full")
    assert Path("again.svg").read_bytes() == poster.read_bytes()
    assert Path("again-answer.svg").read_bytes() == answer.read_bytes()


def test_a_users_puzzle_keeps_its_box_and_has_leads_even_at_the_edge_of_the_board():
    Path("own.txt").write_text(UNIQUE)
    drawing = etchlink.draw({"puzzle": [{"source": "own.txt", "box": [7.5, 40, 41, 41]}]}, **SMALL)
    sheet = read(drawing)
    assert drawing.puzzles[0]["grid_mm"] == [7.5, 40, 41, 41]
    assert all(sheet.crosses((row, 4), (0, 1)) for row in (1, 2, 3))
    assert all(sheet.inked(shapely.box(0.01, row + 0.3, 0.06, row + 0.7), ART) for row in (1, 2, 3))
    assert not sheet.inked(middle((2, 2)).buffer(0.4), ART)
    assert shapely.box(5.5, 5.5, 124.5, 174.5).contains(ink_of("sheet.svg"))


@pytest.mark.parametrize("size", [5, 10, 12])
def test_most_clues_of_a_generated_puzzle_are_wired(size):
    record = etchlink.poster(layout="unrouted", size=size, seed=size).puzzles[0]
    paths = answer_of(record)
    cells, clues = {cell for path in paths for cell in path}, [path[end] for path in paths for end in (0, -1)]
    assert sum(any(beside(cell, way) not in cells for way in WAYS) for cell in clues) >= 0.55 * len(clues)
    assert (len(cells) < size**2) == (size > 5)


def test_the_user_may_do_without_chips():
    record = etchlink.poster(layout="unrouted", chips=0, seed=1).puzzles[0]
    assert sum(map(len, record["answer"])) == 100


@pytest.mark.parametrize(
    ("command", "words"),
    [
        ("poster --puzzle queens", "for one Numberlink, but this puzzle is Queens"),
        ("board", "for one Numberlink, but this design has no puzzles"),
        ("poster --size 20 --paper a6", "Try --paper a4 or --size"),
    ],
)
def test_what_cannot_be_unrouted_is_refused(command, words):
    assert words in " ".join(run(f"{command} --layout unrouted", 2).output.split())


@pytest.mark.parametrize("layout", ROUND)
def test_every_layout_can_mount_the_same_puzzle_unrouted(layout):
    sheet = etchlink.poster(layout=layout, unrouted=True, size=8, seed=3)
    assert sheet.puzzles[0]["text"] == etchlink.poster(layout="unrouted", size=8, seed=3).puzzles[0]["text"]
    ((_, placed),) = sheet._sheets.plan.puzzles
    assert placed.mount is None and placed.box.width > 0.36 * 297


def test_the_field_has_cell_lines_and_its_chips_have_spare_pins_in_use():
    sheet = read(drawn("chips"))
    chips = sheet.chips()
    for cell, way in product(sheet.shape() - chips, WAYS):
        if beside(cell, way) in sheet.shape():
            on_the_side = np.add(cell[::-1], 0.5) + 0.5 * np.array(way[::-1]) + 0.4 * np.array(way)
            assert sheet.inked(shapely.Point(on_the_side).buffer(0.02), ART)
    rim = shapely.union_all([square(cell) for cell in chips]).buffer(-0.02)
    vias = [line for line in sheet.within(rim - rim.buffer(-0.4), ART) if np.allclose(line[0], line[-1], atol=0.01)]
    assert len(vias) >= 6


def test_the_rules_mention_the_chips_and_the_other_traces():
    text = "".join(PdfReader(drawn("chips").save("sheet.pdf")[0]).pages[0].extract_text().split())
    assert "Chipsblockthecellsunderthem" in text and "Ignorethetraces" in text


def test_on_a4_the_cells_take_most_of_the_pages_width():
    assert etchlink.poster(layout="unrouted", size=12, paper="a4", seed=1).puzzles[0]["grid_mm"][2] > 0.66 * 210
