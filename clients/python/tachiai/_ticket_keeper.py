"""The ticket of a bot that is left running. An account has one, so its games take turns."""

import logging
from collections import deque
from math import inf
from time import monotonic

from tachiai._api import Api
from tachiai._terms import Terms
from tachiai.errors import GAME_FAILED, ApiError, ignoring
from tachiai_shared.games import Json

log = logging.getLogger("tachiai")

#: Where no house bot will come, a game that finds no opponent in this time gives way to the next.
_TURN_SECONDS = 60


class TicketKeeper:
    def __init__(self, client: Api, terms: Terms) -> None:
        self._client, self._terms = client, terms
        self._games = deque(terms.queued_games)
        self.ticket: Json | None = None
        self._joined = 0.0
        self._displaced = -inf

    def join(self) -> None:
        """Make sure of a ticket. It may be matched at once."""
        takes_turns = len(self._games) > 1 and self._terms.bot_after is None
        if self.ticket and takes_turns and monotonic() - self._joined > _TURN_SECONDS:
            self.leave()
        if self.ticket:
            return
        wish = {"clock": self._terms.clock, "bot_after": self._terms.bot_after}
        try:
            self.ticket = self._client.request(
                "POST", "/v1/tickets", wish | {"game": self._games[0]}
            )
        except ApiError as error:
            if error.code == GAME_FAILED:
                self._games.rotate(-1)
            if error.code != "already_queued":
                raise
            self._displace(error.problem["ticket"])
            return
        self._joined = monotonic()
        self._games.rotate(-1)

    def leave(self) -> None:
        """Cancel the ticket. If that is too late, it stays, with its match."""
        if self.ticket and self.ticket["status"] == "waiting":
            try:
                self._client.request("DELETE", f"/v1/tickets/{self.ticket['id']}")
                self.ticket = None
            except ApiError as error:
                if error.code not in ("already_matched", "not_found"):
                    raise
                self.ticket = error.problem.get("ticket")

    def hear(self, ticket: Json) -> None:
        if self.ticket and (self.ticket["id"], self.ticket["status"]) == (ticket["id"], "waiting"):
            self.ticket = ticket

    def refresh(self) -> None:
        """Asks the server about the ticket, and forgets one that the server has lost."""
        if self.ticket:
            with ignoring("not_found"):
                self.hear(self._client.request("GET", f"/v1/tickets/{self.ticket['id']}"))
                return
        self.ticket = None

    def _displace(self, ticket: Json) -> None:
        """Cancels a ticket that an earlier run left, since this run's stream would keep it alive.

        The ticket may be a running program's, so this happens once a turn, and the two alternate.
        """
        if monotonic() - self._displaced > _TURN_SECONDS:
            log.warning(
                "Cancelling this account's ticket for %s. An account has one ticket, so if "
                "another program is playing as it, give each its own name.",
                ticket["game"],
            )
            self.ticket, self._displaced = ticket, monotonic()
            self.leave()
