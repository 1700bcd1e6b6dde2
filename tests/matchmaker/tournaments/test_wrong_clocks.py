"""Tournaments under a wall clock that is set wrong, and a service time that starts anew."""

from datetime import UTC, datetime, timedelta

import pytest

from tachiai_matchmaker.model.times import SteadyClock
from tachiai_matchmaker.tournaments import organiser_actions

DAY = 86_400


def in_an_hour():
    return (datetime.now(UTC) + timedelta(hours=1)).isoformat()


def restart(hall):
    hall.context.steady_clock = SteadyClock()


@pytest.mark.parametrize("system", ["swiss", "round-robin"])
@pytest.mark.parametrize("error", [-3600, 3600])
def test_a_break_lasts_ten_seconds_whatever_the_wall_clock_says(hall, ada, bob, system, error):
    terms = {"rounds": 2} if system == "swiss" else {"games": 2}
    night = hall.play(hall.started([ada, bob], system, **terms))
    hall.wall_error = error
    restart(hall)
    assert hall.live(hall.read(night, after_seconds=9)) == {}
    assert len(hall.live(hall.read(night, after_seconds=2))) == 1


def test_a_break_ends_although_redis_has_lost_service_time(hall, server, ada, bob):
    server.pass_time(DAY)
    night = hall.play(hall.started([ada, bob], rounds=2))
    server.redis.flushall()
    assert len(hall.live(hall.read(night, after_seconds=11))) == 1


@pytest.mark.parametrize("starts_then", [False, True])
def test_one_wrong_reading_cancels_and_skips_nothing(hall, monkeypatch, starts_then):
    monkeypatch.setattr(organiser_actions, "MADE_IN_A_DAY", organiser_actions.Quota("daily", 4, ""))
    nightly = {"entrants": ["random", "steady"], "starts_at": in_an_hour(), "repeat": "daily"}
    made = [hall.create(), hall.create(starts_at=in_an_hour()), hall.create(**nightly)]
    hall.wall_error = 100 * DAY
    if starts_then:
        restart(hall)
    hall.read(hall.create(), after_seconds=27)
    hall.wall_error = 0
    for _ in range(3):
        later = [hall.read(each, after_seconds=30) for each in made]
    assert [(it["status"], it["delay"]) for it in later] == [("open", None)] * 3

    following = hall.read(hall.read(made[2], after_seconds=3600)["next"])
    starts = [datetime.fromisoformat(it["starts_at"]) for it in (made[2], following)]
    assert starts[1] - starts[0] == timedelta(days=1)
    hall.skipped += DAY
    for _ in range(4):
        hall.create()


def test_a_repeat_that_is_started_by_hand_during_a_wrong_reading_keeps_its_hour(hall):
    made = hall.create(entrants=["random", "steady"], starts_at=in_an_hour(), repeat="weekly")
    hall.wall_error = 100 * DAY
    following = hall.read(hall.boss.post(f"/v1/tournaments/{made['id']}/start")["next"])
    starts = [datetime.fromisoformat(it["starts_at"]) for it in (made, following)]
    assert starts[1] - starts[0] == timedelta(days=7)


def test_a_clock_that_is_set_for_good_is_followed(hall):
    made = hall.create(entrants=["random", "steady"], starts_at=in_an_hour())
    hall.wall_error = 3600
    assert hall.read(made, after_seconds=110)["status"] == "open"
    assert hall.read(made, after_seconds=11)["status"] == "running"
