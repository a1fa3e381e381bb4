"""Logos, judged by the ink of the SVG."""

import base64
import io
import math
from pathlib import Path

import numpy as np
import pytest
import shapely
from PIL import Image, ImageDraw, ImageOps

import etchlink
from tests.etchlink.base.artwork.pictures import CASES, FILES, portrait, read, svg
from tests.etchlink.drawn import layers_of

DISC = '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 10 10"><circle cx="5" cy="5" r="5" fill="{}"/></svg>'


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def inked_share(side, fill, style="hatched"):
    """Of a patch in the middle of a round logo."""
    Path("disc.svg").write_text(DISC.format(fill))
    logo = {"file": "disc.svg", "style": style, "box": [20, 20, side, side]}
    etchlink.draw({"paper": side + 40, "margin": 5, "logo": [logo]}).save("b.svg")
    patch = shapely.Point(20 + side / 2, 20 + side / 2).buffer(6)
    lines = shapely.MultiLineString([stroke for strokes in layers_of("b.svg").values() for stroke in strokes])
    return lines.intersection(patch.buffer(1)).buffer(0.15).intersection(patch).area / patch.area


def test_a_logo_is_as_dark_as_its_fill_and_no_art_enters_it():
    shares = [inked_share(30, fill) for fill in ("black", "#333", "#777", "#bbb")]
    assert shares[0] > 0.999 and shares == sorted(set(shares), reverse=True) and shares[-1] > 0
    assert inked_share(30, "black", "line") == 0


def test_a_large_black_logo_is_hatched_to_spare_the_pen():
    assert 0.3 < inked_share(90, "black") < 0.8


def logo_ink(path, box, pen=2):
    """The strokes of that pen which lie in the box."""
    lines = [shapely.LineString(stroke) for stroke in layers_of(path)[pen] if len(stroke) > 1]
    return [line for line in lines if box.buffer(0.01).covers(line)]


def coverage(lines, box, pixels=400):
    """How much of each pixel of the box is inked by a pen of 0.3 mm."""
    left, top, right, bottom = box.bounds
    scale = 3 * pixels / (right - left)
    image = Image.new("L", (3 * pixels, round(scale * (bottom - top))))
    for line in lines:
        points = (shapely.get_coordinates(line) - (left, top)) * scale
        ImageDraw.Draw(image).line(points.ravel().tolist(), fill=255, width=math.ceil(0.3 * scale))
    return np.asarray(image.reduce(3)) / 255


def sheet_with(logo, **options):
    """The logo is in a box of 60 mm, with 10 mm of paper around it."""
    return etchlink.draw({"paper": 80, "margin": 4, "logo": [{"box": [10, 10, 60, 60], **logo}]}, **options)


BOX = shapely.box(10, 10, 70, 70)
NOT_AS_ON_WHITE = ("white-beside-colour", "white-with-opacities", "blurred-shadow", "gradient-mask")
"""Their white is inked, or they fade away with no edge to compare."""
COMPARED = {path.stem: path.read_text() for path in sorted(CASES.iterdir()) if path.stem not in NOT_AS_ON_WHITE} | FILES


@pytest.mark.parametrize("name", COMPARED)
def test_the_ink_is_where_a_browser_paints(name, browser):
    page = browser.new_page(viewport={"width": 600, "height": 600})
    address = f"data:image/svg+xml;base64,{base64.b64encode(COMPARED[name].encode()).decode()}"
    page.set_content(f'<body style="margin:0"><img width="600" src="{address}">')
    shown = ImageOps.invert(Image.open(io.BytesIO(page.screenshot())).convert("L"))
    page.close()
    sheet_with({"file": read(COMPARED[name]).to_data()}).save("b.svg")
    lines = logo_ink("b.svg", BOX)
    inked = coverage(lines, shapely.box(*shapely.total_bounds(lines)))
    shown = np.asarray(shown.crop(shown.point(lambda dark: dark > 30).getbbox()), float) / 255
    assert inked.shape[0] / inked.shape[1] == pytest.approx(shown.shape[0] / shown.shape[1], rel=0.02)
    # Patches of 3 mm are large enough to hold a hatch, and show a part that is missing or misplaced.
    inked, shown = (np.asarray(Image.fromarray(one.astype("f")).resize((20, 20), Image.BOX)) for one in (inked, shown))
    assert inked[shown > 0.86].min(initial=1) > 0.75 and inked[shown < 0.005].max(initial=0) < 0.1
    assert np.abs(inked - shown).max() < 0.45


