"""What a printer or a photocopier gets, measured from the PDFs by a reader that is not our writer."""

import numpy as np
import pytest
import shapely
from pypdf import PdfReader
from pypdf.generic import ContentStream

import etchlink
from etchlink.design.book import Contents
from etchlink.sheets.book.binding import in_its_inks
from etchlink.sheets.book.plan import plan_book
from render.formats.pdf import to_pdf
from tests.etchlink.sheets.book.shelf import TRADE, made, on, page_sheet

INCH = 72
BLACK, DARK_PAPERS_LETTERING = (0,), (1,)


@pytest.fixture(autouse=True)
def in_a_folder_of_its_own(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def ink_of(page):
    """By colour, the lines in inches from the bottom left corner, and their width."""
    inks, scale, shift, colour, line = {}, np.ones(2), np.zeros(2), None, []
    for operands, operator in ContentStream(page.get_contents(), page.pdf).operations:
        if operator == b"cm":
            scale, shift = np.array([operands[0], operands[3]], float), np.array(operands[4:], float)
        elif operator in (b"G", b"RG"):
            colour = tuple(map(float, operands))
        elif operator == b"w":
            inks.setdefault(colour, ([], float(operands[0]) * scale[0] / INCH))
        elif operator in (b"m", b"l"):
            line.append(operands)
        elif operator == b"S":
            inks[colour][0].append((np.array(line, float) * scale + shift) / INCH)
            line = []
    return {colour: (shapely.MultiLineString(lines), width) for colour, (lines, width) in inks.items()}


def inches(page):
    return pytest.approx((page.mediabox.width / INCH, page.mediabox.height / INCH), abs=1e-4)


def test_the_interior_is_black_bare_and_inside_its_margins_and_the_cover_suits_it():
    result = etchlink.book(
        "b.pdf", size=5, count=1, seed=1, paper="6x9in", margin="0.5in", print_on_demand=True, author="Zoë", plain=True,
        stock="cream", how_to=False, jobs=1,
    )  # fmt: skip
    assert result["files"] == ["b.pdf", "b-cover.pdf"]
    interior, cover = map(PdfReader, result["files"])
    assert len(interior.pages) == result["pages"] == 10
    for pdf in (interior, cover):
        assert not pdf.metadata and not pdf.outline and not pdf.xmp_metadata
        assert not any(page.extract_text() or page.annotations for page in pdf.pages)
    for number, page in enumerate(interior.pages, 1):
        assert inches(page) == (6, 9)
        ink = ink_of(page)
        assert list(ink) == [BLACK] * (number not in (4, 10))
        for lines, width in ink.values():
            inner = 0.5 + 0.375
            room = shapely.box(inner, 0.5, 5.5, 8.5) if number % 2 else shapely.box(0.5, 0.5, 6 - inner, 8.5)
            assert room.buffer(1e-3 - width / 2).contains(lines), number
    [wrap] = cover.pages
    assert inches(wrap) == (12.25 + 10 * 0.0025, 9.25)
    assert result["spine_mm"] == pytest.approx(10 * 0.0025 * 25.4)


def test_a_cover_bleeds_keeps_its_lettering_safe_and_leaves_the_barcode_bare(tmp_path):
    design = on(TRADE, title="Élan, Quickly")
    contents = Contents(print_on_demand=True, author="Zoë", dark_cover=True, how_to=False, hints=False, answers="none")
    book = plan_book(design, contents, [made("numberlink", 5)] * 120, 1)
    (tmp_path / "c.pdf").write_bytes(to_pdf(page_sheet(in_its_inks(*book.wrap, contents)).drawing))
    [page], spine = PdfReader("c.pdf").pages, len(book.pages) * 0.002252
    width = 12.25 + spine
    assert inches(page) == (width, 9.25)

    ink = ink_of(page)
    everything = shapely.GeometryCollection([lines for lines, _ in ink.values()])
    edges = shapely.linestrings([[(0, 0), (width, 0)], [(0, 9.25), (width, 9.25)], [(0, 0), (0, 9.25)]])
    assert shapely.intersects([*edges, shapely.LineString([(width, 0), (width, 9.25)])], everything).all()
    barcode = shapely.box(6.125 - 0.25 - 2, 0.375, 6.125 - 0.25, 0.375 + 1.2)
    assert 0.01 < barcode.distance(everything) < 0.3

    lettering, pen = ink[DARK_PAPERS_LETTERING]
    back, front = (shapely.box(left, 0.125, left + 6, 9.125).buffer(-0.25) for left in (0.125, 6.125 + spine))
    on_spine = shapely.box(6.125 + 0.0625, 0.375, 6.125 + spine - 0.0625, 8.875).buffer(1e-3 - pen / 2)
    lengths = [lettering.intersection(place).length for place in (back, on_spine, front)]
    assert min(lengths) > 1
    assert lettering.difference(shapely.union_all([back, on_spine, front])).is_empty


@pytest.mark.parametrize("kind", ["numberlink", "tracks", "queens"])
def test_a_worksheet_is_black_and_takes_under_half_the_ink_of_a_sheet_of_the_first_release(kind):
    """That release's class sheet was 8.6% ink."""
    result = etchlink.book("w.pdf", worksheet=True, puzzle=kind, size=7, difficulty="easy", count=1, seed=1, jobs=1)
    assert result["files"] == ["w.pdf", "w-answers.pdf"]
    [page] = PdfReader("w.pdf").pages
    assert all(word in page.extract_text() for word in ("Name", "Date", "One answer"))
    [(colour, (lines, width))] = ink_of(page).items()
    covered = shapely.union_all(shapely.buffer(shapely.get_parts(lines), width / 2, quad_segs=2)).area
    assert colour == BLACK
    assert covered / (210 * 297 / 25.4**2) < 0.043


def test_a_teachers_own_rules_take_the_place_of_the_usual_ones():
    rules = "Соедини одинаковые числа.\nΧωρίς διασταυρώσεις."
    etchlink.book("w.pdf", worksheet=True, rules=rules, how_to=True, size=5, count=1, answers="none", jobs=1)
    for page in PdfReader("w.pdf").pages:
        assert all(line in page.extract_text() for line in rules.splitlines())
        assert "Join each pair" not in page.extract_text()


def test_a_book_in_one_ink_is_black():
    etchlink.book("b.pdf", pens="one", size=5, count=1, paper="a6", cover=False, how_to=False, hints=False, jobs=1)
    assert [list(ink_of(page)) for page in PdfReader("b.pdf").pages] == [[BLACK]] * 2
