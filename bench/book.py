"""What a book costs: medium 10×10 puzzles, two to an A4 page, at a tenth of the count and at all of it."""

from __future__ import annotations

import argparse
import json
import os
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import NamedTuple

from etchlink.puzzles.kinds import KIND_NAMES


class Cost(NamedTuple):
    pages: int
    seconds: float
    peak_mb: float
    pdf_mb: float


def measure(kind: str, count: int) -> Cost:
    """The whole command in one process of its own, so that its time and memory are all in one place."""
    with tempfile.TemporaryDirectory() as folder:
        pdf = Path(folder, "book.pdf")
        options = f"--puzzle {kind} --count {count} --size 10 --difficulty medium --per-page 2 --seed 1 --jobs 1 --json"
        command = [sys.executable, "-m", "etchlink", "book", *options.split(), "-o", str(pdf)]
        with subprocess.Popen(command, stdout=subprocess.PIPE) as process:
            assert process.stdout
            printed = process.stdout.read()
            _, status, usage = os.wait4(process.pid, 0)
        if status:
            sys.exit("The book could not be made.")
        peak = usage.ru_maxrss * (1 if sys.platform == "darwin" else 1024)
        return Cost(json.loads(printed)["pages"], usage.ru_utime + usage.ru_stime, peak / 1e6, pdf.stat().st_size / 1e6)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--puzzle", choices=KIND_NAMES, default=KIND_NAMES[0])
    parser.add_argument("--count", type=int, default=100)
    arguments = parser.parse_args()
    print(f"{'puzzles':>8} {'pages':>6} {'CPU s':>7} {'s a page':>9} {'peak MB':>8} {'PDF MB':>7}")
    costs = []
    for count in (max(arguments.count // 10, 1), arguments.count):
        pages, seconds, peak, size = cost = measure(arguments.puzzle, count)
        costs.append(cost)
        print(f"{count:>8} {pages:>6} {seconds:>7.1f} {seconds / pages:>9.2f} {peak:>8.0f} {size:>7.1f}", flush=True)
    few, many = costs
    print(f"{many.pages / few.pages:.1f} times the pages took {many.seconds / few.seconds:.1f} times the time.")


if __name__ == "__main__":
    main()
