"""A playtest's estimates. Each is a ratio of two counts, and a whole game is one sample.

The bouts of one game are not independent, so the spread is taken between games (the delta method).
"""

from collections.abc import Sequence
from dataclasses import dataclass
from math import fsum, sqrt

from tachiai_bots.lab.statistics import Z_95
from tachiai_shared.games import Json

#: One game's part of a ratio: drawn bouts and bouts, say, or turns and 1.
Count = Sequence[int]


@dataclass
class Sums:
    """What a ratio and its interval need of the games' counts. Whole numbers add up exactly."""

    games: int = 0
    top: int = 0
    bottom: int = 0
    top_squares: int = 0
    products: int = 0
    bottom_squares: int = 0

    @classmethod
    def of(cls, counts: Sequence[Count]) -> "Sums":
        sums = cls()
        for top, bottom in counts:
            sums.add(top, bottom)
        return sums

    def add(self, top: int, bottom: int) -> None:
        if bottom:
            self.games += 1
            self.top += top
            self.bottom += bottom
            self.top_squares += top * top
            self.products += top * bottom
            self.bottom_squares += bottom * bottom

    def variance(self) -> float:
        """Of the ratio, from at least two games."""
        residuals = (
            self.top_squares * self.bottom**2
            - 2 * self.products * self.top * self.bottom
            + self.bottom_squares * self.top**2
        )
        return residuals * self.games / ((self.games - 1) * self.bottom**4)


def estimate(sums: Sums, share: bool) -> Json:
    """The ratio with its 95% interval, each None where too few games tell of it."""
    if sums.games == 0:
        return {"value": None, "interval": None}
    value = sums.top / sums.bottom
    if share:
        interval = _wilson(value, sums)
    elif sums.games > 1:
        interval = _around(value, sums.variance(), sums.games)
    else:
        interval = None
    return {"value": round(value, 6), "interval": interval}


def change(counts: Sequence[Count], baseline: Sequence[Count]) -> Json:
    """The ratio less the baseline's, with an interval from games paired by their seed."""
    new, old = Sums.of(counts), Sums.of(baseline)
    if min(new.games, old.games) < 2:
        return {"change": None, "change_interval": None}
    pulls = zip(_pulls(counts, new), _pulls(baseline, old), strict=True)
    games = min(new.games, old.games)
    variance = fsum((one - other) ** 2 for one, other in pulls) * games / (games - 1)
    difference = new.top / new.bottom - old.top / old.bottom
    return {"change": round(difference, 6), "change_interval": _around(difference, variance, games)}


def side(interval: Sequence[float] | None, mark: float = 0.0) -> str:
    """Where the whole interval lies: `above` the mark, `below` it, or neither, `unclear`."""
    if interval is None or interval[0] <= mark <= interval[1]:
        return "unclear"
    return "above" if interval[0] > mark else "below"


def _pulls(counts: Sequence[Count], sums: Sums) -> list[float]:
    """How far each game pulls the ratio."""
    return [(top * sums.bottom - bottom * sums.top) / sums.bottom**2 for top, bottom in counts]


def _around(value: float, variance: float, games: int) -> list[float]:
    margin = _student(games - 1) * sqrt(variance)
    return [round(value - margin, 6), round(value + margin, 6)]


def _wilson(share: float, sums: Sums) -> list[float]:
    """Wilson's interval, for as many independent trials as would give the observed spread.

    It stays within 0 and 1, and an event that was never seen is not called impossible.
    """
    variance = sums.variance() if sums.games > 1 else 0.0
    trials, reach = float(sums.games), Z_95
    if variance:
        trials, reach = share * (1 - share) / variance, _student(sums.games - 1)
    weight = reach**2 / trials
    middle = (share + weight / 2) / (1 + weight)
    margin = sqrt(weight * share * (1 - share) + weight**2 / 4) / (1 + weight)
    return [round(abs(middle - margin), 6), round(middle + margin, 6)]


def _student(freedom: int) -> float:
    """The 97.5th percentile of Student's t, by its series in 1 / freedom where that is close."""
    if freedom < 5:
        return (12.706, 4.303, 3.182, 2.776)[freedom - 1]
    return Z_95 + 2.37227 / freedom + 2.8225 / freedom**2 + 2.5559 / freedom**3
