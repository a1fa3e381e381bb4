"""What the plotters' own software makes of our files."""

import gzip
import io
import re
from pathlib import Path
from xml.etree import ElementTree

import pytest
import vpype

from render.formats.svg_reader import read_ink
from render.ink.plots import plot_of
from render.machines import MACHINES
from tests.etchlink.drawn import BOARD, run
from tests.render.formats.samples import assert_same_ink, scribble, written

PX = 96 / 25.4


def test_a_nextdraw_takes_as_long_as_its_own_preview_says():
    """For this file, amber on A4, the preview of nextdrawcore 1.5.0 gave 17.1 minutes on model 8."""
    ink = read_ink(gzip.decompress(Path(__file__).with_name("previewed.svg.gz").read_bytes()))
    assert plot_of(ink, MACHINES["nextdraw-8511"])["minutes"] == pytest.approx(17.1, rel=0.05)


def test_a_file_for_saxi_is_at_true_size_whether_or_not_its_reader_heeds_units():
    data = written(scribble(), ".svg", "saxi")
    width = re.match(r"[\d.]+", ElementTree.fromstring(data).get("width"))[0]
    assert float(width) / PX == pytest.approx(210, abs=0.001)
    document = vpype.read_multilayer_svg(io.StringIO(data.decode()), 0.1)
    assert document.bounds() == pytest.approx([15 * PX, 15 * PX, 195 * PX, 282 * PX], abs=0.05)
    assert_same_ink({layer.number: layer.strokes for layer in read_ink(data).layers}, scribble(), 0.016)


def test_the_command_turns_or_refuses_before_it_writes(tmp_path):
    (tmp_path / "small.toml").write_text("bed = [100, 60]\n[gcode]\n")
    board = f"board --seed 1 --paper 60x100 --margin 5 --machine {tmp_path}/small.toml -o {tmp_path}/b.gcode"
    assert "beyond the reach of small" in run(f"{board} --no-turn", status=2).stderr
    assert not (tmp_path / "b.gcode").exists()
    assert "turned" in run(board).stderr
    places = re.findall(r"^G[01] X(\S+) Y(\S+)", (tmp_path / "b.gcode").read_text(), re.MULTILINE)
    assert all(0 <= float(x) <= 100 and 0 <= float(y) <= 60 for x, y in places)


@pytest.mark.parametrize(("suffix", "is_timed"), [("svg", True), ("pdf", False)])
def test_a_printer_s_file_has_no_table_of_plot_times(tmp_path, suffix, is_timed):
    assert ("lifts" in run(f"board --seed 1 {BOARD} -o {tmp_path}/b.{suffix}").stdout) == is_timed
