"""Reads a program from a file or a folder, and names it as the command line does."""

import os
from collections.abc import Iterator
from itertools import islice
from pathlib import Path
from typing import Final

from tachiai_shared.decoding import decode
from tachiai_shared.games import InvalidInput
from tachiai_shared.programs import (
    CODE_SUFFIXES,
    DATA_SUFFIXES,
    MAX_FILES,
    MAX_SOURCE_BYTES,
    Program,
    main_file,
    read_program,
)

SANDBOX: Final = "sandbox:"
#: Tools make these folders, and they hold nothing of the bot's own.
_LEFT_OUT: Final = ("__pycache__", "__MACOSX", "node_modules", "venv")


def is_sandboxed(spec: str) -> bool:
    return spec.startswith(SANDBOX)


def path_in(spec: str) -> Path:
    """Returns the file or folder that `sandbox:PATH` names."""
    return Path(spec.removeprefix(SANDBOX).removesuffix(":choose")).expanduser()


def program_of(spec: str) -> Program:
    """Returns the program that `sandbox:PATH` names. Raises `InvalidInput` about the spec."""
    try:
        return program_at(path_in(spec))
    except InvalidInput as error:
        raise InvalidInput(spec, error.message) from None


def program_at(path: Path) -> Program:
    """A file is the whole program. A folder's code and data files are all part of it."""
    try:
        language, files = files_at(path)
        return read_program(language, {name: _text(file) for name, file in files.items()})
    except OSError as error:
        raise InvalidInput(str(path), f"Cannot read {error.filename}: {error.strerror}.") from None
    except InvalidInput as error:
        raise InvalidInput(str(path), error.message) from None


def files_at(path: Path) -> tuple[str, dict[str, Path]]:
    """Returns the language, and the files by their names in the program."""
    for language, suffixes in CODE_SUFFIXES.items():
        if path.suffix.lower() in suffixes and path.is_file():
            return language, {main_file(language): path}
        if (path / main_file(language)).is_file():
            found = list(islice(_walk(path, suffixes + DATA_SUFFIXES), MAX_FILES + 1))
            if len(found) > MAX_FILES:
                advice = "Give the bot a folder of its own."
                raise InvalidInput(str(path), f"A bot has at most {MAX_FILES} files. {advice}")
            return language, {file.relative_to(path).as_posix(): file for file in found}
    if path.is_dir():
        raise InvalidInput(str(path), "A bot's folder needs a main.py or a main.js.")
    if path.exists():
        raise InvalidInput(str(path), "A bot's file ends in .py, .js or .mjs.")
    raise InvalidInput(str(path), f"There is no file or folder {path}.")


def _walk(folder: Path, suffixes: tuple[str, ...]) -> Iterator[Path]:
    """Links are left out, since one in a stranger's folder could name any file of this user's."""
    for place, folders, names in os.walk(folder):
        folders[:] = sorted(it for it in folders if it[0] != "." and it not in _LEFT_OUT)
        files = (Path(place, it) for it in sorted(names) if it[0] != "." and it.endswith(suffixes))
        yield from (file for file in files if file.is_file() and not file.is_symlink())


def _text(file: Path) -> str:
    # UTF-16 takes twice the bytes. A longer file would be refused anyway.
    if file.stat().st_size > 2 * MAX_SOURCE_BYTES + 2:
        raise InvalidInput("", f"{file.name} is over the {MAX_SOURCE_BYTES // 1024} KiB of a bot.")
    try:
        return decode(file.read_bytes(), file.name)
    except InvalidInput as error:
        raise InvalidInput("", str(error)) from None
