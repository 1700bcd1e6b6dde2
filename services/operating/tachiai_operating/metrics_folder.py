"""Where gunicorn's workers keep their counters, so that any of them can report the sum."""

import contextlib
import fcntl
import os
import shutil
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path

_VARIABLE = "PROMETHEUS_MULTIPROC_DIR"
_PREFIX = "tachiai-counters-"
#: The files are mapped into memory, so on a full disk a count would kill its process with SIGBUS.
_MEMORY = Path("/dev/shm")
#: A folder younger than this may be one that its server is about to lock.
_YOUNG_SECONDS = 60


@contextlib.contextmanager
def metrics_folder() -> Iterator[None]:
    master = os.getpid()
    parent = _MEMORY if os.access(_MEMORY, os.W_OK) else Path(tempfile.gettempdir())
    _remove_abandoned(parent)
    folder = os.environ[_VARIABLE] = tempfile.mkdtemp(prefix=_PREFIX, dir=parent)
    try:
        with _locked(Path(folder)):
            yield
    finally:
        if os.getpid() == master:  # A worker leaves through here too.
            shutil.rmtree(folder, ignore_errors=True)


def forget_gauges(pid: int) -> None:
    # What prometheus_client's mark_process_dead does. Importing that here would make its locks
    # before gevent has patched the next worker.
    for path in Path(os.environ[_VARIABLE]).glob(f"gauge_live*_{pid}.db"):
        path.unlink(missing_ok=True)


def _remove_abandoned(parent: Path) -> None:
    """A killed server leaves its folder behind, and no longer holds its lock."""
    for folder in parent.glob(f"{_PREFIX}*"):
        with contextlib.suppress(OSError):
            if time.time() - folder.stat().st_mtime > _YOUNG_SECONDS:
                with _locked(folder):
                    shutil.rmtree(folder)


@contextlib.contextmanager
def _locked(folder: Path) -> Iterator[None]:
    descriptor = os.open(folder, os.O_RDONLY | os.O_DIRECTORY)
    try:
        fcntl.flock(descriptor, fcntl.LOCK_EX | fcntl.LOCK_NB)
        yield
    finally:
        os.close(descriptor)
