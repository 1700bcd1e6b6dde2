"""Which matches a list asks for."""

from dataclasses import dataclass
from typing import Final, NamedTuple

from tachiai_matchmaker.model.match import Summary

STATUSES: Final = ("live", "finished", "aborted")


@dataclass(frozen=True)
class Search:
    games: tuple[str, ...]
    statuses: tuple[str, ...] = STATUSES
    player_id: str | None = None
    reader_id: str | None = None
    opponent_id: str | None = None
    rated: bool | None = None
    since_us: int = 0
    tournament: str | None = None
    finished_since_ms: int | None = None

    @property
    def is_own(self) -> bool:
        return self.player_id is not None and self.player_id == self.reader_id

    @property
    def with_private(self) -> bool:
        """A custom, taken-up or link's match is listed only for its players and its tournament."""
        return self.is_own or self.tournament is not None

    def finds(self, summary: Summary) -> bool:
        terms, ended_since = summary.terms, self.finished_since_ms
        names_another = self.opponent_id or (self.player_id and not self.is_own)
        if names_another and summary.hides_players_from(terms.seat_of(self.reader_id)):
            return False
        return (
            (terms.is_listed or self.with_private)
            and terms.game in self.games
            and summary.status in self.statuses
            and self.rated in (None, summary.is_rated)
            and self.tournament in (None, terms.tournament)
            and summary.created_us >= self.since_us
            and (ended_since is None or (summary.finished_ms or -1) >= ended_since)
            and not (self.opponent_id and terms.taken_from)
            and (not self.player_id or terms.seat_of(self.player_id) is not None)
            and (
                not self.opponent_id or terms.are_opponents(self.player_id or "", self.opponent_id)
            )
        )


class Found(NamedTuple):
    """The newest matches that a search finds."""

    summaries: list[Summary]
    #: If the search gave up before it had enough, the creation stamp that it had reached.
    stopped_at_us: int = 0
