"""What the games so far say of any candidate, played or not.

As in NTBEA, what is learnt of each change and each pair of changes carries over to every candidate
that has them. Here a metric is their sum, fitted by Bayesian regression, so that a lucky result
from few games moves it little.
"""

from collections.abc import Mapping, Sequence
from math import asin, sqrt
from typing import Final

import numpy as np
from numpy.typing import NDArray

from tachiai_lab.balance.edits import Edit
from tachiai_lab.balance.trials import Changes, Tally
from tachiai_lab.playtest.estimates import Sums
from tachiai_lab.playtest.goals import Goal
from tachiai_lab.playtest.measure import is_share

Array = NDArray[np.float64]

#: The least size expected of a change to one card and of any other, in one game's spreads.
LEAST_EFFECT: Final = {True: 0.04, False: 0.12}
#: The variance of what a pair of changes adds, over the product of their expected sizes.
INTERACTION: Final = 0.1
#: A change whose effect alone is this many standard errors is expected to be as large as it seems.
STANDS_OUT: Final = 3.5
#: The margin, in one game's spreads, over which a goal turns from likely missed to likely met.
BLUR: Final = 0.05


def promise(
    goals: Sequence[Goal],
    edits: Sequence[Edit],
    tallies: Mapping[Changes, Tally],
    candidates: Sequence[Changes],
    optimism: float = 0.0,
) -> list[float]:
    """For each candidate, a score that falls with how far it is predicted to miss the goals.

    Each prediction is first made better by `optimism` of its standard errors.
    """
    total = np.zeros(len(candidates))
    for goal in goals:
        sums = {changes: Sums(*tally.sums[goal.metric]) for changes, tally in tallies.items()}
        sums = {changes: found for changes, found in sums.items() if found.games > 1}
        if () in sums:
            margins, errors = _margins(goal, edits, sums, candidates)
            total -= np.logaddexp(0, -(margins + optimism * errors) / BLUR)
    # Rounded, so that two machines' last digits do not put candidates in different orders.
    return [round(float(score), 6) for score in total]


def _margins(
    goal: Goal, edits: Sequence[Edit], sums: Mapping[Changes, Sums], candidates: Sequence[Changes]
) -> tuple[Array, Array]:
    """By how much each candidate is predicted to meet the goal, and the standard error of that."""

    def scaled(value: float) -> float:
        # On this scale a share's noise is the same near 0 and 1, and changes add up better.
        return 2 * asin(sqrt(min(1.0, max(0.0, value)))) if is_share(goal.metric) else value

    now = sums[()].top / sums[()].bottom
    spread = sqrt(sums[()].variance() * sums[()].games)
    if spread and is_share(goal.metric):
        spread /= sqrt(now * (1 - now))
    spread = spread or 1.0
    seen = np.array([scaled(found.top / found.bottom) - scaled(now) for found in sums.values()])
    noise = np.array([1 / found.games for found in sums.values()])
    mean, variance = _predict(edits, list(sums), seen / spread, noise, candidates)
    needed = (scaled(goal.threshold(now)) - scaled(now)) / spread
    return goal.sign * (mean - needed), np.sqrt(variance)


def _predict(
    edits: Sequence[Edit],
    played: Sequence[Changes],
    seen: Array,
    noise: Array,
    candidates: Sequence[Changes],
) -> tuple[Array, Array]:
    """Each candidate's mean and variance, given what was seen of those played."""
    sizes = _effect_sizes(edits, played, seen, noise)
    known, asked = _membership(edits, played), _membership(edits, candidates)

    def covariance(squares: Array, sums: Array) -> Array:
        """From the sizes of the changes that two candidates share, squared and as they are."""
        return 1 + squares + INTERACTION * (sums**2 - squares) / 2

    among = covariance(known * sizes**2 @ known.T, known * sizes @ known.T) + np.diag(noise)
    across = covariance(known * sizes**2 @ asked.T, known * sizes @ asked.T)
    weights = np.linalg.solve(among, across)
    before = covariance(asked @ sizes**2, asked @ sizes)
    return seen @ weights, np.maximum(0, before - (across * weights).sum(axis=0))


def _effect_sizes(
    edits: Sequence[Edit], played: Sequence[Changes], seen: Array, noise: Array
) -> Array:
    """For each edit, how far those of its sort moved the metric alone, beyond their noise."""
    excess = dict(zip(played, seen**2 - noise, strict=True))
    sizes = {}
    for sort, least in LEAST_EFFECT.items():
        alone = [excess.get((edit.id,), 0.0) for edit in edits if edit.is_of_one_card == sort]
        sizes[sort] = sqrt(max(least**2, sum(alone) / max(1, len(alone))))
    clear = np.where(seen**2 > STANDS_OUT**2 * noise, np.abs(seen), 0)
    own = dict(zip(played, clear, strict=True))
    return np.array([max(sizes[edit.is_of_one_card], own.get((edit.id,), 0)) for edit in edits])


def _membership(edits: Sequence[Edit], candidates: Sequence[Changes]) -> Array:
    places = {edit.id: place for place, edit in enumerate(edits)}
    matrix = np.zeros((len(candidates), len(edits)))
    for row, changes in enumerate(candidates):
        matrix[row, [places[id] for id in changes]] = 1
    return matrix
