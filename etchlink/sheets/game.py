"""A sheet's puzzles as plain data for the page to play on, with every deduction worked out beforehand.

place   a cell, or the link between two neighbours, as one number: its spot on a grid of half cells
count   some places, and how many of them may be on
join    two cells that one path must connect

The page's script knows no kind of puzzle: counts and joins are all the rules that it checks.
``render/formats/play/types.d.ts`` describes each key.
"""

from __future__ import annotations

import hashlib
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import asdict, replace
from typing import Any

from etchlink.errors import InputError
from etchlink.puzzles.entry import Entry
from etchlink.puzzles.model import Mark, cell_name
from etchlink.sheets.faces import face_of
from etchlink.sheets.faces.face import PAIR_PEN
from etchlink.sheets.faces.game_rules import place_of
from render.formats.svg import path_data
from render.ink.model import Box, Ink, Layer


def game_data(puzzles: Sequence[tuple[Entry, Box]], answer: Ink) -> dict[str, Any]:
    """``puzzles`` each have the box of their cells on the page, and ``answer`` is the overlay of them all."""
    return {"puzzles": [_puzzle_data(entry, box, answer) for entry, box in puzzles]}


def _puzzle_data(entry: Entry, box: Box, overlay: Ink) -> dict[str, Any]:
    kind, puzzle, outcome = entry.kind, entry.puzzle, entry.outcome
    if not outcome.answers:
        raise InputError(f"The puzzle {entry.verdict_in_words()}, so it cannot be played. Choose another format.")
    board, answer = face_of(kind).game_rules(puzzle), kind.marks(puzzle, outcome.answers[0])
    layers = _within(box, overlay.layers)
    level = outcome.grade.level if outcome.grade else ""
    identity = f"{kind.name} {kind.keys(puzzle)} {kind.text(puzzle)} {entry.message()}"
    return asdict(board) | {
        "id": hashlib.sha256(identity.encode()).hexdigest()[:16],
        "name": kind.title_of(puzzle),
        "about": " · ".join(filter(None, (f"{puzzle.width}×{puzzle.height}", kind.variant(puzzle), level))),
        "rules": " ".join(entry.printed_rules()),
        "box": [round(length, 3) for length in box],
        "rim": list(face_of(kind).rim),
        "columns": puzzle.width,
        "rows": puzzle.height,
        "unique": outcome.verdict == "unique",
        "answer": [place_of(puzzle, mark.cell, mark.to) for mark in answer],
        "steps": [
            {"words": words, "marks": [(place_of(puzzle, mark.cell, mark.to), mark.on) for mark in marks]}
            for words, marks in _steps(entry, answer)
        ],
        "message": entry.message(),
        "colours": _join_colours(layers, len(board.joins)),
        "overlay": [
            {"colour": layer.pen.colour, "width": layer.pen.width, "path": "".join(path_data(layer.strokes))}
            for layer in layers
        ],
    }


def _steps(entry: Entry, answer: Sequence[Mark]) -> Iterator[tuple[str, Sequence[Mark]]]:
    """The deductions; then, where they stall short of the one answer, the rest of it a mark at a time."""
    for step in entry.kind.steps(entry.puzzle):
        yield step.explain(), step.marks
    if entry.outcome.verdict == "unique" and entry.outcome.grade is None:
        has_links = any(mark.to for mark in answer)
        for mark in answer:
            if mark.to or not has_links:
                what = (
                    f"joins {cell_name(mark.cell)} to {cell_name(mark.to)}"
                    if mark.to
                    else f"uses {cell_name(mark.cell)}"
                )
                yield f"From here it takes trial and error. The answer {what}.", (mark,)


def _within(box: Box, layers: Iterable[Layer]) -> list[Layer]:
    """One puzzle's share of the overlay."""
    left, top, right, bottom = box.inset(-1).bounds
    shares = (
        replace(
            layer,
            strokes=tuple(line for line in layer.strokes if left < line[0, 0] < right and top < line[0, 1] < bottom),
        )
        for layer in layers
    )
    return [share for share in shares if share.strokes]


def _join_colours(layers: Sequence[Layer], joins: int) -> list[str | None]:
    by_name = {layer.pen.name: layer.pen.colour for layer in layers}
    return [by_name.get(f"{PAIR_PEN}{number + 1}") for number in range(joins)]
