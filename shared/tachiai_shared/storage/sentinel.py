"""`redis+sentinel://` URLs, and connections that go to the primary which the Sentinels name."""

import math
import re
import socket
import threading
import time
from contextlib import suppress
from dataclasses import dataclass, field
from functools import cache
from typing import Any, Final
from urllib.parse import unquote

import redis
from redis import exceptions
from redis.backoff import NoBackoff
from redis.retry import Retry

from tachiai_shared.settings import SettingError

SCHEME: Final = "redis+sentinel://"
_URL: Final = re.compile(
    r"(?:(?P<user>[^:@/]*):(?P<password>[^/]*)@)?(?P<hosts>[^@/]+)"
    r"/(?P<name>[\w.-]+)(?:/(?P<db>[0-9]{1,5}))?/?"
)
_HOST: Final = re.compile(r"(?:\[([0-9A-Fa-f:.]+)\]|([\w.-]+))(?::([0-9]{1,5}))?")
_DEFAULT_PORT: Final = 26379
_LAST_PORT: Final = 65535
#: For each Sentinel, so that a frozen one leaves time to ask the rest.
_TIMEOUT: Final = 0.4
#: Well under the silence after which the Sentinels replace a primary.
_LONGEST_SILENCE: Final = 2.0


@dataclass(frozen=True)
class Sentinels:
    addresses: tuple[tuple[str, int], ...]
    name: str
    db: int
    username: str | None
    password: str | None = field(repr=False)
    #: When each server last answered while it was the primary.
    _heard_at: dict[tuple[str, int], float] = field(default_factory=dict, repr=False, compare=False)

    @classmethod
    def from_url(cls, url: str) -> "Sentinels":
        found = _URL.fullmatch(url.removeprefix(SCHEME))
        if found is None:
            raise _unreadable()
        return cls(
            tuple(map(_address, found["hosts"].split(","))),
            found["name"],
            int(found["db"] or 0),
            unquote(found["user"] or "") or None,
            unquote(found["password"] or "") or None,
        )

    def connection_options(self) -> dict[str, Any]:
        """The arguments for a `ConnectionPool` of the primary."""
        return {
            "connection_class": _PrimaryConnection,
            "sentinels": self,
            "db": self.db,
            "username": self.username,
            "password": self.password,
        }

    def find_primary(self) -> tuple[str, int]:
        """The primary's address. Raises `ConnectionError` while it is down or being replaced.

        redis-py believes the first Sentinel that answers. But only the one that leads a failover
        knows of it at first, and the others would name a primary whose writes are then discarded.
        """
        states, causes = [], set()
        for address in self.addresses:
            try:
                states.append(self._ask(*address))
            except exceptions.RedisError as error:
                causes.add(str(error))
        if not states:
            raise exceptions.ConnectionError(
                f"No Sentinel names a primary called {self.name}: {min(causes)}"
            )
        newest = max(states, key=lambda state: (state["config-epoch"], not state["is_sdown"]))
        if newest["is_sdown"] or any("failover_in_progress" in state["flags"] for state in states):
            raise exceptions.ConnectionError(f"The primary {self.name} is down or being replaced.")
        return newest["ip"], newest["port"]

    def confirm_answer(self, address: tuple[str, int]) -> None:
        """Raises `ConnectionError` if the server that has just answered is the primary no more.

        One that wakes from a freeze does not know that it is being replaced, and for a moment
        still has a replica to confirm its writes. So after any silence the Sentinels are asked.
        """
        now = time.monotonic()
        silence = now - self._heard_at.get(address, -math.inf)
        if silence > _LONGEST_SILENCE and self.find_primary() != address:
            raise exceptions.ConnectionError(f"The primary {self.name} has been replaced.")
        self._heard_at[address] = now

    def _ask(self, name: str, port: int) -> Any:
        host = _host(name)
        failure: Exception = exceptions.ConnectionError(f"{name} has no address.")
        for address in host.addresses:
            try:
                return self._ask_at(address, port)
            except exceptions.RedisError as error:
                failure = error
        host.look_up_again()
        raise failure

    def _ask_at(self, host: str, port: int) -> Any:
        """A Sentinel may have the primary's password, or none."""

        def ask(**login: Any) -> Any:
            with redis.Redis(
                host, port, socket_timeout=_TIMEOUT, retry=Retry(NoBackoff(), 0), **login
            ) as sentinel:
                return sentinel.execute_command("SENTINEL MASTER", self.name)

        try:
            return ask()
        except exceptions.AuthenticationError:
            return ask(username=self.username, password=self.password)


class _Host:
    """A Sentinel's last known addresses. Only the first look-up is waited for.

    The machine whose loss starts a failover may also have run the cluster's DNS.
    """

    def __init__(self, name: str) -> None:
        self._name = name
        self._looking: threading.Thread | None = None
        self.addresses: list[str] = []
        self._look_up()

    def look_up_again(self) -> None:
        if self._looking is None or not self._looking.is_alive():
            self._looking = threading.Thread(target=self._look_up, daemon=True)
            self._looking.start()

    def _look_up(self) -> None:
        with suppress(OSError, UnicodeError):
            found = socket.getaddrinfo(self._name, None, type=socket.SOCK_STREAM)
            self.addresses = [str(each[4][0]) for each in found]


_host: Final = cache(_Host)


class _PrimaryConnection(redis.Connection):
    def __init__(self, sentinels: Sentinels, **options: Any) -> None:
        super().__init__(**options)  # type: ignore[no-untyped-call]
        self._sentinels = sentinels

    def _connect(self) -> socket.socket:
        self.host, self.port = self._sentinels.find_primary()
        return super()._connect()  # type: ignore[no-untyped-call,no-any-return]

    def read_response(self, *args: Any, **options: Any) -> Any:
        response = super().read_response(*args, **options)  # type: ignore[no-untyped-call]
        try:
            self._sentinels.confirm_answer((self.host, self.port))
        except exceptions.ConnectionError:
            self.disconnect()  # type: ignore[no-untyped-call]
            raise
        return response


def _address(text: str) -> tuple[str, int]:
    found = _HOST.fullmatch(text.strip())
    if found is None or (port := int(found[3] or _DEFAULT_PORT)) > _LAST_PORT:
        raise _unreadable()
    return found[1] or found[2], port


def _unreadable() -> SettingError:
    return SettingError(
        f"For Sentinel, TACHIAI_REDIS_URL must look like {SCHEME}[:PASSWORD@]HOST:PORT,HOST:PORT,"
        ".../NAME[/DB]."
    )
