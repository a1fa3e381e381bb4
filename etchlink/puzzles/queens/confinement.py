"""The counting deductions: some units whose open cells all lie inside some others.

Let the inner units be of one family and the outer ones of another, and let both lack the same number of stars. Every
star that the inner units lack lands in an outer unit, and that fills the outer units. So their other cells are out.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from functools import partial
from math import inf
from typing import NamedTuple

from etchlink.puzzles.geometry import first_member, members
from etchlink.puzzles.phrases import agreeing
from etchlink.puzzles.queens.masks import CellSet
from etchlink.puzzles.queens.position import COLUMNS, REGIONS, ROWS, Move, Position
from etchlink.puzzles.queens.wording import FAMILY_NAMES, name_units, units_need

Families = tuple[int, int]
REGIONS_AND_LINES = ((REGIONS, ROWS), (REGIONS, COLUMNS))


class Confinement(NamedTuple):
    inner: list[int]
    outer: list[int]
    out: CellSet


def one_in_one(position: Position) -> Move | None:
    board, need = position.board, position.need
    for inner, unit_cells in enumerate(board.units):
        if (cells := unit_cells & position.open) and cells != position.spent[inner]:
            for outer in board.units_at[first_member(cells)]:
                around = board.units[outer] & position.open
                if around != cells and around & cells == cells and need[outer] == need[inner]:
                    return _move(position, [inner], [outer], around ^ cells)
    return None


def _smallest(pairs: Sequence[Families], limit: float, position: Position) -> Move | None:
    found = (each for families in pairs for each in _confinements(position, families, limit))
    best = min(found, key=lambda each: max(len(each.inner), len(each.outer)), default=None)
    return best and _move(position, *best)


two_in_two = partial(_smallest, REGIONS_AND_LINES, 2)
many_in_many = partial(_smallest, REGIONS_AND_LINES, inf)
x_wing = partial(_smallest, [(ROWS, COLUMNS)], inf)


def _move(position: Position, inner: list[int], outer: list[int], out: CellSet) -> Move:
    board, need = position.board, sum(position.need[unit] for unit in inner)
    family = FAMILY_NAMES[outer[0] // board.size]

    def words() -> str:
        return (
            f"{units_need(board, inner, need)}, and {agreeing(len(inner), 'has', 'have')} room only in "
            f"{name_units(board, *outer)}. Cross out the rest of "
            f"{agreeing(len(outer), f'that {family}', f'those {family}s')}."
        )

    return Move(None, out, words, about=sum(map(position.open_in, inner)))


def _confinements(position: Position, families: Families, limit: float) -> Iterator[Confinement]:
    """For each unit of two families, the least confinement that has it among the inner units, if that rules out any.

    Trying all subsets would take exponential time. Instead, share out the stars that one family lacks among the
    units of the other. A confinement's outer units get all their share from its inner ones, so it holds whatever
    can be reached from an inner unit by way of "meets" and "is served by". What is reached is itself a confinement.
    """
    board, need = position.board, position.need
    ones, others = (
        [unit for unit in range(family * board.size, (family + 1) * board.size) if need[unit]] for family in families
    )
    meets = [0] * len(need)
    for one in ones:
        cells = position.open_in(one)
        for other in others:
            if cells & board.units[other]:
                meets[one] |= 1 << other
                meets[other] |= 1 << one
    partners = _share_out(ones, others, meets, need)
    if partners is None:
        return
    for start in ones + others:
        if meets[start].bit_count() > limit:
            continue
        inner, outer = [start], 0
        for unit in inner:
            for met in members(meets[unit] & ~outer):
                inner += [partner for partner in dict.fromkeys(partners[met]) if partner not in inner]
            outer |= meets[unit]
            if len(inner) > limit or outer.bit_count() > limit:
                break
        else:
            if out := sum(map(position.open_in, members(outer))) & ~sum(map(position.open_in, inner)):
                yield Confinement(sorted(inner), list(members(outer)), out)


def _share_out(ones: list[int], others: list[int], meets: list[int], need: list[int]) -> list[list[int]] | None:
    """Give each unit a partner that it meets for each star that it lacks; ``None`` if the board has no answer."""
    partners: list[list[int]] = [[] for _ in need]

    def serve(one: int, tried: set[int]) -> bool:
        choices = [other for other in members(meets[one]) if other not in tried]
        tried.update(choices)
        for other in choices:
            if len(partners[other]) < need[other]:
                partners[other].append(one)
                return True
        for other in choices:
            for place, holder in enumerate(partners[other]):
                if serve(holder, tried):
                    partners[other][place] = one
                    return True
        return False

    if not all(serve(one, set()) for one in ones for _ in range(need[one])):
        return None
    for other in others:
        for holder in partners[other]:
            partners[holder].append(other)
    return partners
