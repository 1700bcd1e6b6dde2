"""A person's match, among bots on this computer or on a server."""

from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager
from pathlib import Path
from random import Random

from tachiai import ApiError, Client, Context, Game, IllegalAction, Json
from tachiai._seat import Seat, act_or_catch_up
from tachiai.bots import Bot, playouts_from
from tachiai.client import WAIT
from tachiai_lab.seats.game_loop import OfflineGame
from tachiai_lab.seats.house import house_bot
from tachiai_lab.seats.match_bots import MatchBots
from tachiai_lab.seats.players import Fault
from tachiai_shared.command_error import CommandError
from tachiai_shared.games.chance import new_seed
from tachiai_shared.games.interface import MAX_ACTIONS
from tachiai_shared.games.referee import legal_actions_of
from tachiai_shared.house import HOUSE_BOTS
from tachiai_terminal.text import plain


class OfflineMatch:
    """The person has seat 0, and `bots` has one for each other seat."""

    def __init__(
        self, game: Game, ruleset: str | Json, seed: str | None, bots: list[Bot], bot_name: str
    ) -> None:
        self._ruleset, self._bots = ruleset, bots
        self._played = OfflineGame(game, ruleset, new_seed() if seed is None else seed)
        self._rng = Random(f"{self._played.seed}:bot")
        self._players = [
            {"name": "player", "bot": False},
            *({"name": bot_name, "bot": True} for _ in bots),
        ]

    @property
    def match(self) -> Json:
        state, result = self._played.state, self._played.result or None
        if result is None and len(self._played.actions) >= MAX_ACTIONS:
            result = {"winners": [], "reason": "action_limit"}
        return {
            "status": "finished" if result else "live",
            "ruleset": self._ruleset,
            "players": self._players,
            "seat": 0,
            "to_move": state.to_move,
            "view": state.view(0),
            "legal_actions": legal_actions_of(state, 0),
            "clock": None,
            "result": result,
            "left_by": 0 if result and not state.result else None,
        }

    def events(self) -> list[Json]:
        return list(self._played.seen_by(0))

    def act(self, actions: list[Json]) -> None:
        for action in actions:
            self._played.apply(action)

    def wait(self) -> None:
        state = self._played.state
        seat = state.to_move or 0
        view, events = state.view(seat), list(self._played.seen_by(seat))
        context = Context(self._rng, None, events, "offline", playouts_from(view))
        choice = self._bots[seat - 1](view, state.legal_actions(), context)
        self.act(choice if isinstance(choice, list) else [choice])

    def resign(self) -> None:
        self._played.leave(0, "resigned")

    def record(self) -> Json:
        return self._played.record(self._players) | {"result": self.match["result"]}


@contextmanager
def offline_match(
    game: Game, ruleset: str | Json | None, seed: str | None, bot: str
) -> Iterator[OfflineMatch]:
    """That bot has every seat but the person's. Its failure ends the command with one line."""
    reference = game.ruleset_reference(ruleset)
    try:
        with ExitStack() as running:
            # A user's bot gets a process for each of its seats, so that they share no memory.
            bots: list[Bot] = [
                house_bot(bot, game.id)
                if bot in HOUSE_BOTS
                else running.enter_context(closing(MatchBots(bot)))
                for _ in range(1, game.seats)
            ]
            yield OfflineMatch(game, reference, seed, bots, Path(bot).name)
    except IllegalAction as refusal:
        raise CommandError(plain(f"{bot} chose an illegal action: {refusal}"), 1) from None
    except Fault as fault:
        raise CommandError(plain(f"{bot} cannot go on. {fault.detail}"), 1) from None


class ServerMatch:
    def __init__(self, client: Client, id: str) -> None:
        self._client, self._id = client, id
        self.match = client.match(id)
        if self.match["seat"] is None:
            # Without `play`, the server shows players their own match as it does a spectator.
            raise ApiError(
                "insufficient_scope", "This token may only watch.", 403, {"scope": "play"}
            )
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


#: Either has `match` as the HTTP API gives it; offline, no clock runs and nobody has a rating.
#: `events` returns all that the person has seen, and `wait` gives the seat to move time to act.
Venue = OfflineMatch | ServerMatch
