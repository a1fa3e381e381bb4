"""G-code, run by a small interpreter."""

import re
import tomllib
from pathlib import Path

import numpy as np
import pytest

from etchlink.errors import InputError
from render.formats.refills import refilled
from render.formats.table import FORMATS
from render.ink.timing import estimate
from render.machines import MACHINES, find_machine, machine_to_data
from tests.render.formats.samples import AWKWARD, assert_same_ink, checked, scribble, written

SAMPLE = Path(__file__).parents[2] / "samples/0.2.0/machine.toml"
SERVO = {"pen_up": "m5|M3 S10", "pen_down": "M3 S90"}
tuned = FORMATS["gcode"].machine_for


def run_gcode(data, to_page=lambda x, y: (x, 297 - y), feed=3000):
    """The strokes between pauses, on GRBL in laser mode. The pen is down at Z0 or S90."""
    runs, modes, down, rate, position, motion = [[]], set(), True, None, None, 0
    for line in data.decode("ascii").splitlines():
        assert len(line) < 80
        assert not set(line) & set("!?~;\x18")
        if re.fullmatch(r"\([^()]*\)|\$H", line):
            continue
        assert re.fullmatch(r"([GMXYZFSP]-?[\d.]+ ?)+", line)
        modes |= set(line.split()) & {"G21", "G90"}
        words = {word[0]: float(word[1:]) for word in line.split()}
        rate = words.get("F", rate)
        motion = words["G"] if words.get("G") in (0, 1) else motion
        modes |= words.keys() & {"S"}
        assert motion == 1 or "S" not in modes, "laser mode holds the servo's signal at 0 during G0"
        if "Z" in words or "S" in words:
            down = words.get("Z") == 0 or words.get("S") == 90
            if down:
                runs[-1].append([position])
        elif "X" in words:
            assert modes >= {"G21", "G90"}
            position = to_page(words["X"], words["Y"])
            if down:
                assert (words["G"], rate) == (1, feed)
                runs[-1][-1].append(position)
        elif line == "M0":
            assert not down
            runs.append([])
    assert not down
    return runs


def assert_draws(data, ink, *how):
    assert_same_ink(dict(zip((layer.number for layer in ink.layers), run_gcode(data, *how), strict=True)), ink)


@pytest.mark.parametrize("options", [{}, SERVO, {"feed": 1200, "travel_feed": 5000}])
def test_the_ink_is_drawn_with_a_pause_between_pens(options):
    ink = scribble(title=AWKWARD * 5)
    assert_draws(written(ink, ".gcode", **options), ink, lambda x, y: (x, 297 - y), options.get("feed", 3000))


@pytest.mark.parametrize(
    ("gcode", "turn", "to_page"),
    [
        ({"origin": "upper-left"}, False, lambda x, y: (x, -y)),
        ({"origin": "upper-left", "y_axis": "down"}, False, lambda x, y: (x, y)),
        ({"origin": "upper-right", "offset": [-5, -7]}, False, lambda x, y: (x + 215, -y - 7)),
        ({"origin": "lower-right"}, False, lambda x, y: (x + 210, 297 - y)),
        ({"origin": "centre"}, False, lambda x, y: (x + 105, 148.5 - y)),
        ({}, True, lambda x, y: (y, x)),
        ({"origin": "upper-left", "offset": [10, -20]}, True, lambda x, y: (y + 230, x - 10)),
    ],
)
def test_the_page_lies_where_the_machine_says(gcode, turn, to_page):
    assert_draws(written(scribble(), ".gcode", {"gcode": gcode}, turn=turn), scribble(), to_page)


def extent(data):
    places = np.array(re.findall(r"^G[01] X(\S+) Y(\S+)", data.decode(), re.MULTILINE), float)
    return places.min(axis=0), places.max(axis=0)


