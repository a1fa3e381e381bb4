"""A video that phones play: H.264 in yuv420p, with even sides, a steady frame rate and its index first."""

from __future__ import annotations

import math
from collections.abc import Iterable, Iterator
from fractions import Fraction
from itertools import chain, repeat
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
from PIL import ImageOps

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
    """The drawings as a video. Each is encoded as it comes, and none is kept."""
    repeats = min(math.ceil(pace.seconds * _SLOWEST_RATE), _MOST_REPEATS)
    rate = (repeats / Fraction(pace.seconds)).limit_denominator(1000)
    frames = _frames(inks, pace.pixels // 2 * 2, repeats, last_repeats=round(pace.last_seconds * rate))
    first = next(frames)
    # To move the index to the front, the library reads the file back by its name.
    with TemporaryDirectory(prefix="etchlink-") as folder:
        path = Path(folder, "video.mp4")
        with av.open(path, "w", options={"movflags": "+faststart"}) as video:
            stream = video.add_stream("libx264", rate, _ENCODING, width=first.width, height=first.height)
            stream.pix_fmt = "yuv420p"
            for tick, frame in enumerate(chain([first], frames)):
                frame.pts = tick
                video.mux(stream.encode(frame))
            video.mux(stream.encode())  # the frames that the encoder still holds
        return path.read_bytes()


def _frames(inks: Iterable[Ink], pixels: int, repeats: int, last_repeats: int) -> Iterator[av.VideoFrame]:
    """Each drawing as a frame, ``repeats`` times over. The last comes ``last_repeats`` times in all."""
    for ink, picture in pictures(inks, pixels):
        # An odd side gains a row or a column of paper, because yuv420p keeps one colour for 2×2 pixels.
        even = ImageOps.expand(picture, (0, 0, picture.width % 2, picture.height % 2), fill=ink.paper)
        frame = av.VideoFrame.from_ndarray(np.asarray(even)).reformat(format="yuv420p", dst_colorspace="ITU709")
        yield from repeat(frame, repeats)
    yield from repeat(frame, last_repeats - repeats)
