"""The whole poster command beside the usual vpype pipeline on the same ink, and what each result takes to plot.

python -m bench.poster [PRESET ...]
"""

from __future__ import annotations

import sys
import tempfile
from pathlib import Path

import numpy as np

from bench.measure import compile_sources, run
from presets import PRESET_NAMES
from render.ink.model import Layer, Pen
from render.ink.timing import estimate
from render.machines import find_machine

PIPELINE = ("linemerge", "linesimplify", "reloop", "linesort")
MM = 96 / 25.4


def plot_minutes(path: Path) -> float:
    import vpype

    minutes = 0.0
    for number, lines in vpype.read_multilayer_svg(str(path), 0.1 * MM).layers.items():
        strokes = tuple(np.column_stack([line.real, line.imag]) / MM for line in lines)
        minutes += estimate(Layer(Pen("", "#000000", 0.3), strokes, number), find_machine("axidraw")).minutes
    return minutes


def main() -> None:
    compile_sources()
    with tempfile.TemporaryDirectory() as folder:
        rows = []
        for name in sys.argv[1:] or PRESET_NAMES:
            ours, raw, theirs = (Path(folder, f"{name}-{file}.svg") for file in ("ours", "raw", "theirs"))
            poster = ("poster", name, "--seed", "1")
            run("etchlink", *poster, "--strokes", "raw", "--answer", "none", "-o", raw)
            commands = (
                ("etchlink", *poster, "-o", ours),
                ("vpype", "read", raw, *PIPELINE, "write", theirs),
            )
            # They take turns, so that a busy spell of the machine slows them alike.
            rounds = [[run(*command) for command in commands] for _ in range(3)]
            cost, rival = map(min, zip(*rounds, strict=True))
            rows.append((name, cost, rival, ours, theirs))
        # A child's peak memory counts its parent's, so the files are read only after the last run.
        print("A3 poster and answer, seed 1    CPU s    MB  vpype s  ratio   plot min  vpype's plot min")
        for name, cost, rival, ours, theirs in rows:
            print(
                f"{name:<30}{cost.seconds:7.2f}{cost.megabytes:6.0f}{rival.seconds:9.2f}"
                f"{cost.seconds / rival.seconds:7.2f}{plot_minutes(ours):11.1f}{plot_minutes(theirs):18.1f}"
            )


if __name__ == "__main__":
    main()
