"""Simulations on Celery: how they scale, what Celery costs, and whether live bots notice them.

Times are by the wall clock, so run it on a quiet machine with at least two cores.
"""

import argparse
import statistics
import tempfile
import time
from contextlib import ExitStack
from dataclasses import dataclass
from pathlib import Path
from random import Random

from tachiai import Client
from tachiai_bots.lab.plans import duel_plan
from tachiai_bots.lab.pool import core_count, run_chunks
from tachiai_bots.lab.reports import make_report
from tachiai_shared.games import Json
from tests.harness.parts import Serve, Worker, migrate
from tests.harness.redis_server import RedisServer

GAME = "face-to-face"
LIVE_BOTS = ("steady", "master")


@dataclass(frozen=True)
class Size:
    #: Of one core, for the duel that is timed.
    seconds: float
    rounds: int
    replies: int


FULL, QUICK = Size(28, 2, 20), Size(4, 1, 5)


@dataclass(frozen=True)
class Servers:
    """Clients of a matchmaker, and of two bots services that have one worker and two."""

    matchmaker: Client
    one_worker: Client
    two_workers: Client


def start_servers(stack: ExitStack) -> Servers:
    folder = Path(stack.enter_context(tempfile.TemporaryDirectory()))

    def stores(name: str) -> Json:
        database_url = f"sqlite:///{folder / name}.db"
        migrate(database_url)
        redis_url = stack.enter_context(RedisServer()).url
        return {"redis_url": redis_url, "database_url": database_url, "rate_limits": "off"}

    # The two workers share their Redis and their database with live play, as they would in use.
    shared = stores("shared")
    url = stack.enter_context(Serve("matchmaker", folder, **shared)).url
    stack.enter_context(Worker("live", folder, concurrency=2, matchmaker_url=url, **shared))
    matchmaker = stack.enter_context(Client(url))
    matchmaker.register("benchmark")

    def bots_service(workers: int, settings: Json) -> Client:
        for _ in range(workers):
            stack.enter_context(Worker("simulations", folder, **settings))
        api = stack.enter_context(Serve("bots", folder, matchmaker_url=url, **settings))
        return stack.enter_context(Client(api.url, matchmaker.token))

    return Servers(matchmaker, bots_service(1, stores("alone")), bots_service(2, shared))


def duel_lasting(seconds: float) -> Json:
    """A request for a duel that takes this build about that long on one core."""
    duel: Json = {"game": GAME, "bots": ["steady", "greedy"], "seed": "benchmark"}
    short, longer = (time_in_pool(duel | {"games": games}, 1) for games in (2, 602))
    return duel | {"games": min(100_000, int(600 * seconds / max(longer - short, 0.1)))}


def time_in_pool(duel: Json, jobs: int) -> float:
    started = time.perf_counter()
    plan = duel_plan(**duel)
    make_report(plan, run_chunks(plan, jobs))
    return time.perf_counter() - started


def time_on_celery(api: Client, duel: Json) -> float:
    """From the request to the report, which waits for its pages in both languages."""
    started = time.perf_counter()
    run = api.request("POST", "/v1/simulations", duel | {"kind": "duel"})
    while run["status"] in ("queued", "running"):
        run = api.request("GET", f"/v1/simulations/{run['id']}", wait=20)
    if run["status"] != "finished":
        raise RuntimeError(run["error"])
    return time.perf_counter() - started


def reply_times(client: Client, bot: str, count: int, rng: Random) -> list[float]:
    """From sending the last action of a turn to seeing the bot's, in the first turns of matches."""
    times: list[float] = []
    while len(times) < count:
        match = client.practice(GAME, bot)
        for _ in range(4):
            sent = None
            while match["legal_actions"]:
                sent = time.perf_counter()
                match = client.act(match, rng.choice(match["legal_actions"]))
            if match["status"] == "live":
                match = client.match(match["id"], after=match["version"], wait=20)
                times += [time.perf_counter() - sent] if sent else []
        client.resign(match["id"])
    return times


def measure_throughput(servers: Servers, size: Size) -> None:
    duel = duel_lasting(size.seconds)
    for api in (servers.one_worker, servers.two_workers, servers.two_workers):
        time_on_celery(api, duel | {"games": 8})
    rounds = [
        (
            time_in_pool(duel, 2),
            time_on_celery(servers.two_workers, duel),
            time_on_celery(servers.one_worker, duel),
        )
        for _ in range(size.rounds)
    ]
    pool, two, one = map(statistics.median, zip(*rounds, strict=True))
    print(f"A duel of {duel['games']} games: one worker {one:.1f} s, two {two:.1f} s,", end=" ")
    print(f"a local pool of two {pool:.1f} s")
    show("two workers' speed over one's", one / two, "at least 1.7", one / two >= 1.7)
    show("Celery's time over the local pool's", two / pool, "under 1.15", two / pool < 1.15)


def measure_replies(servers: Servers, size: Size) -> None:
    api, rng = servers.two_workers, Random(0)
    endless = {"kind": "duel", "game": GAME, "bots": ["steady", "greedy"], "games": 100_000}
    for bot in LIVE_BOTS:
        reply_times(servers.matchmaker, bot, 3, rng)
    idle = {bot: reply_times(servers.matchmaker, bot, size.replies, rng) for bot in LIVE_BOTS}
    path = f"/v1/simulations/{api.request('POST', '/v1/simulations', endless)['id']}"
    while not api.request("GET", path, wait=20)["progress"]["done"]:
        pass
    busy = {bot: reply_times(servers.matchmaker, bot, size.replies, rng) for bot in LIVE_BOTS}
    if api.request("DELETE", path)["status"] != "cancelled":
        raise RuntimeError("The simulation ended before the replies were timed.")
    for bot in LIVE_BOTS:
        before, during = statistics.median(idle[bot]), statistics.median(busy[bot])
        print(f"{bot}'s median reply: {before * 1000:.0f} ms idle, {during * 1000:.0f} ms busy")
        show("during a simulation over idle", during / before, "at most 2", during <= 2 * before)


def show(what: str, ratio: float, target: str, met: bool) -> None:
    print(f"  {what:<38}{ratio:6.2f}   target {target}: {'met' if met else 'MISSED'}", flush=True)


def main(arguments: list[str] | None = None) -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--quick", action="store_true", help="runs too short to meet the targets")
    size = QUICK if parser.parse_args(arguments).quick else FULL
    print(f"Simulations, on {core_count()} cores")
    with ExitStack() as stack:
        servers = start_servers(stack)
        measure_throughput(servers, size)
        measure_replies(servers, size)


if __name__ == "__main__":
    main()
