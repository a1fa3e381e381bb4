"""Game IDs of Simon Tatham's Tracks: ``WxH:GRID,<column counts>,<row counts>``."""

from __future__ import annotations

import re
from collections.abc import Iterator
from functools import partial
from string import ascii_lowercase
from urllib.parse import unquote

from etchlink.errors import InputError, blaming, counted, quoted
from etchlink.puzzles.cells import plain, whole_number
from etchlink.puzzles.forms import Form, TypedBoard, bad_board, checked_size, headed
from etchlink.puzzles.geometry import all_cells
from etchlink.puzzles.model import Cell, cell_name
from etchlink.puzzles.tracks.puzzle import DOWN, LEFT, End, Tracks, assemble

# The size may be followed by the settings that made the puzzle, as in 10x10dt.
_HEAD = re.compile(r"(?<![0-9])([0-9]{1,9}) ?[xX×] ?([0-9]{1,9})(?:d[a-z])?o? ?(?=[:#])")
_GRID_AND_COUNT = re.compile(r"(?m):[ \t]*+[a-zA-Z0-9]*+[\" ]*+[,;\t][\" \t]*+[Ss]?[0-9]|#[0-9]+$")
_COUNTS = re.compile(r"[0-9][\"\s]*[,;][\"\s]*[Ss]?[0-9]{1,3}[\"\s]*[,;][\"\s]*[Ss]?[0-9]|[,;]\s*S[0-9]")
_GRID_ALONE = re.compile(r":[a-zA-Z0-9]+,?")
_SAVE_HEADING = re.compile("SAVEFILE:")
_SAVE_ENTRY = re.compile(r"(?P<key>[A-Z]+) *:[0-9]{1,9}:(?P<value>.*)")
_SCRAP = re.compile(r"[0-9][xX×][0-9]+:[a-zA-Z0-9]|,S[0-9]+,")
"""What is left of an ID that was not copied whole."""
_LEAST_SIDE = 4
"""The game refuses a smaller board."""
_SITE = "https://www.chiark.greenend.org.uk/~sgtatham/puzzles/js/tracks.html"


def uncommented(line: str) -> str:
    """Cut a ``#`` or ``//`` comment off a line, and blank a spreadsheet's ``sep=`` line."""
    return re.split(r"(?:^|\s)(?:#|//)|^\W*sep=", line)[0].strip()


def words_of(line: str) -> list[str]:
    """Split a line into whatever stands between its spaces, commas, quotes, brackets and the like."""
    return re.findall(r"[^\s,;:=|\"'`‘’()\[\]<>]+", line)


def has_game_id(text: str) -> bool:
    text = unquote(plain(text))
    return any(_GRID_AND_COUNT.match(text, head.end()) for head in _HEAD.finditer(text))


def _find_game_ids(lines: list[str]) -> Iterator[TypedBoard]:
    """Yield a board for each game ID in the lines, be it bare or in an address. Other lines are passed over."""
    for number, line in enumerate(lines, 1):
        # The split gives what stands before the first size, and then a width, a height and the rest for each.
        before, *parts = _HEAD.split(uncommented(unquote(plain(line))))
        if _COUNTS.search(before):
            fault = "These counts follow no size. Write each game ID on one line, as WxH:GRID,COUNTS."
            yield bad_board(number, f"Line {number}: {fault}")
        for width, height, rest in zip(parts[::3], parts[1::3], parts[2::3], strict=True):
            if _GRID_AND_COUNT.match(rest) or _COUNTS.search(rest) or _GRID_ALONE.fullmatch(rest):
                yield TypedBoard((number,), partial(_read_line, number, width, height, rest))


def _find_saved_games(lines: list[str]) -> Iterator[TypedBoard]:
    """Yield a board for each saved game, which has a ``KEY:LENGTH:VALUE`` a line. Its moves are passed over."""
    for block in headed(lines, _SAVE_HEADING):
        entries = {number: entry for number, text in block if (entry := _SAVE_ENTRY.fullmatch(text))}
        values = {entry["key"]: entry["value"] for entry in entries.values()}
        if "Tracks" not in values.get("GAME", ""):
            continue
        start, _ = block[0]
        # PARAMS are the settings for the next game, which may differ from those of the current one.
        size = re.match("([0-9]{1,9})(?:x([0-9]{1,9}))?", values.get("CPARAMS") or values.get("PARAMS", ""))
        if size and "DESC" in values:
            width, height = size.groups(default=size[1])  # A square may give only one side.
            yield TypedBoard(tuple(entries), partial(_read_line, start, width, height, f":{values['DESC']}"))
        else:
            yield bad_board(start, f"The saved game at line {start} lacks its PARAMS or its DESC. Save it again.")


