"""Redis's files after a power cut or worse: what can be mended safely, and advice for the rest."""

import os
import re
import shlex
import shutil
import sys
import tempfile
import time
from pathlib import Path

from tachiai_shared.command_error import CommandError

_FILES = "appendonlydir"
_BLOCK = 1 << 16
_BAD_FILE = re.compile(r"Bad file format reading the append only file (\S+\.incr\.aof):")


def cut_torn_tail(folder: Path) -> None:
    """Removes the zeros that a power cut leaves where a write had not reached the disk.

    No acknowledged write is among them, since each ends in a line break. Redis itself then drops
    a command or a transaction that is left unfinished.
    """
    for path in sorted(folder.glob(f"{_FILES}/*.incr.aof")):
        size, written = path.stat().st_size, _length_without_zeros(path)
        if written < size:
            try:
                copy = shutil.copytree(folder, _place_beside(folder), dirs_exist_ok=True)
                os.truncate(path, written)
            except OSError as error:
                raise CommandError(f"Cannot copy {folder} to mend it: {error}", 1) from None
            print(
                f"Cut a torn tail of {size - written} bytes from {path}, as a power cut leaves. "
                f"A copy from before is in {copy}.",
                file=sys.stderr,
            )


def set_aside(folder: Path) -> None:
    """Leaves an empty folder in its place."""
    kept = folder.replace(_place_beside(folder))
    folder.mkdir(0o700)
    print(f"Redis could not load its files, which are now in {kept}.", file=sys.stderr)


def advice(folder: Path, program: Path, log: str) -> str:
    """Lines with the commands that get a server going whose Redis has logged this and ended."""
    if not (folder / _FILES).exists():
        return ""
    here, copy, data = (
        shlex.quote(str(path)) for path in (folder, _name_beside(folder), folder.parent)
    )
    ways = {
        "go back to a backup": f"tachiai admin restore FILE --replace --data {data}",
        "give up the live matches, and keep players and finished matches": f"mv {here} {copy}",
    }
    if bad := _BAD_FILE.search(log):
        checker = program.with_name(program.name.replace("-server", "-check-aof"))
        # The one file and not the manifest, whose base file Valkey 9.1's checker misreads.
        fix = shlex.join([str(checker), "--fix", str(folder / _FILES / bad[1])])
        ways = {"lose what was played after the damage": f"cp -R {here} {copy} && {fix}", **ways}
    steps = "".join(f"\n  To {aim}:\n    {command}" for aim, command in ways.items())
    return f"\nIf its files are damaged, run one of these and start again.{steps}"


def _length_without_zeros(path: Path) -> int:
    with path.open("rb") as file:
        end = file.seek(0, os.SEEK_END)
        while end:
            start = file.seek(max(0, end - _BLOCK))
            if written := file.read(end - start).rstrip(b"\0"):
                return start + len(written)
            end = start
    return 0


def _name_beside(folder: Path) -> Path:
    return folder.with_name(f"{folder.name}-damaged-{time.strftime('%Y%m%d-%H%M%S')}")


def _place_beside(folder: Path) -> Path:
    return Path(tempfile.mkdtemp(prefix=f"{_name_beside(folder).name}-", dir=folder.parent))
