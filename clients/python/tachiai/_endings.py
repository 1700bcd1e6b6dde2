"""Finds the matches that ended while an account's stream was cut off."""

from collections.abc import Callable, Iterable, Iterator
from datetime import datetime, timedelta

from tachiai._streams import Lines
from tachiai_shared.games import Json

#: A stream tells endings only roughly in their order, so this much is asked for again.
_OVERLAP = timedelta(minutes=1)


class Endings:
    """All times are the server's, so a wrong clock here loses nothing."""

    def __init__(
        self, ended_since: Callable[[datetime], Iterable[Json]], fetch: Callable[[str], Json]
    ) -> None:
        self._ended_since, self._fetch = ended_since, fetch
        #: Every ending before this has been told, or came before the stream.
        self._since: datetime | None = None
        #: The later ones that have been told, by match.
        self._told: dict[str, datetime] = {}

    def missed(self, lines: Lines) -> Iterator[Json]:
        """Yields a `match_over` for each ending that the last connection left untold."""
        if self._since is None:
            self._since = lines.opened_at
            return
        for summary in sorted(self._ended_since(self._since), key=lambda it: it["finished_at"]):
            if summary["id"] not in self._told:
                yield {"type": "match_over", "match": self._fetch(summary["id"])}

    def is_news(self, event: Json) -> bool:
        """Notes an event of either kind, and returns False for an ending that it has had."""
        if event["type"] != "match_over":
            return True
        match, ended = event["match"], datetime.fromisoformat(event["match"]["finished_at"])
        if self._told.get(match["id"]) == ended:
            return False
        self._since = since = max(self._since or ended, ended - _OVERLAP)
        self._told = {id: at for id, at in self._told.items() if at >= since} | {match["id"]: ended}
        return True
