"""A bot is one function: `choose(view, legal_actions)`, with a `context` if it wants one."""

import inspect
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from random import Random
from typing import Any, cast

from tachiai_shared.games import InvalidInput, Json

Choice = Json | list[Json]
#: Takes the choices, the number of deals and a seed, and returns each choice's mean score.
PlayOut = Callable[[Sequence[Choice], int, str], list[float]]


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
    #: Does the work of `playouts`, from the view that the bot was given.
    play_out: PlayOut | None = field(default=None, repr=False, compare=False)

    def playouts(self, choices: Sequence[Choice], deals: int) -> list[float]:
        """Returns each choice's mean score over the same imagined deals, played out at random.

        A win scores 1 and a draw a half. Raises `InvalidInput` for a choice that is not legal.
        """
        if self.play_out is None:
            advice = "Make it with Context(rng, play_out=tachiai.playouts_from(view))."
            raise InvalidInput("context", f"It has no view to play from. {advice}")
        listed = list(choices) if isinstance(choices, tuple) else choices
        return self.play_out(listed, deals, str(self.rng.getrandbits(64)))


Bot = Callable[[Json, list[Json], Context], Choice]


def playouts_from(view: Json) -> PlayOut:
    """Returns a context's `play_out` for that view, which needs the game installed."""

    def play_out(choices: Sequence[Choice], deals: int, seed: str) -> list[float]:
        from tachiai_shared.games.playouts import Playouts
        from tachiai_shared.games.registry import find_game

        playouts = Playouts(find_game(view["game"]), view, choices, deals, seed)
        for _ in playouts:
            pass
        return playouts.scores

    return play_out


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
