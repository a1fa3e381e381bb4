"""The recipe and the strokes of an SVG that Etchlink wrote."""

from __future__ import annotations

import re
from codecs import BOM_UTF8
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import replace
from xml.parsers import expat

import numpy as np

from etchlink.errors import InputError
from render.formats.refills import Part, merged
from render.formats.steps import SVG_PER_MM, page_side
from render.ink.model import Ink, Layer, Line, Pen

RECIPE_NAMESPACE = "urn:etchlink:recipe"
INKSCAPE_NAMESPACE = "http://www.inkscape.org/namespaces/inkscape"

_SVG = "http://www.w3.org/2000/svg "
_LENGTH = r"[0-9]{1,4}(?:\.[0-9]{1,4})?"
_COLOUR = "#[0-9a-fA-F]{6}"
_NUMBER = r"(?:[0-9]{1,4}+(?:\.[0-9]{1,3}+)?+|\.[0-9]{1,3}+)"
_PAIR = rf"-?{_NUMBER}[ -]{_NUMBER}"
_PATH = re.compile(rf"M{_PAIR}l{_PAIR}(?:[ -]{_NUMBER}[ -]{_NUMBER})*+")
_LABEL = re.compile(
    r"(?P<number>[1-9][0-9]{0,4}) (?P<name>.*?)"
    r"(?: \(pen (?P<pen>[1-9][0-9]{0,4}), part (?P<part>[0-9]{1,4}) of (?P<parts>[0-9]{1,4})\))?",
    re.S,
)
"""A layer's name as ``label_of`` writes it."""
_NEVER_SHOWN = ("metadata", "defs", "desc", "title")
_CHANGES_THE_PICTURE = {"transform", "clip-path", "mask", "filter", "display", "visibility", "stroke-dasharray"}

Attributes = Mapping[str, str]


class _AllRead(Exception):
    """Ends a parse early, so that the rest of the file costs nothing."""


def _new_parser() -> expat.XMLParserType:
    """An XML parser that refuses a DOCTYPE. It gives each tag as its namespace, a space and its name."""

    def refuse_doctype(*_: object) -> None:
        raise InputError("The SVG has a DOCTYPE, which may define entities and is never read. Remove that part.")

    parser = expat.ParserCreate(namespace_separator=" ")
    parser.StartDoctypeDeclHandler = refuse_doctype
    return parser


def _parse(parser: expat.XMLParserType, data: bytes) -> None:
    """Run the parser over all the data, and explain a failure."""
    try:
        # XML allows nothing before its declaration, but a pasted file often gains a blank line there.
        parser.Parse(data.removeprefix(BOM_UTF8).lstrip(), True)  # True: there is no more to come
    except InputError:
        raise
    except (expat.ExpatError, LookupError, ValueError) as error:  # the last two: an encoding that expat lacks
        raise InputError(f"The file is not an SVG, or is damaged ({error}). Use the SVG as it was written.") from None


def read_recipe(data: bytes) -> str:
    """The JSON text of the recipe in an SVG, or in as much of its head as holds the recipe."""
    parser = _new_parser()
    recipe_tag = f"{RECIPE_NAMESPACE} recipe"
    pieces: list[str] = []

    def start(tag: str, _: object) -> None:
        if tag == recipe_tag:
            parser.CharacterDataHandler = pieces.append
            parser.EndElementHandler = end

    def end(tag: str) -> None:
        if tag == recipe_tag:
            raise _AllRead

    parser.StartElementHandler = start
    with suppress(_AllRead):
        _parse(parser, data)
    if recipe := "".join(pieces).strip():
        return recipe
    raise InputError("The SVG has no Etchlink recipe. Use the file that Etchlink wrote: other tools may drop it.")


