"""Draft boards: an answer, regions grown around it, and the one change that repair makes to them."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import combinations, pairwise

from etchlink.base.chance import Chance
from etchlink.puzzles.geometry import mask_of, members, union
from etchlink.puzzles.queens.masks import CellSet, Square, square
from etchlink.puzzles.queens.puzzle import Queens

MIN_REGION = 3
MAX_THIN = 5
"""More cells than this in one piece, none in a 2×2 block of their region, are a snake."""
MAX_SHARE = 3
"""No region is larger than this many rows."""


@dataclass(frozen=True)
class Draft:
    """A board in the making, with the stars that are meant to be its only answer."""

    regions: tuple[CellSet, ...]
    answer: CellSet
    stars: int

    def puzzle(self) -> Queens:
        size = len(self.regions)
        owner = {cell: region for region in self.regions for cell in members(region)}
        rows = ([owner[row * size + column] for column in range(size)] for row in range(size))
        return Queens.from_labels(rows, self.stars)


def new_draft(size: int, stars: int, chance: Chance) -> Draft | None:
    """Place stars at random, and grow a region around each star or pair; ``None`` if the regions get stuck."""
    grid = square(size)
    answer = next(_answers(stars, chance, lacking=[stars] * size))
    cores = _join_pairs(grid, answer, chance) if stars == 2 else [1 << star for star in members(answer)]
    if cores and (regions := _grow(grid, cores, chance)):
        return Draft(tuple(regions), answer, stars)
    return None


def move_cell(draft: Draft, near: CellSet, chance: Chance) -> Draft | None:
    """Give one of the cells ``near`` to a region beside it; ``None`` if each would spoil a region's shape.

    The cell is never a star, so the answer stays an answer.
    """
    grid = square(len(draft.regions))
    for cell in chance.shuffled(members(near & ~draft.answer)):
        moved = 1 << cell
        beside = grid.beside(moved)
        takers = [region for region in draft.regions if region & beside and not region & moved]
        if not takers:
            continue
        giver, taker = next(region for region in draft.regions if region & moved), chance.pick(takers)
        rest = giver ^ moved
        is_whole = rest.bit_count() >= MIN_REGION and next(grid.pieces(rest)) == rest
        if is_whole and _well_shaped(grid, rest) and _well_shaped(grid, taker | moved):
            changed = {giver: rest, taker: taker | moved}
            return replace(draft, regions=tuple(changed.get(region, region) for region in draft.regions))
    return None


def pick_cell(cells: CellSet, chance: Chance) -> CellSet:
    """The mask of one of the cells, chosen at random."""
    return 1 << chance.pick(list(members(cells)))


def _well_shaped(grid: Square, region: CellSet) -> bool:
    """Whether a region is neither too large nor has a long, thin snake in it."""
    if region.bit_count() > MAX_SHARE * grid.size:
        return False
    thin = grid.thin(region)
    return thin.bit_count() <= MAX_THIN or all(piece.bit_count() <= MAX_THIN for piece in grid.pieces(thin))


def _answers(stars: int, chance: Chance, lacking: list[int], above: tuple[int, ...] = ()) -> Iterator[CellSet]:
    """Yield the ways to place ``stars`` in each of the rows that are left, in random order.

    ``lacking`` gives the stars that each column still needs, and ``above`` the columns of the last row's stars.
    """
    rows_left = sum(lacking) // stars
    if not rows_left:
        yield 0
        return
    free = [column for column, lack in enumerate(lacking) if lack and all(abs(column - star) > 1 for star in above)]
    for row in chance.shuffled(combinations(free, stars)):
        if any(right - left == 1 for left, right in pairwise(row)):
            continue
        rest = [lack - row.count(column) for column, lack in enumerate(lacking)]
        # Two columns side by side take at most one star in any two rows running.
        if all(left + right <= rows_left // 2 for left, right in pairwise(rest)):
            for below in _answers(stars, chance, rest, row):
                yield mask_of(row) | below << len(lacking)  # The later rows move down by one.


def _join_pairs(grid: Square, answer: CellSet, chance: Chance) -> list[CellSet] | None:
    """Join the stars in twos by short paths that do not cross; ``None`` if some star has no partner in reach."""
    free = grid.everything
    paths = []
    for star in members(answer):
        if not free >> star & 1:
            continue  # It ends an earlier path.
        # Spread out ring by ring until another star is met, and then walk back through the rings.
        reached = 1 << star
        rings = [reached]
        while len(rings) < MAX_THIN and not (rings[-1] & answer and len(rings) > 1):
            rings.append(grid.beside(reached) & free)
            reached |= rings[-1]
        if not rings[-1] & answer:
            return None
        path = pick_cell(rings.pop() & answer, chance)
        for ring in reversed(rings):
            path |= pick_cell(grid.beside(path) & ring, chance)
        paths.append(path)
        free ^= path
    return paths


def _grow(grid: Square, cores: list[CellSet], chance: Chance) -> list[CellSet] | None:
    """Grow each core into a region, a cell at a time, until none is free; ``None`` if the regions get stuck.

    Regions grow at very different rates, since small ones give a solver a way in.
    """
    regions = cores.copy()
    free = grid.everything ^ union(cores)
    # Each region is listed 1, 3 or 8 times, which is how often it gets picked.
    turns = [index for index in range(grid.size) for _ in range(chance.pick((1, 3, 8)))]
    blocked: set[int] = set()
    while free:
        small = [index for index, region in enumerate(regions) if region.bit_count() < MIN_REGION]
        growing = [index for index in small or turns if index not in blocked]
        if not growing:
            return None
        index = chance.pick(growing)
        for cell in chance.shuffled(members(grid.beside(regions[index]) & free)):
            if _well_shaped(grid, regions[index] | 1 << cell):
                regions[index] |= 1 << cell
                free ^= 1 << cell
                break
        else:
            blocked.add(index)
    return regions if min(region.bit_count() for region in regions) >= MIN_REGION else None
