"""Challenges, while they are open and for a while after.

Only a table's hash has `seats`. Two seats are stored as the offer's `opponent` and, once that has
accepted, as `taker`. Release 0.3 reads and writes the same, so both can serve during an update.
"""

from dataclasses import replace
from typing import Any, Final

import orjson

from tachiai_matchmaker.model.challenge import Challenge
from tachiai_matchmaker.model.deals import Deal
from tachiai_matchmaker.model.link import PRESENT_FOR_MS
from tachiai_matchmaker.model.match import Clock, Player, Summary, Via
from tachiai_matchmaker.model.seating import Seating, TableSeat, named_by
from tachiai_matchmaker.stores.redis import Quotas, Room
from tachiai_matchmaker.stores.redis.match_format import custom_ruleset, deal_argument, read_summary
from tachiai_matchmaker.stores.redis.scripts import Store, key, text
from tachiai_shared.games import Json

#: These are stored as one text, as they are when it opens.
_OFFER: Final = (
    *("id", "game", "clock", "rematch_of", "challenger"),
    *("opponent", "by_link", "first_seats", "created_at", "link"),
)


class Challenges(Store):
    def open(
        self, challenge: Challenge, life_ms: int, quotas: Quotas, room: Room | None
    ) -> tuple[Challenge, bool]:
        """Returns the challenge of that id, and whether this call made it. May raise `Refused`.

        A link's visitor gets the challenge in which it waits already or, if it wants other
        visitors, the one in which they wait.
        """
        offer = {name: getattr(challenge, name) for name in _OFFER}
        custom = challenge.ruleset if challenge.ruleset.startswith(b"{") else b""
        offer["ruleset"] = None if custom else orjson.Fragment(challenge.ruleset)
        outcome, (reply,) = self._request(
            "challenge_open",
            challenge.id,
            challenge.challenger.id,
            orjson.dumps(challenge.seats),
            orjson.dumps(offer),
            life_ms,
            int(challenge.rematch_of is not None),
            custom,
            orjson.dumps(quotas),
            orjson.dumps(room) if room else "",
            challenge.link.id if challenge.link else "",
            PRESENT_FOR_MS if challenge.is_for_visitors and challenge.by_link else "",
        )
        return self._read(reply) or challenge, outcome == "created"

    def find(
        self, id: str, reader_id: str | None = None, has_hung_up: bool = False
    ) -> Challenge | None:
        """Also notes whether the reader is still there, if it is a visitor who waits in it."""
        return self._read(self._run("challenge_read", id, reader_id or "", int(has_hung_up)))

    def close_link(self, link_id: str) -> None:
        """Cancels the wait of a link's visitors, and refuses its later challenges."""
        self._run("link_close", link_id)

    def close(self, id: str, status: str, reason: str | None = None) -> Challenge | None:
        """Returns the challenge, which has that status if it was open."""
        return self._read(self._run("challenge_close", id, status, reason or ""))

    def reseat(
        self,
        offer: Challenge,
        seats: Seating,
        asker: Player,
        deal: Deal | None,
        quotas: Quotas,
        alias: str | None = None,
    ) -> tuple[Challenge, Summary | None] | None:
        """Changes an open one's seats and, given a deal, starts its match. May raise `Refused`.

        Returns the challenge and the match, or None if it has changed since it was read.
        For a while, opening a challenge whose id is `alias` then gives this one.
        """
        outcome, replies = self._request(
            "challenge_seat",
            offer.id,
            offer.version - 1,
            orjson.dumps(seats),
            asker.id,
            deal_argument(deal) if deal else "",
            orjson.dumps(quotas),
            alias or "",
        )
        if outcome == "overtaken":
            return None
        return read_challenge(self._redis, replies[0]), read_summary(replies[1]) if deal else None

    def _read(self, reply: list[Any] | None) -> Challenge | None:
        """Leaves out the names of deleted accounts, which only a closed challenge can hold."""
        challenge = None if reply is None else read_challenge(self._redis, reply)
        if challenge and challenge.status != "open":
            challenge.challenger = self._as_now(challenge.challenger)
            challenge.seats = tuple(
                replace(seat, player=seat.player and self._as_now(seat.player))
                for seat in challenge.seats
            )
            if link := challenge.link:
                challenge.link = replace(link, owner=self._as_now(link.owner))
        return challenge

    def _as_now(self, player: Player) -> Player:
        is_deleted = self._redis.exists(key("deleted", player.id))
        return replace(player, name=None) if is_deleted else player


def read_challenge(redis: Any, reply: list[Any]) -> Challenge:
    offer, status, match, taker, reason, changes, table, custom = orjson.loads(reply[0]), *reply[1:]
    host, named = Player(**offer["challenger"]), offer["opponent"] and Player(**offer["opponent"])
    guest = TableSeat(Player(**orjson.loads(taker)), True, bool(named)) if taker else None
    two_seats = named_by(host, host), guest or named_by(host, named)
    return Challenge(
        offer["id"],
        offer["game"],
        (custom and custom_ruleset(redis, custom)) or orjson.dumps(offer["ruleset"]),
        Clock(**offer["clock"]),
        offer["rematch_of"],
        host,
        tuple(map(_read_seat, orjson.loads(table))) if table else two_seats,
        offer.get("first_seats") or [host.id, named and named.id],
        offer["created_at"],
        status.decode(),
        text(match),
        text(reason),
        version=1 + int(changes) + (status != b"open"),
        link=Via.from_json(offer.get("link")),
    )


def _read_seat(seat: Json) -> TableSeat:
    return TableSeat(seat["player"] and Player(**seat["player"]), seat["accepted"], seat["invited"])
