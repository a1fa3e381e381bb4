"""An SVG as resvg paints it, once all that leads outside the file is gone."""

from __future__ import annotations

import io
import math
import os
import re
from collections.abc import Iterator
from xml.etree.ElementTree import Element, TreeBuilder, tostring
from xml.parsers import expat

import resvg_py
from PIL import Image, ImageChops, ImageDraw, ImageStat
from svgelements import SVG, Matrix

from etchlink.base.artwork.paths import MARKER, UNREADABLE, Picture, Run, runs_of
from etchlink.base.values import Data
from etchlink.errors import InputError, counted, listed, quoted

PIXELS = 900_000
"""Of the painting that is traced."""
FIRST_LOOK = 256
"""The side in pixels of a small painting, which finds the drawing on its page."""

EMBEDDED = re.compile(r"data:image/(png|jpe?g|webp|gif);base64,[\w\s+/=%]*")
LINKS = (
    (("image", "feImage"), EMBEDDED, "image", "embed each as PNG or JPEG"),
    (("use",), re.compile(r"\s*(#.*)?"), "shape", "copy each into this file"),
)
"""Tags that link, the targets that stay inside the file, and the words of a note on any other target."""
VARIABLE = re.compile(r"(?<![\w-])(--[\w-]+)\s*:([^;{}]*);?")
"""Where a CSS variable is set: its name and its value."""
VARIABLE_USE = re.compile(r"var\(\s*(?P<name>--[\w-]+)\s*(?:,(?P<fallback>(?:[^()]|\([^()]*\))*))?\)")
MENDS: Data = {
    r"color\(\s*(?:display-p3|srgb)\s+([\d.]+)\s+([\d.]+)\s+([\d.]+)": (
        lambda found: "rgb({:.1%} {:.1%} {:.1%}".format(*map(float, found.groups()))
    ),
    r"\b(rgb|hsl)a?\(([^()/]*)/": r"\1a(\2,",
    r"\b((?:rgb|hsl)a\([^()]*,\s*[\d.]+)%\s*\)": r"\1e-2)",
    r"(?<=[(, ])(-?[\d.]+)(?:deg|px)(?=[^()]*\))": r"\1",
    r"\s*icc-color\([^()]*\)": "",
    r"\brebeccapurple\b": "#639",
}
"""Newer CSS, and how to say it in the forms that resvg reads."""
UNPAINTED = re.compile(
    r"\b(?:(?:ok)?l(?:ab|ch)|hwb|color|color-mix|light-dark|var|calc|(?:translate|scale)(?:[XYZ]|3d))(?=\()"
    r"|clip-path\W+(?:circle|ellipse|inset|polygon|path)(?=\()|fill-box|@import|@media(?![^{]*dark)"
    r"|:(?:not|is|nth-[\w-]+)(?=\()|:last-child|foreignObject(?![^>]*requiredExtensions)(?= )|\b\w{1,40}\.svg#"
)
"""What resvg cannot paint, even after those mends. The last is a gradient, a clip or the like in another file."""


def read_svg(content: bytes) -> Picture:
    """Paint an SVG without its thin strokes, which are kept as lines, with a mask of where they show.

    If those lines cannot be placed, the strokes are painted with all the rest.
    """
    root = _parsed(content)
    notes = [*_text_notes(root), *_unlink(root), *_mend_styles(root)]
    page = _settle_page(root)
    original = tostring(root, "unicode")
    # resvg is quick to refuse copies without end, which svgelements would follow.
    _painted(original, Matrix(), (1, 1))
    runs = runs_of(root, page)
    marked = tostring(root, "unicode") if runs else original

    view, size = _close_up(marked, page)
    runs = [run.moved(view) for run in runs]
    image, seen = _painted(marked.replace(MARKER, "none"), view, size), None
    if any(run.is_line for run in runs):
        # The lines show wherever a painting with them differs from the one without.
        change = ImageChops.difference(image, _painted(marked, view, size))
        change = ImageChops.lighter(change.convert("L"), change.getchannel("A"))
        seen = change.point(lambda level: 255 if level >= 8 else 0, "1")
        if not _are_in_place(runs, seen):
            image, runs, seen = _painted(original, view, size), [], None
    return Picture(image.convert("LA"), is_raster="data:image/" in original, notes=notes, runs=runs, lines_seen=seen)


def _parsed(content: bytes) -> Element:
    """The SVG's elements. expat opens no other file.

    Namespaces are dropped, since files that are cut from web pages often fail to declare them.
    """
    tree = TreeBuilder()

    def start(tag: str, attributes: dict[str, str]) -> None:
        # xlink:href becomes href, and any other attribute that has a prefix is dropped.
        named = {"href" if name.endswith(":href") else name: value for name, value in attributes.items()}
        tree.start(tag.rpartition(":")[2], {name: named[name] for name in named if ":" not in name and name != "xmlns"})

    parser = expat.ParserCreate()
    parser.StartElementHandler, parser.EndElementHandler, parser.CharacterDataHandler = start, tree.end, tree.data
    try:
        parser.Parse(content.lstrip(), True)
    except (expat.ExpatError, ValueError, LookupError) as error:
        raise InputError(f"It is no PNG, JPEG or WebP, and not an SVG that can be read ({error}).") from None
    root = tree.close()
    if root.tag != "svg":
        raise InputError(f"It is not an SVG: it starts with {quoted(root.tag)}. Save the drawing as plain SVG.")
    return root


