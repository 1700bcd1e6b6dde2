"""A real Chromium, for the tests of the page and of the reports."""

import os
import shutil

import pytest
from playwright.sync_api import sync_playwright

SETTING = "TACHIAI_TEST_CHROMIUM"
# The headless shell is the same engine without a window around each page, so it is much quicker.
PROGRAMS = ("chromium-headless-shell", "chromium", "chromium-browser", "google-chrome")
# Chromium is to talk to the server under test and to nobody else, and needs no emulated GPU.
FLAGS = [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
]


@pytest.fixture(scope="session")
def chromium_path():
    names = [os.environ[SETTING]] if os.environ.get(SETTING) else PROGRAMS
    if found := next(filter(None, map(shutil.which, names)), None):
        return found
    reason = f"no Chromium (tried {', '.join(names)}): set {SETTING} to one"
    if os.environ.get("CI"):
        pytest.fail(reason)
    pytest.skip(reason)


# Playwright keeps an event loop running in this thread, which other modules' tests must not meet.
@pytest.fixture(scope="module")
def browser(chromium_path):
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium_path, args=FLAGS)
