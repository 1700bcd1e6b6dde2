from tests.matchmaker.driving import CUSTOM, challenge


def offer(player, **terms):
    return f"/v1/challenges/{player.post('/v1/challenges', {'game': 'sumo', **terms}, 201)['id']}"


def test_a_challenge_by_name_is_for_that_player_alone(ada, bob, eve):
    path = offer(ada, opponent="BOB", clock={"initial": 60, "increment": 1})
    for player, deed in ((eve, "accept"), (eve, "decline"), (ada, "accept"), (ada, "decline")):
        player.post(f"{path}/{deed}", expect="forbidden")
    bob.delete(path, "forbidden")
    accepted = bob.post(f"{path}/accept")
    assert bob.post(f"{path}/accept") == accepted == ada.get(path)
    match = ada.match(accepted["match"])
    assert (match["rated"], match["clock"]["initial"], match["clock"]["increment"]) == (
        False,
        60,
        1,
    )
    ada.delete(path, "already_matched")


def test_a_link_is_for_the_first_to_accept_it(anyone, ada, bob, eve):
    path = offer(ada)
    assert anyone.get(path)["challenger"]["name"] == "ada"
    eve.post(f"{path}/decline", expect="forbidden")
    assert bob.post(f"{path}/accept")["opponent"]["name"] == "bob"
    eve.post(f"{path}/accept", expect="already_matched")


def test_a_challenge_that_is_declined_cancelled_or_expired_starts_no_match(server, ada, bob):
    paths = [offer(ada, opponent="bob") for _ in range(3)]
    bob.post(f"{paths[0]}/decline")
    ada.delete(paths[1])
    server.pass_time(24 * 3600)
    refusals = [bob.post(f"{path}/accept", expect="challenge_closed") for path in paths]
    assert [one["challenge"]["status"] for one in refusals] == ["declined", "cancelled", "expired"]
    assert ada.get("/v1/me")["challenges"] == bob.get("/v1/me")["challenges"] == []


def test_the_opponent_must_be_another_player(ada):
    ada.post("/v1/challenges", {"game": "sumo", "opponent": "ada"}, "invalid_request")
    ada.post("/v1/challenges", {"game": "sumo", "opponent": "nobody"}, "not_found")


def test_an_idempotency_key_gives_the_same_challenge(ada, bob):
    terms = {"game": "sumo", "ruleset": CUSTOM}
    first = ada.post("/v1/challenges", terms, 201, key="k")
    accepted = bob.post(f"/v1/challenges/{first['id']}/accept")
    assert ada.post("/v1/challenges", terms, 200, key="k") == accepted
    for change in ({"opponent": "bob"}, {"clock": "blitz"}):
        ada.post("/v1/challenges", terms | change, 422, key="k")


def test_a_rematch_starts_when_both_ask_with_the_seats_swapped(ada, bob, eve):
    id = challenge(ada, bob, ruleset=CUSTOM, clock="blitz")
    path = f"/v1/matches/{id}/rematch"
    ada.post(path, expect="match_not_over")
    first = ada.resign(id)
    eve.post(path, expect="forbidden")
    asked = ada.post(path, expect=201)
    assert (asked["status"], asked["rematch_of"]) == ("open", id)
    assert ada.post(path, expect=200) == asked
    accepted = bob.post(path)
    assert ada.post(path) == accepted
    second = ada.match(accepted["match"])
    assert (second["ruleset"], second["clock"]["name"]) == (first["ruleset"], "blitz")
    assert second["seat"] == 1 - first["seat"]


def test_who_declined_a_rematch_may_still_offer_one(ada, bob):
    id = ada.resign(challenge(ada, bob))["id"]
    bob.post(f"/v1/challenges/{ada.post(f'/v1/matches/{id}/rematch')['id']}/decline")
    assert bob.post(f"/v1/matches/{id}/rematch", expect=201)["status"] == "open"
    assert ada.post(f"/v1/matches/{id}/rematch")["status"] == "accepted"


def test_a_house_bot_accepts_at_once(ada):
    id = ada.get(offer(ada, opponent="steady"))["match"]
    ada.resign(id)
    again = ada.match(ada.post(f"/v1/matches/{id}/rematch")["match"])
    assert {player["name"] for player in again["players"]} == {"ada", "steady"}
