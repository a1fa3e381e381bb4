"""Vector PDF at true size: one drawing, or a book of them.

reportlab sets each page's invisible text in an embedded font, and pypdf lays the ink under it. reportlab alone would
take the ink only as plain text, and would hold all of a book's in memory.
"""

from __future__ import annotations

import io
import re
import unicodedata
import zlib
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cache
from importlib import resources
from typing import Any

from pypdf import PdfWriter
from pypdf.generic import ArrayObject, NameObject, StreamObject
from reportlab.pdfbase import pdfmetrics
from reportlab.pdfbase.ttfonts import TTFont
from reportlab.pdfgen.canvas import Canvas

from etchlink.errors import InputError
from render.formats.steps import MM_PER_INCH, PER_MM, channels, decimal, spelled_strokes
from render.ink.model import Caption, Ink

_POINTS_PER_MM = 72 / MM_PER_INCH
_FONT = "EtchlinkCaptions"
_CAPITAL = 0.73
"""The caption font's capitals, as a share of its size."""
_INVISIBLE = 3
"""The mode in which PDF neither fills nor strokes text."""


@dataclass(frozen=True)
class Bookmark:
    title: str
    level: int = 0
    """One more than that of the bookmark that it stands under."""


@dataclass(frozen=True)
class PdfPage:
    """A page with its ink already packed: small to keep, and quick to send from a worker."""

    width: float
    height: float
    ink: bytes
    captions: tuple[Caption, ...]
    bookmarks: tuple[Bookmark, ...] = ()


def to_pdf(ink: Ink) -> bytes:
    return bind_pdf([prepare_page(ink)], ink.title)


def prepare_page(ink: Ink) -> PdfPage:
    """Write and pack a page's ink, which is nearly all its work. It needs no document, so a worker can do it.

    In PDF an operator follows its numbers: ``re f`` fills a rectangle, ``w`` sets the width of lines, ``m`` moves,
    ``l`` adds a line and ``S`` draws the lines. ``q`` and ``Q`` keep these settings from what comes after.
    """
    width, height = decimal(ink.width * _POINTS_PER_MM), decimal(ink.height * _POINTS_PER_MM)
    parts = ["q\n"]
    if ink.paper.lower() != "#ffffff":
        parts.append(f"{_colour(ink.paper, 'g', 'rg')} 0 0 {width} {height} re f\n")
    # From here on, the unit is one step, y runs down from the top, and lines have round ends and joins.
    step = decimal(_POINTS_PER_MM / PER_MM, 9)
    parts.append(f"{step} 0 0 -{step} 0 {height} cm 1 J 1 j\n")
    for layer in ink.layers:
        parts.append(f"{_colour(layer.pen.colour, 'G', 'RG')} {decimal(layer.pen.width * PER_MM)} w\n")
        for first, *rest in spelled_strokes(layer.strokes, spell_x="{} ".format, spell_y=str):
            parts.append(f"{first} m\n" + " l\n".join(rest) + " l\nS\n")
    parts.append("Q\n")
    packed = zlib.compress("".join(parts).encode("ascii"))
    return PdfPage(ink.width, ink.height, packed, ink.captions)


def _colour(colour: str, grey_operator: str, rgb_operator: str) -> str:
    """The command that sets a colour. Greys are given as such, so that a printer makes them of black ink alone."""
    red, green, blue = (decimal(channel / 255) for channel in channels(colour))
    return f"{red} {grey_operator}" if red == green == blue else f"{red} {green} {blue} {rgb_operator}"


def bind_pdf(pages: Iterable[PdfPage], title: str = "", author: str = "", *, bare: bool = False) -> bytes:
    """The pages as one document. A ``bare`` one has ink alone, as printers ask: no metadata, bookmarks or text."""
    pages = [replace(page, captions=(), bookmarks=()) if bare else page for page in pages]
    if not pages:
        raise InputError("A PDF needs at least one page.")
    document = PdfWriter(clone_from=_text_pages(pages))
    for sheet, page in zip(document.pages, pages, strict=True):
        streams = [_stream(page.ink)]
        if page.captions and (text := sheet.get_contents()) is not None:
            streams.append(_stream(zlib.compress(text.get_data())))
        sheet.replace_contents(ArrayObject(streams))
    document.metadata = None  # This drops what reportlab wrote.
    if not bare:
        document.metadata = {"/Title": _legal(title), "/Author": _legal(author), "/Creator": "Etchlink"}
    output = io.BytesIO()
    document.write(output)
    return output.getvalue()


def _text_pages(pages: Sequence[PdfPage]) -> io.BytesIO:
    """A PDF with all but the ink."""
    # Naming the first font keeps out reportlab's Helvetica, which would not be embedded.
    canvas: Any = Canvas(io.BytesIO(), invariant=True, pageCompression=True, initialFontName=_font().fontName)
    canvas.setViewerPreference("PrintScaling", "None")
    level = -1
    for number, page in enumerate(pages):
        canvas.setPageSize((page.width * _POINTS_PER_MM, page.height * _POINTS_PER_MM))
        for caption in page.captions:
            _add_caption(canvas, caption, page.height)
        for index, bookmark in enumerate(page.bookmarks):
            key = f"{number}.{index}"
            level = min(bookmark.level, level + 1)  # reportlab refuses to skip a level
            canvas.bookmarkPage(key)
            canvas.addOutlineEntry(_legal(bookmark.title), key, level)
            canvas.showOutline()
        canvas.showPage()
    return io.BytesIO(canvas.getpdfdata())


def _legal(text: str) -> str:
    """The text with a replacement mark for each control character, and each that is not valid Unicode."""
    return re.sub("[\x00-\x1f\ud800-\udfff]", "\ufffd", text)


def _stream(packed: bytes) -> StreamObject:
    """A PDF stream of data that zlib has packed already."""
    stream = StreamObject()
    stream[NameObject("/Filter")] = NameObject("/FlateDecode")
    stream.set_data(packed)
    return stream


@cache
def _font() -> Any:
    """The font of the captions, which comes with reportlab."""
    font = TTFont(_FONT, io.BytesIO(resources.files("reportlab").joinpath("fonts/Vera.ttf").read_bytes()))
    pdfmetrics.registerFont(font)
    return font


def _add_caption(canvas: Any, caption: Caption, page_height: float) -> None:
    """Text that cannot be seen, stretched over the lettering that it spells."""
    font, box = _font(), caption.box
    # reportlab maps only the first 65,536 characters back to text; those above that can be lettered have plain forms.
    text = "".join(each if each <= "\uffff" else unicodedata.normalize("NFKC", each) for each in caption.text)
    for code in map(ord, text):
        # Any glyph will do for a character that the font lacks: it is never shown, and is still found as itself.
        if code not in font.face.charToGlyph:
            font.face.charToGlyph[code] = font.face.charToGlyph[ord("n")]
            font.face.charWidths[code] = font.face.charWidths[ord("n")]
    size = box.height * _POINTS_PER_MM / _CAPITAL
    if natural_width := font.stringWidth(text, size):
        width = max(box.width, box.height / 4)  # the ink of an I has no width
        line = canvas.beginText(
            (box.centre[0] - width / 2) * _POINTS_PER_MM, (page_height - box.bottom) * _POINTS_PER_MM
        )
        line.setTextRenderMode(_INVISIBLE)
        line.setFont(_FONT, size)
        line.setHorizScale(100 * width * _POINTS_PER_MM / natural_width)
        line.textOut(text)
        canvas.drawText(line)
