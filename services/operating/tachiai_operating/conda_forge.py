"""Programs that the machine lacks, fetched once from conda-forge into the user's cache."""

import asyncio
import fcntl
import os
import shutil
import subprocess
import sys
from collections.abc import Callable
from pathlib import Path

import platformdirs


class FetchError(Exception):
    """conda-forge could not supply a program."""


def fetch_program(package: str, program: str, announce: Callable[[], None] = lambda: None) -> Path:
    """The path of `program` from `package`. `announce` is called if a download is needed."""
    cache = platformdirs.user_cache_path("tachiai")
    prefix = cache / package
    complete = prefix / ".complete"
    path = prefix / "bin" / program
    try:
        cache.mkdir(parents=True, exist_ok=True)
        lock = (cache / f"{package}.lock").open("w")
    except OSError as error:
        raise FetchError(f"cannot write in {cache}: {error.strerror}") from None
    with lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        if not (complete.exists() and path.exists()):
            announce()
            # A package has its prefix written into it, so it cannot be staged elsewhere and moved.
            shutil.rmtree(prefix, ignore_errors=True)
            _install_apart(prefix)
            complete.touch()
    return path


def _install_apart(prefix: Path) -> None:
    """In a process of its own, since rattler's threads can crash an interpreter as it exits."""
    command = [sys.executable, "-P", "-m", __name__, str(prefix)]
    done = subprocess.run(command, capture_output=True, text=True, check=False)
    if done.returncode != 0:
        raise FetchError(" ".join((done.stdout or done.stderr).split()))


async def _install(prefix: Path) -> None:
    import rattler

    downloads = prefix.parent / "downloads"
    records = await rattler.solve(
        ["conda-forge"],
        [prefix.name],
        gateway=rattler.Gateway(cache_dir=downloads / "index"),
        virtual_packages=rattler.VirtualPackage.detect(),
    )
    await rattler.install(records, prefix, cache_dir=downloads / "packages", show_progress=False)


if __name__ == "__main__":
    try:
        asyncio.run(_install(Path(sys.argv[1])))
    except Exception as failure:  # rattler's errors have no common base.
        print(failure, flush=True)
        os._exit(1)
    os._exit(0)
