"""CPU seconds for a proven, graded Numberlink board.

python -m bench.numberlink [--large] [--levels] [--shapes] [--rule RULE] [FILE ...]

--large adds 20×20 and 30×30, with and without chips. --levels makes every level, not medium alone. --shapes adds
the named shapes. Each FILE of puzzles is also solved, under RULE.

A detour is a path's steps over the distance between its ends. A short path has four cells or fewer. "apart" is the
share of boards that score above the median of the level below.

Where PyPI's ``numberlink`` can be imported, its generator is timed at 10×10 in the same run.
"""

from __future__ import annotations

import argparse
import importlib
import time
from collections import Counter
from collections.abc import Callable
from pathlib import Path
from statistics import fmean, median
from typing import NamedTuple, TypeVar

from etchlink.base.chance import Chance
from etchlink.puzzles.model import LEVELS, Cell, Level, Options, Reading
from etchlink.puzzles.numberlink.kind import KIND
from etchlink.puzzles.numberlink.search import SHORT
from etchlink.puzzles.numberlink.shapes import NAMES

T = TypeVar("T")
Case = tuple[int, int | None, int]
"""The side, the chips (``None`` for the default) and how many to make."""

USUAL: list[Case] = [(7, 0, 60), (10, 0, 60), (12, 0, 20), (15, 0, 20)]
LARGE: list[Case] = [(20, 0, 5), (20, None, 5), (30, 0, 2), (30, None, 3)]
COMPARED_SIDE, COMPARED_BOARDS = 10, 60


class Row(NamedTuple):
    seconds: float
    score: float


def timed(work: Callable[..., T], *arguments: object) -> tuple[float, T]:
    start = time.process_time()
    result = work(*arguments)
    return time.process_time() - start, result


def generating(side: int, chips: int | None, count: int, level: Level, below: Row | None, **more: object) -> Row:
    """Print one row. ``below`` is that of the next easier level."""
    options = KIND.settle(Options(size=(side, side), chips=chips, difficulty=level, **more))
    runs = [timed(KIND.generate, options, Chance("bench", seed)) for seed in range(count)]
    seconds = [taken for taken, _ in runs]
    answers = [outcome.answers[0] for _, (_, outcome) in runs]
    scores = [outcome.grade.score for _, (_, outcome) in runs if outcome.grade]
    pairs, paths = list(map(len, answers)), [path for answer in answers for path in answer]
    apart = f"{fmean(score > below.score for score in scores):.0%}" if below else ""
    print(
        f"{side:4} {options['chips']:5} {level:>6} {count:6} {fmean(seconds):7.3f} {max(seconds):6.2f} "
        f"{fmean(pairs):6.1f} {median(pairs):6g} {max(pairs):4} {fmean(map(detour, paths)):6.2f} "
        f"{fmean(len(path) <= SHORT for path in paths):6.1%} {median(scores):6g} {apart:>5}",
        *more.values(),
        flush=True,
    )
    return Row(fmean(seconds), median(scores))


def detour(path: tuple[Cell, ...]) -> float:
    (row, column), (last_row, last_column) = path[0], path[-1]
    return (len(path) - 1) / (abs(row - last_row) + abs(column - last_column))


def comparison(ours: float) -> str:
    try:
        generator, config = (importlib.import_module(f"numberlink.{name}") for name in ("generator", "config"))
    except ImportError:
        return "PyPI's numberlink is not installed, so there is no comparison."
    side = COMPARED_SIDE
    orders = [config.GeneratorConfig(width=side, height=side, colors=side, seed=n) for n in range(COMPARED_BOARDS)]
    theirs = fmean(timed(generator.generate_level, order)[0] for order in orders)
    return (
        f"PyPI's numberlink, which neither proves nor grades, takes {theirs:.3f} s at {side}×{side}; "
        f"a medium board of ours takes {ours / theirs:.2f} times that."
    )


def solving(paths: list[Path], rule: str) -> str:
    results: Counter[str] = Counter()
    times = []
    for path in paths:
        for puzzle in KIND.read(path.read_text(encoding="utf-8"), Reading(rule=rule)):
            seconds, outcome = timed(KIND.solve, puzzle)
            times.append((seconds, path.name))
            results[f"{outcome.verdict} {outcome.grade.level}" if outcome.grade else outcome.verdict] += 1
    counts = ", ".join(f"{count} {result}" for result, count in sorted(results.items()))
    slowest = ", ".join(f"{name} {seconds:.2f} s" for seconds, name in sorted(times, reverse=True)[:3])
    return f"Solved: {counts}. Slowest: {slowest}."


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("files", nargs="*", type=Path)
    parser.add_argument("--large", action="store_true")
    parser.add_argument("--levels", action="store_true")
    parser.add_argument("--shapes", action="store_true")
    parser.add_argument("--rule", default="cover")
    arguments = parser.parse_args()
    KIND.generate(Options(size=(5, 5)), Chance("loads the SAT solver"))
    print("side chips  level boards  mean s  max s  pairs median most detour  short  score apart")
    means = {}
    for side, chips, count in USUAL + LARGE * arguments.large:
        row = None
        for level in LEVELS if arguments.levels and side >= COMPARED_SIDE else ("medium",):
            row = generating(side, chips, count if level == "medium" else max(count // 5, 1), level, row)
            means[side, level] = row.seconds
    for name in NAMES * arguments.shapes:
        generating(14, None, 5, "medium", None, shape=name)
    print(comparison(means[COMPARED_SIDE, "medium"]))
    if arguments.files:
        print(solving(arguments.files, arguments.rule))


if __name__ == "__main__":
    main()
