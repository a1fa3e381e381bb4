"""Star Battle in a puzz.link address: the stars, then a bit for each side of a cell that is a border."""

from __future__ import annotations

import re

from etchlink.errors import InputError
from etchlink.puzzles.geometry import all_cells, around, components
from etchlink.puzzles.grids import TypedGrid
from etchlink.puzzles.model import Cell
from etchlink.puzzles.puzzlink import SITE
from etchlink.puzzles.queens.puzzle import Queens

_DIGITS = "0123456789abcdefghijklmnopqrstuv"
_BITS = 5


def _sides(width: int, height: int) -> list[list[tuple[Cell, Cell]]]:
    """The pairs of cells that each digit speaks of: first those side by side, then those one above the other."""
    across = [((row, column), (row, column + 1)) for row, column in all_cells(width - 1, height)]
    down = [((row, column), (row + 1, column)) for row, column in all_cells(width, height - 1)]
    return [sides[start : start + _BITS] for sides in (across, down) for start in range(0, len(sides), _BITS)]


def to_url(puzzle: Queens) -> str | None:
    """``None`` for a board that borders alone cannot spell: one with blocked cells, or a region in pieces."""
    if puzzle.blocked or puzzle.has_split_region:
        return None
    borders = ""
    for sides in _sides(puzzle.size, puzzle.size):
        bits = "".join("0" if puzzle.region_at(one) == puzzle.region_at(other) else "1" for one, other in sides)
        borders += _DIGITS[int(bits.ljust(_BITS, "0"), 2)]
    return f"{SITE}starbattle/{puzzle.size}/{puzzle.size}/{puzzle.stars}/{borders}"


def decode_clues(width: int, height: int, clues: str, line: int) -> TypedGrid:
    groups = _sides(width, height)
    if not (match := re.fullmatch(rf"([0-9]{{1,3}})/([0-9a-v]{{{len(groups)}}})[/.]*", clues)):
        raise InputError(
            f"The address on line {line} does not end in the stars, a / and the {len(groups)} characters that spell "
            f"the borders of a {width}×{height} board. Copy it whole."
        )
    borders = {
        frozenset(side)
        for digit, sides in zip(match[2], groups, strict=True)
        for side, bit in zip(sides, f"{int(digit, 32):05b}", strict=False)
        if bit == "1"
    }
    cells = set(all_cells(width, height))

    def joined(cell: Cell) -> list[Cell]:
        return [other for other in around(cell) & cells if {cell, other} not in borders]

    regions = enumerate(components(sorted(cells), joined), 1)
    labels = {cell: str(number) for number, region in regions for cell in region}
    return TypedGrid.from_cells(width, height, labels, line, int(match[1]))
