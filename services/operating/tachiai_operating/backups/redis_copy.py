"""The matchmaker's keys, read at one instant, and written back.

They are copied by value: what DUMP gives, another release or make of Redis may refuse.
"""

import sys
from collections.abc import Iterable, Iterator
from typing import Any

import orjson
from redis import Redis

from tachiai_operating.backups.backup_file import Entry
from tachiai_operating.backups.redis_snapshot import READERS, Impossible, Value, read_snapshot

_PREFIX = "matchmaker:"
_READ_ALL = """
local commands, found = cjson.decode(ARGV[2]), {}
for _, key in ipairs(redis.call('KEYS', ARGV[1])) do
  local kind = redis.call('TYPE', key).ok
  local command = commands[kind] or error('a backup cannot hold a ' .. kind)
  local value = redis.call(command[1], key, unpack(command, 2))
  if kind == 'string' then value = {value} end
  found[#found + 1] = {key, kind, redis.call('PTTL', key), value}
end
return found
"""
_WRITE = {"string": "SET", "hash": "HSET", "set": "SADD", "list": "RPUSH", "zset": "ZADD"}
#: It maps each byte to one character.
_BYTES = "latin-1"


def read_keys(redis: Redis) -> Iterator[Entry]:
    """It has read them all when it returns."""
    try:
        values = read_snapshot(redis.connection_pool, _PREFIX)
    except Impossible as reason:
        print(f"Reading Redis in one step, which holds up play: {reason}", file=sys.stderr)
        values = read_in_one_step(redis)
    return (
        {
            "key": key.decode(_BYTES),
            "type": value.type,
            "ttl_ms": None if value.ttl_ms < 0 else max(value.ttl_ms, 1),
            "words": [word.decode(_BYTES) for word in value.words],
        }
        for key, value in values.items()
    )


def read_in_one_step(redis: Redis) -> dict[bytes, Value]:
    """The last resort: Redis serves nobody else meanwhile."""
    found: Any = redis.eval(_READ_ALL, 0, f"{_PREFIX}*", orjson.dumps(READERS).decode())
    return {key: Value(type.decode(), ttl_ms, words) for key, type, ttl_ms, words in found}


def held_keys(redis: Redis) -> list[bytes]:
    return list(redis.scan_iter(f"{_PREFIX}*", count=1000))


def replace_keys(redis: Redis, entries: Iterable[Entry]) -> None:
    transaction: Any = redis.pipeline(transaction=True)
    for key in held_keys(redis):
        transaction.delete(key)
    for entry in entries:
        key = entry["key"].encode(_BYTES)
        words = [word.encode(_BYTES) for word in entry["words"]]
        if entry["type"] == "zset":
            words.reverse()  # Read as member and score, but written as score and member.
        transaction.execute_command(_WRITE[entry["type"]], key, *words)
        if entry["ttl_ms"] is not None:
            transaction.pexpire(key, entry["ttl_ms"])
    transaction.execute()
