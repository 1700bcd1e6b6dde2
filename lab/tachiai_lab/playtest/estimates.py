"""A playtest's estimates. Each is a ratio of two counts, and a whole game is one sample.

The parts of one game are not independent, so the spread is taken between games (the delta method).
"""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import product
from math import hypot, sqrt
from operator import mul
from statistics import NormalDist

from tachiai_lab.duel.statistics import Z_95
from tachiai_shared.games import Json

#: One game's part of a ratio: forced actions and actions, say, or turns and 1.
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

    @classmethod
    def total(cls, parts: Sequence[Sequence[int]]) -> "Sums":
        """Of some sums, each as the tuple of its fields."""
        return cls(*map(sum, zip(*parts, strict=True)))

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


@dataclass
class PairedSums:
    """What a change in a ratio needs of games paired by their seed."""

    #: The games that tell of each ratio; the four counts' totals; and their sixteen products'.
    sums: list[int]

    @classmethod
    def of(cls, counts: Sequence[Count], baseline: Sequence[Count]) -> "PairedSums":
        columns = [
            [game[part] for game in games] for games in (counts, baseline) for part in (0, 1)
        ]
        games = [sum(map(bool, bottoms)) for bottoms in columns[1::2]]
        products = [sum(map(mul, *pair)) for pair in product(columns, repeat=2)]
        return cls([*games, *map(sum, columns), *products])

    @classmethod
    def total(cls, parts: Sequence[Sequence[int]]) -> "PairedSums":
        return cls([sum(column) for column in zip(*parts, strict=True)])

    def change(self) -> Json:
        """The ratio less the baseline's, with its 95% interval."""
        games = min(self.sums[:2])
        if games < 2:
            return {"change": None, "change_interval": None}
        top, bottom, old_top, old_bottom = self.sums[2:6]
        # How far each count pulls the change, over one denominator, so that the sum is exact.
        new, old = old_bottom**2, bottom**2
        pulls = (bottom * new, -top * new, -old_bottom * old, old_top * old)
        weights = (one * other for one, other in product(pulls, repeat=2))
        variance = sum(map(mul, weights, self.sums[6:])) * games / ((new * old) ** 2 * (games - 1))
        change = top / bottom - old_top / old_bottom
        return {"change": round(change, 6), "change_interval": _around(change, variance, games)}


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
    """The ratio less the baseline's, with an interval from games paired by their seed.

    Both are None with no baseline.
    """
    return PairedSums.of(counts, baseline).change()


def apart(found: Json, other: Json | None) -> Json:
    """Returns one estimate less another from other games, with Newcombe's interval."""
    if other is None or found["interval"] is None or other["interval"] is None:
        return {"change": None, "change_interval": None}
    change = found["value"] - other["value"]
    down, up = (
        hypot(found["interval"][end] - found["value"], other["interval"][1 - end] - other["value"])
        for end in (0, 1)
    )
    interval = [round(change - down, 6), round(change + up, 6)]
    return {"change": round(change, 6), "change_interval": interval}


def widened(
    interval: Sequence[float] | None, comparisons: int, games: int | None = None
) -> list[float] | None:
    """A 95% interval made so wide that this many all hold, 19 times in 20 (Bonferroni).

    From few `games` it grows more, as the tails of Student's t do.
    """
    if interval is None:
        return None
    low, high = interval
    reach = NormalDist().inv_cdf(1 - 0.025 / comparisons)
    growth = _tail(reach, games - 1) / _tail(Z_95, games - 1) if games else reach / Z_95
    extra = (high - low) / 2 * (growth - 1)
    return [low - extra, high + extra]


def side(interval: Sequence[float] | None, mark: float = 0.0) -> str:
    """Where the whole interval lies: `above` the mark, `below` it, or neither, `unclear`."""
    if interval is None or interval[0] <= mark <= interval[1]:
        return "unclear"
    return "above" if interval[0] > mark else "below"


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
    """The 97.5th percentile of Student's t."""
    return (12.706, 4.303, 3.182, 2.776)[freedom - 1] if freedom < 5 else _tail(Z_95, freedom)


def _tail(z: float, freedom: int) -> float:
    """Returns the t that is as rare as a normal `z`, by Fisher's series in 1 / freedom."""
    first = (z**3 + z) / 4
    second = (5 * z**5 + 16 * z**3 + 3 * z) / 96
    third = (3 * z**7 + 19 * z**5 + 17 * z**3 - 15 * z) / 384
    return z + first / freedom + second / freedom**2 + third / freedom**3
