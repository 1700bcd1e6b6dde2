"""Every screen, on a phone and on a desktop, in light and in dark."""

from importlib.resources import files

import pytest

from tests.web.tour import ranked_player, small_playtest, tour
from tests.web.visitor import DESKTOP, PHONE

# Twenty screens, each checked twice: on a busy machine that outlasts the usual limit.
pytestmark = pytest.mark.timeout(900)

AXE = (files("axe_playwright_python") / "axe.min.js").read_text(encoding="utf-8")
FINDINGS = """async (options) => (await axe.run({ ...options, resultTypes: ["violations"] }))
  .violations.flatMap(({ id, nodes }) => nodes.map((node) => `${id}: ${node.html.slice(0, 120)}`))
"""
SMALL_PRINT = """() => [...document.querySelectorAll("body *")]
  .filter((it) => it.checkVisibility() && [...it.childNodes].some((node) => node.data?.trim()))
  .filter((it) => parseFloat(getComputedStyle(it).fontSize) * (it.getScreenCTM?.().a ?? 1) < 11.5)
  .map((it) => it.outerHTML.slice(0, 120))
"""
# The colour scheme changes nothing but colours.
COLOURS_ONLY = {"runOnly": ["color-contrast", "link-in-text-block"]}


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
        if visitor.sideways_scroll():
            found.append(f"{screen} scrolls sideways")
        found += [f"{screen} is tiny: {text}" for text in visitor.page.evaluate(SMALL_PRINT)]
        if not visitor.page.evaluate("'axe' in window"):
            visitor.page.evaluate(AXE)
        for scheme, options in (("light", {}), ("dark", COLOURS_ONLY)):
            visitor.page.emulate_media(color_scheme=scheme)
            findings = visitor.page.evaluate(FINDINGS, options)
            found += [f"{screen}, {scheme}: {finding}" for finding in findings]
    assert not found, "\n".join(found)
