"""Who is online. Each process collects its callers, and writes them down twice a second."""

from itertools import islice
from typing import Final

from tachiai_matchmaker.model.match import Player
from tachiai_matchmaker.model.names import name_key
from tachiai_matchmaker.stores.redis.scripts import Store, key
from tachiai_shared.storage.redis import Client

#: A second over the longest `?wait=`, so that a client that polls stays online.
_WITHIN_MS: Final = 31_000
_BATCH: Final = 1000


class Presence(Store):
    def __init__(self, redis: Client) -> None:
        super().__init__(redis)
        self._seen: dict[str, Player] = {}

    def note(self, player: Player) -> None:
        self._seen[player.id] = player

    def flush(self) -> None:
        seen, self._seen = self._seen, {}
        for bot in (False, True):
            members = iter([_member(player) for player in list(seen.values()) if player.bot == bot])
            while True:
                batch = list(islice(members, _BATCH))
                self._run("presence_note", _kind(bot), _WITHIN_MS, *batch)
                if len(batch) < _BATCH:
                    break

    def is_online(self, player: Player) -> bool:
        if player.house_bot or player.id in self._seen:
            return True
        return self._redis.zscore(key("seen", _kind(player.bot)), _member(player)) is not None

    def online(self, bot: bool | None, after: str, count: int) -> list[tuple[str, str]]:
        """The name keys and ids of the first so many, in order of name, after that name key."""
        members = [
            member.decode()
            for one in ((False, True) if bot is None else (bot,))
            for member in self._redis.zrangebylex(
                key("online", _kind(one)), f"({after}!", "+", 0, count
            )
        ]
        return [(name, id) for name, id in map(str.split, sorted(members)[:count])]


def _kind(bot: bool) -> str:
    return "bots" if bot else "people"


def _member(player: Player) -> str:
    return f"{name_key(player.name or '')} {player.id}"
