"""A marking names a seed only if that seed makes its puzzle."""

from pathlib import Path

import pytest

import etchlink
from etchlink.sheets.items.marking import marking_of
from etchlink.sheets.items.setter import Stage

SAMPLES = Path(__file__).parents[3] / "samples"


def marking(drawing):
    return marking_of(drawing.design.puzzle[0], drawing.design, Stage())


@pytest.mark.parametrize(
    ("pack", "keeps_seed"),
    [("0.1.0/pack-numberlink", False), ("0.1.0/pack-tracks", True), ("0.2.0/pack-hearts", True)],
)
def test_a_puzzle_from_a_pack_keeps_its_seed_and_number_only_if_they_make_it(pack, keeps_seed):
    fields = marking(etchlink.poster(source=SAMPLES / f"{pack}.jsonl", index=2, paper="a5"))
    assert ("seed 1" in fields) == ("No. 2" in fields) == keeps_seed


def test_an_old_sheet_loses_its_seed_for_good(tmp_path):
    drawing = etchlink.redraw(SAMPLES / "0.1.0/poster-numberlink.svg", paper="a4")
    again = etchlink.redraw(drawing.save(tmp_path / "new.svg")[0], paper="a5")
    assert marking(drawing)[-1] == marking(again)[-1] == "art seed 1"
