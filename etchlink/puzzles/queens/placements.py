"""The easy deductions, which look at the ways to place one unit's stars."""

from __future__ import annotations

from math import comb

from etchlink.puzzles.geometry import first_member, members
from etchlink.puzzles.queens.masks import CellSet
from etchlink.puzzles.queens.position import Move, Position
from etchlink.puzzles.queens.wording import crowded_out, name_need, name_units, noun, spelt_out

MAX_CHOICES = 130
"""Cells with more ways than this to choose several stars are passed over: nobody would try them all."""


def last_cells(position: Position) -> Move | None:
    """A unit has only as many open cells as it lacks stars, so each is a star."""
    board = position.board
    for unit, need in enumerate(position.need):
        if need and (cells := board.units[unit] & position.open).bit_count() == need:
            star = first_member(cells)

            def words() -> str:
                left = "one cell left" if need == 1 else f"{spelt_out(need, 'cell')} left for {name_need(board, need)}"
                return f"{name_units(board, unit)} has only {left}. Put a {noun(board.stars)} at {board.name(star)}."

            return Move(star, 0, words)
    return None


def needed_cell(position: Position) -> Move | None:
    """Every placement of a unit's stars uses one cell, so it is a star. With one star to go, that is a last cell."""
    board = position.board
    for unit, need in enumerate(position.need):
        if need < 2 or (cells := position.open_in(unit)) == position.spent[unit]:
            continue
        if (star := always_used(position, cells, need)) is not None:
            return Move(
                star,
                0,
                lambda: (
                    f"{name_units(board, unit)} cannot fit {name_need(board, need)} without {board.name(star)}. "
                    "Put a star there."
                ),
            )
    return None


def crowding(position: Position) -> Move | None:
    """A star on some cell would leave a unit no placement of its stars, so that cell is out."""
    for unit, need in enumerate(position.need):
        if need and (cells := position.open_in(unit)) != position.spent[unit]:
            if out := always_out(position, cells, need):
                board, needs = position.board, position.need.copy()

                def words() -> str:
                    room = "no room" if need == 1 else f"no room for {name_need(board, need)}"
                    return crowded_out(board, needs, out, cells, f"{room} in {name_units(board, unit)}")

                return Move(None, out, words, about=cells & ~out)
            position.spent[unit] = cells
    return None


def cramped_unit(position: Position) -> int | None:
    """A unit that can no longer get its stars."""
    for unit, need in enumerate(position.need):
        cells = position.board.units[unit] & position.open
        if cells.bit_count() < need:
            return unit
        if need > 1 and _few_choices(cells, need) and not _some_placement(position, cells, need):
            return unit
    return None


def always_used(position: Position, cells: CellSet, need: int) -> int | None:
    """A cell without which the open ``cells`` cannot hold ``need`` stars."""
    if _few_choices(cells, need):
        suspects = _some_placement(position, cells, need)
        while suspects:
            other = _some_placement(position, cells ^ _lowest(suspects), need)
            if not other:
                return first_member(suspects)
            suspects &= other
    return None


def always_out(position: Position, cells: CellSet, need: int) -> CellSet:
    """The open cells where a star would leave the open ``cells`` no way to hold exactly ``need`` stars."""
    if need == 1 and cells:
        out = position.open
        for star in members(cells):
            out &= position.rivals(star)
            if not out:
                break
        return out
    placement = _few_choices(cells, need) and _some_placement(position, cells, need)
    if not placement:
        return 0
    out = 0
    suspects = _ruled_out_by(position, cells, placement)
    while suspects:
        suspect = _lowest(suspects)
        room = cells & ~(position.rivals(first_member(suspect)) | suspect)
        inside = suspect & cells
        if others := _some_placement(position, room, need - 1 if inside else need):
            # This placement clears not only the suspect, but all the others that it allows.
            suspects &= _ruled_out_by(position, cells, others | inside)
        else:
            out |= suspect
        suspects &= ~suspect
    return out


def _lowest(cells: CellSet) -> CellSet:
    """The first of the cells, alone."""
    return cells & -cells


def _few_choices(cells: CellSet, need: int) -> bool:
    return comb(cells.bit_count(), need) <= MAX_CHOICES


def _some_placement(position: Position, cells: CellSet, need: int) -> CellSet:
    """``need`` of the cells, no two of them rivals; no cells if there is no such placement."""
    if need == 1:
        return _lowest(cells)
    while cells.bit_count() >= need:
        star = _lowest(cells)
        cells ^= star
        if others := _some_placement(position, cells & ~position.rivals(first_member(star)), need - 1):
            return star | others
    return 0


def _ruled_out_by(position: Position, cells: CellSet, placement: CellSet) -> CellSet:
    """The open cells that cannot hold a star, once those of ``cells`` stand at ``placement``."""
    out = cells ^ placement
    for star in members(placement):
        out |= position.rivals(star)
    return out & position.open
