"""A player's side of the HTTP API. Answers are the API's own JSON."""

import re
import secrets
from collections.abc import Callable, Mapping
from contextlib import suppress
from random import Random
from typing import Any, Self
from urllib.parse import parse_qsl, quote

from tachiai._connection import Connection
from tachiai.bots import Choice, Context, with_context
from tachiai.errors import ApiError
from tachiai_shared.games import Json

#: Seconds that one waiting request is held: under a ticket's life, and under proxies' timeouts.
WAIT = 20
#: Refusals of an action that mean only that the match has moved on.
OVERTAKEN = ("stale_version", "match_over", "not_your_turn")


class Client:
    """One player on one server.

    A request that fails for a passing reason is sent again, safely, for up to `patience` seconds.
    `timeout` is how long one answer may take, and `headers` go with every request.
    """

    def __init__(
        self,
        url: str,
        token: str | None = None,
        *,
        patience: float = 600,
        timeout: float = 10,
        headers: Mapping[str, str] | None = None,
    ) -> None:
        self._connection = Connection(url, patience, timeout, headers)
        self.url = self._connection.url
        self.token = token

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        self._connection.close()

    def request(self, method: str, path: str, body: Json | None = None, **query: Any) -> Json:
        """Call any route. A query parameter that is None is left out."""
        method = method.upper()
        headers = self._authorization()
        if method == "POST":
            headers["Idempotency-Key"] = secrets.token_hex(16)
        path, query = _split(path, query)
        # These two show a token once, so a repeat could not bring the lost answer back.
        repeatable = method != "POST" or path not in ("/v1/players", "/v1/me/tokens")
        return self._connection.send(method, path, body, query, headers, repeatable)

    def register(self, name: str, *, bot: bool = False) -> Json:
        """Sign up, and act as that player from now on. Keep `token`: it is shown only once."""
        player = self.request("POST", "/v1/players", {"name": name, "bot": bot})
        self.token = player["token"]
        return player

    def me(self, *, after: int | None = None, wait: int | None = None) -> Json:
        """The player, with its ratings, ticket, challenges and live matches."""
        return self.request("GET", "/v1/me", after=after, wait=wait)

    def find_match(
        self,
        game: str,
        *,
        clock: str = "rapid",
        bot_after: float | None = 20,
        humans_only: bool = False,
    ) -> Json:
        """Queue until a ranked match is found. Ctrl-C leaves the queue."""
        terms = {"game": game, "clock": clock, "bot_after": bot_after, "humans_only": humans_only}
        while True:
            ticket = self._follow(self.request("POST", "/v1/tickets", terms))
            if ticket["status"] == "matched":
                return self.match(ticket["match"])
            if ticket["status"] == "cancelled":
                raise ApiError("cancelled", "The ticket was cancelled from elsewhere.")

    def practice(
        self,
        game: str,
        bot: str,
        *,
        ruleset: str | Json | None = None,
        clock: str | Json | None = None,
    ) -> Json:
        """Start an unrated match against a house bot."""
        terms = {"game": game, "bot": bot, "ruleset": ruleset, "clock": clock}
        return self.request("POST", "/v1/matches", _given(terms))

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
        try:
            return self.request("POST", _match_path(id, "/resign"))
        except ApiError as error:
            if error.code != "match_over":
                raise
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

    def play(
        self,
        game: str,
        choose: Callable[..., Choice],
        *,
        clock: str = "rapid",
        bot_after: float | None = 20,
        humans_only: bool = False,
        seed: str | None = None,
    ) -> Json:
        """Queue, let the bot play to the end, and return the match."""
        match = self.find_match(game, clock=clock, bot_after=bot_after, humans_only=humans_only)
        return self.play_match(match["id"], choose, seed=seed)

    def play_match(
        self, id: str, choose: Callable[..., Choice], *, seed: str | None = None
    ) -> Json:
        """Let the bot play one of this player's matches, from wherever it stands to the end."""
        bot, rng = with_context(choose), Random(seed)
        match = self.match(id)
        if match["seat"] is None:
            raise ApiError("forbidden", f"This token has no seat in match {id}.")
        while match["status"] == "live":
            if match["to_move"] != match["seat"]:
                match = self.match(id, after=match["version"], wait=WAIT)
                continue
            context = Context(rng, match["clock"]["remaining"][match["seat"]])
            choice = bot(match["view"], match["legal_actions"], context)
            try:
                match = self.act(match, choice)
            except ApiError as error:
                if error.code not in OVERTAKEN:
                    raise
                match = self.match(id)
        return match

    def _follow(self, ticket: Json) -> Json:
        """The ticket once it waits no more."""
        path = f"/v1/tickets/{ticket['id']}"
        try:
            while ticket["status"] == "waiting":
                ticket = self.request("GET", path, wait=WAIT)
        except KeyboardInterrupt:
            with suppress(ApiError), Client(self.url, self.token, patience=0, timeout=2) as hasty:
                hasty.request("DELETE", path)
            raise
        except ApiError as error:
            if error.code != "not_found":
                raise
            return {**ticket, "status": "expired"}
        return ticket

    def _authorization(self) -> dict[str, str]:
        if self.token is None:
            return {}
        token = self.token.strip()
        if not re.fullmatch(r"[!-~]+", token):
            raise ApiError("unauthorized", "That is no token: copy it again, whole and by itself.")
        return {"Authorization": f"Bearer {token}"}


def _match_path(id: str, rest: str = "") -> str:
    return f"/v1/matches/{quote(id, safe='')}{rest}"


def _given(fields: Json) -> Json:
    return {name: value for name, value in fields.items() if value is not None}


def _split(path: str, query: Json) -> tuple[str, Json]:
    """A path on this server and no other, and all the query's parameters."""
    path, _, written = path.partition("?")
    return "/" + path.lstrip("/"), {**dict(parse_qsl(written)), **_given(query)}
