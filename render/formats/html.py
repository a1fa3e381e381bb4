"""One offline page on which to play a sheet's puzzles. Its parts are the files in ``play/``."""

from __future__ import annotations

import hashlib
import json
import math
import re
from base64 import b64encode
from html import escape
from importlib.resources import files
from string import Template

from etchlink.errors import InputError
from render.formats.steps import channels, decimal
from render.formats.svg import path_data
from render.ink.model import Ink, Layer

SCRIPTS = ("game.js", "storage.js", "hints.js", "reader.js", "marks.js", "camera.js", "paths.js", "input.js", "page.js")
"""Each comes after those that it imports."""

HINT_COLOURS = {"dark": ("#ffd84d", "#6ec6ff"), "light": ("#b45f00", "#0b63d6")}
"""By the paper's shade. A page takes the one that is less like its ink."""


def to_html(ink: Ink) -> bytes:
    """A page that holds the drawing, its puzzles, and the script and style with which to play them."""
    game = ink.game() if ink.game else {}
    if not game.get("puzzles"):
        raise InputError("An .html page is for playing a puzzle, and this sheet has none to play. Use .svg or .png.")
    shade = "light" if sum(channels(ink.paper)) > 3 * 128 else "dark"
    style, script = _colours(ink, shade) + _play_file("style.css"), _script()
    layers = "\n".join(map(_layer, ink.layers))
    # Progress is kept under the poster's name, so two posters of one puzzle differ and a file that is renamed does not.
    poster = _digest(ink.title + layers + "".join(puzzle["id"] for puzzle in game["puzzles"]))
    page = Template(_play_file("page.html")).substitute(
        policy=f"default-src 'none'; script-src '{_digest(script)}'; style-src '{_digest(style)}'; img-src data:; "
        "base-uri 'none'; form-action 'none'",
        title=escape(ink.title or game["puzzles"][0]["name"]),
        shade=shade,
        paper=escape(ink.paper),
        style=style,
        script=script,
        width=decimal(ink.width),
        height=decimal(ink.height),
        layers=layers,
        # Encoded, so that no text in it can be taken for markup, and the source gives away no answer or message.
        game=b64encode(json.dumps({**game, "poster": poster}, separators=(",", ":")).encode()).decode(),
    )
    return page.encode(errors="replace")


def _play_file(name: str) -> str:
    """The text of a file in ``play/``."""
    return files("render.formats").joinpath("play", name).read_text(encoding="utf-8")


def _script() -> str:
    """The modules as one, since a page that is a single file has nowhere to import from."""
    return "".join(re.sub(r"(?m)^(import [^;]*;\n|export )", "", _play_file(name)) for name in SCRIPTS)


def _digest(text: str) -> str:
    """A hash of the text, in the form by which a page's security policy allows a script or a style."""
    return f"sha256-{b64encode(hashlib.sha256(text.encode(errors='replace')).digest()).decode()}"


def _layer(layer: Layer) -> str:
    """The layer as an SVG group, with fifty strokes to a path."""
    # A browser is slow to outline one path of many thousand strokes, and slow to hold as many elements.
    strokes = path_data(layer.strokes)
    paths = "".join(f'<path d="{"".join(strokes[start : start + 50])}"/>' for start in range(0, len(strokes), 50))
    return f'<g stroke="{escape(layer.pen.colour)}" stroke-width="{decimal(layer.pen.width)}">{paths}</g>'


def _colours(ink: Ink, shade: str) -> str:
    """CSS variables for the page: the sheet's paper, the ink of its first pen, and a colour for hints."""
    main = ink.layers[0].pen.colour
    hint = max(HINT_COLOURS[shade], key=lambda colour: math.dist(channels(colour), channels(main)))
    colours = {"paper": ink.paper, "ink": main, "hint": hint}
    return ":root{" + "".join(f"--{name}:#{channels(colour).hex()};" for name, colour in colours.items()) + "}\n"
