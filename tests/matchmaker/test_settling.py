import time
from concurrent.futures import ThreadPoolExecutor
from threading import Barrier

import pytest

from tachiai_matchmaker import admin
from tachiai_matchmaker.model.match import Player
from tachiai_matchmaker.model.times import DAY, now_ms, rfc3339
from tachiai_matchmaker.play import settlement
from tachiai_matchmaker.stores.redis.scripts import key
from tests.matchmaker.driving import challenge, play_out


def snapshot(redis):
    return {name: redis.dump(name) for name in redis.keys()}  # noqa: SIM118


def restore(redis, saved):
    redis.flushall()
    for name, value in saved.items():
        redis.restore(name, 0, value)


def test_a_crash_between_sql_and_redis_rates_a_match_once(server, ada, bob):
    id = server.rated_match(ada, bob)
    server.context.matches.resign(id, 0)
    before_settling = snapshot(server.redis)
    settled = ada.match(id)
    restore(server.redis, before_settling)
    server.settle()
    assert ada.match(id) == settled
    assert ada.rating()["games"] == 1


def test_matches_of_one_player_that_settle_together_all_count(server, anyone, ada):
    ids = [server.rated_match(ada, anyone.sign_up()) for _ in range(4)]
    for id in ids:
        server.context.matches.resign(id, ada.match(id)["seat"])
    with ThreadPoolExecutor(8) as pool:
        list(pool.map(lambda id: settlement.settle(server.context, id), ids * 2))
    changes = [match["players"][match["seat"]]["rating_change"] for match in map(ada.match, ids)]
    assert (ada.rating()["games"], ada.rating()["rating"]) == (4, 1500 + sum(changes))


def test_a_restored_copy_of_a_match_that_sql_has_settled_is_dropped(server, ada, bob):
    going_on, ending = challenge(ada, bob), server.rated_match(ada, bob)
    backup = snapshot(server.redis)
    ended = ada.resign(ending)
    restore(server.redis, backup)
    settlement.drop_settled_copies(server.context)
    assert ada.match(ending) == ended
    assert [match["id"] for match in ada.get("/v1/me")["matches"]] == [going_on]


def test_a_match_that_cannot_be_settled_holds_up_no_other(server, ada, bob):
    broken, sound = challenge(ada, bob), challenge(ada, bob)
    for age, id in enumerate((broken, sound)):
        server.context.matches.resign(id, 0)
        server.redis.zadd(key("unsettled"), {id: age - 1000})
    server.redis.rpush(key("match", broken, "log"), "no JSON")
    settlement.settle_waiting(server.context)
    assert server.context.matches.transcript(sound) is None
    assert server.redis.zrange(key("unsettled"), 0, -1) == [broken.encode()]


def test_nothing_stays_in_redis_for_good_once_matches_are_over(server, anyone, ada, bob, eve):
    play_out(server.rated_match(ada, bob), ada, bob)
    ada.resign(challenge(ada, bob))
    ada.queue(bot_after=0, key="k"), bob.queue(), eve.delete("/v1/me")
    ada.post("/v1/matches", {"game": "sumo", "bot": "random"})
    ada.post("/v1/challenges", {"game": "sumo", "opponent": "bob"})
    server.pass_time(24 * 3600)
    server.settle()
    lives = {name.decode(): server.redis.ttl(name) for name in server.redis.scan_iter()}
    lasting = {name for name, seconds in lives.items() if not 0 <= seconds <= 3600}
    assert lasting == {key("time"), key("last-created"), key("waits", "sumo", "rapid")}


def test_a_match_that_does_not_count_says_why(server, ada, bob):
    for number in range(7):
        match = (ada, bob)[number % 2].resign(server.rated_match(ada, bob))
        reasons = {player["unrated_reason"] for player in match["players"]}
        assert reasons == {None if number < 6 else "provisional_opponents"}
    assert [player["rating_change"] for player in match["players"]] == [0, 0]
    assert ada.rating()["rating"] + bob.rating()["rating"] == pytest.approx(3000, abs=1)


def test_a_restored_live_match_changes_no_rating(server, ada, bob):
    id, _ = server.rated_match(ada, bob), challenge(ada, bob)
    assert admin.unrate_live_matches(server.settings) == [id]
    match = ada.resign(id)
    assert not match["rated"]
    assert {player["unrated_reason"] for player in match["players"]} == {"restored"}
    assert ada.rating()["games"] == 0


def test_an_ended_match_waits_for_the_job_in_service_time(server, ada, bob):
    server.context.matches.resign(challenge(ada, bob), 0)
    for seconds, left in ((0, 1), (1, 0)):
        server.pass_time(seconds)
        settlement.settle_waiting(server.context)
        assert server.redis.zcard(key("unsettled")) == left


def test_a_wrong_reading_of_the_wall_clock_dates_no_later_match(server, ada, bob):
    server.redis.set(key("last-created"), (now_ms() + 100 * DAY) * 1000)
    assert ada.match(challenge(ada, bob))["created_at"] < rfc3339(now_ms() + 1000)


def test_nobody_stays_online_for_a_wrong_reading_of_the_wall_clock(server, ada):
    presence, player = server.context.presence, Player(ada.id, ada.name, False)
    presence.note(player)
    presence.flush()
    server.redis.zincrby(key("seen", "people"), 100 * DAY, f"ada {ada.id}")
    assert presence.is_online(player)
    presence.flush()
    assert not presence.is_online(player)


def test_requests_that_see_a_match_end_together_read_its_course_once(server, monkeypatch, ada, bob):
    store, id = server.context.matches, challenge(ada, bob)
    store.resign(id, 0)
    (ended, _), read, reads, lined_up = store.find(id, None), store.course, [], Barrier(8)

    def slow_read(id):
        time.sleep(0.2)
        reads.append(course := read(id))
        return course

    def see(_):
        lined_up.wait()
        return settlement.settled_form(server.context, ended)

    monkeypatch.setattr(store, "course", slow_read)
    with ThreadPoolExecutor(8) as pool:
        assert all(match.is_settled for match in pool.map(see, range(8)))
    assert len(list(filter(None, reads))) == 1
