"""Which pen does each job, and its colour."""

from __future__ import annotations

import colorsys
from collections.abc import Iterator
from itertools import count
from typing import cast

from etchlink.design.model import Design
from etchlink.design.values import JOBS
from etchlink.sheets.faces import face_of
from etchlink.sheets.faces.colours import NAMED_COLOURS
from etchlink.sheets.faces.face import PAIR_PEN
from render.ink.model import Pen


def pen_numbers(design: Design) -> dict[str, int]:
    """The number of the pen for each job: the usual three, and then each pair that has a pen of its own."""
    entries = [item.entry for item in design.puzzle if item.entry and design.pair_colours]
    pairs = dict.fromkeys(job for entry in entries for job in face_of(entry.kind).pair_pens(entry.puzzle))
    return design.pen_numbers | {job: number for number, job in enumerate(pairs, len(JOBS) + 1)}


def pens_of(design: Design) -> dict[int, Pen]:
    """The pens by their numbers. Jobs that share a pen are drawn in the colour of the first of them."""
    numbers, pens = pen_numbers(design), {}
    taken = {getattr(design.inks, job).lower() for job in ("paper", *JOBS)}
    hues = _hues(bool(design.light))
    for job, number in numbers.items():
        if job in JOBS:
            shared = [other for other in JOBS if numbers[other] == number]
            name = " and ".join(shared) if len(shared) < len(JOBS) else "all"
            pens[number] = Pen(name, getattr(design.inks, shared[0]), design.widths.of(job))
            continue
        if named := NAMED_COLOURS.get(job.removeprefix(PAIR_PEN)):
            on_dark, on_light = named
            value = on_light if design.light else on_dark
        else:
            value = next(hues)
        # Programs that split a file by colour need each pen to have its own.
        while (colour := f"#{value:06x}") in taken:
            value = (value - 1) % 0x1000000
        taken.add(colour)
        pens[number] = Pen(job, colour, design.widths.puzzle)
    return pens


def grey_of(colour: str) -> int:
    """How light a colour looks, from 0 to 255."""
    from PIL import ImageColor

    return cast(int, ImageColor.getcolor(colour, "L"))


def _hues(light: bool) -> Iterator[int]:
    """Endless colours as 0xRRGGBB, for light or dark paper. Their hues are a golden angle apart, in three shades."""
    shades = (0.42, 0.28, 0.52) if light else (0.6, 0.78, 0.46)
    for number in count():
        hue, shade = number * 0.381966 % 1, shades[number // 5 % 3]
        yield int.from_bytes([round(255 * share) for share in colorsys.hls_to_rgb(hue, shade, 0.9)], "big")
