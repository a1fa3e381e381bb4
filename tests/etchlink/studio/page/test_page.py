"""The studio in a real browser."""

import io
import re
import tomllib

import numpy as np
import pytest
import tomlkit
from click.testing import CliRunner
from PIL import Image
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
    ink_of,
    open_design,
    press,
    rested,
    type_in,
    unfold,
)
from tests.etchlink.studio.running import LOGO, ROOT, SMALL


def beside(page, name):
    """The refusal that stands beside a control."""
    return page.locator(f"[data-at='{name}']").get_by_role("alert")


@in_both_browsers
def test_a_poster_with_a_dragged_logo_downloads_as_the_command_draws_it(start, downloaded, tmp_path):
    page = start()
    page.get_by_role("textbox", name="Title").fill("<b>Zoë</b>")
    give(page, "Add logo", "crest.svg", LOGO)
    logo = page.locator("#sheet").get_by_role("button", name="Logo")
    expect(logo).to_be_visible()
    sheet, box = rested(page).locator("#sheet").bounding_box(), logo.bounding_box()
    scale = sheet["width"] / 148
    drag(page, logo, sheet["x"] + 30 * scale - box["x"], sheet["y"] + 170 * scale - box["y"])
    drag(page, logo.locator("i").last, 20 * scale - box["width"], 20 * scale - box["height"])
    (file := tmp_path / "design.toml").write_text(design_file(page), "utf-8")
    assert tomllib.loads(file.read_text("utf-8"))["logo"][0]["box"] == pytest.approx([30, 170, 20, 20], abs=1)

    _, svg = downloaded(page, lambda: press(press(page, "Download…"), "Download"))
    CliRunner().invoke(main, ["draw", str(file), "--answer", "none", "-o", str(tmp_path / "poster.svg")])
    assert svg == (tmp_path / "poster.svg").read_bytes()
    assert page.title() == "Etchlink studio" and not page.locator("b", has_text="Zoë").count()

    page.reload()
    assert design_file(rested(page)) == file.read_text("utf-8")
    assert design_in(press(page, "Undo"))["logo"][0]["box"][2] != pytest.approx(20, abs=1)
    assert design_file(press(page, "Redo")) == file.read_text("utf-8")

    press(press(page, "Undo"), "Undo")
    give(page, "Open", "poster.svg", (tmp_path / "poster.svg").read_bytes())
    expect(page.get_by_text("A given Numberlink")).to_be_visible()
    _, saved = downloaded(page, lambda: press(rested(page), "Save"))
    assert etchlink.draw(tomllib.loads(saved.decode()))._repr_svg_() == etchlink.draw(file)._repr_svg_()


