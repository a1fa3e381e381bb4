"""Each pen's work in parts of a given length, between which the pen can be refilled or a failed plot restarted."""

from __future__ import annotations

import math
from dataclasses import dataclass, replace

import numpy as np

from etchlink.errors import InputError
from render.ink.model import Ink, Layer, Line

MOST_LAYERS = 1000
"""The highest layer number that AxiDraw's driver can pick."""


@dataclass(frozen=True, kw_only=True)
class Part(Layer):
    """Some of one pen's work. Its ``number`` is its turn in the plot, since readers merge layers of one number."""

    pen_number: int
    part: int
    parts: int


def pen_number_of(layer: Layer) -> int:
    """The number of the pen that draws the layer, also if the layer is only a part of its work."""
    return layer.pen_number if isinstance(layer, Part) else layer.number


def label_of(layer: Layer) -> str:
    """The layer's name in an SVG or in vpype. Both take the first number in it as the layer's number."""
    label = f"{layer.number} {layer.pen.name}"
    if isinstance(layer, Part):
        return f"{label} (pen {layer.pen_number}, part {layer.part} of {layer.parts})"
    return label


def refilled(ink: Ink, length_mm: float) -> Ink:
    """Split layers so that none draws more than ``length_mm``, unless it is a single stroke."""
    runs = [_runs(layer.strokes, length_mm) for layer in ink.layers]
    if all(len(each) == 1 for each in runs):
        return ink
    if (count := sum(map(len, runs))) > MOST_LAYERS:
        # The length is doubled until it gives few enough layers, so that the message can suggest one.
        enough = length_mm * 2
        while sum(len(_runs(layer.strokes, enough)) for layer in ink.layers) > max(MOST_LAYERS, len(runs)):
            enough *= 2
        raise InputError(
            f"A refill every {length_mm:g} mm makes {count:,} layers, and the limit is {MOST_LAYERS:,}. "
            f"Give --refill {math.ceil(enough / 100) / 10:g}m or more. A bare number is millimetres."
        )
    parts: list[Layer] = []
    for layer, own in zip(ink.layers, runs, strict=True):
        for part, strokes in enumerate(own, 1):
            parts.append(Part(layer.pen, strokes, len(parts) + 1, pen_number=layer.number, part=part, parts=len(own)))
    return replace(ink, layers=tuple(parts))


def merged(ink: Ink) -> Ink:
    """The ink as it was before ``refilled``: one layer a pen."""
    pens: dict[int, list[Layer]] = {}
    for layer in ink.layers:
        pens.setdefault(pen_number_of(layer), []).append(layer)
    layers = (
        Layer(parts[0].pen, tuple(stroke for part in parts for stroke in part.strokes), number)
        for number, parts in pens.items()
    )
    return replace(ink, layers=tuple(layers))


def _runs(strokes: tuple[Line, ...], length_mm: float) -> list[tuple[Line, ...]]:
    """Split the strokes, in their order, into runs that each draw at most ``length_mm``, or are one long stroke."""
    runs: list[list[Line]] = [[]]
    drawn = 0.0
    for stroke in strokes:
        length = float(np.hypot(*np.diff(stroke, axis=0).T).sum())
        if runs[-1] and drawn + length > length_mm:
            runs.append([])
            drawn = 0.0
        runs[-1].append(stroke)
        drawn += length
    return [tuple(run) for run in runs]
