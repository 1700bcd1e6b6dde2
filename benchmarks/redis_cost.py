"""What an action and the opponent's read cost Redis, beside release 0.1 and with one replica.

The servers take turns, a few hundred requests at a time, so that all meet the same machine.
"""

import argparse
import asyncio
import tempfile
from contextlib import ExitStack
from pathlib import Path
from statistics import median
from time import perf_counter
from typing import Any, NamedTuple

from benchmarks.load import servers
from benchmarks.load.wire import Connection, request
from tachiai_shared.games import Game
from tachiai_shared.games.registry import GAMES
from tests.released.installing import install_release
from tests.released.kept import FIRST

TARGET = 0.5
_MATCHES = 30


class Cost(NamedTuple):
    """Microseconds for one action and one read."""

    scripts: float
    processor: float
    answers: float


def _used(redis: Any) -> tuple[float, float, float]:
    scripts = redis.info("commandstats")["cmdstat_evalsha"]["usec"]
    cpu = redis.info("cpu")
    return scripts, (cpu["used_cpu_user"] + cpu["used_cpu_sys"]) * 1e6, perf_counter() * 1e6


async def _send(port: int, requests: list[bytes]) -> None:
    connection = await Connection.open(port)
    for raw in requests:
        await connection.ask(raw)
    connection.writer.close()


def cost_on(server: servers.Matchmaker, game: Game) -> Cost:
    requests = []
    for match in server.plan(game, _MATCHES):
        for seat, action in match.moves[:10]:
            opponent = match.tokens[game.opponents(seat)[0]]
            requests += [action, request("GET", f"/v1/matches/{match.id}", token=opponent)]
    before = _used(server.context.redis)
    asyncio.run(_send(server.port, requests))
    after = _used(server.context.redis)
    return Cost(
        *((end - start) * 2 / len(requests) for start, end in zip(before, after, strict=True))
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--quick", action="store_true", help="two rounds")
    rounds = 2 if parser.parse_args().quick else 7
    with ExitStack() as stack:

        def folder() -> Path:
            return Path(stack.enter_context(tempfile.TemporaryDirectory()))

        def serve(**options: Any) -> servers.Matchmaker:
            return stack.enter_context(servers.matchmaker(folder(), **options))

        released = install_release(folder(), FIRST.commit) / "tachiai"
        three = serve(program=[released]), serve(), serve(replicas=1)
        for game in (each for each in GAMES.values() if each.ranked):
            costs = [[cost_on(server, game) for server in three] for _ in range(rounds)]
            _report(game.id, costs)


def _report(game: str, costs: list[list[Cost]]) -> None:
    def compared(what: str, server: int, baseline: int) -> tuple[str, float]:
        pairs = [(getattr(one[server], what), getattr(one[baseline], what)) for one in costs]
        ratio = median(own / other for own, other in pairs)
        own, other = map(median, zip(*pairs, strict=True))
        return f"{own:.0f} µs against {other:.0f}, {ratio:.2f} times", ratio

    scripts, ratio = compared("scripts", 1, 0)
    verdict = "met" if ratio <= TARGET else "MISSED"
    print(
        f"{game}, against release 0.1\n"
        f"  scripts: {scripts} (target {TARGET} or less: {verdict})\n"
        f"  all of Redis's processor time: {compared('processor', 1, 0)[0]}\n"
        f"{game}, with one replica against none\n"
        f"  the primary's processor time: {compared('processor', 2, 1)[0]}\n"
        f"  until both answers: {compared('answers', 2, 1)[0]}",
        flush=True,
    )


if __name__ == "__main__":
    main()
