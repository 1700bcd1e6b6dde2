"""A house bot's replies in a person's rated match, while one account does all that it may.

Under `tachiai up` with its limits on. The account runs in a process of its own, at a low priority,
since a real one's client would not share the server's processor.
"""

import argparse
import multiprocessing
import os
import tempfile
import time
from multiprocessing.synchronize import Event
from random import Random
from statistics import median

from benchmarks.simulations import show
from tachiai import Client
from tests.harness.greedy_account import GreedyAccount
from tests.harness.up import Up

TARGET = 2


def _be_greedy(url: str, ready: Event, stop: Event) -> None:
    os.nice(10)
    with GreedyAccount(url) as account:
        ready.set()
        stop.wait(300)
    print(f"  the account met the quotas {sorted(account.limits)}, and made {dict(account.done)}")


def reply_times(url: str, game: str, count: int) -> list[float]:
    """From sending the last action of a turn to seeing the bot's, for newcomers."""
    times: list[float] = []
    rng = Random(0)
    while len(times) < count:
        with Client(url) as client:
            client.register(f"person-{time.monotonic_ns()}")
            ticket = client.request("POST", "/v1/tickets", {"game": game, "bot_after": 0})
            match, sent = client.match(ticket["match"]), None
            while match["status"] == "live" and len(times) < count:
                if match["legal_actions"]:
                    time.sleep(0.05)  # Even a quick person is not always waiting for the bot.
                    sent = time.perf_counter()
                    match = client.act(match, rng.choice(match["legal_actions"]))
                    continue
                while match["status"] == "live" and not match["legal_actions"]:
                    match = client.match(match["id"], after=match["version"], wait=20)
                times += [time.perf_counter() - sent] if sent else []
    return times


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--quick", action="store_true", help="few replies")
    count, games = 15 if parser.parse_args().quick else 80, ("sumo", "face-to-face")
    with tempfile.TemporaryDirectory() as folder, Up(folder) as server:

        def medians() -> list[float]:
            return [median(reply_times(server.url, game, count)) for game in games]

        idle = medians()
        ready, stop = multiprocessing.Event(), multiprocessing.Event()
        greedy = multiprocessing.Process(target=_be_greedy, args=(server.url, ready, stop))
        greedy.start()
        try:
            if not ready.wait(120):
                raise RuntimeError("The account did not get going.")
            busy = medians()
        finally:
            stop.set()
            greedy.join()
    for game, before, during in zip(games, idle, busy, strict=True):
        print(f"{game}: median reply {before * 1000:.0f} ms idle, {during * 1000:.0f} ms busy")
        show("busy over idle", during / before, f"at most {TARGET}", during <= TARGET * before)


if __name__ == "__main__":
    main()
