"""A bot's version, found without running any of its code."""

import ast
import shutil
import sys
from collections.abc import Iterator
from functools import lru_cache
from hashlib import sha256
from importlib.machinery import PathFinder
from os.path import isfile
from pathlib import Path

from tachiai_lab.seats.loading import command_of, is_command, locate
from tachiai_shared.decoding import decode
from tachiai_shared.games import InvalidInput
from tachiai_shared.house import HOUSE_BOTS


def version_of(spec: str) -> str | None:
    """A house bot's own, or a hash of the bot's files. None if it has none that can be read."""
    if spec in HOUSE_BOTS:
        return HOUSE_BOTS[spec].version
    try:
        return sha256(b"".join(file.read_bytes() for file in files_of(spec))).hexdigest()[:8]
    except OSError:
        return None


def files_of(spec: str) -> list[Path]:
    """The bot's file, and for a Python bot the modules that it imports from its own folder."""
    files = [file_of(spec)]
    if not is_command(spec):
        folder = files[0].parent if isinstance(locate(spec)[0], Path) else Path.cwd()
        # The list grows as it is walked, so the modules' own imports are followed too.
        for file in files:
            files += [new for new in dict.fromkeys(_imported(file, folder)) if new not in files]
    return files


def file_of(spec: str) -> Path:
    """The file of an author's bot. Where there is none, a path that names no file."""
    return Path((_command_file(command_of(spec)) if is_command(spec) else _python_file(spec)) or "")


def _imported(file: Path, folder: Path) -> Iterator[Path]:
    for node in _import_statements(file.read_bytes()):
        if isinstance(node, ast.Import):
            for alias in node.names:
                yield from _modules_along(folder, alias.name)
        else:
            start = file.joinpath(*[".."] * node.level).resolve() if node.level else folder
            for alias in node.names:
                yield from _modules_along(start, f"{node.module or ''}.{alias.name}")


@lru_cache(maxsize=128)
def _import_statements(source: bytes) -> tuple[ast.Import | ast.ImportFrom, ...]:
    """The answer is kept, since `connect` asks for a bot's files every few seconds."""
    try:
        tree = ast.parse(decode(source, "bot"))
    except (SyntaxError, ValueError, InvalidInput):
        # Loading the bot will say what is wrong with it.
        return ()
    return tuple(node for node in ast.walk(tree) if isinstance(node, ast.Import | ast.ImportFrom))


def _modules_along(place: Path, dotted_name: str) -> Iterator[Path]:
    for part in dotted_name.split("."):
        place /= part
        yield from filter(isfile, (place / "__init__.py", Path(f"{place}.py")))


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
