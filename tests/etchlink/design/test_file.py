"""Design files: what they draw, what is saved in them, and how their mistakes are named."""

import random
import subprocess
import sys
import tomllib
from pathlib import Path

import pytest

import etchlink
from etchlink.design.building import rows_for
from etchlink.design.model import Design
from tests.etchlink.drawn import BOARD, PAPER, POSTER, UNIQUE, files_here, recipe_of, run, run_json

PROJECT = Path(__file__).parents[3]
SMALL = 'paper = "110x160"\nmargin = 8\nseed = 1\n'
LOGO = '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 9 9"><path d="M0 9L4 0 9 9z"/></svg>'

pytestmark = pytest.mark.usefixtures("coarse_art")


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("in").mkdir()
    Path("out").mkdir()
    for name, text in {"mine.txt": UNIQUE, "crest.svg": LOGO, "look.toml": 'extends = "lime"\nseed = 9\n'}.items():
        Path("in", name).write_text(text)


@pytest.mark.parametrize(
    "command",
    [
        f"poster {POSTER}",
        f"poster amber --puzzle queens {PAPER} --size 5 --art-seed 4 --light --title 'Zoë \"Z\"' --rules ''",
        "poster in/look.toml --from in/mine.txt --rule free --paper a5 --pen-width art=0.4,lettering=0.3 --refill 2m",
        "board --paper 120 --logo in/crest.svg --text 'One\\nTwo' --labels A,B --outline circle --machine saxi",
        f"poster {POSTER} --no-marking --message Hi --landscape",
        f"redraw {PROJECT}/tests/samples/0.1.0/poster-own.svg --art-seed 2 --answer full",
    ],
    ids=lambda command: command[:30],
)
def test_a_saved_design_draws_the_same_bytes_from_anywhere(command, monkeypatch):
    files = run_json(f"{command} -o first.svg --save-design out/d.toml")["files"]
    text = Path("out/d.toml").read_text("utf-8")
    assert tomllib.loads(text)["format"] == 1 and "#" in text
    assert "redraw" in command or len(text.splitlines()) < 30
    monkeypatch.chdir("in")
    again = run_json("draw ../out/d.toml -o second.svg")["files"]
    assert [Path(file).read_bytes() for file in again] == [Path("..", file).read_bytes() for file in files[:-1]]


def test_a_saved_design_lists_the_boxes_and_draw_saves_it_again():
    Path("d.toml").write_text(f"{SMALL}[[clear]]\nbox = [30, 40, 20, 10.5]\n")
    run("draw d.toml --title Hi --save-design e.toml -o d.svg")
    text = Path("e.toml").read_text("utf-8")
    assert "# clear   box = [30.0, 40.0, 20.0, 10.5]" in text and "# title   box = [" in text
    assert tomllib.loads(text)["title"] == "Hi"


def test_a_file_a_dictionary_and_the_flags_are_one_design():
    Path("d.toml").write_text(f'{SMALL}preset = "amber"\n[[puzzle]]\nkind = "tracks"\nsize = 5\n')
    run("draw d.toml -o file.svg")
    run(f"poster amber --puzzle tracks {POSTER} -o flags.svg")
    etchlink.draw(tomllib.loads(Path("d.toml").read_text())).save("table.svg")
    assert Path("file.svg").read_bytes() == Path("flags.svg").read_bytes() == Path("table.svg").read_bytes()
    assert Path("file-answer.svg").read_bytes() == Path("flags-answer.svg").read_bytes()


def test_options_override_keys_and_an_empty_design_is_a_board():
    Path("d.toml").write_text("")
    assert etchlink.draw("d.toml").size == (297, 297)
    run(f"draw d.toml {BOARD} --preset lime --seed 3 -o d.svg")
    run(f"board lime {BOARD} --seed 3 -o b.svg")
    assert Path("d.svg").read_bytes() == Path("b.svg").read_bytes()
    Path("d.toml").write_text("seed = 1\n[[puzzle]]\nsize = 9\npairs = 9\n")
    poster = etchlink.draw("d.toml", puzzle="queens", size=5)
    assert poster.size == (297, 420) and [(one["kind"], one["options"]["size"]) for one in poster.puzzles] == [
        ("queens", [5, 5])
    ]


def test_several_puzzles_keep_their_boxes_and_each_has_its_own_stream():
    design = {"paper": "a4", "seed": 2, "strokes": "raw"}
    boxed = {"size": 5, "box": [40, 60, 50, 50]}
    both = etchlink.draw(design | {"puzzle": [boxed, {"size": 5}, {"source": "in/mine.txt"}]})
    first, second, third = both.puzzles
    assert first["grid_mm"] == [40, 60, 50, 50] and len({first["text"], second["text"], third["text"]}) == 3
    assert both.items[:3] == [{"type": "puzzle", "box_mm": one["grid_mm"]} for one in both.puzzles]
    other = etchlink.draw(design | {"puzzle": [{**boxed, "kind": "queens"}, {"size": 5}]})
    assert other.puzzles[1]["text"] == second["text"]
    [path] = both.save("both.svg")
    assert etchlink.redraw(path).puzzles == both.puzzles
    assert recipe_of(path)["items"][0]["box"] == [40, 60, 50, 50]


