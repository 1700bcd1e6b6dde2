"""Where a backup goes and comes from: a file, or with `-`, a pipe."""

import contextlib
import shutil
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path
from typing import IO

from tachiai_shared.command_error import CommandError
from tachiai_shared.private_file import private_file

PIPE = Path("-")


@contextlib.contextmanager
def creating(path: Path, replace: bool) -> Iterator[IO[bytes]]:
    """Opens standard output, or a private file that appears only once it is whole."""
    if path == PIPE:
        if sys.stdout.isatty():
            raise CommandError("A backup is not for a terminal. Give a file, or redirect it.")
        yield sys.stdout.buffer
        return
    if path.exists() and not (replace and path.is_file()):
        raise CommandError(f"{path} exists. Choose another name, or for a file add --replace.")
    try:
        with private_file(path) as file:
            yield file
    except OSError as error:
        raise CommandError(f"Cannot write {path}: {error.strerror}.", 1) from None


@contextlib.contextmanager
def opening(path: Path) -> Iterator[IO[bytes]]:
    """A file that can be read more than once."""
    with contextlib.ExitStack() as stack:
        try:
            file: IO[bytes] = (
                sys.stdin.buffer if path == PIPE else stack.enter_context(path.open("rb"))
            )
            if not file.seekable():
                copy = stack.enter_context(tempfile.TemporaryFile())
                shutil.copyfileobj(file, copy)
                file = copy
        except OSError as error:
            raise CommandError(f"Cannot read {path}: {error.strerror}.") from None
        yield file
