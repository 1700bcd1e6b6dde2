"""Builds and compiles one runner in the current folder. It takes much memory, so it runs apart.

It writes the file that it is given, or else ends with one line that says what is missing.
"""

import os
import shutil
import subprocess
import sys
from pathlib import Path
from typing import Final
from zipfile import ZipFile, ZipInfo

from wasmtime import wat2wasm
from wasmtime.component import Component

from tachiai_lab.sandbox.engine import new_engine
from tachiai_lab.sandbox.recipes import GUEST, ingredients

_COMPONENT: Final = "runner.wasm"
#: Large parts of the standard library that need a screen or a network.
_LEFT_OUT: Final = ("ensurepip/", "idlelib/", "pydoc_data/", "tkinter/", "turtle")


def main(language: str, file: Path) -> None:
    files = ingredients(language)
    Path("runner.wit").write_bytes(files.pop("runner.wit"))
    (_build_python if language == "python" else _build_javascript)(files)
    with new_engine() as engine, Component.from_file(engine, _COMPONENT) as component:
        compiled = component.serialize()
    with Path(file.name).open("wb") as staged:
        staged.write(compiled)
        staged.flush()
        os.fsync(staged.fileno())
    Path(file.name).replace(file)


def _build_python(files: dict[str, bytes]) -> None:
    (app := Path("app")).mkdir()
    shutil.copy(GUEST / "python" / "copy_library.py", app)
    copying = _componentize_py("copy_library")
    if not (app / "copied.zip").exists():
        _require_success(copying)
    with ZipFile(app / "copied.zip") as copied:
        files |= {it: copied.read(it) for it in copied.namelist() if not it.startswith(_LEFT_OUT)}
    extension = wat2wasm(files.pop("environment.wat"))
    (app / "environment.cpython-314-wasm32-wasi.so").write_bytes(extension)
    with ZipFile(app / "library.zip", "w") as library:
        for name in sorted(files):
            library.writestr(ZipInfo(name), files[name])
    _require_success(_componentize_py("tachiai_lab.sandbox.guest.python.app"))


def _componentize_py(module: str) -> subprocess.CompletedProcess[str]:
    """The builder mounts the installed packages, writable, unless it is shown an empty venv."""
    program = [sys.executable, "-P", "-c", "import componentize_py as it; it.script()"]
    Path("nothing/lib/site-packages").mkdir(parents=True, exist_ok=True)
    options = ["-d", "runner.wit", "componentize", module, "-p", "app", "--stub-wasi"]
    environment = {"VIRTUAL_ENV": "nothing", "TMPDIR": str(Path.cwd())}
    return _run([*program, *options, "-o", _COMPONENT], env=environment)


def _build_javascript(files: dict[str, bytes]) -> None:
    if not (shutil.which("node") and shutil.which("npm")):
        sys.exit("It needs Node.js 18 or later, with npm, and one of them is not on the PATH.")
    for name, content in files.items():
        Path(name).write_bytes(content)
    fetching = ["ci", "--ignore-scripts", "--no-audit", "--no-fund", "--loglevel=error"]
    _require_success(_run(["npm", *fetching, "--fetch-retries=1"]), "npm could not fetch its tools")
    options = ["--wit", "runner.wit", "--js", "app.js", "--sync", "--stub-wasi", "-o", _COMPONENT]
    _require_success(_run(["node", "node_modules/componentize-qjs/cli.mjs", *options]))


def _run(command: list[str], env: dict[str, str] | None = None) -> subprocess.CompletedProcess[str]:
    return subprocess.run(command, env=env, capture_output=True, text=True, check=False)


def _require_success(
    done: subprocess.CompletedProcess[str], failure: str = "Its builder failed"
) -> None:
    if done.returncode != 0:
        said = done.stderr.partition("Stack backtrace")[0].split()
        sys.exit(f"{failure}: {' '.join(said)[-1500:] or f'exit status {done.returncode}'}")


if __name__ == "__main__":
    main(sys.argv[1], Path(sys.argv[2]))
