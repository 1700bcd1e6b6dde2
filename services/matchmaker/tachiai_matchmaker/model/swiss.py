"""Pairs one Swiss round as a maximum-weight matching.

The bye goes to one of those who have had the fewest free rounds. Then the matching avoids, in this
order: a repeated pairing, in a small field one that a later round could not avoid, a player with
three more games in one seat than in the other, a difference of points, and two players who are due
the same seat.
"""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from random import Random
from typing import Final

import rustworkx

from tachiai_matchmaker.model import lookahead

# Each cost outweighs all the smaller ones of a whole round.
_REPEAT: Final = 2**48
_THIRD_IN_ONE_SEAT: Final = 2**38
_POINTS_APART: Final = 2**12
_NO_COST: Final = 2**56
#: rustworkx holds the interpreter while it matches, for a second with all the pairs of 512 players.
#: So at first each may meet only those next below it, which makes about this many pairs in all.
_FIRST_PAIRS: Final = 4096


@dataclass(slots=True)
class Contender:
    id: str
    points: float = 0
    #: Rounds that it won without playing, by a bye or a forfeit.
    free_rounds: int = 0
    met: Counter[str] = field(default_factory=Counter)
    #: Games in the first seat, less games in the second.
    seat_balance: int = 0
    last_seat: int | None = None


@dataclass(frozen=True, slots=True)
class Round:
    #: Ids by seat, the leaders first.
    pairs: list[tuple[str, str]]
    bye: str | None


def pair_round(contenders: Sequence[Contender], seed: str, later_rounds: int = 0) -> Round:
    """The same contenders and seed give the same round."""
    ranked = list(contenders)
    Random(seed).shuffle(ranked)
    ranked.sort(key=lambda contender: -contender.points)
    count = len(ranked)
    matched = _lasting_matching(ranked, later_rounds) or _best_matching(ranked)
    pairs = [(ranked[high], ranked[low]) for high, low in matched if low < count]
    seated = [sorted(pair, key=_claim_to_second_seat) for pair in pairs]
    bye = next((ranked[high].id for high, low in matched if low == count), None)
    return Round([(first.id, second.id) for first, second in seated], bye)


def _lasting_matching(ranked: list[Contender], later_rounds: int) -> lookahead.Pairs | None:
    count = len(ranked)
    if not later_rounds or count > lookahead.MOST_PLAYERS:
        return None
    costs = _costs(ranked, count, range(count))
    priced = sorted(
        (sum(costs[pair] for pair in pairs), pairs)
        for pairs in lookahead.all_pairings(range(count + count % 2))
    )
    fresh = [pairs for cost, pairs in priced if cost < _REPEAT]
    return lookahead.most_lasting(fresh, [it.free_rounds for it in ranked], later_rounds)


def _best_matching(ranked: list[Contender]) -> lookahead.Pairs:
    count, fewest = len(ranked), min(contender.free_rounds for contender in ranked)
    may_rest = [index for index, it in enumerate(ranked) if it.free_rounds == fewest]
    reach = max(1, _FIRST_PAIRS // count)
    while True:
        costs = _costs(ranked, reach, may_rest)
        graph: rustworkx.PyGraph[None, int] = rustworkx.PyGraph()
        graph.extend_from_weighted_edge_list([(*it, _NO_COST - cost) for it, cost in costs.items()])
        matching = rustworkx.max_weight_matching(graph, max_cardinality=True, weight_fn=int)
        pairs = tuple(sorted((min(pair), max(pair)) for pair in matching))
        is_whole = 2 * len(pairs) >= count
        if reach >= count or (is_whole and all(costs[pair] < _REPEAT for pair in pairs)):
            return pairs
        reach *= 2


def _costs(
    ranked: list[Contender], reach: int, may_rest: Sequence[int]
) -> dict[tuple[int, int], int]:
    """Returns the cost of each pair of places that are at most `reach` apart, and of each bye."""
    count = len(ranked)
    costs = {
        (high, low): _cost(ranked[high], ranked[low])
        for high in range(count)
        for low in range(high + 1, min(count, high + 1 + reach))
    }
    # The bye is one more player, a point below the last.
    for index in may_rest if count % 2 else ():
        costs[index, count] = _gap_cost(ranked[index].points, ranked[-1].points - 1)
    return costs


def _cost(one: Contender, other: Contender) -> int:
    cost = _REPEAT * one.met.get(other.id, 0) + _gap_cost(one.points, other.points)
    if one.seat_balance * other.seat_balance > 0:
        cost += _THIRD_IN_ONE_SEAT if min(abs(one.seat_balance), abs(other.seat_balance)) > 1 else 4
    elif one.last_seat is not None and one.last_seat == other.last_seat:
        cost += 1
    return cost


def _gap_cost(points: float, other: float) -> int:
    """Squared, so that two small gaps are better than one large one."""
    return _POINTS_APART * round(2 * (points - other)) ** 2


def _claim_to_second_seat(contender: Contender) -> tuple[int, bool]:
    return contender.seat_balance, contender.last_seat == 0
