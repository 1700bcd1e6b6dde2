"""Follows a rule of thumb, with no look ahead."""

from tachiai.bots import Context
from tachiai_shared.games import Json
from tachiai_sumo.bots.rule_of_thumb import favourite
from tachiai_sumo.rules.actions import action_of, listed_codes
from tachiai_sumo.rules.loading import sample_either


def choose(view: Json, legal_actions: list[Json], context: Context) -> Json:
    if len(legal_actions) == 1:
        return legal_actions[0]
    # The rule of thumb reads no hidden card, so any sample will do.
    table = sample_either(view, "steady")
    return action_of(table, favourite(table, listed_codes(table)))
