"""How a face tells the page to play on what a player may do, and what makes an answer.

place   a cell, or the link between two neighbours, as one number: its index on a grid of half cells
count   some places, how many of them may be on, and what to say when that is not so
join    two cells that one path must connect

Counts and joins are all the rules that the page's script checks, so it knows no kind of puzzle.
"""

from __future__ import annotations

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from itertools import product

from etchlink.puzzles.geometry import around
from etchlink.puzzles.model import Cell, Puzzle

Count = tuple[list[int], list[int], str]


@dataclass(frozen=True)
class GameRules:
    """``render/formats/play/types.d.ts`` describes each field."""

    help: str
    places: Sequence[int]
    counts: Sequence[Count]
    joins: Sequence[tuple[int, int]] = ()
    apart: bool = False
    given: Sequence[int] = ()
    printed: Sequence[tuple[int, float]] = ()
    exits: Sequence[tuple[int, int, int]] = ()
    totals: Sequence[Sequence[int]] = ((), ())
    strokes: Sequence[float] = ()
    token: str = ""


def place_of(puzzle: Puzzle, cell: Cell, to: Cell | None = None) -> int:
    """The place of a cell, or of the link from it to its neighbour ``to``."""
    (row, column), (other_row, other_column) = cell, to or cell
    return (row + other_row) * 2 * puzzle.width + column + other_column


def all_cells(puzzle: Puzzle) -> set[Cell]:
    return set(product(range(puzzle.height), range(puzzle.width)))


def links_among(puzzle: Puzzle, cells: Collection[Cell]) -> dict[Cell, list[int]]:
    """For each of ``cells``, the places of its links to the others."""
    return {cell: sorted(place_of(puzzle, cell, to) for to in around(cell) if to in cells) for cell in sorted(cells)}


def rows_and_columns(puzzle: Puzzle) -> list[list[int]]:
    """The places of the cells in each row, and then in each column."""
    rows = [[place_of(puzzle, (row, column)) for column in range(puzzle.width)] for row in range(puzzle.height)]
    return [*rows, *map(list, zip(*rows, strict=True))]
