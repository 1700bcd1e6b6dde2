"""The settled matches that an account's lab may learn from, and their players' feedback."""

from typing import Any, Final, NamedTuple

import orjson
from sqlalchemy import Connection, Select, case, func, select, union

from tachiai_matchmaker.model.match import Summary
from tachiai_matchmaker.stores.sql import archive
from tachiai_matchmaker.stores.sql.tables import matches, players, seats

#: Only the newest so many of a game are looked at: of an account's links, and of its own listed
#: and its own unlisted matches.
BY_LINKS: Final = 5000
OWN: Final = 1000


class Candidate(NamedTuple):
    number: int
    #: A custom ruleset's digest, or else a built-in one's name.
    digest: str | None
    name: str | None
    #: How many of its seats people had.
    people: int


def candidates(connection: Connection, player_id: str, game: str) -> list[Candidate]:
    """Returns its links' and its own finished matches with a person in them, the newest first."""

    def newest(table: Any, count: int, **which: object) -> Select[Any]:
        found = select(table.c.number).filter_by(game=game, status="finished", **which)
        return found.order_by(table.c.created_us.desc()).limit(count).subquery().select()

    numbers = union(
        newest(matches, BY_LINKS, link_owner=player_id),
        *(newest(seats, OWN, player_id=player_id, public=public) for public in (True, False)),
    )
    people = (
        select(func.count())
        .select_from(seats.join(players, players.c.id == seats.c.player_id))
        .where(seats.c.number == matches.c.number, ~players.c.bot)
    )
    summary = case((matches.c.ruleset.is_(None), matches.c.summary))
    query = select(matches.c.number, matches.c.ruleset, summary, people.scalar_subquery())
    query = query.where(matches.c.number.in_(numbers), matches.c.taken_from.is_(None))
    rows = connection.execute(query.order_by(matches.c.created_us.desc())).all()
    return [
        Candidate(number, digest, text and orjson.loads(text)["ruleset_name"], count)
        for number, digest, text, count in rows
        if count
    ]


def summaries(connection: Connection, numbers: list[int]) -> list[Summary]:
    """Returns those matches, the newest first."""
    found = archive.summaries(connection, matches.c.number.in_(numbers))
    return sorted(found, key=lambda summary: -summary.created_us)


def set_feedback(
    connection: Connection, match_id: str, seat: int, fun: int, comment: str | None
) -> bool:
    """Returns whether the match is settled, without which nothing is stored."""
    number = select(matches.c.number).filter_by(id=match_id).scalar_subquery()
    update = seats.update().filter_by(number=number, seat=seat)
    return bool(connection.execute(update, {"fun": fun, "comment": comment}).rowcount)
