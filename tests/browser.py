"""Finding the browsers for the tests of pages. Run as a module, it installs Playwright's Chromium if there is none."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

COMMANDS = {
    # The headless shell is Chromium without its windows and toolbars, which cost as much as the page under test.
    "chromium": (
        "chromium-headless-shell",
        "chromium",
        "chromium-browser",
        "google-chrome",
        "google-chrome-stable",
        "chrome",
    ),
    "firefox": ("firefox-esr", "firefox"),
}

SKIP_NOTHING = bool(os.environ.get("ETCHLINK_SKIP_NOTHING"))

in_both_browsers = pytest.mark.parametrize("browser", COMMANDS if SKIP_NOTHING else ["chromium"], indirect=True)
"""In CI, runs a test in Firefox as well as in Chromium."""


def setting_for(name):
    return f"ETCHLINK_{name.upper()}"


def find_browser(playwright, name) -> str | None:
    if named := os.environ.get(setting_for(name)):
        return shutil.which(named)
    if installed := next(filter(None, map(shutil.which, COMMANDS[name])), None):
        return installed
    own = playwright.chromium.executable_path
    return own if name == "chromium" and Path(own).exists() else None


def launch(playwright, name, path, downloads):
    if name == "chromium":
        # A machine without a graphics card would imitate one, which is slower than painting without.
        return playwright.chromium.launch(executable_path=path, args=["--disable-gpu", "--disable-software-rasterizer"])
    # This channel drives an ordinary Firefox, over WebDriver BiDi. It takes reduced motion only as a preference.
    preferences = {"ui.prefersReducedMotion": 1}
    return playwright.firefox.launch(
        channel="moz-firefox", executable_path=path, firefox_user_prefs=preferences, downloads_path=downloads
    )


if __name__ == "__main__":
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        is_wanted = not find_browser(playwright, "chromium") and setting_for("chromium") not in os.environ
    if is_wanted:
        subprocess.run([sys.executable, "-m", "playwright", "install", "--no-shell", "chromium"], check=False)
