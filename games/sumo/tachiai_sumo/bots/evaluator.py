"""Weighs an action for a review, with `master`'s search."""

from functools import cached_property
from math import exp, log
from statistics import fmean
from typing import Final

from tachiai_shared.games import Json
from tachiai_sumo.bots.master import learned_search
from tachiai_sumo.bots.outcomes import KINDS, Outcome, outcomes
from tachiai_sumo.rules.actions import action_of

#: Simulated actions: to find the best action, to value it, to compare another, and to explain that.
RACE: Final = 20_000
VALUING: Final = 4_000
COMPARING: Final = 60_000
EXPLAINING: Final = 40_000
#: A tree that settles on a poor line errs on all its deals, so noise shows only between trees.
TREES: Final = 12
#: Of log-odds. In `master`'s games the search's values lay too near even, and a little too high.
STRETCH: Final = 0.12
OPTIMISM: Final = 0.1


class SumoEvaluator:
    KINDS = KINDS

    def __init__(self, view: Json, seed: str, effort: float) -> None:
        self._search = learned_search(view, seed)
        self._table = self._search.known
        self._view, self._effort = view, effort

    def chance(self) -> float:
        return self._values([self._best], VALUING)[0]

    def best(self) -> list[Json]:
        return [action_of(self._table, self._best)]

    def gaps(self, choice: list[Json]) -> list[float]:
        if choice == self.best():
            return []
        codes = [self._best, self._code_of(choice)]
        trials = (self._values(codes, COMPARING // TREES) for _ in range(TREES))
        return [best - other for best, other in trials]

    def outcomes(self, choice: list[Json]) -> list[list[Outcome]]:
        codes = [self._code_of(choice), self._best]
        return outcomes(self._search, self._view, codes, int(EXPLAINING * self._effort))

    def _code_of(self, choice: list[Json]) -> int:
        return next(it for it in self._search.codes if [action_of(self._table, it)] == choice)

    @cached_property
    def _best(self) -> int:
        return self._search.best_code(int(RACE * self._effort))

    def _values(self, codes: list[int], work: int) -> list[float]:
        """Without the first quarter, in which the trees are still finding the good replies."""
        by_code = self._search.scores(codes, int(work * self._effort))
        return [_calibrated(scores[len(scores) // 4 :]) for scores in by_code]


def _calibrated(scores: list[float]) -> float:
    """Their mean, corrected as far as they are forecasts and not the results of finished games."""
    mean = fmean(scores)
    if not 0 < mean < 1:
        return mean
    forecasts = 1 - sum(map(scores.count, (0, 0.5, 1))) / len(scores)
    log_odds = log(mean / (1 - mean))
    return 1 / (1 + exp(-log_odds - forecasts * (STRETCH * log_odds - OPTIMISM)))
