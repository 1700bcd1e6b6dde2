"""Whole tournaments on paper, where thousands of mishaps cost nothing."""

from collections import Counter
from dataclasses import replace
from datetime import datetime
from random import Random
from zoneinfo import ZoneInfo

import pytest

from tachiai_matchmaker.model import delays, director, entries, schedule
from tachiai_matchmaker.model.director import Ending
from tachiai_matchmaker.model.match import Player
from tachiai_matchmaker.model.scores import ranking
from tachiai_matchmaker.model.times import DAY, Now
from tachiai_matchmaker.model.tournament import SYSTEMS
from tests.matchmaker.tournaments.on_paper import tournament_of

HOUR = DAY // 24
NOW = Now(1, 1)
ENDINGS = [
    *[Ending([0], "ring_out"), Ending([1], "ring_out")] * 4,
    Ending([], "draw"),
    Ending([0], "timeout"),
    Ending(None, "operator"),
    Ending(None, "no_show", [1]),
    Ending(None, "no_show", [0, 1]),
]


def advance(tournament, now=NOW):
    director.advance(tournament, now, lambda it: f"m{it.number}.{it.attempts}")
    return [fixture for fixture in tournament.fixtures if fixture.is_under_way]


def started(system, size, **terms):
    tournament = tournament_of(system, [f"p{number}" for number in range(size)], **terms)
    director.start(tournament, NOW)
    return tournament


def direct(tournament, rng, player, now):
    entrant = tournament.entrants.get(player.id)
    may_sit_out = entrant and entrant.is_in and tournament.conditions.is_swiss
    rng.choice(
        [
            lambda: entries.invite(tournament, player),
            lambda: entries.remove(tournament, player.id),
            lambda: may_sit_out and entries.sit_out(entrant),
            lambda: delays.set_paused(tournament, not tournament.is_paused, now),
            lambda: delays.set_break(tournament, rng.choice([0, 5, 200]), now),
        ]
    )()


@pytest.mark.parametrize("system", SYSTEMS)
def test_whatever_people_do_it_ends_and_nobody_has_more_matches_than_it_takes(system):
    for seed in range(60):
        rng, now = Random(seed), NOW
        tournament = started(system, rng.randint(2, 7), games=rng.randint(1, 3))
        players = [Player(f"p{number}", "", number % 2 == 0) for number in range(10)]
        for entrant, player in zip(tournament.entrants.values(), players, strict=False):
            entrant.player, entrant.concurrency = player, 3 if player.bot else 1
        for _ in range(5000):
            before = {it.match for it in tournament.fixtures}
            live = advance(tournament, now)
            assert not tournament.is_paused or before >= {it.match for it in live}
            if tournament.is_over:
                break
            busy = Counter(id for fixture in live for id in fixture.players)
            assert all(busy[id] <= it.concurrency for id, it in tournament.entrants.items())
            if rng.random() < 0.1:
                entries.join(tournament, rng.choice(players))
            elif rng.random() < 0.05:
                entries.leave(tournament, rng.choice(players).id)
            elif rng.random() < 0.1:
                direct(tournament, rng, rng.choice(players), now)
            elif tournament.is_paused and not live:
                delays.set_paused(tournament, False, now)
            elif live:
                director.enter_result(tournament, rng.choice(live), rng.choice(ENDINGS), now)
            else:
                assert 0 < tournament.due_service_ms - now.service_ms <= delays.PATIENCE_MS
                now = now._replace(service_ms=tournament.due_service_ms)
        assert tournament.is_over
        assert all(fixture.is_decided for fixture in tournament.fixtures)
        for pairing in tournament.pairings():
            assert len(pairing) == (tournament.conditions.games if pairing[0].second else 1)
        played = sum(fixture.was_played for fixture in tournament.fixtures)
        assert sum(score.games for score in ranking(tournament)) == 2 * played


@pytest.mark.parametrize("size", range(2, 12))
def test_a_round_robin_pairs_all_once_with_even_seats_and_all_playing_at_once(size):
    tournament = started("round-robin", size)
    for entrant in tournament.entrants.values():
        entrant.concurrency = 1
    assert len(advance(tournament)) == size // 2
    assert len(tournament.pairings()) == len(tournament.fixtures) == size * (size - 1) // 2
    firsts = Counter(fixture.first for fixture in tournament.fixtures)
    assert all(abs(2 * firsts[id] - (size - 1)) <= 1 for id in tournament.entrants)


def test_a_gauntlet_alternates_seats_and_spreads_its_first_entrant_over_the_others():
    tournament = started("gauntlet", 5, games=10)
    live = advance(tournament)
    assert Counter(id for it in live for id in it.players) == {"p0": 8} | {
        f"p{number}": 2 for number in range(1, 5)
    }
    for pairing in tournament.pairings():
        assert [it.first for it in pairing] == list(pairing[0].players) * 5


