"""The designer states his goals once, and his account keeps them."""

import json

import pytest
from playwright.sync_api import expect

from tachiai_lab.playtest.measures import measure_of
from tests.web.designers import BOTS_MS, start, unfold
from tests.web.players import Player

pytestmark = pytest.mark.timeout(900)


def offered(visitor):
    options = visitor.find(".goal select").first.locator("option")
    return set(options.evaluate_all("options => options.map((option) => option.value)"))


def test_goals_are_saved_shown_in_words_and_set_back(server, visit):
    player = Player(server)
    player.call("PUT", "/v1/goals/sumo", {"goals": ["drawn_bout_rate <= 0,07", "drama>now*1.2"]})
    visitor = visit("lab", player=player)
    expect(visitor.find(".goals li")).to_contain_text(["below 7%", "1.2 times"])
    unfold(visitor, "Change the goals")
    assert offered(visitor) == set(measure_of("sumo").METRICS)
    visitor.page.get_by_label("Per cent").fill("1000")
    for label in ("Save the goals", "Run the playtest", "Search for a fix"):
        expect(visitor.button(label)).to_be_disabled()
    visitor.page.get_by_label("Per cent").fill("7,5")

    visitor.button("Save the goals").click()

    visitor.sees("below 7.5%", ".goals")
    assert player.get("/v1/goals/sumo")["goals"] == ["drawn_bout_rate<7.5%", "drama>now*1.2"]
    visitor.button("Back to the usual goals").click()
    expect(visitor.find(".goals li")).to_have_count(len(measure_of("sumo").usual_goals()))
    assert not player.get("/v1/goals/sumo")["own"]


@pytest.mark.slow
def test_a_playtest_saves_and_uses_the_goals_that_an_earlier_page_left(server, visit):
    player = Player(server)
    visitor = visit("lab", player=player)
    visitor.sees("Working on")
    earlier = {"format": 1, "goals": [{"metric": "drama", "way": "above", "value": "30"}]}
    visitor.page.evaluate("(it) => (localStorage['tachiai.balance'] = it)", json.dumps(earlier))
    visitor.page.reload()
    visitor.sees("not saved yet")
    unfold(visitor, "Rule changes", "Bots:")
    visitor.button("Untick all").click()
    visitor.page.get_by_label("Games for each ruleset").select_option("20")

    _, path = start(visitor, "Run the playtest")

    expect(visitor.find(".verdict")).to_contain_text("Drama", timeout=BOTS_MS)
    assert [goal["text"] for goal in player.get(path)["report"]["goals"]] == ["drama>30%"]
    assert player.get("/v1/goals/sumo")["goals"] == ["drama>30%"]


@pytest.mark.slow
def test_the_game_for_four_has_goals_of_its_own(server, visit):
    player = Player(server)
    visitor = visit("lab", player=player)
    visitor.page.get_by_role("radio", name="4 players").check()
    unfold(visitor, "Change the goals")
    assert offered(visitor) == set(measure_of("sumo-tag").METRICS)
    measure = visitor.find(".goal select").first
    measure.select_option("tags_per_bout")
    assert player.call("DELETE", start(visitor, "Search for a fix")[1])["game"] == "sumo-tag"

    visitor.open("lab").page.get_by_role("radio", name="2 players").check()

    expect(measure).to_have_value("drawn_bout_rate")
    assert player.get("/v1/goals/sumo-tag")["goals"][0] == "tags_per_bout<now"
