import logging
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest
import sqlalchemy

from tachiai_shared.settings import SettingError
from tachiai_shared.storage import redis, sql
from tachiai_shared.storage.formats import OtherFormat
from tachiai_shared.storage.migrations import run_migrations
from tests.harness.waiting import PATIENCE, wait_until

REVISION = """
from alembic import op
revision, down_revision = {!r}, {!r}
def upgrade():
    op.execute("CREATE TABLE t{} (a INTEGER)")
    {}
"""


def add_revision(folder, number, then="pass"):
    folder.mkdir(exist_ok=True)
    before = str(number - 1) if number > 1 else None
    (folder / f"r{number}.py").write_text(REVISION.format(str(number), before, number, then))
    return folder


def tables_in(database_url):
    engine = sql.create_engine(database_url, PATIENCE)
    names = sorted(sqlalchemy.inspect(engine).get_table_names())
    engine.dispose()
    return names


def test_migrations_may_run_in_several_processes_at_once(database_url, tmp_path):
    folder = add_revision(tmp_path / "revisions", 1, "import time; time.sleep(0.5)")
    script = (
        "import sys, pathlib; from tachiai_shared.storage.migrations import run_migrations;"
        "print(flush=True); input(); run_migrations(sys.argv[1], pathlib.Path(sys.argv[2]), 'v')"
    )
    command = [sys.executable, "-c", script, database_url, folder]
    runs = [subprocess.Popen(command, stdin=-1, stdout=-1) for _ in range(2)]
    for run in runs:
        run.stdout.readline()
    with ThreadPoolExecutor() as pool:
        list(pool.map(lambda run: run.communicate(b"\n"), runs))
    assert [run.returncode for run in runs] == [0, 0]
    assert tables_in(database_url) == ["t1", "v"]


def test_a_database_at_a_later_revision_is_refused_and_left_alone(database_url, tmp_path):
    earlier, later = add_revision(tmp_path / "earlier", 1), add_revision(tmp_path / "later", 1)
    for folder in (earlier, add_revision(later, 2), later):
        run_migrations(database_url, folder, "v")
    with pytest.raises(OtherFormat, match=r"format 2, and not 1\. Use the later release"):
        run_migrations(database_url, earlier, "v")
    assert tables_in(database_url) == ["t1", "t2", "v"]


def test_a_migration_that_fails_changes_nothing(database_url, tmp_path):
    with pytest.raises(ZeroDivisionError):
        run_migrations(database_url, add_revision(tmp_path / "revisions", 1, "1 / 0"), "v")
    assert tables_in(database_url) == []


@pytest.mark.parametrize("url", ["postgres://u@h/d", "postgresql://u@h/d"])
def test_a_plain_postgresql_url_uses_psycopg(url):
    assert sql.create_engine(url).driver == "psycopg"


@pytest.mark.parametrize("url", ["hunter2", "mysql://u:hunter2@h/d", "sqlite://"])
@pytest.mark.parametrize("create", [sql.create_engine, redis.create_redis])
def test_a_bad_url_is_refused_without_being_quoted(create, url):
    with pytest.raises(SettingError) as refusal:
        create(url)
    assert "hunter2" not in str(refusal.value)


def test_a_locked_sqlite_can_be_read_and_is_unavailable_for_writing(tmp_path):
    engine = sql.create_engine(f"sqlite:///{tmp_path / 'a.db'}", timeout=0.05)
    with sql.writing(engine), engine.connect() as reader:
        assert reader.exec_driver_sql("PRAGMA journal_mode").scalar() == "wal"
        with pytest.raises(sql.UNAVAILABLE), sql.writing(engine):
            pass
    engine.dispose()


def test_a_writer_that_comes_straight_back_goes_behind_one_that_waits_for_sqlite(tmp_path):
    engine, order = sql.create_engine(f"sqlite:///{tmp_path / 'a.db'}", timeout=PATIENCE), []

    def write(name):
        with sql.writing(engine):
            order.append(name)

    with ThreadPoolExecutor(1) as pool:
        with sql.writing(engine) as connection:
            waiting = pool.submit(write, "patient")
            wait_until(connection.connection.queue.locked, "the other to wait")
        write("greedy")
        waiting.result()
    engine.dispose()
    assert order == ["patient", "greedy"]


def test_a_frozen_postgresql_is_unavailable_on_old_and_new_connections(postgres_server):
    engine = sql.create_engine(postgres_server.url, timeout=0.3)

    def ask():
        with engine.connect() as connection:
            return connection.exec_driver_sql("SELECT 1").scalar()

    wait_until(ask, ignoring=sql.UNAVAILABLE)
    postgres_server.pause()
    for _ in range(2):
        with pytest.raises(sql.UNAVAILABLE):
            ask()
    postgres_server.resume()
    assert wait_until(ask, ignoring=sql.UNAVAILABLE) == 1
    engine.dispose()


def test_a_redis_that_refuses_writes_is_unavailable(redis_server):
    client = redis.create_redis(redis_server.url)
    for setting in ("maxmemory", "min-replicas-to-write"):
        redis_server.client.config_set(setting, 1)
        with pytest.raises(redis.UNAVAILABLE):
            client.eval("return redis.call('SET', 'a', 1)", 0)
        redis_server.client.config_set(setting, 0)


def test_a_redis_that_could_lose_writes_is_warned_of(redis_server, caplog):
    caplog.set_level(logging.WARNING)
    redis.warn_unless_durable(redis_server.client)
    assert caplog.messages == []
    redis_server.client.config_set("appendfsync", "everysec", "maxmemory-policy", "allkeys-lru")
    redis.warn_unless_durable(redis_server.client)
    assert "`appendfsync always`" in caplog.messages[0]
    assert "`maxmemory-policy noeviction`" in caplog.messages[1]
