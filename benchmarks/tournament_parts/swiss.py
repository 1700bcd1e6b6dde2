"""The longest that a request waits while a round of 512 is paired and its matches are started."""

import secrets
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from random import Random

from benchmarks.load.servers import matchmaker
from benchmarks.tournament_parts import new_player, verdict
from tachiai import Client, Json

ENTRANTS = 512
TARGET_SECONDS = 0.25


def measure(folder: Path, quick: bool) -> None:
    rounds, rng = 2 if quick else 9, Random(1)
    with matchmaker(folder) as server, new_player(server.process.url, "organiser") as boss:
        terms = {"name": "Open", "game": "sumo", "system": "swiss", "rounds": rounds}
        path = f"/v1/tournaments/{boss.request('POST', '/v1/tournaments', terms)['id']}"
        with Client(boss.url) as entrant:
            for number in range(ENTRANTS):
                entrant.token = None
                entrant.register(f"entrant-{number}", bot=True)
                entrant.request("POST", f"{path}/join")
        idle: list[float] = []
        with _probing(boss.url, idle):
            time.sleep(2)
        busy: list[float] = []
        with _probing(boss.url, busy):
            boss.request("POST", f"{path}/start")
            live = _await(boss, path, 1, ENTRANTS // 2)
        for number in range(1, rounds):
            for id in live[1:]:
                server.context.matches.resign(id, rng.randrange(2))
            _await(boss, path, number, 1)
            with _probing(boss.url, busy):
                server.context.matches.resign(live[0], 0)
                live = _await(boss, path, number + 1, ENTRANTS // 2)
    print(
        f"pairing {rounds} rounds of {ENTRANTS}: the longest of {len(busy):,} requests took"
        f" {max(busy):.3f} s, {max(busy) / max(idle):.1f} times the longest when idle"
        f" (target {TARGET_SECONDS} s or less: {verdict(max(busy) <= TARGET_SECONDS)})"
    )


def _await(client: Client, path: str, round: int, matches: int) -> list[str]:
    """The live matches, once that round has so many."""
    tournament = client.request("GET", path)
    while True:
        live = [id for pairing in tournament["pairings"] for id in pairing["live"]]
        if (tournament["round"], len(live)) == (round, matches):
            return live
        tournament = client.request("GET", path, after=tournament["version"], wait=20)


@contextmanager
def _probing(url: str, seconds: list[float]) -> Iterator[None]:
    """One client reads Redis and another writes to SQL, each every few milliseconds."""
    done = threading.Event()

    def probe(ask: Callable[[Client], Json]) -> None:
        with Client(url) as client:
            while not done.wait(0.01):
                asked = time.perf_counter()
                ask(client)
                seconds.append(time.perf_counter() - asked)

    asks: list[Callable[[Client], Json]] = [
        lambda client: client.request("GET", "/v1/queues"),
        lambda client: client.request("POST", "/v1/players", {"name": secrets.token_hex(8)}),
    ]
    threads = [threading.Thread(target=probe, args=[ask]) for ask in asks]
    for thread in threads:
        thread.start()
    try:
        yield
    finally:
        done.set()
        for thread in threads:
            thread.join()
