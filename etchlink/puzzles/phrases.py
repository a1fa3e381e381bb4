"""Phrases that the sentences of more than one kind need."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from itertools import groupby

from etchlink.errors import listed
from etchlink.puzzles.model import Cell


def numbered(noun: str, indices: Sequence[int], last: str = "and") -> str:
    """Name rows or columns, as in ``columns 1, 3–6 and 9`` or ``row 1 or 3``. The indices rise, and count from 0."""
    parts: list[str] = []
    # Within a run of consecutive indices, each lies equally far from its place in the list.
    for _, group in groupby(enumerate(indices), key=lambda pair: pair[1] - pair[0]):
        run = [str(index + 1) for _, index in group]
        parts += [f"{run[0]}–{run[-1]}"] if len(run) > 2 else run
    # "Row 1 or 3" offers one row, but "rows 1–3 or 5" offers several.
    is_plural = len(indices) > (len(parts) if last == "or" else 1)
    return f"{noun}{'s' if is_plural else ''} {listed(parts, last)}"


def agreeing(count: int, one: str, several: str) -> str:
    """Choose the singular or the plural word, to agree with ``count``."""
    return one if count == 1 else several


def area(cells: Iterable[Cell], last: str = "and") -> str:
    """Name any cells briefly, as in ``rows 1 and 2, columns 4–6; and row 3, column 4``."""
    rows_by_columns: dict[tuple[int, ...], list[int]] = {}
    for row, in_row in groupby(sorted(cells), key=lambda cell: cell[0]):
        rows_by_columns.setdefault(tuple(column for _, column in in_row), []).append(row)
    *others, final = (
        f"{numbered('row', rows, last)}, {numbered('column', columns, last)}"
        for columns, rows in rows_by_columns.items()
    )
    return "; ".join([*others, f"{last} {final}"]) if others else final
