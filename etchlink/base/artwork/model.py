"""A drawing as geometry alone, and its stored form."""

from __future__ import annotations

from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, Annotated, Any, NamedTuple

import msgspec

from etchlink.base.values import Data
from etchlink.errors import InputError

if TYPE_CHECKING:
    from shapely import LineString, MultiPolygon, Polygon
    from shapely.geometry.base import BaseGeometry

MAX_POINTS = 200_000
GRID = 20_000
"""Stored coordinates are whole numbers up to this: a twentieth of a millimetre, on a board a metre wide."""

TOO_MANY_POINTS = f"It has over {MAX_POINTS:,} points. Simplify its paths."

Run = Annotated[list[Annotated[int, msgspec.Meta(ge=0, le=GRID)]], msgspec.Meta(min_length=4)]
"""Points as x, y, x, y and so on."""


class StoredArea(msgspec.Struct, forbid_unknown_fields=True):
    darkness: Annotated[float, msgspec.Meta(gt=0, le=1)]
    rings: Annotated[list[Run], msgspec.Meta(min_length=1)]


class Stored(msgspec.Struct, forbid_unknown_fields=True, omit_defaults=True):
    areas: list[StoredArea] = []
    lines: list[Run] = []
    spines: list[Run] = []
    left_out: Annotated[list[Annotated[str, msgspec.Meta(max_length=500)]], msgspec.Meta(max_length=10)] = []
    is_photograph: bool = False


class Area(NamedTuple):
    polygon: Polygon
    darkness: float
    """Above 0, which is bare paper, and up to 1, which is black."""


@dataclass(frozen=True)
class Artwork:
    """What shows of a drawing. The y axis points down, and units mean nothing until it is ``fitted``."""

    areas: tuple[Area, ...] = ()
    """They do not overlap: whatever lay on top of one has been cut out of it."""
    lines: tuple[LineString, ...] = ()
    left_out: tuple[str, ...] = ()
    """A note for each sort of thing in the file that is not geometry."""
    spines: tuple[LineString, ...] = ()
    """The middles of closed strokes so thick that they became areas. They are not drawn, but they enclose."""
    is_photograph: bool = False
    """If so, its areas cover all of it, the white ones too, and their edges are no part of the picture."""

    @property
    def bounds(self) -> tuple[float, float, float, float]:
        """Left, top, right and bottom."""
        import shapely

        return tuple(shapely.total_bounds(self._geometries()).tolist())

    @property
    def aspect(self) -> float:
        """Width over height. A lone straight line counts as very thin, so this is never zero or infinite."""
        left, top, right, bottom = self.bounds
        least = max(right - left, bottom - top) / GRID
        return max(right - left, least) / max(bottom - top, least)

    def silhouette(self) -> Polygon | MultiPolygon:
        """The fills, and all that closed strokes enclose. A closed stroke inside another is a hole.

        An edge with thousands of corners is smoothed.
        """
        from etchlink.base.artwork.regions import silhouette

        return silhouette([area.polygon for area in self.areas], self.lines, self.spines)

    def fitted(self, left: float, top: float, width: float, height: float) -> Artwork:
        """The artwork scaled to be as large as fits in the box, in proportion and centred."""
        import shapely

        west, north, east, south = self.bounds
        scale = min(room / side for room, side in ((width, east - west), (height, south - north)) if side)
        middle, new_middle = ((west + east) / 2, (north + south) / 2), (left + width / 2, top + height / 2)

        def moved(geometry: Any) -> Any:
            return shapely.transform(geometry, lambda points: (points - middle) * scale + new_middle)

        return replace(
            self,
            areas=tuple(Area(moved(area.polygon), area.darkness) for area in self.areas),
            lines=tuple(map(moved, self.lines)),
            spines=tuple(map(moved, self.spines)),
        )

    def on_grid(self) -> Artwork:
        """The artwork as it would be stored and read back, so that a recipe draws the very bytes that the file did."""
        import shapely

        from etchlink.base.artwork.regions import lines_of, polygons_of

        art = self.fitted(0, 0, GRID, GRID)

        # A precision of 1 rounds to whole numbers. That may break a line or a polygon into several, or leave nothing.
        def snapped(lines: tuple[LineString, ...]) -> tuple[LineString, ...]:
            return tuple(part for line in lines for part in lines_of(shapely.set_precision(line.simplify(0.5), 1)))

        areas = tuple(
            Area(part, darkness)
            for polygon, darkness in art.areas
            for part in polygons_of(shapely.set_precision(shapely.make_valid(polygon, method="structure"), 1))
        )
        rounded = replace(art, areas=areas, lines=snapped(art.lines), spines=snapped(art.spines))
        return self.from_data(rounded.to_data())

    def to_data(self) -> Data:
        """Artwork that is ``on_grid``, as plain lists and whole numbers for JSON or TOML."""

        def run(line: LineString) -> list[int]:
            return [round(number) for point in line.coords for number in point]

        # A ring is stored without its last point, which repeats its first.
        areas = [
            StoredArea(darkness, [run(ring)[:-2] for ring in (polygon.exterior, *polygon.interiors)])
            for polygon, darkness in self.areas
        ]
        stored = Stored(areas, [*map(run, self.lines)], [*map(run, self.spines)], [*self.left_out], self.is_photograph)
        return dict(msgspec.to_builtins(stored))

    @classmethod
    def from_data(cls, data: object) -> Artwork:
        """The reverse of ``to_data``. The data comes from a file, so all of it is checked."""
        from shapely import LineString, Polygon

        stored = parse_stored(data)
        rings = [ring for area in stored.areas for ring in area.rings]
        runs = [*rings, *stored.lines, *stored.spines]
        if sum(map(len, runs)) > 2 * MAX_POINTS:
            raise InputError(TOO_MANY_POINTS)
        if any(len(run) % 2 for run in runs) or any(len(ring) < 6 for ring in rings):
            raise _damaged("a list of points is cut short")
        art = cls(
            tuple(
                Area(Polygon(_points(area.rings[0]), [*map(_points, area.rings[1:])]), area.darkness)
                for area in stored.areas
            ),
            tuple(LineString(_points(line)) for line in stored.lines),
            tuple(stored.left_out),
            tuple(LineString(_points(spine)) for spine in stored.spines),
            stored.is_photograph,
        )
        if not art.areas and not art.lines:
            raise InputError("It has no shapes or lines that are large enough to draw.")
        if not all(geometry.is_valid for geometry in art._geometries()):
            raise _damaged("a shape crosses itself or has no size")
        return art

    def _geometries(self) -> list[BaseGeometry]:
        return [*(area.polygon for area in self.areas), *self.lines, *self.spines]


def parse_stored(data: object) -> Stored:
    """A stored drawing, or some of its keys, with the types checked and the notes safe to print."""
    try:
        stored = msgspec.convert(data, Stored)
    except msgspec.ValidationError as error:
        raise _damaged(str(error)) from None
    if not all(note.isprintable() for note in stored.left_out):
        raise _damaged("a note holds a control character")
    return stored


def _points(run: list[int]) -> list[tuple[int, int]]:
    return list(zip(run[::2], run[1::2], strict=True))


def _damaged(fault: str) -> InputError:
    return InputError(f"The stored drawing is damaged ({fault}). Give its picture again.")
