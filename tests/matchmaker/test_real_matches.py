"""The matches that come back to a designer, and their players' feedback."""

import json

import pytest
from sqlalchemy import select

from tachiai_matchmaker.play import erasure, real_matches
from tachiai_matchmaker.stores.redis.scripts import key
from tachiai_matchmaker.stores.sql import real_matches as stored_matches
from tachiai_matchmaker.stores.sql import tables
from tachiai_shared.games.records import replay
from tachiai_shared.games.registry import GAMES
from tests.matchmaker.driving import CUSTOM, TAG, challenge, mover_first
from tests.matchmaker.test_links import BOT, open_link, visit

SAID = {"fun": 4, "comment": "Too many draws."}


def counted(player, ruleset=CUSTOM, game="sumo"):
    found = player.post("/v1/real-matches", {"game": game, "ruleset": ruleset})
    return found["people"], found["against_bots"]


def exported(player, ruleset=CUSTOM, **more):
    body = {"game": "sumo", "ruleset": ruleset, **more}
    answer = player.http.post("/v1/real-matches/records", json=body, headers=player.headers())
    assert answer.status_code == 200
    return [json.loads(line) for line in answer.text.splitlines()]


def against_a_bot(visitor, link):
    return visitor.resign(visit(visitor, link, BOT)["match"])["id"]


def between(first, second, link):
    visit(first, link)
    return first.resign(visit(second, link)["match"])["id"]


def answer(player, id, body=SAID, expect=None):
    return player.call("PUT", f"/v1/matches/{id}/feedback", body, expect)


@pytest.fixture
def owner(anyone):
    return anyone.sign_up("owner")


@pytest.fixture
def link(owner):
    return open_link(owner)


def test_real_matches_outlast_a_rename_and_a_new_link(owner, ada, bob, link):
    renamed = CUSTOM | {"name": "v2"}
    ids = [owner.resign(challenge(ada, owner, ruleset=CUSTOM))["id"], between(ada, bob, link)]
    ids.append(against_a_bot(ada, open_link(owner, renamed)))
    owner.delete(f"/v1/links/{link['id']}")
    assert owner.post("/v1/real-matches", {"game": "sumo", "ruleset": CUSTOM})["link"] is None
    again = open_link(owner, renamed)
    ids.append(owner.resign(visit(owner, again, BOT)["match"])["id"])
    found = owner.post("/v1/real-matches", {"game": "sumo", "ruleset": CUSTOM | {"name": "v3"}})
    assert found == {"people": 2, "against_bots": 2, "link": again}
    records = exported(owner)
    assert [it["id"] for it in records] == ids[::-1]
    assert all(replay(GAMES["sumo"], it).verified for it in records)
    del records[0]["ruleset"]
    assert exported(owner, limit=1, bare=True) == records[:1]


@pytest.mark.slow
def test_other_rules_strangers_programs_and_unfinished_matches_are_left_out(
    server, anyone, owner, ada, bob, link
):
    id = against_a_bot(ada, link)
    against_a_bot(ada, open_link(owner, CUSTOM | {"max_bouts": 4}))
    against_a_bot(ada, open_link(bob))
    against_a_bot(anyone.sign_up(bot=True), link)
    ada.resign(challenge(ada, bob, ruleset=CUSTOM))
    taken_up = {"game": "sumo", "from": {"match": id, "index": 0}} | BOT
    owner.resign(owner.post("/v1/matches", taken_up)["id"])
    server.context.matches.abort(visit(ada, link, BOT)["match"])
    visit(ada, link, BOT)
    server.settle()
    assert [it["id"] for it in exported(owner)] == [id]
    assert (counted(owner), counted(owner, game=TAG)) == ((0, 1), (0, 0))


def test_a_built_in_ruleset_and_its_copy_are_the_same_rules(owner, ada, bob):
    between(ada, bob, open_link(owner, "standard"))
    owner.resign(challenge(owner, ada))
    owner.resign(challenge(owner, ada, ruleset="overtime"))
    assert counted(owner, None) == counted(owner, {"extends": "standard"}) == (2, 0)


