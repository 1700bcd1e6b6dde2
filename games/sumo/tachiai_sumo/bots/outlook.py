# mypyc: compile
"""What a finished bout is worth: an estimate of side 0's chance to win the game from there."""

from math import sqrt
from typing import Final

from tachiai_sumo.rules.cards import WILD, in_bout
from tachiai_sumo.rules.piles import Player
from tachiai_sumo.rules.table import OVER, Table

#: What cards carried into the next bout are worth, in bouts won.
_MOVE: Final = 0.05
_WILD_MOVE: Final = 0.2
_STRATAGEM: Final = 0.1


def outlook(table: Table) -> float:
    if table.phase == OVER:
        leader = table.leader()
        return 0.5 if leader is None else 1.0 if leader.side == 0 else 0.0
    first, second = table.player(0), table.player(1)
    first_needs, second_needs = _bouts_needed(table, first), _bouts_needed(table, second)
    lead = second_needs - first_needs + _carried(first) - _carried(second)
    # A lead counts for less the more bouts are still to come.
    to_come = min(first_needs + second_needs - 0.5, float(table.rules.max_bouts - table.bout))
    return 0.5 + 0.5 * lead / sqrt(lead * lead + 1.2 * to_come)


def _bouts_needed(table: Table, player: Player) -> float:
    """Between the whole number and the fraction, since cards give single points too."""
    reward = in_bout(table.rules.bout_reward, table.bout + 1)
    if reward < 1:
        reward = 1
    points = table.rules.target - player.reputation
    if points < 1:
        points = 1
    return 0.4 * float((points + reward - 1) // reward) + 0.6 * float(points) / float(reward)


def _carried(player: Player) -> float:
    worth = _STRATAGEM * len(player.stratagems)
    for move in player.hand:
        worth += _WILD_MOVE if move.colour == WILD else _MOVE
    return worth
