"""From a design to its board: the routing, a layout's own parts, an unrouted puzzle's leads, and the sheet of tiles."""

import pytest

import etchlink
from bench.boards import board_of
from presets import PRESET_NAMES
from tests.render.board.boards import names_from


def motherboard(**options):
    return board_of(etchlink.board(layout="motherboard", seed=1, paper="a4", **options))


@pytest.mark.parametrize("routing", ["solver", "planned"])
def test_a_layout_keeps_its_own_parts_and_buses_join_them(routing):
    board = motherboard(routing=routing)
    slots = [part for part in board.parts if part.package == "slot"]
    joined = [names_from(board, pin)[-1:] == ["terminal"] for slot in slots for pin in slot.pins()]
    assert len(slots) >= 3 and sum(joined) > 0.5 * len(joined)


def test_a_part_that_is_off_leaves_every_layout():
    assert "slot" not in {part.package for part in motherboard(set={"parts.slot.on": False}).parts}


def test_nine_in_ten_leads_of_an_unrouted_puzzle_reach_a_part():
    reached = []
    for seed, name in enumerate(PRESET_NAMES * 2):
        board = board_of(etchlink.poster(name, layout="unrouted", seed=seed, size=8))
        reached += [{"terminal", "part_end"} & set(names_from(board, pin)) for pin, _ in board.fixed.landings]
    assert len(reached) > 30 and sum(map(bool, reached)) >= 0.9 * len(reached)


def test_the_sheet_of_tiles_counts_the_cells_of_the_presets_board(tmp_path):
    report = etchlink.tiles("lime", set={"tiles.diode.on": False}).write(tmp_path / "tiles.svg")
    board = board_of(etchlink.board("lime", set={"tiles.diode.on": False}))
    assert report["tiles"]["diode"] == 0 < report["tiles"]["joint"]
    assert report["tiles"]["dip"] == sum(part.rows * part.columns for part in board.parts if part.package == "dip")
    assert sum(report["tiles"].values()) == board.floor.on_board.sum()
    etchlink.redraw(tmp_path / "tiles.svg").save(tmp_path / "again.svg")
    assert (tmp_path / "again.svg").read_bytes() == (tmp_path / "tiles.svg").read_bytes()


def test_a_sheet_of_tiles_that_cannot_fit_is_refused():
    with pytest.raises(etchlink.InputError, match="larger --paper"):
        etchlink.tiles(paper="a6", pen_width=1)