def test_a_fixture_that_is_always_aborted_is_given_up_with_no_points():
    tournament, ids = started("swiss", 2), set()
    while live := advance(tournament):
        ids.add(live[0].match)
        director.enter_result(tournament, live[0], Ending(None, "operator"), NOW)
    assert len(ids) == director.ATTEMPTS
    assert tournament.is_over
    assert [score.points for score in ranking(tournament)] == [0, 0]


@pytest.mark.parametrize(
    ("started_at", "next_at"),
    [
        pytest.param(0, DAY, id="on time"),
        pytest.param(-HOUR, DAY, id="by hand, a little early"),
        pytest.param(-20 * HOUR, 0, id="by hand, as an extra run"),
        pytest.param(3 * DAY + 23 * HOUR, 4 * DAY, id="after days with no server"),
    ],
)
def test_the_next_run_keeps_the_hour(started_at, next_at):
    hour = 100 * DAY
    run = tournament_of("gauntlet", "ab", repeat="daily", starts_ms=hour)
    assert entries.next_run(run, "next", hour + started_at).starts_ms == hour + next_at


def local_starts(first, zone, repeat, runs):
    """The starts of the runs after the first, on the clocks of Rome."""
    moment = datetime.fromisoformat(first)
    run = tournament_of("swiss", "ab", repeat=repeat, starts_ms=round(moment.timestamp() * 1000))
    run.conditions = replace(run.conditions, time_zone=zone)
    run.first_start = zone and schedule.local_time(moment, run.conditions)
    for _ in range(runs):
        run = entries.next_run(run, "next", run.starts_ms + 100)
        start = datetime.fromtimestamp(run.starts_ms / 1000, ZoneInfo("Europe/Rome"))
        yield f"{start:%d %H:%M%z}"


@pytest.mark.parametrize(
    ("first", "repeat", "later"),
    [
        ("2027-03-19T19:30Z", "weekly", ["26 20:30+0100", "02 20:30+0200"]),
        ("2027-10-22T20:30+02:00", "weekly", ["29 20:30+0200", "05 20:30+0100"]),
        # The clocks skip 02:30 on 28 March, and show it twice on 31 October.
        ("2027-03-27T02:30+01:00", "daily", ["28 03:30+0200", "29 02:30+0200"]),
        ("2027-03-28T02:30+01:00", "daily", ["29 02:30+0200", "30 02:30+0200"]),
        ("2027-10-30T02:30+02:00", "daily", ["31 02:30+0200", "01 02:30+0100"]),
        ("2027-10-31T02:30+01:00", "daily", ["01 02:30+0100", "02 02:30+0100"]),
    ],
)
def test_a_repeat_keeps_its_local_hour_when_the_clocks_change(first, repeat, later):
    assert list(local_starts(first, "Europe/Rome", repeat, 2)) == later


def test_a_repeat_with_no_zone_keeps_its_hour_in_utc():
    later = local_starts("2027-03-19T20:30+01:00", None, "weekly", 2)
    assert list(later) == ["26 20:30+0100", "02 21:30+0200"]


def evening(size, rounds, seed, no_shows=0.0, games=1):
    """A whole Swiss with results at random. Whoever misses a match is back for the next."""
    rng = Random(seed)
    tournament = tournament_of("swiss", [f"p{n}" for n in range(size)], games, rounds)
    tournament.id = f"t{seed}"
    director.start(tournament, NOW)
    while live := advance(tournament):
        for fixture in live:
            ending = Ending(rng.choice([[0], [1], [0], [1], []]), "ring_out")
            if rng.random() < no_shows:
                ending = Ending(None, "no_show", [rng.randrange(2)])
            director.enter_result(tournament, fixture, ending, NOW)
        for entrant in tournament.entrants.values():
            entrant.entry = "joined"
    assert tournament.round == rounds
    return tournament


@pytest.mark.parametrize("seeds", [3, pytest.param(40, marks=pytest.mark.slow)])
@pytest.mark.parametrize("size", range(3, 11))
def test_nobody_meets_twice_while_the_rounds_are_fewer_than_the_players(size, seeds):
    for rounds in range(2, size):
        for seed in range(seeds if size > 8 else 8 * seeds):
            met = Counter(frozenset(it.players) for it in evening(size, rounds, seed).fixtures)
            assert max(met.values()) == 1, (rounds, seed)


@pytest.mark.parametrize(("size", "rounds"), [(3, 5), (5, 4), (7, 5), (13, 6)])
def test_a_bye_goes_to_nobody_who_has_had_more_free_rounds_than_another(size, rounds):
    for seed in range(60):
        tournament = evening(size, rounds, seed, no_shows=0.2)
        free = dict.fromkeys(tournament.entrants, 0)
        for round in range(1, rounds + 1):
            games = [it for it in tournament.fixtures if it.round == round]
            assert free[games[-1].first] == min(free.values()), seed
            for game in games:
                for id in () if game.was_played else game.players:
                    free[id] += game.points_of(id)


def test_a_bye_is_worth_a_won_round():
    scores = ranking(evening(3, 1, seed=0, games=4))
    assert [score.points for score in scores if score.byes] == [4]
