"""The matchmaker's keys, read at one instant, and written back.

They are copied by value: what DUMP gives, another release or make of Redis may refuse.
"""

from collections.abc import Iterable
from typing import Any

from redis import Redis

from tachiai_cli.operating.backup_file import Entry

_KEYS = "matchmaker:*"
_READ_ALL = """
local commands = {
  string = {'GET'}, hash = {'HGETALL'}, set = {'SMEMBERS'},
  list = {'LRANGE', 0, -1}, zset = {'ZRANGE', 0, -1, 'WITHSCORES'},
}
local found = {}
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


def read_keys(redis: Redis) -> list[Entry]:
    found: Any = redis.eval(_READ_ALL, 0, _KEYS)
    return [
        {
            "key": key.decode(_BYTES),
            "type": kind.decode(),
            "ttl_ms": None if ttl < 0 else max(ttl, 1),
            "words": [word.decode(_BYTES) for word in words],
        }
        for key, kind, ttl, words in found
    ]


def held_keys(redis: Redis) -> list[bytes]:
    return list(redis.scan_iter(_KEYS, count=1000))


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
