"""Where a text can be taken two ways, it gives the puzzles that were meant or names the doubt. It never guesses."""

import json
import random
from pathlib import Path

import openpyxl
import pytest

from etchlink.errors import InputError
from etchlink.puzzles.kinds import kind_named
from etchlink.puzzles.records import from_record
from etchlink.puzzles.sources import read_source, read_text
from tests.etchlink.puzzles.test_cases import ADDRESS, CASES, LINKS, SAVED, STARS, WIDE, essence, read
from tests.etchlink.puzzles.test_grids import LABELS, NUMBERLINK, generated, unlabelled

DOUBTS = Path(__file__).parent / "doubts"
ID = "5x5:j6k9b,3,4,S2,2,2,2,2,S2,4,3"
ROWS = "ROWS: 3 4 1\nCOLS: 1 2 3 2\nFIXED:\n0, 3: CornerSW\n1, 0: Horizontal\n2, 2: Vertical"
STAR_ADDRESS = (CASES / "starbattle-address.txt").read_text().strip()
LETTERS = LINKS.translate(str.maketrans("123", "ABC"))
DASHES = LINKS.replace(" ", "").replace(".", "-")


def beside(left, right, gap):
    return "\n".join(map(gap.join, zip(left.split("\n"), right.split("\n"), strict=True)))


def test_a_row_that_starts_with_a_blocked_cell_is_no_comment():
    [found], [plain] = (read_source(folder / "blocked-first-cell.txt") for folder in (DOUBTS, DOUBTS / "plain"))
    assert essence(found) == essence(plain)


def test_a_grid_after_a_game_id_is_read_too():
    tracks, links = read_source(DOUBTS / "id-then-grid.txt")
    assert tracks.kind.text(tracks.puzzle) == ID
    assert [essence(links)] == list(map(essence, read_source(DOUBTS / "plain" / "id-then-grid.txt")))


@pytest.mark.parametrize(
    ("name", "doubt"),
    [
        ("empty-last-row.xlsx", "may have lost a blank row or column.*Put a \\. in each empty cell"),
        ("from-cell-b2.csv", "blank outer row or column.*Put a \\. in each empty cell"),
        ("from-cell-b2.xlsx", "blank outer row or column.*Put a \\. in each empty cell"),
        ("grid-inside-json.json", "This is JSON, but not a form that Etchlink reads"),
        ("rule-makes-it-square.txt", "Line 2 may be a rule, or a row of cells. Remove it"),
        ("rule-under-title.txt", "Line 2 may be a rule, or a row of cells. Remove it"),
        ("side-by-side.csv", "may be one board, or two.*one below the other"),
        ("title-twice.txt", "Line 1 stands twice, so it may be a title.*Remove it"),
    ],
)
@pytest.mark.parametrize("kind", [None, NUMBERLINK])
def test_a_doubt_is_named_with_the_way_to_settle_it(name, doubt, kind):
    with pytest.raises(InputError, match=doubt):
        read_source(DOUBTS / name, kind)


@pytest.mark.parametrize(
    ("text", "doubt"),
    [
        (f"Mine\n{DASHES}\n----", "Line 6 may be a rule"),
        (f"My own\n####\n{DASHES}", "Line 2 may be a rule"),
        (f"Mine\n- - - -\n{LINKS.replace('.', '-')}", "Line 2 may be a rule"),
        (f"Mine\n{DASHES}\nMine", "Line 1 stands twice"),
        (f"One for my Ann\n{LINKS}\nOne for my Ann\n{LETTERS}", "Line 1 stands twice"),
        (f"# one for Ann\n{LINKS}\n# one for Ann", "Line 1 may be a row"),
        ("# red blue\n1 . 1\n# blue red", "Line 1 may be a row"),
        (beside(LINKS, LETTERS, "    "), "one board, or two"),
        (beside(LINKS, LETTERS, "\t"), "one board, or two"),
        (beside(LINKS, LINKS, "  ").replace(" ", ","), "one board, or two"),
        (beside(*[" ".join(STARS).replace(" \n ", "\n")] * 2, "  ").replace(" ", ";"), "one board, or two"),
        (f"{DASHES}\n----\n{LETTERS.replace(' ', '').replace('.', '-')}", "one board, or two"),
        ("1 . . 1\n2 . . 2\n\nA . . A\nB . . B", "one board, or two"),
        ("1,,,2,\n,,,,\n,3,,2,\n1,,,3,", "blank outer row or column"),
        ("1,,,2\n,3,,2\n1,,,3", "may have lost a blank row"),
        (f"{ADDRESS}\nhttps://puzz.link/p?nurikabe/5/5/g5k2o1k3g", "Line 2 holds a puzzle of another game"),
        (json.dumps([{"regions": STARS.split()}, {"grid": STARS}]), "JSON has a grid as one string"),
        (json.dumps([{"board": LINKS}], indent=1), "This is JSON"),
        (f"{ID}\n{LINKS.replace('3', '.', 1)}", "'3' appears once"),
    ],
    ids=lambda text: text[:20],
)
def test_other_doubts_of_the_same_kinds(text, doubt):
    with pytest.raises(InputError, match=doubt):
        read(text)


