"""What a sheet and a refusal say can be relied on: it is done here as a user would do it."""

import re
from pathlib import Path

import pytest
from pypdf import PdfReader

import etchlink
from etchlink.design.settling import size_of
from tests.etchlink.drawn import run, run_json

QUICK = {"paper": "130x180", "margin": 6, "pen_width": 0.4, "strokes": "raw"}


@pytest.fixture(autouse=True)
def in_a_folder_of_its_own(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def options_in(words):
    """The options that a person would read from a marking."""
    words = " ".join(words.split())
    options = {
        "difficulty": re.search("EASY|MEDIUM|HARD", words)[0].lower(),
        "size": re.search(r"\d+×\d+", words)[0],
        "seed": int(re.search(r"SEED (\d+)", words)[1]),
        "wired": "WIRED" in words or None,
        "shape": "heart" if "HEART" in words else None,
    }
    return options | {
        f"{name.lower()}s": int(count) for count, name in re.findall(r"(\d+) (CHIP|PAIR|STAR(?=S))", words)
    }


@pytest.mark.parametrize(
    "options",
    [
        {"size": 8, "layout": "classic"},
        {"size": 8, "layout": "unrouted"},
        {"size": 8, "layout": "print", "unrouted": True, "message": "Hi"},
        {"size": 5, "pairs": 5, "pen_width": 0.8, "seed": 987654},
        {"size": 8, "chips": 1},
        {"size": 10, "shape": "heart"},
        {"size": 9, "puzzle": "queens", "stars": 2, "difficulty": "easy"},
    ],
    ids=str,
)
def test_a_sheets_marking_makes_its_puzzle_again(options, coarse_art):
    sheet = etchlink.poster(**QUICK | {"seed": 5} | options)
    read = options_in(PdfReader(sheet.save("sheet.pdf")[0]).pages[0].extract_text())
    again = etchlink.poster(puzzle=options.get("puzzle"), layout="classic", **read)
    assert again.puzzles[0]["text"] == sheet.puzzles[0]["text"]


@pytest.mark.parametrize(
    "options",
    [
        {"paper": "a6"},
        {"paper": "a6", "puzzle": "queens", "landscape": True},
        {"paper": "a5", "pen_width": 0.5, "message": "Hello", "margin": 22},
        {"message": "abcdefghi " * 11},
    ],
    ids=lambda options: str(options)[:50],
)
def test_a_size_that_was_not_given_is_one_that_works(options):
    sheet = etchlink.poster(seed=1, **options)
    assert sheet.puzzles[0]["options"]["size"] != [10, 10]
    assert "rules" in {item.get("role") for item in sheet.items}


def test_a_shape_gets_a_size_with_room_for_its_level():
    (item,) = etchlink.poster(shape="heart", difficulty="expert", seed=1, lazy=True)._sheets.asked.puzzle
    assert size_of(item) == (16, 16)


def test_a_saved_design_keeps_the_size_that_was_chosen():
    first = run_json("poster --paper a6 --seed 1 -o one.svg --save-design one.toml")
    assert "7×7" in " ".join(first["notes"])
    assert etchlink.draw("one.toml", paper="a3").puzzles[0]["text"] == first["puzzles"][0]["text"]


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        (
            {"paper": "a5", "landscape": True, "size": 6, "pen_width": 1, "message": "Thank you"},
            "with a 1 mm pen a message needs cells of 20 mm",
        ),
        ({"paper": "a6", "size": 11}, "a pencil needs cells of 7 mm"),
        ({"paper": "a4", "size": 15, "pen_width": 0.5, "message": "Hi", "layout": "card"}, "in the card layout"),
        ({"paper": "a5", "size": 12, "outline": "heart"}, "inside the outline"),
        ({"paper": "a6", "size": 7, "pen_width": 0.5, "text": "Far too many words. " * 24}, "text[1]"),
    ],
    ids=lambda value: str(value)[:40],
)
def test_a_refusal_names_its_cause_and_each_piece_of_its_advice_works(options, cause):
    with pytest.raises(etchlink.InputError) as refusal:
        etchlink.poster(seed=1, **options)
    blame, _, advice = str(refusal.value).partition("\n")
    assert cause in blame
    ways = re.findall(r"--(?!landscape)([a-z-]+) ([a-z\d]+(?:\.\d)?)", advice)
    assert ways
    for flag, value in ways:
        assert etchlink.poster(seed=1, **options | {flag.replace("-", "_"): value}).puzzles


def test_a_mural_of_just_over_64_square_metres_of_paper_is_refused():
    with pytest.raises(etchlink.InputError, match="64 m²"):
        etchlink.poster(paper="1001x1001", sheets="8x8", seed=1, lazy=True)
    assert "64 m²" in run("board --paper 1001x1001 --sheets 8x8", 2).output
    assert not list(Path().iterdir())
