"""Searches the rest of the bout over many deals of the hidden cards, scored by a forecast."""

from typing import Final

from tachiai.bots import Context
from tachiai_shared.games import Json
from tachiai_sumo.bots import steady
from tachiai_sumo.bots.network import forecast_for
from tachiai_sumo.bots.search import Search

#: The most simulated actions for one decision.
WORK: Final = 20_000
#: With a short clock, this much for each second left: a small part of it, even uncompiled.
WORK_PER_SECOND: Final = 4_000
#: With less than this, the rule of thumb is the better guess.
LEAST_WORK: Final = 500


def choose(view: Json, legal_actions: list[Json], context: Context) -> Json:
    work = WORK
    if context.seconds_left is not None:
        work = int(min(work, context.seconds_left * WORK_PER_SECOND))
    if len(legal_actions) == 1 or work < LEAST_WORK:
        return steady.choose(view, legal_actions, context)
    return learned_search(view, str(context.rng.getrandbits(64))).best_action(work)


def learned_search(view: Json, seed: str) -> Search:
    """Version 1 of `master` is the same search without the forecast."""
    search = Search(view, seed)
    search.simulator.forecast = forecast_for(search.known.rules, search.known.seats)
    return search
