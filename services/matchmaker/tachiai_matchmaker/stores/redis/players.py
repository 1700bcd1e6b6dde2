"""Players: a copy of each account that is in use, and what it has going on.

The hash's fields `card` and `standing` hold the player and its account's status.
"""

from collections.abc import Iterable
from typing import Any, NamedTuple

import orjson

from tachiai_matchmaker.model.challenge import Challenge
from tachiai_matchmaker.model.match import Player, Summary
from tachiai_matchmaker.model.ticket import Ticket
from tachiai_matchmaker.stores.redis.challenges import read_challenge
from tachiai_matchmaker.stores.redis.match_format import read_summary
from tachiai_matchmaker.stores.redis.scripts import Store, key, text
from tachiai_matchmaker.stores.redis.tickets import read_ticket


class TokenHolder(NamedTuple):
    player: Player
    #: `active`, `banned` or `deleted`.
    status: str


class Activity(NamedTuple):
    version: int
    ticket: Ticket | None
    #: With its tables.
    challenges: list[Challenge]
    matches: list[Summary]


class Players(Store):
    def holder_of(self, player_id: str, token_hash: str) -> TokenHolder | None:
        """None if Redis does not know the token, which SQL may."""
        fields = ["card", "standing", token_field(token_hash)]
        return _holder(self._redis.hmget(key("player", player_id), fields))

    def remember(self, player: Player, status: str, token_hash: str) -> TokenHolder | None:
        """Copy an account from SQL. Returns None if the token was revoked meanwhile."""
        arguments = (player.id, orjson.dumps(player), status, token_field(token_hash))
        return _holder(self._run("player_remember", *arguments))

    def revoke(self, player_id: str, token_hashes: Iterable[str]) -> None:
        self._run("player_revoke", player_id, *map(token_field, token_hashes))

    def set_status(self, player_id: str, status: str) -> list[str]:
        """Any but `active` ends all that it has going on. Returns the ids of its matches."""
        return [id.decode() for id in self._run("player_status", player_id, status)]

    def activity(self, player_id: str, renew: bool = False) -> Activity:
        """With `renew`, asking keeps the player's ticket alive."""
        version, ticket, challenges, matches = self._run("player_activity", player_id, int(renew))
        return Activity(
            version,
            ticket and read_ticket(ticket),
            [read_challenge(self._redis, reply) for reply in challenges],
            [read_summary(reply) for reply in matches],
        )

    def tell(self, player_ids: Iterable[str], subject: str) -> None:
        """Give them a new version of `/v1/me`, and wake their streams with that subject."""
        self._run("player_tell", subject, *player_ids)

    def count_sign_up(self, who: str, quota: int, seconds: int) -> int | None:
        """Past the quota, returns the seconds until the count starts again."""
        wait: int | None = self._run("sign_up_count", who, quota, seconds)
        return wait

    def last_opponent(self, player_id: str) -> str | None:
        return text(self._redis.hget(key("player", player_id), "last_opponent"))


def _holder(reply: list[Any]) -> TokenHolder | None:
    player, status, _token = reply
    return TokenHolder(Player(**orjson.loads(player)), status.decode()) if all(reply) else None


def token_field(token_hash: str) -> str:
    return f"token:{token_hash}"
