"""A bot is one function: `choose(view, legal_actions)`, with a `context` if it wants one."""

import inspect
from collections.abc import Callable
from dataclasses import dataclass
from random import Random

from tachiai_shared.games import Json


@dataclass(frozen=True)
class Context:
    """What a bot with a third parameter gets."""

    #: Seeded, so that a bot that takes all its chance from here can be replayed.
    rng: Random
    #: On the bot's clock, or for this decision; None where no clock runs.
    seconds_left: float | None = None


Choice = Json | list[Json]
Bot = Callable[[Json, list[Json], Context], Choice]


def with_context(choose: Callable[..., Choice]) -> Bot:
    """The same bot, taking a context whether it wants one or not."""
    try:
        inspect.signature(choose).bind(None, None, None)
    except TypeError:
        return lambda view, legal_actions, _context: choose(view, legal_actions)
    return choose
