"""Runs the Lua scripts in lua/, through which every change to live play goes."""

from importlib.resources import files
from typing import Any, Final

from redis import Redis

#: The format's version is in every key.
PREFIX: Final = "matchmaker:1:"


def key(*parts: str) -> str:
    return PREFIX + ":".join(parts)


class Scripts:
    def __init__(self, redis: Redis) -> None:
        folder = files(__package__) / "lua"
        library = sorted((folder / "library").iterdir(), key=lambda file: file.name)
        head = f"local PREFIX = '{PREFIX}'\n" + "".join(file.read_text("utf-8") for file in library)
        self._scripts = {
            file.name.removesuffix(".lua"): redis.register_script(head + file.read_text("utf-8"))
            for file in folder.iterdir()
            if file.name.endswith(".lua")
        }

    def run(self, name: str, *args: str | bytes | float) -> Any:
        return self._scripts[name](args=args)
