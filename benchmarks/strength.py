"""How far a league's figures can be trusted, on simulated bots whose true ratings are known."""

import argparse
from itertools import combinations

import numpy as np

from tachiai_shared.strength.regressions import regressions
from tachiai_shared.strength.scale import fit
from tests.shared.strength.simulated import simulated_duels

FIELD = {"a": 220, "b": 90, "c": 10, "d": -40, "e": -280}
SYSTEMS = {
    "round robin": list(combinations(FIELD, 2)),
    "gauntlet": [("b", other) for other in "acde"],
}
GAMES = 200
EARLIER_RUNS = 5


def coverage(rng: np.random.Generator, system: str, games: int, paired: bool, runs: int) -> float:
    fits = (
        fit(simulated_duels(rng, FIELD, SYSTEMS[system], games, paired), {}) for _ in range(runs)
    )
    misses = [abs(one.elo - FIELD[bot]) > one.margin for run in fits for bot, one in run.items()]
    return 1 - sum(misses) / len(misses)


def flagged(rng: np.random.Generator, fall: int, runs: int) -> int:
    """In how many gauntlets a bot is flagged, after the first has lost that much Elo."""
    pairs, count = SYSTEMS["gauntlet"], 0
    for _ in range(runs):
        before = simulated_duels(rng, FIELD, pairs, EARLIER_RUNS * GAMES, True)
        now = simulated_duels(rng, FIELD | {"b": FIELD["b"] - fall}, pairs, GAMES, True)
        count += bool(regressions(now, [{"duels": before, "regressions": []}]))
    return count


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--quick", action="store_true")
    runs = 100 if parser.parse_args().quick else 1000
    rng = np.random.default_rng(0)
    for system in SYSTEMS:
        for games in (10, GAMES):
            paired, single = (coverage(rng, system, games, twice, runs) for twice in (True, False))
            print(f"A {system}, {games} games a pair: {paired:.1%} covered; unpaired, {single:.1%}")
    for fall, tries in ((0, runs), (25, runs // 20), (50, runs // 20)):
        print(
            f"A fall of {fall} Elo is flagged in {flagged(rng, fall, tries)} of {tries} gauntlets"
        )


if __name__ == "__main__":
    main()
