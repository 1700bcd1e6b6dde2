import json

import pytest

from tachiai_matchmaker.model.match import RANKED_GAMES
from tachiai_matchmaker.players import tokens
from tachiai_matchmaker.stores.redis.match_format import digest
from tachiai_matchmaker.stores.redis.scripts import key
from tachiai_shared.games.chance import commitment
from tests.matchmaker.driving import (
    CUSTOM,
    challenge,
    mover_first,
    play_out,
    streamed_events,
    verified_record,
)


@pytest.mark.parametrize("game", RANKED_GAMES)
def test_a_whole_rated_match_leaves_a_record_that_verifies(server, anyone, ada, bob, game):
    id = server.rated_match(ada, bob, game)
    promised = anyone.match(id)["commitment"]
    anyone.get(f"/v1/matches/{id}/record", "match_not_over")
    requests = play_out(id, ada, bob)

    match, record = ada.match(id), verified_record(anyone, id)
    assert (match["status"], match["version"]) == ("finished", len(requests) + 1)
    assert record["actions"] == [action for _, _, action in requests]
    assert (commitment(record["seed"]), record["result"]) == (promised, match["result"])
    own = match["players"][match["seat"]]
    assert own["rating"] + own["rating_change"] == ada.rating(game)["rating"]
    assert ada.rating(game)["games"] == 1
    for player, answered, action in (requests[0], requests[-1]):
        assert player.act(answered, action) == player.match(id)

    events = anyone.events(id)
    assert [event["seq"] for event in events] == list(range(1, len(events) + 1))
    assert {event["version"] for event in events} == set(range(1, match["version"] + 1))
    assert events[-1]["type"] == "game_over"


def test_a_match_answers_the_same_once_its_keys_are_gone(server, anyone, ada, bob):
    id = challenge(ada, bob, ruleset=CUSTOM)
    mover, _ = mover_first(id, ada, bob)
    mover.act(mover.match(id))
    server.context.database_is_down = True  # Which keeps requests from settling it.
    ada.resign(id)

    def answers():
        paths = ("", "/events", "/events?after=2&limit=2", "/record")
        return [one.get(f"/v1/matches/{id}{path}") for one in (ada, bob, anyone) for path in paths]

    from_redis = answers()
    assert server.redis.exists(key("match", id))
    server.settle()
    server.redis.flushall()
    assert answers() == from_redis


def test_an_action_sent_again_changes_nothing_and_any_other_old_one_is_stale(ada, bob):
    id = challenge(ada, bob, "face-to-face")
    mover, other = mover_first(id, ada, bob)
    first = mover.match(id)
    second = mover.act(first)
    assert second["version"] == first["version"] + 1
    assert mover.act(first) == second
    assert mover.act(first, first["legal_actions"][1], expect="stale_version")["match"] == second
    other.act(first, expect="stale_version")
    mover.act(second | {"version": 99}, expect="stale_version")


def test_a_refused_action_changes_nothing(ada, bob, eve):
    id = challenge(ada, bob, "face-to-face")
    mover, other = mover_first(id, ada, bob)
    match = mover.match(id)
    play, end = match["legal_actions"][0], {"type": "end_turn"}
    assert mover.act(match, play, play, expect="illegal_action")["index"] == 1
    assert mover.act(match, end, play, expect="illegal_action")["rule"] == "one_decision"
    mover.act(match, {"type": "dance"}, expect=422)
    mover.act(match | {"legal_actions": []}, expect="invalid_request")
    other.act(match, expect="not_your_turn")
    eve.act(match, expect="forbidden")
    eve.resign(id, "forbidden")
    assert mover.match(id) == match


def test_resigning_can_be_repeated_but_only_by_who_resigned(ada, bob):
    id = challenge(ada, bob)
    mover, other = mover_first(id, ada, bob)
    before = mover.match(id)
    ended = mover.resign(id)
    assert ended["result"] == {"winners": [1 - ended["seat"]], "reason": "resigned"}
    assert (ended["version"], ended["to_move"], ended["legal_actions"]) == (2, None, [])
    assert mover.resign(id) == ended
    other.resign(id, "match_over")
    mover.act(before | {"version": 2}, expect="match_over")
    assert other.events(id)[-1]["result"] == verified_record(other, id)["result"]


def test_a_spectator_is_anyone_without_a_seat(anyone, ada, bob, eve):
    id = challenge(ada, bob, "face-to-face")
    assert eve.match(id) == anyone.match(id)
    assert (eve.match(id)["seat"], eve.match(id)["legal_actions"]) == (None, [])
    for one in (ada, bob, eve):
        shown = [e["seat"] for e in one.events(id) if e["type"] == "drew" and e["cards"]]
        assert shown == ([] if one is eve else [one.match(id)["seat"]])


