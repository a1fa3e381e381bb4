"""Nothing that was drawn is lost to a name that something else had too."""

from pathlib import Path

import pytest

from tests.etchlink.drawn import BOARD, PAPER, POSTER, UNIQUE, files_here, run, run_json

QUICK = "--strokes raw --answer none"

pytestmark = pytest.mark.usefixtures("coarse_art")


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def names(*commands):
    """The default name of each, where no other file is in its way."""
    found = []
    for command in commands:
        found += (files := run_json(command)["files"])
        for file in files:
            Path(file).unlink()
    return found


def test_posters_from_one_pack_have_their_own_names_and_boards():
    run("generate --size 5 --count 2 --seed 1 -o p.jsonl")
    one, other = (run_json(f"poster --from p.jsonl --index {index} {PAPER} {QUICK}") for index in (1, 2))
    assert one["files"] != other["files"] and (one["art_seed"], one["seed"], other["seed"]) == (1, 1, 1)
    assert other["art_seed"] != 1


def test_puzzle_files_of_one_name_in_two_folders_differ():
    for folder, text in (("a", UNIQUE), ("b", "1 2 . . .\n. . . 3 .\n. 3 4 . .\n. . 1 . .\n4 . . . 2\n")):
        Path(folder).mkdir()
        Path(folder, "mine.txt").write_text(text)
    assert len(set(names(*(f"poster --from {folder}/mine.txt {PAPER} {QUICK}" for folder in "ab")))) == 2


def test_another_board_around_one_puzzle_has_another_name():
    found = names(f"poster {POSTER} {QUICK}", f"poster {POSTER} {QUICK} --art-seed 2")
    assert found == ["numberlink-cyan-1.svg", "numberlink-cyan-1-art2.svg"]


def test_a_default_name_that_holds_another_puzzle_is_left_alone():
    [first] = run_json(f"poster {POSTER} {QUICK}")["files"]
    kept = Path(first).read_bytes()
    [second] = run_json(f"poster {POSTER} {QUICK} --size 6")["files"]
    assert second != first and Path(first).read_bytes() == kept
    assert run_json(f"poster {POSTER} {QUICK}")["files"] == [first]
    assert run_json(f"poster {POSTER} {QUICK} --size 6")["files"] == [second]


@pytest.mark.parametrize(
    ("command", "one", "other"),
    [
        (f"poster {POSTER}", "--title 'For Ann'", "--title 'For Bob'"),
        (f"poster {POSTER}", "--message Ann", "--message Bob"),
        (f"poster {POSTER} --format pdf", "", "--size 6"),
        (f"poster {POSTER} --format gcode", "", "--pens one"),
        (f"poster {POSTER} --split-pens", "--title Ann", "--title Bob"),
        (f"poster {POSTER}", "--answer full", "--answer overlay"),
        (f"poster {POSTER} --count 1 {QUICK}", "--title Ann", "--title Bob"),
        ("board --paper 50 --margin 2 --all", "--seed 1", "--seed 2"),
        (f"board {BOARD} --format png", "--light", "--dark"),
    ],
)
def test_a_name_that_we_choose_never_replaces_another_sheet(command, one, other):
    first = run_json(f"{command} {one} -o d/")["files"]
    before = files_here()
    second = run_json(f"{command} {other} -o d/")["files"]
    assert files_here().items() > before.items() and len(second) == len(first)
    assert all(Path(file).is_file() for file in second) and not set(first) & set(second)
    assert run_json(f"{command} {other} -o d/")["files"] == second


@pytest.mark.parametrize(
    ("name", "text"), [("mine.txt", UNIQUE), ("mine.toml", UNIQUE), ("mine.toml", 'extends = "lime"')]
)
def test_a_saved_design_replaces_only_a_design(name, text):
    Path(name).write_text(text)
    assert name in run(f"board {BOARD} --save-design {name}", status=2).stderr
    assert files_here() == {name: text.encode()}
    for seed in (1, 2):
        run(f"board {BOARD} --seed {seed} --save-design own.toml -o b.svg")
    assert "seed = 2" in Path("own.toml").read_text()


@pytest.mark.parametrize(
    "text", ["seed = 3\ngrid = 40", "format = 2\n[pens]\nart = 2", 'title = "Mine"', "# Ideas for Ann's poster"]
)
def test_a_saved_design_spares_a_preset_or_notes_that_would_pass_for_a_design(text):
    Path("mine.toml").write_text(text)
    assert "would be overwritten" in run(f"board {BOARD} --save-design mine.toml", status=2).stderr
    assert files_here() == {"mine.toml": text.encode()}
    Path("mine.toml").write_text("")
    run(f"board {BOARD} --strokes raw --save-design mine.toml")


ONE_PAGE = "book --size 5 --count 1 --seed 1 --paper a5 --jobs 1 --no-cover --no-how-to --no-hints --answers none"


@pytest.mark.parametrize(
    ("command", "change"), [(f"frames {BOARD} --count 2", "--seed 9"), (f"{ONE_PAGE} --plain", "--margin 12")]
)
def test_numbered_files_replace_those_of_another_run_only_on_request(command, change):
    run(f"{command} -o d")
    before = files_here()
    run(f"{command} -o d")
    assert "--replace" in run(f"{command} {change} -o d", status=2).stderr
    assert files_here() == before
    run(f"{command} {change} --replace -o d")
    assert files_here() != before and files_here().keys() == before.keys()


def test_frames_never_remove_others_unasked_nor_the_file_that_they_show():
    run(f"frames {BOARD} --count 2 --strokes raw -o d")
    Path("mural.toml").write_text('paper = 60\nmargin = 5\nsheets = "2x1"')
    before = files_here()
    assert "--replace" in run("frames --of mural.toml --count 2 --strokes raw -o d", status=2).stderr
    assert "is read by" in run("frames --of d/frame-0002.svg --count 1 --replace -o d", status=2).stderr
    assert files_here() == before


def test_pages_pens_and_frames_are_told_apart_when_redrawn():
    run(
        "book --size 5 --count 2 --seed 1 --paper a5 --jobs 1 --no-cover --no-how-to --no-hints --answers separate -o b"
    )
    run(f"board {BOARD} --split-pens -o b/s.svg")
    run(f"frames {BOARD} --count 3 -o b")
    found = names(*(f"redraw {path}" for path in Path("b").glob("*.svg")))
    assert len(set(found)) == len(found) == 8 and "board-cyan-4-redrawn.svg" in found


def test_presets_with_cyrillic_names_differ():
    for name in ("синий", "белый"):
        Path(f"{name}.toml").write_text("seed = 1", "utf-8")
    assert len(set(names(f"board синий.toml {BOARD}", f"board белый.toml {BOARD}"))) == 2


def test_files_of_an_earlier_run_that_stay_are_named():
    run(f"poster {POSTER} --strokes raw --split-pens -o s.svg")
    Path("s-notes.svg").write_text("mine")
    [note] = (
        note
        for note in run_json(f"poster {POSTER} {QUICK} --split-pens --pens one -o s.svg")["notes"]
        if "earlier" in note
    )
    assert "s-answer-pen1.svg" in note and "s-pen2.svg" in note and "and 1 more" in note and "notes" not in note


@pytest.mark.parametrize("name", ["r.avi", "r.webm", "r.svg", "r.MOV"])
def test_frames_are_never_put_in_a_folder_that_is_named_like_a_file(name):
    assert "cannot hold them" in run(f"frames {BOARD} -o {name}", status=2).stderr
    assert not files_here()
