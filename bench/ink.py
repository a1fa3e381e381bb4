"""What hatching, clipping and stroke planning cost, and how near a poster's plot comes to the limit.

python -m bench.ink [--preset NAME] [--occult PYTHON]
python -m bench.ink --plots [--preset NAME] [--layout NAME]

The limit is the time in which each pen would cover its inked area once at full speed. Coats are the ink laid over
that area. Passes that overlap count against both.

PYTHON is the interpreter of an environment that has vpype-occult; by default, this one.
"""

from __future__ import annotations

import argparse
import cmath
import itertools
import math
import subprocess
import sys
import tempfile
import time
import tracemalloc
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from pathlib import Path

import numpy as np
import shapely

import etchlink
from etchlink.design.building import new_design
from etchlink.sheets.page import art_grid
from presets import PRESET_NAMES
from render.board.drawing.stack import board_shapes
from render.board.layout import lay_out
from render.formats.steps import SVG_PER_MM
from render.ink.model import Hatch, Layer, Line, Pen, Shape, Widths
from render.ink.strokes import plan_strokes
from render.ink.timing import estimate
from render.ink.visible import visible_lines
from render.machines import AXIDRAW

PEN = 0.3
JOBS = ("art", "lettering")
MM_A_PIXEL = 25.4 / 96
SEEDS = (1, 2, 31)

OCCULT = """
import sys, time, timeit, numpy, occult, vpype, vpype_cli
saved = numpy.load(sys.argv[1])
document = vpype.Document(vpype.LineCollection(numpy.split(saved["points"] @ [1, 1j], saved["stops"][:-1])))
vpype_cli.execute("line 0 0 1 1 occult")  # loads the plug-ins, which is not counted
print(min(timeit.repeat(lambda: vpype_cli.execute("occult", document), "", time.process_time, 3, 1)))
"""


def board(preset: str, paper: tuple[float, float], grid: tuple[int, int] | None = None) -> list[Shape]:
    setup = new_design("board", preset, {"grid": grid}, paper)
    return board_shapes(lay_out(setup.preset, art_grid(setup), 1), Widths.all(PEN))


def cpu_seconds(work: Callable[[], object], runs: int = 3) -> float:
    times = []
    for _ in range(runs):
        start = time.process_time()
        work()
        times.append(time.process_time() - start)
    return min(times)


def hatch_one_polygon(polygon: shapely.Polygon, hatch: Hatch) -> list[Line]:
    """The usual way: parallel lines over the polygon's bounds, intersected with it."""
    left, top, right, bottom = polygon.bounds
    centre, reach = complex(left + right, top + bottom) / 2, math.hypot(right - left, bottom - top) / 2
    rows = np.arange(-reach, reach, max(hatch.spacing, 1) * PEN)
    ends = centre + (np.array([-reach, reach]) + 1j * rows[:, None]) * cmath.rect(1, -math.radians(hatch.angle))
    inside = shapely.intersection(shapely.multilinestrings(np.stack([ends.real, ends.imag], axis=-1)), polygon)
    return [shapely.get_coordinates(piece) for piece in shapely.get_parts(inside) if piece.length]


def unclipped(shapes: list[Shape]) -> Iterator[Line]:
    """Back to front. To occult every closed path hides what is behind it, so only the areas stay closed."""
    for shape in shapes:
        lines = list(shape.lines)
        for polygon in shapely.get_parts(shapely.GeometryCollection() if shape.area is None else shape.area):
            yield shapely.get_coordinates(polygon.exterior)
            lines += [shapely.get_coordinates(hole) for hole in polygon.interiors]
            lines += [line for hatch in shape.tone for line in hatch_one_polygon(polygon, hatch)]
        for line in lines:
            yield from (line[:2], line[1:]) if len(line) > 3 and math.dist(line[0], line[-1]) < 0.05 else (line,)


