"""The pictures in "How to play" show the ruleset's own cards, and nothing that it lacks."""

import pytest
from playwright.sync_api import expect

from tests.web.phone import sumo_rules
from tests.web.players import Player
from tests.web.visitor import PHONE

MOST_WORDS_UNFOLDED = 200


def open_guide(server, visit, ruleset):
    challenge = Player(server).post("/v1/challenges", game="sumo", ruleset=ruleset)
    visitor = visit(f"challenges/{challenge['id']}", device=PHONE)
    visitor.press(visitor.button("How to play"))
    expect(visitor.find(".push-picture .ring")).to_have_count(3)
    return visitor


@pytest.mark.slow
def test_the_rules_are_short_and_show_what_parries_and_explain_the_question(server, visit):
    visitor = open_guide(server, visit, "standard")
    visitor.sees("Against red oshi", ".parry-picture")
    expect(visitor.find("[data-answer]")).to_have_text(
        [
            "red yori same colour",
            "blue oshi same name",
            "wild utchari parries all; only a wild parries it",
            "blue yori does not parry",
        ]
    )
    assert len(visitor.find(".sumo-guide").inner_text().split()) < MOST_WORDS_UNFOLDED

    visitor.press(visitor.find("summary", has_text="Play a stratagem first?"))

    expect(visitor.find(".answers-picture dt")).to_have_text(["Not now", "Not until I choose"])
    expect(visitor.find(".answers-picture")).to_be_visible()


@pytest.mark.slow
def test_a_ruleset_of_one_move_is_told_of_no_wild_and_no_extra(server, visit):
    visitor = open_guide(server, visit, sumo_rules())
    visitor.sees("oshi", ".card-picture")
    for absent in ("wild", "extra", "stratagem"):
        expect(visitor.find(".sumo-guide")).not_to_contain_text(absent, ignore_case=True)
