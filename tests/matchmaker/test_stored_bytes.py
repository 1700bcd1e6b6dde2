"""A custom ruleset is stored once, and all that a player starts counts against one quota."""

from dataclasses import replace

import httpx
import orjson
import pytest
from sqlalchemy import func, select

from tachiai_matchmaker.players import quotas
from tachiai_matchmaker.players.quotas import BUILT_IN_ROOM, MATCH_ROOM
from tachiai_matchmaker.stores import rulesets
from tachiai_matchmaker.stores.redis.scripts import key
from tachiai_matchmaker.stores.sql import archive, tables
from tachiai_matchmaker.tournaments import runner
from tachiai_shared.games.registry import GAMES
from tachiai_shared.recent import Recent
from tachiai_shared.storage import sql
from tachiai_terminal.tournaments import text
from tests.harness.costly_rulesets import LARGE
from tests.matchmaker.driving import CUSTOM, TAG, challenge, full_table, mover_first

PRACTICE = {"game": "sumo", "bot": "random", "clock": {"initial": 604_800}}
OWN = PRACTICE | {"ruleset": CUSTOM}
OFFER = {"game": "sumo", "ruleset": CUSTOM}


@pytest.fixture
def room_for(monkeypatch):
    """Lowers a quota to what so many matches on `CUSTOM` hold, and a little more."""
    room = MATCH_ROOM + len(orjson.dumps(GAMES["sumo"].ruleset_reference(CUSTOM)))

    def lower(name, matches, more=20_000):
        lowered = replace(getattr(quotas, name), most=matches * room + more)
        monkeypatch.setattr(quotas, name, lowered)

    return lower


@pytest.fixture
def forget_rulesets(monkeypatch):
    """The process then has none at hand, like one that has just started."""
    return lambda: monkeypatch.setattr(rulesets, "_SOURCES", Recent(2**24))


def rows_of(server, table):
    with server.context.engine.connect() as connection:
        return connection.scalar(select(func.count()).select_from(table))


def is_refused(player, path, body=None):
    return player.post(path, body, "rate_limited")["limit"] == "stored_bytes"


def gauntlet(server, organiser, **terms):
    asked = {"name": "Long", "game": "sumo", "system": "gauntlet", "entrants": ["random", "greedy"]}
    id = organiser.post("/v1/tournaments", asked | terms)["id"]
    organiser.post(f"/v1/tournaments/{id}/start")
    runner.step(server.context, id)
    return id


def live_in(server, tournament):
    return [
        id.decode() for id in server.redis.zrange(key("tournament", tournament, "matches"), 0, -1)
    ]


def test_a_ruleset_is_stored_once_and_leaves_redis_with_its_last_match(
    server, forget_rulesets, ada, bob
):
    matches = [one.post("/v1/matches", OWN) for one in (ada, bob, ada)]
    ruleset = matches[0]["ruleset"]
    assert ruleset["name"] == CUSTOM["name"]
    (name,) = server.redis.keys(key("ruleset", "*"))
    others = [server.redis.hgetall(key("match", match["id"])) for match in matches]
    assert all(others)
    assert "bout_reward" in ruleset
    assert "bout_reward" not in str(others)
    for match, one in zip(matches, (ada, bob, ada), strict=True):
        forget_rulesets()
        assert one.match(match["id"])["view"]["ruleset"] == ruleset
        one.resign(match["id"])
    assert not server.redis.exists(name)
    assert rows_of(server, tables.rulesets) == 1
    forget_rulesets()
    assert ada.match(matches[0]["id"])["view"]["ruleset"] == ruleset
    assert ada.get(f"/v1/matches/{matches[0]['id']}/record")["ruleset"] == ruleset


def test_a_closed_challenge_shows_its_ruleset_for_as_long_as_it_is_kept(
    server, forget_rulesets, ada, bob
):
    offer = ada.post("/v1/challenges", OFFER)
    id = bob.post(f"/v1/challenges/{offer['id']}/accept")["match"]
    (name,) = server.redis.keys(key("ruleset", "*"))
    assert server.redis.ttl(name) == -1
    ada.resign(id)
    assert 0 < server.redis.ttl(key("challenge", offer["id"])) < server.redis.ttl(name) < 4000
    forget_rulesets()
    assert ada.get(f"/v1/challenges/{offer['id']}")["ruleset"] == offer["ruleset"]


def test_an_action_neither_moves_nor_parses_its_ruleset(server, monkeypatch, ada, bob):
    id = challenge(ada, bob, ruleset=LARGE)
    mover = mover_first(id, ada, bob)[0]
    match, size = mover.match(id), len(orjson.dumps(LARGE))

    def traffic():
        stats = server.redis.info("stats")
        return stats["total_net_input_bytes"] + stats["total_net_output_bytes"]

    parsed, loads = [], orjson.loads
    monkeypatch.setattr(orjson, "loads", lambda text: parsed.append(len(text)) or loads(text))
    before = traffic()
    assert mover.act(match)["view"]["ruleset"] == match["ruleset"]
    assert traffic() - before < size / 4
    assert 0 < sum(parsed) < size / 4


