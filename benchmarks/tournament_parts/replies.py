"""How soon a house bot answers a person in a rated match, beside a gauntlet and with none."""

import time
from pathlib import Path
from random import Random
from statistics import median, quantiles

from benchmarks.tournament_parts import new_player, verdict
from tachiai import Client
from tests.harness.up import Up

TARGET = 2
#: House bots alone keep the workers busiest, and `master` thinks longest.
GAUNTLETS = (["steady", "greedy"], ["master", "steady"])


def measure(folder: Path, quick: bool) -> None:
    count = 30 if quick else 150
    with Up(folder) as up, new_player(up.url, "organiser") as boss:
        reply_seconds(up.url, "warming-up", 10)
        for number, entrants in enumerate(GAUNTLETS):
            idle = reply_seconds(up.url, f"idle-{number}", count)
            terms = {"name": "Test", "game": "sumo", "system": "gauntlet", "games": 1000}
            made = boss.request("POST", "/v1/tournaments", terms | {"entrants": entrants})
            path = f"/v1/tournaments/{made['id']}"
            boss.request("POST", f"{path}/start")
            time.sleep(1)
            busy = reply_seconds(up.url, f"busy-{number}", count)
            cancelled = boss.request("DELETE", path)
            assert cancelled["status"] == "cancelled", "The gauntlet ended too soon."
            played, ratio = cancelled["standings"][0]["games"], median(busy) / median(idle)
            print(
                f"a bot's reply beside a gauntlet of {' and '.join(entrants)} ({played} games"
                f" meanwhile): median {median(busy) * 1000:.0f} ms, {ratio:.2f} times the idle"
                f" {median(idle) * 1000:.0f} ms"
                f" (target {TARGET} or less: {verdict(ratio <= TARGET)});"
                f" 90% {tail_ms(busy):.0f} ms, and {tail_ms(idle):.0f} when idle"
            )
            time.sleep(1)


def tail_ms(seconds: list[float]) -> float:
    return quantiles(seconds, n=10)[-1] * 1000


def reply_seconds(url: str, name: str, count: int) -> list[float]:
    """From each action that passes the turn until the bot's answer is seen."""
    seconds: list[float] = []
    rng = Random(name)
    while len(seconds) < count:
        # A newcomer each time, who always gets the same house bot.
        with new_player(url, f"{name}-{len(seconds)}-{rng.randrange(999)}", bot=False) as person:
            _play(person, rng, seconds, count)
    return seconds


def _play(person: Client, rng: Random, seconds: list[float], count: int) -> None:
    match = person.find_match("sumo", bot_after=0)
    while match["status"] == "live" and len(seconds) < count:
        if not match["legal_actions"]:
            match = person.match(match["id"], after=match["version"], wait=20)
            continue
        time.sleep(rng.uniform(0.02, 0.06))
        sent = time.perf_counter()
        match = person.act(match, rng.choice(match["legal_actions"]))
        if match["status"] == "live" and not match["legal_actions"]:
            match = person.match(match["id"], after=match["version"], wait=20)
            seconds.append(time.perf_counter() - sent)
    person.resign(match["id"])
