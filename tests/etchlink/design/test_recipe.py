import json
from pathlib import Path
from xml.sax.saxutils import escape

import pytest

import etchlink
from tests.etchlink.drawn import AMBIGUOUS, BOARD, IMPOSSIBLE, POSTER, RECIPE, recipe_of, run, run_json

SAMPLE = Path(__file__).parents[2] / "samples" / "recipe-format-1.svg"

pytestmark = pytest.mark.usefixtures("coarse_art")


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def svg_with(recipe):
    text = escape(recipe if isinstance(recipe, str) else json.dumps(recipe))
    Path("edited.svg").write_text(RECIPE.sub(lambda _: text, SAMPLE.read_text("utf-8")), "utf-8")
    return "edited.svg"


def edited(place, value):
    recipe = table = recipe_of(SAMPLE)
    *outer, key = place.split(".")
    for name in outer:
        table = table[name]
    table[key] = value
    return svg_with(recipe)


def test_a_format_1_recipe_still_opens():
    poster = etchlink.redraw(SAMPLE)
    (record,) = poster.puzzles
    assert (poster.size, poster.seed, record["text"]) == ((110, 160), 1, recipe_of(SAMPLE)["puzzle"]["text"])
    assert sum(map(len, record["answer"])) == 25


@pytest.mark.parametrize(
    ("name", "good", "bad"),
    [
        ("0.1.0/book-page.svg", '"number":', '"numeral":'),
        ("0.1.0/book-page.svg", '"part":"', '"part":"../'),
        ("0.2.0/mural-sheet2-overlay.svg", '"type":"puzzle","box":[', '"type":"puzzle","box":[9'),
    ],
)
def test_damage_is_named_even_where_the_strokes_of_the_file_are_kept(name, good, bad):
    text = (SAMPLE.parent / name).read_text("utf-8")
    assert good in text
    Path("edited.svg").write_text(text.replace(good, bad), "utf-8")
    assert "recipe is damaged" in run("redraw edited.svg --answer overlay", status=2).stderr


def test_a_lost_answer_or_a_lost_poster_comes_back():
    run(f"poster {POSTER} -o p.svg")
    poster, answer = Path("p.svg").read_bytes(), Path("p-answer.svg").read_bytes()
    Path("p-answer.svg").unlink()
    assert run_json("redraw p.svg --answer full -o p-answer.svg")["files"] == ["p-answer.svg"]
    assert Path("p-answer.svg").read_bytes() == answer
    assert [Path(file).read_bytes() for file in run_json("redraw p-answer.svg --answer full")["files"]] == [
        poster,
        answer,
    ]
    assert "would be overwritten" in run("redraw p-answer.svg --answer overlay -o p.svg", status=2).stderr


@pytest.mark.parametrize(
    ("change", "suffix"),
    [("--paper a5 --landscape --margin 9", "svg"), ("--pen-width 0.25 --pens one", "gcode"), ("", "pdf")],
)
def test_a_change_gives_what_poster_would(change, suffix):
    run(f"poster {POSTER} --answer none -o p.svg")
    run(f"poster {POSTER} --answer none {change} -o direct.{suffix}")
    run(f"redraw p.svg {change} -o redrawn.{suffix}")
    assert Path(f"redrawn.{suffix}").read_bytes() == Path(f"direct.{suffix}").read_bytes()


def test_the_default_name_is_never_the_input():
    run(f"board {BOARD} --seed 1 -o board-cyan-1-redrawn.svg")
    before = Path("board-cyan-1-redrawn.svg").read_bytes()
    assert run_json("redraw board-cyan-1-redrawn.svg --light")["files"] == ["board-cyan-1-redrawn-new.svg"]
    assert Path("board-cyan-1-redrawn.svg").read_bytes() == before
    assert "not a poster" in run("redraw board-cyan-1-redrawn.svg --answer full", status=2).stderr


@pytest.mark.parametrize(
    ("place", "value", "words"),
    [
        ("format", 3, "Upgrade"),
        ("format", True, "format"),
        ("seed", -1, "seed"),
        ("seed", 10**30, "seed"),
        ("sheet.name", "mural", "mural"),
        ("sheet.name", "board", "takes no puzzle"),
        ("sheet.progress", float("nan"), "progress"),
        ("sheet.seeds", [1], "seeds"),
        ("sheet", {"name": "step", "step": 10**6}, "steps"),
        ("sheet.pen", 99, "Pen 99"),
        ("options.paper", [1e9, 100], "paper"),
        ("options.margin", float("nan"), "margin"),
        ("options.pen_width", 0, "pen width"),
        ("options.grid", [4000, 4000], "400"),
        ("options.grid", [0, 5], "size"),
        ("title", "x" * 201, "200"),
        ("title", "\ud800", ""),
        ("puzzle", None, "needs a puzzle"),
        ("puzzle.text", "1 . .", "text"),
        ("preset.extends", "other.toml", "extends"),
        ("preset.name", "../up", "name"),
        ("preset.dark.art", '"/><script>', "art"),
    ],
    ids=lambda value: ascii(value)[:20],
)
def test_a_recipe_is_not_trusted(place, value, words):
    error = run(f"redraw {edited(place, value)} -o out.svg", status=2).stderr
    assert words in error and len(error.splitlines()) <= 2
    assert not Path("out.svg").exists()


@pytest.mark.parametrize("text", ["[]", '{"format": 1', "[" * 100_000, '{"format": 1}', "9" * 5000], ids=len)
def test_broken_json_is_named(text):
    with pytest.raises(etchlink.InputError, match=r"edited\.svg: The recipe is damaged"):
        etchlink.redraw(svg_with(text))


def test_any_value_anywhere_opens_or_is_refused():
    recipe = recipe_of(SAMPLE)
    places = [*recipe, *(f"{table}.{key}" for table in ("sheet", "options", "puzzle") for key in recipe[table])]
    refused = 0
    for place in places:
        for value in (None, -1, 10**400, float("inf"), "x", [], {}, [[], {}]):
            try:
                etchlink.redraw(edited(place, value), lazy=True)
            except etchlink.InputError:
                refused += 1
    assert refused > 6 * len(places)


def test_edited_clues_are_proven_again():
    record = run_json(f"redraw {edited('puzzle.text', AMBIGUOUS)} -o out.svg")["puzzles"][0]
    assert (record["text"].strip(), record["difficulty"]) == (AMBIGUOUS.strip(), None)
    assert "no answer" in run(f"redraw {edited('puzzle.text', IMPOSSIBLE)} -o out.svg", status=1).stderr


def test_another_release_is_noted():
    assert "Etchlink 0.0.1 drew" in run(f"redraw {edited('release', '0.0.1')} -o out.svg").stderr
