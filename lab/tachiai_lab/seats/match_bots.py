"""An author's bot as a function that plays many matches at once, each in a process of its own."""

from collections import deque
from collections.abc import Iterator
from contextlib import contextmanager
from threading import Lock
from typing import Final, cast

from tachiai.bots import Choice, Context
from tachiai_lab.seats.game_loop import read_answer
from tachiai_lab.seats.isolation import AuthorsPlayer, isolated_player
from tachiai_lab.seats.players import Fault, Prompt
from tachiai_shared.games import Json
from tachiai_shared.games.errors import GameError
from tachiai_shared.games.registry import GAMES


class MatchBots:
    """Raises `Fault` where the bot fails, and `InvalidInput` where it cannot be started.

    Threads may call it at once, one for each match. `context.match` tells the matches apart.
    """

    #: For one answer where no clock runs.
    MOVE_TIME: Final = 60.0

    def __init__(self, spec: str) -> None:
        self._spec = spec
        self._lock = Lock()
        self._playing: dict[str, AuthorsPlayer] = {}
        self._thinking: set[AuthorsPlayer] = set()
        #: Those that were loaded before the bot's file changed.
        self._outdated: set[AuthorsPlayer] = set()
        self._released: deque[str] = deque(maxlen=1000)
        # One is started now, so that a bot that cannot start is found before it has a match.
        self._idle = [isolated_player(spec, self.MOVE_TIME)]
        self._idle[0].prepare()

    def __call__(self, view: Json, legal_actions: list[Json], context: Context) -> Choice:
        match, clock = context.match or "", context.seconds_left
        with self._player(match, context) as player:
            try:
                answer = player.choose(
                    Prompt(view, legal_actions, lambda: context.events, match, clock)
                )
            except GameError as error:
                # The game failed only in the bot's own trials, and the match itself goes on.
                raise Fault("raised", str(error)) from None
        # Only the server may have the game, and then it checks the answer alone.
        game = GAMES.get(view["game"])
        return read_answer(game, answer) if game else cast("Choice", answer)

    def release(self, match: str) -> None:
        """That match is over. A call that still waits for its answer raises `Fault`."""
        with self._lock:
            self._released.append(match)
            if (player := self._playing.pop(match, None)) is None:
                return
            if player in self._thinking:
                player.interrupt()
                return
        player.forget()
        with self._lock:
            if player not in self._outdated:
                self._idle.append(player)
                return
            self._outdated.remove(player)
        player.close()

    def reload(self) -> None:
        """Matches that have not yet asked the bot will load it anew."""
        with self._lock:
            self._outdated = set(self._playing.values())
            idle, self._idle = self._idle, []
        for player in idle:
            player.close(politely=True)

    def close(self) -> None:
        self.reload()
        for match in list(self._playing):
            self.release(match)

    @contextmanager
    def _player(self, match: str, context: Context) -> Iterator[AuthorsPlayer]:
        with self._lock:
            if match in self._released:
                raise Fault("exited", "The match is over.")
            if is_new := match not in self._playing:
                self._playing[match] = (
                    self._idle.pop() if self._idle else isolated_player(self._spec, self.MOVE_TIME)
                )
            player = self._playing[match]
            self._thinking.add(player)
        try:
            if is_new:
                player.begin(f"{context.rng.getrandbits(64):x}")
            yield player
        finally:
            with self._lock:
                self._thinking.remove(player)
                released = self._playing.get(match) is not player
            if released:
                player.close()
