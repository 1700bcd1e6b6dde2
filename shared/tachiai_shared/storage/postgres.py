"""psycopg with a deadline of its own: a frozen server enforces no `statement_timeout`."""

from functools import cache
from typing import Any

import psycopg


@cache
def connection_class(patience: float) -> type[psycopg.Connection[Any]]:
    class Connection(psycopg.Connection[Any]):
        @classmethod
        def _connect_attempt(cls, conninfo: str, *args: Any, **named: Any) -> Any:
            # The public `connect_timeout` cannot be set under two seconds.
            return super()._connect_attempt(conninfo, timeout=patience)

        def wait(self, gen: Any, interval: float = 0.1, timeout: float | None = None) -> Any:
            try:
                return super().wait(gen, interval, timeout or patience)
            except psycopg.OperationalError:
                if self.pgconn.transaction_status == psycopg.pq.TransactionStatus.ACTIVE:
                    self.pgconn.finish()  # Its answer may still come, so it is of no more use.
                raise

    return Connection
