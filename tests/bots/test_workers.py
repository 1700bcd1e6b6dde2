"""Simulations on real Celery workers, beat and Redis, while these fail."""

import json
import time
from datetime import UTC, datetime, timedelta

import pytest
from sqlalchemy import insert, select

from tachiai_bots.runs import queries
from tachiai_bots.runs.wakeups import SWEEP_TASK, WORK_TASK, wake_a_worker
from tachiai_bots.tables import schedules
from tachiai_shared.broker import celery_client, queue_lists
from tachiai_shared.storage.sql import writing
from tests.bots.simulating import duel, let_leases_lapse, report_of, start, trust_the_clock, untimed
from tests.harness.parts import Beat, Worker
from tests.harness.waiting import PATIENCE, wait_until

QUEUE = queue_lists("simulations")[1]


@pytest.fixture
def stores(engine, database_url, redis_server, exports):
    urls = {"database_url": database_url, "redis_url": redis_server.tcp_url}
    return urls | {"matchmaker_url": exports.url}


@pytest.mark.slow
def test_each_game_counts_once_through_repeated_tasks_a_killed_worker_and_a_lost_redis(
    engine, stores, redis_server, tmp_path
):
    plan = duel_lasting(seconds=5)
    celery = celery_client(stores["redis_url"], PATIENCE)

    def run():
        return queries.simulation(engine, id)

    def wait_for_more():
        before = run()["progress"]["done"]
        wait_until(lambda: run()["progress"]["done"] > before, "another chunk")

    with Worker("simulations", tmp_path, concurrency=2, **stores) as worker:
        id = start(engine, plan)
        wake_a_worker(celery)
        wait_for_more()
        worker.kill()
        redis_server.lose_data()
        assert run()["status"] == "running"

        worker.start()  # Nothing is queued now: it has to look for work by itself.
        wait_for_more()
        redis_server.restart()
        for _ in range(10):
            celery.send_task(WORK_TASK, queue="simulations")
        for _ in range(2):
            let_leases_lapse(engine)  # So chunks in play are handed out again.
        celery.send_task(SWEEP_TASK, queue="simulations")
        wait_until(lambda: run()["status"] != "running", "the run's end")
        wait_until(lambda: redis_server.client.llen(QUEUE) == 0, "the tasks to stop")

    assert run()["progress"] == {"done": plan["games"], "total": plan["games"]}
    assert untimed(run()["report"]) == report_of(plan)


@pytest.mark.slow
def test_two_schedulers_and_a_redis_restart_over_the_tick_give_one_nightly_run(
    engine, stores, redis_server, tmp_path
):
    tick = datetime.now(UTC).replace(second=0, microsecond=0)
    trust_the_clock(engine)

    def nights():
        return [run["date"] for run in queries.listing(engine, None, {"limit": 9})["items"]]

    with (
        Worker("simulations", tmp_path, concurrency=2, nightly=f"{tick:%H:%M}", **stores) as worker,
        Beat(tmp_path, **stores) as one,
        Beat(tmp_path, **stores) as other,
    ):
        wait_until(lambda: installed_at(engine), "the worker's first sweep")
        assert nights() == []
        redis_server.kill()
        # Moving the install to before the tick is, for a sweep, the same as the tick passing.
        with writing(engine) as connection:
            connection.execute(schedules.delete().where(schedules.c.name == "nightly"))
            since = (tick - timedelta(hours=1)).timestamp()
            connection.execute(insert(schedules).values(name="nightly", since=since))
        worker.pause()
        redis_server.start()
        wait_until(lambda: len(senders_of_sweeps(redis_server)) == 2, "both schedulers' sweeps")
        worker.resume()
        # Its first chunk is asked for only once the queue holds no more sweeps.
        wait_until(
            lambda: queries.listing(engine, None, {"limit": 1, "status": "running"})["items"]
        )
        assert nights() == [tick.date().isoformat()]
        assert one.running
        assert other.running


def duel_lasting(seconds):
    """On one core of this build, which may be compiled or not."""
    report_of(duel(2))
    started = time.process_time()
    report_of(duel(40))
    return duel(int(40 * seconds / (time.process_time() - started)))


def installed_at(engine):
    with engine.connect() as connection:
        return connection.scalar(select(schedules.c.since).where(schedules.c.name == "nightly"))


def senders_of_sweeps(redis_server):
    queued = [json.loads(task)["headers"] for task in redis_server.client.lrange(QUEUE, 0, -1)]
    return {task["origin"] for task in queued if task["task"] == SWEEP_TASK}
