from dataclasses import replace

import pytest

from tachiai_matchmaker.players import quotas
from tachiai_matchmaker.stores.redis.scripts import key

PRACTICE = {"game": "sumo", "bot": "random"}


@pytest.fixture
def lower(monkeypatch):
    return lambda name, most: monkeypatch.setattr(
        quotas, name, replace(getattr(quotas, name), most=most)
    )


def test_live_matches_are_limited_on_every_way_in(lower, ada, bob):
    lower("MATCHES", 2)
    link = bob.post("/v1/challenges", {"game": "sumo"})
    ids = [ada.post("/v1/matches", PRACTICE)["id"] for _ in range(2)]
    for path, body in (
        ("/v1/matches", PRACTICE),
        ("/v1/tickets", {"game": "sumo"}),
        ("/v1/challenges", {"game": "sumo"}),
        (f"/v1/challenges/{link['id']}/accept", None),
    ):
        assert ada.post(path, body, "rate_limited")["limit"] == "matches"
    ada.resign(ids[0])
    ada.post("/v1/matches", PRACTICE, 201)


def test_challenges_are_limited_for_both_sides(lower, ada, bob, eve):
    lower("CHALLENGES", 1), lower("OPPONENT_CHALLENGES", 1)
    to_bob = {"game": "sumo", "opponent": "bob"}
    ada.post("/v1/challenges", to_bob)
    assert ada.post("/v1/challenges", {"game": "sumo"}, 429)["limit"] == "challenges"
    assert eve.post("/v1/challenges", to_bob, 429)["limit"] == "opponent_challenges"
    bob.post("/v1/challenges", {"game": "sumo"}, 201)


def test_closed_challenges_do_not_pile_up(server, ada):
    for _ in range(102):
        ada.delete(f"/v1/challenges/{ada.post('/v1/challenges', {'game': 'sumo'})['id']}")
    assert len(server.redis.keys(key("challenge", "*"))) == 100


def test_tokens_and_sign_ups_are_limited_unless_limits_are_off(server, lower, anyone, ada):
    lower("TOKENS", 1), lower("SIGN_UPS", 1)
    assert ada.post("/v1/me/tokens", {}, 429)["limit"] == "tokens"
    refusal = anyone.send("POST", "/v1/players", {"name": "bob"})
    assert 3000 < int(refusal.headers["Retry-After"]) <= 3600
    server.context.settings = replace(server.settings, rate_limits=False)
    ada.post("/v1/me/tokens", {}, 201)
    anyone.sign_up()


def test_a_challenges_sender_cannot_pass_its_matches(lower, ada, bob):
    lower("MATCHES", 1)
    link = ada.post("/v1/challenges", {"game": "sumo"})
    ada.post("/v1/matches", PRACTICE)
    assert (
        bob.post(f"/v1/challenges/{link['id']}/accept", expect=429)["limit"] == "opponent_matches"
    )
