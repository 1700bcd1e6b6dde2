"""A person's rated matches and a Swiss evening, idle and then while strangers do their worst.

Under `tachiai up` with default settings, and everybody at one address.
"""

import argparse
import tempfile
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from statistics import median
from typing import cast

import psutil
from redis import Redis

from benchmarks.simulations import show
from tachiai_matchmaker.players.quotas import ADDRESS_BYTES
from tachiai_shared.games import Json
from tests.harness.club import Club
from tests.harness.strangers import strangers
from tests.harness.up import Up

MOST_SLOWDOWN = 2
LONGEST_SECONDS = 1
MOST_MEMORY = 400e6


@contextmanager
def _sampling(read: Callable[[], int]) -> Iterator[list[int]]:
    samples, done = [read()], threading.Event()

    def sample() -> None:
        while not done.wait(0.5):
            samples.append(read())

    thread = threading.Thread(target=sample)
    thread.start()
    try:
        yield samples
    finally:
        done.set()
        thread.join()


def _most_memory(process: psutil.Process) -> int:
    """Returns the peak that Linux has noted, which no sampling could miss."""
    status = Path(f"/proc/{process.pid}/status").read_text()
    return 1024 * int(status.partition("VmHWM:")[2].split()[0])


def compare(what: str, idle: list[float], busy: list[float]) -> None:
    before, during = median(idle), median(busy)
    print(f"{what}: median {before * 1000:.1f} ms idle, {during * 1000:.1f} ms of {len(busy)} busy")
    ratio = during / before
    show("busy over idle", ratio, f"at most {MOST_SLOWDOWN}", ratio <= MOST_SLOWDOWN)


def _within(what: str, amount: float, most: float, unit: str, scale: float = 1) -> None:
    print(f"{what}: {amount / scale:.3g} {unit}")
    show(f"of the {most / scale:.0f} {unit} allowed", amount / most, "at most 1", amount <= most)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--quick", action="store_true", help="20 s, not a minute")
    seconds = 20 if parser.parse_args().quick else 60
    with tempfile.TemporaryDirectory() as folder, Up(folder) as server:
        process, redis = server.part("server").children()[-1], Redis.from_url(server.redis_url)
        Club(server.port, 3).play()
        idle, busy = Club(server.port, seconds / 2).play(), Club(server.port, seconds)
        with (
            strangers(server.port, 2 * seconds) as answers,
            _sampling(lambda: cast(Json, redis.info("memory"))["used_memory"]) as stored,
        ):
            busy.play()
        memory = [_most_memory(it) for it in (process, *process.children())]
    print(f"The strangers got {dict(answers)}")
    compare("A request", *([taken for taken, _ in club.requests] for club in (idle, busy)))
    for game in idle.replies:
        compare(f"A house bot's reply in {game}", idle.replies[game], busy.replies[game])
    longest, route = max(busy.requests)
    _within(f"The longest request, {route}", longest, LONGEST_SECONDS, "s")
    _within(
        "The most memory of the server and its side process", sum(memory), MOST_MEMORY, "MB", 1e6
    )
    _within("Redis's growth", max(stored) - stored[0], ADDRESS_BYTES.most, "MB", 1e6)


if __name__ == "__main__":
    main()
