"""Races that other game servers have lost, tried across two processes."""

import time
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from random import Random

import pytest

from tachiai_matchmaker.play import settlement
from tachiai_matchmaker.stores.redis.scripts import key
from tests.harness.waiting import wait_until
from tests.matchmaker.driving import TAG, challenge, mover_first, streamed_events, verified_record
from tests.system.matchmaker.cluster import together


def sender(player, match, action):
    body = {"version": match["version"], "actions": [action]}
    return partial(player.send, "POST", f"/v1/matches/{match['id']}/actions", body)


def after(seconds, call):
    """Staggers a race, so that each side wins it at times."""
    return lambda: (time.sleep(seconds), call())[1]


def head_starts(outcomes, wanted, rounds):
    """Seconds by which to delay each side of a race, for so many rounds and until it has had every
    wanted outcome. The caller adds each to `outcomes`. Further rounds stagger the sides more."""
    rng = Random(3)
    for number in range(rounds + 60):
        if number >= rounds and outcomes == wanted:
            return
        most = 0.01 * (1 + max(0, number - rounds))
        yield [rng.uniform(0, most) for _ in wanted]
    assert outcomes == wanted


def test_an_account_that_queues_twice_at_once_has_one_ticket(cluster):
    (player,) = cluster.players(1)
    for _ in range(20):
        tickets = together(*(way.queue for way in cluster.both_ways(player) * 2))
        assert all(ticket == tickets[0] for ticket in tickets)
        assert player.delete(f"/v1/tickets/{tickets[0]['id']}")["status"] == "cancelled"
    assert player.get("/v1/me")["matches"] == []


def test_a_join_sent_again_after_pairing_leaves_a_third_player_waiting(cluster):
    ada, bob, eve = cluster.players(3)
    ticket, id = ada.queue(), bob.queue()["match"]
    third = eve.queue()
    for way in cluster.both_ways(ada):
        assert way.queue(expect=200) == ticket | {"status": "matched", "match": id}
    assert eve.ticket(third)["status"] == "waiting"


@pytest.mark.parametrize("rounds", [20, pytest.param(200, marks=pytest.mark.slow)])
def test_a_ticket_is_either_cancelled_or_matched(cluster, rounds):
    (ada, bob), outcomes = cluster.players(), set()
    for delays in head_starts(outcomes, {200, 409}, rounds):
        for player in (ada, bob):
            cluster.redis.hdel(key("player", player.id), "last_opponent")
        ticket = ada.queue()
        cancel = partial(ada.send, "DELETE", f"/v1/tickets/{ticket['id']}")
        cancelled, joined = together(*map(after, delays, (cancel, bob.queue)))
        outcomes.add(cancelled.status_code)
        if cancelled.status_code == 200:
            assert cancelled.json()["status"] == "cancelled"
            assert bob.delete(f"/v1/tickets/{joined['id']}")["match"] is None
        else:
            assert cancelled.json()["code"] == "already_matched"
            id = cancelled.json()["ticket"]["match"]
            assert bob.ticket(joined)["match"] == id
            ada.events(id), bob.events(id)


def test_a_client_that_goes_away_costs_nobody_a_rating(cluster):
    gone, paired_and_gone, present = cluster.players(3)
    ticket = gone.queue("face-to-face")
    paired_and_gone.queue()
    id = present.match(present.queue()["match"])["id"]
    cluster.pass_time(31)
    wait_until(lambda: not cluster.redis.exists(key("match", id)), "the match to be settled")
    assert gone.ticket(ticket)["status"] == "expired"
    assert present.match(id)["status"] == "aborted"
    assert present.rating()["games"] == paired_and_gone.rating()["games"] == 0


