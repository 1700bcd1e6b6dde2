"""Runs the Lua scripts in lua/, through which every change to live play goes."""

import re
from functools import cache
from hashlib import sha1
from pathlib import Path
from typing import Any, Final

from redis.exceptions import NoScriptError, ResponseError

from tachiai_matchmaker.model.match import HOSTED_KIND, HOUSE_PREFIX
from tachiai_matchmaker.stores.redis import Refused
from tachiai_matchmaker.stores.redis.service_time import COAST, LONGEST_STEP
from tachiai_shared.storage.formats import OtherFormat
from tachiai_shared.storage.redis import Client

PREFIX: Final = "matchmaker:1:"
#: The format of all the keys. `lua/format_upgrade.lua` brings earlier ones up to it.
FORMAT: Final = 2
#: What a `Summary` is made from, for up to four seats.
SUMMARY_FIELDS: Final = (
    *("terms", "status", "version", "to_move", "since", "created", "finished", "result"),
    *("abort_reason", "absent", "fault"),
    *(f"{name}{seat}" for name in ("unseen", "left") for seat in range(4)),
)
#: What a `Match` has besides.
MATCH_FIELDS: Final = ("ruleset", "ruleset_digest", "state", "events", "size")
_CONSTANTS: Final = (
    f"local PREFIX = '{PREFIX}'\n",
    f"local FORMAT = '{FORMAT}'\n",
    f"local HOUSE_PREFIX = '{HOUSE_PREFIX}'\n",
    f"local HOSTED_KIND = '{HOSTED_KIND}'\n",
    f"local COAST, LONGEST_STEP = {COAST}, {LONGEST_STEP}\n",
    f"local SUMMARY_FIELDS = {{ {', '.join(map(repr, SUMMARY_FIELDS))} }}\n",
    f"local MATCH_FIELDS = {{ {', '.join(map(repr, MATCH_FIELDS))} }}\n",
)
#: Captures a name, but not a field's or a word in a string.
_NAME: Final = re.compile(r"'[^'\n]*'|(?<!\w)(?<!\w\.)(\w+)")


def key(*parts: str) -> str:
    return PREFIX + ":".join(parts)


@cache
def sources() -> dict[str, str]:
    """Each script by its name, after the declarations of the library that it needs.

    Redis runs a script's whole text at every call, so an unused declaration costs time.
    """
    folder = Path(__file__).with_name("lua")
    library = "".join(_code(file) for file in sorted(folder.glob("library/*.lua")))
    declarations = [*_CONSTANTS, *re.split(r"(?m)^(?=local )", library)]
    return {file.stem: _linked(_code(file), declarations) for file in folder.glob("*.lua")}


def _code(file: Path) -> str:
    return re.sub(r"(?m)^ *--.*\n", "", file.read_text("utf-8"))


def _linked(script: str, declarations: list[str]) -> str:
    """A declaration can use only earlier ones, so one pass from the last finds all."""
    used = set(_NAME.findall(script))
    for declaration in reversed(declarations):
        declared = re.match(r"local (?:function )?([\w, ]+)", declaration)
        if declared and used.intersection(_NAME.findall(declared[1])):
            used.update(_NAME.findall(declaration))
            script = declaration + script
    return script


class Store:
    """The base of the Redis stores."""

    def __init__(self, redis: Client) -> None:
        self._redis: Any = redis

    def _run(self, name: str, *args: str | bytes | float) -> Any:
        """Run a script. One that only reads waits for the replicas too, since what it has read
        could otherwise be undone by a failover."""
        try:
            try:
                return self._redis.replicated("EVALSHA", _digests()[name], 0, *args)
            except NoScriptError:
                return self._redis.replicated("EVAL", sources()[name], 0, *args)
        except ResponseError as error:
            if found := re.match(r"FORMAT (\d+)", str(error)):
                raise OtherFormat("Redis", found[1], str(FORMAT), int(found[1]) < FORMAT) from None
            raise

    def _request(self, name: str, *args: str | bytes | float) -> tuple[str, list[Any]]:
        """Run a script that may refuse. Returns its outcome and the rest of its reply."""
        outcome, *rest = self._run(name, *args)
        if outcome == b"refused":
            raise Refused(rest[0].decode(), *rest[1:])
        return outcome.decode(), rest


@cache
def _digests() -> dict[str, str]:
    return {
        name: sha1(source.encode(), usedforsecurity=False).hexdigest()
        for name, source in sources().items()
    }


def text(reply: bytes | None) -> str | None:
    return None if reply is None else reply.decode()
