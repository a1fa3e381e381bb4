"""One table of commands against what all of them promise, and one of the requests that they refuse."""

import errno
import os
import subprocess
import sys
import tomllib
from pathlib import Path

import numpy as np
import pytest
from click.testing import CliRunner
from PIL import Image
from pypdf import PdfReader

from etchlink.cli import main
from etchlink.design import settling
from etchlink.errors import UnmetError
from etchlink.sheets.views import Sheets
from render.machines import MACHINES
from tests.etchlink.drawn import (
    AMBIGUOUS,
    BOARD,
    IMPOSSIBLE,
    PAPER,
    POSTER,
    SVG,
    UNIQUE,
    files_here,
    layers_of,
    recipe_of,
    root_of,
    run,
    run_json,
    strokes_of,
)

PROJECT = Path(__file__).parents[3]

pytestmark = pytest.mark.usefixtures("coarse_art")


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name, text in {"unique": UNIQUE, "ambiguous": AMBIGUOUS, "impossible": IMPOSSIBLE}.items():
        Path(f"{name}.txt").write_text(text)
    Path("mine.toml").write_text('extends = "lime"\nseed = 9\n[dark]\nart = "#123456"\n')


def python(*arguments, **environment):
    environment = {**os.environ, "PYTHONPATH": str(PROJECT), **environment}
    return subprocess.run([sys.executable, *arguments], env=environment, check=True, capture_output=True, text=True)


@pytest.mark.parametrize(
    ("command", "files", "page"),
    [
        (f"poster {POSTER}", "numberlink-cyan-1 numberlink-cyan-1-answer", (110, 160)),
        (f"poster AMBER --puzzle Tracks {POSTER} --answer overlay --light -o p.SVG", "p p-answer", (110, 160)),
        (f"poster violet --puzzle queens {POSTER} --art-seed 4 --pens one -o p.svg", "p p-answer", (110, 160)),
        (f"poster copper {POSTER} --landscape --pair-colours --answer none -o p.svg", "p", (160, 110)),
        (f"poster --from ambiguous.txt --allow-ambiguous {PAPER} -o p.svg", "p p-answer", (110, 160)),
        (f"board mine.toml {BOARD} --strokes raw", "board-mine-9", (80, 80)),
        ("board --paper 3x4in --margin 1cm --pen-width 0.5 --grid 9x12 -o b.svg", "b", (76.2, 101.6)),
        (f"board --all {BOARD} -o new/all", "cyan lime amber violet copper", (80, 80)),
        (f"board {BOARD} --split-pens --strokes clean -o b.svg", "b-pen1 b-pen2", (80, 80)),
        (f"frames {BOARD} --count 2 --entropy -o f", "frame-0001 frame-0002", (80, 80)),
        (f"frames --from unique.txt {PAPER} --count 2 -o f", "frame-0001 frame-0002", (110, 160)),
        ("pen-test", "pen-test-cyan-0.3mm", (148, 105)),
        ("pen-test lime --pen-width 1 -o card.svg", "card", (210, 148)),
    ],
)
def test_every_sheet_is_as_reported_and_redraws_to_the_same_bytes(command, files, page):
    before = files_here()
    result = run_json(command)
    assert [Path(file).stem for file in result["files"]] == files.split()
    assert {name for name, data in files_here().items() if data and name not in before} == set(result["files"])
    assert result["plot"]["minutes"] > 0
    for plot in result["plots"]:
        for pen, (number, strokes) in zip(plot["pens"], layers_of(plot["file"]).items(), strict=True):
            metres = sum(np.linalg.norm(np.diff(stroke, axis=0), axis=1).sum() for stroke in strokes) / 1000
            assert (pen["number"], pen["lifts"]) == (number, len(strokes))
            assert pen["metres"] == pytest.approx(metres, abs=0.02)
    Path("mine.toml").unlink()
    for file in result["files"]:
        root, recipe = root_of(file), recipe_of(file)
        assert (root.get("width"), root.get("height")) == tuple(f"{side}mm" for side in page)
        assert len({group.get("stroke") for group in root.findall(f"{SVG}g")}) == len(layers_of(file))
        margin = recipe["design"].get("margin", 15) - (6 if "pen" in recipe["sheet"] else 0.01)
        points = np.concatenate(strokes_of(file))
        assert (points >= margin).all() and (points <= np.subtract(page, margin)).all()
        assert not any("answer" in puzzle["clues"] for puzzle in recipe["design"].get("puzzle", ()))
        run(f"redraw {file} -o again.svg")
        assert Path("again.svg").read_bytes() == Path(file).read_bytes()


