"""The counting deductions: some units whose open cells all lie inside some others.

Let the inner units be of one family and the outer ones of another, and let both lack the same number of stars. Every
star that the inner units lack lands in an outer unit, and that fills the outer units. So their other cells are out.

Such inner and outer units are a *confinement*. Two units *meet* if they share an open cell.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from functools import partial
from math import inf

from etchlink.puzzles.geometry import first_member, members
from etchlink.puzzles.phrases import agreeing
from etchlink.puzzles.queens.position import COLUMNS, REGIONS, ROWS, Move, Position
from etchlink.puzzles.queens.wording import FAMILY_NAMES, name_units, units_need

Families = tuple[int, int]
REGIONS_AND_LINES = ((REGIONS, ROWS), (REGIONS, COLUMNS))


Confinement = tuple[list[int], list[int]]
"""The inner units, and the outer ones."""


def one_in_one(position: Position) -> Move | None:
    """Find a unit whose open cells all lie in one other unit, which lacks as many stars and has more open cells."""
    board, need = position.board, position.need
    for inner, unit_cells in enumerate(board.units):
        if (cells := unit_cells & position.open) and cells != position.spent[inner]:
            for outer in board.units_at[first_member(cells)]:
                outer_cells = board.units[outer] & position.open
                if outer_cells != cells and outer_cells & cells == cells and need[outer] == need[inner]:
                    return _move(position, [inner], [outer])
    return None


def _smallest(pairs: Sequence[Families], limit: float, position: Position) -> Move | None:
    """The move for the smallest confinement within any of these pairs of families, of up to ``limit`` units a side."""
    found = [confinement for families in pairs for confinement in _confinements(position, families, limit)]
    if not found:
        return None
    inner, outer = min(found, key=lambda sides: max(map(len, sides)))
    return _move(position, inner, outer)


two_in_two = partial(_smallest, REGIONS_AND_LINES, 2)
many_in_many = partial(_smallest, REGIONS_AND_LINES, inf)
x_wing = partial(_smallest, [(ROWS, COLUMNS)], inf)


def _move(position: Position, inner: list[int], outer: list[int]) -> Move:
    """The move for a confinement: rule out the cells of the ``outer`` units that lie in no ``inner`` one."""
    board, need = position.board, position.total_need(inner)
    family = FAMILY_NAMES[outer[0] // board.size]

    def words() -> str:
        return (
            f"{units_need(board, inner, need)}, and {agreeing(len(inner), 'has', 'have')} room only in "
            f"{name_units(board, *outer)}. Cross out the rest of "
            f"{agreeing(len(outer), f'that {family}', f'those {family}s')}."
        )

    confined = position.open_in_any(inner)
    return Move(words, out=position.open_in_any(outer) & ~confined, highlighted=confined)


def _confinements(position: Position, families: Families, limit: float) -> Iterator[Confinement]:
    """For each unit of two families, yield the least confinement with it among the inner units, if that rules out any.

    Trying all subsets would take exponential time. Instead, share out the stars that one family lacks among the
    units of the other. A confinement's outer units get all their share from its inner ones, so it holds whatever
    can be reached from an inner unit by going to the units that it meets, and on to their partners. What is
    reached is itself a confinement.
    """
    board, need = position.board, position.need
    ones, others = map(position.unfilled, families)
    meets = [0] * len(need)  # For each unit, the mask of the units that it meets.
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
        inner, outer = [start], 0  # ``inner`` grows as it is gone through, and ``outer`` is a mask of units.
        for unit in inner:
            for met in members(meets[unit] & ~outer):
                inner += [partner for partner in dict.fromkeys(partners[met]) if partner not in inner]
            outer |= meets[unit]
            if len(inner) > limit or outer.bit_count() > limit:
                break
        else:
            if position.open_in_any(members(outer)) != position.open_in_any(inner):
                yield sorted(inner), list(members(outer))


def _share_out(ones: list[int], others: list[int], meets: list[int], need: list[int]) -> list[list[int]] | None:
    """Pair off the stars that two families lack, and list each unit's partners; ``None`` if that cannot be done.

    A unit gets one partner, a unit of the other family that it meets, for each star that it lacks. This is a
    bipartite matching, found by augmenting paths.
    """
    partners: list[list[int]] = [[] for _ in need]

    def serve(one: int, tried: set[int]) -> bool:
        """Find ``one`` another partner: one with room to spare, or else one whose holder can be served elsewhere."""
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
