import time
from types import SimpleNamespace

import pytest

from tachiai_matchmaker.model import times
from tachiai_matchmaker.play import erasure
from tachiai_matchmaker.stores.sql import tournament_lists
from tachiai_matchmaker.tournaments import runner
from tachiai_matchmaker.tournaments.transaction import read_clocks
from tests.matchmaker.tournaments.on_paper import url


class Hall:
    """Holds tournaments on the matchmaker in this process, whose clocks it can move on.

    `skipped` seconds have passed for tournaments, though not for matches. The wall clock is wrong
    by `wall_error` seconds.
    """

    def __init__(self, server):
        self.server, self.context, self.skipped = server, server.context, 0
        self.wall_error = 0
        self.boss = server.anyone.sign_up("boss")

    def create(self, system="swiss", expect=201, by=None, key=None, **terms):
        asked = {"name": "Friday club", "game": "sumo", "system": system, **terms}
        return (by or self.boss).post("/v1/tournaments", asked, expect, key)

    def started(self, players, system="swiss", **terms):
        id = self.create(system, **terms)["id"]
        for player in players:
            player.post(f"/v1/tournaments/{id}/join")
        self.boss.post(f"/v1/tournaments/{id}/start")
        return self.read(id)

    def edit(self, tournament, expect=None, by=None, **changes):
        return (by or self.boss).call("PATCH", url(tournament), changes, expect)

    def invite(self, tournament, name, expect=None):
        return self.boss.post(url(tournament, "/entrants"), {"name": name}, expect)

    def remove(self, tournament, name):
        return self.boss.delete(url(tournament, f"/entrants/{name}"))

    def come(self, tournament, *present):
        """They fetch their matches, and move if it is their turn."""
        for id, names in self.live(tournament).items():
            for player in present:
                if player.name in names and (match := player.match(id))["legal_actions"]:
                    while (match := player.act(match))["legal_actions"]:
                        pass

    def miss(self, tournament, *present):
        """Only these players come to their live matches."""
        self.come(tournament, *present)
        self.server.pass_time(31)
        return self.read(tournament)

    def run_jobs(self):
        for _ in range(20):
            self.server.settle()
            with self.context.engine.connect() as connection:
                due = tournament_lists.due(connection, read_clocks(self.context))
            if not due:
                erasure.erase_deleted(self.context)
                return
            for id in due:
                runner.step(self.context, id)
        raise AssertionError(f"Still due: {due}")

    def read(self, tournament, after_seconds=0):
        """As it is once that much time has passed, and all that is due has been done."""
        self.run_jobs()
        self.skipped += after_seconds
        self.run_jobs()
        id = tournament if isinstance(tournament, str) else tournament["id"]
        return self.server.anyone.get(f"/v1/tournaments/{id}")

    def live(self, tournament):
        """The names of each live match's players, by its id."""
        matches = [id for pairing in self.read(tournament)["pairings"] for id in pairing["live"]]
        terms = [self.context.matches.find(id, None)[0].summary.terms for id in matches]
        return {it.id: [seat.player.name for seat in it.seats] for it in terms}

    def play(self, tournament, loser=max):
        """In each live match, the player whose name `loser` picks resigns."""
        for id, names in self.live(tournament).items():
            self.context.matches.resign(id, names.index(loser(names)))
        return self.read(tournament)

    def play_out(self, tournament, loser=max):
        for _ in range(200):
            if (tournament := self.play(tournament, loser))["status"] != "running":
                return tournament
            self.skipped += 11
        raise AssertionError("It does not end.")


@pytest.fixture
def hall(server, monkeypatch):
    hall = Hall(server)
    service_now = hall.context.deadlines.service_now
    clock = SimpleNamespace(
        time_ns=lambda: time.time_ns() + round((hall.skipped + hall.wall_error) * 1e9),
        clock_gettime_ns=lambda which: time.clock_gettime_ns(which) + round(hall.skipped * 1e9),
    )
    monkeypatch.setattr(times, "time", clock)
    monkeypatch.setattr(hall.context, "steady_clock", times.SteadyClock())
    monkeypatch.setattr(
        hall.context.deadlines, "service_now", lambda: service_now() + round(hall.skipped * 1000)
    )
    return hall
