import json
from collections import Counter
from pathlib import Path

import pytest

import etchlink
from etchlink.puzzles.kinds import KIND_NAMES, kind_named
from etchlink.puzzles.packs import plan_pack

EARLIER = (Path(__file__).parents[2] / "samples/0.2.0/pack-ramp-to-8.jsonl").read_text()
"""Its sides are 6, 6, 6, 6, 7, 7, 7, 7 and 8."""
COMMAND = {"ramp": True, "size": 8, "difficulty": "medium", "count": 9, "seed": 2, "jobs": 1}


@pytest.mark.parametrize("kind", KIND_NAMES)
@pytest.mark.parametrize("count", [3, 10, 40, 100])
def test_a_ramp_spends_a_fair_share_at_its_top_size(kind, count):
    plan = plan_pack(kind_named(kind), {"size": (12, 12)}, count, ramp=True)
    sizes = Counter(options["size"] for options in plan)
    assert sizes[12, 12] >= max(count // len(sizes), 1)


def test_a_place_that_keeps_its_size_and_level_keeps_its_puzzle():
    pairs = zip(map(json.loads, EARLIER.splitlines()), etchlink.generate(**COMMAND), strict=True)
    same = [old["text"] == new["text"] for old, new in pairs]
    assert same == [True, True, True, False, True, True, False, False, True]


@pytest.mark.parametrize("lines", [4, 8, 9])
def test_a_ramp_of_an_earlier_release_keeps_its_puzzles_and_is_finished(tmp_path, lines):
    path, kept = tmp_path / "pack.jsonl", "".join(EARLIER.splitlines(keepends=True)[:lines])
    path.write_text(kept)
    records = etchlink.generate(**COMMAND, output=path)
    assert path.read_text().startswith(kept)
    assert [record["text"] for record in records[:lines]] == [json.loads(line)["text"] for line in kept.splitlines()]
    sizes = [json.loads(line)["options"]["size"] for line in path.read_text().splitlines()]
    assert (len(sizes), sizes[-1], sizes) == (9, [8, 8], sorted(sizes))


@pytest.mark.parametrize("change", [{"size": 9}, {"count": 30, "size": 9}, {"size": 7}])
def test_a_finished_ramp_is_not_taken_for_another(tmp_path, change):
    (tmp_path / "pack.jsonl").write_text(EARLIER)
    with pytest.raises(etchlink.InputError, match="was made with"):
        etchlink.generate(**COMMAND | change, output=tmp_path / "pack.jsonl")
