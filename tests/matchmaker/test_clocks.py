import json

import pytest

from tachiai_matchmaker.model.times import now_ms
from tachiai_matchmaker.stores.redis.scripts import FORMAT, key
from tachiai_shared.games.registry import GAMES
from tests.harness.waiting import wait_until
from tests.matchmaker.driving import advance, challenge, mover_first, verified_record


def test_only_the_movers_clock_runs_and_a_whole_decision_earns_the_increment(server, ada, bob):
    id = challenge(ada, bob, "face-to-face", clock="blitz")
    mover, _ = mover_first(id, ada, bob)
    server.pass_time(10.5)
    match = mover.match(id)
    seat = match["seat"]
    for _ in range(2):
        assert (match["clock"]["remaining"][seat], match["clock"]["remaining"][1 - seat]) == (
            109.5,
            120,
        )
        plays = [action for action in match["legal_actions"] if action["pile"] == "own_up"]
        match = mover.act(match, min(plays, key=lambda play: play["card"]))
    mover.act(match, {"type": "end_turn"})
    server.pass_time(1)
    remaining = mover.match(id)["clock"]["remaining"]
    assert (remaining[seat], remaining[1 - seat]) == (112.5, 119)


def test_a_clock_runs_out_while_nobody_is_asking(server, ada, bob):
    id = server.rated_match(ada, bob)
    mover, other = mover_first(id, ada, bob)
    server.pass_time(599.9)
    assert server.redis.zcard(key("unsettled")) == 0
    server.pass_time(0.1)
    server.settle()
    assert (mover.rating()["rating"], other.rating()["rating"]) == (1338, 1662)
    match = mover.match(id)
    assert match["result"] == {"winners": [1 - match["seat"]], "reason": "timeout"}
    assert match["clock"]["remaining"][match["seat"]] == 0
    verified_record(mover, id)


def test_an_action_past_the_deadline_is_refused_though_no_tick_has_come(server, ada, bob):
    id = challenge(ada, bob, clock={"initial": 5})
    mover, _ = mover_first(id, ada, bob)
    match = mover.match(id)
    advance(server.redis, 5)
    assert mover.act(match, expect=409)["match"]["result"]["reason"] == "timeout"


def test_a_queued_match_that_one_seat_never_fetches_aborts_unrated(server, anyone, ada, bob):
    ada.queue()
    id = bob.queue()["match"]
    bob.match(id), anyone.match(id), ada.get("/v1/me"), ada.get("/v1/matches?player=ada")
    server.pass_time(29.9)
    assert bob.match(id)["status"] == "live"
    server.pass_time(0.1)
    match = bob.match(id)
    assert (match["status"], match["abort_reason"], match["rated"]) == ("aborted", "no_show", False)
    assert bob.events(id)[-1]["type"] == "match_aborted"
    assert verified_record(bob, id)["result"] is None
    assert ada.rating()["games"] == bob.rating()["games"] == 0
    ada.queue(expect=201)


def test_any_answer_that_shows_a_seat_its_cards_rules_an_abort_out(server, ada, bob):
    ada.queue()
    id = bob.queue()["match"]
    ada.events(id)
    bob.act({"id": id, "version": 99}, {"type": "pass"}, expect="stale_version")
    server.pass_time(60)
    assert ada.match(id)["status"] == "live"


def test_acting_without_fetching_is_showing_up(server, anyone, ada, bob):
    ada.queue("face-to-face")
    id = bob.queue("face-to-face")["match"]
    watched = anyone.match(id)
    movers_id = server.redis.hget(key("match", id), f"player{watched['to_move']}").decode()
    mover, other = (ada, bob) if movers_id == ada.id else (bob, ada)
    state = GAMES["face-to-face"].load(json.loads(server.redis.hget(key("match", id), "state")))
    mover.act(watched, state.legal_actions()[0])
    other.match(id)
    server.pass_time(60)
    assert anyone.match(id)["status"] == "live"


def tick(server, ms_since_last):
    server.redis.hset(key("time"), "ticked_at", now_ms() - ms_since_last, {"format": FORMAT})
    server.context.deadlines.tick()
    return [float(value) for value in server.redis.hmget(key("time"), "now", "held_until")]


def test_service_time_skips_a_gap_and_then_holds_still(server):
    before = now_ms()
    now, held_until = tick(server, 3_600_000)
    assert now == 300  # As far as it had coasted.
    assert before + 10_000 <= held_until <= now_ms() + 10_000
    server.redis.hset(key("time"), "held_until", now_ms() + 3_600_000)
    assert tick(server, 500)[0] == 300


def test_service_time_follows_real_time_between_ticks(server):
    def counted():
        server.redis.delete(key("time"))
        now, held_until = tick(server, 500)
        return not held_until and now  # A stall of this test itself would be a gap.

    assert 500 <= wait_until(counted) <= 2000


@pytest.mark.parametrize(("ago", "held"), [(400, 0), (5000, 0), (-5000, 0), (100, 60_000)])
def test_a_plain_read_and_a_script_agree_on_the_clocks(server, ada, bob, ago, held):
    id = challenge(ada, bob)
    mover_first(id, ada, bob)
    stored = {"now": 7000, "ticked_at": now_ms() - ago, "held_until": now_ms() + held - 9000}
    server.redis.hset(key("time"), mapping=stored | {"format": FORMAT})
    clock = ada.match(id)["clock"]
    assert clock == ada.get("/v1/me")["matches"][0]["clock"]
    assert min(clock["remaining"]) == (593 if held or ago < 0 else 592.7)
    assert clock.get("stopped", False) == bool(held or ago > 2000)
