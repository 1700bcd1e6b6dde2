"""Finding a Redis server, and the settings under which it loses nothing."""

import shutil
import sys
from pathlib import Path

from tachiai_cli.running.conda_forge import FetchError, fetch_program
from tachiai_shared.settings import SettingError

DURABLE = {"appendonly": "yes", "appendfsync": "always", "maxmemory-policy": "noeviction"}


def find_redis() -> Path:
    """`valkey-server` or `redis-server` from PATH, or else conda-forge's Valkey."""
    if found := shutil.which("valkey-server") or shutil.which("redis-server"):
        return Path(found)
    try:
        return fetch_program("valkey-server", "valkey-server", _announce_fetch)
    except FetchError as error:
        raise SettingError(
            "There is no valkey-server or redis-server on PATH, and conda-forge could not supply "
            f"one: install either, or set TACHIAI_REDIS_URL. ({error})"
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


def _announce_fetch() -> None:
    print("Fetching Redis (Valkey) from conda-forge, this once.", file=sys.stderr)
