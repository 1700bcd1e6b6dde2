"""A real process that a test can stop, kill, pause and start again."""

import contextlib
import os
import signal
from pathlib import Path

import psutil

from tests.harness import forking
from tests.harness.waiting import PATIENCE, wait_until


def is_running(process):
    try:
        return process.is_running() and process.status() != psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return False


class Process:
    """As a context manager it starts, and at the end is killed with all its descendants."""

    #: Those in use, so that a failing test can show their logs.
    in_use = set()  # noqa: RUF012
    stop_signal = signal.SIGTERM

    def __init__(self, command, log_path, **popen_options):
        self.command = [str(word) for word in command]
        self.log_path = Path(log_path)
        self.popen_options = popen_options
        self.popen = None

    def __enter__(self):
        try:
            return self.start()
        except BaseException as error:
            if self.popen:
                error.add_note(self.last_words())
            self.close()
            raise

    def __exit__(self, *_):
        self.close()

    @property
    def pid(self):
        return self.popen.pid

    @property
    def running(self):
        return self.popen is not None and self.popen.poll() is None

    def is_ready(self):
        return True

    def start(self, wait=True):
        assert not self.running, "It is running already"
        self.log_path.parent.mkdir(parents=True, exist_ok=True)
        with self.log_path.open("ab") as log:
            self._log_start = log.tell()
            self.popen = forking.start(self.command, stdout=log, stderr=log, **self.popen_options)
        Process.in_use.add(self)
        return self.wait_ready() if wait else self

    def wait_ready(self):
        def ready():
            assert self.running, f"{self.command} ended with status {self.popen.returncode}"
            return self.is_ready()

        wait_until(ready, f"{self.log_path.stem} to be ready", 2 * PATIENCE)
        return self

    def output(self):
        """What it has written since it was last started."""
        return self.log_path.read_bytes()[self._log_start :].decode(errors="replace")

    def log(self):
        return self.log_path.read_text(errors="replace")

    def last_words(self):
        return self.log()[-6000:]

    def family(self):
        """It and its descendants, as psutil processes."""
        if not self.running:
            return []
        with contextlib.suppress(psutil.NoSuchProcess):
            process = psutil.Process(self.pid)
            return [process, *process.children(recursive=True)]
        return []

    def stop(self, signum=None):
        """Signals the process alone, and returns its exit status."""
        self.popen.send_signal(signum or self.stop_signal)
        return self.popen.wait(PATIENCE)

    def kill(self):
        """SIGKILL to it and all its descendants, as when a machine loses power."""
        # Stopped first, so that none can start another meanwhile.
        self.pause()
        family = self._signal_family(signal.SIGKILL)
        if self.popen:
            self.popen.wait(PATIENCE)
        wait_until(lambda: not any(map(is_running, family)), "killed processes to go")

    def pause(self):
        self._signal_family(signal.SIGSTOP)

    def resume(self):
        self._signal_family(signal.SIGCONT)

    def restart(self):
        """Kills it if it runs, and starts it again on the same data and address."""
        self.kill()
        return self.start()

    def close(self):
        self.kill()
        Process.in_use.discard(self)

    def _signal_family(self, signum):
        family = self.family()
        for process in family:
            with contextlib.suppress(ProcessLookupError):
                os.kill(process.pid, signum)
        return family
