"""Reads Redis's keys as they were at one instant, without holding Redis for long.

The keys are read in small batches while Redis reports each one that changes (CLIENT TRACKING), and
those are read again. Once none has changed since it was read, all are of the same instant. On a
busy server that needs a moment without writes (CLIENT PAUSE), in which the last few are read.
"""

import contextlib
from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from redis import ConnectionPool, ResponseError

from tachiai_shared.command_error import CommandError

#: For each type of key, the command that reads it and the arguments after the key.
READERS = {
    "string": ("GET",),
    "hash": ("HGETALL",),
    "set": ("SMEMBERS",),
    "list": ("LRANGE", "0", "-1"),
    "zset": ("ZRANGE", "0", "-1", "WITHSCORES"),
}
_DESCRIBE = """
local found = {}
for i, key in ipairs(KEYS) do found[i] = {redis.call('TYPE', key).ok, redis.call('PTTL', key)} end
return found
"""
_BATCH = 800
#: Between two of its syncs to disk, Redis sends one connection only about 64 KiB.
_READERS = 8
#: Redis ends it by itself, up to 100 ms late, even if this process dies.
_PAUSE_MILLISECONDS = 100
_MOST_PAUSES = 10
#: With more stale keys than this, a pause would be too short to read them.
_MOST_IN_A_PAUSE = 2000


class Value(NamedTuple):
    type: str
    #: Negative for none.
    ttl_ms: int
    words: list[bytes]


class Impossible(Exception):
    """This Redis forbids a command that the copy needs, or changes too fast."""


def read_snapshot(pool: ConnectionPool, prefix: str) -> dict[bytes, Value]:
    """The pool must speak RESP2, and never retry: a new connection would miss changes."""
    with contextlib.ExitStack() as stack:
        listener, *readers = (stack.enter_context(_Link(pool)) for _ in range(1 + _READERS))
        copy = _Copy(readers, listener, prefix)
        for _ in range(_MOST_PAUSES):
            copy.catch_up()
            if len(copy.stale) > _MOST_IN_A_PAUSE:
                break
            if copy.stale:
                with readers[0].pausing_writes():
                    copy.read_stale()
            if not copy.stale:
                return copy.values
    raise Impossible("it changes faster than it can be copied.")


class _Link(contextlib.AbstractContextManager["_Link"]):
    """One connection, whose replies come as Redis sent them."""

    def __init__(self, pool: ConnectionPool) -> None:
        connection: Any = pool.make_connection()
        connection.connect()
        self._connection = connection

    def __exit__(self, *_: object) -> None:
        self._connection.disconnect()

    def ask(self, *command: object) -> Any:
        self.send([command])
        if isinstance(reply := self.receive(), ResponseError):
            raise Impossible(str(reply))
        return reply

    def send(self, commands: Sequence[Sequence[object]]) -> None:
        self._connection.send_packed_command(self._connection.pack_commands(commands))

    def receive(self) -> Any:
        """An error is returned like any other reply."""
        try:
            return self._connection.read_response()
        except ResponseError as error:
            return error

    @contextlib.contextmanager
    def pausing_writes(self) -> Iterator[None]:
        self.ask("CLIENT", "PAUSE", _PAUSE_MILLISECONDS, "WRITE")
        yield
        self.ask("CLIENT", "UNPAUSE")


class _Copy:
    def __init__(self, readers: list[_Link], listener: _Link, prefix: str) -> None:
        self._readers, self._listener, reader = readers, listener, readers[0]
        self.values: dict[bytes, Value] = {}
        #: The keys that are unread, or have changed since.
        self.stale: set[bytes] = set()
        redirect = listener.ask("CLIENT", "ID")
        listener.ask("SUBSCRIBE", "__redis__:invalidate")
        reader.ask("CLIENT", "TRACKING", "ON", "REDIRECT", redirect, "BCAST", "PREFIX", prefix)
        cursor = None
        while cursor != b"0":
            cursor, keys = reader.ask("SCAN", cursor or 0, "MATCH", f"{prefix}*", "COUNT", 1000)
            self.stale.update(keys)

    def catch_up(self) -> None:
        """Reads the stale keys again and again, until that has twice failed to leave fewer."""
        fewest, setbacks = len(self.stale), 0
        while self.stale and setbacks < 2:
            self.read_stale()
            setbacks += len(self.stale) > 0.9 * fewest
            fewest = min(fewest, len(self.stale))

    def read_stale(self) -> None:
        self._note_changes()
        keys = list(self.stale)
        for start in range(0, len(keys), _BATCH):
            self.stale.difference_update(batch := keys[start : start + _BATCH])
            self._read(batch)
            self._note_changes()

    def _read(self, keys: list[bytes]) -> None:
        described, found = self._readers[0].ask("EVAL_RO", _DESCRIBE, len(keys), *keys), []
        for key, (type, ttl_ms) in zip(keys, described, strict=True):
            self.values.pop(key, None)
            if type.decode() in READERS:
                found.append((key, type.decode(), ttl_ms))
            elif type != b"none":
                raise CommandError(f"A backup cannot hold {key!r}, a {type.decode()}.", 1)
        reads = [(READERS[type][0], key, *READERS[type][1:]) for key, type, _ in found]
        for number, reader in enumerate(self._readers):
            reader.send(reads[number::_READERS])
        for number, (key, type, ttl_ms) in enumerate(found):
            words = self._readers[number % _READERS].receive()
            if isinstance(words, ResponseError):
                if not str(words).startswith("WRONGTYPE"):
                    raise words
            # An empty reply, like the wrong type, means that the key has changed meanwhile.
            elif words not in (None, []):
                self.values[key] = Value(type, ttl_ms, [words] if type == "string" else words)

    def _note_changes(self) -> None:
        """Redis reports every earlier change before it answers the PING."""
        message = self._listener.ask("PING")
        while message[0] != b"pong":
            if message[2] is None:
                raise CommandError("Redis was emptied during the backup.", 1)
            self.stale.update(message[2])
            message = self._listener.receive()