@pytest.mark.parametrize("name", MACHINES)
@pytest.mark.parametrize("page", [(297, 420), (420, 297), (210, 297), (400, 400)])
@pytest.mark.parametrize("options", [{}, {"turn": True}, {"turn": False}])
def test_a_named_machine_is_refused_just_when_the_pen_would_leave_its_bed(name, page, options):
    data = written(scribble(*page, numbers=(1,)), ".gcode", name, **options)
    if (extent(data)[1] > MACHINES[name].bed).any():
        with pytest.raises(InputError, match=f"beyond the reach of {name}"):
            checked(".gcode", page, machine=name, **options)
    else:
        checked(".gcode", page, machine=name, **options)


def test_a_page_is_turned_if_it_fits_only_so_and_the_note_says_how_to_lay_it():
    poster = scribble(297, 420)
    assert_draws(written(poster, ".gcode"), poster, lambda x, y: (y, x))
    (note,) = checked(".gcode", (297, 420))
    assert "420 mm across" in note
    assert checked(".gcode", (420, 297), turn=True) == checked(".gcode", (210, 297)) == []
    assert checked(".gcode", (210, 297), machine={"extends": "grbl", "turns_page": True}, turn=False) == []


@pytest.mark.parametrize(("page", "options"), [((297, 420), {"turn": False}), ((420, 594), {})])
def test_with_no_machine_named_a_page_past_the_bed_has_a_note_and_its_extent(page, options):
    (note,) = checked(".gcode", page, **options)
    assert "beyond the reach" in note
    assert ("leave out --no-turn" in note) == bool(options)
    heading = written(scribble(*page), ".gcode", **options).decode().splitlines()[:3]
    assert f"(Extent: X 15.00 to {page[0] - 15}.00, Y 15.00 to {page[1] - 15}.00)" in heading
    assert "(Note: the page is beyond a bed of 420 x 297 mm)" in heading


def test_a_margin_may_hang_over_the_bed_but_ink_may_not():
    machine = {"bed": [290, 200], "gcode": {}}
    assert "beyond the reach" in checked(".gcode", (297, 210), 15, machine=machine)[0]
    with pytest.raises(InputError, match="beyond the reach"):
        checked(".gcode", (297, 210), 5, machine=machine)


def test_an_offset_counts_with_its_sign():
    homed = {"bed": [330, 220], "gcode": {"start": "$H", "origin": "upper-left", "offset": [-329, -1]}}
    assert checked(".gcode", (297, 210), machine=homed) == []
    least, most = extent(written(scribble(297, 210), ".gcode", homed))
    assert (least >= (-330, -220)).all() and (most <= 0).all()
    with pytest.raises(InputError, match="X-30 to X180"):
        checked(".gcode", (210, 297), machine={"gcode": {"offset": [-30, -30]}})


def test_homing_with_no_work_zero_is_pointed_out_and_the_manual_sets_one():
    manual = (Path(__file__).parents[3] / "docs/plotting.md").read_text(encoding="utf-8")
    servo = tomllib.loads(re.search(r"```toml\n(.*?)```", manual, re.DOTALL)[1])
    assert checked(".gcode", (297, 210), machine=servo) == []
    lines = written(scribble(297, 210), ".gcode", servo).decode().splitlines()
    assert lines[lines.index("$H") + 1] == "G10 L20 P1 X0 Y0"
    servo["gcode"]["start"] = "$H"
    assert "work zero" in checked(".gcode", (297, 210), machine=servo)[0]


def overtaking(data):
    """Marlin's pen commands that would run while moves are still in its queue."""
    queued, early = False, []
    for line in data.decode().splitlines():
        if line.startswith(("M280", "M42")) and queued:
            early.append(line)
        queued = line.startswith(("G0", "G1")) or (queued and not line.startswith(("M400", "G4", "M0")))
    return early