def test_a_stream_gives_the_same_events_as_the_list_and_resumes_exactly(ada, bob):
    id = challenge(ada, bob)
    bob.resign(id)
    events = ada.events(id)
    for after in range(len(events)):
        with ada.stream(id, **{"Last-Event-ID": str(after)}) as stream:
            assert list(streamed_events(stream)) == events[after:] == ada.events(id, after)
    for last, status in ((len(events), 204), ("x", 422)):
        with ada.stream(id, **{"Last-Event-ID": str(last)}) as stream:
            assert stream.status_code == status
    page = ada.get(f"/v1/matches/{id}/events?limit=2")
    assert (
        page["items"] + ada.get(f"/v1/matches/{id}/events?cursor={page['next']}")["items"] == events
    )


def test_no_id_reaches_another_key(ada, bob):
    id = challenge(ada, bob)
    for path in (
        f"matches/{id}:events",
        f"matches/{id}:events/events",
        "tickets/x",
        "challenges/x",
    ):
        ada.get(f"/v1/{path}", "not_found")
    ada.get(f"/v1/matches/m_{'0' * 16}", "not_found")


def test_an_idempotency_key_gives_the_same_practice_match_even_once_it_is_over(ada, bob):
    terms = {"game": "sumo", "bot": "random", "ruleset": CUSTOM, "clock": {"initial": 30}}
    match = ada.post("/v1/matches", terms, 201, key="k")
    assert not match["rated"]
    assert ada.post("/v1/matches", terms, 200, key="k") == match
    assert bob.post("/v1/matches", terms, 201, key="k")["id"] != match["id"]
    ended = ada.resign(match["id"])
    assert ada.post("/v1/matches", terms, 200, key="k") == ended
    ada.post("/v1/matches", terms | {"bot": "master"}, 422, key="k")
    assert ada.rating()["games"] == 0


@pytest.mark.parametrize(
    ("terms", "field"),
    [
        ({"bot": "stedy"}, "bot"),
        ({"ruleset": "nothing"}, "ruleset"),
        ({"clock": "bullet"}, "clock"),
        ({"clock": {"initial": 0.5}}, "clock.initial"),
        ({"clock": {"initial": 5, "increment": 604_801}}, "clock.increment"),
    ],
)
def test_bad_terms_are_refused_by_field(ada, terms, field):
    refusal = ada.post("/v1/matches", {"game": "sumo", "bot": "random"} | terms, 422)
    assert list(refusal["errors"]) == [field]


def test_a_revoked_token_that_the_process_remembers_neither_acts_nor_learns(
    server, monkeypatch, ada, bob
):
    id = challenge(ada, bob, "face-to-face")
    mover, other = mover_first(id, ada, bob)
    match = mover.match(id)
    # As when another process revokes it.
    monkeypatch.setattr(server.context.recent_tokens, "forget", lambda _hash: None)
    mover.delete(f"/v1/me/tokens/{mover.get('/v1/me/tokens')['items'][0]['id']}")
    assert tokens.recall(server.context, mover.token)
    mover.act(match, expect="unauthorized")
    mover.act(match, {"type": "end_turn"}, expect="unauthorized")
    mover.act(match | {"version": 9}, expect="unauthorized")
    assert other.match(id)["version"] == 1


def test_a_revoked_token_no_longer_names_the_account_that_pays(server, ada):
    token_id = ada.get("/v1/me/tokens")["items"][0]["id"]
    assert tokens.recall(server.context, ada.token)
    ada.delete(f"/v1/me/tokens/{token_id}")
    assert tokens.recall(server.context, ada.token) is None


def test_an_action_is_judged_on_the_stored_state_and_not_a_remembered_one(server, ada, bob):
    id = challenge(ada, bob, "face-to-face")
    mover, _ = mover_first(id, ada, bob)
    match, state = mover.match(id), json.loads(server.redis.hget(key("match", id), "state"))
    own = state["players"][match["seat"]]
    own["hand"], own["deck"][:6] = sorted(own["deck"][:6]), own["hand"]
    other = json.dumps(state).encode()
    server.redis.hset(key("match", id), mapping={"state": other, "digest": digest(other)})
    mover.act(match, expect="illegal_action")


def test_an_action_is_one_command_to_redis_and_none_to_the_database(server, ada, bob, monkeypatch):
    id = challenge(ada, bob)
    mover, _ = mover_first(id, ada, bob)
    mover.act(mover.match(id))  # Which loads the script.
    mover, _ = mover_first(id, ada, bob)
    match, sent, send = mover.match(id), [], server.redis._in_turn
    monkeypatch.setattr(server.redis, "_in_turn", lambda *a, **k: sent.append(a) or send(*a, **k))
    monkeypatch.setattr(server.context, "engine", None)
    mover.act(match)
    assert len(sent) == 1
