import io

import numpy as np
import pytest
from PIL import Image, ImageSequence

from etchlink.errors import InputError
from render.formats.animation import Pace
from render.formats.gif import to_gif
from render.formats.png import to_png
from render.ink.model import Ink, Layer, Pen
from tests.render.formats.samples import checked


def bars(*colours):
    """Bar n runs from x = 10 to 50 at y = 10 n."""
    layers = [
        Layer(Pen("ink", colour, 2), (np.array([[10.0, 10 * number], [50, 10 * number]]),), number)
        for number, colour in enumerate(colours, 1)
    ]
    return Ink(100, 50, "#102030", tuple(layers))


def test_png_has_the_ink_in_place_on_its_paper():
    picture = Image.open(io.BytesIO(to_png(bars("#ff0000"), dpi=254)))
    assert picture.size == (1000, 500)
    assert picture.info["dpi"] == pytest.approx((254, 254))
    pixels = np.asarray(picture.convert("RGB"))
    rows, columns = np.nonzero((pixels != (16, 32, 48)).any(axis=2))
    assert (columns.min(), columns.max(), rows.min(), rows.max()) == (90, 509, 90, 109)


@pytest.mark.parametrize("dpi", [10, 20, 30, 60, 150])
def test_passes_side_by_side_are_solid_however_fine_the_pen_is_for_the_picture(dpi):
    passes = tuple(np.array([[0, y], [20, y + 3]]) for y in np.arange(-4, 24, 0.285))
    picture = to_png(Ink(20, 20, "#000000", (Layer(Pen("ink", "#ffffff", 0.3), passes, 1),)), dpi)
    assert np.asarray(Image.open(io.BytesIO(picture)).convert("L"))[2:-2, 2:-2].min() >= 250


@pytest.mark.parametrize("dpi", [0, -1, float("nan"), float("inf"), 5000])
def test_impossible_resolutions_are_refused_beforehand(dpi):
    with pytest.raises(InputError, match="dpi"):
        checked(".png", (297, 420), dpi=dpi)


def test_gif_frames_gain_and_lose_ink_and_pens():
    drawings = [bars(), bars("#ff0000"), bars("#ff0000"), bars("#ff0000", "#00ffff"), bars("#ff0000")]
    gif = Image.open(io.BytesIO(to_gif(iter(drawings), Pace(200, 0.1))))
    durations = []
    for frame, drawing in zip(ImageSequence.Iterator(gif), drawings, strict=True):
        durations.append(frame.info["duration"])
        wanted = np.asarray(Image.open(io.BytesIO(to_png(drawing, 50.8))).convert("RGB"), dtype=int)
        error = abs(np.asarray(frame.convert("RGB")) - wanted)
        assert error.max() < 32
        assert not error[:, 30:90].any()
    assert durations == [100, 100, 100, 100, 3000]


def test_a_tiny_gif_of_a_huge_page_has_the_size_asked_for():
    huge = Ink(3000, 1500, "#000000", ())
    assert Image.open(io.BytesIO(to_gif([huge], Pace(16)))).size == (16, 8)


def test_a_gif_needs_frames():
    with pytest.raises(InputError, match="one frame"):
        to_gif([], Pace())
