"""The Python API, and the vpype plug-in on top of it."""

import subprocess
import sys
from pathlib import Path
from xml.etree import ElementTree

import click
import numpy as np
import pytest
import vpype
import vpype_cli

import etchlink
from etchlink.base.lengths import parse_paper
from render.board import layout
from tests.etchlink.drawn import BOARD, POSTER, SVG, UNIQUE, layers_of, root_of, run
from wfc import TilingError

SMALL = {"paper": 80, "margin": 8}
MM = vpype.convert_length("1mm")

pytestmark = pytest.mark.usefixtures("coarse_art")


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def test_every_public_name_loads():
    assert [getattr(etchlink, name).__name__ for name in etchlink.__all__] == etchlink.__all__
    assert not hasattr(etchlink, "postr")


@pytest.mark.parametrize("suffix", ["svg", "pdf"])
def test_the_api_writes_what_the_commands_do(suffix):
    run(f"board lime {BOARD} -o command.{suffix}")
    (saved,) = etchlink.board("lime", **SMALL).save(f"api.{suffix}")
    last = etchlink.frames("lime", count=2, **SMALL).save("frames", format=suffix)[-1]
    assert saved.read_bytes() == last.read_bytes() == Path(f"command.{suffix}").read_bytes()


def test_a_notebook_shows_the_sheet():
    board = etchlink.board(seed=5, **SMALL)
    shown = ElementTree.fromstring(board._repr_svg_())
    assert len(shown.findall(f".//{SVG}path")) == board.estimate()["lifts"] > 0
    assert board.estimate("brushless")["minutes"] < board.estimate()["minutes"]
    assert repr(board) == "<etchlink board: cyan, seed 5, 80×80 mm>"


def test_a_puzzle_has_a_frame_for_its_clues_and_one_for_each_step():
    (solution,) = etchlink.solve(UNIQUE, explain=True)
    steps = etchlink.frames(source=UNIQUE, paper="110x160", margin=8)
    assert len(steps) == len(solution["steps"]) + 1 and len(steps[1:]) == len(steps) - 1


@pytest.mark.parametrize("text", ["a4", "letter", "11x17in", "30cmx400mm", "800x600px", "0.5x1m"])
def test_paper_is_read_as_vpype_reads_it(text):
    assert np.multiply(parse_paper(text.upper()), MM) == pytest.approx(vpype.convert_page_size(text), abs=0.01)


@pytest.mark.parametrize(
    "call",
    [
        lambda: etchlink.board("cyna"),
        lambda: etchlink.board(3),
        lambda: etchlink.board(pen_widht=0.3),
        lambda: etchlink.board(pen_width=float("nan")),
        lambda: etchlink.board(paper=(100, 10**400)),
        lambda: etchlink.board(paper=40, pen_width=1),
        lambda: etchlink.board(seed=1.5),
        lambda: etchlink.board().answer(),
        lambda: etchlink.board().estimate("quill"),
        lambda: etchlink.board().save("b.docx"),
        lambda: etchlink.board().save("b.png", dpi="high"),
        lambda: etchlink.board().save("b.png", dip=300),
        lambda: etchlink.poster(title="猫"),
        lambda: etchlink.poster(title=7),
        lambda: etchlink.poster(source=UNIQUE, size=5),
        lambda: etchlink.frames(count=0),
        lambda: etchlink.frames().save("frames", format="docx"),
    ],
)
def test_bad_arguments_raise_input_error(call):
    with pytest.raises(etchlink.InputError):
        call()
    assert not list(Path().iterdir())


def test_tiles_that_cannot_fill_the_grid_raise_unmet_error(monkeypatch):
    def fail(*_):
        raise TilingError("no tile fits")

    monkeypatch.setattr(layout, "solve", fail)
    with pytest.raises(etchlink.UnmetError, match="no tile fits"):
        etchlink.board().estimate()


@pytest.mark.parametrize(
    ("pipeline", "command", "file"),
    [
        (f"etchlink-board amber --seed 3 {BOARD}", f"board amber --seed 3 {BOARD}", "own.svg"),
        (
            f"etchlink-poster {POSTER} --answer full --pen-width 0.25",
            f"poster {POSTER} --pen-width 0.25",
            "own-answer.svg",
        ),
    ],
)
def test_the_plug_in_gives_vpype_the_sheet(pipeline, command, file):
    run(f"{command} -o own.svg")
    document, root = vpype_cli.execute(f"{pipeline} write out.svg"), root_of(file)
    assert np.divide(document.page_size, MM) == pytest.approx([float(side) for side in root.get("viewBox").split()[2:]])
    assert list(document.layers) == list(layers_of(file))
    for group, lines, strokes in zip(
        root.findall(f"{SVG}g"), document.layers.values(), layers_of(file).values(), strict=True
    ):
        assert lines.property("vp_name") == group.get("{http://www.inkscape.org/namespaces/inkscape}label")
        assert lines.property("vp_color") == vpype.Color(group.get("stroke"))
        assert lines.property("vp_pen_width") / MM == pytest.approx(float(group.get("stroke-width")))
        ends = [(line[-1].real / MM, line[-1].imag / MM) for line in lines]
        assert np.allclose(ends, [stroke[-1] for stroke in strokes], atol=0.01)


def test_the_plug_in_explains_bad_input():
    with pytest.raises(click.UsageError, match="did you mean cyan"):
        vpype_cli.execute("etchlink-board cyna")


def test_the_plug_in_loads_nothing_else_of_ours():
    code = "import sys, etchlink.vpype_plugin; print(*sys.modules)"
    project = Path(__file__).parents[3]
    loaded = subprocess.run([sys.executable, "-c", code], cwd=project, check=True, capture_output=True, text=True)
    ours = {name for name in loaded.stdout.split() if name.split(".")[0] in ("etchlink", "render", "presets", "wfc")}
    assert ours == {"etchlink", "etchlink.vpype_plugin"}
