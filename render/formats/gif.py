"""An animated GIF, made a frame at a time. Each frame holds only the pixels that changed.

Pillow packs the pixels, not the file: its ``save`` holds every frame, 1,156 MB for 2,000 of them against 48 MB here.
"""

from __future__ import annotations

import struct
from collections.abc import Iterable

import numpy as np
from numpy.typing import NDArray
from PIL import GifImagePlugin, Image

from render.formats.animation import Pace, pictures
from render.formats.steps import channels
from render.ink.model import Ink

_SHADES = 5
"""Steps from the paper to a pen's colour: enough to smooth an edge, and few enough to pack well."""
_UNCHANGED = 255
"""The transparent colour, through which the frame before shows. The palette has the indices below it."""
_KEEP_FRAME = 1
"""GIF's code for leaving a frame in place under the next."""
_LOOP_FOR_EVER = b"!\xff\x0bNETSCAPE2.0\x03\x01\x00\x00\x00"

Indices = NDArray[np.uint8]


def to_gif(inks: Iterable[Ink], pace: Pace) -> bytes:
    """The drawings as the frames of a GIF. The last frame stays a while, and then all starts again."""
    palette: list[bytes] = []
    blocks: list[bytes] = []
    # A frame is packed only once the next has come, because the last one is shown for longer.
    before = latest = None
    for ink, picture in pictures(inks, pace.pixels):
        palette = _extended(palette, ink)
        if latest is not None:
            blocks.append(_block(before, latest, pace.seconds))
        before, latest = latest, _indexed(picture, palette)
    assert latest is not None
    blocks.append(_block(before, latest, pace.last_seconds))
    header = struct.pack("<6sHHBBB", b"GIF89a", *picture.size, 0xF7, 0, 0)  # one table of 256 colours follows
    return b"".join([header, b"".join(palette).ljust(3 * 256, b"\0"), _LOOP_FOR_EVER, *blocks, b";"])


def _extended(palette: list[bytes], ink: Ink) -> list[bytes]:
    """The palette with the drawing's paper, inks and the shades between them. A colour is three bytes.

    Colours are only ever added, so what has been drawn never flickers. Full inks go first, in case room runs out.
    """
    paper = channels(ink.paper)
    shades = [
        bytes(
            under + (over - under) * step // _SHADES
            for under, over in zip(paper, channels(layer.pen.colour), strict=True)
        )
        for step in range(_SHADES, 0, -1)
        for layer in ink.layers
    ]
    return list(dict.fromkeys([*palette, paper, *shades]))[:_UNCHANGED]


def _indexed(picture: Image.Image, palette: list[bytes]) -> Indices:
    """For each pixel of the picture, the index of the nearest colour of the palette."""
    reference = Image.new("P", (1, 1))
    reference.putpalette(b"".join(palette))
    return np.asarray(picture.quantize(palette=reference, dither=Image.Dither.NONE))


def _block(before: Indices | None, frame: Indices, seconds: float) -> bytes:
    """One packed frame, shown for that long. It holds only the box of pixels that differ from the frame ``before``."""
    left = top = 0
    if before is not None:
        changed = frame != before
        if not changed.any():
            changed[0, 0] = True  # a frame cannot be empty
        rows, columns = np.flatnonzero(changed.any(axis=1)), np.flatnonzero(changed.any(axis=0))
        left, top = int(columns[0]), int(rows[0])
        frame = np.where(changed, frame, np.uint8(_UNCHANGED))[top : rows[-1] + 1, left : columns[-1] + 1]
    timing = {"duration": 10 * round(100 * seconds), "disposal": _KEEP_FRAME, "transparency": _UNCHANGED}
    return b"".join(GifImagePlugin.getdata(Image.fromarray(frame), (left, top), **timing))
