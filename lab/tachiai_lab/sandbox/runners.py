"""Finds each language's compiled runner, and builds it the first time."""

import fcntl
import os
import shutil
import subprocess
import sys
from collections.abc import Callable
from functools import cache
from hashlib import sha256
from importlib.metadata import version
from pathlib import Path
from typing import Final

import platformdirs

from tachiai_lab.sandbox.recipes import ingredients
from tachiai_shared.command_error import FAILED_RUN, CommandError

NAMES: Final = {"python": "Python", "javascript": "JavaScript"}
#: Two, so that a process that was started before an upgrade still finds its own.
_KEPT: Final = 2


class NoRunner(CommandError):
    """This machine cannot run that language. It is never a bot's fault."""

    def __init__(self, language: str, cause: str) -> None:
        super().__init__(f"The sandbox for {NAMES[language]} cannot be built. {cause}", FAILED_RUN)


def runner_file(language: str, announce: Callable[[], None] = lambda: None) -> Path:
    """Calls `announce` if the caller must wait for a build, its own or another process's."""
    if not (file := place_of(language)).exists():
        announce()
        try:
            file.parent.mkdir(parents=True, exist_ok=True)
            with file.with_name(f"{language}.lock").open("w") as lock:
                fcntl.flock(lock, fcntl.LOCK_EX)
                if not file.exists():
                    _build(language, file, lock.fileno())
        except OSError as error:
            raise NoRunner(language, f"Cannot write in {file.parent}: {error.strerror}.") from None
    return file


def await_runner(language: str) -> None:
    """Tells a command's user if it has to wait."""
    note = f"Building the sandbox for {NAMES[language]}, once. That can take two minutes."
    runner_file(language, lambda: print(note, file=sys.stderr, flush=True))


def place_of(language: str) -> Path:
    """A runner is kept with the installed packages, or in the user's cache if they are locked."""
    installed = Path(sys.prefix, "share", "tachiai", "runners", _file_name(language))
    cached = platformdirs.user_cache_path("tachiai") / "runners" / installed.name
    return installed if installed.exists() or os.access(sys.prefix, os.W_OK) else cached


@cache
def _file_name(language: str) -> str:
    """The name changes with anything that goes into the runner."""
    digest = sha256(f"{version('wasmtime')} {version('componentize-py')}".encode())
    for part in ("building.py", "engine.py"):
        digest.update(Path(__file__).with_name(part).read_bytes())
    for name, content in ingredients(language).items():
        digest.update(name.encode() + content)
    return f"{language}-{digest.hexdigest()[:16]}.cwasm"


def _build(language: str, file: Path, lock: int) -> None:
    folder = file.with_name(f"{language}.building")
    shutil.rmtree(folder, ignore_errors=True)
    folder.mkdir()
    try:
        done = subprocess.run(
            [sys.executable, "-P", "-m", f"{__package__}.building", language, str(file)],
            cwd=folder,
            env={name: it for name, it in os.environ.items() if not name.startswith("TACHIAI_")},
            # A build that outlives this process keeps the next one out of its folder.
            pass_fds=[lock],
            capture_output=True,
            text=True,
            check=False,
        )
        if done.returncode != 0:
            stopped = "Its build was stopped, perhaps for lack of the 1 GB of memory that it needs."
            raise NoRunner(language, done.stderr.strip().rpartition("\n")[2] or stopped)
        newest_first = sorted(file.parent.glob(f"{language}-*"), key=os.path.getmtime, reverse=True)
        for outdated in newest_first[_KEPT:]:
            outdated.unlink()
    finally:
        shutil.rmtree(folder, ignore_errors=True)
