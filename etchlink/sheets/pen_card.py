"""A small card that shows how each pen takes tones, traces and lettering, and whether the pens are in register."""

from __future__ import annotations

import math
from collections.abc import Sequence
from itertools import pairwise
from typing import get_args

import numpy as np

from etchlink.base.lengths import PAPERS, Size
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


def card_paper(design: Design) -> Size:
    """A lone pen gets A6 or A5 on its side. Several get the smallest of A5 to A3 that holds all their parts."""
    if len(_first_jobs(design)) == 1:
        return PAPERS["a5" if design.widths.art > 0.5 else "a6"][::-1]
    needed = np.add(_least_frame(design), 2 * Design.margin)
    return PAPERS[next((name for name in ("a5", "a4") if all(needed <= PAPERS[name])), "a3")]


def card_title(design: Design) -> str:
    return f"Pen test: {', '.join(f'{design.widths.of(job):g}' for job in _first_jobs(design))} mm"


def card_plan(design: Design) -> Plan:
    """The card: a band for each pen, and with several pens a last band for the scales of register."""
    frame, jobs, (least_width, least_height) = design.frame, _first_jobs(design), _least_frame(design)
    if frame.width < least_width or frame.height < least_height:
        raise InputError(
            f"The card for these pens needs {least_width:.0f}×{least_height:.0f} mm inside its margins. "
            "Use a larger --paper or a smaller --margin."
        )
    rows = bands(frame, _least_depths(design))
    shapes = [shape for job, row in zip(jobs, rows, strict=False) for shape in _pen_part(design, job, row)]
    if len(jobs) > 1:
        shapes += _register(design, jobs, rows[-1])
    return card_of(shapes, design)


def card_of(shapes: list[Shape], design: Design) -> Plan:
    """A sheet that shows those shapes, and no board."""
    return Plan((figure(shapes, design.frame),), None, design.preset, 0)


def _first_jobs(design: Design) -> list[str]:
    """One job for each pen: the first of those that the pen does."""
    firsts: dict[int, str] = {}
    for job in JOBS:
        firsts.setdefault(design.pen_numbers[job], job)
    return list(firsts.values())


def _least_depths(design: Design) -> list[float]:
    """The depth that each band of the card needs: one band for each pen, and one for the scales of register."""
    depths = [LEAST_DEPTH * max(design.widths.of(job), FINEST_PEN) for job in _first_jobs(design)]
    return [*depths, REGISTER_BAND] if len(depths) > 1 else depths


def _least_frame(design: Design) -> Size:
    """The width and height that the card needs inside its margins."""
    return LEAST_WIDTH * max(FINEST_PEN, *map(design.widths.of, _first_jobs(design))), math.fsum(_least_depths(design))


def _pen_part(design: Design, job: str, room: Box) -> list[Shape]:
    """One pen's band of the card: a heading, a swatch of each tone, traces of several widths, and lettering."""
    pen, palette = design.widths.of(job), Palette(design.preset.tones, design.widths)
    is_alone = len(_first_jobs(design)) == 1
    title = (card_title(design) if is_alone else f"Pen {design.pen_numbers[job]}, {job}: {pen:g} mm").upper()
    heading, tones, traces, lettering, _ = bands(room, (0.1, 0.27, 0.21, 0.37, 0.05))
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
    """For each two pens, ticks across and down that one starts and the other ends. In register, they are straight."""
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


def bands(frame: Box, shares: Sequence[float]) -> list[Box]:
    """The frame cut across into bands, whose depths are in those proportions."""
    edges = frame.top + frame.height * np.cumsum([0, *shares]) / math.fsum(shares)
    return [Box.between(frame.left, top, frame.right, bottom) for top, bottom in pairwise(edges.tolist())]


def _labelled(place: Box, text: str, pen: float, job: str) -> tuple[Box, Shape]:
    """The room that is left above a label at the foot of ``place``, and that label."""
    size = max(SMALLEST_TEXT * pen, 0.11 * min(place.size))
    label = letter(text, place.centre[0], place.bottom - 1.5 * size, size, job)
    return place._replace(height=place.height - 2.7 * size), label


def _trace(room: Box, width: float, job: str) -> Shape:
    """A run with two 45° bends, as on a board."""
    x, y = room.centre
    half = min(0.35 * room.height, 0.25 * room.width)
    points = [(room.left, y + half), (x - half, y + half), (x + half, y - half), (room.right, y - half)]
    return Shape(job, lines=(np.array(points),), width=width)


def _samples(band: Box, pen: float, job: str) -> list[Shape]:
    """A line of lettering in each height, spread evenly down the band."""
    heights, shapes = [pen * times for times in TEXT_HEIGHTS], []
    gap = (band.height - math.fsum(heights)) / len(heights)
    for height, row in zip(heights, bands(band, [height + gap for height in heights]), strict=True):
        text = wrap(f"{height:.2g} mm {SAMPLE}", height, band.width - 2 * pen)[0]
        shapes.append(letter(text, band.left + pen, row.centre[1], height, job, align="left"))
    return shapes
