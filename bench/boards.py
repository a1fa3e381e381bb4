"""Where the pins' traces go, for each preset: over its board and its default A3 poster, with seeds 1 to 4.

python -m bench.boards [--json] [--routing planned] [--seeds N]

joined     a trace reaches a pin of another part; a part of two cells, such as a resistor, counts
to_vias    its trace ends only in vias, or in a row of bare pads that nothing else uses
grounded   its trace ends in a pad of the ground
bare       it has no trace

An item's pad that no trace reaches is not drawn, and is not counted.
"""

from __future__ import annotations

import argparse
import json
from collections import Counter

import etchlink
from presets import PRESET_NAMES
from render.board.layout import Board

FATES = ("joined", "to_vias", "grounded", "bare")


def board_of(drawing: etchlink.Drawing) -> Board:
    board = drawing._sheets.composer.board
    assert board
    return board


def fates(board: Board) -> Counter[str]:
    floor, tiles, states = board.floor, board.tiles, board.solution.states
    net_at = {cell: net for net in board.nets for cell in net.ends}
    pins = {floor.number(pin.cell): pin for pin in floor.pins}
    for part in floor.parts:
        sides = {pin.side for pin in part.pins() if floor.number(pin.cell) in net_at}
        if part not in board.parts and not any(drawn.middle == part.middle for drawn in board.parts):
            sides = set()
        elif part.package != "pads" or len(sides) > 1:
            continue
        for pin in part.pins():
            pins.pop(floor.number(pin.cell), None)

    counts: Counter[str] = Counter()
    for cell, pin in pins.items():
        if cell not in net_at:
            counts["bare"] += pin not in floor.optional
            continue
        others = [end for end in net_at[cell].ends if end != cell]
        if any(end in pins or tiles.bonds[states[end]] for end in others):
            counts["joined"] += 1
        else:
            counts["grounded" if any(tiles.styles[states[end]].thermal for end in others) else "to_vias"] += 1
    return counts


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--json", action="store_true", help="print a line of JSON for each preset")
    parser.add_argument("--routing", default="solver")
    parser.add_argument("--seeds", type=int, default=4)
    options = parser.parse_args()
    if not options.json:
        print(f"{'preset':8}{'pins':>7}", *(f"{fate:>9}" for fate in FATES), " joined, of those with a trace")
    for preset in PRESET_NAMES:
        counts: Counter[str] = Counter()
        for seed in range(1, options.seeds + 1):
            for make in (etchlink.board, etchlink.poster):
                counts += fates(board_of(make(preset, seed=seed, routing=options.routing)))
        pins = counts.total()
        if options.json:
            print(json.dumps({"preset": preset, "pins": pins} | {fate: counts[fate] for fate in FATES}))
        else:
            shares = (f"{counts[fate] / pins:9.0%}" for fate in FATES)
            print(f"{preset:8}{pins:7}", *shares, f"{counts['joined'] / (pins - counts['bare']):7.0%}")


if __name__ == "__main__":
    main()
