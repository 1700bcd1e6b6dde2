"""Locks and lost clients on a real PostgreSQL, directly and behind PgBouncer."""

import time

import pytest
from sqlalchemy import text

from tachiai_shared.storage import postgres, sql
from tests.harness import pgbouncer
from tests.harness.postgres import PostgresServer, connect
from tests.harness.waiting import PATIENCE, wait_until

pytestmark = pytest.mark.slow

CHANGE = text("UPDATE held SET n = :n")
WAITING = "SELECT count(*) FROM pg_stat_activity WHERE wait_event_type = 'Lock'"


@pytest.fixture(scope="module")
def server():
    with PostgresServer() as server:
        with connect(server.url) as admin:
            admin.execute("CREATE TABLE held AS SELECT 0 AS n")
        yield server


@pytest.fixture(params=["direct", "pgbouncer"])
def url(request, server):
    if request.param == "direct":
        yield server.url
        return
    if not pgbouncer.PROGRAM:
        pytest.skip("PgBouncer is not installed.")
    with pgbouncer.PgBouncer(server) as pooler:
        yield pooler.url


@pytest.mark.parametrize(
    ("options", "values"),
    [({}, {"n": 1}), ({}, [{"n": 1}, {"n": 2}]), ({"isolation_level": "AUTOCOMMIT"}, {"n": 1})],
    ids=["one statement", "a pipeline", "no transaction"],
)
def test_no_wait_for_a_lock_outlives_its_caller(server, url, options, values):
    engine = sql.create_engine(url, timeout=0.5)
    with connect(server.url) as holder, connect(server.url) as watcher, holder.transaction():
        holder.execute("SELECT * FROM held FOR UPDATE")
        for _ in range(3):
            with pytest.raises(sql.UNAVAILABLE), engine.connect() as connection:
                connection.execution_options(**options).execute(CHANGE, values)
        wait_until(lambda: watcher.execute(WAITING).fetchone() == (0,), "the waits to end")
    engine.dispose()


def test_a_silent_clients_transaction_is_ended_but_not_a_backups(url, server, monkeypatch):
    monkeypatch.setattr(postgres, "LEAST_IDLE_SECONDS", 1)
    postgres.connection_class.cache_clear()
    service, backup = sql.create_engine(url, 1.1), sql.create_engine(url, 600)
    with service.connect() as silent, backup.connect() as slow, connect(server.url) as other:
        before = slow.scalar(text("SELECT n FROM held"))
        silent.execute(CHANGE, {"n": -1})
        other.execute(f"SET lock_timeout = '{PATIENCE:.0f}s'")
        assert other.execute("SELECT n FROM held FOR UPDATE").fetchone() == (before,)
        with pytest.raises(sql.UNAVAILABLE):
            silent.commit()
        time.sleep(0.5)
        slow.commit()
    with service.connect() as connection:
        assert connection.scalar(text("SELECT n FROM held")) == before
    service.dispose()
    backup.dispose()


def test_a_shared_session_keeps_none_of_our_deadlines(url):
    engine = sql.create_engine(url, PATIENCE)
    with engine.begin() as connection:
        assert connection.scalar(text("SHOW lock_timeout")) != "0"
    with connect(url) as other:
        assert {other.execute("SHOW lock_timeout").fetchone() for _ in range(3)} == {("0",)}
    engine.dispose()
