"""Rules that look ahead to what a row or column has room for.

room    how many more pieces a line takes
spill   track in a line that must go on into an unknown cell of the same line
"""

from __future__ import annotations

from collections.abc import Iterator
from functools import cache, partial

from etchlink.errors import counted, listed
from etchlink.puzzles.deduction import Finding
from etchlink.puzzles.model import Sketch
from etchlink.puzzles.phrases import agreeing
from etchlink.puzzles.tracks.position import TRACK, Position, TrackGrid
from etchlink.puzzles.tracks.puzzle import DOWN, LEFT, PIECES, RIGHT, SIDES_OF, UP
from etchlink.puzzles.tracks.wording import HEADING, area, places_along, within

AMPLE = 3
"""Room enough in any line: a piece and the two cells that it leads into are at most three pieces."""


def no_room(position: Position) -> Finding | None:
    """A piece puts track in the cells that it leads into. Where each choice then overfills a line, there is none."""
    grid = position.grid
    rooms = {line: room for line, room in enumerate(position.pieces_left) if 0 < room < AMPLE}
    for line, room in rooms.items():
        cramped = [spot for spot in position.unknown_in(line) if not _fits_at(position, spot, rooms)]
        if spots := [spot for spot in cramped if not _fits_at(position, spot, {line: room})]:
            words = (
                f"{_room_in(grid, line, room)} Track in {within(grid, line, spots)} would take {room + 1} or more. "
                f"Cross {agreeing(len(spots), 'it', 'them')} out."
            )
            return list(map(position.empty, spots)), words
        # Here the row and the column are too tight only together.
        for spot in cramped:
            if _fits_at(position, spot, rooms | {line: AMPLE}):  # The other line is not too tight by itself either.
                row, column = grid.lines_of[spot]
                words = (
                    f"{grid.line_name(row)} has room for {counted(rooms[row], 'more piece')}, and "
                    f"{grid.line_name(column)} for {rooms[column]}. Track at {grid.name(spot)} would overfill "
                    "one of them. Cross it out."
                )
                return [position.empty(spot)], words
    return None


def _fits_at(position: Position, spot: int, rooms: dict[int, int]) -> bool:
    """Whether a new piece fits an unknown cell, if only the lines in ``rooms`` are short of room."""
    ways, (row, column) = position.ways[spot], position.grid.lines_of[spot]
    return _fits(ways, position.into_unknown(spot, ways), rooms.get(row, AMPLE), rooms.get(column, AMPLE))


@cache
def _fits(ways: int, into_unknown: int, row_room: int, column_room: int) -> bool:
    """Whether some new piece, with the new pieces that it leads into, stays within the room of both its lines.

    ``ways`` are the sides that it may use, and ``into_unknown`` those of them that would put track in one more cell.
    """
    return any(
        piece & ways == piece
        and (piece & into_unknown & (LEFT | RIGHT)).bit_count() < row_room
        and (piece & into_unknown & (UP | DOWN)).bit_count() < column_room
        for piece in PIECES
    )


def loose_ends(position: Position) -> Finding | None:
    """Tracks that must each go on along a line, into different cells, may use up all the pieces that it has left."""
    grid = position.grid
    for line, room in enumerate(position.pieces_left):
        if not 0 < room <= AMPLE:
            continue
        ways_on: dict[int, list[int]] = {}  # For each spill, the cells that it may go on into. No two share one.
        rest = position.unknown_in(line)
        for spot, sides in _spills(position, line):
            choices = sorted(spot + grid.move[side] for side in SIDES_OF[sides])
            if set(choices).issubset(rest):
                ways_on[spot] = choices
                rest = [other for other in rest if other not in choices]
        if len(ways_on) == room and rest:
            places = listed([f"in {places_along(grid, line, choices, 'or')}" for choices in ways_on.values()])
            words = (
                f"{_room_in(grid, line, room)} The {agreeing(room, 'track', 'tracks')} at {area(grid, ways_on)} must "
                f"{agreeing(room, 'lead', 'each lead')} to one, {places}. Cross out {within(grid, line, rest)}."
            )
            return list(map(position.empty, rest)), words, partial(_sketch, grid, ways_on)
    return None


def _sketch(grid: TrackGrid, ways_on: dict[int, list[int]]) -> Sketch:
    """Draw a line from each spill to each cell that it may go on into.

    A line starts a third of the way along, clear of the ring that marks a loose end.
    """
    lines = []
    for spot, choices in ways_on.items():
        row, column = grid.cells[spot]
        for choice in choices:
            to_row, to_column = grid.cells[choice]
            lines.append([((2 * row + to_row) / 3, (2 * column + to_column) / 3), (to_row, to_column)])
    return lines


def must_turn(position: Position) -> Finding | None:
    """Track cannot run straight between two unknown cells of a line with one piece left, so it takes its third way."""
    for line, room in enumerate(position.pieces_left):
        if room != 1:
            continue
        for spot, sides in _spills(position, line):
            third = position.ways[spot] & ~sides & ~position.links[spot]
            if third and sides.bit_count() == 2:
                words = (
                    f"{_room_in(position.grid, line, 1)} The track at {position.grid.name(spot)} cannot run "
                    f"along it both ways, so it goes {HEADING[third]}."
                )
                return [position.link(spot, third)], words
    return None


def _spills(position: Position, line: int) -> Iterator[tuple[int, int]]:
    """Yield each cell of track that must go on into an unknown cell of its line, with the sides that lead to one."""
    for spot in position.grid.lines[line]:
        ways = position.ways[spot]
        if position.state[spot] == TRACK and ways != position.links[spot]:
            fresh = position.into_unknown(spot, ways & position.grid.along(line))
            if (ways & ~fresh).bit_count() < 2:  # Its other ways are too few for a piece.
                yield spot, fresh


def _room_in(grid: TrackGrid, line: int, room: int) -> str:
    """Say how many more pieces a line takes, as a sentence."""
    return f"{grid.line_name(line)} has room for only {counted(room, 'more piece')}."


def last_blank(position: Position) -> Finding | None:
    """A line's last empty cell cannot be one that would leave a dead end beside it in that line."""
    grid = position.grid
    for line, blanks in enumerate(position.blanks_left):
        if blanks != 1:
            continue
        for stranded in position.unknown_in(line):
            ways = position.ways[stranded]
            if ways.bit_count() == 2 and (sides := position.into_unknown(stranded, ways & grid.along(line))):
                spot = stranded + grid.move[SIDES_OF[sides][0]]
                words = (
                    f"{grid.line_name(line)} has only 1 empty cell to go. Leaving {grid.name(spot)} empty would "
                    f"make a second, a dead end at {grid.name(stranded)}. Mark track at {grid.name(spot)}."
                )
                return [position.fill(spot)], words
    return None
