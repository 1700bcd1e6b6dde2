"""Every screen, on a phone and on a desktop, in light and in dark."""

import pytest

from tests.web.accessibility import faults_on
from tests.web.tour import ranked_player, small_playtest, tour
from tests.web.visitor import DESKTOP, PHONE

# Twenty screens, each checked twice: on a busy machine that outlasts the usual limit.
pytestmark = pytest.mark.timeout(900)


@pytest.fixture(scope="module")
def server(own_server):
    return own_server


@pytest.fixture(scope="module")
def scenery(server):
    player = ranked_player(server)
    return player, small_playtest(player)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("device", "locale"),
    [
        pytest.param(PHONE, "it-IT", id="phone"),
        pytest.param(DESKTOP, "en-GB", id="desktop"),
    ],
)
def test_no_screen_scrolls_sideways_or_has_small_print_or_an_axe_finding(
    server, visit, scenery, device, locale
):
    def arrive(address="", **options):
        return visit(address, device=device, locale=locale, **options)

    found = []
    for screen, visitor in tour(server, *scenery, arrive):
        found += [f"{screen}: {fault}" for fault in faults_on(visitor)]
    assert not found, "\n".join(found)
