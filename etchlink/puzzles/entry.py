"""A puzzle with all that is known of it."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Any

from etchlink.puzzles.kind import Kind
from etchlink.puzzles.model import Options, Outcome, Puzzle


@dataclass(frozen=True)
class Entry:
    kind: Kind[Any]
    puzzle: Puzzle
    outcome: Outcome
    seed: int | None = None
    """The seed, the place in the pack (from 0) and the options that made it; ``None`` for a user's own puzzle."""
    index: int | None = None
    options: Options | None = None
