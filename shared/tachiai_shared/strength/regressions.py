"""Which bots scored less in this run than in earlier ones, by more than chance.

It is a permutation test, since a normal approximation raises false alarms for a bot that almost
never loses. Each bot is tested against each opponent alone, and against all of them together.
"""

from collections import defaultdict
from collections.abc import Container, Sequence
from typing import Final, NamedTuple

import numpy as np

from tachiai_shared.games import Json
from tachiai_shared.strength.samples import Samples, sides

#: The highest chance that a run in which no bot changed flags one.
FALSE_ALARMS: Final = 0.01
#: How many earlier runs make the baseline.
HISTORY: Final = 30

_SHUFFLES: Final = 100_000
#: So few are enough to see that most scores are ordinary.
_FIRST_SHUFFLES: Final = 500


class Comparison(NamedTuple):
    """A bot's samples against one opponent."""

    now: Samples
    before: Samples


class _Pairing(NamedTuple):
    game: str
    bot: str
    opponent: str


def regressions(
    duels: Sequence[Json], earlier: Sequence[Json], untested: Container[str] = ()
) -> list[Json]:
    """`duels` are this run's. Each of the `earlier` runs needs its `duels` and `regressions`."""
    baselines = _baselines(earlier[-HISTORY:])
    compared = {
        _Pairing(duel["game"], bot, opponent): Comparison(samples, before)
        for duel, bot, opponent, samples in sides(duels)
        if bot not in untested
        and (before := baselines.get(_conditions(duel, bot, opponent, samples)))
    }
    by_bot = defaultdict(list)
    for pairing in compared:
        by_bot[pairing.game, pairing.bot].append(pairing)
    flagged: dict[_Pairing, float] = {}
    for tests in ([[pairing] for pairing in compared], list(by_bot.values())):
        for pairings in tests:
            chance = _chance_if_low([compared[pairing] for pairing in pairings])
            if chance < FALSE_ALARMS / 2 / len(tests):
                flagged |= {pairing: min(chance, flagged.get(pairing, 1)) for pairing in pairings}
    return [
        pairing._asdict()
        | {"score": now.score, "baseline": before.score}
        | {"games": now.games, "p_value": flagged[pairing]}
        for pairing, (now, before) in compared.items()
        if pairing in flagged and now.score < before.score
    ]


def chance_of_so_low(comparisons: Sequence[Comparison], shuffles: int) -> float:
    """How often this run scores no more in all, when each duel's samples are dealt out anew."""
    rng = np.random.default_rng(0)
    surplus = np.zeros(shuffles, dtype=np.int64)
    for now, before in comparisons:
        drawn = rng.multivariate_hypergeometric(
            np.add(now.counts, before.counts), now.size, size=shuffles
        )
        surplus += (drawn - np.array(now.counts)) @ np.arange(len(now.counts))
    return (int(np.count_nonzero(surplus <= 0)) + 1) / (shuffles + 1)


def _chance_if_low(comparisons: Sequence[Comparison]) -> float:
    if all(now.score >= before.score for now, before in comparisons):
        return 1.0
    rough = chance_of_so_low(comparisons, _FIRST_SHUFFLES)
    return rough if rough > 2 * FALSE_ALARMS else chance_of_so_low(comparisons, _SHUFFLES)


def _baselines(earlier: Sequence[Json]) -> dict[object, Samples]:
    """The earlier samples, summed by their conditions.

    A flagged duel is left out for both bots. Otherwise a lasting weakness would soon pass for
    normal, and its repair would flag the opponent.
    """
    counts = defaultdict(list)
    for run in earlier:
        flagged = {(one["game"], one["bot"], one["opponent"]) for one in run["regressions"]}
        for duel, bot, opponent, samples in sides(run["duels"]):
            if flagged.isdisjoint({(duel["game"], bot, opponent), (duel["game"], opponent, bot)}):
                counts[_conditions(duel, bot, opponent, samples)].append(samples.counts)
    return {key: Samples(np.sum(rows, axis=0).tolist()) for key, rows in counts.items()}


def _conditions(duel: Json, bot: str, opponent: str, samples: Samples) -> object:
    """What two duels must share to be compared. An opponent's new version may be stronger."""
    version = duel["bot_versions"].get(opponent)
    return duel["game"], duel.get("ruleset"), bot, opponent, version, len(samples.counts)
