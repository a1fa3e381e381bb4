"""Drawings for the format tests."""

import numpy as np

from render.formats.table import Job, format_of
from render.ink.model import Ink, Layer, Pen
from render.machines import find_machine

AWKWARD = "Zoë's 70×70 <b> & Straße) M3 ;!?~\n]]>\x00\ud800\x18"


def scribble(width=210.0, height=297.0, numbers=(1, 3), margin=15.0, paper="#102030", **fields):
    """Random strokes, a dot, and a frame that lies exactly on the margin."""
    rng = np.random.default_rng(5)
    low, high = np.array([margin, margin]), np.array([width - margin, height - margin])
    frame = np.array([low, (high[0], low[1]), high, (low[0], high[1]), low])
    layers = []
    for number in numbers:
        strokes = [rng.uniform(low, high, (count, 2)) for count in (2, 3, 40)]
        dot = rng.uniform(low, high, (1, 2)).repeat(2, axis=0)
        layers.append(Layer(Pen(f"ink{number}", f"#ff{20 * number:02x}00", 0.3), (*strokes, dot, frame), number))
    return Ink(width, height, paper, tuple(layers), **fields)


def written(ink, suffix, machine=None, **options):
    row = format_of(suffix)
    return row.write(ink, find_machine(machine or row.machine), options)


def checked(suffix, page, margin=15, pens=1, machine=None, **options):
    row = format_of(suffix)
    return row.check(Job(page, margin, pens, machine and find_machine(machine)), options)


def assert_same_ink(pens, drawing, tolerance=0.006):
    """``pens`` maps each pen's number to its strokes, as a reader found them."""
    assert list(pens) == [layer.number for layer in drawing.layers]
    for layer in drawing.layers:
        for found, drawn in zip(pens[layer.number], layer.strokes, strict=True):
            np.testing.assert_allclose(np.array(found), drawn, atol=tolerance, rtol=0)
