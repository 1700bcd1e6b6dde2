"""Real servers as fixtures. A failing test shows the logs of every process in use."""

import contextlib
import os

import pytest

from tests.harness.outside_games import installed_beside
from tests.harness.postgres import URL_VARIABLE, PostgresServer, new_database
from tests.harness.process import Process
from tests.harness.redis_server import RedisServer
from tests.harness.up import Up

DATABASES = ["sqlite", "postgresql"] if os.environ.get(URL_VARIABLE) else ["sqlite"]


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    report = yield
    if report.failed:
        for process in sorted(Process.in_use, key=lambda process: process.log_path):
            report.sections.append((str(process.log_path), process.last_words()))
    return report


@pytest.fixture
def redis_server():
    """A Redis of the test's own, to kill, pause and restart."""
    with RedisServer() as server:
        yield server


@pytest.fixture(scope="session")
def shared_redis():
    with RedisServer() as server:
        yield server


@pytest.fixture
def redis_url(shared_redis):
    """An empty Redis. The server is shared, so leave it running."""
    shared_redis.client.flushall()
    return shared_redis.url


@contextlib.contextmanager
def empty_database(kind, folder):
    if kind == "sqlite":
        yield f"sqlite:///{folder / 'tachiai.db'}"
    else:
        with new_database(os.environ[URL_VARIABLE]) as url:
            yield url


@pytest.fixture(params=DATABASES)
def database_url(request, tmp_path):
    """An empty database of each kind."""
    with empty_database(request.param, tmp_path) as url:
        yield url


@pytest.fixture(scope="module", params=DATABASES)
def module_database_url(request, tmp_path_factory):
    with empty_database(request.param, tmp_path_factory.mktemp("database")) as url:
        yield url


@pytest.fixture
def postgres_server():
    """A PostgreSQL of the test's own, to stop, kill and restart."""
    with PostgresServer() as server:
        yield server


@pytest.fixture(scope="session")
def up(tmp_path_factory):
    """A whole server. Other modules share it: leave it running, and give players new names."""
    with Up(tmp_path_factory.mktemp("up")) as server:
        yield server


@pytest.fixture(scope="session")
def outside_games(tmp_path_factory):
    """The variables with which a process finds the games of `outside_games.py` installed."""
    return installed_beside(tmp_path_factory.mktemp("outside-games"))


@pytest.fixture(scope="session")
def up_with_games(tmp_path_factory, outside_games):
    """As `up`, with those games installed."""
    server = Up(tmp_path_factory.mktemp("up"))
    server.popen_options["env"] |= outside_games
    with server:
        yield server