@pytest.mark.parametrize(
    ("command", "words"),
    [
        ("poster cyna", "did you mean cyan"),
        ("poster --size 5 --pairs 40", "pairs"),
        ("poster --size 30 --paper a5", "--paper"),
        ("poster --title 猫", "U+732B"),
        (f"poster --title {'x' * 201}", "200"),
        ("poster -o missing/p.svg", "folder does not exist"),
        ("poster -o taken.svg", "taken-answer.svg"),
        ("poster -o p.docx", ".docx"),
        ("poster -o -", "-o"),
        ("poster --paper a1 -o p.hpgl", "hp7475a"),
        ("poster --margin 2 -o p.hpgl", "margin"),
        ("poster --split-pens -o p.hpgl", "6 mm to the margin for the registration marks"),
        ("poster --grid 2", "--grid"),
        ("poster --dpi 9000 -o p.png", "dpi"),
        ("poster --dpi nan -o p.png", "dpi"),
        ("poster --dpi 300 -o p.svg", ".png"),
        ("poster --feed 0 -o p.gcode", "feed"),
        ("poster --pen-up 'G0 X1' -o p.gcode", "pen-up"),
        ("poster --format png -o p.svg", "--format"),
        ("poster --machine axidrew", "axidraw"),
        ("poster --split-pens --margin 1", "Registration"),
        ("poster --from unique.txt --size 5", "--from"),
        ("poster --from absent.txt", "absent.txt"),
        ("poster --answer half", "overlay"),
        ("board --paper a44", "a4"),
        ("board --paper 3001", "3000"),
        ("board --margin 150", "no room"),
        ("board --grid 401", "400"),
        ("board lime --all", "--all"),
        ("board --all -o all.svg", "folder"),
        ("board --all -o unique.txt/", "a file has that name"),
        ("board --all --dpi 0 --format png -o new/folder", "dpi"),
        ("board --seeds 1-101", "100"),
        ("board --seeds 1-2 --seed 1", "--seed"),
        ("board --seeds 1-2 -o s.gcode", "too fine"),
        ("frames", "-o"),
        ("frames --count 2001 -o f", "2,000"),
        ("frames --rule free -o f", "--from"),
        ("frames --from unique.txt --entropy -o f", "--entropy"),
        ("frames --seconds nan -o f.gif", "seconds"),
        ("frames --pixels 300 -o f", "--pixels"),
        ("frames -o missing/f.gif", "folder does not exist"),
        ("redraw unique.txt", "not an SVG"),
        ("redraw absent.svg", "absent.svg"),
        ("draw poster.svg", "etchlink redraw"),
        ("presets cyna", "cyan"),
        *(
            (f"board --{option}={value}", option)
            for option in ("paper", "margin", "pen-width", "grid", "seed")
            for value in ("-1", "nan", "inf", "1e999", "9" * 5000, "")
        ),
        *((f"board --{option} 0", option) for option in ("paper", "pen-width", "grid")),
    ],
    ids=lambda value: value[:50],
)
def test_bad_input_is_refused_before_the_long_work(command, words, monkeypatch):
    for owner, name in ((settling, "make_entry"), (Sheets, "draw")):
        monkeypatch.setattr(owner, name, lambda *_: pytest.fail("the long work began"))
    Path("taken-answer.svg").mkdir()
    before = files_here()
    result = run(command, status=2)
    assert words in result.stderr and len(result.stderr.splitlines()) <= 2 and not result.stdout
    assert files_here() == before


@pytest.mark.parametrize(
    ("source", "words"),
    [("ambiguous.txt", "more than one answer with every cell used"), ("impossible.txt --allow-ambiguous", "no answer")],
)
def test_a_puzzle_that_is_not_unique_is_not_drawn(source, words):
    before = files_here()
    assert words in run(f"poster --from {source} -o new/", status=1).stderr
    assert files_here() == before


def test_the_summary_says_what_to_load():
    text = run(f"poster --from unique.txt --rule free {PAPER} --seed 12 --pens one -o p.svg").stdout
    for words in (
        "p.svg",
        "p-answer.svg",
        "Seed    12",
        "unique where cells may stay empty",
        "110×160 mm",
        "0.3 mm",
        " min",
    ):
        assert words in text


