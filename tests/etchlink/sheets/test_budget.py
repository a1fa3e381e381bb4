"""A time budget is kept, mostly used, and paid for by the board alone."""

import re
from pathlib import Path

import numpy as np
import pytest

import etchlink
from tests.etchlink.drawn import POSTER, layers_of, run, run_json

SHEET = f"{POSTER} --paper a5 --layout classic --answer none"


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.mark.parametrize(("preset", "share"), [("cyan", 0.9), ("violet", 0.75), ("copper", 0.7)])
def test_it_is_kept_and_mostly_used_and_the_puzzle_is_untouched(preset, share):
    full = run_json(f"poster {preset} {SHEET} -o full.svg")
    budget = round(share * full["plot"]["minutes"], 1)
    light = run_json(f"poster {preset} {SHEET} --minutes {budget} -o light.svg")
    assert 0.8 * budget <= light["plot"]["minutes"] <= budget
    assert any("hatching is lighter" in note for note in light["notes"])
    assert light["puzzles"] == full["puzzles"]
    assert np.array_equal(*(np.concatenate(layers_of(name)[3]) for name in ("full.svg", "light.svg")))


def test_a_sheet_that_fits_gives_up_nothing():
    plain, timed = (etchlink.board(paper=80, margin=8, minutes=minutes) for minutes in (None, 500))
    assert (timed.estimate(), timed.notes) == (plain.estimate(), plain.notes)


def test_one_that_cannot_be_met_names_the_least_that_can():
    error = run(f"poster {SHEET} --minutes 1 -o p.svg", status=1).stderr
    least = int(re.search(r"--minutes (\d+)", error)[1])
    assert not Path("p.svg").exists()
    assert run_json(f"poster {SHEET} --minutes {least} -o p.svg")["plot"]["minutes"] <= least
    run("redraw p.svg -o again.svg")
    assert Path("again.svg").read_bytes() == Path("p.svg").read_bytes()


def test_it_holds_for_the_machine_that_reads_the_format_at_its_feed():
    command = "board --paper 100 --margin 8 --feed 1000 -o b.gcode"
    budget = round(0.7 * run_json(command)["plot"]["minutes"], 1)
    plot = run_json(f"{command} --minutes {budget}")["plot"]
    assert plot["machine"] == "grbl" and 0.8 * budget <= plot["minutes"] <= budget
