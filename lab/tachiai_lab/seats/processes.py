"""A child process that can be ended with all that it started, however its parent ends."""

import os
import signal
import subprocess
from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress

import psutil

from tachiai_shared.watchdog import start_watchdog


class ProcessGroup:
    """Runs a command in a group of its own, with those descriptors as its input and output."""

    def __init__(
        self,
        command: Sequence[str],
        stdin: int,
        stdout: int,
        environment: Mapping[str, str],
        new_session: bool = True,
    ) -> None:
        self._leader = subprocess.Popen(
            command,
            stdin=stdin,
            stdout=stdout,
            env=environment,
            start_new_session=new_session,
            process_group=None if new_session else 0,
        )
        self._watchdog = start_watchdog(self._leader.pid)

    def ending(self, wait: float = 0.0) -> str | None:
        """How the command ended, or None if it still runs after that many seconds."""
        try:
            status = self._leader.wait(wait)
        except subprocess.TimeoutExpired:
            return None
        return signal.strsignal(-status) if status < 0 else f"exit status {status}"

    def was_ended_by(self, signal_name: str) -> bool:
        return self._leader.poll() == -signal.Signals[signal_name]

    def descendants(self) -> list[psutil.Process]:
        return [] if self.ending() else descendants(self._leader.pid)

    def kill(self) -> None:
        """Also kills descendants that have left the group. Any thread may call it."""
        others = self.descendants()
        with suppress(ProcessLookupError, PermissionError):
            os.killpg(self._leader.pid, signal.SIGKILL)
        kill_all(others)

    def close(self) -> None:
        self.kill()
        self._watchdog.kill()
        self._watchdog.communicate()
        self._leader.wait()


def descendants(pid: int | None) -> list[psutil.Process]:
    try:
        return psutil.Process(pid).children(recursive=True)
    except psutil.Error:
        return []


def kill_all(processes: Iterable[psutil.Process]) -> None:
    for process in processes:
        with suppress(psutil.Error):
            process.kill()
