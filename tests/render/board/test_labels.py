"""Users' labels on chips."""

import numpy as np
import pytest
import shapely

from etchlink.base.chance import Chance
from presets import load_preset
from render.board.drawing.chips import dual
from render.board.drawing.sketch import Palette, Sketch
from render.ink.model import Widths
from render.ink.wide import inked_width


def labelled(word):
    """The label, and the window in the chip's hatching that holds it."""
    sketch = Sketch(Palette(load_preset("cyan").tones, Widths.all(0.3)), 3.7 * np.eye(2))
    dual(sketch, 10, 6, Chance(), word)
    place = next(place for place, shape in enumerate(sketch.shapes) if shape.overshoot)
    return sketch.shapes[place], sketch.shapes[place - 1].area


def test_a_long_label_and_a_short_one_have_one_weight():
    long, short = (inked_width(labelled(word)[0].width, 0.3) for word in ("ŁUKASZ 2019", "ZOË"))
    assert long == pytest.approx(short, abs=0.15) and long > 0.3


@pytest.mark.parametrize("word", ["ZOË", "Ågy"])
def test_accents_and_tails_keep_clear_of_the_labels_border(word):
    label, window = labelled(word)
    assert window.buffer(-label.width / 2 - 0.6).contains(shapely.MultiLineString(label.lines))
