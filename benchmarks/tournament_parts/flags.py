"""How often a nightly gauntlet flags a bot, on simulated results whose true strength is known."""

from pathlib import Path

import numpy as np

from tachiai_shared.games import Json
from tachiai_shared.strength.regressions import regressions
from tachiai_shared.strength.scale import house_anchors

GAMES = 200
NIGHTS = 10
ELO = 1450
OPPONENTS = {name: house_anchors("sumo")[name] for name in ("greedy", "steady")}


def measure(_folder: Path, quick: bool) -> None:
    series, rng = 50 if quick else 500, np.random.default_rng(1)
    false_alarms, caught = 0, dict.fromkeys((25, 50, 75, 100), 0)
    for _ in range(series):
        runs: list[Json] = []
        for _ in range(NIGHTS + 1):
            runs.append(_night(rng, ELO, runs))
        false_alarms += sum(bool(run["regressions"]) for run in runs)
        for loss in caught:
            caught[loss] += bool(_night(rng, ELO - loss, runs)["regressions"])
    print(
        f"an unchanged bot, {GAMES} games against each of {' and '.join(OPPONENTS)}: flagged on"
        f" {false_alarms} of {series * NIGHTS:,} nights ({false_alarms / series / NIGHTS:.2%})"
    )
    for loss, times in caught.items():
        print(f"{loss} Elo weaker: flagged on the first night in {times / series:.0%}")


def _night(rng: np.random.Generator, elo: float, earlier: list[Json]) -> Json:
    duels = []
    for name, theirs in OPPONENTS.items():
        wins = int(rng.binomial(GAMES, 1 / (1 + 10 ** ((theirs - elo) / 400))))
        results = {"wins": wins, "draws": 0, "losses": GAMES - wins}
        duels.append({"game": "sumo", "bots": ["bot", name], "bot_versions": {}} | results)
    return {"duels": duels, "regressions": regressions(duels, earlier, OPPONENTS)}
