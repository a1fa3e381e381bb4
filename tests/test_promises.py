"""What each release offered is still offered, a seed keeps its puzzle, and the version changes with the drawing."""

import inspect
import json
import shutil
from contextlib import nullcontext
from pathlib import Path

import click
import pytest

import etchlink
from etchlink import vpype_plugin
from etchlink.cli import main
from etchlink.design.model import LAYOUTS, Design
from etchlink.sheets.sheet import Composer
from tests import pins
from tests.etchlink.drawn import AMBIGUOUS, POSTER, UNIQUE, run, run_json

SAMPLES = Path(__file__).parent / "samples"
PUBLIC = {release: json.loads((SAMPLES / release / "public.json").read_text("utf-8")) for release in ("0.1.0", "0.2.0")}
SEEDS = [json.loads(line) for line in (SAMPLES / "0.2.0" / "seeds.jsonl").read_text("utf-8").splitlines()]
WITHDRAWN = {("board", "pair_colours")}
"""Keywords that never had an effect. CHANGELOG.md gives the upgrade step."""


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name in ("mask.txt", "three-puzzles.toml", "crest.svg"):
        shutil.copy(SAMPLES / "0.2.0" / name, name)


@pytest.fixture
def no_board(monkeypatch):
    monkeypatch.setattr(Composer, "board", None)


def listed(sort):
    """Each name of that sort with what was recorded of it, for every release."""
    recorded = (pair for public in PUBLIC.values() for pair in public.items())
    return [(name.removeprefix(f"{sort} "), value) for name, value in recorded if name.startswith(f"{sort} ")]


def keywords_of(function):
    names = {keyword for name, old in listed("function") if name == function for keyword in old["keywords"]}
    return sorted(keyword for keyword in names if (function, keyword) not in WITHDRAWN)


def flags_of(command):
    options = (param for param in command.params if isinstance(param, click.Option))
    return {flag for option in options for flag in (*option.opts, *option.secondary_opts)}


def test_every_command_keeps_its_flags():
    for name, flags in listed("command"):
        assert set(flags) <= flags_of(main.commands[name]), name
    for name, flags in listed("vpype"):
        assert set(flags) <= flags_of(getattr(vpype_plugin, name.replace("-", "_"))), name


def test_every_name_keeps_its_members_and_arguments():
    assert {name for public in PUBLIC.values() for name in public["names"]} <= set(etchlink.__all__)
    for name, members in listed("members"):
        assert set(members) <= set(dir(getattr(etchlink, name)))
    for name, old in listed("function"):
        owner, _, member = name.partition(".")
        function = getattr(getattr(etchlink, owner), member) if member else getattr(etchlink, owner)
        parameters = [one for one in inspect.signature(function).parameters.values() if one.name != "self"]
        assert [one.name for one in parameters[: len(old["positional"])]] == old["positional"], name


def test_a_design_keeps_its_keys_and_its_layouts():
    assert set(PUBLIC["0.2.0"]["layouts"]) <= set(LAYOUTS)
    for table, keys in listed("keys"):
        assert set(keys) <= set((Design if table == "design" else Design.rows()[table].items).rows()), table


# fmt: off
VALUES = {
    "puzzle": "tracks", "size": 7, "pairs": 4, "chips": 1, "shape": "heart", "wired": True, "stars": 2,
    "difficulty": "easy", "message": "Hi", "source": UNIQUE, "index": 2, "rule": "free", "allow_ambiguous": True,
    "preset": "lime", "seed": 5, "art_seed": 6, "layout": "classic", "outline": "hexagon", "routing": "planned",
    "title": "Ann", "rules": "Join.", "marking": False, "labels": ["A1"], "text": ["Hello"], "logo": ["crest.svg"],
    "qr": "https://example.org", "seeds": "1-2", "count": 2, "sheets": (2, 1), "paper": "a2", "landscape": True,
    "margin": 9, "light": True, "grid": (60, 60), "pen_width": 0.4, "pens": "separate", "pair_colours": True,
    "strokes": "clean", "machine": "saxi", "minutes": 500, "refill": "2m",
}
# fmt: on
NEEDS = {
    "chips": {"size": 10},
    "shape": {"size": 9},
    "stars": {"puzzle": "queens", "size": 9, "seed": 3},
    "source": {"size": None},
    "index": {"size": None, "source": f"{UNIQUE}\n1 . 1\n2 . 2\n"},
    "rule": {"size": None, "source": UNIQUE},
    "allow_ambiguous": {"size": None, "source": UNIQUE},
    "seeds": {"seed": None},
    "routing": {"routing": "solver"},
}
"""The other keywords without which one means nothing."""


