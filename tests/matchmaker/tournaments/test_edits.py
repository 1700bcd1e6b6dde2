"""An organiser changes a tournament, sets its break, and pauses it."""

from datetime import UTC, datetime, timedelta

import pytest

from tachiai_matchmaker.tournaments import runner
from tests.matchmaker.tournaments.on_paper import column, url

DAY = 86_400


def in_hours(hours):
    return (datetime.now(UTC) + timedelta(hours=hours)).isoformat()


def seconds_left(hall, time):
    return datetime.fromisoformat(time).timestamp() - hall.context.steady_clock.now_ms() / 1000


def test_only_what_has_not_happened_can_change_and_a_refusal_changes_nothing(hall, ada, bob):
    night = hall.started([ada, bob], rounds=3, games=1)
    hall.play(night)
    assert hall.read(night, 11)["round"] == 2
    assert hall.edit(night, "forbidden", by=ada, name="Mine")["reason"] == "not_organiser"
    refused = hall.edit(night, "invalid_request", name="Other", rounds=1)
    assert (refused["reason"], refused["least"]) == ("rounds_begun", 2)
    hall.edit(night, "invalid_request", rounds=None)
    hall.edit(night, "tournament_started", starts_at=in_hours(1))
    for bad in ({"break_seconds": 3601}, {"name": " "}, {"paused": None}, {"games": 2}):
        assert list(hall.edit(night, "invalid_request", **bad)["errors"]) == list(bad)
    assert hall.edit(night, starts_at=None)["name"] == "Friday club"
    edited = hall.edit(night, name="Short night", rounds=2, open=False)
    assert (edited["name"], edited["rounds"], edited["open"]) == ("Short night", 2, False)
    assert hall.play(night)["status"] == "finished"
    hall.edit(night, "tournament_over", name="Too late")


def test_a_refusal_has_a_reason_and_the_values_to_word_it(hall, ada):
    def refusal(code, *arguments, **terms):
        found = hall.create(*arguments, expect=code, **terms)
        return found["reason"], found.get("player") or found.get("most")

    assert refusal("invalid_request", entrants=["ada", "ADA"]) == ("named_twice", "ADA")
    assert refusal("not_found", entrants=["nobody"]) == ("no_player", "nobody")
    assert refusal("invalid_request", rounds=7, games=3) == ("too_many_games", 20)
    crowd = {"games": 5000, "entrants": ["ada", "greedy", "random"]}
    assert refusal("invalid_request", "gauntlet", **crowd) == ("too_many_entrants", 2)
    assert hall.edit(hall.create("gauntlet"), "invalid_request", rounds=2)["reason"] == "not_swiss"
    assert hall.edit(hall.create(games=3), "invalid_request", rounds=7)["most"] == 20


def test_a_start_can_be_moved_or_taken_away_however_old_the_tournament_is(hall):
    night = hall.create(entrants=["greedy", "random"], starts_at=in_hours(24 * 40))
    hall.read(night, 35 * DAY)
    hall.edit(night, starts_at=None)
    hall.read(night, 6 * DAY)
    assert hall.read(night, 61)["status"] == "open"
    assert hall.edit(night, starts_at=in_hours(0))["status"] == "running"


def test_later_runs_take_the_title_door_and_break_but_not_tonights_rounds_or_pause(hall, ada, bob):
    night = hall.started([ada, bob], rounds=5, repeat="weekly")
    hall.edit(night, name="Club", open=False, break_seconds=60, rounds=2, paused=True)
    moved = hall.edit(hall.read(night["next"]), starts_at=in_hours(1))
    terms = [moved[name] for name in ("name", "open", "break_seconds", "rounds", "paused")]
    assert terms == ["Club", False, 60, 5, False]
    hall.edit(night, rounds=1)
    assert hall.play(night)["status"] == "finished"
    after = hall.read(hall.read(moved, 3601)["next"])
    hours = [datetime.fromisoformat(run["starts_at"]) for run in (moved, after)]
    assert abs(hours[1] - hours[0] - timedelta(days=7)) < timedelta(seconds=1)


