"""Runs the Lua scripts in lua/, through which every change to live play goes."""

from pathlib import Path
from typing import Any, Final

from redis import Redis

#: The format's version is in every key.
PREFIX: Final = "matchmaker:1:"


def key(*parts: str) -> str:
    return PREFIX + ":".join(parts)


def sources() -> dict[str, str]:
    """Each script by its name, with the library before it."""
    folder = Path(__file__).with_name("lua")
    library = "".join(file.read_text("utf-8") for file in sorted(folder.glob("library/*.lua")))
    head = f"local PREFIX = '{PREFIX}'\n{library}"
    return {file.stem: head + file.read_text("utf-8") for file in folder.glob("*.lua")}


class Scripts:
    def __init__(self, redis: Redis) -> None:
        self._scripts = {name: redis.register_script(text) for name, text in sources().items()}

    def run(self, name: str, *args: str | bytes | float) -> Any:
        return self._scripts[name](args=args)
