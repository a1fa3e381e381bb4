"""puzz.link addresses, which spell out the whole board. Nothing is fetched."""

from __future__ import annotations

import re

from etchlink.errors import InputError
from etchlink.puzzles.geometry import all_cells
from etchlink.puzzles.grids import TypedGrid
from etchlink.puzzles.numberlink.puzzle import Numberlink
from etchlink.puzzles.puzzlink import SITE

_CODE = re.compile(r"(?P<run>[g-z])|(?P<value>[0-9a-f]|-[0-9a-f]{2}|\+[0-9a-f]{3})|(?P<other>.)")
_LARGEST_VALUE = 0xFFF


def to_url(puzzle: Numberlink) -> str | None:
    """The board's address; ``None`` if it has blocked cells or too many pairs, which puzz.link cannot show."""
    if puzzle.blocked or len(puzzle.pairs) > _LARGEST_VALUE:
        return None
    keeps_labels = all(re.fullmatch("[1-9][0-9]{0,2}", pair.label) for pair in puzzle.pairs)
    clues = puzzle.label_at if keeps_labels else puzzle.number_at
    cells = all_cells(puzzle.width, puzzle.height)
    body = "".join(_encoded(int(clues[cell])) if cell in clues else " " for cell in cells)
    # The letters g to z stand for 1 to 20 empty cells.
    body = re.sub(" {1,20}", lambda run: chr(ord("f") + len(run[0])), body)
    return f"{SITE}numlin/{puzzle.width}/{puzzle.height}/{body}"


def _encoded(value: int) -> str:
    """Write a clue as an address does: in hexadecimal, with ``-`` before two digits and ``+`` before three."""
    digits = f"{value:x}"
    return {1: "", 2: "-", 3: "+"}[len(digits)] + digits


def decode_clues(width: int, height: int, clues: str, number: int) -> TypedGrid:
    """Read the clues of the address on line ``number`` as a grid. It may leave out the empty cells at its end."""
    cells, covered = {}, 0
    for code in _CODE.finditer(clues.partition("/")[0]):
        if code["other"]:
            raise InputError(
                f"The address on line {number} has {code[0]!r} at character {code.start() + 1} of its clues, "
                "which is neither a number nor a run of empty cells. Copy it again."
            )
        if code["value"]:
            cells[divmod(covered, width)] = str(int(code[0].lstrip("+-"), 16))
        covered += ord(code[0]) - ord("f") if code["run"] else 1
        if covered > width * height:
            raise InputError(f"The address on line {number} has more cells than {width}×{height}. Copy it again.")
    return TypedGrid.from_cells(width, height, cells, number)
