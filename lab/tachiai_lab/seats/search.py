"""The search that can play any game, from one seat's view and `Game.sample` alone.

The candidates are tried on the same deals with the same luck, and the worse half is dropped after
each stage. Below them grows a tree whose nodes are information sets: a seat's view and its legal
actions. Beyond the tree, play is random.
"""

from collections.abc import Sequence
from functools import partial
from math import ceil, inf, log, log2, sqrt
from time import monotonic
from typing import Final

import orjson

from tachiai_shared.games import Game, Json, State
from tachiai_shared.games.chance import Rng
from tachiai_shared.games.guard import GuardedGame, GuardedState
from tachiai_shared.games.interface import MAX_ACTIONS
from tachiai_shared.games.playouts import DEAL_WORK, score_of

#: Work is counted in simulated actions, and a step in the tree costs several.
NODE_WORK: Final = 3
#: The constant of UCB1, for scores from 0 to 1.
EXPLORATION: Final = 0.7


class InformationSetSearch:
    """A seed repeats it exactly, unless it is still at work after `seconds`."""

    def __init__(self, game: Game, view: Json, seed: str, seconds: float = inf) -> None:
        self._game, self._view, self._seed = game, view, seed
        self._deadline = monotonic() + seconds
        self._tree: dict[bytes, _Node] = {}
        self._deals = 0
        #: The work done so far.
        self.work = 0

    def best_action(self, actions: Sequence[Json], work: int, after: Sequence[Json] = ()) -> Json:
        """Returns the best of the actions that are legal once the seat has taken `after`."""
        places, stop = list(range(len(actions))), self.work + work
        # Chance settles ties, and which actions are tried if the work does not reach them all.
        Rng(self._new_deal()).shuffle(places)
        totals = dict.fromkeys(places, 0.0)
        while len(places) > 1 and self._may_go_on(stop):
            share = (stop - self.work) // ceil(log2(len(places)))
            scores = self.scores([[*after, actions[place]] for place in places], share, stop)
            if len(scores) < len(places) and any(totals.values()):
                break
            for place, found in zip(places, scores, strict=False):
                totals[place] += sum(found)
            places.sort(key=totals.__getitem__, reverse=True)
            del places[(len(places) + 1) // 2 :]
        return actions[places[0]]

    def scores(
        self, lines: Sequence[Sequence[Json]], work: int, stop: float = inf
    ) -> list[list[float]]:
        """Returns the seat's scores after each line of its own actions, on the same deals.

        There is at least one deal. If the deadline comes during that one, or the work done reaches
        `stop`, the later lines are left out.
        """
        enough = self.work + work
        rounds = [self._round(lines, stop)]
        while self._may_go_on(min(enough, stop)):
            if len(scores := self._round(lines, inf)) == len(lines):
                rounds.append(scores)
        return [list(scores) for scores in zip(*rounds, strict=True)]

    def _round(self, lines: Sequence[Sequence[Json]], stop: float) -> list[float]:
        game, deal, scores = self._game, self._new_deal(), []
        for line in lines:
            if not self._may_go_on(stop):
                break
            trial = partial(self._trial, deal, line)
            if isinstance(game, GuardedGame):
                trial = partial(game.run, "playing a sampled game", trial)
            scores.append(trial())
        return scores

    def _trial(self, deal: str, line: Sequence[Json]) -> float:
        state, rng = self._game.sample(self._view, deal), Rng(f"{deal}:play")
        for action in line:
            state.apply(action)
        self.work += DEAL_WORK + len(line)
        # Only listed actions follow, and the guard's checks would take most of the time.
        state = state.rules if isinstance(state, GuardedState) else state
        path = self._descend(state, rng)
        self._play_out(state, rng)
        result = state.result
        for node, place in path:
            node.totals[place] += score_of(result, node.seat)
        return score_of(result, self._view["seat"])

    def _descend(self, state: State, rng: Rng) -> list[tuple["_Node", int]]:
        """Follows the tree until it has added a node, and returns the choices on the way."""
        path: list[tuple[_Node, int]] = []
        for _ in range(MAX_ACTIONS):
            if state.result is not None or monotonic() > self._deadline:
                break
            seat, actions, place = state.to_move, state.legal_actions(), 0
            assert seat is not None
            if len(actions) > 1:
                key = orjson.dumps([state.view(seat), actions])
                node = self._tree.get(key) or self._tree.setdefault(key, _Node(seat, len(actions)))
                path.append((node, place := node.choose(rng)))
            state.apply(actions[place])
            self.work += NODE_WORK
            if path and path[-1][0].visits == 1:
                break
        return path

    def _play_out(self, state: State, rng: Rng) -> None:
        if type(state).playout is not State.playout:
            self.work += state.playout(rng)
            return
        # `State.playout` could not be stopped, and one game of a slow kind may outlast the clock.
        for _ in range(MAX_ACTIONS):
            if state.result is not None or monotonic() > self._deadline:
                return
            actions = state.legal_actions()
            state.apply(actions[rng.below(len(actions))])
            self.work += 1

    def _new_deal(self) -> str:
        self._deals += 1
        return f"{self._seed}:{self._deals}"

    def _may_go_on(self, stop: float) -> bool:
        return self.work < stop and monotonic() < self._deadline


class _Node:
    """What each action has scored for the seat that chooses in one information set."""

    __slots__ = ("seat", "totals", "tries", "visits")

    def __init__(self, seat: int, actions: int) -> None:
        self.seat = seat
        self.visits = 0
        self.tries = [0] * actions
        self.totals = [0.0] * actions

    def choose(self, rng: Rng) -> int:
        """Counts the try at once, so that a trial that comes round again takes another action."""
        tries, totals = self.tries, self.totals
        if untried := [place for place, count in enumerate(tries) if not count]:
            chosen = untried[rng.below(len(untried))]
        else:
            reach = EXPLORATION * sqrt(log(self.visits))
            bounds = [total / n + reach / sqrt(n) for total, n in zip(totals, tries, strict=True)]
            chosen = bounds.index(max(bounds))
        self.visits += 1
        tries[chosen] += 1
        return chosen
