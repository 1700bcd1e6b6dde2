"""Seeded random games, on which the promises are tried."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from random import Random
from typing import Any, Final, NamedTuple

import orjson

from tachiai_shared.games import Game, GameError, IllegalAction, InvalidInput, Json, State
from tachiai_shared.games.interface import MAX_ACTIONS

#: The costlier checks look at this many positions of each game.
POSITIONS: Final = 12
_SHOWN: Final = 70


class Broken(Exception):
    """A promise does not hold in the game that has this seed."""

    def __init__(self, seed: str, detail: str) -> None:
        super().__init__(seed, detail)
        self.seed = seed
        self.detail = detail


class Step(NamedTuple):
    """A position, the events that led to it, and the action taken there (None at the end)."""

    number: int
    state: State
    events: list[Json]
    action: Json | None


@dataclass(frozen=True)
class Trial:
    """One game under random play."""

    game: Game
    ruleset: str
    seed: str
    steps: list[Step]

    def some_steps(self) -> list[Step]:
        """Returns the first and the last step, and a few between them."""
        between = self.steps[1:-1]
        chosen = Random(self.seed).sample(between, min(POSITIONS, len(between)))
        return [self.steps[0], *sorted(chosen), self.steps[-1]]

    def require(self, holds: object, step: Step, detail: str) -> None:
        if not holds:
            raise Broken(self.seed, f"{_place(step.number)}, {detail}.")

    def require_equal(self, one: object, other: object, step: Step, detail: str) -> None:
        if one != other:
            self.require(False, step, f"{detail}: {difference(one, other)}")


def play(game: Game, ruleset: str, seed: str) -> Trial:
    """Plays a game at random. Raises `Broken` if it does not end."""
    rng, steps = Random(seed), list[Step]()
    state, events = game.start(seed, ruleset)
    while state.result is None:
        if len(steps) == MAX_ACTIONS:
            raise Broken(seed, f"Random play has no result after {MAX_ACTIONS} actions.")
        action = rng.choice(state.legal_actions())
        steps.append(Step(len(steps), state.copy(), events, action))
        events = state.apply(action)
    return Trial(game, ruleset, seed, [*steps, Step(len(steps), state, events, None)])


@contextmanager
def blaming(seed: str) -> Iterator[None]:
    """Turns whatever the game raises into `Broken`."""
    try:
        yield
    except Broken:
        raise
    except (GameError, InvalidInput) as error:
        raise Broken(seed, str(error)) from error
    except IllegalAction as refusal:
        raise Broken(seed, f"A listed action is refused: {refusal}") from refusal
    except Exception as error:
        raise Broken(seed, f"{type(error).__name__}: {error}") from error


def viewers(game: Game) -> tuple[int | None, ...]:
    return (*range(game.seats), None)


def viewer_name(seat: int | None) -> str:
    return "a spectator" if seat is None else f"seat {seat}"


def views(state: State, game: Game) -> Json:
    return {viewer_name(seat): state.view(seat) for seat in viewers(game)}


def through_json(value: object) -> Any:
    return orjson.loads(orjson.dumps(value))


def difference(one: Any, other: Any, path: str = "") -> str:
    """Names the first place at which two JSON values differ."""
    if isinstance(one, list) and isinstance(other, list) and len(one) == len(other):
        one, other = dict(enumerate(one)), dict(enumerate(other))
    if isinstance(one, dict) and isinstance(other, dict):
        for key in one | other:
            if one.get(key) != other.get(key):
                return difference(one.get(key), other.get(key), f"{path}.{key}")
    first, second = (orjson.dumps(each).decode()[:_SHOWN] for each in (one, other))
    return f"`{path[1:]}` is {first} against {second}" if path else f"{first} against {second}"


def _place(actions: int) -> str:
    return f"After action {actions}" if actions else "At the start"
