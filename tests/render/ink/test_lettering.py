import string
import unicodedata
from itertools import combinations, product

import numpy as np
import pytest
import shapely

from etchlink.errors import InputError
from render.ink.lettering import balanced, check_text, fit, letter, letter_block, text_width, wrap
from render.ink.model import Box

TITLE = "Zoë's 70×70 <b> & Straße"


def ink(*shapes):
    return shapely.MultiLineString([line for shape in shapes for line in shape.lines])


def test_every_character_is_drawn_or_named():
    drawn = set()
    for code in [*range(0x500), *range(0x1E00, 0x2800), 0xD800, 0xFB01, 0xFF21, 0x1D400, 0x1F600]:
        character = chr(code)
        try:
            shape = letter(character, 0, 0, 2, "ink")
        except InputError as error:
            assert f"U+{code:04X}" in str(error)
            continue
        assert shape.lines or unicodedata.category(character) in ("Zs", "Cf")
        assert all(len(line) > 1 and np.isfinite(line).all() for line in shape.lines)
        drawn.add(character)
    assert drawn >= set(string.printable[:95] + TITLE + "æøœłđðþıčőąệ–—“”…·°µΩ€£©±½→♥ﬁάλφЁжїя")


def test_errors_name_each_lost_character():
    with pytest.raises(InputError, match=r"U\+2603 \(SNOWMAN\), U\+0009 \(a control.*U\+DC80"):
        check_text("a☃\t\udc80")


def test_accents_add_ink_however_they_are_typed():
    assert ink(letter("e\u0308", 0, 0, 5, "ink")) == ink(letter("ë", 0, 0, 5, "ink"))
    assert len(letter("ë", 0, 0, 5, "ink").lines) == len(letter("e", 0, 0, 5, "ink").lines) + 2


def test_digits_differ_by_more_than_a_pen_at_clue_size():
    for one, two in combinations([ink(letter(digit, 0, 0, 3, "ink")) for digit in string.digits], 2):
        assert shapely.hausdorff_distance(one, two, densify=0.2) > 0.3


def test_neighbours_never_touch_with_a_fine_pen_at_the_smallest_size():
    alphabet = "AFLTVWYafjkrtvy147.,'/(ï"
    for one, two in product(alphabet, repeat=2):
        count, lines = len(letter(one, 0, 0, 1.5, "ink").lines), letter(one + two, 0, 0, 1.5, "ink").lines
        assert shapely.MultiLineString(lines[:count]).distance(shapely.MultiLineString(lines[count:])) > 0.27


@pytest.mark.parametrize(("align", "share"), [("left", 0), ("centre", 0.5), ("right", 1)])
def test_ink_is_aligned_measured_and_captioned(align, share):
    shape, width = letter("1 HIT", 50, 20, 8, "ink", align=align, tracking=0.1), text_width("1 HIT", 8, 0.1)
    bounds = (50 - share * width, 16, 50 + (1 - share) * width, 24)
    assert ink(shape).bounds == pytest.approx(bounds, abs=0.001)
    assert shape.captions[0].box.bounds == pytest.approx(bounds)


def test_text_turns_anticlockwise():
    shape = letter("HE", 0, 0, 8, "ink", align="left", angle=90)
    assert ink(shape).bounds == pytest.approx((-4, -text_width("HE", 8), 4, 0), abs=0.001)
    assert not shape.captions


@pytest.mark.parametrize("text", [TITLE, "ÅÉ gy " * 30, "W" * 200, "I", "one\ntwo"])
@pytest.mark.parametrize("box", [Box(5, 7, 200, 30), Box(0, 0, 40, 90)])
def test_blocks_keep_all_their_text_inside_and_fill_the_box(text, box):
    shapes = letter_block(text, box, "ink", largest=1000, smallest=1.5, weight_ratio=0.1)
    assert "".join(shape.captions[0].text for shape in shapes).replace(" ", "") == "".join(text.split())
    left, top, right, bottom = ink(*shapes).bounds
    assert ((left + right) / 2, (top + bottom) / 2) == pytest.approx(box.centre, abs=0.05)
    spare = min(box.width - (right - left), box.height - (bottom - top)) - shapes[0].width
    assert spare == pytest.approx(0, abs=0.1)


def test_wrapping_and_balance():
    assert wrap("aa bb cc", 5, text_width("aa bb", 5)) == ["aa bb", "cc"]
    assert wrap("nnnnnnn", 5, text_width("nnn", 5)) == ["nnn", "nnn", "n"]
    assert fit("no no no no", text_width("no no no ", 5) + 1, 99, largest=5, smallest=2) == (["no no", "no no"], 5)
    with pytest.raises(InputError, match="does not fit"):
        fit(TITLE, 10, 4, largest=9, smallest=3)


@pytest.mark.parametrize("width", [12, 45, 70, 110, 400])
def test_balanced_lines_are_no_more_than_wrapped_ones_and_cannot_be_narrower(width):
    text = "Join each pair of pads with a trace, and fill every cell."
    lines = balanced(text, 3, width)
    widest = max(text_width(line, 3) for line in lines)
    assert "".join(lines).replace(" ", "") == text.replace(" ", "")
    assert widest <= width
    assert len(wrap(text, 3, width)) == len(lines) < len(wrap(text, 3, widest - 0.1))