@pytest.mark.parametrize(
    "more",
    [{}, {"dwell": 0}, {"pen_down": "G1 Z0 F900 | M42 P4 S255"}, {"pen_change": "M280 P1 S0", "end": "M280 P0 S0"}],
)
@pytest.mark.parametrize("firmware", ["marlin", "other"])
def test_marlin_s_pen_waits_for_the_strokes_in_its_queue(firmware, more):
    servo = {"firmware": firmware, "pen_up": "M280 P0 S90", "pen_down": "M400 | M280 P0 S20", "dwell": 0.3}
    stored = machine_to_data(find_machine({"format": 1, "extends": "grbl", "gcode": servo | more}))
    data = written(scribble(), ".gcode", stored)
    assert data.count(b"M280 P0 S90") > 10
    assert overtaking(data) == []
    assert b"M400\nM400" not in data


def test_a_plot_pauses_for_each_refill_and_restarts_from_any_part():
    ink = refilled(scribble(), 2000)
    data = written(ink, ".gcode")
    assert_draws(data, ink)
    restarted = data[: data.index(b"(Pen 1, part 1 ")] + data[data.index(b"(Pen 3, part 2 ") :]
    wanted = [(layer.pen_number, layer.part) for layer in ink.layers].index((3, 2))
    assert run_gcode(restarted) == [[], *run_gcode(data)[wanted:]]


def test_the_machine_s_own_commands_come_in_their_places():
    gcode = {"start": ["$H", "G92 X0 Y0 ; here"], "end": "M30", "pen_change": "T{pen} M6", "refill": "G4 P9"}
    lines = written(refilled(scribble(), 3000), ".gcode", {"gcode": gcode}).decode().splitlines()
    own = [line for line in lines if re.match(r"[$TM]|G92|G4 P9", line)]
    assert own == ["$H", "G92 X0 Y0", "T1 M6", "G4 P9", "G4 P9", "T3 M6", "G4 P9", "G4 P9", "M30"]
    assert next(line for line in lines if not line.startswith("(")) == "$H"
    assert lines[lines.index("T3 M6") - 2] == lines[-2] == "G0 X0 Y0"


def test_the_sample_machine_draws():
    assert_draws(written(scribble(), ".gcode", SAMPLE), scribble(), lambda x, y: (y + 215, x - 10), 2400)


def test_a_command_that_grbl_lacks_is_named_unless_the_firmware_is():
    servo = {"pen_up": "M280 P0 S90", "pen_down": "M280 P0 S30"}
    assert "does not know M280" in checked(".gcode", (210, 297), **servo)[0]
    assert "Use M3" in checked(".gcode", (210, 297), pen_down="M4 S90")[0]
    marlin = {"gcode": {"firmware": "marlin", **servo}}
    assert checked(".gcode", (210, 297), machine=marlin) == []
    lines = written(scribble(), ".gcode", marlin).decode().splitlines()
    assert {"G21", "G90", "G4 P100"} <= set(lines)
    assert not any(line.startswith(("(", "G0")) for line in lines)


def test_the_estimate_counts_the_dwell_and_the_feed():
    layer = scribble().layers[0]
    plain, waiting, slow = (
        estimate(layer, tuned(find_machine("grbl"), options)) for options in ({}, {"dwell": 1.1}, {"feed": 60})
    )
    assert (waiting.minutes - plain.minutes) * 60 == pytest.approx(2 * len(layer.strokes))
    assert slow.minutes == pytest.approx(slow.metres_down * 1000 / 60, rel=0.01)


@pytest.mark.parametrize(
    "options",
    [{"pen_up": text} for text in ("", "up", "G0 Z5!", "G0 X3", "G1 Z5", "M3 S٩", "G0 Z5 " * 20, "M5; G4 P1", "$H")]
    + [{key: value} for key in ("feed", "travel_feed", "dwell") for value in (-1, float("nan"), 1e99)],
)
def test_what_would_not_run_is_refused_beforehand(options):
    with pytest.raises(InputError, match=r"pen-up|feed|dwell"):
        checked(".nc", (210, 297), **options)
