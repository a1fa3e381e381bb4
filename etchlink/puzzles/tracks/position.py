"""A part-solved puzzle, as a person would pencil it in.

spot       a cell as one number, on a board with a ring of outside cells around it
link       track that is known to cross a side
way        a side that is linked, or still could be
open side  a way that is not linked yet
loose end  a cell with one link
stretch    cells that are linked in a chain; its first and last cells are its tips
fault      a rule of the puzzle that the marks break

What needs no thought is done here and is no step: a link puts track in both its cells, and an empty cell or a
finished piece closes its other sides.
"""

from __future__ import annotations

from array import array
from itertools import product

from etchlink.puzzles.geometry import all_cells
from etchlink.puzzles.model import Cell, Mark, cell_name
from etchlink.puzzles.tracks.puzzle import DOWN, LEFT, OPPOSITE, RIGHT, SIDES_OF, UP, Tracks, beside

UNKNOWN, TRACK, EMPTY = range(3)
CELL_ITSELF = 0
"""In place of a side, where a guess is about the cell."""

# A what-if copies the position, so its cost grows with the board. This many cells' worth of them may be tried.
WHAT_IF_BUDGET = 400_000_000
_TRIAL_OVERHEAD = 2_000


class TrackGrid:
    """What never changes while a puzzle is solved. Lines are numbered rows first."""

    def __init__(self, puzzle: Tracks) -> None:
        width, height = puzzle.width, puzzle.height
        self.height = height
        self.stride = width + 2
        self.move = {RIGHT: 1, UP: -self.stride, LEFT: -1, DOWN: self.stride}
        """What to add to a spot to cross each side."""
        self.side_at = {move: side for side, move in self.move.items()}
        self.cells = list(product(range(-1, height + 1), range(-1, width + 1)))
        """Each spot's row and column, the outside ring's too."""
        self.spots = list(map(self.spot, all_cells(width, height)))
        self.lines = [self.spots[row * width :][:width] for row in range(height)]
        self.lines += [self.spots[column::width] for column in range(width)]
        self.lines_of = [(row, height + column) for row, column in self.cells]
        """The numbers of the two lines that each spot lies in."""
        self.counts = puzzle.row_counts + puzzle.column_counts
        self.length = sum(puzzle.row_counts)
        self.givens = {self.spot(cell): piece for cell, piece in puzzle.givens}
        self.outside = [self.spot(beside(*end)) for end in puzzle.ends]
        """The two spots off the board that the track runs between."""

    def spot(self, cell: Cell) -> int:
        return (cell[0] + 1) * self.stride + cell[1] + 1

    def name(self, spot: int) -> str:
        return cell_name(self.cells[spot])

    def line_name(self, line: int) -> str:
        return f"row {line + 1}" if line < self.height else f"column {line - self.height + 1}"

    def along(self, line: int) -> int:
        """The two sides by which track runs along a line."""
        return LEFT | RIGHT if line < self.height else UP | DOWN