def test_a_fresh_seed_is_reported_and_other_art_keeps_its_puzzle():
    first = run_json(f"poster --size 5 {PAPER} --answer none")
    assert first["files"] == [f"numberlink-cyan-{first['seed']}.svg"]
    other = run_json(f"poster lime --size 5 {PAPER} --landscape --answer none --seed {first['seed']} --art-seed 2")
    generated = run(f"generate --size 5 --seed {first['seed']}").stdout
    assert first["puzzles"][0]["text"] == other["puzzles"][0]["text"]
    assert first["puzzles"][0]["text"].replace("\n", "\\n") in generated


def test_poster_and_answer_are_written_together_or_not_at_all(monkeypatch):
    draw = Sheets.draw

    def failing(sheets, view, *more):
        if view.name == "answer":
            raise UnmetError("No luck.")
        return draw(sheets, view, *more)

    monkeypatch.setattr(Sheets, "draw", failing)
    Path("p.svg").write_text("old")
    before = files_here()
    run(f"poster {POSTER} -o p.svg", status=1)
    assert files_here() == before


def test_an_input_is_never_overwritten():
    [usual] = run_json(f"poster --from unique.txt {PAPER} --seed 1 --answer none")["files"]
    Path(usual).write_text(UNIQUE)
    command = f"poster --from {usual} {PAPER} --seed 1 --answer none"
    assert run_json(command)["files"] == [usual.replace(".svg", "-new.svg")]
    run(f"{command} -o {usual}", status=2)
    assert Path(usual).read_text() == UNIQUE


def test_an_animation_never_overwrites_its_input():
    Path("unique.gif").write_text(UNIQUE)
    assert "would be overwritten" in run("frames --from unique.gif -o unique.gif", 2).stderr
    assert Path("unique.gif").read_text() == UNIQUE


def test_a_full_disk_is_an_unmet_request_and_spares_the_old_file(monkeypatch):
    def fill(_):
        raise OSError(errno.ENOSPC, "")

    monkeypatch.setattr(os, "fsync", fill)
    Path("b.svg").write_text("old")
    before = files_here()
    assert "the disk is full" in run("board --paper 30 --margin 2 -o b.svg", 1).stderr
    assert files_here() == before


@pytest.mark.parametrize("charset", ["ascii", "cp1252", "utf-8"])
def test_a_printed_preset_is_toml_in_any_locale(charset):
    Path("zoe.toml").write_text('title = "Zoë\\u00a0Ω"', encoding="utf-8")
    printed = CliRunner(charset=charset).invoke(main, ["presets", "zoe.toml"]).stdout_bytes
    assert tomllib.loads(printed.decode())["title"] == "Zoë\u00a0Ω"


def test_an_earlier_answer_that_is_left_behind_is_named():
    Path("p-answer.svg").write_text("old")
    assert "p-answer.svg is from an earlier run" in run(f"poster {POSTER} --answer none -o p.svg").stderr


def test_the_same_bytes_under_any_hash_seed():
    for seed in "12":
        python("-m", "etchlink", "poster", *POSTER.split(), "--pair-colours", "-o", f"{seed}.svg", PYTHONHASHSEED=seed)
    for ending in (".svg", "-answer.svg"):
        assert Path(f"1{ending}").read_bytes() == Path(f"2{ending}").read_bytes()


def test_a_title_survives_an_ascii_locale():
    undecoded = "Zoë".encode().decode("ascii", "surrogateescape")
    run(f"poster {POSTER} --answer none --title {undecoded} -o p.svg")
    assert recipe_of("p.svg")["design"]["title"] == "Zoë"


def test_help_loads_nothing_heavy():
    imported = python("-X", "importtime", "-m", "etchlink", "--help").stderr
    assert "click" in imported
    assert not any(name in imported for name in ("numpy", "vpype", "shapely", "rich", "pysat"))


@pytest.mark.parametrize("name", ["", *main.commands])
def test_every_help_has_an_example(name):
    assert f"etchlink {name}" in run(f"{name} --help").stdout.partition("Example")[2]


def test_every_machine_is_listed_and_prints_as_a_file_that_times_the_same():
    assert all(name in run("machines").stdout for name in MACHINES)
    Path("own.toml").write_text(run("machines saxi").stdout)
    named, own = (run_json(f"board {BOARD} --machine {machine}")["plot"] for machine in ("saxi", "own.toml"))
    assert own["minutes"] == named["minutes"]


