"""How soon a house bot answers a person in a rated match, beside hosted bots and with none.

The limits are off, so that no owner's budget gives the server a rest.
"""

import time
from contextlib import ExitStack
from pathlib import Path
from statistics import median

import psutil

from benchmarks.hosted_parts import host, new_gauntlet
from benchmarks.tournament_parts import new_player, verdict
from benchmarks.tournament_parts.replies import TARGET, reply_seconds, tail_ms
from tests.harness.up import Up

REPLIES_A_BOT = 8
#: It spares the trial games, whose ids are not a match's.
HUNGRY = """
import time


def choose(view, legal_actions, context):
    while context.match.startswith("m_") and time.monotonic() < context.seconds_left - 0.02:
        sum(range(10_000))
    return legal_actions[0]
"""


def measure(folder: Path, bots: int) -> None:
    count = max(30, REPLIES_A_BOT * bots)
    with Up(folder, rate_limits="off") as up, ExitStack() as stack:
        names = [f"owner-{number}" for number in range(bots)]
        owners = [stack.enter_context(new_player(up.url, name, bot=False)) for name in names]
        paths = []
        for number, owner in enumerate(owners):
            host(owner, f"hungry-{number}", HUNGRY)
            paths.append(new_gauntlet(owner, [f"hungry-{number}", "random"], 200))
        reply_seconds(up.url, "warming-up", 10)
        idle = reply_seconds(up.url, "idle", count)
        for owner, path in zip(owners, paths, strict=True):
            owner.request("POST", f"{path}/start")
        time.sleep(2)
        worker = up.part("hosted-worker")
        used, started = _processor_seconds(worker), time.monotonic()
        busy = reply_seconds(up.url, "busy", count)
        cores = (_processor_seconds(worker) - used) / (time.monotonic() - started)
        for owner, path in zip(owners, paths, strict=True):
            cancelled = owner.request("DELETE", path)
            assert cancelled["status"] == "cancelled", "A gauntlet ended too soon."
            assert not any(row["abandoned"] for row in cancelled["standings"]), "A bot failed."
    ratio = median(busy) / median(idle)
    print(
        f"a bot's reply beside {bots} hosted bots that use all their fuel ({cores:.2f} cores):"
        f" median {median(busy) * 1000:.0f} ms, {ratio:.2f} times the idle"
        f" {median(idle) * 1000:.0f} ms (target {TARGET} or less: {verdict(ratio <= TARGET)});"
        f" 90% {tail_ms(busy):.0f} ms, and {tail_ms(idle):.0f} when idle"
    )


def _processor_seconds(worker: psutil.Process) -> float:
    return float(sum(sum(it.cpu_times()[:4]) for it in [worker, *worker.children(recursive=True)]))
