"""The shapes that a board may be made in: a name, a typed mask, or the outline in a picture.

mask  a shape as rows of text, with ``.`` for a cell and ``#`` for a place outside it
"""

from __future__ import annotations

import re
from functools import lru_cache
from pathlib import Path
from typing import TYPE_CHECKING, Any

from etchlink.base.artwork.model import parse_stored
from etchlink.base.mistakes import Mistake
from etchlink.base.text_files import decode, read_whole
from etchlink.errors import InputError, blaming, one_of, quoted
from etchlink.puzzles.geometry import places_in

if TYPE_CHECKING:
    from shapely.geometry.base import BaseGeometry

Mask = tuple[str, ...]
Shape = str | Mask | dict[str, Any]
"""A name, a mask, or ``{"outline": WKT, "left_out": notes}``. All are plain data, which never leads to a file."""

NAMES = ("heart", "circle", "ring", "hexagon", "diamond")
CELL, OUTSIDE = ".", "#"
MOST_BYTES, LONGEST_MASK_SIDE = 5 * 2**20, 200
OUTLINE_SPAN = 1000
"""A stored outline is this many whole units across: far finer than any board's cells."""
BLUNT_SIDE = 12
"""A diamond this large loses its four points. An edge that is all steps forces its paths, so that boards are easy."""
DRAWN_SHARE = 0.3
"""A mask with so much ``#``, and none in a corner, is a picture drawn in ``#`` rather than a board with holes."""
_WHOLE_POLYGONS = re.compile(r"(MULTI)?POLYGON[-0-9(), ]+")


def parse_shape(value: object) -> Shape:
    """Read the value of ``--shape``: a stored outline, a mask as rows or as text, a name, or a file."""
    if isinstance(value, dict) and value.keys() - {"left_out"} == {"outline"}:
        parse_stored({"left_out": value.get("left_out", [])})
        _stored_outline(value["outline"])  # It raises if the outline is damaged.
        return value
    if isinstance(value, list | tuple) and all(isinstance(row, str) for row in value):
        return _mask("\n".join(value))
    if isinstance(value, str) and "\n" in value:
        return _typed_mask(value)
    if isinstance(value, str) and _is_name(value):
        return one_of(NAMES, value, "shape or a file")
    if isinstance(value, str | Path):
        return _shape_in(Path(value))
    raise InputError(f"A shape is a name, a file or rows of {OUTSIDE} and {CELL}, not {quoted(str(value))}.")


def _is_name(text: str) -> bool:
    """Whether the text is meant as a shape's name. Any short word is, unless a file is called so."""
    return text.strip().lower() in NAMES or bool(re.fullmatch(r"\w{0,40}", text) and not Path(text).exists())


def fitted(shape: Shape, size: tuple[int, int], least_side: int) -> Mask:
    """The shape as a mask, as large as ``size`` allows. A named one fills it; the user's own keeps its proportions."""
    if isinstance(shape, tuple) and size == size_of(shape):
        return shape
    return _fitted(shape["outline"] if isinstance(shape, dict) else shape, size, least_side)


def size_of(mask: Mask) -> tuple[int, int]:
    """The width and height of a mask."""
    return len(mask[0]), len(mask)


@lru_cache(maxsize=64)
def _fitted(shape: str | Mask, size: tuple[int, int], least_side: int) -> Mask:
    """Do the work of ``fitted`` for a name, a mask or an outline's text. No side gets under ``least_side`` cells."""
    import shapely

    from etchlink.base.artwork import named_outline

    width, height = size
    if isinstance(shape, tuple):
        cells = places_in(shape)[CELL]
        outline = shapely.union_all([shapely.box(column, row, column + 1, row + 1) for row, column in cells])
    elif shape in NAMES:
        # A blunt diamond is drawn one cell larger all round, and that rim is then cut off.
        trim = 1 if shape == "diamond" and min(size) >= BLUNT_SIDE else 0
        mask = _cells_within(named_outline(shape).silhouette(), width + 2 * trim, height + 2 * trim)
        return tuple(row[trim : trim + width] for row in mask[trim : trim + height])
    else:
        outline = _stored_outline(shape)
    left, top, right, bottom = outline.bounds
    across, down = right - left, bottom - top
    scale = min(width / across, height / down)
    return _cells_within(outline, max(round(scale * across), least_side), max(round(scale * down), least_side))


