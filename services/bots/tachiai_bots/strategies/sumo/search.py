# mypyc: compile
"""Information-set Monte Carlo tree search (Cowling, Powley and Whitehouse, 2012) over one bout.

Each simulation deals the hidden cards afresh, follows the tree as far as it goes, plays on by the
rule of thumb, and scores the bout's end. All deals share the one tree.
"""

from math import sqrt
from typing import Final, final

from mypy_extensions import i64

from tachiai_bots.strategies.sumo.outlook import outlook
from tachiai_bots.strategies.sumo.rule_of_thumb import favourite
from tachiai_shared.games.chance import Rng
from tachiai_shared.games.interface import Json
from tachiai_shared.games.sumo.actions import action_of, listed_codes
from tachiai_shared.games.sumo.choices import legal_codes
from tachiai_shared.games.sumo.dealers import QuickDealer
from tachiai_shared.games.sumo.hidden import fill_hand, fill_stratagems
from tachiai_shared.games.sumo.loading import sample_view
from tachiai_shared.games.sumo.piles import place_of, take_at
from tachiai_shared.games.sumo.play import play_in_bout
from tachiai_shared.games.sumo.table import BETWEEN_BOUTS, OVER, Table

_EXPLORATION: Final = 0.12
#: Beyond the tree, one action in this many is random: the opponent may have other habits.
_WHIM: Final = 10


@final
class _Node:
    """One seat's action after a sequence of actions."""

    __slots__ = ("children", "code", "offered", "score", "seat", "visits")

    def __init__(self, seat: i64, code: i64) -> None:
        self.seat: i64 = seat
        self.code: i64 = code
        self.visits = 0.0
        #: How often it was legal, which depends on the deal. It replaces the parent's visits.
        self.offered = 0.0
        self.score = 0.0
        self.children: list[_Node] = []

    def child(self, seat: i64, code: i64) -> "_Node":
        for child in self.children:
            if child.code == code and child.seat == seat:
                return child
        child = _Node(seat, code)
        self.children.append(child)
        return child

    def promise(self) -> float:
        bonus = _EXPLORATION * sqrt(sqrt(self.offered) / self.visits)
        return self.score / self.visits + bonus


@final
class Search:
    """A search from the view of the seat to move. `simulated` counts the actions that it played."""

    __slots__ = ("known", "moves", "rng", "root", "seat", "simulated", "stratagems", "table")

    def __init__(self, view: Json, seed: str) -> None:
        self.rng = Rng(seed)
        self.known = sample_view(view, seed)
        self.table = Table(self.known.rules, QuickDealer(self.rng))
        self.root = _Node(-1, -1)
        self.simulated: i64 = 0
        self.seat: i64 = self.known.mover().seat
        opponent = self.known.player(1 - self.seat)
        self.moves = len(opponent.hand)
        self.stratagems = len(opponent.stratagems)
        # Put back what the sample dealt, so that each simulation can deal it again.
        for move in opponent.revealed:
            take_at(opponent.hand, place_of(opponent.hand, move))
        self.known.moves.cards.extend(opponent.hand)
        self.known.extras.cards.extend(opponent.stratagems)
        opponent.hand = opponent.revealed.copy()
        opponent.stratagems = []

    def best_action(self, work: i64) -> Json:
        """Simulate until `work` actions have been played, and give the action tried most."""
        while self.simulated < work:
            self._simulate()
        best = self.root.child(self.seat, listed_codes(self.known)[0])
        for child in self.root.children:
            if child.visits > best.visits:
                best = child
        return action_of(self.known, best.code)

    def _simulate(self) -> None:
        table = self.table
        table.assign(self.known)
        opponent = table.player(1 - self.seat)
        fill_hand(table, opponent, self.moves, self.rng)
        fill_stratagems(table, opponent, self.stratagems, self.rng)
        self._descend(self.root)

    def _descend(self, parent: _Node) -> float:
        """Play the bout out from this node, and return its outlook for seat 0."""
        table = self.table
        if table.phase in (BETWEEN_BOUTS, OVER):
            return outlook(table)
        node = self._select(parent)
        play_in_bout(table, node.code)
        self.simulated += 1
        score = self._descend(node) if node.visits else self._play_on()
        node.visits += 1.0
        node.score += score if node.seat == 0 else 1.0 - score
        return score

    def _select(self, parent: _Node) -> _Node:
        """An untried action, the rule of thumb's first, or else the most promising."""
        seat = self.table.mover().seat
        untried: list[int] = []
        best, most = parent, -1.0
        for code in legal_codes(self.table):
            node = parent.child(seat, code)
            node.offered += 1.0
            if not node.visits:
                untried.append(code)
            elif node.promise() > most:
                best, most = node, node.promise()
        return parent.child(seat, favourite(self.table, untried)) if untried else best

    def _play_on(self) -> float:
        table, rng = self.table, self.rng
        while table.phase not in (BETWEEN_BOUTS, OVER):
            codes = legal_codes(table)
            if rng.below(_WHIM):
                play_in_bout(table, favourite(table, codes))
            else:
                play_in_bout(table, codes[rng.below(len(codes))])
            self.simulated += 1
        return outlook(table)