def test_a_cache_holds_no_more_than_its_weight():
    recent = Recent(10)
    for name in "abca":
        recent.keep(name, name, 4)
    assert [recent.get(name) for name in "abc"] == ["a", None, "c"]


def test_the_quota_refuses_only_a_start_that_does_not_fit(server, room_for, ada, bob):
    room_for("ACCOUNT_BYTES", 2, 5 * BUILT_IN_ROOM)
    ended = ada.resign(ada.post("/v1/matches", OWN)["id"])["id"]
    offer, live = ada.post("/v1/challenges", OFFER), ada.post("/v1/matches", OWN)
    for path, body in (
        ("/v1/matches", OWN),
        ("/v1/matches", PRACTICE | {"ruleset": "target=1000"}),
        ("/v1/matches", PRACTICE | {"from": {"match": ended, "index": 0}}),
        (f"/v1/matches/{ended}/rematch", None),
        ("/v1/challenges", OFFER),
        ("/v1/tournaments", OFFER | {"name": "Cup", "system": "swiss"}),
        ("/v1/challenges", OFFER | {"game": TAG}),
    ):
        assert is_refused(ada, path, body)
    id = bob.post(f"/v1/challenges/{offer['id']}/accept")["match"]
    mover = mover_first(id, ada, bob)[0]
    mover.act(mover.match(id))
    assert is_refused(ada, "/v1/matches", OWN)
    ada.resign(live["id"])
    ada.post("/v1/matches", OWN, 201)
    for _ in range(4):
        ada.post("/v1/matches", PRACTICE | {"ruleset": "overtime"}, 201)
    server.rated_match(ada, bob)


def test_every_ending_frees_the_room_and_what_it_left_is_forgiven_in_a_day(server, room_for, four):
    ada, bob, *_ = four
    ada.resign(challenge(ada, bob, ruleset=CUSTOM))
    ada.resign(full_table(*four, ruleset=CUSTOM))
    ada.delete(f"/v1/challenges/{ada.post('/v1/challenges', OFFER)['id']}")
    named = ada.post("/v1/challenges", OFFER | {"opponent": "bob"})
    bob.post(f"/v1/challenges/{named['id']}/decline")
    ledgers = server.redis.keys(key("stored", "*"))
    assert [server.redis.hget(name, "held") for name in ledgers] == [b"0", b"0"]
    assert all(0 < server.redis.ttl(name) < 86_400 for name in ledgers)

    room_for("ACCOUNT_BYTES", 1, 1000)
    refusal = ada.send("POST", "/v1/matches", OWN)
    wait = int(refusal.headers["Retry-After"])
    server.pass_time(wait - 10)
    assert is_refused(ada, "/v1/matches", OWN)
    server.pass_time(10)
    ada.post("/v1/matches", OWN, 201)


def test_an_address_has_one_quota_however_many_accounts_it_makes(
    server, room_for, anyone, ada, bob, eve
):
    room_for("ADDRESS_BYTES", 2, 2 * BUILT_IN_ROOM)
    for one in (ada, bob):
        one.post("/v1/matches", OWN)
    assert "address" in eve.post("/v1/matches", OWN, 429)["detail"]
    for _ in range(2):
        ada.post("/v1/matches", PRACTICE)
    assert is_refused(ada, "/v1/matches", PRACTICE)
    eve.post("/v1/matches", PRACTICE, 201)
    server.rated_match(ada, bob)
    elsewhere = httpx.WSGITransport(anyone.http._transport.app, remote_addr="192.0.2.1")
    eve.at(httpx.Client(transport=elsewhere, base_url="http://tachiai")).post("/v1/matches", OWN)
    assert "127.0.0.1" not in str(server.redis.keys())


def test_starting_and_resigning_ends_at_the_quota_but_the_queue_stays_open(
    server, room_for, ada, bob
):
    room_for("ACCOUNT_BYTES", 0, BUILT_IN_ROOM + 10_000)
    for _ in range(10):
        if (answer := ada.send("POST", "/v1/matches", PRACTICE)).status_code != 201:
            break
        ada.resign(answer.json()["id"])
    assert answer.json()["limit"] == "stored_bytes"
    assert rows_of(server, tables.matches) > 2
    ada.resign(server.rated_match(ada, bob))
    server.pass_time(int(answer.headers["Retry-After"]))
    ada.post("/v1/matches", PRACTICE, 201)


def test_a_spent_address_stops_no_first_match_and_owes_no_more_than_a_day(
    server, room_for, ada, bob
):
    room_for("ADDRESS_BYTES", 0, 5000)
    for _ in range(5):
        ada.resign(ada.post("/v1/matches", PRACTICE)["id"])
    assert all(0 < server.redis.ttl(it) <= 86_400 for it in server.redis.keys(key("stored", "*")))
    bob.post("/v1/matches", PRACTICE, 201)
    assert is_refused(bob, "/v1/matches", PRACTICE)


