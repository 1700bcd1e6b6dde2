"""Asks a bot's process one question at a time, in lines of JSON, and keeps the bot's time."""

import codecs
import os
import select
from collections import deque
from collections.abc import Callable, Sequence
from contextlib import suppress
from time import perf_counter
from typing import Final

import orjson

from tachiai_lab.seats.players import Fault
from tachiai_lab.seats.processes import ProcessGroup, kill_all
from tachiai_shared.games import Json
from tachiai_shared.games.reading import shown

MAX_LINE_BYTES: Final = 1 << 20
#: Of debug prints during one question: how much is passed on, and how much makes a flood.
SHOWN_BYTES: Final = 1 << 16
FLOOD_BYTES: Final = 1 << 24
EXIT_SECONDS: Final = 1.0
#: Sets keep one order from run to run, and libraries leave the other cores to the other games.
ENVIRONMENT: Final = {
    "PYTHONHASHSEED": "0",
    "PYTHONUNBUFFERED": "1",
    "OMP_NUM_THREADS": "1",
    "OPENBLAS_NUM_THREADS": "1",
}

#: Time is counted in waits of at most this long.
_SLICE: Final = 0.02
#: A wait that ends this much too late is our own stall, such as Ctrl-Z, and counts for nothing.
_STALL: Final = 0.1


class Conversation:
    """The bot's time runs once it has read its first question, which may take `start_seconds`."""

    def __init__(
        self, command: Sequence[str], start_seconds: float, sandboxed: bool = False
    ) -> None:
        # Their end of the input stays open here too, to see when they have read from it.
        self._unread, self._input = os.pipe()
        self._output, theirs = os.pipe()
        self._open = [self._unread, self._input, self._output]
        try:
            environment = _environment(sandboxed)
            # Linux shares the processor between sessions first, which would undo a worker's `nice`.
            self.group = ProcessGroup(command, self._unread, theirs, environment, not sandboxed)
        except OSError:
            self._close_pipes()
            raise
        finally:
            os.close(theirs)
        os.set_blocking(self._input, False)
        self.started = False
        #: What the last question took, start-up aside.
        self.seconds = 0.0
        #: The bytes of debug prints during the last question.
        self.printed = 0
        self._start_seconds = start_seconds
        self._count = 0
        self._unsent = self._partial = b""
        self._lines: deque[bytes] = deque()

    def ask(
        self, question: Json, seconds: float, reply: Callable[[Json], Json | None] = lambda _: None
    ) -> Json:
        """Returns the answer. Raises `TimeoutError` if it is late, and `Fault` if the bot fails.

        The bot may make requests first. `reply` serves them in its time, and gives None for the
        answer.
        """
        self._count += 1
        self.seconds, self.printed = 0.0, 0
        while True:
            self._unsent += orjson.dumps({"id": self._count} | question) + b"\n"
            message, began = self._await_message(seconds), perf_counter()
            if (served := reply(message)) is None:
                return message
            question = served
            self.seconds += perf_counter() - began
            if self.seconds >= seconds:
                raise TimeoutError

    def _await_message(self, seconds: float) -> Json:
        while (answer := self._next_answer()) is None:
            if self.printed > FLOOD_BYTES:
                raise Fault("illegal_action", "It printed over 16 MiB, and no answer.")
            if self.started and self.seconds >= seconds:
                raise TimeoutError
            if not self.started and self._start_seconds <= 0:
                raise TimeoutError
            self._receive(min(_SLICE, seconds - self.seconds) if self.started else _SLICE)
        self.started = True
        if answer["id"] != self._count:
            detail = f"It answered with the id {shown(answer['id'])}, and was asked {self._count}."
            raise Fault("illegal_action", detail)
        return answer

    def close(self, politely: bool = False) -> None:
        """End the process and its children. If `politely`, it first gets the end of its input."""
        if politely:
            children = self.group.descendants()
            self._open.remove(self._input)
            os.close(self._input)
            self._unsent, self.seconds, self.started = b"", 0.0, True
            with suppress(Fault):
                while self.seconds < EXIT_SECONDS and self.printed <= FLOOD_BYTES:
                    self._receive(_SLICE)
                    self._print_waiting_lines()
            kill_all(children)
        self.group.close()
        self._print_waiting_lines()
        self._print(self._partial and self._partial + b"\n")
        self._close_pipes()

    def _receive(self, seconds: float) -> None:
        """Send what fits, wait that long at most, and read what has come."""
        began = perf_counter()
        if self._unsent:
            with suppress(BlockingIOError):
                self._unsent = self._unsent[os.write(self._input, self._unsent) :]
        ready = _ready(self._output, seconds, self._input if self._unsent else None)
        block = os.read(self._output, 1 << 16) if ready else None
        waited = perf_counter() - began
        if waited > seconds + _STALL:
            waited = 0.0
        if self.started:
            self.seconds += waited
        else:
            self._start_seconds -= waited
            self.started = not self._unsent and not _ready(self._unread, 0)
        if block:
            self._split(block)
        # A child of the bot may hold its output open after the bot itself has ended.
        elif block == b"" or (self.group.ending() and not _ready(self._output, 0)):
            how = self.group.ending(EXIT_SECONDS) or "it closed its output"
            raise Fault("exited", f"Its process ended ({how}).")

    def _split(self, block: bytes) -> None:
        whole, newline, self._partial = (self._partial + block).rpartition(b"\n")
        if b'"id"' in whole:
            self._lines += whole.split(b"\n")
        elif newline:
            self._print(whole + newline)
        if len(self._partial) > MAX_LINE_BYTES:
            self._partial = b""
            raise Fault("illegal_action", "It wrote a line of over 1 MiB.")

    def _next_answer(self) -> Json | None:
        while self._lines:
            line = self._lines.popleft()
            with suppress(orjson.JSONDecodeError):
                message = orjson.loads(line.removeprefix(codecs.BOM_UTF8))
                if isinstance(message, dict) and "id" in message:
                    return message
            self._print(line + b"\n")
        return None

    def _print_waiting_lines(self) -> None:
        while self._lines:
            self._print(self._lines.popleft() + b"\n")

    def _print(self, text: bytes) -> None:
        room = SHOWN_BYTES - self.printed
        self.printed += len(text)
        if text and room >= 0:
            cut = b"\n[The bot's output is cut here, at 64 KiB.]\n" if len(text) > room else b""
            with suppress(OSError):
                os.write(2, text[:room] + cut)

    def _close_pipes(self) -> None:
        while self._open:
            os.close(self._open.pop())


def _environment(sandboxed: bool) -> dict[str, str]:
    """Leaves out our own settings, among which are a token and the stores' passwords."""
    if sandboxed:
        return {name: value for name, value in os.environ.items() if name == "PYTHONPATH"}
    inherited = ENVIRONMENT | os.environ
    return {name: value for name, value in inherited.items() if not name.startswith("TACHIAI_")}


def _ready(readable: int, seconds: float, writable: int | None = None) -> bool:
    """Whether `readable` can be read. The wait also ends when `writable` can be written."""
    poll = select.poll()
    poll.register(readable, select.POLLIN)
    if writable is not None:
        poll.register(writable, select.POLLOUT)
    return any(descriptor == readable for descriptor, _ in poll.poll(1000 * seconds))
