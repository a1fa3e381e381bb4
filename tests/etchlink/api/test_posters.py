"""What is on the paper, read back from the SVG."""

from itertools import pairwise

import numpy as np
import pytest
import shapely

import etchlink
from render.ink.lettering import letter
from tests.etchlink.drawn import SVG, ink_of, layers_of, recipe_of, root_of, strokes_of

SMALL = {"size": (7, 6), "seed": 3, "paper": "a5", "margin": 8}
PUZZLE_PEN = 3


@pytest.fixture(scope="module", params=["cyan", "violet", "copper"])
def sheets(request, tmp_path_factory):
    folder = tmp_path_factory.mktemp(request.param)
    poster = etchlink.poster(request.param, pens="separate", **SMALL)
    poster.save(folder / "poster.svg")
    poster.answer().save(folder / "answer.svg")
    poster.answer(overlay=True).save(folder / "overlay.svg")
    return folder, poster.puzzles[0]


def cells_of(record):
    """The side of a cell, and the centre of each."""
    left, top, width, height = record["grid_mm"]
    columns, rows = SMALL["size"]
    assert width / columns == pytest.approx(height / rows, abs=0.01)
    side = width / columns
    return side, {(r, c): np.array([left, top]) + side * np.add((c, r), 0.5) for r, c in np.ndindex(rows, columns)}


def outline(lines):
    """Lettering scaled into a unit square."""
    points = np.concatenate(lines)
    return shapely.MultiLineString([(line - points.min(axis=0)) / np.ptp(points, axis=0).max() for line in lines])


def test_the_clues_on_the_paper_are_the_puzzle_that_was_proven(sheets):
    folder, record = sheets
    side, centres = cells_of(record)
    assert side >= 7
    strokes = layers_of(folder / "poster.svg")[PUZZLE_PEN]
    numerals = {str(number): outline(letter(str(number), 0, 0, 3, "any").lines) for number in range(1, 20)}
    grid = np.full(SMALL["size"][::-1], ".", object)
    for cell, centre in centres.items():
        if label := [line for line in strokes if np.linalg.norm(line - centre, axis=1).max() < 0.33 * side]:
            grid[cell] = min(numerals, key=lambda name: shapely.hausdorff_distance(numerals[name], outline(label), 0.1))
    text = "\n".join(" ".join(row) for row in grid)
    assert text == record["text"].strip()
    (solution,) = etchlink.solve(text, puzzle="numberlink")
    assert (solution["verdict"], solution["answers"]) == ("unique", [record["answer"]])


def test_no_art_enters_the_grid(sheets):
    folder, record = sheets
    side, centres = cells_of(record)
    layers = layers_of(folder / "poster.svg")
    art = shapely.MultiLineString([line for pen, lines in layers.items() if pen != PUZZLE_PEN for line in lines])
    for centre in centres.values():
        assert not art.intersects(shapely.box(*(centre - side / 2 + 0.05), *(centre + side / 2 - 0.05)))


def test_the_overlay_is_the_answer_in_register(sheets):
    folder, record = sheets
    side, centres = cells_of(record)
    poster, answer, overlay = (ink_of(folder / f"{name}.svg") for name in ("poster", "answer", "overlay"))
    links = {frozenset(map(tuple, link)) for path in record["answer"] for link in pairwise(path)}
    for row, column in centres:
        for neighbour in {(row + 1, column), (row, column + 1)} & centres.keys():
            border = shapely.Point((centres[row, column] + centres[neighbour]) / 2)
            assert (overlay.distance(border) < 0.1 * side) == (frozenset({(row, column), neighbour}) in links)
    left, top, width, height = record["grid_mm"]
    grid = shapely.box(left, top, left + width, top + height)
    assert grid.contains(overlay)
    both = shapely.GeometryCollection([shapely.clip_by_rect(poster, *grid.buffer(1).bounds), overlay])
    assert shapely.hausdorff_distance(both, shapely.clip_by_rect(answer, *grid.buffer(1).bounds)) < 0.1


def test_pen_files_share_their_marks_and_add_up_to_the_sheet(tmp_path):
    poster = etchlink.poster(**SMALL)
    poster.save(tmp_path / "whole.svg")
    whole, marks = layers_of(tmp_path / "whole.svg"), set()
    for file, (number, own) in zip(poster.save(tmp_path / "p.svg", split_pens=True), whole.items(), strict=True):
        assert list(layers_of(file)) == [number]
        strokes = strokes_of(file)
        assert np.array_equal(np.concatenate(strokes[8:]), np.concatenate(own))
        crosses = shapely.MultiLineString(strokes[:8])
        assert crosses.disjoint(shapely.box(8, 8, 140, 202))
        marks.add(crosses.wkt)
    assert len(marks) == 1


def test_a_title_stays_text_and_is_drawn_whole(tmp_path, coarse_art):
    title = "Zoë's 70×70 <b> & Straße"
    poster = etchlink.poster(title=title, **SMALL)
    (svg,) = poster.save(tmp_path / "p.svg")
    assert root_of(svg).find(f"{SVG}title").text == recipe_of(svg)["design"]["title"] == title
    etchlink.redraw(svg).save(tmp_path / "again.svg")
    assert (tmp_path / "again.svg").read_bytes() == svg.read_bytes()
    # A character that had been dropped would leave the ink as it is without it.
    for plainer in (title.replace("ë", "e"), title.replace("<b>", "b")):
        (other,) = etchlink.poster(title=plainer, **SMALL).save(tmp_path / "other.svg")
        assert ink_of(other).length != pytest.approx(ink_of(svg).length, abs=0.2)


def test_a_clue_that_cannot_be_lettered_is_named_by_its_place(tmp_path):
    with pytest.raises(etchlink.InputError, match=r"clue at row 2, column 1: .*U\+4E2D"):
        etchlink.poster(source="a . a\n中 . 中\n", paper="a5").save(tmp_path / "p.svg")
    assert not list(tmp_path.iterdir())
