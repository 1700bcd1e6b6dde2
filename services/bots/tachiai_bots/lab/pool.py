"""Runs a plan's chunks on this machine's cores, and hands their results over in order."""

import os
import signal
from collections import deque
from collections.abc import Generator
from concurrent.futures import Future, ProcessPoolExecutor
from functools import cache, partial
from multiprocessing import get_context
from multiprocessing.connection import Connection
from threading import Thread
from typing import Final

from tachiai_bots.lab.chunks import play_chunk
from tachiai_bots.lab.isolation import IsolatedPlayer
from tachiai_bots.lab.loading import locate
from tachiai_bots.lab.plans import chunk_count
from tachiai_bots.lab.players import HousePlayer, Player
from tachiai_shared.games import Json
from tachiai_shared.house import HOUSE_BOTS

MOVE_TIME: Final = 10.0
#: Chunks queued for each worker, so that one slow chunk leaves no other core idle.
BACKLOG: Final = 16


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
    workers = min(jobs or core_count(), count)
    # Spawned workers inherit no lifeline's writing end, so it closes even if this process is killed.
    context = get_context("spawn")
    watched, lifeline = context.Pipe(duplex=False)
    seating = partial(_seat, move_time)
    pool = ProcessPoolExecutor(workers, context, _start_worker, (watched,))
    pending: deque[Future[Json]] = deque()
    try:
        for number in range(count):
            # Workers start here and inherit the mask, which leaves Ctrl-C to this process alone.
            mask = signal.pthread_sigmask(signal.SIG_BLOCK, {signal.SIGINT})
            try:
                pending.append(pool.submit(play_chunk, plan, number, seating, records))
            finally:
                signal.pthread_sigmask(signal.SIG_SETMASK, mask)
            if len(pending) == BACKLOG * workers:
                yield pending.popleft().result()
        while pending:
            yield pending.popleft().result()
    finally:
        lifeline.close()
        pool.shutdown()
        watched.close()


@cache
def _seat(move_time: float, bot: str, game: str, side: int) -> Player:
    """A worker keeps its players from chunk to chunk, so that it loads each bot once."""
    return HousePlayer(bot, game) if bot in HOUSE_BOTS else IsolatedPlayer(bot, game, move_time)


def _start_worker(lifeline: Connection) -> None:
    def exit_when_cut() -> None:
        lifeline.poll(None)
        os._exit(0)

    Thread(target=exit_when_cut, daemon=True).start()
