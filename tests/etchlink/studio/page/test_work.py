"""The studio in a real browser: no work is lost, and what is saved or downloaded is what was shown."""

import io
import json
import random
import tomllib

import numpy as np
import pytest
import vpype
from click.testing import CliRunner
from playwright.sync_api import expect

import etchlink
from etchlink.cli import main
from tests.browser import in_both_browsers
from tests.etchlink.studio.page.driving import (
    design_file,
    design_in,
    drag,
    frame_of,
    give,
    hold_previews,
    press,
    rested,
    type_in,
    unfold,
)
from tests.etchlink.studio.running import ROOT

STORE = """([key, work]) => new Promise((resolve) => {
    const opening = indexedDB.open("etchlink", 1);
    opening.onupgradeneeded = () => opening.result.createObjectStore("studio").put(work, key);
    opening.onsuccess = () => resolve();
})"""
DEAF_TO_OTHER_TABS = "window.BroadcastChannel = class { postMessage() {} };"


def title_of(page):
    return page.get_by_role("textbox", name="Title")


def saved(page, downloaded):
    return tomllib.loads(downloaded(page, lambda: page.keyboard.press("Control+s"))[1].decode())


@in_both_browsers
def test_two_tabs_follow_each_other(start):
    first = start()
    second = start(beside=first)
    first.bring_to_front()
    type_in(first, "Title", "Forty")
    second.bring_to_front()
    expect(title_of(unfold(second, "Paper"))).to_have_value("Forty")
    press(second, "Lime", "radio")
    first.bring_to_front()
    expect(first.get_by_role("radio", name="Lime")).to_be_checked()
    first.reload()
    assert {"title": "Forty", "preset": "lime"}.items() <= design_in(rested(first)).items()
    assert {"title": "Forty", "preset": "cyan"}.items() <= design_in(press(first, "Undo")).items()


def test_what_a_tab_replaces_unawares_can_be_undone(start):
    first = start()
    second = start(beside=first, before=lambda page: page.add_init_script(DEAF_TO_OTHER_TABS))
    type_in(first, "Title", "First")
    unfold(second, "Paper")
    first.reload()
    expect(title_of(rested(first))).to_have_value("First")
    type_in(second, "Title", "Second")
    expect(title_of(press(second, "Undo"))).to_have_value("First")


@in_both_browsers
def test_save_during_a_drawing_has_what_was_typed_and_download_waits(start, downloaded):
    page = start()
    finish_drawing = hold_previews(page)
    title_of(page).fill("Forty")
    page.get_by_role("textbox", name="Size").fill("6")
    design = saved(page, downloaded)
    assert (design["title"], design["puzzle"][0]["size"]) == ("Forty", [6, 6])
    page.get_by_role("button", name="Download…").click()
    page.get_by_role("button", name="Download", exact=True).click()
    expect(page.locator("#stage")).to_have_attribute("aria-busy", "true")
    assert downloaded(page, finish_drawing)[1].decode().endswith(etchlink.draw(design)._repr_svg_())


@in_both_browsers
def test_save_during_a_refusal_has_what_was_typed_and_download_says_why(start, downloaded):
    page = press(start(), "Add text")
    frame_of(page, "Puzzle").press("ArrowUp")
    puzzle, text = (frame_of(rested(page), name).bounding_box() for name in ("Puzzle", "Your words"))
    drag(page, frame_of(page, "Your words"), puzzle["x"] - text["x"], puzzle["y"] + 20 - text["y"])
    design = saved(type_in(page, "Title", "Forty"), downloaded)
    assert design["title"] == "Forty"
    with pytest.raises(etchlink.InputError, match="overlaps"):
        etchlink.draw(design)
    expect(press(page, "Download…").locator("#download-refusal")).to_contain_text("overlaps Puzzle 1")
    expect(page.get_by_role("button", name="Download", exact=True)).to_be_disabled()
    page.keyboard.press("Escape")

    text = design_file(type_in(page, "Size", "banana"))
    assert 'size = "banana"' in text
    press(press(page, "Undo"), "Undo")
    give(page, "Open", "design.toml", text.encode())
    expect(page.get_by_role("textbox", name="Size")).to_have_value("banana")
    assert design_in(type_in(page, "Size", "5")) == design


def test_undo_in_a_field_takes_back_the_typing_first(start):
    page = unfold(type_in(start(), "Title", "Forty"), "Pens")
    width = page.get_by_role("textbox", name="Pen width")
    width.press("End")
    width.press("5")
    width.press("Control+z")
    expect(width).to_have_value("0.6")
    expect(title_of(page)).to_have_value("Forty")
    width.press("Control+z")
    expect(title_of(page)).to_have_value("")