def test_a_table_with_any_bot_counts_as_against_bots(owner, four):
    link = open_link(owner, game=TAG)
    four[0].resign([visit(it, link) for it in four][-1]["match"])
    visit(four[1], link), visit(four[0], link)
    against_a_bot(four[0], link)
    assert counted(owner, game=TAG) == (1, 1)


def test_a_record_has_each_decisions_seconds(server, owner, ada, bob, link):
    visit(ada, link)
    id = visit(bob, link)["match"]
    mover = mover_first(id, ada, bob)[0]
    server.pass_time(7)
    seat = mover.act(mover.match(id))["seat"]
    ada.resign(id)
    assert exported(owner)[0]["players"][seat]["seconds"] == [7]


def test_only_so_many_of_the_newest_matches_and_rulesets_are_looked_at(monkeypatch, owner, ada):
    ids = [against_a_bot(ada, open_link(owner, CUSTOM | {"name": f"v{n}"})) for n in range(3)]
    with monkeypatch.context() as patch:
        patch.setattr(stored_matches, "BY_LINKS", 2)
        assert [it["id"] for it in exported(owner)] == [ids[2], ids[1]]
    monkeypatch.setattr(real_matches, "RULESET_BYTES", 20_000)
    assert [it["id"] for it in exported(owner)] == [ids[2]]


def test_only_its_writer_and_the_links_owner_read_feedback(anyone, owner, ada, bob, link):
    id = between(ada, bob, link)
    assert answer(ada, id, {"fun": 1}) == {"fun": 1, "comment": None}
    assert answer(ada, id) == ada.match(id)["feedback"] == SAID
    players = {it["name"]: it for it in exported(owner)[0]["players"]}
    assert (players["ada"]["feedback"], "feedback" in players["bob"]) == (SAID, False)
    seen = [
        exported(bob),
        bob.get("/v1/matches?player=bob"),
        anyone.get(f"/v1/matches/{id}/record"),
    ]
    seen += [it.match(id) for it in (anyone, bob, owner)]
    assert len(seen[0]) == 1
    assert SAID["comment"] not in json.dumps(seen)


def test_feedback_needs_a_seat_in_a_links_match_that_is_over(owner, ada, bob, link):
    id = visit(ada, link, BOT)["match"]
    answer(ada, id, expect="match_not_over")
    ada.resign(id)
    answer(owner, id, expect="forbidden")
    answer(ada, ada.resign(challenge(ada, bob))["id"], expect="forbidden")
    for bad in ({}, {"fun": 0}, {"fun": 6}, {"fun": "3"}, {"fun": 3, "comment": "x" * 201}):
        answer(ada, id, bad, 422)


def test_a_deleted_visitors_feedback_goes_and_its_match_stays_until_the_owner_goes(
    server, anyone, owner, ada, bob, link
):
    alone, shared = against_a_bot(ada, link), between(ada, bob, link)
    answer(ada, alone), answer(ada, shared), answer(bob, shared, {"fun": 2})
    ada.delete("/v1/me")
    assert SAID["comment"] not in json.dumps(exported(owner))
    erasure.erase_deleted(server.context)
    with server.context.engine.connect() as connection:
        given = select(tables.seats.c.fun, tables.seats.c.comment)
        assert set(connection.execute(given)) == {(None, None), (2, None)}
    assert counted(owner) == (1, 1)
    owner.delete("/v1/me")
    erasure.erase_deleted(server.context)
    anyone.get(f"/v1/matches/{alone}", 404)
    assert bob.match(shared)["feedback"]["fun"] == 2


def test_a_live_match_of_the_last_release_gets_its_rulesets_name(server, ada, bob):
    id = challenge(ada, bob, ruleset=CUSTOM)
    terms = json.loads(server.redis.hget(key("match", id), "terms"))
    del terms["custom_name"], terms["link"]
    server.redis.hset(key("match", id), "terms", json.dumps(terms))
    assert ada.match(id)["ruleset_name"] == "secret-draft"
    ada.resign(id)
    assert ada.get("/v1/matches?player=ada")["items"][0]["ruleset_name"] == "secret-draft"
