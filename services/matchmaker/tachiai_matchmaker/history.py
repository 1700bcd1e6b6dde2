"""Lists of matches, live and settled together.

They are ordered by creation, which never changes, so paging neither skips nor repeats a match
that ends meanwhile.
"""

from dataclasses import dataclass
from itertools import islice, product
from typing import Final

from sqlalchemy import select, union_all

from tachiai_matchmaker import archive, live
from tachiai_matchmaker.context import Context
from tachiai_matchmaker.match import Summary
from tachiai_matchmaker.scripts import key
from tachiai_matchmaker.tables import matches, seats
from tachiai_matchmaker.views import summary_json
from tachiai_shared.games import InvalidInput, Json

STATUSES: Final = ("live", "finished", "aborted")
_END_OF_TIME_US: Final = 2**53


@dataclass(frozen=True)
class Search:
    games: tuple[str, ...]
    statuses: tuple[str, ...] = STATUSES
    player_id: str | None = None
    #: Only a player's own history shows its matches on custom rulesets.
    reader_id: str | None = None

    @property
    def with_private(self) -> bool:
        return self.player_id is not None and self.player_id == self.reader_id

    def finds(self, summary: Summary) -> bool:
        visible = summary.terms.is_public or self.with_private
        return visible and summary.terms.game in self.games and summary.status in self.statuses


def page(context: Context, search: Search, limit: int, cursor: str | None = None) -> Json:
    before = _END_OF_TIME_US if cursor is None else _read_cursor(cursor)
    # Redis first: a match that is settled meanwhile is then found twice, rather than never.
    found = _in_redis(context, search, before, limit + 1)
    found += _in_sql(context, search, before, limit + 1)
    once = {summary.terms.id: summary for summary in found}
    newest = sorted(once.values(), key=lambda summary: -summary.created_us)
    return {
        "items": [summary_json(it, it.terms.seat_of(search.reader_id)) for it in newest[:limit]],
        "next": str(newest[limit - 1].created_us) if len(newest) > limit else None,
    }


def _read_cursor(cursor: str) -> int:
    if not (cursor.isascii() and cursor.isdigit() and int(cursor) <= _END_OF_TIME_US):
        raise InvalidInput("cursor", "Must be the `next` of an earlier page of this list.")
    return int(cursor)


def _in_redis(context: Context, search: Search, before: int, count: int) -> list[Summary]:
    if "live" not in search.statuses:
        return []
    if search.player_id is None:
        indexes = [key("listed", game) for game in search.games]
    else:
        indexes = [key("player", search.player_id, "matches")]
    return [
        summary
        for index in indexes
        for summary in islice(
            filter(search.finds, live.newest(context, index, before, count)), count
        )
    ]


def _in_sql(context: Context, search: Search, before: int, count: int) -> list[Summary]:
    """One index range for each game and status, so that no filter has to pass over rows."""
    table = matches if search.player_id is None else seats
    whose = {} if search.player_id is None else {"player_id": search.player_id}
    statuses = [status for status in search.statuses if status != "live"]
    publicity = (True, False) if search.with_private else (True,)
    ranges = [
        select(table.c.number, table.c.created_us)
        .filter_by(**whose, game=game, status=status, public=public)
        .where(table.c.created_us < before)
        .order_by(table.c.created_us.desc())
        .limit(count)
        .subquery()
        .select()
        for game, status, public in product(search.games, statuses, publicity)
    ]
    if not ranges:
        return []
    merged = union_all(*ranges).subquery()
    newest = select(merged.c.number).order_by(merged.c.created_us.desc()).limit(count)
    with context.engine.connect() as connection:
        return archive.summaries(connection, matches.c.number.in_(connection.scalars(newest).all()))
