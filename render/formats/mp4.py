"""A video that phones play: H.264 in yuv420p, with even sides, a steady frame rate and its index first."""

from __future__ import annotations

import math
from collections.abc import Iterable
from fractions import Fraction
from itertools import chain, count
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import numpy as np
from PIL import Image

from etchlink.errors import UnmetError
from render.formats.animation import Pace, pictures
from render.ink.model import Ink

try:
    import av
except ImportError:
    raise UnmetError(
        'An .mp4 needs the video extra. Run pip install ".[video]" in Etchlink\'s folder, or write a .gif.'
    ) from None

_SLOWEST_RATE = 10
"""Frames a second. A drawing that stays longer is repeated, since players and editors stumble over slow video."""
_MOST_REPEATS = 100
_ENCODING = {
    "profile": "high",
    "preset": "veryfast",
    "crf": "20",
    "tune": "animation",
    # The bytes would otherwise depend on the processor, and players would guess the colours from the size.
    "x264-params": "threads=1:cpu-independent=1:colorprim=bt709:transfer=bt709:colormatrix=bt709",
}


def to_mp4(inks: Iterable[Ink], pace: Pace) -> bytes:
    """Each drawing is encoded as it comes, and none is kept."""
    repeats = min(math.ceil(pace.seconds * _SLOWEST_RATE), _MOST_REPEATS)
    rate = (repeats / Fraction(pace.seconds)).limit_denominator(1000)
    frames = (_even(picture, ink.paper) for ink, picture in pictures(inks, pace.pixels // 2 * 2))
    first = next(frames)
    # To move the index to the front, the library reads the file back by its name.
    with TemporaryDirectory(prefix="etchlink-") as folder:
        path = Path(folder, "video.mp4")
        with av.open(str(path), "w", options={"movflags": "+faststart"}) as video:
            stream = video.add_stream("libx264", rate, _ENCODING, width=first.width, height=first.height)
            stream.pix_fmt = "yuv420p"
            ticks = count()

            def show(frame: Any, times: int) -> None:
                for _ in range(times):
                    frame.pts = next(ticks)
                    video.mux(stream.encode(frame))

            for picture in chain([first], frames):
                frame = av.VideoFrame.from_ndarray(np.asarray(picture)).reformat(
                    format="yuv420p", dst_colorspace="ITU709"
                )
                show(frame, repeats)
            show(frame, round(pace.last_seconds * rate) - repeats)
            video.mux(stream.encode())
        return path.read_bytes()


def _even(picture: Image.Image, paper: str) -> Image.Image:
    """Add a row or a column of paper where a side is odd, because yuv420p keeps one colour for 2×2 pixels."""
    padded = Image.new("RGB", (picture.width + picture.width % 2, picture.height + picture.height % 2), paper)
    padded.paste(picture)
    return padded
