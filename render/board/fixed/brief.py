"""All that a sheet asks of its board, in page millimetres."""

from __future__ import annotations

from dataclasses import dataclass
from typing import NamedTuple

from shapely.geometry.base import BaseGeometry

from etchlink.base.lengths import Point
from render.board.fixed.fixtures import Fixture
from render.ink.model import Box


class Lead(NamedTuple):
    """A trace that the art must bring into an island, square to the page."""

    end: Point
    side: int
    """The side of the island by which it comes in."""
    run: float
    """The distance from its end to the island's rim."""


@dataclass(frozen=True)
class Island:
    """An area that no art enters: a logo, silkscreen text, a shaped puzzle or bare paper."""

    area: BaseGeometry
    wired: bool = True
    """Whether buses run up to it, and end in small pads just outside it."""
    leads: tuple[Lead, ...] = ()
    """``area`` must leave a slot open for each."""


@dataclass(frozen=True)
class Fitted:
    """A package of the catalogue, sized and turned to lie inside a box."""

    name: str
    box: Box


@dataclass(frozen=True)
class Brief:
    fixtures: tuple[Fixture, ...] = ()
    islands: tuple[Island, ...] = ()
    parts: tuple[Fitted, ...] = ()
    labels: tuple[str, ...] = ()
    """Words for the largest chips, in place of their part numbers."""
    seams: tuple[tuple[float, ...], tuple[float, ...]] = ((), ())
    """The x and the y of a mural's seams. Nothing lies on one but ground, and traces that cross it square."""
    subject: bool = True
    """Whether the board gets the preset's subject, if that has room."""
    visible: Box | None = None
    """What is seen of a board that runs off the page. Parts stay whole inside it, and traces run off."""
    least_text: float = 0.0
    """The smallest capitals that the lettering pen can draw, where that pen is broader than the art's."""
    parts_first: bool = False
    """Whether the preset's major parts are placed before the solve, and do not grow in it."""