def test_boxes_follow_the_page_when_a_sheet_is_redrawn_on_other_paper():
    [path] = etchlink.draw({"paper": 100, "margin": 10, "clear": [{"box": [30, 50, 20, 10]}]}).save("b.svg")
    assert etchlink.redraw(path, paper=180).items == [{"type": "clear", "box_mm": [50, 90, 40, 20]}]


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("titel = 'A'", "titel: unknown key; did you mean title?"),
        ("size = 9", "size: unknown key; it belongs in [[puzzle]]"),
        ("[[puzzle]]\npaper = 'a4'", "puzzle[1]: paper: unknown key; it belongs at the top"),
        ("[[puzzle]]\n[[puzzle]]\nsiez = 5", "puzzle[2]: siez: unknown key; did you mean size?"),
        ("[[puzle]]", "did you mean puzzle?"),
        ("[[puzzle]]\nkind = 'trax'", "kind: 'trax' is not a puzzle kind. Did you mean tracks?"),
        ("[[puzzle]]\nkind = 'tracks'\npairs = 3", "pairs is for Numberlink"),
        ("light = 'false'", "light: must be true or false"),
        ("seed = true", "seed: must be"),
        ("layout = 'clasic'", "layout: 'clasic' is not a layout. Did you mean classic?"),
        ("pen_width = { arts = 0.5 }", "pen_width: 'arts' is not a pen's job. Did you mean art?"),
        ("pens = 'one'\npen_width = { art = 0.5, lettering = 0.8 }", "shares a pen"),
        ("preset = 'ambr'", "did you mean amber?"),
        ("format = 2", "Upgrade"),
        ("paper = a4", 'Put text in "quotes"'),
        ("[[puzzle]]\nbox = [1, 2, 3]", "puzzle[1]: box: A box is four lengths"),
        ("[[puzzle]]\nsize = 10\nbox = [50, 50, 60, 60]", "puzzle[1]: The 10×10 puzzle takes a box of 70×70 mm"),
        ("[[puzzle]]\nbox = [250, 50, 80, 80]", "puzzle[1], with its frame, leaves the board"),
        (
            "[[puzzle]]\nsize = 10\nbox = [50, 50, 80, 80]\n[[clear]]\nbox = [90, 90, 80, 80]",
            "clear[1] overlaps puzzle[1]",
        ),
        ("[[text]]\nbox = [50, 50, 80, 20]", "text[1]: text: is missing"),
        (f"[[text]]\ntext = '{'x' * 501}'", "the limit is 500"),
        (
            "[[text]]\ntext = 'A long line of words'\nbox = [50, 50, 6, 3]",
            "text[1]: 'A long line of words' does not fit",
        ),
        ("[[logo]]\nfile = 'absent.svg'", "logo[1]: file: absent.svg"),
        ("[[part]]\nname = 'cristal'", "Did you mean crystal?"),
        ("[[clear]]\n" * 201, "at most 200 items"),
        ("sheets = '9x1'", "8×8"),
        ("sheets = '3x3'\npaper = '3m'", "64 m²"),
        ("count = 1001\n[[puzzle]]", "at most 1,000"),
    ],
    ids=lambda text: text[:24],
)
def test_a_mistake_is_named_before_the_long_work(text, words, monkeypatch):
    monkeypatch.setattr("etchlink.design.settling.make_entry", lambda *_: pytest.fail("the long work began"))
    Path("d.toml").write_text(text)
    before = files_here()
    error = run("draw d.toml", status=2).stderr
    assert words in error and len(error.splitlines()) <= 2
    assert files_here() == before


def test_any_value_under_any_key_gives_a_design_or_a_clear_error():
    odd = [-1, 0, 3, 1.5, 10**30, float("nan"), True, "", "x", "a4", "\0", [], [1], [[]], [1, 2, 3, 4], {}, {"a": 1}]
    tables = {name: row.items for name, row in Design.rows().items() if row.items}
    chance, outcomes = random.Random(1), set()
    keys = [(None, key) for key in Design.rows()] + [
        (name, key) for name, kind in tables.items() for key in kind.rows()
    ]
    for table, key in keys:
        for value in chance.sample(odd, 8):
            design = {"paper": 40, "margin": 2} | ({table: [{key: value}]} if table else {key: value})
            try:
                etchlink.draw(design, lazy=True)
                outcomes.add("drawn")
            except etchlink.InputError as error:
                assert len(str(error).splitlines()) <= 2, design
                outcomes.add("refused")
    assert outcomes == {"drawn", "refused"}


@pytest.mark.parametrize("key", ["preset", "outline", "machine"])
def test_a_recipe_can_name_no_file(key):
    run(f"board {BOARD} -o b.svg")
    text = Path("b.svg").read_text("utf-8")
    start, end = text.index('"design":{'), text.index("</etchlink:recipe>")
    Path("b.svg").write_text(f'{text[:start]}"design":{{"{key}":"in/look.toml"}}}}{text[end:]}', "utf-8")
    assert f"{key}: no file may be named here" in run("redraw b.svg", status=2).stderr


def test_a_design_is_never_overwritten_by_what_it_draws():
    Path("d.toml").write_text('paper = 100\n[[logo]]\nfile = "in/crest.svg"\n')
    assert "would be overwritten" in run("draw d.toml -o in/crest.svg", status=2).stderr
    assert Path("in/crest.svg").read_text() == LOGO


def test_every_flag_of_draw_is_a_key_of_the_file():
    keys = {*Design.rows(), *Design.rows()["puzzle"].items.rows()}
    assert set(rows_for("draw")) <= keys


@pytest.mark.parametrize("name", ["render", "presets", "wfc"])
def test_a_script_that_hides_one_of_our_packages_is_named(name):
    Path(f"{name}.py").write_text("import etchlink\nprint(len(etchlink.generate(size=5)))\netchlink.board()\n")

    def python(*arguments):
        return subprocess.run(
            [sys.executable, *arguments], env={"PYTHONPATH": str(PROJECT)}, capture_output=True, text=True
        )

    script, command = python(f"{name}.py"), python("-m", "etchlink", "board")
    assert script.stdout == "1\n" and f"{name}.py hides Etchlink's own package" in script.stderr.splitlines()[-1]
    assert command.returncode == 2 and f"{Path.cwd() / name}.py hides" in command.stderr
