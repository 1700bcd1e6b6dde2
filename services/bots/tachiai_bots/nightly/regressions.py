"""Which bots scored less tonight than on earlier nights, by more than chance."""

from collections.abc import Sequence
from typing import Final

import numpy as np

from tachiai_bots.lab.statistics import pair_moments
from tachiai_shared.games import Json

#: The most that a night on which no bot changed may flag one.
FALSE_ALARMS: Final = 0.01

_SHUFFLES: Final = 100_000
_HALF_POINTS: Final = np.arange(5)


def regressions(duels: Sequence[Json], earlier: Sequence[Json]) -> list[Json]:
    """`duels` are tonight's reports, and `earlier` the nightly reports before it."""
    sides = [(duel, side) for duel in duels for side in (0, 1)]
    found = []
    for duel, side in sides:
        bot, opponent = duel["bots"][side], duel["bots"][1 - side]
        key = {"game": duel["game"], "bot": bot, "opponent": opponent}
        tonight = _pairs_of(bot, duel)
        before = _baseline(key, duel["bot_versions"][opponent], earlier)
        if sum(before) and (chance := chance_of_so_low(tonight, before)) < FALSE_ALARMS / len(
            sides
        ):
            scores = {"score": pair_moments(tonight)[0], "baseline": pair_moments(before)[0]}
            found.append(key | scores | {"games": duel["games"], "p_value": chance})
    return found


def chance_of_so_low(tonight: list[int], before: list[int]) -> float:
    """How often as many pairs, drawn from both pentanomials together, score no more than tonight's.

    A permutation test, since a normal approximation cries wolf where a bot almost never loses.
    """
    drawn = np.random.default_rng(0).multivariate_hypergeometric(
        np.add(tonight, before), sum(tonight), size=_SHUFFLES
    )
    as_low = np.count_nonzero(drawn @ _HALF_POINTS <= np.dot(tonight, _HALF_POINTS))
    return (int(as_low) + 1) / (_SHUFFLES + 1)


def _baseline(key: Json, opponent_version: str, earlier: Sequence[Json]) -> list[int]:
    """The bot's earlier pairs against this version of its opponent, which may have got better.

    Flagged nights are left out, or a lasting weakness would soon pass for normal.
    """
    counts = [
        _pairs_of(key["bot"], duel)
        for night in earlier
        if not any(key.items() <= flagged.items() for flagged in night["regressions"])
        for duel in night["duels"]
        if duel["game"] == key["game"]
        and set(duel["bots"]) == {key["bot"], key["opponent"]}
        and duel["bot_versions"][key["opponent"]] == opponent_version
    ]
    return [sum(column) for column in zip(*counts, strict=True)]


def _pairs_of(bot: str, duel: Json) -> list[int]:
    counts: list[int] = duel["pentanomial"]
    return counts if duel["bots"][0] == bot else counts[::-1]