def test_a_gauntlet_of_house_bots_waits_until_what_it_has_left_is_forgiven(server, room_for, ada):
    room_for("ACCOUNT_BYTES", 0, BUILT_IN_ROOM + 1000)
    id = gauntlet(server, ada, games=2)
    (first,) = live_in(server, id)
    server.context.matches.resign(first, 0)
    server.settle()
    runner.step(server.context, id)
    assert not live_in(server, id)
    assert "storage is full" in text.stage(ada.get(f"/v1/tournaments/{id}"))
    server.pass_time(86_400)
    runner.step(server.context, id)
    assert not ada.get(f"/v1/tournaments/{id}")["waits_for_room"]
    assert len(live_in(server, id)) == 1


def test_others_cannot_fill_a_players_answers_with_large_rulesets(ada, bob, eve):
    def is_turned_away(path, body):
        return ada.post(path, body, "rate_limited")["limit"] == "opponent_challenges"

    large = {"game": "sumo", "ruleset": LARGE}
    bob.post("/v1/challenges", large)
    first = eve.post("/v1/challenges", large | {"opponent": "bob"})
    table = ada.post("/v1/challenges", large | {"game": TAG})["id"]
    assert is_turned_away("/v1/challenges", large | {"opponent": "bob"})
    seats = ["ada", "bob", None, None]
    assert is_turned_away("/v1/challenges", large | {"game": TAG, "seats": seats})
    assert is_turned_away(f"/v1/challenges/{table}/seats", {"player": "bob"})
    for small in (OFFER, {"game": "sumo"}):
        ada.post("/v1/challenges", small | {"opponent": "bob"}, 201)
    bob.post(f"/v1/challenges/{first['id']}/decline")
    ada.post(f"/v1/challenges/{table}/seats", {"player": "bob"})
    assert is_turned_away("/v1/challenges", large | {"opponent": "bob"})
    bob.post(f"/v1/challenges/{eve.post('/v1/challenges', large | {'game': TAG})['id']}/accept")


def test_small_rulesets_are_bounded_too_but_a_lone_one_always_arrives(monkeypatch, ada, bob):
    monkeypatch.setattr(quotas, "OPPONENT_BYTES", replace(quotas.OPPONENT_BYTES, most=100))
    ada.post("/v1/challenges", OFFER | {"opponent": "bob"}, 201)
    ada.post("/v1/challenges", OFFER | {"opponent": "bob"}, "rate_limited")
    ada.post("/v1/challenges", {"game": "sumo", "opponent": "bob"}, 201)


def test_a_tournament_spends_its_organisers_quota_and_waits_for_room(server, room_for, ada):
    room_for("ACCOUNT_BYTES", 3)
    id = gauntlet(server, ada, games=4, ruleset=CUSTOM)
    assert len(live_in(server, id)) == 3
    assert is_refused(ada, "/v1/matches", OWN)
    for _ in range(2):
        for match in live_in(server, id):
            server.context.matches.resign(match, 0)
        server.settle()
        runner.step(server.context, id)
    assert ada.get(f"/v1/tournaments/{id}")["status"] == "finished"
    assert (rows_of(server, tables.matches), rows_of(server, tables.rulesets)) == (4, 1)


def test_a_tournament_that_waits_for_room_can_be_cancelled(server, room_for, ada):
    room_for("ACCOUNT_BYTES", 1)
    id = gauntlet(server, ada, games=2, ruleset=CUSTOM)
    assert len(live_in(server, id)) == 1
    ada.delete(f"/v1/tournaments/{id}")
    runner.step(server.context, id)
    server.settle()
    runner.step(server.context, id)
    assert rows_of(server, tables.matches) == 2
    assert server.redis.hget(key("stored", ada.id), "held") == b"0"


def test_forgetting_an_account_keeps_what_others_own_matches_need(server, ada, bob, eve):
    secret = CUSTOM | {"name": "only-hers"}
    gone = [
        ada.post("/v1/matches", OWN)["id"],
        ada.post("/v1/matches", PRACTICE | {"ruleset": secret})["id"],
        challenge(ada, eve, ruleset=secret),
        *live_in(server, gauntlet(server, ada, games=2, ruleset=secret)),
    ]
    kept = [
        ada.post("/v1/matches", PRACTICE)["id"],
        challenge(ada, bob, ruleset=CUSTOM),
        *live_in(server, gauntlet(server, bob, games=2, ruleset=CUSTOM)),
    ]
    for id in gone + kept:
        server.context.matches.resign(id, 0)
    server.settle()
    eve.delete("/v1/me")
    with sql.writing(server.context.engine) as connection:
        assert archive.forget_private(connection, ada.id) == len(gone)
    for id in gone:
        bob.get(f"/v1/matches/{id}", 404)
    for id in kept:
        bob.get(f"/v1/matches/{id}/record")
    assert (rows_of(server, tables.rulesets), rows_of(server, tables.seats)) == (1, 2 * len(kept))