def face_over_eye(path):
    inked = coverage(logo_ink(path, BOX), shapely.box(16, 10, 64, 70), 240)
    return inked[160:200, 100:140].mean() - inked[117:128, 88:102].mean()


def test_a_photograph_is_never_a_negative_unless_asked():
    portrait().save("me.jpg")
    photograph = etchlink.draw({"paper": 80, "margin": 4, "logo": ["me.jpg"]}).design.logo[0].file.to_data()
    for light, invert, sign in ((False, False, 1), (True, False, -1), (False, True, -1), (True, True, 1)):
        sheet_with({"file": photograph, "invert": invert}, light=light).save("b.svg")
        assert sign * face_over_eye("b.svg") > 0.5, (light, invert)


@pytest.mark.parametrize("options", [{}, {"minutes": 30}])
def test_a_photograph_comes_back_from_its_recipe_and_its_design(options):
    portrait().save("me.jpg")
    sheet_with({"file": "me.jpg"}, **options).write("dark.svg", save_design="own.toml")
    etchlink.draw("own.toml").save("drawn.svg")
    Path("me.jpg").unlink()
    etchlink.redraw("dark.svg").save("again.svg")
    assert Path("again.svg").read_bytes() == Path("dark.svg").read_bytes()
    assert logo_ink("drawn.svg", BOX) == logo_ink("dark.svg", BOX)
    etchlink.redraw("dark.svg", light=True).save("light.svg")
    assert face_over_eye("light.svg") < -0.5 < 0.5 < face_over_eye("dark.svg")


def test_a_flat_logo_takes_its_pen_and_can_be_inverted():
    ring = read(svg('<circle cx="50" cy="50" r="30" fill="none" stroke="#000" stroke-width="20"/>')).to_data()
    sheet_with({"file": ring, "pen": "art", "invert": True}).save("b.svg")
    inked = coverage(logo_ink("b.svg", BOX, pen=1), BOX, 300)
    assert inked[140:160, 140:160].mean() > 0.9 and inked[5:20, 5:20].mean() > 0.9 and not inked[140:160, 45:70].any()
    assert 2 not in layers_of("b.svg") or not logo_ink("b.svg", BOX)


@pytest.mark.parametrize("option", ["outline", "shape"])
def test_an_outline_and_a_shape_have_the_notes_of_a_logo(option):
    Path("own.svg").write_text(svg('<circle cx="50" cy="50" r="40"/><text>Hi</text><image href="a.png"/>'))
    notes = etchlink.poster(paper="a5", size=6, seed=1, logo="own.svg").notes[:2]
    assert "Live text" in notes[0] and "1 image" in notes[1]
    assert etchlink.poster(paper="a4", size=8, seed=1, **{option: "own.svg"}).notes[:2] == notes


def test_a_book_tells_what_its_shape_left_out():
    Path("own.svg").write_text(svg('<circle cx="50" cy="50" r="40"/><text>Hi</text>'))
    result = etchlink.book("b.pdf", shape="own.svg", size=8, count=1, seed=1, worksheet=True, jobs=1)
    assert "Live text" in result["notes"][0]


@pytest.mark.parametrize("notes", [["\x1b[2J"], 5])
def test_the_notes_of_a_stored_shape_are_checked(notes):
    with pytest.raises(etchlink.InputError, match="damaged"):
        etchlink.poster(shape={"outline": "POLYGON ((0 0, 9 0, 9 9, 0 0))", "left_out": notes})
