"""The files from which each language's runner is built. No upload is ever among them."""

from collections.abc import Iterator
from importlib.metadata import distribution
from importlib.util import find_spec
from pathlib import Path
from typing import Final

from tachiai_shared.games.registry import GROUP

GUEST: Final = Path(__file__).with_name("guest")
#: What `import tachiai` needs, by package.
_LIBRARY: Final = {
    "tachiai": ("__init__.py", "bots.py", "errors.py"),
    "tachiai_shared": ("__init__.py", "house.py", "games/*.py", "words/*.py", "words/en.json"),
    "tachiai_lab": ("__init__.py", "sandbox/__init__.py", "sandbox/guest/**/*.py"),
}
_OF_A_GAME: Final = ("__init__.py", "game.py", "rules/*.py", "words/**/*.py", "words/**/en.json")


def ingredients(language: str) -> dict[str, bytes]:
    """Returns each file's content by the name that it has in the build."""
    files = {"runner.wit": GUEST / "runner.wit"}
    if language == "javascript":
        files |= {file.name: file for file in sorted(GUEST.glob("javascript/*.js*"))}
        return {name: file.read_bytes() for name, file in files.items()}
    # Only the built-in games, so that the runner is the same wherever this release is installed.
    games = distribution("tachiai").entry_points.select(group=GROUP)
    files["environment.wat"] = GUEST / "python" / "environment.wat"
    files["mypy_extensions.py"] = _origin("mypy_extensions")
    packages = _LIBRARY | {game.module.partition(".")[0]: _OF_A_GAME for game in games}
    for package, patterns in packages.items():
        files.update(_files_of(package, patterns))
    entry_points = f"[{GROUP}]\n" + "".join(f"{game.name} = {game.value}\n" for game in games)
    return {name: file.read_bytes() for name, file in sorted(files.items())} | {
        "tachiai-0.dist-info/METADATA": b"Name: tachiai\n",
        "tachiai-0.dist-info/entry_points.txt": entry_points.encode(),
    }


def _files_of(package: str, patterns: tuple[str, ...]) -> Iterator[tuple[str, Path]]:
    folder = _origin(package).parent
    for pattern in patterns:
        for file in folder.glob(pattern):
            yield f"{package}/{file.relative_to(folder).as_posix()}", file


def _origin(module: str) -> Path:
    spec = find_spec(module)
    assert spec is not None
    assert spec.origin is not None
    return Path(spec.origin)
