"""Pairs one Swiss round as a maximum-weight matching.

The bye goes to one of those who have had the fewest. Then the matching avoids, in this order:
a repeated pairing, a player with three more games in one seat than in the other, a difference of
points, and two players who are due the same seat.
"""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from random import Random
from typing import Final

import rustworkx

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
    byes: int = 0
    met: Counter[str] = field(default_factory=Counter)
    #: Games in the first seat, less games in the second.
    seat_balance: int = 0
    last_seat: int | None = None


@dataclass(frozen=True, slots=True)
class Round:
    #: Ids by seat, the leaders first.
    pairs: list[tuple[str, str]]
    bye: str | None


def pair_round(contenders: Sequence[Contender], seed: str) -> Round:
    """The same contenders and seed give the same round."""
    ranked = list(contenders)
    Random(seed).shuffle(ranked)
    ranked.sort(key=lambda contender: -contender.points)
    reach = max(1, _FIRST_PAIRS // len(ranked))
    while True:
        pairs, bye = _best_matching(ranked, reach)
        is_whole = len(pairs) == len(ranked) // 2 and (bye is None) == (len(ranked) % 2 == 0)
        if reach >= len(ranked) or (is_whole and not any(a.met[b.id] for a, b in pairs)):
            seated = [sorted(pair, key=_claim_to_second_seat) for pair in pairs]
            return Round([(first.id, second.id) for first, second in seated], bye)
        reach *= 2


def _best_matching(
    ranked: list[Contender], reach: int
) -> tuple[list[tuple[Contender, Contender]], str | None]:
    count = len(ranked)
    edges = [
        (high, low, _NO_COST - _cost(ranked[high], ranked[low]))
        for high in range(count)
        for low in range(high + 1, min(count, high + 1 + reach))
    ]
    if count % 2:
        # The bye is one more player, a point below the last.
        fewest, below = min(contender.byes for contender in ranked), ranked[-1].points - 1
        edges += [
            (index, count, _NO_COST - _gap_cost(contender.points, below))
            for index, contender in enumerate(ranked)
            if contender.byes == fewest
        ]
    graph: rustworkx.PyGraph[None, int] = rustworkx.PyGraph()
    graph.extend_from_weighted_edge_list(edges)
    matching = rustworkx.max_weight_matching(graph, max_cardinality=True, weight_fn=int)
    matched = sorted(sorted(pair) for pair in matching)
    pairs = [(ranked[high], ranked[low]) for high, low in matched if low < count]
    return pairs, next((ranked[high].id for high, low in matched if low == count), None)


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
