"""What the network is told of a ruleset and of the score, from one side.

Points are counted in the ruleset's own units, so that one network serves any target and any cards.
"""

from math import ceil, sqrt
from typing import Final

from tachiai_sumo.bots.pace import pace_of
from tachiai_sumo.rules.cards import WILD, Rules, in_bout

FEATURES: Final = 41


class Standings:
    def __init__(self, rules: Rules, seats: int) -> None:
        self._rules, self._target = rules, int(rules.target)
        self._pace = pace = pace_of(rules, seats)
        moves = rules.moves
        self._fixed = [
            pace.decisive,
            pace.idle,
            pace.comeback,
            _soft(pace.gain / pace.spread),
            _soft(1 / pace.spread),
            float(seats > 2),
            float(rules.edge_loses),
            _soft(int(rules.overtime)),
            sum(move.colour == WILD for move in moves) / len(moves),
            sum(move.impetus > 1 for move in moves) / len(moves),
            _soft(len(moves) / (10 * seats)),
        ]

    def features(self, bout: int, own: int, other: int) -> list[float]:
        """After that many bouts, with these reputations."""
        rules, pace = self._rules, self._pace
        by_bout = rules.bout_reward, rules.deal, rules.hand_limit
        reward, deal, limit = (int(in_bout(numbers, bout + 1)) for numbers in by_bout)
        left, lead = int(rules.max_bouts) - bout, (own - other) / pace.spread
        horizon = min(left, 1 + max(0, self._target - max(own, other)) / pace.gain)
        return [
            *self._fixed,
            *(_soft(reward / pace.spread), deal / 5, _soft(limit - deal), float(limit > deal)),
            *(1 / left, float(left == 1), 1 / sqrt(horizon), float(left <= horizon)),
            *(_soft(lead), _soft(lead / sqrt(horizon) / 2), max(-3, min(3, lead / sqrt(horizon)))),
            _soft(10 * (own - other)),
            *self._race(own, other, reward),
            *self._race(other, own, reward),
        ]

    def _race(self, own: int, other: int, reward: int) -> list[float]:
        needed, step = max(0, self._target - own), max(1, reward)
        return [
            _soft(needed / step / 3),
            _soft(needed / self._pace.gain / 6),
            1 / max(1, ceil(needed / step)),
            float(needed <= reward),
            float(needed <= 2 * reward),
            float(needed <= 3 * reward),
            # A card's point or a judge's bonus may save a whole bout.
            1 / (1 + (needed - 1) % step),
            1 / (1 + needed),
            _soft(2 * (own + reward - other)),
        ]


def _soft(value: float) -> float:
    """Much the same near 0, and never past 1 either way."""
    return value / sqrt(1 + value * value)
