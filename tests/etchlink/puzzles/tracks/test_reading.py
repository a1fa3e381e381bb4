import json
import random
from urllib.parse import quote

import pytest

from etchlink.errors import InputError
from etchlink.puzzles.model import Reading
from etchlink.puzzles.tracks.kind import KIND
from etchlink.puzzles.tracks.puzzle import End, Tracks

#   . ┌ ─ ┐
#   ─ ┘ ┌ ┘
#   . . │ .
PUZZLE = Tracks((3, 4, 1), (1, 2, 3, 2), (End((1, 0), 4), End((2, 2), 8)), (((0, 3), 12), ((1, 0), 5), ((2, 2), 10)))
ID = "4x3:cC5eAa,1,2,S3,2,3,S4,1"
ROWS = "ROWS: 3 4 1\nCOLS: 1 2 3 2\nFIXED:\n0, 3: CornerSW\n1, 0: Horizontal\n2, 2: Vertical\n"
DATA = {
    "startingGrid": [0, 0, 0, 7, 3, 0, 0, 0, 0, 0, 4, 0],
    "horizontalClues": [3, 4, 1],
    "verticalClues": [1, 2, 3, 2],
}
JSON = json.dumps({"gridWidth": 4, "gridHeight": 3, "data": DATA})


def read(text):
    return KIND.read(text, Reading())


@pytest.mark.parametrize(
    "text",
    [
        ID,
        f"\ufeff  {ID} \n\n",
        f"Game ID: {ID}",
        f'"{ID}"',
        f"Sunday 4x3: a small one\n# note, 1,2,3\n{ID}  # easy",
        f"https://example.org/tracks.html#{quote(ID)}",
        ID.replace(",", ", ").replace("x", "×"),
        ID.replace(",", ";") + ";;;",
        ID.replace(",", "\t"),
        ID.replace("S", "s"),
        ID.replace(":", "dt:"),
        ROWS,
        ROWS.lower(),
        ROWS.upper().replace(" ", "\u00a0"),
        "My puzzle, 4 by 3\n" + ROWS.replace("\n", "\n\n") + "The end",
        "columns = [1, 2, 3, 2]\nrows = [3, 4, 1]\n(0,3) sw\n(1,0) H // start\n(2,2) v",
        "ROWS:\n3\n4\n1\nCOLS:\n1 2\n3 2\nFIXED: 0 3 ┐\n1 0 ─\n2 2 │",
        "ROWS;3.0;4;1;\nCOLS;1;2;3;2\nFIXED;;;;\nrow;col;piece\n0;3;Corner SW;;\n1;0;Horizontal\n2;2;Vertical",
        "FIXED:\n0, 3: CornerSW\n1, 0: Horizontal\n2, 2: Vertical\nROWS: 3 4 1\nCOLS: 1 2 3 2",
        JSON,
        f"[{JSON}]",
        f"```json\n// Sunday\n{JSON}\n```",
        JSON.replace("gridW", "GridW").replace("[3, 4, 1]", '["3", 4.0, 1]'),
        json.dumps({**DATA, "startingGrid": [[0, 0, 0, 7], [3, 0, 0, 0], [0, 0, 4, 0]]}, indent=2),
    ],
)
def test_every_form_gives_the_same_puzzle(text):
    assert read(text) == [PUZZLE]
    assert KIND.likeness(text) == 1


@pytest.mark.parametrize(
    "text",
    [f"{ID}\n{ID}", f"{ID} {ID}", f"{ROWS}\nPuzzle 2\n{ROWS}", f"{ROWS}{ID}", f"[{JSON},{JSON}]", f"{JSON}\n{JSON}"],
)
def test_several_puzzles_in_a_text(text):
    assert read(text) == [PUZZLE, PUZZLE]


def test_the_plain_form_is_an_id_where_the_ends_allow():
    text = "4x4:cC5iAa,1,2,S4,2,3,S4,1,1"
    assert KIND.text(*read(text)) == text
    assert KIND.keys(*read(text))["url"].endswith(f"/tracks.html#{text}")
    # The game refuses a side under 4.
    assert (KIND.text(PUZZLE), KIND.keys(PUZZLE)) == (ROWS.strip(), {})
    text = "ROWS: 2 2\nCOLS: 2 2\nFIXED:\n0, 0: Vertical\n0, 1: Vertical"
    assert KIND.text(*read(text)) == text


