"""A sheet's puzzles as plain data for the page to play on, with every deduction worked out beforehand.

Each kind's face gives its rules: see ``faces/game_rules.py``. ``render/formats/play/types.d.ts`` describes each key.
"""

from __future__ import annotations

import hashlib
from collections.abc import Iterator, Sequence
from dataclasses import asdict, replace

import shapely

from etchlink.base.values import Data
from etchlink.design.items import Puzzle
from etchlink.design.model import Design
from etchlink.design.settling import entry_of
from etchlink.errors import InputError
from etchlink.puzzles.entry import Entry
from etchlink.puzzles.kinds import lessons_of
from etchlink.puzzles.model import Mark, Sketch, cell_name
from etchlink.puzzles.teaching import rule_title, teaching_of
from etchlink.sheets.faces import face_of
from etchlink.sheets.faces.game_rules import place_of
from etchlink.sheets.items.puzzle import answer_marks, field_in, rules_of
from etchlink.sheets.items.setter import Placed
from render.formats.svg import path_data
from render.ink.model import Box, Ink, Layer, Line


def game_data(puzzles: Sequence[tuple[Puzzle, Placed]], design: Design, overlay: Ink) -> Data:
    """The data of each puzzle. ``overlay`` has all their answers, and each is given its share of those strokes."""
    windows = [placed.window.polygon for _, placed in puzzles]

    def owner(stroke: Line) -> int:
        """The index of the puzzle whose window holds the stroke. One in a legend's blanks is the first puzzle's."""
        return int(shapely.contains_xy(windows, *stroke.mean(axis=0)).argmax())

    def share(number: int) -> list[Layer]:
        return [
            replace(layer, strokes=tuple(stroke for stroke in layer.strokes if owner(stroke) == number))
            for layer in overlay.layers
        ]

    return {
        "puzzles": [
            _puzzle_data(item, field_in(item, placed.box, design).box, share(number))
            for number, (item, placed) in enumerate(puzzles)
        ]
    }


def _puzzle_data(item: Puzzle, box: Box, overlay: Sequence[Layer]) -> Data:
    """All that the page needs of one puzzle, whose cells lie in ``box`` and whose answer ``overlay`` draws."""
    entry = entry_of(item)
    kind, puzzle, outcome, face = entry.kind, entry.puzzle, entry.outcome, face_of(entry.kind)
    if not outcome.answers:
        raise InputError(f"The puzzle {entry.verdict_in_words()}, so it cannot be played. Choose another format.")
    answer = answer_marks(entry)
    level = outcome.grade.level if outcome.grade else ""
    colours = {layer.pen.name: layer.pen.colour for layer in overlay}
    # Pages of 0.2.0 kept a player's progress under the digest of this text, so it must not change.
    identity = f"{kind.name} {kind.keys(puzzle)} {kind.text(puzzle)} {entry.message()}"
    return asdict(face.game_rules(puzzle)) | {
        "id": hashlib.sha256(identity.encode()).hexdigest()[:16],
        "name": kind.title_of(puzzle),
        "about": " · ".join(filter(None, (f"{puzzle.width}×{puzzle.height}", kind.variant(puzzle), level))),
        "rules": f"{rules_of(item)} {kind.how_to_read(puzzle)}".strip(),
        "facts": " ".join(kind.facts(puzzle)),
        "glossary": teaching_of(kind).glossary([puzzle]),
        "legend": face.sketch_legend,
        "lessons": {rule_title(rule): lesson for rule, lesson in lessons_of(kind).items()},
        "box": box,
        "rim": face.rim,
        "columns": puzzle.width,
        "rows": puzzle.height,
        "unique": outcome.verdict == "unique",
        "answer": [place_of(puzzle, mark.cell, mark.to) for mark in answer],
        "steps": [
            {
                "title": rule_title(rule),
                "words": words,
                "marks": [(place_of(puzzle, mark.cell, mark.to), mark.on) for mark in marks],
                "sketch": sketch,
            }
            for rule, words, marks, sketch in _steps(entry, answer)
        ],
        "message": entry.message(),
        "colours": [colours.get(pen) for pen in face.pair_pens(puzzle)],
        "overlay": [
            {"colour": layer.pen.colour, "width": layer.pen.width, "path": "".join(path_data(layer.strokes))}
            for layer in overlay
            if layer.strokes
        ],
    }


def _steps(entry: Entry, answer: Sequence[Mark]) -> Iterator[tuple[str, str, Sequence[Mark], Sketch]]:
    """The rule, words, marks and sketch of each deduction. If they stall, the answer follows a mark at a time."""
    for step in entry.kind.steps(entry.puzzle):
        yield step.rule, step.explain(), step.marks, step.sketch()
    if entry.outcome.verdict == "unique" and entry.outcome.grade is None:
        links = [mark for mark in answer if mark.to]
        for mark in links or answer:
            cell = cell_name(mark.cell)
            what = f"joins {cell} to {cell_name(mark.to)}" if mark.to else f"uses {cell}"
            yield "no-deduction", f"From here it takes trial and error. The answer {what}.", (mark,), ()
