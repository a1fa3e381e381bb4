"""Remakes docs/deductions.md and its pictures: ``python -m gallery.deductions``.

The examples are those that a book teaches from.
"""

from __future__ import annotations

import io
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

import numpy as np
from PIL import Image

from etchlink.puzzles.kinds import KIND_NAMES, kind_named, lessons_of
from etchlink.puzzles.model import Step
from etchlink.puzzles.teaching import teaching_of
from etchlink.sheets.faces import face_of
from etchlink.sheets.faces.face import GRID_PEN, PUZZLE_PEN, PlayingField, Rim
from etchlink.sheets.items.puzzle import step_outline
from render.formats.png import to_png
from render.ink.lettering import letter
from render.ink.model import Ink, Layer, Line, Pen, Shape, Widths
from render.ink.visible import visible_lines

DOCS = Path(__file__).parents[1] / "docs"
CELL, PEN_WIDTH, DPI = 12.0, 0.3, 150
PIXELS_A_CELL = 44
"""As the page shows them."""
INKS = {
    GRID_PEN: "#a9b4ba",
    "outline": "#f5b01a",
    PUZZLE_PEN: "#15191c",
    "new": "#d6212b",
    "earlier": "#0b7f8f",
    "numbers": "#77838a",
}
"""In the order of drawing."""
COLOURS = 48


INTRODUCTION = """\
<!-- Made by `python -m gallery.deductions`. Edit gallery/deductions.py, not this page. -->
# Deductions

These are all the deductions that [grade puzzles and give hints](puzzles.md#levels), in the order in which they are
tried. Each picture is a real position, and the quotation is what `etchlink solve --explain` says there.

Clues are black, and the marks of earlier steps are blue. The new step is red, in a yellow outline. A cross rules out a
cell or a side. The small grey figures number the rows and columns.
"""
LEGENDS = {
    "numberlink": "In a hint, *the 1* is a printed number, and *the tip of path 1* is as far as it has been drawn. "
    "A *loose end* is the tip of a line that has no number yet. The rules `no-touching` and `corner` are used only "
    "where no path can touch itself, as in every generated puzzle. In `corner`, a blocked cell stops a turn from "
    "repeating, as a number does. `stranded-cell` and `pocket` are used only where every cell must be filled. "
    "The rules are in [Numberlink](numberlink.md).",
    "tracks": "A ring marks a *loose end*: track whose shape is not yet known. The black "
    "figures are the counts. The rules are in [Train Tracks](tracks.md).",
    "queens": "A queen is drawn as an LED, and a cell is *open* until it has one or a cross. A region is named by its "
    "first cell in reading order. The rules are in [Queens and Star Battle](queens.md).",
}


@dataclass(frozen=True)
class Example:
    kind: str
    rule: str
    puzzle: Any
    steps: Sequence[Step]


EXAMPLES = [
    Example(kind.name, one.rule, *one.worked(kind))
    for kind in map(kind_named, KIND_NAMES)
    for one in teaching_of(kind).examples
    if not one.reverse
]


def picture_name(example: Example) -> str:
    return f"pictures/{example.kind}-{example.rule.replace(' ', '-')}.png"


def picture(example: Example) -> Image.Image:
    puzzle, face = example.puzzle, face_of(kind_named(example.kind))
    field, width, height = _page(example)
    marks = [mark for step in example.steps for mark in step.marks]
    after = face.marks(puzzle, field, marks)
    before = face.marks(puzzle, field, marks[: -len(example.steps[-1].marks)])
    # A face joins marks into whole traces. So all are drawn in the new colour, and the earlier ones again on top.
    overlays = {
        "outline": [step_outline(example.steps[-1], field)],
        "new": after,
        "earlier": _without_lost_rings(before, after),
        "numbers": _numbers(field, face.rim),
    }
    lines = visible_lines(face.clues(puzzle, field), Widths.all(PEN_WIDTH))
    for name, shapes in overlays.items():
        lines |= visible_lines([replace(shape, pen=name) for shape in shapes], Widths.all(PEN_WIDTH))
    layers = tuple(
        Layer(Pen(name, colour, PEN_WIDTH * (1.6 if name in ("new", "earlier") else 1)), tuple(lines[name]), number)
        for number, (name, colour) in enumerate(INKS.items(), 1)
        if name in lines
    )
    with Image.open(io.BytesIO(to_png(Ink(width, height, "#ffffff", layers), DPI))) as drawn:
        return drawn.convert("RGB").quantize(COLOURS, Image.Quantize.FASTOCTREE)


def _without_lost_rings(before: list[Shape], after: list[Shape]) -> list[Shape]:
    """A ring stands for track of unknown shape, and goes when the step draws that track."""
    kept = {line.tobytes() for shape in after for line in shape.lines}

    def lasts(line: Line) -> bool:
        return line.tobytes() in kept or not np.allclose(line[0], line[-1])

    return [replace(shape, lines=tuple(filter(lasts, shape.lines))) for shape in before]


def _page(example: Example) -> tuple[PlayingField, float, float]:
    """The cells, and the width and height of a page with room to number them on the left and below."""
    rim, columns, rows = face_of(kind_named(example.kind)).rim, example.puzzle.width, example.puzzle.height
    field = PlayingField((rim.left + 0.6) * CELL, (rim.top + 0.15) * CELL, CELL, columns, rows, PEN_WIDTH)
    return field, field.box.right + (rim.right + 0.15) * CELL, field.box.bottom + (rim.bottom + 0.6) * CELL


def _numbers(field: PlayingField, rim: Rim) -> list[Shape]:
    left, bottom = field.left - (rim.left + 0.3) * CELL, field.box.bottom + (rim.bottom + 0.3) * CELL
    places = [(row, left, field.centre((row, 0))[1]) for row in range(field.rows)]
    places += [(column, field.centre((0, column))[0], bottom) for column in range(field.columns)]
    return [letter(str(index + 1), x, y, 0.22 * CELL, "numbers") for index, x, y in places]


def page() -> str:
    parts = [INTRODUCTION]
    for name in KIND_NAMES:
        parts.append(f"## {kind_named(name).title}\n\n{LEGENDS[name]}\n")
        lessons = lessons_of(kind_named(name))
        for example in (example for example in EXAMPLES if example.kind == name):
            step, width = example.steps[-1], round(_page(example)[1] / CELL * PIXELS_A_CELL)
            parts.append(
                f"### `{example.rule}` ({step.tier})\n\n{lessons[example.rule]}\n\n"
                f'<img src="{picture_name(example)}" width="{width}" '
                f'alt="A position in which {example.rule} applies">\n\n'
                f"> {step.explain()}\n"
            )
    return "\n".join(parts)


def main() -> None:
    (DOCS / "pictures").mkdir(exist_ok=True)
    for example in EXAMPLES:
        picture(example).save(DOCS / picture_name(example), optimize=True)
    (DOCS / "deductions.md").write_text(page(), encoding="utf-8")


if __name__ == "__main__":
    main()
