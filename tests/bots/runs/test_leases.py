import time
from concurrent.futures import ThreadPoolExecutor

import pytest
from sqlalchemy import func, select, update
from structlog.testing import capture_logs

from tachiai_bots.runs import leases, lifecycle, queries, worker
from tachiai_bots.tables import chunks, pages, simulations
from tachiai_shared.logs import get_logger
from tachiai_shared.storage.sql import writing
from tests.bots.simulating import (
    duel,
    let_leases_lapse,
    report_of,
    start,
    untimed,
    work_until_idle,
)
from tests.harness.waiting import wait_until


def scalar(engine, statement):
    with engine.connect() as connection:
        return connection.scalar(statement)


def test_a_chunk_that_two_workers_play_counts_once_and_so_does_the_report(engine):
    id = start(engine, duel())
    with ThreadPoolExecutor(2) as pool:
        while first := leases.take(engine):
            let_leases_lapse(engine)
            second = leases.take(engine)
            assert second == first
            list(pool.map(worker.fulfil, [engine] * 2, [first, second]))
    run = queries.simulation(engine, id)
    assert run["progress"] == {"done": 8, "total": 8}
    assert untimed(run["report"]) == report_of(duel())
    assert scalar(engine, select(func.count()).select_from(chunks)) == 0


def test_chunks_that_end_out_of_order_give_the_same_report(engine):
    id = start(engine, duel())
    for lease in [leases.take(engine) for _ in range(4)][::-1]:
        worker.fulfil(engine, lease)
    work_until_idle(engine)
    assert untimed(queries.simulation(engine, id)["report"]) == report_of(duel())


def test_workers_that_ask_at_once_get_different_chunks(engine, monkeypatch):
    monkeypatch.setattr(leases, "LEASE_SECONDS", 1000)
    start(engine, duel(40))
    with ThreadPoolExecutor(4) as pool:
        taken = list(pool.map(leases.take, [engine] * 24))
    assert sorted(lease.number for lease in taken if lease) == list(range(20))


def test_a_lease_is_renewed_for_as_long_as_its_chunk_is_played(engine, monkeypatch):
    monkeypatch.setattr(leases, "LEASE_SECONDS", 0.1)
    start(engine, duel(2))
    lease = leases.take(engine)
    long_after = time.time() + 0.5
    with leases.renewing(engine, lease):
        assert wait_until(lambda: scalar(engine, select(chunks.c.due_at)) > long_after)


def test_a_result_that_comes_after_a_cancel_changes_nothing(engine):
    id = start(engine, duel(2))
    lease = leases.take(engine)
    with writing(engine) as connection:
        lifecycle.end(connection, id, "cancelled")
    worker.fulfil(engine, lease)
    run = queries.simulation(engine, id)
    assert (run["status"], run["progress"]["done"]) == ("cancelled", 0)
    assert leases.take(engine) is None


def test_a_chunk_that_always_raises_fails_its_run_and_no_other(engine, monkeypatch):
    monkeypatch.setattr(worker, "log", get_logger())
    broken, sound = start(engine, duel() | {"format": 99}), start(engine, duel())
    with capture_logs() as logged:
        work_until_idle(engine)
    run = queries.simulation(engine, broken)
    assert (run["status"], run["report"]) == ("failed", None)
    assert "Chunk 0 failed 5 times" in run["error"]
    assert sum(entry["event"] == "chunk_failed" for entry in logged) == leases.MAX_ATTEMPTS
    assert queries.simulation(engine, sound)["status"] == "finished"


def test_a_chunk_that_always_kills_its_worker_fails_its_run(engine):
    id = start(engine, duel())
    for _ in range(leases.MAX_ATTEMPTS):
        assert leases.take(engine).number == 0
        let_leases_lapse(engine)
    assert leases.take(engine) is None
    assert queries.simulation(engine, id)["status"] == "failed"


def test_pruning_deletes_old_runs_with_their_pages_but_none_that_is_new_or_active(engine):
    start(engine, duel(2))
    work_until_idle(engine)
    active = start(engine, duel(2))
    with writing(engine) as connection:
        connection.execute(update(simulations).values(created_at=time.time() - 91 * 86_400))
        new = lifecycle.begin(connection, duel(2))
        lifecycle.end(connection, new, "cancelled")

    def kept_after(days):
        lifecycle.prune(engine, time.time() - days * 86_400)
        return {run["id"] for run in queries.listing(engine, None, {"limit": 9})["items"]}

    assert len(kept_after(92)) == 3
    assert kept_after(90) == {active, new}
    assert scalar(engine, select(func.count()).select_from(pages)) == 0


def test_workers_pass_over_a_run_whose_row_a_lost_machine_holds(engine):
    if engine.dialect.name == "sqlite":
        pytest.skip("SQLite locks no rows.")
    held, free = start(engine, duel(2)), start(engine, duel(2))
    with engine.begin() as lost:
        lost.execute(select(simulations.c.id).filter_by(id=held).with_for_update())
        assert leases.take(engine).simulation == free
        assert leases.take(engine) is None
    assert leases.take(engine).simulation == held
