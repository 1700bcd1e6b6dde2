"""Seats an author's bot in a process of its own, where it can hang, crash or print at no cost.

This guards against accidents. It is no sandbox: the bot has all the rights of its user.
"""

import os
import signal
import socket
import subprocess
import sys
from contextlib import suppress
from time import perf_counter
from typing import Final

import orjson

from tachiai_bots.lab.players import Fault
from tachiai_shared.games import InvalidInput, Json

LOAD_SECONDS: Final = 60.0
MAX_ANSWER_BYTES: Final = 1 << 20
#: Sets keep one order from run to run, and libraries leave the other cores to the other games.
ENVIRONMENT: Final = {"PYTHONHASHSEED": "0", "OMP_NUM_THREADS": "1", "OPENBLAS_NUM_THREADS": "1"}


class BotProcess:
    """A running `bot_process`, in a process group of its own."""

    def __init__(self, spec: str, game: str) -> None:
        self._socket, theirs = socket.socketpair()
        self._lines = self._socket.makefile("rb")
        watched, self._lifeline = os.pipe()
        descriptors = (theirs.fileno(), watched)
        module = f"{__package__}.bot_process"
        self._process = subprocess.Popen(
            [sys.executable, "-P", "-u", "-m", module, spec, game, *map(str, descriptors)],
            stdin=subprocess.DEVNULL,
            stdout=2,
            pass_fds=descriptors,
            env=ENVIRONMENT | os.environ,
            start_new_session=True,
        )
        theirs.close()
        os.close(watched)

    def ask(self, request: Json | None, seconds: float) -> Json:
        """The next message. Raises `TimeoutError`, or `EOFError` if the process has ended."""
        self._socket.settimeout(max(seconds, 1e-6))
        try:
            if request is not None:
                self._socket.sendall(orjson.dumps(request) + b"\n")
            line = self._lines.readline(MAX_ANSWER_BYTES)
            message: Json = orjson.loads(line) if line else {"ended": "no exit status"}
        except ConnectionError:
            raise EOFError("no exit status") from None
        except orjson.JSONDecodeError:
            raise EOFError("its answer was cut off, or over 1 MiB") from None
        if "ended" in message:
            raise EOFError(message["ended"])
        return message

    def kill(self) -> None:
        with suppress(ProcessLookupError, PermissionError):
            os.killpg(self._process.pid, signal.SIGKILL)
        self._process.wait()
        self._lines.close()
        self._socket.close()
        os.close(self._lifeline)


class IsolatedPlayer:
    """An author's bot with `move_time` seconds for each decision. It is restarted when need be."""

    def __init__(self, spec: str, game: str, move_time: float) -> None:
        self._spec = spec
        self._game = game
        self._move_time = move_time
        self._process: BotProcess | None = None
        self._forks = False

    def begin(self, seed: str) -> None:
        if self._process is not None:
            with suppress(Fault):
                self._ask({"seed": seed}, LOAD_SECONDS)
                return
        self._load()
        with suppress(Fault):
            self._ask({"seed": seed}, LOAD_SECONDS)

    def choose(self, view: Json, legal_actions: list[Json], spent: float) -> object:
        left = self._move_time - spent
        started = perf_counter()
        answer = self._ask(
            {"view": view, "legal_actions": legal_actions, "seconds_left": left}, left
        )
        if "fault" in answer:
            raise Fault(*answer["fault"])
        if perf_counter() - started > left:
            raise self._overrun()
        return answer["choice"]

    def forget(self) -> None:
        if not self._forks:
            self.close()
            return
        with suppress(Fault):
            self._ask({"forget": True}, LOAD_SECONDS)

    def close(self) -> None:
        if self._process is not None:
            self._process.kill()
            self._process = None

    def _load(self) -> None:
        self._process = BotProcess(self._spec, self._game)
        try:
            greeting = self._process.ask(None, LOAD_SECONDS)
        except TimeoutError:
            greeting = {"error": f"It was still loading after {LOAD_SECONDS:g} s."}
        except EOFError:
            greeting = {"error": "Its process ended while loading."}
        if "error" in greeting:
            self.close()
            raise InvalidInput(self._spec, greeting["error"])
        self._forks = greeting["forks"]

    def _ask(self, request: Json, seconds: float) -> Json:
        if self._process is None:
            raise Fault("exited", "Its process ended before its first decision.")
        try:
            return self._process.ask(request, seconds)
        except TimeoutError:
            self.close()
            raise self._overrun() from None
        except EOFError as end:
            self.close()
            raise Fault("exited", f"Its process ended ({end}).") from None

    def _overrun(self) -> Fault:
        return Fault("overran", f"It took more than {self._move_time:g} s for one decision.")
