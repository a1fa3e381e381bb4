import random

import pytest

from etchlink.errors import InputError
from etchlink.puzzles.model import Reading
from etchlink.puzzles.numberlink.kind import KIND
from etchlink.puzzles.numberlink.puzzle import Numberlink, Pair
from etchlink.puzzles.numberlink.url import to_url

read, write = KIND.read, KIND.text
PLAIN = "1 . . 2\n. . . .\n. 3 . 2\n1 . . 3"
CSV = PLAIN.replace(" ", ",")
BOARD = Numberlink(4, 4, (Pair("1", (0, 0), (3, 0)), Pair("2", (0, 3), (2, 3)), Pair("3", (2, 1), (3, 3))))
LAYOUTS = [
    PLAIN,
    PLAIN.replace(" ", ""),
    *(PLAIN.replace(" ", sign).replace(".", empty) for sign in "\t,;" for empty in (".", "-", "_", "0", "")),
    PLAIN.replace("\n", "\n\n"),
    PLAIN.replace("\n", "\n\n", 1),
    f"My first puzzle\n# with a comment\n4 4\n{PLAIN}\n0 0",
    "sep=;\n" + PLAIN.replace(" ", ";"),
    "Title,,,,,\n,,,,,\n" + "\n".join(f",{row}," for row in CSV.split("\n")) + "\n,,,,,",
    "4,4,,\n" + CSV.replace(".", ""),
    "\n".join('"' + row.replace(" ", '","') + '"' for row in PLAIN.split("\n")),
    CSV.replace("1", "1.0").replace("2", "2.0"),
    CSV.replace(".", "").replace("3", "3.00E+00"),
    "https://puzz.link/p?numlin/4/4/1h2k3g21h3",
    "http://pzv.jp/p.html?arukone/4/4/1h2k3g21h3",
]


@pytest.mark.parametrize("text", LAYOUTS)
def test_every_layout_gives_the_same_board(text):
    assert read(text, Reading()) == [BOARD]


@pytest.mark.parametrize("text", [f"{PLAIN}\n\n{PLAIN}", f"4 4\n{PLAIN}\n4 4\n{PLAIN}", f"One\n{PLAIN}\nTwo\n{PLAIN}"])
def test_several_boards(text):
    assert read(text, Reading()) == [BOARD, BOARD]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (PLAIN.replace(". . . .", ". . ."), "Line 2 has 3 cells"),
        (PLAIN.replace("1", ".", 1), "appears once, at row 4, column 1"),
        (PLAIN.replace(".", "3", 1), "appears 3 times: row 1, column 2"),
        ("5 4\n" + PLAIN, "Line 1 gives the size 5×4"),
        (CSV.replace(".", "") + "\n,,,\n,,,", "cells or padding"),
        (CSV.replace(".", "").replace("\n,,,", "\n,NaN,,"), "'NaN' appears once, at row 2, column 2"),
        ("1" + "." * 99 + "1", "101×1"),
        ("https://puzz.link/p?numlin/2/2/1z1", "more cells"),
    ],
)
def test_mistakes_are_named(text, message):
    with pytest.raises(InputError, match=message):
        read(text, Reading())


def test_written_boards_and_addresses_read_back():
    chance = random.Random(1)
    for _ in range(400):
        width, height = chance.randint(4, 25), chance.randint(4, 25)
        cells = [(row, column) for row in range(height) for column in range(width)]
        chance.shuffle(cells)
        count = chance.randint(1, len(cells) // 2)
        pairs = tuple(Pair(str(n + 1), *sorted(cells[2 * n : 2 * n + 2])) for n in range(count))
        board = Numberlink(width, height, pairs, frozenset(cells[2 * count :][: chance.choice([0, 3, 40])]))
        assert read(write(board), Reading()) == [board]
        if board.blocked:
            assert to_url(board) is None
        else:
            assert read(to_url(board), Reading()) == [board]
