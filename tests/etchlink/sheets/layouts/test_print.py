"""The print layout, and how much room words take in any layout."""

import pytest
from pypdf import PdfReader

import etchlink
from etchlink.sheets.items.text import TextSetter
from etchlink.sheets.layouts import ROUND
from etchlink.sheets.page import Page
from presets import PRESET_NAMES

SMALL = {"layout": "print", "paper": "a5", "strokes": "raw"}


def words_of(drawing):
    return [item for item in drawing.items if item["type"] != "puzzle"]


def text_of(drawing, folder):
    return " ".join(PdfReader(drawing.save(folder / "sheet.pdf")[0]).pages[0].extract_text().split())


def test_the_title_block_is_in_one_place_for_every_preset_seed_and_kind():
    kinds = ("numberlink", "queens", "tracks", "numberlink", "numberlink")
    sheets = [
        etchlink.poster(preset, layout="print", paper="a2", seed=seed, puzzle=kind, size=6, unrouted=seed == 4)
        for seed, (preset, kind) in enumerate(zip(PRESET_NAMES, kinds, strict=True))
    ]
    assert all(words_of(sheet) == words_of(sheets[0]) for sheet in sheets)
    left, top, width, height = words_of(sheets[0])[-1]["box_mm"]
    assert (left + width, top + height) == pytest.approx((420 - 15, 594 - 15))
    assert words_of(etchlink.board(layout="print", paper="a2"))[-1] == words_of(sheets[0])[-1]


def test_the_block_holds_the_title_the_rules_the_marking_and_the_edition(tmp_path):
    sheet = etchlink.poster(count=3, size=5, seed=4, **SMALL)[1]
    text = text_of(sheet, tmp_path)
    assert all(words in text for words in ("NUMBERLINK", "Join each pair", "5×5", "2/3", "SIGNED"))
    assert text.count("SEED 4") == 1
    assert "ANSWER" in text_of(sheet.answer(), tmp_path)


def test_a_print_is_redrawn_with_another_title_on_the_same_board(tmp_path):
    sheet = etchlink.poster(size=5, seed=4, **SMALL)
    again = etchlink.redraw(sheet.save(tmp_path / "print.svg")[0], title="For Ann")
    assert again.items == sheet.items
    assert again.estimate()["pens"][0]["metres"] == pytest.approx(sheet.estimate()["pens"][0]["metres"], rel=0.01)


def test_the_frames_of_a_board_can_have_the_block(tmp_path):
    assert "SIGNED" in text_of(etchlink.frames(count=2, **SMALL)[0], tmp_path)


@pytest.mark.parametrize("layout", [*ROUND, "unrouted"])
def test_a_title_that_the_user_did_not_write_stays_modest(layout):
    sheet = etchlink.poster(layout=layout, seed=3, size=8)
    (title,) = (one for one in sheet._sheets.plan.items if getattr(one.item, "role", None) == "title")
    shapes = TextSetter(title.item, Page(sheet.design)).lettered(title.box)
    ink = [point for shape in shapes for line in shape.lines for point in line]
    extents = [max(axis) - min(axis) for axis in zip(*ink, strict=True)]
    assert min(extents) < 0.04 * 297 and max(extents) < 0.36 * 297
    assert sheet.puzzles[0]["grid_mm"][2] > 0.35 * 297


def test_auto_takes_print_among_the_others_and_passes_over_what_does_not_suit():
    def layouts(preset):
        return {etchlink.poster(preset, seed=1, size=5, art_seed=seed)._sheets.plan.layout for seed in range(9)}

    assert layouts("cyan") == set(ROUND)
    assert "print" in layouts("violet") and not layouts("violet") & {"card", "motherboard", "spine"}
    assert not layouts("copper") & {"motherboard", "daughterboard"}
