"""What this release draws for a few commands. Record it anew with `python -m tests.pins`.

Processors round differently, so the bytes are not pinned. What is decided is: the layout, the items and the puzzle.
Ink is measured, for each pen in each ninth of the page, and compared within a tolerance.
"""

import json
from contextlib import chdir
from itertools import product
from pathlib import Path
from tempfile import TemporaryDirectory

import shapely

from etchlink.base.release import RELEASE
from tests.etchlink.drawn import BOARD, POSTER, layers_of, run_json

PINS = Path(__file__).parent / "samples" / RELEASE / "pins.json"
COMMANDS = (
    *(f"board {preset} {BOARD}" for preset in ("cyan", "lime", "amber", "violet", "copper")),
    *(f"poster --puzzle {kind} {POSTER} --answer none" for kind in ("numberlink", "tracks", "queens")),
    "book --size 5 --count 1 --seed 1 --paper a5 --jobs 1 --no-cover --no-how-to --no-hints -o pages",
)


def measured(command):
    result = run_json(command)
    # No line of a symmetrical sheet is likely to lie along these borders.
    width, height = result["paper"]["width_mm"] / 2.9873, result["paper"]["height_mm"] / 2.9873
    ninths = [
        shapely.box(x * width, y * height, (x + 1) * width, (y + 1) * height) for y, x in product(range(3), repeat=2)
    ]
    pens = [shapely.MultiLineString(strokes) for strokes in layers_of(result["files"][0]).values()]
    return {
        "decided": [result.get("layout"), [puzzle["text"] for puzzle in result["puzzles"]]],
        "boxes_mm": [side for item in result.get("items", []) for side in item["box_mm"]],
        "ink_mm": [round(shapely.clip_by_rect(ink, *ninth.bounds).length) for ink in pens for ninth in ninths],
    }


if __name__ == "__main__":
    with TemporaryDirectory() as folder, chdir(folder):
        lines = [f" {json.dumps(command)}: {json.dumps(measured(command))}" for command in COMMANDS]
    PINS.parent.mkdir(exist_ok=True)
    PINS.write_text("{\n" + ",\n".join(lines) + "\n}\n")
