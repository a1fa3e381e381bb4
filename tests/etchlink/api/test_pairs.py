"""The features of 0.3.0, each beside older ones, give one sheet by every way in."""

import shlex
from pathlib import Path

import pytest
import shapely
import vpype_cli
from click.testing import CliRunner
from PIL import Image, ImageDraw

import etchlink
from tests.etchlink.drawn import ink_of, run, run_json

USUAL = {"paper": "a5", "margin": 6, "size": 5, "seed": 1, "pen_width": 0.4}
PAIRS = [
    {"set": "dark.art=#d4af37", "puzzle": "tracks", "pens": "separate", "outline": "hexagon"},
    {"set": "tiles.joint.on=false", "routing": "planned", "message": "Hi", "light": True},
    {"unrouted": True, "layout": "classic", "pair_colours": True, "title": "Ann"},
    {"layout": "print", "puzzle": "queens", "refill": "3m", "text": "Hello"},
    {"logo": "logo.png", "qr": "auto", "strokes": "clean"},
]

pytestmark = pytest.mark.usefixtures("coarse_art")


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    logo = Image.new("L", (120, 80), 255)
    ImageDraw.Draw(logo).ellipse((10, 10, 110, 70), outline=0, width=12)
    logo.save("logo.png")


def flags(options):
    words = ([f"--{key.replace('_', '-')}"] + ([] if value is True else [str(value)]) for key, value in options.items())
    return shlex.join(word for own in words for word in own)


@pytest.mark.parametrize("pair", PAIRS, ids=lambda pair: "+".join(pair))
def test_the_command_a_design_redraw_python_and_vpype_agree(pair):
    options = USUAL | pair
    made = run_json(f"poster {flags(options)} --answer overlay --save-design p.toml -o p.svg")
    etchlink.poster(**options).write("api.svg", answer="overlay")
    run("draw p.toml --answer overlay -o design.svg")
    run("redraw p.svg --answer overlay -o redrawn.svg")
    for name in ("api", "design", "redrawn"):
        for ending in (".svg", "-answer.svg"):
            assert Path(name + ending).read_bytes() == Path("p" + ending).read_bytes(), name + ending

    # A later release has only the file's strokes and boxes to go by.
    Path("old.svg").write_text(Path("p.svg").read_text("utf-8").replace('"release":"', '"release":"old '), "utf-8")
    run("redraw old.svg --answer overlay -o later.svg")
    assert Path("later.svg").read_bytes() == Path("old.svg").read_bytes()
    assert shapely.hausdorff_distance(ink_of("later-answer.svg"), ink_of("p-answer.svg")) < 0.03

    pipeline = f"etchlink-poster {flags(options)} write plugin.svg"
    assert CliRunner().invoke(vpype_cli.cli, shlex.split(pipeline)).exit_code == 0
    pixels = vpype_cli.execute("read plugin.svg").length()
    assert pixels * 25.4 / 96 / 1000 == pytest.approx(made["plot"]["metres"], abs=0.05)
