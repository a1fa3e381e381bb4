"""Numberlink behind the interface that all kinds share."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import replace
from itertools import pairwise, product
from typing import Any, NamedTuple, cast

import msgspec

from etchlink.base.chance import Chance
from etchlink.errors import InputError
from etchlink.puzzles.entry import Entry
from etchlink.puzzles.kind import Kind
from etchlink.puzzles.model import Answer, Cell, Mark, Options, Outcome, Reading, Step
from etchlink.puzzles.numberlink import forms, generator, solver, url
from etchlink.puzzles.numberlink.message import Paths, hide, how_to_read, spell, tidied, with_letters
from etchlink.puzzles.numberlink.options import ramp, settle, unrouted
from etchlink.puzzles.numberlink.puzzle import CoverRule, Letter, Numberlink


class _RuleWords(NamedTuple):
    variant: str
    instruction: str
    terms: str


_RULE_WORDS: dict[CoverRule, _RuleWords] = {
    "cover": _RuleWords("", "Use every {cell}.", "with every cell used"),
    "free": _RuleWords("gaps allowed", "Cells may stay empty.", "where cells may stay empty"),
    "no-touch": _RuleWords("no touching", "Use every {cell}, and let no path touch itself.", "under the no-touch rule"),
}


class _Additions(msgspec.Struct):
    holes: frozenset[Cell] = frozenset()
    letters: tuple[Letter, ...] = ()
    blanks: str = ""


class NumberlinkKind(Kind[Numberlink]):
    name = "numberlink"
    title = "Numberlink"
    can_be_unrouted = True
    what_if_tiers = ("hard", "expert")

    def variant(self, puzzle: Numberlink) -> str:
        return _RULE_WORDS[puzzle.rule].variant

    def terms(self, puzzle: Numberlink) -> str:
        return _RULE_WORDS[puzzle.rule].terms

    def settle(self, options: Options) -> Options:
        return settle(options)

    def ramp(self, options: Options, count: int) -> list[Options]:
        return ramp(options, count)

    def generate(self, options: Options, chance: Chance) -> tuple[Numberlink, Outcome]:
        return generator.generate(settle(options), chance)

    def solve(self, puzzle: Numberlink) -> Outcome:
        return solver.solve(puzzle)

    def steps(self, puzzle: Numberlink) -> Sequence[Step]:
        return solver.steps(puzzle)

    def marks(self, puzzle: Numberlink, answer: Answer) -> tuple[Mark, ...]:
        paths = cast(Paths, answer)
        return tuple(Mark(min(link), max(link), True) for path in paths for link in pairwise(path))

    def likeness(self, text: str) -> float:
        return forms.likeness(text)

    def read(self, text: str, reading: Reading) -> list[Numberlink]:
        return forms.read(text, reading)

    def text(self, puzzle: Numberlink) -> str:
        return forms.write(puzzle)

    def keys(self, puzzle: Numberlink) -> dict[str, str | int]:
        address = url.to_url(puzzle)
        return {"rule": puzzle.rule, "url": address} if address else {"rule": puzzle.rule}

    def additions(self, puzzle: Numberlink) -> dict[str, Any]:
        holes, letters = sorted(map(list, puzzle.holes)), list(map(list, puzzle.letters))
        return {
            key: value for key, value in (("holes", holes), ("letters", letters), ("blanks", puzzle.blanks)) if value
        }

    def with_additions(self, puzzle: Numberlink, record: Mapping[str, Any]) -> Numberlink:
        stored = msgspec.convert(record, _Additions)
        if not stored.holes <= puzzle.blocked:
            raise InputError("`holes` has a cell that is not blocked")
        return with_letters(replace(puzzle, holes=stored.holes), stored.letters, stored.blanks)

    def unrouted(self, options: Options, needs_address: bool) -> Options:
        return unrouted(options, needs_address)

    def check_message(self, message: str) -> None:
        tidied(message)

    def with_message(self, entry: Entry, message: str) -> Entry:
        if entry.outcome.verdict != "unique":
            raise InputError(f"A message needs one answer, but this puzzle {entry.verdict_in_words()}. Leave it out.")
        puzzle, answer = cast(Numberlink, entry.puzzle), cast(Paths, entry.outcome.answers[0])
        puzzle, answer = hide(puzzle, answer, message, Chance("message", self.fingerprint(puzzle)))
        return replace(entry, puzzle=puzzle, outcome=replace(entry.outcome, answers=(answer,)))

    def message(self, puzzle: Numberlink, answer: Answer) -> str:
        return spell(puzzle, cast(Paths, answer))

    def how_to_read(self, puzzle: Numberlink) -> str:
        return how_to_read(puzzle) if puzzle.letters else ""

    def fingerprint(self, puzzle: Numberlink) -> str:
        return min(_view(puzzle, *symmetry) for symmetry in product((False, True), repeat=3))

    def instructions(self, puzzle: Numberlink) -> tuple[str, ...]:
        clues = "numbers" if all(pair.label.isdecimal() for pair in puzzle.pairs) else "labels"
        return (
            f"Join each pair of matching {clues} with a path.",
            "Paths run across and down, and never cross or share a cell.",
            _RULE_WORDS[puzzle.rule].instruction.format(
                cell="open cell" if puzzle.blocked - puzzle.outside else "cell"
            ),
        )

    def facts(self, puzzle: Numberlink) -> tuple[str, ...]:
        if puzzle.rule == "no-touch" or not solver.is_guaranteed(puzzle):
            return ()
        no_touching = "No path touches itself: where two of its cells share a side, it runs from one to the other."
        return (no_touching,) if puzzle.rule == "cover" else ("The answer leaves no cell empty.", no_touching)

    def brief_facts(self, puzzle: Numberlink) -> tuple[str, ...]:
        return tuple(f"{fact.partition(':')[0].rstrip('.')}." for fact in self.facts(puzzle))


def _view(puzzle: Numberlink, upside_down: bool, mirrored: bool, transposed: bool) -> str:
    """The puzzle without its labels, under one of the eight symmetries of a square."""

    def moved(cell: Cell) -> Cell:
        row = puzzle.height - 1 - cell[0] if upside_down else cell[0]
        column = puzzle.width - 1 - cell[1] if mirrored else cell[1]
        return (column, row) if transposed else (row, column)

    size = (puzzle.height, puzzle.width) if transposed else (puzzle.width, puzzle.height)
    pairs = sorted(sorted((moved(pair.start), moved(pair.end))) for pair in puzzle.pairs)
    return f"{size} {pairs} {sorted(map(moved, puzzle.blocked))}"


KIND = NumberlinkKind()
