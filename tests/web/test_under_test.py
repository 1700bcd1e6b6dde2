"""A finished run's screen is about the ruleset under test, and offers it to print and to play."""

import re

import pytest
from playwright.sync_api import expect

from tachiai_shared.games.registry import GAMES
from tachiai_shared.sheets import export
from tests.lab.test_under_test import NEW, OLD
from tests.web.designers import BOTS_MS, unfold
from tests.web.players import Player

pytestmark = pytest.mark.timeout(900)


def seeded(route):
    route.continue_(post_data=route.request.post_data_json | {"seed": "planted"})


def printed(visitor):
    with visitor.page.expect_request("**/rulesets/export?*") as printing:
        visitor.button("Cards and rules to print").click()
    return printing.value.post_data_json["ruleset"]


@pytest.mark.parametrize("baseline", ["old", "new"])
@pytest.mark.slow
def test_a_playtest_of_versions_judges_prints_and_plays_the_new_one(server, visit, baseline):
    player, sumo = Player(server), GAMES["sumo"]
    visitor = visit("lab", player=player)
    for version in (OLD, NEW):
        sheet = export(sumo, sumo.ruleset(version), "csv", "en")
        file = {"name": f"{version['name']}.csv", "mimeType": "text/csv", "buffer": sheet}
        visitor.find("input[type=file]").set_input_files(file)
        visitor.sees(f"Working on: {version['name']}")
    visitor.find(".rivals").get_by_label("Standard").check()
    unfold(visitor, "Bots:")
    visitor.page.get_by_label("Measure changes from").select_option(label=baseline)
    visitor.page.get_by_label("Games for each ruleset").select_option("100")
    visitor.page.route("**/v1/simulations", seeded)

    visitor.button("Run the playtest").click()

    expect(visitor.find(".verdict")).to_contain_text("better than", timeout=BOTS_MS)
    visitor.sees(re.compile(r"gift \(too strong\)"), ".verdict")
    visitor.sees(re.compile(r"banquet \(does nothing\)"), ".verdict")
    assert printed(visitor)["name"] == "new"
    visitor.button("Easy").click()
    gift = player.match(visitor.match_id())["view"]["ruleset"]["extras"][0]
    assert (gift["name"], gift["effect"]) == ("gift", {"reputation": 5})


@pytest.mark.slow
def test_a_search_prints_and_plays_its_best_fix(server, visit):
    player = Player(server)
    terms = {"goals": ["drawn_bout_rate<15%"], "locks": ["cards"], "max_changes": 1, "seed": "s"}
    terms |= {"bots": ["steady", "greedy"], "games": 4000}
    id = player.post("/v1/simulations", kind="balance", game="sumo", **terms)["id"]
    visitor = visit(f"balances/{id}", player=player)

    expect(visitor.find(".candidate").first).to_contain_text("#1 meets", timeout=BOTS_MS)

    assert printed(visitor)["name"] == "standard #1"
    visitor.button("Easy").click()
    assert player.match(visitor.match_id())["view"]["ruleset"]["overtime"] > 0
