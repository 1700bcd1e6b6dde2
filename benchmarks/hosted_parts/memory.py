"""The memory of the hosted worker and its sandbox, as they make one decision after another."""

from pathlib import Path

import psutil

from benchmarks.hosted_parts import FIRST, host, new_gauntlet, played_out
from benchmarks.tournament_parts import new_player, verdict
from tachiai import Client
from tests.harness.up import Up

#: Memory counts as flat if it grows no more than this after the first tenth of the decisions.
TARGET = 1.05
#: Two hosted bots make about so many decisions in one game.
DECISIONS_A_GAME = 50


def measure(folder: Path, decisions: int) -> None:
    games = max(2, decisions // DECISIONS_A_GAME // 10)
    with Up(folder, rate_limits="off") as up, new_player(up.url, "owner", bot=False) as owner:
        for name in ("one", "other"):
            host(owner, name, f"{FIRST}# {name}\n")
        worker = up.part("hosted-worker")
        samples: list[tuple[int, float]] = []
        processes = set()
        while len(samples) < 2 or samples[-1][0] < decisions:
            played_out(owner, new_gauntlet(owner, ["one", "other"], games))
            family = [worker, *worker.children(recursive=True)]
            samples.append((_decisions(owner), _mebibytes(family)))
            processes.add(frozenset(it.pid for it in family))
    (early, first), (made, last) = samples[0], samples[-1]
    most = max(size for _, size in samples)
    print(
        f"the hosted worker and its sandbox after {made:,} decisions: {last:.1f} MiB,"
        f" {last / first:.3f} times the {first:.1f} MiB after {early:,}; at most {most:.1f} MiB"
        f" (target {TARGET} or less: {verdict(most / first <= TARGET)})"
        + ("; a process was replaced meanwhile" if len(processes) > 1 else "")
    )


def _decisions(owner: Client) -> int:
    return sum(len(it["seconds"]) for game in owner.records(player="one") for it in game["players"])


def _mebibytes(family: list[psutil.Process]) -> float:
    """Returns the resident memory of all of them."""
    return sum(int(it.memory_info().rss) for it in family) / 2**20
