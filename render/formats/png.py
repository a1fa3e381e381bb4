"""PNG on the paper's colour, at a chosen resolution."""

from __future__ import annotations

import io
import math
import struct
import zlib
from xml.sax.saxutils import quoteattr

from etchlink.errors import InputError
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
_EVEN_LINE = 0.35
"""In pixels. resvg samples a row four times, so level lines finer than this come out uneven."""
_MM_PER_INCH = 25.4
_HEADER_END = 33
"""A PNG starts with a signature and a header chunk, both of fixed length."""


def pixel_size(width: float, height: float, dpi: float) -> tuple[int, int]:
    """The picture's size for an area in mm, or an InputError if it is past the limits."""
    if not 1 <= dpi <= MOST_DPI:
        raise InputError(f"The resolution must be from 1 to {MOST_DPI:,} dpi, not {dpi:g}.")
    if not (0 < width < math.inf and 0 < height < math.inf):
        raise InputError(f"A picture needs a width and a height above 0 mm, not {width:g}×{height:g}.")
    columns, rows = (max(1, round(side * dpi / _MM_PER_INCH)) for side in (width, height))
    if columns * rows > MOST_PIXELS:
        most = math.floor(_MM_PER_INCH * math.sqrt(MOST_PIXELS / (width * height)) * 0.999)
        raise InputError(
            f"At {dpi:g} dpi the picture would be {columns}×{rows} pixels, and the limit is {MOST_PIXELS:,}. "
            f"Use {most} dpi or less."
        )
    return columns, rows


def check(job: Job, dpi: float = _USUAL_DPI) -> list[str]:
    pixel_size(*job.page, dpi)
    return []


def to_png(ink: Ink, dpi: float = _USUAL_DPI) -> bytes:
    import resvg_py

    columns, rows = pixel_size(ink.width, ink.height, dpi)
    finest = min((layer.pen.width for layer in ink.layers), default=1) * dpi / _MM_PER_INCH
    across, down = _enlargement(finest, _MOST_ENLARGED // (columns * rows))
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
    png = _reduced(png, (across, down)) if across > 1 else png
    return png[:_HEADER_END] + _resolution_chunk(dpi) + png[_HEADER_END:]


def _enlargement(finest: float, room: int) -> tuple[int, int]:
    """How many times as wide and as tall to draw a pen of ``finest`` pixels, in at most ``room`` times the area.

    resvg blends lines one by one if they are under a pixel wide both ways, which leaves solids dim and patchy.
    Columns cost less than rows, so it is the width that grows.
    """
    across = max(min(math.floor(1 / finest) + 1, _MOST_ACROSS, room), 1)
    return across, max(min(math.ceil(_EVEN_LINE / finest), _MOST_DOWN, room // across), 1)


def _reduced(png: bytes, times: tuple[int, int]) -> bytes:
    from PIL import Image

    with Image.open(io.BytesIO(png)) as large:
        large.convert("RGB").reduce(times).save(small := io.BytesIO(), "PNG")
    return small.getvalue()


def _resolution_chunk(dpi: float) -> bytes:
    """This chunk is spliced into the file, which spares decoding and packing the picture again."""
    per_metre = round(dpi * 1000 / _MM_PER_INCH)
    body = b"pHYs" + struct.pack(">IIB", per_metre, per_metre, 1)
    return struct.pack(">I", len(body) - 4) + body + struct.pack(">I", zlib.crc32(body))
