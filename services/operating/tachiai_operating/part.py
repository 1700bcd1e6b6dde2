"""One supervised process, and its log."""

import contextlib
import os
import shutil
import signal
import time
from collections.abc import Callable, Sequence
from pathlib import Path

from tachiai_operating.pulse import Pulse
from tachiai_operating.tether import fork_tethered

MAX_LOG_BYTES = 50_000_000
_FIRST_PAUSE = 0.25
_LONGEST_PAUSE = 8.0
#: A part that has run this long was not dying at start, and is restarted at once.
_STEADY = 20.0


class Part:
    def __init__(
        self,
        name: str,
        run: Callable[[], object],
        logs: Path,
        inherits: Sequence[int],
        pulse: Pulse | None = None,
    ) -> None:
        self.name = name
        self.log = logs / f"{name}.log"
        self._run = run
        self._inherits = inherits
        self._pulse = pulse
        self._pause = _FIRST_PAUSE
        self._restart_at: float | None = None
        self._status: int | None = None
        self._tether: int | None = None
        self._start()

    @property
    def status(self) -> int | None:
        """None while it runs."""
        if self._status is None:
            self._reap(os.WNOHANG)
        return self._status

    def keep_alive(self) -> str | None:
        """Restarts it if it has died or hung, more slowly if it keeps dying.

        Returns "died" or "hung" when that is new.
        """
        now = time.monotonic()
        if self._restart_at is not None:
            if now >= self._restart_at:
                self._restart_at = None
                self._start()
            return None
        if self.status is not None:
            fate = "died"
        elif self._pulse is not None and self._pulse.has_stopped():
            fate = "hung"
        else:
            return None
        self.kill()
        steady = now - self._started_at > _STEADY
        self._pause = _FIRST_PAUSE if steady else min(2 * self._pause, _LONGEST_PAUSE)
        self._restart_at = now + self._pause
        return fate

    def rotate_log(self) -> None:
        # In place, since the part holds the file open. A full disk must not end the supervisor.
        with contextlib.suppress(OSError):
            if self.log.stat().st_size > MAX_LOG_BYTES:
                shutil.copyfile(self.log, self.log.with_suffix(".log.1"))
                os.truncate(self.log, 0)

    def output(self) -> str:
        """What it has logged since it was last started."""
        with self.log.open("rb") as log:
            log.seek(self._log_start)
            return log.read().decode(errors="replace")

    def last_words(self) -> str:
        """Our own one-line error if it gave one, or else the end of its log."""
        lines = self.output().splitlines() or ["it said nothing"]
        ours = [line.removeprefix("tachiai: ") for line in lines if line.startswith("tachiai: ")]
        return (ours or lines)[-1].strip()

    def terminate(self) -> None:
        if self.status is None:
            os.kill(self.pid, signal.SIGTERM)

    def kill(self) -> None:
        """Ends what is left of its process group."""
        if self._tether is None:
            return
        with contextlib.suppress(ProcessLookupError, PermissionError):
            os.killpg(self.pid, signal.SIGKILL)
        os.close(self._tether)
        self._tether = None
        if self._status is None:
            self._reap(0)

    def _reap(self, options: int) -> None:
        pid, status = os.waitpid(self.pid, options)
        if pid:
            self._status = os.waitstatus_to_exitcode(status)

    def _start(self) -> None:
        self.log.parent.mkdir(0o700, exist_ok=True)
        with self.log.open("ab") as log:
            self._log_start = log.tell()
            self.pid, self._tether = fork_tethered(self._run, log.fileno(), self._inherits)
        if self._pulse is not None:
            self._pulse.reset()
        self._started_at = time.monotonic()
        self._status = None
