# mypyc: compile
"""Chooses an action by a race between the legal ones.

Every action is simulated on the same deals of the hidden cards, so luck cancels out of their
differences. One that clearly trails drops out, and an easy decision ends long before its budget.
"""

from math import sqrt
from typing import Final, final

from mypy_extensions import i64

from tachiai_bots.strategies.sumo.tree import Node, Simulator
from tachiai_shared.games.chance import Rng
from tachiai_shared.games.interface import Json
from tachiai_shared.games.sumo.actions import action_of, listed_codes
from tachiai_shared.games.sumo.dealers import QuickDealer
from tachiai_shared.games.sumo.hidden import fill_hand, fill_stratagems
from tachiai_shared.games.sumo.loading import sample_view
from tachiai_shared.games.sumo.piles import place_of, take_at
from tachiai_shared.games.sumo.table import Table

#: Deals between two looks at who trails.
_LAP: Final = 16
#: An action drops out when it is this many standard errors from leading by `_NEGLIGIBLE`.
_CONFIDENCE: Final = 2.5
_NEGLIGIBLE: Final = 0.002
#: Added to the sum of squares, since a few deals can all miss the one that matters.
_DOUBT: Final = 0.1


@final
class _Runner:
    __slots__ = ("node", "scores")

    def __init__(self, node: Node) -> None:
        self.node = node
        #: By deal.
        self.scores: list[float] = []

    def trails(self, leader: "_Runner") -> bool:
        total = squares = 0.0
        for ours, theirs in zip(self.scores, leader.scores):  # noqa: B905
            total += theirs - ours
            squares += (theirs - ours) * (theirs - ours)
        deals = float(len(self.scores))
        error = sqrt(squares - total * total / deals + _DOUBT)
        return total + _NEGLIGIBLE * deals >= _CONFIDENCE * error


def _leader(runners: list[_Runner]) -> _Runner:
    best = runners[0]
    for runner in runners:
        if runner.node.score > best.node.score:
            best = runner
    return best


@final
class Search:
    """A search from the view of the seat to move."""

    __slots__ = ("known", "moves", "seat", "simulator", "stratagems")

    def __init__(self, view: Json, seed: str) -> None:
        known, rng = sample_view(view, seed), Rng(f"search:{seed}")
        self.known = known
        self.simulator = Simulator(Table(known.rules, QuickDealer(rng)), rng)
        self.seat: i64 = known.mover().seat
        opponent = known.player(1 - self.seat)
        self.moves = len(opponent.hand)
        self.stratagems = len(opponent.stratagems)
        # Put back what the sample dealt, so that each simulation can deal it again.
        for move in opponent.revealed:
            take_at(opponent.hand, place_of(opponent.hand, move))
        known.moves.cards.extend(opponent.hand)
        known.extras.cards.extend(opponent.stratagems)
        opponent.hand = opponent.revealed.copy()
        opponent.stratagems = []

    @property
    def simulated(self) -> int:
        """How many actions it has played."""
        return self.simulator.played

    def best_action(self, work: i64) -> Json:
        """Race until one action is left, or about `work` actions have been simulated."""
        runners = [_Runner(Node(self.seat, code)) for code in listed_codes(self.known)]
        while len(runners) > 1 and self.simulator.played < work:
            self._try_on_one_deal(runners)
            if len(runners[0].scores) % _LAP == 0:
                leader = _leader(runners)
                runners = [one for one in runners if one is leader or not one.trails(leader)]
        return action_of(self.known, _leader(runners).node.code)

    def _try_on_one_deal(self, runners: list[_Runner]) -> None:
        table, rng = self.simulator.table, self.simulator.rng
        luck = rng.word
        for runner in runners:
            rng.word = luck
            table.assign(self.known)
            opponent = table.player(1 - self.seat)
            fill_hand(table, opponent, self.moves, rng)
            fill_stratagems(table, opponent, self.stratagems, rng)
            runner.scores.append(self.simulator.follow(runner.node))
