"""Counting across a band of neighbouring rows or columns, which finds cells that act as a unit of their own.

The band lacks so many stars. Take away those of the regions that lie inside it, and the rest belong to the band's other
cells. Or add up the regions that reach into it: what the band cannot take belongs to their cells outside it.
"""

from __future__ import annotations

from collections.abc import Iterator
from itertools import product

from etchlink.puzzles.phrases import area
from etchlink.puzzles.queens.masks import CellSet
from etchlink.puzzles.queens.placements import always_out, always_used
from etchlink.puzzles.queens.position import COLUMNS, REGIONS, ROWS, Move, Position
from etchlink.puzzles.queens.wording import crowded_out, name_units, noun, spelt_out, units_need

MAX_BAND = {1: 2, 2: 6}
MAX_NEED = {1: 1, 2: 4}
"""With one star a unit, and with more. Past these a what-if is less work, or the count is too much for a person."""


def leftover(position: Position) -> Move | None:
    board, thing = position.board, noun(position.board.stars)
    for band, regions, cells, need in _leftovers(position):
        if not 0 < need <= MAX_NEED[min(board.stars, 2)]:
            continue
        star = always_used(position, cells, need)
        out = always_out(position, cells, need) if star is None else 0
        if star is None and not out:
            continue
        words = f"{units_need(board, band, sum(position.need[unit] for unit in band))}. "
        if regions:
            names, stars = name_units(board, *regions), spelt_out(sum(position.need[unit] for unit in regions), thing)
            if any(cells & board.units[unit] for unit in band):
                words += f"{names} will supply {stars}. "
            else:
                words += f"Only {names} can reach there, with {stars} to go. "
            words += f"That leaves {spelt_out(need, thing)} for {area(board.cells_in(cells))}. "
        if star is None:
            words += crowded_out(board, position.need, out, cells, "too little room")
        else:
            words += f"There is too little room without {board.name(star)}. Put a {thing} there."
        return Move(star, out, words, about=cells & ~out)
    return None


def _leftovers(position: Position) -> Iterator[tuple[range, list[int], CellSet, int]]:
    """A band, the regions counted against it, the cells left over and the stars for them; narrowest band first."""
    size, need = position.board.size, position.need
    cells = list(map(position.open_in, range(len(need))))
    regions = [region for region in range(REGIONS * size, len(need)) if need[region]]
    widest = min(size - 1, MAX_BAND[min(position.board.stars, 2)])
    for width, family in product(range(1, widest + 1), (ROWS, COLUMNS)):
        for start in range(family * size, (family + 1) * size - width + 1):
            band = range(start, start + width)
            if not (need[start] and need[band[-1]]):
                continue
            band_cells, band_need = sum(cells[start : band.stop]), sum(need[start : band.stop])
            meeting = [region for region in regions if cells[region] & band_cells]
            inside = [region for region in meeting if not cells[region] & ~band_cells]
            for counted, sign in ((inside, -1), (meeting, 1)):
                surplus = sum(need[region] for region in counted) - band_need
                yield band, counted, band_cells ^ sum(cells[region] for region in counted), sign * surplus
