import pytest
from playwright.sync_api import expect

from tests.harness.up import Up
from tests.harness.waiting import PATIENCE
from tests.web.visitor import Visitor

expect.set_options(timeout=PATIENCE * 1000)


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
