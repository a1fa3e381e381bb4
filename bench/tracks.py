"""CPU seconds and givens for a proven, graded Train Tracks puzzle, beside Simon Tatham's generator if it is installed.

python -m bench.tracks [FILE ...]

Each FILE of puzzles is also solved.
"""

from __future__ import annotations

import resource
import shutil
import subprocess
import sys
import time
from collections import Counter
from collections.abc import Sequence
from pathlib import Path
from statistics import fmean

from etchlink.base.chance import Chance
from etchlink.puzzles.model import LEVELS, Level, Options, Reading
from etchlink.puzzles.tracks.kind import KIND
from etchlink.puzzles.tracks.puzzle import Tracks

PUZZLES_BY_SIDE = {5: 10, 10: 20, 15: 4, 20: 2}
SGT_LEVELS: dict[Level, str] = {"easy": "e", "medium": "t", "hard": "h"}


def columns(puzzles: Sequence[Tracks], seconds: float) -> str:
    givens = fmean(len(puzzle.givens) for puzzle in puzzles)
    cover = fmean(sum(puzzle.row_counts) / (puzzle.width * puzzle.height) for puzzle in puzzles)
    return f"{seconds / len(puzzles):9.3f} {givens:7.1f} {cover:6.0%}"


def ours(side: int, level: Level, count: int) -> str:
    start = time.process_time()
    puzzles = [
        KIND.generate(Options(size=(side, side), difficulty=level), Chance("bench", seed))[0] for seed in range(count)
    ]
    return columns(puzzles, time.process_time() - start)


def child_seconds() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def theirs(program: str, side: int, level: Level, count: int) -> str:
    start = child_seconds()
    command = [program, "--generate", str(count), f"{side}x{side}d{SGT_LEVELS[level]}#1"]
    ids = subprocess.run(command, capture_output=True, text=True, check=True, timeout=60).stdout
    return columns(KIND.read(ids, Reading()), child_seconds() - start)


def solve_file(path: Path) -> None:
    results: Counter[str] = Counter()
    slowest = 0.0
    for puzzle in KIND.read(path.read_text(encoding="utf-8-sig"), Reading()):
        start = time.process_time()
        outcome = KIND.solve(puzzle)
        slowest = max(slowest, time.process_time() - start)
        results[f"{outcome.verdict} {outcome.grade.level if outcome.grade else 'ungraded'}"] += 1
    print(f"{path.name:32} slowest {slowest:.3f} s  {', '.join(f'{n} {what}' for what, n in sorted(results.items()))}")


def main() -> None:
    program = shutil.which("sgt-tracks") or shutil.which("sgt-tracks", path="/usr/games")
    if not program:
        print("sgt-tracks (Debian's sgt-puzzles) is not installed, so there is no comparison.")
    print(f"{'size':6} {'level':7}  Etchlink  givens  track" + ("        sgt  givens  track" if program else ""))
    for side, count in PUZZLES_BY_SIDE.items():
        for level in LEVELS:
            beside = theirs(program, side, level, 5 * count) if program and level in SGT_LEVELS else ""
            print(f"{f'{side}×{side}':6} {level:7} {ours(side, level, count)}  {beside}", flush=True)
    for name in sys.argv[1:]:
        solve_file(Path(name))


if __name__ == "__main__":
    main()
