import pytest
from playwright.sync_api import expect

from games.sumo.tests.positions import PASS, attack
from tests.web.players import deal_until
from tests.web.test_review import ONE_SHOVE


@pytest.mark.slow
def test_a_second_try_is_never_shown_as_a_result(visit, server):
    winner, loser, match = deal_until(server, "sumo", bool, ruleset=ONE_SHOVE)
    loser.act(winner.act(match, attack("red-shove")), PASS)
    visitor = visit(f"reviews/{match['id']}", player=loser)
    visitor.press(visitor.button("Try again from here"))
    again = loser.match(visitor.match_id())
    loser.act(again, PASS)
    visitor.sees("counts in nobody’s results", ".result")

    visitor.open(f"players/{loser.name}")
    expect(visitor.find(".entries .outcome").first).to_have_text("Not counted")
    visitor.open(f"replays/{again['id']}").sees("A second try", ".heading")
    visitor.sees("The deal verifies")
    visitor.open(f"reviews/{again['id']}").sees("counts in nobody’s results", ".review")
