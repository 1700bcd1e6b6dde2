"""The process in which programs run, each decision in a fresh instance of one runner.

It holds no credentials, and can open no file or socket once the runner is loaded. It talks in lines
of JSON, and `decisions` is the other end.
"""

import resource
import signal
import sys
import time
import traceback
from collections import Counter
from functools import lru_cache
from typing import Any, Final

import orjson
from wasmtime import Store, WasmtimeError
from wasmtime.component import Component, Linker

from tachiai_lab.sandbox import limits
from tachiai_lab.sandbox.engine import new_engine

_ADVICE: Final = {
    "print": "Most of it went on printing, so print less.",
    "playouts": "Most of it went on playouts, so ask for fewer deals.",
    "clock": "Most of it went on reading the clock, so look for a loop that waits.",
    "": "Look for an endless loop, or search less.",
}


class Stopped(Exception):
    """Ends a decision. Its arguments are a fault's kind and its detail."""


class Call:
    """One call into a fresh instance: its fuel, its prints and its requests."""

    def __init__(self, id: int, store: Store, seconds: int) -> None:
        self._id, self._store, self._seconds = id, store, seconds
        self._allowed = seconds * limits.FUEL_PER_SECOND
        self._charged = Counter[str]()
        self._printed = 0
        self._events: str | None = None
        self.output = b""
        store.set_fuel(self._allowed)
        store.set_limits(memory_size=limits.MEMORY_BYTES)

    @property
    def fuel(self) -> int:
        return self._allowed - self._store.get_fuel()

    def serve(self, service: str, text: str) -> str:
        data = text.encode()
        self._charge(service, limits.REQUEST_FUEL + limits.BYTE_FUEL * (len(service) + len(data)))
        if service == "clock":
            return str(self.fuel * 10**9 // limits.FUEL_PER_SECOND)
        if service == "print":
            self._print(data)
        elif service == "events":
            self._events = self._events or self._ask_parent({"events": True})["events"]
            self._charge(service, limits.BYTE_FUEL * len(self._events))
            return self._events
        elif service == "playouts":
            return self._playouts(text)
        return ""

    def stopped_by(self, trap: WasmtimeError) -> Stopped:
        if self._store.get_fuel() == 0:
            return self._out_of_fuel()
        if "call stack exhausted" in str(trap) or "out of bounds memory" in str(trap):
            advice = "Look for a function that calls itself without end."
            return Stopped("exited", f"It recursed too deeply. {advice}")
        causes = (
            f"it used all its {limits.MEMORY_BYTES >> 20} MiB of memory, or tried to exit or to "
            "reach a file, a network or a process"
        )
        return Stopped("exited", f"The sandbox stopped it: {causes}.")

    def _print(self, data: bytes) -> None:
        room = limits.KEPT_BYTES - self._printed
        self._printed += len(data)
        if room >= 0:
            cut = b"\n[The bot's output is cut here.]\n" if len(data) > room else b""
            self.output += data[:room] + cut
        if self._printed > limits.FLOOD_BYTES:
            raise Stopped("illegal_action", "It printed over 1 MiB in one decision. Print less.")

    def _playouts(self, request: str) -> str:
        _require_short(request, "request for playouts")
        most_work = self._store.get_fuel() // limits.ACTION_FUEL
        reply = self._ask_parent({"playouts": request, "most_work": most_work})
        self._charge("playouts", reply.pop("work") * limits.ACTION_FUEL)
        return orjson.dumps(reply).decode()

    def _ask_parent(self, request: dict[str, Any]) -> dict[str, Any]:
        _send({"id": self._id} | request)
        reply: dict[str, Any] = orjson.loads(sys.stdin.buffer.readline())
        # It counts this process's decisions, of which a bot must know nothing.
        del reply["id"]
        return reply

    def _charge(self, service: str, fuel: int) -> None:
        left = self._store.get_fuel()
        self._store.set_fuel(max(0, left - fuel))
        self._charged[service if service in _ADVICE else ""] += fuel
        if fuel > left:
            raise self._out_of_fuel()

    def _out_of_fuel(self) -> Stopped:
        most = next((it for it, fuel in self._charged.items() if 2 * fuel > self._allowed), "")
        detail = f"It used all its fuel, which is {self._seconds} s of work. {_ADVICE[most]}"
        return Stopped("overran", detail)


class Runner:
    def __init__(self, file: str) -> None:
        self._engine = new_engine()
        # Only our own build is ever deserialised, since that runs native code.
        self._component = Component.deserialize_file(self._engine, file)
        self._linker = Linker(self._engine)
        with self._linker.root() as root:
            root.add_func("ask", lambda _, service, text: self._call.serve(service, text))
        self._compiled = lru_cache(maxsize=32)(self._compile)
        self._call: Call
        self._id = self._fuel = 0
        # The first instance opens what all later ones use.
        self._compile("{}")

    def answer(self, asked: dict[str, Any]) -> dict[str, Any]:
        self._id, began = asked["id"], time.thread_time()
        # Unlike wall time, this does not pass on a busy machine. Its signal ends the process.
        signal.setitimer(signal.ITIMER_PROF, limits.PROCESSOR_SECONDS)
        try:
            compiled = self._compiled(asked["files"])
            text = self._run("decide", limits.DECISION_SECONDS, compiled, asked["question"])
            outcome: dict[str, Any] = {"answer": _require_short(text, "answer")}
        except Stopped as fault:
            outcome = {"fault": fault.args}
            # They are in a cycle, and may hold a flood of text.
            traceback.clear_frames(fault.__traceback__)
        return outcome | {
            "id": self._id,
            "output": self._call.output.decode(errors="ignore"),
            "fuel": self._fuel,
            "seconds": time.thread_time() - began,
        }

    def _compile(self, files: str) -> str:
        return self._run("compile", limits.COMPILE_SECONDS, files)

    def _run(self, export: str, seconds: int, *arguments: str) -> str:
        with Store(self._engine) as store:
            self._call = Call(self._id, store, seconds)
            function = self._linker.instantiate(store, self._component).get_func(store, export)
            assert function is not None
            try:
                return str(function(store, *arguments))
            except WasmtimeError as trap:
                raise self._call.stopped_by(trap) from None
            finally:
                self._fuel = self._call.fuel


def _require_short(text: str, what: str) -> str:
    if len(text.encode()) > limits.MESSAGE_BYTES:
        raise Stopped("illegal_action", f"Its {what} is over {limits.MESSAGE_BYTES >> 10} KiB.")
    return text


def _send(message: dict[str, Any]) -> None:
    sys.stdout.buffer.write(orjson.dumps(message) + b"\n")
    sys.stdout.buffer.flush()


def main(file: str) -> None:
    runner = Runner(file)
    for limit in (resource.RLIMIT_NOFILE, resource.RLIMIT_NPROC, resource.RLIMIT_CORE):
        resource.setrlimit(limit, (0, 0))
    for line in sys.stdin.buffer:
        _send(runner.answer(orjson.loads(line)))


if __name__ == "__main__":
    main(sys.argv[1])
