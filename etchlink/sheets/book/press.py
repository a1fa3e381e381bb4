"""What a print-on-demand printer asks for. The figures are those given for Amazon KDP's paperbacks."""

from __future__ import annotations

import math

from etchlink.design.book import STOCKS
from etchlink.design.model import Design

INCH = 25.4
THINNEST_LINE = 0.265
"""Three quarters of a point, in millimetres, rounded up."""
BLEED, SAFE, FOLD = INCH / 8, INCH / 4, INCH / 16
"""What is trimmed off a cover; how far inside the trim lettering stays; and how far from a fold on the spine."""
BARCODE = 2 * INCH, 1.2 * INCH
FEWEST_PAGES, FEWEST_FOR_SPINE_TEXT = 24, 80
MOST_PAGES = {
    8.0: {"white": 828, "cream": 776},
    8.25: {"white": 800, "cream": 750},
    8.27: {"white": 780, "cream": 730},
    math.inf: {"white": 590, "cream": 550},
}
"""By the widest trim, in inches, that they hold for. A4 is 8.27 inches wide, and letter 8.5."""
GUTTERS = {150: 0.375, 300: 0.5, 500: 0.625, 700: 0.75, math.inf: 0.875}
"""In inches, by the most pages that they hold for."""


def gutter_for(pages: int) -> float:
    """The millimetres of gutter that a book of so many pages needs."""
    return round(next(inches for most, inches in GUTTERS.items() if pages <= most) * INCH, 3)


def spine_width(pages: int, stock: str) -> float:
    return round(pages * STOCKS[stock] * INCH, 4)


def press_notes(design: Design, pages: int, stock: str) -> list[str]:
    """What a printer may refuse. Printers differ, so the book is written all the same."""
    width, height = (round(side / INCH, 2) for side in design.paper)
    most = next(limits[stock] for widest, limits in MOST_PAGES.items() if width <= widest)
    notes = []
    if pages < FEWEST_PAGES:
        notes.append(f"With {pages} pages the book is too thin for a printer, who needs {FEWEST_PAGES}. Add puzzles")
    if pages > most:
        notes.append(f"The book has {pages} pages, and a printer binds at most {most} of this size. Use fewer puzzles")
    if not (4 <= width <= 8.5 and 6 <= height <= 11.69):
        notes.append("A printer trims books from 4×6 to 8.5×11.69 inches, and may refuse this size. Try --paper 6x9in")
    if design.margin < SAFE - 1e-6:
        notes.append("A printer needs margins of 0.25 inches. Use --margin 6.35 or more")
    return notes
