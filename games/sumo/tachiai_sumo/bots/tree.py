# mypyc: compile
"""Information-set Monte Carlo tree search (Cowling, Powley and Whitehouse, 2012) over one bout.

A simulation follows the tree as far as it has grown, plays on by the rule of thumb, and scores the
bout's end. All deals of the hidden cards share the one tree.
"""

from math import sqrt
from typing import Final, final

from mypy_extensions import i64

from tachiai_shared.games.chance import Rng
from tachiai_sumo.bots.forecast import Forecast
from tachiai_sumo.bots.outlook import outlook
from tachiai_sumo.bots.rule_of_thumb import favourite
from tachiai_sumo.rules.choices import legal_codes
from tachiai_sumo.rules.play import play_in_bout
from tachiai_sumo.rules.table import BETWEEN_BOUTS, OVER, Table

_EXPLORATION: Final = 0.08
#: A node gets children only after this many visits. Until then, the rule of thumb knows better.
_RIPE: Final = 8.0
#: Beyond the tree, one action in this many is random: the opponent may have other habits.
_WHIM: Final = 20


@final
class Node:
    """One side's action after a sequence of actions, and its score for that side."""

    __slots__ = ("children", "code", "offered", "score", "side", "visits")

    def __init__(self, side: i64, code: i64) -> None:
        self.side: i64 = side
        self.code: i64 = code
        self.visits = 0.0
        #: How often it was legal, which depends on the deal. It replaces the parent's visits.
        self.offered = 0.0
        self.score = 0.0
        self.children: list[Node] = []

    def child(self, side: i64, code: i64) -> "Node":
        for child in self.children:
            if child.code == code and child.side == side:
                return child
        child = Node(side, code)
        self.children.append(child)
        return child

    def promise(self) -> float:
        return self.score / self.visits + _EXPLORATION * sqrt(sqrt(self.offered) / self.visits)


@final
class Simulator:
    __slots__ = ("forecast", "played", "rng", "table")

    def __init__(self, table: Table, rng: Rng) -> None:
        self.table = table
        self.rng = rng
        self.played: i64 = 0
        #: Scores a bout's end in place of the hand-made outlook.
        self.forecast: Forecast | None = None

    def follow(self, node: Node) -> float:
        """Take the node's action, finish the bout, and return its outlook for the node's side."""
        self._play(node.code)
        if node.visits > _RIPE and self._in_bout():
            child = self._select(node)
            score = self.follow(child)
            side = child.side
        else:
            score, side = self.play_on(), 0
        if side != node.side:
            score = 1.0 - score
        node.visits += 1.0
        node.score += score
        return score

    def _play(self, code: i64) -> None:
        play_in_bout(self.table, code)
        self.played += 1

    def _in_bout(self) -> bool:
        return self.table.phase not in (BETWEEN_BOUTS, OVER)

    def _select(self, parent: Node) -> Node:
        """An untried action, the rule of thumb's first, or else the most promising."""
        side = self.table.mover().side
        untried: list[int] = []
        best, most = parent, -1.0
        for code in legal_codes(self.table):
            node = parent.child(side, code)
            node.offered += 1.0
            if not node.visits:
                untried.append(code)
            elif (promise := node.promise()) > most:
                best, most = node, promise
        return parent.child(side, favourite(self.table, untried)) if untried else best

    def play_on(self) -> float:
        """Finish the bout by the rule of thumb, and return its outlook for side 0."""
        while self._in_bout():
            codes = legal_codes(self.table)
            if self.rng.below(_WHIM):
                self._play(favourite(self.table, codes))
            else:
                self._play(codes[self.rng.below(len(codes))])
        return outlook(self.table) if self.forecast is None else self.forecast.of(self.table)
