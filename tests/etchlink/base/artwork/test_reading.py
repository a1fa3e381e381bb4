"""Users' SVG as geometry. ``sheets/items/test_logo.py`` compares the ink with a browser's picture."""

import base64
import json
import random
import re
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest
import shapely
from PIL import Image

from etchlink.base.artwork import OUTLINES, Artwork, named_outline, parse_artwork, read_artwork
from etchlink.errors import InputError
from etchlink.puzzles.numberlink import shapes
from tests.etchlink.base.artwork.pictures import CASES, FILES, darkness_at, read, saved, svg


def art_of(body: str, as_outline: bool = False) -> Artwork:
    return read(svg(body), as_outline)


SOLID, HATCHED, FAINT, BARE = (1, 1), (0.4, 0.9), (0, 0.35), (0, 0)
EXPECTED = {
    "blurred-shadow": {(0.5, 0.3): HATCHED, (0.5, 0.82): FAINT},
    "clip-bounding-box": {(0.5, 0.5): SOLID, (0.05, 0.05): BARE},
    "css-descendant": {(0.1, 0.1): SOLID, (0.5, 0.5): BARE},
    "css-media-rule": {(0.2, 0.5): SOLID, (0.02, 0.05): BARE, (0.98, 0.05): SOLID},
    "dashed-stroke": {(0.05, 0.5): SOLID, (0.5, 0.95): SOLID, (0.8, 0.2): BARE},
    "ellipse-one-radius": {(0.5, 0.3): SOLID, (0.1, 0.3): BARE, (0.05, 0.95): SOLID},
    "gradient-mask": {(0.1, 0.1): SOLID, (0.4, 0.8): HATCHED},
    "inner-viewport": {(0.03, 0.03): SOLID, (0.9, 0.9): BARE},
    "modern-colour": {(0.1, 0.5): HATCHED, (0.5, 0.5): BARE},
    "over-the-page-edge": {(0.03, 0.97): SOLID, (0.05, 0.05): BARE},
    "print-black": {(0.1, 0.1): SOLID, (0.9, 0.1): BARE},
    "transform-origin": {(0.5, 0.05): SOLID, (0.05, 0.5): SOLID, (0.2, 0.2): BARE},
    "translucent-over-dark": {(0.2, 0.2): SOLID, (0.8, 0.8): SOLID},
    "white-beside-colour": {(0.15, 0.5): HATCHED, (0.52, 0.1): SOLID, (0.63, 0.1): BARE, (0.95, 0.5): SOLID},
    "white-with-opacities": {(0.15, 0.5): (0.25, 0.35), (0.7, 0.5): SOLID},
}


@pytest.mark.parametrize("name", sorted(path.stem for path in CASES.iterdir()))
def test_each_hard_case_is_as_dark_as_it_should_be(name):
    art = read((CASES / f"{name}.svg").read_bytes())
    assert not art.left_out
    for place, (least, most) in EXPECTED[name].items():
        assert least <= darkness_at(art, *place) <= most, place


@pytest.mark.parametrize(
    "paint",
    [
        'fill="rgb(0 0 0 / 50%)"',
        'fill="rgba(0,0,0,50%)"',
        'fill="hsl(120deg 0% 50%)"',
        'fill="color(srgb 0 0 0 / 0.5)"',
        'fill="#808080 icc-color(press, 0, 0, 0, 0.5)"',
        'style="--own: gray; fill: var(--own)"',
        'fill="var(--brand)"',
        'fill="var(--absent, rgb(128, 128, 128))"',
    ],
)
def test_newer_css_is_mended(paint):
    sheet = "<style>:root{--brand:gray} @media (prefers-color-scheme:dark){:root{--brand:#fff}}</style>"
    art = art_of(f'{sheet}<rect width="50" height="50" {paint}/>')
    assert ([area.darkness for area in art.areas], art.left_out) == ([0.5], ())


def test_a_css_transform_may_have_units():
    assert art_of('<rect width="40" height="10" style="transform:translate(50px,5px) rotate(90deg)"/>').aspect == 0.25


@pytest.mark.parametrize(
    ("extra", "name"),
    [
        ('<rect width="9" height="9" fill="oklch(0.7 0.1 20)"/>', "oklch"),
        ("<style>circle:nth-child(2){fill:red}</style>", "nth-child"),
        ("<style>@media screen{circle{fill:red}}</style>", "@media"),
        ('<foreignObject width="9" height="9"><p>Hi</p></foreignObject>', "foreignObject"),
        ('<use href="other.svg#a"/><use xlink:href="other.svg#b"/><use href="#a"/><use/>', "links to 2 shapes"),
        ('<rect width="9" height="9" fill="url(other.svg#a)"/>', "other.svg"),
    ],
)
def test_what_cannot_be_painted_is_named(extra, name):
    (note,) = art_of(f'<circle cx="50" cy="50" r="9"/>{extra}').left_out
    assert name in note


