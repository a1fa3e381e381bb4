"""The solver's cost a cell on small and large grids, and whether any seed fails.

python -m bench.solver [--seeds N] [--large SIDE] [TILESET.xml ...]

Tile sets are in the XML form of Maxim Gumin's WaveFunctionCollapse. With none given, the presets' tiles are used.
"""

from __future__ import annotations

import argparse
import time
from collections.abc import Iterator
from pathlib import Path
from xml.etree import ElementTree

from presets import load_preset
from render.board.tileset import compile_style
from wfc import EAST, NORTH, Adjacency, Problem, TilingError, opposite, solve

SMALL = 70

SYMMETRIES = {
    "X": ((0,), (0,)),
    "I": ((1, 0), (0, 1)),
    "\\": ((1, 0), (1, 0)),
    "T": ((1, 2, 3, 0), (0, 3, 2, 1)),
    "L": ((1, 2, 3, 0), (1, 0, 3, 2)),
    "F": ((1, 2, 3, 0, 7, 4, 5, 6), (4, 5, 6, 7, 0, 1, 2, 3)),
}
"""What each state of a tile becomes under a quarter turn anticlockwise, and under a mirror left to right."""


def read_tile_set(path: Path) -> Adjacency:
    """Every tile of the file, its states numbered in turn. Subsets are ignored."""
    root = ElementTree.parse(path).getroot()
    first: dict[str, int] = {}
    weights: list[float] = []
    turned: list[int] = []
    mirrored: list[int] = []
    for tile in root.iterfind("tiles/tile"):
        turns, mirrors = SYMMETRIES[tile.get("symmetry", "X")]
        start = first[tile.attrib["name"]] = len(weights)
        weights += [float(tile.get("weight", 1))] * len(turns)
        turned += [start + state for state in turns]
        mirrored += [start + state for state in mirrors]
    if not weights:
        raise ValueError("it lists no tiles")

    def state(text: str) -> int:
        name, _, count = text.partition(" ")
        mirror, turns = divmod(int(count or 0), 4)
        number = first[name]
        for _ in range(turns):
            number = turned[number]
        return mirrored[number] if mirror else number

    allowed = [[0] * len(weights) for _ in range(4)]
    for pair in root.iterfind("neighbors/neighbor"):
        left, right = state(pair.attrib["left"]), state(pair.attrib["right"])
        for here, there in ((left, right), (mirrored[right], mirrored[left])):
            for turn in range(4):
                side = (EAST - turn) % 4
                allowed[side][here] |= 1 << there
                allowed[opposite(side)][there] |= 1 << here
                here, there = turned[here], turned[there]
    return Adjacency(tuple(weights), tuple(map(tuple, allowed)))


def measure(adjacency: Adjacency, side: int, seeds: int) -> tuple[float, int]:
    """CPU microseconds a cell, and how many seeds failed or left two neighbours that may not touch."""
    seconds, failures = 0.0, 0
    for seed in range(seeds):
        start = time.process_time()
        try:
            states = solve(Problem(adjacency, side, side), seed).states
        except TilingError:
            states = ()
        seconds += time.process_time() - start
        failures += not states or not all(_agreements(adjacency, states, side))
    return 1e6 * seconds / (seeds * side * side), failures


def _agreements(adjacency: Adjacency, states: tuple[int, ...], side: int) -> Iterator[int]:
    for cell, state in enumerate(states):
        if cell >= side:
            yield adjacency.allowed[NORTH][state] >> states[cell - side] & 1
        if (cell + 1) % side:
            yield adjacency.allowed[EAST][state] >> states[cell + 1] & 1


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("files", nargs="*", type=Path)
    parser.add_argument("--seeds", type=int, default=10, help=f"how many at {SMALL}×{SMALL}")
    parser.add_argument("--large", type=int, default=400, help="the side of the large grid, which gets one seed")
    options = parser.parse_args()
    if min(options.seeds, options.large) < 1:
        parser.error("--seeds and --large must be at least 1")
    sets = {}
    for path in options.files:
        try:
            sets[path.stem] = read_tile_set(path)
        except (OSError, ElementTree.ParseError, KeyError, ValueError) as error:
            parser.error(f"{path} is not a tile set that can be read: {error!r}")
    sets = sets or {name: compile_style(load_preset(name)).table.adjacency for name in ("cyan", "copper")}

    print(f"CPU µs a cell\n{'set':12}{'states':>8}{f'{SMALL}²':>8}{f'{options.large}²':>8}{'ratio':>8}{'failed':>8}")
    for name, adjacency in sets.items():
        small, small_failures = measure(adjacency, SMALL, options.seeds)
        large, large_failures = measure(adjacency, options.large, 1)
        failed = f"{small_failures + large_failures}/{options.seeds + 1}"
        print(f"{name:12}{len(adjacency.weights):8}{small:8.1f}{large:8.1f}{large / small:8.2f}{failed:>8}", flush=True)


if __name__ == "__main__":
    main()
