"""Imports modules from memory: the bot's own, and those of the library that were not preloaded."""

import base64
import linecache
import marshal
import sys
from collections.abc import Sequence
from importlib.machinery import ModuleSpec, PathFinder
from types import CodeType, ModuleType
from typing import Any, Final
from zipfile import ZipFile

_LIBRARY: Final = "/0/library.zip"

#: The bot's files by name: each one's text, and its code if it compiles.
own: dict[str, tuple[str, str | None]] = {}
_library: dict[str, bytes] = {}


def compiled(name: str, text: str) -> str | None:
    """Returns None for data, and for a file whose error is to be raised when it is imported."""
    if not name.endswith(".py"):
        return None
    try:
        return base64.b64encode(marshal.dumps(_compile(name, text))).decode()
    except Exception:
        return None


def show_own_lines() -> None:
    """Lets tracebacks quote the bot's lines."""
    for name, (text, _) in own.items():
        linecache.cache[name] = len(text), None, text.splitlines(keepends=True), name


def import_from_memory() -> None:
    with ZipFile(_LIBRARY) as library:
        _library.update({it: library.read(it) for it in library.namelist() if it.endswith(".py")})
    finders: list[Any] = sys.meta_path
    finders[finders.index(PathFinder)] = _Importer()


class _Importer:
    def find_spec(
        self, name: str, path: Sequence[str] | None, target: ModuleType | None = None
    ) -> ModuleSpec | None:
        stem = name.replace(".", "/")
        loader: Any = self
        for files in (own, _library):
            for file in (f"{stem}/__init__.py", f"{stem}.py"):
                if file in files:
                    is_package = file != f"{stem}.py"
                    spec = ModuleSpec(name, loader, origin=file, is_package=is_package)
                    spec.has_location = True
                    return spec
        is_folder = any(file.startswith(f"{stem}/") for file in own)
        return ModuleSpec(name, None, is_package=True) if is_folder else None

    def create_module(self, spec: ModuleSpec) -> None:
        return None

    def exec_module(self, module: ModuleType) -> None:
        file = str(module.__file__)
        text, code = own.get(file) or (_library[file].decode(), None)
        exec(marshal.loads(base64.b64decode(code)) if code else _compile(file, text), vars(module))


def _compile(name: str, text: str) -> CodeType:
    return compile(text, name, "exec", dont_inherit=True)
