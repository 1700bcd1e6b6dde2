"""Keeps exit status 1 for a command's verdict, which a scheduled job acts on.

Left alone, Python, click and rich each exit with 1 after a closed pipe, a full disk or a bug.
"""

import os
import sys
import traceback
from collections.abc import Callable
from contextlib import suppress
from functools import wraps
from io import StringIO, TextIOWrapper
from pathlib import Path
from typing import Any, ParamSpec, TextIO

import typer

from tachiai_shared.command_error import FAILED_RUN, CommandError
from tachiai_shared.games import GameError, InvalidInput

Arguments = ParamSpec("Arguments")


class _Output:
    """A standard stream that notes a failure in place of raising it."""

    def __init__(self, stream: TextIO | None) -> None:
        self.failure: str | None = None
        self._stream = stream or StringIO()
        if isinstance(self._stream, TextIOWrapper):
            self._stream.reconfigure(errors="backslashreplace")

    def __getattr__(self, name: str) -> Any:
        return getattr(self._stream, name)

    def write(self, text: str) -> int:
        self._attempt(self._stream.write, text)
        return len(text)

    def flush(self) -> None:
        self._attempt(self._stream.flush)

    def _attempt(self, method: Callable[..., object], *arguments: str) -> None:
        try:
            method(*arguments)
        except OSError as error:
            self.failure = self.failure or error.strerror
            # What is still buffered would fail again as Python exits, with a status of its own.
            with suppress(OSError), Path(os.devnull).open("w") as nowhere:
                os.dup2(nowhere.fileno(), self._stream.fileno())


def no_false_verdict(command: Callable[Arguments, None]) -> Callable[Arguments, None]:
    """The command runs on if its output fails. Status 0 or 1 then becomes 3, as after a bug."""

    @wraps(command)
    def guarded(*arguments: Arguments.args, **options: Arguments.kwargs) -> None:
        # They stay in place, since the command's last error is printed after it has returned.
        outputs = _Output(sys.stdout), _Output(sys.stderr)
        sys.stdout, sys.stderr = outputs
        try:
            command(*arguments, **options)
        except CommandError as error:
            _require_delivery(outputs, error.status)
            raise
        except typer.Exit as ending:
            _require_delivery(outputs, ending.exit_code)
            raise
        except (InvalidInput, GameError):
            raise
        except Exception as bug:
            traceback.print_exception(bug)
            raise typer.Exit(FAILED_RUN) from None
        _require_delivery(outputs, 0)

    return guarded


def _require_delivery(outputs: tuple[_Output, _Output], status: int) -> None:
    for output in outputs:
        output.flush()
        if output.failure and status in (0, 1):
            raise CommandError(f"Cannot write the output: {output.failure}.", FAILED_RUN)
