import io
import pickle
import re
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest
from pdfminer.high_level import extract_pages, extract_text
from pypdf import PdfReader

from render.formats import pdf
from render.formats.pdf import Bookmark, bind_pdf, prepare_page, to_pdf
from render.ink.model import Box, Caption
from tests.render.formats.samples import AWKWARD, assert_same_ink, scribble

PT = 72 / 25.4


def test_ink_is_at_true_size_in_its_colour_and_width():
    page = PdfReader(io.BytesIO(to_pdf(scribble())), strict=True).pages[0]
    assert [float(side) / PT for side in page.mediabox[2:]] == pytest.approx([210, 297], abs=0.001)
    pens, widths = {}, []

    def visit(operator, numbers, matrix, _):
        if operator == b"RG":
            pens[round(numbers[1] * 255 / 20)] = []
        elif operator == b"w":
            widths.append(numbers[0] * matrix[0] / PT)
        elif operator in (b"m", b"l"):
            strokes = pens[max(pens)]
            if operator == b"m":
                strokes.append([])
            x, y = np.array([*numbers, 1], float) @ np.reshape(matrix, (3, 2)) / PT
            strokes[-1].append((x, 297 - y))

    page.extract_text(visitor_operand_before=visit)
    assert_same_ink(pens, scribble())
    assert widths == pytest.approx([0.3, 0.3])


@pytest.mark.parametrize(("paper", "fills"), [("#ffffff", 0), ("#102030", 1)])
def test_only_coloured_paper_is_painted(paper, fills):
    (page,) = extract_pages(io.BytesIO(to_pdf(scribble(paper=paper))))
    assert sum(item.fill for item in page) == fills


def test_captions_are_found_where_they_stand_in_an_embedded_font():
    text = "Zoë's (70×70) \\ Straße Ωж ♥"
    data = to_pdf(scribble(captions=(Caption(text, Box(20, 30, 100, 5)),), title=AWKWARD))
    assert extract_text(io.BytesIO(data)).strip() == text
    (page,) = extract_pages(io.BytesIO(data))
    left, bottom, right, top = np.array(next(item for item in page if hasattr(item, "get_text")).bbox) / PT
    assert (left, right) == pytest.approx((20, 120), abs=0.2)
    assert bottom < 297 - 35 < 297 - 30 < top
    reader = PdfReader(io.BytesIO(data))
    fonts = reader.pages[0]["/Resources"]["/Font"]
    assert ["/FontFile2" in fonts[name]["/FontDescriptor"] for name in fonts] == [True]
    assert reader.metadata.title.startswith("Zoë's 70×70 <b> & Straße)")
    assert b"Helvetica" not in data + to_pdf(scribble())


def test_a_book_has_its_pages_and_bookmarks_and_always_the_same_bytes():
    marks = [[Bookmark("Puzzles"), Bookmark("Zoë (1)", 1)], [], [Bookmark("Answers")]]
    drawings = [scribble(100 + n, captions=(Caption(f"Page {n}", Box(20, 30, 30, 5)),)) for n in range(3)]
    pages = [replace(prepare_page(ink), bookmarks=own) for ink, own in zip(drawings, marks, strict=True)]
    data = bind_pdf(iter(pages), "Book")
    assert data == bind_pdf(pickle.loads(pickle.dumps(pages)), "Book")
    reader = PdfReader(io.BytesIO(data), strict=True)
    assert [page.extract_text().strip() for page in reader.pages] == ["Page 0", "Page 1", "Page 2"]
    puzzles, (first,), answers = reader.outline
    found = [(mark.title, reader.get_destination_page_number(mark)) for mark in (puzzles, first, answers)]
    assert found == [("Puzzles", 0), ("Zoë (1)", 0), ("Answers", 2)]


def test_no_private_name_of_a_library_is_used():
    """Any release of the library may change one."""
    assert re.findall(r"\w\._[a-z]\w*", Path(pdf.__file__).read_text(encoding="utf-8")) == []
