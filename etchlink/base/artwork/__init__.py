"""Users' pictures, and the built-in outlines, as plain geometry for logos, boards and puzzle shapes.

    file ─► pixels (``pixels``, and for an SVG ``svg``) ─► areas of one tone (``tracing``) ─► ``Artwork`` (``model``)

An SVG's thin strokes and exact edges come from its own curves (``paths``).
Importing this package loads neither shapely nor numpy.
"""

from __future__ import annotations

import os

from etchlink.base.artwork.model import Area, Artwork
from etchlink.base.artwork.outlines import OUTLINES, named_outline
from etchlink.base.text_files import read_whole
from etchlink.base.values import parse_path
from etchlink.errors import InputError, UnmetError, blaming

__all__ = ["MAX_BYTES", "OUTLINES", "Area", "Artwork", "named_outline", "parse_artwork", "read_artwork"]

MAX_BYTES = 200 * 2**20


def read_artwork(path: str | os.PathLike[str], as_outline: bool = False) -> Artwork:
    """The geometry of a picture file. Every error starts with the file's name."""
    file = parse_path(path, "picture")
    with blaming(str(file)):
        return parse_artwork(read_whole(file, MAX_BYTES), as_outline)


def parse_artwork(content: bytes, as_outline: bool = False) -> Artwork:
    """The geometry of an SVG, PNG, JPEG or WebP. An outline has one tone, as only its shape matters."""
    from etchlink.base.artwork.pixels import TOO_HEAVY, read_within_limits
    from etchlink.base.artwork.tracing import traced
    from etchlink.base.pool import pooled_map

    if len(content) > MAX_BYTES:
        raise InputError(f"It is over {MAX_BYTES // 2**20} MB. Save a smaller copy.")
    # A few hundred bytes of SVG can ask for hours and gigabytes, and only a process can be stopped in mid-picture.
    try:
        (picture,) = pooled_map(read_within_limits, [content], jobs=1, ahead=1)
    except UnmetError:
        raise InputError(TOO_HEAVY) from None
    return traced(picture, as_outline)
