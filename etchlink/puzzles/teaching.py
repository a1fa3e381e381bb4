"""What a book needs of a kind to teach it and to choose its hints."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, field
from importlib import import_module
from typing import Any, Generic

from etchlink.puzzles.kind import AnyKind, Kind, P
from etchlink.puzzles.model import Reading, Step


@dataclass(frozen=True)
class Example:
    """A small puzzle that needs one deduction. It is written out, so that it does not depend on a generator."""

    rule: str
    text: str
    """The puzzle, with ``/`` between its rows."""
    reading: Reading = field(default_factory=dict)
    reverse: str = ""
    """If it shows its rule the other way round, the lesson for that."""

    @property
    def name(self) -> str:
        return f"{self.rule}, reversed" if self.reverse else self.rule

    def worked(self, kind: Kind[P]) -> tuple[P, Sequence[Step]]:
        """Read the puzzle, and give it with its steps up to the first use of the rule."""
        [puzzle] = kind.read(self.text.replace("/", "\n"), self.reading)
        steps = kind.steps(puzzle)
        return puzzle, steps[: [step.rule for step in steps].index(self.rule) + 1]


class Teaching(Generic[P]):
    """A kind's ``teaching.py`` exports an instance as ``TEACHING``."""

    examples: tuple[Example, ...]
    """One for each deduction, simplest first."""
    words: str
    """What the words in the sentences of its steps mean."""
    routine: tuple[str, ...]
    """The deductions that only follow what is drawn already."""

    def glossary(self, puzzles: Sequence[P]) -> str:
        """What a reader must know to follow the steps of these puzzles."""
        return self.words

    def is_obvious(self, puzzle: P, step: Step) -> bool:
        """Whether the step is not worth a hint."""
        return step.rule in self.routine


def teaching_of(kind: AnyKind) -> Teaching[Any]:
    """Import the kind's ``TEACHING``."""
    teaching: Teaching[Any] = import_module(f"etchlink.puzzles.{kind.name}.teaching").TEACHING
    return teaching


def rule_title(rule: str) -> str:
    """A deduction's name as a heading: ``short-what-if`` is "Short what-if"."""
    return rule.replace("-", " ").replace("what if", "what-if").replace("x wing", "x-wing").capitalize()
