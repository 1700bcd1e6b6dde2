"""The upkeep that beat asks for every few seconds, and how far it trusts the wall clock."""

import time
from datetime import UTC, datetime, timedelta
from typing import Final

from celery.schedules import schedule
from sqlalchemy import Engine, delete, insert, select

from tachiai_bots.deleted_accounts import purge_deleted_accounts
from tachiai_bots.matchmaker import Matchmaker
from tachiai_bots.nightly_schedule import start_if_due
from tachiai_bots.quotas import taking_turns
from tachiai_bots.runs import fair_shares, leases
from tachiai_bots.runs.lifecycle import prune
from tachiai_bots.tables import schedules
from tachiai_shared.settings import Settings

SWEEP_SECONDS: Final = 15
#: Readings that are further apart mean that the clock was set, or that the server was off.
_JUMP_SECONDS: Final = 600
#: How long the clock must run without a jump before it may start a night's run, and delete runs.
_STEADY_TO_START: Final = 120
_STEADY_TO_DELETE: Final = 3600


def sweep_schedule() -> schedule:
    """Runs on the monotonic clock. Celery's own stalls for as long as the clock is set back."""
    origin = datetime.now(UTC) - timedelta(seconds=time.monotonic())
    return schedule(SWEEP_SECONDS, nowfun=lambda: origin + timedelta(seconds=time.monotonic()))


def sweep(engine: Engine, settings: Settings, matchmaker: Matchmaker) -> None:
    fair_shares.fade(engine)
    leases.shorten_those_from_the_future(engine)
    now = time.time()
    steady = _steady_seconds(engine, now)
    if settings.nightly is not None and steady >= _STEADY_TO_START:
        start_if_due(engine, matchmaker, settings.nightly, datetime.fromtimestamp(now, UTC))
    if settings.keep_simulations_days and steady >= _STEADY_TO_DELETE:
        prune(engine, before=now - settings.keep_simulations_days * 86_400)
    purge_deleted_accounts(engine, matchmaker)


def _steady_seconds(engine: Engine, now: float) -> float:
    """Notes this reading of the clock, and returns how long the clock has run without a jump."""
    is_clock = schedules.c.name.in_(("clock_read", "clock_steady"))
    with taking_turns(engine, "clock") as connection:
        noted = {row.name: row.since for row in connection.execute(select(schedules))}
        has_jumped = abs(now - noted.get("clock_read", 0)) > _JUMP_SECONDS
        since: float = now if has_jumped else noted["clock_steady"]
        connection.execute(delete(schedules).where(is_clock))
        rows = [{"name": "clock_read", "since": now}, {"name": "clock_steady", "since": since}]
        connection.execute(insert(schedules), rows)
    return now - since
