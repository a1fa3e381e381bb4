"""The deductions, simplest first."""

from __future__ import annotations

from collections.abc import Callable

from etchlink.puzzles.deduction import Finding, Rule
from etchlink.puzzles.model import Level
from etchlink.puzzles.tracks.basics import GIVEN_PIECE, LINE_COUNT, ONE_TRACK, TWO_WAYS
from etchlink.puzzles.tracks.capacity import last_blank, loose_ends, must_turn, no_room
from etchlink.puzzles.tracks.pockets import pocket
from etchlink.puzzles.tracks.position import Position
from etchlink.puzzles.tracks.what_if import what_if


def _rule(name: str, tier: Level, apply: Callable[[Position], Finding | None]) -> Rule[Position]:
    """After a fault there is no answer left to reason about, so every rule stops."""
    return Rule(name, tier, lambda position: None if position.fault else apply(position))


RULES = (
    _rule("given-piece", "easy", GIVEN_PIECE.apply),
    _rule("line-count", "easy", LINE_COUNT.apply),
    _rule("two-ways", "easy", TWO_WAYS.apply),
    _rule("one-track", "easy", ONE_TRACK.apply),
    _rule("loose-ends", "medium", loose_ends),
    _rule("must-turn", "medium", must_turn),
    _rule("no-room", "medium", no_room),
    _rule("last-blank", "hard", last_blank),
    _rule("pocket", "hard", pocket),
    _rule("what-if", "expert", what_if),
)
