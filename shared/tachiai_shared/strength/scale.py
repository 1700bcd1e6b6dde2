"""One Elo scale fitted to many duels.

The model is Bradley and Terry's, with a draw as half a win. Firth's correction removes most of the
bias of few games, and keeps the rating of an unbeaten bot finite. Intervals use the spread that was
seen within each duel (a sandwich estimate), so they allow for draws and for repeated deals.
"""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from math import log
from statistics import NormalDist
from typing import Final, NamedTuple

import numpy as np
from numpy.typing import NDArray

from tachiai_shared.games import Json
from tachiai_shared.games.registry import GAMES
from tachiai_shared.strength.samples import Samples, sides

_ELO_PER_LOGIT: Final = 400 / log(10)
_Z_95: Final = NormalDist().inv_cdf(0.975)
#: How far the model's spread counts against the observed one: about as much as four even games.
_MODEL_WEIGHT: Final = 1.0

Floats = NDArray[np.float64]


class Rating(NamedTuple):
    elo: float
    #: Half the width of the 95% interval.
    margin: float


def house_anchors(game: str) -> dict[str, float]:
    return dict(GAMES[game].ratings)


def standings(duels: Sequence[Json], anchors: Mapping[str, float] | None = None) -> list[Json]:
    """A row for each bot that played, strongest first. `elo` is None where `fit` gives none."""
    ratings = fit(duels, anchors or {})
    played: dict[str, list[Samples]] = defaultdict(list)
    versions = {}
    for duel, bot, _, samples in sides(duels):
        played[bot].append(samples)
        versions[bot] = duel["bot_versions"].get(bot)
    rows = []
    for bot, results in played.items():
        games = sum(samples.games for samples in results)
        score = sum(samples.points for samples in results) / games
        row: Json = {"bot": bot, "version": versions[bot], "games": games, "score": score}
        rows.append(row | _shown(ratings.get(bot)))
    return sorted(rows, key=lambda row: (row["elo"] is None, -(row["elo"] or 0), -row["score"]))


def fit(duels: Sequence[Json], anchors: Mapping[str, float]) -> dict[str, Rating]:
    """Anchors keep their ratings, and a bot that no chain of duels links to one gets none.

    If no anchor played, the mean rating is 0, and there are none until all the bots are linked.
    """
    played = [duel for duel in duels if Samples.of(duel["bots"][0], duel).size]
    everyone = list(dict.fromkeys(bot for duel in played for bot in duel["bots"]))
    fixed = {bot: anchors[bot] for bot in everyone if bot in anchors}
    linked = _linked(played, list(fixed) or everyone[:1])
    if not linked or (not fixed and len(linked) < len(everyone)):
        return {}
    bots = [bot for bot in everyone if bot in linked]
    model = _Model([duel for duel in played if duel["bots"][0] in linked], bots)
    start = np.mean(list(fixed.values())) if fixed else 0.0
    logits = np.array([fixed.get(bot, start) for bot in bots]) / _ELO_PER_LOGIT
    free = np.array([bot not in (fixed or bots[:1]) for bot in bots])
    logits, covariance = model.solve(logits, free)
    if not fixed:
        centring = np.eye(len(bots)) - 1 / len(bots)
        logits, covariance = centring @ logits, centring @ covariance @ centring
    margins = _Z_95 * np.sqrt(np.diag(covariance))
    return {
        bot: Rating(float(logit * _ELO_PER_LOGIT), float(margin * _ELO_PER_LOGIT))
        for bot, logit, margin in zip(bots, logits, margins, strict=True)
    }


class _Model:
    """Each array has one entry for each duel."""

    def __init__(self, duels: Sequence[Json], bots: list[str]) -> None:
        places = {bot: place for place, bot in enumerate(bots)}
        results = [Samples.of(duel["bots"][0], duel) for duel in duels]
        self._size = len(bots)
        self._first, self._second = np.array([[places[bot] for bot in d["bots"]] for d in duels]).T
        self._games, self._points, self._samples, self._deviations = np.array(
            [(one.games, one.points, one.size, one.squared_deviations) for one in results]
        ).T

    def solve(self, logits: Floats, free: NDArray[np.bool_]) -> tuple[Floats, Floats]:
        """The ratings in logits, of which only the `free` ones move, and their covariance."""
        first, second = self._first, self._second
        for _ in range(200):
            expected = 1 / (1 + np.exp(logits[second] - logits[first]))
            spread = expected * (1 - expected)
            inverse = self._inverse(self._games * spread, free)
            gap = inverse[first, first] + inverse[second, second] - 2 * inverse[first, second]
            # Firth's correction adds to each duel as many drawn games as it has leverage.
            drawn = self._games * spread * gap
            surplus = self._points + drawn / 2 - (self._games + drawn) * expected
            pull = np.bincount(first, surplus, self._size) - np.bincount(
                second, surplus, self._size
            )
            step = self._inverse((self._games + drawn) * spread, free) @ pull
            largest = np.abs(step).max()
            logits = logits + step / max(1.0, largest)
            if largest < 1e-5:
                break
        modelled = self._games * spread
        deviations = modelled * (1 - 1 / self._samples)
        variances = modelled * (self._deviations + _MODEL_WEIGHT) / (deviations + _MODEL_WEIGHT)
        return logits, inverse @ self._laplacian(variances) @ inverse

    def _inverse(self, weights: Floats, free: NDArray[np.bool_]) -> Floats:
        inverse, moving = np.zeros((self._size, self._size)), np.ix_(free, free)
        inverse[moving] = np.linalg.inv(self._laplacian(weights)[moving])
        return inverse

    def _laplacian(self, weights: Floats) -> Floats:
        links = np.zeros((self._size, self._size))
        np.add.at(links, (self._first, self._second), weights)
        links += links.T
        laplacian: Floats = np.diag(links.sum(axis=1)) - links
        return laplacian


def _linked(duels: Sequence[Json], roots: list[str]) -> set[str]:
    """The roots, and the bots that a chain of duels leads to from one."""
    opponents = defaultdict(set)
    for first, second in (duel["bots"] for duel in duels):
        opponents[first].add(second)
        opponents[second].add(first)
    found, waiting = set(roots), list(roots)
    while waiting:
        new = opponents[waiting.pop()] - found
        found |= new
        waiting += new
    return found


def _shown(rating: Rating | None) -> Json:
    if rating is None:
        return {"elo": None, "elo_interval": None}
    elo, margin = rating
    return {"elo": round(elo, 1), "elo_interval": [round(elo - margin, 1), round(elo + margin, 1)]}
