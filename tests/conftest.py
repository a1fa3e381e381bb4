"""Ways to spare tests needless work, and a real browser for every test of a page."""

import gc
import os
import time
from functools import cache
from urllib.parse import urlsplit

import pytest

from tests.browser import SKIP_NOTHING, find_browser, launch, setting_for
from tests.coarse import coarse_boards

PHONE = {"viewport": {"width": 390, "height": 760}, "is_mobile": True, "has_touch": True}
DESK = {"viewport": {"width": 1280, "height": 800}}
PATIENCE = 120
"""Seconds to wait for something that is sure to happen, on a machine that may be very busy."""
MISSING = "A browser is missing, so pages were not tested in it."
THROW_ON_VIOLATION = """addEventListener("securitypolicyviolation", (event) => {
    throw new Error(`The Content Security Policy blocked ${event.blockedURI}`);
});"""


def pytest_configure():
    """The command sets the same for itself, but in a test's process numpy is loaded before any command runs."""
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    gc.set_threshold(400_000)


@pytest.fixture(scope="session", autouse=True)
def one_core():
    """Workers take longer to start than a small sheet takes to draw. A test asks for them by `jobs` or `two_cores`."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(os, "sched_getaffinity", lambda _: {0}, raising=False)
        yield


@pytest.fixture
def two_cores(monkeypatch):
    monkeypatch.setattr(os, "sched_getaffinity", lambda _: {0, 1})


@pytest.fixture
def coarse_art():
    with coarse_boards():
        yield


@pytest.fixture(scope="session")
def firefox_downloads(tmp_path_factory):
    return tmp_path_factory.mktemp("downloads")


# Playwright keeps an event loop running while it is open, so no test may call asyncio.run.
@pytest.fixture(scope="session")
def browser_named(firefox_downloads):
    """Each browser is started when a test first asks for it."""
    from playwright.sync_api import expect, sync_playwright

    expect.set_options(timeout=1000 * PATIENCE)

    @cache
    def started(name):
        if not (path := find_browser(playwright, name)):
            give_up = pytest.fail if SKIP_NOTHING else pytest.skip
            give_up(f"{MISSING} Install {name.title()}, or set {setting_for(name)} to its path.")
        return launch(playwright, name, path, firefox_downloads)

    with sync_playwright() as playwright:
        yield started


@pytest.fixture
def browser(browser_named, request):
    """Chromium, unless the test is marked with ``in_both_browsers``."""
    return browser_named(getattr(request, "param", "chromium"))


@pytest.fixture
def open_page(browser):
    """``open_page(address, phone=False)`` gives a Playwright page with empty storage and no animation.

    ``beside=page`` opens a second tab instead, which shares that page's storage.
    The test fails if the page throws, breaks its Content-Security-Policy, or asks anything of another host.
    """
    contexts, faults = [], []

    def opened(address, phone=False, beside=None, **settings):
        def check_host(request):
            if request.url.startswith("http") and urlsplit(request.url).netloc != urlsplit(address).netloc:
                faults.append(f"asked for {request.url}")

        if not beside:
            contexts.append(browser.new_context(**(PHONE if phone else DESK) | {"reduced_motion": "reduce"} | settings))
            contexts[-1].set_default_timeout(1000 * PATIENCE)
            contexts[-1].add_init_script(THROW_ON_VIOLATION)
        page = (beside.context if beside else contexts[-1]).new_page()
        page.on("pageerror", lambda error: faults.append(error.stack or error.message))
        page.on("request", check_host)
        page.goto(address)
        return page

    yield opened
    for context in contexts:
        context.close()
    assert not faults


@pytest.fixture
def downloaded(browser, firefox_downloads):
    """``downloaded(page, act)`` calls ``act``, and gives the name and bytes of the file that the page saves."""

    def in_chromium(page, act):
        with page.expect_download() as download:
            act()
        return download.value.suggested_filename, download.value.path().read_bytes()

    def in_firefox(page, act):
        """Playwright is not told of Firefox's downloads. An empty file and a ``.part`` stand for one under way."""
        for earlier in firefox_downloads.iterdir():
            earlier.unlink()
        act()
        deadline = time.monotonic() + PATIENCE
        while time.monotonic() < deadline:
            files = list(firefox_downloads.iterdir())
            if len(files) == 1 and files[0].suffix != ".part" and (content := files[0].read_bytes()):
                return files[0].name, content
            page.wait_for_timeout(50)
        pytest.fail("Nothing was downloaded.")

    return in_firefox if browser.browser_type.name == "firefox" else in_chromium


def pytest_terminal_summary(terminalreporter):
    if skipped := [report for report in terminalreporter.stats.get("skipped", []) if MISSING in str(report.longrepr)]:
        terminalreporter.write_sep("!", f"SKIPPED {len(skipped)} BROWSER TESTS", red=True, bold=True)
        for reason in sorted({report.longrepr[-1] for report in skipped}):
            terminalreporter.write_line(reason, red=True, bold=True)
