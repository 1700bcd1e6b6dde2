"""Mark Glickman's Glicko-2, with lichess's changes: one game at a time, and idle time by the day.

The names of the quantities are those of Glickman's "Example of the Glicko-2 system".
"""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import Final

TAU: Final = 0.75
PERIODS_A_DAY: Final = 0.21436
MAX_DEVIATION: Final = 350.0
_SCALE: Final = 173.7178
_TOLERANCE: Final = 1e-6


@dataclass(frozen=True)
class Glicko:
    rating: float = 1500.0
    deviation: float = MAX_DEVIATION
    volatility: float = 0.06

    def after_idling(self, days: float) -> "Glicko":
        variance = self.deviation**2 + days * self._variance_a_day
        return replace(self, deviation=min(math.sqrt(variance), MAX_DEVIATION))

    def days_until(self, deviation: float) -> float:
        """How long it can idle before its deviation is that large."""
        return (deviation**2 - self.deviation**2) / self._variance_a_day

    @property
    def _variance_a_day(self) -> float:
        return PERIODS_A_DAY * (self.volatility * _SCALE) ** 2


def rate(
    player: Glicko, games: Sequence[tuple[Glicko, float]], tau: float = TAU, periods: float = 0
) -> Glicko:
    """The player after these games, each an opponent and a score from 0 to 1.

    `periods=1` is the paper's step 6. Lichess leaves that out, having `after_idling` instead.
    """
    phi = player.deviation / _SCALE
    information = surprise = 0.0
    for opponent, score in games:
        g = 1 / math.sqrt(1 + 3 * (opponent.deviation / _SCALE / math.pi) ** 2)
        expected = 1 / (1 + math.exp(-g * (player.rating - opponent.rating) / _SCALE))
        information += g**2 * expected * (1 - expected)
        surprise += g * (score - expected)
    v = 1 / information
    sigma = _volatility(player.volatility, phi, v, v * surprise, tau)
    phi = 1 / math.sqrt(1 / (phi**2 + periods * sigma**2) + information)
    return Glicko(player.rating + _SCALE * phi**2 * surprise, _SCALE * phi, sigma)


def _volatility(sigma: float, phi: float, v: float, delta: float, tau: float) -> float:
    a = math.log(sigma**2)

    def f(x: float) -> float:
        spread = phi**2 + v + math.exp(x)
        return math.exp(x) * (delta**2 - spread) / (2 * spread**2) - (x - a) / tau**2

    if delta**2 > phi**2 + v:
        b = math.log(delta**2 - phi**2 - v)
    else:
        b = a - tau
        while f(b) < 0:
            b -= tau
    return math.exp(_root(f, a, b) / 2)


def _root(f: Callable[[float], float], a: float, b: float) -> float:
    """By the Illinois method."""
    f_a, f_b = f(a), f(b)
    while abs(b - a) > _TOLERANCE:
        c = a + (a - b) * f_a / (f_b - f_a)
        f_c = f(c)
        if f_c * f_b <= 0:
            a, f_a = b, f_b
        else:
            f_a /= 2
        b, f_b = c, f_c
    return a
