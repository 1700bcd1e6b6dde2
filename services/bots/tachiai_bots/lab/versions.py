"""A bot's version, found without running any of its code."""

import shutil
import sys
from hashlib import file_digest
from importlib.machinery import PathFinder
from os.path import isfile
from pathlib import Path

from tachiai_bots.lab.loading import command_of, is_command, locate
from tachiai_shared.house import HOUSE_BOTS


def version_of(spec: str) -> str | None:
    """A house bot's own, or a hash of the bot's file. None if it has no file that can be read."""
    if spec in HOUSE_BOTS:
        return HOUSE_BOTS[spec].version
    try:
        with file_of(spec).open("rb") as file:
            return file_digest(file, "sha256").hexdigest()[:8]
    except OSError:
        return None


def file_of(spec: str) -> Path:
    """The file of an author's bot. Where there is none, a path that names no file."""
    return Path((_command_file(command_of(spec)) if is_command(spec) else _python_file(spec)) or "")


def _command_file(command: list[str]) -> str | None:
    """The program, unless it may be an interpreter and one of its arguments is a file."""
    program, *arguments = command
    if "/" in program and not Path(program).is_absolute():
        return program
    # Unlike `Path.is_file`, this takes a word that is too long to be a file's name.
    return next(filter(isfile, arguments), shutil.which(program))


def _python_file(spec: str) -> Path | str | None:
    source, _ = locate(spec)
    if isinstance(source, Path):
        return source
    folders, origin = [str(Path.cwd()), *sys.path], None
    for part in source.split("."):
        if (found := PathFinder.find_spec(part, folders)) is None:
            return None
        folders, origin = list(found.submodule_search_locations or ()), found.origin
    return origin
