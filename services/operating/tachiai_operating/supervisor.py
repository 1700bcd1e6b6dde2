"""Starts parts, waits for them, restarts those that die or hang, and in the end stops them all."""

import contextlib
import os
import signal
import sys
import time
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import NoReturn, Self

from tachiai_operating.part import Part
from tachiai_operating.pulse import Pulse
from tachiai_shared.command_error import CommandError

_SHORT_STEP = 0.05
_WATCHING_STEP = 0.25
#: Seconds that the parts get to finish what they are doing.
_GRACE = 5.0


class PartFailed(CommandError):
    """A part ended that had to run, or to succeed."""

    def __init__(self, part: Part) -> None:
        super().__init__(f"{part.name} failed: {part.last_words()} (see {part.log})", 1)
        self.log = part.output()


class Supervisor:
    """A context manager. Every part gets `env`, logs under `logs`, and inherits `lock`."""

    def __init__(self, logs: Path, lock: int) -> None:
        self.env = dict(os.environ)
        self._logs = logs
        self._lock = lock
        self._parts: list[Part] = []
        self._stopping = False

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        # The first part is Redis, or else the server: the others need it until they have ended.
        for parts in (self._parts[1:], self._parts[:1]):
            for part in parts:
                part.terminate()
            deadline = time.monotonic() + _GRACE
            for part in parts:
                while part.status is None and time.monotonic() < deadline:
                    time.sleep(_SHORT_STEP)
                part.kill()

    def stop_at_signals(self) -> None:
        """From now on a signal ends the command at its next wait, with status 0."""

        def stop(_signal: int, _frame: object) -> None:
            self._stopping = True

        signal.signal(signal.SIGINT, stop)
        signal.signal(signal.SIGTERM, stop)
        if signal.getsignal(signal.SIGHUP) is not signal.SIG_IGN:  # As it is under nohup.
            signal.signal(signal.SIGHUP, stop)

    def start(
        self, name: str, run: Callable[[], object], *inherits: int, pulse: Pulse | None = None
    ) -> Part:
        """Forks a part from this process, so that the parts load their code only once."""

        def run_in_env() -> None:
            os.environ.update(self.env)
            run()

        self._parts.append(Part(name, run_in_env, self._logs, [self._lock, *inherits], pulse))
        return self._parts[-1]

    def start_program(
        self, name: str, command: Sequence[str], *inherits: int, pulse: Pulse | None = None
    ) -> None:
        self.start(name, lambda: os.execv(command[0], list(command)), *inherits, pulse=pulse)

    def run_to_end(self, name: str, run: Callable[[], object]) -> None:
        """Raises `PartFailed` unless the part succeeds."""
        part = self.start(name, run)
        while part.status is None:
            self._sleep(_SHORT_STEP)
        self._forget(part)
        if part.status != 0:
            raise PartFailed(part)

    def wait_until(self, ready: Callable[[], bool]) -> None:
        """A part that dies meanwhile is an error: it would only die again."""
        while not ready():
            for part in self._parts:
                if part.status is not None:
                    self._forget(part)
                    raise PartFailed(part)
            self._sleep(_SHORT_STEP)

    def watch(self, *at_each_step: Callable[[], None]) -> NoReturn:
        while True:
            self._sleep(_WATCHING_STEP)
            for step in at_each_step:
                step()
            for part in self._parts:
                part.rotate_log()
                if fate := part.keep_alive():
                    news = f"Restarting {part.name}, which {fate}: see {part.log}"
                    with contextlib.suppress(OSError):  # The terminal may be gone.
                        print(news, file=sys.stderr)

    def _forget(self, part: Part) -> None:
        part.kill()
        self._parts.remove(part)

    def _sleep(self, seconds: float) -> None:
        time.sleep(seconds)
        if self._stopping:
            sys.exit(0)
