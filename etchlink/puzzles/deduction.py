"""The ranked-rule loop, grading and the repair loop, for every kind."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import partial
from typing import Generic, Protocol, TypeVar

from etchlink.puzzles.model import LEVELS, Grade, Level, Mark, Sketch, Step, Words, levels_up_to

TIER_POINTS: dict[Level, int] = {"easy": 1, "medium": 4, "hard": 12, "expert": 30}


class Position(Protocol):
    """A part-solved puzzle."""

    def open_count(self) -> int:
        """How much is still undecided; 0 when the puzzle is finished."""


S = TypeVar("S", bound=Position)
B = TypeVar("B")

Finding = tuple[Iterable[Mark], Words] | tuple[Iterable[Mark], Words, Callable[[], Sketch]]
"""The marks that a rule has just made, why they hold, and perhaps how to sketch that.

The functions among these are called later, so they may use only what further steps leave as it is.
"""


@dataclass(frozen=True)
class Rule(Generic[S]):
    name: str
    tier: Level
    apply: Callable[[S], Finding | None]
    """Makes one deduction in place, or returns ``None`` and changes nothing."""
    lesson: str = ""
    """What the deduction is, in one general sentence for a page that teaches it."""


@dataclass(frozen=True)
class Deduction(Generic[S]):
    position: S
    steps: list[Step]

    @property
    def level(self) -> Level:
        """The highest tier used. A rule is tried only once all simpler ones stall, so no lower level gets as far."""
        return max({step.tier for step in self.steps}, key=LEVELS.index, default="easy")

    def grade(self, bonus: int = 0) -> Grade | None:
        """Grade the puzzle by the steps that it took; ``None`` unless the rules finished it.

        ``bonus`` is added to the score, for whatever else the kind knows to make its puzzles harder.
        """
        if self.position.open_count():
            return None
        tiers = [step.tier for step in self.steps]
        score = bonus + sum(TIER_POINTS[tier] for tier in tiers)
        return Grade(self.level, score, {tier: tiers.count(tier) for tier in LEVELS})


def deduce(position: S, rules: Iterable[Rule[S]], level: Level = "expert") -> Deduction[S]:
    """Apply the first rule that applies, again and again, until the puzzle is finished or ``level``'s rules stall."""
    allowed = [rule for rule in rules if rule.tier in levels_up_to(level)]
    steps = []
    while position.open_count():
        for rule in allowed:
            if finding := rule.apply(position):
                marks, words, *sketch = finding
                steps.append(Step(rule.name, rule.tier, tuple(marks), partial(capitalised, words), *sketch))
                break
        else:
            break  # No rule applies.
    return Deduction(position, steps)


def worded(words: Words) -> str:
    """The sentence itself, whether it was given as text or as a function that words it."""
    return words if isinstance(words, str) else words()


def capitalised(words: Words) -> str:
    """Start each sentence with a capital. Rules build them from phrases such as "row 3", which may come first."""
    return re.sub(r"(?:^|\. )[a-z]", lambda start: start[0].upper(), worded(words))


def without_idle_steps(chain: list[B], still_fails: Callable[[list[B]], object]) -> list[B]:
    """Shorten a what-if's chain of steps, by dropping each one without which it still fails."""
    for place in reversed(range(len(chain))):
        if still_fails(shorter := chain[:place] + chain[place + 1 :]):
            chain = shorter
    return chain


def repair(
    draft: B,
    attempt: Callable[[B], Deduction[S]],
    change: Callable[[B, Deduction[S]], B | None],
    budget: int,
) -> tuple[B, Deduction[S]]:
    """Change a draft near where the rules stall, keeping each change that leaves no more open than before.

    ``change`` proposes a new draft, or ``None`` for a wasted try. Returns the best draft after at most ``budget``
    tries; it is finished if nothing in its deduction is open.
    """
    best = attempt(draft)
    for _ in range(budget):
        if not best.position.open_count():
            break
        if (proposal := change(draft, best)) is not None:
            trial = attempt(proposal)
            if trial.position.open_count() <= best.position.open_count():
                draft, best = proposal, trial
    return draft, best
