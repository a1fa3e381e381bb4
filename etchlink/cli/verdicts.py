"""What `solve` prints for one puzzle."""

from __future__ import annotations

from collections.abc import Iterator

from etchlink.base.progress import Progress, by_share
from etchlink.errors import counted
from etchlink.puzzles.entry import Entry
from etchlink.puzzles.model import Verdict, cell_name
from etchlink.puzzles.picture import picture
from etchlink.puzzles.records import Unproven, json_line
from etchlink.puzzles.solutions import Solution, answer_shapes, solution_of

_MEANINGS: dict[Verdict, str] = {
    "unique": "It has exactly one answer.",
    "multiple": "It has more than one answer.",
    "none": "It has no answer.",
    "undecided": "The proof ran out of steps before it could count the answers.",
}
_CELLS_NAMED = 6


def judge(named: tuple[str, Unproven], *, explain: bool, as_json: bool, progress: Progress) -> tuple[Verdict, str]:
    """Prove a puzzle, which comes with the name of its source. Returns its verdict, and the text to print for it."""
    name, found = named
    with by_share(progress, "Proof") as spent:
        entry = found.prove(spent)
    solution = solution_of(entry, explain)
    report = json_line({**solution, "source": name}) if as_json else "\n".join(_report(name, entry, solution))
    return solution["verdict"], report


def _report(name: str, entry: Entry, solution: Solution) -> Iterator[str]:
    """The lines for a person: the verdict, the grade, any steps, a picture of each answer, and where two differ."""
    verdict, grade = solution["verdict"], entry.outcome.grade
    terms = "".join(f", {key} {value}" for key, value in entry.kind.keys(entry.puzzle).items() if key != "url")
    yield f"{name}: {verdict} ({entry.kind.title} {entry.puzzle.width}×{entry.puzzle.height}{terms})"
    if grade:
        yield f"{_MEANINGS[verdict]} Difficulty: {grade.level}, score {grade.score}."
    elif verdict == "unique":
        yield f"{_MEANINGS[verdict]} The deductions do not finish it, so it has no level."
    else:
        yield _MEANINGS[verdict]
    yield from solution["notes"]
    if "steps" in solution:
        yield from _steps(solution)
    answers = [answer_shapes(entry, number) for number in range(len(solution["answers"]))]
    # A shape is a mark in one cell, or a link between two.
    differing = answers[0] ^ answers[1] if len(answers) > 1 else set()
    for number, answer in enumerate(answers, 1):
        yield f"\nAnswer {number}:" if differing else ""
        yield picture(solution["text"], entry.puzzle, answer, differing)
    if cells := solution["differences"]:
        names = "; ".join(cell_name((row, column)) for row, column in cells[:_CELLS_NAMED])
        more = f"; and {len(cells) - _CELLS_NAMED} more" if len(cells) > _CELLS_NAMED else ""
        sign = "heavy lines" if any(len(shape) > 1 for shape in differing) else "< >"
        yield f"\nThey differ in {counted(len(cells), 'cell')}, shown by {sign}: {names}{more}."


def _steps(solution: Solution) -> Iterator[str]:
    """The lines of ``--explain``: the facts to start from, and each deduction with its number."""
    yield ""
    yield from solution["facts"]
    steps = solution["steps"]
    digits = len(str(len(steps)))
    for number, step in enumerate(steps, 1):
        yield f"{number:>{digits}}. [{step['tier']}] {step['text']}"
    if solution["difficulty"] is None:
        yield "The deductions go no further." if steps else "No deduction applies."
