import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from tachiai_shared.games.registry import GAMES
from tachiai_shared.sheets import sheets_of
from tests.web.designers import BOTS_MS, start, unfold
from tests.web.players import Player
from tests.web.visitor import PHONE

pytestmark = pytest.mark.timeout(900)


def test_a_designer_starts_a_search_and_stops_it(server, visit):
    player = Player(server)
    visitor = visit("lab", player=player)

    _, path = start(visitor, "Search for a fix")

    visitor.sees("A fix for Standard", ".subject")
    visitor.sees("of at most 180,000")
    visitor.button("Stop the search").click()
    visitor.sees("Cancelled")
    assert player.get(path)["status"] == "cancelled"
    visitor.link("Back to the lab").click()
    expect(visitor.find(".entries a[href*=balances]")).to_contain_text("Cancelled")


@pytest.mark.slow
def test_a_designer_finds_a_fix_on_a_phone_saves_its_sheet_and_keeps_it(server, visit):
    player = Player(server)
    player.call("PUT", "/v1/goals/sumo", {"goals": ["drawn_bout_rate<10%"]})
    for name, target in (("parent", 10), ("unrelated", 11)):
        player.post("/v1/uploads", ruleset={"extends": "standard", "name": name, "target": target})
    visitor = visit("lab", player=player, device=PHONE)
    visitor.page.get_by_role("radio", name="parent").check()
    visitor.sees("Working on: parent")
    unfold(visitor, "Lock what must stay")
    visitor.page.get_by_role("checkbox", name="All cards").check()
    visitor.page.get_by_role("combobox", name="Search").select_option(label="Quick and rough")

    start(visitor, "Search for a fix")

    best = visitor.find(".candidate").first
    expect(best).to_contain_text("#1 meets every goal", timeout=BOTS_MS)
    expect(best).to_contain_text("Overtime")
    assert not visitor.sideways_scroll()
    assert Axe().run(visitor.page).response["violations"] == []
    with visitor.page.expect_download() as saving:
        best.get_by_role("button", name="Excel sheet").click()
    ruleset, warnings = sheets_of(GAMES["sumo"]).read(saving.value.path().read_bytes(), "fix.xlsx")
    assert (ruleset["overtime"] > 0, warnings) == (True, [])
    visitor.link("Read the report").click()
    visitor.sees("One change is enough", "body")
    visitor.page.go_back()
    best.get_by_role("button", name="Keep as a version").click()
    visitor.sees("Working on: parent #1")
    visitor.sees("a fix of parent", ".versions")
    expect(visitor.find(".rivals .tick:has(:checked)")).to_have_text(["parent"])
    expect(visitor.find(".differences li")).to_contain_text(["Overtime"])
