"""The forms in which Queens and Star Battle are read."""

from __future__ import annotations

import re
from collections import Counter
from dataclasses import replace
from itertools import chain, pairwise

from etchlink.errors import InputError, counted, quoted
from etchlink.puzzles.cells import Rows
from etchlink.puzzles.forms import Form
from etchlink.puzzles.geometry import places_in
from etchlink.puzzles.grids import GridReader, TypedGrid
from etchlink.puzzles.model import Reading
from etchlink.puzzles.puzzlink import address_form, saved_form
from etchlink.puzzles.queens.json_form import JSON_KEY, find_json_boards
from etchlink.puzzles.queens.puzzle import Queens
from etchlink.puzzles.queens.url import decode_clues
from etchlink.puzzles.queens.wording import NUMBER_NAMES

BLOCKED_SIGNS = ("#", "@")
EMPTY_SIGNS = frozenset(("", ".", "-", "_"))
"""What other puzzles write for an empty cell."""
_MOST_NAMED = 3
_CODE_ROW = re.compile(r"^[ \t]*[\[\]].*", re.MULTILINE)
"""A row of a nested list in a program, or the list's last bracket."""
_TABLE_RULE = re.compile(r"^(?=.*--)[-+|: ]+$", re.MULTILINE)
_COUNT = rf"(?<![\w.×/])([0-9]{{1,2}}|{'|'.join(NUMBER_NAMES[1:])})(?![0-9]| ?[x×] ?[0-9])"
_STARS_THEN_COUNT = re.compile(rf"(?i)(?:stars|star.?count|[★☆⭐])(?:.?per.?[a-z]+)?\"?(?: ?[:=] ?| ?)\"?{_COUNT}")
_COUNT_THEN_STARS = re.compile(rf"(?i){_COUNT}[- ]?(?:star(?!t)|[★☆⭐]|\*(?! ?[0-9]))")
_RATING = re.compile(r"(?:difficulty|rating|rated)\W*\w+[- ]?(?:stars?|[★☆⭐*])", re.IGNORECASE)


def _likeness(rows: Rows) -> float:
    """How much some rows look like a Queens board, from 0 to under 1.

    Such a board has no empty cells, and its labels lie in patches. Numberlink's labels come in pairs, among empty
    cells.
    """
    counts = Counter(chain(*rows))
    cells = counts.total()
    blocked = sum(counts[sign] for sign in BLOCKED_SIGNS)
    if len(rows) < 3 or sum(counts[sign] for sign in EMPTY_SIGNS) > (cells - blocked) / 5:
        return 0.0
    rest = sorted(counts.values())[:-1]
    if rest.count(2) >= 0.75 * len(rest):
        return 0.25  # But for the commonest, most labels come in pairs.
    if len(rows) in (len(counts), len(counts.keys() - BLOCKED_SIGNS)) and cells == len(rows) ** 2:
        return 0.95  # It is square, with as many labels as rows.
    alike_neighbours = sum(left == right for row in rows for left, right in pairwise(row))
    return 0.7 if alike_neighbours >= cells / 5 else 0.1


def _undressed(lines: list[str]) -> list[str]:
    """Strip the bars of a table, or the brackets of a list in a program, from the lines of a grid."""
    # Coloured squares come with or without the sign that asks for them in colour.
    text = "\n".join(lines).replace("\ufe0f", "")
    if text.count("|") > text.count("\n"):
        text = _TABLE_RULE.sub("", text).replace("|", " ")
    if len(_CODE_ROW.findall(text)) > 2:
        text = _CODE_ROW.sub(lambda row: row[0].strip("[],; \t").replace("'", '"'), text)
    return text.split("\n")


