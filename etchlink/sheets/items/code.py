"""A QR code, on a part of its own."""

from __future__ import annotations

import math
from collections.abc import Sequence
from functools import lru_cache

import numpy as np
import shapely
from numpy.typing import NDArray

from etchlink.base.lengths import Size
from etchlink.design.items import Code
from etchlink.errors import InputError
from etchlink.sheets.faces.face import PUZZLE_PEN
from etchlink.sheets.items.setter import Placed, Setter, Stage, centred
from etchlink.sheets.pens import grey_of, pens_of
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
    def mounts(self) -> Sequence[Mount | None]:
        return ("plate",) if self.page.grid.carrier else (self.design.preset.mount, "plate")

    def usual_size(self) -> Size:
        side = max(USUAL_SHARE * self.page.short, 1.1 * self._least_side) + 2 * self._padding
        return side, side

    def window_around(self, box: Box) -> Box:
        return box.inset(-self._padding)

    def box_within(self, window: Box) -> Box:
        return _square_in(window.inset(self._padding))

    def check(self, box: Box) -> None:
        if min(box.size) < (least := self._least_side):
            raise InputError(
                f"With this pen the code scans only in a box of {least}×{least} mm or more. "
                "Make it larger, or give a shorter URL or a finer pen."
            )

    def shapes(self, placed: Placed, stage: Stage) -> list[Shape]:
        """Scanners expect dark on light. So on dark paper the pen draws the light modules, and the quiet zone."""
        design, dark = self.design, _modules(self._address)
        pen = pens_of(design)[design.pen_numbers[PUZZLE_PEN]]
        rows, columns = np.nonzero(dark if grey_of(pen.colour) < grey_of(design.inks.paper) else ~dark)
        left, top, side, _ = _square_in(placed.box)
        # The modules are merged as unit squares, and then scaled to the box.
        inked = shapely.coverage_union_all(shapely.box(columns, rows, columns + 1, rows + 1))
        inked = shapely.transform(shapely.make_valid(inked).simplify(0), lambda at: at * side / len(dark) + (left, top))
        return [Shape(PUZZLE_PEN, lines=solid(inked.buffer(-pen.width / 2, join_style="mitre"), pen.width))]

    @property
    def _address(self) -> str:
        """Where the code leads: for ``auto``, to the first puzzle."""
        if self.item.url != "auto":
            return self.item.url
        if not self.design.puzzle:
            raise InputError(
                "This sheet has no puzzle for --qr auto to lead to. Give a URL, as in --qr https://example.org."
            )
        if not (known := self.design.puzzle[0].known):
            return _STAND_IN
        if not (address := known.kind.url(known.puzzle)):
            raise InputError(
                "This puzzle has no address on puzz.link or in Tatham's collection, as none with chips or a shape has. "
                "Give a URL, as in --qr https://example.org."
            )
        return address

    @property
    def _least_side(self) -> int:
        """The millimetres of the smallest code that scans."""
        module = max(PENS_A_MODULE * self.design.widths.puzzle, SMALLEST_MODULE)
        return math.ceil(len(_modules(self._address)) * module)

    @property
    def _padding(self) -> float:
        return 0.25 * self.page.grid.cell + self.design.widths.art


def _square_in(box: Box) -> Box:
    side = min(box.size)
    return centred(*box.centre, side, side)


@lru_cache(maxsize=16)
def _modules(address: str) -> NDArray[np.bool_]:
    """Whether each module is dark, by row and column, with the quiet zone."""
    import segno

    try:
        code = segno.make_qr(address, error="M", encoding="utf-8")
    except segno.DataOverflowError:
        raise InputError(f"An address of {len(address):,} characters fits no QR code. Give a shorter URL.") from None
    return np.pad(np.array(code.matrix, bool), QUIET_ZONE)
