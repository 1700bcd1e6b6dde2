"""The routes of the HTTP API as methods. Answers are the API's own JSON."""

import json
from collections.abc import Generator, Iterator, Sequence
from contextlib import closing
from datetime import datetime
from typing import Any
from urllib.parse import quote

from tachiai._accounts import Accounts
from tachiai._connection import given
from tachiai._endings import Endings
from tachiai._streams import AccountStream
from tachiai._tournaments import Tournaments
from tachiai.bots import Choice
from tachiai.errors import ignoring
from tachiai_shared.games import Json
from tachiai_shared.games.reading import read_object

#: Seconds that one waiting request is held: under a ticket's life, and under proxies' timeouts.
WAIT = 20


class Api(Accounts, Tournaments):
    """The part of `Client` that only makes requests."""

    def me(self, *, after: int | None = None, wait: int | None = None) -> Json:
        """The player, with its ratings, ticket, challenges, tables, matches and tournaments."""
        return self.request("GET", "/v1/me", after=after, wait=wait)

    def set_bot_version(self, version: str | None) -> Json:
        """Matches that start from now on remember this version. Returns the player."""
        return self.request("PATCH", "/v1/me", {"bot_version": version})

    def stream(self) -> Generator[Json, None, None]:
        """The account's events, without end.

        After a lost connection it connects again, and first yields the endings that it missed.
        """
        endings = Endings(self._ended_since, self.match)
        with closing(self._account_stream().events(endings.missed)) as events:
            yield from filter(endings.is_news, events)

    def practice(
        self,
        game: str,
        bot: str,
        *,
        ruleset: str | Json | None = None,
        clock: str | Json | None = None,
    ) -> Json:
        """Start an unrated match in which a house bot has every other seat."""
        terms = {"game": game, "bot": bot, "ruleset": ruleset, "clock": clock}
        return self.request("POST", "/v1/matches", given(terms))

    def challenge(
        self,
        game: str,
        opponent: str | None = None,
        *,
        seats: Sequence[str | None] | None = None,
        ruleset: str | Json | None = None,
        clock: str | Json | None = None,
    ) -> Json:
        """Offer an unrated match to that player, or to whoever is given the challenge's id.

        For a game of more than two it is a table, with a name or None for each of its `seats`.
        """
        terms = {"game": game, "opponent": opponent, "ruleset": ruleset, "clock": clock}
        return self.request("POST", "/v1/challenges", given(terms | {"seats": seats}))

    def rematch(self, id: str) -> Json:
        """Offer or accept a rematch of that match. Returns the challenge."""
        return self.request("POST", _match_path(id, "/rematch"))

    def wait_for_answer(self, id: str) -> Json:
        """The challenge, once it is open no more."""
        while (found := self.request("GET", _challenge_path(id), wait=WAIT))["status"] == "open":
            pass
        return found

    def accept(self, id: str, *, seat: int | None = None) -> Json:
        """Accept a challenge, and return it. Its `match` is None until a whole table has."""
        return self.request("POST", _challenge_path(id, "/accept"), given({"seat": seat}))

    def leave_table(self, id: str) -> Json:
        return self.request("POST", _challenge_path(id, "/leave"))

    def give_seat(self, id: str, player: str, *, seat: int | None = None) -> Json:
        """As a table's host, invite a player. A house bot with no `seat` takes all free ones."""
        guest = given({"player": player, "seat": seat})
        return self.request("POST", _challenge_path(id, "/seats"), guest)

    def free_seat(self, id: str, seat: int) -> Json:
        return self.request("DELETE", _challenge_path(id, f"/seats/{seat:d}"))

    def decline(self, id: str, reason: str | None = None) -> Json:
        return self.request("POST", _challenge_path(id, "/decline"), given({"reason": reason}))

    def cancel_challenge(self, id: str) -> Json:
        return self.request("DELETE", _challenge_path(id))

    def match(self, id: str, *, after: int | None = None, wait: int | None = None) -> Json:
        """The match; with `wait`, as soon as its version is past `after`."""
        return self.request("GET", _match_path(id), after=after, wait=wait)

    def act(self, match: Json, actions: Choice) -> Json:
        """Answer that version of the match with one action, or several of one decision."""
        listed = actions if isinstance(actions, (list, tuple)) else [actions]
        body = {"version": match["version"], "actions": listed}
        return self.request("POST", _match_path(match["id"], "/actions"), body)

    def resign(self, id: str) -> Json:
        """The match, now over: by this resignation, unless it had already ended."""
        with ignoring("match_over"):
            return self.request("POST", _match_path(id, "/resign"))
        return self.match(id)

    def events(self, id: str, *, after: int | None = None) -> list[Json]:
        """The match's events whose `seq` is past `after`, oldest first."""
        events: list[Json] = []
        while True:
            page = self.request("GET", _match_path(id, "/events"), after=after)
            events += page["items"]
            if not (page["next"] and page["items"]):
                return events
            after = events[-1]["seq"]

    def record(self, id: str) -> Json:
        """All that is needed to replay a match that is over."""
        return self.request("GET", _match_path(id, "/record"))

    def matches(self, **filters: Any) -> Iterator[Json]:
        """The summary of each match that fits the filters, the latest first."""
        return self._items("/v1/matches", **_filters(filters))

    def records(self, **filters: Any) -> Generator[Json, None, None]:
        """The record of each finished match that fits the filters, read as it comes."""
        with closing(self._open("/v1/records", _filters(filters), "application/x-ndjson")) as lines:
            yield from map(json.loads, lines)

    def _ended_since(self, time: datetime) -> Iterator[Json]:
        return self.matches(player=self.me()["name"], finished_since=time)

    def _account_stream(self) -> AccountStream:
        return AccountStream(lambda: self._open("/v1/me/events", {}, "text/event-stream"))


def _match_path(id: str, rest: str = "") -> str:
    return f"/v1/matches/{quote(id, safe='')}{rest}"


def _challenge_path(id: str, rest: str = "") -> str:
    return f"/v1/challenges/{quote(id, safe='')}{rest}"


def _filters(filters: Json) -> Json:
    """The server passes over a parameter that it does not know, so a slip is refused here."""
    known = (
        "player",
        "opponent",
        "game",
        "status",
        "rated",
        "since",
        "finished_since",
        "tournament",
    )
    return {
        name: value.astimezone().isoformat() if isinstance(value, datetime) else value
        for name, value in given(read_object(filters, "", (), known)).items()
    }
