"""A real PostgreSQL.

`python -m tests.harness.postgres COMMAND...` runs a command beside one, with
TACHIAI_TEST_POSTGRES_URL set, so that every test of SQL runs on PostgreSQL too.
"""

import contextlib
import os
import secrets
import shutil
import signal
import subprocess
import sys
import tempfile
from pathlib import Path

import psycopg
from sqlalchemy import make_url

from tachiai_operating.conda_forge import fetch_program
from tests.harness.ports import free_port
from tests.harness.process import Process

URL_VARIABLE = "TACHIAI_TEST_POSTGRES_URL"


def find_programs():
    """The folder that holds initdb: Debian's, the one on PATH, or else conda-forge's."""
    debian = sorted(Path("/usr/lib/postgresql").glob("*/bin/initdb"))
    initdb = debian[-1] if debian else shutil.which("initdb")
    return Path(initdb or fetch_program("postgresql", "initdb")).resolve().parent


def connect(url):
    plain = make_url(url).set(drivername="postgresql").render_as_string(hide_password=False)
    return psycopg.connect(plain, autocommit=True)


@contextlib.contextmanager
def new_database(server_url):
    """The URL of an empty database, which is dropped afterwards."""
    name = f"test_{secrets.token_hex(8)}"
    with connect(server_url) as connection:
        connection.execute(f"CREATE DATABASE {name}")
    try:
        yield make_url(server_url).set(database=name).render_as_string(hide_password=False)
    finally:
        with connect(server_url) as connection:
            connection.execute(f"DROP DATABASE {name} WITH (FORCE)")


class PostgresServer(Process):
    """`url` names its empty `postgres` database."""

    # PostgreSQL's fast shutdown. On SIGTERM it waits for its clients to leave.
    stop_signal = signal.SIGINT

    def __init__(self):
        programs, port = find_programs(), free_port()
        self.folder = Path(tempfile.mkdtemp(prefix="tachiai-postgres-"))
        self.url = f"postgresql+psycopg://tachiai@127.0.0.1:{port}/postgres"
        options = {"cwd": self.folder}
        if os.geteuid() == 0:  # It refuses to run as root.
            options |= {"user": "postgres", "group": "postgres", "extra_groups": []}
            shutil.chown(self.folder, "postgres", "postgres")
        initdb = [programs / "initdb", "-D", "data", "-U", "tachiai", "-A", "trust", "--no-sync"]
        subprocess.run(
            [*initdb, "-E", "UTF8", "--locale=C"], check=True, stdout=subprocess.DEVNULL, **options
        )
        # A killed process loses nothing without fsync: only a crash of the machine would.
        command = [programs / "postgres", "-D", "data", "-h", "127.0.0.1", "-p", port, "-k", ""]
        command += ["-c", "fsync=off", "-c", "max_connections=300"]
        super().__init__(command, self.folder / "postgres.log", **options)

    def is_ready(self):
        try:
            connect(self.url).close()
        except psycopg.OperationalError:
            return False
        return True

    def kill(self):
        super().kill()
        # It names a process that may linger as a zombie, and PostgreSQL would take that for alive.
        (self.folder / "data" / "postmaster.pid").unlink(missing_ok=True)

    def close(self):
        if self.running:  # Its immediate shutdown, which unlike SIGKILL frees the shared memory.
            self.resume()
            self.stop(signal.SIGQUIT)
        super().close()
        shutil.rmtree(self.folder, ignore_errors=True)


if __name__ == "__main__":
    signal.signal(signal.SIGTERM, lambda *_: sys.exit(143))
    with PostgresServer() as server:
        sys.exit(subprocess.call(sys.argv[1:], env={**os.environ, URL_VARIABLE: server.url}))