def _read_line(number: int, width: str, height: str, rest: str) -> Tracks:
    """Read the ID on line ``number``, and name that line in any error."""
    with blaming(f"Line {number}"):
        return _read(*checked_size(width, height, "It"), rest)


def _read(width: int, height: int, rest: str) -> Tracks:
    """Read the ``rest`` of an ID, from the colon after its size: the grid, then the counts, with an S at each end."""
    if rest.startswith("#"):
        raise InputError("This is a random seed, not a game ID. In the game, copy the text under Game, Specific.")
    grid, *clues = words_of(rest[1:].rstrip(" .")) or [""]
    givens = _read_grid(grid, width, height)
    counts = [whole_number(clue.upper().removeprefix("S"), "count") for clue in clues]
    if len(clues) != width + height:
        raise InputError(
            f"A {width}×{height} game ID has {width + height} counts, columns first, but this has {len(clues)}. "
            "Copy the whole ID onto one line."
        )
    exits = [column for column, clue in enumerate(clues[:width]) if clue[0] in "Ss"]
    entries = [row for row, clue in enumerate(clues[width:]) if clue[0] in "Ss"]
    if len(exits) != 1 or len(entries) != 1:
        raise InputError(
            f"An S marks {counted(len(exits), 'column')} and {counted(len(entries), 'row')}. "
            "Mark one of each: where the track leaves at the bottom, and where it enters on the left."
        )
    ends = End((entries[0], 0), LEFT), End((height - 1, exits[0]), DOWN)
    return assemble(counts[width:], counts[:width], givens, ends)


def _read_grid(grid: str, width: int, height: int) -> dict[Cell, int]:
    """Read the given pieces from an ID's grid, where a hex digit is a piece and a to z skip 1 to 26 cells."""
    givens: dict[Cell, int] = {}
    covered = 0
    for letter in grid[: width * height + 1]:
        if "a" <= letter <= "z":
            covered += ord(letter) - ord("a") + 1
        elif letter in "3569AC":
            givens[divmod(covered, width)] = int(letter, 16)
            covered += 1
        else:
            raise InputError(
                f"{quoted(letter)} at {cell_name(divmod(covered, width))} is no piece. "
                "Pieces are 3, 5, 6, 9, A and C, and a to z skip cells; letter case matters."
            )
    if covered != width * height:
        raise InputError(
            f"The grid {quoted(grid)} covers {counted(covered, 'cell')}, but a {width}×{height} board has "
            f"{width * height}. Copy the ID again; letter case matters."
        )
    return givens


def to_url(puzzle: Tracks) -> str | None:
    """The address at which to play the puzzle; ``None`` if the game cannot show it."""
    spelt = game_id(puzzle)
    return f"{_SITE}#{spelt}" if spelt and min(puzzle.width, puzzle.height) >= _LEAST_SIDE else None


def game_id(puzzle: Tracks) -> str | None:
    """Write the puzzle as an ID; ``None`` unless its ends lie on the left and at the bottom, as an ID needs."""
    (entry, leaving), givens = puzzle.ends, dict(puzzle.givens)
    if (entry.side, leaving.side) != (LEFT, DOWN):
        return None
    # A board too small for the game is written with ROWS: instead, if it can be: that form needs both end pieces.
    if min(puzzle.width, puzzle.height) < _LEAST_SIDE and {entry.cell, leaving.cell} <= givens.keys():
        return None
    cells = "".join(f"{givens.get(cell, 0):X}" for cell in all_cells(puzzle.width, puzzle.height))
    # The letters a to z skip 1 to 26 cells.
    grid = re.sub("0{1,26}", lambda run: ascii_lowercase[len(run[0]) - 1], cells)
    # An S marks the column that the track leaves by, and the row that it enters by.
    counts = list(map(str, puzzle.column_counts + puzzle.row_counts))
    for line in (leaving.cell[1], puzzle.width + entry.cell[0]):
        counts[line] = f"S{counts[line]}"
    return f"{puzzle.width}x{puzzle.height}:{grid},{','.join(counts)}"


SAVED_GAME = Form("a saved game of Tracks", _find_saved_games, _SAVE_HEADING.search)
GAME_ID = Form(
    "a game ID",
    _find_game_ids,
    mark=has_game_id,
    likeness=lambda lines: 0.6 if any(map(_SCRAP.search, lines)) else 0,
    inline=True,
)