@pytest.mark.parametrize(
    "text",
    [
        '<svg viewBox="0 0 9 9"><path id="a" d="M1 1h4v2h-4z"/><use xlink:href="#a"/></svg>',
        '<s:svg xmlns:s="http://www.w3.org/2000/svg" width="9cm" height="2in"><s:path d="M1 1h40v20h-40z"/></s:svg>',
        '<svg width="100%" height="100%" viewBox="-5,-5,9,9"><path d="M-4 -4h4v2h-4z"/></svg>',
        '<svg><path d="M100 100h1400v700h-1400z"/></svg>',
        '<svg width="20" height="10" viewBox="0 0 9 9" preserveAspectRatio="none"><path d="M1 1h4v4h-4z"/></svg>',
    ],
)
def test_pages_as_people_write_them(text):
    assert read(text).aspect == pytest.approx(2, rel=1e-3) == read(text.encode("utf-16")).aspect


def test_a_white_card_behind_a_logo_is_not_drawn():
    art = art_of('<rect x="5" y="5" width="90" height="90" rx="9" fill="#fff"/><path d="M45 45h8v4h-8z"/>')
    assert len(art.areas) == 1 and art.aspect == 2


def test_a_small_logo_on_a_white_page_keeps_its_detail():
    comb = "".join(f'<rect x="{50 + tooth / 10}" y="50" width="0.05" height="2"/>' for tooth in range(20))
    art = art_of(
        f'<rect width="100" height="100" fill="#fff"/>{comb}<path d="M50 53h2" stroke="#000" stroke-width=".3"/>'
    )
    assert len(art.areas) == 21 and not art.lines


def test_an_svg_keeps_its_exact_corners():
    (area,) = art_of('<path d="M3 7L91 20 40 44 55 93z"/>').fitted(3, 7, 88, 86).areas
    assert shapely.equals_exact(
        area.polygon, shapely.Polygon([(3, 7), (91, 20), (40, 44), (55, 93)]), 0.01, normalize=True
    )


@pytest.mark.parametrize("program", FILES)
def test_the_stored_form_gives_the_same_artwork(program, tmp_path):
    (tmp_path / "logo.svg").write_text(FILES[program], encoding="utf-8-sig", newline="\r\n")
    art = read_artwork(tmp_path / "logo.svg")
    assert Artwork.from_data(json.loads(json.dumps(art.to_data()))) == art == read(FILES[program])


def test_thin_strokes_stay_lines_and_stop_under_later_shapes():
    art = art_of('<path d="M0 50H100" stroke="red"/><rect x="40" y="40" width="20" height="20" fill="#fff"/>')
    assert not art.areas
    assert [round(line.length) for line in art.fitted(0, 0, 100, 100).lines] == [40, 40]


@pytest.mark.parametrize("pen", ['stroke="black" stroke-width="0.001"', 'style="stroke:white;stroke-width:1"'])
def test_line_art_is_single_strokes(pen):
    art = art_of(f'<g fill="none" {pen}><path d="M0 0H100M0 100L100 1"/><circle cx="50" cy="50" r="20"/></g>')
    lengths = sorted(line.length for line in art.fitted(0, 0, 100, 100).lines)
    assert not art.areas and lengths == pytest.approx([100, 125.66, 140.7], abs=0.1)


def test_a_stroke_that_svgelements_misplaces_is_traced():
    line = '<path d="M10 50H90" stroke="#000" stroke-width="2" {}/>'
    art = art_of(line.format("") + line.format('transform="rotate(90)" transform-origin="50 50"'))
    assert darkness_at(art, 0.5, 0.1) == darkness_at(art, 0.1, 0.5) == 1


