"""Getting four players seated."""

from dataclasses import replace

import pytest

from tachiai_matchmaker.lobby import challenges
from tachiai_matchmaker.model.match import Player
from tachiai_matchmaker.players import accounts, quotas
from tachiai_matchmaker.stores.redis.scripts import key
from tests.matchmaker.driving import CUSTOM, TAG, full_table


def table(host, *seats, **terms):
    made = host.post("/v1/challenges", {"game": TAG, "seats": seats or None, **terms}, 201)
    return f"/v1/challenges/{made['id']}"


def names(found):
    return [seat["player"] and seat["player"]["name"] for seat in found["seats"]]


def seated(visitor, found):
    return [player["name"] for player in visitor.match(found["match"])["players"]]


def test_one_link_seats_three_friends_where_they_choose(anyone, four):
    ada, bob, eve, zoe = four
    path = table(ada)
    assert names(bob.post(f"{path}/accept")) == ["ada", "bob", None, None]
    assert names(bob.post(f"{path}/accept", {"seat": 3})) == ["ada", None, None, "bob"]
    assert names(ada.post(f"{path}/accept", {"seat": 1})) == [None, "ada", None, "bob"]
    refusal = eve.post(f"{path}/accept", {"seat": 3}, "seat_taken")
    assert refusal["challenge"] == anyone.get(path)
    waiting = eve.post(f"{path}/accept", {"seat": 2})
    assert (waiting["status"], waiting["match"], waiting["by_link"]) == ("open", None, True)
    started = zoe.post(f"{path}/accept")
    assert seated(anyone, started) == names(started) == ["zoe", "ada", "eve", "bob"]
    assert zoe.post(f"{path}/accept") == eve.post(f"{path}/accept", {"seat": 2}) == started
    anyone.sign_up().post(f"{path}/accept", expect="already_matched")
    bob.post(f"{path}/leave", expect="already_matched")
    assert all(player.get("/v1/me")["tables"] == [] for player in four)


def test_a_named_seat_is_kept_until_its_player_accepts(ada, bob, eve):
    path = table(ada, "steady", "BOB", "ada", "steady")
    assert [seat["accepted"] for seat in ada.get(path)["seats"]] == [True, False, True, True]
    eve.post(f"{path}/accept", expect="seat_taken")
    assert bob.get("/v1/me")["matches"] == []
    assert seated(ada, bob.post(f"{path}/accept")) == ["steady", "bob", "ada", "steady"]


def test_a_table_of_house_bots_starts_at_once(ada):
    found = ada.get(table(ada, "ada", "random", "master", "random"))
    assert seated(ada, found) == ["ada", "random", "master", "random"]


def test_only_the_host_gives_and_frees_seats(ada, bob, eve):
    path = table(ada)
    bob.post(f"{path}/accept")
    bob.post(f"{path}/seats", {"player": "steady"}, "forbidden")
    bob.delete(f"{path}/seats/0", "forbidden"), ada.delete(f"{path}/seats/0", "forbidden")
    ada.delete(f"{path}/seats/4", "not_found")
    ada.post(f"{path}/seats", {"player": "steady", "seat": 1}, "seat_taken")
    ada.post(f"{path}/seats", {"player": "bob", "seat": 2}, "seat_taken")
    for _ in range(2):
        assert names(ada.post(f"{path}/seats", {"player": "eve"})) == ["ada", "bob", "eve", None]
    assert names(ada.delete(f"{path}/seats/1")) == ["ada", None, "eve", None]
    assert bob.get("/v1/me")["tables"] == []
    eve.post(f"{path}/accept")
    started = ada.post(f"{path}/seats", {"player": "steady"})
    assert seated(ada, started) == ["ada", "steady", "eve", "steady"]
    assert ada.post(f"{path}/seats", {"player": "steady"}) == started


def test_leaving_frees_a_seat_and_only_an_invited_player_can_decline_for_all(ada, bob, eve):
    path = table(ada, "ada", "bob", None, None)
    eve.post(f"{path}/accept")
    eve.post(f"{path}/decline", expect="forbidden"), ada.post(f"{path}/leave", expect="forbidden")
    assert names(eve.post(f"{path}/leave")) == names(eve.post(f"{path}/leave"))
    assert names(ada.get(path)) == ["ada", "bob", None, None]
    declined = bob.post(f"{path}/decline", {"reason": "Later."})
    assert (declined["status"], declined["decline_reason"]) == ("declined", "Later.")
    eve.post(f"{path}/accept", expect="challenge_closed")


def test_a_table_that_is_cancelled_or_expired_is_listed_for_nobody(server, ada, bob):
    paths = [table(ada, "ada", "bob", None, None) for _ in range(2)]
    ada.delete(paths[0])
    server.pass_time(24 * 3600)
    assert [ada.get(path)["status"] for path in paths] == ["cancelled", "expired"]
    assert not server.redis.keys(key("player", "*", "tables"))


def test_everyone_at_a_table_has_news_of_each_change(ada, bob, eve):
    path = table(ada, "ada", "bob", None, None)

    def versions():
        return [ada.get(path)["version"], *(it.get("/v1/me")["version"] for it in (ada, bob))]

    for change in (f"{path}/accept", f"{path}/leave"):
        before = versions()
        eve.post(change)
        assert all(old < new for old, new in zip(before, versions(), strict=True))
        assert ada.get(f"{path}?after={before[0]}&wait=30") == bob.get("/v1/me")["tables"][0]


