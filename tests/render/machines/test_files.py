import json
import tomllib
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec.structs import replace

from etchlink.errors import InputError
from render.ink.timing import estimate
from render.machines import MACHINES, Gcode, Machine, find_machine, machine_text, machine_to_data, reach_warning
from tests.render.formats.samples import checked, scribble, written

SAMPLE = Path(__file__).parents[2] / "samples/0.2.0/machine.toml"


@pytest.fixture
def read(tmp_path):
    def read(text, encoding="utf-8"):
        (tmp_path / "mine.toml").write_bytes(text.encode(encoding))
        return find_machine(str(tmp_path / "mine.toml"))

    return read


def test_the_sample_of_format_1_opens_whole():
    gcode = Gcode("grbl", "upper-left", (10, -5), "up", "M3 S10", "M3 S90", 0.15, False, "$H\nG54\n", "M5 | M30")
    assert find_machine(SAMPLE) == Machine(
        name="Workshop",
        description="",
        bed=(330, 220),
        turns_page=True,
        speed=40,
        acceleration=800,
        travel_speed=120.5,
        travel_acceleration=1200,
        deviation=0.02,
        lift=0.1,
        longest_stroke=800,
        gcode=gcode,
    )


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_file_saved_on_windows_is_the_same_machine(read, encoding):
    assert read(SAMPLE.read_text().replace("\n", "\r\n"), encoding) == find_machine(SAMPLE)


def test_what_a_file_leaves_out_is_inherited(read):
    assert read('extends = "Saxi"\nlift = 1') == replace(MACHINES["saxi"], name="mine", description="", lift=1)
    assert read('name = "Zoë 👩\u200d🔬"').name == "Zoë 👩\u200d🔬"
    assert read("[gcode]\ndwell = 0").bed == MACHINES["grbl"].bed


@pytest.mark.parametrize("source", [*MACHINES, SAMPLE], ids=lambda source: Path(source).name)
def test_the_printed_file_and_the_stored_data_are_the_same_machine(read, source):
    machine = find_machine(source)
    printed = read(machine_text(source), "ascii")
    assert replace(printed, name=machine.name, description=machine.description, gcode=machine.gcode) == machine
    assert written(scribble(), ".gcode", printed) == written(scribble(), ".gcode", machine)
    assert find_machine(json.loads(json.dumps(machine_to_data(printed)))) == printed
    assert (machine_to_data(machine) == source) == (source in MACHINES)


def test_the_printed_file_has_every_key():
    table = tomllib.loads(machine_text("grbl"))
    assert table.keys() ^ set(Machine.__struct_fields__) == {"format", "extends", "name", "description"}
    assert table["gcode"].keys() == set(Gcode.__struct_fields__)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("sped = 3", "sped: unknown key; did you mean speed"),
        ("speed = 3000", r"(?s)speed: must be .* not 3000.*mm/s"),
        ("speed = nan", "speed: must be"),
        ("bed = [300]", "bed: must be a list of 2"),
        ("bed = [300, 0]", r"bed\[2\]: must be"),
        ('pen_up = "M5"', r"pen_up belongs in \[gcode\]"),
        ("[gcode]\nlift = 1", "lift belongs at the top"),
        ("[gcode]\nformat = 1", "format belongs at the top"),
        ("[gcode]\nfeed = 1000", r"(?s)gcode.feed: .*speed, in mm/s"),
        ('[gcode]\norigin = "center"', "gcode.origin: .* did you mean centre"),
        ('[gcode]\npen_down = "G0 X1"', "gcode.pen_down: .* moves X or Y"),
        ('[gcode]\nstart = "HOME"', "gcode.start: .* name your firmware"),
        ('[gcode]\npen_change = ""', "gcode.pen_change: .* no command"),
        ('extends = "grlb"', "extends: .* did you mean grbl"),
        ("format = 2", "format: .* Upgrade Etchlink"),
        ('name = "a\\nb"', "name: must be"),
        ("", "is empty"),
        ("speed 3", "not valid TOML"),
    ],
)
def test_a_mistake_names_its_file_and_its_key(read, text, message):
    with pytest.raises(InputError, match=message) as refusal:
        read(text)
    assert "mine.toml: " in str(refusal.value)


@pytest.mark.parametrize(
    ("value", "message"),
    [
        ("saxy", "Did you mean saxi"),
        ("missing.toml", "cannot be read"),
        ("", "no machine"),
        (3, "not int"),
        ({"extends": str(SAMPLE)}, "not a built-in machine"),
    ],
)
def test_what_is_no_machine_is_refused(value, message):
    with pytest.raises(InputError, match=message):
        find_machine(value)


NUMBERS = st.sampled_from([0, 0.01, 1, 20, 60, 1200, 100_000, -100_000]) | st.floats() | st.integers()
WORDS = ["G1", "g0", " Z", "X", "F9", "M3", "S", "9" * 60, ".", "-", "|", ";", "(", ")", "{pen}", "$H", "é", "\n", "\0"]
TEXTS = st.lists(st.sampled_from(WORDS), max_size=5).map("".join) | st.sampled_from(["other", "marlin", "centre"])
VALUES = NUMBERS | TEXTS | st.none() | st.booleans() | st.lists(NUMBERS | TEXTS, max_size=2)


def tables(keys):
    return st.dictionaries(st.sampled_from(keys), VALUES, max_size=2)


@settings(max_examples=200, derandomize=True, deadline=None, database=None)
@given(tables([*Machine.__struct_fields__, "format", "extends"]), tables(Gcode.__struct_fields__))
def test_any_table_is_refused_or_works(top, gcode):
    try:
        machine = find_machine({"gcode": gcode} | top)
    except InputError:
        return
    assert find_machine(machine_to_data(machine)) == machine
    assert 0 < estimate(scribble().layers[0], machine).minutes < 1e6
    reach_warning((297, 420), machine)
    try:
        checked(".gcode", (210, 297), machine=machine)
    except InputError as refusal:
        assert "beyond the reach" in str(refusal)
    assert written(scribble(), ".gcode", machine).isascii()
