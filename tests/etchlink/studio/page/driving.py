"""What a user does on the studio's page. Each action waits until the page is at rest."""

import io
import tomllib
from base64 import b64decode

import numpy as np
from PIL import Image


def rested(page):
    page.wait_for_selector("#stage[aria-busy=false] #sheet[aria-busy=false]")
    return page


def press(page, name, role="button", within="body"):
    page.locator(within).get_by_role(role, name=name, exact=True).first.click()
    return rested(page)


def design_file(page):
    page.get_by_role("button", name="Design file").click()
    text = page.get_by_role("textbox", name="Design file").input_value()
    page.keyboard.press("Escape")
    return text


def design_in(page):
    return tomllib.loads(design_file(page))


def ink_of(page):
    """The preview's own pixels, as how much ink each has."""
    address = rested(page).evaluate("document.getElementById('ink').toDataURL()")
    pixels = np.asarray(Image.open(io.BytesIO(b64decode(address.partition(",")[2]))).convert("RGBA"), float) / 255
    return pixels[..., 1] * pixels[..., 3]


def give(page, button, name, content):
    with page.expect_file_chooser() as chooser:
        page.get_by_role("button", name=button, exact=True).click()
    chooser.value.set_files({"name": name, "mimeType": "text/plain", "buffer": content})


def drag(page, handle, across, down):
    box = handle.bounding_box()
    x, y = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
    page.mouse.move(x, y)
    page.mouse.down()
    page.mouse.move(x + across, y + down, steps=2)
    page.mouse.up()
    rested(page)


def type_in(page, name, text):
    field = page.get_by_role("textbox", name=name, exact=True)
    # Firefox takes a value that is filled in for a script's, and so sends no change for it.
    field.fill("")
    field.press_sequentially(text)
    field.press("Enter")
    return rested(page)


def unfold(page, *headings):
    for heading in headings:
        page.locator("#panel summary", has_text=heading).first.click()
    return page


def frame_of(page, name):
    return page.locator("#sheet").get_by_role("button", name=name, exact=True)


def open_design(page, text):
    with page.expect_response("**/open?*"):
        give(page, "Open", "own.toml", text.encode())
    return rested(page)


def hold_previews(page):
    """The server seems to be drawing until the function that is returned is called."""
    page.evaluate("""() => {
        const [fetch, gate] = [window.fetch, new Promise((resolve) => { window.finishDrawing = resolve; })];
        window.fetch = async (path, options) => (path === "/preview" && await gate, fetch(path, options));
    }""")
    return lambda: page.evaluate("finishDrawing()")
