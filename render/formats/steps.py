"""What the writers share: strokes as whole steps of a grid, and numbers as text."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from itertools import pairwise
from operator import add

import numpy as np
from numpy.typing import NDArray

from etchlink.errors import InputError
from render.ink.model import Line
from render.ink.paths import changes

PER_MM = 100
"""Steps in a millimetre. They are finer than any plotter's step, and a tenth of the finest pen."""
SVG_PER_MM = 1000
"""A driver plans its speed from the angles in an SVG. Coarser points kink the small arcs, and cost 2% of the time."""
MM_PER_INCH = 25.4
PX_PER_MM = 96 / MM_PER_INCH

Steps = NDArray[np.int64]
Spelling = Callable[[int], str]
"""Writes a number of steps as text."""


def snapped(strokes: Sequence[Line], per_mm: int = PER_MM) -> tuple[Steps, list[tuple[int, int]]]:
    """The strokes' points as whole steps, in one array, and the start and the stop of each stroke's rows in it.

    A point that falls on the one before it is dropped, but a dot keeps two points.
    """
    strokes = [stroke if len(stroke) > 1 else stroke[[0, 0]] for stroke in strokes if len(stroke)]
    if not strokes:
        return np.empty((0, 2), np.int64), []
    exact = np.concatenate(strokes)
    if not np.isfinite(exact).all():
        raise InputError("A stroke has a point that is not a number, so the drawing cannot be written.")
    points = np.rint(exact * per_mm).astype(np.int64)
    starts = np.cumsum([0, *map(len, strokes[:-1])])
    keep = changes(points[:, 0]) | changes(points[:, 1])
    keep[starts] = True
    is_dot = np.add.reduceat(keep, starts) == 1
    keep[starts[is_dot] + 1] = True
    ends = np.add.reduceat(keep, starts).cumsum().tolist()
    return points.compress(keep, axis=0), list(pairwise([0, *ends]))


def spelled(values: Steps, spell: Spelling) -> list[str]:
    """Each of ``values`` as text, in row order. A drawing repeats its numbers, so each is spelled only once."""
    distinct, which = np.unique(values.ravel(), return_inverse=True)
    words: list[str] = np.array([spell(value) for value in distinct.tolist()], dtype=object)[which].tolist()
    return words


def spelled_strokes(strokes: Sequence[Line], spell_x: Spelling, spell_y: Spelling) -> Iterator[list[str]]:
    """For each stroke, the text of each of its points: that of its x, and then that of its y."""
    points, spans = snapped(strokes)
    xs, ys = spelled(points[:, 0], spell_x), spelled(points[:, 1], spell_y)
    for start, stop in spans:
        yield list(map(add, xs[start:stop], ys[start:stop]))


def channels(colour: str) -> bytes:
    """The red, green and blue of ``#rrggbb``."""
    return bytes.fromhex(colour[1:])


def decimal(value: float, places: int = 4) -> str:
    """A number with no exponent and no trailing zeros."""
    # Adding zero turns -0.0 into 0.0.
    return f"{round(value, places) + 0.0:.{places}f}".rstrip("0").rstrip(".")


def page_side(millimetres: float, unit: str) -> str:
    """The width or the height of an SVG's page, in ``mm`` or in ``px``."""
    return f"{decimal(round(millimetres, 4) * PX_PER_MM)}px" if unit == "px" else f"{decimal(millimetres)}mm"
