"""The easy deductions, which look at the ways to place one unit's stars.

placement   as many open cells as there are stars to place, no two of which rule each other out
"""

from __future__ import annotations

from functools import partial
from math import comb

from etchlink.puzzles.geometry import first_member, members, union
from etchlink.puzzles.queens.masks import CellSet
from etchlink.puzzles.queens.position import Move, Position
from etchlink.puzzles.queens.wording import name_need, name_units, no_cell_to_spare, no_room_in

MAX_CHOICES = 130
"""Cells with more ways than this to choose several stars are passed over: nobody would try them all."""


def last_cells(position: Position) -> Move | None:
    """A unit has only as many open cells as it lacks stars, so each is a star."""
    board = position.board
    for unit, need in enumerate(position.need):
        if need and (cells := board.units[unit] & position.open).bit_count() == need:
            star = first_member(cells)
            return Move(partial(no_cell_to_spare, board, unit, need, star), star=star)
    return None


def needed_cell(position: Position) -> Move | None:
    """Every placement of a unit's stars uses one cell, so it is a star. With one star to go, that is a last cell."""
    board = position.board
    for unit, need in enumerate(position.need):
        if need < 2 or (cells := position.open_in(unit)) == position.spent[unit]:
            continue
        if (star := always_used(position, cells, need)) is not None:
            return Move(
                f"{name_units(board, unit)} cannot fit {name_need(board, need)} without {board.name(star)}. "
                "Put a star there.",
                star=star,
            )
    return None


def crowding(position: Position) -> Move | None:
    """A star on some cell would leave a unit no placement of its stars, so that cell is out."""
    for unit, need in enumerate(position.need):
        if need and (cells := position.open_in(unit)) != position.spent[unit]:
            if out := always_out(position, cells, need):
                words = partial(no_room_in, position.board, position.need.copy(), unit, out, cells)
                return Move(words, out=out, highlighted=cells & ~out)
            position.spent[unit] = cells
    return None


def cramped_unit(position: Position) -> int | None:
    """Find a unit that no longer has room for the stars that it lacks; ``None`` if all have."""
    for unit, need in enumerate(position.need):
        cells = position.board.units[unit] & position.open
        if cells.bit_count() < need:
            return unit
        if need > 1 and _few_choices(cells, need) and not _some_placement(position, cells, need):
            return unit
    return None


def always_used(position: Position, cells: CellSet, need: int) -> int | None:
    """Find a cell without which the open ``cells`` cannot hold ``need`` stars; ``None`` if there is none."""
    if _few_choices(cells, need):
        for cell in members(_some_placement(position, cells, need)):
            if not _some_placement(position, cells ^ (1 << cell), need):
                return cell
    return None


def always_out(position: Position, cells: CellSet, need: int) -> CellSet:
    """The open cells where a star would leave the open ``cells`` no way to hold exactly ``need`` stars."""
    if need == 1 and cells:
        # Whatever rules out every one of the cells is a rival of them all.
        out = position.open
        for star in members(cells):
            out &= position.rivals(star)
            if not out:
                break
        return out
    if not _few_choices(cells, need) or not (placement := _some_placement(position, cells, need)):
        return 0
    # A star that this one placement allows cannot be out.
    suspects = (cells ^ placement) | union(map(position.rivals, members(placement)))
    out = 0
    for star in members(suspects & position.open):
        room = cells & ~position.rivals(star) & ~(1 << star)
        still_needed = need - 1 if cells >> star & 1 else need  # A star among the cells is one of those needed.
        if not _some_placement(position, room, still_needed):
            out |= 1 << star
    return out


def _lowest(cells: CellSet) -> CellSet:
    """The mask of just the first of the cells."""
    return cells & -cells


def _few_choices(cells: CellSet, need: int) -> bool:
    """Whether there are few enough ways to choose ``need`` of the cells for a person to try them all."""
    return comb(cells.bit_count(), need) <= MAX_CHOICES


def _some_placement(position: Position, cells: CellSet, need: int) -> CellSet:
    """Choose ``need`` of the cells so that no two are rivals; the empty mask if that cannot be done."""
    if need == 1:
        return _lowest(cells)
    while cells.bit_count() >= need:
        star = _lowest(cells)
        cells ^= star
        if others := _some_placement(position, cells & ~position.rivals(first_member(star)), need - 1):
            return star | others
    return 0
