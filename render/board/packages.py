"""The catalogue of parts, with each one's size and pins.

A package is drawn by the function of its name in ``chips``, ``components`` or ``hardware``.
"""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from itertools import product

from etchlink.base.lengths import Size
from wfc import EAST, NORTH, SOUTH, WEST

Terminals = list[tuple[int, int, int]]
"""Row, column and side, in the unturned package."""
Footprint = Callable[[int], tuple[int, int]]
"""Gives the length and depth in cells, for a size from the preset: mostly the pins in a row."""
Pinout = Callable[[int, int], Terminals]
"""Gives the pins, for a length and a depth."""

DECOUPLING, EARTHING = "decoupling", "earthing"
"""The groups of a preset that packages ask for by name."""


@dataclass(frozen=True)
class Package:
    letters: str
    """The letters of its reference, such as U in U3; empty if it has none."""
    footprint: Footprint
    terminals: Pinout
    major: bool = False
    """Grows on a bus, with the preset's spacing around it. A minor part grows on the pins that buses leave."""
    at_edge: bool = False
    """Stands with its bottom side to the edge of the board."""
    open_corners: bool = False
    """Draws nothing in its corner cells, so its reference may stand there."""
    usual: int = 6
    """Its size where a sheet asks for it and gives no box."""
    face: Callable[[int, int], Size] | None = None
    """The width and depth that a chip has for a user's word, which its drawing then takes as a last argument."""
    in_rows: bool = False
    """A chip with two rows of pins."""
    is_round: bool = False
    stretches: bool = False
    """Takes any depth, to fill the box that it is fitted to."""
    tails: tuple[str, ...] = ()
    """The groups that its last pins lead to, one for each."""
    serves: int = 0
    """For a part that a large chip takes as its companion, how many of the chip's pins it needs."""
    is_supply: bool = False
    """Its traces are power rails."""

    @property
    def is_chip(self) -> bool:
        return self.letters == "U"


def _along(*sides: int, corner: int = 0) -> Pinout:
    """A row of pins along each of those sides, which stops ``corner`` cells short of each end."""

    def terminals(length: int, depth: int) -> Terminals:
        rows, columns = range(corner, depth - corner), range(corner, length - corner)
        rims = ([0], columns), (rows, [length - 1]), ([depth - 1], columns), (rows, [0])
        return [(row, column, side) for side in sides for row, column in product(*rims[side])]

    return terminals


_TOP, _INNER_TOP = _along(NORTH), _along(NORTH, corner=1)
_TWO_ROWS, _INNER_ROWS = _along(NORTH, SOUTH), _along(NORTH, SOUTH, corner=1)
_ALL_ROUND, _NO_PINS = _along(NORTH, SOUTH, WEST, EAST, corner=1), _along()


def _ends(length: int, depth: int) -> Terminals:
    return [(depth // 2, length - 1, EAST), (depth // 2, 0, WEST)]


def _at(*terminals: tuple[int, int, int]) -> Pinout:
    return lambda length, depth: list(terminals)


def _less(width: float, depth: float) -> Callable[[int, int], Size]:
    """A face that is so much smaller than its chip."""
    return lambda long, deep: (long - width, deep - depth)


def _die_face(length: int, depth: int) -> Size:
    side = length - 2 * max(2.2, 0.29 * length)
    return side - 1.0, side - 1.2


def _square(least: int, extra: int = 0) -> Footprint:
    return lambda size: (max(size, least) + extra,) * 2


def _odd_square(least: int) -> Footprint:
    return lambda size: (max(size, least) | 1,) * 2


def _ball_grid(pins: int) -> tuple[int, int]:
    """Its rows of pins are odd, and stop two cells short of each corner."""
    side = (max(pins, 7) | 1) + 4
    return side, side


def _bracket(cells: int) -> tuple[int, int]:
    return max(cells, 10), max(cells // 12, 5)


def _two_sided(pins: int) -> tuple[int, int]:
    return max(pins, 4), 4 if pins < 7 else 5 if pins < 10 else 6 if pins < 14 else 7


PACKAGES: dict[str, Package] = {
    "die": Package("U", _square(6, 2), _ALL_ROUND, major=True, usual=10, face=_die_face),
    "bga": Package("U", _ball_grid, _along(NORTH, SOUTH, WEST, EAST, corner=2), major=True, usual=15),
    "quad": Package("U", _square(3, 2), _ALL_ROUND, major=True, open_corners=True, usual=7, face=_less(2.8, 3.9)),
    "dip": Package("U", _two_sided, _TWO_ROWS, major=True, usual=8, face=_less(1.9, 2.6), in_rows=True),
    "dual": Package("U", _two_sided, _TWO_ROWS, major=True, usual=8, face=_less(1.7, 2.4), in_rows=True),
    "socket": Package("J", lambda pins: (max(pins, 4) + 2, 5), _INNER_TOP, major=True, at_edge=True),
    "header": Package("J", lambda pins: (max(pins, 2), 3), _TOP, major=True, at_edge=True, usual=8),
    "matrix": Package("X", _square(3, 2), _ALL_ROUND, major=True, open_corners=True),
    "pads": Package("TP", lambda pins: (max(pins, 2), 2), _TWO_ROWS, major=True),
    "spiral": Package("L", _odd_square(5), lambda *size: _ends(*size)[1:], major=True, usual=9, is_round=True),
    "regulator": Package(
        "VR",
        lambda _: (5, 6),
        _at((0, 1, NORTH), (0, 3, NORTH), (0, 0, WEST), (0, 4, EAST)),
        tails=(DECOUPLING, DECOUPLING),
        serves=1,
        is_supply=True,
    ),
    "crystal": Package(
        "Y",
        lambda _: (6, 3),
        _at((0, 2, NORTH), (0, 3, NORTH), (2, 0, SOUTH), (2, 5, SOUTH)),
        tails=(DECOUPLING, DECOUPLING),
        serves=2,
    ),
    "coil": Package("L", _odd_square(5), _ends, usual=5, is_round=True),
    "can": Package("C", _odd_square(3), _ends, usual=5, tails=(EARTHING,)),
    "button": Package("SW", lambda _: (3, 4), _at((0, 0, NORTH), (3, 2, SOUTH)), tails=(EARTHING,)),
    "bank": Package("RN", lambda parts: (max(parts, 2), 2), _TWO_ROWS),
    "tiny": Package("U", lambda pins: (max(pins, 2) + 2, 2), _INNER_ROWS, usual=4),
    "hole": Package("", _square(3), _NO_PINS, usual=4, is_round=True),
    "fingers": Package("", lambda count: (max(count, 2), 3), _TOP, at_edge=True, usual=20),
    "slot": Package("J", lambda pins: (max(pins, 6) + 4, 4), _along(NORTH, SOUTH, corner=2), major=True, usual=28),
    "port": Package("J", lambda pins: (max(pins, 4) + 2, 6), _INNER_TOP, major=True, at_edge=True, usual=16),
    "cpu": Package("U", _square(8, 2), _ALL_ROUND, major=True, usual=18),
    "bracket": Package("", _bracket, _NO_PINS, major=True, at_edge=True, usual=40),
    "heatsink": Package("HS", _square(4, 2), _INNER_ROWS, major=True, usual=10, stretches=True),
    "fan": Package("FAN", _odd_square(9), _ends, major=True, usual=21, is_round=True, tails=(EARTHING,)),
    "battery": Package("BT", _odd_square(5), _ends, major=True, usual=9, is_round=True, tails=(EARTHING,)),
    "standoff": Package("", _square(3), _NO_PINS, usual=4, is_round=True),
}
