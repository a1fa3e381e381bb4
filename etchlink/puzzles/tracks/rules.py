"""The deductions, simplest first."""

from __future__ import annotations

from dataclasses import replace

from etchlink.puzzles.deduction import Rule
from etchlink.puzzles.tracks.basics import GIVEN_PIECE, LINE_COUNT, ONE_TRACK, TWO_WAYS
from etchlink.puzzles.tracks.capacity import last_blank, loose_ends, must_turn, no_room
from etchlink.puzzles.tracks.pockets import pocket
from etchlink.puzzles.tracks.position import Position
from etchlink.puzzles.tracks.what_if import what_if


def _unless_broken(rule: Rule[Position]) -> Rule[Position]:
    """The same rule, but doing nothing after a fault, when there is no answer left to reason about."""
    return replace(rule, apply=lambda position: None if position.fault else rule.apply(position))


_RANKED = (
    Rule("given-piece", "easy", GIVEN_PIECE.apply, "The cells that a given piece leads into hold track."),
    Rule(
        "line-count",
        "easy",
        LINE_COUNT.apply,
        "A row or column with all its pieces takes no more, and one with no cell to spare fills up.",
    ),
    Rule(
        "two-ways", "easy", TWO_WAYS.apply, "Track with only two open sides takes both, and a cell with fewer is empty."
    ),
    Rule("one-track", "easy", ONE_TRACK.apply, "Never close a loop, or finish the track too soon."),
    Rule(
        "loose-ends",
        "medium",
        loose_ends,
        "Loose ends that must go on along a row or column can use up its last pieces.",
    ),
    Rule(
        "must-turn", "medium", must_turn, "With one piece left in a row or column, track cannot run along it both ways."
    ),
    Rule("no-room", "medium", no_room, "A cell is empty if track through it would overfill its row or column."),
    Rule("last-blank", "hard", last_blank, "The last empty cell of a row or column cannot leave a dead end beside it."),
    Rule(
        "pocket",
        "hard",
        pocket,
        "Ends of track join in pairs, so track takes a pocket's only way in if it holds an odd number.",
    ),
    Rule("what-if", "expert", what_if, "Suppose one thing: it is false if a few easy steps then break a rule."),
)
RULES = tuple(map(_unless_broken, _RANKED))
