"""How fair and how quick pairing is, and how its time grows with the queue."""

import argparse
import time
from collections.abc import Callable, Iterable
from contextlib import closing
from dataclasses import dataclass
from random import Random
from statistics import median, quantiles
from typing import Any

from tachiai_matchmaker.context import Context
from tachiai_matchmaker.lobby import queues
from tachiai_matchmaker.model.ids import new_id
from tachiai_matchmaker.model.match import Player
from tachiai_matchmaker.model.pairing import ROUND, Seeker, pair
from tachiai_matchmaker.model.ticket import Ticket, Wish
from tachiai_matchmaker.stores.redis.scripts import key
from tachiai_shared.settings import Settings
from tests.harness.parts import SECRET
from tests.harness.redis_server import RedisServer

Pairing = Callable[[Iterable[Seeker]], list[tuple[Seeker, Seeker]]]


@dataclass(frozen=True)
class Outcome:
    median_gap: float
    p95_gap: float
    median_wait: float
    p95_wait: float


def first_come(seekers: Iterable[Seeker]) -> list[tuple[Seeker, Seeker]]:
    line = sorted(seekers, key=lambda seeker: -seeker.waited)
    return list(zip(line[::2], line[1::2], strict=False))


def simulate(pairing: Pairing, arrivals: int, a_second: float = 1) -> Outcome:
    """Random arrivals. As in the service, pairing runs at each arrival and in each round."""
    rng, moment = Random(1), 0.0
    joins = [(moment := moment + rng.expovariate(a_second), _rating(rng)) for _ in range(arrivals)]
    rounds = [(number * ROUND, None) for number in range(int((moment + 60) / ROUND))]
    waiting: dict[str, tuple[int, float]] = {}
    gaps: list[int] = []
    waits: list[float] = []
    for now, rating in sorted([*joins, *rounds], key=lambda event: event[0]):
        if rating is not None:
            waiting[str(now)] = rating, now
        for a, b in pairing(Seeker(r, now - since, id) for id, (r, since) in waiting.items()):
            del waiting[a.player], waiting[b.player]
            gaps.append(abs(a.rating - b.rating))
            waits += a.waited, b.waited
    return Outcome(
        median(gaps), quantiles(gaps, n=20)[-1], median(waits), quantiles(waits, n=20)[-1]
    )


def seconds_to_pair(context: Context, tickets: int) -> float:
    """Processor time, here and in Redis, to make matches of a queue that has built up."""
    redis: Any = context.redis
    redis.flushall()
    rng = Random(tickets)
    for _ in range(tickets):
        id, player, rating = new_id("t"), Player(new_id("p"), "player", False), _rating(rng)
        wish = Wish("sumo", "rapid", None, False)
        context.tickets.join(Ticket(id, wish, player, rating, None, 0), None, 0)

    def used() -> float:
        cpu = redis.info("cpu")
        return time.process_time() + float(cpu["used_cpu_user"] + cpu["used_cpu_sys"])

    before = used()
    queues.pair_all(context)
    seconds = used() - before
    assert redis.zcard(key("match-deadlines")) > 0.45 * tickets
    return seconds


def _rating(rng: Random) -> int:
    return round(rng.gauss(1500, 250))


def _verdict(met: bool) -> str:
    return "met" if met else "MISSED"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--quick", action="store_true", help="a tenth of the tickets")
    scale = 100 if parser.parse_args().quick else 1000

    baseline = simulate(first_come, 20 * scale)
    ours = simulate(pair, 20 * scale)
    for name, outcome in (
        ("first come, first served, 1 arrival a second", baseline),
        ("by rating, 1 arrival a second", ours),
        ("by rating, 1 arrival in 10 seconds", simulate(pair, 2 * scale, 0.1)),
    ):
        print(
            f"{name}: gap median {outcome.median_gap:.0f}, 95% {outcome.p95_gap:.0f};"
            f" wait median {outcome.median_wait:.1f} s, 95% {outcome.p95_wait:.1f} s"
        )
    ratio = ours.median_gap / baseline.median_gap
    print(
        f"median gap: {ratio:.2f} of the baseline's (target 0.3 or less: {_verdict(ratio <= 0.3)})"
    )
    print(f"95% wait: {ours.p95_wait:.1f} s (target under 15: {_verdict(ours.p95_wait < 15)})")

    with RedisServer() as redis, closing(Context(Settings(redis.url, "sqlite:///-", SECRET))) as it:
        few, many = (seconds_to_pair(it, tickets) for tickets in (scale, 10 * scale))
    print(
        f"{10 * scale:,} tickets in {many:.2f} s, {many / few:.1f} times as long as {scale:,}"
        f" (target 15 or less: {_verdict(many <= 15 * few)})"
    )


if __name__ == "__main__":
    main()
