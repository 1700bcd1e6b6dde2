"""Shared places and start times, on the page."""

from datetime import datetime, timedelta
from zoneinfo import ZoneInfo

import pytest
from playwright.sync_api import expect

from tests.harness.waiting import wait_until
from tests.web.players import Player


def test_a_dead_tie_names_both_winners(server, visit):
    players = [Player(server), Player(server)]
    terms = {"name": "Tied", "game": "sumo", "system": "round-robin", "games": 2}
    path = f"/v1/tournaments/{players[0].post('/v1/tournaments', **terms)['id']}"
    for player in players:
        player.post(f"{path}/join", concurrency=2)
    players[0].post(f"{path}/start")

    def both_matches():
        live = [id for pairing in players[0].get(path)["pairings"] for id in pairing["live"]]
        return len(live) == 2 and live

    for player, id in zip(players, wait_until(both_matches), strict=True):
        player.resign({"id": id})
    visitor = visit(path.removeprefix("/v1/"))
    visitor.sees(f"{players[0].name} and {players[1].name} share first place")
    expect(visitor.find(".standings .rank")).to_have_text(["1", "1"])


@pytest.mark.parametrize("zone", ["Europe/Rome", "America/St_Johns"])
def test_the_form_refuses_a_past_start_and_sends_the_browsers_zone(server, visit, zone):
    player, now = Player(server), datetime.now(ZoneInfo(zone))
    visitor = visit("tournaments/new", player=player, timezone_id=zone)
    visitor.find("summary").click()
    visitor.page.get_by_label("Repeat").select_option("weekly")
    visitor.find("#starts").fill(f"{now - timedelta(days=1):%Y-%m-%d}T20:30")
    visitor.press(visitor.button("Create the tournament"))
    visitor.sees("That time has passed.")
    later = (now + timedelta(days=120)).replace(hour=20, minute=30, second=0, microsecond=0)
    visitor.find("#starts").fill(f"{later:%Y-%m-%dT%H:%M}")
    visitor.press(visitor.button("Create the tournament"))
    visitor.sees(f"Every week ({zone})")
    (made,) = player.get("/v1/tournaments", player=player.name)["items"]
    player.call("DELETE", f"/v1/tournaments/{made['id']}")
    assert datetime.fromisoformat(made["starts_at"]) == later
