"""Tells a real gap between two choices from the noise of the deals."""

from math import dist, sqrt
from statistics import fmean
from typing import Final

#: A gap of fewer standard errors than this is the search's own noise.
CONFIDENCE: Final = 3
#: A report's figures are rounded to so many decimals.
DIGITS: Final = 4


def clear_gap(gaps: list[float]) -> float:
    """Returns their mean, or 0 if it is negative or noise could explain it."""
    mean, count = fmean(gaps), len(gaps)
    error = dist(gaps, [mean] * count) / sqrt(count * (count - 1))
    return mean if mean > CONFIDENCE * error else 0.0
