"""psycopg with deadlines on both sides: a frozen server enforces none, and nor does a lost client.

The server's are set in each transaction, since behind PgBouncer the next may have another session.
"""

from contextlib import suppress
from functools import cache
from typing import Any, Final

import psycopg
from psycopg import errors, generators, pq
from psycopg.abc import PQGen

#: A wait for a lock ends before the client's patience does, so the connection stays of use.
_LOCK_SHARE: Final = 0.85
#: How long a transaction may go without a statement before its client counts as lost.
LEAST_IDLE_SECONDS: Final = 10.0
#: The same for a client with over a minute's patience: a backup, a restore or a migration.
_LONG_IDLE_SECONDS: Final = 3600.0


@cache
def connection_class(patience: float) -> type[psycopg.Connection[Any]]:
    idle = _LONG_IDLE_SECONDS if patience > 60 else max(patience, LEAST_IDLE_SECONDS)
    seconds = {
        "lock_timeout": patience * _LOCK_SHARE,
        "statement_timeout": patience,
        "idle_in_transaction_session_timeout": idle,
    }
    deadlines = [f"SET LOCAL {name} = {it * 1000:.0f}".encode() for name, it in seconds.items()]

    class Connection(psycopg.Connection[Any]):
        @classmethod
        def _connect_attempt(cls, conninfo: str, *args: Any, **named: Any) -> Any:
            # The public `connect_timeout` cannot be set under two seconds.
            return super()._connect_attempt(conninfo, timeout=patience)

        def _start_query(self) -> PQGen[None]:
            """Sends the deadlines with BEGIN, so that they cost no trip of their own."""
            if self.autocommit or self.pgconn.transaction_status != pq.TransactionStatus.IDLE:
                return
            if self._pipeline:  # It takes one statement at a time.
                yield from super()._start_query()
                for deadline in deadlines:
                    yield from self._exec_command(deadline)
                return
            self.pgconn.send_query(b";".join([self._get_tx_start_command(), *deadlines]))
            for result in (yield from generators.execute(self.pgconn)):
                if result.status != pq.ExecStatus.COMMAND_OK:
                    raise errors.error_from_result(result)

        def wait(self, gen: Any, interval: float = 0.1, timeout: float | None = None) -> Any:
            try:
                return super().wait(gen, interval, timeout or patience)
            except psycopg.OperationalError:
                if self.pgconn.transaction_status == pq.TransactionStatus.ACTIVE:
                    if self.autocommit:  # Outside a transaction, the server has no deadline.
                        with suppress(psycopg.Error):
                            self.cancel_safe(timeout=patience)
                    self.pgconn.finish()  # Its answer may still come, so it is of no more use.
                raise

    return Connection
