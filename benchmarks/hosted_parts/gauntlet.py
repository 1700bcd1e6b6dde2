"""A gauntlet by one bot, hosted and through `tachiai connect`, on a server with its defaults."""

import time
from pathlib import Path

from benchmarks.hosted_parts import FIRST, host, new_gauntlet, played_out
from benchmarks.tournament_parts import verdict
from tachiai import Client
from tests.cli.connected import Connected, new_player
from tests.harness.up import Up

TARGET = 1.5


def measure(folder: Path, games: int) -> None:
    seconds = {}
    # Each has a server of its own, so that neither finds its address's budget spent.
    for way, run in (("connect", _connected), ("hosted", _hosted)):
        (folder / way).mkdir()
        with Up(folder / way) as up, new_player(up.url) as owner:
            seconds[way] = run(folder / way, owner, games)
    ratio = seconds["hosted"] / seconds["connect"]
    print(
        f"a hosted gauntlet of {games} games against greedy: {seconds['hosted']:.1f} s,"
        f" {ratio:.2f} times the {seconds['connect']:.1f} s through connect"
        f" (target {TARGET} or less: {verdict(ratio <= TARGET)})"
    )


def _connected(folder: Path, owner: Client, games: int) -> float:
    (folder / "first.py").write_text(FIRST)
    flags = ["--game", "sumo", "--accept", "anyone", "--no-queue"]
    with new_player(owner.url, bot=True) as bot, Connected(folder, bot, "first.py", *flags):
        return _seconds(owner, bot.name, games)


def _hosted(folder: Path, owner: Client, games: int) -> float:
    host(owner, "first", FIRST)
    return _seconds(owner, "first", games)


def _seconds(owner: Client, bot: str, games: int) -> float:
    """Two games come first, so that no process's start is timed."""
    played_out(owner, new_gauntlet(owner, [bot, "greedy"], 2))
    path = new_gauntlet(owner, [bot, "greedy"], games)
    started = time.perf_counter()
    played_out(owner, path)
    return time.perf_counter() - started