@pytest.mark.parametrize("name", ["", "poster"])
def test_help_prints_in_a_console_that_lacks_its_characters(name):
    assert "Usage" in python("-m", "etchlink", *name.split(), "--help", PYTHONIOENCODING="ascii").stdout


def test_pdf_is_light_and_true_to_size_unless_dark_is_asked_for():
    assert run_json(f"board {BOARD} -o b.pdf")["paper"]["colour"] == "#ffffff"
    assert float(PdfReader("b.pdf").pages[0].mediabox.width) == pytest.approx(80 / 25.4 * 72, abs=0.01)
    assert run_json(f"board {BOARD} --dark -o b.pdf")["paper"]["colour"] != "#ffffff"


def test_format_options_reach_the_files():
    run(f"board {BOARD} --dpi 127 -o b.png")
    with Image.open("b.png") as picture:
        assert picture.size == (400, 400)
    usual = run_json(f"board {BOARD} -o b.gcode")["plot"]
    slow = run_json(f"board {BOARD} --pen-up 'M3 S0' --pen-down 'M3 S90' --feed 600 -o b.nc")["plot"]
    assert all(word in Path("b.nc").read_text() for word in ("M3 S0", "M3 S90", "F600"))
    assert slow["machine"] == "grbl" and slow["minutes"] > max(usual["minutes"], slow["metres"] / 0.6)
    assert "hp7440a" in run(f"board {BOARD} --device hp7440a -o b.hpgl").stderr
    assert Path("b.hpgl").read_text().startswith("IN;")


def test_a_page_beyond_the_machine_earns_a_warning():
    command = "board --paper a2 --grid 8 -o b.svg"
    assert "beyond the reach of axidraw" in run(command).stderr
    assert "reach" not in run(f"{command} --machine AxiDraw-A1").stderr


def test_five_frames_grow_to_the_board():
    files = run_json(f"frames lime {BOARD} -o f")["files"]
    run(f"board lime {BOARD} -o b.svg")
    assert files == sorted(files) and len({Path(file).read_bytes() for file in files}) == 5
    assert [recipe_of(file)["sheet"].get("progress", 1) for file in files] == [1 / 6, 1 / 3, 1 / 2, 3 / 4, 1]
    assert Path(files[-1]).read_bytes() == Path("b.svg").read_bytes()


def test_frames_of_an_earlier_run_never_mix_in():
    run(f"frames {BOARD} --count 3 -o f")
    Path("f/notes.svg").write_text("mine")
    before = files_here()
    assert "frame-0003.svg" in run(f"frames {BOARD} --count 2 -o f", status=2).stderr
    assert files_here() == before
    run(f"frames {BOARD} --count 2 --replace -o f")
    assert sorted(path.name for path in Path("f").iterdir()) == ["frame-0001.svg", "frame-0002.svg", "notes.svg"]


def test_frames_as_a_gif():
    run(f"frames {BOARD} --count 3 --pixels 200 --seconds 0.5 -o f.gif")
    with Image.open("f.gif") as animation:
        assert (animation.n_frames, animation.size, animation.info["duration"]) == (3, (200, 200), 500)


def test_a_contact_sheet_shows_the_boards_of_its_seeds():
    run(f"board {BOARD} --seeds 3-4 -o sheet.svg")
    copper = layers_of("sheet.svg")[1]
    for seed in (3, 4):
        run(f"board {BOARD} --seed {seed} -o b.svg")
        own = layers_of("b.svg")[1]
        shown, copper = copper[: len(own)], copper[len(own) :]
        shifts = np.array([small[0] - large[0] * 100 / 64 for small, large in zip(shown, own, strict=True)])
        assert np.ptp(shifts, axis=0).max() < 0.05
    run("redraw sheet.svg -o again.svg")
    assert Path("again.svg").read_bytes() == Path("sheet.svg").read_bytes()


def test_a_printed_preset_draws_the_same_board():
    assert all(name in run("presets").stdout for name in ("cyan", "lime", "amber", "violet", "copper"))
    Path("lime.toml").write_text(run("presets LIME").stdout, "utf-8")
    run(f"board lime.toml {BOARD} -o file.svg")
    run(f"board lime {BOARD} -o name.svg")
    assert Path("file.svg").read_bytes() == Path("name.svg").read_bytes()