def test_nothing_that_a_file_names_is_opened(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    black = saved(Image.new("L", (9, 9)))
    (tmp_path / "own.png").write_bytes(black)
    (tmp_path / "#own").write_bytes(black)
    inner = base64.b64encode(svg(f'<image href="{tmp_path}/own.png" width="99" height="99"/>').encode()).decode()
    links = [
        "own.png",
        "#own",
        tmp_path / "own.png",
        (tmp_path / "own.png").as_uri(),
        f"data:image/svg+xml;base64,{inner}",
    ]
    size, dot = 'width="99" height="99"', '<path d="M1 1h96v48h-96z"/>'
    for link in links:
        in_filter = f'<filter id="f"><feImage href="{link}"/></filter><rect {size} filter="url(#f)"/>'
        art = art_of(f'{dot}<image xlink:href="{link}" {size}/>{in_filter}')
        assert art.aspect == 2 and "2 images" in art.left_out[0]
    embedded = art_of(f'{dot}<image href="data:image/png;base64,{base64.b64encode(black).decode()}" {size}/>')
    assert embedded.aspect == pytest.approx(1, rel=0.01) and not embedded.left_out


def test_a_logo_that_is_all_white_is_drawn():
    assert [area.darkness for area in art_of('<circle cx="50" cy="50" r="50" fill="#fff"/>').areas] == [1]


def test_text_and_images_are_named():
    extras = '<text><tspan>Acme</tspan></text><image href="secret.png"/><text display="none">Draft</text>'
    text, image = art_of(f'<circle r="9"/>{extras}').left_out
    assert art_of('<circle r="9"/><text y="50" font-size="40">Acme</text>').areas == art_of('<circle r="9"/>').areas
    assert "'Acme'" in text and "Draft" not in text and "1 image" in image and "secret" not in image
    with pytest.raises(InputError, match=r"no visible shapes.*Acme.*convert it to paths"):
        art_of(f'<rect width="100" height="100" fill="white"/>{extras}')


@pytest.mark.parametrize(
    ("body", "share", "holes"),
    [
        ('<path d="M0 0H90V90H0Z"/>', 1, 0),
        ('<path d="M0 0H90V90H0Z" stroke-width="10"/>', 1, 0),
        ('<path d="M0 0H90V90"/><path d="M0 0V90H90"/>', 1, 0),
        ('<path d="M0 0H90V90H0Z"/><path d="M30 30H60V60H30Z"/>', 8 / 9, 1),
        ('<path d="M0 0H90V90H0ZM30 30V60H60V30Z" fill="red"/>', 8 / 9, 1),
        ('<path d="M0 0H60V60H0Z"/><path d="M30 30H90V90H30Z"/>', 7 / 9, 0),
    ],
)
def test_closed_strokes_enclose(body, share, holes):
    shape = (
        art_of(f'<g fill="none" stroke="black" transform="translate(5 5)">{body}</g>', True)
        .fitted(0, 0, 1, 1)
        .silhouette()
    )
    assert (shape.area, len(shape.interiors)) == (pytest.approx(share, abs=0.001), holes)


def outlines_of_0_2_0():
    """The heart with a fill and a thick stroke is a known loss, which the changelog's upgrade steps describe."""
    differs = pytest.mark.xfail(strict=True, reason="at size 12, two cells are covered 0.501, and were 0.499")
    for line in (Path(__file__).parents[3] / "samples/0.2.0/outline-cells.jsonl").read_text().splitlines():
        yield pytest.param(line, marks=[differs] if 'fill="red"' in json.loads(line)["svg"] else [], id=str(len(line)))


@pytest.mark.parametrize("line", list(outlines_of_0_2_0()))
def test_an_outline_gives_the_cells_that_it_gave(line, tmp_path, monkeypatch):
    monkeypatch.setattr("etchlink.base.artwork.parse_artwork", read)
    sample = json.loads(line)
    (tmp_path / "own.svg").write_text(sample["svg"])
    shape = shapes.parse_shape(tmp_path / "own.svg")
    assert {side: "/".join(shapes.fitted(shape, (int(side),) * 2, 5)) for side in sample["cells"]} == sample["cells"]


def test_an_open_outline_says_so():
    with pytest.raises(InputError, match="outline is open"):
        art_of('<path d="M0 0H90V90H0" fill="none" stroke="black"/>', True).silhouette()


def test_a_traced_outline_keeps_its_shape_and_its_hole_with_few_corners():
    angles = np.linspace(0, 2 * np.pi, 12_000, endpoint=False)
    radii = 45 + 0.05 * np.random.default_rng(1).standard_normal(len(angles))
    rim = " ".join(f"{50 + x:.3f} {50 + y:.3f}" for x, y in (radii * [np.cos(angles), np.sin(angles)]).T)
    art = art_of(f'<path fill-rule="evenodd" d="M{rim}ZM40 40H60V60H40Z"/>').fitted(0, 0, 90, 90)
    shape, exact = art.silhouette(), art.areas[0].polygon
    assert shapely.get_num_coordinates(shape) <= 2_000 < shapely.get_num_coordinates(exact)
    assert shape.is_valid and len(shape.interiors) == 1 and shape.boundary.hausdorff_distance(exact.boundary) < 0.5


@pytest.mark.parametrize("name", OUTLINES)
def test_a_named_outline_is_one_symmetrical_piece(name):
    shape = named_outline(name).fitted(-1, -1, 2, 2).silhouette()
    assert shape.symmetric_difference(shapely.transform(shape, lambda points: points * (-1, 1))).area < 0.002
    assert len(shape.interiors) == (name == "ring") and shape.area >= 1.99


def test_the_names_of_outlines_load_no_heavy_library():
    code = "import sys, etchlink.base.artwork; sys.exit(bool({'numpy', 'shapely'} & set(sys.modules)))"
    assert subprocess.run([sys.executable, "-c", code], check=False).returncode == 0


def _scribble(count: int) -> str:
    chance = random.Random(1)
    return " ".join(f"{chance.uniform(0, 100):.2f}" for _ in range(2 * count))


COPIES = "".join(f'<g id="g{n + 1}">' + f'<use href="#g{n}"/>' * 10 + "</g>" for n in range(12))
LAUGHS = "".join(f'<!ENTITY e{n + 1} "{f"&e{n};" * 10}">' for n in range(12))
REFUSED = {
    "not an SVG that can be read": "Dear Ann",
    "starts with 'gpx'": "<gpx/>",
    "amplification": f'<!DOCTYPE svg [<!ENTITY e0 "ha">{LAUGHS}]>' + svg("<text>&e12;</text>"),
    "no visible shapes or lines to draw.$": '<!DOCTYPE svg [<!ENTITY a SYSTEM "other.txt">]>' + svg("<text>&a;</text>"),
    "nests too deeply": svg("<g>" * 5_000 + "</g>" * 5_000),
    "cannot be drawn": svg(f'<defs><g id="g0"/>{COPIES}</defs><use href="#g12"/>'),
    "page has no size": '<svg viewBox="0 0 0 9"><rect width="9" height="9"/></svg>',
    "no visible shapes": svg('<use href="other.svg#a"/><script>alert(1)</script>'),
}


@pytest.mark.parametrize("message", REFUSED)
def test_bad_files_are_refused_with_their_cause(message):
    with pytest.raises(InputError, match=message):
        parse_artwork(REFUSED[message].encode())


def test_a_file_over_the_limit_is_refused(monkeypatch):
    monkeypatch.setattr("etchlink.base.artwork.MAX_BYTES", 2**21)
    with pytest.raises(InputError, match="over 2 MB"):
        parse_artwork(svg(" " * 2**21).encode())


def test_a_stored_outline_that_is_a_tangle_is_refused():
    run = [round(float(number) * 100) for number in _scribble(4_000).split()]
    with pytest.raises(InputError, match="too intricate"):
        Artwork.from_data({"lines": [run + run[:2]]}).silhouette()


def _read_in_one_second(content):
    from etchlink.base.artwork import pixels

    pixels.MAX_SECONDS = 1
    return pixels.read_within_limits(content)


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has only the longer limit, by the clock.")
def test_a_small_file_with_heavy_filters_is_stopped(monkeypatch, capfd):
    monkeypatch.setattr("etchlink.base.artwork.pixels.read_within_limits", _read_in_one_second)
    heavy = '<filter id="f"><feTurbulence baseFrequency=".1" numOctaves="9999"/><feMorphology radius="99"/></filter>'
    with pytest.raises(InputError, match="takes over 15 seconds or 2 GB"):
        parse_artwork(svg(f'{heavy}<rect width="99" height="99" filter="url(#f)"/>').encode())
    assert not capfd.readouterr().err


@pytest.mark.parametrize(
    "data",
    [
        None,
        {},
        {"lines": [[0, 0, 1]]},
        {"lines": [[0, 0, 5, 5, 1]]},
        {"lines": [[1, 1, 1, 1]]},
        {"lines": [[0, 0, 1e400, 1]]},
        {"lines": [[0, 0, 1, 1]], "left_out": ["\x1b[2J"]},
        {"areas": [{"darkness": 2, "rings": [[0, 0, 9, 0, 9, 9]]}]},
        {"areas": [{"darkness": 1, "rings": [[0, 0, 9, 9, 9, 0, 0, 9]]}]},
    ],
)
def test_damaged_stored_forms_are_refused(data):
    with pytest.raises(InputError):
        Artwork.from_data(data)


def mutated(chance: random.Random) -> bytes:
    pieces = re.split(r"([\d.]+|\w+)", chance.choice(list(FILES.values())))
    start = pieces.index("viewBox")
    for _ in range(chance.randint(1, 4)):
        place = chance.randrange(start, len(pieces), 2)
        odd = ["", "0", "-1", "1e999", "1e-300", "1e8", "nan", "50%", "z", "a", "none", chance.choice(pieces[1::2])]
        pieces[place] = chance.choice(odd)
    return "".join(pieces).encode()


def test_a_damaged_file_gives_a_result_or_a_clear_error():
    chance, drawn = random.Random(7), 0
    for _ in range(25):
        try:
            art = read(mutated(chance))
            assert art.silhouette().is_valid and Artwork.from_data(art.to_data()) == art
            drawn += 1
        except InputError as error:
            assert str(error).endswith(".")
    assert 5 < drawn < 25