@pytest.mark.parametrize("system", ["swiss", "round-robin"])
def test_a_break_under_way_takes_the_new_length_but_never_ends_unannounced(hall, ada, bob, system):
    night = hall.started([ada, bob], system, **{"rounds" if system == "swiss" else "games": 3})
    hall.play(night)
    hall.edit(night, break_seconds=600)
    hall.read(night, 300)
    assert hall.live(night) == {}
    assert 280 < seconds_left(hall, ada.get("/v1/me")["tournaments"][0]["next_at"]) <= 300
    hall.edit(night, break_seconds=60)
    assert hall.live(night) == {}
    hall.read(night, 11)
    assert len(hall.live(night)) == 1


def test_a_pause_lets_matches_end_starts_none_and_gives_notice_of_its_end(hall, ada, bob):
    night = hall.started([ada, bob], rounds=2)
    assert hall.edit(night, paused=True)["delay"] == {"reason": "paused", "until": None}
    assert sum(column(hall.play(night), "points").values()) == 1
    assert (hall.read(night, 3600)["round"], hall.live(night)) == (1, {})
    resumed = hall.edit(night, paused=False)
    assert (resumed["round"], resumed["delay"]["reason"]) == (1, "break")
    assert (hall.read(night, 11)["round"], len(hall.live(night))) == (2, 1)


def test_one_who_misses_a_match_during_a_pause_plays_it_afterwards(hall, ada, bob):
    night = hall.started([ada, bob], rounds=1)
    hall.edit(night, paused=True)
    waiting = hall.miss(night, ada)
    assert (column(waiting, "entry")["bob"], column(waiting, "forfeits")["bob"]) == ("joined", 0)
    hall.edit(night, paused=False)
    hall.read(night, 11)
    assert column(hall.play(night), "games") == {"ada": 1, "bob": 1}


def test_a_match_that_was_about_to_start_waits_for_the_end_of_a_pause(hall, ada, bob):
    night = hall.create(entrants=["boss", "greedy"])
    hall.boss.post(url(night, "/start"))
    hall.edit(night, paused=True)
    runner.step(hall.context, night["id"])
    assert hall.boss.get("/v1/me")["matches"] == []
    assert not hall.edit(night, paused=False)["waits_for_room"]
    assert len(hall.live(night)) == 1


@pytest.mark.parametrize("system", ["swiss", "round-robin"])
def test_a_paused_tournament_does_not_end_for_want_of_entrants(hall, ada, bob, system):
    night = hall.started([ada, bob], system, **{"rounds" if system == "swiss" else "games": 3})
    assert hall.miss(night, ada)["delay"]["reason"] == "entrants"
    hall.edit(night, paused=True)
    hall.read(night, 3600)
    assert hall.edit(night, paused=False)["delay"]["reason"] == "entrants"
    hall.invite(night, "bob")
    hall.read(night, 11)
    assert len(hall.live(night)) == 1


def test_a_pause_of_a_day_ends_the_run_as_it_stands_and_the_repeat_goes_on(hall, ada, bob):
    night = hall.started([ada, bob], "round-robin", games=3, repeat="weekly")
    hall.play(night)
    hall.edit(night, paused=True)
    assert hall.read(night, DAY - 60)["status"] == "running"
    ended = hall.read(night, 61)
    assert (ended["status"], ended["stop_reason"]) == ("finished", "long_pause")
    assert (ended["paused"], column(ended, "forfeits")) == (False, {"ada": 0, "bob": 0})
    assert hall.read(night["next"], 6 * DAY)["status"] == "running"


def test_a_pause_holds_a_start_until_the_organiser_starts_it_or_for_a_day(hall):
    terms = {"entrants": ["greedy", "random"], "starts_at": in_hours(48)}
    held, forgotten = (hall.edit(hall.create(**terms), paused=True) for _ in range(2))
    assert hall.read(held, 2 * DAY + 3600)["status"] == "open"
    started = hall.boss.post(url(held, "/start"))
    assert (started["status"], started["paused"]) == ("running", False)
    assert hall.read(forgotten, DAY)["stop_reason"] == "long_pause"
