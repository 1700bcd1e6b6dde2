"""Runs a plan's chunks on this machine's cores, and hands their results over in order.

Each worker has a pipe of its own. The standard library's pools share one, and can hang on it when
a worker is killed in mid-result, which is how every SPRT and every Ctrl-C ends.
"""

import os
import signal
from collections.abc import Generator, Iterator, Sequence
from contextlib import contextmanager, suppress
from functools import cache
from multiprocessing import get_context, parent_process, resource_tracker
from multiprocessing.connection import Connection, wait
from multiprocessing.process import BaseProcess
from threading import Thread
from typing import Final

from tachiai_lab.runner.chunks import play_chunk
from tachiai_lab.runner.plans import chunk_count
from tachiai_lab.seats.isolation import isolated_player
from tachiai_lab.seats.loading import check_bot
from tachiai_lab.seats.players import HousePlayer, Player
from tachiai_lab.seats.processes import descendants, kill_all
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
    return run_plans([plan], jobs, move_time, records)


def chunks_of(plans: Sequence[Json]) -> list[tuple[int, int]]:
    """Each chunk as its plan's place and its number, in the order in which results come."""
    return [(place, n) for place, plan in enumerate(plans) for n in range(chunk_count(plan))]


def run_plans(
    plans: Sequence[Json], jobs: int | None, move_time: float, records: bool
) -> Generator[Json, None, None]:
    """As `run_chunks`, for one plan after another on the same workers."""
    for bot in dict.fromkeys(bot for plan in plans for bot in plan["bots"]):
        check_bot(bot)
    chunks = chunks_of(plans)
    context = get_context("spawn")
    workers: dict[Connection, BaseProcess] = {}
    try:
        with _interrupts_held():
            for _ in range(min(jobs or core_count(), len(chunks))):
                ours, theirs = context.Pipe()
                worker = context.Process(
                    target=_work, args=(theirs, plans, move_time, records), daemon=True
                )
                worker.start()
                workers[ours] = worker
                theirs.close()
        yield from _in_order(list(workers), chunks)
    except (EOFError, ConnectionError):
        raise WorkerLost("A worker process ended before its games did.") from None
    finally:
        for pipe, process in workers.items():
            bots = descendants(process.pid)
            process.kill()
            kill_all(bots)
            process.join()
            pipe.close()


def _in_order(pipes: list[Connection], chunks: list[tuple[int, int]]) -> Iterator[Json]:
    unsent = iter(chunks)
    for pipe in pipes:
        pipe.send(next(unsent))
    early: dict[tuple[int, int], Json] = {}
    for wanted in chunks:
        while wanted not in early:
            ready = wait(pipes)
            for pipe in (pipe for pipe in pipes if pipe in ready):
                chunk, result = pipe.recv()
                if isinstance(result, InvalidInput):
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


def _work(pipe: Connection, plans: Sequence[Json], move_time: float, records: bool) -> None:
    Thread(target=_exit_with_parent, daemon=True).start()

    @cache
    def seating(bot: str, game: str, seat: int) -> Player:
        return HousePlayer(bot, game) if bot in HOUSE_BOTS else isolated_player(bot, move_time)

    with suppress(EOFError, ConnectionError):
        while True:
            place, number = chunk = pipe.recv()
            try:
                pipe.send((chunk, play_chunk(plans[place], number, seating, records)))
            except InvalidInput as error:
                pipe.send((chunk, error))


def _exit_with_parent() -> None:
    parent = parent_process()
    assert parent is not None
    parent.join()
    os._exit(0)
