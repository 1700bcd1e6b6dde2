"""A duel's statistics, from its pentanomial: how many pairs scored 0, 1/2, 1, 3/2 and 2.

The sequential test is Fishtest's generalised SPRT, in the logistic model.
"""

from collections.abc import Sequence
from math import log, log10, sqrt
from typing import Final

from tachiai_shared.games import Json

PAIR_SCORES: Final = (0.0, 0.25, 0.5, 0.75, 1.0)
Z_95: Final = 1.959963984540054
ALPHA: Final = 0.05
BETA: Final = 0.05
BOUNDS: Final = (log(BETA / (1 - ALPHA)), log((1 - BETA) / ALPHA))
#: Stands in for a count of zero, which would rule that score out under every hypothesis.
UNSEEN: Final = 0.001


def elo(score: float) -> float | None:
    """The difference in rating at which this score is expected; None where it is infinite."""
    return 400 * log10(score / (1 - score)) if 0 < score < 1 else None


def expected_score(elo: float) -> float:
    return 1 / (1 + 10 ** (-elo / 400))


def pair_moments(counts: Sequence[int]) -> tuple[float, float]:
    """The mean score, and the variance of that mean."""
    pairs = sum(counts)
    mean = sum(count * score for count, score in zip(counts, PAIR_SCORES, strict=True)) / pairs
    spread = sum(
        count * (score - mean) ** 2 for count, score in zip(counts, PAIR_SCORES, strict=True)
    )
    return mean, spread / pairs**2


def score_interval(counts: Sequence[int]) -> tuple[float, float]:
    """The score's 95% interval."""
    mean, variance = pair_moments(counts)
    if variance == 0:
        # Pairs that all ended alike show no spread, yet some share of pairs may end otherwise.
        unseen = 1 - 0.025 ** (1 / sum(counts))
        return mean * (1 - unseen), 1 - (1 - mean) * (1 - unseen)
    margin = Z_95 * sqrt(variance)
    return max(0.0, mean - margin), min(1.0, mean + margin)


def log_likelihood_ratio(counts: Sequence[int], elo0: float, elo1: float) -> float:
    weights = [count or UNSEEN for count in counts]
    return _likelihood(weights, expected_score(elo1)) - _likelihood(weights, expected_score(elo0))


def sprt(counts: Sequence[int], elo0: float, elo1: float) -> Json:
    llr = log_likelihood_ratio(counts, elo0, elo1)
    verdict = "H0" if llr <= BOUNDS[0] else "H1" if llr >= BOUNDS[1] else "undecided"
    return {
        "llr": round(llr, 6),
        "bounds": [round(bound, 6) for bound in BOUNDS],
        "verdict": verdict,
        "elo0": elo0,
        "elo1": elo1,
    }


def _likelihood(weights: list[float], mean: float) -> float:
    """Up to a constant, the log-likelihood of the likeliest distribution with that mean."""
    terms = [(weight, score - mean) for weight, score in zip(weights, PAIR_SCORES, strict=True)]
    # The Lagrange multiplier is the root of a function that falls between these two poles.
    low, high = -1 / (1 - mean), 1 / mean
    multiplier = 0.0
    for _ in range(100):
        value = slope = 0.0
        for weight, gap in terms:
            part = gap / (1 + multiplier * gap)
            value += weight * part
            slope += weight * part * part
        if value * value < 1e-14 * slope:
            break
        low, high = (multiplier, high) if value > 0 else (low, multiplier)
        newton = multiplier + value / slope
        multiplier = newton if low < newton < high else (low + high) / 2
    return -sum(weight * log(1 + multiplier * gap) for weight, gap in terms)
