"""Phrases for the sentences that explain steps."""

from __future__ import annotations

from collections.abc import Iterable

from etchlink.errors import listed
from etchlink.puzzles import phrases
from etchlink.puzzles.tracks.position import TrackGrid
from etchlink.puzzles.tracks.puzzle import DOWN, LEFT, RIGHT, UP

HEADING = {RIGHT: "right", UP: "up", LEFT: "left", DOWN: "down"}


def headings(sides: Iterable[int]) -> str:
    """Name the directions of some sides, as in "up and left"."""
    return listed([HEADING[side] for side in sides])


def places_along(grid: TrackGrid, line: int, spots: Iterable[int], last: str = "and") -> str:
    """Name places along one line, as in ``columns 2 and 5``."""
    noun, axis = ("column", 1) if line < grid.height else ("row", 0)
    return phrases.numbered(noun, sorted(grid.cells[spot][axis] for spot in spots), last)


def within(grid: TrackGrid, line: int, spots: Iterable[int]) -> str:
    """Name cells of one line, as in ``columns 2 and 5 of that row``."""
    return f"{places_along(grid, line, spots)} of that {'row' if line < grid.height else 'column'}"


def area(grid: TrackGrid, spots: Iterable[int]) -> str:
    """Name any spots by their rows and columns."""
    return phrases.area(grid.cells[spot] for spot in spots)
