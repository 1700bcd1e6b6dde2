"""When a nightly run is due. Any number of callers may ask, as often as they like."""

from contextlib import suppress
from datetime import UTC, datetime, time, timedelta

from sqlalchemy import Engine, exists, insert, select
from sqlalchemy.exc import IntegrityError

from tachiai_bots import real_matches
from tachiai_bots.matchmaker import Matchmaker
from tachiai_bots.runs.lifecycle import begin
from tachiai_bots.tables import schedules, simulations
from tachiai_lab.league.nightly import nightly_plan
from tachiai_shared.logs import get_logger
from tachiai_shared.storage.sql import writing

log = get_logger()


def start_if_due(engine: Engine, matchmaker: Matchmaker, at: time, now: datetime) -> None:
    """Starts the run of the latest night, unless it exists or was due before the install."""
    due = datetime.combine(now.date(), at, UTC)
    if due > now:
        due -= timedelta(days=1)
    with engine.connect() as connection:
        since = connection.scalar(select(schedules.c.since).where(schedules.c.name == "nightly"))
        # The next night's run exists if the clock was set back over the hour at which it began.
        nights = due.date(), due.date() + timedelta(days=1)
        started = connection.scalar(select(exists().where(simulations.c.night.in_(nights))))
    # Both rows are unique, so of two callers at once the second is refused.
    with suppress(IntegrityError):
        if since is None:
            with writing(engine) as connection:
                connection.execute(insert(schedules).values(name="nightly", since=now.timestamp()))
        elif since <= due.timestamp() and not started:
            plan = nightly_plan(due.date(), real_matches.for_night(matchmaker, now))
            with writing(engine) as connection:
                id = begin(connection, plan, night=due.date())
            log.info("nightly_started", simulation=id, date=plan["date"])
