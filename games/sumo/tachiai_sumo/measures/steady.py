"""`steady` played straight on the table, which is quicker than making its views."""

from typing import Final

from tachiai_shared.games import Json, State
from tachiai_shared.games.registry import find_game
from tachiai_sumo.measures.ties import steady_code
from tachiai_sumo.rules.actions import action_of
from tachiai_sumo.rules.state import SumoState

#: In an average game of `standard`.
STANDARD_DECISIONS: Final = 67
_SAMPLED_GAMES: Final = 3
_SAMPLED_DECISIONS: Final = 800


def steady_action(state: State) -> Json:
    assert isinstance(state, SumoState)
    return action_of(state.table, steady_code(state.table))


def sampled_decisions(ruleset: Json) -> float:
    """The decisions in a game, from a few that `steady` plays against itself.

    A game that outlasts the sample is taken to go on at that pace to the limit on bouts.
    """
    decisions = 0
    for played in range(_SAMPLED_GAMES):
        state = find_game("sumo").new(f"length {played}", ruleset)
        while state.to_move is not None:
            if decisions == _SAMPLED_DECISIONS:
                share = played or state.view(None)["bout"] / ruleset["max_bouts"]
                return float(decisions / share)
            state.apply(steady_action(state))
            decisions += 1
    return decisions / _SAMPLED_GAMES
