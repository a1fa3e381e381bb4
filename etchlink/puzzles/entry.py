"""A puzzle with all that is known of it."""

from __future__ import annotations

from dataclasses import dataclass

from etchlink.puzzles.kind import AnyKind
from etchlink.puzzles.model import Options, Outcome, Puzzle

_VERDICTS = {
    "unique": "is proven unique",
    "multiple": "has more than one answer",
    "none": "has no answer",
    "undecided": "could not be proven unique",
}


@dataclass(frozen=True)
class Entry:
    kind: AnyKind
    puzzle: Puzzle
    outcome: Outcome
    seed: int | None = None
    """The seed, the place in the pack (from 0) and the options that made it; ``None`` for a user's own puzzle."""
    index: int | None = None
    options: Options | None = None

    def verdict_in_words(self) -> str:
        """Say what was proven and under which rule, as in "is proven unique with every cell used"."""
        return f"{_VERDICTS[self.outcome.verdict]} {self.kind.terms(self.puzzle)}".rstrip()

    def looks_ahead(self) -> bool:
        """Whether solving it takes a what-if: supposing something, and following that to a dead end."""
        grade = self.outcome.grade
        return grade is not None and grade.level in self.kind.what_if_tiers

    def promise(self) -> str:
        """What a sheet may promise of the puzzle; empty unless it is unique."""
        if self.outcome.verdict != "unique":
            return ""
        if self.outcome.grade is None:
            return "It has one answer."
        return "One answer; it takes looking ahead." if self.looks_ahead() else "One answer, no guessing."

    def printed_rules(self) -> tuple[str, ...]:
        """The sentences that a sheet must print with the puzzle.

        They are the instructions, the facts that its level rests on, the promise, and how to read a hidden message.
        """
        facts = self.kind.brief_facts(self.puzzle) if self.outcome.grade else ()
        sentences = *self.kind.instructions(self.puzzle), *facts, self.promise(), self.kind.how_to_read(self.puzzle)
        return tuple(filter(None, sentences))

    def message(self) -> str:
        """The hidden message, spelt from the proven answer; empty if there is no message, or no unique answer."""
        return self.kind.message(self.puzzle, self.outcome.answers[0]) if self.outcome.verdict == "unique" else ""
