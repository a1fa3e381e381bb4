"""An answer of any kind as a text picture."""

from __future__ import annotations

from etchlink.puzzles.model import Cell, Puzzle

Shapes = set[frozenset[Cell]]
"""Marked cells, and links as their two cells."""

_UP, _RIGHT, _DOWN, _LEFT = (-1, 0), (0, 1), (1, 0), (0, -1)
_JOINTS: dict[tuple[Cell, ...], str] = {
    (_RIGHT, _LEFT): "─",
    (_UP, _DOWN): "│",
    (_RIGHT, _DOWN): "┌",
    (_DOWN, _LEFT): "┐",
    (_UP, _RIGHT): "└",
    (_UP, _LEFT): "┘",
}


def picture(text: str, puzzle: Puzzle, answer: Shapes, differing: Shapes) -> str:
    """Draw an answer as text, with the rows and columns numbered.

    A link is a line, and a marked cell without links is in [ ]. What is ``differing`` from another answer is a heavy
    line, or in < >. Where the puzzle's plain ``text`` is a grid, its cells show through.
    """
    signs = _signs(text, puzzle)
    pitch = max(len(sign) for row in signs for sign in row) + 3
    has_links = any(len(shape) > 1 for shape in answer)

    def line(cell: Cell, step: Cell) -> str:
        """The character for the link from a cell to its neighbour, or a space if there is no such link."""
        link = frozenset((cell, (cell[0] + step[0], cell[1] + step[1])))
        if link not in answer:
            return " "
        light, heavy = "│┃" if step in (_UP, _DOWN) else "─━"
        return heavy if link in differing else light

    def drawn(cell: Cell) -> str:
        """The text for one cell: its sign or joint, and what lies to its left and right."""
        sign = signs[cell[0]][cell[1]]
        exits = tuple(step for step in (_UP, _RIGHT, _DOWN, _LEFT) if line(cell, step) != " ")
        before, after = line(cell, _LEFT), line(cell, _RIGHT)
        if exits and sign == ".":
            sign = _JOINTS.get(exits, "o")
        elif not exits and frozenset([cell]) in answer:
            before, after = "<>" if frozenset([cell]) in differing else "[]"
        return (before + sign + after).ljust(pitch, line(cell, _RIGHT))

    columns = range(puzzle.width)
    lines = ["     " + "".join(f"{column + 1:<{pitch}}" for column in columns), ""]
    for row in range(puzzle.height):
        lines.append(f"{row + 1:>3} " + "".join(drawn((row, column)) for column in columns))
        if has_links:
            lines.append("     " + "".join(line((row, column), _DOWN).ljust(pitch) for column in columns))
    return "\n".join(line.rstrip() for line in lines).rstrip()


def _signs(text: str, puzzle: Puzzle) -> list[list[str]]:
    """The sign of each cell in the puzzle's text, or a dot for each if the text is no grid."""
    rows = [line.split() if " " in line else list(line) for line in text.split("\n")]
    is_grid = list(map(len, rows)) == [puzzle.width] * puzzle.height
    return rows if is_grid else [["."] * puzzle.width] * puzzle.height
