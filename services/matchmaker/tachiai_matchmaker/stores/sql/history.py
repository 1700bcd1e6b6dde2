"""Searches among the settled matches."""

from itertools import permutations, product
from typing import Any, Final

from sqlalchemy import (
    BigInteger,
    ColumnElement,
    Connection,
    FromClause,
    Row,
    Select,
    literal_column,
    select,
    tuple_,
    union_all,
)

from tachiai_matchmaker.model.games import are_opposed
from tachiai_matchmaker.model.search import Found, Search
from tachiai_matchmaker.stores.sql import archive
from tachiai_matchmaker.stores.sql.tables import matches, seats
from tachiai_shared.games.registry import GAMES

#: A filter that no index covers looks at this many matches for one page.
_MOST_PASSED_OVER: Final = 2000
#: A game, and two of its seats that are on one side.
_PARTNERS: Final = [
    (game.id, seat, other)
    for game in GAMES.values()
    for seat, other in permutations(range(game.seats), 2)
    if not are_opposed(game.id, seat, other)
]


def newest(connection: Connection, search: Search, before_us: int, count: int) -> Found:
    conditions = _conditions(search)
    window = _MOST_PASSED_OVER if conditions else count
    numbered: list[Row[Any]] = []
    for span in _spans(search, before_us):
        if room := window - len(numbered):
            ranges = [one.limit(room).subquery().select() for one in _ranges(search, span)]
            merged = union_all(*ranges).subquery()
            candidates = select(merged).order_by(merged.c.created_us.desc()).limit(room)
            numbered += connection.execute(candidates)
    numbers = [row.number for row in numbered]
    stopped_at_us = 0
    if conditions:
        query = select(matches.c.number).where(matches.c.number.in_(numbers), *conditions)
        wanted = set(connection.scalars(query))
        numbers = [number for number in numbers if number in wanted][:count]
        if len(numbers) < count and len(numbered) == window:
            stopped_at_us = numbered[-1].created_us
    return Found(archive.summaries(connection, matches.c.number.in_(numbers)), stopped_at_us)


def _spans(search: Search, before_us: int) -> list[Select[Any, int]]:
    """The stretches of time to look through, one after the other, each newest first.

    Of the matches that ended since a time, those that also started since are indexed by their
    start. The few that were live at that time come last, and are indexed by their end.
    """
    table = seats if search.player_id and not search.tournament else matches

    def span(created: ColumnElement[int], first_us: int, end_us: int) -> Select[Any, int]:
        found = select(table.c.number, created.label("created_us")).order_by(created.desc())
        return found.where(created >= max(first_us, search.since_us), created < end_us)

    created, ended, since_ms = table.c.created_us, table.c.finished_ms, search.finished_since_ms
    if since_ms is None:
        return [span(created, 0, before_us)]
    # Adding 0 to a column keeps the planner from that column's index.
    zero = literal_column("0", BigInteger)
    return [
        span(created, since_ms * 1000, before_us).where(ended + zero >= since_ms),
        span(created + zero, 0, min(before_us, since_ms * 1000)).where(ended >= since_ms),
    ]


def _ranges(search: Search, newest_first: Select[Any, int]) -> list[Select[Any, int]]:
    """A span's index ranges: a tournament's, or one for each game and status."""
    if search.tournament:
        return [newest_first.filter_by(tournament=search.tournament)]
    whose = {} if search.player_id is None else {"player_id": search.player_id}
    statuses = [status for status in search.statuses if status != "live"]
    publicity = (True, False) if search.with_private else (True,)
    ranges = []
    for game, status, public in product(search.games, statuses, publicity):
        found = newest_first.filter_by(**whose, game=game, status=status, public=public)
        # A house bot can have several seats of one match.
        ranges.append(found.distinct() if whose and GAMES[game].seats > 2 else found)
    return ranges


def _conditions(search: Search) -> list[ColumnElement[bool]]:
    """What the ranges leave open."""
    conditions = [] if search.rated is None else [matches.c.rated == search.rated]
    if search.tournament:
        conditions += [matches.c.game.in_(search.games), matches.c.status.in_(search.statuses)]
    own, other = seats.alias(), seats.alias()
    if search.opponent_id:
        conditions.append(matches.c.taken_from.is_(None))
        opposed = tuple_(own.c.game, own.c.seat, other.c.seat).not_in(_PARTNERS)
        both = _is_seat_of(own, search.player_id) & _is_seat_of(other, search.opponent_id)
        joined = own.join(other, own.c.number == other.c.number)
        conditions.append(select(own.c.seat).select_from(joined).where(both, opposed).exists())
    elif search.tournament and search.player_id:
        conditions.append(select(own.c.seat).where(_is_seat_of(own, search.player_id)).exists())
    return conditions


def _is_seat_of(table: FromClause, player_id: str | None) -> ColumnElement[bool]:
    # By the primary key. Joining on `player_id` could walk that player's whole history.
    return (table.c.number == matches.c.number) & (table.c.player_id + "" == player_id)
