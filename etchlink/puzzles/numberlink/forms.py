"""The forms in which Numberlink is read, and the plain one in which it is written."""

from __future__ import annotations

import re
from collections import Counter
from contextlib import suppress
from itertools import chain

from etchlink.errors import InputError, quoted
from etchlink.puzzles.cells import Rows
from etchlink.puzzles.forms import Form
from etchlink.puzzles.geometry import places_in
from etchlink.puzzles.grids import GridReader, TypedGrid
from etchlink.puzzles.model import Cell, Reading
from etchlink.puzzles.numberlink.lists import CONTEST_FILE, FLOW_PACK
from etchlink.puzzles.numberlink.puzzle import Numberlink, Pair
from etchlink.puzzles.numberlink.url import decode_clues
from etchlink.puzzles.puzzlink import address_form, saved_form

EMPTIES = frozenset(".-_0")
BLOCKED = "#"
LONGEST_LABEL = 12
_NAMES_AT_PUZZ_LINK = "numlin|numberlink|arukone"


def write(puzzle: Numberlink) -> str:
    """Write a puzzle as a plain grid. Labels that would not read back as they are give way to numbers."""
    text = _plain(puzzle, puzzle.label_at)
    if all(re.fullmatch("[1-9][0-9]{0,8}", pair.label) for pair in puzzle.pairs):
        return text
    with suppress(InputError):
        read_back = [puzzle_from(board.read(), {}) for board in _GRIDS.find(text.split("\n"))]
        if read_back == [Numberlink(puzzle.width, puzzle.height, puzzle.pairs, puzzle.blocked)]:
            return text
    return _plain(puzzle, puzzle.number_at)


def _plain(puzzle: Numberlink, labels: dict[Cell, str]) -> str:
    """Write the grid with these ``labels``, a ``#`` for each blocked cell and a dot for each empty one."""
    signs = dict.fromkeys(puzzle.blocked, BLOCKED) | labels
    return "\n".join(
        " ".join(signs.get((row, column), ".") for column in range(puzzle.width)) for row in range(puzzle.height)
    )


def puzzle_from(grid: TypedGrid, reading: Reading) -> Numberlink:
    """The puzzle in a grid, whichever form the grid was read from."""
    places = places_in(grid.rows)
    counts = Counter(chain(*grid.rows))
    ends = {token: cells for token, cells in places.items() if _is_label(token, counts, grid.spaced)}
    if not ends:
        raise InputError(f"The grid at line {grid.lines[0]} has no pairs. Mark both ends of each path with one label.")
    for label in ends:
        _check_label(label, ends, grid)
    for line, number in grid.numbers:
        if number not in (len(ends), 1):
            raise InputError(
                f"Line {line} gives {number}, which is neither the size of the {grid.width}×{grid.height} grid nor "
                f"its {len(ends)} pairs. Correct it, or start the line with # if it is a title."
            )
    pairs = tuple(Pair(label, *ends[label]) for label in sorted(ends, key=_natural))
    blocked = () if BLOCKED in ends else places.get(BLOCKED, ())
    return Numberlink(grid.width, grid.height, pairs, frozenset(blocked), reading.get("rule") or "cover")


def _is_label(token: str, counts: Counter[str], spaced: bool) -> bool:
    """Whether a cell is a label, rather than empty or blocked. ``counts`` says how often each stands in the grid.

    A board with more pairs than there are letters goes on to digits and punctuation. So one of our own signs is a
    label too if it stands just twice, and the rest of the grid bears that out.
    """
    if token == BLOCKED:
        return not spaced and counts[token] == counts["!"] == 2  # Such a board uses ! before it uses #.
    if token == "0" or (token in ("-", "_") and not spaced):
        # Some other sign must stand for the empty cells.
        return counts[token] == 2 and any(counts[sign] > 2 for sign in (*EMPTIES, ""))
    return bool(token) and token not in EMPTIES


def _check_label(label: str, ends: dict[str, list[Cell]], grid: TypedGrid) -> None:
    """Refuse a label that is too long, cannot be printed, or does not stand exactly twice."""
    cells = ends[label]
    if len(label) > LONGEST_LABEL or not label.isprintable():
        raise InputError(
            f"{quoted(label)} at {grid.place(cells[0])} cannot be a label. "
            f"Use a number, a letter or a word of up to {LONGEST_LABEL} letters."
        )
    if len(cells) == 1:
        way_out = "Add its other end, or write . there."
        for other in ends:
            if other != label and other.lower() == label.lower() and len(ends[other]) == 1:
                way_out = f"Letter case matters, so {quoted(other)} is another label: write both ends alike."
        raise InputError(f"Label {quoted(label)} appears once, at {grid.place(cells[0])}. {way_out}")
    if len(cells) > 2:
        where = "; ".join(map(grid.place, cells[:3])) + (" and more" if len(cells) > 3 else "")
        raise InputError(
            f"Label {quoted(label)} appears {len(cells)} times: {where}. "
            "A label marks two cells; write . for an empty cell and # for a blocked one."
        )


def _natural(label: str) -> tuple[list[str | int], str]:
    """A key that sorts labels by the numbers in them: 2 before 10, and A2 before A10."""
    parts = re.split("([0-9]+)", label)  # Every second part is a number.
    return [int(part) if position % 2 else part for position, part in enumerate(parts)], label


def _paired_share(rows: Rows) -> float:
    """The share of labels that stand exactly twice."""
    labels = [count for token, count in Counter(chain(*rows)).items() if token not in (*EMPTIES, "", BLOCKED)]
    return labels.count(2) / max(len(labels), 1)


def _likeness(rows: Rows) -> float:
    """How much some rows look like Numberlink, from 0 to under 1: it has labels in pairs, among empty cells.

    Either of the two alone suggests it, so that a board with mistakes is still recognised.
    """
    tokens = list(chain(*rows))
    empty = sum(not token or token in EMPTIES for token in tokens) / len(tokens)
    # 0 may as well be the first region of a Queens board.
    is_open = empty >= (0.5 if EMPTIES.intersection(tokens) == {"0"} else 0.15)
    paired = _paired_share(rows)
    return 0.4 * paired + (0.55 if is_open or paired == 1 else 0)


_GRIDS = GridReader(EMPTIES, is_whole=lambda rows: _paired_share(rows) == 1, likeness_of=_likeness)

FORMS = (
    saved_form(_NAMES_AT_PUZZ_LINK),
    address_form(_NAMES_AT_PUZZ_LINK, decode_clues),
    FLOW_PACK,
    CONTEST_FILE,
    Form("a grid", _GRIDS.find, likeness=_GRIDS.likeness),
)
