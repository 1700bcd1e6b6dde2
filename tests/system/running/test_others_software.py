"""Stores and platforms that differ from ours: each works, or is refused at start by name."""

import os
from concurrent.futures import ThreadPoolExecutor

import httpx
import pytest

from tachiai_operating import redis_server as finding
from tachiai_operating.conda_forge import fetch_program
from tachiai_operating.requirements import check_database, check_redis
from tachiai_shared.broker import celery_client, send_bot_turn
from tachiai_shared.settings import SettingError, Settings
from tachiai_shared.storage import sql
from tests.harness import pgbouncer
from tests.harness.parts import SECRET, Serve, Worker, migrate, run_tachiai
from tests.harness.ports import free_port
from tests.harness.postgres import PostgresServer, connect
from tests.harness.redis_server import RedisServer
from tests.harness.waiting import PATIENCE, wait_until


@pytest.fixture(scope="module")
def postgres():
    with PostgresServer() as server:
        yield server


@pytest.mark.slow
@pytest.mark.skipif(not pgbouncer.PROGRAM, reason="PgBouncer is not installed.")
def test_behind_pgbouncer_every_sign_up_succeeds(postgres, redis_url, tmp_path):
    with pgbouncer.PgBouncer(postgres) as pooler:
        migrate(pooler.url)
        settings = {"redis_url": redis_url, "database_url": pooler.url, "rate_limits": "off"}
        with (
            Serve("matchmaker", tmp_path, **settings) as server,
            httpx.Client(base_url=server.url, timeout=PATIENCE, trust_env=False) as http,
            ThreadPoolExecutor(3) as pool,
        ):
            answers = pool.map(
                lambda n: http.post("/v1/players", json={"name": f"player-{n}"}), range(60)
            )
            assert {answer.status_code for answer in answers} == {201}


def new_database(postgres, name, *, options=""):
    with connect(postgres.url) as admin:
        admin.execute(f"CREATE DATABASE {name} TEMPLATE template0 {options}")
    return postgres.url.removesuffix("postgres") + name


@pytest.mark.parametrize("encoding", ["latin1", "sql_ascii"])
def test_a_database_not_in_utf8_is_refused_unless_it_is_in_use(postgres, encoding, caplog):
    url = new_database(postgres, encoding, options=f"ENCODING '{encoding}'")
    with pytest.raises(SettingError, match=encoding.upper()):
        check_database(url)
    with connect(url) as connection:
        connection.execute("CREATE TABLE in_use (id INTEGER)")
    check_database(url)
    assert encoding.upper() in caplog.text


def test_a_stricter_default_isolation_is_not_used(postgres):
    engine = sql.create_engine(new_database(postgres, "rigid"), PATIENCE)
    with connect(postgres.url) as admin:
        admin.execute("ALTER DATABASE rigid SET default_transaction_isolation = serializable")
    with sql.writing(engine) as connection:
        assert connection.exec_driver_sql("SHOW transaction_isolation").scalar() == "read committed"
    engine.dispose()


def test_a_redis_cluster_is_refused(redis_server):
    redis_server.command += ["--cluster-enabled", "yes", "--cluster-port", str(free_port())]
    redis_server.restart()
    with pytest.raises(SettingError, match="Redis Cluster"):
        check_redis(Settings(redis_server.url))


@pytest.mark.slow
def test_redis_6_is_refused_by_every_part_and_passed_over_on_the_path(tmp_path, monkeypatch):
    old, server = fetch_program("redis-server=6.2", "redis-server"), RedisServer()
    server.command[0] = str(old)
    settings = {"redis_url": server.url, "database_url": f"sqlite:///{tmp_path / 'a.db'}"}
    serving = [["serve", name, "--port", 0] for name in ("matchmaker", "bots")]
    with server:
        for command in (["up", "--port", 0, "--data", tmp_path], *serving, ["worker"], ["beat"]):
            done = run_tachiai(*command, secret=SECRET, **settings)
            assert done.returncode != 0
            assert "names Redis 6.2" in done.stderr
            assert "Traceback" not in done.stderr
    monkeypatch.setenv("PATH", str(old.parent))
    assert finding.find_redis().name == "valkey-server"


def test_tasks_run_where_processes_are_spawned_by_default(redis_url, tmp_path, monkeypatch):
    (tmp_path / "sitecustomize.py").write_text(
        "import billiard; billiard.set_start_method('spawn')"
    )
    monkeypatch.setenv("PYTHONPATH", str(tmp_path), prepend=os.pathsep)
    nobody = f"http://127.0.0.1:{free_port()}"
    turn = {"bot": "greedy", "match": "m_1", "token": "t", "seed": "s", "request_id": None}
    with Worker("live", tmp_path, redis_url=redis_url, matchmaker_url=nobody) as worker:
        send_bot_turn(celery_client(redis_url, PATIENCE), turn, PATIENCE)
        wait_until(lambda: "bot_turn_failed" in worker.log(), "the task to run")
