"""Simulations on Celery: how they scale, what Celery costs, and whether live bots notice them.

Times are by the wall clock, so run it on a quiet machine with at least two cores.
"""

import argparse
import signal
import statistics
import tempfile
import time
from contextlib import ExitStack
from dataclasses import dataclass
from pathlib import Path
from random import Random

from tachiai import Client
from tachiai_lab.duel.plan import DuelPlan, duel_plan
from tachiai_lab.runner.pool import core_count, run_chunks
from tachiai_lab.seats.players import house_only
from tachiai_shared.games import Json
from tests.harness.parts import Serve, Worker, migrate
from tests.harness.redis_server import RedisServer
from tests.harness.up import Up

DUEL: Json = {"game": "sumo", "bots": ["steady", "greedy"], "seed": "benchmark"}
LIVE_GAME = "face-to-face"
LIVE_BOTS = ("steady", "master")


@dataclass(frozen=True)
class Size:
    #: Of one core, for the duel that is timed.
    seconds: float
    rounds: int
    replies: int


FULL, QUICK = Size(28, 5, 20), Size(1, 1, 2)


def start_bots_service(stack: ExitStack, folder: Path, workers: int, player: Client) -> Client:
    """A bots service with stores of its own, and that many workers of one process each."""
    database_url = f"sqlite:///{folder / f'{workers}.db'}"
    migrate(database_url)
    stores = {"redis_url": stack.enter_context(RedisServer()).url, "database_url": database_url}
    for _ in range(workers):
        stack.enter_context(Worker("simulations", folder, **stores))
    api = stack.enter_context(Serve("bots", folder, matchmaker_url=player.url, **stores))
    return stack.enter_context(Client(api.url, player.token))


def duel_lasting(seconds: float) -> Json:
    """The duel, with as many games as take this build about that long on one core."""
    plan = DuelPlan(duel_plan(**DUEL, games=42))
    plan.play(0, house_only)
    started = time.process_time()
    for number in range(1, 21):
        plan.play(number, house_only)
    return DUEL | {"games": int(40 * seconds / (time.process_time() - started))}


def time_in_pool(duel: Json, jobs: int) -> float:
    started = time.perf_counter()
    plan = DuelPlan(duel_plan(**duel))
    plan.report(run_chunks(plan, jobs))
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
        match = client.practice(LIVE_GAME, bot)
        for _ in range(4):
            sent = None
            while match["legal_actions"]:
                sent = time.perf_counter()
                match = client.act(match, rng.choice(match["legal_actions"]))
            if match["status"] != "live":
                break
            while match["status"] == "live" and not match["legal_actions"]:
                match = client.match(match["id"], after=match["version"], wait=20)
            if sent is not None:
                times.append(time.perf_counter() - sent)
        client.resign(match["id"])
    return times


def measure_throughput(one_worker: Client, two_workers: Client, size: Size) -> None:
    duel = duel_lasting(size.seconds)
    for api in (one_worker, two_workers, two_workers):
        time_on_celery(api, duel | {"games": 8})
    rounds = [
        (
            time_in_pool(duel, 2),
            time_on_celery(two_workers, duel),
            time_on_celery(one_worker, duel),
        )
        for _ in range(size.rounds)
    ]
    # A shared machine's speed changes by a third between rounds, which only their sum evens out.
    pool, two, one = map(statistics.mean, zip(*rounds, strict=True))
    print(f"A duel of {duel['games']} games: one worker {one:.1f} s, two {two:.1f} s,", end=" ")
    print(f"a local pool of two {pool:.1f} s")
    show("two workers' speed over one's", one / two, "at least 1.7", one / two >= 1.7)
    show("Celery's time over the local pool's", two / pool, "under 1.15", two / pool < 1.15)


def measure_replies(api: Client, size: Size) -> None:
    """Under `tachiai up`, whose simulations then take every core."""
    rng, endless = Random(0), DUEL | {"kind": "duel", "games": 100_000}
    for bot in LIVE_BOTS:
        reply_times(api, bot, 1, rng)
    idle = {bot: reply_times(api, bot, size.replies, rng) for bot in LIVE_BOTS}
    path = f"/v1/simulations/{api.request('POST', '/v1/simulations', endless)['id']}"
    while not api.request("GET", path, wait=20)["progress"]["done"]:
        pass
    busy = {bot: reply_times(api, bot, size.replies, rng) for bot in LIVE_BOTS}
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
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    with ExitStack() as stack:
        folder = Path(stack.enter_context(tempfile.TemporaryDirectory()))
        player = stack.enter_context(Client(stack.enter_context(Up(folder)).url))
        player.register("benchmark")
        one, two = (start_bots_service(stack, folder, workers, player) for workers in (1, 2))
        measure_throughput(one, two, size)
        measure_replies(player, size)


if __name__ == "__main__":
    main()
