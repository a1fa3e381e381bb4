import re

import pytest

from etchlink.base.lengths import PAPERS
from render.machines import MACHINES, find_machine, reach_warning

OWN = [{"bed": [250, 500]}, {"bed": [250, 500], "gcode": {}}, {"gcode": {"offset": [30, 0], "origin": "centre"}}]


@pytest.mark.parametrize(
    ("name", "fits"), [("axidraw", True), ("nextdraw-1117", True), ("hpgl", True), ("saxi", False), ("grbl", False)]
)
def test_a_portrait_a3_fits_only_where_the_driver_turns_it(name, fits):
    assert (reach_warning((297, 420), MACHINES[name]) is None) == fits
    assert reach_warning((420, 297), MACHINES[name]) is None


def test_the_advice_suits_the_machine():
    assert "--landscape" in reach_warning((297, 420), MACHINES["saxi"])
    assert "axidraw-a1" in reach_warning((420, 594), MACHINES["axidraw"])
    assert "nextdraw-1117" in reach_warning((297, 420), MACHINES["nextdraw-8511"])


def test_an_offset_takes_room_from_the_bed():
    assert "X10 to X430" in reach_warning((420, 297), find_machine({"gcode": {"offset": [10, 0]}}))


@pytest.mark.parametrize("source", [*MACHINES, *OWN], ids=str)
def test_each_way_out_ends_the_warning(source):
    machine = find_machine(source)
    for page in (*PAPERS.values(), *(paper[::-1] for paper in PAPERS.values())):
        if (warning := reach_warning(page, machine)) is None:
            continue
        paper = PAPERS[named[1]] if (named := re.search(r"--paper (\w+)", warning)) else page
        lie = re.search("--landscape|--portrait", warning)
        wide = lie[0] == "--landscape" if lie else page[0] > page[1]
        ways = [(tuple(sorted(paper, reverse=wide)), machine)]
        ways += [(page, MACHINES[name]) for name in re.findall(r"--machine ([\w-]+)", warning)]
        assert not any(reach_warning(*way) for way in ways), warning
