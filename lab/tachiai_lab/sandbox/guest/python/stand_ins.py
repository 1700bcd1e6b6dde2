"""Stands in for the clock, chance, output and files, whose real functions would only trap."""

import builtins
import io
import os
import select
import sys
import time
from collections.abc import Callable
from functools import partial
from typing import Any, Final, NoReturn

from tachiai_lab.sandbox.guest.python import host

_CLOCKS: Final = ("time", "monotonic", "perf_counter", "process_time")
_FILE_FUNCTIONS: Final = (
    *("access", "chdir", "listdir", "lstat", "mkdir", "open", "read", "readlink", "remove"),
    *("rename", "replace", "rmdir", "scandir", "stat", "unlink", "write"),
)
_NO_FILES: Final = "The sandbox has no files but the bot's own data, which it can only read"

#: The bot's data files, by name.
data_files: dict[str, str] = {}
#: The host cannot be asked while the runner is being built.
_is_built = False


class Output(io.TextIOBase):
    """Hands each line over at once, so that it outlasts a bot that runs out of fuel."""

    encoding = "utf-8"
    _pending = ""

    def write(self, text: str) -> int:
        self._pending += text
        if "\n" in text or len(self._pending) > io.DEFAULT_BUFFER_SIZE:
            self.flush()
        return len(text)

    def flush(self) -> None:
        text, self._pending = self._pending, ""
        if text:
            host.ask("print", text.encode(errors="replace").decode())


def replace_clock_and_chance() -> None:
    """Call this first, since modules keep the functions that they import."""
    for name in _CLOCKS:
        vars(time).update({name: lambda: _nanoseconds() / 1e9, f"{name}_ns": _nanoseconds})
    for name in ("gmtime", "localtime"):
        setattr(time, name, partial(_calendar, time.gmtime))
    vars(time)["sleep"] = _sleep
    # The version in C would read the real clock.
    vars(sys)["modules"]["_datetime"] = None
    vars(os)["urandom"] = _random_bytes

    import random

    seed = random.Random.seed

    def seed_from_shared(self: random.Random, a: Any = None, version: int = 2) -> None:
        seed(self, random.getrandbits(128) if a is None else a, version)

    seed(vars(random)["_inst"], 0)
    setattr(random.Random, "seed", seed_from_shared)  # noqa: B010
    vars(random)["seed"] = vars(random)["_inst"].seed


def replace_files() -> None:
    """Call this last, since the build itself reads files."""
    global _is_built
    _is_built = True
    vars(os).update(dict.fromkeys(_FILE_FUNCTIONS, _refuse_file), getcwd=lambda: "/")
    # Merely importing `subprocess` tries one of these.
    vars(select).update(poll=_refuse_file, select=_refuse_file)
    os.environ.clear()
    # The interpreter opens files by itself too, as when it quotes the line of a syntax error.
    sys.addaudithook(_refuse_audited)
    vars(builtins)["open"] = vars(io)["open"] = _open
    sys.stdin, sys.stdout, sys.stderr = io.StringIO(), *[Output()] * 2


def _nanoseconds() -> int:
    return int(host.ask("clock", "")) if _is_built else 0


def _calendar(gmtime: Callable[[float], time.struct_time], seconds: float | None = None) -> object:
    return gmtime(time.time() if seconds is None else seconds)


def _sleep(seconds: float) -> NoReturn:
    raise RuntimeError("A bot cannot sleep in the sandbox, whose clock counts only work.")


def _random_bytes(count: int) -> bytes:
    import random

    return random.randbytes(count)


def _refuse_file(path: object = ".", *_rest: object, **_options: object) -> NoReturn:
    raise PermissionError(f"{_NO_FILES}: {path}")


def _refuse_audited(event: str, arguments: tuple[object, ...]) -> None:
    if event == "open":
        _refuse_file(arguments[0])
    if event == "socket.__new__":
        raise PermissionError("The sandbox has no network.")


def _open(path: Any, mode: str = "r", *_rest: object, **_options: object) -> io.IOBase:
    text = data_files.get(os.path.normpath(str(path)).removeprefix("/"))
    if text is None or not set(mode) <= set("rbt"):
        _refuse_file(path)
    return io.BytesIO(text.encode()) if "b" in mode else io.StringIO(text)