def against_occult(shapes: list[Shape], python: str) -> None:
    # occult knows neither gaps nor wide lines, so neither side gets them.
    shapes = [replace(shape, gap=0.0, width=0.0) for shape in shapes]
    ours = cpu_seconds(lambda: visible_lines(shapes, Widths.all(PEN)))
    hatching = cpu_seconds(lambda: list(unclipped(shapes)))
    lines = list(unclipped(shapes))
    with tempfile.TemporaryDirectory() as folder:
        saved = Path(folder) / "lines.npz"
        np.savez(saved, points=np.concatenate(lines), stops=np.cumsum([len(line) for line in lines]))
        try:
            run = subprocess.run([python, "-c", OCCULT, saved], capture_output=True, text=True, check=True)
        except (OSError, subprocess.CalledProcessError):
            print(f"vpype-occult does not run under {python}, so that comparison is left out. See --occult.")
            return
    occult = float(run.stdout.split()[-1])
    print(f"A3: ours {ours:.3f} s; hatching each polygon {hatching:.2f} s and occult {occult:.2f} s")
    print(f"ratio {ours / (hatching + occult):.3f} (target 0.1)")


def measure(name: str, shapes: list[Shape]) -> float:
    ink = visible_lines(shapes, Widths.all(PEN), JOBS.index)
    metres = sum(float(np.hypot(*np.diff(line, axis=0).T).sum()) for lines in ink.values() for line in lines) / 1000
    clipping = cpu_seconds(lambda: visible_lines(shapes, Widths.all(PEN), JOBS.index))
    planning = cpu_seconds(lambda: [plan_strokes(lines, PEN, "fast") for lines in ink.values()])
    tracemalloc.start()
    for lines in visible_lines(shapes, Widths.all(PEN), JOBS.index).values():
        plan_strokes(lines, PEN, "fast")
    megabytes = tracemalloc.get_traced_memory()[1] / 1e6
    tracemalloc.stop()
    print(f"{name:<10}{metres:>8.0f}{clipping:>11.2f}{planning:>11.2f}{megabytes:>10.0f}")
    return clipping + planning


def plot_figures(poster: etchlink.Drawing) -> tuple[float, float, float]:
    """Minutes on an AxiDraw, times the limit, and coats."""
    layers = poster.to_vpype().layers
    minutes = laid = needed = 0.0
    for pen in poster.estimate()["pens"]:
        # As a file holds them: its grid makes small arcs a little rougher, and so slower.
        exact = (np.c_[line.real, line.imag] * MM_A_PIXEL for line in layers[pen["number"]])
        strokes = tuple(np.rint(stroke * SVG_PER_MM) / SVG_PER_MM for stroke in exact)
        cost = estimate(Layer(Pen(pen["name"], pen["colour"], pen["width_mm"]), strokes, pen["number"]))
        inked = shapely.union_all(shapely.buffer(list(map(shapely.LineString, strokes)), pen["width_mm"] / 2))
        minutes += cost.minutes
        laid += cost.metres_down * 1000
        needed += inked.area / pen["width_mm"]
    return minutes, minutes * 60 / (needed / AXIDRAW.speed), laid / needed


def plots(presets: Sequence[str], layout: str) -> None:
    print(f"{'A3 poster':<10}{'seed':>6}{'minutes':>9}{'× limit':>9}{'coats':>8}")
    for preset, seed in itertools.product(presets, SEEDS):
        minutes, times_limit, coats = plot_figures(etchlink.poster(preset, seed=seed, paper="a3", layout=layout))
        print(f"{preset:<10}{seed:>6}{minutes:>9.1f}{times_limit:>9.2f}{coats:>8.3f}", flush=True)
    print("targets: 1.5 times the limit (amber 1.6, copper 1.4)")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--preset", help="by default cyan, or with --plots each in turn")
    parser.add_argument("--plots", action="store_true")
    parser.add_argument("--layout", default="classic")
    parser.add_argument("--occult", default=sys.executable, metavar="PYTHON")
    args = parser.parse_args()
    if args.plots:
        plots([args.preset] if args.preset else PRESET_NAMES, args.layout)
        return

    preset = args.preset or "cyan"
    a3 = board(preset, (297, 420))
    print(f"{'board':<10}{'ink m':>8}{'visible s':>11}{'strokes s':>11}{'peak MB':>10}")
    measure("A3", a3)
    small = measure("70×70", board(preset, (297, 297), (70, 70)))
    large = measure("222×222", board(preset, (877, 877), (222, 222)))
    print(f"ten times the cells take {large / small:.1f} times the time (target 12)\n")
    against_occult(a3, args.occult)


if __name__ == "__main__":
    main()
