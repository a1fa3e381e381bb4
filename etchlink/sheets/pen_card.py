"""A small card that shows how each pen takes tones, traces and lettering, and whether the pens are in register."""

from __future__ import annotations

import math
from collections.abc import Sequence
from itertools import pairwise
from typing import get_args

import numpy as np

from etchlink.base.lengths import PAPERS
from etchlink.design.model import Design
from etchlink.design.values import JOBS
from etchlink.errors import InputError
from etchlink.sheets.items.others import figure
from etchlink.sheets.plan import Plan
from render.board.drawing.sketch import Palette
from render.board.style import ToneName
from render.ink.lettering import SMALLEST_TEXT, letter, text_width, wrap
from render.ink.model import Box, Shape
from render.ink.solid import solid

TONES: tuple[ToneName, ...] = get_args(ToneName)
TRACE_PASSES = (1, 2, 3, 4, 5, 6)
TEXT_HEIGHTS = (SMALLEST_TEXT, 6, 8, 12)
"""The heights of the samples of lettering, in pen widths."""
LEAST_WIDTH, LEAST_DEPTH = 170, 115
"""The room that one pen's part of the card needs, in its widths."""
FINEST_PEN = 0.35
"""A pen of fewer millimetres gets as much room as one of this width."""
REGISTER_BAND = 14.0
"""Millimetres that the scales of register take."""
SAMPLE = "R68 U13 C47 Join each pair 0123456789 without crossing a trace"


def card_paper(design: Design) -> tuple[float, float]:
    """For a lone pen, A6 or A5 on its side. For several, the smallest of A5 to A3 that holds all their parts."""
    if len(_pens(design)) == 1:
        return PAPERS["a5" if design.widths.art > 0.5 else "a6"][::-1]
    width, height = _least_frame(design)
    holding = (name for name in ("a5", "a4") if PAPERS[name][0] - 30 >= width and PAPERS[name][1] - 30 >= height)
    return PAPERS[next(holding, "a3")]


def card_title(design: Design) -> str:
    return f"Pen test: {', '.join(f'{design.widths.of(job):g}' for job in _pens(design))} mm"


def card_plan(design: Design) -> Plan:
    frame, jobs, (least_width, least_height) = design.frame, _pens(design), _least_frame(design)
    if frame.width < least_width or frame.height < least_height:
        raise InputError(
            f"The card for these pens needs {least_width:.0f}×{least_height:.0f} mm inside its margins. "
            "Use a larger --paper or a smaller --margin."
        )
    bands = _bands(frame, _least_depths(design))
    figures = [
        figure(_pen_part(design, job, band, len(jobs) > 1), band) for job, band in zip(jobs, bands, strict=False)
    ]
    if len(jobs) > 1:
        figures.append(figure(_register(design, jobs, bands[-1]), bands[-1]))
    return Plan(tuple(figures), None, design.preset, 0)


def _pens(design: Design) -> list[str]:
    """The first job of each pen."""
    numbers = [design.pen_numbers[job] for job in JOBS]
    return [JOBS[numbers.index(number)] for number in dict.fromkeys(numbers)]


def _least_depths(design: Design) -> list[float]:
    """The depth that each band of the card needs: one band for each pen, and one for the scales of register."""
    depths = [LEAST_DEPTH * max(design.widths.of(job), FINEST_PEN) for job in _pens(design)]
    return [*depths, REGISTER_BAND] if len(depths) > 1 else depths


def _least_frame(design: Design) -> tuple[float, float]:
    return LEAST_WIDTH * max(FINEST_PEN, *map(design.widths.of, _pens(design))), math.fsum(_least_depths(design))


def _pen_part(design: Design, job: str, room: Box, is_named: bool) -> list[Shape]:
    pen, palette = design.widths.of(job), Palette(design.preset.tones, design.widths)
    title = (f"Pen {design.pen_numbers[job]}, {job}: {pen:g} mm" if is_named else card_title(design)).upper()
    heading, tones, traces, lettering, _ = _bands(room, (0.1, 0.27, 0.21, 0.37, 0.05))
    gap = 0.02 * room.width
    size = min(0.55 * heading.height, heading.width / text_width(title, 1.1, 0.1))
    shapes = [letter(title, heading.left + pen, heading.top + 0.6 * size, size, job, align="left", tracking=0.1)]
    for name, place in zip(TONES, tones.grid(1, len(TONES), gap), strict=True):
        swatch, label = _labelled(place, name.upper(), pen, job)
        area = swatch.polygon
        fill = Shape(job, lines=solid(area, pen)) if palette.is_solid(name) else Shape(job, area, palette.tone(name))
        shapes += [fill, label]
    for passes, place in zip(TRACE_PASSES, traces.grid(1, len(TRACE_PASSES), gap), strict=True):
        above, label = _labelled(place, f"{passes * pen:.2g}", pen, job)
        shapes += [_trace(above.inset(passes * pen / 2), passes * pen, job), label]
    return shapes + _samples(lettering, pen, job)


def _register(design: Design, jobs: Sequence[str], band: Box) -> list[Shape]:
    """For each two pens, ticks that one starts and the other finishes. In register, they are straight."""
    shapes = []
    for (first, second), place in zip(pairwise(jobs), band.grid(1, len(jobs) - 1), strict=True):
        pen = max(design.widths.of(first), design.widths.of(second))
        size, y = SMALLEST_TEXT * design.widths.of(first), place.centre[1]
        names = f"{design.pen_numbers[first]}+{design.pen_numbers[second]}"
        shapes.append(letter(names, place.left + pen, y, 1.3 * size, first, align="left"))
        x = place.left + 6 * size
        for job, half in ((first, (-5, -pen)), (second, (pen, 5))):
            upright = np.array([[(tick, end) for end in half] for tick in (-4, 0, 4)], float)
            level = upright[..., ::-1]
            shapes.append(Shape(job, lines=(*np.add(upright, (x + 5, y)), *np.add(level, (x + 20, y)))))
    return shapes


def _bands(frame: Box, shares: Sequence[float]) -> list[Box]:
    """The frame cut across into bands, whose depths are in those proportions."""
    edges = frame.top + frame.height * np.cumsum([0, *shares]) / math.fsum(shares)
    return [Box(frame.left, top, frame.width, bottom - top) for top, bottom in pairwise(edges.tolist())]


def _labelled(place: Box, text: str, pen: float, job: str) -> tuple[Box, Shape]:
    """The room above a label, and the label."""
    size = max(SMALLEST_TEXT * pen, min(0.11 * place.width, 0.11 * place.height))
    label = letter(text, place.centre[0], place.bottom - 1.5 * size, size, job)
    return Box(place.left, place.top, place.width, place.height - 2.7 * size), label


def _trace(room: Box, width: float, job: str) -> Shape:
    """A run with two 45° bends, as on a board."""
    x, y = room.centre
    half = min(0.35 * room.height, 0.25 * room.width)
    points = [(room.left, y + half), (x - half, y + half), (x + half, y - half), (room.right, y - half)]
    return Shape(job, lines=(np.array(points),), width=width)


def _samples(band: Box, pen: float, job: str) -> list[Shape]:
    heights = pen * np.array(TEXT_HEIGHTS)
    gap = (band.height - heights.sum()) / len(heights)
    middles = band.top + np.cumsum(heights + gap) - heights / 2 - gap / 2
    shapes = []
    for height, middle in zip(heights.tolist(), middles.tolist(), strict=True):
        text = wrap(f"{height:.2g} mm {SAMPLE}", height, band.width - 2 * pen)[0]
        shapes.append(letter(text, band.left + pen, middle, height, job, align="left"))
    return shapes
