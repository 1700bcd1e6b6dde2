# mypyc: compile
"""The learned chance of winning the game, between two bouts.

Its log-odds are a weighted sum of what each side carries over. A network gives the weights from
the ruleset and the score. A search meets only a few scores, so it seldom has to ask the network.
"""

from collections.abc import Callable
from math import exp
from typing import Final, final

from mypy_extensions import i64

from tachiai_sumo.bots.outlook import outlook
from tachiai_sumo.rules.cards import WILD, Card
from tachiai_sumo.rules.piles import Player
from tachiai_sumo.rules.table import OVER, Table

#: How many numbers `traits` gives.
TRAITS: Final = 16
_MOST_SCORES: Final = 2000

#: From the bouts played and both sides' reputation, to side 0's weights and then side 1's.
Weigher = Callable[[int, int, int], list[float]]


def traits(player: Player) -> list[int]:
    """What the side carries into the next bout. The first is always 1, and stands for its score."""
    found = [0] * TRAITS
    found[0] = 1
    found[1] = len(player.stratagems)
    found[2] = len(player.revealed) + len(player.corner_revealed)
    _add_hand(found, player.hand)
    _add_hand(found, player.corner_hand)
    return found


def _add_hand(found: list[int], hand: list[Card]) -> None:
    if not hand:
        return
    found[3] += 1
    found[4] += 1 if len(hand) > 1 else 0
    found[5] += 1 if len(hand) > 2 else 0
    found[6] += len(hand)
    colours: i64 = 0
    for move in hand:
        is_wild, effect = move.colour == WILD, move.effect
        if not colours >> move.colour & 1:
            found[7 if is_wild else 8] += 1
        colours |= 1 << move.colour
        found[9] += 1 if is_wild else 0
        if move.impetus > 1:
            found[10 if is_wild else 11] += 1
        found[12] += 1 if effect.reputation > 0 else -1 if effect.reputation < 0 else 0
        found[13] += 2 if effect.draw > 1 else 1 if effect.draw else 0
        found[14] += 1 if effect.discard else 0
        found[15] += 1 if move.again else 0


@final
class Forecast:
    """For one ruleset."""

    __slots__ = ("known", "weigh")

    def __init__(self, weigh: Weigher) -> None:
        self.weigh = weigh
        self.known: dict[int, list[float]] = {}

    def of(self, table: Table) -> float:
        """Side 0's chance. A draw counts as half."""
        if table.phase == OVER:
            return outlook(table)
        first, second = table.player(0), table.player(1)
        weights = self._weights(table.bout, first.reputation, second.reputation)
        ours, theirs = traits(first), traits(second)
        log_odds = 0.0
        for place in range(i64(TRAITS)):
            log_odds += weights[place] * float(ours[place])
            log_odds -= weights[TRAITS + place] * float(theirs[place])
        return 1.0 / (1.0 + exp(30.0 if log_odds < -30.0 else -log_odds))

    def _weights(self, bout: int, first: int, second: int) -> list[float]:
        score = bout | first << 8 | second << 34
        weights = self.known.get(score)
        if weights is None:
            if len(self.known) >= _MOST_SCORES:
                self.known.clear()
            weights = self.weigh(bout, first, second)
            self.known[score] = weights
        return weights
