"""The ways in which a grid with no stated size could be meant otherwise than it is read.

Nothing is guessed. Each doubt is refused, with the way to settle it.
"""

from __future__ import annotations

from collections.abc import Callable

from etchlink.errors import InputError
from etchlink.puzzles.cells import Line, Rows, Signs, rows_of
from etchlink.puzzles.roles import is_rule

IsWhole = Callable[[Rows], bool]
"""Whether some rows could be a complete board."""

GIVE_SIZE = "put a line with the width and height above the grid."


def refuse_doubts(lines: list[Line], captions: list[Line], empties: Signs, is_whole: IsWhole) -> None:
    """Raise ``InputError`` if the grid in ``lines`` could be meant in another way.

    ``captions`` are the titles and comments beside it, and ``empties`` the kind's signs for an empty cell.
    """
    _refuse_two_boards(lines, is_whole)
    # A kind with no empty cells has square boards, so it notices a row too many by itself.
    if empties:
        _refuse_blank_edges(lines)
        _refuse_rule_as_row(lines, captions)
        _refuse_title_as_row(lines, empties, is_whole)
    _refuse_row_as_caption(lines, captions, is_whole)


def _refuse_two_boards(lines: list[Line], is_whole: IsWhole) -> None:
    """Refuse a grid that a gap, a blank line or a rule of dashes cuts into two whole boards."""
    rows = rows_of(lines)
    # First gather each way to cut it in two: at its only blank line, or, if it is no square, at a rule or a gap.
    breaks = [place for place in range(1, len(lines)) if lines[place].number > lines[place - 1].number + 1]
    halves = [(rows[:place], rows[place:]) for place in breaks if len(breaks) == 1]
    if len(rows) != len(rows[0]):
        halves += [(rows[:place], rows[place + 1 :]) for place, line in enumerate(lines) if is_rule(line)]
        blank_columns = [place for place, column in enumerate(zip(*rows, strict=True)) if not any(column)]
        for gap in [*blank_columns, min(line.wide_gap for line in lines)]:
            halves.append(([row[:gap] for row in rows], [tuple(filter(None, row[gap:])) for row in rows]))
    if any(one and other and is_whole(one) and is_whole(other) for one, other in halves):
        raise InputError(
            f"The grid at line {lines[0].number} may be one board, or two with a gap between them. "
            f"Put two boards one below the other, each under a title; or, for one, {GIVE_SIZE}"
        )


def _refuse_blank_edges(lines: list[Line]) -> None:
    """Refuse a spreadsheet's grid whose edge is unclear: with blanks for empty cells, only clues mark it."""
    rows = rows_of(lines)
    columns = list(zip(*rows, strict=True))
    where = f"The {len(columns)}×{len(rows)} grid at line {lines[0].number}"
    if any(not any(edge) for edge in (rows[0], rows[-1], columns[0], columns[-1])):
        raise InputError(
            f"{where} has a blank outer row or column, which may be cells or padding. Put a . in each empty cell."
        )
    if len(rows) != len(columns) and any("" in row for row in rows):
        raise InputError(
            f"{where} may have lost a blank row or column: spreadsheets drop them, be they cells or padding. "
            f"Put a . in each empty cell, or {GIVE_SIZE}"
        )


def _refuse_rule_as_row(lines: list[Line], captions: list[Line]) -> None:
    """Refuse a first or last row of dashes that may be a rule, as the board has a title or is no square."""
    width = len(lines[0].cells)
    if captions or (width != len(lines) and not lines[0].spaced):
        for line in (lines[0], lines[-1]):
            if is_rule(line) or line.text == "#" * width:
                raise InputError(f"Line {line.number} may be a rule, or a row of cells. Remove it, or {GIVE_SIZE}")


def _refuse_title_as_row(lines: list[Line], empties: Signs, is_whole: IsWhole) -> None:
    """Refuse a row of words that stands twice. It may be a title, whose words pair up just as labels do."""
    for line in lines:
        is_lettered = any(map(str.isalpha, line.text)) and {"", *empties}.isdisjoint(line.cells)
        comes_again = any(later.cells == line.cells and later.number > line.number + 1 for later in lines)
        if is_lettered and comes_again and is_whole([row for row in rows_of(lines) if row != line.cells]):
            raise InputError(
                f"Line {line.number} stands twice, so it may be a title, or a row of labels. "
                f"Remove it in both places, or {GIVE_SIZE}"
            )


def _refuse_row_as_caption(lines: list[Line], captions: list[Line], is_whole: IsWhole) -> None:
    """Refuse captions that may be rows: they are as wide as the board, and make it square or whole."""
    fitting = [line for line in captions if line.shape == lines[0].shape]
    worded = [line for line in fitting if not is_rule(line)]
    makes_it_square = fitting and len(lines + fitting) == len(lines[0].cells)
    if makes_it_square or (worded and is_whole(rows_of(lines + worded))):
        raise InputError(
            f"Line {fitting[0].number} may be a row, or else a title or a rule. "
            f"Write it as the other rows are written; or remove it, or {GIVE_SIZE}"
        )
