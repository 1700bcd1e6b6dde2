# mypyc: compile
"""Chooses an action by a race between the legal ones.

Every action is simulated on the same deals of the hidden cards, so luck cancels out of their
differences. One that clearly trails drops out, and an easy decision ends long before its budget.
"""

from math import sqrt
from typing import Final, final

from mypy_extensions import i64

from tachiai_shared.games.chance import Rng
from tachiai_shared.games.interface import Json
from tachiai_sumo.bots.tree import Node, Simulator
from tachiai_sumo.rules.actions import action_of, listed_codes
from tachiai_sumo.rules.cards import Card
from tachiai_sumo.rules.dealers import QuickDealer
from tachiai_sumo.rules.hidden import fill_corner, fill_hand, fill_stratagems
from tachiai_sumo.rules.loading import sample_either
from tachiai_sumo.rules.piles import place_of, take_at
from tachiai_sumo.rules.table import Table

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


def _put_back(hand: list[Card], revealed: list[Card], deck: list[Card]) -> list[Card]:
    """Return the unseen part of a sampled hand to the deck. What is left is what was shown."""
    for move in revealed:
        take_at(hand, place_of(hand, move))
    deck.extend(hand)
    return revealed.copy()


@final
class Search:
    """A search from the view of the seat to move."""

    __slots__ = ("codes", "corners", "known", "moves", "side", "simulator", "stratagems")

    def __init__(self, view: Json, seed: str) -> None:
        known, rng = sample_either(view, seed), Rng(f"search:{seed}")
        self.known = known
        #: Listed before the corners' hands go back, on which a tag and a draw offer depend.
        self.codes = listed_codes(known)
        self.simulator = Simulator(Table(known.rules, QuickDealer(rng), known.seats), rng)
        self.side: i64 = known.mover().side
        opponent, sides = known.opponent(known.mover()), (known.player(0), known.player(1))
        self.moves = len(opponent.hand)
        self.stratagems = len(opponent.stratagems)
        #: How many moves each side's corner holds. The partner's are hidden too.
        self.corners = [len(side.corner_hand) for side in sides]
        # Put back what the sample dealt, so that each simulation can deal it again.
        opponent.hand = _put_back(opponent.hand, opponent.revealed, known.moves.cards)
        for side in sides:
            side.corner_hand = _put_back(side.corner_hand, side.corner_revealed, known.moves.cards)
        known.extras.cards.extend(opponent.stratagems)
        opponent.stratagems = []

    @property
    def simulated(self) -> int:
        """How many actions it has played."""
        return self.simulator.played

    def best_action(self, work: i64) -> Json:
        return action_of(self.known, self.best_code(work))

    def best_code(self, work: i64) -> int:
        """Race until one action is left, or about `work` actions have been simulated."""
        runners = [_Runner(Node(self.side, code)) for code in self.codes]
        while len(runners) > 1 and self.simulator.played < work:
            self._try_on_one_deal(runners)
            if len(runners[0].scores) % _LAP == 0:
                leader = _leader(runners)
                runners = [one for one in runners if one is leader or not one.trails(leader)]
        return _leader(runners).node.code

    def scores(self, codes: list[int], work: i64) -> list[list[float]]:
        """Each action's outlook on the same new deals, as many as `work` more actions allow."""
        runners = [_Runner(Node(self.side, code)) for code in codes]
        until = self.simulator.played + work
        while self.simulator.played <= until:
            self._try_on_one_deal(runners)
        return [runner.scores for runner in runners]

    def _try_on_one_deal(self, runners: list[_Runner]) -> None:
        table, rng = self.simulator.table, self.simulator.rng
        luck = rng.word
        for runner in runners:
            rng.word = luck
            table.assign(self.known)
            opponent = table.player(1 - self.side)
            fill_hand(table, opponent, self.moves, rng)
            fill_stratagems(table, opponent, self.stratagems, rng)
            if table.seats > 2:
                fill_corner(table, table.player(0), self.corners[0], rng)
                fill_corner(table, table.player(1), self.corners[1], rng)
            runner.scores.append(self.simulator.follow(runner.node))
