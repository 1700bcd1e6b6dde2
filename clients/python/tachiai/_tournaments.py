"""The tournaments' routes as methods. Each returns the tournament."""

from datetime import datetime
from typing import Any
from urllib.parse import quote

from tachiai._connection import Connection, given
from tachiai_shared.games import Json


class Tournaments(Connection):
    """The part of `Client` for a tournament's players and its organiser."""

    def create_tournament(self, name: str, game: str, system: str = "swiss", **terms: Any) -> Json:
        """`terms` are the API's other fields. `starts_at` may be a `datetime`."""
        asked = {"name": name, "game": game, "system": system} | given(terms)
        return self.request("POST", "/v1/tournaments", _with_times(asked))

    def tournament(
        self,
        id: str,
        *,
        player: str | None = None,
        round: int | None = None,
        after: int | None = None,
        wait: int | None = None,
    ) -> Json:
        """With `player`, its `card` has that entrant's rounds and how its tie-breaks add up."""
        return self.request("GET", _path(id), player=player, round=round, after=after, wait=wait)

    def join_tournament(self, id: str, *, concurrency: int | None = None) -> Json:
        """Joins, comes back after being absent, or takes back `sit_out`."""
        return self.request("POST", _path(id, "join"), given({"concurrency": concurrency}))

    def leave_tournament(self, id: str, *, reason: str | None = None) -> Json:
        """Withdraws or declines, for this run and the later ones."""
        return self.request("POST", _path(id, "leave"), given({"reason": reason}))

    def sit_out(self, id: str) -> Json:
        """Misses the next round of a Swiss, and is then back in."""
        return self.request("POST", _path(id, "leave"), {"rounds": 1})

    def start_tournament(self, id: str) -> Json:
        return self.request("POST", _path(id, "start"))

    def edit_tournament(self, id: str, **changes: Any) -> Json:
        """Sets `name`, `starts_at` (None: by hand), `rounds`, `open` or `break_seconds`."""
        return self.request("PATCH", _path(id), _with_times(changes))

    def pause_tournament(self, id: str) -> Json:
        return self.edit_tournament(id, paused=True)

    def resume_tournament(self, id: str) -> Json:
        return self.edit_tournament(id, paused=False)

    def invite_entrant(self, id: str, name: str) -> Json:
        """Invites a player, again if need be, or brings back one who is absent or was removed."""
        return self.request("POST", _path(id, "entrants"), {"name": name})

    def remove_entrant(self, id: str, name: str) -> Json:
        return self.request("DELETE", _path(id, "entrants", name))

    def cancel_tournament(self, id: str) -> Json:
        return self.request("DELETE", _path(id))


def _path(*parts: str) -> str:
    # Unescaped, the name `..` would turn a removal into cancelling the tournament.
    escaped = (quote(part, safe="").replace(".", "%2E") or "-" for part in parts)
    return "/".join(["/v1/tournaments", *escaped])


def _with_times(fields: Json) -> Json:
    return {
        name: value.astimezone().isoformat() if isinstance(value, datetime) else value
        for name, value in fields.items()
    }
