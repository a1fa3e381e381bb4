import io
import re
import subprocess
import sys

import numpy as np
import pytest
import vpype
from PIL import Image
from pypdf import PdfReader

from etchlink.base.option import parsed
from etchlink.errors import InputError
from render.formats.table import FORMATS, format_of
from render.ink.model import Ink, Layer, Pen
from render.machines import MACHINES
from tests.render.formats.samples import scribble, written


def loaded_by(script):
    return set(subprocess.check_output([sys.executable, "-c", f"{script}; print(*sys.modules)"], text=True).split())


def test_suffixes():
    assert [format_of(suffix).name for suffix in (".PLT", "nc", ".gc")] == ["hpgl", "gcode", "gcode"]
    with pytest.raises(InputError, match=r"\.jpg.*\.svg"):
        format_of(".jpg")


def test_the_tables_load_nothing_heavy():
    assert not loaded_by("import sys, render.formats.table, render.machines") & {"numpy", "PIL", "chardet"}


def test_svg_loads_no_other_format():
    loaded = loaded_by("import sys; from tests.render.formats.samples import *; written(scribble(), 'svg')")
    assert "render.formats.svg" in loaded
    assert not loaded & {"vpype", "reportlab", "PIL", "resvg_py"}


@pytest.mark.parametrize("row", [row for row in FORMATS.values() if row.options], ids=lambda row: row.name)
def test_the_defaults_that_help_shows_are_the_true_ones(row):
    typed = {option.name: str(option.default) for option in row.options if option.default is not None}
    options = parsed(typed, row.options)
    assert parsed(options, row.options) == options
    assert row.write(scribble(), MACHINES[row.machine], options) == written(scribble(), row.name)


@pytest.mark.parametrize("given", [{"feed": "fast"}, {"dwell": True}, {"pen_up": 3}])
def test_a_value_of_the_wrong_type_names_its_flag(given):
    with pytest.raises(InputError, match=r"--(feed|dwell|pen-up) must be"):
        parsed(given, FORMATS["gcode"].options)


def widths_in_svg(data):
    layers = vpype.read_multilayer_svg(io.StringIO(data.decode()), 0.1).layers.values()
    return [lines.property("vp_pen_width") * 25.4 / 96 for lines in layers]


def widths_in_pdf(data):
    operations = PdfReader(io.BytesIO(data)).pages[0].get_contents().operations
    scale = next(float(numbers[0]) for numbers, name in operations if name == b"cm")
    return [float(numbers[0]) * scale * 25.4 / 72 for numbers, name in operations if name == b"w"]


def widths_in_png(data):
    picture = Image.open(io.BytesIO(data))
    column = np.asarray(picture.convert("L"))[:, picture.width // 2] / 255
    return [band.sum() * 25.4 / picture.info["dpi"][0] for band in np.array_split(column, 3)]


WIDTH_READERS = {
    "svg": widths_in_svg,
    "pdf": widths_in_pdf,
    "png": widths_in_png,
    "hpgl": lambda data: re.findall(rb"SP\d;PT([\d.]+);", data),
    "gcode": lambda data: re.findall(rb"\(Pen .*, ([\d.]+) mm\)", data),
}


@pytest.mark.parametrize("name", WIDTH_READERS)
def test_each_pen_s_own_width_is_read_back(name):
    widths = (0.5, 0.8, 0.25)
    lines = [np.array([(10.0, y), (50, y)]) for y in (10, 30, 50)]
    layers = tuple(Layer(Pen("ink", "#ffffff", width), (lines[row],), row + 1) for row, width in enumerate(widths))
    data = written(Ink(60, 60, "#000000", layers), name, **({"dpi": 600} if name == "png" else {}))
    assert list(map(float, WIDTH_READERS[name](data))) == pytest.approx(widths, abs=0.015)
