"""Runs a plan's chunks on this machine's cores, and hands their results over in order.

Each worker has a pipe of its own. The standard library's pools share one, and can hang on it when
a worker is killed in mid-result, which is how every SPRT and every Ctrl-C ends.
"""

import os
import signal
from collections.abc import Generator, Iterator
from contextlib import contextmanager, suppress
from functools import partial
from multiprocessing import get_context, parent_process, resource_tracker
from multiprocessing.connection import Connection, wait
from multiprocessing.process import BaseProcess
from threading import Thread
from typing import Final

from tachiai_lab.runner.game_checks import blaming
from tachiai_lab.runner.plan import Plan
from tachiai_lab.runner.seating import LocalSeating
from tachiai_lab.sandbox.decisions import SandboxFailed
from tachiai_lab.seats.loading import check_bot
from tachiai_lab.seats.processes import descendants, kill_all
from tachiai_shared.command_error import FAILED_RUN, CommandError
from tachiai_shared.games import GameError, InvalidInput, Json

MOVE_TIME: Final = 10.0


def core_count() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def run_chunks(
    plan: Plan, jobs: int | None = None, move_time: float = MOVE_TIME, records: bool = False
) -> Generator[Json, None, None]:
    """Yields each chunk's result. Closing the generator ends every process that it started."""
    if "specs" not in plan.stored:
        for bot in dict.fromkeys(plan.stored["bots"]):
            check_bot(bot)
    chunks = range(plan.chunk_count)
    context = get_context("spawn")
    workers: dict[Connection, BaseProcess] = {}
    try:
        with _interrupts_held():
            for _ in range(min(jobs or core_count(), len(chunks))):
                ours, theirs = context.Pipe()
                worker = context.Process(
                    target=_work,
                    args=(theirs, type(plan), plan.stored, move_time, records),
                    daemon=True,
                )
                worker.start()
                workers[ours] = worker
                theirs.close()
        yield from _in_order(list(workers), chunks)
    except (EOFError, ConnectionError):
        raise CommandError("A worker process ended before its games did.", FAILED_RUN) from None
    finally:
        for pipe, process in workers.items():
            bots = descendants(process.pid)
            process.kill()
            kill_all(bots)
            process.join()
            pipe.close()


def _in_order(pipes: list[Connection], chunks: range) -> Iterator[Json]:
    unsent = iter(chunks)
    for pipe in pipes:
        pipe.send(next(unsent))
    early: dict[int, Json] = {}
    for wanted in chunks:
        while wanted not in early:
            ready = wait(pipes)
            for pipe in (pipe for pipe in pipes if pipe in ready):
                chunk, result = pipe.recv()
                if isinstance(result, Exception):
                    raise result
                early[chunk] = result
                if (following := next(unsent, None)) is not None:
                    pipe.send(following)
        yield early.pop(wanted)


@contextmanager
def _interrupts_held() -> Iterator[None]:
    """Workers started meanwhile inherit the mask, which leaves Ctrl-C to this process alone."""
    # Otherwise the first worker's start would start the tracker, and that lifts the mask.
    resource_tracker.ensure_running()
    mask = signal.pthread_sigmask(signal.SIG_BLOCK, {signal.SIGINT})
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, mask)


def _work(
    pipe: Connection, kind: type[Plan], stored: Json, move_time: float, records: bool
) -> None:
    Thread(target=_exit_with_parent, daemon=True).start()
    plan, seating = kind(stored), LocalSeating(move_time, stored.get("specs"))
    with suppress(EOFError, ConnectionError):
        while True:
            chunk = pipe.recv()
            try:
                play = partial(plan.play, chunk, seating, records)
                pipe.send((chunk, blaming(stored["game"], play, InvalidInput, SandboxFailed)))
            except (InvalidInput, GameError, SandboxFailed) as error:
                pipe.send((chunk, error))


def _exit_with_parent() -> None:
    parent = parent_process()
    assert parent is not None
    parent.join()
    os._exit(0)
