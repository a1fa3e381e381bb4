"""Star Battle in a puzz.link address: the stars, then a bit for each side of a cell that is a border."""

from __future__ import annotations

import re
from collections import defaultdict

from etchlink.errors import InputError
from etchlink.puzzles.geometry import all_cells, components
from etchlink.puzzles.grids import TypedGrid
from etchlink.puzzles.model import Cell
from etchlink.puzzles.puzzlink import SITE
from etchlink.puzzles.queens.puzzle import Queens

_DIGITS = "0123456789abcdefghijklmnopqrstuv"
_BITS = 5


def _sides(width: int, height: int) -> list[list[tuple[Cell, Cell]]]:
    """List the pairs of neighbouring cells, in the groups of five that one digit of an address stands for.

    Those side by side come first, then those one above the other.
    """
    across = [((row, column), (row, column + 1)) for row, column in all_cells(width - 1, height)]
    down = [((row, column), (row + 1, column)) for row, column in all_cells(width, height - 1)]
    return [sides[start : start + _BITS] for sides in (across, down) for start in range(0, len(sides), _BITS)]


def to_url(puzzle: Queens) -> str | None:
    """The board's address; ``None`` if borders alone cannot spell it, as with blocked cells or a split region."""
    if puzzle.blocked or puzzle.has_split_region:
        return None
    borders = ""
    for sides in _sides(puzzle.size, puzzle.size):
        bits = "".join("0" if puzzle.region_at(one) == puzzle.region_at(other) else "1" for one, other in sides)
        borders += _DIGITS[int(bits.ljust(_BITS, "0"), 2)]
    return f"{SITE}starbattle/{puzzle.size}/{puzzle.size}/{puzzle.stars}/{borders}"


def decode_clues(width: int, height: int, clues: str, line: int) -> TypedGrid:
    """Read the stars and borders that end an address as a grid, with a number for each walled-in region."""
    groups = _sides(width, height)
    if not (match := re.fullmatch(rf"([0-9]{{1,3}})/([0-9a-v]{{{len(groups)}}})[/.]*", clues)):
        raise InputError(
            f"The address on line {line} does not end in the stars, a / and the {len(groups)} characters that spell "
            f"the borders of a {width}×{height} board. Copy it whole."
        )
    stars, digits = match.groups()
    joined = defaultdict(list)  # For each cell, its neighbours with no border between.
    for digit, sides in zip(digits, groups, strict=True):
        for (one, other), bit in zip(sides, f"{_DIGITS.index(digit):05b}", strict=False):
            if bit == "0":
                joined[one].append(other)
                joined[other].append(one)
    regions = enumerate(components(all_cells(width, height), lambda cell: joined[cell]), 1)
    labels = {cell: str(number) for number, region in regions for cell in region}
    return TypedGrid.from_cells(width, height, labels, line, count=int(stars))
