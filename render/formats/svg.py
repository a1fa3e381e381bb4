"""SVG that vpype, AxiDraw, saxi and Inkscape all take as it is, and the recipe inside it."""

from __future__ import annotations

import re
from collections.abc import Sequence
from xml.etree.ElementTree import Element, SubElement, indent, tostring

import numpy as np
import svgwrite

from render.formats.refills import label_of
from render.formats.steps import PER_MM, SVG_PER_MM, decimal, page_side, snapped, spelled
from render.formats.svg_reader import INKSCAPE_NAMESPACE, RECIPE_NAMESPACE
from render.ink.model import Ink, Line
from render.machines import AXIDRAW, Machine

_NAMESPACES = {
    "xmlns:inkscape": INKSCAPE_NAMESPACE,
    "xmlns:sodipodi": "http://sodipodi.sourceforge.net/DTD/sodipodi-0.dtd",
    "xmlns:etchlink": RECIPE_NAMESPACE,
}
_NOT_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")


def to_svg(ink: Ink, machine: Machine = AXIDRAW) -> bytes:
    """The drawing as an SVG in millimetres, with one layer a pen and one path a stroke."""
    size = page_side(ink.width, machine.svg_unit), page_side(ink.height, machine.svg_unit)
    # svgwrite's checks know none of Inkscape's attributes, so they are turned off.
    svg = svgwrite.Drawing(size=size, viewBox=f"0 0 {decimal(ink.width)} {decimal(ink.height)}", debug=False)
    # Plotters would draw a rectangle of paper colour; they all ignore a style.
    svg.update({"style": f"background-color:{ink.paper}", **_NAMESPACES})
    for layer in ink.layers:
        group = svg.add(svg.g(id=f"layer{layer.number}", fill="none", stroke=layer.pen.colour))
        group.update({"inkscape:groupmode": "layer", "inkscape:label": _legal(label_of(layer))})
        group.stroke(width=decimal(layer.pen.width), linecap="round", linejoin="round")
        for data in path_data(layer.strokes, SVG_PER_MM):
            group.add(svg.path(data))
    root = svg.get_xml()
    root[:0] = _head(ink)  # before all else
    indent(root, space="")
    return f'<?xml version="1.0" encoding="utf-8"?>\n{tostring(root, encoding="unicode")}\n'.encode()


def _head(ink: Ink) -> list[Element]:
    """The title, the recipe and the paper's colour for Inkscape. svgwrite has no elements for the last two."""
    head = Element("head")  # Only its children are used.
    if ink.title:
        SubElement(head, "title").text = _legal(ink.title)
    if ink.recipe is not None:
        # What XML cannot hold can stand only inside a JSON string, where an escape means the same.
        recipe = _NOT_XML.sub(lambda match: f"\\u{ord(match[0]):04x}", ink.recipe)
        SubElement(SubElement(head, "metadata"), "etchlink:recipe").text = recipe
    view = {"pagecolor": ink.paper, "inkscape:pageopacity": "1", "inkscape:document-units": "mm"}
    SubElement(head, "sodipodi:namedview", view)
    return list(head)


def _legal(text: str) -> str:
    """The text with a replacement mark for each character that XML cannot hold."""
    return _NOT_XML.sub("\ufffd", text)


def path_data(strokes: Sequence[Line], per_mm: int = PER_MM) -> list[str]:
    """Each stroke as the ``d`` of an SVG path, such as ``M10 20l.5-1 2 0``, on a grid of ``per_mm`` steps a millimetre.

    Moves are relative, and taken between points on the grid, so they never drift.
    """
    points, spans = snapped(strokes, per_mm)
    moves = np.diff(points, axis=0, prepend=0)
    starts = [start for start, _ in spans]
    # vpype drops a path of no length, so a dot is one step of a plotter long.
    is_dot = (moves[:, 0] == 0) & (moves[:, 1] == 0)
    moves[is_dot, 0] = per_mm // PER_MM
    moves[starts] = points[starts]
    # There are two words for each point: its x and its y.
    words = spelled(moves, lambda steps: _number(steps / per_mm))
    return [
        f"M{words[2 * start].lstrip()}{words[2 * start + 1]}l{''.join(words[2 * start + 2 : 2 * stop]).lstrip()}"
        for start, stop in spans
    ]


def _number(value: float) -> str:
    """The number as short text, such as " .5" or "-.5". Its sign, or else a space, parts it from the number before."""
    return f"{value: .12g}".replace(" 0.", " .").replace("-0.", "-.")
