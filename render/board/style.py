"""How a board looks, as data. Preset files are decoded into these. Lengths are in cells unless they say otherwise."""

from __future__ import annotations

from typing import TYPE_CHECKING, Annotated, Literal

from msgspec import Meta, Struct

from render.board.packages import PACKAGES

MAX_GRID = 400

BLANK, TRACE, WIRE = 0, 2, 5
"""The edge codes that mean something to the drawing. Any other code joins the cells of one part."""

Share = Annotated[float, Meta(ge=0, le=1)]
Coordinate = Annotated[float, Meta(ge=-4, le=5)]
Length = Annotated[float, Meta(gt=0, le=8)]
Code = Annotated[int, Meta(ge=0, le=9999)]
Count = Annotated[int, Meta(ge=1, le=24)]
GridSide = Annotated[int, Meta(ge=1, le=MAX_GRID)]
TilePoint = tuple[Coordinate, Coordinate]
Side = Literal["N", "E", "S", "W"]
SIDES: tuple[Side, ...] = ("N", "E", "S", "W")

Role = Literal["art", "lettering"]
ToneName = Literal["black", "dark", "grey", "light", "faint", "white"]
Hatching = Annotated[
    tuple[tuple[Annotated[float, Meta(ge=-360, le=360)], Annotated[float, Meta(ge=1, le=1000)]], ...],
    Meta(max_length=4),
]
if TYPE_CHECKING:
    PackageName = str
else:
    PackageName = Literal[tuple(PACKAGES)]


class Table(Struct, frozen=True, forbid_unknown_fields=True, kw_only=True):
    """A table of a preset file."""


class Tones(Table, frozen=True):
    black: Hatching
    dark: Hatching
    grey: Hatching
    light: Hatching
    faint: Hatching
    white: Hatching


class Figure(Table, frozen=True):
    """One shape of a tile: exactly one of ``rect``, ``circle``, ``polygon`` and ``line``."""

    rect: tuple[Coordinate, Coordinate, Length, Length] | None = None
    circle: tuple[Coordinate, Coordinate, Length] | None = None
    polygon: Annotated[tuple[TilePoint, ...], Meta(min_length=3, max_length=200)] | None = None
    line: Annotated[tuple[TilePoint, ...], Meta(min_length=2, max_length=200)] | None = None
    round: Share = 0.0
    hole: Share = 0.0
    width: Share = 0.0
    tone: ToneName = "white"
    pen: Role = "art"
    gap: Share = 0.0

    def __post_init__(self) -> None:
        if sum(form is not None for form in (self.rect, self.circle, self.polygon, self.line)) != 1:
            raise ValueError("a shape needs exactly one of rect, circle, polygon and line")
        if self.hole and (self.circle is None or self.hole >= self.circle[2]):
            raise ValueError("a hole needs a circle of a larger radius")


class TileStyle(Table, frozen=True):
    edges: tuple[Code, Code, Code, Code]
    weight: Annotated[float, Meta(ge=0, le=1e6)] = 1.0
    on: bool = True
    turns: Literal[1, 2, 4] = 4
    mirror: bool = False
    traces: Annotated[
        tuple[Annotated[tuple[Side | tuple[Share, Share], ...], Meta(min_length=2, max_length=64)], ...],
        Meta(max_length=8),
    ] = ()
    shapes: Annotated[tuple[Figure, ...], Meta(max_length=32)] = ()
    grouped: bool = False
    """Whether it appears only in a group."""
    run: Annotated[int, Meta(ge=1, le=12)] = 1
    """How many of it stand in a row in a straight trace of a bus."""
    thermal: bool = False
    """Whether spokes join it to any ground that is poured beside it."""
    ground: bool = False
    """Whether it is drawn only where the ground is poured around it."""
    label: Annotated[str, Meta(pattern="^[A-Z]{0,3}$")] = ""
    """The letters of its silkscreen reference."""


class Group(Table, frozen=True):
    """Tiles in a straight line from a pin."""

    tiles: Annotated[tuple[str, ...], Meta(min_length=1, max_length=8)]
    weight: Annotated[float, Meta(ge=0, le=1e6)] = 1.0
    on: bool = True


class Ban(Table, frozen=True):
    these: tuple[str, ...]
    those: tuple[str, ...]
    on: bool = True


class Traces(Table, frozen=True):
    width: Annotated[float, Meta(ge=0, le=0.5)]
    heavy_width: Annotated[float, Meta(ge=0, le=0.5)]
    heavy: Share
    double: Share
    most_ends: Annotated[int, Meta(ge=2, le=1000)]
    tidy: bool
    coupled: Share = 0.5


class Buses(Table, frozen=True):
    widest: Annotated[int, Meta(ge=0, le=16)]
    fans: Share
    length: Annotated[int, Meta(ge=3, le=40)] = 10


class Ground(Table, frozen=True):
    on: bool
    tone: ToneName
    share: Share
    clearance: Annotated[float, Meta(ge=0.1, le=3)]
    stitch: Annotated[int, Meta(ge=0, le=20)] = 0
    echoes: Annotated[float, Meta(ge=0.05, le=1)] = 1.0
    planes: Annotated[tuple[tuple[Share, Share, Share, Share], ...], Meta(max_length=8)] = (
        (1.0, 0.0, 1.0, 0.0),
        (0.0, 1.0, 0.0, 1.0),
    )


class Stock(Table, frozen=True):
    """How many of a package there are for each 1000 cells, the range of its size, and where they gather."""

    count: Annotated[float, Meta(ge=0, le=50)]
    size: tuple[Count, Count] = (4, 8)
    on: bool = True
    home: tuple[Share, Share] | None = None

    def __post_init__(self) -> None:
        if self.size[0] > self.size[1]:
            raise ValueError("size is [smallest, largest]")


class Subject(Table, frozen=True):
    """The board's largest part."""

    on: bool
    part: PackageName
    size: Count
    at: tuple[Share, Share] = (0.5, 0.5)


class Fit(Table, frozen=True):
    """How the grid follows the paper and the pen. The defaults change it least, and stored boxes rely on them."""

    pens_a_cell: Annotated[float, Meta(ge=6, le=30)] = 9.0
    growth: Share = 0.0
    keep_shape: bool = False


class Style(Table, frozen=True, kw_only=True):
    grid: tuple[GridSide, GridSide]
    scale: Annotated[float, Meta(ge=0.2, le=1)]
    rotation: Annotated[float, Meta(ge=-360, le=360)]
    mount: Literal["chip", "pads"]
    veins: bool
    holes: bool
    fingers: bool
    labels: Share
    spacing: Annotated[int, Meta(ge=1, le=20)]
    subject: Subject
    tones: Tones
    traces: Traces
    buses: Buses
    ground: Ground
    parts: dict[PackageName, Stock]
    pairs: tuple[tuple[Code, Code], ...]
    tiles: dict[str, TileStyle]
    forbid: dict[str, Ban]
    fit: Fit = Fit()
    chips: bool = True
    groups: dict[str, Group] = {}

    def allows(self, package: str) -> bool:
        """Whether a part is switched on."""
        is_on = package not in self.parts or self.parts[package].on
        return is_on and (self.chips or not PACKAGES[package].is_chip)
