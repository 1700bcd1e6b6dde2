"""Turns a bot as the command line names it into a function. Loading a bot runs its code."""

import inspect
import os
import shlex
import shutil
import sys
import traceback
from collections.abc import Callable
from importlib import import_module
from importlib.machinery import SourceFileLoader
from importlib.util import module_from_spec, spec_from_file_location
from pathlib import Path
from types import ModuleType

from tachiai.bots import Bot, Choice, with_context
from tachiai_lab.sandbox.runners import await_runner
from tachiai_lab.sandbox.sources import is_sandboxed, program_of
from tachiai_shared.decoding import decode
from tachiai_shared.games import InvalidInput
from tachiai_shared.games.reading import suggestion
from tachiai_shared.house import HOUSE_BOTS

COMMAND = "cmd:"


def load_function(spec: str) -> Bot:
    """Loads `path/to/file.py:function` or `module:function` into this process.

    A file alone means its `choose`. The file's folder, or for a module the current one, goes first
    on the import path, so that the bot finds its own modules.
    """
    source, name = locate(spec)
    try:
        module = _run_file(source) if isinstance(source, Path) else _import(source)
    except (Exception, SystemExit) as error:
        raise InvalidInput(spec, f"Loading it raised {describe(error)}") from error
    return with_context(_function(module, name, spec))


def check_bot(spec: str) -> None:
    """Raises `InvalidInput` if there is no such file or program. It runs none of the bot's code."""
    if is_command(spec):
        command_of(spec)
    elif is_sandboxed(spec):
        await_runner(program_of(spec).language)
    elif spec not in HOUSE_BOTS:
        locate(spec)


def is_command(spec: str) -> bool:
    return spec.startswith(COMMAND)


def command_of(spec: str) -> list[str]:
    """A `cmd:` bot's program and arguments, split as a shell would."""
    try:
        words = shlex.split(spec.removeprefix(COMMAND))
    except ValueError as error:
        raise InvalidInput(spec, f"The command cannot be split into words: {error}.") from None
    if not words:
        raise InvalidInput(spec, "Put a command after it, and quote both: 'cmd:node bot.js'.")
    words = [str(Path(word).expanduser()) if word.startswith("~/") else word for word in words]
    if shutil.which(words[0]) is None:
        if not os.path.lexists(words[0]):
            raise InvalidInput(spec, f"There is no program {words[0]}.")
        hint = "Name its interpreter first, or make it executable and give its path, as in ./bot."
        raise InvalidInput(spec, f"{words[0]} cannot be run. {hint}")
    return words


def locate(spec: str) -> tuple[Path | str, str]:
    """The file or the module, and the function's name. This much runs none of the bot's code."""
    source, _, name = (
        f"{spec}:choose".rpartition(":") if spec.lower().endswith(".py") else spec.rpartition(":")
    )
    if not source or not name:
        hint = suggestion(spec, HOUSE_BOTS)
        raise InvalidInput(
            spec,
            f"No such house bot. {hint} "
            "Your own is FILE.py:FUNCTION, MODULE:FUNCTION, sandbox:PATH or 'cmd:COMMAND'.",
        )
    if not source.lower().endswith(".py"):
        return source, name
    path = Path(source).expanduser()
    if not path.is_file():
        raise InvalidInput(spec, f"There is no file {path}.")
    return path.resolve(), name


def describe(error: BaseException) -> str:
    """The error in one line, with the place that raised it."""
    frames = [
        frame
        for frame in traceback.extract_tb(error.__traceback__)
        if frame.filename != __file__ and "importlib" not in frame.filename
    ]
    place = f" ({Path(frames[-1].filename).name}, line {frames[-1].lineno})" if frames else ""
    message = " ".join(str(error).split())[:300]
    return f"{type(error).__name__}{': ' if message else ''}{message}{place}"


def _run_file(path: Path) -> ModuleType:
    sys.path.insert(0, str(path.parent))
    # A file named like a loaded module, such as random.py, must not take that module's place.
    name = path.stem if path.stem not in sys.modules else f"_bot_{len(sys.modules)}"
    spec = spec_from_file_location(name, path, loader=SourceFileLoader(name, str(path)))
    assert spec is not None
    module = sys.modules[name] = module_from_spec(spec)
    # Not through the loader: its cache misses an edit of equal length within the same second.
    source = decode(path.read_bytes(), path.name)
    exec(compile(source, path, "exec", dont_inherit=True), module.__dict__)
    return module


def _import(name: str) -> ModuleType:
    sys.path.insert(0, str(Path.cwd()))
    return import_module(name)


def _function(module: ModuleType, name: str, spec: str) -> Callable[..., Choice]:
    function: Callable[..., Choice] | None = getattr(module, name, None)
    if function is None or not callable(function):
        known = [key for key, value in vars(module).items() if inspect.isfunction(value)]
        hint = suggestion(name, known) if known else "It defines none."
        raise InvalidInput(spec, f'It has no function "{name}". {hint}')
    if inspect.iscoroutinefunction(function) or not (_takes(function, 2) or _takes(function, 3)):
        wanted = f"def {name}(view, legal_actions), with a third parameter for the context or not"
        raise InvalidInput(spec, f"A bot is a plain {wanted}.")
    return function


def _takes(function: Callable[..., Choice], arguments: int) -> bool:
    try:
        inspect.signature(function).bind(*[None] * arguments)
    except TypeError:
        return False
    return True
