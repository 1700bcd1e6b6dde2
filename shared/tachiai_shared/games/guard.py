"""Stands between the product and a game that is only its rules.

The game is given a text seed, a ruleset that it listed, a real seat and a legal action. The product
is given JSON of the promised shapes, or `InvalidInput`, `IllegalAction` or `GameError`.
"""

from collections.abc import Callable
from contextlib import suppress
from typing import Any, Final, TypeVar

import orjson

from tachiai_shared.games.chance import Rng
from tachiai_shared.games.errors import GameError, IllegalAction, InvalidInput
from tachiai_shared.games.interface import Game, Json, State
from tachiai_shared.games.reading import (
    chosen_seed,
    read_choice,
    read_int,
    read_seat,
    read_text,
    shown,
)
from tachiai_shared.games.records import INTERRUPTIONS, MAX_REASON

Value = TypeVar("Value")

#: Seats as keys become text, as with the standard library, and NumPy's numbers become plain.
_AS_USERS_WRITE: Final = orjson.OPT_NON_STR_KEYS | orjson.OPT_SERIALIZE_NUMPY


class GuardedGame(Game):
    checks_input = True

    def __init__(self, rules: Game) -> None:
        super().__init__(
            rules.id,
            rules.name,
            rules.rulesets,
            rules.variants,
            rules.seats,
            rules.base,
            ratings=rules.ratings,
            parts=rules.parts,
        )
        #: The game as its package made it.
        self.rules = rules

    def start(self, seed: object = None, ruleset: object = None) -> tuple[State, list[Json]]:
        text, reference = chosen_seed(seed), self.ruleset_reference(ruleset)

        def deal() -> tuple[State, list[Json]]:
            state, events = self.rules.start(text, reference)
            return GuardedState(self, state), _checked_events(events, self.seats)

        return self.run("dealing", deal)

    def load(self, state: object) -> State:
        return self._read("state", state, self.rules.load)

    def sample(self, view: object, seed: object = None) -> State:
        text = chosen_seed(seed)
        if isinstance(view, dict):
            read_choice(view.get("game"), "view.game", (self.id,))
            read_seat(view.get("seat"), "view.seat", self.seats)
        return self._read("view", view, lambda own: self.rules.sample(own, text))

    def opponents(self, seat: object) -> list[int]:
        own = read_int(seat, "seat", 0, self.seats - 1)
        return self.run("naming a seat's opponents", lambda: list(self.rules.opponents(own)))

    def ruleset(self, ruleset: object = None) -> Json:
        return self.run("reading a ruleset", lambda: self.rules.ruleset(ruleset), InvalidInput)

    def ruleset_reference(self, ruleset: object = None) -> str | Json:
        read = self.rules.ruleset_reference
        return self.run("reading a ruleset", lambda: read(ruleset), InvalidInput)

    def prepared_ruleset(self, source: bytes) -> object:
        return self.run("reading a ruleset", lambda: self.rules.prepared_ruleset(source))

    def read_action(self, action: object, field: str) -> Json:
        read = self.rules.read_action
        return self.run("reading an action", lambda: read(action, field), InvalidInput)

    def ends_decision(self, action: Json) -> bool:
        try:
            return bool(self.rules.ends_decision(action))
        except Exception:
            # The action is nobody's legal one, and `apply` will refuse it.
            return True

    def event_for(self, event: Json, seat: object) -> Json:
        # `private` is taken out first, so that a game's own `event_for` cannot forget to.
        seen = super().event_for(event, seat)
        return self.run("showing an event", lambda: {**_own_copy(self.rules.event_for(seen, seat))})

    def schemas(self) -> dict[str, Json]:
        own: dict[str, Json] = self.run(
            "describing its JSON", lambda: _own_copy(self.rules.schemas())
        )
        return super().schemas() | own

    def run(self, doing: str, work: Callable[[], Value], *allowed: type[Exception]) -> Value:
        """Runs the game's code. Whatever it raises, but for `allowed`, becomes a `GameError`."""
        try:
            return work()
        except (Exception, SystemExit) as error:
            if isinstance(error, (GameError, *allowed)):
                raise
            raise GameError(self.id, doing, error) from error

    def _read(self, field: str, value: object, read: Callable[[Json], State]) -> State:
        """A game's reader trusts its input, so whatever it raises is put down to the input."""
        if not isinstance(value, dict):
            raise InvalidInput(field, f"Must be an object, not {shown(value)}.")
        try:
            return GuardedState(self, read(_own_copy(value)))
        except InvalidInput:
            raise
        except Exception as error:
            said = f"{type(error).__name__}: {error}"[:200]
            raise InvalidInput(field, f"It is no {field} of {self.name} ({said}).") from error