def _text_notes(root: Element) -> Iterator[str]:
    """Yield a note if the SVG has text. That is never drawn: resvg gets no fonts, so that all machines draw alike."""
    texts = (text for text in root.iter() if text.tag in ("text", "flowRoot") and text.get("display") != "none")
    words = dict.fromkeys(" ".join(" ".join(text.itertext()).split()) for text in texts)
    if named := [quoted(text)[:100] for text in words if text]:
        shown = listed(named if len(named) <= 3 else [*named[:3], "more"])
        yield f"Live text is left out ({shown}): convert it to paths or outlines, and save the file again."


def _unlink(root: Element) -> Iterator[str]:
    """Remove each link to an image or a shape in another file, which resvg might open. Yield a note of each sort."""
    for tags, own, noun, way_out in LINKS:
        if linked := [one for one in root.iter() if one.tag in tags and not own.fullmatch(one.get("href", ""))]:
            yield f"It links to {counted(len(linked), noun)}, and links are not followed: {way_out}."
        for element in linked:
            element.attrib.pop("href", None)


def _mend_styles(root: Element) -> Iterator[str]:
    """Rewrite newer CSS, in place, in the forms that resvg reads. Yield a note of whatever it still cannot paint."""
    # A variable's first value is the usual one. Later ones are for a dark theme or the like.
    variables = dict(reversed(VARIABLE.findall(tostring(root, "unicode").replace('"', ";"))))

    def mended(css: str) -> str:
        css = VARIABLE.sub("", css)
        css = VARIABLE_USE.sub(lambda use: (variables.get(use["name"]) or use["fallback"] or use[0]).strip(), css)
        for pattern, replacement in MENDS.items():
            css = re.sub(pattern, replacement, css)
        return css

    for element in root.iter():
        # Only a style sheet's text is of any use.
        element.text = mended(element.text or "") if element.tag == "style" else None
        for name in element.attrib.keys() & {"style", "fill", "stroke", "color", "stop-color", "flood-color"}:
            element.set(name, mended(element.attrib[name]))
    if unpainted := sorted({*map(quoted, UNPAINTED.findall(tostring(root, "unicode")))}):
        yield f"It uses {listed(unpainted[:5])}, which may be drawn wrongly. If so, save it as a PNG."


def _settle_page(root: Element) -> float:
    """Give the page a size in plain numbers, and return its longer side. One that names no size gets a large one."""
    try:
        # Only the root's own attributes are read. A page with no viewBox is given room, in case its size is a share.
        room = None if "viewBox" in root.attrib else 4_000
        page = SVG.parse(io.StringIO(tostring(Element("svg", root.attrib), "unicode")), width=room, height=room)
        width, height = float(page.width), float(page.height)
    except UNREADABLE:
        width = height = 0
    if not (0 < width < 1e9 and 0 < height < 1e9):
        raise InputError("Its page has no size that can be read. Save the drawing again.")
    root.attrib |= {"x": "0", "y": "0", "width": str(width), "height": str(height), "overflow": "hidden"}
    return max(width, height)


def has_clear_ground(image: Image.Image) -> bool:
    """Whether the drawing lies on a transparent ground.

    If not, all that is painted is one rectangle, and its white is a background.
    """
    alpha = image.getchannel("A")
    return ImageStat.Stat(alpha.crop(alpha.getbbox())).mean[0] < 250


def _close_up(svg: str, page: float) -> tuple[Matrix, tuple[int, int]]:
    """The view and the size in pixels that show just the drawing, however small it is on its page."""
    first_view = Matrix.scale(FIRST_LOOK / page)
    look = _painted(svg, first_view, (FIRST_LOOK, FIRST_LOOK))
    if not has_clear_ground(look):
        # White is then a background, so only what is both dark and opaque counts as the drawing.
        look = ImageChops.darker(ImageChops.invert(look.convert("L")), look.getchannel("A"))
    left, top, right, bottom = look.getbbox() or (0, 0, 1, 1)
    # A pixel more on each side, in case an edge was too faint to show.
    left, top, width, height = left - 1, top - 1, right - left + 2, bottom - top + 2
    pixels = PIXELS
    if svg.count("<filter") > 2:  # Blurs are slow, and a drawing that is made of them has little detail.
        pixels //= 4
    elif MARKER in svg:  # A drawing with lines is painted twice.
        pixels //= 2
    zoom = math.sqrt(pixels / (width * height))
    view = first_view * Matrix.translate(-left, -top) * Matrix.scale(zoom)
    return view, (round(zoom * width), round(zoom * height))


def _painted(svg: str, view: Matrix, size: tuple[int, int]) -> Image.Image:
    """The SVG as resvg paints it on a transparent picture of that size. The view scales it and shifts it."""
    frame = (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{size[0]}" height="{size[1]}">'
        f'<g transform="translate({view.e} {view.f}) scale({view.a})">{svg}</g></svg>'
    )
    try:
        png = resvg_py.svg_to_bytes(svg_string=frame, skip_system_fonts=True, resources_dir=os.devnull, dpi=96)
    except BaseException as error:  # A panic in Rust is no Exception.
        raise InputError(f"It cannot be drawn ({quoted(str(error))}). Simplify it, or save it as a PNG.") from None
    return Image.open(io.BytesIO(bytes(png))).convert("RGBA")


def _are_in_place(runs: list[Run], seen: Image.Image) -> bool:
    """Whether the lines lie where resvg painted them. svgelements knows less of SVG, and can misplace them."""
    missed = seen.copy()
    for run in runs:
        if run.is_line:
            ImageDraw.Draw(missed).line(run.points, fill=0, width=max(seen.size) // 100)
    # Each line has been rubbed out of the mask, and hardly any of its white pixels may be left.
    return missed.histogram()[255] <= 0.02 * seen.histogram()[255]
