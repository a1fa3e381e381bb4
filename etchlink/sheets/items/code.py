"""A QR code, on a part of its own."""

from __future__ import annotations

import math
from collections.abc import Sequence
from functools import lru_cache

import numpy as np
import shapely
from numpy.typing import NDArray

from etchlink.design.items import Code
from etchlink.design.model import Design
from etchlink.errors import InputError
from etchlink.sheets.faces.face import PUZZLE_PEN
from etchlink.sheets.items.setter import Placed, Setter, Size, Stage, centred
from etchlink.sheets.page import Page
from etchlink.sheets.pens import pens_of
from render.board.fixed.fixtures import Mount
from render.ink.model import Box, Shape
from render.ink.solid import solid

QUIET_ZONE = 4
"""Light modules all round, as the standard asks."""
PENS_A_MODULE, SMALLEST_MODULE = 2, 0.6
"""A module needs two passes of the pen to be square, and 0.6 mm for a phone to read it."""
USUAL_SHARE = 0.15
"""A code's side, as a share of the page's short side."""
_STAND_IN = "https://puzz.link/p?numlin/10/10/"
"""The address that is planned for until the puzzle is made. None is shorter, so no page that would do is refused."""


class CodeSetter(Setter[Code]):
    def mounts(self, item: Code, page: Page) -> Sequence[Mount | None]:
        return ("plate",) if page.grid.carrier else (page.design.preset.mount, "plate")

    def usual_size(self, item: Code, page: Page) -> Size:
        side = max(USUAL_SHARE * page.short, 1.1 * _least_side(item, page.design)) + 2 * _padding(page)
        return side, side

    def window_around(self, item: Code, box: Box, page: Page) -> Box:
        return box.inset(-_padding(page))

    def box_within(self, item: Code, window: Box, page: Page) -> Box:
        return centred(*window.centre, *[min(window.width, window.height) - 2 * _padding(page)] * 2)

    def check(self, item: Code, box: Box, page: Page) -> None:
        if min(box.width, box.height) < (least := _least_side(item, page.design)):
            raise InputError(
                f"With this pen the code scans only in a box of {least}×{least} mm or more. "
                "Make it larger, or give a shorter URL or a finer pen."
            )

    def shapes(self, item: Code, placed: Placed, design: Design, stage: Stage) -> list[Shape]:
        """Scanners expect dark on light. So on dark paper the pen draws the light modules, and the quiet zone."""
        dark, pen = _modules(address_of(item, design)), design.widths.puzzle
        ink = pens_of(design)[design.pen_numbers[PUZZLE_PEN]].colour
        rows, columns = np.nonzero(dark if _grey(ink) < _grey(design.inks.paper) else ~dark)
        side = min(placed.box.width, placed.box.height)
        corner = centred(*placed.box.centre, side, side)[:2]
        inked = shapely.coverage_union_all(shapely.box(columns, rows, columns + 1, rows + 1))
        inked = shapely.transform(shapely.make_valid(inked).simplify(0), lambda at: at * side / len(dark) + corner)
        return [Shape(PUZZLE_PEN, lines=solid(inked.buffer(-pen / 2, join_style="mitre"), pen))]


def address_of(item: Code, design: Design) -> str:
    """Where the code leads: for ``auto``, to the first puzzle."""
    if item.url != "auto":
        return item.url
    if not design.puzzle:
        raise InputError(
            "This sheet has no puzzle for --qr auto to lead to. Give a URL, as in --qr https://example.org."
        )
    if not (known := design.puzzle[0].entry or design.puzzle[0].found):
        return _STAND_IN
    if not (address := known.kind.keys(known.puzzle).get("url")):
        raise InputError(
            "This puzzle has no address on puzz.link or in Tatham's collection, as none with chips or a shape has. "
            "Give a URL, as in --qr https://example.org."
        )
    return str(address)


@lru_cache(maxsize=16)
def _modules(address: str) -> NDArray[np.bool_]:
    """Whether each module is dark, by row and column, with the quiet zone."""
    import segno

    try:
        code = segno.make_qr(address, error="M", encoding="utf-8")
    except segno.DataOverflowError:
        raise InputError(f"An address of {len(address):,} characters fits no QR code. Give a shorter URL.") from None
    return np.pad(np.array(code.matrix, bool), QUIET_ZONE)


def _least_side(item: Code, design: Design) -> int:
    module = max(PENS_A_MODULE * design.widths.puzzle, SMALLEST_MODULE)
    return math.ceil(len(_modules(address_of(item, design))) * module)


def _padding(page: Page) -> float:
    return 0.25 * page.grid.cell + page.design.widths.art


def _grey(colour: str) -> int:
    from PIL import ImageColor

    return int(np.asarray(ImageColor.getcolor(colour, "L")))
