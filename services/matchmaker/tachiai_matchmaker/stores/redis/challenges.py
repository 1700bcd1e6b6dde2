"""Challenges, while they are open and for a while after."""

from dataclasses import replace
from typing import Any, Final

import orjson

from tachiai_matchmaker.model.challenge import Challenge
from tachiai_matchmaker.model.dealing import Deal
from tachiai_matchmaker.model.match import Clock, Player, Summary
from tachiai_matchmaker.model.seating import Seating, TableSeat
from tachiai_matchmaker.stores.redis import Quotas, Room
from tachiai_matchmaker.stores.redis.match_format import custom_ruleset, deal_argument, read_summary
from tachiai_matchmaker.stores.redis.scripts import Store, key, text
from tachiai_shared.games import Json

#: The fields that never change, which are stored as one text.
_OFFER: Final = (
    *("id", "game", "ruleset", "clock", "rematch_of"),
    *("challenger", "opponent", "by_link", "created_at"),
)


class Challenges(Store):
    def open(
        self, challenge: Challenge, life_ms: int, quotas: Quotas, room: Room | None
    ) -> tuple[Challenge, bool]:
        """The challenge of that id, and whether this call made it. May raise `Refused`."""
        opponent, seats = challenge.opponent, challenge.seats
        offer = {name: getattr(challenge, name) for name in _OFFER}
        custom = challenge.ruleset if challenge.ruleset.startswith(b"{") else b""
        offer["ruleset"] = None if custom else orjson.Fragment(challenge.ruleset)
        outcome, (reply,) = self._request(
            "challenge_open",
            challenge.id,
            challenge.challenger.id,
            opponent.id if opponent and not opponent.house_bot else "",
            orjson.dumps(offer | {"first_seats": challenge.first_seats} if seats else offer),
            life_ms,
            int(challenge.rematch_of is not None),
            custom,
            orjson.dumps(quotas),
            orjson.dumps(seats) if seats else "",
            orjson.dumps(room) if room else "",
        )
        return self._read(reply) or challenge, outcome == "created"

    def find(self, id: str) -> Challenge | None:
        return self._read(self._run("challenge_read", id))

    def close(self, id: str, status: str, reason: str | None = None) -> Challenge | None:
        """The challenge, which has that status if it was open."""
        return self._read(self._run("challenge_close", id, status, reason or ""))

    def accept(self, id: str, taker: Player, deal: Deal, quota: int) -> Summary | None:
        """Start its match. Returns None if it is no longer open, and may raise `Refused`."""
        arguments = (id, taker.id, orjson.dumps(taker), deal_argument(deal), quota)
        outcome, reply = self._request("challenge_accept", *arguments)
        return read_summary(reply[0]) if outcome == "created" else None

    def reseat(
        self, table: Challenge, seats: Seating, asker: Player, deal: Deal | None, quotas: Quotas
    ) -> tuple[Challenge, Summary | None] | None:
        """Change an open table's seats and, given a deal, start its match. May raise `Refused`.

        Returns the table and the match, or None if the table has changed since it was read.
        """
        outcome, replies = self._request(
            "table_change",
            table.id,
            table.version - 1,
            orjson.dumps(seats),
            asker.id,
            deal_argument(deal) if deal else "",
            orjson.dumps(quotas),
        )
        if outcome == "overtaken":
            return None
        summary = read_summary(replies[1]) if deal else None
        return read_challenge(self._redis, replies[0]), summary

    def _read(self, reply: list[Any] | None) -> Challenge | None:
        """Without the names of deleted accounts, which only a closed challenge can hold."""
        challenge = None if reply is None else read_challenge(self._redis, reply)
        if challenge and challenge.status != "open":
            challenge.challenger = self._as_now(challenge.challenger)
            challenge.opponent = challenge.opponent and self._as_now(challenge.opponent)
            challenge.seats = challenge.seats and tuple(
                replace(seat, player=seat.player and self._as_now(seat.player))
                for seat in challenge.seats
            )
        return challenge

    def _as_now(self, player: Player) -> Player:
        is_deleted = self._redis.exists(key("deleted", player.id))
        return replace(player, name=None) if is_deleted else player


def read_challenge(redis: Any, reply: list[Any]) -> Challenge:
    offer, status, match, taker, reason, changes, seats, custom = orjson.loads(reply[0]), *reply[1:]
    opponent = orjson.loads(taker) if taker else offer["opponent"]
    offer |= {
        "ruleset": custom_ruleset(redis, custom) if custom else orjson.dumps(offer["ruleset"]),
        "clock": Clock(**offer["clock"]),
        "challenger": Player(**offer["challenger"]),
        "opponent": opponent and Player(**opponent),
    }
    challenge = Challenge(
        **{name: offer[name] for name in _OFFER},
        status=status.decode(),
        match=text(match),
        decline_reason=text(reason),
        version=1 + int(changes) + (status != b"open"),
    )
    if seats:
        challenge.seats = tuple(map(_read_seat, orjson.loads(seats)))
        challenge.first_seats = offer["first_seats"]
        challenge.by_link = any(seat.player is None for seat in challenge.seats)
    return challenge


def _read_seat(seat: Json) -> TableSeat:
    return TableSeat(seat["player"] and Player(**seat["player"]), seat["accepted"], seat["invited"])
