"""The players that one worker of the local pool keeps, from chunk to chunk."""

from collections.abc import Mapping
from typing import Final

from tachiai_lab.seats.isolation import AuthorsPlayer, isolated_player
from tachiai_lab.seats.players import Contestant, Fault, HousePlayer, Prompt
from tachiai_shared.games import InvalidInput
from tachiai_shared.house import HOUSE_BOTS

#: Each may hold a process, and a league may have a hundred bots.
MAX_PLAYERS: Final = 8


class LocalSeating:
    """A `Seating`. A league gives `specs`: by name, its bots, which are known to load."""

    def __init__(self, move_time: float, specs: Mapping[str, str] | None) -> None:
        self._move_time, self._specs = move_time, specs
        #: The one that was last asked for comes last.
        self._players: dict[tuple[str, int], AuthorsPlayer] = {}

    def __call__(self, bot: str, game: str, number: int) -> Contestant:
        spec = self._specs[bot] if self._specs else bot
        if spec in HOUSE_BOTS:
            return HousePlayer(spec, game)
        player = self._players.pop((bot, number), None) or isolated_player(spec, self._move_time)
        self._players[bot, number] = player
        if len(self._players) > MAX_PLAYERS:
            self._players.pop(next(iter(self._players))).close()
        return _Admitted(player) if self._specs else player

    def close(self) -> None:
        while self._players:
            self._players.popitem()[1].close()


class _Admitted:
    """A bot that has loaded before. If it no longer does, it forfeits, and the others play on."""

    def __init__(self, player: AuthorsPlayer) -> None:
        self._player = player
        self._error: InvalidInput | None = None

    def begin(self, seed: str) -> None:
        try:
            self._error = None
            self._player.begin(seed)
        except InvalidInput as error:
            self._error = error

    def choose(self, prompt: Prompt) -> object:
        try:
            if self._error:
                raise self._error
            return self._player.choose(prompt)
        except InvalidInput as error:
            raise Fault("exited", f"It no longer loads. {error.message}") from None

    def forget(self) -> None:
        self._player.forget()
