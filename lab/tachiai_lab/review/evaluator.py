"""What a review asks of each game, and the answer for a game that brings none.

An evaluator gets one seat's view, and nothing else of the match.
"""

from functools import cached_property
from statistics import fmean
from typing import Final, Protocol

from tachiai_lab.seats.search import InformationSetSearch
from tachiai_shared.games import Json, State
from tachiai_shared.games.registry import GAMES

#: Simulated actions: to find each best action, to value the best choice, and to compare another.
FINDING: Final = 6_000
VALUING: Final = 4_000
COMPARING: Final = 24_000
#: A tree that settles on a poor line errs on all its deals, so noise shows only between trees.
TREES: Final = 12
#: An action after which the seat's view is the same on this many deals has shown it nothing new.
PROBES: Final = 12


class Evaluator(Protocol):
    """Weighs the decision of the seat to move. A choice is the actions of one whole decision."""

    def __init__(self, view: Json, seed: str, effort: float) -> None:
        """`effort`, above 0 and at most 1, scales all its work."""

    def chance(self) -> float:
        """The seat's chance of winning between equal strong players. A draw counts as half."""

    def best(self) -> list[Json]:
        """The choice that a search prefers."""

    def gaps(self, choice: list[Json]) -> list[float]:
        """The chance that `best` has over this choice, in each of several independent trials.

        Their deals are not those that picked `best`, whose luck would widen the gap. The list is
        empty if both choices come to the same.
        """


def evaluator_of(game: str) -> type[Evaluator]:
    own: type[Evaluator] | None = GAMES[game].part("evaluator")
    return own or SearchEvaluator


class SearchEvaluator:
    """Weighs a decision of any game with the generic search.

    If an action shows the seat something new, such as a drawn card, the rest of the decision
    depends on it. A choice is then weighed, and `best` is given, only as far as that action.
    """

    def __init__(self, view: Json, seed: str, effort: float) -> None:
        self._game, self._view, self._seed, self._effort = GAMES[view["game"]], view, seed, effort

    def chance(self) -> float:
        (scores,) = self._search("value").scores([self._best], int(VALUING * self._effort))
        return _settled(scores)

    def best(self) -> list[Json]:
        return self._best

    def gaps(self, choice: list[Json]) -> list[float]:
        known = next((n for n in range(1, len(choice)) if not self._after(choice[:n])), len(choice))
        if choice[:known] == self._best:
            return []
        lines, work = [self._best, choice[:known]], int(COMPARING * self._effort / TREES)
        trials = (self._search(tree).scores(lines, work) for tree in range(TREES))
        return [_settled(best) - _settled(other) for best, other in trials]

    @cached_property
    def _best(self) -> list[Json]:
        search, work = self._search("best"), int(FINDING * self._effort)
        line: list[Json] = []
        while state := self._after(line):
            line.append(search.best_action(state.legal_actions(), work, line))
            if self._game.ends_decision(line[-1]):
                break
        return line

    def _after(self, line: list[Json]) -> State | None:
        """Returns a state after the line, if the seat is sure to move on with one known view."""

        def play(probe: int) -> State:
            state = self._game.sample(self._view, f"{self._seed}:probe:{probe}")
            for action in line:
                state.apply(action)
            return state

        seat = self._view["seat"]
        states = [play(probe) for probe in range(PROBES if line else 1)]
        view = states[0].view(seat)
        is_known = all(state.to_move == seat and state.view(seat) == view for state in states)
        return states[0] if is_known else None

    def _search(self, label: object) -> InformationSetSearch:
        return InformationSetSearch(self._game, self._view, f"{self._seed}:{label}")


def _settled(scores: list[float]) -> float:
    """Leaves out the first quarter, in which the tree is still finding the good replies."""
    return fmean(scores[len(scores) // 4 :])