def test_of_many_requests_for_one_version_one_is_applied(cluster):
    players = cluster.players()
    id = challenge(*players, "face-to-face")
    mover, _ = mover_first(id, *players)
    ways, first = cluster.both_ways(mover), mover.match(id)
    lowest = min(first["legal_actions"], key=lambda play: (play["pile"] != "own_up", play["card"]))
    answers = together(*(sender(way, first, lowest) for way in ways * 10))
    assert {(one.status_code, one.json()["version"]) for one in answers} == {(200, 2)}

    second = mover.match(id)
    rivals = second["legal_actions"][:2] * 5
    answers = together(*(sender(ways[n // 2 % 2], second, play) for n, play in enumerate(rivals)))
    mover.resign(id)
    actions = verified_record(mover, id)["actions"]
    assert (len(actions), actions[0]) == (2, lowest)
    for play, answer in zip(rivals, answers, strict=True):
        if play == actions[1]:
            assert answer.status_code == 200
        else:
            assert (answer.json()["code"], answer.json()["match"]["version"]) == (
                "stale_version",
                3,
            )


def all_but_the_last_action(cluster, id, players):
    state, rng = cluster.state(id), Random(id)
    seated = sorted(players, key=lambda player: player.match(id)["seat"])
    for version in range(1, 10_000):
        mover, action = seated[state.to_move], rng.choice(state.legal_actions())
        state.apply(action)
        if state.result:
            return mover, action
        mover.act({"id": id, "version": version}, action)
    raise AssertionError("The game does not end")


@pytest.mark.slow
def test_a_last_action_a_resignation_and_a_timeout_give_one_result(cluster):
    rng = Random(9)
    for _ in range(5):
        players = cluster.players()
        id = cluster.rated_match(*players)
        mover, action = all_but_the_last_action(cluster, id, players)
        match, other = mover.match(id), players[mover is players[0]]
        acted, resigned, _ = together(
            sender(mover, match, action),
            after(rng.uniform(0, 0.003), partial(other.send, "POST", f"/v1/matches/{id}/resign")),
            after(rng.uniform(0, 0.01), partial(cluster.pass_time, 100_000)),
        )
        ended = mover.match(id)
        settlement.settle(cluster.context, id)
        reason = verified_record(mover, id)["result"]["reason"]
        assert acted.is_success == (reason not in ("resigned", "timeout"))
        assert resigned.is_success == (reason == "resigned")
        assert ended["version"] == match["version"] + 1
        for player in players:
            own = ended["players"][player.match(id)["seat"]]
            rating = player.rating()
            assert (rating["games"], rating["rating"]) == (1, 1500 + own["rating_change"])


def test_two_rated_matches_of_one_player_that_end_together_both_count(cluster):
    for _ in range(5):
        ada, bob, eve = cluster.players(3)
        ids = cluster.rated_match(ada, bob), cluster.rated_match(ada, eve)
        together(*map(partial, (way.resign for way in cluster.both_ways(ada)), ids))
        wait_until(lambda player=ada: player.rating()["games"] == 2, "both to count")
        own = [match["players"][match["seat"]] for match in map(ada.match, ids)]
        assert sorted(one["rating"] for one in own) == [1338, 1500]
        assert ada.rating()["rating"] == 1500 + sum(one["rating_change"] for one in own)


def test_an_action_at_the_deadline_is_in_time_or_it_is_not(cluster):
    players, outcomes = cluster.players(), set()
    for delays in head_starts(outcomes, {200, 409}, 20):
        id = challenge(*players, clock={"initial": 1000, "increment": 1000})
        mover, other = mover_first(id, *players)
        match = mover.match(id)
        with other.stream(id) as stream:
            sides = (
                sender(mover, match, match["legal_actions"][0]),
                partial(cluster.pass_time, 1000),
            )
            answer, _ = together(*map(after, delays, sides))
            outcomes.add(answer.status_code)
            next_event = next(event for event in streamed_events(stream) if event["version"] == 2)
        other.send("POST", f"/v1/matches/{id}/resign")
        record = verified_record(mover, id)
        timed_out = {"winners": [1 - match["seat"]], "reason": "timeout"}
        if answer.is_success:
            assert record["actions"] == match["legal_actions"][:1]
            assert timed_out not in (record["result"], next_event.get("result"))
        else:
            assert record["actions"] == []
            assert answer.json()["match"]["result"] == next_event["result"] == timed_out


def test_a_client_that_reconnects_learns_at_once_that_it_is_to_move(cluster):
    players = cluster.players()
    id = challenge(*players)
    mover, waiter = mover_first(id, *players)
    ways, known = cluster.both_ways(waiter), waiter.events(id)
    with ways[0].stream(id) as stream:
        events = streamed_events(stream)
        assert [next(events) for _ in known] == known
    match = mover.match(id)
    while match["legal_actions"]:
        match = mover.act(match)
    missed = waiter.events(id, len(known))
    with ways[1].stream(id, **{"Last-Event-ID": str(len(known))}) as stream:
        events = streamed_events(stream)
        assert [next(events) for _ in missed] == missed
    assert missed[-1]["to_move"] == 1 - match["seat"]


def test_news_in_one_process_wakes_every_kind_of_wait_in_the_other(cluster):
    ada, bob, _, newcomer = cluster.players(4)
    id, ticket = challenge(ada, bob), ada.queue()
    offer = ada.post("/v1/challenges", {"game": "sumo"})
    paths = (
        f"/v1/matches/{id}?after=1&",
        f"/v1/matches/{id}/events?after={len(ada.events(id))}&",
        f"/v1/me?after={ada.get('/v1/me')['version']}&",
        f"/v1/tickets/{ticket['id']}?",
        f"/v1/challenges/{offer['id']}?",
    )
    started = time.monotonic()
    unchanged = together(*(partial(ada.get, f"{path}wait=0.5") for path in paths))
    assert time.monotonic() - started >= 0.5

    def news(path, before):
        return wait_until(lambda: (answer := ada.get(f"{path}wait=30")) != before and answer)

    with ThreadPoolExecutor(len(paths)) as pool:
        waits = [pool.submit(news, *asked) for asked in zip(paths, unchanged, strict=True)]
        ada.get(f"{paths[0]}wait=0.2")
        bob.resign(id), newcomer.queue(), bob.post(f"/v1/challenges/{offer['id']}/accept")
        # Sooner than the 15 s after which a waiting request would read again by itself.
        match, events, me, ticket, offer = (wait.result(14) for wait in waits)
    assert (match["status"], events["items"][0]["type"]) == ("finished", "game_over")
    assert me["version"] > unchanged[2]["version"]
    assert offer["status"] == "accepted"
    assert ticket["status"] == "matched"


def test_a_revoked_token_loses_its_stream(cluster):
    ada, bob = cluster.players()
    id = challenge(ada, bob)
    with ada.stream(id) as stream:
        events = streamed_events(stream)
        known = ada.events(id)
        assert [next(events) for _ in known] == known
        ada.delete(f"/v1/me/tokens/{ada.get('/v1/me/tokens')['items'][0]['id']}")
        bob.resign(id)
        assert list(events) == []


def test_five_who_rush_for_three_seats_start_one_match(cluster):
    host, *guests = cluster.players(6)
    for _ in range(5):
        path = f"/v1/challenges/{host.post('/v1/challenges', {'game': TAG})['id']}"
        ways = [cluster.both_ways(guest)[n % 2] for n, guest in enumerate(guests)]
        answers = together(*(partial(way.send, "POST", f"{path}/accept") for way in ways))
        seated = {it.id for it, answer in zip(guests, answers, strict=True) if answer.is_success}
        (match,) = host.get("/v1/me")["matches"]
        assert {player["id"] for player in match["players"][1:]} == seated
        assert host.resign(host.get(path)["match"])["id"] == match["id"]
