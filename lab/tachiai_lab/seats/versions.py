"""A bot's version, found without running any of its code."""

import ast
import re
import shutil
import sys
from collections.abc import Iterable, Iterator
from functools import lru_cache
from hashlib import file_digest, sha256
from importlib.machinery import PathFinder
from itertools import islice, pairwise
from os.path import isfile
from pathlib import Path
from typing import Final, NamedTuple

from tachiai_lab.sandbox.sources import files_at, is_sandboxed, path_in, program_of
from tachiai_lab.seats.loading import command_of, is_command, locate
from tachiai_shared.decoding import decode
from tachiai_shared.games import InvalidInput
from tachiai_shared.house import HOUSE_BOTS

_SCRIPTS: Final = (".js", ".mjs", ".cjs", ".ts", ".mts", ".rb", ".lua", ".pl", ".php", ".sh", ".r")
_SOURCES: Final = (".py", *_SCRIPTS)
_CODE: Final = (*_SOURCES, ".jar", ".wasm", ".so", ".dll")
_TABLES: Final = (".json", ".csv", ".tsv", ".txt", ".toml", ".yaml", ".yml", ".ini")
_WEIGHTS: Final = (".npy", ".npz", ".pt", ".pth", ".onnx", ".safetensors", ".pkl", ".zip", ".bin")
_QUOTED_PATH: Final = re.compile(r"""["'`]([\w./ -]{1,200})["'`]""")
#: The usual ways in which a script writes a file.
_WRITES: Final = re.compile(
    r"""open\(.*["'](?:[wax]b?\+?|rb?\+)["']|write_(?:text|bytes)|(?:write|append)File"""
    r"|WriteStream|\.save\w*\(|\.to_csv\(|FileHandler|filename="
)


def version_of(spec: str) -> str | None:
    """A house bot's own, or a hash of the bot's files. None if it has none that can be read."""
    if spec in HOUSE_BOTS:
        return HOUSE_BOTS[spec].version
    if is_sandboxed(spec):
        return program_of(spec).version
    digest = sha256()
    try:
        for file in files_of(spec):
            with file.open("rb") as stream:
                file_digest(stream, lambda: digest)
    except OSError:
        return None
    return digest.hexdigest()[:8]


def files_of(spec: str) -> list[Path]:
    """Returns the bot's file, those among a command's arguments, and all that these import or name.

    A bot that writes files is taken without its data, which may be its own notes.
    """
    if is_sandboxed(spec):
        return list(files_at(file_of(spec))[1].values())
    files = [file_of(spec)]
    is_module = not is_command(spec) and not isinstance(locate(spec)[0], Path)
    if is_command(spec):
        words = (word.rpartition("=")[2] for word in command_of(spec)[1:])
        _add(files, _existing(map(Path, words)))
        for flag, module in pairwise(command_of(spec)):
            if flag == "-m":
                _add(files, _modules_along(Path.cwd(), f"{module}.__main__"))
                is_module = True
    folders = [Path.cwd()] if is_module else [file.parent for file in files]
    writes = False
    # The list grows as it is walked, so the other files' own imports are followed too.
    for file in files:
        if file.suffix.lower() in _SOURCES:
            source = _read_source(file.read_bytes(), file.suffix.lower() == ".py")
            writes |= source.writes
            for folder in dict.fromkeys(folders):
                _add(files, _imported(source, file, folder))
            _add(files, _named(source, file))
    return files[:1] + [it for it in files[1:] if it.suffix.lower() in _CODE or not writes]


def file_of(spec: str) -> Path:
    """The file or folder of an author's bot. Where there is none, a path that names no file."""
    if is_sandboxed(spec):
        return path_in(spec).absolute()
    return Path((_command_file(command_of(spec)) if is_command(spec) else _python_file(spec)) or "")


class _Source(NamedTuple):
    imports: tuple[ast.Import | ast.ImportFrom, ...]
    #: The quoted texts that could be paths.
    paths: tuple[str, ...]
    writes: bool


@lru_cache(maxsize=128)
def _read_source(data: bytes, is_python: bool) -> _Source:
    """The answer is kept, since `connect` asks for a bot's files every few seconds."""
    try:
        text = decode(data, "bot")
        nodes = ast.walk(ast.parse(text)) if is_python else ()
    except (SyntaxError, ValueError, RecursionError, InvalidInput):
        # Loading the bot will say what is wrong with it.
        return _Source((), (), False)
    imports = tuple(node for node in nodes if isinstance(node, ast.Import | ast.ImportFrom))
    paths = dict.fromkeys(it for it in _QUOTED_PATH.findall(text) if "." in it)
    return _Source(imports, tuple(paths), bool(_WRITES.search(text)))


def _add(files: list[Path], found: Iterable[Path]) -> None:
    known = {file.resolve() for file in files}
    files += {it.resolve(): it for it in found if it.resolve() not in known}.values()


def _existing(paths: Iterable[Path]) -> Iterator[Path]:
    """Yields those that are code or data. A log, for one, is neither."""
    return filter(isfile, (it for it in paths if it.suffix.lower() in _CODE + _TABLES + _WEIGHTS))


def _named(source: _Source, file: Path) -> Iterator[Path]:
    for path in source.paths:
        # JavaScript's `require` may leave out the suffix.
        endings = ("", ".js", ".ts", "/index.js") if path.startswith(("./", "../")) else ("",)
        places = (folder / f"{path}{end}" for folder in (file.parent, Path()) for end in endings)
        yield from islice(_existing(places), 1)


def _imported(source: _Source, file: Path, folder: Path) -> Iterator[Path]:
    for node in source.imports:
        if isinstance(node, ast.Import):
            for alias in node.names:
                yield from _modules_along(folder, alias.name)
        else:
            start = file.joinpath(*[".."] * node.level).resolve() if node.level else folder
            for alias in node.names:
                yield from _modules_along(start, f"{node.module or ''}.{alias.name}")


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
