"""What may be asked of the generator, and the defaults."""

from __future__ import annotations

from dataclasses import replace
from math import sqrt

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

SMALLEST: dict[Level, tuple[int, int]] = {"easy": (5, 25), "medium": (5, 25), "hard": (5, 25), "expert": (5, 25)}
"""The shorter side and the area from which every seed reaches a level."""
PAIR_RATES: dict[Level, tuple[float, float]] = {
    "easy": (0.75, 0.05),
    "medium": (0.65, 0.04),
    "hard": (0.6, 0.04),
    "expert": (0.5, 0.04),
}
"""Pairs for each cell of a square board's side, and for each cell of its area."""
CROWDED = 1.5
"""With this many times the usual pairs, nearly every board is easy."""


def usual_pairs(cells: int, level: Level) -> int:
    a_side, a_cell = PAIR_RATES[level]
    return round(a_side * sqrt(cells) + a_cell * cells)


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
        chips = min(cells // CELLS_A_CHIP, room) if cells >= LARGE_CELLS else 0
    if not 0 <= chips <= room:
        raise InputError(f"{chips} chips do not fit a Numberlink of {width}×{height}; give --chips from 0 to {room}.")
    most = (cells - SMALLEST_CHIP * chips) // SHORTEST
    if options.pairs is not None and not FEWEST_PAIRS <= options.pairs <= most:
        raise InputError(
            f"A Numberlink of {width}×{height}{' with chips' if chips else ''} cannot have a pair count of "
            f"{options.pairs}; give --pairs from {FEWEST_PAIRS} to {most}."
        )
    crowded = (options.pairs or 0) > CROWDED * usual_pairs(cells, "medium")
    levels = _levels(width, height)
    level = options.difficulty or ("easy" if crowded else "medium")
    if level not in levels:
        side, area = SMALLEST[level]
        raise UnmetError(
            f"A Numberlink of {width}×{height} is too small to be {level}, which takes {area} cells and sides of "
            f"{side} or more. Give a larger --size, or --difficulty {levels[-1]}."
        )
    return replace(options, size=(width, height), chips=chips, difficulty=level)


def ramp(options: Options, count: int) -> list[Options]:
    size = options.size or RAMP_SIZES[1]
    hardest = options.difficulty or _levels(*size)[-1]
    last = settle(replace(options, size=size, difficulty=hardest))
    return [_eased(options, size, hardest, index, count) for index in range(count - 1)] + [last][:count]


def _eased(options: Options, size: tuple[int, int], hardest: Level, index: int, count: int) -> Options:
    """The options ``index`` places along a ramp. Pairs and chips that were asked for shrink with the board."""
    first = min(RAMP_SIZES[0][0], size[0]), min(RAMP_SIZES[0][1], size[1])
    width, height = (start + (end - start) * index // (count - 1) for start, end in zip(first, size, strict=True))
    levels = _levels(width, height)
    level = levels[min((LEVELS.index(hardest) + 1) * index // count, len(levels) - 1)]
    cells, full = width * height, size[0] * size[1]
    chips = options.chips and min(options.chips * cells // full, most_chips(width, height))
    pairs = options.pairs and round(options.pairs * usual_pairs(cells, level) / usual_pairs(full, hardest))
    if pairs is not None:
        pairs = min(max(pairs, FEWEST_PAIRS), cells // (SHORTEST + 1))
    return settle(Options((width, height), pairs, chips, difficulty=level))


def _levels(width: int, height: int) -> list[Level]:
    return [level for level, (side, area) in SMALLEST.items() if min(width, height) >= side and width * height >= area]