def read_ink(data: bytes) -> Ink:
    """The picture, with one layer a pen and no recipe. Time and memory grow no faster than the file."""
    parser = _new_parser()
    inside: list[str] = []  # the tags that are open, from the root down
    pages: list[Ink] = []
    title: list[str] = []
    layers: list[tuple[Layer, list[Line]]] = []

    def start(tag: str, attributes: Attributes) -> None:
        inside.append(tag.removeprefix(_SVG))
        # Skip a child of the root, with all that it holds, if it is never shown or is another program's.
        # Only a tag of another namespace still has a space in it.
        if len(inside) > 1 and (inside[1] in _NEVER_SHOWN or " " in inside[1]):
            return
        if changes := sorted(_CHANGES_THE_PICTURE.intersection(attributes)):
            raise _changed(f"it has a {changes[0]}")
        match inside:
            case ["svg"]:
                pages.append(_page(attributes))
            case ["svg", "g"]:
                layers.append((_layer(attributes), []))
            case ["svg", "g", "path"]:
                layers[-1][1].append(_stroke(attributes))
            case _:
                raise _changed(f"it has a <{inside[-1].rpartition(' ')[2][:40]}> that Etchlink did not write")

    parser.StartElementHandler = start
    parser.EndElementHandler = lambda tag: inside.pop()
    parser.CharacterDataHandler = lambda text: title.append(text) if inside == ["svg", "title"] else None
    _parse(parser, data)
    filled = tuple(replace(layer, strokes=tuple(strokes)) for layer, strokes in layers)
    ink = merged(replace(pages[0], layers=filled, title="".join(title)))
    if {layer.pen for layer in filled} != {layer.pen for layer in ink.layers}:
        raise _changed("two pens have one number")
    return ink


def _changed(sign: str) -> InputError:
    """The error for an SVG that another program has changed. ``sign`` says how that shows."""
    return InputError(f"Another program has changed the SVG: {sign}. Use the file as Etchlink wrote it.")


def _page(attributes: Attributes) -> Ink:
    """An empty drawing with the size and the paper that the ``svg`` element gives."""
    view = re.fullmatch(rf"0 0 ({_LENGTH}) ({_LENGTH})", attributes.get("viewBox", ""))
    sides = [attributes.get("width"), attributes.get("height")]
    # The width and the height must be the view's own, as we write them in either unit.
    if not view or sides not in [[page_side(float(side), unit) for side in view.groups()] for unit in ("mm", "px")]:
        raise _changed("its page is scaled")
    width, height = map(float, view.groups())
    paper = re.search(f"background-color: ?({_COLOUR})", attributes.get("style", ""))
    if not (paper and width and height):
        raise _changed("its paper has no colour, or no size")
    return Ink(width, height, paper[1], ())


def _layer(attributes: Attributes) -> Layer:
    """An empty layer with the pen and the number that a ``g`` element gives."""
    label = _LABEL.fullmatch(attributes.get(f"{INKSCAPE_NAMESPACE} label", ""))
    colour, width = attributes.get("stroke", ""), attributes.get("stroke-width", "")
    # Inkscape marks a layer so once it has been hidden and shown again.
    is_plain = attributes.get("style", "display:inline") == "display:inline"
    if not (label and is_plain and re.fullmatch(_COLOUR, colour) and re.fullmatch(_LENGTH, width) and float(width)):
        raise _changed("a layer is hidden or restyled, or has lost its pen's number")
    pen, number = Pen(label["name"], colour, float(width)), int(label["number"])
    if label["pen"]:
        return Part(pen, (), number, pen_number=int(label["pen"]), part=int(label["part"]), parts=int(label["parts"]))
    return Layer(pen, (), number)


def _stroke(attributes: Attributes) -> Line:
    """The points of a ``path`` element. Its moves are added up as whole steps, so that they do not drift."""
    # Inkscape gives every element an id when it saves.
    if attributes.keys() - {"id"} != {"d"} or not _PATH.fullmatch(attributes["d"]):
        raise _changed("a path is redrawn or restyled")
    moves = np.fromstring(attributes["d"][1:].replace("l", " ").replace("-", " -"), sep=" ").reshape(-1, 2)
    return np.asarray(np.rint(moves * SVG_PER_MM).cumsum(axis=0) / SVG_PER_MM)
