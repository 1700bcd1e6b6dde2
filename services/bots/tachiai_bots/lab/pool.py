"""Runs a plan's chunks on this machine's cores, and hands their results over in order.

Each worker has a pipe of its own. The standard library's pools share one, and can hang on it when
a worker is killed in mid-result, which is how every SPRT and every Ctrl-C ends.
"""

import os
import signal
from collections.abc import Generator, Iterator
from contextlib import contextmanager, suppress
from functools import cache
from multiprocessing import get_context, parent_process, resource_tracker
from multiprocessing.connection import Connection, wait
from multiprocessing.process import BaseProcess
from threading import Thread
from typing import Final

from tachiai_bots.lab.chunks import play_chunk
from tachiai_bots.lab.isolation import IsolatedPlayer
from tachiai_bots.lab.loading import locate
from tachiai_bots.lab.plans import chunk_count
from tachiai_bots.lab.players import HousePlayer, Player
from tachiai_shared.games import InvalidInput, Json
from tachiai_shared.house import HOUSE_BOTS

MOVE_TIME: Final = 10.0


class WorkerLost(Exception):
    """A worker ended before its chunk did."""


def core_count() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def run_chunks(
    plan: Json, jobs: int | None = None, move_time: float = MOVE_TIME, records: bool = False
) -> Generator[Json, None, None]:
    """Each chunk's result. Closing the generator ends every process that it started, at once."""
    for bot in plan["bots"]:
        if bot not in HOUSE_BOTS:
            locate(bot)
    count = chunk_count(plan)
    context = get_context("spawn")
    workers: dict[Connection, BaseProcess] = {}
    try:
        with _interrupts_held():
            for _ in range(min(jobs or core_count(), count)):
                ours, theirs = context.Pipe()
                worker = context.Process(
                    target=_work, args=(theirs, plan, move_time, records), daemon=True
                )
                worker.start()
                workers[ours] = worker
                theirs.close()
        yield from _in_order(list(workers), count)
    except (EOFError, ConnectionError):
        raise WorkerLost("A worker process ended before its games did.") from None
    finally:
        for pipe, process in workers.items():
            process.kill()
            process.join()
            pipe.close()


def _in_order(pipes: list[Connection], count: int) -> Iterator[Json]:
    numbers = iter(range(count))
    for pipe in pipes:
        pipe.send(next(numbers))
    early: dict[int, Json] = {}
    for wanted in range(count):
        while wanted not in early:
            ready = wait(pipes)
            for pipe in (pipe for pipe in pipes if pipe in ready):
                number, result = pipe.recv()
                if isinstance(result, InvalidInput):
                    raise result
                early[number] = result
                if (following := next(numbers, None)) is not None:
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


def _work(pipe: Connection, plan: Json, move_time: float, records: bool) -> None:
    Thread(target=_exit_with_parent, daemon=True).start()

    @cache
    def seating(bot: str, game: str, side: int) -> Player:
        return HousePlayer(bot, game) if bot in HOUSE_BOTS else IsolatedPlayer(bot, game, move_time)

    with suppress(EOFError, ConnectionError):
        while True:
            number = pipe.recv()
            try:
                pipe.send((number, play_chunk(plan, number, seating, records)))
            except InvalidInput as error:
                pipe.send((number, error))


def _exit_with_parent() -> None:
    parent = parent_process()
    assert parent is not None
    parent.join()
    os._exit(0)
