"""Sweeps, leases and the nightly run while the wall clock is wrong."""

import time
from datetime import UTC, datetime, timedelta

import pytest
from sqlalchemy import insert, select, update

from tachiai_bots import upkeep
from tachiai_bots.matchmaker import Matchmaker
from tachiai_bots.runs.lifecycle import begin
from tachiai_bots.tables import chunks, schedules, simulations
from tachiai_shared.settings import Settings
from tachiai_shared.storage.sql import writing
from tests.bots.simulating import duel, start, trust_the_clock, work_until_idle
from tests.harness.parts import Beat, Worker
from tests.harness.waiting import wait_until
from tests.harness.wall_clock import WallClock

#: No run here has an owner, so a sweep asks the matchmaker nothing.
UNASKED = ""
DAY = 86_400


def runs(engine):
    with engine.connect() as connection:
        return connection.scalars(select(simulations.c.kind)).all()


def test_runs_expire_only_by_a_clock_that_has_run_steadily_for_an_hour(engine, monkeypatch):
    start(engine, duel(2))
    work_until_idle(engine)
    today = time.time()

    def left_after_sweeps(days_ahead, minutes, **settings):
        for minute in minutes:
            now = today + days_ahead * DAY + minute * 60
            monkeypatch.setattr(time, "time", lambda now=now: now)
            upkeep.sweep(engine, Settings(nightly=None, **settings), Matchmaker(UNASKED))
        return runs(engine)

    assert left_after_sweeps(0, range(0, 90, 9)) == ["duel"]
    assert left_after_sweeps(100, range(0, 60, 9)) == ["duel"]
    assert left_after_sweeps(0, [99]) == left_after_sweeps(100, [63]) == ["duel"]
    assert left_after_sweeps(100, range(63, 130, 9), keep_simulations_days=0) == ["duel"]
    assert left_after_sweeps(100, [135]) == []


@pytest.mark.slow
@pytest.mark.parametrize("database_url", ["sqlite"], indirect=True)
def test_real_workers_ride_out_a_clock_that_is_set_forward_and_then_back(
    engine, database_url, redis_url, exports, tmp_path, monkeypatch
):
    def is_near(query, ahead):
        with engine.connect() as connection:
            return abs(connection.scalar(query) - time.time() - ahead) < 60

    start(engine, duel(2))
    work_until_idle(engine)
    trust_the_clock(engine)
    with writing(engine) as connection:
        connection.execute(insert(schedules).values(name="nightly", since=time.time()))
    clock = WallClock(tmp_path)
    monkeypatch.setenv("LD_PRELOAD", str(clock.library))
    nightly = f"{datetime.now(UTC) + timedelta(hours=12):%H:%M}"
    stores = {"database_url": database_url, "redis_url": redis_url, "matchmaker_url": exports.url}
    last_reading = select(schedules.c.since).filter_by(name="clock_read")
    clock.set(100 * DAY)
    with Beat(tmp_path, **stores), Worker("simulations", tmp_path, nightly=nightly, **stores):
        wait_until(lambda: is_near(last_reading, 100 * DAY), "the first sweep")
        with writing(engine) as connection:  # A run whose worker dies while the clock is wrong.
            begin(connection, duel(2))
            connection.execute(update(chunks).values(due_at=time.time() + 100 * DAY + 3600))
        clock.set(-3600)
        wait_until(lambda: is_near(last_reading, -3600), "beat to send another sweep")
        assert is_near(select(chunks.c.due_at), -3600)
    assert runs(engine) == ["duel", "duel"]
