"""The preview, against what the API gives for the same design."""

import io
import json
import struct

import numpy as np
import pytest
from PIL import Image

import etchlink
from etchlink.design import settling
from etchlink.studio.drafts import Asked
from etchlink.studio.preview import PICTURE_PIXELS, picture, preview
from tests.etchlink.studio.running import SMALL


def shown(design, **more):
    body = preview(Asked(json.dumps({"design": design, **more}).encode())).body
    end = 4 + struct.unpack_from("<I", body)[0]
    return json.loads(body[4:end]), np.frombuffer(body[end:], "<f4")


@pytest.mark.parametrize("answer", [False, True])
def test_it_holds_the_strokes_of_the_plot_in_their_order(answer):
    head, numbers = shown(SMALL, answer=answer)
    drawing = etchlink.draw(SMALL).answer() if answer else etchlink.draw(SMALL)
    lines = [line * 25.4 / 96 for layer in drawing.to_vpype().layers.values() for line in layer]
    points = numbers[len(lines) : len(numbers) - 2 * head["cells"]].view("<c8")
    starts = np.cumsum([0, *numbers[: len(lines) - 1]]).astype(int)
    assert np.allclose(points[starts], [line[0] for line in lines], atol=1e-3)
    assert head["plot"] == drawing.estimate() and head["cells"] > 100


def test_a_puzzle_is_made_once_whatever_the_art_and_its_place(monkeypatch):
    [box] = [item["box"] for item in shown(SMALL)[0]["items"] if item["type"] == "puzzle"]
    moved = SMALL | {"art_seed": 2, "puzzle": [SMALL["puzzle"][0] | {"box": [box[0], box[1] + 20, *box[2:]]}]}
    expected = etchlink.draw(moved).estimate()
    monkeypatch.setattr(settling, "make_entry", lambda *_: pytest.fail("it was made again"))
    assert shown(moved)[0]["plot"] == expected


def test_each_item_is_told_by_its_place_in_the_design():
    texts = [{"role": "title", "style": "silkscreen"}, {"text": "Hi", "box": [20, 180, 40, 10]}]
    items = shown({"paper": "a5", "margin": 5, "pen_width": 0.8, "title": "T", "text": texts})[0]["items"]
    assert {item["role"]: item["index"] for item in items} == {"title": 0, None: 1}


def test_a_title_that_is_moved_can_keep_the_layouts_look():
    design = SMALL | {"layout": "spine"}
    [title] = [item for item in shown(design)[0]["items"] if item["role"] == "title"]
    moved = shown(design | {"text": [title["look"] | {"box": title["box"]}]})[0]["items"]
    assert title["look"]["turn"] and [item["look"] for item in moved if item["role"] == "title"] == [title["look"]]


def test_boxes_follow_a_change_of_paper():
    board = {"paper": "100x100", "margin": 10, "pen_width": 1, "clear": [{"box": [60, 60, 20, 20]}]}
    head, _ = shown(board | {"paper": "60x60"}, page=shown(board)[0]["page"])
    assert head["boxes"]["clear"] == [[35, 35, 10, 10]]


def test_a_chosen_colour_is_in_the_picture():
    assert shown(SMALL | {"set": {"dark.art": "#ff8800"}})[0]["layers"][0]["colour"] == "#ff8800"


@pytest.mark.parametrize("output", [{"format": "gcode", "feed": "1500"}, {"format": "pdf"}], ids=str)
def test_it_is_drawn_for_the_chosen_format(tmp_path, output):
    design = SMALL | {"minutes": 0.9 * shown(SMALL, output=output)[0]["plot"]["minutes"]}
    head, report = shown(design, output=output)[0], etchlink.draw(design).write(tmp_path, **output)
    assert (head["plot"], head["paper"]) == (report["plot"], report["paper"]["colour"])


def test_it_tells_what_stands_in_the_way_of_a_download_and_is_drawn_all_the_same():
    assert "reach" in shown({"paper": "500x500", "grid": 10, "pen_width": 1})[0]["warnings"][0]
    assert "must be a number" in shown(SMALL, output={"format": "png", "dpi": "fine"})[0]["download_refusal"]


def test_a_small_picture_shows_ink_on_the_designs_paper():
    image = Image.open(io.BytesIO(picture(Asked(json.dumps({"design": SMALL | {"light": True}}).encode())).body))
    grey = np.asarray(image.convert("L"))
    assert grey.shape[0] == PICTURE_PIXELS and grey[0, 0] > 240 and 0.1 < (grey < 200).mean() < 0.9