def test_an_id_need_not_give_its_end_pieces():
    text = "4x3:l,1,2,S3,2,3,S4,1"
    (puzzle,) = read(text)
    assert (puzzle.ends, puzzle.givens, KIND.text(puzzle)) == (PUZZLE.ends, (), text)
    assert KIND.solve(puzzle).answers == KIND.solve(PUZZLE).answers


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "not a form that Etchlink reads"),
        (f"{ID}\n{ID[:-1]}2", "Line 2: The row counts add up to 9 and the column counts to 8"),
        (f"{ID}\n{ID[:9]}", "Line 2: .* covers 11 cells"),
        (f"{ID}\n{ID[4:]}", "Line 2: These counts follow no size"),
        (f"{ID}\n{ID.replace(':', ' ')}", "Line 2: These counts follow no size"),
        (ID[:-2], "has 7 counts, columns first, but this has 6"),
        (ID.lower(), "letter case matters"),
        (ID.replace("C", "7"), "'7' at row 1, column 4 is no piece"),
        (ID.replace("S3", "3"), "marks 0 columns and 1 row"),
        (ID.replace("S3,2", "3,S2"), "row 3, column 3 points off the board"),
        (ID.replace("C5", "C3"), "An S marks an end at row 2, column 1"),
        (ID.replace(",2,S", ",x,S"), "'X' is not a count"),
        (ID.replace("4x3", "400x3"), "from 1 to 100"),
        ("10x10dt#123456", "random seed"),
        (ROWS.replace("3 4 1", "2 5 1"), "Row 2 has a count of 5 but only 4 cells"),
        (ROWS.replace("3 4 1", "4 4 0"), "Row 3 has a count of 0 but 1 given piece"),
        (ROWS.replace("3 4 1", "3 -4 1"), "Line 1: '-4' is not a count"),
        (ROWS.replace("COLS: 1 2 3 2\n", ""), "no column counts"),
        (ROWS.replace("2, 2:", "3, 3:"), "Line 6: .* count from 0"),
        (ROWS.replace("CornerSW", "Bend"), "Line 4: 'Bend' is no piece"),
        (ROWS.replace("0, 3:", "0:"), "Line 4: Write a piece"),
        (ROWS.replace("0, 3: CornerSW", "O, 3: Bend"), "Line 4: 'O' is not a row"),
        (ROWS.replace("2, 2: Vertical", ""), r"2 ends, but this has 1 \(row 2, column 1\)"),
        (ROWS + "0, 1: Vertical", "2 ends, but this has 3"),
        (ROWS + "0, 3: Vertical", "Line 7: .* another piece"),
        (ROWS + "1, 1: CornerSE", "row 2, column 1 leads to row 2, column 2, whose piece does not connect back"),
        (JSON[:-1], "Line 1, column .* not valid JSON"),
        (f"[{JSON}, 3]", "line 1: Each puzzle must be an object"),
        (JSON.replace('Width": 4', 'Width": 5'), "verticalClues has 4 numbers but needs 5"),
        (JSON.replace("7", "9"), "9 at row 1, column 4"),
        (JSON.replace("7", "true"), "'true' is not a value for startingGrid"),
        (JSON.replace("horizontal", "row"), "no list named horizontalClues"),
        pytest.param("1x1:" + " " * 300_000 + "?", "not a form that Etchlink reads", id="spaces"),
        pytest.param("a\n" * 300_000, "Split the file", id="lines"),
        pytest.param("[" * 100_000 + JSON, "nested too deeply", id="deep"),
        pytest.param(JSON.replace("7", "7" * 5000), "too long", id="long"),
    ],
)
def test_mistakes_are_named(text, message):
    with pytest.raises(InputError, match=message):
        read(text)


@pytest.mark.parametrize("text", ["", "A . B\n. . .\nA . B", "AAB\nABB\nCCC", "5 5 1\n1 1 2", "5x5: my board\n1,2,3"])
def test_other_kinds_do_not_look_like_tracks(text):
    assert KIND.likeness(text) == 0


def test_mangled_text_is_read_or_refused_briefly():
    rng = random.Random(7)
    scraps = [*'0123456789SsxzAC,:;#-. \n\t[]{}"%é²٣\x00', "ROWS:", "FIXED", "null", "1e999", "9" * 30, ""]
    accepted = 0
    for _ in range(6000):
        text = rng.choice([ID, ROWS, JSON])
        for _ in range(rng.randint(1, 3)):
            at = rng.randrange(len(text))
            text = text[:at] + rng.choice(scraps) + text[at + rng.choice([0, 1, 1, 4]) :]
        assert 0 <= KIND.likeness(text) <= 1
        try:
            puzzles = read(text)
        except InputError as error:
            assert "\n" not in str(error)
            assert len(str(error)) < 260
            continue
        accepted += 1
        for puzzle in puzzles:
            assert read(KIND.text(puzzle)) == [puzzle]
            assert all(step.explain() for step in KIND.steps(puzzle))
    assert accepted > 200
