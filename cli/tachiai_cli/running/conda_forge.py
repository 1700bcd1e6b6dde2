"""Programs that the machine lacks, fetched once from conda-forge into the user's cache."""

import asyncio
import fcntl
import shutil
from collections.abc import Callable
from pathlib import Path

import platformdirs


class FetchError(Exception):
    """conda-forge could not supply a program."""


def fetch_program(package: str, program: str, announce: Callable[[], None] = lambda: None) -> Path:
    """The path of `program` from `package`. `announce` is called if a download is needed."""
    cache = platformdirs.user_cache_path("tachiai", ensure_exists=True)
    prefix = cache / package
    complete = prefix / ".complete"
    path = prefix / "bin" / program
    with (cache / f"{package}.lock").open("w") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        if not (complete.exists() and path.exists()):
            announce()
            # A package has its prefix written into it, so it cannot be staged elsewhere and moved.
            shutil.rmtree(prefix, ignore_errors=True)
            try:
                asyncio.run(_install(package, prefix, cache / "downloads"))
            except Exception as error:  # rattler's errors have no common base.
                raise FetchError(" ".join(str(error).split())) from error
            complete.touch()
    return path


async def _install(package: str, prefix: Path, downloads: Path) -> None:
    import rattler

    records = await rattler.solve(
        ["conda-forge"],
        [package],
        gateway=rattler.Gateway(cache_dir=downloads / "index"),
        virtual_packages=rattler.VirtualPackage.detect(),
    )
    await rattler.install(records, prefix, cache_dir=downloads / "packages", show_progress=False)
