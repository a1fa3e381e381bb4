"""Puzzle records: the JSON that `generate` writes, one a line.

Reading takes only the clues, the rule and where the puzzle came from. A record's answer and difficulty are claims
that anyone can edit, so they are worked out again by ``Unproven.prove``.
"""

from __future__ import annotations

import json
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Annotated, Any, NotRequired, TypedDict, cast

import msgspec

from etchlink.base.mistakes import check_format
from etchlink.base.option import Option, parsed
from etchlink.errors import InputError, blaming, quoted
from etchlink.puzzles.entry import Entry
from etchlink.puzzles.kind import AnyKind
from etchlink.puzzles.kinds import MAKING, READING, kind_named
from etchlink.puzzles.model import Level, Options, Puzzle, Reading
from etchlink.puzzles.sat import Progress, reporting_to

FORMAT = 1


class Facts(TypedDict):
    """What a record and a verdict both say of a puzzle."""

    kind: str
    text: str
    rule: NotRequired[str]
    stars: NotRequired[int]
    url: NotRequired[str]
    holes: NotRequired[list[list[int]]]
    letters: NotRequired[list[list[int | str]]]
    blanks: NotRequired[str]
    difficulty: Level | None
    score: int | None
    steps_by_tier: dict[Level, int] | None
    measures: dict[str, int | float]


class Record(Facts):
    format: int
    seed: int | None
    index: int | None
    options: dict[str, Any] | None
    answer: list[Any] | None


@dataclass(frozen=True)
class Unproven:
    """A puzzle as it was read."""

    kind: AnyKind
    puzzle: Puzzle
    seed: int | None = None
    index: int | None = None
    options: Options | None = None

    def prove(self, progress: Progress | None = None) -> Entry:
        """Solve the puzzle afresh. A long proof calls ``progress`` now and then with the share of its budget spent."""
        with reporting_to(progress):
            return Entry(self.kind, self.puzzle, self.kind.solve(self.puzzle), self.seed, self.index, self.options)


_Whole = Annotated[int, msgspec.Meta(ge=0)]


class _Stored(msgspec.Struct):
    """The keys that are read. Others are passed over, so that a later release may add some."""

    kind: str
    text: str
    seed: _Whole | None = None
    index: _Whole | None = None
    options: Options | None = None


def facts_of(entry: Entry) -> Facts:
    """What both a record and a verdict say of a puzzle, as JSON data."""
    kind, puzzle, grade = entry.kind, entry.puzzle, entry.outcome.grade
    facts = {
        "kind": kind.name,
        "text": kind.text(puzzle),
        **kind.keys(puzzle),
        **kind.additions(puzzle),
        "difficulty": grade.level if grade else None,
        "score": grade.score if grade else None,
        "steps_by_tier": grade.steps_by_tier if grade else None,
        "measures": entry.outcome.measures,
    }
    return cast(Facts, as_json(facts))


def as_json(value: object) -> Any:
    """Copy a value as it would come back from JSON, with lists for tuples."""
    return json.loads(json.dumps(value))


def to_record(entry: Entry) -> Record:
    return {
        # The seed comes first so that a pack torn in its first line still holds it.
        "format": FORMAT,
        "seed": entry.seed,
        "index": entry.index,
        **facts_of(entry),
        "options": as_json(entry.options or None),
        "answer": as_json(next(iter(entry.outcome.answers), None)),
    }


def clues_of(entry: Entry) -> dict[str, Any]:
    """All that ``from_record`` needs of a puzzle's record, and nothing that gives its answer away."""
    record = dict(to_record(entry))
    keys = (
        "format",
        *_Stored.__struct_fields__,
        *entry.kind.reading_of(entry.puzzle),
        *entry.kind.additions(entry.puzzle),
    )
    return {key: record[key] for key in keys if record[key] is not None}


def json_line(value: object) -> str:
    """Write a value as one line of JSON in plain ASCII, without the line end."""
    return json.dumps(value, separators=(",", ":"))


def from_record(record: object, reading: Reading | None = None) -> Unproven:
    """The puzzle in a decoded record. What ``reading`` says overrides the record's own rule and stars."""
    if not isinstance(record, dict) or "format" not in record:
        raise InputError(f'This is not a puzzle record, which is a JSON object with "format": {FORMAT}.')
    check_format(record["format"], FORMAT)
    with _as_damage():
        stored = msgspec.convert(record, _Stored)
    kind = kind_named(stored.kind)
    reading = _options_in(record, READING) | (reading or {})
    options = None if stored.options is None else _options_in(stored.options, MAKING)
    with blaming("In the record's text"):
        puzzles = kind.read(stored.text.replace("\r\n", "\n"), reading)
    if len(puzzles) != 1:
        raise InputError(f"The record's text holds {len(puzzles)} puzzles. Give each a record of its own.")
    with _as_damage():
        return Unproven(kind, kind.with_additions(puzzles[0], record), stored.seed, stored.index, options)


@contextmanager
def _as_damage() -> Iterator[None]:
    """Report any fault in the block as damage to the record, cut to a readable length."""
    try:
        yield
    except (msgspec.ValidationError, UnicodeError, InputError) as error:
        raise InputError(f"{str(error).replace('`$.', '`')[:120]}. Correct the record or remove it.") from None


def _options_in(given: Options, options: Sequence[Option]) -> Options:
    """Parse the values that a record gives for ``options``. It may be a stranger's, so it must not name a file."""
    for option in options:
        if option.reads_file and isinstance(value := given.get(option.name), str) and value not in option.choices:
            raise InputError(f"The record's {option.name} names a file, {quoted(value)}. Remove that key.")
    return parsed({option.name: given.get(option.name) for option in options}, options)
