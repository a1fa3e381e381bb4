"""Ink as a vpype document, whose unit is the pixel at 96 an inch."""

from __future__ import annotations

import vpype

from render.formats.refills import label_of
from render.formats.steps import PX_PER_MM
from render.ink.model import Ink


def to_document(ink: Ink) -> vpype.Document:
    """The drawing as a vpype document, with its page size, and each layer's name, colour and pen width."""
    document = vpype.Document(page_size=(ink.width * PX_PER_MM, ink.height * PX_PER_MM))
    for layer in ink.layers:
        properties = {
            vpype.METADATA_FIELD_NAME: label_of(layer),
            vpype.METADATA_FIELD_COLOR: vpype.Color(layer.pen.colour),
            vpype.METADATA_FIELD_PEN_WIDTH: layer.pen.width * PX_PER_MM,
        }
        # vpype skips a line of one point.
        strokes = (stroke if len(stroke) > 1 else stroke[[0, 0]] for stroke in layer.strokes)
        lines = [(stroke[:, 0] + 1j * stroke[:, 1]) * PX_PER_MM for stroke in strokes]
        document.add(vpype.LineCollection(lines, properties), layer.number, with_metadata=True)
    return document
