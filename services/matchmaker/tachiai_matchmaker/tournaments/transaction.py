"""The one way to change a tournament: in a transaction, which also does whatever is then due."""

import time
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from typing import Final

from sqlalchemy import Connection

from tachiai_matchmaker.context import Context
from tachiai_matchmaker.model import director, entries
from tachiai_matchmaker.model.ids import derived_id, new_id
from tachiai_matchmaker.model.match import house_bot_of
from tachiai_matchmaker.model.times import Now
from tachiai_matchmaker.model.tournament import UNFINISHED, Fixture, Tournament
from tachiai_matchmaker.stores.redis.news import NO_EVENT
from tachiai_matchmaker.stores.sql import accounts, tournaments
from tachiai_matchmaker.tournaments import audience, hosted_entrants
from tachiai_shared.storage.sql import writing

#: With a tournament's id after it, this wakes its players' streams.
SUBJECT: Final = "tournament:"


class Change:
    """One transaction, which may change several runs of one series."""

    def __init__(self, context: Context, connection: Connection, now: Now, waits: bool) -> None:
        self.connection = connection
        self.now = now
        self._context = context
        self._waits = waits
        #: For each tournament that has changed, the players who are to be told.
        self._news: dict[str, set[str]] = {}
        #: Those whose `/v1/me` has changed, with or without an event.
        self._woken: set[str] = set()

    def add(self, tournament: Tournament) -> bool:
        """Returns False if it exists already."""
        tournament.due_ms = 0
        self._news[tournament.id] = {tournament.organiser.id, *tournament.entrants}
        return tournaments.insert(self.connection, tournament)

    @contextmanager
    def of(self, id: str, partly: bool = False) -> Iterator[Tournament]:
        with tournaments.editing(self.connection, id, self._waits, partly) as tournament:
            version, status = tournament.version, tournament.status
            before = audience.sight_of(tournament)
            # Closing an account makes its tournaments due, and so whole.
            if not (
                tournament.is_over or tournament.is_partial or self._has_an_organiser(tournament)
            ):
                director.call_off(tournament, "organiser", self.now)
            if not tournament.is_over:
                hosted_entrants.bring_up_to_date(self._context, self.connection, tournament)
            yield tournament
            match_id = partial(self._match_id, id)
            if tournament.is_partial:
                first_waiting = partial(tournaments.first_waiting, self.connection, id)
                director.carry_on(tournament, self.now, match_id, first_waiting)
            else:
                director.advance(tournament, self.now, match_id)
            if tournament.status != status:
                self._repeat(tournament)
            for entrant in tournament.entrants.values() if tournament.is_over else ():
                entrant.address = None
        if tournament.version != version:
            self._news.setdefault(id, set()).update(audience.with_an_event(before, tournament))
            self._woken |= audience.with_news(before, tournament)

    def announce(self) -> None:
        for id, player_ids in self._news.items():
            self._context.news.announce(id)
            if told := [it for it in player_ids if house_bot_of(it) is None]:
                self._context.players.tell(told, SUBJECT + id)
        if woken := self._woken.difference(*self._news.values()):
            self._context.players.tell(woken, NO_EVENT)

    def _match_id(self, id: str, fixture: Fixture) -> str:
        parts = ("fixture", id, str(fixture.number), str(fixture.attempts))
        return derived_id("m", self._context.secret, *parts)

    def _has_an_organiser(self, tournament: Tournament) -> bool:
        return accounts.status_of(self.connection, tournament.organiser.id) == "active"

    def _repeat(self, run: Tournament) -> None:
        """Make the next run when this one's hour has come, and let it start once this one ends."""
        goes_on = run.stop_reason in (None, "too_few_entrants", "long_pause")
        if run.conditions.repeat is None or not goes_on:
            return
        if run.next is None:
            run.next = new_id("t")
            self.add(entries.next_run(run, run.next, self.now.wall_ms))
        if run.status not in UNFINISHED:
            with self.of(run.next) as following:
                following.follows_a_running_one = False
                following.empty_runs = entries.empty_runs(run)
                if following.status == "open" and following.empty_runs >= entries.EMPTY_RUNS:
                    director.call_off(following, "entrants_absent", self.now)
                    run.stop_reason = following.stop_reason


def make_way() -> None:
    """Between long computations: under gevent, the requests that are ready are served now."""
    time.sleep(0.001)


def read_clocks(context: Context) -> Now:
    return Now(context.steady_clock.now_ms(), context.deadlines.service_now())


@contextmanager
def changing(context: Context, waits: bool = True) -> Iterator[Change]:
    """Unless it `waits`, a tournament that another transaction holds raises `Locked`."""
    now = read_clocks(context)
    with writing(context.engine) as connection:
        yield (change := Change(context, connection, now, waits))
    change.announce()
    make_way()
