"""Files as releases 0.2.0 and 0.3.0 wrote them. They must open, whole, in every later release.

Each folder's `sheets.json` has the command that made each sheet.
"""

import json
import re
import shutil
from pathlib import Path

import pytest
import shapely

import etchlink
from tests.etchlink.drawn import ink_of, layers_of, run_json

SAMPLES = Path(__file__).parent / "samples" / "0.2.0"
LATER = SAMPLES.with_name("0.3.0")
SHEETS = json.loads((SAMPLES / "sheets.json").read_text("utf-8")) | {
    f"0.3.0/{name}": sheet for name, sheet in json.loads((LATER / "sheets.json").read_text("utf-8")).items()
}


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    shutil.copytree(SAMPLES, tmp_path, dirs_exist_ok=True)
    shutil.copytree(LATER, tmp_path / "0.3.0")
    monkeypatch.chdir(tmp_path)


def puzzles(records):
    return [{key: record.get(key) for key in ("text", "answer", "letters", "grid_mm")} for record in records]


def from_an_earlier_release(name):
    """As every later release will find it, so that its strokes are reused and not drawn again."""
    text, count = re.subn(r'"release":"[\d.]+"', '"release":"0.1.9"', Path(name).read_text("utf-8"))
    assert count == 1
    Path("old.svg").write_text(text, "utf-8")
    return "old.svg"


@pytest.mark.parametrize("name", SHEETS)
def test_a_sheet_redraws_as_the_picture_in_it(name):
    for source in (name, from_an_earlier_release(name)):
        result = run_json(f"redraw {source} -o copy.svg")
        assert puzzles(result["puzzles"]) == SHEETS[name]["puzzles"]
        old, new = (
            {pen: [line.tolist() for line in own] for pen, own in layers_of(path).items()}
            for path in (name, "copy.svg")
        )
        assert new == old


@pytest.mark.parametrize(
    "name", ["unrouted.svg", "outline.svg", "mural-sheet2.svg", "0.3.0/print.svg", "0.3.0/unrouted.svg"]
)
def test_an_overlay_lies_in_register(name):
    etchlink.redraw(from_an_earlier_release(name)).answer(overlay=True).save("o.svg")
    assert shapely.hausdorff_distance(ink_of("o.svg"), ink_of(name.replace(".svg", "-overlay.svg"))) < 0.1


@pytest.mark.parametrize("name", ["unrouted.svg", "outline.svg", "mural-sheet2.svg", "edition.svg", "0.3.0/print.svg"])
@pytest.mark.parametrize("change", ["--answer full", "--light", "--strokes raw", "--title Sam --answer none"])
def test_a_change_that_leaves_the_geometry_keeps_the_puzzle_in_place(name, change):
    result = run_json(f"redraw {from_an_earlier_release(name)} {change} -o p.svg")
    assert puzzles(result["puzzles"]) == SHEETS[name]["puzzles"]
    assert "title" in change or ink_of("p.svg").length == pytest.approx(ink_of(name).length, rel=0.001)


def test_a_design_keeps_every_key():
    drawing = etchlink.draw("design.toml")
    design = drawing.design
    assert (design.preset.name, design.paper, design.title, design.labels) == (
        "amber",
        (210, 297),
        "Forty",
        ("LISBON",),
    )
    assert (design.widths.art, design.widths.lettering, design.machine.name) == (0.5, 0.4, "Workshop")
    assert [(puzzle["kind"], puzzle["text"]) for puzzle in drawing.puzzles][1] == (
        "numberlink",
        etchlink.solve("mine.txt")[0]["text"],
    )
    boxes = {item["type"]: item["box_mm"] for item in drawing.items}
    assert boxes.keys() == {"puzzle", "code", "text", "logo", "part", "clear"} and boxes["clear"] == [150, 245, 30, 15]


def test_a_design_keeps_its_settings_its_picture_and_its_puzzle():
    drawing = etchlink.draw("0.3.0/design.toml")
    design = drawing.design
    assert (design.release, design.layout, design.inks.art, design.title) == ("0.3.0", "print", "#d4af37", "Ann")
    assert drawing.puzzles[0]["text"] == SHEETS["0.3.0/print.svg"]["puzzles"][0]["text"]
    assert "logo" in [item["type"] for item in drawing.items]


def test_a_whole_printed_preset_of_format_2_draws():
    board = etchlink.board("0.3.0/preset.toml", paper=120, margin=5)
    assert (board.design.preset.title, board.design.preset.rotation) == ("Violet Diamond Network", 45)
    assert board.estimate()["metres"] > 1


def test_a_pack_of_shapes_opens_and_is_finished_with_its_lines_untouched():
    old = Path("pack-hearts.jsonl").read_text("utf-8")
    assert [one["answers"] for one in etchlink.solve("pack-hearts.jsonl")] == [
        [json.loads(line)["answer"]] for line in old.splitlines()
    ]
    etchlink.generate(shape="heart", size=9, seed=1, count=3, output="pack-hearts.jsonl", jobs=1)
    new = Path("pack-hearts.jsonl").read_text("utf-8")
    assert new.startswith(old) and new.count("\n") == 3
