"""PNG on the paper's colour, at a chosen resolution."""

from __future__ import annotations

import io
import math
import struct
import zlib
from xml.sax.saxutils import quoteattr

from etchlink.errors import InputError
from render.formats.steps import MM_PER_INCH
from render.formats.svg import path_data
from render.formats.table import Job
from render.ink.model import Ink

MOST_PIXELS = 150_000_000
"""Enough for A0 at 300 dpi."""
MOST_DPI = 10_000

_USUAL_DPI = 150
_MOST_ACROSS, _MOST_DOWN = 12, 2
"""How many times as wide and as tall a picture may be drawn, before it is reduced."""
_MOST_ENLARGED = 40_000_000
"""The most pixels that it may then have."""
_THINNEST_EVEN_LINE = 0.35
"""In pixels. resvg samples each row of pixels at four heights, so level lines finer than this come out uneven."""
_HEADER_END = 33
"""A PNG starts with a signature and a header chunk, both of fixed length."""


def pixel_size(width: float, height: float, dpi: float) -> tuple[int, int]:
    """The picture's size for an area in mm, or an InputError if it is past the limits."""
    if not 1 <= dpi <= MOST_DPI:
        raise InputError(f"The resolution must be from 1 to {MOST_DPI:,} dpi, not {dpi:g}.")
    columns, rows = (max(1, round(side * dpi / MM_PER_INCH)) for side in (width, height))
    if columns * rows > MOST_PIXELS:
        # A thousandth less leaves room for the sides to be rounded up.
        most_dpi = math.floor(MM_PER_INCH * math.sqrt(MOST_PIXELS / (width * height)) * 0.999)
        raise InputError(
            f"At {dpi:g} dpi the picture would be {columns}×{rows} pixels, and the limit is {MOST_PIXELS:,}. "
            f"Use {most_dpi} dpi or less."
        )
    return columns, rows


def check(job: Job, dpi: float = _USUAL_DPI) -> list[str]:
    """Refuse a resolution that is out of range, or gives too many pixels for the page. There are no notes."""
    pixel_size(*job.page, dpi)
    return []


def to_png(ink: Ink, dpi: float = _USUAL_DPI) -> bytes:
    """The drawing as a PNG. resvg paints it from an SVG, larger than needed if its lines are very fine."""
    import resvg_py

    columns, rows = pixel_size(ink.width, ink.height, dpi)
    finest_pen = min((layer.pen.width for layer in ink.layers), default=1)
    across, down = _enlargement(finest_pen * dpi / MM_PER_INCH, columns * rows)
    parts = [
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{columns * across}" height="{rows * down}" '
        f'preserveAspectRatio="none" viewBox="0 0 {ink.width} {ink.height}" '
        'fill="none" stroke-linecap="round" stroke-linejoin="round">',
        # One path for a pen, since seams would show between passes that are blended apart.
        *(
            f'<path stroke={quoteattr(layer.pen.colour)} stroke-width="{layer.pen.width}" '
            f'd="{"".join(path_data(layer.strokes))}"/>'
            for layer in ink.layers
        ),
        "</svg>",
    ]
    png = bytes(resvg_py.svg_to_bytes(svg_string="".join(parts), background=ink.paper, skip_system_fonts=True))
    if across > 1:
        png = _reduced(png, (across, down))
    return png[:_HEADER_END] + _resolution_chunk(dpi) + png[_HEADER_END:]


def _enlargement(line_width: float, pixels: int) -> tuple[int, int]:
    """How many times too wide and too tall to draw a picture, so that its finest lines look right once it is reduced.

    ``line_width`` is the width of those lines in pixels, and ``pixels`` is how many the finished picture has.
    """
    most_times = _MOST_ENLARGED // pixels
    if most_times < 2:
        return 1, 1
    # resvg draws faint, patchy solids with lines that are under a pixel wide both across and down. Stretching either
    # way cures that. It paints row by row, so a wider picture takes less time than a taller one.
    times_for_a_whole_pixel = math.floor(1 / line_width) + 1
    across = min(times_for_a_whole_pixel, _MOST_ACROSS, most_times)
    # The picture grows taller only if level lines would be too thin to come out even.
    times_for_even_lines = math.ceil(_THINNEST_EVEN_LINE / line_width)
    down = min(times_for_even_lines, _MOST_DOWN, most_times // across)
    return across, down


def _reduced(png: bytes, times: tuple[int, int]) -> bytes:
    """The PNG shrunk by those whole factors, across and down."""
    from PIL import Image

    small = io.BytesIO()
    Image.open(io.BytesIO(png)).convert("RGB").reduce(times).save(small, "PNG")
    return small.getvalue()


def _resolution_chunk(dpi: float) -> bytes:
    """The part of a PNG that gives its resolution: a length, a name, the data and a checksum.

    It is spliced into the file, which spares decoding and packing the picture again.
    """
    per_metre = round(dpi * 1000 / MM_PER_INCH)
    body = b"pHYs" + struct.pack(">IIB", per_metre, per_metre, 1)  # across, down, and the code for metres
    return struct.pack(">I", len(body) - len(b"pHYs")) + body + struct.pack(">I", zlib.crc32(body))
