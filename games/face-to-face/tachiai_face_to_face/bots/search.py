"""Looks past the network's favourite turns: at the draw, the opponent's reply and the next turn.

The favourites are tried on the same deals of the hidden cards, and after each batch of deals the
worse half drop out (sequential halving: Karnin, Koren and Somekh, 2013).
"""

from dataclasses import dataclass
from math import exp, inf
from typing import Final

from tachiai_face_to_face.bots import steady
from tachiai_face_to_face.bots.appraisal import Appraisal
from tachiai_face_to_face.bots.deals import deal
from tachiai_face_to_face.bots.network import shipped_network
from tachiai_face_to_face.bots.turns import Turn, state_behind
from tachiai_face_to_face.rules.state import FaceToFaceState
from tachiai_shared.games import Json
from tachiai_shared.games.chance import Rng

#: A sure win. Chances are whole numbers, so that no machine's last digit can tip a choice.
SURE: Final = 10_000

FAVOURITES: Final = 6
#: A turn whose chance is this far below the best is not looked at.
MARGIN: Final = 400
#: The network's own opinion of a turn weighs as much as this many deals.
TRUST: Final = 24
ROOT_WIDTH: Final = 4
WIDTH: Final = 2
#: The opponent replies by rule of thumb in this many of four deals, and else as the network would.
RULE_OF_THUMB: Final = 2
SLACK: Final = 14


@dataclass
class Favourite:
    turn: Turn
    total: int
    weight: int

    def chance(self) -> float:
        return self.total / self.weight


class TurnSearch:
    """A search from the view of the seat to move. `simulated` counts the actions that it played."""

    def __init__(self, view: Json, seed: str) -> None:
        self.state = state_behind(view)
        self.rng = Rng(seed)
        self.network = shipped_network()
        self.simulated = 0

    def best_action(self, work: int) -> list[Json]:
        """The rest of the turn, after at most `work` look-aheads."""
        return self.best_turn(work).actions()

    def best_turn(self, work: int) -> Turn:
        favourites = self._favourites()
        while len(favourites) > 1 and (deals := work // 3 // len(favourites)):
            self._try(favourites, [deal(self.state, self.rng) for _ in range(deals)])
            favourites.sort(key=Favourite.chance, reverse=True)
            del favourites[(len(favourites) + 1) // 2 :]
        return favourites[0].turn

    def _favourites(self) -> list[Favourite]:
        appraisal = Appraisal(self.network, [self.state], ROOT_WIDTH)
        log_odds = appraisal.log_odds.tolist()
        places = sorted(range(len(log_odds)), key=log_odds.__getitem__, reverse=True)
        least = _chance(log_odds[places[0]]) - MARGIN
        return [
            Favourite(appraisal.turns[place], TRUST * chance, TRUST)
            for place in places[:FAVOURITES]
            if (chance := _chance(log_odds[place])) >= least
        ]

    def _try(self, favourites: list[Favourite], deals: list[FaceToFaceState]) -> None:
        for favourite in favourites:
            favourite.total += sum(map(_chance, self.look_ahead(favourite.turn, deals)))
            favourite.weight += len(deals)

    def look_ahead(self, turn: Turn, deals: list[FaceToFaceState]) -> list[float]:
        """For each deal, the log-odds of winning after this turn and the opponent's reply."""
        states = self.after_reply(turn, deals)
        appraisal = Appraisal(self.network, [state for state in states if not state.reason], WIDTH)
        going_on = iter(appraisal.log_odds[appraisal.best].tolist())
        return [
            (-inf if state.seat == self.state.seat else inf) if state.reason else next(going_on)
            for state in states
        ]

    def after_reply(self, turn: Turn, deals: list[FaceToFaceState]) -> list[FaceToFaceState]:
        """A copy of each deal, after this turn and the opponent's reply."""
        states = [state.copy() for state in deals]
        for state in states:
            self._take(turn, state)
        self._reply(states)
        return states

    def _reply(self, states: list[FaceToFaceState]) -> None:
        thoughtful = []
        for number, state in enumerate(states):
            if state.reason:
                continue
            if number % 4 < RULE_OF_THUMB:
                self._take(steady.best_turn(state, slack=SLACK), state)
            else:
                thoughtful.append(state)
        appraisal = Appraisal(self.network, thoughtful, WIDTH)
        for state, place in zip(thoughtful, appraisal.best, strict=True):
            self._take(appraisal.turns[place], state)

    def _take(self, turn: Turn, state: FaceToFaceState) -> None:
        turn.take(state)
        self.simulated += turn.length + 1


def _chance(log_odds: float) -> int:
    return round(SURE / (1 + exp(-max(log_odds, -30))))
