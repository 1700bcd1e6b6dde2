"""What a playtest measures in a game that brings no measure of its own."""

from functools import cache
from statistics import fmean
from typing import ClassVar, Final

from tachiai_lab.playtest.estimates import Count
from tachiai_lab.playtest.measure import SKILL, Measure, Question
from tachiai_shared.games import Game, GameError, Json, State
from tachiai_shared.games.chance import Rng

#: `SEAT_SECONDS` are for a game of this many actions.
_ACTIONS: Final = 15
_SAMPLED_GAMES: Final = 3


class PlainMeasure(Measure):
    """Uses only the games' interface. `plain_measure` fits its questions to a game."""

    SEAT_SECONDS: ClassVar = {"random": 0.001, "greedy": 0.01, "steady": 0.06, "master": 0.45}

    def __init__(self, ruleset: Json, by_card: bool = True) -> None:
        super().__init__(ruleset, by_card)
        self._first: int | None = None
        #: How many actions were legal, at each point of the game.
        self._choices: list[int] = []

    def watch(self, events: list[Json], state: State) -> None:
        if not self._choices:
            self._first = state.to_move
        if state.to_move is not None:
            self._choices.append(len(state.legal_actions()))

    def counts(self, result: Json) -> dict[str, Count]:
        winners, choices = result["winners"], self._choices
        return {
            "first_player_win_rate": (int(self._first in winners), int(bool(winners))),
            "drawn_game_rate": (int(not winners), 1),
            "choices_per_action": (sum(choices), len(choices)),
            "forced_action_rate": (choices.count(1), len(choices)),
        }


@cache
def plain_measure(game: Game) -> type[Measure]:
    """The first player's fair share of the wins is its side's share of the seats."""
    fair = 1 - len(game.opponents(0)) / game.seats

    class Fitted(PlainMeasure):
        QUESTIONS = (
            Question("first_player_win_rate", fair),
            SKILL,
            Question("decisions_per_game"),
        )

        @staticmethod
        def length(ruleset: Json) -> float:
            """It counts actions and not seconds, so that a seed always gives the same plan."""
            games = (game.new(f"length {n}", ruleset) for n in range(_SAMPLED_GAMES))
            try:
                return max(1, fmean(state.playout(Rng("length")) for state in games)) / _ACTIONS
            except GameError:
                # A guess fails no run. The run reports the failure if its own games meet it.
                return 1.0

    return Fitted