class GuardedState(State):
    """`to_move` and `result` are read once after each action, so they are checked only once."""

    __slots__ = ("_actions", "_game", "_result", "_to_move", "rules")

    def __init__(self, game: GuardedGame, rules: State) -> None:
        self._game = game
        #: The state as the game made it.
        self.rules = rules
        self._read_turn()

    @property
    def to_move(self) -> int | None:
        return self._to_move

    @property
    def result(self) -> Json | None:
        return self._result

    def legal_actions(self) -> list[Json]:
        actions: list[Json] = orjson.loads(self._listed())
        return actions

    def apply(self, action: object) -> list[Json]:
        seat, legal = self._to_move, self.legal_actions()
        if action not in legal:
            raise self._refusal(action, legal)

        def take() -> list[Json]:
            # The listed action is taken, since Python finds `True` and `1.0` equal to `1`.
            events = self.rules.apply(legal[legal.index(action)])
            self._read_turn()
            return _checked_events(events or [], self._game.seats)

        events = self._game.run("applying an action", take)
        # Clients count on an event for each action, and on `game_over` at the end.
        events = events or [{"type": "acted", "seat": seat, "text": f"Seat {seat} acted."}]
        if self._result and not any(event["type"] == "game_over" for event in events):
            over = {"type": "game_over", "seat": None, "result": _own_copy(self._result)}
            events.append(over | {"text": "The game is over."})
        return events

    def view(self, seat: object) -> Json:
        game, viewer = self._game, read_seat(seat, "seat", self._game.seats)

        def look() -> Json:
            view: Json = _own_copy(self.rules.view(viewer))
            if (view.get("game"), view.get("seat", "none")) != (game.id, viewer):
                raise ValueError("A view must have the game's id as `game`, and its `seat`.")
            return view

        return game.run("making a view", look)

    def to_json(self) -> Json:
        return self._game.run("writing a state", lambda: {**_own_copy(self.rules.to_json())})

    def copy(self) -> State:
        game = self._game
        return game.run("copying a state", lambda: GuardedState(game, self.rules.copy()))

    def playout(self, rng: Rng) -> int:
        count = self._game.run("playing at random", lambda: self.rules.playout(rng))
        self._game.run("playing at random", self._read_turn)
        return count

    def _read_turn(self) -> None:
        result, seats = _checked_result(self.rules.result, self._game.seats), self._game.seats
        to_move = self.rules.to_move if result is None else None
        if result is None and not (type(to_move) is int and 0 <= to_move < seats):
            raise ValueError(f"With no result, `to_move` must be a seat, not {to_move!r}.")
        self._result = result
        self._to_move = to_move
        self._actions: bytes | None = None if result is None else b"[]"

    def _listed(self) -> bytes:
        """The legal actions are kept as JSON, so that each caller gets a copy of its own."""

        def write() -> bytes:
            actions = list(self.rules.legal_actions())
            if not actions or not all(isinstance(action, dict) for action in actions):
                raise ValueError("The seat to move must have an action, and each is an object.")
            return orjson.dumps(actions, option=_AS_USERS_WRITE)

        self._actions = self._actions or self._game.run("listing actions", write)
        return self._actions

    def _refusal(self, action: object, legal: list[Json]) -> IllegalAction:
        """Returns the game's own refusal if it has one, which is asked of a copy."""
        try:
            self._game.read_action(action, "action")
        except InvalidInput as fault:
            return IllegalAction("malformed_action", str(fault))
        if not legal:
            return IllegalAction("game_over", "The game is over.")
        with suppress(Exception):
            try:
                self.rules.copy().apply(action)
            except IllegalAction as refusal:
                return refusal
        some = ", ".join(orjson.dumps(each).decode() for each in legal[:3])
        more = f", and {len(legal) - 3} more" if legal[3:] else ""
        return IllegalAction(
            "not_legal", f"That is not a legal action now. These are: {some}{more}."
        )


def _own_copy(value: object) -> Any:
    """Returns the value as it would arrive over HTTP. Raises `TypeError` if it is not JSON."""
    return orjson.loads(orjson.dumps(value, option=_AS_USERS_WRITE))


def _checked_result(result: Json | None, seats: int) -> Json | None:
    """Returns just what a record holds. If every seat wins, the match is a draw."""
    if result is None:
        return None
    reason = read_text(result["reason"], "result.reason", MAX_REASON)
    winners = sorted(read_int(each, "result.winners", 0, seats - 1) for each in result["winners"])
    if reason in INTERRUPTIONS or len(set(winners)) < len(winners):
        raise ValueError(f"A result names each winner once, and its reason is not {INTERRUPTIONS}.")
    return {"winners": winners if len(winners) < seats else [], "reason": reason}


def _checked_events(events: object, seats: int) -> list[Json]:
    checked: list[Json] = _own_copy(events)
    for event in checked:
        if not (
            isinstance(event, dict)
            and isinstance(event.get("type"), str)
            and isinstance(event.get("text"), str)
            and event.get("seat", -1) in (None, *range(seats))
        ):
            raise ValueError("An event must have a `type`, a `text`, and a `seat` or None.")
    return checked
