"""Answers that come line by line: an export, and an account's stream."""

import json
import socket
from collections.abc import Callable, Generator, Iterable, Iterator
from contextlib import closing, suppress
from datetime import datetime
from email.utils import parsedate_to_datetime
from threading import Event

import httpx

from tachiai.errors import ApiError
from tachiai_shared.games import Json

_RECONNECT_SECONDS = 0.5


class Lines:
    """An open answer. Reading it raises `ApiError` if it is cut short."""

    def __init__(self, response: httpx.Response) -> None:
        self._response = response

    def __iter__(self) -> Iterator[bytes]:
        # Not `iter_lines`, which also splits at characters that a JSON text may hold.
        rest = b""
        try:
            for block in self._response.iter_bytes():
                *lines, rest = (rest + block).split(b"\n")
                yield from filter(bytes.strip, lines)
        except httpx.RequestError as failure:
            detail = f"The answer was cut short: {str(failure).rstrip('.') or 'timed out'}."
            raise ApiError("unreachable", detail) from None

    @property
    def opened_at(self) -> datetime:
        """By the server's clock, rounded down to a second."""
        return parsedate_to_datetime(self._response.headers["Date"])

    def cut(self) -> None:
        """Wake another thread that is reading."""
        with suppress(OSError, KeyError):
            stream = self._response.extensions["network_stream"]
            stream.get_extra_info("socket").shutdown(socket.SHUT_RDWR)

    def close(self) -> None:
        self._response.close()


class AccountStream:
    """The events of `GET /v1/me/events`. It connects again whenever the stream ends."""

    def __init__(self, connect: Callable[[], Lines]) -> None:
        self._connect = connect
        self._lines: Lines | None = None
        self._stopped = Event()

    def events(self, on_open: Callable[[Lines], Iterable[Json]]) -> Generator[Json, None, None]:
        """The events that `on_open` returns go before those of each new connection."""
        while not self._stopped.is_set():
            self._lines = lines = self._connect()
            with closing(lines), suppress(ApiError):
                yield from on_open(lines)
                for line in lines:
                    if self._stopped.is_set():
                        return
                    if line.startswith(b"data:"):
                        yield json.loads(line.removeprefix(b"data:"))
            self._lines = None
            self._stopped.wait(_RECONNECT_SECONDS)

    def stop(self) -> None:
        """Any thread may call it."""
        self._stopped.set()
        if lines := self._lines:
            lines.cut()
