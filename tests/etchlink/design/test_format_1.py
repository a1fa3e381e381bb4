"""The places of release 0.1.0, against those that the release itself reported."""

import json
from pathlib import Path

import pytest

from etchlink.base.lengths import parse_paper
from etchlink.design.format_1 import placed_items

SAMPLES = Path(__file__).parents[2] / "samples" / "0.1.0"


def test_the_puzzle_lies_where_the_first_release_put_it():
    presets = json.loads((SAMPLES / "presets.json").read_text())
    for line in (SAMPLES / "boxes.jsonl").read_text().splitlines():
        case = json.loads(line)
        paper = sorted(parse_paper(case["paper"]), reverse=case["landscape"])
        recipe = {"options": {"grid": None, **case, "paper": paper}, "preset": presets[case["preset"]]}
        puzzle, _, _ = placed_items(recipe, case["puzzle"], case["size"])
        assert puzzle["box"] == pytest.approx(case["grid_mm"], abs=0.001), line
