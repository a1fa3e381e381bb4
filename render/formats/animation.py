"""What a GIF and a video share: their size, their pace, and drawings as pictures."""

from __future__ import annotations

import io
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from PIL import Image

from etchlink.errors import InputError
from render.formats.png import to_png
from render.formats.steps import MM_PER_INCH
from render.ink.model import Ink

MOST_SIDE = 4000
"""In pixels."""
HOLD_SECONDS = 3.0
"""The least time for which the last frame stays."""


@dataclass(frozen=True)
class Pace:
    pixels: int = 900
    """The longer side."""
    seconds: float = 0.12
    """For each frame but the last."""

    def __post_init__(self) -> None:
        if not 16 <= self.pixels <= MOST_SIDE:
            raise InputError(f"An animation's longer side must be from 16 to {MOST_SIDE} pixels, not {self.pixels}.")
        # Browsers slow down a GIF's frame of under 0.02 s to 0.1 s.
        if not 0.02 <= self.seconds <= 600:
            raise InputError("An animation's frames must each last from 0.02 to 600 seconds.")

    @property
    def last_seconds(self) -> float:
        return max(self.seconds, HOLD_SECONDS)


def pictures(inks: Iterable[Ink], pixels: int) -> Iterator[tuple[Ink, Image.Image]]:
    """Each drawing with its picture, one at a time. There is at least one, and all have one size."""
    size = None
    for ink in inks:
        dpi = pixels * MM_PER_INCH / max(ink.width, ink.height)
        with Image.open(io.BytesIO(to_png(ink, max(dpi, 1)))) as png:
            picture = png.convert("RGB")
        # A small picture of a huge page needs under 1 dpi. It is drawn at 1 dpi, and shrunk here.
        picture.thumbnail((pixels, pixels))
        if size not in (None, picture.size):
            raise InputError("The frames of an animation must all have one page size.")
        size = picture.size
        yield ink, picture
    if size is None:
        raise InputError("An animation needs at least one frame.")
