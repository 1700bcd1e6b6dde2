"""Scheduled evaluation."""

from datetime import UTC, datetime, timedelta
from random import Random

import pytest

from tachiai_matchmaker.model.match import Player
from tachiai_matchmaker.stores.redis.news import ANYTHING
from tachiai_matchmaker.tournaments.notices import Notices
from tachiai_matchmaker.tournaments.transaction import changing
from tachiai_shared.games.registry import GAMES
from tests.matchmaker.tournaments.on_paper import column

DAY = 86_400


@pytest.fixture
def bot(anyone):
    bot = anyone.sign_up("mybot", bot=True)
    bot.call("PATCH", "/v1/me", {"bot_version": "v1"})
    return bot


def nightly(hall, bot, games=2, **terms):
    hour = (datetime.now(UTC) + timedelta(hours=1)).isoformat()
    asked = {"entrants": ["mybot", "steady"], "games": games, "repeat": "daily", "starts_at": hour}
    return hall.create("gauntlet", by=bot, **asked | terms)


def scoring(share, seed):
    rng = Random(seed)
    return lambda names: "steady" if rng.random() < share else "mybot"


def time_of(run):
    return datetime.fromisoformat(run["starts_at"])


def notices(hall, bot):
    """What its stream opens with."""
    events = Notices(hall.context, Player(bot.id, bot.name, True)).events([ANYTHING])
    return [event["tournament"] for event in events]


def test_each_run_starts_at_its_hour_and_makes_the_next(hall, bot):
    first = nightly(hall, bot)
    assert hall.read(first, after_seconds=3500)["status"] == "open"
    first = hall.read(first, after_seconds=101)
    second = hall.read(first["next"])
    assert (first["status"], second["status"], second["previous"]) == (
        "running",
        "open",
        first["id"],
    )
    assert time_of(second) - time_of(first) == timedelta(days=1)
    assert list(column(second, "entry").items()) == [("mybot", "joined"), ("steady", "joined")]
    bot.post(f"/v1/tournaments/{second['id']}/start", expect="previous_run_unfinished")
    assert hall.read(second, after_seconds=DAY)["status"] == "open"
    hall.play_out(first)
    assert hall.read(second)["status"] == "running"


def test_runs_missed_while_the_server_was_off_happen_once(hall, bot):
    first = nightly(hall, bot)
    assert hall.read(first, after_seconds=5.5 * DAY)["delay"]["reason"] == "entrants"
    first = hall.play_out(hall.read(first, after_seconds=61))
    second = hall.read(first["next"])
    assert (second["status"], time_of(second) - time_of(first)) == ("open", timedelta(days=6))
    assert len(bot.get(f"/v1/tournaments?series={first['id']}")["items"]) == 2


def test_a_weakened_version_is_flagged_and_an_unchanged_one_is_not(hall, bot):
    run = hall.play_out(hall.read(nightly(hall, bot, 40), 3601), scoring(0.85, 1))
    assert column(run, "elo")["steady"] == GAMES["sumo"].ratings["steady"]
    low, high = column(run, "elo_interval")["mybot"]
    assert low < column(run, "elo")["steady"] + 301 < high  # What 85% comes to.
    run = hall.play_out(hall.read(run["next"], DAY), scoring(0.85, 2))
    assert run["regressions"] == []

    bot.call("PATCH", "/v1/me", {"bot_version": "v2"})
    run = hall.play_out(hall.read(run["next"], DAY), scoring(0.35, 3))
    (found,) = run["regressions"]
    assert (found["bot"], found["opponent"], found["games"]) == ("mybot", "steady", 40)
    assert found["score"] < 0.5 < found["baseline"]
    versions = {it["bot_version"] for past in run["history"] for it in past["ratings"]}
    assert ("v1" in versions, column(run, "bot_version")["mybot"]) == (True, "v2")
    report = bot.http.get(f"/v1/tournaments/{run['id']}/report.html").text
    assert all(text in report for text in ("mybot has become weaker", ">v1<", 'class="cross"'))
    assert [it["regressions"] for it in notices(hall, bot) if it["id"] == run["id"]] == [[found]]


def test_an_invitation_alone_brings_no_regressions(hall, anyone, bot):
    guest = anyone.sign_up("guest")
    run = nightly(hall, bot, entrants=["mybot", "steady", "guest"])
    found = {"bot": bot.id, "opponent": None}
    with changing(hall.context) as change, change.of(run["id"]) as tournament:
        tournament.regressions = [found]
    assert [len(notices(hall, it)[0]["regressions"]) for it in (bot, guest)] == [1, 0]


def test_an_offline_bot_is_absent_and_not_weak_and_its_repeat_stops(hall, server, bot):
    run = hall.play_out(hall.read(nightly(hall, bot, 20), 3601), scoring(1, 0))
    for night in range(3):
        run = hall.read(run["next"], DAY)
        assert run["status"] == "running"
        while live := hall.live(run):
            for id, names in live.items():
                if names[server.anyone.match(id)["to_move"]] == "steady":  # It has no worker.
                    hall.context.matches.abort(id)
            server.pass_time(31)
        run = hall.read(run)
        (row,) = [row for row in run["standings"] if row["name"] == "mybot"]
        assert (row["entry"], row["games"], row["forfeits"], row["elo"]) == ("absent", 0, 20, None)
        assert (run["status"], run["regressions"]) == ("finished", [])
        assert run["stop_reason"] == ("entrants_absent" if night == 2 else None)
    assert "mybot was absent" in bot.http.get(f"/v1/tournaments/{run['id']}/report.html").text
    last = hall.read(run["next"], 3600)
    assert (last["status"], last["stop_reason"], last["next"]) == (
        "cancelled",
        "entrants_absent",
        None,
    )
    assert {it["stop_reason"] for it in notices(hall, bot)} == {"entrants_absent"}


def test_a_repeat_that_nobody_joins_stops_too(hall, bot):
    run = nightly(hall, hall.boss)
    reasons = []
    while run["status"] == "open":
        hall.read(run, DAY)
        run = hall.read(run, 61)
        reasons.append(run["stop_reason"])
        run = hall.read(run["next"])
    assert reasons == ["too_few_entrants", "too_few_entrants", "entrants_absent"]


def test_one_who_joins_late_is_in_the_next_run_and_one_who_left_early_is_not(hall, bot, ada, bob):
    first = nightly(hall, bot, open=True)
    for verb in ("join", "leave"):
        ada.post(f"/v1/tournaments/{first['id']}/{verb}")
    first = hall.read(first, 3601)
    bob.post(f"/v1/tournaments/{first['id']}/join")
    assert set(column(hall.read(first["next"]), "entry")) == {"mybot", "steady", "bob"}


def test_cancelling_any_earlier_run_ends_the_repeat(hall, bot):
    first = hall.play_out(hall.read(nightly(hall, bot), 3601))
    second = hall.read(first["next"], DAY)
    assert bot.delete(f"/v1/tournaments/{first['id']}")["status"] == "finished"
    third = hall.read(second["next"], 2 * DAY)
    assert (hall.read(second)["status"], third["status"], third["next"]) == (
        "cancelled",
        "cancelled",
        None,
    )


def test_a_repeat_ends_with_its_organisers_account(hall, bot):
    first = nightly(hall, bot)
    bot.delete("/v1/me")
    assert (hall.read(first, 2 * DAY)["status"], hall.read(first)["next"]) == ("cancelled", None)
