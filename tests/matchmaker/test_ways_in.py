"""Tickets, challenges and practice know of each other, and none gives a look for free."""

import pytest

from tests.matchmaker.driving import challenge, play_out, verified_record

PRACTICE = {"game": "sumo", "bot": "random"}


def test_a_match_that_starts_takes_both_its_players_out_of_the_queues(ada, bob, eve):
    tickets = ada.queue("sumo"), bob.queue("face-to-face"), eve.queue("sumo", clock="blitz")
    challenge(ada, bob)
    eve.post("/v1/matches", PRACTICE)
    for player, ticket in zip((ada, bob, eve), tickets, strict=True):
        assert player.ticket(ticket)["status"] == "cancelled"


def test_asking_whose_a_token_is_keeps_no_ticket_alive(server, ada):
    ticket = ada.queue()
    server.pass_time(20)
    assert ada.get("/v1/me/profile")["id"] == ada.id
    server.pass_time(20)
    assert ada.ticket(ticket)["status"] == "expired"


def test_an_inviter_who_has_left_does_not_lose_on_time(server, ada, bob):
    id = challenge(ada, bob, clock={"initial": 100})
    match = bob.match(id)
    while match["legal_actions"]:
        match = bob.act(match)
    server.pass_time(99)
    assert bob.match(id)["status"] == "live"
    server.pass_time(1)
    assert bob.match(id)["abort_reason"] == "no_show"
    ada.queue(expect=201)


def test_a_queued_opponent_is_hidden_until_one_has_shown_up(anyone, ada, bob):
    ada.queue()
    id = bob.queue()["match"]
    assert "ada" in str(bob.match(id))
    paths = ("/v1/me", "/v1/matches", "/v1/matches?player=ada")
    looks = [ada.get(path) for path in paths] + [anyone.match(id), anyone.get(paths[2])]
    assert [id in str(look) for look in looks] == [True] * 4 + [False]
    assert not any(bob.id in str(look) or "bob" in str(look) for look in looks)
    for path in ("/v1/matches?player=bob", "/v1/matches?opponent=bob"):
        assert ada.get(path)["items"] == []
    ada.match(id)
    assert all(bob.id in str(ada.get(path)) for path in paths)


def test_a_rematch_that_has_been_played_can_be_offered_anew(ada, bob):
    first = challenge(ada, bob)
    ada.resign(first)
    ada.post(f"/v1/matches/{first}/rematch")
    second = bob.post(f"/v1/matches/{first}/rematch")["match"]
    assert ada.post(f"/v1/matches/{first}/rematch", expect=200)["match"] == second
    ada.resign(second)
    assert ada.post(f"/v1/matches/{first}/rematch", expect=201)["status"] == "open"


@pytest.mark.parametrize("game", ["sumo", "face-to-face"])
def test_practice_takes_up_a_finished_match_at_any_moment(ada, bob, eve, game):
    id = challenge(ada, bob, game)

    def again(index, expect=None):
        moment = {"game": game, "from": {"match": id, "index": index}}
        return eve.post("/v1/matches", PRACTICE | moment, expect)

    again(0, "match_not_over")
    requests = play_out(id, ada, bob)
    index = len(requests) // 2
    match, (_, then, action) = again(index), requests[index]
    for field in ("seat", "view", "legal_actions"):
        assert match[field] == then[field]
    eve.act(match, action)
    eve.send("POST", f"/v1/matches/{match['id']}/resign")  # Unless that action ended it.
    actions = verified_record(eve, match["id"])["actions"]
    assert actions == [action for _, _, action in requests[: index + 1]]
    assert "from.index" in again(len(requests), "invalid_request")["errors"]
