"""One supervised process, which cannot outlive its supervisor."""

import contextlib
import os
import shutil
import signal
import subprocess
import time
from collections.abc import Mapping, Sequence
from pathlib import Path

# Beside the part, in its process group, a shell reads a pipe whose other end only we hold.
# However we end, even by SIGKILL, the pipe closes, and the shell kills the whole group.
_TETHER = """exec 3<&0 </dev/null
(trap '' HUP INT TERM; exec /bin/sh -c 'read _; kill -KILL 0' <&3) &
exec "$@" 3<&-"""
MAX_LOG_BYTES = 50_000_000
_FIRST_PAUSE = 0.25
_LONGEST_PAUSE = 8.0
#: A part that has run this long was not dying at start, and is restarted at once.
_STEADY = 20.0


class Part:
    def __init__(
        self,
        name: str,
        command: Sequence[str],
        logs: Path,
        env: Mapping[str, str],
        inherits: Sequence[int],
    ) -> None:
        self.name = name
        self.log = logs / f"{name}.log"
        self._command = command
        self._env = env
        self._inherits = inherits
        self._pause = _FIRST_PAUSE
        self._restart_at: float | None = None
        self._start()

    @property
    def status(self) -> int | None:
        """None while it runs."""
        return self._process.poll()

    def keep_alive(self) -> bool:
        """Restarts it if it has died, more slowly if it keeps dying. True for a new death."""
        now = time.monotonic()
        if self._restart_at is not None:
            if now >= self._restart_at:
                self._restart_at = None
                self._start()
            return False
        if self.status is None:
            return False
        self.kill()
        steady = now - self._started_at > _STEADY
        self._pause = _FIRST_PAUSE if steady else min(2 * self._pause, _LONGEST_PAUSE)
        self._restart_at = now + self._pause
        return True

    def rotate_log(self) -> None:
        # In place, since the part holds the file open. A full disk must not end the supervisor.
        with contextlib.suppress(OSError):
            if self.log.stat().st_size > MAX_LOG_BYTES:
                shutil.copyfile(self.log, self.log.with_suffix(".log.1"))
                os.truncate(self.log, 0)

    def last_words(self) -> str:
        """Our own one-line error if it gave one, or else the end of its log."""
        with self.log.open("rb") as log:
            log.seek(self._log_start)
            lines = log.read().decode(errors="replace").splitlines() or ["it said nothing"]
        ours = [line.removeprefix("tachiai: ") for line in lines if line.startswith("tachiai: ")]
        return (ours or lines)[-1].strip()

    def terminate(self) -> None:
        self._process.terminate()

    def wait(self, seconds: float) -> None:
        with contextlib.suppress(subprocess.TimeoutExpired):
            self._process.wait(seconds)

    def kill(self) -> None:
        """Ends what is left of its process group."""
        tether = self._process.stdin
        if tether is not None and not tether.closed:
            with contextlib.suppress(ProcessLookupError, PermissionError):
                os.killpg(self._process.pid, signal.SIGKILL)
            tether.close()
            self._process.wait()

    def _start(self) -> None:
        self._started_at = time.monotonic()
        self.log.parent.mkdir(0o700, exist_ok=True)
        with self.log.open("ab") as log:
            self._log_start = log.tell()
            # A group of its own keeps Ctrl-C from it. A session of its own would also keep `nice`
            # from working, since Linux shares the processor between sessions first.
            self._process = subprocess.Popen(
                ["/bin/sh", "-c", _TETHER, "sh", *self._command],
                stdin=subprocess.PIPE,
                stdout=log,
                stderr=log,
                env=self._env,
                pass_fds=self._inherits,
                process_group=0,
            )
