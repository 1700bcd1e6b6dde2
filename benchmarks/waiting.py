"""What 5,000 waiting clients cost one matchmaker process, and the match that goes on beside them.

Each waits on a live match of its own pair, by `?wait=30` over and over, or on an event stream.
"""

import argparse
import asyncio
import resource
import tempfile
import time
from pathlib import Path
from statistics import median

from benchmarks.load import servers
from benchmarks.load.wire import Connection, request
from tachiai_shared.games.registry import GAMES

MEMORY_TARGET_MB = 250
DELAY_TARGET = 2
_WAIT = 30


async def delays(port: int, matches: list[servers.PlannedMatch], seconds: float) -> list[float]:
    """From sending an action until the opponent, who was waiting, has the new version."""
    mover, opponent = await Connection.open(port), await Connection.open(port)
    found: list[float] = []
    end = time.monotonic() + seconds
    while time.monotonic() < end:
        match = matches.pop()
        for version, (seat, move) in enumerate(match.moves, 1):
            path = f"/v1/matches/{match.id}?after={version}&wait={_WAIT}"
            opponent.writer.write(request("GET", path, token=match.tokens[1 - seat]))
            await asyncio.sleep(0.05)
            started = time.perf_counter()
            mover.writer.write(move)
            await opponent.answer()
            found.append(time.perf_counter() - started)
            await mover.answer()
    mover.writer.close()
    opponent.writer.close()
    return found


async def poll(port: int, id: str, token: str) -> None:
    connection = await Connection.open(port)
    try:
        while True:
            await connection.ask(
                request("GET", f"/v1/matches/{id}?after=1&wait={_WAIT}", token=token)
            )
    finally:
        connection.writer.close()


async def stream(port: int, id: str, token: str) -> None:
    connection = await Connection.open(port)
    raw = request("GET", f"/v1/matches/{id}/events", token=token)
    connection.writer.write(raw.replace(b"\r\n", b"\r\nAccept: text/event-stream\r\n", 1))
    try:
        while await connection.reader.read(65536):
            pass
        raise RuntimeError("A stream ended.")
    finally:
        connection.writer.close()


async def measure(
    matchmaker: servers.Matchmaker,
    idle: list[servers.PlannedMatch],
    played: list[servers.PlannedMatch],
    seconds: float,
) -> None:
    port = matchmaker.port
    alone = await delays(port, played, seconds / 2)
    clients = []
    for match in idle:
        # They arrive over one whole wait, as independent clients would, and so ask again evenly.
        for wait, token in zip((poll, stream), match.tokens, strict=True):
            clients.append(asyncio.create_task(wait(port, match.id, token)))
        await asyncio.sleep(_WAIT / len(idle))
    crowded = await delays(port, played, seconds)
    worker = matchmaker.process.family()[-1]
    megabytes, held = worker.memory_info().rss / 1e6, len(worker.net_connections())
    for client in clients:
        if client.done():
            client.result()
    assert held >= len(clients), f"Only {held} connections were open."
    ratio = median(crowded) / median(alone)
    print(
        f"{len(clients):,} waiting clients: {megabytes:.0f} MB (target under {MEMORY_TARGET_MB}:"
        f" {'met' if megabytes < MEMORY_TARGET_MB else 'MISSED'})\n"
        f"  an action reaches the opponent in {median(crowded) * 1000:.1f} ms,"
        f" {ratio:.2f} times the {median(alone) * 1000:.1f} ms with none"
        f" (target {DELAY_TARGET} or less: {'met' if ratio <= DELAY_TARGET else 'MISSED'});"
        f" slowest {max(crowded) * 1000:.0f} ms"
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--quick", action="store_true", help="500 clients")
    clients, seconds = (500, 4) if parser.parse_args().quick else (5000, 20)
    hard = resource.getrlimit(resource.RLIMIT_NOFILE)[1]
    resource.setrlimit(resource.RLIMIT_NOFILE, (min(2 * clients, hard), hard))
    game = GAMES["sumo"]
    with tempfile.TemporaryDirectory() as name, servers.matchmaker(Path(name)) as matchmaker:
        idle, played = matchmaker.plan(game, clients // 2), matchmaker.plan(game, 60)
        asyncio.run(measure(matchmaker, idle, played, seconds))


if __name__ == "__main__":
    main()
