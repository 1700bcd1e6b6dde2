"""A bot is one function: `choose(view, legal_actions)`, with a `context` if it wants one."""

import inspect
from collections.abc import Callable
from dataclasses import dataclass, field
from random import Random
from typing import Any, cast

from tachiai_shared.games import Json


class _Events:
    """A field that takes a list, or a function that is called for it when it is first read."""

    def __get__(self, context: "Context | None", owner: object = None) -> list[Json]:
        events = vars(context)["events"] if context else self
        if callable(events):
            events = vars(context)["events"] = events()
        return cast("list[Json]", events)

    def __set__(self, context: "Context", events: list[Json] | Callable[[], list[Json]]) -> None:
        vars(context)["events"] = list if isinstance(events, _Events) else events


@dataclass(frozen=True)
class Context:
    """What a bot with a third parameter gets."""

    #: Seeded, so that a bot that takes all its chance from here can be replayed.
    rng: Random
    #: On the bot's clock, or for this decision; None where no clock runs.
    seconds_left: float | None = None
    #: All that the bot's seat has seen in this game, oldest first.
    events: _Events = field(default=_Events(), repr=False, compare=False)
    #: The same text throughout one game. On a server it is the match's id.
    match: str | None = None


Choice = Json | list[Json]
Bot = Callable[[Json, list[Json], Context], Choice]


def plain_value(value: Any) -> object:
    """For a JSON writer: a NumPy number or array as Python's own. Raises `TypeError` for others."""
    if not hasattr(value, "tolist"):
        raise TypeError(f"{type(value).__name__} is no JSON value")
    return value.tolist()


def with_context(choose: Callable[..., Choice]) -> Bot:
    """The same bot, taking a context whether it wants one or not."""
    try:
        inspect.signature(choose).bind(None, None, None)
    except TypeError:
        return lambda view, legal_actions, _context: choose(view, legal_actions)
    return choose
