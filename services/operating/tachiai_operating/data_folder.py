"""The folder in which `tachiai up` keeps everything, and the locks that give it one user."""

import contextlib
import fcntl
import json
import re
import secrets
import shutil
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path
from typing import IO

from tachiai_shared.command_error import CommandError
from tachiai_shared.private_file import private_file

DEFAULT = Path(".tachiai")
#: Published beside a running server's settings: the host and port that it listens on.
LISTENING = "listening"
#: The folder's layout is the same in both. Format 2 says that its stores have been migrated, which
#: keeps out a tachiai that does not check their formats.
_FORMAT, _UNMIGRATED = "2", "1"
#: A socket's path may have 104 bytes on macOS and 108 on Linux. This one must also fit in a URL.
_SOCKET_PATH = re.compile(r"[A-Za-z0-9_./-]{1,100}")
_ORPHAN_PATIENCE = 30


class InUse(CommandError):
    """Another command holds the folder."""


class DataFolder:
    def __init__(self, path: Path) -> None:
        self.path = path.expanduser().absolute()
        self.logs = self.path / "logs"
        self.redis = self.path / "redis"
        #: Runtime files, which are stale once the server has stopped.
        self.run = self.path / "run"
        self._running = self.run / "settings.json"

    @property
    def exists(self) -> bool:
        return (self.path / "format").is_file()

    @property
    def database_url(self) -> str:
        path = str(self.path / "tachiai.db").replace("%", "%25").replace("?", "%3F")
        return f"sqlite:///{path}"

    @contextlib.contextmanager
    def claim(self) -> Iterator[int]:
        """Holds the folder. Gives a descriptor that every process which uses it must inherit.

        That is a second lock, which outlives a killed command for as long as its orphans do.
        """
        with contextlib.ExitStack() as stack:
            try:
                self._create()
                owner = stack.enter_context((self.path / "owner.lock").open("a"))
                parts = stack.enter_context((self.path / "parts.lock").open("a"))
            except OSError as error:
                raise CommandError(f"Cannot keep data in {self.path}: {error.strerror}.") from None
            if not _lock(owner, 0):
                raise InUse(
                    f"tachiai is already running on {self.path}. Stop it, or choose another --data."
                )
            if not _lock(parts, _ORPHAN_PATIENCE):
                raise CommandError(f"Processes of an earlier start still hold {parts.name}.", 1)
            shutil.rmtree(self.run, ignore_errors=True)
            self.run.mkdir(0o700)
            stack.callback(shutil.rmtree, self.run, ignore_errors=True)
            yield parts.fileno()

    @contextlib.contextmanager
    def redis_socket(self) -> Iterator[Path]:
        """A path for it that only this user can reach."""
        if _SOCKET_PATH.fullmatch(str(path := self.run / "redis.sock")):
            yield path
        else:
            # Not TMPDIR, which may be as long.
            with tempfile.TemporaryDirectory(prefix="tachiai-", dir="/tmp") as folder:
                yield Path(folder, path.name)

    def secret(self) -> str:
        path = self.path / "secret"
        if not path.exists():
            _write_privately(path, secrets.token_hex(32) + "\n")
        return path.read_text(encoding="utf-8").strip()

    def mark_migrated(self) -> None:
        if self._format() != _FORMAT:
            _write_privately(self.path / "format", _FORMAT + "\n")

    def publish(self, variables: dict[str, str]) -> None:
        """Tells `tachiai admin` the running server's settings."""
        _write_privately(self._running, json.dumps(variables))

    def published(self) -> dict[str, str] | None:
        try:
            variables: dict[str, str] = json.loads(self._running.read_text(encoding="utf-8"))
        except FileNotFoundError:
            return None
        return variables

    def _format(self) -> str:
        return (self.path / "format").read_text(encoding="latin-1").strip()

    def _create(self) -> None:
        self.path.mkdir(0o700, parents=True, exist_ok=True)
        # In this order, since another start may be making the folder too: it writes `format` first.
        taken = [path for path in (self.run, self.logs, self.redis) if path.exists()]
        if not self.exists:
            if taken:
                raise CommandError(f"{taken[0]} is not tachiai's. Choose another --data.")
            _write_privately(self.path / "format", _FORMAT + "\n")
        if self._format() not in (_FORMAT, _UNMIGRATED):
            raise CommandError(f"{self.path} is of a later format: upgrade tachiai.")
        for folder in (self.logs, self.redis):
            folder.mkdir(0o700, exist_ok=True)


def _lock(file: IO[str], patience: float) -> bool:
    deadline = time.monotonic() + patience
    while True:
        try:
            fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except BlockingIOError:
            if time.monotonic() >= deadline:
                return False
            time.sleep(0.05)
        else:
            return True


def _write_privately(path: Path, text: str) -> None:
    try:
        with private_file(path) as file:
            file.write(text.encode())
    except OSError as error:
        raise CommandError(f"Cannot keep data in {path.parent}: {error.strerror}.") from None
