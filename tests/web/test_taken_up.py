import pytest
from playwright.sync_api import expect

from games.sumo.tests.positions import PASS
from tests.web.players import Player
from tests.web.reviewed import missed_parry
from tests.web.test_review import is_at
from tests.web.visitor import PHONE

pytestmark = pytest.mark.slow


def play_on(visitor):
    visitor.press(visitor.button("Play on from here"))
    visitor.press(visitor.find("dialog .primary"))
    return visitor.match_id()


def test_a_second_try_is_never_shown_as_a_result(visit, server):
    loser, match = missed_parry(server)
    visitor = visit(f"replays/{match['id']}/1", player=loser)
    again = loser.match(play_on(visitor))
    assert (again["rated"], again["view"]["attack"]) == (False, "red-shove")
    assert again["to_move"] == again["seat"] == match["seat"]
    loser.act(again, PASS)
    visitor.sees("counts in nobody’s results", ".result")

    visitor.open(f"players/{loser.name}")
    expect(visitor.find(".entries .outcome").first).to_have_text("Not counted")
    visitor.open(f"replays/{again['id']}").sees("A second try", ".heading")
    visitor.sees("The deal verifies")
    visitor.sees("counts in nobody’s results", ".review")


def test_a_second_try_offers_a_third_and_the_way_back_to_its_position(visit, server):
    loser, match = missed_parry(server)
    origin = {"match": match["id"], "index": 1}
    second = loser.post("/v1/matches", game="sumo", bot="greedy", **{"from": origin})
    loser.act(second, PASS)
    visitor = visit(f"matches/{second['id']}", player=loser, device=PHONE)

    visitor.press(visitor.button("Try again"))
    visitor.press(visitor.button("Take the hit"))

    third = loser.match(visitor.match_id())
    assert third["id"] != second["id"]
    assert (third["from"], third["players"][1 - third["seat"]]["name"]) == (origin, "greedy")
    visitor.press(visitor.find(".result").get_by_role("link", name="Back to the position"))
    is_at(visitor, f"reviews/{match['id']}/1/{match['seat']}")
    visitor.sees("Blunder", ".review-verdict")


def test_tag_sumos_bots_keep_their_names_whichever_seat_is_taken_up(visit, server):
    player = Player(server)
    while True:  # Until a bot sits between the player's seat and the one that is taken up.
        match = player.resign(player.post("/v1/matches", game="sumo-tag", bot="steady"))
        record = player.get(f"/v1/matches/{match['id']}/record")
        opener = player.call("POST", "/v1/games/sumo-tag/replay", record, until=0)["to_move"]
        if abs(opener - match["seat"]) > 1:
            break
    visitor = visit(f"replays/{match['id']}", player=player)
    bots = [
        visitor.find(f".side[data-seat='{it}'] bdi")
        for it in {0, 1, 2, 3} - {opener, match["seat"]}
    ]
    names = [bot.inner_text() for bot in bots]

    play_on(visitor)

    assert [bot.inner_text() for bot in bots] == names
    assert len(set(names)) == 2
