"""The words that all puzzle kinds share.

puzzle   the clues on a grid, with the rule that they are to be read under
answer   a way to complete a puzzle
mark     one thing that a solver pencils in
step     one use of one deduction, with its marks and the sentences that explain it
tier     how hard a deduction is: easy, medium, hard or expert
level    how hard a puzzle is: the lowest tier whose deductions, with all easier ones, finish it
ramp     a run of puzzles that grow larger and harder; each size or level on the way is a rung
"""

from __future__ import annotations

from collections.abc import Callable, Sequence, Sized
from dataclasses import dataclass, field
from itertools import pairwise
from typing import Any, Literal, NamedTuple, Protocol, get_args

Cell = tuple[int, int]
"""Row and column, from 0. Messages count from 1."""

Path = tuple[Cell, ...]
Answer = tuple[Any, ...]
"""Paths of cells, or cells alone, as the kind has it; in JSON the same, as lists."""

Level = Literal["easy", "medium", "hard", "expert"]
LEVELS: tuple[Level, ...] = get_args(Level)

Verdict = Literal["unique", "multiple", "none", "undecided"]

Options = dict[str, Any]
"""What to generate, by the names in ``kinds.MAKING``. The kind chooses whatever is left out."""
Reading = dict[str, Any]
"""What the user says of a puzzle that its text may not, by the names in ``kinds.READING``."""

MAX_READ_SIDE = 100


def cell_name(cell: Cell) -> str:
    """Name a cell for people, who count from 1: (0, 2) is "row 1, column 3"."""
    return f"row {cell[0] + 1}, column {cell[1] + 1}"


def levels_up_to(top: Level) -> tuple[Level, ...]:
    return LEVELS[: LEVELS.index(top) + 1]


def verdict_of(answers: Sized, is_complete: bool) -> Verdict:
    """The verdict of a search for up to two answers, which may have run out of steps."""
    if len(answers) > 1:
        return "multiple"
    if not is_complete:
        return "undecided"
    return "unique" if answers else "none"


def rung(place: int, count: int, rungs: int) -> int:
    """Which rung of a ramp the puzzle at ``place`` of ``count`` stands on, from 0.

    Each rung gets an equal share of the puzzles. A ramp with fewer puzzles than rungs skips some evenly.
    """
    if count >= rungs:
        return place * rungs // count
    return place * (rungs - 1) // max(count - 1, 1)


class Puzzle(Protocol):
    """What shared code may ask of any kind's puzzle, which is a frozen dataclass."""

    @property
    def width(self) -> int: ...

    @property
    def height(self) -> int: ...


class Mark(NamedTuple):
    """A cell, or the link from it to the neighbour ``to``, is in the answer (``on``) or is ruled out."""

    cell: Cell
    to: Cell | None
    on: bool


def links_along(path: Sequence[Cell]) -> list[Mark]:
    """The marks that draw a path: one for each two cells that follow one another, upper or left cell first."""
    return [Mark(min(link), max(link), on=True) for link in pairwise(path)]


Sketch = Sequence[Sequence[tuple[float, float]]]
"""Lines through rows and columns, which may be halves. A line of one point singles out its cell."""


Words = str | Callable[[], str]
"""A sentence, or a function that words it. Generators take thousands of easy steps whose words nobody reads."""


class Step(NamedTuple):
    rule: str
    tier: Level
    marks: tuple[Mark, ...]
    explain: Callable[[], str]
    """Says why the marks hold."""
    sketch: Callable[[], Sketch] = list
    """Draws what those words suppose or count, if anything."""


@dataclass(frozen=True)
class Grade:
    level: Level
    score: int
    """Orders puzzles of one kind and level; higher is harder."""
    steps_by_tier: dict[Level, int]


@dataclass(frozen=True)
class Outcome:
    """What the prover and the deductions made of a puzzle. Plain data, so it can cross between processes."""

    verdict: Verdict
    answers: tuple[Answer, ...] = ()
    """Up to two."""
    grade: Grade | None = None
    """``None`` unless the puzzle is unique and the deductions finish it."""
    notes: tuple[str, ...] = ()
    """Sentences for the user, such as that another rule would give an answer."""
    measures: dict[str, int | float] = field(default_factory=dict)
    """Figures of the kind's own for the record, such as the pair count."""
