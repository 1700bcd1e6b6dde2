"""Finds the rights that tachiai needs and its Redis user lacks.

Redis checks a command's rights as it queues it in a transaction. Ours is never run.
"""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any, Final

from redis.exceptions import NoPermissionError, ResponseError

from tachiai_matchmaker.stores.redis import scripts
from tachiai_shared.broker import KEY_PREFIX
from tachiai_shared.settings import SettingError
from tachiai_shared.storage.redis import NOTHING, Client

#: What is sent outside scripts, by the keys or the channels that it is sent for.
_MATCHMAKERS: Final = (
    "exists hget hmget hset lindex lrange zadd zcard zrange zrangebylex zrangebyscore zrem zscan "
    "zscore subscribe unsubscribe pubsub|numsub eval evalsha ping time"
)
_CELERYS: Final = "brpop llen lpush rpush sadd smembers"
_MOST_ARGUMENTS: Final = 4


def check_rights(client: Client, replicas: int, upgrading: bool = False) -> None:
    """Raises `SettingError`, naming what the user lacks as `ACL SETUSER` would grant it."""
    sources = [
        it for name, it in scripts.sources().items() if upgrading or name != "format_upgrade"
    ]
    in_scripts = re.findall(r"redis\.p?call\(\s*'(\w+)'", "".join(sources).lower())
    needed = {
        f"{scripts.PREFIX}*": {*_MATCHMAKERS.split(), *in_scripts},
        f"{KEY_PREFIX}*": set(_CELERYS.split()),
        NOTHING: {"set", "publish", "wait"} if replicas else {"set"},
    }
    try:
        with _transaction(client) as connection:
            lacking = {
                right
                for pattern, commands in needed.items()
                for command in commands
                if (right := _right_lacking(connection, command, pattern))
            }
    except ResponseError as refusal:
        if not (named := re.search(r"no permissions to run the '(.+?)'", str(refusal))):
            raise
        lacking = {f"+{named[1]}"}
    if lacking:
        raise SettingError(
            f"The user in TACHIAI_REDIS_URL lacks these rights: {' '.join(sorted(lacking))}. "
            "Grant them with ACL SETUSER."
        )


@contextmanager
def _transaction(client: Client) -> Iterator[Any]:
    connection: Any = client.connection_pool.get_connection()
    try:
        for command in "MULTI", "EXEC", "MULTI":
            connection.send_command(command)
            connection.read_response()
        yield connection
    finally:
        connection.disconnect()
        client.connection_pool.release(connection)


def _right_lacking(connection: Any, command: str, pattern: str) -> str | None:
    """Redis counts the arguments before it checks rights, so this tries more until they fit."""
    name = pattern.replace("*", "nothing")
    for count in (*range(1, _MOST_ARGUMENTS + 1), 0):
        connection.send_command(*command.split("|"), *[name] * count)
        try:
            connection.read_response()
        except NoPermissionError as refusal:
            if "to run" in str(refusal):
                return f"+{command}"
            return f"&{pattern}" if "channel" in str(refusal) else f"~{pattern}"
        except ResponseError:
            continue
        break
    return None