def _cells_within(outline: BaseGeometry, width: int, height: int) -> Mask:
    """Stretch an outline over a grid, and give the mask of the cells that it at least half covers."""
    import shapely

    left, top, right, bottom = outline.bounds
    scale = width / (right - left), height / (bottom - top)
    stretched = shapely.transform(outline, lambda points: (points - (left, top)) * scale)

    def sign(x: int, y: int) -> str:
        # Rounding keeps the two halves of a symmetrical shape alike where a cell is covered by just a half.
        return CELL if round(shapely.clip_by_rect(stretched, x, y, x + 1, y + 1).area, 3) >= 0.5 else OUTSIDE

    return tuple("".join(sign(x, y) for x in range(width)) for y in range(height))


def _shape_in(path: Path) -> Shape:
    """Read the shape in a file: the outline of a picture, or else a typed mask."""
    from etchlink.base.artwork import MAX_BYTES, parse_artwork
    from etchlink.base.artwork.pixels import is_picture

    with blaming(str(path)):
        try:
            content = read_whole(path, MAX_BYTES)
            if path.suffix.lower() == ".svg" or is_picture(content):
                picture = parse_artwork(content, as_outline=True)
                notes = {"left_out": [*picture.left_out]} if picture.left_out else {}
                return _stored_form(picture.silhouette()) | notes
            if len(content) > MOST_BYTES:
                raise InputError("It is over 5 MB, the limit for a mask.")
            return _typed_mask(decode(content))
        except Mistake as mistake:
            raise InputError(f"This shape {mistake}.") from None


def _stored_form(outline: BaseGeometry) -> dict[str, str]:
    """Turn a picture's outline into plain data: its text in WKT, scaled to whole numbers up to ``OUTLINE_SPAN``."""
    import shapely

    if outline.area:
        left, top, right, bottom = outline.bounds
        scale = OUTLINE_SPAN / max(right - left, bottom - top)
        scaled = shapely.transform(outline, lambda points: (points - (left, top)) * scale)
        outline = shapely.set_precision(shapely.make_valid(scaled.simplify(1)), 1)
    if not outline.area:
        raise InputError("It encloses no area. Give a shape that is closed or filled.")
    return {"outline": str(outline.wkt)}


def _stored_outline(text: object) -> BaseGeometry:
    """Turn the text from ``_stored_form`` back into an outline, and check it, since anyone may have edited it."""
    import shapely

    is_plain = isinstance(text, str) and len(text) <= MOST_BYTES and _WHOLE_POLYGONS.fullmatch(text)
    outline = shapely.from_wkt(str(text), on_invalid="ignore") if is_plain else None
    if outline is None or not outline.is_valid or not 1 <= outline.area <= OUTLINE_SPAN**2:
        raise InputError("The shape's stored outline is damaged. Give its picture again.")
    return outline


def _typed_mask(text: str) -> Mask:
    """Read a mask that a person typed, and swap its signs if it is drawn in ``#`` on a ground of dots."""
    mask = _mask(text)
    signs, corners = "".join(mask), {row[column] for row in (mask[0], mask[-1]) for column in (0, -1)}
    if corners == {CELL} and signs.count(OUTSIDE) >= DRAWN_SHARE * len(signs):
        return tuple(row.translate(str.maketrans(CELL + OUTSIDE, OUTSIDE + CELL)) for row in mask)
    return mask


def _mask(text: str) -> Mask:
    """Read rows of ``.`` and ``#`` as a mask, passing over spaces, commas and blank lines."""
    how = f"Type {CELL} for a cell and {OUTSIDE} for a place outside the shape."
    rows: list[str] = []
    for number, line in enumerate(text.replace("…", CELL * 3).split("\n"), 1):
        row = re.sub(r"[\s,;]", "", line)
        if not row:
            continue
        if stray := re.search(f"[^{CELL}{OUTSIDE}]", row):
            raise InputError(f"Line {number} of the mask has {quoted(stray[0])}. {how}")
        if rows and len(row) != len(rows[0]):
            raise InputError(f"Line {number} of the mask is {len(row)} wide, but the first is {len(rows[0])}. {how}")
        rows.append(row)
    if not any(CELL in row for row in rows):
        raise InputError(f"The mask has no cells. {how}")
    if max(len(rows), len(rows[0])) > LONGEST_MASK_SIDE:
        raise InputError(f"The mask is {len(rows[0])}×{len(rows)}. Each side may be up to {LONGEST_MASK_SIDE}.")
    return tuple(rows)
