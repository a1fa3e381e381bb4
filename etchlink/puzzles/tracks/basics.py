"""The easy rules. Each looks at one line or one cell, and the position keeps lists of where to look."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from operator import attrgetter

from etchlink.errors import counted
from etchlink.puzzles.deduction import Finding
from etchlink.puzzles.tracks.position import TRACK, UNKNOWN, Position
from etchlink.puzzles.tracks.puzzle import SIDES_OF
from etchlink.puzzles.tracks.wording import headings, within


def given_piece(position: Position, spot: int) -> Finding | None:
    """The cells that a given piece leads into hold track that connects back."""
    piece = position.grid.givens[spot]
    sides = SIDES_OF[piece & ~position.links[spot]]
    if marks := position.give(spot, piece):
        return marks, lambda: f"Carry the track on {headings(sides)} from the piece at {position.grid.name(spot)}."
    return None


def line_count(position: Position, line: int) -> Finding | None:
    """A line that has all its pieces takes no more, and one that has all its empty cells takes no more of those."""
    grid, spots = position.grid, position.unknown_in(line)
    if spots and not position.pieces_left[line]:
        count = grid.counts[line]
        state = f"has its {counted(count, 'piece')}" if count else "takes no pieces"
        marks = list(map(position.empty, spots))
        return marks, lambda: f"{grid.line_name(line)} {state}. Cross out {within(grid, line, spots)}."
    if spots and not position.blanks_left[line]:
        return (
            list(map(position.fill, spots)),
            lambda: f"{grid.line_name(line)} needs every cell that is left. Mark track in {within(grid, line, spots)}.",
        )
    return None


def two_ways(position: Position, spot: int) -> Finding | None:
    """A piece uses two sides: track with only two ways takes both, and a cell with fewer holds none."""
    name, ways, state = position.grid.name, position.ways[spot], position.state[spot]
    if state == UNKNOWN and ways.bit_count() < 2:
        words = "{} is a dead end. Cross it out." if ways else "No track can reach {}. Cross it out."
        return [position.empty(spot)], lambda: words.format(name(spot))
    if state == TRACK and ways.bit_count() == 2 and (sides := position.open_sides(spot)):
        marks = [position.link(spot, side) for side in sides]
        return marks, lambda: f"The track at {name(spot)} can only go {headings(sides)}."
    return None


def one_track(position: Position, spot: int) -> Finding | None:
    """Joining two loose ends may neither close a loop nor finish the track while pieces are still to be laid."""
    grid, far = position.grid, position.far
    if position.links[spot].bit_count() != 1:
        return None
    for side in position.open_sides(spot):
        other = spot + grid.move[side]
        joins_the_ends = far[spot] in grid.outside and far[other] in grid.outside
        if far[spot] == other:
            result = "close a loop"
        elif joins_the_ends and position.size[spot] + position.size[other] < grid.length:
            result = "finish the track too soon"
        else:
            continue
        words = f"Joining {grid.name(spot)} to {grid.name(other)} would {result}. Keep them apart."
        return [position.cut(spot, side)], words
    return None


@dataclass(frozen=True)
class Basic:
    """An easy rule: ``at`` tries it at one spot or line, and ``agenda`` gives the position's list of those to try."""

    at: Callable[[Position, int], Finding | None]
    agenda: Callable[[Position], list[int]]

    def advance(self, position: Position) -> tuple[int, Finding] | None:
        """Apply the rule at the first place on its agenda where it applies, and return that place with the finding."""
        agenda = self.agenda(position)
        while agenda and not position.fault:
            place = agenda.pop(0)
            if finding := self.at(position, place):
                return place, finding
        return None

    def apply(self, position: Position) -> Finding | None:
        """Do as ``advance`` does, but return only the finding."""
        found = self.advance(position)
        return found[1] if found else None


GIVEN_PIECE = Basic(given_piece, attrgetter("givens_left"))
LINE_COUNT = Basic(line_count, attrgetter("settled_lines"))
TWO_WAYS = Basic(two_ways, attrgetter("narrow"))
ONE_TRACK = Basic(one_track, attrgetter("meetings"))
