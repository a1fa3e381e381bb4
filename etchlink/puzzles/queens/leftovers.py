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

# The widest band, and the most stars left over. Past these a what-if is less work, or the count is too much to ask.
QUEENS_LIMITS, STAR_BATTLE_LIMITS = (2, 1), (6, 4)


def leftover(position: Position) -> Move | None:
    """Find leftover cells that cannot hold their stars without some cell, or with a star on some other cell."""
    board, thing = position.board, noun(position.board.stars)
    widest, most_need = QUEENS_LIMITS if board.stars == 1 else STAR_BATTLE_LIMITS
    for band, regions, cells, need in _leftovers(position, widest):
        if not 0 < need <= most_need:
            continue
        if (star := always_used(position, cells, need)) is not None:
            out, conclusion = 0, f"There is too little room without {board.name(star)}. Put a {thing} there."
        elif out := always_out(position, cells, need):
            conclusion = crowded_out(board, position.need, out, cells, "too little room")
        else:
            continue
        words = f"{units_need(board, band, position.total_need(band))}. "
        if regions:
            names, stars = name_units(board, *regions), spelt_out(position.total_need(regions), thing)
            if cells & position.open_in_any(band):
                words += f"{names} will supply {stars}. "
            else:
                words += f"Only {names} can reach there, with {stars} to go. "
            words += f"That leaves {spelt_out(need, thing)} for {area(board.cells_in(cells))}. "
        return Move(words + conclusion, star, out, highlighted=cells & ~out)
    return None


def _leftovers(position: Position, widest: int) -> Iterator[tuple[range, list[int], CellSet, int]]:
    """Yield a band, the regions counted against it, the cells left over and the stars that those must hold.

    Each band is counted in both ways, and the narrowest bands come first.
    """
    size, need = position.board.size, position.need
    regions = {region: position.open_in(region) for region in position.unfilled(REGIONS)}
    for width, family in product(range(1, min(size, widest + 1)), (ROWS, COLUMNS)):
        for start in range(family * size, (family + 1) * size - width + 1):
            band = range(start, start + width)
            if not (need[start] and need[band[-1]]):
                continue  # A narrower band says the same.
            band_cells, band_need = position.open_in_any(band), position.total_need(band)
            meeting = [region for region, cells in regions.items() if cells & band_cells]
            inside = [region for region in meeting if not regions[region] & ~band_cells]
            yield band, inside, band_cells ^ position.open_in_any(inside), band_need - position.total_need(inside)
            yield band, meeting, position.open_in_any(meeting) ^ band_cells, position.total_need(meeting) - band_need