@in_both_browsers
def test_the_preview_is_true_to_the_ink_and_can_be_played(start, tmp_path):
    page = start()
    whole, drawing = ink_of(page), etchlink.draw(SMALL)
    drawing.save(tmp_path / "poster.png", dpi=300)
    printed = np.asarray(Image.open(tmp_path / "poster.png").convert("RGB"), float)[..., 1] / 255
    assert whole.mean() == pytest.approx(printed.mean(), rel=0.2)
    for pen in drawing.estimate()["pens"]:
        row = page.get_by_role("row", name=pen["name"]).inner_text()
        shown = [float(number) for number in re.findall(r"[\d.]+", row)]
        assert shown == pytest.approx([pen["width_mm"], pen["metres"], pen["minutes"]], abs=0.06)

    for name in ("Plot", "Solve"):
        slider = page.get_by_role("slider", name=name)
        slider.fill(str(int(slider.get_attribute("max")) // 10))
        assert 0.02 < ink_of(page).sum() / whole.sum() < 0.9
        slider.press("End")
        assert np.array_equal(ink_of(page), whole)
    assert ink_of(press(page, "Answer", "radio")).sum() > whole.sum()
    page.get_by_role("slider", name="Deductions").press("Home")
    rested(page).get_by_role("slider", name="Deductions").press("ArrowRight")
    expect(page.locator("#notes")).to_contain_text(drawing._sheets.steps[0].explain()[1:20])

    expect(page.locator("#view :checked")).to_have_count(0)
    expect(page.get_by_role("row", name="Step 1")).to_be_visible()
    page.get_by_role("button", name="Play the plot").click()
    expect(page.get_by_role("slider", name="Plot")).to_have_attribute("aria-valuetext", re.compile(r"^[1-9]\d* of"))
    page.get_by_role("slider", name="Deductions").press("End")
    expect(rested(page).get_by_role("radio", name="Answer")).to_be_checked()

    width = page.locator("#sheet").bounding_box()["width"]
    page.get_by_role("group", name="Preview").press("+")
    assert page.locator("#sheet").bounding_box()["width"] == pytest.approx(1.5 * width, abs=1)


def test_by_keyboard_in_a_narrow_window_a_refusal_stands_beside_its_control(start):
    page = start(phone=True)
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")
    assert page.get_by_label("Colour of the paper").bounding_box()["width"] >= 24
    for _ in range(9):
        page.keyboard.press("Tab")
        if page.evaluate("document.activeElement.ariaLabel") == "Cyan":
            break
    expect(page.get_by_role("radio", name="Cyan")).to_be_focused()
    good, size = ink_of(page), page.get_by_role("textbox", name="Size")
    size.fill("banana")
    size.press("Enter")
    expect(page.locator(".field", has=size).get_by_role("alert")).to_contain_text("is not a size")
    expect(page.get_by_role("row", name="In all")).to_be_in_viewport()
    assert np.array_equal(ink_of(page), good)
    page.keyboard.press("Control+z")
    expect(page.locator("#panel").get_by_role("alert")).to_have_count(0)
    expect(size).to_have_value("5x5")

    puzzle = rested(page).locator("#sheet").get_by_role("button", name="Puzzle")
    puzzle.focus()
    top = float(page.get_by_role("spinbutton", name="Top").input_value())
    for _ in range(3):
        puzzle.press("ArrowDown")
    assert design_in(rested(page))["puzzle"][0]["box"][1] == pytest.approx(top + 6, abs=0.11)


def test_a_newer_change_cancels_an_older_and_a_seed_keeps_what_it_is_told(start):
    page = start()
    held = []
    page.route("**/preview", lambda route: held.append(route), times=1)
    with page.expect_request("**/preview"):
        page.get_by_role("button", name="Seed 2").click()
    with page.expect_event("requestfailed", lambda request: request.url.endswith("/preview")):
        page.get_by_role("button", name="Seed 3").click()
    assert (design := design_in(rested(page)))["seed"] == 1 and design["art_seed"] == 3
    press(press(page, "Art", "radio"), "Seed 4")
    assert (design := design_in(page))["seed"] == 4 and design["art_seed"] == 3
    press(press(press(page, "More seeds"), "Earlier seeds"), "Seed 1")


def test_a_seeds_picture_is_of_the_board_that_a_click_gives(start):
    page = type_in(unfold(start(pictures=True), "Look", "Pens"), "Minutes", "60")
    with page.expect_request(lambda request: '"art_seed":2' in (request.post_data or "")) as small:
        page.locator("#seeds").scroll_into_view_if_needed()
    with page.expect_request("**/preview") as large:
        press(page, "Seed 2")
    assert small.value.url.endswith("/picture")
    assert small.value.post_data_json["design"] == large.value.post_data_json["design"]


@in_both_browsers
def test_two_pens_are_set_up_as_two_and_outlast_the_preset(start):
    page = press(start(), "Your pens…")
    page.get_by_label("Colour of pen 1").fill("#ffffff")
    expect(page.locator("#notes")).to_contain_text("Under “Pens”")
    page.get_by_label("Colour of pen 2").fill("#d4af37")
    type_in(press(rested(page), "Puzzle with pen 1", "radio"), "Width of pen 2", "0.8")
    press(unfold(page, "Tiles and parts"), "Joint", "switch")
    design = design_in(press(page, "Lime", "radio"))
    pens = [(pen["name"], pen["colour"], pen["width_mm"]) for pen in etchlink.draw(design).estimate()["pens"]]
    assert pens == [("art and puzzle", "#ffffff", 0.6), ("lettering", "#d4af37", 0.8)]
    assert design["preset"] == "lime" and design["set"]["tiles.joint.on"] is False
    expect(page.get_by_label("Colour of pen 3")).to_have_value("#ffffff")

    page.get_by_label("Colour of the paper").fill("#ffffff")
    expect(page.locator("#notes")).to_contain_text("hardly show")
    give(page, "Open", "poster.svg", etchlink.draw(design)._repr_svg_().encode())
    expect(page.get_by_text("A given Numberlink")).to_be_visible()
    assert etchlink.draw(design_in(press(page, "Cyan", "radio"))).design.inks.lettering == "#d4af37"


def test_a_choice_that_does_not_apply_is_kept_and_a_control_shows_what_is_in_force(start):
    page = open_design(start(), tomlkit.dumps(SMALL | {"puzzle": [{"size": 8, "shape": "heart", "message": "Hi"}]}))
    expect(page.get_by_role("radio", name="Easy")).to_be_checked()
    before = design_in(page)["puzzle"]
    assert design_in(press(page, "Tracks", "radio"))["puzzle"] == [{"kind": "tracks", "size": [8, 8]}]
    assert design_in(press(page, "Numberlink", "radio"))["puzzle"] == before

    page.get_by_role("switch", name="Unrouted").click()
    expect(rested(page).get_by_role("switch", name="Wired")).to_be_checked()
    expect(page.locator("#notes")).to_contain_text("unrouted puzzle is wired")
    assert "unrouted" not in design_in(press(page, "Queens", "radio"))


def test_ones_own_puzzle_follows_the_advice_that_is_given(start):
    page = unfold(start(), "Use your own puzzle")
    give(page, "Choose a file…", "two.txt", b"1 1 .\n2 2 .\n3 3 .\n\nA . A\nB . B\n. . .\n")
    expect(page.get_by_text("1 of 2")).to_be_visible()
    expect(beside(page, "puzzle[1].source")).to_contain_text("“Rule: Free”")
    press(page, "Free", "radio")
    expect(page.locator("#behind")).to_be_hidden()
    page.reload()
    type_in(rested(page), "Index", "2")
    expect(page.get_by_text("2 of 2")).to_be_visible()
    expect(page.locator("#panel").get_by_role("alert")).to_contain_text("“Allow ambiguous”")
    expect(press(page, "Allow ambiguous", "switch").locator("#behind")).to_be_hidden()
    assert "A" in design_in(page)["puzzle"][0]["clues"]["text"]


def test_an_overlap_can_be_seen_and_mended_even_in_a_design_that_never_drew(start):
    texts = [{"text": "Hi", "box": [50, 60, 30, 12]}, {"text": "Ho", "box": [20, 180, 30, 12]}]
    puzzle = SMALL["puzzle"][0] | {"box": [40, 40, 60, 60]}
    page = open_design(start(), tomlkit.dumps(SMALL | {"title": "", "puzzle": [puzzle], "text": texts}))
    expect(page.locator("#behind")).to_contain_text(re.compile("Text 1.* overlaps Puzzle 1"))
    frame_of(page, "Puzzle").click(position={"x": 20, "y": 20})
    drag(page, frame_of(page, "Text 1: Hi"), 0, 80 * page.locator("#sheet").bounding_box()["width"] / 148)
    expect(page.locator("#behind")).to_be_hidden()
    page.keyboard.press("Delete")
    page.keyboard.press("Delete")
    assert [text["text"] for text in design_in(page)["text"]] == ["Ho"]


def test_a_nudge_keeps_the_layout_that_auto_chose(start):
    design = SMALL | {"layout": "auto", "paper": "a4"}
    page, layout = open_design(start(), tomlkit.dumps(design)), etchlink.draw(design)._sheets.plan.layout
    frame_of(page, "Puzzle").press("ArrowDown")
    assert design_in(page)["layout"] == layout != "classic"


def test_a_logo_can_be_dropped_or_chosen_for_a_design_that_names_it(start):
    page = open_design(start(), tomlkit.dumps(SMALL | {"logo": [{"file": "crest.svg"}]}))
    expect(beside(page, "logo[1].file")).to_contain_text("Choose it here")
    with page.expect_response("**/read?*"):
        give(page, "File", "crest.svg", LOGO)
    expect(page.locator("#behind")).to_be_hidden()
    drop = """(text) => {
        const dataTransfer = new DataTransfer();
        dataTransfer.items.add(new File([text], "dropped.svg"));
        document.dispatchEvent(new DragEvent("drop", { dataTransfer }));
        return document.getElementById("status").textContent;
    }"""
    assert page.evaluate(drop, LOGO.decode()) == "Reading dropped.svg…"
    expect(frame_of(page, "Logo 2")).to_be_visible()


def test_a_png_is_a_logo_with_its_own_pen_and_can_be_inverted(start):
    page, png = start(), io.BytesIO()
    Image.radial_gradient("L").point(lambda grey: 255 if grey > 120 else 0).save(png, "png")
    give(page, "Add logo", "dot.png", png.getvalue())
    [logo] = design_in(press(press(page, "Art", "radio", within="#inspector"), "Invert", "switch"))["logo"]
    assert (logo["pen"], logo["invert"]) == ("art", True)
    expect(page.locator("#behind")).to_be_hidden()


def test_the_download_shows_the_machines_values_and_its_warnings_beforehand(start):
    page = open_design(start(), tomlkit.dumps({"paper": "a2", "grid": 12, "pen_width": 1}))
    press(press(unfold(page, "Pens", "Paper"), "Download…"), "GCODE GRBL and its kin", "radio")
    warning = page.locator("#download-dialog footer").get_by_text("reach")
    expect(warning).to_be_in_viewport()
    expect(warning).not_to_contain_text("--")
    page.keyboard.press("Escape")
    page.get_by_role("combobox", name="Paper").select_option("a5")
    with page.expect_file_chooser() as chooser:
        page.get_by_role("combobox", name="Machine").click()
        page.get_by_role("combobox", name="Machine").select_option(label="Choose a file…")
    machine = re.sub(rb"(?m)^name.*", b"", (ROOT / "tests/samples/0.2.0/machine.toml").read_bytes())
    chooser.value.set_files({"name": "Shed.toml", "mimeType": "text/plain", "buffer": machine})
    expect(page.locator("#timed")).to_contain_text("Shed")
    expect(press(page, "Download…").get_by_role("textbox", name="Pen up")).to_have_attribute("placeholder", "M3 S10")
    expect(page.get_by_role("textbox", name="Feed", exact=True)).to_have_attribute("placeholder", "2400")
    expect(warning).to_have_count(0)


def test_the_stage_has_no_tools_before_its_first_picture(open_page, studio):
    page, held = open_page(f"{studio.address}icon.svg"), []
    page.route("**/preview", lambda route: held.append(route), times=1)
    with page.expect_request("**/preview"):
        page.goto(studio.address)
    expect(page.locator("#status")).to_be_in_viewport()
    expect(page.locator("#zoom")).to_be_hidden()
    expect(page.locator("#sheet")).to_be_hidden()
    held[0].continue_()
    expect(rested(page).locator("#zoom")).to_be_visible()