@pytest.mark.parametrize(
    ("text", "plain"),
    [
        (f"Mine\n4 5\n----\n{DASHES}", f". . . .\n{LINKS}"),
        (f"Mine, 4x5\n----\n{DASHES}", f". . . .\n{LINKS}"),
        ("5x4\n1,,,2,\n,,,,\n,3,,2,\n1,,,3,", WIDE),
        ("3 3\nred pink blue\nx . x\nred pink blue", "1 2 3\n4 . 4\n1 2 3"),
        ("8 4\n" + beside(LINKS, LETTERS, "    "), beside(LINKS, LETTERS, " ")),
        ("red . . red\nblue . . blue\n# pink . pink", "1 . . 1\n2 . . 2\n# 3 . 3"),
        ("#,red,red\nblue,.,blue\npink,.,pink", "# 1 1\n2 . 2\n3 . 3"),
        ("A...A\nB...B\nC...C\n\nX..X\nY..Y", "5 3\nA...A\nB...B\nC...C\n4 2\nX..X\nY..Y"),
        (f"# Puzzle by Ann\n{LINKS}\n\n# Puzzle by Ann\n{WIDE}", f"{LINKS}\n\n{WIDE}"),
        (f"  # an indented comment\n{LINKS}\n  // and another", LINKS),
        ("1 1 # red red\n2 2 # blue blue", "1 1 # 3 3\n2 2 # 4 4"),
        ("1 - - 2\n# first row\n1 - - 2\n3 - - 3", "1 . . 2\n1 . . 2\n3 . . 3"),
    ],
    ids=lambda text: text[:20],
)
def test_what_the_text_decides_is_read(text, plain):
    assert read(text) == read(plain)


FORMS = [
    *(ID, ROWS, SAVED, ADDRESS, STAR_ADDRESS, "4,0,1,1;0,1"),
    "SIZE 5X4\nLINE_NUM 1\nLINE#1 (0,0)-(0,3)",
    f"pzprv3\nnumlin\n4\n5\n{WIDE}\n0 1 -1 0",
]


@pytest.mark.parametrize("form", FORMS, ids=lambda text: text[:12])
def test_no_puzzle_beside_one_of_another_form_is_passed_over(form):
    for other in [f". . . .\n{LETTERS}", STARS, *FORMS]:
        assert read(f"{form}\n\n{other}") == read(form) + read(other)
        assert read(f"{form}\n\n{other}\n\n{form}") == read(form) + read(other) + read(form)


def test_puzzles_may_share_a_line_and_titles_between_them_are_no_grid():
    assert len(read(f"{ADDRESS} {STAR_ADDRESS} {ID}")) == 3
    assert len(read("".join(f"2024-05-0{day}\n-----\n{ID}\n" for day in range(1, 5)))) == 4
    [found] = read_text(f"{ID}\n{LINKS}\n{STAR_ADDRESS}", kind_named("numberlink"), {})
    assert [essence(found)] == read(LINKS)


def test_a_stored_record_opens_though_a_file_with_its_text_would_be_doubted():
    text = (DOUBTS / "title-twice.txt").read_text().strip()
    found = from_record({"format": 1, "kind": "numberlink", "text": text})
    assert (found.puzzle.width, found.puzzle.height, len(found.puzzle.pairs)) == (5, 7, 9)


def test_a_workbook_with_a_size_or_with_dots_is_read(tmp_path):
    for lines, empty in ((["5x4", *WIDE.split("\n")], "."), (["4x5", *LINKS.split("\n"), "4 . . 4"], None)):
        book = openpyxl.Workbook()
        for line in lines:
            book.active.append([empty if cell == "." else cell for cell in line.split()])
        book.save(tmp_path / "book.xlsx")
        assert list(map(essence, read_source(tmp_path / "book.xlsx"))) == read("\n".join(lines))


def test_no_title_or_rule_as_wide_as_the_board_changes_it():
    chance, same = random.Random(3), 0
    for _ in range(500):
        puzzle = generated(NUMBERLINK, chance.choice([(5, 5), (6, 5), (5, 6)]), chance.randrange(3))
        empty, labels = chance.choice(".-_0"), chance.choice(LABELS)
        rows = [[empty] * puzzle.width for _ in range(puzzle.height)]
        for pair, label in zip(puzzle.pairs, labels, strict=False):
            for row, column in pair[1:]:
                rows[row][column] = label
        parting = chance.choice([" ", ",", "" if len(labels[-1]) == 1 else "\t"])
        words = ["A", "Sunday", "puzzle", "just", "for", "you"] if parting else list("Monday")
        title = parting.join([chance.choice(["#", words[0]]), *words[1 : puzzle.width]])
        rule = chance.choice(["", parting]).join(chance.choice("-_=*") * puzzle.width)
        above, below = (
            chance.choice([[title], [title, rule], [rule, title, rule]]),
            chance.choice([[], [rule], [title]]),
        )
        text = "\n".join([*above, *map(parting.join, rows), *below])
        try:
            found = read_text(text, None, {})
        except InputError:
            continue
        assert [unlabelled(each.puzzle) for each in found] == [unlabelled(puzzle)], text
        same += 1
    assert same > 100
