"""What may be asked of the generator, and the defaults."""

from __future__ import annotations

from dataclasses import replace

from etchlink.puzzles.errors import InputError
from etchlink.puzzles.model import Options
from etchlink.puzzles.numberlink.chips import most_chips


def settle(options: Options) -> Options:
    width, height = options.size or (10, 10)
    if not (5 <= width <= 40 and 5 <= height <= 40):
        raise InputError(f"A Numberlink of {width}×{height} cannot be made; each side must be from 5 to 40.")
    if not 0 <= (options.chips or 0) <= most_chips(width, height):
        raise InputError(f"--chips must be from 0 to {most_chips(width, height)} at {width}×{height}.")
    if options.pairs is not None and not 2 <= options.pairs <= width * height // 3:
        raise InputError(f"--pairs must be from 2 to {width * height // 3} at {width}×{height}.")
    return replace(options, size=(width, height), chips=options.chips or 0, difficulty=options.difficulty or "medium")


def ramp(options: Options, count: int) -> list[Options]:
    return [settle(options)] * count