@pytest.mark.parametrize("name", ["poster", "board", "draw", "redraw", "pen_test"])
def test_every_keyword_of_a_sheet_changes_its_design(name, no_board):
    etchlink.poster(size=5, seed=1).save("p.svg")
    first = {"draw": {"puzzle": [{}]}, "redraw": "p.svg"}.get(name, "cyan")
    usual = {"paper": "a3"} | {key: value for key, value in {"size": 5, "seed": 1}.items() if key in keywords_of(name)}
    function = getattr(etchlink, name)
    for keyword in keywords_of(name):
        if keyword == "lazy":
            assert function(first, **usual, lazy=True).design == function(first, **usual).design
            continue
        without = usual | NEEDS.get(keyword, {})
        changed = function(first, **without | {keyword: VALUES[keyword]})
        assert changed.design != function(first, **usual | without).design, keyword


def test_every_keyword_of_frames_takes_effect():
    paper = {key: VALUES[key] for key in ("seed", "margin", "light", "pen_width", "pens", "strokes", "machine")}
    paper |= {"paper": "a5", "landscape": True, "grid": (30, 20), "refill": 2000, "routing": "planned"}
    of_a_board = {"count": 3, "entropy": True, "lazy": False, **paper}
    frames = etchlink.frames(**of_a_board)
    design = frames[0].design
    assert (len(frames), design.paper, design.grid, design.machine.name) == (3, (210, 148), (30, 20), "saxi")
    assert all(getattr(design, key) == paper[key] for key in paper.keys() - {"paper", "landscape", "machine"})
    of_a_puzzle = {"puzzle": "numberlink", "index": 2, "rule": "free", "title": "Ann", "pair_colours": True}
    step = etchlink.frames(source=NEEDS["index"]["source"], **of_a_puzzle)[0]
    assert (step.puzzles[0]["text"], step.puzzles[0]["rule"], step.design.title) == ("1 . 1\n2 . 2", "free", "Ann")
    assert step.design.pair_colours
    assert etchlink.frames(source="AAAB\nACBB\nCCDB\nCDDD\n", stars=1)[0].puzzles[0]["stars"] == 1
    Path("mine.toml").write_text("seed = 9")
    assert etchlink.frames(of="mine.toml")[0].seed == 9
    assert set(keywords_of("frames")) == {*of_a_board, *of_a_puzzle, "source", "stars", "of"}


def test_every_keyword_of_generate_and_solve_takes_effect():
    making = {"size": 10, "chips": 1, "wired": True, "difficulty": "easy"}
    [record] = etchlink.generate(seed=4, output="pack.jsonl", jobs=1, **making)
    assert record["options"] | making | {"size": [10, 10]} == record["options"] and record["seed"] == 4
    assert json.loads(Path("pack.jsonl").read_text())["text"] == record["text"]
    assert etchlink.generate(size=6, pairs=5, seed=1)[0]["measures"]["pairs"] == 5
    assert "#" in etchlink.generate(shape="heart", size=9, seed=1)[0]["text"]
    assert etchlink.generate("queens", stars=2, size=9, seed=3)[0]["stars"] == 2
    ramp = etchlink.generate("tracks", ramp=True, count=2, size=7, difficulty="medium", seed=1, jobs=1)
    assert [record["difficulty"] for record in ramp] == ["easy", "medium"]
    assert set(keywords_of("generate")) == {*making, *"seed output jobs pairs shape stars ramp count".split()}  # noqa: SIM905
    [solved] = etchlink.solve(UNIQUE, puzzle="numberlink", rule="free", explain=True)
    assert solved["rule"] == "free" and solved["steps"]
    assert etchlink.solve("AAAB\nACBB\nCCDB\nCDDD\n", stars=2)[0]["verdict"] == "none"
    assert etchlink.solve(AMBIGUOUS)[0]["verdict"] == "multiple"
    assert keywords_of("solve") == ["explain", "puzzle", "rule", "stars"]


def watching(labels):
    """A `progress` that adds its label to the list for each item that is done."""
    return lambda label, total: nullcontext(lambda: labels.append(label))


