"""Random tracks that make good answers: long, winding and spread over the whole board."""

from __future__ import annotations

import math
from dataclasses import dataclass, replace
from itertools import pairwise, product

from etchlink.base.chance import Chance
from etchlink.puzzles.geometry import all_cells, span_around
from etchlink.puzzles.model import Cell, Path
from etchlink.puzzles.tracks.puzzle import DOWN, LEFT, OFFSET, End, Tracks, beside, side_towards

# The share of the cells that hold track, up to 10×10 and at 20×20. A big, crowded board needs too many givens.
LEAST_COVER, MOST_COVER = (0.48, 0.42), (0.66, 0.5)
# How far a count lies from the mean, on average, as a share of its line. Middling counts tell a solver little.
CONTRAST = 0.17
# Boards under this area are held to less contrast, or they would be too easy.
CONTRAST_AREA = 150
# The share of the 3×3 blocks that may be bare or solid, up to 10×10 and at 20×20.
PATCHES = (0.11, 0.15)
# How often a walk tries straight on first, beyond that side's fair turn.
MOMENTUM = 0.45
# A detour replaces at most this many cells, and strays at most this far from them.
DETOUR_CUT, DETOUR_REACH = 10, 2


@dataclass(frozen=True)
class Course:
    """A track from the left edge to the bottom edge, which is how a game ID has it."""

    width: int
    height: int
    path: Path
    shown: tuple[Cell, ...] = ()
    """The cells whose pieces are given, besides the two ends, oldest first."""

    @property
    def ends(self) -> tuple[End, ...]:
        return End(self.path[0], LEFT), End(self.path[-1], DOWN)

    def counts(self) -> tuple[tuple[int, ...], tuple[int, ...]]:
        """Count the pieces in each row, and in each column."""
        rows, columns = zip(*self.path, strict=True)
        return tuple(map(rows.count, range(self.height))), tuple(map(columns.count, range(self.width)))

    def piece_at(self, cell: Cell) -> int:
        """The piece in a cell of the path: its sides towards the cells before and after it."""
        entry, leaving = self.ends
        run = [beside(*entry), *self.path, beside(*leaving)]
        index = run.index(cell)
        return side_towards(cell, run[index - 1]) | side_towards(cell, run[index + 1])

    def puzzle(self) -> Tracks:
        """The puzzle that this track answers, with the pieces at its ends and in ``shown`` given."""
        givens = sorted({self.path[0], self.path[-1], *self.shown})
        return Tracks(*self.counts(), self.ends, tuple((cell, self.piece_at(cell)) for cell in givens))

    def dullness(self) -> int:
        """Score how poor an answer this track would make; 0 if it is worth solving for.

        It loses points for lines that give too much away, for being too short or too long, for counts that are too
        alike, and for bare or solid patches.
        """
        rows, columns = self.counts()
        area, length = self.width * self.height, len(self.path)
        # The giveaways are empty lines, two neighbouring lines with one piece each, and more than a few full lines.
        giveaways = (rows + columns).count(0) + [*pairwise(rows), *pairwise(columns)].count((1, 1))
        full_lines = rows.count(self.width) + columns.count(self.height)
        giveaways += max(0, full_lines - max(self.width, self.height) // min(self.width, self.height))
        least, most = math.ceil(_by_area(LEAST_COVER, area) * area), int(_by_area(MOST_COVER, area) * area)
        misfit = max(0, least - length, length - most)
        allowed_patches = round(_by_area(PATCHES, area) * (self.width - 2) * (self.height - 2))
        flatness = _flatness(rows, self.width) + _flatness(columns, self.height)
        return 4 * giveaways + misfit + flatness + max(0, self._patches() - allowed_patches)

    def _patches(self) -> int:
        """Count the 3×3 blocks that are bare, or solid with track."""
        rows = [0] * self.height  # Each is a mask of the columns that hold track.
        for row, column in self.path:
            rows[row] |= 1 << column
        full = (1 << self.width) - 1
        patches = 0
        for above, middle, below in zip(rows, rows[1:], rows[2:], strict=False):
            # Take the columns where all three rows hold track, or none does, and count each three side by side.
            for alike in (above & middle & below, full & ~(above | middle | below)):
                patches += (alike & alike >> 1 & alike >> 2).bit_count()
        return patches

    def detoured(self, cell: Cell, chance: Chance) -> Course:
        """The same course, but with a few cells of its path around ``cell`` replaced by a new random walk."""
        cut = chance.between(1, DETOUR_CUT)
        first = min(max(0, self.path.index(cell) - chance.below(cut + 1)), len(self.path) - 2)
        last = min(first + cut, len(self.path) - 1)
        rows, columns = zip(*self.path[first : last + 1], strict=True)
        before, after = self.path[:first], self.path[last + 1 :]
        near = product(span_around(rows, DETOUR_REACH, self.height), span_around(columns, DETOUR_REACH, self.width))
        room = set(near).difference(before, after)
        return replace(self, path=before + _walk(self.path[first], self.path[last], room, chance) + after)


def random_course(width: int, height: int, chance: Chance) -> Course | None:
    """Take a random walk, and give it detours until it is not dull; ``None`` if that takes too many."""
    start, goal = (chance.below(height - 1), 0), (height - 1, chance.between(1, width - 1))
    course = Course(width, height, _walk(start, goal, set(all_cells(width, height)), chance))
    dullness = course.dullness()
    for _ in range(3 * width * height):
        if not dullness:
            return course
        proposal = course.detoured(chance.pick(course.path), chance)
        if (proposed := proposal.dullness()) <= dullness:
            course, dullness = proposal, proposed
    return None


def _by_area(shares: tuple[float, float], area: int) -> float:
    """The share for a board of this area: the first of ``shares`` up to 10×10, going evenly to the second at 20×20."""
    small, large = shares
    return small + (large - small) * max(0, area - 100) / 300


def _flatness(counts: tuple[int, ...], cells: int) -> int:
    """By how many pieces the ``counts`` of lines of so many ``cells`` vary less than ``CONTRAST`` asks."""
    total, lines, area = sum(counts), len(counts), len(counts) * cells
    # The counts' distances from their mean, added up in whole numbers.
    spread = sum(abs(count * lines - total) for count in counts) // lines
    return max(0, int(CONTRAST * area * min(1, area / CONTRAST_AREA)) - spread)


def _walk(start: Cell, goal: Cell, room: set[Cell], chance: Chance) -> Path:
    """Find a random path from ``start`` to ``goal``, which must be within reach through the cells of ``room``.

    It backs out of dead ends, and takes each cell that it tries out of ``room``.
    """
    path = [start]
    room.remove(start)
    while path[-1] != goal:
        row, column = path[-1]
        choices = [cell for down, right in OFFSET.values() if (cell := (row + down, column + right)) in room]
        if not choices:
            path.pop()
            continue
        last_row, last_column = path[-2] if len(path) > 1 else start
        ahead = (2 * row - last_row, 2 * column - last_column)  # Straight on. At the start, that is no choice.
        path.append(ahead if ahead in choices and chance.share() < MOMENTUM else chance.pick(choices))
        room.remove(path[-1])
    return tuple(path)
