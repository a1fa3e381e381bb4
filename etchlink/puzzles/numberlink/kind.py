"""Numberlink behind the interface that all kinds share."""

from __future__ import annotations

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import replace
from typing import Any, cast

import msgspec

from etchlink.base.chance import Chance
from etchlink.errors import InputError
from etchlink.puzzles.entry import Entry
from etchlink.puzzles.geometry import Symmetry
from etchlink.puzzles.grids import TypedGrid
from etchlink.puzzles.kind import Kind
from etchlink.puzzles.model import MAX_READ_SIDE, Answer, Cell, Mark, Reading, links_along
from etchlink.puzzles.numberlink import forms as reader
from etchlink.puzzles.numberlink import generator, options, solver
from etchlink.puzzles.numberlink.message import hide, how_to_read, spell, tidied, with_letters
from etchlink.puzzles.numberlink.puzzle import Letter, Numberlink
from etchlink.puzzles.numberlink.rules import RULES
from etchlink.puzzles.numberlink.url import to_url

_VARIANTS = {"free": "gaps allowed", "no-touch": "no touching"}
_TERMS = {"cover": "with every cell used", "free": "where cells may stay empty", "no-touch": "under the no-touch rule"}
_INSTRUCTIONS = {
    "cover": "Use every {cell}.",
    "free": "Cells may stay empty.",
    "no-touch": "Use every {cell}, and let no path touch itself.",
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

    forms = reader.FORMS
    rules = RULES

    settle = staticmethod(options.settle)
    ramp = staticmethod(options.ramp)
    unrouted = staticmethod(options.unrouted)
    make = staticmethod(generator.generate)
    solve = staticmethod(solver.solve)
    steps = staticmethod(solver.steps)
    puzzle_from = staticmethod(reader.puzzle_from)
    text = staticmethod(reader.write)
    url = staticmethod(to_url)
    message = staticmethod(spell)
    how_to_read = staticmethod(how_to_read)

    def variant(self, puzzle: Numberlink) -> str:
        return _VARIANTS.get(puzzle.rule, "")

    def terms(self, puzzle: Numberlink) -> str:
        return _TERMS[puzzle.rule]

    def marks(self, puzzle: Numberlink, answer: Answer) -> tuple[Mark, ...]:
        return tuple(mark for path in answer for mark in links_along(path))

    def read(self, text: str, reading: Reading) -> list[Numberlink]:
        """Read a record's text. It has no titles, so each line is a row, even one that a file would doubt."""
        rows = [tuple(line.split(" ")) for line in text.split("\n")]
        width = len(rows[0])
        if 1 < width <= MAX_READ_SIDE and len(rows) <= MAX_READ_SIDE and all(len(row) == width for row in rows):
            with suppress(InputError):
                return [self.puzzle_from(TypedGrid(rows, range(1, len(rows) + 1)), reading)]
        return super().read(text, reading)

    def reading_of(self, puzzle: Numberlink) -> Reading:
        return {"rule": puzzle.rule}

    def additions(self, puzzle: Numberlink) -> dict[str, Any]:
        own = {
            "holes": sorted(puzzle.holes),
            "letters": puzzle.letters,
            "blanks": puzzle.blanks,
        }
        return {key: value for key, value in own.items() if value}

    def with_additions(self, puzzle: Numberlink, record: Mapping[str, Any]) -> Numberlink:
        stored = msgspec.convert(record, _Additions)
        if not stored.holes <= puzzle.blocked:
            raise InputError("`holes` has a cell that is not blocked")
        return with_letters(replace(puzzle, holes=stored.holes), stored.letters, stored.blanks)

    def check_message(self, message: str) -> None:
        tidied(message)

    def with_message(self, entry: Entry, message: str) -> Entry:
        if entry.outcome.verdict != "unique":
            raise InputError(f"A message needs one answer, but this puzzle {entry.verdict_in_words()}. Leave it out.")
        puzzle = cast(Numberlink, entry.puzzle)
        puzzle, answer = hide(puzzle, entry.outcome.answers[0], message, Chance("message", self.fingerprint(puzzle)))
        return replace(entry, puzzle=puzzle, outcome=replace(entry.outcome, answers=(answer,)))

    def image(self, puzzle: Numberlink, symmetry: Symmetry) -> str:
        """Write out the size, pairs and blocked cells as turned. It seeds messages, so it must not change."""
        size = (puzzle.height, puzzle.width) if symmetry.transposed else (puzzle.width, puzzle.height)
        pairs = sorted(symmetry.moved(pair.ends) for pair in puzzle.pairs)
        return f"{size} {pairs} {symmetry.moved(puzzle.blocked)}"

    def instructions(self, puzzle: Numberlink) -> tuple[str, ...]:
        clues = "numbers" if all(pair.label.isdecimal() for pair in puzzle.pairs) else "labels"
        return (
            f"Join each pair of matching {clues} with a path.",
            "Paths never run diagonally, cross or share a cell.",
            _INSTRUCTIONS[puzzle.rule].format(cell="open cell" if puzzle.blocked - puzzle.outside else "cell"),
        )

    def facts(self, puzzle: Numberlink) -> tuple[str, ...]:
        """State what the steps take for granted of a puzzle that has one answer even where cells may stay empty."""
        if puzzle.rule == "no-touch" or not solver.proof_of(puzzle).guaranteed:
            return ()
        no_touching = "No path runs beside itself: where two of its cells share a side, it runs from one to the other."
        return (no_touching,) if puzzle.rule == "cover" else ("The answer leaves no cell empty.", no_touching)

    def brief_facts(self, puzzle: Numberlink) -> tuple[str, ...]:
        """The ``facts``, each cut off at its colon."""
        return tuple(f"{fact.partition(':')[0].rstrip('.')}." for fact in self.facts(puzzle))


KIND = NumberlinkKind()
