"""Searches the rest of the bout over many deals of the hidden cards."""

from typing import Final

from tachiai.bots import Context
from tachiai_bots.strategies.sumo.search import Search
from tachiai_shared.games import Json

#: Simulated actions for one decision.
WORK: Final = 20_000
#: With a short clock, this much for each second left: a small part of it, even uncompiled.
WORK_PER_SECOND: Final = 5_000


def choose(view: Json, legal_actions: list[Json], context: Context) -> Json:
    if len(legal_actions) == 1:
        return legal_actions[0]
    work = WORK
    if context.seconds_left is not None:
        work = int(max(1, min(work, context.seconds_left * WORK_PER_SECOND)))
    return Search(view, str(context.rng.getrandbits(64))).best_action(work)
