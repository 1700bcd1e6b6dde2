import os
import shutil

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.harness.up import Up
from tests.harness.waiting import PATIENCE
from tests.web.visitor import Visitor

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

expect.set_options(timeout=PATIENCE * 1000)


@pytest.fixture(scope="session")
def chromium_path():
    names = [os.environ[SETTING]] if os.environ.get(SETTING) else PROGRAMS
    if found := next(filter(None, map(shutil.which, names)), None):
        return found
    reason = f"no Chromium for the page's tests (tried {', '.join(names)}): set {SETTING} to one"
    if os.environ.get("CI"):
        pytest.fail(reason)
    pytest.skip(reason)


# Playwright keeps an event loop running in this thread, which other modules' tests must not meet.
@pytest.fixture(scope="module")
def browser(chromium_path):
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium_path, args=FLAGS)


@pytest.fixture(scope="module")
def server(chromium_path, request):
    """Asks for Chromium first, so that no server is started for tests that will be skipped."""
    return request.getfixturevalue("up")


@pytest.fixture(scope="module")
def own_server(chromium_path, tmp_path_factory):
    """For a module that queues, where a stranger's ticket would pair with it, or that restarts."""
    with Up(tmp_path_factory.mktemp("up")) as up:
        yield up


@pytest.fixture
def visit(browser, server):
    """Opens the page in a browser profile of its own. Any fault seen there fails the test."""
    visitors = []

    def visit(address="", **options):
        visitors.append(Visitor(browser, server.url, **options))
        return visitors[-1].open(address)

    yield visit
    faults = [fault for visitor in visitors for fault in visitor.leave()]
    assert faults == []