@in_both_browsers
def test_work_that_0_2_0_kept_opens_with_its_history(start):
    work = json.loads((ROOT / "tests/samples/0.2.0/studio-work.json").read_text())
    page = start(before=lambda page: page.evaluate(STORE, ["work", work]))
    # This studio was started with a file, which lies over the work as a step.
    design = design_in(press(page, "Undo"))
    assert (design["preset"], design["title"], design["seed"]) == ("amber", "Forty", 577000)
    assert design["set"] == {"dark.art": "#d4af37"} and design["puzzle"][0]["message"] == "Hi"
    assert design["logo"][0]["box"] == work["draft"]["design"]["logo"][0]["box"] and design["logo"][0]["file"]
    expect(page.locator("#behind")).to_be_hidden()
    assert "box" not in design_in(press(page, "Undo"))["logo"][0]
    expect(press(page, "Download…").get_by_role("textbox", name="Feed", exact=True)).to_have_value("1200")


def test_work_that_0_3_0_kept_opens(start):
    work = json.loads((ROOT / "tests/samples/0.3.0/studio-work.json").read_text())
    page = press(start(before=lambda page: page.evaluate(STORE, ["work, format 2", work])), "Undo")
    design = design_in(page)
    assert (design["title"], design["set"]["pens.puzzle"], design["set"]["tiles.joint.on"]) == ("Forty", 2, False)
    assert design["logo"][0]["file"] and design["puzzle"] == [{"kind": "tracks", "size": [6, 6]}]
    assert design_in(press(page, "Numberlink", "radio"))["puzzle"][0]["message"] == "Hi"
    expect(page.get_by_label("Colour of pen 3")).to_have_value("#ffffff")


def random_edit(page, chance):
    """It does not wait for the drawing, as an impatient user would not."""

    def click(role, *names):
        page.get_by_role(role, name=chance.choice(names), exact=True).first.click()

    def enter(name, *values):
        if (field := page.get_by_role("textbox", name=name, exact=True)).is_visible():
            field.fill(chance.choice(values))
            field.press("Enter")

    edits = [
        lambda: click("radio", "Lime", "Copper", "Cyan"),
        lambda: click("radio", "Tracks", "Numberlink", "Queens"),
        lambda: click("radio", "Light", "Dark", "Landscape", "Clean"),
        lambda: click("radio", "Puzzle with pen 1", "Art with pen 2"),
        lambda: click("switch", "Joint", "Holes", "Ground"),
        lambda: click("button", "Seed 2", "Seed 5", "Add text"),
        lambda: enter("Title", "Zoë", "Forty"),
        lambda: enter("Message", "Hi"),
        lambda: enter("Size", "6", "banana"),
        lambda: enter("Width of pen 1", "0.5", "0.7"),
        lambda: enter("Minutes", "9", "60"),
        lambda: page.get_by_label("Colour of pen 2").fill("#d4af37"),
        lambda: page.get_by_role("combobox", name="Paper").select_option(chance.choice(["a5", "a4"])),
        lambda: page.locator("#stage").press("Control+z"),
    ]
    chance.choice(edits)()


@pytest.mark.parametrize("seed", range(3))
def test_after_random_edits_the_download_is_the_preview_and_the_saved_design(start, downloaded, tmp_path, seed):
    page, chance = unfold(start(), "Paper", "Pens", "Tiles and parts"), random.Random(seed)
    for _ in range(10):
        random_edit(page, chance)
    while rested(page).locator("#behind").is_visible():
        press(page, "Undo")
    (tmp_path / "design.toml").write_text(design_file(page), "utf-8")
    _, svg = downloaded(page, lambda: press(press(page, "Download…"), "Download"))
    CliRunner().invoke(main, ["draw", str(tmp_path / "design.toml"), "--answer=none", "-o", str(tmp_path / "own.svg")])
    assert svg == (tmp_path / "own.svg").read_bytes()

    shown = page.evaluate("""async () => {
        const { picture } = (await import("./state.js")).state;
        return { layers: picture.layers, ends: picture.strokes.map((points) => [...points.slice(-2)]) };
    }""")
    layers = vpype.read_multilayer_svg(io.StringIO(svg.decode()), 0.1).layers.values()
    ends = np.array([line[-1] for layer in layers for line in layer]) * 25.4 / 96
    assert np.allclose(ends, np.array(shown["ends"]) @ (1, 1j), atol=0.02)
    assert [str(layer.property("vp_color")) for layer in layers] == [layer["colour"] for layer in shown["layers"]]