class Position:
    def __init__(self, puzzle: Tracks) -> None:
        self.grid = grid = TrackGrid(puzzle)
        total = len(grid.cells)
        self.state = bytearray([EMPTY]) * total
        self.ways = bytearray(total)
        self.links = bytearray(total)
        """For each spot: whether it holds track, and its ways and its links as sums of sides."""
        for spot in grid.spots:
            self.state[spot] = UNKNOWN
        for spot in grid.spots:
            self.ways[spot] = self.into_unknown(spot, RIGHT | UP | LEFT | DOWN)
        # At each tip of a stretch: where its other tip is, and how many pieces it has.
        self.far = array("H", range(total))
        self.size = array("H", [1]) * total
        # For each line: how many more pieces it takes, and how many more empty cells.
        self.pieces_left = list(grid.counts)
        self.blanks_left = [len(line) - count for line, count in zip(grid.lines, grid.counts, strict=True)]
        self.undecided = len(grid.spots)
        self.fault = ""
        self.trials_left = WHAT_IF_BUDGET // (total + _TRIAL_OVERHEAD)

        # Where the easy rules should look next, oldest first: cells with few ways, lines with no piece or no empty
        # cell to go, tips that may meet another tip, and givens.
        self.narrow = [spot for spot in grid.spots if self.ways[spot].bit_count() <= 2]
        self.settled_lines = [
            line for line in range(len(grid.lines)) if not (self.pieces_left[line] and self.blanks_left[line])
        ]
        self.meetings: list[int] = []
        self.givens_left = list(grid.givens)

        for end, outside in zip(puzzle.ends, grid.outside, strict=True):
            self.state[outside], self.size[outside] = TRACK, 0
            self.ways[grid.spot(end.cell)] |= end.side
        for end in puzzle.ends:
            self.link(grid.spot(end.cell), end.side)

    def copy(self) -> Position:
        """Copy all that can change, and share the grid. It is written out, since what-ifs make very many copies."""
        twin = object.__new__(Position)
        twin.grid, twin.undecided, twin.fault = self.grid, self.undecided, self.fault
        twin.state, twin.ways, twin.links = self.state[:], self.ways[:], self.links[:]
        twin.far, twin.size, twin.trials_left = self.far[:], self.size[:], self.trials_left
        twin.pieces_left, twin.blanks_left = self.pieces_left[:], self.blanks_left[:]
        twin.narrow, twin.settled_lines, twin.meetings = self.narrow[:], self.settled_lines[:], self.meetings[:]
        twin.givens_left = self.givens_left[:]
        return twin

    def open_count(self) -> int:
        """Count the cells that are neither empty nor a finished piece. With a fault, that is never 0."""
        return max(self.undecided, 1) if self.fault else self.undecided

    def open_sides(self, spot: int) -> tuple[int, ...]:
        return SIDES_OF[self.ways[spot] & ~self.links[spot]]

    def into_unknown(self, spot: int, sides: int) -> int:
        """Keep those of ``sides`` that face a cell of which it is not yet known whether it holds track."""
        for side in SIDES_OF[sides]:
            if self.state[spot + self.grid.move[side]] != UNKNOWN:
                sides ^= side
        return sides

    def unknown_in(self, line: int) -> list[int]:
        """The cells of a line of which it is not yet known whether they hold track."""
        return [spot for spot in self.grid.lines[line] if self.state[spot] == UNKNOWN]

    def give(self, spot: int, piece: int) -> list[Mark]:
        """Link whichever sides of a piece are not linked yet."""
        marks = []
        for side in SIDES_OF[piece & ~self.links[spot]]:
            if self.ways[spot] & side:
                marks.append(self.link(spot, side))
            else:
                self._break(f"the piece at {self.grid.name(spot)} does not fit")
        return marks

    def settle(self, spot: int, side: int, on: bool) -> Mark:
        """Mark whether track crosses an open side; or, for ``CELL_ITSELF``, whether an unknown cell holds any."""
        if side == CELL_ITSELF:
            return self.fill(spot) if on else self.empty(spot)
        return self.link(spot, side) if on else self.cut(spot, side)

    def fill(self, spot: int) -> Mark:
        """Mark an unknown cell as holding track."""
        self.state[spot] = TRACK
        for line in self.grid.lines_of[spot]:
            self._spend(self.pieces_left, line, "more")
        self._check_ways(spot)
        return Mark(self.grid.cells[spot], to=None, on=True)

    def empty(self, spot: int) -> Mark:
        """Mark an unknown cell as holding none."""
        self.state[spot] = EMPTY
        self.undecided -= 1
        for line in self.grid.lines_of[spot]:
            self._spend(self.blanks_left, line, "fewer")
        self._close(spot, self.ways[spot])
        return Mark(self.grid.cells[spot], to=None, on=False)

    def cut(self, spot: int, side: int) -> Mark:
        """Rule out an open side."""
        self._close(spot, side)
        self._check_ways(spot)
        return self._link_mark(spot, side, on=False)

    def link(self, spot: int, side: int) -> Mark:
        """Lay track across an open side."""
        other = spot + self.grid.move[side]
        for here, towards in ((spot, side), (other, OPPOSITE[side])):
            self.links[here] |= towards
            if self.state[here] == UNKNOWN:
                self.fill(here)
            if self.links[here] != towards:  # This is its second link, which finishes the piece.
                self.undecided -= 1
                self._close(here, self.ways[here] & ~self.links[here])
        self._join(spot, other)
        return self._link_mark(spot, side, on=True)

    def _link_mark(self, spot: int, side: int, on: bool) -> Mark:
        """The mark for a side, with the upper or left of its two cells first."""
        cells, other = self.grid.cells, spot + self.grid.move[side]
        return Mark(cells[spot], cells[other], on) if spot < other else Mark(cells[other], cells[spot], on)

    def _join(self, spot: int, other: int) -> None:
        """Make one stretch of two, and note a tip that could now close a loop or finish the track."""
        grid, first, last = self.grid, self.far[spot], self.far[other]
        if first == other:
            self._break(f"the track closes a loop at {grid.name(spot)}")
            return
        size = self.size[spot] + self.size[other]
        self.far[first], self.far[last] = last, first
        self.size[first] = self.size[last] = size
        if first in grid.outside and last in grid.outside:
            if size < grid.length:
                self._break(f"the two ends are joined by only {size} of the {grid.length} pieces")
        elif first in grid.outside or last in grid.outside:
            self.meetings.append(last if first in grid.outside else first)
        elif size > 2 and first - last in grid.side_at:  # Its two tips lie side by side.
            self.meetings.append(first)

    def _spend(self, left: list[int], line: int, comparison: str) -> None:
        """Count off one of a line's pieces or empty cells. ``comparison`` words the fault if none is ``left``."""
        left[line] -= 1
        if left[line] == 0:
            self.settled_lines.append(line)
        elif left[line] < 0:
            name, count = self.grid.line_name(line), self.grid.counts[line]
            self._break(f"{name} gets {comparison} pieces than its count of {count}")

    def _close(self, spot: int, sides: int) -> None:
        """Take ``sides`` from the ways of a cell, and from those of the neighbours that they face."""
        self.ways[spot] &= ~sides
        for side in SIDES_OF[sides]:
            other = spot + self.grid.move[side]
            self.ways[other] &= ~OPPOSITE[side]
            self._check_ways(other)

    def _check_ways(self, spot: int) -> None:
        """Note a cell that has so few ways left that an easy rule applies, or that its track cannot get through."""
        ways, state = self.ways[spot].bit_count(), self.state[spot]
        # An unknown cell with too few ways is empty, and track with just two must take both.
        is_forced = ways < 2 if state == UNKNOWN else ways == 2
        if is_forced:
            self.narrow.append(spot)
        elif ways < 2:
            self._break(f"the track at {self.grid.name(spot)} has no way through")

    def _break(self, fault: str) -> None:
        """Note a fault, unless there is an earlier one."""
        self.fault = self.fault or fault
