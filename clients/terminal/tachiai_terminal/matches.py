"""A person's match, among bots on this computer or on a server."""

from random import Random
from typing import Protocol

from tachiai import Client, Context, Game, Json
from tachiai._seat import Seat, act_or_catch_up
from tachiai.bots import Bot
from tachiai.client import WAIT
from tachiai_shared.games.chance import new_seed
from tachiai_shared.games.records import make_record
from tachiai_shared.games.referee import legal_actions_of, read_actions, require_one_decision


class Venue(Protocol):
    @property
    def match(self) -> Json:
        """As the HTTP API gives it; offline, `clock` is None and nobody has a rating."""

    def events(self) -> list[Json]:
        """Returns all that the person's seat has seen so far."""

    def act(self, actions: list[Json]) -> None: ...

    def wait(self) -> None:
        """Gives the seat to move time to act."""

    def resign(self) -> None: ...

    def record(self) -> Json: ...


class OfflineMatch:
    """The person has seat 0, and `bots` has one for each other seat."""

    def __init__(
        self, game: Game, ruleset: str | Json, seed: str | None, bots: list[Bot], bot_name: str
    ) -> None:
        self._game, self._ruleset, self._bots = game, ruleset, bots
        self._seed = new_seed() if seed is None else seed
        self._state, self._events = game.start(self._seed, ruleset)
        self._rng = Random(f"{self._seed}:bot")
        self._players = [
            {"name": "player", "bot": False},
            *({"name": bot_name, "bot": True} for _ in bots),
        ]
        self._actions: list[Json] = []
        self._resignation: Json | None = None

    @property
    def match(self) -> Json:
        result = self._resignation or self._state.result
        return {
            "status": "finished" if result else "live",
            "players": self._players,
            "seat": 0,
            "to_move": self._state.to_move,
            "view": self._state.view(0),
            "legal_actions": legal_actions_of(self._state, 0),
            "clock": None,
            "result": result,
            "left_by": 0 if self._resignation else None,
        }

    def events(self) -> list[Json]:
        return [self._game.event_for(event, 0) for event in self._events]

    def act(self, actions: list[Json]) -> None:
        for action in actions:
            self._events += self._state.apply(action)
            self._actions.append(action)

    def wait(self) -> None:
        seat = self._state.to_move or 0
        seen = [self._game.event_for(event, seat) for event in self._events]
        context = Context(self._rng, None, seen, "offline")
        choice = self._bots[seat - 1](self._state.view(seat), self._state.legal_actions(), context)
        actions = read_actions(
            self._game, choice if isinstance(choice, list) and choice else [choice]
        )
        require_one_decision(self._game, actions)
        self.act(actions)

    def resign(self) -> None:
        self._resignation = self._game.result_on_leaving(0, "resigned")

    def record(self) -> Json:
        result = self.match["result"]
        return make_record(
            self._game.id, self._ruleset, self._seed, self._players, self._actions, result
        )


class ServerMatch:
    def __init__(self, client: Client, id: str) -> None:
        self._client, self._id = client, id
        self.match = client.match(id)
        self._seat = Seat(client.events, id)

    def events(self) -> list[Json]:
        return self._seat.events(self.match["version"])

    def act(self, actions: list[Json]) -> None:
        self.match = act_or_catch_up(self._client, self.match, actions)

    def wait(self) -> None:
        self.match = self._client.match(self._id, after=self.match["version"], wait=WAIT)

    def resign(self) -> None:
        self.match = self._client.resign(self._id)

    def record(self) -> Json:
        return self._client.record(self._id)