def puzzle_from(grid: TypedGrid, reading: Reading) -> Queens:
    """Read a grid of region labels as a board, or raise ``InputError`` that names its fault."""
    where = f"The grid at line {grid.lines[0]}"
    if grid.width != grid.height:
        raise InputError(
            f"{where} has {grid.height} rows of {grid.width} cells, but a Queens board is square. "
            "Look for a missing or extra row or column."
        )
    if blank := places_in(grid.rows).get(""):
        raise InputError(f"The cell at {grid.place(blank[0])} is blank. Give every cell its region's letter or number.")
    stars = reading.get("stars") or _stated_stars(grid)
    if stars == 0:
        raise InputError(f"{where} asks for 0 stars. Ask for 1 or more.")
    if stars and stars > grid.width:
        raise InputError(f"{where} has rows of {grid.width} cells, too few for so many stars. Ask for fewer.")
    # A sign is a blocked cell, and letter case is ignored, only where the count of regions needs it.
    folded = [[label.upper() for label in row] for row in grid.rows]
    for rows, blocked in ((grid.rows, ()), (grid.rows, BLOCKED_SIGNS), (folded, ()), (folded, BLOCKED_SIGNS)):
        if len(set(chain(*rows)).difference(blocked)) == grid.height:
            return replace(Queens.from_labels(rows, stars or 1, blocked), stars_assumed=stars is None)
    raise InputError(f"{where} {_wrong_count(grid)}")


def _stated_stars(grid: TypedGrid) -> int | None:
    """The stars that the size line, a title or a lone number gives; ``None`` if none does."""
    if grid.count is not None:
        return grid.count
    # Two neighbouring rows hold at most one star in any two columns running.
    most = max((grid.width + 1) // 4, 1)
    stated: dict[int, int] = {}  # Each count of stars, with the first line that gives it.
    for line in grid.captions:
        text = _RATING.sub("", line.text)
        if match := _STARS_THEN_COUNT.search(text) or _COUNT_THEN_STARS.search(text):
            count = int(match[1]) if match[1].isdigit() else NUMBER_NAMES.index(match[1].lower())
            # More stars than the board can hold are a rating, unless the line says nothing else.
            if count <= most or len(text.strip('#/," ')) <= len(match[0]) + 1:
                stated.setdefault(count, line.number)
    for place, number in grid.numbers:
        if number > max(most, 2):
            raise InputError(
                f"Line {place} gives {number}, which is neither the size of the {grid.width}×{grid.height} grid nor a "
                "number of stars that it can hold. Correct it, or start the line with # if it is a title."
            )
        stated.setdefault(number, place)
    if len(stated) > 1:
        (one, first), (other, second), *_ = stated.items()
        raise InputError(f"Line {first} gives {one} for the stars, but line {second} gives {other}. Remove one.")
    return next(iter(stated), None)


def _wrong_count(grid: TypedGrid) -> str:
    """Word the fault of a grid that has more or fewer regions than rows, and where to look for it."""
    regions = {label: cells for label, cells in places_in(grid.rows).items() if label not in BLOCKED_SIGNS}
    size = grid.height
    fault = f"has {counted(len(regions), 'region')}, but a {size}×{size} Queens board needs {size}."
    if len(regions) < size:
        return f"{fault} See whether two regions share a label."
    least = min(map(len, regions.values()))
    suspects = [f"{quoted(label)} at {grid.place(cells[0])}" for label, cells in regions.items() if len(cells) == least]
    return f"{fault} Look for a mistyped cell, starting with the smallest: {'; '.join(suspects[:_MOST_NAMED])}."


_GRIDS = GridReader(empties=(), is_whole=lambda rows: len(rows) == len(rows[0]), likeness_of=_likeness)

FORMS = (
    saved_form("starbattle", settings=2),
    address_form("starbattle", decode_clues),
    Form("JSON with regions", find_json_boards, JSON_KEY.search),
    Form(
        "a grid",
        lambda lines: _GRIDS.find(_undressed(lines)),
        likeness=lambda lines: _GRIDS.likeness(_undressed(lines)),
    ),
)
