import json
import re

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from tachiai_lab.playtest.measures import measure_of
from tachiai_shared.games.registry import GAMES
from tachiai_shared.sheets import sheets_of
from tests.web.players import Player
from tests.web.visitor import PHONE

# Searches run at a low priority, so on a busy machine they are the last to be served.
BOTS_MS = 600_000
pytestmark = pytest.mark.timeout(900)


def start_search(visitor):
    visitor.button("Search for a fix").click()
    visitor.page.wait_for_url(re.compile("#/balances/"))
    return f"/v1/simulations/{visitor.page.url.rpartition('/')[2]}"


def test_a_designer_states_goals_starts_a_search_and_stops_it(server, visit):
    player = Player(server)
    visitor = visit("lab", player=player)
    offered = visitor.find(".goal select").first.locator("option")
    expect(offered).to_have_count(len(measure_of("sumo").METRICS))
    values = offered.evaluate_all("options => options.map((option) => option.value)")
    assert set(values) == set(measure_of("sumo").METRICS)
    visitor.page.get_by_label("Per cent").fill("1000")
    expect(visitor.button("Search for a fix")).to_be_disabled()
    visitor.page.get_by_label("Per cent").fill("7,5")

    with visitor.page.expect_request(lambda request: request.method == "POST") as posting:
        path = start_search(visitor)

    goals = json.loads(posting.value.post_data)["goals"]
    assert goals == ["drawn_bout_rate<7.5%", "skill_gap>=now"]
    visitor.sees("of at most 180,000")
    visitor.button("Stop the search").click()
    visitor.sees("Cancelled")
    assert player.get(path)["status"] == "cancelled"
    visitor.link("Back to the lab").click()
    expect(visitor.find(".entries a[href*=balances]")).to_contain_text("Cancelled")


@pytest.mark.slow
def test_a_search_for_four_has_goals_that_one_for_two_leaves_out(server, visit):
    player = Player(server)
    visitor = visit("lab", player=player)
    visitor.page.get_by_role("radio", name="4 players").check()
    measure = visitor.find(".goal select").first
    values = measure.locator("option").evaluate_all("options => options.map((it) => it.value)")
    assert set(values) == set(measure_of("sumo-tag").METRICS)
    measure.select_option("tags_per_bout")
    assert player.call("DELETE", start_search(visitor))["game"] == "sumo-tag"

    visitor.open("lab").page.get_by_role("radio", name="2 players").check()

    expect(visitor.find(".goal")).to_have_count(1)
    expect(measure).to_have_value("skill_gap")


@pytest.mark.slow
def test_a_designer_finds_a_fix_on_a_phone_saves_its_sheet_and_keeps_it(server, visit):
    visitor = visit("lab", player=Player(server), device=PHONE)
    visitor.find(".goal").last.get_by_role("button", name="Remove").click()
    visitor.page.get_by_text("Lock what must stay").click()
    visitor.page.get_by_role("checkbox", name="All cards").check()
    visitor.page.get_by_role("combobox", name="Search").select_option(label="Quick and rough")

    start_search(visitor)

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
    visitor.link("Back to the lab").click()
    best.get_by_role("button", name="Keep as a version").click()
    visitor.sees("Working on: standard #1")
