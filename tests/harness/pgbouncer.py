"""A real PgBouncer in transaction mode, before a test's PostgreSQL."""

import os
import shutil

from sqlalchemy import make_url

from tests.harness.ports import free_port
from tests.harness.process import Process

PROGRAM = shutil.which("pgbouncer") or shutil.which("pgbouncer", path="/usr/sbin")


class PgBouncer(Process):
    """All its clients share two sessions, and take them in turn."""

    def __init__(self, postgres):
        behind, port = make_url(postgres.url), free_port()
        self.url = behind.set(port=port).render_as_string()
        settings = postgres.folder / "pgbouncer.ini"
        settings.write_text(
            f"[databases]\n* = host=127.0.0.1 port={behind.port} user={behind.username}\n"
            f"[pgbouncer]\nlisten_addr = 127.0.0.1\nlisten_port = {port}\nunix_socket_dir =\n"
            "auth_type = any\npool_mode = transaction\ndefault_pool_size = 2\n"
            "server_round_robin = 1\n"
        )
        user = ["--user", "postgres"] if os.geteuid() == 0 else []  # It refuses to run as root.
        super().__init__([PROGRAM, *user, settings], postgres.folder / "pgbouncer.log")

    def is_ready(self):
        return "process up" in self.output()
