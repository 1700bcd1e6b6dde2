"""A whole match of each game in the system's own Firefox, which is driven through Marionette."""

import json
import math
import os
import shutil
import time
from contextlib import contextmanager

import pytest
from marionette_driver import By
from marionette_driver.errors import NoSuchElementException, StaleElementException
from marionette_driver.marionette import Marionette

from tests.harness.ports import free_port
from tests.harness.waiting import PATIENCE, wait_until
from tests.web.players import Player, Spectator
from tests.web.playing import MISFITS, SUMO_CHOICES
from tests.web.proxy import Proxy
from tests.web.visitor import PHONE

pytestmark = pytest.mark.slow

#: In the lobby's order.
GAMES = ["face-to-face", "sumo", "sumo-tag"]
PREFERENCES = {"permissions.default.desktop-notification": 1, "intl.accept_languages": "en-GB"}
# A window cannot be as narrow as a phone, but the page's part of it can.
RESIZE = """const [{ width, height }] = arguments;
const { style } = gBrowser.selectedBrowser;
style.minWidth = style.maxWidth = `${width}px`;
style.minHeight = style.maxHeight = `${height}px`;"""
NOTE_FAULTS = """window.faults = [];
addEventListener("error", ({ message }) => window.faults.push(message));
addEventListener("unhandledrejection", ({ reason }) => window.faults.push(String(reason)));"""


class Finger:
    """Pauses between two presses in one place, so that the page counts both."""

    def __init__(self):
        self._place, self._time = (0, 0), -math.inf

    @contextmanager
    def over(self, place):
        if math.dist(place, self._place) < 48:
            time.sleep(max(0, self._time + 0.5 - time.monotonic()))
        yield
        self._place, self._time = place, time.monotonic()


FINGER = Finger()


@pytest.fixture(scope="module")
def firefox(tmp_path_factory):
    path = shutil.which("firefox-esr") or shutil.which("firefox")
    if not path:
        (pytest.fail if os.environ.get("CI") else pytest.skip)("no firefox-esr or firefox on PATH")
    folder = str(tmp_path_factory.mktemp("firefox"))
    driver = Marionette(
        bin=os.path.realpath(path),
        port=free_port(),
        headless=True,
        prefs=PREFERENCES,
        workspace=folder,
        gecko_log=folder,
        app_args=["--remote-allow-system-access"],
        startup_timeout=PATIENCE,
    )
    try:
        driver.start_session()
        with driver.using_context(driver.CONTEXT_CHROME):
            driver.execute_script(RESIZE, [PHONE["viewport"]])
        yield driver
    finally:
        driver.cleanup()


def find(firefox, selector):
    return wait_until(lambda: firefox.find_elements(By.CSS_SELECTOR, selector), selector)


def click(firefox, selector, index=0):
    def clicked():
        control = find(firefox, selector)[index]
        box = control.rect
        with FINGER.over((box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)):
            control.click()
        return True

    wait_until(clicked, selector, ignoring=(NoSuchElementException, StaleElementException))


def decide(firefox, game):
    if game != "face-to-face":
        click(firefox, SUMO_CHOICES)
        return
    for laid in (1, 2):
        click(firefox, ".f2f[aria-busy=false] .number-card:not(.idle)")
        click(firefox, "[data-offer]", -1)
        find(firefox, f".f2f[aria-busy=false] .f2f-hand > :nth-child({laid} of .gap)")
    click(firefox, ".f2f-controls .primary")


@pytest.mark.parametrize("game", GAMES)
def test_a_whole_match_is_played_at_a_phones_size_with_a_reload(firefox, up, game):
    firefox.navigate(f"{up.url}/#/")
    click(firefox, "[name=game]", GAMES.index(game))
    click(firefox, "[data-bot=steady]")
    find(firefox, ".match")
    assert firefox.execute_script("return [innerWidth, innerHeight]") == [360, 640]
    spectator, decisions = Spectator(up), 0
    match = spectator.match(firefox.get_url().rpartition("/")[2])

    while match["status"] == "live":
        if not match["players"][match["to_move"]]["bot"]:
            if (decisions := decisions + 1) == 2:
                firefox.refresh()
                firefox.execute_script(NOTE_FAULTS, sandbox=None)
            find(firefox, f".match[data-version='{match['version']}'] .prompt.asking")
            assert firefox.execute_script(f"return ({MISFITS})()") == []
            decide(firefox, game)
        match = spectator.next_version(match)

    assert match["result"]["reason"] not in ("resigned", "timeout")
    click(firefox, ".result [href*=reviews]")
    assert find(firefox, ".proof summary")[0].text == "The deal verifies"
    assert firefox.execute_script("return window.faults", sandbox=None) == []


def test_the_cookie_brings_the_account_back_once_storage_is_erased(firefox, up):
    player = Player(up)
    account = json.dumps({"format": 1, "name": player.name, "token": player.token})
    firefox.navigate(f"{up.url}/#/")
    find(firefox, ".ways")
    firefox.execute_script(
        "localStorage['tachiai.account'] = arguments[0]", [account], sandbox=None
    )
    firefox.refresh()
    answered = "return performance.getEntriesByName(arguments[0]).length"
    wait_until(lambda: firefox.execute_script(answered, [f"{up.url}/v1/sessions/cookie"]))

    firefox.execute_script("localStorage.clear()", sandbox=None)
    firefox.refresh()

    assert player.name in find(firefox, ".naming")[0].text


def test_a_tab_behind_another_stops_asking_and_hears_of_a_match_on_its_socket(firefox, up):
    player, friend = Player(up), Player(up)
    account = json.dumps({"format": 1, "name": player.name, "token": player.token})
    with Proxy(up) as proxy:
        # Marionette would not wait for an address with the same hash as the last.
        firefox.navigate(proxy.url)
        find(firefox, ".ways")
        firefox.execute_script(
            "localStorage['tachiai.account'] = arguments[0]", [account], sandbox=None
        )
        firefox.refresh()
        find(firefox, ".naming")
        with firefox.using_context(firefox.CONTEXT_CHROME):
            firefox.execute_script("gBrowser.selectedTab = gBrowser.addTrustedTab('about:blank')")
        try:
            wait_until(lambda: proxy.handshakes, "the socket")
            wait_until(lambda: not friend.get(f"/v1/players/{player.name}")["online"], "silence")
            friend.post("/v1/challenges", game="sumo", opponent=player.name)
            find(firefox, ".inbox")
            assert firefox.execute_script("return document.hidden")
            assert len(proxy.handshakes) == 1
        finally:
            with firefox.using_context(firefox.CONTEXT_CHROME):
                firefox.execute_script("gBrowser.removeTab(gBrowser.selectedTab)")
