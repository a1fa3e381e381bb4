import io
import sys

import av
import numpy as np
import pytest

from etchlink.errors import UnmetError
from render.formats.table import ANIMATIONS
from render.ink.model import Ink, Layer, Pen

MP4 = ANIMATIONS[".mp4"]
COLOURS = ("#1fc8dc", "#f5a011", "#96f01e")


def bar(colour):
    return Ink(100, 62.5, "#04080a", (Layer(Pen("art", colour, 30), (np.array([(20.0, 30), (80, 30)]),), 1),))


@pytest.mark.parametrize("seconds", [0.04, 0.37, 2])
def test_a_video_is_of_the_kind_that_phones_play(seconds):
    data = MP4.write(map(bar, COLOURS), {"pixels": 121, "seconds": seconds})
    assert data.index(b"moov") < data.index(b"mdat")
    with av.open(io.BytesIO(data)) as video:
        stream = video.streams.video[0]
        frames = list(video.decode(stream))
        assert (stream.codec_context.name, stream.profile, stream.format.name) == ("h264", "High", "yuv420p")
        assert (stream.width, stream.height) == (120, 76)
        assert 10 <= stream.average_rate <= 50
        assert video.duration / 1e6 == pytest.approx(2 * seconds + 3, abs=0.1)
    for place, colour in enumerate(COLOURS):
        shown = next(frame for frame in frames if frame.time >= place * seconds - 1e-3)
        picture = shown.to_ndarray(format="rgb24", src_colorspace="ITU709").astype(int)
        assert abs(picture[36, 60] - list(bytes.fromhex(colour[1:]))).max() <= 5
        assert abs(picture[75, 60] - (4, 8, 10)).max() <= 5


def test_the_same_frames_give_the_same_bytes():
    assert len({MP4.write(map(bar, COLOURS), {"pixels": 64}) for _ in range(2)}) == 1


def test_without_the_extra_the_check_names_the_command(monkeypatch):
    monkeypatch.setitem(sys.modules, "av", None)
    monkeypatch.delitem(sys.modules, "render.formats.mp4", raising=False)
    with pytest.raises(UnmetError, match=r'pip install "\.\[video\]"'):
        MP4.check({})