def test_every_keyword_of_a_book_is_taken_with_a_real_value(no_board):
    labels = []
    brief = {"jobs": 1, "count": 1, "seed": 3, "cover": False, "how_to": False, "hints": False, "answers": "none"}
    look = {key: VALUES[key] for key in ("title", "rules", "margin", "light", "pen_width", "pens", "strokes")}
    look |= {"paper": "a4", "landscape": True, "grid": (60, 40), "pair_colours": True, "gutter": 12, "per_page": 2}
    books = [
        look
        | {
            "size": 6,
            "pairs": 5,
            "difficulty": "easy",
            "machine": "saxi",
            "refill": "20m",
            "progress": watching(labels),
        },
        {"size": 10, "chips": 1, "wired": True, "plain": True, "replace": True},
        {"size": 9, "shape": "heart", "worksheet": True},
        {"puzzle": "queens", "stars": 2, "size": 9, "cover": True, "dark_cover": True, "author": "Ann"},
        {"source": NEEDS["index"]["source"], "index": 1, "rule": "free", "ramp": True},
    ]
    made = [etchlink.book(f"book{number}", **brief | own) for number, own in enumerate(books)]
    printed = {"size": 5, "count": 22, "paper": "a5", "print_on_demand": True, "stock": "cream", "cover": None}
    assert etchlink.book("printed.pdf", **brief | printed)["spine_mm"] > 0
    assert (made[0]["title"], made[0]["gutter_mm"], made[0]["paper"]["width_mm"]) == ("Ann", 12, 297) and labels
    first, chipped, shaped, starred, own = (book["puzzles"][0] for book in made)
    assert (first["measures"]["pairs"], first["difficulty"], starred["stars"], own["rule"]) == (5, "easy", 2, "free")
    assert "#" in chipped["text"] and "#" in shaped["text"]
    assert set(keywords_of("book")) == {key for own in (brief, printed, *books) for key in own}


SAVING = {
    "svg": {"split_pens": True, "refill": 200},
    "png": {"dpi": 30},
    "hpgl": {"device": "hp7440a"},
    "gcode": {
        **{"pen_up": "M3 S1", "pen_down": "M3 S2", "feed": 700, "travel_feed": 900, "dwell": 0.7},
        **{"turn": True, "machine": "mine.toml"},
    },
}


def test_every_keyword_of_saving_changes_the_files():
    shutil.copy(SAMPLES / "0.2.0" / "machine.toml", "mine.toml")
    board = etchlink.board(paper=(60, 70), margin=14)

    def saved(suffix, **options):
        return [file.read_bytes() for file in board.save(f"b.{suffix}", **options)]

    for suffix, options in SAVING.items():
        assert [key for key, value in options.items() if saved(suffix, **{key: value}) == saved(suffix)] == []
    tried = {key for options in SAVING.values() for key in options}
    assert set(keywords_of("Drawing.save")) == tried
    assert set(keywords_of("Frames.save")) == tried - {"machine", "refill"} | {"format", "replace", "progress"}
    frames, calls = etchlink.frames(paper=40, margin=2, count=2), []
    files = frames.save("f", format="png", dpi=30, replace=True, progress=lambda: calls.append("Frames"))
    frames.save_gif("f.gif", pixels=50, seconds=1, progress=lambda: calls.append("Frames"))
    assert [file.name for file in files] == ["frame-0001.png", "frame-0002.png"]
    assert calls == ["Frames"] * 4


def test_the_json_keeps_its_keys(coarse_art):
    def keys(value, within=""):
        if isinstance(value, dict):
            return {found for key, inner in value.items() for found in (within + key, *keys(inner, f"{within}{key}."))}
        return {found for inner in value for found in keys(inner, within)} if isinstance(value, list) else set()

    found = {command: keys(json.loads(run(command).stdout)) for command in dict(listed("json"))}
    for command, old in listed("json"):
        assert set(old) <= found[command], command


@pytest.mark.parametrize("name", ["preset-amber.toml", "preset-violet.toml"])
def test_a_whole_printed_preset_still_draws(name):
    shutil.copy(SAMPLES / "0.1.0" / name, "mine.toml")
    assert run_json(f"poster mine.toml {POSTER} --answer none")["plot"]["metres"] > 5


@pytest.mark.parametrize("case", SEEDS, ids=lambda case: case["command"])
def test_a_seed_gives_the_puzzles_that_it_gave_in_0_2_0(case, no_board):
    command = case["command"]
    if command.startswith("generate"):
        puzzles = map(json.loads, run(command).stdout.splitlines())
    else:
        puzzles = run_json(command if command.startswith("book") else f"{command} --answer none")["puzzles"]
    kept = [{key: one[key] for key in ("text", "difficulty", "letters") if key in one} for one in puzzles]
    assert kept == case["puzzles"]


@pytest.mark.parametrize("command", pins.COMMANDS)
def test_the_version_changes_whenever_the_drawing_does(command):
    """If this fails, raise RELEASE unless that release is still to be made. Then run `python -m tests.pins`."""
    pinned, now = json.loads(pins.PINS.read_text())[command], pins.measured(command)
    assert now["decided"] == pinned["decided"]
    assert now["boxes_mm"] == pytest.approx(pinned["boxes_mm"], abs=0.01)
    assert now["ink_mm"] == pytest.approx(pinned["ink_mm"], rel=0.03, abs=5)
