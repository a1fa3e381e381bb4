"""What may be asked of the generator, and the defaults."""

from __future__ import annotations

from dataclasses import replace
from math import sqrt
from typing import NamedTuple

from etchlink.puzzles.errors import InputError, UnmetError
from etchlink.puzzles.model import LEVELS, Level, Options
from etchlink.puzzles.numberlink.chips import SMALLEST_CHIP, most_chips
from etchlink.puzzles.numberlink.weave import SHORTEST

DEFAULT_SIZE = (10, 10)
RAMP_SIZES = (6, 6), (14, 14)
"""Where a ramp starts, and where it ends unless told."""
MIN_SIDE, MAX_SIDE = 5, 40
FEWEST_PAIRS = 2
LARGE_CELLS, CELLS_A_CHIP = 18 * 18, 90
"""Large boards get chips unless told, which keep their proofs short."""


class Room(NamedTuple):
    """The open space that a level needs. With less, its boards are too rare to promise one for every seed."""

    side: int
    cells: int
    cells_a_chip: int


ROOM: dict[Level, Room] = {
    "easy": Room(MIN_SIDE, 0, 0),
    "medium": Room(MIN_SIDE, 0, 0),
    "hard": Room(MIN_SIDE, 35, 49),
    "expert": Room(6, 64, CELLS_A_CHIP),
}
PAIR_RATES: dict[Level, tuple[float, float]] = {
    "easy": (0.75, 0.05),
    "medium": (0.65, 0.04),
    "hard": (0.6, 0.04),
    "expert": (0.5, 0.04),
}
"""Pairs for each cell of a square board's side, and for each cell of its area."""
HUGE_CELLS = 30 * 30
"""Cells past these count twice, since proofs grow much faster than boards."""
CROWDED = 1.5
"""With this many times the usual pairs, nearly every board is easy."""


def usual_pairs(cells: int, level: Level) -> int:
    a_side, a_cell = PAIR_RATES[level]
    return round(a_side * sqrt(cells) + a_cell * (cells + max(cells - HUGE_CELLS, 0)))


def settle(options: Options) -> Options:
    if options.stars is not None:
        raise InputError("--stars belongs to Queens, not to Numberlink; leave it out.")
    width, height = options.size or DEFAULT_SIZE
    if not (MIN_SIDE <= width <= MAX_SIDE and MIN_SIDE <= height <= MAX_SIDE):
        raise InputError(
            f"A Numberlink of {width}×{height} cannot be made; give a --size with sides from {MIN_SIDE} to {MAX_SIDE}."
        )
    cells, room = width * height, most_chips(width, height)
    chips = options.chips
    if chips is None:
        # Chips wall paths in, which leaves fewer places for a long what-if.
        cells_a_chip = 2 * CELLS_A_CHIP if options.difficulty == "expert" else CELLS_A_CHIP
        chips = min(cells // cells_a_chip, room) if cells >= LARGE_CELLS else 0
    if not 0 <= chips <= room:
        raise InputError(f"{chips} chips do not fit a Numberlink of {width}×{height}; give --chips from 0 to {room}.")
    most = (cells - SMALLEST_CHIP * chips) // SHORTEST
    if options.pairs is not None and not FEWEST_PAIRS <= options.pairs <= most:
        raise InputError(
            f"A Numberlink of {width}×{height}{' with chips' if chips else ''} cannot have a pair count of "
            f"{options.pairs}; give --pairs from {FEWEST_PAIRS} to {most}."
        )
    crowded = (options.pairs or 0) > CROWDED * usual_pairs(cells, "medium")
    levels = _levels(width, height, chips)
    level = options.difficulty or ("easy" if crowded else "medium")
    if level not in levels:
        side, area, cells_a_chip = ROOM[level]
        if level in _levels(width, height, 0):
            raise UnmetError(
                f"A Numberlink of {width}×{height} has too little room between its chips to be {level}. "
                f"Give --chips {cells // cells_a_chip} or fewer, or --difficulty {levels[-1]}."
            )
        raise UnmetError(
            f"A Numberlink of {width}×{height} is too small to be {level}, which takes {area} cells and sides of "
            f"{side} or more. Give a larger --size, or --difficulty {levels[-1]}."
        )
    return replace(options, size=(width, height), chips=chips, difficulty=level)


def ramp(options: Options, count: int) -> list[Options]:
    size = options.size or RAMP_SIZES[1]
    last = settle(replace(options, size=size))
    # A pair count that was asked for limits the level too, so it keeps the level that it settles to.
    if options.difficulty is None and options.pairs is None:
        last = replace(last, difficulty=_levels(*size, last.chips or 0)[-1])
    return [_eased(options, last, index, count) if index < count - 1 else last for index in range(count)]


def _eased(asked: Options, last: Options, index: int, count: int) -> Options:
    """The options ``index`` places along a ramp. Chips shrink with the board; a pair count waits for its size."""
    assert last.size is not None and last.difficulty is not None
    first = min(RAMP_SIZES[0][0], last.size[0]), min(RAMP_SIZES[0][1], last.size[1])
    width, height = (start + (end - start) * index // (count - 1) for start, end in zip(first, last.size, strict=True))
    cells, full = width * height, last.size[0] * last.size[1]
    chips = asked.chips and min(asked.chips * cells // full, most_chips(width, height))
    levels = _levels(width, height, chips or 0)
    level = levels[min((LEVELS.index(last.difficulty) + 1) * index // count, len(levels) - 1)]
    pairs = asked.pairs if (width, height) == last.size else None
    return settle(Options((width, height), pairs, chips, difficulty=level))


def _levels(width: int, height: int, chips: int) -> list[Level]:
    return [
        level
        for level, room in ROOM.items()
        if min(width, height) >= room.side and width * height >= max(room.cells, room.cells_a_chip * chips)
    ]
