"""The export of many records: the server's memory, and live actions meanwhile."""

import argparse
import asyncio
import subprocess
import tempfile
import time
from pathlib import Path
from statistics import median, quantiles

import psutil
from sqlalchemy import select

from benchmarks.load import servers
from benchmarks.load.wire import paced
from benchmarks.simulations import show
from tachiai_matchmaker.stores.sql import tables
from tachiai_shared.games.registry import GAMES
from tachiai_shared.storage.sql import writing
from tests.harness.http_player import HttpPlayer

_ACTIONS_A_SECOND = 50


def fill(server: servers.Matchmaker, count: int) -> None:
    """Play one whole match of Face to Face, and store it so many times."""
    players = [HttpPlayer(server.process.url) for _ in range(2)]
    offer = players[0].post("/v1/challenges", game="face-to-face")
    accepted = players[1].post(f"/v1/challenges/{offer['id']}/accept")
    path = f"/v1/matches/{accepted['match']}"
    while (match := players[0].get(path))["status"] == "live":
        mover = players[not match["legal_actions"]]
        mover.act(mover.get(path))
    with writing(server.context.engine) as connection:
        for table in (tables.matches, tables.seats):
            rows = [row._asdict() for row in connection.execute(select(table))]
            for start in range(2, count + 1, 1000):
                copies = [
                    row
                    | {"number": number, "created_us": number}
                    | ({"id": f"m_{number:016}"} if "id" in row else {})
                    for number in range(start, min(start + 1000, count + 1))
                    for row in rows
                ]
                connection.execute(table.insert(), copies)


def action_times(server: servers.Matchmaker) -> list[float]:
    matches = server.plan(GAMES["sumo"], 25)
    requests = [match.moves[turn][1] for turn in range(8) for match in matches]
    return asyncio.run(paced(server.port, requests, _ACTIONS_A_SECOND, 4))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--quick", action="store_true", help="10,000 records, not 100,000")
    count = 10_000 if parser.parse_args().quick else 100_000
    with tempfile.TemporaryDirectory() as folder, servers.matchmaker(Path(folder)) as server:
        fill(server, count)
        worker = psutil.Process(server.process.pid).children()[-1]
        idle, lines = action_times(server), Path(folder) / "records.jsonl"
        before, started = worker.memory_info().rss, time.monotonic()
        url = f"{server.process.url}/v1/records"
        with subprocess.Popen(["curl", "-sS", "--noproxy", "*", "-o", lines, url]) as export:
            busy, most = action_times(server), before
            while export.poll() is None:
                most = max(most, worker.memory_info().rss)
                time.sleep(0.2)
        with lines.open("rb") as file:
            exported = sum(1 for _ in file)
        assert (export.returncode, exported) == (0, count)
        megabytes, seconds = lines.stat().st_size / 1e6, time.monotonic() - started
    print(f"{count:,} records, {megabytes:.0f} MB, in {seconds:.0f} s")
    show("the most memory over that before", most / before, "under 1.2", most < 1.2 * before)
    for name, times in (("idle", idle), ("during the export", busy)):
        tail = quantiles(times, n=100)[98]
        print(f"  an action {name}: median {median(times) * 1000:.1f} ms, p99 {tail * 1000:.1f} ms")


if __name__ == "__main__":
    main()
