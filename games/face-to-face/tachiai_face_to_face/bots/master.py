"""A value learned by self-play, and a look ahead over many deals of the hidden cards."""

from typing import Final

from tachiai.bots import Context
from tachiai_face_to_face.bots.search import TurnSearch
from tachiai_shared.games import Json

#: Look-aheads for one decision.
WORK: Final = 180
#: With a short clock, this many for each second left: a small part of it, even uncompiled.
WORK_PER_SECOND: Final = 10


def choose(view: Json, legal_actions: list[Json], context: Context) -> list[Json]:
    work = WORK
    if context.seconds_left is not None:
        work = int(max(0, min(work, context.seconds_left * WORK_PER_SECOND)))
    return TurnSearch(view, str(context.rng.getrandbits(64))).best_action(work)