def test_a_released_client_sees_no_table_among_its_challenges(ada, bob):
    table(ada, "ada", "bob", None, None)
    me = bob.get("/v1/me")
    assert (me["challenges"], len(me["tables"]), me["matches"]) == ([], 1, [])


def test_a_change_to_a_table_that_was_read_earlier_undoes_no_other(server, four):
    ada, bob, eve, _ = four
    path = table(ada)
    stale = challenges.read(server.context, path.rpartition("/")[2])
    bob.post(f"{path}/accept")
    after = challenges.accept(server.context, stale, Player(eve.id, "eve", False))
    assert names(after) == ["ada", "bob", "eve", None]


@pytest.mark.parametrize(
    ("terms", "field"),
    [
        ({"seats": ["ada", None]}, "seats"),
        ({"seats": ["ada", None, None, None, None]}, "seats"),
        ({"seats": ["bob", None, None, None]}, "seats"),
        ({"seats": ["ada", "bob", "Bob", None]}, "seats"),
        ({"seats": ["ada", 7, None, None]}, "seats.1"),
        ({"opponent": "bob"}, "opponent"),
        ({"game": "sumo", "seats": ["ada", "bob"]}, "seats"),
    ],
)
def test_seats_that_make_no_table_are_refused(ada, bob, terms, field):
    assert list(ada.post("/v1/challenges", {"game": TAG} | terms, 422)["errors"]) == [field]


def test_a_challenge_for_two_has_no_seats(ada, bob):
    path = f"/v1/challenges/{ada.post('/v1/challenges', {'game': 'sumo'})['id']}"
    bob.post(f"{path}/accept", {"seat": 1}, 422), bob.post(f"{path}/leave", expect="forbidden")
    ada.post(f"{path}/seats", {"player": "steady"}, "forbidden")


def test_an_idempotency_key_gives_the_same_table(ada, bob):
    terms = {"game": TAG, "seats": ["ada", None, None, None]}
    id = ada.post("/v1/challenges", terms, 201, key="k")["id"]
    joined = bob.post(f"/v1/challenges/{id}/accept")
    assert ada.post("/v1/challenges", terms, 200, key="k") == joined
    ada.post("/v1/challenges", terms | {"seats": ["ada", "bob", None, None]}, 422, key="k")
    ada.post("/v1/challenges", {"game": "sumo"}, 422, key="k")


def test_a_rematch_keeps_the_partners_and_waits_for_all(four):
    ada, bob, eve, zoe = four
    id = zoe.resign(full_table(*four, ruleset=CUSTOM, clock="blitz"))["id"]
    asked = [player.post(f"/v1/matches/{id}/rematch") for player in (eve, ada, ada, zoe, bob)]
    assert [it["status"] for it in asked] == ["open"] * 4 + ["accepted"]
    assert seated(ada, asked[-1]) == ["zoe", "ada", "bob", "eve"]
    first, second = ada.match(id), ada.match(asked[-1]["match"])
    assert (second["ruleset"], second["clock"]["name"]) == (first["ruleset"], "blitz")


def test_a_rematch_seats_house_bots_at_once_and_leaves_a_closed_accounts_seat_free(ada, bob):
    path = table(ada, "ada", "steady", "bob", "steady")
    id = bob.post(f"{path}/accept")["match"]
    bob.delete("/v1/me")
    assert names(ada.get(path)) == ["ada", "steady", None, "steady"]
    again = ada.post(f"/v1/matches/{id}/rematch")
    assert (names(again), again["by_link"]) == (["steady", "ada", "steady", None], True)


@pytest.mark.parametrize("status", ["banned", "deleted"])
def test_a_closed_account_frees_its_seat_and_cancels_its_own_table(server, ada, bob, status):
    zoe = server.anyone.sign_up("Zoë")
    joined, hosted = table(ada, "ada", "bob", "Zoë", None), table(bob, "bob", "ada", None, None)
    bob.post(f"{joined}/accept")
    accounts.set_status(server.context, Player(bob.id, "bob", False), status)
    assert names(zoe.post(f"{joined}/accept")) == ["ada", None, "Zoë", None]
    assert ada.get(hosted)["status"] == "cancelled"


def test_tables_and_their_matches_are_limited(monkeypatch, ada, bob, eve):
    for name in ("OPPONENT_CHALLENGES", "MATCHES"):
        monkeypatch.setattr(quotas, name, replace(getattr(quotas, name), most=1))
    first, second = table(ada, "ada", "bob", None, None), table(eve)
    assert bob.post(f"{second}/accept", expect=429)["limit"] == "tables"
    assert eve.post(f"{second}/seats", {"player": "bob"}, 429)["limit"] == "opponent_challenges"
    bob.post(f"{first}/accept")
    bob.post("/v1/matches", {"game": "sumo", "bot": "random"})
    assert ada.post(f"{first}/seats", {"player": "steady"}, 429)["limit"] == "opponent_matches"
    assert names(ada.get(first)) == ["ada", "bob", None, None]
