"""What a change costs in the studio, beside the whole ``poster`` command on the same A3 sheet.

python -m bench.studio [PRESET ...]

A change is timed from the page's request until its reply has been read: the CPU time of the worker, which the server
reports, and of the server and the reader, which run in this process. The browser's painting is not counted.
Each figure is the least of three rounds.
"""

from __future__ import annotations

import json
import signal
import sys
import tempfile
import threading
import time
from contextlib import suppress
from pathlib import Path
from typing import Any
from urllib.request import ProxyHandler, build_opener

import numpy as np

from bench.measure import compile_sources, run
from etchlink.studio.server import serve

ART_SEEDS, ROUNDS = (2, 3, 4), 3
TARGETS = {"art seed": 0.6, "colour": 0.2, "title": 0.6, "retitle": 0.2}
"""A first title is lettered larger than the usual one, so the board is solved again around it."""


def seconds_for(address: str, design: dict[str, Any]) -> float:
    start = time.process_time()
    body = json.dumps({"design": design}).encode()
    with build_opener(ProxyHandler({})).open(f"{address}preview", body) as reply:
        reply.read()
        return time.process_time() - start + float(reply.headers["Server-Timing"].partition("dur=")[2]) / 1000


def compare(address: str, preset: str) -> None:
    design = {"preset": preset, "seed": 1, "puzzle": [{}]}
    seconds_for(address, design)
    costs = []
    with tempfile.TemporaryDirectory() as folder:
        # By the time that a seed comes round again, the server has forgotten its board.
        for seed in ART_SEEDS * ROUNDS:
            flags = ("--seed", "1", "--art-seed", str(seed), "-o", Path(folder, "poster.svg"))
            design["art_seed"] = seed
            costs += [
                run("etchlink", "poster", preset, *flags).seconds,
                seconds_for(address, design),
                seconds_for(address, design | {"set": {"dark.art": "#ff8800"}}),
                seconds_for(address, design | {"title": "Forty Today"}),
                seconds_for(address, design | {"title": "Fifty Today"}),
            ]
    command, *own = np.reshape(costs, (ROUNDS, len(ART_SEEDS), -1)).min(axis=0).sum(axis=0)
    ratios = "".join(f"{seconds / command:10.2f}" for seconds in own)
    print(f"{preset:<12}{command / len(ART_SEEDS):10.2f}{ratios}", flush=True)


def measure(address: str) -> None:
    try:
        print(f"{'A3':<12}{'command s':>10}" + "".join(f"{name:>10}" for name in TARGETS))
        print(f"{'at most':<22}" + "".join(f"{target:10.2f}" for target in TARGETS.values()))
        for preset in sys.argv[1:] or ["cyan"]:
            compare(address, preset)
    finally:
        signal.raise_signal(signal.SIGINT)


def main() -> None:
    compile_sources()
    with suppress(KeyboardInterrupt):
        serve(None, 0, lambda address: threading.Thread(target=measure, args=[address]).start())


if __name__ == "__main__":
    main()
