"""Finding a Redis server, and the settings under which it loses nothing."""

import re
import shutil
import subprocess
import sys
from pathlib import Path

from tachiai_operating.conda_forge import FetchError, fetch_program
from tachiai_operating.requirements import is_recent_redis
from tachiai_shared.settings import SettingError

DURABLE = {"appendonly": "yes", "appendfsync": "always", "maxmemory-policy": "noeviction"}


def find_redis() -> Path:
    """`valkey-server` or `redis-server` from PATH, unless too old; or else conda-forge's Valkey."""
    for found in filter(None, map(shutil.which, ("valkey-server", "redis-server"))):
        if not _is_too_old(found):
            return Path(found)
    try:
        return fetch_program("valkey-server", "valkey-server", _announce_fetch)
    except FetchError as error:
        raise SettingError(
            "There is no valkey-server or redis-server (7 or later) on PATH, and conda-forge could "
            f"not supply one: install either, or set TACHIAI_REDIS_URL. ({error})"
        ) from error


def redis_command(program: Path, folder: Path, socket: Path, port: int = 0) -> list[str]:
    """Keeps its data in `folder`, and listens on `socket`, and on loopback if given a port."""
    options = {
        "dir": str(folder),
        "unixsocket": str(socket),
        "unixsocketperm": "600",
        "port": str(port),
        "bind": "127.0.0.1",
        "save": "",
        **DURABLE,
    }
    return [str(program), *(word for name in options for word in (f"--{name}", options[name]))]


def _is_too_old(program: str) -> bool:
    said = subprocess.run([program, "--version"], capture_output=True, text=True, check=False)
    version = re.search(r" v=([0-9.]+)", said.stdout)
    return version is not None and not is_recent_redis(version[1])


def _announce_fetch() -> None:
    print("Fetching Redis (Valkey) from conda-forge, this once.", file=sys.stderr)
