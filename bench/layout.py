"""Laying out a board: its time against release 0.2.0's, how that grows with the cells, and how steady it is.

python -m bench.layout [--seeds N]

It needs a clone, since it takes release 0.2.0 from git. Times are CPU seconds, with the garbage collector set as
the command sets it. The two sides of a ratio take turns, and each counts with its least time.
"""

from __future__ import annotations

import argparse
import gc
import math
import subprocess
import sys
import tarfile
import tempfile
import time
from dataclasses import replace
from io import BytesIO
from pathlib import Path

from msgspec import structs

from bench.measure import ROOT
from presets import PRESET_NAMES, load_preset
from render.board.fixed.brief import Brief
from render.board.fixed.fixtures import snap
from render.board.grid import plan_grid
from render.board.layout import lay_out
from render.ink.model import Box

RELEASE_0_2_0 = "a87499f"
A3 = Box(15, 15, 267, 390)
TIME_A_POSTER = """
import gc, sys, time, etchlink
from etchlink.sheets import sheet

gc.set_threshold(400_000)

def timed(*asked, lay_out=sheet.lay_out):
    times = []
    for _ in range(3):
        start, board = time.process_time(), lay_out(*asked)
        times.append(time.process_time() - start)
    print(min(times))
    return board

sheet.lay_out = timed
for seed in (1, 2, 3):
    etchlink.poster(sys.argv[1], seed=seed, layout="classic")._sheets.composer.board
"""


def poster_seconds(checkout: Path, preset: str) -> float:
    """For three classic A3 posters, with that checkout's default routing."""
    printed = subprocess.check_output([sys.executable, "-c", TIME_A_POSTER, preset], cwd=checkout, text=True)
    return sum(map(float, printed.split()))


def board_seconds(preset: str, cells: float) -> float:
    """For a square board with that many times the preset's cells, each 3 mm across."""
    style = load_preset(preset)
    side = round(style.grid[0] * math.sqrt(cells))
    style, times = structs.replace(style, grid=(side, side)), []
    grid = plan_grid(style, Box(0, 0, 3 * side / style.scale, 3 * side / style.scale), 0.2, exact=True, insist=True)
    for seed in (1, 2, 3):
        start = time.process_time()
        lay_out(style, grid, seed)
        times.append(time.process_time() - start)
    return sum(times)


def parts_that_stay(preset: str) -> float:
    """The share that keep their place when a puzzle moves by a cell, over four seeds."""
    style = load_preset(preset)
    grid = plan_grid(style, A3, 0.3)
    window = Box(100, 160, 96, 100) if grid.carrier else Box(83, 140, 130, 138)
    here = snap(grid, window, "chip")
    there = replace(here, window=here.window._replace(left=here.window.left + grid.cell))
    pairs = [[set(lay_out(style, grid, seed, Brief((one,))).parts) for one in (here, there)] for seed in range(4)]
    return sum(len(before & after) for before, after in pairs) / sum(len(before) for before, _ in pairs)


def failures(preset: str, seeds: int) -> int:
    """How many seeds give the preset's board a note, such as that it is empty. An error ends the benchmark."""
    style = load_preset(preset)
    grid = plan_grid(style, Box(15, 15, 267, 267), 0.3)
    return sum(bool(lay_out(style, grid, seed).notes) for seed in range(seeds))


def ratio_of_least(rounds: list[tuple[float, float]]) -> float:
    return min(first for first, _ in rounds) / min(second for _, second in rounds)


def main() -> None:
    gc.set_threshold(400_000)
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--seeds", type=int, default=200, help="how many boards of each preset to try")
    seeds = parser.parse_args().seeds
    with tempfile.TemporaryDirectory() as released:
        archive = subprocess.check_output(["git", "archive", RELEASE_0_2_0], cwd=ROOT)
        with tarfile.open(fileobj=BytesIO(archive)) as files:
            files.extractall(released, filter="data")
        print(f"{'preset':8}{'over 0.2.0':>12}{'10× cells':>12}{'parts stay':>12}{'failed':>12}")
        for preset in PRESET_NAMES:
            posters = [(poster_seconds(ROOT, preset), poster_seconds(Path(released), preset)) for _ in range(3)]
            boards = [(board_seconds(preset, 10), board_seconds(preset, 1)) for _ in range(3)]
            slower, growth = ratio_of_least(posters), ratio_of_least(boards)
            failed = f"{failures(preset, seeds)}/{seeds}"
            print(f"{preset:8}{slower:12.2f}{growth:12.1f}{parts_that_stay(preset):12.0%}{failed:>12}", flush=True)


if __name__ == "__main__":
    main()
